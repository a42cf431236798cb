"""Trees and lumberyards lie in one integer, one above the other, so one count serves both."""

from collections.abc import Iterator

from ...kits.runs import after, through_cycle
from ...kits.spaced import neighbours, spaced_bits
from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Task
from . import FEW_MINUTES, MANY_MINUTES, MOST_MINUTES


def outcomes(land: Frame, params: Params) -> Task[Outcomes]:
    rect, stride = land.rect, land.rect.width + 1
    apart, acres = stride * (rect.height + 1), spaced_bits(land, "|#.")
    first = spaced_bits(land, "|") | spaced_bits(land, "#") << apart

    def states() -> Iterator[int]:
        both, trees, yards = first, first & acres, first >> apart
        while True:
            yield both
            ones, twos, many = neighbours(both, stride)
            three, some = many | ones & twos, many | ones | twos
            felled = trees & three >> apart
            trees ^= felled | (acres ^ trees ^ yards) & three
            yards = felled | yards & some & some >> apart
            both = trees | yards << apart

    def value(both: int) -> int:
        return (both & acres).bit_count() * (both >> apart).bit_count()

    early = yield from after(states(), FEW_MINUTES, 2 * apart)
    late, end = yield from through_cycle(states(), MANY_MINUTES, MOST_MINUTES, rect, 2 * apart)
    return {
        1: Outcome(value(early), FEW_MINUTES, FEW_MINUTES, rect),
        2: end if late is None else end._replace(answer=value(late)),
    }
