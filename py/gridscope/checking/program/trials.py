"""What the parts of a check pass to each other. None of them runs anything itself.

A search yields a `Request` for each run and is sent the `Execution`. So one search serves both a
worker in the page and a process at the command line, and it can be dropped at any point.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar, cast

from ...model.problem import Answer
from ...model.tasks import Done, Progress, Task, resume
from ...solved import Solved
from .transcript import Execution

T = TypeVar("T")

REAL_SIZE = 2000  # bytes; from here on, an input counts as large


class Request(NamedTuple):
    data: bytes  # the input file
    seconds: float
    most_output: int
    progress: Progress
    answers: list[Answer]  # to look out for, as most of a long output is not kept
    plan: str = ""  # for the tracer, if the run is to be traced


class AwaitOwn(NamedTuple):
    """Nothing more can be done until the run on the user's own input is over."""

    progress: Progress


Search = Generator[Request | AwaitOwn | Progress, Execution | None, T]


class Trial(NamedTuple):
    solved: Solved
    data: bytes
    execution: Execution


def next_request(
    search: Search[None], execution: Execution | None
) -> Task[Request | AwaitOwn | None]:
    """Hand over the last run's result, and work until the search wants something."""
    while isinstance(step := resume(search, execution), Progress):
        execution = None
        yield step
    return None if isinstance(step, Done) else step


def within(task: Task[T]) -> Search[T]:
    """A task as part of a search: it yields only progress, for which None is sent back."""
    return cast("Search[T]", task)
