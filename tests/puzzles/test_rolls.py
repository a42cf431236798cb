from random import Random

import pytest

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.puzzles.rolls import EXAMPLE
from gridscope.reader import puzzle_of
from gridscope.solved import solving
from tests.support.automata import around, random_grid

ROLLS = "2025-04"


def in_reach(grid):
    return [at for at in grid if grid[at] == "@" and around(grid, at).count("@") < 4]


def one_by_one(grid, random, left_behind="."):
    while rolls := in_reach(grid):
        yield (grid := grid | {random.choice(rolls): left_behind})


@pytest.mark.parametrize("seed", range(30))
def test_any_shape_agrees_with_taking_rolls_in_any_order(seed):
    text, grid = random_grid(random := Random(seed), "@@@@.")
    solution = gridscope.solve(text, puzzle=ROLLS)
    assert solution.part1 == len(in_reach(grid))
    assert solution.part2 == len([*one_by_one(grid, random)])


@pytest.mark.parametrize("left_behind", ".x")
def test_a_log_in_another_order_is_not_blamed(left_behind):
    start = {(y, x): c for y, row in enumerate(EXAMPLE.split()) for x, c in enumerate(row)}
    judge = judge_for(finish(solving(Problem("", EXAMPLE))), 2)
    for grid in (start, *one_by_one(start, Random(0), left_behind)):
        rows = ("".join(grid[y, x] for x in range(10)) for y in range(10))
        finish(judge.feed("\n".join(rows) + "\n\n"))
    difference, summary = finish(judge.result())
    assert difference is None
    assert "among 44 frames" in summary
    assert "is the right end state" in summary


def test_a_pile_with_no_roll_in_reach_stays():
    solution = gridscope.solve(".@@.\n@@@@\n@@@@\n.@@.\n")
    assert (solution.puzzle, solution.part1, solution.part2) == (ROLLS, 0, 0)


def test_one_roll_alone_is_a_robot():
    assert [puzzle_of(text) for text in ("...\n.@.\n", "...\n@@.\n")] == ["2024-15", ROLLS]
