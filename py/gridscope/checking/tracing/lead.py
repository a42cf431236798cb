"""Where a program keeps its state: a loop, one of its takes, and some layers."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from ...solved import Solved
from .following import Pace
from .layers import Layer
from .trace import Loop, Take, spelt


class Start(NamedTuple):
    """The step at which a take starts, on any input."""

    earlier_part: int | None = None  # the part from whose end it goes on, if it does
    lag: int = 0
    is_late: bool = False  # whether its first state shows only after the first turn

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
        return self.changes > other.changes and (is_akin or self.is_settled)

    def take_in(self, loop: Loop) -> Take | None:
        return next(islice(self.start.takes(loop, self.variables), self.take, None), None)


def ends_another_part(solved: Solved, part: int, step: int) -> bool:
    """Whether a loop that stops here, short of this part's end, may have run for another part."""
    ends = {each: outcome.answer_step for each, outcome in solved.outcomes.items()}
    return any(end < ends[part] and end - 1 <= step <= end for end in ends.values())
