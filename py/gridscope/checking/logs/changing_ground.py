"""Logs of a puzzle whose endless ground changes, so that no glyph tells where the pieces end.

Right programs print any margin, and some have false cells in it which they never count. So a frame
is laid where it fits best, and is compared only on the ground that the pieces can have reached.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

from ...model.grid import EMPTY, Frame, Rect
from ...model.tasks import Task
from ..difference import Difference
from .right_run import RightRun

_OFF_CENTRE = sorted(product((0, -1, 1), repeat=2), key=any)  # Most margins are even, or nearly.
# Scraps from the middle of some rows vote on where a printed window lies.
_TELLING_ROWS, _TELLING_CELLS, _LIKELY_PLACES = 12, 16, 6
_MOST_PLACES = 50  # A row that is found more often says nothing of where the frame lies.


class ChangingGround(RightRun):
    def frame(self, step: int) -> Task[Frame]:
        """Without the rim that stands for the ground."""
        frame = yield from super().frame(step)
        return frame.cut(frame.rect.grown(-1))

    def place(self, step: int, theirs: Frame, fragment: bool = False) -> Task[Rect | None]:
        fits = _fits(step, (yield from self.frame(step)), theirs)
        return next((rect for rect, fit in fits if fit.expected == fit.theirs), None)

    def difference(self, step: int, theirs: Frame) -> Task[Difference]:
        fits = _fits(step, (yield from self.frame(step)), theirs)
        return min((fit for _, fit in fits), key=Difference.distance)

    def _known_place(self, theirs: Frame) -> Rect:
        return _centred(theirs.rect, self.extent)


def _fits(step: int, expected: Frame, theirs: Frame) -> Iterator[tuple[Rect, Difference]]:
    """Also with the negative, as some programs keep the cells that differ from the ground."""
    glyphs = bytes({*expected.cells, ord(EMPTY)})
    negative = expected._replace(
        cells=expected.cells.translate(bytes.maketrans(glyphs, glyphs[::-1]))
    )
    centred = _centred(theirs.rect, expected.rect)
    near = [_moved(centred, down, right) for down, right in _OFF_CENTRE]
    most = centred.overlap(expected.rect).area
    for frame in (expected, negative):
        for rect in dict.fromkeys([*near, *_by_rows(frame, theirs)]):
            shared = rect.overlap(frame.rect)
            if 2 * shared.area > most:  # A scrap would fit anywhere.
                yield (
                    rect,
                    Difference(step, frame.cut(shared), theirs._replace(rect=rect).cut(shared)),
                )


def _by_rows(expected: Frame, theirs: Frame) -> list[Rect]:
    """The places at which most scraps of either frame are found in the other."""
    votes = Counter(_offsets(theirs, expected))
    votes.update((-down, -right) for down, right in _offsets(expected, theirs))
    return [_moved(theirs.rect, *offset) for offset, _ in votes.most_common(_LIKELY_PLACES)]


def _offsets(source: Frame, target: Frame) -> Iterator[tuple[int, int]]:
    """How far the middle of one of the source's rows must move to lie on its like in the target."""
    rows, start = source.rows(), max(0, source.rect.width - _TELLING_CELLS) // 2
    for number in range(0, len(rows), max(1, len(rows) // _TELLING_ROWS)):
        if len(set(scrap := rows[number][start : start + _TELLING_CELLS])) > 1:
            for found in islice(re.finditer(re.escape(scrap), target.cells), _MOST_PLACES):
                row, column = divmod(found.start(), target.rect.width)
                down, right = target.rect.top - source.rect.top, target.rect.left - source.rect.left
                yield down + row - number, right + column - start


def _centred(rect: Rect, on: Rect) -> Rect:
    top, left = on.top + (on.height - rect.height) // 2, on.left + (on.width - rect.width) // 2
    return Rect(top, left, top + rect.height, left + rect.width)


def _moved(rect: Rect, down: int, right: int) -> Rect:
    return Rect(rect.top + down, rect.left + right, rect.bottom + down, rect.right + right)
