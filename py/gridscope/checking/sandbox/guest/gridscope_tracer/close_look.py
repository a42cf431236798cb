"""One turn of a loop from close by: the variables at its start, and the lines that run in it."""

from __future__ import annotations

import reprlib
import sys
from contextlib import suppress
from types import FrameType, ModuleType
from typing import Any, Callable

from .points import fields

_MOST_VARIABLES, _LONGEST_VALUE, _MOST_ITEMS = 40, 1500, 40


class CloseLook:
    def __init__(self, files: dict[str, str], tell: Callable[..., None]) -> None:
        self._files, self._tell = files, tell
        self._lines: set[tuple[str, int]] = set()
        self._variables: dict[str, str] | None = None

    def at(self, turns_since: int, frame: FrameType) -> None:
        if turns_since == 0:
            self._variables = _spelt_variables(frame)
            frame.f_trace = self._note
            sys.settrace(self._note)
        elif turns_since == 1:
            self.finish()
            raise SystemExit  # The rest of the run is of no interest.

    def finish(self) -> None:
        if self._variables is not None:
            sys.settrace(None)
            self._tell("look", "", [sorted(self._lines), self._variables])
            self._variables = None

    def _note(self, frame: FrameType, event: str, _: object) -> Any:
        if not (file := self._files.get(frame.f_code.co_filename)):
            return None
        if event == "line":
            self._lines.add((file, frame.f_lineno))
        return self._note


class _Speller(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxstring, self.maxother = 3, _LONGEST_VALUE, _LONGEST_VALUE
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = _MOST_ITEMS
        self.maxdict = self.maxdeque = _MOST_ITEMS

    def repr_instance(self, x: Any, level: int) -> str:
        if type(x).__repr__ is not object.__repr__:  # type: ignore[comparison-overlap]
            return super().repr_instance(x, level)
        items = fields(x).items() if level else ()
        inside = ", ".join(f"{name}={self.repr1(value, level - 1)}" for name, value in items)
        return f"{type(x).__name__}({inside})"


def _spelt_variables(frame: FrameType) -> dict[str, str]:
    """The function's own first."""
    spelt: dict[str, str] = {}
    for name, value in {**frame.f_locals, **frame.f_globals, **frame.f_locals}.items():
        is_data = not (callable(value) or isinstance(value, ModuleType) or name.startswith("__"))
        if is_data and len(spelt) < _MOST_VARIABLES:
            with suppress(Exception):
                text = _as_grid(value) or _Speller().repr(value)
                spelt[name] = text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
    return spelt


def _as_grid(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(row, (list, str)) for row in value):
        is_drawn = all(isinstance(cell, str) and len(cell) == 1 for row in value for cell in row)
        if is_drawn and len({len(row) for row in value}) == 1 and len(value[0]) > 1:
            return "\n".join(map("".join, value))
    return ""
