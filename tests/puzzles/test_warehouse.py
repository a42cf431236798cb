import pytest
from hypothesis import given

import gridscope
from gridscope.model.grid import UP, ahead
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles.warehouse import samples
from gridscope.puzzles.warehouse.pushes import LARGE_PILE
from tests.support import inputs, reference, strategies
from tests.support.solving import read, solving


def assert_same_moves(text):
    solved = finish(solving(text))
    for part in solved.outcomes:
        cursor = Cursor(solved.timeline(part))
        for step, grid in enumerate(reference.warehouse_states(text, part)):
            moment = finish(cursor.moment(step))
            assert moment.after.text() == reference.warehouse_text(grid)
            assert moment.figures["score"] == reference.warehouse_score(grid)
        assert solved.answer(part) == reference.warehouse_score(grid)


@given(strategies.warehouses())
def test_every_step_agrees_with_the_reference(text):
    assert_same_moves(text)


@pytest.mark.parametrize(
    "text",
    [
        samples.DIAMOND,
        samples.SNAGGED_BRANCH,
        inputs.blocked_pyramid(8, "^^>^<^"),
        inputs.blocked_pyramid(8, "^^").replace("#.#", "#..", 1),
        # Two separate runs of boxes lean on one box.
        "..........\n....[]....\n...[][]...\n..[]..[]..\n..[][][]..\n...[][]...\n....[]....\n....@.....\n\n^^",
        # A jam that the robot clears from the side, and then pushes again from the same cell.
        "..#..\n" + "..O..\n" * (LARGE_PILE + 1) + "..@..\n\n^^<^^><vv>^",
    ],
    ids=range(6),
)
def test_piles(text):
    assert_same_moves(text)


@given(strategies.warehouses())
def test_explanations_agree_with_the_engine(text):
    solved = finish(solving(text))
    cursor = Cursor(solved.timeline(2))
    for step in range(1, cursor.timeline.last_step + 1):
        moment = finish(cursor.moment(step))
        marks = moment.marks(moment.after.rect, 999)
        moved = {cell: way for kind, cell, way in marks if kind == "moved"}
        landed = {ahead(cell, way): moment.before.at(cell) for cell, way in moved.items()}
        assert moment.before.painted((dict.fromkeys(moved, ".") | landed).items()) == moment.after
        sentence = moment.sentence()
        assert ("Nothing moves" in sentence) == (moment.before == moment.after)
        assert ("pushes" in sentence and "but" in sentence) == moment.figures["blocked"]
        if pushed := moment.figures["pushed"]:
            assert f"pushes {pushed} box" in sentence


def test_a_huge_pile_is_explained_without_following_all_of_it():
    state = gridscope.Run(inputs.blocked_pyramid(100, "^")).state(1)
    assert "a wall blocks them all" in state.explanation


def test_painting_keeps_the_input_valid():
    puzzle, warehouse, *_ = read("#######\n#@[][]#\n#######\n\n>")
    assert puzzle.shape.painted(warehouse, 2, [(1, 3)], "O").text.split()[1] == "#@.[].#"
    assert puzzle.shape.painted(warehouse, 2, [(1, 5)], "@").text.split()[1] == "#.[].@#"
    assert puzzle.shape.painted(warehouse, 2, [(1, 1), (9, 9)], "#").text == warehouse.text()


def test_steering_replaces_the_later_moves():
    puzzle, warehouse, *_ = read("@O.\n\n<>\n<>\n")
    assert puzzle.shape.steered(warehouse, 3, UP).text == "@O.\n\n<>\n<^\n"
