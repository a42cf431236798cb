"""Whatever comes in, the outcome is a result or a clear error.

A short run is part of the suite. For a long one:
python run.py test tests/test_fuzz.py --hypothesis-profile fuzz
"""

import base64
import zlib

from hypothesis import given
from hypothesis import strategies as st

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.keeping import links
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from tests.support.inputs import ELVES, SMALL
from tests.support.solving import solving

PIECES = [
    *"#.O@[]<>^vVo \t\n\r\0\ufeff\u00a0é█😀²7'",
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


def log_of(text):
    run = gridscope.Run(text)
    return "\n\n".join(run.state(step).text for step in range(run.last_step + 1))


@given(damaged(SMALL) | damaged(ELVES) | junk)
def test_the_reader(text):
    try:
        solution = gridscope.solve(text)
    except gridscope.InputError as error:
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        assert error.line is None or 1 <= error.column <= len(lines[error.line - 1]) + 1
    else:
        assert solution.part2 >= 0


def packed(data):
    return "v2.1.0." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@given(damaged(links.encode(links.Link(Problem("", SMALL), 1, 7))) | st.binary().map(packed))
def test_the_link_decoder(fragment):
    try:
        assert links.decode(fragment).part in (1, 2)
    except links.LinkError as error:
        assert "link" in str(error)


@given(st.one_of(st.tuples(st.just(text), damaged(log_of(text))) for text in (SMALL, ELVES)))
def test_the_log_reader(case):
    text, log = case
    judge = judge_for(finish(solving(text)), 1)
    try:
        finish(judge.feed(log))
        difference, _ = finish(judge.result())
    except LogError as error:
        assert "log" in str(error)
    else:
        assert difference is None or difference.excerpt().cells()
