"""Tries a solution on input after input, and cuts the first one that it fails down to size.

This never runs anything itself. `steps` yields a `Request` for each run and is sent the result, so
one search serves both a worker in the page and a process at the command line. It can be dropped
at any point, and `Findings` then holds what is known so far.
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast

from ..puzzles.clinic import Mistake, Shrinker
from ..puzzles.paste import InputError
from ..puzzles.tasks import Progress, Task
from ..solved import Solved, solving
from . import picking
from .diagnose import mistakes_giving
from .picking import Picks
from .transcript import Run

T = TypeVar("T")

SMALL_SECONDS, OWN_SECONDS = 10.0, 300.0  # the time limits of a run
MOST_RUNS = 490

_PROBING_SECONDS, _SHRINKING_SECONDS = 12, 60  # of the solution's own time
_SECOND_CHANCE_SECONDS = 8
_WITNESSES = 6
_SMALL_OUTPUT, _OWN_OUTPUT = 8_000_000, 400_000_000  # characters
_SMALL_TEXT, _LARGEST_TO_SHRINK = 2000, 100_000


class Request(NamedTuple):
    text: str
    seconds: float
    most_output: int
    progress: Progress


Search = Generator[Request | Progress, Run | None, T]


class Trial(NamedTuple):
    solved: Solved
    text: str
    run: Run


class Failure(NamedTuple):
    trial: Trial
    part: int  # the first with a wrong answer; after a crash, the last there is

    @property
    def kind(self) -> str:
        ending = self.trial.run.ending
        return {"finished": "wrong", "flooded": "timeout"}.get(ending, ending)


@dataclass
class Findings:
    picks: Picks = field(default_factory=dict)
    sample: Run | None = None  # a finished run, to show where the answers were taken from
    runs: int = 0
    passed: int = 0  # inputs other than the user's own
    own: str = "untried"  # or running, passed, failed, unusual, unfinished, unsuitable
    size_bound: bool = False  # whether the solution works only at the real size
    failure: Failure | None = None
    confirmed: bool = False  # whether the failure has been seen twice
    mistakes: list[Mistake] = field(default_factory=list)
    complete: bool = False


class Investigation:
    def __init__(
        self,
        own: Solved,
        part: int | None = None,
        picks: Picks | None = None,
        seconds: float | None = None,
    ) -> None:
        self.findings = Findings(picks or {})
        self._own, self._part, self._clinic = own, part, own.puzzle.clinic()
        self._trusted = bool(picks)
        self._small_seconds, self._own_seconds = seconds or SMALL_SECONDS, seconds or OWN_SECONDS
        self._spent = 0.0
        self._tried: set[str] = set()
        self._trials: list[Trial] = []  # the small ones that finished
        self._probes = self._clinic.probes()

    def steps(self) -> Search[None]:
        found = self.findings
        yield from self._calibrate()
        if found.picks and not found.failure and not found.size_bound:
            yield from self._probe()
            if not found.failure:
                yield from self._try_own()
        if found.failure and found.failure.kind == "crashed":
            yield from self._second_chance()
        if found.failure:
            yield from self._pin_down(found.failure)
        found.complete = True

    def confirm(self) -> Search[None]:
        """Run the failing input again: it is shown only if it fails in the same way twice."""
        if failure := self.findings.failure:
            progress = Progress("Running the failing input again", 0)
            again = self._judge((yield from self._run(failure.trial.text, progress)))
            self.findings.confirmed = again is not None and again.kind == failure.kind

    def _calibrate(self) -> Search[None]:
        found, trials = self.findings, list[Trial]()
        for text in self._clinic.calibration():
            trials.append((yield from self._run(text, Progress("Small input", len(trials) + 1))))
            if trials[-1].run.ending in ("timeout", "flooded"):
                break
        self._pick(trial for trial in trials if trial.run.ending == "finished")
        failures = [failure for trial in trials if (failure := self._judge(trial))]
        found.passed = len(trials) - len(failures) if found.picks else 0
        # A wrong answer says more than a crash, which may be just that bug's side effect.
        found.failure = min(
            failures, key=lambda f: (f.kind != "wrong", self._size(f)), default=None
        )
        if 2 * found.passed < len(trials) and trials[-1].run.ending in ("finished", "crashed"):
            yield from self._second_chance()

    def _second_chance(self) -> Search[None]:
        """A solution may count on more than we know to keep to, such as the real size."""
        found, text = self.findings, self._own.scenario.text()
        if len(text) < _SMALL_TEXT or not self._clinic.is_typical(self._own.scenario):
            return
        if text in self._tried or (found.failure and (yield from self._explain(found.failure))):
            return
        seconds = min(self._own_seconds, _SECOND_CHANCE_SECONDS)
        trial = yield from self._run(text, Progress("Running your input", 0), seconds)
        if trial.run.ending != "finished":
            return
        if any(small.run.numbers == trial.run.numbers for small in self._trials):
            return  # The same numbers again: it reads some file of its own, whatever it is given.
        crashed = found.failure is not None and found.failure.kind == "crashed"
        newly_right = any(
            _prints(trial, part)
            and (crashed or 2 * sum(_prints(t, part) for t in self._trials) < len(self._trials))
            for part in trial.solved.outcomes
        )
        if newly_right:
            self._pick([trial])
            found.size_bound, found.failure = True, self._judge(trial)
            found.own = "failed" if found.failure else "passed"

    def _pick(self, trials: Iterable[Trial]) -> None:
        samples = [(trial.solved, trial.run) for trial in trials]
        if samples:
            self.findings.sample = samples[0][1]
            if not self._trusted:
                self.findings.picks = picking.pick(samples, self._part)

    def _probe(self) -> Search[None]:
        found = self.findings
        for text in self._probes:
            # A slow solution would spend longer on a large probe than all the rest took.
            slow = len(text) > _SMALL_TEXT and self._spent > _PROBING_SECONDS / 2
            if slow or self._spent > _PROBING_SECONDS:
                return
            trial = yield from self._run(text, Progress("Small input", found.passed + 1))
            if trial.run.ending in ("timeout", "flooded") and len(text) > _SMALL_TEXT / 10:
                return  # Slow or talkative is not wrong.
            found.failure = self._judge(trial)
            if found.failure:
                return
            found.passed += 1

    def _try_own(self) -> Search[None]:
        found = self.findings
        if not found.picks.keys() <= self._own.outcomes.keys() or len(self._own.outcomes) < 2:
            found.own = "unsuitable"
            return
        found.own = "running"
        progress = Progress(f"Right on {found.passed} small inputs. Running yours", 0)
        text = self._clinic.made_typical(self._own.scenario)
        trial = yield from self._run(text, progress, self._own_seconds)
        if not (failure := self._judge(trial)):
            found.own = "passed"
        elif not self._clinic.is_typical(trial.solved.scenario):
            found.own = "unusual"
        else:
            found.own = "unfinished" if failure.kind == "timeout" else "failed"
            found.failure = failure

    def _pin_down(self, first: Failure) -> Search[None]:
        found = self.findings
        if found.own == "unfinished" or not (found.passed or found.picks):
            return  # No input is to blame more than any other.
        found.mistakes = yield from self._explain(first)
        needs_size = found.own == "failed" and any(m.needs_size for m in found.mistakes)
        hopeless = found.size_bound or needs_size
        if first.kind != "timeout" and not hopeless and len(first.trial.text) < _LARGEST_TO_SHRINK:
            yield from self._shrink(first)
        yield from self.confirm()
        if not found.confirmed and found.failure is not first:
            found.failure = first
            yield from self.confirm()
        if found.failure and found.failure is not first:
            found.mistakes = yield from self._explain(found.failure)

    def _shrink(self, failure: Failure) -> Search[None]:
        deadline = self._spent + _SHRINKING_SECONDS + 3 * failure.trial.run.seconds

        def tiny_probes(*_: object) -> Iterator[str]:
            return (text for text in self._probes if len(text) < 100)

        before = None
        while before is not failure:
            before = failure
            for shrinker in (*self._clinic.shrinkers, tiny_probes):
                while smaller := (yield from self._first_smaller(shrinker, failure, deadline)):
                    failure = self.findings.failure = smaller

    def _first_smaller(
        self, shrinker: Shrinker, failure: Failure, deadline: float
    ) -> Search[Failure | None]:
        progress = Progress("Cutting down the failing input, run", self.findings.runs)
        for text in shrinker(failure.trial.solved.scenario, failure.part):
            if self.findings.runs >= MOST_RUNS or self._spent > deadline:
                break
            yield progress
            if text in self._tried:
                continue
            try:
                solved = yield from _within(solving(text))
            except InputError:
                continue  # It cut away something that an input must have.
            smaller = self._clinic.size(solved.scenario) < self._size(failure)
            if smaller and self._clinic.is_typical(solved.scenario):
                seconds = min(self._own_seconds, 2 + 2 * failure.trial.run.seconds)
                progress = progress._replace(done=self.findings.runs + 1)
                result = self._judge((yield from self._run(text, progress, seconds)))
                if result and result.kind == failure.kind:
                    return result
        return None

    def _explain(self, failure: Failure) -> Search[list[Mistake]]:
        """On one small input numbers match by chance, so a mistake must fit many runs."""
        place = self.findings.picks.get(failure.part)
        if not place or failure.kind != "wrong" or place.read(failure.trial.run) is None:
            return []
        witnesses = [failure.trial, *self._trials[:_WITNESSES], *self._trials[-_WITNESSES:]]
        answers = [(t.solved, n) for t in witnesses if (n := place.read(t.run)) is not None]
        found = yield from _within(mistakes_giving(answers, failure.part))
        return [mistake for mistake, _ in found]

    def _run(self, text: str, progress: Progress, seconds: float = 0) -> Search[Trial]:
        solved = yield from _within(solving(text))
        small = len(text) < _SMALL_TEXT
        seconds = seconds or (self._small_seconds if small else self._own_seconds)
        run = yield Request(text, seconds, _SMALL_OUTPUT if small else _OWN_OUTPUT, progress)
        assert run is not None
        self._tried.add(text)
        self._spent += run.seconds
        self.findings.runs += 1
        trial = Trial(solved, text, run)
        if run.ending == "crashed" and all(_prints(trial, part) for part in solved.outcomes):
            # Its work was done. It may have waited for a key, or tried to draw or submit.
            trial = trial._replace(run=run._replace(ending="finished"))
        if small and trial.run.ending == "finished":
            self._trials.append(trial)
        return trial

    def _judge(self, trial: Trial) -> Failure | None:
        if trial.run.ending != "finished":
            return Failure(trial, max(self.findings.picks or trial.solved.outcomes))
        for part, place in self.findings.picks.items():
            expected = trial.solved.outcomes[part].answer
            if not picking.is_right(place, trial.run, expected, self._trusted):
                return Failure(trial, part)
        return None

    def _size(self, failure: Failure) -> int:
        return self._clinic.size(failure.trial.solved.scenario)


def next_request(search: Search[None], run: Run | None) -> Task[Request | None]:
    """Hand over the last run's result, and work until the search wants another."""
    try:
        step = search.send(run)
        while not isinstance(step, Request):
            yield step
            step = next(search)
    except StopIteration:
        return None
    return step


def _prints(trial: Trial, part: int) -> bool:
    return any(trial.solved.answer(part) in numbers for numbers in trial.run.numbers.values())


def _within(task: Task[T]) -> Search[T]:
    """A task as part of a search: it yields only progress, for which None is sent back."""
    return cast("Search[T]", task)
