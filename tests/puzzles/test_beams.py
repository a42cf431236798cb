"""What the walk over the catalogue cannot know of the beams."""

from random import Random

import pytest

import gridscope
from gridscope.checking.logs import LogError
from gridscope.model.grid import Frame
from gridscope.puzzles.beams import EXAMPLE
from tests.support.printed import verdict_on


def lit(rows, y, x, down, right):
    seen, beams = set(), [(y, x, down, right)]
    while beams:
        y, x, down, right = beam = beams.pop()
        if beam not in seen and 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            seen.add(beam)
            ways = {"/": [(-right, -down)], "\\": [(right, down)]}
            ways |= {"|": [(1, 0), (-1, 0)]} if right else {"-": [(0, 1), (0, -1)]}
            beams += [(y + a, x + b, a, b) for a, b in ways.get(rows[y][x], [(down, right)])]
    return {beam[:2] for beam in seen}


@pytest.mark.parametrize("seed", range(25))
def test_every_entry_agrees_with_a_reference(seed):
    random = Random(seed)
    height, width, tiles = random.randint(1, 12), random.randint(1, 12), "/\\|-" + "." * (seed % 9)
    rows = ["".join(random.choices(tiles, k=width)) for _ in range(height)]
    starts = [(y, x, 0, way) for x, way in ((0, 1), (width - 1, -1)) for y in range(height)]
    starts += [(y, x, way, 0) for y, way in ((0, 1), (height - 1, -1)) for x in range(width)]
    counts = [len(lit(rows, *start)) for start in starts]
    text = "\n".join(rows)
    solution = gridscope.solve(text, puzzle="2023-16")
    assert (solution.part1, solution.part2) == (counts[0], max(counts))
    for option, words in gridscope.Run(text, 2, puzzle="2023-16").runs.items():
        fewer = max(counts) - counts[option]
        assert words.endswith(f": {fewer} fewer" if fewer else ": the most")
    run = gridscope.Run(text, 2, puzzle="2023-16", run=len(starts) - 1)
    assert run.state(run.last_step).figures["tiles lit"] == counts[-1]


@pytest.mark.parametrize("style", ["light alone", "over the mirrors", "under the mirrors"])
def test_the_usual_pictures_of_the_end_are_right(style):
    grid, cells = Frame.of(EXAMPLE.split()), lit(EXAMPLE.split(), 0, 0, 0, 1)
    if style == "under the mirrors":
        end = grid.painted((cell, ">v2"[sum(cell) % 3]) for cell in cells if grid.at(cell) == ".")
    else:
        ground = Frame.drawn(grid.rect, []) if style == "light alone" else grid
        end = ground.painted((cell, "#") for cell in cells)
    difference, summary = verdict_on("2023-16", EXAMPLE, 1, [grid, end])
    assert difference is None
    assert "is the right end state" in summary
    assert verdict_on("2023-16", EXAMPLE, 1, [end, end.painted([((9, 9), "v")])])[0].cells() == [
        (9, 9)
    ]
    with pytest.raises(LogError, match="part 2 has many runs"):
        verdict_on("2023-16", EXAMPLE, 2, [grid, end])
