"""The map is kept as rows and as columns, so the next wall or edge is one `find` away."""

from typing import Any

from ...model.endings import Outcome
from ...model.grid import EMPTY
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from .net import VOID, Cube, folded
from .rules import FACINGS, TURNS, Walk
from .shape import WALL, Notes, Path

_LEGS_PER_SLICE, _EDGES_PER_SLICE = 2500, 500
_IS_OPEN = bytes(chr(code) == EMPTY for code in range(256))
_WALL = ord(WALL)

Legs = list[tuple[int, int]]  # quarter turns to the right, and then tiles to walk


class _Hurried(Walk):
    def start(self) -> None:
        self.board, self.path = self.given
        self.tile = next(self.board.find(EMPTY))
        if self.part == 2:
            self.fold = folded(self.board)

    def hurry(
        self, legs: Legs, glyphs: list[bytes], rows: list[bytes], columns: list[bytes]
    ) -> Task[int]:
        """To the end, counting the tries to move. With the rim, rows and columns count from 1."""
        y, x, facing, tries, edges = self.tile[0] + 1, self.tile[1] + 1, 0, 0, 0
        for done in range(0, len(legs), _LEGS_PER_SLICE):
            yield Progress("Leg", done, len(legs))
            for turn, to_go in legs[done : done + _LEGS_PER_SLICE]:
                facing = (facing + turn) & 3
                while True:
                    if facing == 0:
                        if (free := rows[y].find(0, x) - x - 1) >= to_go:
                            x += to_go
                            break
                        x += free
                        stop = glyphs[y][x + 1]
                    elif facing == 1:
                        if (free := columns[x].find(0, y) - y - 1) >= to_go:
                            y += to_go
                            break
                        y += free
                        stop = glyphs[y + 1][x]
                    elif facing == 2:
                        if (free := x - 1 - rows[y].rfind(0, 0, x)) >= to_go:
                            x -= to_go
                            break
                        x -= free
                        stop = glyphs[y][x - 1]
                    else:
                        if (free := y - 1 - columns[x].rfind(0, 0, y)) >= to_go:
                            y -= to_go
                            break
                        y -= free
                        stop = glyphs[y - 1][x]
                    if stop != _WALL:
                        if not (edges := edges + 1) % _EDGES_PER_SLICE:
                            yield Progress("Leg", done, len(legs))
                        (row, column), way = self.beyond((y - 1, x - 1), FACINGS[facing])
                        if rows[row + 1][column + 1]:
                            y, x, facing = row + 1, column + 1, FACINGS.index(way)
                            tries, to_go = tries + free + 1, to_go - free - 1
                            continue
                    to_go = free + 1
                    break
                tries += to_go
        self.tile, self.heading = (y - 1, x - 1), FACINGS[facing]
        return tries


def outcomes(notes: Notes, params: Params) -> Task[Outcomes]:
    rect, found = notes.board.rect, {}
    rimmed = notes.board.cut(rect.grown(1), VOID)
    tiles, width = rimmed._replace(cells=rimmed.cells.translate(_IS_OPEN)), rimmed.rect.width
    rows, columns = tiles.rows(), [tiles.cells[x::width] for x in range(width)]
    glyphs, (legs, idle_steps) = rimmed.rows(), _legs(notes.path)
    for part in (1, 2):
        walk = _Hurried(Setup(notes, params, part))
        if part == 1 or isinstance(walk.fold, Cube):
            steps = idle_steps + (yield from walk.hurry(legs, glyphs, rows, columns))
            found[part] = Outcome(walk.answer(), steps, steps, rect)
    return found


def _legs(path: Path) -> tuple[Legs, int]:
    """And the steps in which the walker only turns, or walks 0 tiles."""
    numbers: Any = path[::2]
    turns: Any = path[1::2]
    if len(numbers) > len(turns) and set(turns) <= TURNS.keys() and set(numbers).isdisjoint(TURNS):
        legs = [*zip((0, *map(TURNS.__getitem__, turns)), numbers, strict=True)]
        return legs, len(turns) + numbers.count(0)
    legs = [(TURNS[each], 0) if isinstance(each, str) else (0, each) for each in path]
    return legs, sum(not tiles for _, tiles in legs)
