"""A layer is the cells of one label in a variable. It should be those of some of our glyphs.

Programs keep a state in many ways, but nearly all of them come down to a few layers: the boxes in a
grid, a set of elves, the robot's x and y.
"""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from itertools import combinations, filterfalse, product
from typing import Literal, NamedTuple

from ...model.grid import EMPTY, Cell, Frame, Rect, ahead
from ...model.printing import Pile
from ...model.tasks import Task
from ...model.timeline import Cursor
from ...solved import Solved
from .trace import GROUND_LABELS, Cells, Point, Take, Turn, each

ANY_LABEL = "(any)"  # for the keys of a dict, whatever it has for them

_MARGIN = 8  # cells, by which a crowd on endless ground may pass its first and last outline
_MOST_PAIRED = 6  # glyphs, up to which any two may share a label
_KEPT_CELLS = 20_000_000  # in all the right frames that are cached


class Placement(NamedTuple):
    """How a program's two numbers become our row and column."""

    swaps: bool = False
    signs: tuple[int, int] = (1, 1)
    fold: int | None = None  # if it keeps one long row: the cells by which its rows are wider
    offset: Cell = (0, 0)

    @property
    def is_shifted(self) -> bool:
        """Otherwise than by counting from one, or by leaving out a border."""
        return self.signs == (1, 1) and self.offset not in ((0, 0), (-1, -1), (1, 1))

    def is_usual(self, height: int | None) -> bool:
        """From the top left or the bottom left, with or without a border. None is endless."""
        (down, right), (top, left) = self.signs, self.offset
        if height is None:
            return right == 1
        return right == 1 and max(abs(left), abs(top - (height - 1) * (down == -1))) <= 1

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
    # Of a pile, only what it gains counts. The pieces that it rests on count only at the start.
    role: Literal["whole", "gains", "fixed"] = "whole"
    # Where the endless ground itself changes:
    drift: int = 0  # cells by which its origin moves up and left in each step
    is_relative: bool = False  # whether it holds the cells that differ from that ground

    def holds(self, label: str | None) -> bool:
        if self.label == ANY_LABEL:
            return label is not None
        return label not in GROUND_LABELS if self.label is None else label == self.label

    def points(self, cells: Cells) -> list[Point]:
        return [point for point, label in cells.items() if self.holds(label)]

    def first_points(self, take: Take) -> list[Point]:
        """Those at the start; or if it starts empty, the first that it has."""
        later = (dict(each(changes)) for changes in take.changes_in(self.variable))
        points = self.points(take.start[self.variable])
        return points or next(filter(None, map(self.points, later)), [])  # type: ignore[arg-type]


class TheirLayer:
    """A layer's cells, from turn to turn."""

    def __init__(self, layer: Layer, take: Take, right: "RightLayers") -> None:
        self.layer, self._right, self._width = layer, right, right.width
        points = [] if layer.role == "gains" else layer.points(take.start[layer.variable])
        self.cells = set(layer.placement.cells(points, right.width))
        self._newest: list[Cell] = []
        trail, hero = right.puzzle.printing.trail, right.puzzle.look.hero
        self._is_under_hero = bool(set(trail) & set(layer.glyphs)) and hero not in layer.glyphs

    def take(self, turn: Turn) -> bool:
        """Whether it has changed."""
        if self.layer.role == "fixed" or not (changes := turn.changes.get(self.layer.variable)):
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
        self._newest = toggled or self._newest
        return bool(toggled)

    def seen_at(self, step: int) -> Task[AbstractSet[Cell]]:
        """Its cells as they are to be compared with ours of this step."""
        layer, cells = self.layer, self.cells
        if layer.role == "fixed":
            # Further out, programs add a floor and walls of their own.
            outline = Rect.around((yield from self._right.cells(layer.glyphs, 0)))
            return set(filter(outline.grown(1).holds, cells))
        if layer.floats and cells and (ours := (yield from self._right.cells(layer.glyphs, step))):
            return _aligned(cells, ours, is_walled=self._right.is_tower)
        if self._is_under_hero:  # Where the hero crosses her own trail, our frames hide it.
            hero = yield from self._right.cells(self._right.puzzle.look.hero, step)
            hidden = cells.intersection(hero).difference(self._newest)
            return cells - hidden if hidden else cells
        if self._right.puzzle.look.ground != "changing":
            return cells
        # They keep any margin, and some have false cells in it which they never count.
        (top, left, bottom, right), is_filled = yield from self._right.reached(step)
        cells = moved(cells, (-layer.drift * step,) * 2) if layer.drift else cells
        if layer.is_relative and is_filled:
            return set(product(range(top, bottom), range(left, right))) - cells
        seen = {(y, x) for y, x in cells if top <= y < bottom and left <= x < right}
        if is_filled and seen and not layer.label:
            # A set may leave to the ground what lies beyond its outline.
            ours = yield from self._right.cells(layer.glyphs, step)
            seen.update(filterfalse(Rect.around(seen).holds, ours))
        return seen

    def agrees(self, step: int) -> Task[bool]:
        ours = yield from self._right.cells(self.layer.glyphs, step * (self.layer.role != "fixed"))
        if self.layer.floats and len(ours) != len(self.cells):
            return False
        return ours == (yield from self.seen_at(step))


