"""The public face of the solvers. Everything here is kept stable between releases."""

from dataclasses import dataclass, field

from .puzzles import PUZZLES
from .puzzles.grid import Cell, Frame
from .puzzles.protocol import Puzzle
from .puzzles.tasks import finish
from .puzzles.words import listed
from .solved import solving
from .timeline import Cursor


@dataclass(frozen=True)
class Solution:
    """Both answers to an input. `part1` is None for a map that is already widened."""

    puzzle: str
    part1: int | None
    part2: int
    notes: list[str]


@dataclass(frozen=True)
class State:
    """The board after some step. It prints as text and shows as a picture in a notebook."""

    step: int
    explanation: str
    figures: dict[str, int]
    _frame: Frame = field(repr=False)
    _puzzle: Puzzle = field(repr=False)

    @property
    def text(self) -> str:
        return self._frame.text()

    def find(self, glyph: str) -> list[Cell]:
        """The (row, column) of each cell that holds a glyph, from the input's top left."""
        return list(self._frame.find(glyph))

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from .pictures.svg import svg  # Solving should not pay for drawing.

        return svg(self._frame, self._puzzle.pieces)


class Run:
    """Every step of one part of an input, by default the first part that it has."""

    def __init__(self, text: str, part: int | None = None) -> None:
        self._solved = finish(solving(text))
        self.part = self._solved.part_or_first(part)
        self._cursor = Cursor(self._solved.timeline(self.part))
        self.answer = self._cursor.timeline.outcome.answer
        self.last_step = self._cursor.timeline.last_step

    def state(self, step: int) -> State:
        """The state after `step` moves or rounds; IndexError outside 0 to `last_step`."""
        moment = finish(self._cursor.moment(step))
        sentence = self._solved.explain(self.part, moment).sentence
        return State(step, sentence, dict(moment.figures), moment.after, self._solved.puzzle)


def solve(text: str) -> Solution:
    """Both answers to an input of either puzzle; InputError if the text is not one."""
    solved = finish(solving(text))
    return Solution(solved.puzzle.id, solved.answer(1), solved.outcomes[2].answer, [*solved.notes])


def aocd_solve(year: int, day: int, data: str) -> tuple[int | None, int]:
    """Both answers to that day's puzzle, for the runner of advent-of-code-data."""
    puzzles = {puzzle.id: puzzle for puzzle in PUZZLES}
    if (wanted := f"{year}-{day:02}") not in puzzles:
        raise ValueError(f"Gridscope does not solve {wanted}, only {listed(sorted(puzzles))}.")
    solved = finish(solving(data, puzzles[wanted]))
    return solved.answer(1), solved.outcomes[2].answer
