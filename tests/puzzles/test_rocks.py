import pytest

import gridscope
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import rocks
from gridscope.solved import solving


@pytest.mark.parametrize("jets", ["<", ">", "<>", "<<<>", "><<<<<<", rocks.EXAMPLE])
def test_a_step_reached_through_the_cycle_is_the_one_reached_rock_by_rock(jets):
    """With the short ones, some columns never fill."""
    solved = finish(solving(Problem("2022-17", jets)))
    near, far = (finish(Cursor(solved.timeline(part)).moment(2022)) for part in (1, 2))
    assert solved.timeline(2).turns_past(2022)
    assert (far.after, far.figures, far.sentence()) == (near.after, near.figures, near.sentence())


def test_a_rock_is_traced_to_where_it_landed_as_the_window_climbs():
    moment = finish(Cursor(finish(solving(Problem("", rocks.EXAMPLE))).timeline(2)).moment(10**12))
    for glyph in rocks.PUZZLE.look.actors:
        for cell in moment.after.find(glyph):
            (line,) = moment.inspect(cell).lines
            assert ("lands here" in line) == (cell in {*moment.why.cells(rocks.LANDS)})


def test_falls_beyond_the_limit_leave_the_first_answer(monkeypatch):
    monkeypatch.setattr("gridscope.puzzles.rocks.shortcuts.MOST_ROCKS", 0)  # It gives up.
    monkeypatch.setattr(rocks, "MOST_DEPTH", 2)
    found = gridscope.solve(rocks.EXAMPLE)
    assert (found.part1, found.part2) == (3068, None)
    assert "cannot be shown to repeat" in found.notes[0]
