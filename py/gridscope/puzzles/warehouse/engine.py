"""The fast rules. The map is one flat array, so a move is an offset and most moves are one look.

The robot is an index, not a glyph, and a border of walls makes bounds checks needless. A vertical
push of wide boxes spreads; it is followed as runs of touching boxes, a row at a time, so a solid
pile costs its height and not its area:

    [][][]     run 3
     [][]      run 2     the robot pushes up; runs are then moved farthest first
      []       run 1
      @
"""

import re
from array import array
from copy import copy
from itertools import accumulate, islice
from operator import length_hint

from ..grid import Frame
from ..protocol import Figures

WALL, FLOOR, BOX, BOX_LEFT, BOX_RIGHT, ROBOT = b"#.O[]@"
ROW_SCORE = 100

_SCORE_CHANGE = dict(zip(b"<>^v", (-1, 1, -ROW_SCORE, ROW_SCORE), strict=True))
_WIDE_BOXES = re.compile(rb"[\[\]]+")
_MOVES_PER_SLICE = 10_000
_BOXES_PER_SLICE = 20_000
_LARGE_PILE = 16


class WarehouseEngine:
    def __init__(self, plan: Frame, moves: bytes) -> None:
        self.step = 0
        self._rect = plan.rect
        self._moves = moves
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
        jams, floor, wall = self._jams, FLOOR, WALL
        end = min(until, self.step + _MOVES_PER_SLICE)
        moves = iter(self._moves[self.step : end])
        pushes = []  # (moves left, boxes): counting the moves as they pass would slow every one
        effort = 0
        for move in moves:
            target = robot + offset_by_move[move]
            glyph = cells[target]
            if glyph == floor:
                robot = target
            elif glyph != wall:
                offset = offset_by_move[move]
                if jams and (target, offset) in jams:
                    boxes = -1
                elif glyph == BOX or -1 <= offset <= 1:
                    boxes = _push_line(cells, target, offset)
                else:
                    boxes = _push_pile(cells, target - (glyph == BOX_RIGHT), offset)
                if figures:
                    pushes.append((length_hint(moves), boxes))
                if boxes > 0:
                    robot = target
                    if jams:
                        jams.clear()
                if not -_LARGE_PILE < boxes < _LARGE_PILE:
                    if boxes < 0:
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
            for row in range(self._rect.height)
        )
        columns = sum(
            column * cells[column + 1 :: stride].count(box) for column in range(self._rect.width)
        )
        return ROW_SCORE * rows + columns

    def frame(self) -> Frame:
        self._cells[self._robot] = ROBOT
        bordered = Frame(self._rect.grown(1), bytes(self._cells))
        self._cells[self._robot] = FLOOR
        return bordered.cut(self._rect)

    def copy(self) -> "WarehouseEngine":
        twin = copy(self)
        twin._cells, twin._jams = self._cells.copy(), set()
        return twin

    def size(self) -> int:
        return len(self._cells)


def _push_line(cells: bytearray, first: int, offset: int) -> int:
    """Push a straight line of boxes: how many moved, or minus how many met a wall."""
    end, length = first + offset, 1
    while cells[end] > FLOOR:  # Box glyphs sort after floor, and walls before it.
        end += offset
        length += 1
    if cells[end] == WALL:
        return -length
    if cells[first] == BOX:
        cells[end] = BOX  # Narrow boxes are all alike, so the first can jump to the end.
    else:
        cells[first + offset : end + offset : offset] = cells[first:end:offset]
        length //= 2
    cells[first] = FLOOR
    return length


def _push_pile(cells: bytearray, left: int, offset: int) -> int:
    """Push wide boxes up or down: how many moved, or minus how many were found before a wall."""
    under_left, under_right = cells[left + offset], cells[left + offset + 1]
    if under_left == under_right == FLOOR:
        cells[left + offset], cells[left + offset + 1] = BOX_LEFT, BOX_RIGHT
        cells[left] = cells[left + 1] = FLOOR
        return 1
    if WALL in (under_left, under_right):
        return -1
    runs = [(left, left + 2)]
    boxes = 0
    for start, end in runs:  # The list grows as it is walked: breadth first.
        boxes += (end - start) // 2
        start += offset
        end += offset
        if cells.find(WALL, start, end) >= 0:
            return -boxes
        start -= cells[start] == BOX_RIGHT
        end += cells[end - 1] == BOX_LEFT
        for found in _WIDE_BOXES.finditer(cells, start, end):
            # Two runs of one row can lean on the same box, which must be listed only once.
            listed_start, listed_end = runs[-1]
            shared = listed_start <= found.start() < listed_end
            if (first := listed_end if shared else found.start()) < found.end():
                runs.append((first, found.end()))
    for start, end in reversed(runs):
        cells[start + offset : end + offset] = cells[start:end]
        cells[start:end] = b"." * (end - start)
    return boxes
