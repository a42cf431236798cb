"""A crowded third lies within three sixths in a row, and few seconds pass even that coarse test.

With a byte for each robot, one addition moves them all, and `translate` and `count` do the rest.
"""

from collections.abc import Sequence
from math import lcm

from ...model.endings import Outcome, past_limit
from ...model.grid import Rect
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task
from . import CROWDED, FEWEST_FOR_A_PICTURE, NEVER, QUARTERS_SECOND, Axis, Restroom, Robot

_LONGEST_SIDE = 128  # so that a place plus a speed fits in a byte


def outcomes(robots: tuple[Robot, ...], params: Params) -> Task[Outcomes]:
    room = Restroom(Setup(robots, params, 1))
    width, height = room.room()
    rect, room.steps = Rect(0, 0, height, width), QUARTERS_SECOND
    found = {1: Outcome(room.answer(), room.steps, room.steps, rect)}
    if len(robots) >= FEWEST_FOR_A_PICTURE and max(width, height) <= _LONGEST_SIDE:
        xs, ys, dxs, dys = zip(*robots, strict=True)
        across = yield from _crowded(room.across, xs, dxs)
        down = yield from _crowded(room.down, ys, dys)
        limit = lcm(width, height)
        seconds = (s for first in across for s in range(first, limit, width) if s % height in down)
        second = min(seconds, default=limit)
        never = Outcome(None, limit, limit, rect, past_limit(NEVER, limit))
        found[2] = Outcome(second, second, second, rect) if second < limit else never
    return found


def _crowded(axis: Axis, starts: Sequence[int], speeds: Sequence[int]) -> Task[set[int]]:
    """The seconds of one turn in which the robots crowd together on an axis."""
    side, robots, seconds = axis.side, len(starts), set()
    places, moves = bytes(starts), int.from_bytes([speed % side for speed in speeds])
    sixth = side // 6 + 1
    wrapped, sixths = bytes(n % side for n in range(256)), bytes(n // sixth for n in range(256))
    for second in range(side):
        a, b, c, d, e = map(places.translate(sixths).count, range(5))
        fullest = max(a + b + c, b + c + d, c + d + e, robots - a - b - c)
        if 100 * fullest >= CROWDED * robots:
            if axis.crowding(second) >= CROWDED:
                seconds.add(second)
            yield Progress("Second", second, side)
        places = (int.from_bytes(places) + moves).to_bytes(robots).translate(wrapped)
    return seconds
