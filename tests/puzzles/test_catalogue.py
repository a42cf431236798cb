"""One walk over every puzzle, and over the one that the architecture page teaches with."""

import json
import re
import sys
from itertools import islice
from pathlib import Path
from types import ModuleType
from xml.etree import ElementTree

import pytest

import gridscope
from gridscope.checking import cases
from gridscope.checking.compare import judge_for
from gridscope.checking.diagnose import mistakes_giving
from gridscope.checking.examples import example_of, mistaken_run
from gridscope.model.endings import outcome_of
from gridscope.model.engine import PlainEngine
from gridscope.model.entry import Entry
from gridscope.model.grid import EMPTY, ahead
from gridscope.model.problem import Problem
from gridscope.model.puzzle import STEPS
from gridscope.model.rules import Setup
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import CATALOGUE, ENTRIES
from gridscope.reader import read
from gridscope.solved import solving
from tests.support import puzzle_page
from tests.support.inputs import full_size, published

FEW_STEPS = 12


def taught_entry():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    module_code, entry_code = re.findall(r"(?s)```python\n(.*?)```", page)
    module = sys.modules["gridscope.puzzles.ink"] = ModuleType("gridscope.puzzles.ink")
    module.__package__ = "gridscope.puzzles"
    exec(module_code, vars(module))
    return eval(entry_code, {"Entry": Entry})


TAUGHT = taught_entry()
every_entry = pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.id)


@pytest.fixture(autouse=True)
def _with_the_taught_one(monkeypatch):
    monkeypatch.setitem(ENTRIES, TAUGHT.id, TAUGHT)


@pytest.fixture(params=[*CATALOGUE, TAUGHT], ids=lambda entry: entry.id)
def puzzle(request):
    return request.param.load()


def made(tasks, count):
    return list(islice(filter(None, map(finish, tasks)), count))


def small_cases(puzzle):
    return made(cases.mild_cases(puzzle), 1) + made(cases.probes(puzzle), 3)


@pytest.mark.parametrize("item", published(), ids=lambda item: item.name)
def test_published_answers(item):
    solution = gridscope.solve(item.text, puzzle=item.puzzle, params=item.params)
    assert item.part1 in (None, solution.part1)
    assert item.part2 in (None, solution.part2)
    if item.name.startswith(("real/", "examples/")):
        guessed = read(Problem("", item.text), by_size=True)
        assert item.puzzle in (guessed.puzzle.id, *guessed.rivals)
    if item.name.startswith("real/"):
        assert (guessed.puzzle.id, solution.notes) == (item.puzzle, [])


def test_samples_are_solved_and_written_back_as_they_are_read(puzzle):
    for sample in puzzle.samples:
        solved = finish(solving(Problem(puzzle.id, sample.make())))
        assert solved.params == {**puzzle.real_params, **sample.params}
        assert solved.answer(sample.part or min(solved.outcomes)) is not None
        assert solved.text().split() == sample.make().split()
        assert read(solved.problem()).puzzle.shape.write(solved.given) == solved.text()
        assert puzzle.shape.write(read(solved.problem()).given) == solved.text()
    assert cases.is_typical(finish(cases.case(puzzle, puzzle.samples[0].make())))


PASTED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no last break": lambda text: text.rstrip("\n"),
    "stripped": str.strip,
    "trailing blanks": lambda text: text.replace("\n", "  \n") + "\n\n",
    "fenced under a title": lambda text: f"--- Day 9: Stuck ---\n```text\n{text}```\n",
    "triple quotes": lambda text: f'data = """\\\n{text}"""',
    "JSON": json.dumps,
    "entities": lambda text: text.replace("<", "&lt;").replace(">", "&gt;"),
}


@every_entry
def test_a_real_input_is_recognised_in_every_pasted_form(entry):
    text = full_size(entry.id)
    clean = read(Problem("", text), by_size=True)
    assert (clean.puzzle.id, clean.notes) == (entry.id, ())
    for name, form in PASTED.items():
        pasted = read(Problem("", form(text)), by_size=True)
        assert pasted.puzzle is clean.puzzle, name
        assert clean.puzzle.shape.write(pasted.given) == clean.puzzle.shape.write(clean.given), name


