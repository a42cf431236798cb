"""Follows a loop: a survey or two to find it, the run itself, and a close look at one turn."""

from ..program.trials import Search, Trial, within
from . import account
from .account import Account
from .finding import Finder
from .judge import Judge
from .layers import RightLayers
from .lead import Lead
from .placing import BEYOND_CHANCE
from .runs import MOST_SURVEYS, Runs, longest
from .trace import SURVEY, Loop, Trace, plan, plan_to_look, read_trace

_MOST_GUESSES = 3  # surveys of inputs that it does not get right
_MOST_CHECKS = 3  # other right runs, on which a reading is tried
_QUICK = 1  # second, for a run that is worth making again only to be sure
_LOOKING_SECONDS = 5  # that the tracer may add to a run, beyond as long again as the run takes


class BySteps:
    def __init__(self, runs: Runs) -> None:
        self._runs, self.part = runs, runs.part
        self.lead: Lead | None = None
        self._has_surveyed = self._has_doubted = False
        self._proof: Trial | None = None  # a right run of which only the start has been followed
        self._proof_survey: tuple[Trial, Trace] | None = None
        self._rival: Lead | None = None  # the proof's lead, had its answer been wrong
        self._judge = Judge(runs.part)

    def account_of(self, trial: Trial) -> Search[Account | None]:
        if not self._has_surveyed:
            self._has_surveyed = True
            yield from self._survey(trial)
        found = (yield from self._follow(self.lead, trial)) if self.lead else None
        return (yield from self._doubted(found)) if found and not found.difference else found

    def _survey(self, failing: Trial) -> Search[None]:
        evidence, (right, wrong) = self._runs.evidence, self._runs.small_trials()
        # What cannot be followed where it is mostly right keeps its state in some other way.
        may_guess = not (right and evidence.manages_small_inputs(self.part))
        guesses = [*wrong[:_MOST_GUESSES], failing] * may_guess
        unproven: Lead | None = None
        for trial in [*longest(right, self.part)[:MOST_SURVEYS], *guesses] or [failing]:
            if unproven and unproven.is_settled and not self._runs.is_right(trial):
                break
            if not (survey := (yield from self._runs.surveyed(trial, SURVEY))):
                return
            if self._runs.is_right(trial):
                lead = yield from within(Finder(trial.solved, self.part, True).lead(survey))
                others = [each for each in right if each is not trial][:_MOST_CHECKS]
                self.lead = lead and (yield from self._confirmed(lead, others))
                if lead and not self.lead:
                    continue
            if self.lead:
                self._proof, self._proof_survey = trial, (trial, survey)
                return
            if not (unproven and unproven.is_settled):
                # Wrong states can come to the right answer by luck.
                guess = yield from within(Finder(trial.solved, self.part, False).lead(survey))
                is_guessed = may_guess and not self._runs.is_right(trial)
                # Few runs that start wrong end right.
                if guess and guess.reach < 0 and not may_guess:
                    continue
                if guess and _is_worth_trying(guess, is_guessed, bool(right), bool(wrong)):
                    unproven = guess if not unproven or guess.improves_on(unproven) else unproven
        is_likely = may_guess or (wrong and unproven and unproven.is_close)
        if unproven and (is_likely or (yield from self._ever_holds(unproven, right))):
            self.lead = unproven

    def _ever_holds(self, lead: Lead, right: list[Trial]) -> Search[bool]:
        """What goes wrong in every right run is more likely misread."""
        for trial in right[: 1 + _MOST_CHECKS]:
            if (seen := (yield from self._seen(lead, trial))) and not seen.difference:
                return True
        return False

    def _seen(self, lead: Lead, trial: Trial) -> Search[Account | None]:
        loop = yield from self._record(lead, trial)
        return (yield from within(self._judge.account(lead, trial, loop))) if loop else None

    def _confirmed(self, lead: Lead, others: list[Trial]) -> Search[Lead | None]:
        """A reading can fit one right run by chance. A real fault can be harmless in one, too."""
        faults = 0
        for trial in (each for each in others if lead.take or each.execution.seconds < _QUICK):
            seen = yield from self._seen(lead, trial)
            if seen and seen.difference and seen.turn is None:
                return None
            if seen and _is_at_last_step(seen):
                lead = lead._replace(differs_at_end=True)
            faults += bool(seen and seen.difference and not _is_beyond_survey(seen, lead))
        return lead if faults < max(MOST_SURVEYS, len(others)) else None

    def _follow(self, lead: Lead, trial: Trial) -> Search[Account | None]:
        if not (loop := (yield from self._record(lead, trial))):
            return None
        found = yield from within(self._judge.account(lead, trial, loop))
        if self._proof and found and _is_beyond_survey(found, lead):
            # Later on a right program may drop old rows, skip ahead, or stop within the last step.
            proof, self._proof = self._proof, None
            seen = yield from self._seen(lead, proof)
            if seen and seen.difference:
                if _is_at_last_step(seen):
                    lead = self.lead = lead._replace(differs_at_end=True)
                elif _is_after_another_part(seen):
                    self._judge.ends_with_another_part = True
                else:
                    self._judge.trusted_until = lead.reach
                found = yield from within(self._judge.account(lead, trial, loop))
        if found and found.turn is not None:
            execution = yield from self._runs.again(trial, plan_to_look(lead.loop, found.turn))
            found = found._replace(look=(yield from within(read_trace(execution.trace))).look)
        return found

    def _doubted(self, cleared: Account) -> Search[Account]:
        """A proof that was right by luck leads only to those pieces and runs that were right."""
        if not (self._proof_survey and self.lead):
            return cleared
        (proof, survey), lead = self._proof_survey, self.lead
        if not self._has_doubted:
            self._has_doubted = True
            self._rival = yield from within(Finder(proof.solved, self.part, False).lead(survey))
        rival = self._rival
        if not (rival and rival.reach < lead.reach and rival.glyphs >= lead.glyphs):
            return cleared
        if (rival.loop, rival.take) != (lead.loop, lead.take):
            if rival.reach < 0:
                return cleared
            return cleared._replace(words=account.has_rival(lead, rival, survey))
        may_be_luck = not self._runs.evidence.manages_small_inputs(self.part)
        # A knot that starts astray is soon pulled into line, and so spoils few answers.
        may_heal = bool(proof.solved.puzzle.printing.chains)
        is_likely = may_be_luck or may_heal or rival.changes >= BEYOND_CHANCE
        is_fuller = rival.glyphs > lead.glyphs and is_likely
        explains_end = may_be_luck and lead.differs_at_end and rival.has_failed
        if not (is_fuller or explains_end) or self._runs.is_right(cleared.trial):
            return cleared
        self._proof = None
        return (yield from self._follow(rival, cleared.trial)) or cleared

    def _record(self, lead: Lead, trial: Trial) -> Search[Loop | None]:
        seconds = _LOOKING_SECONDS + trial.execution.seconds
        trace = yield from self._runs.traced(trial, plan(lead.loop, lead.variables, seconds))
        return trace.loops.get(lead.loop) if trace else None


def _is_worth_trying(guess: Lead, is_guessed: bool, has_right: bool, has_wrong: bool) -> bool:
    """The more runs it has with the right answer, the more a guess must have to show."""
    if all(layer.role == "gains" for layer in guess.layers):  # Not even a start speaks for it.
        return guess.changes > 1 or not has_right
    return is_guessed or guess.changes > 1 or (has_wrong and guess.is_close)


def _is_beyond_survey(found: Account, lead: Lead) -> bool:
    is_late = found.difference is not None and found.difference.step > lead.reach
    return is_late or _is_at_last_step(found) or _is_after_another_part(found)


def _is_after_another_part(found: Account) -> bool:
    at = found.difference
    right = RightLayers(found.trial.solved, found.part, keeps=False)
    return at is not None and right.ends_another_part(at.step - 1)


def _is_at_last_step(found: Account) -> bool:
    last = found.trial.solved.outcomes[found.part].answer_step
    return found.difference is not None and found.difference.step >= last
