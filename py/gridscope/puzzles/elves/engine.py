"""The fast rules. All the elves of a patch are one integer, so a round is some forty operations.

Only an elf with a neighbour can move, so only the ground near such elves is stepped:

    . # . # . # . # . # . #       resting elves stay in the ground, at no cost
    +-------------+ . # . .
    | . . . . . . | # . . #       a patch is cut out around each crowded cluster
    | . . # # . . | . . # .
    | . . # . . . | # . . .       while the crowd keeps two cells from its edge,
    | . . . . . . | . # . #       nothing outside can notice it: skipping is exact
    +-------------+ . . . .

A patch whose crowd nears the edge is widened, which takes in any sleepers nearby. Patches that
would overlap become one, and now and then all are cut anew, so that they also shrink and split.
"""

from array import array
from copy import copy

from ...kits.bitboard import Ground, aligned, bounds, clusters, interior, pack, unpack
from ...kits.cells import Cells
from ...model.endings import Outcome
from ...model.engine import Figures
from ...model.grid import UP, Frame, Rect
from ...model.paste import InputError
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from .rules import MAX_ROUNDS, PART_1_ROUNDS, Elves, board_of

_MARGIN = 8  # 3 is the least that is exact; more makes recutting rarer
_ROUNDS_BETWEEN_RECUTS = 256
_CELLS_PER_SLICE = 3_000_000
_PATCH_OVERHEAD = 3000  # what stepping any patch costs, in cells


class Patch:
    """A rectangle of ground, and what its elves can see."""

    __slots__ = ("blocked", "cost", "crowded", "elves", "inner", "rect", "rim", "width")

    def __init__(self, rect: Rect, elves: int) -> None:
        self.rect, self.width = rect, rect.width
        self.cost = rect.area + _PATCH_OVERHEAD
        self.inner = interior(rect, 1)
        self.rim = self.inner ^ interior(rect, 2)
        self.look(elves)

    def look(self, elves: int) -> None:
        width = self.width
        beside = elves << 1 | elves >> 1
        across = beside | elves
        upright = elves << width | elves >> width | elves
        north, south = across << width, across >> width
        self.elves = elves
        self.blocked = (north, south, upright << 1, upright >> 1)
        # On the very edge, the end of one row would pass for a neighbour of the next row's start.
        self.crowded = (north | south | beside) & elves & self.inner

    def widened(self) -> Rect:
        """The rectangle, with more room on each side that the crowd has come near."""
        top, left, bottom, right = self.rect
        near, width = self.crowded & self.rim, self.width
        edge = self.inner ^ interior(self.rect, 0)
        return Rect(
            top - _MARGIN * bool(near >> width & edge),
            left - 8 * bool(near >> 1 & edge),
            bottom + _MARGIN * bool(near << width & edge),
            right + 8 * bool(near << 1 & edge),
        )

    def step(self, order: tuple[int, ...]) -> tuple[int, int, int, int]:
        """Play a round: the arrivals, an elf of each collision by axis, and who was boxed in."""
        width, blocked, waiting = self.width, self.blocked, self.crowded
        proposals = [0, 0, 0, 0]
        for direction in order:
            still_waiting = waiting & blocked[direction]
            proposals[direction] = waiting ^ still_waiting
            waiting = still_waiting
        north, south, west, east = proposals
        # Only elves walking head-on can collide. Shifted by two cells, one lies on the other, and
        # XOR drops exactly those pairs.
        north >>= 2 * width
        west >>= 2
        arrivals = (north ^ south) << width | (west ^ east) << 1
        elves = (self.elves ^ self.crowded) | waiting | arrivals
        if vertical := north & south:
            elves |= vertical | vertical << 2 * width
        if horizontal := west & east:
            elves |= horizontal * 0b101
        self.look(elves)
        return arrivals, vertical, horizontal, waiting


ORDERS = [tuple((first + turn) % 4 for turn in range(4)) for first in range(4)]


