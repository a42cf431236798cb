"""Long work is a generator: it yields after a few milliseconds and returns its result.

The page runs a task in slices between frames, the command line under a progress bar, and the
library straight through. Dropping the generator cancels it.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    label: str
    done: int
    total: int | None = None  # None when the end cannot be known beforehand

    def __str__(self) -> str:
        count = f" {self.done:,}" if self.done or self.total else ""
        return self.label + count + (f" of {self.total:,}" if self.total else "")


Task = Generator[Progress, None, T]


def finish(task: Task[T]) -> T:
    """The result of a task, run without a pause."""
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: T = end.value
            return result
