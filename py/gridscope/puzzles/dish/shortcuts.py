"""A tilt sorts each stretch between two cubes. As in Shell's sort, long leaps come first.

Rocks are all alike, so one may leap over others. Steps of one cell then finish whatever is left.
"""

from collections.abc import Iterator

from ...kits.runs import through_cycle
from ...kits.spaced import spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task
from . import MOST_SPINS, SPINS

_LEAPS = (243, 162, 108, 81, 54, 36, 27, 18, 12, 9, 6, 4, 3, 2)
_PASSES = 8  # what a spin costs, beside a step of most puzzles

Leaps = list[tuple[int, int]]  # a distance in bits, and the near ends of all clear leaps so long


def outcomes(dish: Frame, params: Params) -> Task[Outcomes]:
    rect, stride = dish.rect, dish.rect.width + 1
    floor, first = spaced_bits(dish, "O."), spaced_bits(dish, "O")
    upright, level = _leaps(floor, stride), _leaps(floor, 1)

    def spins() -> Iterator[int]:
        rocks = first
        while True:
            yield rocks
            holes = floor ^ _sunk(_sunk(rocks, upright), level)
            rocks = floor ^ _sunk(_sunk(holes, upright), level)  # South and east, the holes roll.

    def load(rocks: int) -> int:
        digits = f"{rocks:b}"[::-1]
        starts = enumerate(range(0, len(digits), stride))
        return sum((rect.height - y) * digits.count("1", at, at + stride) for y, at in starts)

    bits = _PASSES * rect.area
    last, end = yield from through_cycle(spins(), 4 * SPINS, 4 * MOST_SPINS, rect, bits, every=4)
    return {
        1: Outcome(load(_sunk(first, upright)), 1, 1, rect),
        2: end if last is None else end._replace(answer=load(last)),
    }


def _leaps(floor: int, unit: int) -> Leaps:
    leaps = [(unit, clear := floor & floor >> unit)]
    for cells in range(2, _LEAPS[0] + 1):
        if not (clear := clear & clear >> unit):
            break
        if cells in _LEAPS:
            leaps.append((cells * unit, clear))
    return leaps[::-1]


def _sunk(rocks: int, leaps: Leaps) -> int:
    """Rolled toward the low bits."""
    for distance, clear in leaps:
        landing = rocks >> distance & clear
        landing ^= landing & rocks
        rocks ^= landing | landing << distance
    while (near := rocks >> distance & clear) != (stuck := near & rocks):
        landing = near ^ stuck
        rocks ^= landing | landing << distance
    return rocks
