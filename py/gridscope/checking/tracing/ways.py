"""The ways to read one layer that its start allows: what it stands for, and how it lies."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ...model.tasks import Task
from .layers import ANY_LABEL, Layer, RightLayers
from .placing import (
    BEYOND_CHANCE,
    USUAL_PLACEMENTS,
    as_misplaced,
    as_pile,
    between_walls,
    by_first_cells,
    by_most_cells,
    grows_as_tower,
    is_flood,
    is_ruled,
    margin_growth,
    only_grows,
)
from .trace import GROUND_LABELS, Take

_MOST_LABELS = 12  # of one variable, that are tried as a kind of piece

_Way = tuple[Layer, int, list[Layer]]  # as laid; the cells that speak for that; what it rests on


class Ways:
    def __init__(self, right: RightLayers, is_right: bool) -> None:
        self._right, self._is_right = right, is_right
        self._glyph_sets: list[str] = []
        self.may_start_wrong = False

    def prepare(self) -> Task[None]:
        for glyphs in self._right.glyph_sets():
            if (yield from self._right.ever_change(glyphs)):
                self._glyph_sets.append(glyphs)

    def of(self, layer: Layer, take: Take, step: int) -> Task[list[_Way]]:
        right, size = self._right, len(layer.points(take.start[layer.variable]))
        look, first = right.puzzle.look, layer.first_points(take)
        if right.puzzle.printing.pile and not right.is_tower and is_flood(layer, take):
            return []
        if not self._is_right and is_ruled(layer, take):
            return []
        if step == 0 and (piles := (yield from self._as_pile(layer, take))):
            return piles
        laid: list[Layer] = []
        is_trail = right.chain if layer.label else look.hero and only_grows(layer, take)
        # Only a right run can show that one of our own glyphs is spelt in another way.
        meanings = self._glyph_sets
        for glyphs in meanings if self._is_right else plain_meanings(layer, take, meanings):
            if is_trail and set(glyphs) <= set(look.actors):
                continue  # It starts as the piece that leaves it does.
            meant = layer._replace(glyphs=glyphs)
            if self.may_start_wrong:
                laid += yield from by_most_cells(meant, take, right, step)
            elif len((yield from right.cells(glyphs, step))) == size:
                exact = yield from by_first_cells(meant, first, take, right, step)
                is_sure = self._is_right or size >= BEYOND_CHANCE
                laid += exact if is_sure else (yield from self._likely(meant, exact, take, size))
        return [(each, size, []) for each in laid]

    def _as_pile(self, layer: Layer, take: Take) -> Task[list[_Way]]:
        right = self._right
        if not right.puzzle.printing.pile:
            return []
        layer = layer._replace(glyphs=right.puzzle.look.actors)
        if piles := (yield from as_pile(layer, take, right)):
            return [(gains, BEYOND_CHANCE, fixed) for gains, *fixed in piles]
        if self._is_right or not (
            right.is_tower and (yield from grows_as_tower(layer, take, right))
        ):
            return []
        laid = yield from by_first_cells(layer, layer.first_points(take), take, right, 0)
        upright = (each for each in laid if each.placement.signs[1] == 1)
        return [(between_walls(each, take, right), BEYOND_CHANCE, []) for each in upright]

    def _likely(self, layer: Layer, exact: list[Layer], take: Take, size: int) -> Task[list[Layer]]:
        """A cell or two can be laid on ours in any way, and in a wrong run may be wrong."""
        right = self._right
        laid = [each for each in exact if each.placement.is_usual(right.height)]
        if size == 1 and layer.glyphs == right.puzzle.look.hero and right.height:
            laid += yield from as_misplaced(exact, take, right)
        if not size and layer.label == layer.glyphs:
            laid += [layer._replace(placement=way) for way in USUAL_PLACEMENTS]
        return laid

    def origins(self, layer: Layer, take: Take, size: int, stride: int) -> Iterator[Layer]:
        """The ways in which a layer may keep up with a board that grows."""
        if self._right.puzzle.look.ground == "changing":
            drifts = dict.fromkeys([margin_growth(layer.variable, take) // stride, 0])
            # In a grid, which has room for the ground itself, that is more likely the fault.
            may_be_relative = self._is_right or not layer.label
            for drift, is_relative in product(drifts, (False, True)[: 1 + may_be_relative]):
                yield layer._replace(drift=drift, is_relative=is_relative)
            yield layer._replace(floats=True)  # It may be cut to fit its pieces.
            return
        yield layer
        if self._right.puzzle.look.is_endless and size >= BEYOND_CHANCE:
            yield layer._replace(floats=True)
        elif self._right.is_tower and layer.role == "whole":
            yield layer._replace(floats=True)  # New rows may be put in at the top.


def plain_meanings(layer: Layer, take: Take, glyph_sets: list[str]) -> list[str]:
    """What a layer may stand for, if each of our glyphs in its variable means itself."""
    if layer.label == "":
        return glyph_sets
    changes = take.changes_in(layer.variable)
    labels = set(take.start[layer.variable].values()).union(*(each[2::3] for each in changes))
    if layer.label is None:
        spelt = labels.intersection("".join(glyph_sets)).difference(GROUND_LABELS)
        return [glyphs for glyphs in glyph_sets if spelt <= set(glyphs)]
    if own := [glyphs for glyphs in glyph_sets if layer.label in set(glyphs)]:
        return [glyphs for glyphs in own if set(glyphs) & labels == {layer.label}]
    return [glyphs for glyphs in glyph_sets if glyphs not in labels]


def changing_layers(variable: str, take: Take) -> Iterator[Layer]:
    changes = take.changes_in(variable)
    if not (changed := Counter(label for each in changes for label in each[2::3])):
        return
    counts = changed + Counter(take.start[variable].values())
    labels = [label for label, _ in counts.most_common(_MOST_LABELS) if label is not None]
    pieces = [label for label in labels if label not in GROUND_LABELS]
    yield from (Layer(variable, label) for label in labels if label not in (".", " "))
    if len(pieces) > 1:
        yield Layer(variable, None)
    if changed[None] and "0" in labels:
        yield Layer(variable, ANY_LABEL)
