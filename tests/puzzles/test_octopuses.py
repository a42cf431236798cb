from itertools import product
from random import Random

import pytest

import gridscope
from gridscope.puzzles.octopuses import EXAMPLE
from tests.support.logs import verdict


def states(text):
    cave = {(y, x): int(n) for y, row in enumerate(text.split()) for x, n in enumerate(row)}
    while True:
        due = list(cave)
        for y, x in due:
            if (y, x) in cave:
                cave[y, x] += 1
                due += product(range(y - 1, y + 2), range(x - 1, x + 2)) if cave[y, x] == 10 else ()
        yield (cave := {at: level * (level < 10) for at, level in cave.items()})


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 9), (7, 1), (4, 6), (12, 11)])
def test_any_shape_agrees_with_a_reference(height, width):
    random = Random(width)
    text = "\n".join("".join(random.choices("0123456789", k=width)) for _ in range(height))
    run = states(text)
    flashes = sum([*next(run).values()].count(0) for _ in range(100))
    solution = gridscope.solve(text, puzzle="2021-11")
    assert solution.part1 == flashes
    assert "a real one is 10 × 10" in solution.notes[0]


def test_octopuses_that_never_agree_still_have_a_part_1():
    solution = gridscope.solve("05", puzzle="2021-11")
    assert (solution.part1 > 0, solution.part2) == (True, None)
    assert "never all flash together: step" in solution.notes[-1]


def test_there_is_no_ground():
    with pytest.raises(gridscope.InputError, match="only digits") as caught:
        gridscope.solve(EXAMPLE.replace("9", "8").replace("0", ".").replace("27", ".7", 1))
    assert (caught.value.line, caught.value.column) == (2, 1)


@pytest.mark.parametrize("header", ["After step {}:\n", "{}\n", "\n"])
@pytest.mark.parametrize(
    "draw",
    ["".join, " ".join, lambda row: str([*map(int, row)]), lambda r: "".join(r).replace("0", ".")],
)
def test_logs_of_digits(header, draw):
    run = states(EXAMPLE)
    grids = ["".join(EXAMPLE.split())] + ["".join(map(str, next(run).values())) for _ in range(12)]

    def log():
        rows = ("".join(draw(g[n : n + 10]) + "\n" for n in range(0, 100, 10)) for g in grids)
        return "".join(header.format(step) + grid for step, grid in enumerate(rows))

    assert "No wrong frame among 13" in verdict(EXAMPLE, 1, log()).summary
    grids[7] = "1" + grids[7][1:]
    assert verdict(EXAMPLE, 1, log()).difference.step == 7
