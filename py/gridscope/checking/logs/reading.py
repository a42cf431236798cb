"""From pieces of text to blocks: holds back the early lines until they show how the log draws."""

from itertools import chain, pairwise

from ...puzzles.tasks import Task
from .blocks import PLAIN, Block, BlockReader, Lines, shared_characters
from .drawing import Drawing, drop_stale_hero, learn_drawing
from .truth import Truth

# Half a sample holds some whole frames, even in a window much taller than the run needs.
_SAMPLE_FRAMES, _FEWEST_SAMPLE_LINES = 6, 1000
_MOST_SAMPLE_CHARACTERS = 8_000_000  # Memory stays bounded, however long the lines are.


class LogReader:
    def __init__(self, truth: Truth) -> None:
        self.drawing: Drawing | None = None
        self.stray: Block | None = None  # the first grid, while none is of this run
        self._truth, self._lines = truth, Lines()
        self._blocks: BlockReader | None = None
        self._sample: list[str] = []
        self._sample_size = max(_FEWEST_SAMPLE_LINES, _SAMPLE_FRAMES * truth.extent.height)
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
        self._sample += lines
        while self._sample and (ending or self._sample_is_full()):
            sample = self._sample[: self._sample_size]
            if not _shapes(sample) <= self._fruitless or not self._lines_dropped:
                self.drawing = yield from learn_drawing(sample, self._truth)
                if self.drawing:
                    yield from drop_stale_hero(self.drawing, sample, self._truth)
                    self._blocks = self.drawing.reader(self._lines_dropped)
                    lines, self._sample = self._sample, []
                    return list(self._blocks.feed(lines))
                self.stray = self.stray or self._first_grid(sample)
            is_the_rest = ending and len(sample) == len(self._sample)
            dropped = sample if is_the_rest else sample[: (len(sample) + 1) // 2]
            self._fruitless |= _shapes(dropped)
            self._lines_dropped += len(dropped)
            del self._sample[: len(dropped)]
        return []

    def _sample_is_full(self) -> bool:
        sample = self._sample
        return len(sample) >= self._sample_size or sum(map(len, sample)) > _MOST_SAMPLE_CHARACTERS

    def _first_grid(self, sample: list[str]) -> Block | None:
        alphabet = shared_characters(sample)
        reader = BlockReader(PLAIN, alphabet, None, self._lines_dropped)
        return next(chain(reader.feed(sample), reader.close()), None)


def _shapes(lines: list[str]) -> set[tuple[int, str]]:
    """A cheap sign of new grids: learning is too slow to repeat all through another part's log."""
    return {(len(line), line[:1]) for line, after in pairwise(lines) if len(line) == len(after)}
