"""The elves and the warehouse in CPython."""

from functools import partial
from unittest import mock

import advent_of_code

import gridscope
from gridscope.model.grid import Frame, Rect
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves import engine
from tests.support import reference
from tests.support.inputs import full_size

from .measuring import COMPARISON, row, showpieces, side_by_side

_PLAIN = {
    "2022-23": reference.elf_answers,
    "2024-15": lambda text: [reference.warehouse_answer(text, part) for part in (1, 2)],
}


def in_cpython(puzzles):
    yield COMPARISON
    for puzzle in showpieces(puzzles):
        name, text = ENTRIES[puzzle].name, full_size(puzzle)
        ours = partial(gridscope.solve, text)
        peer = partial(_peer, puzzle, text)
        assert peer() == [ours().part1, ours().part2]
        yield row(f"{name} in CPython", "`advent-of-code` (Rust)", *side_by_side(ours, peer))
        plain, fast = side_by_side(partial(_PLAIN[puzzle], text), ours, rounds=1)
        yield row(
            f"{name}, cell by cell, by the tests' reference", "Gridscope in CPython", plain, fast
        )
    if "2022-23" in puzzles:
        yield from _skipping()


def _peer(puzzle, text):
    year, day = map(int, puzzle.split("-"))
    return [int(advent_of_code.solve(year, day, part, text)) for part in (1, 2)]


def _skipping():
    """Rounds only: reading a large field takes time whatever happens on it."""

    def field(corners, sleepers):
        clearings = [Rect(*corner, corner[0] + 20, corner[1] + 20) for corner in corners]
        spots = range(0, 500, 3) if sleepers else ()
        cells = [(r, c) for r in spots for c in spots]
        cells = [cell for cell in cells if not any(r.grown(20).holds(cell) for r in clearings)]
        cells += [(r.top + y, r.left + x) for r in clearings for y in range(20) for x in range(20)]
        return engine.ElfEngine(Frame.drawn(Rect(0, 0, 500, 500), ((c, "#") for c in cells)))

    def rounds(start):
        running = start.copy()
        while running.step < 250:
            running.advance(250)

    starts = (
        field([(240, 240)], False),
        field([(240, 240)], True),
        field([(0, 0), (480, 480)], False),
    )
    alone, among, two = side_by_side(*(partial(rounds, start) for start in starts))
    yield row("A 20×20 cluster among 27,000 resting elves", "the cluster alone", among, alone)
    yield row("Two such clusters far apart", "twice one alone", two, 2 * alone)

    def whole_field():
        """As if every elf were restless, and all were one cluster."""
        recut = engine.ElfEngine._recut

        def recut_whole(self, stale, shrink):
            around = engine.bounds(stale[0].elves, stale[0].rect)
            with mock.patch.object(engine, "clusters", return_value=[around]):
                recut(self, stale, shrink)

        with mock.patch.object(engine.ElfEngine, "_recut", recut_whole):
            return gridscope.solve(text)

    text = full_size("2022-23")
    assert whole_field() == gridscope.solve(text)
    times = side_by_side(partial(gridscope.solve, text), whole_field, rounds=21)
    yield row("A real elves input", "stepping the whole field", *times)
