"""The right run, as a log would show it, to hold printed frames against."""

from ..puzzles.grid import EMPTY, Frame
from ..puzzles.tasks import Progress, Task
from ..solved import Solved
from ..timeline import Cursor
from .difference import Difference, closest_fit

_SIMILAR_SIZE = 3  # cells, each way


class Truth:
    def __init__(self, solved: Solved, part: int) -> None:
        self._puzzle, self._timeline = solved.puzzle, solved.timeline(part)
        self.last_step = self._timeline.last_step
        self._hero = solved.puzzle.hero
        self._cursor, self._scanner = Cursor(self._timeline), Cursor(self._timeline)
        self._keys: list[tuple[int, int]] = []  # for each step: with the hero, and without

    def key(self, frame: Frame) -> int:
        return hash((frame.rect.width, frame.cells))

    def has(self, step: int, key: int) -> Task[bool]:
        while len(self._keys) <= step:
            frame = yield from self._scanner.frame(len(self._keys))
            self._keys.append((self.key(frame), self.key(self._without_hero(frame))))
            yield Progress("Comparing, at step", len(self._keys), self.last_step + 1)
        return key in self._keys[step]

    def first_with(self, key: int, start: int) -> Task[int | None]:
        for step in range(start, self.last_step + 1):
            if (yield from self.has(step, key)):
                return step
        return None

    def difference(self, step: int, theirs: Frame) -> Task[Difference]:
        expected = yield from self._cursor.frame(step)
        if self._hero.encode() not in theirs.cells:
            expected = self._without_hero(expected)
        fit = closest_fit if self._puzzle.endless_ground else Difference.between
        return fit(step, expected, theirs)

    def nearest(self, theirs: Frame, start: int) -> Task[Difference | None]:
        """The most alike step from `start` on. Among equals, one at which something happens."""
        yield from self._timeline.record()
        events = [event.matcher(self._timeline.figures) for event in self._puzzle.events]
        best, least = None, (0, False)
        for step in range(start, self.last_step + 1):
            rect = (yield from self._cursor.frame(step)).rect
            misfit = max(abs(rect.height - theirs.rect.height), abs(rect.width - theirs.rect.width))
            if misfit <= _SIMILAR_SIZE:
                difference = yield from self.difference(step, theirs)
                rank = (difference.distance(), not any(event(step) for event in events))
                if best is None or rank < least:
                    best, least = difference, rank
            yield Progress("Looking for the nearest step:", step, self.last_step)
        return best

    def _without_hero(self, frame: Frame) -> Frame:
        if not self._hero:
            return frame
        return frame._replace(cells=frame.cells.replace(self._hero.encode(), EMPTY.encode()))
