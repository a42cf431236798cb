"""A rectangle of cells as one integer: the cell at (row, column) is bit row × width + column.

Rectangles here start and end on multiples of 8 columns, so that each row is whole bytes and the
work of cutting and pasting is done by byte slices.
"""

import re
from collections.abc import Iterator
from copy import copy
from functools import reduce
from operator import or_

from ..model.grid import Frame, Rect

_TO_DIGITS = bytes.maketrans(b".#", b"01")
_TO_GLYPHS = bytes.maketrans(b"01", b".#")
_ROOM_TO_GROW = 16  # cells on each side

# Clusters nearer than about 24 cells are cheaper to step together than apart.
_ROW_RUNS = re.compile(rb"[^\0]+(?:\0{1,24}[^\0]+)*")
_BYTE_COLUMN_RUNS = re.compile(rb"[^\0]+(?:\0{1,2}[^\0]+)*")


def aligned(rect: Rect) -> Rect:
    return Rect(rect.top, rect.left // 8 * 8, rect.bottom, -(-rect.right // 8) * 8)


def pack(frame: Frame, rect: Rect) -> int:
    return int(frame.cut(rect).cells.translate(_TO_DIGITS)[::-1], 2)


def unpack(bits: int, rect: Rect) -> Frame:
    return Frame(rect, f"{bits:0{rect.area}b}".encode()[::-1].translate(_TO_GLYPHS))


def interior(rect: Rect, depth: int) -> int:
    """The cells that are at least `depth` away from every edge."""
    row = ((1 << rect.width - 2 * depth) - 1 << depth).to_bytes(rect.width // 8, "little")
    return int.from_bytes(row * (rect.height - 2 * depth), "little") << depth * rect.width


def clusters(bits: int, rect: Rect) -> Iterator[Rect]:
    """Tight rectangles around all the set cells, cut apart along wide empty lanes."""
    stride = rect.width // 8
    data = bits.to_bytes(stride * rect.height, "little")
    pieces = [(0, rect.height, 0, stride)]  # rows, then columns of bytes
    for top, bottom, left, right in pieces:
        columns = [data[top * stride + at : bottom * stride : stride] for at in range(left, right)]
        numbers = list(map(int.from_bytes, columns))
        downs = list(_ROW_RUNS.finditer(reduce(or_, numbers).to_bytes(bottom - top)))
        acrosses = list(_BYTE_COLUMN_RUNS.finditer(bytes(map(bool, numbers))))
        if len(downs) == len(acrosses) == 1:
            first, last = acrosses[0].start(), acrosses[0].end() - 1
            first_bits, last_bits = reduce(or_, set(columns[first])), max(columns[last])
            yield Rect(
                rect.top + top + downs[0].start(),
                rect.left + 8 * (left + first) + (first_bits & -first_bits).bit_length() - 1,
                rect.top + top + downs[0].end(),
                rect.left + 8 * (left + last) + last_bits.bit_length(),
            )
        else:
            pieces += [
                (top + down.start(), top + down.end(), left + across.start(), left + across.end())
                for down in downs
                for across in acrosses
            ]


def bounds(bits: int, rect: Rect) -> Rect:
    """The smallest rectangle around the set cells."""
    return reduce(Rect.union, clusters(bits, rect))


class Ground:
    """Endless ground, stored as far as it has been touched. Rectangles go in and out as bits."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.data = bytearray(rect.area // 8)

    def read(self, rect: Rect) -> int:
        piece, stride = bytearray(rect.area // 8), rect.width // 8
        for index, column in enumerate(self._columns(rect)):
            piece[index::stride] = self.data[column]
        return int.from_bytes(piece, "little")

    def write(self, rect: Rect, bits: int) -> None:
        piece, stride = bits.to_bytes(rect.area // 8, "little"), rect.width // 8
        for index, column in enumerate(self._columns(rect)):
            self.data[column] = piece[index::stride]

    def copy(self) -> "Ground":
        twin = copy(self)
        twin.data = self.data.copy()
        return twin

    def _columns(self, rect: Rect) -> list[slice]:
        """Where a rectangle's bytes lie. Going by columns takes an eighth as many slices."""
        if self.rect.union(rect) != self.rect:
            larger = Ground(self.rect.union(rect.grown(_ROOM_TO_GROW)))
            larger.write(self.rect, int.from_bytes(self.data, "little"))
            self.rect, self.data = larger.rect, larger.data
        stride = self.rect.width // 8
        first = (rect.top - self.rect.top) * stride + (rect.left - self.rect.left) // 8
        length = rect.height * stride
        return [slice(at, at + length, stride) for at in range(first, first + rect.width // 8)]
