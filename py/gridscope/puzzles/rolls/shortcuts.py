"""The first round is that of both parts, and a round that takes nothing ends the second."""

from collections.abc import Iterator

from ...kits.runs import until
from ...kits.spaced import neighbours, spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task
from . import MOST_ROUNDS, NEVER


def outcomes(floor: Frame, params: Params) -> Task[Outcomes]:
    rect, stride = floor.rect, floor.rect.width + 1
    rolls = at_first = spaced_bits(floor, "@")

    def staying() -> int:
        return rolls & neighbours(rolls, stride)[2]

    def states() -> Iterator[int]:
        nonlocal rolls
        while (left := staying()) != rolls:
            yield rolls
            rolls = left

    first = Outcome((at_first ^ staying()).bit_count(), 1, 1, rect)
    steps, trouble = yield from until(states(), MOST_ROUNDS, NEVER, rect.area)
    taken = None if trouble else (at_first ^ rolls).bit_count()
    return {1: first, 2: Outcome(taken, steps, steps, rect, trouble)}
