"""Which of a program's variables could be filmed, and in which loops?

The first guess is the loop in which most happens, and its largest variable that keeps changing.
"""

from collections import Counter
from math import log
from typing import NamedTuple

from ..checking.tracing.layers import FOLDS, Placement
from ..checking.tracing.trace import BITS, Loop, Take, Trace, apply, spelt
from ..model.grid import Rect
from ..model.tasks import Progress, Task

MOST_CELLS = 4_000_000  # in a frame

_MANY_CHANGES = 8  # A loop with fewer is more likely one over the parts, or over lines of input.
_MANY_CELLS = 8  # at once; fewer are more likely counters, or the ends of a line
_SMALLEST_SIDE = 3  # A list of pairs is no grid.


class Choice(NamedTuple):
    loop: str
    variable: str


class _Merit(NamedTuple):
    is_grid: bool
    fits: bool
    is_lively: bool
    weight: float


def choices(survey: Trace, text: str) -> Task[list[Choice]]:
    """The likeliest first. `text` is the program's input."""
    ranked = []
    for loop in survey.loops.values():
        merits = {name: _merit(loop, name, text) for name in loop.variables()}
        worthy = {name: merit for name, merit in merits.items() if merit}
        best = max(worthy.values(), default=())[:-1]
        ranked += [(best, loop.activity, loop.name, m, name) for name, m in worthy.items()]
        yield Progress("Looking for its grid", 0)
    found: dict[tuple[str, str], Choice] = {}
    for *_, place, _, name in sorted(ranked, reverse=True):
        found.setdefault((place, spelt(name)), Choice(place, name))
    return list(found.values())


def _merit(loop: Loop, variable: str, text: str) -> _Merit | None:
    takes = list(loop.takes([variable]))
    points = {point for take in takes for point in take.points_in(variable)}
    changes = sum(variable in turn.changes for take in takes for turn in take.turns)
    if not (points and changes):
        return None
    rect = Rect.around(_folding(takes[-1], variable, text).cells(points, width_of(text)))
    if min(rect.height, rect.width) < _SMALLEST_SIDE:
        return None
    if variable.startswith(BITS):
        return _Merit(False, False, False, 0)  # Any list of numbers can be read so.
    is_grid = max(_most_held(take, variable) for take in takes) >= _MANY_CELLS
    # A survey can afford only a few looks at a large grid.
    is_lively = changes >= (2 if loop.is_cut_short else _MANY_CHANGES)
    at_start = max(len(take.start[variable]) for take in takes)
    weight = log(1 + changes) * log(2 + at_start) * log(1 + len(points))
    return _Merit(is_grid, rect.area <= MOST_CELLS, is_lively, weight)


def _most_held(take: Take, variable: str) -> int:
    cells = dict(take.start[variable])
    most = len(cells)
    for changes in take.changes_in(variable):
        apply(cells, changes)
        most = max(most, len(cells))
    return most


def width_of(text: str) -> int:
    return len(text.partition("\n")[0].rstrip("\r"))


def placement_of(take: Take, variable: str, text: str) -> Placement:
    """The way in which cells of one label lie most on one character of the input."""
    characters = {(y, x): c for y, row in enumerate(text.split("\n")) for x, c in enumerate(row)}
    cells = take.start[variable]

    def agreement(way: Placement) -> int:
        under = map(characters.get, way.cells(cells, width_of(text)))
        best: dict[str, int] = {}
        for (label, character), count in Counter(
            zip(cells.values(), under, strict=True)
        ).most_common():
            best.setdefault(label, count if character else 0)
        return sum(best.values())

    way = _folding(take, variable, text)
    return max(way, way._replace(swaps=way.fold is None), key=agreement)


def _folding(take: Take, variable: str, text: str) -> Placement:
    """One long row with as many cells as the input is that grid, with or without line breaks."""
    cells, rows = take.start[variable], text.split()
    if len(set(map(len, rows))) == 1 and not any(row for row, _ in cells):
        for extra, way in enumerate(FOLDS[:2]):
            if len(cells) == len(rows) * (len(rows[0]) + extra):
                return way
    return Placement()
