"""Frames that cannot be made again by a rule, kept in little memory and had in any order."""

import zlib
from array import array
from bisect import bisect_right

from .grid import Frame, Rect

_CHUNK = 200_000  # cells that are packed together: enough to gain by it, and quick to unpack


class Reel:
    def __init__(self) -> None:
        self.cells = 0  # in all frames
        self.size = 0  # bytes that are kept
        self.extent = Rect(0, 0, 0, 0)
        self._rects, self._starts = array("q"), array("q")
        self._chunks: list[bytes] = []
        self._chunk_starts = [0]
        self._open = bytearray()
        self._unpacked = (-1, b"")

    def __len__(self) -> int:
        return len(self._starts)

    def add(self, frame: Frame) -> None:
        if frame.rect != self.extent:
            self.extent = self.extent.union(frame.rect) if self.extent.area else frame.rect
        self._rects.extend(frame.rect)
        self._starts.append(self.cells)
        self._open += frame.cells
        self.cells += len(frame.cells)
        self.size += (len(frame.rect) + 1) * self._starts.itemsize
        if len(self._open) >= _CHUNK:
            self._chunks.append(zlib.compress(self._open, 1))
            self._chunk_starts.append(self.cells)
            self.size += len(self._chunks[-1])
            self._open.clear()

    def __getitem__(self, index: int) -> Frame:
        start, rect = self._starts[index], Rect(*self._rects[4 * index : 4 * index + 4])
        chunk = bisect_right(self._chunk_starts, start) - 1
        if chunk < len(self._chunks) and self._unpacked[0] != chunk:
            self._unpacked = chunk, zlib.decompress(self._chunks[chunk])
        cells = self._unpacked[1] if chunk < len(self._chunks) else self._open
        start -= self._chunk_starts[chunk]
        return Frame(rect, bytes(cells[start : start + rect.area]))
