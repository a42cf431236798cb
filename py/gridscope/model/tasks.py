"""Long work is a generator: it yields after a few milliseconds and returns its result.

The page runs a task in slices between frames, the command line under a progress bar, and the
library straight through. Dropping the generator cancels it.
"""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
Yielded = TypeVar("Yielded")
Sent = TypeVar("Sent")

BREATH = 0.003  # seconds of work, after which a task should yield


class Progress(NamedTuple):
    label: str
    done: int
    total: int | None = None  # None when the end cannot be known beforehand

    def __str__(self) -> str:
        count = f" {self.done:,}" if self.done or self.total else ""
        return self.label + count + (f" of {self.total:,}" if self.total else "")


Task = Generator[Progress, None, T]


class Done(NamedTuple, Generic[T]):
    result: T


def resume(work: Generator[Yielded, Sent, T], sent: Sent) -> Yielded | Done[T]:
    """What a generator yields next, or what it returns."""
    try:
        return work.send(sent)
    except StopIteration as end:
        return Done(end.value)


def work_for(seconds: float, task: Task[T]) -> Progress | Done[T]:
    """How far a task gets in about this time. It can be taken up again."""
    deadline = perf_counter() + seconds
    while isinstance(state := resume(task, None), Progress) and perf_counter() < deadline:
        pass
    return state


def finish(task: Task[T], watch: Callable[[Progress], object] = bool) -> T:
    """The result of a task, run without a pause."""
    while isinstance(state := resume(task, None), Progress):
        watch(state)
    return state.result


def reported_as(progress: Progress, task: Task[T]) -> Task[T]:
    """A task that is only a part of some work, under the progress of the whole."""
    while isinstance(state := resume(task, None), Progress):
        yield progress
    return state.result
