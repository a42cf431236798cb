"""Level blizzards repeat after the valley's width, and upright ones after its height.

So the cells that each kind leaves free are worked out for that many minutes only.
"""

from collections.abc import Iterator
from itertools import cycle
from math import lcm

from ...kits.runs import pace
from ...kits.spaced import spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import MOST_MINUTES, gaps

_CHEAPNESS = 4  # of a minute, beside a step of most puzzles


def outcomes(valley: Frame, params: Params) -> Task[Outcomes]:
    rect, width = valley.rect, valley.rect.width
    found: Outcomes = {}
    ground, east, west, south, north = (
        spaced_bits(valley, glyphs, spare=0) for glyphs in (".<>^v", *"><v^")
    )
    entrance, way_out = (1 << row * width + column for row, column in gaps(valley))
    inside = ground ^ entrance ^ way_out
    level = cycle(_free(ground, inside, east, west, 1, width - 2))
    upright = cycle(_free(ground, inside, south, north, width, rect.height - 2))
    minute, period, stride = 0, lcm(width - 2, rect.height - 2), pace(rect.area // _CHEAPNESS)
    for trip, goal in enumerate((way_out, entrance, way_out)):
        reach, earlier = entrance ^ way_out ^ goal, 0
        for free, also_free in zip(level, upright, strict=True):
            spread = reach | reach << 1 | reach >> 1 | reach << width | reach >> width
            reach, minute = spread & free & also_free, minute + 1
            if reach & goal:
                break
            if not minute % period:
                if reach == earlier:
                    return found
                earlier = reach
            if not minute % stride:
                if minute > MOST_MINUTES:
                    return found
                yield Progress("Minute", minute)
        if trip != 1 and minute <= MOST_MINUTES:
            found[1 + trip // 2] = Outcome(minute, minute, minute, rect)
    return found


def _free(ground: int, inside: int, onward: int, back: int, unit: int, side: int) -> Iterator[int]:
    """After each minute of one turn, on one axis."""
    across, walls = unit * side, ~inside
    for _ in range(side):
        onward, back = onward << unit, back >> unit
        onward = onward & inside | (onward & walls) >> across
        back = back & inside | (back & walls) << across
        yield ground ^ (onward | back)
