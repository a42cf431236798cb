"""Whatever comes in, the outcome is a result or a clear error.

A short run is part of the suite. For a long one:
python run.py test tests/test_fuzz.py --hypothesis-profile fuzz
"""

import base64
import zlib
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.films.from_log import LogFilmer
from gridscope.films.pairing import paired
from gridscope.films.screening import Screening
from gridscope.keeping import links
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import CATALOGUE, ENTRIES
from tests.support.inputs import SMALL
from tests.support.solving import solving

PIECES = [
    *"#.O@[]/\\+-|EGLRUDSxypv=,019",
    "99999999999",
    *"<>^Vo \t\n\r\0\ufeff\u00a0é█😀²7'",
    "```",
    '"""',
    "&lt;",
    "\n\n",
    "Day 1\n",
    "\x1b[1m",
]
PIECES += ["Round 3\n", "Initial state:\n", "Move 99999\n", "['#', '.']\n"]
junk = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=6).map("".join)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        length = draw(st.sampled_from([0, 1, 2, 9, 60, 9999]))
        text = text[:start] + draw(junk) + text[start + length :]
    return text


@cache
def log_of(puzzle, text, most=12):
    run = gridscope.Run(text, puzzle=puzzle)
    return "\n\n".join(run.state(step).text for step in range(min(most, run.last_step) + 1))


EXAMPLES = [Problem(entry.id, entry.load().examples[0].make()) for entry in CATALOGUE]
examples = st.sampled_from(EXAMPLES)
logs = examples.flatmap(lambda example: damaged(log_of(*example[:2])))


def solve_and_show(text, **choices):
    try:
        solution = gridscope.solve(text, **choices)
    except gridscope.InputError as error:
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        assert error.line is None or 1 <= error.column <= len(lines[error.line - 1]) + 1
    else:
        assert solution.notes or solution.part1 is not None
        run = gridscope.Run(text, **choices)
        assert all(run.state(step).explanation for step in {0, min(run.last_step, 1)})


@given(examples, st.data())
def test_the_readers(example, data):
    text = data.draw(damaged(example.text) | junk)
    solve_and_show(text, puzzle=data.draw(st.sampled_from([None, example.puzzle])))


@given(examples, st.data())
def test_the_parameters(example, data):
    names = [*ENTRIES[example.puzzle].load().real_params, "unknown"]
    values = st.integers(-2, 12) | st.just(10**17)
    params = data.draw(st.dictionaries(st.sampled_from(names), values, min_size=1))
    solve_and_show(example.text, puzzle=example.puzzle, params=params)


def packed(data):
    return "v2.1.0." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


LINKS = [
    links.Link(Problem("", SMALL), 1, 7),
    links.Link(Problem("2024-14", "p=0,4 v=3,-3", {"width": 11, "height": 7}), 2, 100, 3),
]


@given(st.sampled_from(LINKS).map(links.encode).flatmap(damaged) | st.binary().map(packed))
def test_the_link_decoder(fragment):
    try:
        assert links.decode(fragment).part in (1, 2)
    except links.LinkError as error:
        assert "link" in str(error)


@given(examples, st.data())
def test_the_log_reader(example, data):
    judge = judge_for(finish(solving(example.text, example.puzzle)), 1)
    try:
        finish(judge.feed(data.draw(damaged(log_of(*example[:2])))))
        difference, summary = finish(judge.result())
    except LogError as error:
        assert "log" in str(error)
    else:
        assert summary
        assert difference is None or difference.excerpt().cells()


@given(logs | junk, logs)
def test_the_log_player(log, other_log):
    try:
        films = [filmed(log), filmed(other_log)]
    except LogError as error:
        assert "log" in str(error)
    else:
        timeline = Screening(films[0]).timeline(1)
        assert finish(Cursor(timeline).moment(timeline.last_step)).sentence()
        *_, summary = finish(paired(*films))
        assert summary


def filmed(log):
    filmer = LogFilmer("log")
    finish(filmer.feed(log))
    return finish(filmer.film())
