"""A layer is the cells of one label in a variable. It should be those of some of our glyphs.

Programs keep a state in many ways, but nearly all of them come down to a few layers: the boxes in a
grid, a set of elves, the robot's x and y.
"""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from itertools import combinations, product
from typing import NamedTuple

from ...model.grid import Cell, Frame, ahead
from ...model.tasks import Task
from ...model.timeline import Cursor
from ...solved import Solved
from .trace import Cells, Point, Take, Turn, each

GROUND_LABELS = (".", " ", "0", None)

_MARGIN = 8  # cells, by which a crowd on endless ground may pass its first and last outline
_MOST_PAIRED = 6  # glyphs, up to which any two may share a label
_KEPT_CELLS = 20_000_000


class Placement(NamedTuple):
    """How a program's two numbers become our row and column."""

    swaps: bool = False
    signs: tuple[int, int] = (1, 1)
    fold: int | None = None  # if it keeps one long row: the cells by which its rows are wider
    offset: Cell = (0, 0)

    def cells(self, points: Iterable[Point], width: int) -> Iterator[Cell]:
        (down, right), (top, left) = self.signs, self.offset
        if self.fold is not None:
            points = (divmod(index, width + self.fold) for _, index in points)
        if self.swaps:
            return ((top + down * b, left + right * a) for a, b in points)
        return ((top + down * a, left + right * b) for a, b in points)


SYMMETRIES = [Placement(swaps, (a, b)) for a, b, swaps in product((1, -1), (1, -1), (False, True))]
FOLDS = [Placement(fold=extra) for extra in range(3)]  # for a line break, or a border


class Layer(NamedTuple):
    variable: str
    label: str | None  # None for all but ground
    glyphs: str = ""
    placement: Placement = Placement()
    floats: bool = False  # whether its origin moves, as in a grid that grows

    def holds(self, label: str | None) -> bool:
        return label not in GROUND_LABELS if self.label is None else label == self.label

    def points(self, cells: Cells) -> list[Point]:
        return [point for point, label in cells.items() if self.holds(label)]

    def first_points(self, take: Take) -> list[Point]:
        """Those at the start; or if it starts empty, the first that it has."""
        later = (dict(each(turn.changes.get(self.variable, []))) for turn in take.turns)
        points = self.points(take.start[self.variable])
        return points or next(filter(None, map(self.points, later)), [])  # type: ignore[arg-type]

    def laid_on(self, ours: AbstractSet[Cell], points: list[Point], width: int) -> "Layer":
        """With the offset that puts its first cell on the first of ours."""
        placement = self.placement._replace(offset=(0, 0))
        offset = ahead(min(ours), min(placement.cells(points, width)), -1)
        return self._replace(placement=placement._replace(offset=offset))


class TheirLayer:
    """A layer's cells, from turn to turn."""

    def __init__(self, layer: Layer, take: Take, width: int) -> None:
        self.layer, self._width = layer, width
        self.cells = set(layer.placement.cells(layer.points(take.start[layer.variable]), width))

    def take(self, turn: Turn) -> bool:
        """Whether it has changed."""
        if not (changes := turn.changes.get(self.layer.variable)):
            return False
        cells = self.layer.placement.cells(
            zip(changes[::3], changes[1::3], strict=True), self._width
        )
        is_held = {label: self.layer.holds(label) for label in set(changes[2::3])}
        toggled = [
            cell
            for cell, label in zip(cells, changes[2::3], strict=True)
            if is_held[label] != (cell in self.cells)
        ]
        self.cells.symmetric_difference_update(toggled)
        return bool(toggled)

    def equals(self, ours: AbstractSet[Cell]) -> bool:
        if self.layer.floats and ours and len(ours) == len(self.cells):
            return ours == moved(self.cells, ahead(min(ours), min(self.cells), -1))
        return self.cells == ours


