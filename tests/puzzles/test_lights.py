from random import Random

import pytest

import gridscope
from gridscope.checking import cases
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.lights import EXAMPLE, EXAMPLE_WITH_CORNERS
from gridscope.reader import read
from tests.support.automata import around, count, random_grid
from tests.support.inputs import generate_elves

LIGHTS, ELVES = "2015-18", "2022-23"
PUZZLE = ENTRIES[LIGHTS].load()


def reference(grid, steps, stuck):
    grid = grid | stuck
    for _ in range(steps):
        near = {at: around(grid, at).count("#") for at in grid}
        grid = {at: ".#"[n == 3 or (n, grid[at]) == (2, "#")] for at, n in near.items()} | stuck
    return count(grid, "#")


@pytest.mark.parametrize("seed", range(30))
def test_any_shape_agrees_with_a_reference(seed):
    (text, grid), steps = random_grid(Random(seed), "#."), 1 + seed % 7
    bottom, right = max(grid)
    corners = {(y, x): "#" for y in (0, bottom) for x in (0, right)}
    solution = gridscope.solve(text, puzzle=LIGHTS, params={"steps": steps})
    assert solution.part1 == reference(grid, steps, {})
    assert solution.part2 == reference(grid, steps, corners)


def test_the_examples_take_their_own_steps_unless_others_are_asked_for():
    assert gridscope.solve(EXAMPLE, puzzle=LIGHTS).part1 == 4
    assert gridscope.solve(EXAMPLE_WITH_CORNERS, puzzle=LIGHTS).part2 == 17
    assert gridscope.solve(EXAMPLE, puzzle=LIGHTS, params={"steps": 1}).part1 == 11


def test_a_grid_of_100_lines_stays_elves_with_a_note_unless_size_decides():
    text = PUZZLE.samples[0].make()
    unnamed, by_size = (read(Problem("", text), by_size) for by_size in (False, True))
    assert (unnamed.puzzle.id, unnamed.rivals) == (ELVES, (LIGHTS,))
    assert [f"choose the puzzle {LIGHTS}" in note for note in unnamed.notes] == [True]
    assert (by_size.puzzle.id, by_size.rivals, by_size.notes) == (LIGHTS, (ELVES,), ())
    assert read(Problem(LIGHTS, text)).notes == read(Problem(ELVES, text)).notes == ()


@pytest.mark.parametrize("by_size", [False, True])
@pytest.mark.parametrize("side", [6, 73, 99, 101])
def test_a_grid_of_any_other_size_is_elves_without_a_word(side, by_size):
    reading = read(Problem("", generate_elves(side)), by_size)
    assert (reading.puzzle.id, reading.rivals, reading.notes) == (ELVES, (LIGHTS,), ())


def test_a_program_with_the_real_size_built_in_passes_no_first_input_by_luck():
    """If it passed most of them, it would be held to all small inputs, and accused."""
    for solved in map(finish, cases.mild_cases(PUZZLE)):
        padded = solved.given.cut(solved.given.rect._replace(bottom=100, right=100))
        theirs = gridscope.solve(padded.text(), puzzle=LIGHTS)
        assert theirs.part1 != solved.answer(1)
        assert theirs.part2 != solved.answer(2)


def test_a_grid_with_a_dark_edge_is_not_held_against_a_program():
    rows = finish(next(cases.mild_cases(PUZZLE))).text().split()
    solved = finish(cases.case(PUZZLE, "\n".join([*rows[:-1], "." * len(rows)])))
    assert all(map(solved.answer, (1, 2)))
    assert not cases.is_typical(solved)
