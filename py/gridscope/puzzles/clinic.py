"""What a puzzle provides for finding the bugs in other people's solutions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import tee
from typing import Any, NamedTuple, Protocol

from .grid import Frame

# Proposes cut-down inputs, boldest first, from the puzzle's own kind of scenario and a part.
Shrinker = Callable[[Any, int], Iterator[str]]


class Model(Protocol):
    """A mistaken program, at work on one part of one input."""

    step: int
    finished: bool

    def advance(self, until: int) -> None:
        """Go at least one step toward `until`, stopping after a few milliseconds of work."""

    def frame(self) -> Frame: ...

    def answer(self) -> int: ...


class Form(NamedTuple):
    """One way to make a mistake, such as left branch first or right."""

    name: str
    start: Callable[[Any, int], Model]  # from the puzzle's own kind of scenario, and a part


class Mistake(NamedTuple):
    id: str
    title: str
    explanation: str
    forms: tuple[Form, ...]
    parts: tuple[int, ...]
    examples: tuple[str, ...]  # smallest first; between them they expose every form
    needs_size: bool = False  # no tiny input can show it


class Clinic(NamedTuple):
    mistakes: tuple[Mistake, ...]
    steps_to_try: Callable[[int, int], int]  # from the user's answer and the true last step
    # What the answer would be if read off at step 0, 1, 2…; nothing if it is a count of steps.
    figure_by_step: Callable[[Any, int], Iterator[int]]
    worked_example: str  # the one that programs most often test themselves on

    # Inputs to try a solution on. All are typical: they keep to what real inputs guarantee.
    guarantees: str
    is_typical: Callable[[Any], bool]
    enlarged: Callable[[Any, Any], str]  # the first input's run, at the size of the second
    calibration: Callable[[], Sequence[str]]  # mild inputs whose answers are easy to spot
    probes: Callable[[], Iterator[str]]  # tiny ones first

    shrinkers: tuple[Shrinker, ...]
    size: Callable[[Any], int]

    def mistakes_in(self, part: int) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if part in mistake.parts]


def remembered(texts: Iterator[str]) -> Callable[[], Iterator[str]]:
    """The same texts at every call, each made only once, and only when first needed."""
    (unread,) = tee(texts, 1)
    return lambda: tee(unread)[1]


def spans(length: int) -> Iterator[tuple[int, int]]:
    """What to try leaving out of a sequence: halves, then quarters, and so on to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((start, start + size) for start in range(0, length, size))
