"""A piece can go so wrong that nothing in its own moves shows which piece it is.

But a program has one system of coordinates. Once some pieces are found, the others are sought
where that puts them, however they start.
"""

from collections.abc import Iterable
from itertools import product
from operator import itemgetter

from ...model.grid import Cell
from ...model.tasks import Task
from .layers import Layer, RightLayers, TheirLayer
from .placing import BEYOND_CHANCE, misreading
from .trace import Take
from .tracks import Track

_STEPS_WATCHED = 60
_LEAST_NEARNESS = 0.5


def missing_layers(
    joined: list[Track], spare: Iterable[tuple[Layer, Take]], right: RightLayers, start: int
) -> Task[list[Layer]]:
    """Of the spare ones, those that stand for pieces which no joined one does."""
    best, covered = joined[0], {glyph for each in joined for glyph in each.layer.glyphs}
    way, look = best.layer.placement, right.puzzle.look
    if right.puzzle.printing.pile or look.ground == "changing" or best.layer.floats:
        return []
    # Beside grid[y][x], a single piece is often (x, y).
    ways = [way, way._replace(swaps=not way.swaps)][: 1 + (best.size >= BEYOND_CHANCE)]
    meanings = [each for each in right.glyph_sets() if covered.isdisjoint(each)]
    scored = []
    for (layer, take), glyphs, placement in product(spare, meanings, ways):
        laid = layer._replace(glyphs=glyphs, placement=placement)
        if glyphs in look.actors and len(layer.points(take.start[layer.variable])) == 1:
            scored.append(((yield from _nearness(laid, take, best, right, start)), laid))
        elif placement == way:
            scored.append(((yield from misreading(laid, take, right, start)), laid))
    found: dict[tuple[str, str | None], Layer] = {}
    for score, layer in sorted(scored, key=itemgetter(0), reverse=True):
        if score and covered.isdisjoint(layer.glyphs) and layer[:2] not in found:
            found[layer[:2]] = layer
            covered.update(layer.glyphs)
    return list(found.values())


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


def _distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
