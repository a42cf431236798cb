"""From pieces of text to blocks: holds back the early lines until they show how the log draws."""

from itertools import chain, pairwise

from ...model.tasks import Task
from .blocks import PLAIN, Block, BlockReader, Lines, shared_characters
from .drawing import Drawing, drop_stale_hero, learn_drawing
from .right_run import RightRun

# Half of the early lines hold some whole frames, even in a window much taller than the run needs.
_EARLY_FRAMES, _FEWEST_EARLY_LINES = 6, 1000
_MOST_EARLY_CHARACTERS = 8_000_000  # Memory stays bounded, however long the lines are.


class LogReader:
    def __init__(self, right_run: RightRun) -> None:
        self.drawing: Drawing | None = None
        self.stray: Block | None = None  # the first grid, while none is of this run
        self._right_run, self._lines = right_run, Lines()
        self._blocks: BlockReader | None = None
        self._early: list[str] = []
        self._early_count = max(_FEWEST_EARLY_LINES, _EARLY_FRAMES * right_run.extent.height)
        self._lines_dropped = 0
        self._fruitless: set[tuple[int, str]] = set()

    def feed(self, text: str) -> Task[list[Block]]:
        return self._read(self._lines.feed(text), ending=False)

    def close(self) -> Task[list[Block]]:
        blocks = yield from self._read(self._lines.close(), ending=True)
        return [*blocks, *self._blocks.close()] if self._blocks else []

    def _read(self, lines: list[str], ending: bool) -> Task[list[Block]]:
        if self._blocks:
            return list(self._blocks.feed(lines))
        self._early += lines
        while self._early and (ending or self._has_enough()):
            early = self._early[: self._early_count]
            if not _shapes(early) <= self._fruitless or not self._lines_dropped:
                self.drawing = yield from learn_drawing(early, self._right_run)
                if self.drawing:
                    yield from drop_stale_hero(self.drawing, early, self._right_run)
                    self._blocks = self.drawing.reader(self._lines_dropped)
                    lines, self._early = self._early, []
                    return list(self._blocks.feed(lines))
                self.stray = self.stray or self._first_grid(early)
            is_the_rest = ending and len(early) == len(self._early)
            dropped = early if is_the_rest else early[: (len(early) + 1) // 2]
            self._fruitless |= _shapes(dropped)
            self._lines_dropped += len(dropped)
            del self._early[: len(dropped)]
        return []

    def _has_enough(self) -> bool:
        early = self._early
        return len(early) >= self._early_count or sum(map(len, early)) > _MOST_EARLY_CHARACTERS

    def _first_grid(self, early: list[str]) -> Block | None:
        alphabet = shared_characters(early)
        reader = BlockReader(PLAIN, alphabet, None, self._lines_dropped)
        return next(chain(reader.feed(early), reader.close()), None)


def _shapes(lines: list[str]) -> set[tuple[int, str]]:
    """A cheap sign of new grids: learning is too slow to repeat all through another part's log."""
    return {(len(line), line[:1]) for line, after in pairwise(lines) if len(line) == len(after)}
