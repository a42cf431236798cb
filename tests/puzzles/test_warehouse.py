import pytest
from hypothesis import given

import gridscope
from gridscope.model.grid import UP, ahead
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles.warehouse import engine, samples
from gridscope.puzzles.warehouse.pushes import LARGE_PILE, LargePile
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


def jam_and_loose_box(moves):
    """With a room below the pyramid, and one more box in it."""
    *rows, robot, wall = inputs.blocked_pyramid(12, "").split()
    room = robot.replace("@", ".")
    return "\n".join([*rows, robot, room, robot.replace("@...", "..[]"), room, wall, "", moves])


# A try at the pyramid, and then the loose box is pushed to the right and back.
TRY_AND_FIDGET = "^vv>>^>>>v<^<<<<^"


def test_a_jam_is_not_searched_again_because_some_other_box_moved(monkeypatch):
    searches = []
    monkeypatch.setattr(engine, "LargePile", lambda *at: searches.append(at) or LargePile(*at))
    solved = finish(solving(jam_and_loose_box(TRY_AND_FIDGET * 20)))
    assert len(searches) == 1
    finish((timeline := solved.timeline(2)).record())
    assert (sum(timeline.figures["blocked"]), sum(timeline.figures["pushed"])) == (20, 40)


def test_a_large_jam_ends_when_the_box_at_the_wall_is_pushed_aside():
    rows = ["..#.....", *["..[]...."] * (LARGE_PILE + 3), "..@....."]
    up, down = "^" * (LARGE_PILE + 3), "v" * (LARGE_PILE + 3)
    text = "\n".join(rows) + f"\n\n^<{up}>><<{down}>^"
    assert_same_moves(text)
    assert gridscope.Run(text).state(len(text.split()[-1])).figures["pushed"] == LARGE_PILE + 2


def test_too_much_pushing_is_refused(monkeypatch):
    monkeypatch.setattr("gridscope.puzzles.warehouse.shortcuts.MOST_EFFORT", 100)
    with pytest.raises(gridscope.InputError, match="pushes too much"):
        gridscope.solve(jam_and_loose_box(TRY_AND_FIDGET))
