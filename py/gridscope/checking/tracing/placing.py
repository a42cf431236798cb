"""Where on our board do a layer's cells lie?

Most layers are laid by their own first cells. A pile cannot be: it starts empty, and a first piece
that lands in the wrong place would only shift the whole. So it is laid by what stands around it.
"""

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from itertools import pairwise, product
from math import prod, sqrt

from ...model.grid import Cell, Rect, ahead
from ...model.tasks import Task
from .layers import FOLDS, SYMMETRIES, Layer, Placement, RightLayers, TheirLayer
from .trace import GROUND_LABELS, Point, Take, apply, each

BEYOND_CHANCE = 3  # cells that lie as ours do, or right states in a row
BEYOND_LUCK = 4  # standard deviations of a correlation

# With rows and columns in either order, y up or down, and with or without a border.
USUAL_PLACEMENTS = [
    Placement(swaps, (down, 1), offset=(border, border))
    for border, down, swaps in product((0, -1), (1, -1), (False, True))
]

_FIRST_FILLED_WITHIN = 40  # steps, for a layer that starts empty
_LONG_LINE = 10  # cells
_LIKE_A_START = 0.6  # a correlation
_MISREAD_PLACEMENTS = USUAL_PLACEMENTS + [  # A first row or column may have been left out.
    Placement(swaps, offset=lost) for swaps in (False, True) for lost in ((1, 0), (0, 1), (1, 1))
]


def by_first_cells(
    layer: Layer, points: list[Point], take: Take, right: RightLayers, start: int
) -> Task[list[Layer]]:
    """Each way to turn it so that its first cells, which are these, are ours."""
    cells = take.start[layer.variable]
    ours = yield from right.first_cells(layer.glyphs, start, _FIRST_FILLED_WITHIN)
    if not ours or len(ours) != len(points):
        return []
    is_flat = len(cells) > 1 and not any(row for row, _ in cells)
    laid = (_on(way, points, ours, right.width) for way in SYMMETRIES + FOLDS * is_flat)
    return [
        layer._replace(placement=way) for way in laid if set(way.cells(points, right.width)) == ours
    ]


def by_most_cells(layer: Layer, take: Take, right: RightLayers, start: int) -> Task[list[Layer]]:
    """Each usual way to lay it so that its start is plainly a misreading of ours."""
    laid = []
    for way in _MISREAD_PLACEMENTS:
        if (yield from misreading(tried := layer._replace(placement=way), take, right, start)):
            laid.append(tried)
    return laid


def misreading(layer: Layer, take: Take, right: RightLayers, start: int) -> Task[float]:
    """How like ours its start is; 0 if luck could do as well."""
    points = layer.points(take.start[layer.variable])
    ours = yield from right.cells(layer.glyphs, start)
    if min(len(points), len(ours)) < BEYOND_CHANCE:
        return 0
    has_rim = right.puzzle.look.ground == "changing"
    board = (yield from right.cursor.frame(start)).rect.grown(-has_rim)
    theirs = set(filter(board.holds, layer.placement.cells(points, right.width)))
    ours = set(filter(board.holds, ours))
    # With a test the wrong way round, it has just the cells that we have not.
    likeness = abs(correlation(theirs, ours, board.area))
    return likeness if likeness >= max(_LIKE_A_START, BEYOND_LUCK / sqrt(board.area)) else 0


def correlation(one: AbstractSet[Cell], other: AbstractSet[Cell], room: int) -> float:
    """Of two sets among so many cells. By luck alone it is about one over the root of that."""
    sizes = prod(size for each in (one, other) for size in (len(each), room - len(each)))
    return (room * len(one & other) - len(one) * len(other)) / sqrt(sizes) if sizes > 0 else 0


