from random import Random

import pytest

import gridscope
from gridscope.checking.diagnose import mistakes_giving
from gridscope.model.tasks import finish
from gridscope.reader import puzzle_of
from tests.support.automata import WAYS, count, random_grid
from tests.support.solving import solving

SEATS = "2020-11"


def reference(grid, reach, crowd, columns=99):
    def seen(y, x, down, right):
        cells = ((y + down * n, x + right * n) for n in range(1, reach + 1))
        line = (grid.get(cell) if cell[1] < columns else None for cell in cells)
        return next((glyph for glyph in line if glyph != "."), None)

    def next_seat(at):
        others = sum(seen(*at, *way) == "#" for way in WAYS)
        return "." if grid[at] == "." else "L" if others >= crowd else grid[at] if others else "#"

    states = []
    while grid not in states:
        states.append(grid)
        grid = {at: next_seat(at) for at in grid}
    return count(grid, "#") if grid == states[-1] else None


@pytest.mark.parametrize("glyphs", ["LLL.", "L..", "LL#."])
@pytest.mark.parametrize("seed", range(12))
def test_any_shape_agrees_with_a_reference(seed, glyphs):
    text, grid = random_grid(Random(seed), glyphs)
    solution = gridscope.solve(text, puzzle=SEATS)
    assert (solution.part1, solution.part2) == (reference(grid, 1, 4), reference(grid, 99, 5))


def test_a_room_that_blinks_for_ever_keeps_its_other_answer():
    solution = gridscope.solve(".LL.\nLLLL\nLLLL\n.LL.\n")
    assert (solution.puzzle, solution.part1, solution.part2) == (SEATS, None, 8)
    assert "The seats never settle" in solution.notes[0]


def test_one_seat_among_elves_is_a_slip_but_on_bare_floor_it_is_a_room():
    assert puzzle_of("#..#\n.L..\n#..#\n") == "2022-23"
    assert puzzle_of("....\n.L..\n....\n") == SEATS


@pytest.mark.parametrize(
    ("as_square", "crowd", "mistake"), [(False, 4, "crowd-of-four"), (True, 5, "taken-as-square")]
)
def test_the_likeliest_mistake_is_named_first(as_square, crowd, mistake):
    wide, answers = ["LL.LL.", "L.LLLL", ".LL.L.", "L.L.LL"], []
    for rows in (wide, [*map("".join, zip(*wide, strict=True))]):
        grid = {(y, x): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
        answer = reference(grid, 9, crowd, columns=len(rows) if as_square else 9)
        answers.append((finish(solving("\n".join(rows))), answer))
    assert finish(mistakes_giving(answers, 2))[0][0].id == mistake
