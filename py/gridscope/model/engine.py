"""What a timeline steps: the plain rule itself, or a puzzle's faster stand-in for it."""

from array import array
from collections.abc import Mapping, MutableSequence
from time import perf_counter
from typing import Any, Protocol

from .grid import Cell, Direction, Frame
from .reasons import UNHEARD, Reason, Tally
from .rules import Rules
from .tasks import BREATH

Figures = Mapping[str, MutableSequence[int]]  # named columns, each indexed by step


class Engine(Protocol):
    """A run at some step. It must agree with the plain rule in every frame and figure."""

    @property
    def step(self) -> int: ...

    @property
    def heading(self) -> Direction: ...

    @property
    def focus(self) -> Cell | None: ...

    def advance(self, until: int, figures: Figures | None = None) -> None:
        """Go at least one step toward `until`, stopping after a few milliseconds of work."""

    def first_figures(self) -> Figures:
        """The columns that `advance` appends to, holding their values for step 0."""

    def frame(self) -> Frame: ...

    def plain(self) -> Rules[Any]:
        """The plain rule at this step, which the caller may step on."""

    def copy(self) -> "Engine": ...

    def size(self) -> int:
        """About how many bytes a copy takes."""


class PlainEngine:
    def __init__(self, rules: Rules[Any], reasons: tuple[Reason, ...]) -> None:
        self._rules, self._reasons = rules, reasons

    @property
    def step(self) -> int:
        return self._rules.steps

    @property
    def heading(self) -> Direction:
        return self._rules.heading

    @property
    def focus(self) -> Cell | None:
        return self._rules.focus

    def advance(self, until: int, figures: Figures | None = None) -> None:
        rules, pause = self._rules, perf_counter() + BREATH
        while rules.steps < until:
            if figures:
                rules.advance(tally := Tally())
                measures = rules.measures()
                for name, column in figures.items():
                    column.append(measures[name] if name in measures else tally.counts[name])
            else:
                rules.advance(UNHEARD)
            if perf_counter() > pause:
                return

    def first_figures(self) -> Figures:
        counts = {reason.figure: 0 for reason in self._reasons if reason.figure}
        first = {**self._rules.measures(), **counts}
        return {name: array("q", [value]) for name, value in first.items()}

    def frame(self) -> Frame:
        return self._rules.frame()

    def plain(self) -> Rules[Any]:
        return self._rules.copy()

    def copy(self) -> "PlainEngine":
        return PlainEngine(self._rules.copy(), self._reasons)

    def size(self) -> int:
        return self.frame().rect.area + sum(value.__sizeof__() for value in self._containers())

    def _containers(self) -> list[object]:
        return [v for v in vars(self._rules).values() if isinstance(v, list | set | dict)]
