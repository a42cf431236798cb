"""The runs that it takes to follow a program: a survey or two, the run itself, and a close look."""

from collections.abc import Callable, Sequence
from itertools import filterfalse

from ...model.tasks import Task
from ...model.timeline import Cursor
from ..compare import judge_for
from ..difference import Difference
from ..judges import Comparison, Judge
from ..logs import LogError
from ..program.judging import Evidence
from ..program.transcript import Execution
from ..program.trials import Search, Trial, within
from . import account
from .account import Account
from .ends import EndBoard, Holder, holders_in, mismatches, plan_for
from .finding import Finder
from .following import Follower
from .layers import RightLayers
from .lead import Lead, ends_another_part
from .placing import BEYOND_CHANCE, laid_anew
from .their_board import TheirBoard, their_board
from .trace import SURVEY, Loop, Trace, plan, plan_for_ends, plan_to_look, read_trace

_MOST_SURVEYS, _MOST_GUESSES = 2, 3  # of inputs that it gets right, and of those that it does not
_LOOKING_SECONDS = 5  # that the tracer may add to a run, beyond as long again as the run takes

Rerun = Callable[[Trial, str], Search[Execution]]  # the same input again, with a tracer's plan


class Inquiry:
    """About one part. What it learns of the program serves for every input."""

    def __init__(self, evidence: Evidence, part: int, rerun: Rerun) -> None:
        self.part, self._evidence, self._rerun = part, evidence, rerun
        self._lead: Lead | None = None
        self._surveys: list[Trial] = []
        self._holders: tuple[list[Holder], bool] | None = None
        self._is_python = False
        self._proof: Trial | None = None  # a right run of which only the start has been followed
        self._proof_survey: tuple[Trial, Trace] | None = None
        self._rivals: list[Lead | None] = []  # the proof's lead had it been wrong, once looked for
        self._trusted_until: int | None = None  # the last step that a right run has right
        self._ends_with_another_part = False  # whether the loop of a right run stops there

    def account_of(self, trial: Trial) -> Search[Account]:
        """Of an input on which the part is wrong."""
        if trial.solved.outcomes[self.part].found:
            return Account(trial, self.part, account.MANY_RUNS)
        if trial.solved.puzzle.printing.any_order:
            # An order that is ours on one input need not be on the next.
            found = yield from self._compare_ends(trial)
        else:
            if not self._surveys:
                yield from self._survey(trial)
            found = yield from self._follow(self._lead, trial) if self._lead else _nothing()
            if found and not found.difference:
                found = yield from self._doubted(found)
        found = found or (yield from self._compare_printed(trial))
        return found or Account(trial, self.part, account.NOT_FOUND * self._is_python)

    def _survey(self, failing: Trial) -> Search[None]:
        evidence, (right, wrong) = self._evidence, self._small_trials()
        # What cannot be followed where it is mostly right keeps its state in some other way.
        may_guess = not (right and evidence.manages_small_inputs(self.part))
        guesses = [*wrong[:_MOST_GUESSES], failing] * may_guess
        unproven: Lead | None = None
        for trial in [*_longest(right, self.part)[:_MOST_SURVEYS], *guesses] or [failing]:
            if unproven and unproven.is_settled and not self._is_right(trial):
                break
            if not (survey := (yield from self._surveyed(trial, SURVEY))):
                return
            if self._is_right(trial):
                lead = yield from within(Finder(trial.solved, self.part, True).lead(survey))
                others = [each for each in right if each is not trial][:_MOST_SURVEYS]
                if lead and not (yield from self._starts_right(lead, others)):
                    continue
                self._lead = lead
            if self._lead:
                self._proof, self._proof_survey = trial, (trial, survey)
                return
            if not (unproven and unproven.is_settled):
                # Wrong states can come to the right answer by luck.
                guess = yield from within(Finder(trial.solved, self.part, False).lead(survey))
                is_guessed = may_guess and not self._is_right(trial)
                if guess and (is_guessed or guess.changes > 1):
                    unproven = guess if not unproven or guess.improves_on(unproven) else unproven
        self._lead = unproven

    def _starts_right(self, lead: Lead, others: list[Trial]) -> Search[bool]:
        """Where states come round again, a later run can start as the first does by chance."""
        for trial in others if lead.take else ():
            loop = yield from self._record(lead, trial)
            seen = (yield from within(self._judge(lead, trial, loop))) if loop else None
            if seen and seen.difference and seen.turn is None:
                return False
        return True

    def _surveyed(self, trial: Trial, plan: str) -> Search[Trace | None]:
        self._surveys.append(trial._replace(execution=(yield from self._rerun(trial, plan))))
        if not (text := self._surveys[-1].execution.trace):
            return None
        self._is_python = True
        return (yield from within(read_trace(text)))

    def _small_trials(self) -> tuple[list[Trial], list[Trial]]:
        """Those that it gets right, and the others."""
        small = [] if self._evidence.only_own_tells(self.part) else self._evidence.generated
        small = [trial for trial in small if trial.execution.ending == "finished"]
        return list(filter(self._is_right, small)), list(filterfalse(self._is_right, small))

    def _is_right(self, trial: Trial) -> bool:
        return self._evidence.result(trial, self.part) == "right"

    def _follow(self, lead: Lead, trial: Trial) -> Search[Account | None]:
        if not (loop := (yield from self._record(lead, trial))):
            return None
        found = yield from within(self._judge(lead, trial, loop))
        if self._proof and found and _is_beyond_survey(found, lead):
            # Later on a right program may drop old rows, skip ahead, or stop within the last step.
            proof, self._proof = self._proof, None
            whole = yield from self._record(lead, proof)
            seen = (yield from within(self._judge(lead, proof, whole))) if whole else None
            if seen and seen.difference:
                if _is_at_last_step(seen):
                    lead = self._lead = lead._replace(differs_at_end=True)
                elif _is_after_another_part(seen):
                    self._ends_with_another_part = True
                else:
                    self._trusted_until = lead.reach
                found = yield from within(self._judge(lead, trial, loop))
        if found and found.turn is not None:
            execution = yield from self._rerun(trial, plan_to_look(lead.loop, found.turn))
            found = found._replace(look=(yield from within(read_trace(execution.trace))).look)
        return found

    def _doubted(self, cleared: Account) -> Search[Account]:
        """A proof that was right by luck leads only to those pieces and runs that were right."""
        if not (self._proof_survey and self._lead):
            return cleared
        (proof, survey), lead = self._proof_survey, self._lead
        if not self._rivals:
            self._rivals.append(
                (yield from within(Finder(proof.solved, self.part, False).lead(survey)))
            )
        if not (
            (rival := self._rivals[0])
            and rival.glyphs >= lead.glyphs
            and 0 <= rival.reach < lead.reach
        ):
            return cleared
        if (rival.loop, rival.take) != (lead.loop, lead.take):
            return cleared._replace(words=account.has_rival(lead, rival, survey))
        may_be_luck = not self._evidence.manages_small_inputs(self.part)
        is_fuller = rival.glyphs > lead.glyphs and (may_be_luck or rival.changes >= BEYOND_CHANCE)
        if not is_fuller or self._is_right(cleared.trial):
            return cleared
        self._proof = None
        return (yield from self._follow(rival, cleared.trial)) or cleared

    def _record(self, lead: Lead, trial: Trial) -> Search[Loop | None]:
        seconds = _LOOKING_SECONDS + trial.execution.seconds
        trace = yield from self._traced(trial, plan(lead.loop, lead.variables, seconds))
        return trace.loops.get(lead.loop) if trace else None

    def _traced(self, trial: Trial, plan: str) -> Search[Trace | None]:
        execution = yield from self._rerun(trial, plan)
        place = self._evidence.picks[self.part].place
        before, now = (place.read(run) for run in (trial.execution, execution))
        if (before and before.value) != (now and now.value):
            return None  # It does not do the same each time, or not with our hooks in it.
        return (yield from within(read_trace(execution.trace)))

    def _judge(self, lead: Lead, trial: Trial, loop: Loop) -> Task[Account | None]:
        right = RightLayers(trial.solved, self.part, keeps=False)
        start, take = lead.start.step(trial.solved), lead.take_in(loop)
        if not (loop.passes or start) and right.last_step and lead.changes >= BEYOND_CHANCE:
            return Account(trial, self.part, account.never_turns(loop), TheirBoard(0))
        if not take or start > right.last_step:
            return None
        layers = yield from laid_anew(lead.layers, take, right, start)
        lead = lead._replace(layers=layers)
        follower = Follower(take, layers, right, lead.pace)
        followed = yield from follower.follow(start, loop.leaves_early)
        reach, wrong = followed.reach, followed.wrong
        if wrong and wrong.turn < 0 and not set(lead.variables) <= set(loop.variables()):
            return None  # A variable could not be read this time, which is no fault of theirs.
        is_whole = bool(take.turns) and take.turns[-1].is_exit
        if ends_another_part(trial.solved, self.part, reach):
            look = take.turns[wrong.turn] if wrong and wrong.turn >= 0 else None
            may_just_end = look and look.is_exit and not look.changes and not lead.is_proven
            wrong, is_whole = None if self._ends_with_another_part or may_just_end else wrong, False
        if wrong and self._trusted_until is not None and wrong.step > self._trusted_until:
            wrong, is_whole = None, False
        if not wrong or (lead.differs_at_end and wrong.step >= right.last_step > start):
            words = yield from account.all_right(lead, loop, right, reach, is_whole, bool(wrong))
            return Account(trial, self.part, words, TheirBoard(reach))
        board = yield from their_board(lead, take, right, wrong, reach)
        expected = yield from right.cursor.frame(board.first_wrong)
        difference = Difference.between(board.first_wrong, expected, board.reel[0])
        turn = [take.first, *(turn.number for turn in take.turns)][wrong.turn]
        if wrong.turn > 0 and take.turns[wrong.turn - 1].is_exit:
            turn += 1  # The loop was entered again in between.
        words = account.goes_wrong(lead, loop, right, reach, difference)
        return Account(
            trial, self.part, words, board, difference, turn if wrong.turn >= 0 else None
        )

    def _find_holders(self, failing: Trial) -> Search[tuple[list[Holder], bool]]:
        """And whether a right run has shown them."""
        right, wrong = (_longest(each, self.part)[:_MOST_SURVEYS] for each in self._small_trials())
        is_mostly_right = right and self._evidence.manages_small_inputs(self.part)
        # A counterexample has been cut down until some variable may be like it by chance.
        for trial in right if is_mostly_right else [*right, *wrong] or [failing]:
            if not (survey := (yield from self._surveyed(trial, plan_for_ends()))):
                break
            search = holders_in(survey, trial.solved, self.part, self._is_right(trial))
            if holders := (yield from within(search)):
                return holders, self._is_right(trial)
        return [], False

    def _compare_ends(self, trial: Trial) -> Search[Account | None]:
        self._holders = self._holders or (yield from self._find_holders(trial))
        (holders, is_proven), solved = self._holders, trial.solved
        if not holders or not (trace := (yield from self._traced(trial, plan_for(holders)))):
            return None
        if not (found := (yield from within(mismatches(trace, holders, solved, self.part)))):
            return None
        board = EndBoard(found, solved.outcomes[self.part].answer_step)
        difference = yield from within(board.first_difference(Cursor(solved.timeline(self.part))))
        if not difference and not all(holder.is_exact for holder in holders):
            return None  # What is wrong elsewhere and right here may be another part's state.
        step = difference.step if difference else None
        words = account.at_the_end(solved.puzzle, found, step, is_proven)
        return Account(trial, self.part, words, board, difference)

    def _compare_printed(self, trial: Trial) -> Search[Account | None]:
        """Grids count only if those of a right run pass, or are taken for no other part's."""
        proofs = [each for each in self._surveys if self._is_right(each)]
        judge = judge_for(trial.solved, self.part)
        for proof in proofs:
            verdict = yield from within(_judged(proof, other := judge_for(proof.solved, self.part)))
            if not verdict or verdict.difference:
                return None
            judge.learn_from(other)
            judge.is_vouched_for = True
        known = [each for each in self._surveys if each.data == trial.data]
        trial = (
            known[0] if known else trial._replace(execution=(yield from self._rerun(trial, SURVEY)))
        )
        if not (verdict := (yield from within(_judged(trial, judge)))):
            return None
        words = f"It prints grids, so those were compared. {verdict.summary}"
        if not (difference := verdict.difference):
            return Account(trial, self.part, words)
        for part in trial.solved.outcomes.keys() - {self.part} if not proofs else ():
            rival = yield from within(_judged(trial, judge_for(trial.solved, part)))
            if rival and (not rival.difference or rival.difference.step > difference.step):
                return None
        board = TheirBoard(difference.step - 1)
        board.reel.add(difference.theirs)
        return Account(trial, self.part, words, board, difference)


def _is_beyond_survey(found: Account, lead: Lead) -> bool:
    is_late = found.difference is not None and found.difference.step > lead.reach
    return is_late or _is_at_last_step(found) or _is_after_another_part(found)


def _is_after_another_part(found: Account) -> bool:
    at = found.difference
    return at is not None and ends_another_part(found.trial.solved, found.part, at.step - 1)


def _is_at_last_step(found: Account) -> bool:
    last = found.trial.solved.outcomes[found.part].answer_step
    return found.difference is not None and found.difference.step >= last


def _longest(trials: Sequence[Trial], part: int) -> list[Trial]:
    """Of the first few, which are the most ordinary. A long run leaves the least to chance."""
    first = trials[: 3 * _MOST_SURVEYS]
    return sorted(first, key=lambda trial: -trial.solved.timeline(part).length)


def _judged(trial: Trial, judge: Judge) -> Task[Comparison | None]:
    try:
        yield from judge.feed(trial.execution.output)
        return (yield from judge.result())
    except LogError:
        return None


def _nothing() -> Search[None]:
    yield from ()
