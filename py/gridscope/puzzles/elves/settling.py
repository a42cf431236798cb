"""When did each elf settle? The round of every elf's last move is kept in binary, across planes.

Plane k holds bit k of that round for every cell, so a round updates all the elves in a few
operations, however many of them move.
"""

from collections import defaultdict
from functools import reduce
from math import dist
from operator import or_
from statistics import fmean, median_high

from ...kits.bitboard import aligned, pack, unpack
from ...model.grid import Cell, Frame, Rect
from ...model.puzzle import LastMoves
from ...model.tasks import Progress, Task
from .engine import ElfEngine, Patch

_RING = 15  # cells
_MOST_RINGS = 8
_ELVES_PER_SLICE = 1000


def last_moves(field: Frame, rounds: int) -> Task[LastMoves]:
    engine, rect = ElfEngine(field), aligned(field.rect.grown(2))
    figures = engine.first_figures()
    patch = Patch(rect, pack(field, rect))
    planes = [0] * rounds.bit_length()
    longest_rest, busy_share = 0, 0.0
    for number in range(1, rounds + 1):
        if patch.elves & patch.rim:
            larger = aligned(engine.bounds().grown(8).union(rect))
            planes = [pack(unpack(plane, rect), larger) for plane in planes]
            rect, patch = larger, Patch(larger, engine.bits(larger)[0])
        before = patch.elves
        busy_share += _rows_used(patch.crowded, rect) / _rows_used(before, rect)
        engine.advance(number, figures)
        patch.look(engine.bits(rect)[0])
        changed = before ^ patch.elves
        if left := changed & before:
            longest_rest = max(longest_rest, number - 1 - _least(planes, left))
        planes = [
            plane | changed if number >> bit & 1 else plane ^ (plane & changed)
            for bit, plane in enumerate(planes)
        ]
        yield Progress("Following the elves, round", number, rounds)

    final = engine.frame()
    by_elf = yield from _by_elf(final, [unpack(plane, rect) for plane in planes])
    shades = ((elf, chr(1 + 254 * last // rounds)) for elf, last in by_elf.items())
    most = max(figures["moved"])
    facts = (
        ("Busiest round", f"{figures['moved'].index(most)}, with {most:,} moving"),
        ("Longest rest before a move", f"{longest_rest} rounds"),
        ("Occupied rows with a crowded elf", f"{busy_share / rounds:.0%} on average"),
        *_rings(final.rect, by_elf),
    )
    shaded = Frame(final.rect, bytes(final.rect.area)).painted(shades)
    return LastMoves(shaded, by_elf.__getitem__, facts)


def _rows_used(bits: int, rect: Rect) -> int:
    stride = rect.width // 8
    data = bits.to_bytes(rect.area // 8, "little")
    rows = reduce(or_, (int.from_bytes(data[column::stride]) for column in range(stride)))
    return rect.height - rows.to_bytes(rect.height).count(0)


def _least(planes: list[int], cells: int) -> int:
    """The least number that the planes hold for any of these cells."""
    least = 0
    for bit in reversed(range(len(planes))):
        if without_bit := cells ^ (cells & planes[bit]):
            cells = without_bit
        else:
            least |= 1 << bit
    return least


def _by_elf(final: Frame, planes: list[Frame]) -> Task[dict[Cell, int]]:
    last_moves = {}
    for index, elf in enumerate(final.find("#")):
        last_moves[elf] = sum((plane.at(elf) == "#") << bit for bit, plane in enumerate(planes))
        if index % _ELVES_PER_SLICE == 0:
            yield Progress("Shading elf", index)
    return last_moves


def _rings(rect: Rect, last_moves: dict[Cell, int]) -> list[tuple[str, str]]:
    """The median round of the last move, by distance from the elves' final centre of mass."""
    centre = [fmean(axis) for axis in zip(*last_moves, strict=True)]
    width = _RING * (1 + int(dist(centre, rect[:2]) // (_RING * _MOST_RINGS)))
    rings = defaultdict(list)
    for elf, last in last_moves.items():
        rings[int(dist(elf, centre) // width)].append(last)
    return [
        (
            f"Median last move, {ring * width}–{(ring + 1) * width} cells from the centre",
            f"round {median_high(rings[ring])}",
        )
        for ring in sorted(rings)
    ]
