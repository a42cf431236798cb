"""Neighbours, counted for all cells at once. The counts are binary, with a set for each digit.

    cells    counts      fours    twos     ones
    ##.      2 2 1       ...      ##.      ..#
    #..      3 4 2   =   .#.      #.#      #..
    .#.      2 1 1       ...      #..      .##

So adding the set of those with a neighbour to the north, say, takes a few operations on integers.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.grid import COMPASS, Cell, Direction
from ..model.mistakes import Mistakes
from ..model.reasons import STILL
from ..model.rules import Rules
from .cells import Board, Cells

EIGHT_WAYS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


class Counts:
    """For each cell of a board, how many of some sets hold it."""

    def __init__(self, board: Board, sets: Iterable[Cells]) -> None:
        self._board = board
        self._digits: list[int] = []  # the lowest first
        digits = self._digits
        for cells in sets:
            carry = cells.bits
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
            if carry:
                digits.append(carry)

    def at_least(self, count: int) -> Cells:
        # From the lowest digit up, so that a higher one overrules those before it.
        enough = self._board.all.bits
        for place, digit in enumerate(self._digits):
            enough = enough & digit if count >> place & 1 else enough | digit
        return self._board.none if count >> len(self._digits) else Cells(enough, self._board)

    def exactly(self, count: int) -> Cells:
        return self.at_least(count) - self.at_least(count + 1)

    def at(self, cell: Cell) -> int:
        digits = enumerate(self._digits)
        return sum(1 << place for place, digit in digits if cell in Cells(digit, self._board))


def beside(cells: Cells, way: Direction) -> Cells:
    """The cells from which a step this way leads to one of `cells`."""
    return cells.shifted((-way[0], -way[1]))


@dataclass(frozen=True)
class Neighbourhood:
    """Where each cell looks."""

    ways: tuple[Direction, ...] = EIGHT_WAYS
    beside: Callable[[Cells, Direction], Cells] = beside

    def count(self, cells: Cells) -> Counts:
        return Counts(cells.board, [self.beside(cells, way) for way in self.ways])

    def count_in_sight(self, cells: Cells, through: Cells) -> Counts:
        """Each line of sight ends at the first cell that it cannot go `through`."""
        return Counts(cells.board, [self._seeing(cells, through, way) for way in self.ways])

    def _seeing(self, cells: Cells, through: Cells, way: Direction) -> Cells:
        """A cell with a clear view for some distance sees all that the cell at its end sees."""
        seeing, clear = self.beside(cells, way), self.beside(through, way)
        while clear and way != STILL:
            seeing |= clear & self.beside(seeing, way)
            clear &= self.beside(clear, way)
            way = 2 * way[0], 2 * way[1]
        return seeing


# What follows is for mistakes.

IN_PLACE = "The grid is changed while it is read"


def counted_in_place(rule: Callable[..., Sequence[Cells]], *before: Cells) -> list[Counts]:
    """The neighbours of each kind that a scan in reading order finds, if it changes cells at once.

    From those counts, `rule` gives each kind's new cells. A cell depends on the new state of
    earlier ones only, so a guess at the new state, improved until it holds, is the scan's result.
    """
    after, guess = [*before], None
    while after != guess:
        guess = after
        counts = [
            Counts(old.board, [beside(new if way < STILL else old, way) for way in EIGHT_WAYS])
            for old, new in zip(before, guess, strict=True)
        ]
        after = [*rule(*counts)]
    return counts


def add_miscounts(mistakes: Mistakes, rules: type[Rules[Any]], **more: Any) -> None:
    """The slips that any count of neighbours invites. The rules keep theirs as `around`."""
    mistakes.add(
        "index-minus-one",
        "Index −1 reaches the far side of the grid",
        "In Python and Ruby, row or column −1 is the last one, and no error is raised. "
        "Check that both are at least 0.",
        {"": {"around": Neighbourhood(beside=_beside_by_index)}},
        **more,
    )(rules)
    mistakes.add(
        "counts-itself",
        "A cell is counted among its own neighbours",
        "Two loops from −1 to 1 visit nine cells. Skip the one in the middle.",
        {"": {"around": Neighbourhood((*EIGHT_WAYS, STILL))}},
        **more,
    )(rules)
    mistakes.add(
        "no-diagonals",
        "The diagonals are left out",
        "A cell has eight neighbours: four at its sides and four at its corners.",
        {"": {"around": Neighbourhood(tuple(COMPASS))}},
        **more,
    )(rules)


def _beside_by_index(cells: Cells, way: Direction) -> Cells:
    """An index below 0 counts from the end."""
    (down, right), rect, found = way, cells.board.rect, cells.board.none
    for rows in {down, down + rect.height * (down < 0)}:
        for columns in {right, right + rect.width * (right < 0)}:
            found |= beside(cells, (rows, columns))
    return found
