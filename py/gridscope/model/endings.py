"""The ways in which a part ends: after so many steps, on a condition, in a cycle, by a search."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from .grid import Rect
from .problem import Answer
from .rules import NoAnswer, Rules, Setup
from .tasks import BREATH, Progress, Task

R = TypeVar("R", bound=Rules[Any])

NO_CYCLE = "The run does not repeat"


class Cycle(NamedTuple):
    """From step `start` on, the state comes again every `period` steps."""

    start: int
    period: int
    gains: Mapping[str, int] = {}  # what each turn adds to these attributes of the rules

    def skip(self, rules: Rules[Any], turns: int) -> None:
        for name, gain in {"steps": self.period, **self.gains}.items():
            setattr(rules, name, getattr(rules, name) + turns * gain)


class Found(NamedTuple):
    """What a search over many runs comes to."""

    answer: Answer
    runs: Mapping[int, str]  # a few words on each that is worth showing, by its option
    shown: int  # the one that best shows why
    is_chosen: bool = False  # whether the user asked for that one


class Outcome(NamedTuple):
    """How one part of an input ends."""

    answer: Answer | None
    answer_step: int  # where the answer is read off
    last_step: int
    extent: Rect  # the ground that the run covers
    trouble: str = ""  # why there is no answer
    cycle: Cycle | None = None
    found: Found | None = None


class Ending:
    def play(self, rules: Rules[Any], patience: float) -> Task[Cycle | Found | None]:
        """Step the rules to their end. NoAnswer if there is none within `patience` steps."""
        raise NotImplementedError


@dataclass
class After(Ending):
    steps: int

    def play(self, rules: Rules[Any], patience: float) -> Task[None]:
        yield from _stepping(rules, self.steps, lambda: False, self.steps)


@dataclass
class Until(Ending):
    """With a `state`, a run that comes back to an earlier one is known never to end."""

    is_over: Callable[[], object]
    limit: int
    never: str  # for example "The herds never jam"
    state: Callable[[], object] | None = None

    def play(self, rules: Rules[Any], patience: float) -> Task[None]:
        is_over, state = self.is_over, self.state
        # Brent's method: one state is kept, and is replaced each time the run's length doubles.
        kept, kept_step = state() if state else None, rules.steps

        def stops() -> object:
            nonlocal kept, kept_step
            if (over := is_over()) or not state or rules.steps == kept_step:
                return over
            if (now := state()) == kept:
                raise NoAnswer(repeating(self.never, rules.steps, kept_step))
            if rules.steps > 2 * kept_step:
                kept, kept_step = now, rules.steps
            return False

        if not (yield from _stepping(rules, min(self.limit, patience), stops)):
            raise NoAnswer(past_limit(self.never, self.limit))


@dataclass
class ThroughCycle(Ending):
    """After far too many steps to make. `state` is all that the future depends on."""

    steps: int
    state: Callable[[], Hashable]
    limit: int
    every: int = 1  # steps between two looks at the state
    gains: tuple[str, ...] = ()  # attributes of the rules that grow alike in every turn

    def play(self, rules: Rules[Any], patience: float) -> Task[Cycle | None]:
        cycle = yield from self.find(rules)
        if cycle:
            turns, rest = divmod(self.steps - rules.steps, cycle.period)
            yield from After(rules.steps + rest).play(rules, patience)
            cycle.skip(rules, turns)
        return cycle

    def find(self, rules: Rules[Any]) -> Task[Cycle | None]:
        """Step until a state comes again; None if the last step comes first."""
        seen: dict[Hashable, list[int]] = {}

        def values() -> list[int]:
            return [getattr(rules, name) for name in ("steps", *self.gains)]

        def repeats() -> bool:
            due = rules.steps % self.every == 0
            return due and seen.setdefault(self.state(), values())[0] < rules.steps

        if (yield from _stepping(rules, min(self.steps, self.limit), repeats)):
            earlier = seen[self.state()]
            period, *gains = (now - then for now, then in zip(values(), earlier, strict=True))
            return Cycle(earlier[0], period, dict(zip(self.gains, gains, strict=True)))
        if rules.steps < self.steps:
            raise NoAnswer(past_limit(NO_CYCLE, self.limit))
        return None


@dataclass
class Search(Ending):
    """By many runs, each with an `option` and an ending of its own. `attempt` makes one."""

    search: Callable[[], Task[Found]]

    def play(self, rules: Rules[Any], patience: float) -> Task[Found]:
        return self.search()


def repeating(never: str, step: int, earlier: int) -> str:
    return f"{never}: step {step:,} repeats step {earlier:,}."


def past_limit(never: str, limit: int) -> str:
    return f"{never} within the limit of {limit:,} steps."


def attempt(rules: R, option: int, ending: Callable[[R], Ending] | None = None) -> Task[R]:
    """One run of a search, at its end; or at another `ending`, if the search needs less of it."""
    run = type(rules)(Setup(rules.given, rules.params, rules.part, option))
    yield from (ending(run) if ending else run.ending()).play(run, inf)
    return run


def outcome_of(rules: Rules[Any], patience: float = inf) -> Task[Outcome]:
    """Play from step 0 to the end. Of a search, only the answer and what was found count."""
    first = rules.frame().rect
    try:
        end = yield from rules.ending().play(rules, patience)
        answer, trouble = end.answer if isinstance(end, Found) else rules.answer(), ""
    except NoAnswer as cause:
        end, answer, trouble = None, None, str(cause)
    cycle, found = (None, end) if isinstance(end, Found) else (end, None)
    extent = first.union(rules.frame().rect)
    return Outcome(answer, rules.steps, rules.steps, extent, trouble, cycle, found)


def _stepping(
    rules: Rules[Any], last: float, stops: Callable[[], object], total: int | None = None
) -> Task[bool]:
    """Step until `stops` says so, and say whether it did by step `last`."""
    pause = perf_counter() + BREATH
    while not stops():
        if rules.steps >= last:
            return False
        try:
            rules.advance()
        except NoAnswer:
            rules.steps -= 1  # That step was never completed.
            raise
        if perf_counter() > pause:
            yield Progress("Step", rules.steps, total)
            pause = perf_counter() + BREATH
    return True
