"""Logs of a puzzle that defines only its end, so that right programs pass through other states.

All that must agree is that a cell which the right run never changes stays as it is.
"""

from ...model.tasks import Task
from ...model.words import counted
from ..logs.blame import is_related
from ..logs.blocks import Block
from ..logs.drawing import UNREAD, Drawing
from ..logs.wording import unrelated
from .grids import GridJudge

_ONLY_THIS = "Right programs may work in any order here, so frames are not held to steps."


class AnyOrderJudge(GridJudge):
    _short_by = 0  # cells in which the latest frame is not the end state

    def take(self, block: Block, drawing: Drawing, ends_log: bool) -> Task[None]:
        run, frame = self.right_run, drawing.frame(block)
        first = yield from run.difference(0, frame)
        last = yield from run.difference(run.answer_step, frame)
        lacking = {cell for cell in last.cells() if last.theirs.at(cell) != UNREAD}
        wrong = [cell for cell in lacking if last.expected.at(cell) == first.expected.at(cell)]
        if not wrong:
            self.count, self._short_by = self.count + 1, len(lacking)
            return
        mended = last.theirs.painted((cell, last.expected.at(cell)) for cell in wrong)
        difference = last._replace(expected=mended)
        if not self.count and not is_related(difference):
            raise unrelated(block)
        self.blame(
            block,
            difference,
            f"The first wrong frame is at line {block.line:,} of the log. It has changed "
            f"{counted(len(wrong), 'cell')} that the right run never changes. {_ONLY_THIS}",
        )

    def summary(self) -> str:
        last = "The last one is the right end state."
        if self._short_by:
            last = (
                f"The last one differs from the end state in {counted(self._short_by, 'cell')}. "
                "If your program had finished there, it stops too early."
            )
        return f"No wrong frame among {counted(self.count, 'frame')}. {_ONLY_THIS} {last}"
