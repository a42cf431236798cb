"""Which step a wrong frame was meant to be, and how sure that is."""

from typing import NamedTuple

from ...model.grid import Frame
from ...model.tasks import Task
from ..difference import Difference
from .drawing import UNREAD, census_gap
from .following import SLIP, Suspect
from .right_run import RightRun, pieces

_FAR_MORE_ALIKE = 2  # times fewer wrong cells, for another step to be preferred to the likely one
_RELATED = 4  # One piece in so many may be wrong; two inputs of a size differ in far more.


class Blame(NamedTuple):
    difference: Difference
    certain: bool  # of the step; otherwise it is only the most alike


def blame(suspect: Suspect, right_run: RightRun, ends_log: bool) -> Task[Blame]:
    frame, last_right = suspect.frame, suspect.last_right
    start = 0 if last_right is None else min(last_right + 1, right_run.last_step)
    nearest = None
    if proven := (yield from _most_alike(frame, suspect.proven, right_run)):
        # A regular log may still leap, as from its first ten steps to every hundredth.
        if not suspect.stated and proven.distance() > SLIP:
            nearest = yield from right_run.nearest(frame, start)
        if not nearest or proven.distance() <= _FAR_MORE_ALIKE * nearest.distance() + SLIP:
            return Blame(proven, certain=len(set(suspect.proven)) == 1)
    nearest = nearest or (yield from right_run.nearest(frame, start))
    ends = [right_run.answer_step, right_run.last_step] if ends_log else []
    steps = [step for step in (*suspect.possible, *ends) if step >= start]
    likely = yield from _most_alike(frame, steps, right_run)
    if likely and likely.distance() < _FAR_MORE_ALIKE * nearest.distance():
        return Blame(likely, certain=False)
    return Blame(nearest, certain=False)


def is_related(difference: Difference) -> bool:
    """Whether a frame is of this input and well read, when no right frame vouches for that."""
    _, expected, theirs = difference
    if not set(expected.cells) <= set(theirs.cells):
        return False
    return not census_gap(expected, theirs) or _RELATED * difference.distance() <= pieces(expected)


def without_unread(difference: Difference) -> Difference:
    """A character that was not understood is no evidence of a fault."""
    unread = ((cell, UNREAD) for cell in difference.theirs.find(UNREAD))
    return difference._replace(expected=difference.expected.painted(unread))


def _most_alike(frame: Frame, steps: list[int], right_run: RightRun) -> Task[Difference | None]:
    differences = []
    for step in dict.fromkeys(steps):
        differences.append((yield from right_run.difference(step, frame)))
    return min(differences, key=Difference.distance, default=None)
