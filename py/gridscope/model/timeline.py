"""Any step of a run: keep a snapshot now and then, and replay from the nearest one.

    step       0       64      128     192
    snapshots  *-------*-------*-------*--->  the head records figures as it goes
                               '---> a cursor replays to step 160

When the snapshots outgrow their budget, every other one is dropped and the interval doubles.

A run that falls into a cycle is folded. Its lead-in, one turn and what is left over at the end are
recorded, and any later step is one of those, so many turns on:

    0 ---- lead-in ----+== one turn ==+ (a leap over whole turns) == the rest ==| last step
"""

import csv
import io
from collections.abc import Callable
from itertools import chain
from typing import Any

from .endings import Cycle, Outcome
from .engine import Engine
from .grid import Frame
from .moment import Glimpse, Moment
from .puzzle import Puzzle
from .rules import Rules, Setup
from .tasks import Progress, Task

SNAPSHOT_BUDGET = 32_000_000  # bytes
_SNAPSHOTS_WANTED = 200
_SHORTEST_INTERVAL = 2  # A short run tends to have costly steps, which a seek should not replay.
_ROWS_PER_SLICE = 2000


class Timeline:
    """One part of one input, from step 0 to its last."""

    def __init__(
        self, puzzle: Puzzle, setup: Setup[Any], outcome: Outcome, budget: int = SNAPSHOT_BUDGET
    ) -> None:
        self.puzzle, self.outcome, self.last_step = puzzle, outcome, outcome.last_step
        self.cycle = cycle = outcome.cycle or Cycle(self.last_step, 1)
        self.fold = cycle.start + cycle.period  # where the leap is made
        self.leap = max(0, self.last_step - self.fold - 1) // cycle.period * cycle.period
        self.length = self.last_step - self.leap  # the steps that are recorded
        self._head = engine = puzzle.engine(setup)
        self.figures = engine.first_figures()
        self._snapshots = [engine.copy()]
        self._interval = max(_SHORTEST_INTERVAL, self.length // _SNAPSHOTS_WANTED)
        self._budget = budget

    def turns_past(self, step: int) -> int:
        """How many turns of the cycle lie between a step and the recorded one that it repeats."""
        return max(0, -((self.length - step) // self.cycle.period))

    def folded(self, step: int) -> int:
        return step - self.turns_past(step) * self.cycle.period

    def unfolded(self, place: int) -> int:
        """The step for a place on the folded run, whose end is the last step."""
        return place + self.leap * (place > self.fold)

    def figures_at(self, step: int) -> dict[str, int]:
        turns, place, first = self.turns_past(step), self.folded(step), self.cycle.start + 1
        return {
            name: column[place] + (turns and turns * (column[self.fold + 1] - column[first]))
            for name, column in self.figures.items()
        }

    @property
    def recorded(self) -> int:
        """The last step whose figures are known."""
        return self._head.step

    def record(self, until: int | None = None) -> Task[None]:
        """Take figures and snapshots up to a step, or to the end. Tasks may share this work."""
        until = self.length if until is None else until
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
        steps, step = range(1, self.recorded + 1)[::stride], self.folded(step)
        passed = step if stride > 0 else self.recorded - step + 1
        for candidate in chain(steps[passed:], steps[:passed]):
            if matches(candidate):
                return candidate
            if candidate % _ROWS_PER_SLICE == 0:
                yield Progress("Searching", candidate)
        return None

    def csv(self) -> Task[str]:
        """Every figure of every recorded step."""
        yield from self.record()
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow([self.puzzle.step_name, *self.figures])
        for start in range(0, self.length + 1, _ROWS_PER_SLICE):
            end = min(start + _ROWS_PER_SLICE, self.length + 1)
            columns = (column[start:end] for column in self.figures.values())
            writer.writerows(zip(range(start, end), *columns, strict=True))
            yield Progress("Writing the table", end, self.length + 1)
        return table.getvalue()


class Cursor:
    """A place on a timeline. Each reader has its own, so that going forward costs no replay."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._engine = timeline.snapshot_before(0).copy()

    def frame(self, step: int) -> Task[Frame]:
        return (yield from self.glimpse(step)).after

    def glimpse(self, step: int) -> Task[Glimpse]:
        yield from self._go_to(step)
        state = self._plain(step) if self.timeline.turns_past(step) else self._engine
        return Glimpse(step, state.frame(), state.heading, state.focus)

    def rules(self, step: int) -> Task[Rules[Any]]:
        yield from self._go_to(step)
        return self._plain(step)

    def moment(self, step: int) -> Task[Moment]:
        self._check(step)
        yield from self._go_to(previous := max(0, step - 1))
        earlier = self._plain(previous)
        glimpse = yield from self.glimpse(step)
        figures = self.timeline.figures_at(step)
        return Moment(self.timeline.puzzle, glimpse, figures, earlier, self._plain(step))

    def _check(self, step: int) -> None:
        if not 0 <= step <= self.timeline.last_step:
            raise IndexError(f"Step {step} is outside the run: 0 to {self.timeline.last_step}.")

    def _go_to(self, step: int) -> Task[None]:
        self._check(step)
        place = self.timeline.folded(step)
        yield from self.timeline.record(self.timeline.length if place < step else place)
        snapshot = self.timeline.snapshot_before(place)
        if not snapshot.step <= self._engine.step <= place:
            self._engine = snapshot.copy()
        while self._engine.step < place:
            self._engine.advance(place)
            yield Progress("Replaying", self._engine.step, place)

    def _plain(self, step: int) -> Rules[Any]:
        rules = self._engine.plain()
        self.timeline.cycle.skip(rules, self.timeline.turns_past(step))
        return rules
