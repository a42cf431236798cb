"""The first wrong frame in a log.

Which step a frame stands for is not known, so several schedules are followed at once: the headers'
numbers as they are, or one off; and one frame a step, from step 0 or 1. Beside them runs the
loosest reading of all, that the frames are right states in the right order. A frame that breaks
even that is wrong, and the schedule that held longest says which step it was meant to be.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..puzzles.grid import EMPTY, Frame
from ..puzzles.tasks import Progress, Task
from ..puzzles.words import counted
from ..solved import Solved
from .difference import Difference
from .logs import LogError, LogReader, Printed
from .truth import Truth

_ENOUGH = 3  # matching frames, after which a schedule is believed
_UNRELATED = 0.8  # the share of pieces out of place, beyond which a grid is from another input


class Comparison(NamedTuple):
    difference: Difference | None
    summary: str


@dataclass
class Schedule:
    by_header: bool
    offset: int
    matched: int = 0
    failure: Printed | None = None
    failed_step: int = 0
    failed_index: int = 0
    repeated: bool = False  # whether the frame that broke it is the one before, over again


class Comparer:
    """Feed it the log in pieces until it is `done` or the log ends, then ask for its `result`."""

    def __init__(self, solved: Solved, part: int) -> None:
        self.done = False
        self._solved, self._part, self._truth = solved, part, Truth(solved, part)
        self._size = None if solved.puzzle.endless_ground else solved.outcomes[part].extent
        self._reader = LogReader(solved.puzzle, self._size.height if self._size else None)
        self._schedules = [Schedule(True, 0), Schedule(True, 1), Schedule(True, -1)]
        self._schedules += [Schedule(False, 0), Schedule(False, 1)]
        self._count = 0
        self._skipped = 0
        self._misfit: Printed | None = None
        self._steps: list[int] = []  # the last few right frames' steps
        self._last_key = 0
        self._wrong: Printed | None = None

    def feed(self, text: str) -> Task[None]:
        yield from self._take(self._reader.feed(text))

    def result(self) -> Task[Comparison]:
        if not self.done:
            yield from self._take(self._reader.close())
        if not self._count:
            raise self._why_nothing_fits()
        if schedule := self._certain_schedule():
            assert schedule.failure
            found = yield from self._truth.difference(schedule.failed_step, schedule.failure.frame)
            return self._wrong_at(found, schedule.failure, certain=True)
        if self._wrong:
            return (yield from self._place(self._wrong))
        name, last = self._solved.puzzle.step_name, self._truth.last_step
        summary = (
            f"No wrong frame among {counted(self._count, 'frame')}, which reach {name} "
            f"{self._steps[-1]:,} of {last:,}. "
        )
        if self._skipped:
            summary += f"{counted(self._skipped, 'grid')} of another size went unchecked. "
        summary += "If your answer is wrong, look at later steps or at how you work it out."
        return Comparison(None, summary)

    def _take(self, frames: Iterable[Printed]) -> Task[None]:
        for printed in frames:
            if self._size and printed.frame.rect != self._size:
                self._skipped += 1
                self._misfit = self._misfit or printed
                continue
            if not self._wrong:
                frame = printed.frame if self._size else printed.frame.cropped()
                yield from self._follow(printed._replace(frame=frame))
            self._count += 1
            # Otherwise the rest is still counted: a frame for every step settles the schedule.
            self.done = bool(self._certain_schedule(at_end=False))
            if self.done:
                return
            yield Progress("Frame", self._count)

    def _follow(self, printed: Printed) -> Task[None]:
        key, step = self._truth.key(printed.frame), None
        for schedule in self._schedules:
            number = printed.number if schedule.by_header else self._count
            if schedule.failure or number is None:
                continue
            due = min(max(number + schedule.offset, 0), self._truth.last_step)
            if (yield from self._truth.has(due, key)):
                schedule.matched += 1
                step = due if step is None else step
            else:
                schedule.failure, schedule.failed_step = printed, due
                schedule.failed_index, schedule.repeated = self._count, key == self._last_key
        if step is None:
            step = yield from self._truth.first_with(key, self._steps[-1] if self._steps else 0)
        for restart in range(min(2, self._truth.last_step + 1)):  # as for a second part
            if step is None and not self._size and (yield from self._truth.has(restart, key)):
                step = restart
        if step is None:
            self._wrong = printed
        else:
            self._steps = [*self._steps[-_ENOUGH:], step]
        self._last_key = key

    def _best(self, by_header: bool) -> Schedule | None:
        """The schedule of a kind that held longest, once all of that kind have broken."""
        kind = [schedule for schedule in self._schedules if schedule.by_header == by_header]
        if not all(schedule.failure for schedule in kind):
            return None
        # Numbers are taken at their word unless an offset explains clearly more.
        literal = kind[0]
        if by_header and (literal.matched or literal.failed_step):
            return max(kind, key=lambda s: s.matched + 2 * (s is literal))
        return max(kind, key=lambda s: s.matched)

    def _certain_schedule(self, at_end: bool = True) -> Schedule | None:
        headers = self._best(by_header=True)
        if headers and headers.failure:
            proven = headers.matched >= _ENOUGH
            if proven or (headers.failure.named and (self._wrong or headers.matched)):
                return headers if proven or self._steps else None
        if not (counting := self._best(by_header=False)):
            return None
        if at_end and self._count + counting.offset == self._truth.last_step + 1:
            return counting if self._wrong or counting.matched >= _ENOUGH else None
        stalled = counting.repeated and counting.failed_index < self._count - 1
        return counting if stalled and counting.matched > 2 * _ENOUGH else None

    def _place(self, wrong: Printed) -> Task[Comparison]:
        """Find the step for a wrong frame that no schedule accounts for beyond doubt."""
        steps, last = self._steps, self._truth.last_step
        guess, believed = None, False
        gaps = {later - earlier for earlier, later in pairwise(steps)}
        counting = self._best(by_header=False)
        if wrong.is_start and not steps:
            guess, believed = 0, True
        elif (
            wrong.number == 0 and not steps and last
        ):  # the input, or the first step counted from 0
            start, first = (
                (yield from self._truth.difference(0, wrong.frame)),
                (yield from self._truth.difference(1, wrong.frame)),
            )
            guess, believed = min(start, first, key=Difference.distance).step, True
        elif wrong.named and wrong.number is not None:
            guess, believed = min(wrong.number, last), True
        elif counting and counting.failure is wrong:
            guess, believed = counting.failed_step, counting.matched >= _ENOUGH
        elif len(gaps) == 1 and len(steps) >= _ENOUGH and min(gaps) > 1:
            guess, believed = min(steps[-1] + gaps.pop(), last), True
        guessed = None if guess is None else (yield from self._truth.difference(guess, wrong.frame))
        if guessed and believed and guessed.distance() <= 12 and steps:
            return self._wrong_at(guessed, wrong, certain=True)
        nearest = yield from self._truth.nearest(
            wrong.frame, min(steps[-1] + 1, last) if steps else 0
        )
        if not steps and (not nearest or _unrelated(nearest)):
            raise LogError(
                f"The first grid, at line {wrong.line:,}, is like no step of this input. "
                "Was the log made from another input?"
            )
        if guessed and (believed or not nearest):
            far_off = (
                nearest and not wrong.named and guessed.distance() > 2 * nearest.distance() + 8
            )
            if not far_off:
                return self._wrong_at(guessed, wrong, certain=believed)
        nearest = nearest or (yield from self._truth.difference(last, wrong.frame))
        return self._wrong_at(nearest, wrong, certain=False)

    def _wrong_at(self, difference: Difference, printed: Printed, certain: bool) -> Comparison:
        step = f"{self._solved.puzzle.step_name} {difference.step:,}"
        cells = counted(difference.distance(), "cell")
        summary = f"The first wrong frame is at line {printed.line:,} of the log. "
        if certain:
            return Comparison(difference, f"{summary}It is {step}, and differs in {cells}.")
        summary += (
            f"The log does not say which step it is. It is most like {step}, from which it differs "
            f"in {cells}; the fault may lie in any step since the frame before."
        )
        return Comparison(difference, summary)

    def _why_nothing_fits(self) -> LogError:
        if not self._misfit or not self._size:
            glyphs = " ".join([*self._solved.puzzle.pieces, EMPTY])
            return LogError(f"There is no grid in this log. Print a row a line, in {glyphs}")
        rect = self._misfit.frame.rect
        cause = (
            f"No grid in this log has the size of part {self._part}, {self._size.height} rows of "
            f"{self._size.width}. The first, at line {self._misfit.line:,}, has {rect.height} "
            f"of {rect.width}. "
        )
        for part, outcome in self._solved.outcomes.items():
            if outcome.extent == rect:
                return LogError(f"{cause}That is the size of part {part}: choose that part.", part)
        return LogError(f"{cause}Was it made from another input?")


def _unrelated(difference: Difference) -> bool:
    def pieces(frame: Frame) -> int:
        return len(frame.cells) - frame.cells.count(EMPTY.encode())

    counts = pieces(difference.expected), pieces(difference.theirs)
    return counts[0] != counts[1] and difference.distance() > _UNRELATED * max(counts)
