"""All the octopuses are one integer, with five bits each, so a wave of flashes is three additions.

Levels are kept 6 too high. Then the fifth bit says that one is above 9, and none outgrows it.
"""

from collections.abc import Iterator
from itertools import chain

from ...kits.runs import pace, until
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import NEVER, PART_1_STEPS, most_steps

_BITS, _BIAS = 5, 6
_WAVES = 20  # in a step, for pacing


def outcomes(cave: Frame, params: Params, limit: int = 0) -> Task[Outcomes]:
    """With a `limit`, part 2 gives up after so many steps."""
    rect, row = cave.rect, _BITS * (cave.rect.width + 1)
    ones = int("0".join(["1" * rect.width] * rect.height), 1 << _BITS)
    first = int(b"0".join(cave.rows()), 1 << _BITS) + _BIAS * ones
    run, bits = _steps(first, ones, row), _WAVES * rect.area
    early = []
    for step in range(PART_1_STEPS):
        early.append(next(run))
        if not step % pace(bits):
            yield Progress("Step", step, PART_1_STEPS)
    flashes = PART_1_STEPS * rect.area - sum(dark.bit_count() for _, dark in early)

    def states() -> Iterator[int]:
        yield first
        for levels, dark in chain(early, run):
            if not dark:
                return
            yield levels

    steps, trouble = yield from until(states(), limit or most_steps(rect), NEVER, bits)
    return {
        1: Outcome(flashes, PART_1_STEPS, PART_1_STEPS, rect),
        2: Outcome(None if trouble else steps, steps, steps, rect, trouble),
    }


def _steps(levels: int, ones: int, row: int) -> Iterator[tuple[int, int]]:
    """The levels after each step, and who did not flash in it."""
    three = 1 | 1 << _BITS | 1 << 2 * _BITS
    while True:
        levels, dark = levels + ones, ones
        while wave := levels >> 4 & dark:
            dark ^= wave
            wave = wave * three >> _BITS
            levels += wave + (wave << row) + (wave >> row)
        levels = levels & dark * 15 | (ones ^ dark) * _BIAS
        yield levels, dark