def moved(cells: Iterable[Cell], offset: Cell) -> set[Cell]:
    return {(row + offset[0], column + offset[1]) for row, column in cells}


class RightLayers:
    """The cells of any glyphs at any step. With `keeps`, asking again costs nothing."""

    def __init__(self, solved: Solved, part: int, keeps: bool) -> None:
        self.puzzle, outcome, timeline = solved.puzzle, solved.outcomes[part], solved.timeline(part)
        # Once a state has come again, a right program may leap to any other.
        self.last_step = min(outcome.answer_step, timeline.fold)
        self.width, self.cursor = outcome.extent.width, Cursor(timeline)
        self._rect = outcome.extent.grown(_MARGIN * self.puzzle.look.is_endless)
        self._frames: dict[int, tuple[bytes, list[tuple[Cell, str]]]] = {}
        self._most_frames = max(2, _KEPT_CELLS // self._rect.area) if keeps else 2
        self._latest: dict[str, tuple[int, int, set[Cell]]] = {}  # step, flags and cells
        self._kept: dict[tuple[str, int], frozenset[Cell]] | None = {} if keeps else None

    def glyph_sets(self) -> list[str]:
        """What one label may stand for. Where several fit as well, the first is taken."""
        look, printing = self.puzzle.look, self.puzzle.printing
        pieces = "".join(look.pieces)
        groups = [printing.alike, look.hero + printing.alike, look.hero + printing.trail]
        groups += [look.actors, pieces, pieces.replace(look.hero, ""), *pieces]
        groups += map("".join, combinations(pieces, 2) if len(pieces) <= _MOST_PAIRED else ())
        known = ("".join(glyph for glyph in pieces if glyph in group) for group in groups)
        return list(filter(None, dict.fromkeys(known)))

    def cells(self, glyphs: str, step: int) -> Task[AbstractSet[Cell]]:
        """Without `keeps`, the set is good until the next call for these glyphs."""
        if self._kept and (glyphs, step) in self._kept:
            return self._kept[glyphs, step]
        at, old, cells = self._latest.get(glyphs) or (-1, 0, set())
        if at != step:
            flags = yield from self._flags(glyphs, step)
            if flags != old:
                toggled = Frame(self._rect, (flags ^ old).to_bytes(self._rect.area))
                cells.symmetric_difference_update(toggled.find("\1"))
            self._latest[glyphs] = step, flags, cells
        return (
            cells if self._kept is None else self._kept.setdefault((glyphs, step), frozenset(cells))
        )

    def ever_change(self, glyphs: str) -> Task[bool]:
        """Cells that stay the same are no state, and would agree with many a variable."""
        first = set((yield from self.cells(glyphs, 0)))
        for step in (1, 2, 3, self.last_step // 2, self.last_step):
            if first != (yield from self.cells(glyphs, min(step, self.last_step))):
                return True
        return False

    def first_cells(self, glyphs: str, start: int, reach: int) -> Task[AbstractSet[Cell]]:
        for step in range(start, min(start + reach, self.last_step) + 1):
            if cells := (yield from self.cells(glyphs, step)):
                return cells
        return set()

    def _flags(self, glyphs: str, step: int) -> Task[int]:
        if step not in self._frames:
            if len(self._frames) >= self._most_frames:
                del self._frames[next(iter(self._frames))]
            frame, covered = (yield from self.cursor.frame(step)), self.puzzle.printing.covered
            hidden = list(covered((yield from self.cursor.rules(step)))) if covered else []
            self._frames[step] = frame.cut(self._rect).cells, hidden
        cells, hidden = self._frames[step]
        flags = Frame(self._rect, cells.translate(_flagging(glyphs)))
        if hidden:
            flags = flags.painted((cell, "\1") for cell, glyph in hidden if glyph in glyphs)
        return int.from_bytes(flags.cells)


def _flagging(glyphs: str) -> bytearray:
    table = bytearray(256)
    for code in glyphs.encode():
        table[code] = 1
    return table
