"""A program's runs, as they bear on one part, and more of them under the tracer."""

from collections.abc import Callable, Sequence
from itertools import filterfalse

from ..program.judging import Evidence
from ..program.transcript import Execution
from ..program.trials import Search, Trial, within
from .trace import Trace, read_trace

MOST_SURVEYS = 2  # of the inputs that it gets right

Rerun = Callable[[Trial, str], Search[Execution]]  # the same input again, with a tracer's plan


class Runs:
    def __init__(self, evidence: Evidence, part: int, again: Rerun) -> None:
        self.evidence, self.part, self.again = evidence, part, again
        self.surveys: list[Trial] = []
        self.is_python = False

    def surveyed(self, trial: Trial, plan: str) -> Search[Trace | None]:
        self.surveys.append(trial._replace(execution=(yield from self.again(trial, plan))))
        if not (text := self.surveys[-1].execution.trace):
            return None
        self.is_python = True
        return (yield from within(read_trace(text))).before_printing(self.answer(trial))

    def answer(self, trial: Trial) -> object:
        """The program's own."""
        printed = self.evidence.picks[self.part].place.read(trial.execution)
        return printed and printed.value

    def small_trials(self) -> tuple[list[Trial], list[Trial]]:
        """Those that it gets right, and the others."""
        small = [] if self.evidence.only_own_tells(self.part) else self.evidence.generated
        small = [trial for trial in small if trial.execution.ending == "finished"]
        return list(filter(self.is_right, small)), list(filterfalse(self.is_right, small))

    def is_right(self, trial: Trial) -> bool:
        return self.evidence.result(trial, self.part) == "right"

    def traced(self, trial: Trial, plan: str) -> Search[Trace | None]:
        execution = yield from self.again(trial, plan)
        if self.answer(trial) != self.answer(trial._replace(execution=execution)):
            return None  # It does not do the same each time, or not with our hooks in it.
        return (yield from within(read_trace(execution.trace)))


def longest(trials: Sequence[Trial], part: int) -> list[Trial]:
    """Of the first few, which are the most ordinary. A long run leaves the least to chance."""
    first = trials[: 3 * MOST_SURVEYS]
    return sorted(first, key=lambda trial: -trial.solved.timeline(part).length)