def as_pile(layer: Layer, take: Take, right: RightLayers) -> Task[list[list[Layer]]]:
    """Each way to lay what it gains, and after that the fixed pieces that show the way."""
    gains, start = _gains(layer, take), take.start[layer.variable]
    if len(gains) < BEYOND_CHANCE:
        return []
    if layer.glyphs in start.values():
        return []  # It goes on from an earlier part's pile.
    layer = layer._replace(role="gains")
    if not (landmark := right.puzzle.printing.landmark):
        ours = Rect.around((yield from right.cells(layer.glyphs, right.last_step)))
        return [[layer._replace(placement=way)] for way in _in_shaft(gains, ours, right)]
    ours_fixed, ways = (yield from right.cells(landmark, 0)), []
    if any(2 * len(ours_fixed & set(way.cells(gains, 0))) > len(gains) for way in SYMMETRIES[:2]):
        return []  # This is the loop that draws them.
    for label in sorted(set(start.values()).difference(GROUND_LABELS)):
        fixed = Layer(layer.variable, label, landmark, role="fixed")
        for way in SYMMETRIES[:2]:
            if found := by_landmarks(way, fixed.points(start), ours_fixed, right.width):
                ways.append([layer._replace(placement=found), fixed._replace(placement=found)])
    outline = Rect.around(ours_fixed).grown(right.width)
    plain = (way for way in SYMMETRIES[:2] if all(map(outline.holds, way.cells(gains, 0))))
    # Our own glyph shows what they are, however badly they were read.
    spelt = [Layer(layer.variable, landmark, landmark, role="fixed")] * (landmark in start.values())
    return ways or [[one._replace(placement=way) for one in (layer, *spelt)] for way in plain]


def is_ruled(layer: Layer, take: Take) -> bool:
    """Whether its cells come in order along one line, as when a row is read or a floor is laid."""
    changes = take.changes_in(layer.variable)
    points = [point for some in changes for point, label in each(some) if layer.holds(label)]
    is_line = any(len(set(numbers)) == 1 for numbers in zip(*points, strict=True))
    return len(points) >= _LONG_LINE and is_line and all(a < b for a, b in pairwise(points))


def is_flood(layer: Layer, take: Take) -> bool:
    """It fills the cells of a heap in another order: from the very top."""
    gains = _gains(layer, take)
    return len(gains) >= BEYOND_CHANCE and min(map(abs, gains[0])) <= 1


def only_grows(layer: Layer, take: Take) -> bool:
    return len(_gains(layer, take)) >= BEYOND_CHANCE


def laid_anew(layers: list[Layer], take: Take, right: RightLayers, start: int) -> Task[list[Layer]]:
    """On another input, as an offset may come of the input's size. A few cells cannot show that."""
    found: dict[tuple[str, Placement], Placement] = {}
    for layer in layers:
        way, points = layer.placement, layer.points(take.start[layer.variable])
        ours = yield from right.cells(layer.glyphs, start)
        if way.offset == (0, 0) or min(len(points), len(ours)) < BEYOND_CHANCE:
            continue
        anew = by_landmarks(way, points, ours, right.width)
        if anew and (layer.role == "fixed" or set(anew.cells(points, right.width)) == ours):
            found[layer.variable, way] = anew
    return [
        layer._replace(placement=found.get((layer.variable, layer.placement), layer.placement))
        for layer in layers
    ]


def turned_anew(
    layers: list[Layer], take: Take, right: RightLayers, start: int
) -> Task[list[Layer]]:
    """A piece that has only been seen on the diagonal may have its numbers in either order."""
    found = []
    for layer in layers:
        turned = layer._replace(placement=layer.placement._replace(swaps=not layer.placement.swaps))
        is_lone = len(take.start[layer.variable]) == 1
        fits = is_lone and not (yield from TheirLayer(layer, take, right).agrees(start))
        fits = fits and (yield from TheirLayer(turned, take, right).agrees(start))
        found.append(turned if fits else layer)
    return found


def as_misplaced(laid: list[Layer], take: Take, right: RightLayers) -> Task[list[Layer]]:
    """Of a walker that fits only if shifted, and more likely starts in the wrong place."""
    found = []
    for layer in (way for way in laid if way.placement.is_shifted):
        theirs = TheirLayer(layer, take, right)
        start = min(theirs.cells)
        any(map(theirs.take, take.turns))
        # Any loop over the cells goes forwards.
        goes_back = bool(theirs.cells) and min(theirs.cells) < start
        is_alike = goes_back and (yield from theirs.agrees(min(1, right.last_step)))
        if is_alike or layer.placement.is_usual(right.height):
            found.append(layer._replace(placement=Placement(layer.placement.swaps)))
    return found


