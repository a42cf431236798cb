"""Logs that show the state through windows of their own choice, which may change as they go.

Each grid has to be placed first. What cannot be placed for sure is never blamed: it is counted,
and the summary says that it went unchecked.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...model.grid import Cell
from ...model.tasks import Progress, Task
from ...model.words import counted
from ..logs import LogError
from ..logs.blocks import Block, Lines, check_size
from . import Judge

_MOST_IN_VAIN = 200  # grids in a row that cannot be placed; each costs a search


class Shortfall(NamedTuple):
    """How the filled cells of a window stand to the order in which a pile grows."""

    step: int  # the last up to which all in the window is there
    lacking: int | None  # the first step of which something in the window is not
    surplus: int  # filled cells that no step up to `step` accounts for


def shortfall(steps: Mapping[Cell, int], filled: list[Cell], empty: list[Cell]) -> Shortfall:
    lacking = min((steps[cell] for cell in empty if cell in steps), default=None)
    right = [step for cell in filled if (step := steps.get(cell)) and step < (lacking or step + 1)]
    return Shortfall(max(right, default=0), lacking, len(filled) - len(right))


class WindowJudge(Judge):
    advice = ""  # how to print a grid that can be placed

    def __init__(self) -> None:
        self.count = 0  # of frames with no fault
        self._lines, self._line = Lines(), 0
        self._rows: list[str] = []
        self._placed = self._unplaced = self._in_vain = 0
        self._first_unplaced = 0  # its line

    def row(self, line: str) -> str | None:
        """What is kept of a line that may be a row of a grid."""
        raise NotImplementedError

    def take(self, block: Block) -> Task[bool]:
        """Judge a grid, whose rows may differ in length, and say whether it could be placed."""
        raise NotImplementedError

    def remarks(self) -> list[str]:
        """On a log with no wrong frame."""
        raise NotImplementedError

    def read(self, text: str, ending: bool) -> Task[None]:
        lines = [*self._lines.close(), ""] if ending else self._lines.feed(text)
        for block in self._blocks(lines):
            if self._in_vain < _MOST_IN_VAIN and (yield from self.take(block)):
                self._placed, self._in_vain = self._placed + 1, 0
            else:
                self._unplaced, self._in_vain = self._unplaced + 1, self._in_vain + 1
                self._first_unplaced = self._first_unplaced or block.line
            if self.fault:
                self.fault = self.fault._replace(summary=self._with_caveat(self.fault.summary))
                return
            yield Progress("Frame", self.count)

    def all_right(self) -> str:
        if not (self._placed or self._unplaced):
            raise LogError(f"There is no grid of this puzzle in this log. {self.advice}")
        if not self._placed:
            raise LogError(
                f"This log cannot be judged: none of its grids, from line {self._first_unplaced:,} "
                f"on, can be placed for sure in a run of this input. {self.advice}"
            )
        checked = f"No wrong frame among {counted(self.count, 'frame')}."
        return self._with_caveat(" ".join([checked, *self.remarks()]))

    def _with_caveat(self, summary: str) -> str:
        if not self._unplaced:
            return summary
        return (
            f"{summary} {counted(self._unplaced, 'grid')} could not be placed for sure, and went "
            f"unchecked; the first is at line {self._first_unplaced:,}. {self.advice}"
        )

    def _blocks(self, lines: list[str]) -> Iterator[Block]:
        for line in lines:
            self._line += 1
            if (row := self.row(line)) is not None:
                self._rows.append(row)
                check_size(len(self._rows), len(row))
            elif self._rows:
                rows, self._rows = self._rows, []
                if len(rows) > 1:  # A lone line is a rule or a header.
                    yield Block(rows, self._line - len(rows))