@every_entry
@pytest.mark.parametrize("stray", "?O@")
def test_a_damaged_input_gets_its_own_puzzles_error_with_the_place(entry, stray):
    text = full_size(entry.id)
    stray = "?" if stray in entry.alphabet else stray
    at = re.compile(r"\S").search(text, len(text) // 2).start()
    if entry.id in ("2022-24", "2023-14", "2024-06") and stray == "@":
        return  # With a robot on it, each of these looks more like a warehouse.
    with pytest.raises(gridscope.InputError, match=re.escape(f"Stray '{stray}'")) as caught:
        gridscope.solve(text[:at] + stray + text[at + 1 :])
    place = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    assert (caught.value.line, caught.value.column) == place


def test_generated_inputs_are_valid_and_end(puzzle):
    mild, probes = made(cases.mild_cases(puzzle), 9), made(cases.probes(puzzle), 20)
    assert (len(mild), len(probes) >= 8) == (4, True)
    for solved in mild + probes:
        assert cases.is_typical(solved)
        assert solved.notes == ()
    for part in puzzle.part_numbers:
        assert len({solved.answer(part) for solved in mild}) > 1


def test_fast_equals_plain(puzzle):
    for solved in small_cases(puzzle):
        for part, outcome in solved.outcomes.items():
            plain_end = finish(outcome_of(puzzle.rules(Setup(solved.given, solved.params, part))))
            assert plain_end.answer == outcome.answer
            assert outcome.found or plain_end.answer_step == outcome.answer_step
            plain = PlainEngine(puzzle.rules(solved.setup(part)), puzzle.reasons)
            figures, cursor = plain.first_figures(), Cursor(solved.timeline(part))
            for step in range(min(cursor.timeline.length, 5 * FEW_STEPS) + 1):
                plain.advance(step, figures)
                moment = finish(cursor.moment(step))
                assert moment.after == moment.rules.frame() == plain.frame()
                assert moment.figures == {name: column[step] for name, column in figures.items()}


def test_every_step_is_explained_and_the_last_gives_the_answer(puzzle):
    actors, solved = puzzle.look.actors, small_cases(puzzle)[0]
    for part, outcome in solved.outcomes.items():
        cursor = Cursor(solved.timeline(part))
        for step in [*range(min(outcome.answer_step, FEW_STEPS)), outcome.answer_step]:
            moment = finish(cursor.moment(step))
            assert set(moment.after.text()) <= {*puzzle.look.pieces, EMPTY, "\n"}
            assert solved.explain(part, moment).sentence.endswith(".")
            kinds = {mark.kind for mark in moment.marks(moment.after.rect.grown(2), 9999)}
            assert kinds <= set(puzzle.legend)
            for cell in islice((c for glyph in actors for c in moment.after.find(glyph)), 20):
                assert moment.inspect(cell).lines
                if origin := moment.traced(cell, forwards=False):
                    assert moment.traced(origin, forwards=True) in (cell, None)
        assert str(outcome.answer) in solved.explain(part, moment).sentence
        figure = puzzle.parts[part - 1].figure
        if figure and not outcome.found:
            assert outcome.answer == (step if figure == STEPS else moment.figures[figure])
        finish(cursor.timeline.record())
        assert all(name in cursor.timeline.figures for chart in puzzle.charts for name in chart)
        for event in puzzle.events:
            assert event.matcher(cursor.timeline.figures)(cursor.timeline.length) in (True, False)
    state = gridscope.Run(solved.text(), puzzle=puzzle.id).state(0)
    assert ElementTree.fromstring(state._repr_svg_()).findall("{*}pattern")


def test_painting_gives_an_input_that_shows_the_stroke(puzzle):
    solved = small_cases(puzzle)[0]
    start = finish(Cursor(solved.timeline(1)).frame(0))
    for glyph in puzzle.shape.brushes.replace(EMPTY, ""):
        cell = next(start.find(EMPTY), None) or next(at for at in start.find("1"))
        edit = puzzle.shape.painted(solved.given, 1, [cell], glyph)
        painted = read(solved.problem()._replace(text=edit.text))
        frame = puzzle.rules(Setup(painted.given, painted.params, 1)).frame()
        assert edit.refusal or frame.at(ahead(cell, edit.shift)) == glyph


def every_mistake():
    puzzles = (entry.load() for entry in (*CATALOGUE, TAUGHT))
    return [
        pytest.param(puzzle, mistake, id=f"{puzzle.id} {mistake.id}")
        for puzzle in puzzles
        for mistake in puzzle.probing().mistakes
    ]


@pytest.mark.parametrize(("owner", "mistake"), every_mistake())
def test_each_mistake_differs_on_its_example_and_is_named(owner, mistake):
    parts = [part for part in mistake.parts if part in owner.part_numbers]
    # A wide margin, say, shows only in the part that takes many steps.
    for part in parts[-1:] if mistake.needs_size else parts:
        for variant in mistake.variants[-3:] if mistake.needs_size else mistake.variants:
            example = finish(example_of(owner, mistake, [variant], part))
            assert example, (variant.name, part)
            assert example.mistaken != example.expected
            solved = finish(solving(example.problem))
            assert solved.answer(part) == example.expected
    if example.mistaken is not None:
        named = finish(mistakes_giving([(solved, example.mistaken)], part))
        assert mistake in [found for found, _ in named]
    if mistake.steps_right and not solved.outcomes[part].found:
        ours, theirs = (rules(solved.setup(part)) for rules in (owner.rules, variant.rules))
        for _ in range(min(FEW_STEPS, solved.outcomes[part].last_step)):
            ours.advance()
            theirs.advance()
            assert ours.frame() == theirs.frame()


def test_the_rule_itself_is_no_mistake(puzzle):
    solved, mistake = small_cases(puzzle)[0], next(iter(puzzle.probing().mistakes))
    unchanged = mistake.variants[0]._replace(rules=puzzle.rules)
    for part in solved.outcomes:
        assert finish(mistaken_run(solved, part, unchanged)).answer == solved.answer(part)


def compared(solved, part, frames):
    shape, name = solved.puzzle.shape, solved.puzzle.step_name
    log = "".join(f"{name} {n}:\n{shape.text_of(frame)}\n\n" for n, frame in enumerate(frames))
    judge = judge_for(solved, part)
    finish(judge.feed(log))
    return finish(judge.result())


def test_a_right_log_passes_and_a_spoilt_one_is_placed(puzzle):
    solved = small_cases(puzzle)[0]
    for part, outcome in solved.outcomes.items():
        if outcome.found:
            solved = finish(solved.with_run(part, outcome.found.shown))  # as if by the user
        cursor = Cursor(solved.timeline(part))
        end = finish(cursor.frame(outcome.answer_step))
        frames = [finish(cursor.frame(n)) for n in range(min(outcome.last_step, FEW_STEPS) + 1)]
        difference, summary = compared(solved, part, frames)
        assert difference is None
        assert f"among {len(frames)} frame" in summary
        if puzzle.printing.landmark or puzzle.printing.pile:
            continue  # Their logs choose their own windows: see tests/checking/test_windows.py.
        step = min(7, len(frames) - 1)
        frame = frames[step]
        glyphs = sorted(set(frame.cells.decode()) - {puzzle.look.hero}, key=frame.text().count)
        if puzzle.printing.trail:
            cell = next(at for at in frame.find(EMPTY) if end.at(at) == EMPTY)
            frames[step] = frame.painted([(cell, puzzle.printing.trail[0])])
            assert compared(solved, part, frames)[0].cells() == [cell]
            continue
        if puzzle.printing.any_order:
            cell = next(at for at in frames[0].find(glyphs[-1]) if end.at(at) == glyphs[-1])
        else:
            cell = frame.nearest(glyphs[-1], tuple(map(int, frame.rect.centre)))
        frames[step] = frame.painted([(cell, glyphs[-2])])
        difference, _ = compared(solved, part, frames)
        assert difference.cells() == [cell]
        assert difference.step == (outcome.answer_step if puzzle.printing.any_order else step)


def test_the_page_of_puzzles_is_up_to_date():
    assert puzzle_page.PAGE.read_text("utf-8") == puzzle_page.text()


def test_what_follows_a_minus_sign_is_blamed_and_not_the_sign():
    with pytest.raises(gridscope.InputError, match="Stray 'O'") as caught:
        gridscope.solve("p=0,4 v=3,-3\np=6,3 v=-O1,-3\np=2,0 v=2,-1\n", puzzle="2024-14")
    assert (caught.value.line, caught.value.column) == (2, 10)
