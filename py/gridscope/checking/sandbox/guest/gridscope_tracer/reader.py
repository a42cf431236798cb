"""Finds the ways to read a function's variables, and the module's, as views."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from itertools import chain, islice
from types import FrameType, ModuleType
from typing import Any, Iterable, Iterator, Mapping

from .points import (
    SAMPLED,
    as_complex,
    fields,
    is_scalar,
    kind,
    label,
    named_columns,
    named_pairs,
    point,
)
from .views import NOTHING, Bits, Cells, Keyed, Members, Rows, View, placed

_MOST_NAMED = 8  # items of a tuple or dict that are each looked into
_MOST_SINGLED = 10  # cells in a list that are also read one by one, as the knots of a rope
_LARGEST_GRID = 1_500_000  # cells; rows are quick to copy, and many guess at a size that will do
_FEWEST_FLAT = 9  # cells of a grid that is kept in one row


class Reader:
    def __init__(self, wanted: Iterable[str], largest: int) -> None:
        """With no names wanted it reads all. It skips a container of more than `largest` items."""
        self.wanted, self._largest = set(wanted), largest
        self._largest_grid = max(largest, _LARGEST_GRID)
        self._roots = {root for name in self.wanted for root in re.findall(r"\w+", name)}

    def read(self, frame: FrameType) -> dict[str, View]:
        named = {**frame.f_globals, **frame.f_locals}
        if not self.wanted:
            return dict(self._views(named))
        found = self._views({name: named[name] for name in self._roots if name in named})
        return {name: view for name, view in found if name in self.wanted}

    def _views(
        self, named: Mapping[Any, Any], spelt: str = "{}", depth: int = 2
    ) -> Iterator[tuple[str, View]]:
        """Each way to read these variables, under a name as the program would write it."""
        for names, cell in named_pairs(named):
            yield ", ".join(map(spelt.format, names.split(", "))), View({cell: ""})
        for both, cells in named_columns(named, self._largest):
            yield ", ".join(map(spelt.format, both)), View(dict.fromkeys(cells, ""))
        for name, value in list(named.items()):
            if isinstance(value, (int, float, ModuleType)) or callable(value) or name[:2] == "__":
                continue
            with suppress(Exception):  # Their containers may hold anything.
                yield from list(self._views_of(spelt.format(name), value, depth))

    def _views_of(self, name: str, value: Any, depth: int) -> Iterator[tuple[str, View]]:
        if (
            type(value).__module__ == "numpy"
            and 0 < getattr(value, "size", 0) <= self._largest_grid
        ):
            value = (value.astype(int) if value.dtype == bool else value).tolist()
        if isinstance(value, (str, bytes, bytearray)):
            text = value if isinstance(value, str) else value[: self._largest + 1].decode("latin-1")
            if _FEWEST_FLAT <= len(text) <= self._largest:
                yield name, Rows(text.strip("\n").split("\n"))
        elif isinstance(value, (list, tuple, deque, set, frozenset, dict)):
            if 0 < len(value) <= self._largest:
                read = self._of_dict if isinstance(value, dict) else self._of_items
                yield from read(name, _with_complex_cells(value), depth)
            elif not len(value):  # That is not the same as one that cannot be read.
                readings = re.compile(rf"(the \w+ of )?{re.escape(name)}(\[.*)?")
                yield from ((each, NOTHING) for each in filter(readings.fullmatch, self.wanted))
            if depth and (named := fields(value)):  # A class of theirs may extend a container.
                yield from self._views(named, _escaped(name) + ".{}", depth - 1)
        elif isinstance(value, complex):
            yield name, View(placed([value], [""]))
        elif depth:
            yield from self._views(fields(value), _escaped(name) + ".{}", depth - 1)

    def _of_items(self, name: str, items: Any, depth: int) -> Iterator[tuple[str, View]]:
        first = next(iter(items))
        if isinstance(items, (set, frozenset)):
            if point(first):
                is_fixed = isinstance(first, (tuple, complex))
                yield name, Members(set(items)) if is_fixed else View(Members(items).cells())
            return
        if depth and isinstance(items, list) and _is_state(items[-1]) and not point(items[-1], 0):
            yield from self._views_of(f"the last of {name}", items[-1], 0)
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
            yield from self._of_rows(name, items)
        if isinstance(first, set) and (members := _numbers_by_line(enumerate(items))):
            yield name, View(members)
        is_row = isinstance(first, (list, tuple)) and len(first) > _MOST_NAMED
        if depth and len(items) <= _MOST_SINGLED and _is_collection(first):
            numbered = {str(number): item for number, item in enumerate(items)}
            yield from self._views(numbered, _escaped(name) + "[{}]", 0)
        if point(first) and not is_row:
            yield f"{name}[]", View(placed(items, map(kind, items)))
            for index, item in enumerate(items if len(items) <= _MOST_SINGLED else ()):
                yield f"{name}[{index}]", View(placed([item], [""]))
            if isinstance(items, list):
                yield f"{name}[-1]", View(placed(items[-1:], [""]))

    def _of_rows(self, name: str, rows: Any) -> Iterator[tuple[str, View]]:
        if len(rows) * len(rows[0]) > self._largest_grid:
            return
        sample = _sample(chain.from_iterable(rows))
        if is_scalar(sample):
            yield name, Rows(list(map(tuple, rows)))
            return
        for key, spelt in _scalar_parts(sample):
            held = [tuple(_parts(cell).get(key) for cell in row) for row in rows]
            yield f"{name}[][]{spelt}", Rows(held)
        if isinstance(sample, (list, set)):
            yield name, Rows([tuple(map(label, row)) for row in rows])

    def _of_dict(self, name: str, table: Any, depth: int) -> Iterator[tuple[str, View]]:
        key, value = next(iter(table)), _sample(dict.values(table))
        if depth and type(key) is int and _is_state(last := next(reversed(dict.values(table)))):
            yield from self._views_of(f"the last of {name}", last, 0)
        if point(key):
            keys, values = list(table), list(dict.values(table))
            if all(each is None for each in values):  # It serves as a set.
                yield name, View(Members(keys).cells())
                return
            if is_scalar(value):
                yield name, Keyed((keys, values))
                return
            yield name, View(placed(keys, map(label, values)))
            for part, spelt in _scalar_parts(value):
                yield f"{name}[]{spelt}", Keyed((keys, [_parts(v).get(part) for v in values]))
        elif type(key) is int and isinstance(value, dict) and type(next(iter(value), None)) is int:
            cells = {(y, x): label(item) for y, row in table.items() for x, item in row.items()}
            yield name, View(cells)
        elif type(key) is int and (members := _numbers_by_line(table.items())):
            yield name, View(members)
        else:
            for _, cell in islice(named_pairs(table), 1) if len(table) <= _MOST_NAMED else ():
                yield name, View({cell: ""})
            if (point(value) and not isinstance(value, (list, set))) or _is_pair(value):
                yield f"{name}[]", View(placed(table.values(), map(kind, table.values())))
            if depth and len(table) <= _MOST_NAMED and is_scalar(key):
                named = {repr(key): value for key, value in islice(table.items(), _MOST_NAMED)}
                yield from self._views(named, _escaped(name) + "[{}]", depth - 1)


def _with_complex_cells(items: Any) -> Any:
    if isinstance(items, (set, frozenset, dict)) and (cells := as_complex(items)):
        return dict(zip(cells, dict.values(items))) if isinstance(items, dict) else set(cells)
    return items


def _parts(cell: Any) -> Mapping[Any, Any]:
    """Of a cell that holds several things, such as a level and whether it has flashed."""
    if isinstance(cell, (tuple, list)):
        return dict(enumerate(cell))
    return cell if isinstance(cell, dict) else fields(cell)


def _scalar_parts(cell: Any) -> list[tuple[Any, str]]:
    """The key of each, and how a program would ask for it."""
    is_record = not isinstance(cell, (tuple, list)) or len(set(map(type, cell))) > 1
    keys = [key for key, held in _parts(cell).items() if is_record and is_scalar(held)]
    spelt = "[{!r}]" if isinstance(cell, (tuple, list, dict)) else ".{}"
    return [(key, spelt.format(key)) for key in keys[:_MOST_NAMED]]


def _is_state(value: Any) -> bool:
    """Whether it may be one whole board in a list of them."""
    if not isinstance(value, (list, tuple, set, frozenset, dict)):
        return getattr(value, "ndim", None) == 2 if type(value).__module__ == "numpy" else False
    first = next(iter(value), 0)
    return not is_scalar(first) or (isinstance(first, str) and len(first) > 1)


def _sample(cells: Iterable[Any]) -> Any:
    return next((cell for cell in islice(cells, SAMPLED) if cell is not None), None)


def _numbers_by_line(lines: Iterable[tuple[int, Any]]) -> Cells:
    """Of a set for each row or column, with the places that are filled in it."""
    filled = [(line, numbers) for line, numbers in lines if isinstance(numbers, set) and numbers]
    if not filled or type(next(iter(filled[0][1]))) is not int:
        return {}
    return {(line, number): "" for line, numbers in filled for number in numbers}


def _is_collection(value: Any) -> bool:
    """Of cells, and no piece that has one."""
    if isinstance(value, list):
        return bool(value) and all(point(item, 0) for item in value[:3])
    return isinstance(value, (set, frozenset, dict)) and not point(value)


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and point(value, 0) is not None


def _escaped(name: str) -> str:
    return name.replace("{", "{{").replace("}", "}}")
