"""From turn to turn. The map is kept as rows and as columns, so the next block is one `find`."""

from collections.abc import Iterator

from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, Frame

Turn = tuple[int, int, int]  # row, column, and the index of her heading before it

HEADINGS = (UP, RIGHT, DOWN, LEFT)
_BLOCK = ord("#")


class Lanes:
    def __init__(self, lab: Frame) -> None:
        width = lab.rect.width
        self.rows = [bytearray(row) for row in lab.rows()]
        self.columns = [bytearray(lab.cells[x::width]) for x in range(width)]

    def put(self, cell: Cell, glyph: str) -> None:
        y, x = cell
        self.rows[y][x] = self.columns[x][y] = ord(glyph)

    def turns(self, cell: Cell, heading: Direction) -> Iterator[Turn]:
        """Her turns from a pose on, until she leaves, which may be never."""
        (y, x), rows, columns, first = cell, self.rows, self.columns, HEADINGS.index(heading)
        while True:
            if first == 0:
                if not (y := columns[x].rfind(_BLOCK, 0, y) + 1):
                    return
                yield y, x, 0
            if first <= 1:
                if (x := rows[y].find(_BLOCK, x + 1) - 1) < 0:
                    return
                yield y, x, 1
            if first <= 2:
                if (y := columns[x].find(_BLOCK, y + 1) - 1) < 0:
                    return
                yield y, x, 2
            if not (x := rows[y].rfind(_BLOCK, 0, x) + 1):
                return
            yield y, x, 3
            first = 0
