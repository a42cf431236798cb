"""What a right run comes to in the end, and the ways in which a variable may hold that.

Something spreads, such as water or light; or pieces go straight to their last places. It is
compared only on the cells that it could cover, so it does not matter what else a variable holds.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import product
from math import sqrt
from typing import NamedTuple

from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.printing import Printing
from ...model.tasks import Task
from ...model.timeline import Cursor
from ...solved import Solved
from .layers import Placement
from .placing import BEYOND_CHANCE, BEYOND_LUCK, USUAL_PLACEMENTS, by_landmarks, correlation
from .trace import Changes, Point, each

_MOST_LABELS = 6  # of one variable, that are tried as a kind of piece
_NEARLY_ALL = 0.9  # Pieces may share cells.
_FEWEST_LEFT = 12  # cells, which by luck would not all be ones that can be covered
# A loop over the rows may start at any of the first.
_GATHERED_PLACEMENTS = [*USUAL_PLACEMENTS[:2], *(Placement(offset=(top, 0)) for top in (-1, 1))]

_Way = tuple[str | None, bool, Placement, str | None]  # as in a `Holder`, from its label on


class Sign(IntEnum):
    """Why a variable is taken for the state, weakest first."""

    COUNTED = 1  # The program's own answer is the number of its cells.
    HALF_RIGHT = 2  # Its pieces are in the right rows, or in the right columns.
    SPELT = 3  # It has the puzzle's own glyphs.
    SPELT_AND_COUNTED = 4
    ALIKE = 5
    ALIKE_AND_COUNTED = 6
    EXACT = 7


class Holder(NamedTuple):
    """Where a program has the cells that one thing has spread to."""

    glyphs: str
    scope: str
    returns: int  # of that scope, as far as they were counted
    which: int  # of those
    variable: str
    label: str | None  # None for all but ground
    is_rest: bool  # whether it has the cells that are left instead
    placement: Placement
    landmark: str | None  # the label of the fixed pieces, if it is laid by them
    is_gathered: bool  # whether its scope is a loop, whose turns each have a cell or a row
    sign: Sign = Sign.EXACT

    @property
    def place(self) -> tuple[str, int, str]:
        return self.scope, self.which, self.variable


class Spread:
    """Of one thing in the right run."""

    def __init__(
        self, glyphs: str, covers: str, frames: list[Frame], printing: Printing, answer: object
    ) -> None:
        """The frames are the first, an early one and the last. The answer is the right one."""
        self.glyphs, self.first, self._covers = glyphs, (first := frames[0]), covers
        self.landmarks = {cell for glyph in printing.landmark for cell in first.find(glyph)}
        # Above and below the landmarks, programs start and stop where they like.
        rows = Rect.around(self.landmarks) if self.landmarks else first.rect
        self._rect = first.rect._replace(top=rows.top, bottom=rows.bottom)
        self.room = sum(map(first.cut(self._rect).cells.count, self._covers.encode()))
        # Only pieces that move are there from the start.
        self.start, self.early, self.reached = (
            self.coverable(cell for glyph in glyphs for cell in each.find(glyph)) for each in frames
        )
        self._is_counted = not self.start and answer == len(self.reached)

    def of(self, holder: Holder, pieces: Changes) -> set[Cell]:
        """As the program has it."""
        cells = self.coverable(self._laid(holder, pieces))
        if holder.is_rest:
            return {cell for glyph in self._covers for cell in self.first.find(glyph)} - cells
        return cells

    def _laid(self, holder: Holder, pieces: Changes) -> set[Cell]:
        placement = holder.placement
        if holder.landmark and (fixed := _points(pieces, holder.landmark)):
            placement = by_landmarks(placement, fixed, self.landmarks, 0) or placement
        return set(placement.cells(_points(pieces, holder.label), 0))

    def is_counted_by(self, answer: object, holder: Holder, pieces: Changes) -> bool:
        """Whether the program's own answer is the number of these cells."""
        if not self._is_counted:
            return False
        if holder.is_rest:
            return answer == len(self.of(holder, pieces))
        rows = range(self._rect.top, self._rect.bottom)
        return answer == sum(row in rows for row, _ in self._laid(holder, pieces))

    def has_only_leavings(self, holder: Holder, pieces: Changes) -> bool:
        """Whether each of its cells is one that could have been covered."""
        left = set(holder.placement.cells(_points(pieces, holder.label), 0))
        return 0 < len(self.coverable(left)) == len(left)

    def is_right_on_one_axis(self, theirs: set[Cell]) -> bool:
        """Of pieces that move: a fault seldom spoils both their rows and their columns."""
        for axis in (0, 1) if len(self.start) >= _FEWEST_LEFT else ():
            lines = (Counter(cell[axis] for cell in each) for each in (theirs, self.reached))
            shared = (next(lines) & next(lines)).total()
            if shared >= _NEARLY_ALL * max(len(theirs), len(self.reached)):
                return True
        return False

    def likeness(self, theirs: set[Cell]) -> float:
        """How well they correlate with ours; 0 if luck could do as well."""
        likeness = correlation(theirs, self.reached, self.room)
        if len(self.reached) < BEYOND_CHANCE or not likeness:
            return 0
        if theirs == self.reached:
            outline = Rect.around(theirs)  # Any loop over a row or a column has a line.
            return int(min(outline.height, outline.width) > 1)
        return likeness if likeness * sqrt(self.room) >= BEYOND_LUCK else 0

    def is_spelt_as_ours(self, holder: Holder, pieces: Changes) -> bool:
        """Whether its glyphs and what stands around them show it, however wrong it is."""
        if holder.is_rest:
            is_ours = (self.glyphs, holder.label) == (EMPTY, self._covers)
            are_many = _FEWEST_LEFT <= len(_points(pieces, holder.label)) < self.room
            return is_ours and are_many and self.has_only_leavings(holder, pieces)
        new = {label for label in set(pieces[2::3]) if label.encode() not in self.first.cells}
        is_all_new = holder.label is None and set() < new <= set(self.glyphs)
        if not holder.landmark or not (is_all_new or holder.label == self.glyphs):
            return False
        fixed = _points(pieces, holder.landmark)
        placement = by_landmarks(holder.placement, fixed, self.landmarks, 0)
        return placement is not None and set(placement.cells(fixed, 0)) == self.landmarks

    def ways(self, pieces: Changes, is_gathered: bool) -> Iterator[_Way]:
        if is_gathered:
            yield from ((None, False, way, None) for way in _GATHERED_PLACEMENTS)
            return
        counts = Counter(pieces[2::3])
        labels = [None, *(label for label, _ in counts.most_common(_MOST_LABELS))]
        laid: list[tuple[Placement, str | None]] = [(way, None) for way in USUAL_PLACEMENTS]
        fixed = [label for label in labels[1:] if counts[label] == len(self.landmarks)]
        laid[:0] = product(USUAL_PLACEMENTS[:2], fixed)
        # Among landmarks, each program has its own extent. One row is some text, and no board.
        can_be_rest = not (self.landmarks or self.start) and (any(pieces[::3]) or not pieces)
        for label, is_rest, (way, landmark) in product(labels, {False, can_be_rest}, laid):
            yield label, is_rest, way, landmark

    def coverable(self, cells: Iterable[Cell]) -> set[Cell]:
        return {at for at in filter(self._rect.holds, cells) if self.first.at(at) in self._covers}


def spreads_in(solved: Solved, part: int) -> Task[list[Spread]]:
    cursor, last, frames = Cursor(solved.timeline(part)), solved.outcomes[part].answer_step, []
    for step in (0, min(BEYOND_CHANCE, last), last):
        frames.append((yield from cursor.frame(step)))
    printing, answer = solved.puzzle.printing, solved.answer(part)
    return [Spread(*each, frames, printing, answer) for each in printing.ends_of(part).items()]


def _points(pieces: Changes, label: str | None) -> list[Point]:
    return [point for point, held in each(pieces) if label in (None, held)]
