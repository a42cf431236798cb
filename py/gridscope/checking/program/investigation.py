"""The order of a check: which input to run next, and when there is nothing more to learn.

Whoever drives it starts `own_request` first and beside all else, as that run can take minutes,
and reports its end to `own_finished`. Meanwhile `steps` asks for the small runs.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ...encoding import encoding_of
from ...model.mistakes import Mistake, Variant
from ...model.tasks import Progress
from ...puzzles import ENTRIES
from ...solved import Solved
from .. import cases
from ..diagnose import mistakes_giving
from ..examples import telling_probe
from ..shrinking import Shrinking
from ..tracing.account import Account
from ..tracing.inquiry import Inquiry
from .judging import Evidence, Fault
from .line_ends import LineEnds
from .picking import Choice
from .transcript import Execution
from .trials import REAL_SIZE, AwaitOwn, Request, Search, Trial, within

SMALL_SECONDS, OWN_SECONDS = 10.0, 300.0  # the time limits of a run

_SMALL_OUTPUT, _OWN_OUTPUT = 8_000_000, 400_000_000  # characters
_MOST_RUNS = 490
_FEWEST_PROBES = 15  # The inputs that expose the known mistakes come first.
# Budgets, in the program's own time: for probing; for the fewest probes, or for shrinking.
_PROBING_SECONDS, _SLOW_SECONDS = 12, 60
_RERUN_SECONDS = 20  # A slower run is not repeated just to learn more about it.
_TRACING_SLOWS = 3  # times, at worst
_QUICK_TEXT = 200  # bytes; on a larger input, slow or talkative is not wrong
_LARGEST_TO_SHRINK = 100_000  # bytes
_WITNESSES = 6  # runs from each end that a known mistake must also fit


class Cure(NamedTuple):
    """Another way to save a failing input, with which it no longer fails."""

    line_ends: LineEnds
    tidied: bool  # whether more than the line ends had to change


class Investigation:
    def __init__(
        self,
        own: Solved,
        data: bytes,
        part: int | None = None,
        chosen: Mapping[int, Choice] | None = None,
        seconds: float | None = None,
    ) -> None:
        self.own, self._puzzle = own, own.puzzle
        self.evidence = Evidence([part] if part else list(own.puzzle.part_numbers), chosen or {})
        self.evidence.own_is_fair = cases.is_typical(own)
        self.line_ends = LineEnds.of(data.decode(encoding_of(data)))
        self._small_seconds, self._own_seconds = seconds or SMALL_SECONDS, seconds or OWN_SECONDS
        # A map that is already widened is no input that a solution expects.
        suitable = len(own.outcomes) == len(own.puzzle.parts)
        request = self._request(own, data, Progress("Running your input", 0))
        self.own_request = request if suitable else None

        self.fault: Fault | None = None  # the one to show, cut down as far as it has been
        self.confirmed = False  # whether that input has failed in the same way twice
        self.mistakes: list[Mistake] = []
        self.cure: Cure | None = None
        self.only_case: Trial | None = None
        self.account: Account | None = None  # of its steps on the input of `fault`
        self.own_account: Account | None = None
        self.runs = 0
        self.complete = False
        self._cause: Fault | None = None  # what `fault` was cut down from
        self._spent = 0.0
        self._probes = iter(cases.probes(self._puzzle))
        self._inquiries: dict[int, Inquiry] = {}

    @property
    def own_is_running(self) -> bool:
        return self.own_request is not None and self.evidence.own is None

    @property
    def is_certain(self) -> bool:
        """Whether the fault stands, however the run on the user's own input ends."""
        if not self.fault or not self.own_is_running:
            return self.fault is not None
        wrong = self.fault.kind == "wrong"
        return wrong and bool(self.mistakes or self.evidence.manages_small_inputs(self.fault.part))

    @property
    def hangs(self) -> bool:
        """Whether a small input ran out of time, so that the user's own may never end either."""
        return self.fault is not None and self.fault.kind == "timeout"

    def own_finished(self, execution: Execution) -> None:
        assert self.own_request
        self.runs += 1
        self.evidence.own = Trial(self.own, self.own_request.data, execution)
        self.evidence.find_answers()

    def steps(self) -> Search[None]:
        yield from self._calibrate()
        yield from self._probe()
        yield from self._pin_down()
        yield from self._follow()
        yield from self._await_own()
        yield from self._try_at_real_size()
        yield from self._probe()  # The fault at which it stopped may have been excused since.
        yield from self._pin_down()
        self.cure = yield from self._find_cure()
        yield from self._follow()
        self.complete = True

    @property
    def own_wrong_part(self) -> int | None:
        """A part that can be followed on the user's own input, and has not been."""
        own = self.evidence.own
        fault = self.evidence.fault(own) if own and not self.own_account else None
        return fault.part if fault and fault.kind == "wrong" else None

    def follow_own(self) -> Search[None]:
        """After `steps`, and only when asked, since it takes that long run twice more."""
        if (part := self.own_wrong_part) and self.evidence.own:
            self.own_account = yield from self._inquiry(part).account_of(self.evidence.own)

    def _follow(self) -> Search[None]:
        fault = self.fault
        if not fault or fault.kind != "wrong" or not self.confirmed:
            return
        is_known = self.account and self.account.trial.data == fault.trial.data
        if not is_known and fault.trial.execution.seconds < _RERUN_SECONDS:
            self.account = yield from self._inquiry(fault.part).account_of(fault.trial)
            if fault.trial is self.evidence.own:
                self.own_account = self.account

    def _inquiry(self, part: int) -> Inquiry:
        return self._inquiries.setdefault(part, Inquiry(self.evidence, part, self._traced))

    def _traced(self, trial: Trial, plan: str) -> Search[Execution]:
        request = self._request(trial.solved, trial.data, Progress("Following its steps", 0))
        seconds = request.seconds + _TRACING_SLOWS * trial.execution.seconds
        execution = yield request._replace(seconds=seconds, plan=plan)
        assert execution is not None
        self.runs += 1
        return execution

    def rerun(self, case: Solved, data: bytes) -> Search[None]:
        """In place of `steps`: judge one input, after the few runs that show where to look."""
        self.own_request = None
        return self._judge_alone(case, data)

    def _judge_alone(self, case: Solved, data: bytes) -> Search[None]:
        yield from self._calibrate()
        self.only_case = yield from self._run(case, Progress("Running that input", 0), data=data)
        self.evidence.probes.append(self.only_case)
        self.evidence.find_answers()
        self.fault, self.confirmed = self.evidence.fault(self.only_case), True
        yield from self._follow()
        self.complete = True

    def _await_own(self) -> Search[None]:
        if self.own_request and self.own_is_running:
            yield AwaitOwn(self.own_request.progress)

    def _calibrate(self) -> Search[None]:
        evidence = self.evidence
        for case in cases.mild_cases(self._puzzle):
            if not (solved := (yield from within(case))):
                continue
            progress = Progress("Small input", len(evidence.mild) + 1)
            evidence.mild.append((yield from self._run(solved, progress)))
            evidence.find_answers()
            if evidence.mild[-1].execution.ending in ("timeout", "flooded"):
                break
        if len(evidence.mild) > 1 or evidence.mild[0].execution.ending != "timeout":
            return
        # It may loop for ever, or only do the same long work whatever it is given.
        yield from self._pin_down()
        yield from self._await_own()
        own = evidence.own
        if own and own.execution.ending == "finished":
            needed = 2 * own.execution.seconds
            if self._small_seconds < needed <= self._own_seconds:
                self._small_seconds, evidence.mild = needed, []
                yield from self._calibrate()

    def _probe(self) -> Search[None]:
        evidence = self.evidence
        if evidence.mild[-1].execution.ending in ("timeout", "flooded"):
            return
        for case in self._probes:
            wrong = any(fault.kind == "wrong" for fault in evidence.faults()[:1])
            workable = any(map(evidence.manages_small_inputs, evidence.judged))
            budget = _PROBING_SECONDS if len(evidence.probes) >= _FEWEST_PROBES else _SLOW_SECONDS
            if wrong or not workable or self._spent > budget:
                return
            if not (solved := (yield from within(case))):
                continue
            if len(text := solved.text()) >= REAL_SIZE and self._spent > budget / 2:
                return  # It would take longer than all the others together.
            trial = yield from self._run(solved, Progress("Small input", self.runs + 1))
            stopped = trial.execution.ending in ("timeout", "flooded")
            if not stopped or len(text) <= _QUICK_TEXT:
                evidence.probes.append(trial)
            if stopped:
                self._probes = iter(())
                return
            if evidence.fault(trial):
                evidence.find_answers()

    def _try_at_real_size(self) -> Search[None]:
        """A crash on a small input is no fault if the same input, made large, runs well."""
        evidence, own = self.evidence, self.evidence.own
        faults = evidence.faults()
        if not own or not faults or evidence.fault(own) or faults[0].kind == "wrong":
            return
        solved = yield from within(cases.enlarged(faults[0].trial.solved, self.own))
        progress = Progress("Trying the failing input at the real size", 0)
        trial = yield from self._run(solved, progress, self._limit_like(own))
        if not evidence.fault(trial):
            evidence.set_aside += [fault.trial for fault in faults]

    def _pin_down(self) -> Search[None]:
        """Make the most telling fault ready to show, unless the one in hand still stands."""
        faults = self.evidence.faults()
        if self._cause in faults[:1] or (self._cause in faults and self._cause.kind == "wrong"):
            return
        self.fault = self._cause = cause = next(iter(faults), None)
        self.confirmed, self.mistakes, self.account = False, [], None
        if not cause:
            return
        self.mistakes = yield from self._explain(cause)
        if self._is_worth_shrinking(cause):
            yield from self._shrink(cause)
        yield from self.confirm()
        if not self.confirmed and self.fault is not cause:
            self.fault = cause
            yield from self.confirm()
        if self.fault and self.fault is not cause:
            self.mistakes = yield from self._explain(self.fault)

    def confirm(self) -> Search[None]:
        """An input is blamed only if it fails in the same way twice, where that is quick to see."""
        if not (fault := self.fault):
            return
        self.confirmed = fault.kind == "timeout" or fault.trial.execution.seconds > _RERUN_SECONDS
        if not self.confirmed:
            progress = Progress("Running the failing input again", 0)
            trial = yield from self._run(fault.trial.solved, progress, data=fault.trial.data)
            again = self.evidence.fault(trial)
            self.confirmed = again is not None and again[1:] == fault[1:]

    def _is_worth_shrinking(self, fault: Fault) -> bool:
        evidence = self.evidence
        if fault.kind == "timeout" or len(fault.trial.data) > _LARGEST_TO_SHRINK:
            return False
        if fault.kind == "wrong" and fault.trial is not evidence.own:
            return True
        needs_size = any(mistake.needs_size for mistake in self.mistakes)
        is_moot = needs_size or evidence.only_own_tells(fault.part)
        return evidence.runs_small_inputs and not is_moot

    def _shrink(self, cause: Fault) -> Search[None]:
        deadline = self._spent + _SLOW_SECONDS + 3 * cause.trial.execution.seconds

        smallest = cause

        def fails(solved: Solved) -> Search[bool]:
            nonlocal smallest
            progress = Progress("Cutting down the failing input, run", self.runs + 1)
            trial = yield from self._run(solved, progress, self._limit_like(smallest.trial))
            if not (fault := self.evidence.fault(trial)) or fault[1:] != cause[1:]:
                return False
            if not cases.is_typical(solved) and not self.evidence.picks[fault.part].place.read(
                trial.execution
            ):
                return False  # The missing later answer may be why it prints nothing.
            self.fault = smallest = fault
            return True

        def may_go_on() -> bool:
            stands = self.evidence.fault(cause.trial) is not None
            return stands and self.runs < _MOST_RUNS and self._spent < deadline

        # A wrong answer shows on an input that has no later one; a crash there would mean nothing.
        needed = self._puzzle.part_numbers[: cause.part if cause.kind == "wrong" else None]
        yield from Shrinking(cause.trial.solved, cause.part, needed, fails, may_go_on).steps()
        # A large piece of an input is no more help than the whole.
        gist = self._puzzle.shape.gist(smallest.trial.solved.given)
        self.fault = smallest if len(smallest.trial.data) < REAL_SIZE or gist else cause

    def _explain(self, fault: Fault) -> Search[list[Mistake]]:
        """On one small input numbers match by chance, so a mistake must fit many runs."""
        if fault.kind != "wrong":
            return []
        place = self.evidence.picks[fault.part].place
        others = [t for t in self.evidence.generated if len(t.data) < REAL_SIZE]
        others = others or self.evidence.mild  # Some puzzles have only large ones.
        others = [] if self.evidence.only_own_tells(fault.part) else others
        witnesses = [fault.trial, *others[:_WITNESSES], *others[_WITNESSES:][-_WITNESSES:]]
        answers = [(t.solved, n.value) for t in witnesses if (n := place.read(t.execution))]
        if not place.read(fault.trial.execution):
            return []
        mistakes = []
        for mistake, variant in (yield from within(mistakes_giving(answers, fault.part))):
            if not (yield from self._refutes(variant, fault, witnesses)):
                mistakes.append(mistake)
        return mistakes

    def _refutes(self, variant: Variant, fault: Fault, witnesses: list[Trial]) -> Search[bool]:
        """Whether the program is right on a further input, where this mistake is not."""
        if self.evidence.only_own_tells(fault.part):
            return False
        known = {trial.solved.text() for trial in witnesses}
        solved = yield from within(telling_probe(self._puzzle, variant, fault.part, known))
        if not solved:
            return False
        trial = yield from self._run(solved, Progress("Testing a known mistake", 0))
        return self.evidence.result(trial, fault.part) == "right"

    def _find_cure(self) -> Search[Cure | None]:
        """It must mend the small input as it was before shrinking, and the user's own as well."""
        evidence, own, cause = self.evidence, self.evidence.own, self._cause
        if self.mistakes or (cause.kind == "timeout" if cause else evidence.judged):
            return None
        failing = [cause.trial if cause else evidence.mild[0]]
        failing += [own] if own and own is not failing[0] and evidence.fault(own) else []
        if any(trial.execution.seconds > _RERUN_SECONDS for trial in failing):
            return None
        tidied = self.line_ends.file(failing[0].solved.text()) != failing[0].data
        for line_ends in [self.line_ends] * tidied + self.line_ends.others():
            for trial in failing:
                if not (yield from self._is_mended(trial, line_ends)):
                    break
            else:
                return Cure(line_ends, tidied)
        return None

    def _is_mended(self, before: Trial, line_ends: LineEnds) -> Search[bool]:
        solved, progress = before.solved, Progress("Trying other line ends", 0)
        after = yield from self._run(solved, progress, data=line_ends.file(solved.text()))
        answers = map(solved.answer, self.evidence.parts)
        return any(after.execution.prints(a) and not before.execution.prints(a) for a in answers)

    def _limit_like(self, trial: Trial) -> float:
        """Ample time for an input that is no larger than this one."""
        return min(self._own_seconds, 2 + 2 * trial.execution.seconds)

    def _run(
        self, solved: Solved, progress: Progress, seconds: float = 0, data: bytes = b""
    ) -> Search[Trial]:
        data = data or self.line_ends.file(solved.text())
        request = self._request(solved, data, progress)
        execution = yield request._replace(seconds=seconds or request.seconds)
        assert execution is not None
        self._spent += execution.seconds
        self.runs += 1
        return Trial(solved, data, execution)

    def _request(self, solved: Solved, data: bytes, progress: Progress) -> Request:
        answers = [end.answer for end in solved.outcomes.values() if end.answer is not None]
        # Some puzzles' real inputs are short, and take long all the same.
        lines = solved.text().count("\n")
        is_real = solved is self.own and lines in ENTRIES[self._puzzle.id].real_lines
        if len(data) < REAL_SIZE and not is_real:
            return Request(data, self._small_seconds, _SMALL_OUTPUT, progress, answers)
        return Request(data, self._own_seconds, _OWN_OUTPUT, progress, answers)
