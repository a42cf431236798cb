from functools import cache
from random import Random

import pytest

import gridscope
from gridscope.puzzles.splitters import EXAMPLE, PUZZLE
from tests.support.logs import verdict


@pytest.mark.parametrize("seed", range(12))
def test_any_layout_agrees_with_a_reference(seed):
    random, hit = Random(seed), set()
    rows = ["..S..", *("".join(random.choices("^..", k=5)) for _ in range(seed))]

    @cache
    def routes(y, x):
        if y == len(rows):
            return 1
        if x not in range(5) or rows[y][x] != "^":
            return routes(y + 1, x)
        hit.add((y, x))
        return routes(y + 1, x - 1) + routes(y + 1, x + 1)

    solution = gridscope.solve("\n".join(rows), puzzle="2025-07")
    assert (solution.part2, solution.part1) == (routes(0, 2), len(hit))


def test_timelines_may_outgrow_64_bits():
    run = gridscope.Run(text := PUZZLE.generated(0, 110), part=2)
    assert gridscope.solve(text).part2 > 2**64
    assert run.state(221)


def test_what_the_puzzle_leaves_open_gets_a_note():
    beside, edge = gridscope.solve(".S..\n^^..", puzzle="2025-07").notes
    assert ("another beside it" in beside, "at the edge" in edge) == (True, True)


def test_there_is_one_source():
    with pytest.raises(gridscope.InputError, match="second S") as caught:
        gridscope.solve(EXAMPLE.replace(".^.^.", ".^S^.", 1))
    assert (caught.value.line, caught.value.column) == (5, 8)
    with pytest.raises(gridscope.InputError, match="no S"):
        gridscope.solve(EXAMPLE.replace("S", "."), puzzle="2025-07")


@pytest.mark.parametrize("part", [1, 2])
def test_a_log_of_plain_beams(part):
    rows, beams, log = EXAMPLE.split(), {7}, ""
    for y, row in enumerate(rows):
        beams = {to for x in beams for to in ((x - 1, x + 1) if row[x] == "^" else (x,))}
        rows[y] = "".join("|" if x in beams else glyph for x, glyph in enumerate(row))
        log += "\n".join(rows) + "\n\n"
    assert "the right end state" in verdict(EXAMPLE, part, log).summary
    rows[3] = "......|||......"
    assert verdict(EXAMPLE, part, log + "\n".join(rows)).difference.cells() == [(3, 7)]
