"""Both parts are the same run. In it, `find` gives the end of a row without a walk along it."""

from ...model.endings import Outcome
from ...model.grid import Rect
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import CLAY, FLOWING, MOST_STEPS, SAND, SPRING_X, STILL, Scan, bounds

_STEPS_PER_SLICE = 300
_CLAY, _FLOWING, _STILL = (bytes([code]) for code in (CLAY, FLOWING, STILL))
_HOLDS = bytes(code == CLAY for code in range(256))


def outcomes(scan: Scan, params: Params) -> Task[Outcomes]:
    clay = bounds(scan)
    rect = Rect(0, min(clay.left, SPRING_X) - 2, clay.bottom, max(clay.right, SPRING_X + 1) + 2)
    width, last_row = rect.width, rect.area - rect.width
    ground = _ground(scan, rect)
    holds = ground[width:].translate(_HOLDS) + bytes(width)  # whether the cell below is firm
    restless, steps, still = {SPRING_X - rect.left}, 0, 0
    ground[SPRING_X - rect.left] = FLOWING
    while restless:
        steps += 1
        if steps > MOST_STEPS:
            return {}
        if not steps % _STEPS_PER_SLICE:
            yield Progress("Step", steps)
        restless.remove(at := min(restless))
        if not holds[at]:
            while at < last_row and ground[at + width] == SAND:
                at += width
                ground[at] = FLOWING
            if holds[at]:
                restless.add(at)
            continue
        left_hole, right_hole = holds.rfind(0, 0, at), holds.find(0, at)
        left_wall, right_wall = (
            ground.rfind(CLAY, left_hole, at),
            ground.find(CLAY, at, right_hole + 1),
        )
        start = left_hole if left_wall < 0 else left_wall + 1
        end = right_hole + 1 if right_wall < 0 else right_wall
        if restless and min(restless) < end:  # None is before `at`.
            restless.difference_update(range(at, end))
        if left_wall < 0 or right_wall < 0:
            ground[start:end] = _FLOWING * (end - start)
            restless.update([n for n in (start, end - 1) if ground[n + width] == SAND])
        else:
            ground[start:end] = _STILL * (end - start)
            still += end - start
            start, end = start - width, end - width
            holds[start:end] = b"\1" * (end - start)
            while (start := ground.find(FLOWING, start, end) + 1) > 0:
                restless.add(start - 1)
    wet = still + ground.count(FLOWING, clay.top * width)
    return {1: Outcome(wet, steps, steps, rect), 2: Outcome(still, steps, steps, rect)}


def _ground(scan: Scan, rect: Rect) -> bytearray:
    ground, width, left = bytearray([SAND]) * rect.area, rect.width, rect.left
    for axis, at, first, last in scan:
        vein = _CLAY * (last - first + 1)
        if axis == "x":
            ground[first * width + at - left : (last + 1) * width : width] = vein
        else:
            ground[at * width + first - left : at * width + last + 1 - left] = vein
    return ground
