"""Compares only what a program comes to in the end."""

from ...model.timeline import Cursor
from ..program.trials import Search, Trial, within
from . import account
from .account import Account
from .end_boards import EndBoard, LastBoard
from .ends import guessed_holders, holders_in, mismatches, plan_for
from .runs import MOST_SURVEYS, Runs, longest
from .spread import Holder, Sign
from .trace import plan_for_ends

_COUNTED = (Sign.COUNTED, Sign.SPELT_AND_COUNTED, Sign.ALIKE_AND_COUNTED)


class ByEnds:
    def __init__(self, runs: Runs) -> None:
        self._runs, self.part = runs, runs.part
        self.holders: tuple[list[Holder], bool] | None = None

    def account_of(self, trial: Trial) -> Search[Account | None]:
        self.holders = self.holders or (yield from self._find_holders(trial))
        (holders, is_proven), solved = self.holders, trial.solved
        if not holders or not (trace := (yield from self._runs.traced(trial, plan_for(holders)))):
            return None
        search = mismatches(trace, holders, solved, self.part, self._runs.answer(trial))
        if not (found := (yield from within(search))):
            return None
        kind = EndBoard if solved.puzzle.printing.any_order else LastBoard
        board = kind(found, last := solved.outcomes[self.part].answer_step)
        difference = yield from within(board.first_difference(Cursor(solved.timeline(self.part))))
        if not difference and not all(holder.sign == Sign.EXACT for holder in holders):
            return None  # What is wrong elsewhere and right here may be another part's state.
        step = difference.step if difference else None
        if kind is LastBoard:
            words = account.at_once(solved.puzzle, found[0], last, is_proven)
        else:
            words = account.at_the_end(solved.puzzle, found, step, is_proven)
        return Account(trial, self.part, words, board, difference)

    def _find_holders(self, failing: Trial) -> Search[tuple[list[Holder], bool]]:
        """And whether a right run has shown them."""
        right, wrong = (
            longest(each, self.part)[:MOST_SURVEYS] for each in self._runs.small_trials()
        )
        is_mostly_right = right and self._runs.evidence.manages_small_inputs(self.part)
        # A counterexample has been cut down until some variable may be like it by chance.
        for trial in [*right, *wrong] or [failing]:
            if not (survey := (yield from self._runs.surveyed(trial, plan_for_ends()))):
                break
            run = survey, trial.solved, self.part
            is_right, answer = self._runs.is_right(trial), self._runs.answer(trial)
            search = holders_in(*run) if is_right else guessed_holders(*run, answer)
            holders = yield from within(search)
            # What right runs do not show needs the program's own answer to speak for it.
            if is_mostly_right and not is_right:
                holders = [each for each in holders if each.sign in _COUNTED]
            if holders:
                return holders, is_right
        return [], False
