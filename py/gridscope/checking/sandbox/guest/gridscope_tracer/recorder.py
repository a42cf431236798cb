"""Decides at which turns to look, and writes a line of JSON for each look.

A plan names one loop and its variables to follow to the end. With none it is a survey: every
variable is read, in the first turns of every loop. A plan for `Ends` wants no loop.
"""

from __future__ import annotations

import json
import os
import re
import sys
from contextlib import suppress
from itertools import chain
from time import perf_counter
from types import FrameType
from typing import Any, Callable, Iterable, Iterator

from .close_look import CloseLook
from .ends import Ends
from .points import is_scalar
from .reader import Reader
from .views import NOTHING, Cells, View, flat

# What a survey spends on a loop: each time that it is entered, and in each call of its function.
_TURNS_A_PASS, _SECONDS_A_PASS = 120, 0.1
_TURNS_A_CALL, _SECONDS_A_CALL = 360, 0.25
_FEWEST_TURNS, _MOST_CALLS = 8, 8

_MOST_PRINTS, _LONGEST_PRINTED = 1000, 200  # lines with numbers, and characters of one value
_LARGEST = 300_000  # items in one container; more is a cache, and no board
_MOST_CHANGES = 4_000_000  # cells and turns in a whole trace
_IS_GENERATOR = 0x20  # `inspect` has this, but would load an `opcode` that may hide the user's own.


class _Loop:
    def __init__(self) -> None:
        self.views: dict[str, View] | None = None  # as last seen
        self.untold: dict[str, View] = {}  # as first seen, until they change: most never do
        self.frame: FrameType | None = None
        self.is_running = self.is_watched = False
        self.looks = self.calls = self.entered_at = self.activity = 0
        self.turns = self.call_turns = 0
        self.seconds = self.call_seconds = self.all_seconds = 0.0

    def encloses(self, frame: FrameType) -> bool:
        """Whether its function has called itself from within a turn, as to push the next box."""
        outer = None if frame is self.frame else frame.f_back
        while outer and outer is not self.frame:
            outer = outer.f_back
        return outer is not None


