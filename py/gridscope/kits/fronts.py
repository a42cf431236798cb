"""Breadth-first search on Cells, a whole front at a time.

    2 1 2 3
    1 0 # 4      Each front is the one before, moved all four ways, less what was reached already.
    2 1 2 3

So it finds all the nearest goals at once, and a rule can break the tie between them in the open.
"""

from functools import lru_cache
from typing import NamedTuple

from ..model.grid import Cell, Rect
from .cells import Board, Cells

_REMEMBERED = 2048  # searches; the runs of one input often open with the same ones


class Nearest(NamedTuple):
    goals: Cells  # none, if none can be reached
    distance: int  # or how far the search went in vain


class Fronts:
    """Searches on one board, which does not wrap."""

    def __init__(self, board: Board) -> None:
        top, left, bottom, right = board.rect
        self._board, self._all = board, board.all.bits
        self._inner = board.mask(Rect(top, left + 1, bottom, right))  # all with a cell to the left

    def only(self, cell: Cell) -> Cells:
        return Cells(1 << self._board.index(cell), self._board)

    def first(self, cells: Cells) -> Cell:
        """In reading order."""
        row, column = divmod((cells.bits & -cells.bits).bit_length() - 1, self._board.width)
        return self._board.rect.top + row, self._board.rect.left + column

    def beside(self, cells: Cells) -> Cells:
        bits, width, inner = cells.bits, self._board.width, self._inner
        spread = bits << width | bits >> width | bits << 1 & inner | (bits & inner) >> 1
        return Cells(spread & self._all, self._board)

    def nearest(self, start: Cells, goals: Cells, through: Cells) -> Nearest:
        board = self._board
        bits, distance = _nearest(start.bits, goals.bits, through.bits, board.width, self._inner)
        return Nearest(Cells(bits, board), distance)


@lru_cache(maxsize=_REMEMBERED)
def _nearest(front: int, goals: int, ground: int, width: int, inner: int) -> tuple[int, int]:
    distance, ground = 0, ground & ~front
    while goals and front and not front & goals:
        spread = front << width | front >> width | front << 1 & inner | (front & inner) >> 1
        front = spread & ground
        ground ^= front
        distance += 1
    return front & goals, distance
