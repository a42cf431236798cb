"""The first wrong frame in a log. Before a frame is blamed, every other account of it is tried."""

from collections import Counter
from typing import NamedTuple

from ..model.grid import Frame, Rect
from ..model.tasks import Progress, Task
from ..solved import Solved
from .difference import Difference
from .logs import wording
from .logs.any_order import AnyOrder
from .logs.blame import Blame, blame, is_related, without_unread
from .logs.blocks import Block
from .logs.changing_ground import ChangingGround
from .logs.drawing import UNREAD, Drawing
from .logs.following import SLIP, Follower, Suspect
from .logs.landmarks import LandmarkJudge
from .logs.reading import LogReader
from .logs.right_run import RightRun, pieces
from .logs.towers import TowerJudge
from .logs.windows import WindowJudge
from .logs.walks import Walk
from .logs.wording import Unchecked

_OTHER_INPUT = 2  # times as many pieces, or as few: no fault gains or loses so many at once


class Comparison(NamedTuple):
    difference: Difference | None
    summary: str


class Comparer:
    """Feed it the log in pieces until it is `done` or the log ends, then ask for its `result`."""

    def __init__(self, solved: Solved, part: int) -> None:
        self._solved, self._part, self._name = solved, part, solved.puzzle.step_name
        self._ground = solved.puzzle.look.ground
        self._right_run = (ChangingGround if self._ground == "changing" else RightRun)(solved, part)
        self._reader, self._follower = LogReader(self._right_run), Follower(self._right_run)
        self._any_order = AnyOrder(self._right_run) if solved.puzzle.any_order else None
        self._windows = _judge_of_windows(solved, part)
        self._walk = Walk(self._right_run, self._name) if self._right_run.trail else None
        self._has_runs = any(outcome.found for outcome in solved.outcomes.values())
        self._unchecked: Counter[Unchecked] = Counter()
        self._stray: Block | None = None
        self._previous: Frame | None = None
        self._gapless = False  # whether frames on endless ground have been seen to touch
        self._verdict: Comparison | None = None

    @property
    def done(self) -> bool:
        return bool(self._verdict or (self._windows and self._windows.fault))

    def feed(self, text: str) -> Task[None]:
        if self._windows and not self.done:
            yield from self._windows.feed(text)
        elif not self.done:
            yield from self._take((yield from self._reader.feed(text)), ending=False)

    def result(self) -> Task[Comparison]:
        if windows := self._windows:
            yield from () if self.done else windows.feed("", ending=True)
            return Comparison(*windows.fault or (None, windows.all_right()))
        if not self.done:
            yield from self._take((yield from self._reader.close()), ending=True)
        if self._verdict:
            return self._verdict._replace(summary=self._verdict.summary + self._which_run())
        if self._any_order and self._any_order.count:
            return Comparison(None, self._any_order.all_right())
        if self._walk and self._walk.count:
            sentences = [self._walk.all_right(), *wording.left_out(self._unchecked)]
            return Comparison(None, " ".join(sentences))
        if not self._follower.count:
            if self._stray and self._unchecked[Unchecked.OTHER_RUN]:
                raise wording.other_run(self._stray, self._solved, self._part)
            raise wording.nothing_fits(self._reader.stray or self._stray, self._solved, self._part)
        last_step = self._right_run.last_step
        summary = wording.all_right(self._follower, self._name, last_step, self._unchecked)
        return Comparison(None, f"{summary} {self._solved.puzzle.look.not_in_logs}".strip())

    def _which_run(self) -> str:
        if not (found := self._solved.outcomes[self._part].found):
            return ""
        return (
            f" This part makes many runs, and the log was held to one ({found.runs[found.shown]})."
            " If the frame is of another run, it may be right."
        )

    def _take(self, blocks: list[Block], ending: bool) -> Task[None]:
        waiting = blocks[::-1]
        while waiting and not self.done and (drawing := self._reader.drawing):
            block = waiting.pop()
            if self._ground == "endless":
            # Frames are parted by counting pieces, which is no guide if logs show various things.
            if self._right_run.endless and not self._solved.puzzle.printing:
                self._gapless |= bool(waiting) and _touch(block, waiting[-1])
                block, *rest = yield from self._parted(block, drawing)
                waiting += rest
            yield from self._judge(block, drawing, ends_log=ending and not waiting)
            yield Progress("Frame", self._follower.count)

    def _parted(self, block: Block, drawing: Drawing) -> Task[list[Block]]:
        """A block's first frame and the rest, where frames of one width have no gap between."""
        frame, rows = drawing.frame(block), block.rows
        expected = yield from self._right_run.frame(self._follower.next_step())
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
            for step in self._right_run.steps_from(self._follower.next_step())[:2]:
                difference = yield from self._right_run.difference(step, drawing.frame(top))
                if difference.distance() <= SLIP and is_related(difference):
                    self._gapless = True
                    return [top, rest]
        return parts[0] if parts and self._gapless else [block]

    def _judge(self, block: Block, drawing: Drawing, ends_log: bool) -> Task[None]:
        follower = self._follower
        if not drawing.fits(block):
            is_cut = ends_log and drawing.window and len(block.rows[0]) == drawing.window.width
            return self._set_aside(block, Unchecked.CUT_SHORT if is_cut else Unchecked.OTHER_SIZE)
        if self._unchecked[Unchecked.OTHER_RUN] and not self._walk:
            return self._set_aside(block, Unchecked.OTHER_RUN)
        if self._walk and drawing.window:
            return (yield from self._judge_walk(self._walk, block, drawing.window))
        frame = drawing.frame(block)
        if self._any_order:
            return (yield from self._judge_in_any_order(self._any_order, block, frame))
        if why := (yield from self._reason_to_skip(block, frame, ends_log)):
            return self._set_aside(block, why)
        if self._has_runs and follower.has_restarted:
            return self._set_aside(block, Unchecked.OTHER_RUN)
        if suspect := (yield from follower.take(block, frame)):
            return (yield from self._accuse(suspect, drawing, ends_log))
        self._previous = frame
        if convicted := follower.convicted():
            self._conclude(
                convicted, (yield from blame(convicted, self._right_run, ends_log=False))
            )
        return None

    def _judge_in_any_order(self, judge: AnyOrder, block: Block, frame: Frame) -> Task[None]:
        if difference := (yield from judge.take(frame)):
            if not judge.count and not is_related(difference):
                raise wording.unrelated(block)
            self._blame(block, difference, judge.wrong(block, difference))

    def _judge_walk(self, walk: Walk, block: Block, window: Rect) -> Task[None]:
        found = yield from walk.take(block, window)
        if isinstance(found, Unchecked):
            self._set_aside(block, found)
        elif found and self._unchecked[Unchecked.OTHER_RUN]:
            self._set_aside(block, Unchecked.OTHER_RUN)
        elif found:
            self._blame(block, found, walk.wrong(block, found))

    def _reason_to_skip(self, block: Block, frame: Frame, ends_log: bool) -> Task[Unchecked | None]:
        """What excuses a frame from the search for its step, which is long when it fails."""
        right_run, follower = self._right_run, self._follower
        at_end = follower.step == right_run.last_step
        if not (at_end or right_run.endless) or (yield from follower.is_due(block, frame)):
            return None
        if at_end and (yield from right_run.first_with(frame, right_run.steps_from(0)[:2])) is None:
            return Unchecked.PAST_THE_END
        if not right_run.endless:
            return None
        onward = right_run.steps_from(follower.next_step()) if self._ground == "changing" else ()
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
        steps = self._right_run.steps_from(self._follower.next_step())
        return (yield from self._right_run.first_with(frame, steps, fragment=True)) is not None

    def _set_aside(self, block: Block, why: Unchecked) -> None:
        self._stray = self._stray or block
        self._unchecked[why] += 1

    def _accuse(self, suspect: Suspect, drawing: Drawing, ends_log: bool) -> Task[None]:
        right_run, block = self._right_run, suspect.block
        difference, certain = yield from blame(suspect, right_run, ends_log)
        if UNREAD.encode() in suspect.frame.cells and not without_unread(difference).distance():
            drawing.learn(_meanings(block, drawing.new_characters(block), difference))
            if not (yield from self._follower.take(block, drawing.frame(block))):
                return
            raise wording.unrelated(block)
        if suspect.last_right is None and not is_related(difference):
            raise wording.unrelated(block)
        searched = right_run.steps_from(suspect.last_right or 0)
        if not certain and searched[-1] < right_run.last_new_step:
            raise wording.beyond_reach(block, self._name, right_run.reach)
        if doubted := self._follower.doubted():
            self._conclude(doubted, (yield from blame(doubted, right_run, ends_log=False)))
        else:
            self._conclude(suspect, Blame(without_unread(difference), certain))

    def _conclude(self, suspect: Suspect, found: Blame) -> None:
        summary = wording.wrong(suspect, found, self._follower, self._name, self._unchecked)
        self._blame(suspect.block, found.difference, summary)

    def _blame(self, block: Block, difference: Difference, summary: str) -> None:
        if found := self._solved.outcomes[self._part].found:
            if not found.is_chosen:
                raise wording.other_run(block, self._solved, self._part, summary)
            summary += f" The log was held against the run “{found.runs[found.shown]}”."
        self._verdict = Comparison(difference, summary)


def _judge_of_windows(solved: Solved, part: int) -> WindowJudge | None:
    if solved.puzzle.landmark:
        return LandmarkJudge(solved, part)
    return TowerJudge(solved, part) if solved.puzzle.pile else None


def _touch(block: Block, following: Block) -> bool:
    return block.line + len(block.rows) == following.line


def _meanings(block: Block, characters: str, difference: Difference) -> dict[str, str]:
    """What new characters mean, from a frame that is right in every other cell."""
    meanings: dict[str, str] = {}
    for character, cell in zip(characters, difference.theirs.find(UNREAD), strict=False):
        glyph = difference.expected.at(cell)
        if meanings.setdefault(character, glyph) != glyph:
            raise wording.ambiguous(block, character)
    return meanings