class Recorder:
    def __init__(self, plan: str, write: Callable[[str], object]) -> None:
        self.files: dict[str, str] = {}  # a short name for the path of each that has hooks
        self._plan: dict[str, Any] = json.loads(plan)
        self._write, self._loops = write, {"": _Loop()}
        self._reader = Reader(
            self._plan.get("variables", ()), self._plan.get("largest") or _LARGEST
        )
        self.ends = Ends(self._plan, self._tell)
        self._close_look = CloseLook(self.files, self._tell)
        self._all_turns = self._changes = self._prints = 0
        self._seconds_left: float = self._plan.get("seconds") or float("inf")
        self._process = os.getpid()
        self._stride = 1  # turns from one look to the next

    def add_loop(self, name: str, leaves_early: bool) -> bool:
        if self._plan.get("loop", name) != name or "ends" in self._plan:
            return False
        self._loops[name] = _Loop()
        self._tell("loop", name, leaves_early)
        return True

    def over(self, name: str, items: Iterable[object]) -> Iterator[object]:
        """For a comprehension, which can hold no statement."""
        frame = sys._getframe(1)
        try:
            for item in items:
                self.turn(name, frame)
                yield item
        finally:
            self.leave(name, frame)

    def recur(self, name: str) -> None:
        """For a function that ends by calling itself, so that each turn has a frame of its own."""
        frame = sys._getframe(1)
        if self._loops[name].is_running:
            self._loops[name].frame = frame
        self.turn(name, frame)

    def turn(self, name: str, frame: FrameType | None = None) -> None:
        self._all_turns += 1
        loop = self._loops[name]
        if not loop.is_running:
            self._enter(name, loop, frame or sys._getframe(1))
        elif self._all_turns % self._stride:
            return
        if loop.is_watched and not loop.encloses(own := frame or sys._getframe(1)):
            self._look(name, loop, own, "turn")

    def break_off(self, name: str) -> None:
        """Nothing is told of a loop that has run out, and so has been left already."""
        self.leave(name, sys._getframe(1), "break")

    def leave(self, name: str, frame: FrameType | None = None, event: str = "exit") -> None:
        loop = self._loops[name]
        if loop.is_running and not loop.encloses(own := frame or sys._getframe(1)):
            loop.is_running = False
            loop.activity += self._all_turns - loop.entered_at
            if loop.is_watched:
                self._look(name, loop, own, event)

    def printing(self, *values: Any) -> tuple[object, ...]:
        """In a survey. If it prints too much to tell, none of it counts."""
        if not self._plan.get("variables") and self._prints < _MOST_PRINTS:
            with suppress(ValueError):  # A number may be too long to spell.
                items = chain(*(v[:2] if type(v) in (tuple, list) else [v] for v in values))
                text = " ".join(str(each)[:_LONGEST_PRINTED] for each in items if is_scalar(each))
                if numbers := re.findall(r"\d+", text):
                    self._prints += 1
                    self._tell("print", "", numbers if self._prints < _MOST_PRINTS else None)
        return values

    def close(self) -> None:
        for name, loop in self._loops.items():
            if loop.is_running and _is_suspended(loop.frame):
                self.leave(name, loop.frame)
        self._close_look.finish()
        for name, loop in self._loops.items():
            if loop.activity:
                self._tell("activity", name, loop.activity)
            if loop.calls and not loop.is_watched:
                self._tell("cut", name, None)
        self._process = 0  # Nothing more is told, though a generator may yet leave its loop.

    def _enter(self, name: str, loop: _Loop, frame: FrameType) -> None:
        loop.is_running, loop.entered_at = True, self._all_turns
        if frame is not loop.frame:
            loop.frame, loop.calls, loop.call_turns, loop.call_seconds = frame, loop.calls + 1, 0, 0
        loop.turns, loop.seconds = 0, 0
        was_watched = loop.is_watched
        loop.is_watched = self._can_afford(loop) and os.getpid() == self._process
        if loop.is_watched:
            self._tell("pass", name, not was_watched)

    def _can_afford(self, loop: _Loop) -> bool:
        if self._changes > _MOST_CHANGES or self._seconds_left < 0:
            return False
        if "loop" in self._plan:
            return True
        # A function may be called for each line of moves, and its loop then goes on where it was.
        is_cheap = loop.looks <= _TURNS_A_CALL and loop.all_seconds < _SECONDS_A_PASS
        if (loop.calls > _MOST_CALLS and not is_cheap) or loop.call_turns > _TURNS_A_CALL:
            return False
        if not loop.turns or loop.turns >= _FEWEST_TURNS:
            is_quick = loop.seconds < _SECONDS_A_PASS and loop.call_seconds < _SECONDS_A_CALL
            return is_quick and loop.turns <= _TURNS_A_PASS
        return True

    def _look(self, name: str, loop: _Loop, frame: FrameType, event: str) -> None:
        loop.looks += 1
        if "look" in self._plan:
            self._close_look.at(loop.looks - 1 - self._plan["look"], frame)
            return
        started = perf_counter()
        try:
            self._tell(event, name, self._changes_in(name, loop, self._reader.read(frame)))
        except Exception:  # Nothing of ours may break their program, even at the recursion limit.
            loop.is_watched = False
        seconds = perf_counter() - started
        self._seconds_left -= seconds
        loop.all_seconds += seconds
        self._thin_out(name, loop)
        loop.turns, loop.call_turns = loop.turns + 1, loop.call_turns + 1
        loop.seconds, loop.call_seconds = loop.seconds + seconds, loop.call_seconds + seconds
        loop.is_watched = loop.is_watched and (event != "turn" or self._can_afford(loop))

    def _thin_out(self, name: str, loop: _Loop) -> None:
        """Each of a film's last seconds halves the looks, so that it can reach the end."""
        if (late := self._plan.get("thinning", 0) - self._seconds_left) > 0:
            if self._stride == 1:
                self._tell("thin", name, loop.looks - 1)
            self._stride = 2 << int(late)

    def _changes_in(self, name: str, loop: _Loop, now: dict[str, View]) -> dict[str, list[Any]]:
        before, loop.views = loop.views, now
        self._changes += 1
        if before is None:
            if self._reader.wanted:
                return {variable: self._flat(view.outline()) for variable, view in now.items()}
            loop.untold = dict(now)
            return {}
        changes = {}
        for variable in {**before, **now}:
            old, new = before.get(variable, NOTHING), now.get(variable, NOTHING)
            if old.data != new.data and (cells := new.since(old)):
                if variable in loop.untold:
                    self._tell(
                        "first", name, {variable: self._flat(loop.untold.pop(variable).outline())}
                    )
                changes[variable] = self._flat(cells)
        return changes

    def _flat(self, cells: Cells) -> list[Any]:
        self._changes += len(cells)
        return flat(cells)

    def _tell(self, *fields: object) -> None:
        if os.getpid() == self._process:  # A forked child shares our file.
            self._write(json.dumps(fields, separators=(",", ":")) + "\n")


def _is_suspended(frame: FrameType | None) -> bool:
    """A generator of states is seldom run to its end."""
    return frame is not None and bool(frame.f_code.co_flags & _IS_GENERATOR)
