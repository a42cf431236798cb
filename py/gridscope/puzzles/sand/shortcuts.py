"""With a floor, sand ends up in every cell that it can get to, so a row follows from the one above.

...o...
..ooo..      each row is the one above, spread by a cell to each side, less the rock
.oo##o.
"""

from ...model.endings import Outcome
from ...model.grid import Rect
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from . import AIR, ROCK, SAND, SOURCE_X, Cave, Scan

_GRAINS_PER_SLICE = 2000
_IS_ROCK = bytes(b"01"[code == ROCK] for code in range(256))


def outcomes(scan: Scan, params: Params) -> Task[Outcomes]:
    cave = Cave(Setup(tuple(set(scan)), params, 1))
    found = {2: _on_the_floor(cave)}
    cells, width, way, grains = cave.cave, cave.width, cave.way, 0
    bottom = len(cells)
    while way:
        below = way[-1] + width
        if below >= bottom:
            return found | {1: Outcome(grains, grains + 1, grains + 1, cave.rect)}
        if cells[below] == AIR:
            way.append(below)
        elif cells[below - 1] == AIR:
            way.append(below - 1)
        elif cells[below + 1] == AIR:
            way.append(below + 1)
        else:
            cells[way.pop()] = SAND
            grains += 1
            if not grains % _GRAINS_PER_SLICE:
                yield Progress("Grain", grains)
    return found


def _on_the_floor(cave: Cave) -> Outcome:
    depth, width = cave.rect.bottom - 1, cave.width
    extent = cave.rect.union(Rect(0, SOURCE_X - depth - 2, depth + 1, SOURCE_X + depth + 3))
    rock, margin = cave.cave.translate(_IS_ROCK), extent.right - cave.rect.right
    row, grains = 1 << extent.right - 1 - SOURCE_X, 1
    for start in range(width, depth * width, width):
        row |= row << 1 | row >> 1
        row &= ~(int(rock[start : start + width], 2) << margin)
        grains += row.bit_count()
    return Outcome(grains, grains, grains, extent)
