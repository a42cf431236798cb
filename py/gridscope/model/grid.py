"""Cells, rectangles and frames. Rows and columns count from the top left of the input."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

Cell = tuple[int, int]  # row, column
Direction = tuple[int, int]

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
ARROWS = {"^": UP, "v": DOWN, "<": LEFT, ">": RIGHT}
COMPASS = {UP: "north", DOWN: "south", LEFT: "west", RIGHT: "east"}
EMPTY = "."


def ahead(cell: Cell, direction: Direction, distance: int = 1) -> Cell:
    return cell[0] + direction[0] * distance, cell[1] + direction[1] * distance


def opposite(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


def turned(direction: Direction, quarters: int) -> Direction:
    """Turned right so many times; left if that is below 0."""
    down, right = direction
    return (direction, (right, -down), (-down, -right), (-right, down))[quarters % 4]


class Rect(NamedTuple):
    """The cells from (top, left) up to, but not including, (bottom, right)."""

    top: int
    left: int
    bottom: int
    right: int

    @staticmethod
    def around(cells: Iterable[Cell]) -> "Rect":
        rows, columns = zip(*cells, strict=True)
        return Rect(min(rows), min(columns), max(rows) + 1, max(columns) + 1)

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def area(self) -> int:
        return self.height * self.width

    @property
    def centre(self) -> tuple[float, float]:
        return (self.top + self.bottom) / 2, (self.left + self.right) / 2

    def holds(self, cell: Cell) -> bool:
        return self.top <= cell[0] < self.bottom and self.left <= cell[1] < self.right

    def grown(self, margin: int) -> "Rect":
        top, left, bottom, right = self
        return Rect(top - margin, left - margin, bottom + margin, right + margin)

    def union(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def overlap(self, other: "Rect") -> "Rect":
        """The cells in both; its area is 0 when there are none."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Rect(top, left, max(top, bottom), max(left, right))


class Region(Collection[Cell]):
    """Many cells, of which those in a rectangle can be had without going through them all."""

    __slots__ = ()

    @abstractmethod
    def within(self, rect: Rect) -> Collection[Cell]: ...


class Frame(NamedTuple):
    """A state in the puzzle's own glyphs: one byte for each cell of `rect`, row after row."""

    rect: Rect
    cells: bytes

    @staticmethod
    def of(rows: Sequence[str]) -> "Frame":
        return Frame(Rect(0, 0, len(rows), len(rows[0])), "".join(rows).encode())

    @staticmethod
    def drawn(rect: Rect, glyphs: Iterable[tuple[Cell, str]]) -> "Frame":
        """Empty ground with the given glyphs on it."""
        return Frame(rect, EMPTY.encode() * rect.area).painted(glyphs)

    def at(self, cell: Cell, outside: str = EMPTY) -> str:
        top, left, bottom, right = self.rect
        row, column = cell
        if top <= row < bottom and left <= column < right:
            return chr(self.cells[(row - top) * (right - left) + column - left])
        return outside

    def find(self, glyph: str) -> Iterator[Cell]:
        """The cells that hold a glyph, in reading order."""
        code, width, index = ord(glyph), self.rect.width, -1
        while (index := self.cells.find(code, index + 1)) >= 0:
            yield self.rect.top + index // width, self.rect.left + index % width

    def nearest(self, glyph: str, cell: Cell) -> Cell | None:
        """A cell with this glyph, in the smallest of ever larger squares that holds one."""
        reach = 1
        while glyph.encode() in self.cells:
            square = self.cut(Rect.around([cell]).grown(reach).overlap(self.rect))
            if found := min(square.find(glyph), key=lambda at: dist(at, cell), default=None):
                return found
            reach *= 2
        return None

    def rows(self) -> list[bytes]:
        width = self.rect.width or 1
        return [self.cells[start : start + width] for start in range(0, len(self.cells), width)]

    def text(self) -> str:
        return b"\n".join(self.rows()).decode()

    def cut(self, rect: Rect, outside: str = EMPTY) -> "Frame":
        """The same state seen through another rectangle."""
        if rect == self.rect:
            return self
        fill, shared, width = outside.encode(), self.rect.overlap(rect), self.rect.width
        if not shared.area:
            return Frame(rect, fill * rect.area)
        before, after = fill * (shared.left - rect.left), fill * (rect.right - shared.right)
        first = (shared.top - self.rect.top) * width + shared.left - self.rect.left
        starts, length = range(first, first + shared.height * width, width), shared.width
        middle = (after + before).join([self.cells[start : start + length] for start in starts])
        above = fill * (rect.width * (shared.top - rect.top))
        below = fill * (rect.width * (rect.bottom - shared.bottom))
        return Frame(rect, b"".join((above, before, middle, after, below)))

    def mismatches(self, other: "Frame") -> "Frame":
        """On the ground of both, with a byte of 0 where they agree."""
        rect = self.rect.union(other.rect) if other.cells else self.rect
        one, another = (int.from_bytes(frame.cut(rect).cells) for frame in (self, other))
        return Frame(rect, (one ^ another).to_bytes(rect.area))

    def differing(self, other: "Frame") -> list[Cell]:
        rect, cells = self.mismatches(other)
        return list(Frame(rect, cells.translate(b"." + b"#" * 255)).find("#"))

    def cropped(self) -> "Frame":
        """The frame without its empty margins."""
        empty = EMPTY.encode()
        used = [(number, row) for number, row in enumerate(self.rows()) if row.strip(empty)]
        if not used:
            return Frame(Rect(0, 0, 0, 0), b"")
        top, left, _, right = self.rect
        start = right - max(len(row.lstrip(empty)) for _, row in used)
        end = left + max(len(row.rstrip(empty)) for _, row in used)
        return self.cut(Rect(top + used[0][0], start, top + used[-1][0] + 1, end))

    def painted(self, glyphs: Iterable[tuple[Cell, str]]) -> "Frame":
        """A copy with new glyphs in some cells; those outside the frame are left out."""
        cells, (top, left, bottom, right) = bytearray(self.cells), self.rect
        for (row, column), glyph in glyphs:
            if top <= row < bottom and left <= column < right:
                cells[(row - top) * (right - left) + column - left] = ord(glyph)
        return Frame(self.rect, bytes(cells))
