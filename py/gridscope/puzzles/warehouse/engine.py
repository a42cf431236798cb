"""The fast rules. The map is one flat array, so a move is an offset and most moves are one look.

The robot is an index, not a glyph, and a border of walls makes bounds checks needless.
"""

from array import array
from copy import copy
from itertools import accumulate, islice
from operator import length_hint

from ...model.endings import Outcome
from ...model.engine import Figures
from ...model.grid import Direction, Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from .plan import Warehouse
from .pushes import BOX, BOX_LEFT, FLOOR, LARGE_PILE, WALL, push_narrow, push_pile, push_sideways
from .rules import ROW_SCORE, Floor, heading_at

ROBOT = ord("@")

_SCORE_CHANGE = dict(zip(b"<>^v", (-1, 1, -ROW_SCORE, ROW_SCORE), strict=True))
_MOVES_PER_SLICE = 10_000
_BOXES_PER_SLICE = 20_000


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

    def advance(self, until: int, figures: Figures | None = None) -> None:
        cells, robot, offset_by_move = self._cells, self._robot, self._offset_by_move
        jams, floor, wall, few_blocked = self._jams, FLOOR, WALL, -LARGE_PILE
        end = min(until, self.step + _MOVES_PER_SLICE)
        moves = iter(self._moves[self.step : end])
        pushes = []  # (moves left, boxes): counting the moves as they pass would slow every one
        effort = 0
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
                    boxes = push_pile(cells, target if glyph == BOX_LEFT else target - 1, offset)
                if boxes > 0:
                    robot = target
                if watching or not few_blocked < boxes < LARGE_PILE:
                    watching = True
                    pushes.append((length_hint(moves), boxes))
                    if boxes > 0:
                        jams.clear()
                    elif boxes <= few_blocked:
                        jams.add((target, offset))
                    effort += abs(boxes)
                    if effort > _BOXES_PER_SLICE:
                        break
        start, self.step, self._robot = self.step, end - length_hint(moves), robot
        if figures:
            self._record(figures, start, [(end - left, boxes) for left, boxes in pushes])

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
        cells, stride = self._cells, self._stride
        box = BOX if BOX in cells else BOX_LEFT
        rows = sum(
            row * cells.count(box, (row + 1) * stride, (row + 2) * stride)
            for row in range(self.rect.height)
        )
        columns = sum(
            column * cells[column + 1 :: stride].count(box) for column in range(self.rect.width)
        )
        return ROW_SCORE * rows + columns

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
        twin._cells, twin._jams = self._cells.copy(), set()
        return twin

    def size(self) -> int:
        return len(self._cells)


def outcomes(warehouse: Warehouse, params: Params) -> Task[Outcomes]:
    found, last = {}, len(warehouse.moves)
    for part in (2,) if warehouse.wide else (1, 2):
        yield Progress(f"Part {part}, move", 0, last)
        engine = WarehouseEngine(warehouse, part)
        while engine.step < last:
            engine.advance(last)
            yield Progress(f"Part {part}, move", engine.step, last)
        found[part] = Outcome(engine.score(), last, last, engine.rect)
    return found
