"""The right run, and how a printed frame lies on its steps. Steps are made only when asked for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product

from ...model.grid import EMPTY, Frame, Rect
from ...model.tasks import Progress, Task
from ...model.timeline import Cursor
from ...solved import Solved
from ..difference import Difference

_GROUND = EMPTY.encode()
_KEPT_FRAMES = 16  # Rival numberings ask for the same few steps, and going back means a replay.
_MOST_STEPS, _MOST_CELLS = 200_000, 500_000_000  # in one search: either takes some seconds
_TELLING_ROWS = 5  # A frame is placed by its fullest rows; with several, a wrong one does no harm.
_MOST_PLACES = 50  # A row that is found more often says nothing of where the frame lies.
_SIMILAR_SIZE = 3  # cells, each way; a fault seldom moves a crowd's outline further


def pieces(frame: Frame) -> int:
    return len(frame.cells) - frame.cells.count(_GROUND)


class RightRun:
    def __init__(self, solved: Solved, part: int) -> None:
        outcome, look, timeline = solved.outcomes[part], solved.puzzle.look, solved.timeline(part)
        self.last_step, self.answer_step = outcome.last_step, outcome.answer_step
        self.extent, self.endless = outcome.extent, look.is_endless
        self.hero, self.printing = look.hero, solved.puzzle.printing
        self.last_new_step = timeline.length  # Any later one repeats an earlier.
        self.reach = min(_MOST_STEPS, timeline.length + 1, _MOST_CELLS // max(1, self.extent.area))
        self._window: Rect | None = None  # on endless ground, where the last right frame lay
        self._window_moved = False
        self._cursor = Cursor(timeline)
        self._kept: dict[int, Frame] = {}

    def frame(self, step: int) -> Task[Frame]:
        if step not in self._kept:
            if len(self._kept) == _KEPT_FRAMES:
                del self._kept[next(iter(self._kept))]
            self._kept[step] = yield from self._cursor.frame(step)
        return self._kept[step]

    def note_window(self, rect: Rect) -> None:
        """Take the place of a right frame. While they all lie in one, the log has a window."""
        self._window_moved |= self._window not in (None, rect)
        self._window = rect

    def steps_from(self, start: int) -> range:
        """As much of the run as one search covers."""
        return range(start, min(start + self.reach, self.last_step) + 1)

    def place(self, step: int, theirs: Frame, fragment: bool = False) -> Task[Rect | None]:
        """Where a frame shows a step without a fault, if it does.

        It must hold most of the pieces, as a scrap would fit anywhere; unless it lies in the
        window of the frame before, or is known to be a `fragment`.
        """
        expected = yield from self.as_drawn(step, theirs)
        if known := self._known_place(theirs):
            if expected.cut(known).cells == theirs.cells:
                return known
            if not self.endless:
                return None
        if fragment or 2 * pieces(theirs) > pieces(expected):
            for rect in _places_by_rows(expected, theirs, 1):
                if expected.cut(rect).cells == theirs.cells:
                    return rect
        return None

    def first_with(
        self, theirs: Frame, steps: Iterable[int], fragment: bool = False
    ) -> Task[int | None]:
        for step in steps:
            if (yield from self.place(step, theirs, fragment)):
                return step
            yield Progress("Comparing, at step", step, self.last_step)
        return None

    def difference(self, step: int, theirs: Frame) -> Task[Difference]:
        """With the frame placed where it differs least. Outside a window, nothing is compared."""
        expected = yield from self.as_drawn(step, theirs)
        fits = []
        if known := self._known_place(theirs):
            fits.append(Difference(step, expected.cut(known), theirs._replace(rect=known)))
        if self.endless:
            votes = Counter(_places_by_rows(expected, theirs, _TELLING_ROWS))
            places = [rect for rect, _ in votes.most_common(1)] + _corners(expected, theirs)
            fits += [
                Difference.between(step, expected, theirs._replace(rect=rect))
                for rect in dict.fromkeys(places)
            ]
        return min(fits, key=Difference.distance)

    def nearest(self, theirs: Frame, start: int) -> Task[Difference]:
        """The first of the most alike steps, from `start` on."""
        best = yield from self.difference(start, theirs)
        least, outline = best.distance(), theirs.cropped().rect
        anywhere = self._known_place(theirs)
        for step in self.steps_from(start + 1):
            if anywhere or _similar((yield from self.frame(step)).cropped().rect, outline):
                difference = yield from self.difference(step, theirs)
                if (distance := difference.distance()) < least:
                    best, least = difference, distance
            yield Progress("Looking for the nearest step:", step, self.last_step)
        return best

    def as_drawn(self, step: int, theirs: Frame) -> Task[Frame]:
        """Many programs keep the hero apart from the grid, and so do not print it.

        Many also print one character for all the pieces of a kind, whichever way they face.
        """
        if like := self.printing.like:
            frame = like((yield from self._cursor.rules(step)), theirs)
        else:
            frame = yield from self.frame(step)
        hero, alike = self.hero.encode(), self.printing.alike.encode()
        if len(used := bytes(glyph for glyph in alike if glyph in theirs.cells)) == 1:
            as_one = bytes.maketrans(alike, used * len(alike))
            frame = frame._replace(cells=frame.cells.translate(as_one))
        if (stand_ins := self.printing.stand_ins) and (known := self._known_place(theirs)):
            frame = _with_their_choices(frame.cut(known), theirs, stand_ins)
        if hero and hero not in theirs.cells:
            return frame._replace(cells=frame.cells.replace(hero, _GROUND))
        return frame

    def _known_place(self, theirs: Frame) -> Rect | None:
        if not self.endless:
            return theirs.rect
        window, rect = self._window, theirs.rect
        same_size = window and (window.height, window.width) == (rect.height, rect.width)
        return window if same_size and not self._window_moved else None


def _with_their_choices(expected: Frame, theirs: Frame, stand_ins: Mapping[str, str]) -> Frame:
    """The expected frame, with their glyph in each cell that may be printed so."""
    ours, free = int.from_bytes(expected.cells), 0
    for glyph, others in stand_ins.items():
        free |= _mask(expected, glyph) & _mask(theirs, others)
    cells = ours ^ ((ours ^ int.from_bytes(theirs.cells)) & free)
    return expected._replace(cells=cells.to_bytes(len(expected.cells)))


def _mask(frame: Frame, glyphs: str) -> int:
    """A full byte for each cell that holds one of these glyphs."""
    table = bytearray(256)
    for code in glyphs.encode():
        table[code] = 255
    return int.from_bytes(frame.cells.translate(table))


def _places_by_rows(expected: Frame, theirs: Frame, count: int) -> Iterator[Rect]:
    """The places at which one of a frame's fullest rows is found in the expected frame."""
    rows, (height, width) = theirs.rows(), (theirs.rect.height, theirs.rect.width)
    for number in sorted(range(height), key=lambda n: rows[n].count(_GROUND))[:count]:
        if core := rows[number].strip(_GROUND):
            for index in islice(occurrences(core, expected.cells), _MOST_PLACES):
                row, column = divmod(index, expected.rect.width)
                top = expected.rect.top + row - number
                left = expected.rect.left + column - rows[number].index(core)
                yield Rect(top, left, top + height, left + width)


def occurrences(part: bytes, whole: bytes) -> Iterator[int]:
    index = -1
    while (index := whole.find(part, index + 1)) >= 0:
        yield index


def _corners(expected: Frame, theirs: Frame) -> list[Rect]:
    """The places at which the two outlines share a corner."""
    goal, outline, rect = expected.cropped().rect, theirs.cropped().rect, theirs.rect
    downs = (goal.top - outline.top, goal.bottom - outline.bottom)
    rights = (goal.left - outline.left, goal.right - outline.right)
    return [
        Rect(rect.top + down, rect.left + right, rect.bottom + down, rect.right + right)
        for down, right in product(downs, rights)
    ]


def _similar(one: Rect, other: Rect) -> bool:
    return max(abs(one.height - other.height), abs(one.width - other.width)) <= _SIMILAR_SIZE
