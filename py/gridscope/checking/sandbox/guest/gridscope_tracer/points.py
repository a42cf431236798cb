"""How programs spell a cell, and what they put in one. No property of theirs is ever called."""

from __future__ import annotations

import re
from enum import Enum
from functools import lru_cache
from itertools import islice
from types import MemberDescriptorType
from typing import Any, Collection, Iterator, Mapping, Tuple

Point = Tuple[int, int]  # in the program's own order, whichever that is

SAMPLED = 100  # cells of a container, by which its kind is judged

_LONGEST_LABEL = 12
# A key such as "3,4".
_SPELT_CELL = re.compile(r"[(\[]?(-?[0-9]{1,9})[,:;|_ ] ?(-?[0-9]{1,9})\b.{0,12}")
_AXES = (("x", "y"), ("r", "c"), ("i", "j"), ("row", "col"), ("row", "column"))
_FATE = re.compile(
    r"_*(?:is|has)?_?(?:(?P<gone>dead|died|killed|crashed|collided|removed|deleted|destroyed)"
    r"|alive|live|active|hp|health|hit_?points|life)",
    re.IGNORECASE,
)


def fields(value: Any) -> Mapping[str, Any]:
    """An object's own attributes."""
    if isinstance(value, Enum) or type(value).__module__ == "builtins":
        return {}
    if hasattr(type(value), "__slots__") and not isinstance(value, tuple):
        slots = {
            name: slot
            for name, slot in vars(type(value)).items()
            if isinstance(slot, MemberDescriptorType)
        }
        if slots:
            return {name: slot.__get__(value) for name, slot in slots.items()}
    try:
        return object.__getattribute__(value, "__dict__")  # type: ignore[no-any-return]
    except AttributeError:
        return {}


def is_scalar(value: Any) -> bool:
    return value is None or isinstance(value, (str, int, float, Enum)) or _is_numpy_number(value)


def _is_numpy_number(value: Any) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0


def _whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    is_number = isinstance(value, float) or _is_numpy_number(value)
    return int(value) if is_number and float(value).is_integer() else None


def pair(first: Any, second: Any) -> Point | None:
    one, other = _whole(first), _whole(second)
    return None if one is None or other is None else (one, other)


def point(value: Any, depth: int = 2) -> Point | None:
    """The cell that a value is, or at which it stands."""
    if isinstance(value, complex):
        return pair(value.real, value.imag)
    if isinstance(value, str):
        spelt = _SPELT_CELL.fullmatch(value)
        return (int(spelt[1]), int(spelt[2])) if spelt else None
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == (2,):
        value = value.tolist()
    if isinstance(value, (tuple, list)):
        if len(value) > 1 and (found := pair(value[0], value[1])):
            return found
        inner = value[:3]
    elif depth and not is_scalar(value):
        named = value if isinstance(value, dict) else fields(value)
        for _, found in named_pairs(named):
            return found
        inner = [item for name, item in named.items() if isinstance(name, str)][:3]
    else:
        return None
    return next(filter(None, (point(item, depth - 1) for item in inner)), None) if depth else None


def as_complex(cells: Collection[Any]) -> list[Any] | None:
    """If some are complex numbers and others whole ones, as they are after `start = 0`."""
    last = list(islice(reversed(cells), 1)) if isinstance(cells, dict) else []
    if complex not in map(type, map(_leading, [*islice(cells, SAMPLED), *last])):
        return None
    if set(map(type, cells)) == {complex} or int not in map(type, map(_leading, cells)):
        return None
    return [complex(_leading(each)) if type(_leading(each)) is int else each for each in cells]


def _leading(cell: Any) -> Any:
    return cell[0] if type(cell) is tuple and cell else cell


def named_pairs(named: Mapping[Any, Any]) -> Iterator[tuple[str, Point]]:
    """Two numbers whose names belong together, such as robot_x and robot_y."""
    for name, value in named.items():
        for partner in _partners(name) if isinstance(name, str) else ():
            if partner in named and (found := pair(value, named[partner])):
                yield f"{name}, {partner}", found


def named_columns(
    named: Mapping[Any, Any], longest: int
) -> Iterator[tuple[tuple[str, str], list[Point]]]:
    """Two lists of numbers whose names belong together, such as xs and ys."""
    for name, value in named.items():
        for partner in _partners(name) if isinstance(name, str) else ():
            if _is_column(value, longest) and _is_column(named.get(partner), longest):
                points = list(map(pair, value, named[partner]))
                if len(value) == len(named[partner]) and all(points):
                    yield (name, partner), list(filter(None, points))


def _is_column(value: Any, longest: int) -> bool:
    is_array = type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 1
    return (is_array or type(value) is list) and 0 < len(value) <= longest and is_scalar(value[0])


@lru_cache(maxsize=None)
def _partners(name: str) -> list[str]:
    names = []
    for one, other in _AXES:
        for old, new in ((one, other), (one.capitalize(), other.capitalize())):
            for found in re.finditer(rf"^_*{old}|{old}[0-9]?$|(?<=_){old}(?=_)", name):
                names.append(
                    name[: found.start()] + found[0].replace(old, new) + name[found.end() :]
                )
    return names


def label(value: Any) -> str | None:
    """What a cell holds, in short; None for nothing."""
    if type(value) in (str, int):  # the usual kinds, which must be quick
        return str(value)[:_LONGEST_LABEL]
    if isinstance(value, Enum):
        is_drawn = isinstance(value._value_, str) and len(value._value_) == 1
        return value._value_ if is_drawn else value._name_
    if isinstance(value, str):
        return value[:_LONGEST_LABEL]
    if value is None:
        return None
    if is_scalar(value):
        whole = int(value) if isinstance(value, bool) else _whole(value)
        return str(value if whole is None else whole)[:_LONGEST_LABEL]
    if isinstance(value, (list, tuple, set, frozenset)) and not value:
        return None
    return kind(value)


def kind(piece: Any) -> str | None:
    """The label of something that has a place of its own: its first word. None if it is dead."""
    if isinstance(piece, (tuple, list, set, frozenset)):
        items = piece
    else:
        named = piece if isinstance(piece, dict) else fields(piece)
        for name, says_gone in _fates(tuple(named)):
            if isinstance(named[name], int) and (named[name] > 0) == says_gone:
                return None
        items = list(named.values())
    words = (label(item) for item in items if isinstance(item, (str, Enum)))
    return next(words, None) or _subclass_name(type(piece))


@lru_cache(maxsize=None)
def _fates(names: tuple[Any, ...]) -> list[tuple[str, bool]]:
    """The fields that tell whether a piece is still there, and whether each is set once it goes."""
    found = (_FATE.fullmatch(name) for name in names if isinstance(name, str))
    return [(each[0], bool(each["gone"])) for each in found if each]


def _subclass_name(cls: type) -> str:
    """As in `class Elf(Unit)`, where the class is the kind."""
    is_derived = any(base.__module__ == cls.__module__ != "builtins" for base in cls.__bases__)
    return cls.__name__[:_LONGEST_LABEL] if is_derived else ""
