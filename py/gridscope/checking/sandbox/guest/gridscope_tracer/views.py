"""A variable as cells with labels.

A view is a copy that is cheap to make and to compare. Only where two differ are cells spelt out,
so a large grid in which little changes costs little.
"""

from __future__ import annotations

from itertools import chain, compress
from operator import ne
from typing import Any, Dict, Iterable, Iterator, Optional, Sequence

from .points import Point, kind, label, point

Cells = Dict[Point, Optional[str]]  # None where a cell has been emptied

GROUND_LABELS = (".", " ", "0", None)

_WIDEST_BITS = 1 << 256
_LARGE, _VAST, _CELLS_A_PIECE = 20_000, 300_000, 10  # cells
_CHUNK = 64  # items that are compared at once


class View:
    """Cells that were spelt out at once, as their pieces may be changed in place."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def cells(self) -> Cells:
        return self.data  # type: ignore[no-any-return]

    def outline(self) -> Cells:
        """Its cells, or enough of them to show all that it holds."""
        return self.cells()

    def pieces(self) -> list[Any]:
        return flat({at: name for at, name in self.cells().items() if name not in GROUND_LABELS})

    def since(self, old: View) -> Cells:
        before, after = old.cells(), self.cells()
        return {
            **dict.fromkeys(before.keys() - after.keys()),
            **dict(after.items() - before.items()),
        }


NOTHING = View({})


class Rows(View):
    def cells(self) -> Cells:
        rows = enumerate(map(self.row, self.data))
        return {(y, x): label(item) for y, row in rows for x, item in enumerate(row)}

    def outline(self) -> Cells:
        """Of a vast grid, or a large one that is nearly bare, ground only at each row's ends."""
        rows = list(map(self.row, self.data))
        if (size := sum(map(len, rows))) <= _LARGE:
            return self.cells()
        if len(pieces := self._pieces()) * _CELLS_A_PIECE > size and size <= _VAST:
            return self.cells()
        ends = ((y, x) for y, row in enumerate(rows) if row for x in (0, len(row) - 1))
        return {**{(y, x): label(rows[y][x]) for y, x in ends}, **pieces}

    def pieces(self) -> list[Any]:
        return flat(self._pieces())

    def _pieces(self) -> Cells:
        """A grid that is made for any input is mostly rows of nothing."""
        rows = (each for each in enumerate(map(self.row, self.data)) if not _is_bare(each[1]))
        named = ((y, x, name) for y, row in rows for x, name in enumerate(map(label, row)))
        return {(y, x): name for y, x, name in named if name not in GROUND_LABELS}

    def since(self, old: View) -> Cells:
        if old is NOTHING:
            return self.outline()
        if type(old) is not type(self):
            return super().since(old)
        kept, cells = min(len(old.data), len(self.data)), {}
        rest = range(kept, max(len(old.data), len(self.data)))
        for y in chain(_differing(old.data[:kept], self.data[:kept]), rest):
            before, after = (
                self.row(each.data[y]) if y < len(each.data) else () for each in (old, self)
            )
            shared = min(len(before), len(after))
            xs = chain(_differing(before[:shared], after[:shared]), range(shared, len(after)))
            cells.update({(y, x): label(after[x]) for x in xs})
            cells.update({(y, x): None for x in range(shared, len(before))})
        return cells

    def row(self, kept: Any) -> Sequence[Any]:
        return kept  # type: ignore[no-any-return]


class Bits(Rows):
    """A number for each row."""

    def row(self, kept: Any) -> Sequence[Any]:
        return f"{kept:b}"[::-1] if type(kept) is int and 0 <= kept < _WIDEST_BITS else ""


class Members(View):
    """A set of cells."""

    def cells(self) -> Cells:
        return placed(self.data, map(kind, self.data))

    def since(self, old: View) -> Cells:
        sample = next(iter(self.data))
        if type(old) is not Members or (isinstance(sample, tuple) and len(sample) != 2):
            return super().since(old)  # Two members may share a cell.
        added = self.data - old.data
        gone = old.data - self.data if len(old.data) + len(added) != len(self.data) else ()
        return {**dict.fromkeys(Members(gone).cells()), **Members(added).cells()}


class Keyed(View):
    """A dict from cells to what they hold, as a list of each."""

    def cells(self) -> Cells:
        keys, values = self.data
        return placed(keys, map(label, values))

    def since(self, old: View) -> Cells:
        keys, values = self.data
        if type(old) is not Keyed or old.data[0] != keys[: len(old.data[0])]:
            return super().since(old)
        new = [*_differing(old.data[1], values), *range(len(old.data[0]), len(keys))]
        return {at: label(values[n]) for n in new if (at := point(keys[n]))}


def flat(cells: Cells) -> list[Any]:
    """As a trace has them."""
    return [item for (one, other), name in cells.items() for item in (one, other, name)]


def _is_bare(row: Sequence[Any]) -> bool:
    return not row or (label(row[0]) in GROUND_LABELS and row.count(row[0]) == len(row))


def placed(places: Iterable[Any], labels: Iterable[str | None]) -> Cells:
    return {at: name for at, name in zip(map(point, places), labels) if at and name is not None}


def _differing(old: Sequence[Any], new: Sequence[Any]) -> Iterator[int]:
    for start in range(0, len(old), _CHUNK):
        before, after = old[start : start + _CHUNK], new[start : start + _CHUNK]
        if before != after:
            yield from compress(range(start, start + _CHUNK), map(ne, before, after))
