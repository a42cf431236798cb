"""What every entry lights, all in one pass.

Light is cut into legs, each of which ends at a splitter or at the edge. Legs that lead round to
each other are reached by the same entries, so each such group is settled once, after all that
lead into it (Kosaraju's method). A set of entries is an integer, with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...model.grid import COMPASS, Frame
from ...model.tasks import Progress, Task
from .rules import Beam, Beams, Optics, entries

Leg = tuple[int, int]  # the index of the tile that it leaves, and its stride from there

_OUTSIDE = "\0"
_ITEMS_PER_SLICE = 1000


class Surveyed(Beams):
    """For any rule in which a beam's way depends only on the tile that it is on."""

    def first_beam(self, entry: Beam) -> Beam:
        return entry

    def lit_by(self, options: Iterable[int]) -> Task[dict[int, int]]:
        starts = {option: self.first_beam(entries(self.given.rect)[option]) for option in options}
        counts = yield from Survey(self.given, self.optics).counts([*starts.values()])
        return dict(zip(starts, counts, strict=True))


class Survey:
    def __init__(self, grid: Frame, optics: Optics) -> None:
        self._tiles = grid.cut(grid.rect.grown(1), _OUTSIDE).cells.decode()
        self._width = grid.rect.width + 2
        self._strides = strides = {way: way[0] * self._width + way[1] for way in COMPASS}
        self._optics = {
            (tile, strides[way]): [strides[out] for out in outs]
            for (tile, way), outs in optics.items()
        }
        self._covered: dict[Leg, list[int]] = {}
        self._sources: defaultdict[Leg, list[Leg]] = defaultdict(list)
        self._done = 0

    def counts(self, starts: Sequence[Beam]) -> Task[list[int]]:
        firsts = [((y + 1) * self._width + x + 1, self._strides[way]) for (y, x), way in starts]
        order = yield from self._in_finishing_order(firsts)
        reach = yield from self._reach(order, {leg: 1 << n for n, leg in enumerate(firsts)})
        lit_by = [0] * len(self._tiles)
        for leg, comers in reach.items():
            for index in self._covered[leg]:
                lit_by[index] |= comers
            yield from self._breath()
        # All the counts are added up at once: digits[n] holds the nth binary digit of each.
        digits = [0] * len(lit_by).bit_length()
        for carry in filter(None, lit_by):
            n = 0
            while carry:
                digits[n], carry, n = digits[n] ^ carry, digits[n] & carry, n + 1
            yield from self._breath()
        return [
            sum((digit >> entry & 1) << n for n, digit in enumerate(digits))
            for entry in range(len(starts))
        ]

    def _follow(self, leg: Leg) -> Iterator[Leg]:
        """The next legs. Mirrors alone make no loop, as they never join two beams."""
        tiles, (index, stride) = self._tiles, leg
        covered = self._covered[leg] = [index] * (tiles[index] != _OUTSIDE)
        while (tile := tiles[index := index + stride]) != _OUTSIDE:
            covered.append(index)
            if tile in "|-":
                onward = [(index, out) for out in self._optics.get((tile, stride), [stride])]
                for each in onward:
                    self._sources[each].append(leg)
                return iter(onward)
            if tile != ".":
                stride = self._optics[tile, stride][0]
        return iter(())

    def _in_finishing_order(self, firsts: list[Leg]) -> Task[list[Leg]]:
        order: list[Leg] = []
        path: list[Leg] = []
        waiting = [iter(firsts)]
        while waiting:
            if (leg := next(waiting[-1], None)) is None:
                waiting.pop()
                order += [path.pop()] if path else []
            elif leg not in self._covered:
                path.append(leg)
                waiting.append(self._follow(leg))
            yield from self._breath()
        return order

    def _reach(self, order: list[Leg], own: dict[Leg, int]) -> Task[dict[Leg, int]]:
        """The entries whose light gets to each leg."""
        reach: dict[Leg, int] = {}
        for root in reversed(order):
            if root in reach:
                continue
            group, comers, reach[root] = [root], 0, 0
            for leg in group:
                comers |= own.get(leg, 0)
                for source in self._sources[leg]:
                    if source not in reach:
                        group.append(source)
                    comers |= reach.setdefault(source, 0)
                yield from self._breath()
            reach |= dict.fromkeys(group, comers)
        return reach

    def _breath(self) -> tuple[Progress, ...]:
        self._done += 1
        return () if self._done % _ITEMS_PER_SLICE else (Progress("Trying every entry", 0),)
