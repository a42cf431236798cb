"""Holds a take to the right run: each state that it comes to must be the next that ours does.

States are compared, and not turns, since a turn may do nothing, as for a line break among moves.
Turns are counted only to place a fault: a move that is missed shows as a step of delay.
"""

from math import inf
from typing import NamedTuple

from ...model.tasks import Progress, Task
from .layers import Layer, RightLayers, TheirLayer
from .trace import Take

LONGEST_LEAP = 140  # steps in one turn: more than any row of a real input has cells
_HARMLESS_AFTER = 5  # further right states, after which a turn out of step was no fault
_TURNS_PER_BREATH = 16


class Pace(NamedTuple):
    stride: int = 1  # our steps in one of its turns
    keeps_count: bool = False  # whether that holds for every turn
    leaps: bool = False  # whether a turn may make any number of them
    waits: bool = False  # whether a step may take any number of turns, as with one for each piece

    @property
    def is_steady(self) -> bool:
        return not (self.leaps or self.waits)


class Wrong(NamedTuple):
    step: int
    turn: int  # the index in the take of the look that shows it; -1 for its start


class Followed(NamedTuple):
    reach: int  # the last step that it has right
    changes: int  # right states, after the first
    slips: int  # times that turns and steps did not keep count
    wrong: Wrong | None
    goes_on: bool = False  # whether it still changes when the right run has ended
    due: int = 0  # if none is wrong: the next step that would change it
    on_time: int = 0  # right states before the first slip

    def lasts_as(self, other: "Followed") -> bool:
        """In steps, which place a missed move best, or in turns, which place one too many."""
        turn, other_turn = (each.wrong.turn if each.wrong else inf for each in (self, other))
        return self.reach >= other.reach or turn >= other_turn


class Follower:
    def __init__(self, take: Take, layers: list[Layer], right: RightLayers, pace: Pace) -> None:
        self._take, self._right, self._pace = take, right, pace
        self._theirs = [TheirLayer(layer, take, right) for layer in layers]
        # Whether its cells may change with no change in what they show.
        is_clipped = right.puzzle.look.ground == "changing"
        self._floats = is_clipped or any(layer.floats for layer in layers)

    def follow(self, step: int, leaves_early: bool) -> Task[Followed]:
        """From the step at which the take starts."""
        (stride, keeps_count, leaps, waits), last = self._pace, self._right.last_step
        if not (yield from self._agrees(step)):
            return Followed(step - 1, 0, 0, Wrong(step, -1))
        due = yield from self._next_change(step)
        counted, changes, slips, on_time = step, 0, 0, 0
        wrong = missed = None
        goes_on = is_new_pass = turns_as_it_moves = False
        slip: tuple[Wrong, int] | None = None  # the latest, and the changes before it
        nearest: tuple[int, int] | None = None  # cells apart and turn, within a step that is due
        for index, turn in enumerate(self._take.turns):
            if index % _TURNS_PER_BREATH == 0:
                yield Progress("Following its state, at step", step, last)
            has_moved = any([layer.take(turn) for layer in self._theirs])  # noqa: C419
            has_moved = has_moved and not (self._floats and (yield from self._agrees(step)))
            is_no_step = turn.is_exit and (leaves_early or self._right.ends_another_part(step))
            if self._pace.is_steady and (is_new_pass or (has_moved and turns_as_it_moves)):
                counted = yield from self._after_turning(counted)
            counted += stride * (has_moved or not is_no_step)
            is_new_pass = turn.is_exit
            if not has_moved:
                missed = missed or (Wrong(counted, index) if counted == due <= last else None)
                continue
            fault = missed or Wrong(counted, index) if keeps_count else Wrong(due, index)
            if due > last:
                wrong, goes_on = fault if fault.step <= last else None, True
                break
            found = yield from self._first_agreeing(due, LONGEST_LEAP * leaps)
            if leaps and changes and found and (yield from self._goes_straight(step, found)):
                found = None
            if found is None and waits:
                here = (yield from self._distance(due)), index
                nearest = min(nearest or here, here)
                continue
            if found is None:
                wrong = fault
                break
            if found > counted and found == (yield from self._after_turning(counted - 1)) + 1:
                turns_as_it_moves, counted = True, found
            if found != counted:
                # Slips that come close together have one cause, which shows at the first.
                is_same = slip and changes - slip[1] <= _HARMLESS_AFTER
                slips, slip = slips + 1, (slip[0] if slip and is_same else fault, changes)
            on_time += not slips
            step = counted = found
            nearest = None
            changes, missed, due = changes + 1, None, (yield from self._next_change(found))
        if nearest and self._take.turns[-1].is_exit:
            wrong = Wrong(due, nearest[1])
        if keeps_count:
            is_recent = slip and changes - slip[1] <= _HARMLESS_AFTER
            wrong = slip[0] if slip and is_recent else wrong or missed
        if wrong:
            reach = max(step if leaps else 0, wrong.step - stride)
            return Followed(reach, changes, slips, wrong, on_time=on_time)
        reach = last if due > last else min(max(counted * (not waits), step), due - 1)
        return Followed(reach, changes, slips, None, goes_on, due, on_time)

    def _agrees(self, step: int) -> Task[bool]:
        for theirs in self._theirs:
            if not (yield from theirs.agrees(step)):
                return False
        return True

    def _after_turning(self, step: int) -> Task[int]:
        """Many programs spend no turn of their loop on a step that only turns the hero."""
        while (yield from self._right.only_turns(step + 1)):
            step += 1
        return step

    def _goes_straight(self, step: int, found: int) -> Task[bool]:
        """A walker that leaps has turned since its last leap, unless it is leaving the board."""
        if not self._right.puzzle.printing.turns_on_spot or found >= self._right.last_step - 1:
            return False
        for between in range(step, found + 1):
            if (yield from self._right.only_turns(between)):
                return False
        return True

    def _distance(self, step: int) -> Task[int]:
        cells = 0
        for theirs in self._theirs:
            if theirs.layer.role != "fixed":
                ours = yield from self._right.cells(theirs.layer.glyphs, step)
                cells += len(ours ^ (yield from theirs.seen_at(step)))
        return cells

    def _next_change(self, step: int) -> Task[int]:
        """Of the right run, from a step that agrees. Beyond its last step if there is none."""
        stride = self._pace.stride
        while (step := step + stride) <= self._right.last_step and (yield from self._agrees(step)):
            pass
        return step

    def _first_agreeing(self, start: int, reach: int) -> Task[int | None]:
        for step in range(start, min(start + reach, self._right.last_step) + 1):
            if (yield from self._agrees(step)):
                return step
        return None
