"""Cuts a failing input down, for as long as the smaller one fails in the same way."""

from collections.abc import Callable, Iterator

from ...puzzles.paste import InputError
from ...puzzles.tasks import Progress
from ...solved import Solved, solving
from .judging import Fault
from .trials import Search, within

_TINY = 100  # characters


class Shrinking:
    """`attempt` runs an input and judges it. `may_go_on` is asked before every run."""

    def __init__(
        self,
        fault: Fault,
        attempt: Callable[[Solved], Search[Fault | None]],
        may_go_on: Callable[[], bool],
    ) -> None:
        self.smallest = fault
        self._attempt, self._may_go_on = attempt, may_go_on
        self._puzzle = fault.trial.solved.puzzle
        self._clinic = self._puzzle.clinic()
        self._tried: set[str] = set()

    def steps(self) -> Search[None]:
        before = None
        while before is not self.smallest:
            before = self.smallest
            for shrinker in (*self._clinic.shrinkers, self._tiny_probes):
                while (yield from self._first_smaller(shrinker)):
                    pass

    def _tiny_probes(self, *_: object) -> Iterator[str]:
        return (text for text in self._clinic.probes() if len(text) < _TINY)

    def _first_smaller(self, shrinker: Callable[..., Iterator[str]]) -> Search[bool]:
        clinic, scenario = self._clinic, self.smallest.trial.solved.scenario
        for text in shrinker(scenario, self.smallest.part):
            if not self._may_go_on():
                break
            yield Progress("Cutting down the failing input", 0)
            if text in self._tried:
                continue
            self._tried.add(text)
            try:
                solved = yield from within(solving(text, self._puzzle))
            except InputError:
                continue  # It cut away something that an input must have.
            smaller = clinic.size(solved.scenario) < clinic.size(scenario)
            if smaller and clinic.is_typical(solved.scenario):
                fault = yield from self._attempt(solved)
                if fault and fault[1:] == self.smallest[1:]:
                    self.smallest = fault
                    return True
        return False
