"""Follows a log's frames along the run, as far as the first that cannot be right.

A frame that is no state of the run is wrong. One that is a right state, but not the one that was
due, may be a fault (a move wrongly refused) or only a way of printing (a frame shown twice).
It is held in doubt, and the frames after it decide.
"""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from ...model.grid import Frame
from ...model.tasks import Task
from . import LogError
from .blocks import Block
from .numbering import Numbering, Regular, printed_numberings
from .right_run import RightRun, pieces

SLIP = 8  # cells: about as many as one wrong move of a piece or two changes

_SAME_STATE = 8  # steps: a state seldom lasts, or comes back, for longer
_DOUBT_LASTS = 12  # changes of frame: after a true fault, a run strays sooner than this
_BACK_IN_STEP = 5  # changes of frame, all as first numbered: too many for a log that has shifted


class Suspect(NamedTuple):
    """A frame that is not what was due, with what was known when it came."""

    block: Block
    frame: Frame
    last_right: int | None  # the step of the frame before
    proven: list[int]  # the steps that it has by numberings to be trusted
    possible: list[int]  # and by the others
    stated: bool  # whether the proven steps are printed in the log


@dataclass
class _Doubt:
    suspect: Suspect
    numbering: Numbering
    age: int = 0
    in_step: int = 0


