"""A film as a puzzle whose rule is to show the next frame. So it needs no player of its own."""

from collections.abc import Mapping
from itertools import count
from typing import NoReturn

from ..checking.difference import Difference
from ..model.endings import Outcome
from ..model.grid import Frame
from ..model.moment import Moment
from ..model.puzzle import Event, Part, Puzzle
from ..model.reasons import Reason, Why, counting
from ..model.rules import Facts, Rules
from ..model.shapes import Shape
from ..reader import Reading
from ..solved import Explanation, Solved
from .film import Film
from .look import look_of

_CHANGED = Reason("scanned", "changed", counting("cell changes", "cells change"))
_FIGURE = "cells changed"

_numbers = count(1)  # The page keeps what it has drawn by a puzzle's id.


class _Projector(Rules[Film]):
    def start(self) -> None:
        pass

    def step(self, why: Why) -> None:
        if why.wants_details:
            why.tell(_CHANGED, self._change().cells())

    def frame(self) -> Frame:
        return self.given.reel[self.steps]

    def measures(self) -> Mapping[str, int]:
        return {_FIGURE: self._change().distance()}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        frame, labels = self.frame(), self.given.alphabet.labels
        counts = [
            (f"“{label}”" if label else "Members", frame.cells.count(ord(glyph)))
            for glyph, label in labels.items()
        ]
        size = "Size", f"{frame.rect.height:,} rows of {frame.rect.width:,}"
        return (size, *((name, f"{n:,}") for name, n in counts if n), *self.given.facts)

    def introduction(self) -> str:
        return self.given.title

    def _change(self) -> Difference:
        return Difference.between(self.steps, self.given.reel[max(0, self.steps - 1)], self.frame())


class _AsPrinted(Shape[Film]):
    def __init__(self, film: Film) -> None:
        labels = film.alphabet.labels.items()
        self._characters = {ord(glyph): label for glyph, label in labels if len(label) == 1}

    def text_of(self, frame: Frame) -> str:
        return frame.text().translate(self._characters)


class Screening(Solved):
    def __init__(self, film: Film) -> None:
        still = Event("No change", lambda figures: lambda step: not figures[_FIGURE][step])
        puzzle = Puzzle(
            shape=_AsPrinted(film),
            rules=_Projector,
            parts=(Part(film.title),),
            reasons=(_CHANGED,),
            look=look_of(film),
            generate=_unknown,
            real_size=0,
            examples=(),
            probing=_unknown,
            step_name=film.step_name,
            more_events=(still,),
            id=f"film-{next(_numbers)}",
            name=film.title,
        )
        last = len(film.reel) - 1
        outcomes = {1: Outcome(None, last, last, film.reel.extent)}
        super().__init__(Reading(puzzle, film, {}, (), ()), outcomes)

    def explain(self, part: int, moment: Moment, with_answer: bool = True) -> Explanation:
        return Explanation(moment.sentence(), moment.rules.facts(moment.figures))


def _unknown(*_: object) -> NoReturn:
    raise LookupError("A film has no inputs but its own.")
