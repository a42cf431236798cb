"""The public face of the solvers. Everything here is kept stable between releases."""

from dataclasses import dataclass, field

from .model.grid import Cell, Frame
from .model.problem import Answer, Params, Problem
from .model.puzzle import Puzzle
from .model.tasks import finish
from .model.timeline import Cursor
from .solved import solving


@dataclass(frozen=True)
class Solution:
    """Both answers to an input. An answer is None where the puzzle or this input has none."""

    puzzle: str
    part1: Answer | None
    part2: Answer | None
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
        return self._puzzle.shape.text_of(self._frame)

    def find(self, glyph: str) -> list[Cell]:
        """The (row, column) of each cell that holds a glyph, from the input's top left."""
        return list(self._frame.find(glyph))

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from .pictures.svg import svg  # Solving should not pay for drawing.

        return svg(self._frame, self._puzzle.look.pieces)


class Run:
    """Every step of one part of an input, by default the first part that it has."""

    def __init__(
        self,
        text: str,
        part: int | None = None,
        *,
        puzzle: str | None = None,
        params: Params | None = None,
        run: int | None = None,
    ) -> None:
        """Where a part searches over many runs, `runs` names them, and `run` picks one."""
        self._solved = finish(solving(Problem(puzzle or "", text, params or {})))
        self.part = self._solved.part_or_first(part)
        if run is not None:
            self._solved = finish(self._solved.with_run(self.part, run))
        found = self._solved.outcomes[self.part].found
        self.runs = dict(found.runs) if found else {}
        self._cursor = Cursor(self._solved.timeline(self.part))
        self.answer = self._cursor.timeline.outcome.answer
        self.last_step = self._cursor.timeline.last_step

    def state(self, step: int) -> State:
        """The state after `step` moves or rounds; IndexError outside 0 to `last_step`."""
        moment = finish(self._cursor.moment(step))
        sentence = self._solved.explain(self.part, moment).sentence
        return State(step, sentence, dict(moment.figures), moment.after, self._solved.puzzle)


def solve(text: str, *, puzzle: str | None = None, params: Params | None = None) -> Solution:
    """The answers to an input; InputError if the text is not one.

    `puzzle` is an id such as "2018-13"; without one, it is told from the text.
    """
    solved = finish(solving(Problem(puzzle or "", text, params or {})))
    return Solution(solved.puzzle.id, solved.answer(1), solved.answer(2), [*solved.notes])


def aocd_solve(year: int, day: int, data: str) -> tuple[Answer | None, Answer | None]:
    """Both answers to that day's puzzle, for the runner of advent-of-code-data."""
    solution = solve(data, puzzle=f"{year}-{day:02}")
    return solution.part1, solution.part2
