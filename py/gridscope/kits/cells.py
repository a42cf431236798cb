"""Sets of cells that move all at once. A set is one integer, with a bit for each cell of a board.

    movers = herd & free.shifted(LEFT)      those with a free cell to their right
    herd = (herd - movers) | movers.shifted(RIGHT)

So a rule reads as it would with Python's sets, and steps a whole grid in a few microseconds.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from ..model.grid import EMPTY, Cell, Direction, Frame, Rect, Region


class Board:
    """The ground that some sets share. What leaves it is lost, unless it `wraps`."""

    def __init__(self, rect: Rect, wraps: bool = False) -> None:
        self.rect, self.wraps, self.width = rect, wraps, rect.width
        self._rectangles: dict[Rect, Cells] = {}
        self._shifts: dict[Direction, list[tuple[int, int]]] = {}
        self.none, self.all = Cells(0, self), self.rectangle(rect)

    def cells(self, frame: Frame, glyphs: str) -> "Cells":
        """Where a frame has one of these glyphs."""
        digits = frame.cut(self.rect, outside="\0").cells.translate(_digits(glyphs))
        return Cells(int(digits[::-1], 2), self)

    def frame(self, layers: Mapping[str, "Cells"]) -> Frame:
        """With each glyph on its cells. No two layers may share a cell."""
        area = self.rect.area
        picture = int.from_bytes(EMPTY.encode() * area)
        for glyph, cells in layers.items():
            change = bytes.maketrans(b"01", bytes([0, ord(glyph) ^ ord(EMPTY)]))
            picture ^= int.from_bytes(f"{cells.bits:0{area}b}".encode().translate(change))
        return Frame(self.rect, picture.to_bytes(area, "little"))

    def rectangle(self, rect: Rect) -> "Cells":
        """Kept for the next call, so not for rectangles that keep changing."""
        if rect not in self._rectangles:
            self._rectangles[rect] = Cells(self.mask(rect), self)
        return self._rectangles[rect]

    def mask(self, rect: Rect) -> int:
        inside = rect.overlap(self.rect)
        if not inside.area:
            return 0
        row = ("1" * inside.width).rjust(self.width, "0")
        return int(row * inside.height, 2) << self.index(inside[:2])

    def index(self, cell: Cell) -> int:
        return (cell[0] - self.rect.top) * self.width + cell[1] - self.rect.left

    def shifts(self, direction: Direction) -> list[tuple[int, int]]:
        """For a move, pairs of some cells and how far their bits go."""
        if direction not in self._shifts:
            top, left, bottom, right = self.rect
            downs, rights = (
                {way % side, way % side - side} if self.wraps else {way}
                for way, side in zip(direction, (self.rect.height, self.width), strict=True)
            )
            self._shifts[direction] = [
                (mask, down * self.width + across)
                for down in downs
                for across in rights
                if (
                    mask := self.mask(
                        Rect(top - down, left - across, bottom - down, right - across)
                    )
                )
            ]
        return self._shifts[direction]


class Cells(Region):
    __slots__ = ("bits", "board")

    def __init__(self, bits: int, board: Board) -> None:
        self.bits, self.board = bits, board

    def __and__(self, other: "Cells") -> "Cells":
        return Cells(self.bits & other.bits, self.board)

    def __or__(self, other: "Cells") -> "Cells":
        return Cells(self.bits | other.bits, self.board)

    def __xor__(self, other: "Cells") -> "Cells":
        return Cells(self.bits ^ other.bits, self.board)

    def __sub__(self, other: "Cells") -> "Cells":
        return Cells(self.bits ^ (self.bits & other.bits), self.board)

    def __invert__(self) -> "Cells":
        return Cells(self.bits ^ self.board.all.bits, self.board)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, cell: object) -> bool:
        board = self.board
        on_board = isinstance(cell, tuple) and board.rect.holds(cell)
        return on_board and bool(self.bits >> board.index(cell) & 1)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[Cell]:
        """In reading order."""
        return Frame(self.board.rect, f"{self.bits:b}".encode()[::-1]).find("1")

    def within(self, rect: Rect) -> "Cells":
        return Cells(self.bits & self.board.mask(rect), self.board)

    def shifted(self, direction: Direction) -> "Cells":
        bits = 0
        for mask, distance in self.board.shifts(direction):
            moving = self.bits & mask
            bits |= moving << distance if distance > 0 else moving >> -distance
        return Cells(bits, self.board)

    def on(self, board: Board) -> "Cells":
        """The same cells on another board, as sets can be combined only on one."""
        return board.cells(self.board.frame({"#": self}), "#")


@cache
def _digits(glyphs: str) -> bytes:
    return bytes(b"01"[chr(code) in glyphs] for code in range(256))
