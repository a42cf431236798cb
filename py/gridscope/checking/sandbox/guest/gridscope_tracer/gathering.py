"""A state that is never held whole: one cell of it in each turn of a loop, or one row."""

from __future__ import annotations

from typing import Any, Iterator, Mapping

from .points import label, named_pairs, point
from .views import GROUND_LABELS, Cells, flat

_LONGEST_ROW = 1000


class Gathering:
    """Of one pass through a loop."""

    def __init__(self, wanted: set[str]) -> None:
        """With no names wanted it gathers all."""
        self._wanted, self.looks = wanted, 0
        self._cells: dict[str, Cells] = {}

    def look(self, named: Mapping[str, Any]) -> None:
        # At the first look, a cell is only what was left from before the loop.
        found = {name: [cell] for name, cell in _points(named)} if self.looks else {}
        found.update({name: [(self.looks, x) for x in row] for name, row in _rows(named)})
        for name, cells in found.items():
            if name in self._wanted or not self._wanted:
                self._cells.setdefault(name, {}).update(dict.fromkeys(cells, ""))
        self.looks += 1

    def pieces(self) -> dict[str, list[Any]]:
        return {name: flat(cells) for name, cells in self._cells.items() if len(cells) > 1}


def _points(named: Mapping[str, Any]) -> Iterator[tuple[str, tuple[int, int]]]:
    yield from named_pairs(named)
    for name, value in named.items():
        is_pair = isinstance(value, (tuple, list)) and len(value) == 2
        if (is_pair or isinstance(value, complex)) and (cell := point(value, 0)):
            yield f"{name}[]", cell


def _rows(named: Mapping[str, Any]) -> Iterator[tuple[str, list[int]]]:
    """The places in a row may be listed, or each be given a mark or a count."""
    for name, value in named.items():
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 1:
            value = value.tolist()
        if not isinstance(value, (set, list, dict)) or not 0 < len(value) <= _LONGEST_ROW:
            continue
        first = next(iter(value))
        if isinstance(value, dict) and type(first) is int:
            yield name, [x for x, count in value.items() if type(x) is int and _is_mark(count)]
        elif type(first) is int:
            yield f"{name}[0]", [x for x in value if type(x) is int]
        is_cell = isinstance(first, (int, float)) or (isinstance(first, str) and len(first) < 2)
        if isinstance(value, list) and is_cell:
            yield name, [x for x, count in enumerate(value) if _is_mark(count)]


def _is_mark(value: Any) -> bool:
    return label(value) not in GROUND_LABELS