class ElfEngine:
    heading, focus = UP, None

    def __init__(self, field: Frame, part: int = 2) -> None:
        self.step, self._part = 0, part
        self.first_still_round: int | None = None
        self.count = field.cells.count(b"#")
        rect = aligned(field.rect.grown(_MARGIN))
        self._ground = Ground(rect)
        self._patches: list[Patch] = []
        self._recut([Patch(rect, pack(field, rect))], shrink=True)

    def advance(self, until: int, figures: Figures | None = None) -> None:
        effort = 0
        while self.step < until and effort < _CELLS_PER_SLICE:
            order = ORDERS[self.step & 3]
            anyone_moved = near_edge = False
            moved = collisions = boxed_in = 0
            for patch in self._patches:
                arrivals, vertical, horizontal, stuck = patch.step(order)
                if arrivals:
                    anyone_moved = True
                if patch.crowded & patch.rim:
                    near_edge = True
                effort += patch.cost
                if figures:
                    moved += arrivals.bit_count()
                    collisions += vertical.bit_count() + horizontal.bit_count()
                    boxed_in += stuck.bit_count()
            self.step += 1
            if figures:
                resting = self.count - moved - 2 * collisions - boxed_in
                row = (moved, collisions, boxed_in, resting)
                for column, value in zip(figures.values(), row, strict=True):
                    column.append(value)
            if self.step % _ROUNDS_BETWEEN_RECUTS == 0:
                self._recut(self._patches, shrink=True)
            elif near_edge:
                self._recut(
                    [patch for patch in self._patches if patch.crowded & patch.rim], shrink=False
                )
            if not anyone_moved and self.first_still_round is None:
                self.first_still_round = self.step
                return

    def _recut(self, stale: list[Patch], shrink: bool) -> None:
        self._patches = [patch for patch in self._patches if patch not in stale]
        wanted = []
        for patch in stale:
            self._ground.write(patch.rect, patch.elves)
            if shrink:
                crowds = clusters(patch.crowded, patch.rect)
                wanted += [aligned(crowd.grown(_MARGIN)) for crowd in crowds]
            else:
                wanted.append(patch.widened())
        while wanted:
            rect = wanted.pop()
            clash = next((patch for patch in self._patches if patch.rect.overlap(rect).area), None)
            if clash:
                self._patches.remove(clash)
                self._ground.write(clash.rect, clash.elves)
                wanted.append(rect.union(clash.rect))
            else:
                self._patches.append(Patch(rect, self._ground.read(rect)))

    def first_figures(self) -> Figures:
        return {name: array("i", [0]) for name in ("moved", "collisions", "boxed in", "resting")}

    def bits(self, rect: Rect | None = None) -> tuple[int, Rect]:
        """The elves of an aligned rectangle, or all of them."""
        for patch in self._patches:
            self._ground.write(patch.rect, patch.elves)
        rect = rect or self._ground.rect
        return self._ground.read(rect), rect

    def bounds(self) -> Rect:
        return bounds(*self.bits())

    def frame(self) -> Frame:
        bits, rect = self.bits()
        return unpack(bits, rect).cut(bounds(bits, rect))

    def plain(self) -> Elves:
        rules, (bits, rect) = Elves(Setup(Frame.of(["#"]), {}, self._part)), self.bits()
        rules.steps, rules.elves = self.step, Cells(bits, board_of(rect))
        return rules

    def copy(self) -> "ElfEngine":
        twin = copy(self)
        twin._ground = self._ground.copy()
        twin._patches = [copy(patch) for patch in self._patches]
        return twin

    def size(self) -> int:
        return len(self._ground.data) + sum(patch.rect.area for patch in self._patches) * 8 // 7


def outcomes(field: Frame, params: Params) -> Task[Outcomes]:
    """One run serves both parts."""
    engine = ElfEngine(field)
    while engine.step < PART_1_ROUNDS:
        engine.advance(PART_1_ROUNDS)
    rectangle = engine.bounds()
    while (still := engine.first_still_round) is None:
        if engine.step >= MAX_ROUNDS:
            raise InputError(f"The elves still move after the limit of {MAX_ROUNDS:,} rounds.")
        yield Progress("Round", engine.step)
        engine.advance(MAX_ROUNDS)
    extent = field.rect.union(rectangle).union(engine.bounds())
    return {
        1: Outcome(rectangle.area - engine.count, PART_1_ROUNDS, engine.step, extent),
        2: Outcome(still, still, still, extent),
    }
