"""The plain rules as a program with a hook for each decision, for mistakes to override.

Asking every elf in turn would take minutes for each mistake. But a choice depends only on which
of four directions are free, so the plain rule is asked once for each of those 16 kinds of elf.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_

from ..grid import Direction, Frame, Rect
from . import rules
from .bitboard import aligned, bounds, interior, pack, unpack
from .rules import FIRST_ORDER, PART_1_ROUNDS, Order
from .scenario import Elves

_ROOM = 8


class Crowd:
    first_order = FIRST_ORDER
    part_1_rounds = PART_1_ROUNDS

    def __init__(self, scenario: Elves, part: int) -> None:
        self.step, self.finished = 0, False
        self._part = part
        self.rect = aligned(scenario.field.rect.grown(_ROOM))
        self._elves_by_order = {self.first_order: pack(scenario.field, self.rect)}
        self.lay_out()

    def choose(self, free: list[Direction], order: Order) -> Direction | None:
        return rules.choose(free, order)

    def next_order(self, order: Order, free: list[Direction], choice: Direction | None) -> Order:
        return rules.rotated(order)

    def blocked(self, elves: int) -> dict[Direction, int]:
        """For each direction, the cells that have an elf on that side."""
        across = elves | elves << 1 | elves >> 1
        upright = elves | elves << self.rect.width | elves >> self.rect.width
        return {way: self.shifted(across if way[0] else upright, way, -1) for way in FIRST_ORDER}

    def movers(self, proposers: int, direction: Direction, contested: int) -> int:
        """Those of the proposers who do step."""
        return proposers ^ (proposers & self.shifted(contested, direction, -1))

    def stayers(self, elves: int, free: list[Direction]) -> int:
        """Those of the elves with no proposal who are there in the next round."""
        return elves

    def is_last_round(self, anyone_moved: bool) -> bool:
        return not anyone_moved

    def empty_ground(self, rect: Rect, count: int) -> int:
        return rect.area - count

    def last_round(self) -> int:
        return self.step

    def lay_out(self) -> None:
        """Make the masks that depend on the stored rectangle."""
        self._rim = interior(self.rect, 0) ^ interior(self.rect, 2)

    @property
    def elves(self) -> int:
        return reduce(or_, self._elves_by_order.values(), 0)

    def keep_only(self, cells: int) -> None:
        for order in self._elves_by_order:
            self._elves_by_order[order] &= cells

    def shifted(self, cells: int, direction: Direction, distance: int = 1) -> int:
        offset = (direction[0] * self.rect.width + direction[1]) * distance
        return cells << offset if offset > 0 else cells >> -offset

    def advance(self, until: int) -> None:
        if self.elves & self._rim:
            self._grow()
        wishes: dict[tuple[Order, Direction], int] = defaultdict(int)
        after: dict[Order, int] = defaultdict(int)
        for order, free, elves in self._kinds():
            choice = self.choose(free, order)
            if choice:
                wishes[self.next_order(order, free, choice), choice] |= elves
            else:
                after[self.next_order(order, free, choice)] |= self.stayers(elves, free)
        wanted = contested = moved = 0
        for (_, direction), elves in wishes.items():
            targets = self.shifted(elves, direction)
            contested |= wanted & targets
            wanted |= targets
        for (order, direction), elves in wishes.items():
            movers = self.movers(elves, direction, contested)
            after[order] |= elves ^ movers | self.shifted(movers, direction)
            moved |= movers
        self._elves_by_order = after
        self.step += 1
        last = self.is_last_round(bool(moved))
        self.finished = self.step == self.part_1_rounds if self._part == 1 else last

    def _kinds(self) -> Iterator[tuple[Order, list[Direction], int]]:
        blocked = self.blocked(self.elves)
        for order, group in self._elves_by_order.items():
            kinds: list[tuple[list[Direction], int]] = [([], group)]
            for direction, cells in blocked.items():
                split = []
                for free, elves in kinds:
                    stopped = elves & cells
                    split += [(free, stopped), ([*free, direction], elves ^ stopped)]
                kinds = [kind for kind in split if kind[1]]
            yield from ((order, free, elves) for free, elves in kinds)

    def _grow(self) -> None:
        old, self.rect = self.rect, aligned(bounds(self.elves, self.rect).grown(_ROOM))
        groups = self._elves_by_order.items()
        self._elves_by_order = {order: pack(unpack(bits, old), self.rect) for order, bits in groups}
        self.lay_out()

    def frame(self) -> Frame:
        return unpack(self.elves, self.rect).cropped()

    def answer(self) -> int:
        if self._part == 2:
            return self.last_round()
        return self.empty_ground(self.frame().rect, self.elves.bit_count())
