"""Three cells of a row are added once, and that sum serves the rows above and below."""

from collections.abc import Iterator

from ...kits.runs import after
from ...kits.spaced import neighbours, spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task


def outcomes(grid: Frame, params: Params) -> Task[Outcomes]:
    stride, steps, found = grid.rect.width + 1, params["steps"], {}
    lit, board = spaced_bits(grid, "#"), spaced_bits(grid, "#.")
    ends = 1 | 1 << grid.rect.width - 1
    for part, stuck in ((1, 0), (2, ends | ends << stride * (grid.rect.height - 1))):
        last = yield from after(_states(lit, stuck, board, stride), steps, grid.rect.area)
        found[part] = Outcome(last.bit_count(), steps, steps, grid.rect)
    return found


def _states(lit: int, stuck: int, board: int, stride: int) -> Iterator[int]:
    while True:
        yield (lit := lit | stuck)
        ones, twos, many = neighbours(lit, stride)
        lit = twos & (ones | lit) & board
        lit ^= lit & many