def _aligned(cells: set[Cell], ours: AbstractSet[Cell], is_walled: bool) -> set[Cell]:
    """With whichever corner of the two outlines in common leaves the fewest differences.

    Between walls it can move only up or down.
    """
    down, right = ahead(min(ours), min(cells), -1)
    if (first := moved(cells, (down, right * (not is_walled)))) == ours:
        return first
    goal, outline = Rect.around(ours), Rect.around(cells)
    downs = {goal.top - outline.top, goal.bottom - outline.bottom}
    rights = {0} if is_walled else {goal.left - outline.left, goal.right - outline.right}
    return min((moved(cells, way) for way in product(downs, rights)), key=lambda c: len(c ^ ours))


def moved(cells: Iterable[Cell], offset: Cell) -> set[Cell]:
    return {(row + offset[0], column + offset[1]) for row, column in cells}


class RightLayers:
    """The cells of any glyphs at any step. With `keeps`, asking again costs nothing."""

    def __init__(self, solved: Solved, part: int, keeps: bool) -> None:
        self.puzzle, outcome, timeline = solved.puzzle, solved.outcomes[part], solved.timeline(part)
        # Once a state has come again, a right program may leap to any other.
        self.last_step = min(outcome.answer_step, timeline.fold)
        ends = (each.answer_step for each in solved.outcomes.values())
        self._earlier_ends = [end for end in ends if end < outcome.answer_step]
        self.chain = self.puzzle.printing.chains.get(part, "")
        self.height = None if self.puzzle.look.is_endless else outcome.extent.height
        self.width, self.cursor = outcome.extent.width, Cursor(timeline)
        self._rect = outcome.extent.grown(_MARGIN * self.puzzle.look.is_endless)
        self._frames: dict[int, tuple[bytes, list[tuple[Cell, str]]]] = {}
        self._most_frames = max(2, _KEPT_CELLS // self._rect.area) if keeps else 2
        self._latest: dict[str, tuple[int, int, set[Cell]]] = {}  # step, flags and cells
        self._kept: dict[tuple[str, int], frozenset[Cell]] | None = {} if keeps else None
        # A pile with no landmark is a tower, of which the frames show only the top.
        self.is_tower = bool(self.puzzle.printing.pile) and not self.puzzle.printing.landmark
        self._reached: dict[int, tuple[Rect, bool]] = {}
        self._poses: dict[int, tuple[object, object]] = {}  # the hero's heading and place
        self._given, self._pile = solved.given, Pile({})
        self._pieces: list[list[Cell]] = []  # of a tower, by step

    def ends_another_part(self, step: int) -> bool:
        """Whether a loop that stops here, short of this part's end, may have run for another."""
        return any(end - 1 <= step <= end for end in self._earlier_ends)

    def ends_idle(self) -> Task[bool]:
        """Whether the run ends with a step that changes nothing, or adds nothing to a pile."""
        before = yield from self.cursor.frame(max(0, self.last_step - 1))
        is_pile = bool(self.puzzle.printing.pile) and not self.is_tower
        return is_pile or before == (yield from self.cursor.frame(self.last_step))

    def only_turns(self, step: int) -> Task[bool]:
        """Whether the hero spends this step on turning."""
        if not (self.puzzle.printing.turns_on_spot and 0 < step < self.last_step):
            return False
        for each_step in (step - 1, step):
            if each_step not in self._poses:
                yield from self._flags("", each_step)
        (heading, place), (new_heading, new_place) = self._poses[step - 1], self._poses[step]
        return heading != new_heading and place == new_place

    def glyph_sets(self) -> list[str]:
        """What one label may stand for. Where several fit as well, the first is taken."""
        look, printing = self.puzzle.look, self.puzzle.printing
        if self.is_tower:
            return [look.actors]
        pieces = "".join(glyph for glyph in look.pieces if glyph not in printing.aids)
        groups = [printing.alike, look.hero + printing.alike, look.hero + printing.trail]
        scenery = "".join(glyph for glyph in pieces if glyph not in look.actors)
        groups += [look.actors, pieces, pieces.replace(look.hero, ""), *pieces]
        groups += [printing.alike + scenery] * bool(printing.alike)
        groups += map("".join, combinations(pieces, 2) if len(pieces) <= _MOST_PAIRED else ())
        known = ("".join(glyph for glyph in pieces if glyph in group) for group in groups)
        # Where pieces of a kind share cells, a frame does not show each one's own glyph.
        alike = set(printing.alike)
        shares = any(alike.intersection(printing.stand_ins.get(glyph, "")) for glyph in alike)
        whole = (
            each for each in known if not shares or alike.isdisjoint(each) or alike <= set(each)
        )
        # Beside a pile, frames only show how its pieces came.
        needed = set(look.actors if printing.pile else "")
        return [each for each in dict.fromkeys(whole) if each and needed <= set(each)]

    def cells(self, glyphs: str, step: int) -> Task[AbstractSet[Cell]]:
        """Without `keeps`, the set is good until the next call for these glyphs."""
        if self._kept and (glyphs, step) in self._kept:
            return self._kept[glyphs, step]
        at, old, cells = self._latest.get(glyphs) or (-1, 0, set())
        if at != step and self.is_tower:
            yield from self._build_tower()
            for piece in self._pieces[min(at, step) + 1 : max(at, step) + 1]:
                cells.symmetric_difference_update(piece)
            self._latest[glyphs] = step, 0, cells
        elif at != step:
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

    def reached(self, step: int) -> Task[tuple[Rect, bool]]:
        """On changing ground: what lies within the rim, and whether the ground is filled."""
        if step not in self._reached:
            frame = yield from self.cursor.frame(step)
            self._reached[step] = frame.rect.grown(-1), self.puzzle.look.beyond(frame) != EMPTY
        return self._reached[step]

    def in_view(self, cells: Iterable[Cell], step: int, view: Rect) -> list[Cell]:
        """Those that lie in a part of this step's frame, as the frame numbers them."""
        floor = self._pile.floors[step] if self.is_tower else 0
        top, bottom, left, right = view.top - floor, view.bottom - floor, view.left, view.right
        return [(y + floor, x) for y, x in cells if top <= y < bottom and left <= x < right]

    def _build_tower(self) -> Task[None]:
        if not self._pieces and (pile := self.puzzle.printing.pile):
            self._pile = yield from pile(self._given)
            self._pieces = [[] for _ in self._pile.floors]
            for cell, step in self._pile.steps.items():
                self._pieces[step].append(cell)
            self.last_step = min(self.last_step, len(self._pieces) - 1)

    def _flags(self, glyphs: str, step: int) -> Task[int]:
        if step not in self._frames:
            if len(self._frames) >= self._most_frames:
                del self._frames[next(iter(self._frames))]
            seen, covered = (yield from self.cursor.glimpse(step)), self.puzzle.printing.covered
            self._poses[step] = seen.heading, seen.focus
            hidden = list(covered((yield from self.cursor.rules(step)))) if covered else []
            self._frames[step] = seen.after.cut(self._rect).cells, hidden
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
