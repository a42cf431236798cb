"""A piece can go so wrong that nothing in its own moves shows which piece it is.

But a program has one system of coordinates. Once some pieces are found, the others are sought
where that puts them, however they start.
"""

from collections.abc import Mapping
from itertools import product
from operator import itemgetter

from ...model.grid import Cell
from ...model.tasks import Task
from .layers import Layer, Placement, RightLayers, TheirLayer
from .placing import BEYOND_CHANCE, misreading
from .trace import Take, index_in, spelt
from .tracks import LONG_WALK, Track
from .ways import plain_meanings

_STEPS_WATCHED = 60
_LEAST_NEARNESS = 0.5


def missing_layers(
    joined: list[Track],
    spare: list[tuple[Layer, Take]],
    grids: Mapping[str, Placement],
    right: RightLayers,
    start: int,
) -> Task[list[Layer]]:
    """Of the spare ones, those that stand for pieces which no joined one does."""
    best, look = joined[0], right.puzzle.look
    way, covered = best.layer.placement, set[str]()
    for shown in (set(each.layer.glyphs) for each in joined):
        # A trail takes in the piece that makes it, and does not show where that is.
        covered |= (right.chain and shown.difference(look.actors)) or shown
    if right.puzzle.printing.pile or look.ground == "changing" or best.layer.floats:
        return []
    # Beside grid[y][x], a single piece is often (x, y).
    ways = [way, way._replace(swaps=not way.swaps)][: 1 + (best.size >= BEYOND_CHANCE)]
    glyph_sets = right.glyph_sets()
    meanings = [each for each in glyph_sets if covered.isdisjoint(each)]
    scored = []
    for layer, take in spare:
        start_cells, plain = take.start[layer.variable], plain_meanings(layer, take, glyph_sets)
        for glyphs, placement in product(meanings, ways):
            laid = layer._replace(glyphs=glyphs, placement=grids.get(layer.variable, placement))
            if right.chain and _is_in_order(laid, best.layer, right.chain):
                scored.append((1.0, laid))
            elif glyphs in look.actors and len(layer.points(start_cells)) == 1:
                scored.append(((yield from _nearness(laid, take, best, right, start)), laid))
            elif right.chain and len(glyphs) == 1 and start_cells:
                scored.append(((yield from _overlap(laid, take, best, right, start)), laid))
            elif placement == way and glyphs in plain:
                scored.append(((yield from misreading(laid, take, right, start)), laid))
    found: dict[tuple[str, str | None], Layer] = {}
    for score, layer in sorted(scored, key=itemgetter(0), reverse=True):
        if score and covered.isdisjoint(layer.glyphs) and layer[:2] not in found:
            found[layer[:2]] = layer
            covered.update(layer.glyphs)
    # A grid in our own glyphs has each of them right, and not only all of them together.
    is_spelt = best.size >= BEYOND_CHANCE and not (right.puzzle.printing.alike or look.hero)
    for layer, _ in spare if is_spelt and len(best.layer.glyphs) > 1 else ():
        if layer.variable == best.layer.variable and layer.label in set(best.layer.glyphs):
            found.setdefault(layer[:2], layer._replace(glyphs=layer.label, placement=way))
    return list(found.values())


def _is_in_order(layer: Layer, known: Layer, chain: str) -> bool:
    """Whether it stands in a list where its piece does in the chain."""
    index, known_index = index_in(layer.variable), index_in(known.variable)
    if index is None or known_index is None or spelt(layer.variable) != spelt(known.variable):
        return False
    place = chain.find(known.glyphs[0]) + index - known_index
    return 0 <= place < len(chain) and set(layer.glyphs) & set(chain) == {chain[place]}


def _nearness(layer: Layer, take: Take, best: Track, right: RightLayers, start: int) -> Task[float]:
    """Of one piece to ours, while the best is right: 1 if on it, 0 if it might as well stay."""
    theirs, stride = TheirLayer(layer, take, right), best.pace.stride
    first = set((yield from right.cells(layer.glyphs, start)))
    if len(first) != 1 or best.pace.leaps or not best.is_on_time:
        return 0
    steps = range(start + stride, min(best.reach, start + _STEPS_WATCHED) + 1, stride)
    apart = travelled = 0
    for step, turn in zip(steps, take.turns, strict=False):
        theirs.take(turn)
        if len(theirs.cells) != 1:
            return 0
        for cell in (yield from right.cells(layer.glyphs, step)):
            apart += _distance(cell, min(theirs.cells))
            travelled += _distance(cell, min(first))
    nearness = 1 - apart / travelled if travelled > _STEPS_WATCHED // 2 else 0
    return nearness if nearness >= _LEAST_NEARNESS else 0


def _overlap(layer: Layer, take: Take, best: Track, right: RightLayers, start: int) -> Task[float]:
    """Of a trail with ours, as far as the best is right."""
    theirs, steps = TheirLayer(layer, take, right), min(best.reach - start, len(take.turns))
    for turn in take.turns[:steps] if best.pace.is_steady and best.is_on_time else ():
        theirs.take(turn)
    ours = yield from right.cells(layer.glyphs, start + max(steps, 0))
    overlap = len(ours & theirs.cells) / max(len(ours), len(theirs.cells), LONG_WALK)
    return overlap if overlap >= _LEAST_NEARNESS else 0


def _distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
