"""The floor never changes, so where the view is clear for 1, 2, 4... cells is worked out once."""

from collections.abc import Iterator

from ...kits.neighbours import EIGHT_WAYS
from ...kits.runs import until
from ...kits.spaced import neighbours, shifted, spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task
from . import MOST_ROUNDS, NEVER

# How far one cell is along a line of sight, and for each distance, who has a clear view so far.
Sight = tuple[int, list[tuple[int, int]]]


def outcomes(room: Frame, params: Params) -> Task[Outcomes]:
    rect, stride, found = room.rect, room.rect.width + 1, {}
    seats, floor, taken = spaced_bits(room, "L#"), spaced_bits(room, "."), 0
    sights = [_sight(floor, down * stride + right) for down, right in EIGHT_WAYS]

    def states(part: int) -> Iterator[int]:
        nonlocal taken
        before, taken = -1, spaced_bits(room, "#")
        while taken != before:
            yield (before := taken)
            if part == 1:
                ones, twos, crowded = neighbours(taken, stride)
                some = ones | twos | crowded
            else:
                some, crowded = _some_and_five(*[_seeing(taken, *sight) for sight in sights])
            taken = seats ^ seats & some | taken ^ taken & crowded

    for part in (1, 2):
        bits = rect.area * (1 if part == 1 else sum(1 + len(views) for _, views in sights) // 8)
        steps, trouble = yield from until(states(part), MOST_ROUNDS, NEVER, bits)
        found[part] = Outcome(None if trouble else taken.bit_count(), steps, steps, rect, trouble)
    return found


def _sight(floor: int, way: int) -> Sight:
    views, clear, distance = [], shifted(floor, way), way
    while clear:
        views.append((abs(distance), clear))
        clear &= shifted(clear, distance)
        distance *= 2
    return way, views


def _seeing(taken: int, way: int, views: list[tuple[int, int]]) -> int:
    seeing = shifted(taken, way)
    for distance, clear in views:
        seeing |= clear & (seeing << distance if way > 0 else seeing >> distance)
    return seeing


def _some_and_five(*sets: int) -> tuple[int, int]:
    """The cells that are in any of eight sets, and those in five or more."""
    a, b, c, d, e, f, g, h = sets
    (one, two), (other_one, other_two) = _added(a, b, c), _added(d, e, f)
    ones, carry = _added(one, other_one, g ^ h)
    twos, four = _added(two, other_two, g & h)
    low, other_four = ones | twos ^ carry, twos & carry
    fours = four | other_four
    return low | fours, low & fours | four & other_four


def _added(a: int, b: int, c: int) -> tuple[int, int]:
    either = a ^ b
    return either ^ c, a & b | either & c
