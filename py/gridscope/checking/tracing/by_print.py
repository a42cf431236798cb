"""Compares the grids that a program prints, in any language."""

from ...model.tasks import Task
from ..compare import judge_for
from ..judges import Comparison, Judge
from ..logs import LogError
from ..program.trials import Search, Trial, within
from .account import Account
from .runs import Runs
from .their_board import TheirBoard
from .trace import SURVEY


def by_printed_grids(runs: Runs, trial: Trial) -> Search[Account | None]:
    """Grids count only if those of a right run pass, or are taken for no other part's."""
    proofs = [each for each in runs.surveys if runs.is_right(each)]
    judge = judge_for(trial.solved, runs.part)
    for proof in proofs:
        verdict = yield from within(_judged(proof, other := judge_for(proof.solved, runs.part)))
        if not verdict or verdict.difference:
            return None
        judge.learn_from(other)
        judge.is_vouched_for = True
    known = [each for each in runs.surveys if each.data == trial.data]
    trial = known[0] if known else trial._replace(execution=(yield from runs.again(trial, SURVEY)))
    if not (verdict := (yield from within(_judged(trial, judge)))):
        return None
    words = f"It prints grids, so those were compared. {verdict.summary}"
    if not (difference := verdict.difference):
        return Account(trial, runs.part, words)
    for part in trial.solved.outcomes.keys() - {runs.part} if not proofs else ():
        rival = yield from within(_judged(trial, judge_for(trial.solved, part)))
        if rival and (not rival.difference or rival.difference.step > difference.step):
            return None
    board = TheirBoard(difference.step - 1)
    board.reel.add(difference.theirs)
    return Account(trial, runs.part, words, board, difference)


def _judged(trial: Trial, judge: Judge) -> Task[Comparison | None]:
    try:
        yield from judge.feed(trial.execution.output)
        return (yield from judge.result())
    except LogError:
        return None
