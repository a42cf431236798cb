"""Where right programs work in any order, only their ends must agree: which cells were reached.

Something spreads, such as water or light. It is compared only on the cells that it could cover, so
that it does not matter what else a variable holds.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from math import sqrt
from typing import NamedTuple

from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.tasks import Progress, Task
from ...model.timeline import Cursor
from ...solved import Solved
from ..difference import Difference
from .layers import Placement
from .placing import BEYOND_CHANCE, BEYOND_LUCK, USUAL_PLACEMENTS, by_landmarks, correlation
from .their_board import TheirBoard
from .trace import Changes, Point, Trace, each, plan_for_ends

_MOST_LABELS = 6  # of one variable, that are tried as a kind of piece
_MOST_HOLDERS = 8  # of one thing
_LEAST_LIKENESS = 0.6  # a correlation, for a variable that is never seen to be right
_FEWEST_LEFT = 12  # cells, which by luck would not all be ones that can be covered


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
    is_exact: bool = False  # whether it had just our cells where it was found


class Spread:
    """Of one thing in the right run."""

    def __init__(self, glyphs: str, first: Frame, last: Frame, solved: Solved) -> None:
        printing = solved.puzzle.printing
        self.glyphs, self.first, self._covers = glyphs, first, printing.spreads[glyphs]
        self.landmarks = {cell for glyph in printing.landmark for cell in first.find(glyph)}
        # Above and below the landmarks, programs start and stop where they like.
        rows = Rect.around(self.landmarks) if self.landmarks else first.rect
        self._rect = first.rect._replace(top=rows.top, bottom=rows.bottom)
        self.room = sum(map(first.cut(self._rect).cells.count, self._covers.encode()))
        self.reached = self.coverable(cell for glyph in glyphs for cell in last.find(glyph))

    def of(self, holder: Holder, pieces: Changes) -> set[Cell]:
        """As the program has it."""
        placement = holder.placement
        if holder.landmark and (fixed := _points(pieces, holder.landmark)):
            placement = by_landmarks(placement, fixed, self.landmarks, 0) or placement
        cells = self.coverable(placement.cells(_points(pieces, holder.label), 0))
        if holder.is_rest:
            return {cell for glyph in self._covers for cell in self.first.find(glyph)} - cells
        return cells

    def likeness(self, theirs: set[Cell]) -> float:
        """How well they correlate with ours; 0 if luck could do as well."""
        likeness = correlation(theirs, self.reached, self.room)
        if len(self.reached) < BEYOND_CHANCE or not likeness:
            return 0
        if theirs == self.reached:
            return 1
        return likeness if likeness * sqrt(self.room) >= BEYOND_LUCK else 0

    def is_spelt_as_ours(self, holder: Holder, pieces: Changes) -> bool:
        """Whether its glyphs and what stands around them show it, however wrong it is."""
        if holder.is_rest:
            left = set(holder.placement.cells(_points(pieces, holder.label), 0))
            is_what_is_left = _FEWEST_LEFT <= len(self.coverable(left)) == len(left) < self.room
            return (self.glyphs, holder.label) == (EMPTY, self._covers) and is_what_is_left
        new = {label for label in set(pieces[2::3]) if label.encode() not in self.first.cells}
        is_all_new = holder.label is None and set() < new <= set(self.glyphs)
        if not holder.landmark or not (is_all_new or holder.label == self.glyphs):
            return False
        fixed = _points(pieces, holder.landmark)
        placement = by_landmarks(holder.placement, fixed, self.landmarks, 0)
        return placement is not None and set(placement.cells(fixed, 0)) == self.landmarks

    def ways(self, pieces: Changes) -> Iterator[tuple[str | None, bool, Placement, str | None]]:
        counts = Counter(pieces[2::3])
        labels = [None, *(label for label, _ in counts.most_common(_MOST_LABELS))]
        laid: list[tuple[Placement, str | None]] = [(way, None) for way in USUAL_PLACEMENTS]
        fixed = [label for label in labels[1:] if counts[label] == len(self.landmarks)]
        laid[:0] = product(USUAL_PLACEMENTS[:2], fixed)
        # Among landmarks, each program has its own extent. One row is some text, and no board.
        can_be_rest = not self.landmarks and (any(pieces[::3]) or not pieces)
        for label, is_rest, (way, landmark) in product(labels, {False, can_be_rest}, laid):
            yield label, is_rest, way, landmark

    def coverable(self, cells: Iterable[Cell]) -> set[Cell]:
        return {at for at in filter(self._rect.holds, cells) if self.first.at(at) in self._covers}


def spreads_in(solved: Solved, part: int) -> Task[list[Spread]]:
    cursor = Cursor(solved.timeline(part))
    first = yield from cursor.frame(0)
    last = yield from cursor.frame(solved.outcomes[part].answer_step)
    return [Spread(glyphs, first, last, solved) for glyphs in solved.puzzle.printing.spreads]


def holders_in(survey: Trace, solved: Solved, part: int, is_right: bool) -> Task[list[Holder]]:
    """Of each thing that spreads. A right run must have it exactly, and may have it in several."""
    found: list[Holder] = []
    others = []
    for other in solved.outcomes.keys() - {part} if not is_right else ():
        if not solved.outcomes[other].found:
            others += yield from spreads_in(solved, other)
    ours = yield from spreads_in(solved, part)
    for spread in ours:
        rivals = [each for each in ours + others if each.reached != spread.reached]
        best: tuple[tuple[float, int], Holder] | None = None
        latest_spelt: list[Holder] = []
        exact: dict[tuple[str, str], Holder] = {}
        for holder, pieces in _candidates(survey, spread):
            yield Progress("Looking for its state", 0)
            likeness = spread.likeness(theirs := spread.of(holder, pieces))
            is_alike = likeness >= (1 if is_right else _LEAST_LIKENESS)
            if not is_alike and (is_right or not spread.is_spelt_as_ours(holder, pieces)):
                continue
            if any(rival.likeness(rival.coverable(theirs)) > likeness for rival in rivals):
                continue
            # What is called once has done all its work when it returns.
            rank = likeness, -holder.returns
            if is_right:
                exact.setdefault((holder.scope, holder.variable), holder._replace(is_exact=True))
            if is_alike and (not best or rank > best[0]):
                best = rank, holder._replace(is_exact=likeness == 1)
            elif holder.returns == 1:
                latest_spelt = [holder]
        likeliest_first = sorted(exact.values(), key=lambda holder: holder.returns)
        found += likeliest_first[:_MOST_HOLDERS] or (best[1:] if best else latest_spelt)
    return found


def _candidates(survey: Trace, spread: Spread) -> Iterator[tuple[Holder, Changes]]:
    for scope, returns in survey.ends.items():
        for index, variables in enumerate(returns):
            for name, pieces in variables.items():
                for way in spread.ways(pieces):
                    yield Holder(spread.glyphs, scope, len(returns), index, name, *way), pieces


def _points(pieces: Changes, label: str | None) -> list[Point]:
    return [point for point, held in each(pieces) if label in (None, held)]


def plan_for(holders: list[Holder]) -> str:
    return plan_for_ends({each.scope for each in holders}, {each.variable for each in holders})


class Mismatch(NamedTuple):
    spread: Spread
    lacking: set[Cell]
    extra: set[Cell]
    holder: Holder


def mismatches(
    trace: Trace, holders: list[Holder], solved: Solved, part: int
) -> Task[list[Mismatch]]:
    """Empty if the program has not ended as it did when the holders were found.

    Of several that were right on another input, some were so by chance. The nearest counts.
    """
    found = []
    for spread in (yield from spreads_in(solved, part)):
        if own := [holder for holder in holders if holder.glyphs == spread.glyphs]:
            if not (seen := list(filter(None, (_mismatch(trace, each, spread) for each in own)))):
                return []
            found.append(min(seen, key=lambda each: len(each.lacking) + len(each.extra)))
    return found


def _mismatch(trace: Trace, holder: Holder, spread: Spread) -> Mismatch | None:
    returns = trace.ends.get(holder.scope, [])
    # The first of several calls did all the work, however many come after it.
    is_first_of_several = returns and holder.which == 0 and holder.returns > 1
    if len(returns) != holder.returns and not is_first_of_several:
        return None
    # An empty container is not read at all.
    theirs = spread.of(holder, returns[holder.which].get(holder.variable, []))
    return Mismatch(spread, spread.reached - theirs, theirs - spread.reached, holder)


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
            spread, lacking, extra, _ = found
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
