"""Logs in which each grid is a whole state, drawn in a way that is learnt from the first few."""

from collections import Counter

from ...model.tasks import Progress, Task
from ...solved import Solved
from ..difference import Difference
from ..logs import wording
from ..logs.blocks import Block
from ..logs.changing_ground import ChangingGround
from ..logs.drawing import Drawing
from ..logs.reading import LogReader
from ..logs.right_run import RightRun
from ..logs.wording import Unchecked
from . import Comparison, Judge


class GridJudge(Judge):
    def __init__(self, solved: Solved, part: int) -> None:
        self.solved, self.part, self.name = solved, part, solved.puzzle.step_name
        self.ground = solved.puzzle.look.ground
        self.right_run = (ChangingGround if self.ground == "changing" else RightRun)(solved, part)
        self.count = 0  # of frames with no fault
        self.unchecked: Counter[Unchecked] = Counter()
        self._reader = LogReader(self.right_run)
        self._stray: Block | None = None

    def take(self, block: Block, drawing: Drawing, ends_log: bool) -> Task[None]:
        """Judge a grid of the right size."""
        raise NotImplementedError

    def summary(self) -> str:
        """Of a log with some right frames and no wrong one."""
        raise NotImplementedError

    def parted(self, block: Block, later: list[Block], drawing: Drawing) -> Task[list[Block]]:
        """A block's first frame and the rest, if it holds several."""
        yield from ()
        return [block]

    def read(self, text: str, ending: bool) -> Task[None]:
        waiting = (yield from self._reader.close() if ending else self._reader.feed(text))[::-1]
        while waiting and not self.done and (drawing := self._reader.drawing):
            block, *rest = yield from self.parted(waiting.pop(), waiting[-1:], drawing)
            waiting += rest
            ends_log, window = ending and not waiting, drawing.window
            if drawing.fits(block):
                yield from self.take(block, drawing, ends_log)
            elif ends_log and window and len(block.rows[0]) == window.width:
                self.set_aside(block, Unchecked.CUT_SHORT)
            else:
                self.set_aside(block, Unchecked.OTHER_SIZE)
            yield Progress("Frame", self.count)

    def all_right(self) -> str:
        if self.count:
            return self.summary()
        if self._stray and self.unchecked[Unchecked.OTHER_RUN]:
            raise wording.other_run(self._stray, self.solved, self.part)
        raise wording.nothing_fits(self._reader.stray or self._stray, self.solved, self.part)

    def set_aside(self, block: Block, why: Unchecked) -> None:
        self._stray = self._stray or block
        self.unchecked[why] += 1

    def blame(self, block: Block, difference: Difference, summary: str) -> None:
        if found := self.solved.outcomes[self.part].found:
            if not found.is_chosen:
                raise wording.other_run(block, self.solved, self.part, summary)
            summary += f" The log was held against the run “{found.runs[found.shown]}”."
        self.fault = Comparison(difference, summary)
