"""One step of a run, explained: the plain rule makes it once more, and is listened to."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from math import dist
from typing import Any, NamedTuple

from .grid import Cell, Direction, Frame, Rect, ahead
from .look import Look
from .puzzle import Puzzle
from .reasons import HeardEnough, Mark, MarkKind, Record, Told
from .rules import Rules
from .words import capitalised, place


class Inspection(NamedTuple):
    """Why one piece did what it did."""

    surroundings: Frame
    lines: tuple[str, ...]


class Glimpse(NamedTuple):
    """All that fast playback needs of a step."""

    step: int
    after: Frame
    heading: Direction
    focus: Cell | None


class Moment:
    """`earlier` and `rules` are the plain rule before the step and after. At step 0 they agree."""

    def __init__(
        self,
        puzzle: Puzzle,
        glimpse: Glimpse,
        figures: Mapping[str, int],
        earlier: Rules[Any],
        rules: Rules[Any],
    ) -> None:
        self.step, self.after, self.heading, self.focus = glimpse
        self.figures, self.rules = figures, rules
        self._puzzle, self._earlier = puzzle, earlier

    @cached_property
    def before(self) -> Frame:
        return self._earlier.frame()

    @cached_property
    def why(self) -> Record:
        record = Record(self._puzzle.reasons)
        if self.step:
            with suppress(HeardEnough):
                self._earlier.copy().advance(record)
        return record

    def sentence(self) -> str:
        if not self.step:
            return f"The start: {self.rules.introduction()}."
        name = capitalised(self._puzzle.step_name)
        return f"{name} {self.step:,}{self.rules.sentence(self.why, self.figures)}"

    def marks(self, window: Rect, most: int) -> list[Mark]:
        """The reasons that show in a window; none if there are more than `most`."""
        return marks_of(self.why, window.grown(1), most)  # A piece can step into view.

    def inspect(self, cell: Cell) -> Inspection | None:
        """The step as seen by the piece that stands on a cell after it."""
        if not self.holds_actor(cell):
            return None
        start = self._origin(cell)
        lines = [
            told.detail(start)
            if callable(told.detail)
            else told.detail.format(to=place(self._landing(told, start)))
            for told in self._about(start)
            if told.detail and (not told.is_move or self._landing(told, start) == cell)
        ]
        nothing = f"It {'stays' if self.step else 'starts'} at {place(start)}."
        if self.why.is_cut_short:
            lines = ["Too much happens in this step to follow one piece."]
        around = self.before.cut(
            Rect.around([start]).grown(1), self._puzzle.look.beyond(self.before)
        )
        return Inspection(around, tuple(lines or [nothing]))

    def holds_actor(self, cell: Cell) -> bool:
        return self.after.at(cell) in self._puzzle.look.actors

    def traced(self, cell: Cell, forwards: bool) -> Cell | None:
        """Where a piece is at the step's other end; None if it is gone, or mingles with another."""
        if self.why.is_cut_short:
            return None
        if not forwards:
            start = self._origin(cell)
            was_there = self.before.at(start) in self._puzzle.look.actors
            was_covered = start == cell and any(told.is_move for told in self._about(cell))
            is_clear = was_there and not was_covered and len(set(self._origins(cell))) < 2
            return start if is_clear else None
        ends = {self._landing(told, cell) for told in self._about(cell) if told.is_move} or {cell}
        end = ends.pop()
        is_clear = not ends and self.holds_actor(end) and set(self._origins(end)) <= {cell}
        return end if is_clear else None

    def action(self, kind: MarkKind, near: Cell) -> Cell:
        """Where to look: the hero or the focus; or else the nearest mark of a kind, or piece."""
        look = self._puzzle.look
        if look.hero and (hero := next(self.after.find(look.hero), None)):
            return hero
        if self.focus:
            return self.focus
        for wanted in (kind, "moved"):
            of_kind = [told for told in self.why.told if told.reason.mark == wanted]
            if found := self._nearest(of_kind, near):
                return found
        pieces = filter(None, (self.after.nearest(glyph, near) for glyph in look.actors))
        return min(pieces, key=lambda cell: dist(cell, near), default=near)

    def _nearest(self, tellings: list[Told], near: Cell) -> Cell | None:
        reach = 1
        while tellings:
            square = Rect.around([near]).grown(reach)
            found = [
                self._landing(told, cell) if told.is_move else cell
                for told in tellings
                for cell in told.within(square)
            ]
            if found:
                return min(found, key=lambda cell: dist(cell, near))
            reach *= 2
        return None

    def _about(self, start: Cell) -> Iterator[Told]:
        return (told for told in self.why.told if start in told.cells)

    def _landing(self, told: Told, start: Cell) -> Cell:
        return self._wrapped(ahead(start, told.way_of(start)))

    def _origin(self, end: Cell) -> Cell:
        return [end, *self._origins(end)][-1]  # The last to arrive is the one that is left.

    def _origins(self, end: Cell) -> Iterator[Cell]:
        for told in self.why.told:
            if told.is_move and callable(told.way):
                yield from (start for start in told.cells if self._landing(told, start) == end)
            elif told.is_move:
                start = self._wrapped(ahead(end, told.way_of(end), -1))
                yield from [start] * (start in told.cells)

    def _wrapped(self, cell: Cell) -> Cell:
        if self._puzzle.look.ground != "wrapping":
            return cell
        return cell[0] % self.after.rect.height, cell[1] % self.after.rect.width


def marks_of(why: Record, window: Rect, most: int) -> list[Mark]:
    shown = [(kind, told, told.within(window)) for told in why.told if (kind := told.reason.mark)]
    if sum(len(cells) for _, _, cells in shown) > most:
        return []
    return [Mark(kind, cell, told.way_of(cell)) for kind, told, cells in shown for cell in cells]


def describe(look: Look, shown: Glimpse | Moment, cell: Cell) -> str:
    """A few words on what a cell holds."""
    if not (look.is_endless or shown.after.rect.holds(cell)):
        return "outside"
    piece = look.pieces.get(shown.after.at(cell, look.beyond(shown.after)))
    more = shown.rules.describe(cell) if isinstance(shown, Moment) else ""
    return more or (piece.name if piece else look.ground_name)
