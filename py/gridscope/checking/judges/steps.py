"""Logs whose frames are steps of the run, however many they leave out and however they count."""

from ...model.grid import Frame
from ...model.tasks import Task
from ...solved import Solved
from ..difference import Difference
from ..logs import wording
from ..logs.blame import Blame, blame, is_related, without_unread
from ..logs.blocks import Block
from ..logs.drawing import UNREAD, Drawing
from ..logs.following import SLIP, Follower, Suspect
from ..logs.right_run import pieces
from ..logs.wording import Unchecked
from . import Judge
from .grids import GridJudge

_OTHER_INPUT = 2  # times as many pieces, or as few: no fault gains or loses so many at once


class StepJudge(GridJudge):
    def __init__(self, solved: Solved, part: int) -> None:
        super().__init__(solved, part)
        self._follower = Follower(self.right_run)
        self._has_runs = any(outcome.found for outcome in solved.outcomes.values())
        self._previous: Frame | None = None
        self._gapless = False  # whether frames on endless ground have been seen to touch
        self._first_steps: list[int] = []  # with which a right log of this program may start

    def learn_from(self, other: Judge) -> None:
        if isinstance(other, StepJudge):
            self._first_steps = other._follower.first_steps()

    def summary(self) -> str:
        run = self.right_run
        summary = wording.all_right(self._follower, self.name, run.last_step, self.unchecked)
        return f"{summary} {run.printing.unchecked}".strip()

    def parted(self, block: Block, later: list[Block], drawing: Drawing) -> Task[list[Block]]:
        """Frames of one width may have no gap between. They are told apart by counting pieces."""
        if self.ground != "endless" or self.right_run.printing.like:
            return [block]
        self._gapless |= any(block.line + len(block.rows) == each.line for each in later)
        frame, rows = drawing.frame(block), block.rows
        expected = yield from self.right_run.frame(self._follower.next_step())
        frames = round(pieces(frame) / max(1, pieces(expected)))
        if frames < 2:
            return [block]
        outline = expected.cropped().rect
        is_cropped = outline.width == frame.rect.width
        heights = [outline.height] * is_cropped + [len(rows) // frames]
        parts = [
            [Block(rows[:at], block.line, block.above), Block(rows[at:], block.line + at)]
            for at in heights
            if 0 < at < len(rows)
        ]
        for top, rest in parts:
            for step in self.right_run.steps_from(self._follower.next_step())[:2]:
                difference = yield from self.right_run.difference(step, drawing.frame(top))
                if difference.distance() <= SLIP and is_related(difference):
                    self._gapless = True
                    return [top, rest]
        return parts[0] if parts and self._gapless else [block]

    def take(self, block: Block, drawing: Drawing, ends_log: bool) -> Task[None]:
        follower, frame = self._follower, drawing.frame(block)
        if self.unchecked[Unchecked.OTHER_RUN]:
            self.set_aside(block, Unchecked.OTHER_RUN)
        elif why := (yield from self._reason_to_skip(block, frame, ends_log)):
            self.set_aside(block, why)
        elif self._has_runs and follower.has_restarted:
            self.set_aside(block, Unchecked.OTHER_RUN)
        elif suspect := (yield from follower.take(block, frame)):
            yield from self._accuse(suspect, drawing, ends_log)
        else:
            self._previous = frame
            if convicted := follower.convicted():
                found = yield from blame(convicted, self.right_run, ends_log=False)
                self._conclude(convicted, found)
        self.count = follower.count

    def _reason_to_skip(self, block: Block, frame: Frame, ends_log: bool) -> Task[Unchecked | None]:
        """What excuses a frame from the search for its step, which is long when it fails."""
        right_run, follower = self.right_run, self._follower
        at_end = follower.step == right_run.last_step
        if not (at_end or right_run.endless) or (yield from follower.is_due(block, frame)):
            return None
        if at_end and (yield from right_run.first_with(frame, right_run.steps_from(0)[:2])) is None:
            return Unchecked.PAST_THE_END
        if not right_run.endless:
            return None
        onward = right_run.steps_from(follower.next_step()) if self.ground == "changing" else ()
        if (yield from right_run.first_with(frame, onward)) is not None:
            return None  # Its margin may hold more pieces than the run does.
        if self._previous and self._previous.rect == frame.rect:
            return None
        if ends_log and self._previous and (yield from self._is_cut_short(frame, self._previous)):
            return Unchecked.CUT_SHORT
        for step in (follower.next_step(), right_run.steps_from(follower.next_step())[-1]):
            expected = yield from right_run.as_drawn(step, frame)
            fewer, more = sorted((pieces(frame), pieces(expected)))
            if more < _OTHER_INPUT * fewer:
                return None
        return Unchecked.OTHER_SIZE

    def _is_cut_short(self, frame: Frame, previous: Frame) -> Task[bool]:
        """Whether a last frame lacks rows of the one before, or is only a part of a later step."""
        if pieces(frame) >= pieces(previous):
            return False
        if frame.rect.height < previous.rect.height and frame.rect.width >= previous.rect.width:
            return True
        steps = self.right_run.steps_from(self._follower.next_step())
        return (yield from self.right_run.first_with(frame, steps, fragment=True)) is not None

    def _accuse(self, suspect: Suspect, drawing: Drawing, ends_log: bool) -> Task[None]:
        right_run, block = self.right_run, suspect.block
        if suspect.last_right is None and not suspect.proven:
            firsts = [step for step in self._first_steps if 0 <= step <= right_run.last_step]
            suspect = suspect._replace(proven=firsts)
        difference, certain = yield from blame(suspect, right_run, ends_log)
        if UNREAD.encode() in suspect.frame.cells and not without_unread(difference).distance():
            drawing.learn(_meanings(block, drawing.new_characters(block), difference))
            if not (yield from self._follower.take(block, drawing.frame(block))):
                return
            raise wording.unrelated(block)
        if suspect.last_right is None and not (self.is_vouched_for or is_related(difference)):
            raise wording.unrelated(block)
        searched = right_run.steps_from(suspect.last_right or 0)
        if not certain and searched[-1] < right_run.last_new_step:
            raise wording.beyond_reach(block, self.name, right_run.reach)
        if doubted := self._follower.doubted():
            self._conclude(doubted, (yield from blame(doubted, right_run, ends_log=False)))
        else:
            self._conclude(suspect, Blame(without_unread(difference), certain))

    def _conclude(self, suspect: Suspect, found: Blame) -> None:
        summary = wording.wrong(suspect, found, self._follower, self.name, self.unchecked)
        self.blame(suspect.block, found.difference, summary)


def _meanings(block: Block, characters: str, difference: Difference) -> dict[str, str]:
    """What new characters mean, from a frame that is right in every other cell."""
    meanings: dict[str, str] = {}
    for character, cell in zip(characters, difference.theirs.find(UNREAD), strict=False):
        glyph = difference.expected.at(cell)
        if meanings.setdefault(character, glyph) != glyph:
            raise wording.ambiguous(block, character)
    return meanings
