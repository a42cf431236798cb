"""Logs of a hero who walks over ground that stays as it is.

Right programs draw that in many ways: with a trail or without, in any marks, and with a turn as a
step of its own or not. So frames are not held to steps. Whatever stands on the ground is a mark,
and all that must agree is that each mark lies on the right walk.
"""

from collections import Counter

from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.tasks import Progress, Task
from ...model.words import counted
from ...solved import Solved
from ..difference import Difference
from ..logs.blocks import Block
from ..logs.drawing import Drawing
from ..logs.wording import Unchecked, left_out, unrelated
from .grids import GridJudge

_STEPS_PER_BREATH = 64


class WalkJudge(GridJudge):
    def __init__(self, solved: Solved, part: int) -> None:
        super().__init__(solved, part)
        self.reached = 0  # the furthest step that their marks show
        self._trail = solved.puzzle.printing.trail
        self._firsts: dict[Cell, int] = {}  # the step in which each cell is first stood on
        self._home: Cell = (0, 0)
        self._blank: Frame | None = None  # the ground without the hero, as the log draws it
        self._pieces: set[str] = set()  # what it draws the other pieces in

    @property
    def is_over(self) -> bool:
        """Whether the log has shown the walk's last new cell."""
        return self.count > 0 and self.reached == max(self._firsts.values())

    def take(self, block: Block, drawing: Drawing, ends_log: bool) -> Task[None]:
        assert drawing.window
        found = yield from self._off_the_walk(block, drawing.window)
        if isinstance(found, Unchecked) or (found and self.unchecked[Unchecked.OTHER_RUN]):
            self.set_aside(block, Unchecked.OTHER_RUN)
        elif found:
            self.blame(block, found, self._wrong(block, found))

    def _off_the_walk(self, block: Block, window: Rect) -> Task[Difference | Unchecked | None]:
        """Where a frame has marks off the walk, if it has; or why it cannot be judged."""
        run = self.right_run
        theirs = Frame(window, "".join(block.rows).encode("latin-1", "replace"))
        theirs = theirs.cut(window.overlap(run.extent))
        if not self._firsts:
            yield from self._follow()
        blank = self._blank or (yield from self._learnt(theirs))
        marks = set(Difference(0, blank, theirs).cells()) - {self._home}
        if sum(theirs.at(cell) in self._pieces for cell in marks) == 1:
            return Unchecked.OTHER_RUN
        wrong = marks - self._firsts.keys()
        if not self.count and any(theirs.at(cell) in self._pieces for cell in wrong):
            raise unrelated(block)
        step = self._step_of(marks)
        if wrong and self.is_over and (len(marks) == 1 or step < self.reached):
            return Unchecked.OTHER_RUN  # It has started again, perhaps with a piece not drawn.
        if wrong:
            step = min(step + 1, run.last_step)
            expected = (yield from run.frame(step)).cut(theirs.rect)
            return Difference(step, expected, expected.painted((c, self._trail[0]) for c in wrong))
        self.count, self.reached, self._blank = self.count + 1, max(self.reached, step), blank
        return None

    def _follow(self) -> Task[None]:
        run = self.right_run
        for step in range(run.last_step + 1):
            for cell in (yield from run.frame(step)).find(run.hero):
                self._firsts.setdefault(cell, step)
            if step % _STEPS_PER_BREATH == 0:
                yield Progress("Following the walk, at step", step, run.last_step)
        self._home = next(iter(self._firsts))

    def _learnt(self, theirs: Frame) -> Task[Frame]:
        """Each glyph is drawn in the character that most of its cells off the walk have."""
        start = (yield from self.right_run.frame(0)).painted([(self._home, EMPTY)])
        start = start.cut(theirs.rect)
        off_walk = start.painted((cell, "\0") for cell in self._firsts)
        pairs = Counter(zip(off_walk.cells, theirs.cells, strict=True))
        drawn = {glyph: character for (glyph, character), _ in reversed(pairs.most_common())}
        ground = ord(EMPTY) if ord(EMPTY) in theirs.cells else drawn.get(ord(EMPTY), ord(EMPTY))
        drawn |= {0: ground, ord(EMPTY): ground}
        fixed = set(self.solved.puzzle.look.pieces) - {self.right_run.hero, *self._trail}
        self._pieces = {*map(chr, drawn.values()), *fixed} - {chr(ground)}
        table = bytes.maketrans(bytes(drawn), bytes(drawn.values()))
        return Frame(start.rect, start.cells.translate(table))

    def _step_of(self, marks: set[Cell]) -> int:
        """How far a trail goes without a gap; or where a lone mark is first stood on."""
        if len(marks) == 1:
            return self._firsts.get(min(marks), self.reached)
        step = 0
        for cell, first in self._firsts.items():
            if cell != self._home and cell not in marks:
                break
            step = first
        return step

    def summary(self) -> str:
        how_far = f"as far as {self.name} {self.reached:,} of {self.right_run.last_step:,}"
        summary = (
            f"No wrong frame among {counted(self.count, 'frame')}. Their marks follow the right "
            f"walk {'to its last new cell' if self.is_over else how_far}. {_ONLY_THIS}"
        )
        return " ".join([summary, *left_out(self.unchecked)])

    def _wrong(self, block: Block, difference: Difference) -> str:
        return (
            f"The first frame that leaves the right walk is at line {block.line:,} of the log. It "
            f"marks {counted(difference.distance(), 'cell')} that the walk never reaches, shown "
            f"here at {self.name} {difference.step:,}, which seems nearest. {_ONLY_THIS}"
        )


_ONLY_THIS = "Right programs count turns and draw trails differently, so only cells are compared."