def grows_as_tower(layer: Layer, take: Take, right: RightLayers) -> Task[bool]:
    """Whether its first turns add as many cells as the first rocks have, wherever they go."""
    theirs = TheirLayer(layer, take, right)
    sizes = (len(theirs.cells) for turn in take.turns if theirs.take(turn))
    for step in range(1, BEYOND_CHANCE + 1):
        if next(sizes, 0) != len((yield from right.cells(layer.glyphs, step))):
            return False
    return True


def between_walls(layer: Layer, take: Take, right: RightLayers) -> Layer:
    """Of a tower that may gain or lose rows. All that its variable ever holds shows its width."""
    way = layer.placement._replace(offset=(0, 0))
    outline = Rect.around(way.cells(take.points_in(layer.variable), right.width))
    walls = outline.width >= right.width  # Our frames have them.
    way = way._replace(offset=(0, -outline.left - walls))
    return layer._replace(placement=way, floats=True)


def margin_growth(variable: str, take: Take) -> int:
    """The rows that a grid gains at each end in a turn, while it goes on counting from its top."""
    cells = dict(take.start[variable])
    rows = [{row for row, _ in cells}]
    for turn in take.turns[:1]:
        apply(cells, turn.changes.get(variable, []))
    rows.append({row for row, _ in cells})
    is_grid = all(rows) and min(rows[0]) == min(rows[1]) == 0
    return (max(rows[1]) - max(rows[0])) // 2 if is_grid else 0


def _on(way: Placement, points: list[Point], ours: AbstractSet[Cell], width: int) -> Placement:
    """With the offset that puts the first of these points on the first of ours."""
    way = way._replace(offset=(0, 0))
    return way._replace(offset=ahead(min(ours), min(way.cells(points, width)), -1))


def by_landmarks(
    way: Placement, points: list[Point], ours: AbstractSet[Cell], width: int
) -> Placement | None:
    """So that they cover most of ours: some may have been misread."""

    def covered(way: Placement) -> int:
        return len(ours & set(way.cells(points, width)))

    best = max([way, _on(way, points, ours, width)], key=covered)
    if 2 * covered(best) > len(ours):
        return best
    # With no shift to help it, it is enough that most of its own are right.
    return way if 2 * covered(way) > len(points) else None


def _in_shaft(gains: list[Point], ours: Rect, right: RightLayers) -> Iterator[Placement]:
    """On the floor, and between the walls; the plainest way first.

    One that does not fit the walls counts from 0 or 1.
    """
    for way in SYMMETRIES:
        theirs = Rect.around(way.cells(gains, right.width))
        first_row = max(row for row, _ in way.cells(gains[:1], right.width))
        if theirs.bottom - first_row > theirs.height // 2 or theirs.height < theirs.width:
            continue  # It would hang from the top, or lie on its side.
        if theirs.width == ours.width:
            yield way._replace(offset=(ours.bottom - theirs.bottom, ours.left - theirs.left))
        elif way.signs[1] == 1 and theirs.width >= BEYOND_CHANCE:
            for first_column in (1, 0) if theirs.left > 0 and theirs.right > ours.width else (0, 1):
                yield way._replace(offset=(ours.bottom - theirs.bottom, -first_column))


def _gains(layer: Layer, take: Take) -> list[Point]:
    """In order; none if it loses what a pile does not. A grid may draw a piece as it falls."""
    held, gains = set(layer.points(take.start[layer.variable])), []
    may_fall = bool(layer.label)
    for changes in take.changes_in(layer.variable):
        for point, label in each(changes):
            if layer.holds(label) and point not in held:
                held.add(point)
                gains.append(point)
            elif not layer.holds(label) and point in held:
                if not (may_fall and point in gains[-2:]):
                    return []
                held.remove(point)
                gains.remove(point)
    return gains
