"""Away from the new block she walks as she would without it, and those walks are worked out once.

A leg is a straight walk from one turn to the next. Each leg knows all that follow it, in order, and
each cell knows the legs over it. So a trial leaps from one meeting with its block to the next.
"""

from ...model.endings import Found, Outcome
from ...model.grid import EMPTY, UP, Cell, Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from ...model.words import place
from .lanes import Lanes
from .rules import BLOCK, GUARD, MOST_TURNS, NO_BLOCK, PER_ROW

_MOST_KEPT = 2_000_000  # legs, in all the lists of those ahead
_TRIALS_PER_SLICE = 300
_OUTSIDE, _BLOCK = " ", ord(BLOCK)
_IS_FREE = bytes(chr(code) in EMPTY + GUARD for code in range(256))
_NO_LEG = 0


class _Legs:
    """A leg is 4 × its first cell + its heading. If she has left the map, it is the complement."""

    def __init__(self, lab: Frame) -> None:
        cells, width = lab.cut(lab.rect.grown(1), _OUTSIDE).cells, lab.rect.width + 2
        self.cells, self.width, self.strides = cells, width, (-width, 1, width, -1)
        self.free = cells.translate(_IS_FREE)
        self.columns = [self.free[x::width] for x in range(width)]
        self.over: list[list[int]] = [[]] * len(cells)  # empty unless the cell is tried
        self.ahead: dict[int, tuple[dict[int, int], bool]] = {}
        self.next: dict[int, int] = {}
        self.kept = 0

    def after(self, cell: int, heading: int) -> int:
        """The next leg."""
        if heading == 1:
            stop = self.free.find(0, cell)
        elif heading == 3:
            stop = self.free.rfind(0, 0, cell)
        else:
            y, x = cell // self.width, cell % self.width
            y = self.columns[x].find(0, y) if heading else self.columns[x].rfind(0, 0, y)
            stop = y * self.width + x
        leg = 4 * (stop - self.strides[heading]) + (heading + 1) % 4
        return leg if self.cells[stop] == _BLOCK else ~leg

    def covered(self, leg: int, following: int) -> tuple[int, int, int]:
        """The cells that a leg enters, as for `range`."""
        stride, end = self.strides[leg % 4], following if following > 0 else ~following
        return leg // 4 + stride, end // 4 + stride, stride

    def follow(self, first: int) -> tuple[dict[int, int], bool]:
        """The legs from this one on, each with how early it is; and whether they loop."""
        new: dict[int, None] = {}
        leg = first
        while leg > 0 and leg not in self.ahead and leg not in new:
            new[leg] = None
            if leg not in self.next:
                self.next[leg] = self.after(leg // 4, leg % 4)
                start, stop, stride = self.covered(leg, self.next[leg])
                for legs in filter(None, self.over[start:stop:stride]):
                    legs.append(leg)
            leg = self.next[leg]
        later, loops = self.ahead.get(leg) or ({}, leg > 0)
        ranks, rank = later.copy(), later.get(leg, 0)
        for leg in reversed(new):
            ranks[leg] = rank = rank + 1
        self.ahead[first], self.kept = (ranks, loops), self.kept + len(ranks)
        return ranks, loops


def outcomes(lab: Frame, params: Params) -> Task[Outcomes]:
    legs, route, steps = _Legs(lab), set(), 0
    firsts: dict[int, int] = {}
    home = legs.cells.index(GUARD.encode())
    leg = 4 * home
    while leg > 0:
        if leg in route:
            return {}
        route.add(leg)
        following, heading = legs.after(leg // 4, leg % 4), leg % 4
        steps += len(cells := range(*legs.covered(leg, following))) + 1
        for cell in cells:
            firsts.setdefault(cell, heading)
        leg = following
    firsts.pop(home, None)
    found = {1: Outcome(len(firsts) + 1, steps, steps, lab.rect)}
    if (trapping := (yield from _traps(legs, firsts))) is None:
        return found
    traps = [(cell // legs.width - 1, cell % legs.width - 1) for cell in trapping]
    runs = {PER_ROW * y + x: f"Block at {place((y, x))}" for y, x in sorted(traps)}
    shown = PER_ROW * traps[0][0] + traps[0][1] if traps else NO_BLOCK
    steps = _steps_into_loop(lab, traps[0]) if traps else steps
    search = Found(len(traps), runs | {NO_BLOCK: "No new block"}, shown)
    return found | {2: Outcome(len(traps), steps, steps, lab.rect, found=search)}


def _traps(legs: _Legs, firsts: dict[int, int]) -> Task[list[int] | None]:
    """Of cells with her first heading into each. None if the plain rule may pass its limit."""
    for cell in firsts:
        legs.over[cell] = [_NO_LEG]
    traps, turns, ahead, strides, after = [], 0, legs.ahead, legs.strides, legs.after
    for done, (block, first) in enumerate(firsts.items()):
        heading, met, is_trapped = first, 0, True
        while not met >> heading & 1:
            met |= 1 << heading
            leg = after(block - strides[heading], (heading + 1) % 4)
            if leg < 0:
                is_trapped, turns = False, turns + 1
                break
            ranks, loops = ahead.get(leg) or legs.follow(leg)
            turns += len(ranks) + 1
            earliest = 0
            for leg in legs.over[block]:
                if leg in ranks and ranks[leg] > earliest:
                    earliest, heading = ranks[leg], leg % 4
            if not earliest:
                is_trapped = loops
                break
        if is_trapped:
            traps.append(block)
        if turns > MOST_TURNS or legs.kept > _MOST_KEPT:
            return None
        if not done % _TRIALS_PER_SLICE:
            yield Progress("Trying block", done, len(firsts))
    return traps


def _steps_into_loop(lab: Frame, block: Cell) -> int:
    lanes, (y, x), steps, seen = Lanes(lab), next(lab.find(GUARD)), 0, set()
    lanes.put(block, BLOCK)
    for turn in lanes.turns((y, x), UP):
        steps += abs(turn[0] - y) + abs(turn[1] - x) + 1
        if turn in seen:
            break
        seen.add(turn)
        y, x, _ = turn
    return steps
