"""The variables as each function returns, and as each module ends.

This serves where only the end can be judged, and sees a recursion as well as any loop. What the
turns of a loop add up to is told as the end of that loop.
"""

from __future__ import annotations

import sys
from collections import Counter
from contextlib import suppress
from time import perf_counter
from types import FrameType
from typing import Any, Callable

from .gathering import Gathering
from .reader import Reader

_MOST_RETURNS = 4  # of one function: two parts, each after an example
_SURVEY_SECONDS = 3  # of looking, after which only the ends of modules are looked at
_MOST_TURNS = 1000  # that a survey gathers in one pass through a loop
_LARGEST = 5_000_000  # cells in one grid; with so few looks it may be far larger than in a loop


class Ends:
    def __init__(self, plan: dict[str, Any], tell: Callable[..., None]) -> None:
        self._tell, self._scopes = tell, plan.get("ends")
        self._reader = Reader(plan.get("variables", ()), _LARGEST)
        self._seconds = 0.0
        self._depths: Counter[str] = Counter()
        self._returns: Counter[str] = Counter()
        self._gatherings: dict[str, Gathering | None] = {}  # of the loops that are running

    def wants(self, scope: str) -> bool:
        """A plan that names no scope wants them all."""
        return self._scopes is not None and (not self._scopes or scope in self._scopes)

    def call(self, scope: str) -> None:
        if not self._depths[scope] and self._returns[scope] < _MOST_RETURNS:
            self._tell("start", scope, False)
        self._depths[scope] += 1

    def back(self, scope: str) -> None:
        self._depths[scope] -= 1
        if self._depths[scope] or self._returns[scope] == _MOST_RETURNS:
            return
        self._returns[scope] += 1
        started = perf_counter()
        is_affordable = self._scopes or self._seconds < _SURVEY_SECONDS or scope.endswith(":0")
        with suppress(Exception):  # Nothing of ours may break their program.
            found = self._reader.read(sys._getframe(1)) if is_affordable else {}
            self._tell("end", scope, {name: view.pieces() for name, view in found.items()})
        self._seconds += perf_counter() - started

    def turn(self, loop: str) -> None:
        if loop not in self._gatherings:
            self._gatherings[loop] = None
            if self._returns[loop] < _MOST_RETURNS:
                self._tell("start", loop, True)
                self._gatherings[loop] = Gathering(self._reader.wanted)
        if gathering := self._gatherings[loop]:
            self._gather(loop, gathering, sys._getframe(1))

    def leave(self, loop: str) -> None:
        if loop in self._gatherings and self._returns[loop] < _MOST_RETURNS:
            self._returns[loop] += 1
            if gathering := self._gatherings[loop]:
                self._gather(loop, gathering, sys._getframe(1))
            gathering = self._gatherings[loop]
            self._tell("end", loop, gathering.pieces() if gathering else {})
        self._gatherings.pop(loop, None)

    def _gather(self, loop: str, gathering: Gathering, frame: FrameType) -> None:
        """A part of a state is worse than none, so one that cannot be finished is dropped."""
        started, self._gatherings[loop] = perf_counter(), None
        if self._scopes or (gathering.looks < _MOST_TURNS and self._seconds < _SURVEY_SECONDS):
            with suppress(Exception):
                gathering.look({**frame.f_globals, **frame.f_locals})
                self._gatherings[loop] = gathering
        self._seconds += perf_counter() - started
