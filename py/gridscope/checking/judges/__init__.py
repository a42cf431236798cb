"""A judge holds a log to the right run. Before it blames a frame, it tries every other account.

grids.py     whole states: step by step, in any order, or as a walk
windows.py   any window on the state: placed by landmarks, or in a tower
"""

from typing import NamedTuple

from ...model.tasks import Task
from ..difference import Difference


class Comparison(NamedTuple):
    difference: Difference | None
    summary: str


class Judge:
    """Feed it the log in pieces until it is `done` or the log ends, then ask for its `result`."""

    fault: Comparison | None = None
    is_vouched_for = False  # whether the log is known to be of this input, however wrong it is

    @property
    def done(self) -> bool:
        return self.fault is not None

    def learn_from(self, other: "Judge") -> None:
        """From a judge of the same program's right log, on another input."""

    def feed(self, text: str) -> Task[None]:
        if not self.done:
            yield from self.read(text, ending=False)

    def result(self) -> Task[Comparison]:
        if not self.done:
            yield from self.read("", ending=True)
        return self.fault or Comparison(None, self.all_right())

    def read(self, text: str, ending: bool) -> Task[None]:
        raise NotImplementedError

    def all_right(self) -> str:
        """What was checked in a log with no wrong frame; LogError if nothing could be."""
        raise NotImplementedError
