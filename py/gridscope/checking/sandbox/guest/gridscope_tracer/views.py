"""Reads variables as cells with labels.

A view is a copy that is cheap to make and to compare. Only where two differ are cells spelt out,
so a large grid in which little changes costs little.
"""

from __future__ import annotations

from collections import deque
from itertools import chain, compress, islice
from operator import ne
from types import ModuleType
from typing import Any, Dict, Iterable, Iterator, Mapping, Optional, Sequence

from .points import Point, fields, is_scalar, kind, label, named_columns, named_pairs, point

Cells = Dict[Point, Optional[str]]  # None where a cell has been emptied

_LARGEST = 300_000  # items in one container; more is a cache, and no board
_MOST_NAMED = 8  # items of a tuple or dict that are each looked into
_MOST_SINGLED = 10  # cells in a list that are also read one by one, as the knots of a rope
_FEWEST_FLAT = 9  # cells of a grid that is kept in one row
_WIDEST_BITS = 1 << 256
_CHUNK = 64  # items that are compared at once


class View:
    """Cells that were spelt out at once, as their pieces may be changed in place."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def cells(self) -> Cells:
        return self.data  # type: ignore[no-any-return]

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

    def since(self, old: View) -> Cells:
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
        return _placed(self.data, map(kind, self.data))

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
        return _placed(keys, map(label, values))

    def since(self, old: View) -> Cells:
        keys, values = self.data
        if type(old) is not Keyed or old.data[0] != keys[: len(old.data[0])]:
            return super().since(old)
        new = [*_differing(old.data[1], values), *range(len(old.data[0]), len(keys))]
        return {at: label(values[n]) for n in new if (at := point(keys[n]))}


def _placed(places: Iterable[Any], labels: Iterable[str | None]) -> Cells:
    return {at: name for at, name in zip(map(point, places), labels) if at and name is not None}


def _differing(old: Sequence[Any], new: Sequence[Any]) -> Iterator[int]:
    for start in range(0, len(old), _CHUNK):
        before, after = old[start : start + _CHUNK], new[start : start + _CHUNK]
        if before != after:
            yield from compress(range(start, start + _CHUNK), map(ne, before, after))


def views(
    named: Mapping[Any, Any], spelt: str = "{}", depth: int = 2
) -> Iterator[tuple[str, View]]:
    """Each way to read these variables, under a name as the program would write it."""
    for names, cell in named_pairs(named):
        yield ", ".join(map(spelt.format, names.split(", "))), View({cell: ""})
    for both, cells in named_columns(named, _LARGEST):
        yield ", ".join(map(spelt.format, both)), View(dict.fromkeys(cells, ""))
    for name, value in list(named.items()):
        if not (isinstance(value, (int, float, ModuleType)) or callable(value) or name[:2] == "__"):
            try:
                yield from list(_views_of(spelt.format(name), value, depth))
            except Exception:  # Their containers may hold anything.
                continue


def _views_of(name: str, value: Any, depth: int) -> Iterator[tuple[str, View]]:
    if type(value).__module__ == "numpy" and 0 < getattr(value, "size", 0) <= _LARGEST:
        value = (value.astype(int) if value.dtype == bool else value).tolist()
    if isinstance(value, (str, bytes, bytearray)):
        text = value if isinstance(value, str) else value[: _LARGEST + 1].decode("latin-1")
        if _FEWEST_FLAT <= len(text) <= _LARGEST:
            yield name, Rows(text.strip("\n").split("\n"))
    elif isinstance(value, (list, tuple, deque, set, frozenset, dict)):
        if 0 < len(value) <= _LARGEST:
            yield from (_of_dict if isinstance(value, dict) else _of_items)(name, value, depth)
    elif isinstance(value, complex):
        yield name, View(_placed([value], [""]))
    elif depth:
        yield from views(fields(value), _escaped(name) + ".{}", depth - 1)


def _of_items(name: str, items: Any, depth: int) -> Iterator[tuple[str, View]]:
    first = next(iter(items))
    if isinstance(items, (set, frozenset)):
        if point(first):
            is_fixed = isinstance(first, (tuple, complex))
            yield name, Members(set(items)) if is_fixed else View(Members(items).cells())
        return
    if is_scalar(first):
        if type(first) is int and not isinstance(items, tuple):
            yield f"the bits of {name}", Bits(list(items))
        if len(items) < _FEWEST_FLAT and (cell := point(list(items), 0)):
            yield name, View({cell: ""})
        elif isinstance(first, str) and len(first) > 1:
            yield name, Rows([row for row in items if isinstance(row, str)])
        elif len(items) >= _FEWEST_FLAT:
            yield name, Rows([tuple(items)])
        return
    if isinstance(first, (bytes, bytearray)):
        yield name, Rows([row.decode("latin-1") for row in items])
    elif isinstance(first, (list, tuple, deque)) and first:
        yield from _of_rows(name, items)
    if point(first):
        yield f"{name}[]", View(_placed(items, map(kind, items)))
        for index, item in enumerate(items if len(items) <= _MOST_SINGLED else ()):
            yield f"{name}[{index}]", View(_placed([item], [""]))
    elif depth and len(items) <= _MOST_NAMED and isinstance(first, (set, frozenset, dict)):
        yield from views({str(n): v for n, v in enumerate(items)}, _escaped(name) + "[{}]", 0)


def _of_rows(name: str, rows: Any) -> Iterator[tuple[str, View]]:
    sample = rows[0][0]
    if len(rows) * len(rows[0]) > _LARGEST:
        return
    if is_scalar(sample):
        yield name, Rows(list(map(tuple, rows)))
        return
    attributes = [key for key, value in fields(sample).items() if is_scalar(value)]
    for key in attributes[:_MOST_NAMED]:
        yield f"{name}[][].{key}", Rows([tuple(fields(c).get(key) for c in row) for row in rows])
    if isinstance(sample, (list, set)):
        yield name, Rows([tuple(map(label, row)) for row in rows])


def _of_dict(name: str, table: Any, depth: int) -> Iterator[tuple[str, View]]:
    key, value = next(iter(dict.items(table)))
    if not is_scalar(key) and point(key):
        keys, values = list(table), list(dict.values(table))
        if is_scalar(value):
            yield name, Keyed((keys, values))
            return
        yield name, View(_placed(keys, map(label, values)))
        attributes = [field for field, held in fields(value).items() if is_scalar(held)]
        for field in attributes[:_MOST_NAMED]:
            yield f"{name}[].{field}", Keyed((keys, [fields(v).get(field) for v in values]))
    elif type(key) is int and isinstance(value, dict) and type(next(iter(value), None)) is int:
        cells = {(y, x): label(item) for y, row in table.items() for x, item in row.items()}
        yield name, View(cells)
    else:
        if (point(value) and not isinstance(value, (list, set))) or _is_pair(value):
            yield f"{name}[]", View(_placed(table.values(), map(kind, table.values())))
        if depth and len(table) <= _MOST_NAMED and is_scalar(key):
            named = {repr(key): value for key, value in islice(table.items(), _MOST_NAMED)}
            yield from views(named, _escaped(name) + "[{}]", depth - 1)


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and point(value, 0) is not None


def _escaped(name: str) -> str:
    return name.replace("{", "{{").replace("}", "}}")
