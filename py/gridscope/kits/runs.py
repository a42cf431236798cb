"""The endings, for a shortcut whose run is a bare generator of states, from step 0 on.

They stop at the same step as `model.endings`, with the same words, but never look at the clock.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import TypeVar

from ..model.endings import NO_CYCLE, Cycle, Outcome, past_limit, repeating
from ..model.grid import Rect
from ..model.tasks import Progress, Task

S = TypeVar("S", bound=Hashable)

_BITS_PER_SLICE = 1_500_000
_STEP_OVERHEAD = 3000  # what any step costs, in bits


def pace(bits: int) -> int:
    """How many steps take a few milliseconds, at some dozens of operations on so many bits."""
    return max(1, _BITS_PER_SLICE // (bits + _STEP_OVERHEAD))


def after(states: Iterator[S], steps: int, bits: int) -> Task[S]:
    state, stride = next(states), pace(bits)
    for done in range(0, steps, stride):
        yield Progress("Step", done, steps)
        state = next(islice(states, min(stride, steps - done) - 1, None))
    return state


def until(states: Iterator[object], limit: int, never: str, bits: int) -> Task[tuple[int, str]]:
    """The steps made, and any trouble. `states` ends where its last state would come."""
    step, kept, kept_step, stride = -1, None, -1, pace(bits)
    for step, state in enumerate(states):
        if state == kept:
            return step, repeating(never, step, kept_step)
        if step > 2 * kept_step:
            kept, kept_step = state, step
        if step >= limit:
            return step, past_limit(never, limit)
        if not step % stride:
            yield Progress("Step", step)
    return step + 1, ""


def through_cycle(
    states: Iterator[S], steps: int, limit: int, extent: Rect, bits: int, every: int = 1
) -> Task[tuple[S | None, Outcome]]:
    """The last state, and all of the outcome but its answer. Each state is `every` steps on."""
    seen: dict[S, int] = {}
    stride = pace(bits)
    for now, state in enumerate(islice(states, limit // every + 1)):
        if (start := seen.setdefault(state, now)) < now:
            last = [*seen][start + (steps // every - start) % (now - start)]
            cycle = Cycle(start * every, (now - start) * every)
            return last, Outcome(None, steps, steps, extent, cycle=cycle)
        if not now % stride:
            yield Progress("Step", now * every)
    return None, Outcome(None, limit, limit, extent, past_limit(NO_CYCLE, limit))
