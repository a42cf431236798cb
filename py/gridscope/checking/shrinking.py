"""Cuts a failing input down, for as long as the smaller one fails in the same way."""

from collections.abc import Callable, Collection, Generator, Iterator
from typing import Any

from ..model.paste import InputError
from ..model.tasks import Progress
from ..solved import Solved
from .cases import Cases, case, is_typical, probes

Attempt = Callable[[Solved], Generator[Any, Any, bool]]  # runs an input, and says whether it fails

_TINY = 100  # characters
_MOST_LARGER_PROBES = 10  # They come tiny ones first, so after these no more are looked for.


class Shrinking:
    """Inputs stay typical for the `needed` parts. `may_go_on` is asked before every attempt."""

    def __init__(
        self,
        failing: Solved,
        part: int,
        needed: Collection[int],
        fails: Attempt,
        may_go_on: Callable[[], bool] = lambda: True,
    ) -> None:
        self.smallest = failing
        self._part, self._needed, self._fails, self._may_go_on = part, needed, fails, may_go_on
        self._puzzle, self._shape = failing.puzzle, failing.puzzle.shape
        self._tried: set[str] = set()

    def steps(self) -> Generator[Any, Any, None]:
        shrinkers = self._puzzle.probing().shrinkers or self._shape.shrinkers()
        before, tiny = None, probes(self._puzzle)
        while before is not self.smallest:
            before = self.smallest
            for shrinker in shrinkers:
                while (yield from self._first_smaller(shrinker(self.smallest.given, self._part))):
                    pass
            yield from self._try_tiny(tiny)

    def _try_tiny(self, cases: Cases) -> Generator[Any, Any, None]:
        larger = 0
        while larger < _MOST_LARGER_PROBES and self._may_go_on() and (task := next(cases, None)):
            if (solved := (yield from task)) and len(solved.text()) < _TINY:
                yield from self._first_smaller(iter([solved.given]))
            else:
                larger += 1

    def _first_smaller(self, proposals: Iterator[Any]) -> Generator[Any, Any, bool]:
        size = self._shape.size(self.smallest.given)
        for given in proposals:
            if not self._may_go_on():
                break
            yield Progress("Cutting down the failing input", 0)
            if self._shape.size(given) >= size or (text := self._shape.write(given)) in self._tried:
                continue
            self._tried.add(text)
            try:
                solved = yield from case(self._puzzle, text)
            except InputError:
                continue  # It cut away something that an input must have.
            is_fair = self._shape.size(solved.given) < size and is_typical(solved, self._needed)
            if is_fair and (yield from self._fails(solved)):
                self.smallest = solved
                return True
        return False
