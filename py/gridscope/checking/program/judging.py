"""What the runs so far show, part by part. Nothing here asks for another run."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from . import picking
from .picking import Choice, Pick, Sign
from .transcript import UNGROUPED
from .trials import REAL_SIZE, Trial

Result = Literal["right", "wrong", "unknown"]

_WITNESSES = 12  # runs that are enough to tell where the answers are


class Fault(NamedTuple):
    trial: Trial
    part: int  # the first that is wrong, or that the program did not get to
    kind: Literal["wrong", "crashed", "timeout"]


class Evidence:
    def __init__(self, parts: Sequence[int], chosen: Mapping[int, Choice]) -> None:
        self.parts, self.chosen = parts, chosen
        self.mild: list[Trial] = []  # small inputs that any solution should manage
        self.probes: list[Trial] = []
        self.own: Trial | None = None
        self.own_is_fair = True  # whether the user's input keeps to what real ones guarantee
        self.set_aside: list[Trial] = []  # failures that go away at the real size
        self.picks: dict[int, Pick] = {}

    @property
    def generated(self) -> list[Trial]:
        return self.mild + self.probes

    @property
    def runs_small_inputs(self) -> bool:
        return any(trial.execution.ending == "finished" for trial in self.mild)

    def find_answers(self) -> None:
        """The last run counts too: an answer is wrong only if no other place is always right."""
        witnesses = self.generated[:_WITNESSES] + self.generated[_WITNESSES:][-1:]
        witnesses += [self.own] if self.own else []
        self.picks = picking.pick(witnesses, self.parts, self.chosen)

    @property
    def judged(self) -> list[int]:
        """The parts whose answer has been found in the output."""
        if self.ignores_input():
            return []
        return [part for part, pick in self.picks.items() if pick.sign > Sign.CONCEIVABLE]

    def ignores_input(self) -> bool:
        """Whether it gives the same answers, or the same numbers throughout, to every input."""
        runs = [trial.execution for trial in self.mild if trial.execution.ending == "finished"]
        if len(runs) < 2 or not runs[0].numbers:
            return False
        if any(pick.sign != Sign.LABELLED_CONSTANT for pick in self.picks.values()):
            return False
        return picking.same_numbers(runs)

    def result(self, trial: Trial, part: int) -> Result:
        execution, expected = trial.execution, trial.solved.answer(part)
        if expected is None:
            return "unknown"
        place = self.picks[part].place
        printed = place.read(execution)
        ungrouped = [number.value for number in execution.numbers.get(UNGROUPED, ())]
        if (printed and printed.value == expected) or expected in ungrouped:
            return "right"
        if self._has_shifted(trial, part) and execution.prints(expected, place.lead):
            return "right"
        finished = execution.ending == "finished"
        if printed and (finished or place.position >= 0):  # The end of a broken run is no guide.
            return "wrong"
        return "right" if execution.prints(expected) else "wrong" if finished else "unknown"

    def _has_shifted(self, trial: Trial, part: int) -> bool:
        """Whether a longer run has put more numbers around a place that small runs have proven."""
        lead = self.picks[part].place.lead

        def count(run: Trial) -> int:
            return len(run.execution.numbers.get(lead, ()))

        is_longer = bool(self.mild) and all(count(trial) > count(other) for other in self.mild)
        return is_longer and self.manages_small_inputs(part)

    def passes(self, part: int, trials: Sequence[Trial]) -> int:
        return sum(self.result(trial, part) == "right" for trial in trials)

    def manages_small_inputs(self, part: int) -> bool:
        """A program with the real size built in can pass some by luck, but not most."""
        return 2 * self.passes(part, self.mild) > len(self.mild)

    def counts_on_own(self, part: int) -> bool:
        """Whether a part is right on the user's input, and is plainly made for such inputs only."""
        if not self.own or self.result(self.own, part) != "right":
            return False
        if len(self.own.data) >= REAL_SIZE:
            return not self.manages_small_inputs(part)
        # A small input is passed by many a wrong program, so only failing all others counts.
        return not self.passes(part, [t for t in self.mild if t.data != self.own.data])

    def only_own_tells(self, part: int) -> bool:
        """Whether a part may fail small inputs just for their size, whatever else ails it."""
        own = self.own
        if part not in self.picks:
            return False
        if not own or not self.own_is_fair or self.result(own, part) != "wrong":
            return self.counts_on_own(part)
        return not self.manages_small_inputs(part) and any(map(self.counts_on_own, self.judged))

    def fault(self, trial: Trial) -> Fault | None:
        if any(trial is other for other in self.set_aside):
            return None
        is_own = self.own is not None and trial.data == self.own.data  # or a second run on it
        if is_own and not self.own_is_fair:
            return None
        judged = self.judged
        open_parts = [p for p in judged if is_own or not self.only_own_tells(p)]
        results = {part: self.result(trial, part) for part in open_parts}
        for part, result in results.items():
            if result == "wrong":
                return Fault(trial, part, "wrong")
        if (ending := trial.execution.ending) == "finished":
            return None
        unreached = [
            part
            for part, result in results.items()
            if result == "unknown" and trial.solved.answer(part) is not None
        ]
        if not (self.own and self.own.execution.ending == "finished"):
            # Until some run ends well, a part that is never printed may lie beyond the crash.
            ended_well = self.runs_small_inputs and not is_own
            wanted = [p for p in self.parts if self.chosen.get(p, True) is not None]
            unreached += [] if judged and ended_well else [p for p in wanted if p not in judged]
        elif not judged:
            unreached = []
        kind: Literal["crashed", "timeout"] = "crashed" if ending == "crashed" else "timeout"
        return Fault(trial, min(unreached), kind) if unreached else None

    def faults(self) -> list[Fault]:
        """The most telling first: a wrong answer before a crash, and a small input first."""
        trials = self.generated + ([self.own] if self.own else [])
        found = filter(None, map(self.fault, trials))

        def rank(fault: Fault) -> tuple[bool, bool, int]:
            # A crash on every small input may say only that they are small.
            says_little = fault.kind == "crashed" and not self.runs_small_inputs
            is_small = fault.trial is not self.own
            return fault.kind != "wrong", says_little and is_small, len(fault.trial.data)

        return sorted(found, key=rank)
