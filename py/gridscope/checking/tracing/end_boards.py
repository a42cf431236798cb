"""A program's board where only its end is known."""

from ...model.grid import EMPTY, Cell, Frame
from ...model.tasks import Task
from ...model.timeline import Cursor
from ..difference import Difference
from .ends import Mismatch
from .their_board import TheirBoard


class EndBoard(TheirBoard):
    """The right run without the cells that the program never reaches; then its own end."""

    def __init__(self, found: list[Mismatch], last_step: int) -> None:
        super().__init__(last_step)
        self._found, self._last_step = found, last_step

    def frame(self, step: int, right: Frame) -> Frame:
        """What spreads later lies within what spreads first, as still water does in wet sand."""
        glyphs: dict[Cell, str] = {}
        wider: Mismatch | None = None
        for found in self._found:
            spread, lacking, extra, *_ = found
            for cell in (cell for cell in lacking if right.at(cell) in spread.glyphs):
                glyphs[cell] = spread.first.at(cell)
                if wider and cell in wider.spread.reached and cell not in wider.lacking:
                    glyphs[cell] = wider.spread.glyphs[0]
            if step >= self._last_step:
                glyphs |= dict.fromkeys(extra, spread.glyphs[0])
            wider = found
        return right.painted(glyphs.items())

    def first_difference(self, cursor: Cursor) -> Task[Difference | None]:
        """A cell that is reached stays so, and so the step can be found by halving."""
        if not any(each.lacking or each.extra for each in self._found):
            return None
        low, high = 0, self._last_step
        while low < high:
            right = yield from cursor.frame(middle := (low + high) // 2)
            low, high = (middle + 1, high) if self.frame(middle, right) == right else (low, middle)
        right = yield from cursor.frame(low)
        return Difference.between(low, right, self.frame(low, right))


class LastBoard(TheirBoard):
    """Of pieces that go straight to their last places: nothing is known of the steps between."""

    def __init__(self, found: list[Mismatch], last_step: int) -> None:
        super().__init__(last_step)
        self._found, self._last_step = found, last_step

    def frame(self, step: int, right: Frame) -> Frame | None:
        return self._last_frame(right) if step == self._last_step else None

    def first_difference(self, cursor: Cursor) -> Task[Difference | None]:
        right = yield from cursor.frame(self._last_step)
        theirs = self._last_frame(right)
        return None if theirs == right else Difference.between(self._last_step, right, theirs)

    def _last_frame(self, right: Frame) -> Frame:
        ((spread, lacking, extra, *_),) = self._found
        glyphs = dict.fromkeys(lacking, EMPTY) | dict.fromkeys(extra, spread.glyphs[0])
        return right.painted(glyphs.items())
