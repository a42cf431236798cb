"""Tries each way to show a program's own run, the most telling first."""

from collections.abc import Callable
from functools import partial

from ..program.judging import Evidence
from ..program.trials import Search, Trial
from . import account
from .account import Account
from .by_ends import ByEnds
from .by_print import by_printed_grids
from .by_steps import BySteps
from .runs import Rerun, Runs

_Way = Callable[[Trial], Search[Account | None]]


class Inquiry:
    """About one part. What it learns of the program serves for every input."""

    def __init__(self, evidence: Evidence, part: int, rerun: Rerun) -> None:
        self.part, self._runs = part, Runs(evidence, part, rerun)
        self.by_steps, self.by_ends = BySteps(self._runs), ByEnds(self._runs)

    def account_of(self, trial: Trial) -> Search[Account]:
        """Of an input on which the part is wrong."""
        if (outcome := trial.solved.outcomes[self.part]).found:
            return Account(trial, self.part, account.MANY_RUNS)
        printing, ways = trial.solved.puzzle.printing, list[_Way]()
        has_end = bool(printing.ends_of(self.part))
        # An order that is ours on one input need not be on the next, and one step needs no loop.
        if not (printing.any_order or (has_end and outcome.answer_step == 1)):
            ways.append(self.by_steps.account_of)
        if has_end:
            ways.append(self.by_ends.account_of)
        ways.append(partial(by_printed_grids, self._runs))
        for way in ways:
            if found := (yield from way(trial)):
                return found
        return Account(trial, self.part, account.NOT_FOUND * self._runs.is_python)
