"""All that makes a puzzle. The reader, the timeline, the page and the commands know no more."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from random import Random
from typing import Any, NamedTuple

from .endings import Outcome, outcome_of
from .engine import Engine, Figures, PlainEngine
from .grid import Cell, Frame
from .look import Look
from .mistakes import Mistake
from .printing import Printing
from .problem import NO_PARAMS, Param, Params
from .reasons import MarkKind, Reason
from .rules import Facts, Rules, Setup
from .shapes import Shape, Shrinker
from .tasks import Task

STEPS = "steps"  # as a part's figure: its answer is a number of steps
FULL_SIZE = "Full size, generated"  # the name of every puzzle's first sample

Outcomes = dict[int, Outcome]  # by part


class Part(NamedTuple):
    meaning: str
    figure: str = ""  # the figure that is read off as the answer, if one is; or STEPS


class Sample(NamedTuple):
    name: str
    text: str | Callable[[], str]  # a call, if it takes some making
    part: int | None = None  # the one that makes its point
    params: Params = NO_PARAMS  # those that differ from a real input's

    def make(self) -> str:
        return self.text() if callable(self.text) else self.text


class Event(NamedTuple):
    """A kind of step to jump to. `matcher` is given the whole run and returns a test of a step."""

    name: str
    matcher: Callable[[Figures], Callable[[int], bool]]
    mark: MarkKind = "moved"  # what shows the place where it happens


class LastMoves(NamedTuple):
    """The last state, with each piece shaded by when it last moved."""

    shades: Frame  # 0 for empty ground, then 1 (never moved) to 255 (moved at the very end)
    last_move_at: Callable[[Cell], int]
    facts: Facts


class Probing(NamedTuple):
    """How to find the bugs in other people's solutions. The last four fields are seldom needed."""

    mistakes: Iterable[Mistake]
    guarantees: str  # completes "a real input is"
    is_typical: Callable[[Any, Outcomes], bool]  # whether an input keeps to those
    sizes: range  # of the inputs that are generated to try a program on
    patience: float = inf  # steps; a generated input that takes more is passed over
    mild: Callable[[], Iterable[str]] | None = None  # in place of the first generated inputs
    probes: Callable[[], Iterable[str]] | None = None  # in place of the others
    shrinkers: tuple[Shrinker, ...] = ()  # in place of the shape's
    enlarged: Callable[[Any, Any], Any] | None = None  # the first input, at the second's size


class Shortcuts(NamedTuple):
    """Faster ways to what the plain rule gives."""

    engine: Callable[[Setup[Any]], Engine] | None = None
    outcomes: Callable[[Any, Params], Task[Outcomes]] | None = None


@dataclass(frozen=True, eq=False)
class Puzzle:
    shape: Shape[Any]
    rules: type[Rules[Any]]
    parts: tuple[Part, ...]
    reasons: tuple[Reason, ...]
    look: Look
    generate: Callable[[Random, int], Any]  # an input of some size, with a real one's make-up
    real_size: int
    examples: tuple[Sample, ...]  # first the one that programs most often test themselves on
    probing: Callable[[], Probing]  # a call, so that a large one loads only when it is needed

    step_name: str = "step"
    printing: Printing = Printing()  # noqa: RUF009
    params: Mapping[str, Param] = field(default_factory=dict)
    first_part: int = 1  # the one that the page shows first
    charts: tuple[tuple[str, ...], ...] = ()  # the figures that share each; else one for each
    more_events: tuple[Event, ...] = ()
    shortcuts: Shortcuts = Shortcuts()  # noqa: RUF009
    limits: str = ""  # those of a run, beside the shape's
    sample_seed: int = 0  # one whose full-size input has every answer
    last_moves: Callable[[Any, Outcome], Task[LastMoves]] | None = None

    # From the catalogue:
    id: str = ""
    name: str = ""

    @property
    def url(self) -> str:
        return url_of(self.id)

    @property
    def part_numbers(self) -> range:
        return range(1, len(self.parts) + 1)

    @property
    def real_params(self) -> Params:
        return {name: param.real for name, param in self.params.items()}

    @property
    def all_limits(self) -> str:
        return "; ".join(filter(None, (self.shape.limits, self.limits)))

    @property
    def legend(self) -> Mapping[MarkKind, str]:
        return {each.mark: each.legend for each in self.reasons if each.mark and each.legend}

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return (*self._events_of_reasons(), *self.more_events)

    @cached_property
    def samples(self) -> tuple[Sample, ...]:
        full_size = Sample(FULL_SIZE, lambda: self.generated(self.sample_seed, self.real_size))
        return (full_size, *self.examples)

    def generated(self, seed: int, size: int) -> str:
        return self.shape.write(self.generate(Random(seed), size))

    def engine(self, setup: Setup[Any]) -> Engine:
        fast = self.shortcuts.engine
        return fast(setup) if fast else PlainEngine(self.rules(setup), self.reasons)

    def outcomes(self, given: Any, params: Params, patience: float = inf) -> Task[Outcomes]:
        """The outcome of each part that an input has."""
        if fast := self.shortcuts.outcomes:
            return (yield from fast(given, params))
        outcomes = {}
        for part in self.part_numbers:
            outcomes[part] = yield from outcome_of(self.rules(Setup(given, params, part)), patience)
        return outcomes

    def _events_of_reasons(self) -> Iterator[Event]:
        def occurs(figure: str) -> Callable[[Figures], Callable[[int], bool]]:
            return lambda figures: lambda step: figures[figure][step] > 0

        for reason in self.reasons:
            if reason.event:
                yield Event(reason.event, occurs(reason.figure), reason.mark or "moved")


def url_of(puzzle_id: str) -> str:
    year, day = map(int, puzzle_id.split("-"))
    return f"https://adventofcode.com/{year}/day/{day}"
