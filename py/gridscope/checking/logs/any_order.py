"""Logs of a puzzle that defines only its end, so that right programs pass through other states.

All that must agree is that a cell which the right run never changes stays as it is.
"""

from ...model.grid import Frame
from ...model.tasks import Task
from ...model.words import counted
from ..difference import Difference
from .blocks import Block
from .drawing import UNREAD
from .right_run import RightRun


class AnyOrder:
    def __init__(self, right_run: RightRun) -> None:
        self.count = 0  # of frames with no fault
        self._right_run = right_run
        self._short_by = 0  # cells in which the latest frame is not the end state

    def take(self, frame: Frame) -> Task[Difference | None]:
        """Where a frame has changed a cell that should never change, if it has."""
        run = self._right_run
        first = yield from run.difference(0, frame)
        last = yield from run.difference(run.answer_step, frame)
        lacking = {cell for cell in last.cells() if last.theirs.at(cell) != UNREAD}
        wrong = [cell for cell in lacking if last.expected.at(cell) == first.expected.at(cell)]
        if wrong:
            mended = last.theirs.painted((cell, last.expected.at(cell)) for cell in wrong)
            return last._replace(expected=mended)
        self.count, self._short_by = self.count + 1, len(lacking)
        return None

    def all_right(self) -> str:
        last = "The last one is the right end state."
        if self._short_by:
            last = (
                f"The last one differs from the end state in {counted(self._short_by, 'cell')}. "
                "If your program had finished there, it stops too early."
            )
        return f"No wrong frame among {counted(self.count, 'frame')}. {_ONLY_THIS} {last}"

    @staticmethod
    def wrong(block: Block, difference: Difference) -> str:
        cells = counted(difference.distance(), "cell")
        return (
            f"The first wrong frame is at line {block.line:,} of the log. It has changed {cells} "
            f"that the right run never changes. {_ONLY_THIS}"
        )


_ONLY_THIS = "Right programs may work in any order here, so frames are not held to steps."
