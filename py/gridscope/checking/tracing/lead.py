"""Where a program keeps its state: a loop, one of its takes, and some layers."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...model.tasks import Task
from ...solved import Solved
from .following import Pace
from .layers import Layer, RightLayers
from .trace import Loop, Take, spelt

_LOOKS_FOR_CHANGE = 50  # steps, spread over the run


class Start(NamedTuple):
    """The step at which a take starts, on any input."""

    earlier_part: int | None = None  # the part from whose end it goes on, if it does
    lag: int = 0
    is_late: bool = False  # whether its first state shows only after the first turn

    @property
    def is_plain(self) -> bool:
        return not self.is_late and self.lag <= 0

    def step(self, solved: Solved) -> int:
        end = solved.outcomes.get(self.earlier_part or 0)
        return max(0, (end.answer_step if end else 0) + self.lag)

    def takes(self, loop: Loop, variables: Collection[str]) -> Iterator[Take]:
        for take in loop.takes(variables):
            yield take.from_second_look() if self.is_late and take.turns else take


class Lead(NamedTuple):
    """Where a program keeps its state."""

    loop: str
    take: int  # which one of that loop's
    start: Start
    layers: list[Layer]
    pace: Pace
    differs_at_end: bool  # as a program does that stops in the middle of the last step
    changes: int  # right states that it came to in the survey
    reach: int  # the last step that it had right there
    is_proven: bool  # whether it agreed throughout a run that gave the right answer
    is_settled: bool  # whether enough cells or moves have shown which way round it lies
    is_close: bool  # whether many cells start as ours do, and then move much as ours do
    has_failed: bool  # whether it went wrong in the survey
    unseen: Sequence[str] = ()  # the pieces that moved in the survey, and are in none of its layers

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(layer.variable for layer in self.layers))

    @property
    def glyphs(self) -> set[str]:
        return {glyph for layer in self.layers for glyph in layer.glyphs}

    def improves_on(self, other: "Lead") -> bool:
        """Over several inputs, some other loop gets a little further by luck."""
        shared = set(map(spelt, self.variables)) & set(map(spelt, other.variables))
        is_akin = self.loop == other.loop or bool(shared)
        # Another part's loop may have some of these pieces, and so be right for longer.
        is_partial = self.glyphs < other.glyphs and other.changes > 0 and not self.has_failed
        if is_akin:
            return (self.is_settled, self.changes) > (other.is_settled, other.changes)
        return self.changes > other.changes and self.is_settled and not is_partial

    def take_in(self, loop: Loop) -> Take | None:
        return next(islice(self.start.takes(loop, self.variables), self.take, None), None)


def unseen_pieces(lead: Lead, right: RightLayers) -> Task[list[str]]:
    """The pieces that move in the right run, and are in no layer that was followed."""
    look, printing, names = right.puzzle.look, right.puzzle.printing, []
    if printing.pile or look.ground == "changing":
        return []  # All else in their frames only shows how the pieces came, or what lies beyond.
    followed = "".join(layer.glyphs for layer in lead.layers)
    for glyph in (glyph for glyph in look.pieces if glyph not in followed + printing.aids):
        first = set((yield from right.cells(glyph, 0)))
        for step in range(right.last_step, 0, -1 - right.last_step // _LOOKS_FOR_CHANGE):
            # A piece that comes and goes only as a followed one covers it tells nothing more.
            changed = first ^ (yield from right.cells(glyph, step))
            for at in (0, step):
                changed -= yield from right.cells(followed + printing.aids, at)
            if changed:
                names.append(look.pieces[glyph].name)
                break
    return list(dict.fromkeys(filter(None, [*names, printing.undrawn])))