class Follower:
    def __init__(self, right_run: RightRun) -> None:
        self.count = 0  # of right frames
        self.step: int | None = None  # of the last of them
        self.furthest = 0
        self.first_clipped: int | None = None  # the first step with pieces outside its frame
        self.out_of_turn: Suspect | None = None  # the first doubt that came to nothing
        self._right_run = right_run
        self._numberings = printed_numberings(right_run.printing.steps_per_turn)
        self._previous = b""
        self._run_start = 0  # the count at which the log last went back to an earlier step
        self._restarts = 0  # times that it went back to the run's very start
        self._shows_idle_steps = False
        self._doubt: _Doubt | None = None

    @property
    def has_restarted(self) -> bool:
        return self._restarts > 0

    def next_step(self) -> int:
        return 0 if self.step is None else min(self.step + 1, self._right_run.last_step)

    def first_steps(self) -> list[int]:
        """Those that the first frame may have, if the log is regular."""
        return [each.first for each in self._numberings if isinstance(each, Regular)]

    def is_due(self, block: Block, frame: Frame) -> Task[bool]:
        """Whether some numbering expects this frame now, or it is simply the next step."""
        steps = [step for _, step in self._claims(block)] + [self.next_step()]
        return (yield from self._right_run.first_with(frame, steps)) is not None

    def doubted(self) -> Suspect | None:
        return self._doubt.suspect if self._doubt else None

    def take(self, block: Block, frame: Frame) -> Task[Suspect | None]:
        """Go on by one frame. If it is no state of the run, return it and change nothing."""
        claims, right, step = self._claims(block), [], None
        for numbering, due in claims:
            if (yield from self._right_run.place(due, frame)):
                right.append(numbering)
                step = due if step is None else min(step, due)
        if step is None:
            suspect = yield from self._suspect(block, frame, claims)
            step = yield from self._search(frame)
            if step is None:
                return suspect
            yield from self._raise_doubt(suspect, claims, step)
        changed = frame.cells != self._previous
        self._shows_idle_steps |= bool(right) and not changed
        for numbering in right:
            numbering.borne_out += changed
        if len(right) < len(claims):
            refuted = [numbering for numbering, _ in claims if numbering not in right]
            self._numberings = [kept for kept in self._numberings if kept not in refuted]
        yield from self._advance(step, frame)
        if changed:
            yield from self._weigh_doubt(block, frame)
        return None

    def convicted(self) -> Suspect | None:
        """A doubted frame that the log itself has shown to be wrong."""
        doubt = self._doubt
        sure = doubt and (doubt.suspect.stated or doubt.in_step >= _BACK_IN_STEP)
        return self.doubted() if sure else None

    def _claims(self, block: Block) -> list[tuple[Numbering, int]]:
        steps = ((each, each.step(block, self.count)) for each in self._numberings)
        last = self._right_run.last_step
        return [(each, step) for each, step in steps if step is not None and 0 <= step <= last]

    def _suspect(
        self, block: Block, frame: Frame, claims: list[tuple[Numbering, int]]
    ) -> Task[Suspect]:
        onward = [claim for claim in claims if self.step is None or claim[1] > self.step]
        proven = [(each, step) for each, step in onward if each.is_proven(block)]
        stated = [step for each, step in proven if each.is_stated(block)]
        steps = stated or [step for _, step in proven]
        if steps and not stated and not self._shows_idle_steps:
            before = yield from self._right_run.frame(steps[0] - 1)
            if before == (yield from self._right_run.frame(steps[0])):
                steps = []  # The log may leave out the steps in which nothing happens.
        return Suspect(block, frame, self.step, steps, [step for _, step in claims], bool(stated))

    def _search(self, frame: Frame) -> Task[int | None]:
        """The next step that a frame shows; or else an earlier one, as in a second run."""
        right_run, here = self._right_run, self.step or 0
        onward = right_run.steps_from(here)
        ends = [
            step for step in (right_run.answer_step, right_run.last_step) if step >= onward.stop
        ]
        if (step := (yield from right_run.first_with(frame, chain(onward, ends)))) is not None:
            return step
        step = yield from right_run.first_with(frame, right_run.steps_from(0)[:here])
        if step is not None and self._run_start and self.count - self._run_start < _DOUBT_LASTS:
            if self._doubt:
                return None  # No second run is so short: the log is wandering.
            if self.count - self._run_start == 1:
                raise LogError("The frames of this log are out of order. Print them as they come.")
        return step

    def _raise_doubt(
        self, suspect: Suspect, claims: list[tuple[Numbering, int]], found: int
    ) -> Task[None]:
        if self._doubt or not suspect.proven:
            return
        due = suspect.proven[0]
        if found == due + 1 == self._right_run.last_step:
            return  # A last step that is cut short is often not counted.
        if suspect.frame.cells != self._previous:
            if found > due and not (suspect.stated or self._shows_idle_steps):
                return  # The log skips steps, as it may.
            if (yield from self._right_run.difference(due, suspect.frame)).distance() > SLIP:
                return  # A leap is no slip: it is a second run, or the final state.
        numbering = next(each for each, step in claims if step == due)
        # A stated number convicts only once its offset is beyond question.
        stated = suspect.stated and numbering.borne_out >= _BACK_IN_STEP
        self._doubt = _Doubt(suspect._replace(stated=stated), numbering)

    def _weigh_doubt(self, block: Block, frame: Frame) -> Task[None]:
        if not (doubt := self._doubt):
            return
        due = doubt.numbering.step(block, self.count - 1)
        in_run = due is not None and 0 <= due <= self._right_run.last_step
        in_step = in_run and (yield from self._right_run.place(due or 0, frame))
        doubt.in_step = doubt.in_step + 1 if in_step else 0
        doubt.age += 1
        if doubt.age > _DOUBT_LASTS and not doubt.in_step:
            self.out_of_turn, self._doubt = self.out_of_turn or doubt.suspect, None

    def _advance(self, step: int, frame: Frame) -> Task[None]:
        right_run = self._right_run
        if right_run.endless and (rect := (yield from right_run.place(step, frame))):
            right_run.note_window(rect)
            expected = yield from right_run.as_drawn(step, frame)
            if self.first_clipped is None and pieces(expected.cut(rect)) < pieces(expected):
                self.first_clipped = step
        if self.step is not None and step < self.step:
            self._run_start = self.count
            self._restarts += step <= 1
        if self.count - self._run_start < 2:
            yield from self._guess_strides(step, frame)
        self.count, self.step, self._previous = self.count + 1, step, frame.cells
        self.furthest = max(self.furthest, step)

    def _guess_strides(self, earliest: int, frame: Frame) -> Task[None]:
        """The first two frames of a run suggest how often it prints."""
        is_first = self.count == self._run_start
        for step in self._right_run.steps_from(earliest)[:_SAME_STATE]:
            if (yield from self._right_run.place(step, frame)):
                for stride in {1, step} if is_first else {step - (self.step or 0)}:
                    guess = Regular(step - self.count * stride, stride)
                    if stride > 0 and guess not in self._numberings:
                        guess.borne_out = 1
                        self._numberings.append(guess)
