"""The fast rules. The map is one flat array, so a move is an offset and most moves are one look.

The robot is an index, not a glyph, and a border of walls makes bounds checks needless.
"""

from array import array
from collections.abc import Callable
from copy import copy
from itertools import accumulate, islice
from operator import itemgetter, length_hint
from typing import NamedTuple

from ...model.engine import Figures
from ...model.grid import Direction, Frame, Rect
from .plan import Warehouse
from .pushes import (
    BOX,
    BOX_LEFT,
    FLOOR,
    LARGE_PILE,
    WALL,
    LargePile,
    push_narrow,
    push_pile,
    push_sideways,
)
from .rules import ROW_SCORE, Floor, heading_at
from .shape import MAX_SIDE

ROBOT = ord("@")

_SCORE_CHANGE = dict(zip(b"<>^v", (-1, 1, -ROW_SCORE, ROW_SCORE), strict=True))
_MOVES_PER_SLICE = 10_000
_BOXES_PER_SLICE = 20_000
_BOXES_PER_RUN, _CHAIN_CELLS_PER_BOX = 16, 6  # that cost alike
_MOST_CHAINS = 1000


class _Chain(NamedTuple):
    read: Callable[[bytearray], tuple[int, ...]]
    glyphs: tuple[int, ...]


class WarehouseEngine:
    focus = None  # The view follows the hero.

    def __init__(self, warehouse: Warehouse, part: int) -> None:
        self.step, self._warehouse, plan = 0, warehouse, warehouse.plan_of(part)
        self.rect = plan.rect
        self._moves = warehouse.moves.encode()
        self._stride = stride = plan.rect.width + 2
        self._cells = bytearray(plan.cut(plan.rect.grown(1), outside="#").cells)
        self._robot = self._cells.index(ROBOT)
        self._cells[self._robot] = FLOOR
        self._offset_by_move = [0] * 128
        for move, offset in zip(b"<>^v", (-1, 1, -stride, stride), strict=True):
            self._offset_by_move[move] = offset
        # Large pushes known to be blocked. They stay so until some box moves.
        self._jams: set[tuple[int, int]] = set()
        # After that, they stay so while a chain of boxes up to the wall is still in place.
        self._chains: dict[tuple[int, int], _Chain] = {}
        self.effort = 0  # about the number of boxes looked at one by one, in large pushes

    def advance(self, until: int, figures: Figures | None = None) -> None:
        cells, robot, offset_by_move = self._cells, self._robot, self._offset_by_move
        jams, floor, wall, few_blocked = self._jams, FLOOR, WALL, -LARGE_PILE
        end = min(until, self.step + _MOVES_PER_SLICE)
        moves = iter(self._moves[self.step : end])
        pushes = []  # (moves left, boxes): counting the moves as they pass would slow every one
        pause = self.effort + _BOXES_PER_SLICE
        watching = bool(figures or jams)  # Small pushes need no bookkeeping otherwise.
        for move in moves:
            target = robot + offset_by_move[move]
            glyph = cells[target]
            if glyph == floor:
                robot = target
            elif glyph != wall:
                offset = target - robot
                if watching and (target, offset) in jams:
                    boxes = -1
                elif glyph == BOX:
                    boxes = push_narrow(cells, target, offset)
                elif offset == 1 or offset == -1:
                    boxes = push_sideways(cells, target, offset)
                else:
                    left = target if glyph == BOX_LEFT else target - 1
                    boxes = push_pile(cells, left, offset) or self._push_large(left, offset)
                if boxes > 0:
                    robot = target
                if watching or not few_blocked < boxes < LARGE_PILE:
                    watching = True
                    pushes.append((length_hint(moves), boxes))
                    if boxes > 0:
                        jams.clear()
                    elif boxes <= few_blocked:
                        jams.add((target, offset))
                    self.effort += min(abs(boxes), MAX_SIDE)
                    if self.effort > pause:
                        break
        start, self.step, self._robot = self.step, end - length_hint(moves), robot
        if figures:
            self._record(figures, start, [(end - left, boxes) for left, boxes in pushes])

    def _push_large(self, left: int, offset: int) -> int:
        cells = self._cells
        if chain := self._chains.get((left, offset)):
            self.effort += len(chain.glyphs) // _CHAIN_CELLS_PER_BOX
            if chain.read(cells) == chain.glyphs:
                return -LARGE_PILE
        pile = LargePile(cells, left, offset)
        self.effort += _BOXES_PER_RUN * len(pile.runs)
        if pile.wall < 0:
            pile.push()
            return pile.boxes
        if len(self._chains) == _MOST_CHAINS:
            self._chains.clear()
        read = itemgetter(pile.wall, *pile.chain())
        self._chains[left, offset] = _Chain(read, read(cells))
        return -LARGE_PILE

    def _record(self, figures: Figures, start: int, pushes: list[tuple[int, int]]) -> None:
        changes = [0] * (self.step - start)
        figures["pushed"].extend(changes)
        figures["blocked"].extend(changes)
        for step, boxes in pushes:
            if boxes > 0:
                figures["pushed"][step] = boxes
                changes[step - start - 1] = boxes * _SCORE_CHANGE[self._moves[step - 1]]
            else:
                figures["blocked"][step] = 1
        figures["score"].extend(islice(accumulate(changes, initial=figures["score"][-1]), 1, None))

    def first_figures(self) -> Figures:
        return {
            "score": array("q", [self.score()]),
            "pushed": array("i", [0]),
            "blocked": array("b", [0]),
        }

    def score(self) -> int:
        return score_of(self._cells, self.rect)

    def frame(self) -> Frame:
        self._cells[self._robot] = ROBOT
        bordered = Frame(self.rect.grown(1), bytes(self._cells))
        self._cells[self._robot] = FLOOR
        return bordered.cut(self.rect)

    @property
    def heading(self) -> Direction:
        return heading_at(self._warehouse.moves, self.step)

    def plain(self) -> Floor:
        floor = Floor.of(self.frame())
        floor.given, floor.steps, floor.heading = self._warehouse, self.step, self.heading
        return floor

    def copy(self) -> "WarehouseEngine":
        twin = copy(self)
        twin._cells, twin._jams, twin._chains = self._cells.copy(), set(), {}
        return twin

    def size(self) -> int:
        return len(self._cells)


def score_of(bordered: bytes | bytearray, rect: Rect) -> int:
    box, stride = BOX if BOX in bordered else BOX_LEFT, rect.width + 2
    rows = sum(
        row * bordered.count(box, (row + 1) * stride, (row + 2) * stride)
        for row in range(rect.height)
    )
    columns = sum(
        column * bordered[column + 1 :: stride].count(box) for column in range(rect.width)
    )
    return ROW_SCORE * rows + columns
