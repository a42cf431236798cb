"""Any step of a run: keep a snapshot now and then, and replay from the nearest one.

    step       0       64      128     192
    snapshots  *-------*-------*-------*--->  the head records figures as it goes
                               '---> a cursor replays to step 160

When the snapshots outgrow their budget, every other one is dropped and the interval doubles.
"""

import csv
import io
from collections.abc import Callable
from itertools import chain

from .puzzles.grid import Frame
from .puzzles.protocol import Engine, Moment, Outcome
from .puzzles.tasks import Progress, Task

SNAPSHOT_BUDGET = 32_000_000  # bytes
_SNAPSHOTS_WANTED = 200
_SHORTEST_INTERVAL = 8
_ROWS_PER_SLICE = 2000


class Timeline:
    """One part of one input, from step 0 to its last."""

    def __init__(self, engine: Engine, outcome: Outcome, budget: int = SNAPSHOT_BUDGET) -> None:
        self.outcome = outcome
        self.last_step = outcome.last_step
        self.figures = engine.first_figures()
        self._head = engine
        self._snapshots = [engine.copy()]
        self._interval = max(_SHORTEST_INTERVAL, self.last_step // _SNAPSHOTS_WANTED)
        self._budget = budget

    @property
    def recorded(self) -> int:
        """The last step whose figures are known."""
        return self._head.step

    def record(self, until: int | None = None) -> Task[None]:
        """Take figures and snapshots up to a step, or to the end. Tasks may share this work."""
        until = self.last_step if until is None else until
        while self._head.step < until:
            due = len(self._snapshots) * self._interval
            self._head.advance(min(due, until), self.figures)
            if self._head.step == due:
                self._snapshots.append(self._head.copy())
                if len(self._snapshots) * self._head.size() > self._budget:
                    del self._snapshots[1::2]
                    self._interval *= 2
            yield Progress("Recording the run", self._head.step, until)

    def snapshot_before(self, step: int) -> Engine:
        return self._snapshots[min(step // self._interval, len(self._snapshots) - 1)]

    def search(self, matches: Callable[[int], bool], step: int, stride: int) -> Task[int | None]:
        """The next recorded step that matches, after `step` (stride 1) or before it (-1).

        At either end the search goes on from the other, as far as `step` itself.
        """
        steps = range(1, self.recorded + 1)[::stride]
        passed = step if stride > 0 else self.recorded - step + 1
        for candidate in chain(steps[passed:], steps[:passed]):
            if matches(candidate):
                return candidate
            if candidate % _ROWS_PER_SLICE == 0:
                yield Progress("Searching", candidate)
        return None

    def csv(self, step_name: str) -> Task[str]:
        """Every figure of every step."""
        yield from self.record()
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow([step_name, *self.figures])
        for start in range(0, self.last_step + 1, _ROWS_PER_SLICE):
            end = min(start + _ROWS_PER_SLICE, self.last_step + 1)
            columns = (column[start:end] for column in self.figures.values())
            writer.writerows(zip(range(start, end), *columns, strict=True))
            yield Progress("Writing the table", end, self.last_step + 1)
        return table.getvalue()


class Cursor:
    """A place on a timeline. Each reader has its own, so that going forward costs no replay."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._engine = timeline.snapshot_before(0).copy()

    def frame(self, step: int) -> Task[Frame]:
        if not 0 <= step <= self.timeline.last_step:
            raise IndexError(f"Step {step} is outside the run: 0 to {self.timeline.last_step}.")
        yield from self.timeline.record(step)
        snapshot = self.timeline.snapshot_before(step)
        if not snapshot.step <= self._engine.step <= step:
            self._engine = snapshot.copy()
        while self._engine.step < step:
            self._engine.advance(step)
            yield Progress("Replaying", self._engine.step, step)
        return self._engine.frame()

    def moment(self, step: int, with_before: bool = True) -> Task[Moment]:
        before = (yield from self.frame(step - 1)) if with_before and step > 0 else None
        after = yield from self.frame(step)
        figures = {name: column[step] for name, column in self.timeline.figures.items()}
        return Moment(step, before or after, after, figures)
