"""A film of the grids in a log. With no run to hold them to, the early lines show how it draws."""

import re
from collections import Counter
from itertools import chain, pairwise
from operator import eq

from ..checking.logs import LogError
from ..checking.logs.blocks import (
    LAYOUTS,
    PLAIN,
    WORD,
    Block,
    BlockReader,
    Layout,
    Lines,
    shared_characters,
)
from ..model.grid import Frame, Rect
from ..model.tasks import Progress, Task
from .film import Alphabet, Film

LONGEST_LOG = 500_000_000  # bytes
_MOST_FRAMES, _MOST_CELLS, _MOST_KEPT = 500_000, 4_000_000, 80_000_000  # cells a frame; bytes

_EARLY_LINES, _EARLY_CHARACTERS = 1500, 2_000_000
_NEW_SCREEN = re.compile(r"\x1b\[(?:[23]J|(?:[01];[01])?H)|\x1bc|\f")
_GROUNDS = "·⋅_⬛⬜0"  # if there is no dot or blank
_MUCH_MORE = 1.2  # times as many lines, which a loose layout must explain to be believed
_FEWEST_PERIODS = 3  # of a block, for it to be frames with no gap between


class TooLong(LogError):
    """Past one of our limits."""


def check_log_size(size: int) -> None:
    if size > LONGEST_LOG:
        raise TooLong(f"This log is over the limit of {LONGEST_LOG // 10**6} MB.")


class LogFilmer:
    """Feed it the log in pieces, then ask for the `film`."""

    def __init__(self, title: str) -> None:
        self._film, self._lines = Film(title, "frame", Alphabet(" ")), Lines()
        self._early: list[str] = []
        self._reader: BlockReader | None = None
        self._dropped = self._size = 0
        self._to_glyphs: dict[int, str] = {}

    def feed(self, text: str) -> Task[None]:
        self._size += len(text)
        check_log_size(self._size)
        yield from self._take(self._lines.feed(_NEW_SCREEN.sub("\n\n", text)), ending=False)

    def film(self) -> Task[Film]:
        yield from self._take(self._lines.close(), ending=True)
        for block in self._reader.close() if self._reader else ():
            self._add(block)
        if not self._film.reel:
            raise LogError(
                "There is no grid in this log. Print one character for each cell and a line for "
                "each row, with a blank line or a heading between grids."
            )
        return self._film

    def _take(self, lines: list[str], ending: bool) -> Task[None]:
        if not self._reader:
            self._early += lines
            is_enough = len(self._early) > _EARLY_LINES or self._size > _EARLY_CHARACTERS
            if not (ending or is_enough):
                return
            lines, self._early = self._early, []
            while lines and not self._learn(lines[:_EARLY_LINES]):
                self._dropped += len(lines[:_EARLY_LINES])
                lines = lines[_EARLY_LINES:]
                yield Progress("Looking for a grid, at line", self._dropped)
        for block in self._reader.feed(lines) if self._reader else ():
            self._add(block)
            yield Progress("Frame", len(self._film.reel))

    def _learn(self, lines: list[str]) -> bool:
        if not _alphabet(PLAIN, lines):
            return False
        plain = [layout for layout in LAYOUTS if not (layout.axes or layout.ragged)]
        readings = {each: _blocks(each, lines) for each in [*plain, Layout(True, False, False, "")]}

        def merit(layout: Layout) -> tuple[float, int]:
            rows = [row for block in readings[layout] for row in block.rows]
            is_loose = layout.ragged or layout.spacing == "notes"
            return len(rows) / (_MUCH_MORE if is_loose else 1), -sum(map(len, rows))

        layout = max(readings, key=merit)
        if not (blocks := readings[layout]):
            return False
        counts = Counter(chain.from_iterable("".join(block.rows) for block in blocks))
        if not counts.keys() & {".", " "}:
            self._film.alphabet = Alphabet(
                [" ", *[each for each in _GROUNDS if each in counts][:1]]
            )
        height = _period(blocks[0].rows) if len(blocks) == 1 else None
        self._reader = BlockReader(layout, _alphabet(layout, lines), height, self._dropped)
        return True

    def _add(self, block: Block) -> None:
        reel, text = self._film.reel, "".join(block.rows)
        for character in set(text.translate(dict.fromkeys(self._to_glyphs))):
            self._to_glyphs[ord(character)] = self._film.alphabet.glyph(character)
        if len(text) > _MOST_CELLS:
            where = f"The grid at line {block.line:,}"
            raise TooLong(f"{where} is over the limit of {_MOST_CELLS:,} cells.")
        rect = Rect(0, 0, len(block.rows), len(block.rows[0]))
        reel.add(Frame(rect, text.translate(self._to_glyphs).encode()))
        if len(reel) > _MOST_FRAMES or reel.size > _MOST_KEPT:
            raise TooLong(
                f"At line {block.line:,} this log is over the limit of {_MOST_FRAMES:,} grids, or "
                f"of {_MOST_KEPT // 10**6} MB once packed. Print fewer of them."
            )


def _alphabet(layout: Layout, lines: list[str]) -> set[str]:
    """A row is as long as the next, or has much in common with it, and holds no word."""
    rows = ["" if WORD.search(row) else row for row in map(layout.cells, lines)]
    alike = (one + other for one, other in pairwise(rows) if len(one) == len(other))
    return shared_characters(rows).union(*alike)


def _blocks(layout: Layout, lines: list[str]) -> list[Block]:
    reader = BlockReader(layout, _alphabet(layout, lines), None, 0)
    return [block for block in chain(reader.feed(lines), reader.close()) if len(block.rows[0]) > 1]


def _period(rows: list[str]) -> int | None:
    """The height at which most rows come again, if they do so far more than at any lesser one."""
    shares = {
        height: sum(map(eq, rows, rows[height:])) / (len(rows) - height)
        for height in range(1, len(rows) // _FEWEST_PERIODS + 1)
    }
    best = max(shares, key=shares.__getitem__, default=1)
    return best if best > 1 and shares[best] > 1 / 2 else None
