"""With no spare bits, a herd wraps around by one small shift beside the large one."""

from collections.abc import Iterator

from ...kits.runs import until
from ...kits.spaced import spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task
from . import MOST_STEPS, NEVER


def outcomes(floor: Frame, params: Params) -> Task[Outcomes]:
    steps, trouble = yield from until(_states(floor), MOST_STEPS, NEVER, floor.rect.area)
    return {1: Outcome(None if trouble else steps, steps, steps, floor.rect, trouble)}


def _states(floor: Frame) -> Iterator[tuple[int, int]]:
    _, _, height, width = floor.rect
    east, south = spaced_bits(floor, ">", spare=0), spaced_bits(floor, "v", spare=0)
    across, down, top = width - 1, (height - 1) * width, (1 << width) - 1
    right, whole = int("1".ljust(width, "0") * height, 2), (1 << height * width) - 1
    inner = whole ^ right
    while True:
        yield (before := (east, south))
        taken = east | south
        waiting = east & (taken >> 1 & inner | taken << across & right)
        moving = east ^ waiting
        wrapping = moving & right
        east = waiting | (moving ^ wrapping) << 1 | wrapping >> across
        taken = east | south
        waiting = south & (taken >> width | (taken & top) << down)
        moving = south ^ waiting
        south = waiting | (moving << width & whole | moving >> down)
        if (east, south) == before:
            return
