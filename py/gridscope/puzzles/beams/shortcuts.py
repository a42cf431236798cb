"""The survey again, but with the tiles of a leg as one integer, so that no tile is visited singly.

A run's length comes from the legs too: its last step is the end of the leg that ends latest.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import accumulate

from ...kits.spaced import spaced_bits
from ...model.endings import Outcome, outcome_of
from ...model.grid import COMPASS, EMPTY, Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from .rules import DEVICES, OPTICS, Beams, entries
from .survey import Surveyed

_MOST_BITS = 500_000_000  # tiles × sets of them; the survey needs no such memory
_LEGS_PER_SLICE = 300
_OUTSIDE = " "
_WAYS = tuple(COMPASS)
_IS_STOP = bytes(chr(code) != EMPTY for code in range(256))
_ONWARD: dict[int, list[list[int]]] = {
    ord(tile): [[_WAYS.index(out) for out in OPTICS.get((tile, way), (way,))] for way in _WAYS]
    for tile in DEVICES
} | {ord(_OUTSIDE): [[] for _ in _WAYS]}
_MIRRORS = b"/\\"


def outcomes(grid: Frame, params: Params) -> Task[Outcomes]:
    rect, rules = grid.rect, _ByLegs(Setup(grid, params, 2))
    try:
        found = yield from rules.search()
    except _TooManySets:
        return {2: (yield from outcome_of(Surveyed(Setup(grid, params, 2))))}
    first, best = (rules.legs.steps(rules.firsts[option]) for option in (0, found.shown))
    return {
        1: Outcome(rules.counts[0], first, first, rect),
        2: Outcome(found.answer, best, best, rect, found=found),
    }


class _TooManySets(Exception):
    pass


class _ByLegs(Beams):
    def lit_by(self, options: Iterable[int]) -> Task[dict[int, int]]:
        self.legs = legs = _Legs(self.given)
        self.firsts = [
            4 * ((y + 1) * legs.width + x + 1) + _WAYS.index(way)
            for (y, x), way in entries(self.given.rect)
        ]
        lit = yield from legs.lit(self.firsts)
        self.counts = {n: (lit[self.firsts[n]] & legs.inside).bit_count() for n in options}
        return self.counts


class _Legs:
    """A leg is 4 × the tile that it leaves + its way."""

    def __init__(self, grid: Frame) -> None:
        rimmed = grid.cut(grid.rect.grown(1), _OUTSIDE)
        self.tiles, self.width = rimmed.cells, (width := rimmed.rect.width)
        self.inside = spaced_bits(rimmed, DEVICES + EMPTY, spare=0)
        self.stops = self.tiles.translate(_IS_STOP)
        self.columns = [self.stops[x::width] for x in range(width)]
        self.uprights = [*accumulate(1 << y * width for y in range(rimmed.rect.height))]
        self.onward: dict[int, list[int]] = {}
        self.lengths: dict[int, int] = {}

    def follow(self, leg: int) -> int:
        """Its tiles, with some outside the grid."""
        tiles, width, (at, way), covered, length = self.tiles, self.width, divmod(leg, 4), 0, 0
        while True:
            down, right = _WAYS[way]
            if right > 0:
                far = self.stops.find(1, at + 1) - at
                covered, at = covered | (2 << far) - 1 << at, at + far
            elif right:
                far = at - self.stops.rfind(1, 0, at)
                covered |= (2 << far) - 1 << (at := at - far)
            elif down > 0:
                far = self.columns[at % width].find(1, at // width + 1) - at // width
                covered, at = covered | self.uprights[far] << at, at + far * width
            else:
                far = at // width - self.columns[at % width].rfind(1, 0, at // width)
                covered |= self.uprights[far] << (at := at - far * width)
            length += far
            ways = _ONWARD[tiles[at]][way]
            if tiles[at] not in _MIRRORS:
                self.onward[leg], self.lengths[leg] = [4 * at + out for out in ways], length
                return covered
            way = ways[0]

    def lit(self, firsts: list[int]) -> Task[dict[int, int]]:
        """All that each leg leads to. Groups that lead round in a ring are found as by Gabow."""
        lit: dict[int, int] = {}
        places: dict[int, int] = {}  # among the unsettled
        unsettled: list[int] = []
        roots: list[int] = []
        gathered: list[int] = []  # the tiles of each root's group so far
        groups = 0
        waiting = [*firsts]  # A leg's complement stands for leaving it.
        while waiting:
            if (leg := waiting.pop()) < 0:
                if roots[-1] == places[~leg]:
                    group, tiles = unsettled[roots[-1] :], gathered.pop()
                    del unsettled[roots.pop() :]
                    for member in group:
                        for following in self.onward[member]:
                            if following in lit:
                                tiles |= lit[following]
                    for member in group:
                        lit[member] = tiles
                    groups += 1
            elif leg in lit:
                continue
            elif leg in places:
                while roots[-1] > places[leg]:
                    roots.pop()
                    gathered.append(gathered.pop() | gathered.pop())
            else:
                places[leg] = len(unsettled)
                gathered.append(self.follow(leg))
                roots.append(len(unsettled))
                unsettled.append(leg)
                waiting += ~leg, *self.onward[leg]
                if not len(places) % _LEGS_PER_SLICE:
                    if (groups + len(roots)) * len(self.tiles) > _MOST_BITS:
                        raise _TooManySets
                    yield Progress("Trying every entry", 0)
        return lit

    def steps(self, first: int) -> int:
        ends, begun, end = [(self.lengths[first], first)], {first}, 0
        while ends:
            end, leg = heappop(ends)
            for following in self.onward[leg]:
                if following not in begun:
                    begun.add(following)
                    heappush(ends, (end + self.lengths[following], following))
        return end
