from random import Random

import pytest

import gridscope
from gridscope.puzzles import forest
from gridscope.reader import puzzle_of
from tests.support.automata import around, count, random_grid

FOREST = "2018-18"


def next_acre(acre, near):
    if acre == ".":
        return "|" if near.count("|") >= 3 else "."
    if acre == "|":
        return "#" if near.count("#") >= 3 else "|"
    return "#" if "#" in near and "|" in near else "."


def reference(grid, minutes):
    states = []
    while grid not in states:
        states.append(grid)
        grid = {at: next_acre(acre, around(grid, at)) for at, acre in grid.items()}
    start = states.index(grid)
    end = states[min(minutes, start + (minutes - start) % (len(states) - start))]
    return count(end, "|") * count(end, "#")


@pytest.mark.parametrize("seed", range(30))
def test_any_shape_agrees_with_a_reference(seed):
    text, grid = random_grid(Random(seed), "|#..", 16)
    solution = gridscope.solve(text, puzzle=FOREST)
    assert (solution.part1, solution.part2) == (reference(grid, 10), reference(grid, 10**9))


def test_land_that_repeats_too_late_keeps_its_first_answer(monkeypatch):
    monkeypatch.setattr("gridscope.puzzles.forest.shortcuts.MOST_MINUTES", 12)
    solution = gridscope.solve(forest.EXAMPLE)
    assert (solution.part1, solution.part2) == (1147, None)
    assert "does not repeat within the limit" in solution.notes[0]


def test_one_tree_among_elves_is_a_slip():
    assert puzzle_of("#..#\n.|..\n#..#\n") == "2022-23"
