from collections import Counter

import pytest
from hypothesis import given, settings

import gridscope
from gridscope.model.grid import Frame, Rect, ahead
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles.elves.engine import ElfEngine
from gridscope.puzzles.elves.samples import solid
from tests.support import inputs, reference, strategies
from tests.support.solving import solving


def assert_same_rounds(text, rounds):
    engine = ElfEngine(Frame.of(text.split()))
    for step, elves in zip(range(rounds), reference.elf_states(text), strict=False):
        engine.advance(step)
        assert set(engine.frame().find("#")) == elves


@given(strategies.fields())
def test_answers_agree_with_the_reference(text):
    solution = gridscope.solve(text)
    assert (solution.part1, solution.part2) == reference.elf_answers(text)


@settings(max_examples=25)
@given(strategies.clustered_fields())
def test_skipping_quiet_ground_is_exact(text):
    assert_same_rounds(text, 70)


@pytest.mark.parametrize("shape", [(20, 20), (1, 70), (70, 1), (2, 90)])
def test_growth_on_all_sides(shape):
    assert_same_rounds(solid(*shape), 200)


def test_clusters_far_apart_are_stepped_apart():
    block, gap = "#" * 6, "." * 400
    engine = ElfEngine(Frame.of([block + gap + block] * 6))
    engine.advance(5)
    assert [patch.rect.width <= 32 for patch in engine._patches] == [True, True]


def test_the_cap_on_rounds_is_a_clear_refusal(monkeypatch):
    monkeypatch.setattr("gridscope.puzzles.elves.engine.MAX_ROUNDS", 50)
    with pytest.raises(gridscope.InputError, match="limit of 50 rounds"):
        gridscope.solve(solid(20, 20))


@given(strategies.fields(8))
def test_explanations_agree_with_the_engine(text):
    solved = finish(solving(text))
    cursor = Cursor(solved.timeline(1))
    for step in range(1, 11):
        moment = finish(cursor.moment(step))
        marks = moment.marks(moment.before.rect.grown(2), 999)
        kinds = Counter(mark.kind for mark in marks)
        counts = [kinds[kind] for kind in ("moved", "obstacle", "stuck", "resting")]
        assert counts == list(moment.figures.values())
        origins = {
            ahead(cell, way) if kind == "moved" else cell: (kind, cell)
            for kind, cell, way in marks
            if kind != "obstacle"
        }
        assert set(origins) == set(moment.after.find("#"))
        for cell, (kind, origin) in origins.items():
            inspection = moment.inspect(cell)
            words = {"moved": "steps", "refused": "both stay", "stuck": "Boxed", "resting": "rests"}
            assert moment.traced(cell, forwards=False) == origin
            assert moment.traced(origin, forwards=True) == cell
            assert words[kind] in inspection.lines[-1]
        window = Rect(1, 1, 3, 4)
        inside = {mark for mark in marks if window.holds(mark.cell)}
        assert inside <= set(moment.marks(window, 999)) <= set(marks)


@settings(max_examples=20)
@given(strategies.fields())
def test_last_moves_agree_with_the_reference(text):
    solved = finish(solving(text))
    study = finish(solved.puzzle.last_moves(solved.given, solved.outcomes[2]))
    last = {}
    for step, elves in zip(range(solved.answer(2) + 1), reference.elf_states(text), strict=False):
        last = {elf: last.get(elf, step) for elf in elves}
    assert {elf: study.last_move_at(elf) for elf in last} == last


def test_the_measured_figures_of_a_real_input():
    solved = finish(solving(inputs.named("real/2022-23-a.txt")))
    timeline = solved.timeline(2)
    finish(timeline.record())
    moved = [timeline.figures["moved"][n] for n in (1, 10, 95, 96, 97, 500, 700, 850)]
    assert moved == [685, 446, 819, 859, 811, 1161, 525, 53]
    facts = finish(solved.puzzle.last_moves(solved.given, solved.outcomes[2])).facts
    values = [value for _, value in facts]
    assert values[:4] == ["384, with 1,371 moving", "406 rounds", "77% on average", "round 709"]
    assert facts[7] == ("Median last move, 60–75 cells from the centre", "round 534")
