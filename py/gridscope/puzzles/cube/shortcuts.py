"""A straight walk is a slice of the map, and `find` gives the first wall or edge in it."""

from ...model.endings import Outcome
from ...model.grid import EMPTY, Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from .net import VOID, Cube, folded
from .rules import FACINGS, TURNS, Walk
from .shape import WALL, Notes

_INSTRUCTIONS_PER_SLICE = 3000
_SIGHT = 64  # tiles in one look. So many rows of void lie above the map, to keep slices in range.
_IS_OPEN = bytes(chr(code) == EMPTY for code in range(256))
_WALL = ord(WALL)


class _Hurried(Walk):
    def start(self) -> None:
        self.board, self.path = self.given
        self.fold = folded(self.board)
        self.tile = next(self.board.find(EMPTY))

    def hurry(self, padded: Frame) -> Task[Outcome]:
        cells, (top, left, _, _), width = padded.cells, padded.rect, padded.rect.width
        is_open, origin = cells.translate(_IS_OPEN), -top * width - left
        strides = [down * width + right for down, right in FACINGS]
        at, facing, stride = origin + self.tile[0] * width + self.tile[1], 0, 1
        path = self.path
        steps = sum(map(path.count, (*TURNS, 0)))
        for done in range(0, len(path), _INSTRUCTIONS_PER_SLICE):
            yield Progress("Instruction", done, len(path))
            for to_go in path[done : done + _INSTRUCTIONS_PER_SLICE]:
                if isinstance(to_go, str):
                    facing = (facing + TURNS[to_go]) % 4
                    stride = strides[facing]
                    continue
                while to_go:
                    look, first = to_go if to_go < _SIGHT else _SIGHT, at + stride
                    free = is_open[first : first + look * stride : stride].find(0)
                    if free < 0:
                        at, steps, to_go = at + look * stride, steps + look, to_go - look
                        continue
                    at += free * stride
                    steps += free + 1
                    if cells[at + stride] == _WALL:
                        break
                    (row, column), way = self.beyond(divmod(at - origin, width), FACINGS[facing])
                    if cells[landing := origin + row * width + column] == _WALL:
                        break
                    at, facing, to_go = landing, FACINGS.index(way), to_go - free - 1
                    stride = strides[facing]
        self.tile, self.heading = divmod(at - origin, width), FACINGS[facing]
        return Outcome(self.answer(), steps, steps, self.board.rect)


def outcomes(notes: Notes, params: Params) -> Task[Outcomes]:
    padded, found = notes.board.cut(notes.board.rect.grown(1)._replace(top=-_SIGHT - 1), VOID), {}
    for part in (1, 2):
        walk = _Hurried(Setup(notes, params, part))
        if part == 1 or isinstance(walk.fold, Cube):
            found[part] = yield from walk.hurry(padded)
    return found
