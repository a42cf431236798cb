"""Learns how a log draws a state: of many readings of its early lines, the one nearest the run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, product
from operator import eq
from typing import NamedTuple

from ...model.grid import EMPTY, Frame, Rect
from ...model.tasks import Progress, Task
from .blocks import LAYOUTS, Block, BlockReader, Layout, shared_characters
from .right_run import RightRun, pieces

UNREAD = "?"  # stands for a character whose meaning is not known

_EARLY_BLOCKS = 3  # The first may be a banner, or a grid from before the set-up.
_EARLY_STEPS = 3  # Most logs open with the input, or a step or two after it.
_STALE_AFTER = 3  # cells that the hero visits while its glyph stays: more than one refused move
_BORDER = 2  # rows or columns, by which a printed grid may lack a wall or have gained a frame


class Drawing:
    """`window` is the ground that each block shows; on endless ground that is not fixed."""

    def __init__(
        self, layout: Layout, glyphs: Mapping[str, str], window: Rect | None, right_run: RightRun
    ) -> None:
        self.layout, self.window, self._right_run = layout, window, right_run
        self.glyphs: dict[str, str] = {}  # the puzzle's glyph for each printed character
        self.learn(glyphs)

    def learn(self, glyphs: Mapping[str, str]) -> None:
        self.glyphs |= glyphs
        self._to_glyphs = str.maketrans(self.glyphs)
        self._without_known = dict.fromkeys(self._to_glyphs)

    def reader(self, lines_before: int) -> BlockReader:
        height = self.window.height if self.window else None
        return BlockReader(self.layout, self.glyphs, height, lines_before)

    def fits(self, block: Block) -> bool:
        size = len(block.rows), len(block.rows[0])
        return not self.window or size == (self.window.height, self.window.width)

    def frame(self, block: Block) -> Frame:
        text, hero = "".join(block.rows), self._right_run.hero
        cells = text.translate(self._to_glyphs)
        if new := text.translate(self._without_known):
            # One new character in place of the hero is the hero, as when an arrow shows its way.
            meaning = hero if hero and len(new) == 1 and hero not in cells else UNREAD
            cells = text.translate(self._to_glyphs | dict.fromkeys(map(ord, new), meaning))
        if not self.window:
            return Frame(Rect(0, 0, len(block.rows), len(block.rows[0])), cells.encode())
        return Frame(self.window, cells.encode()).cut(self.window.overlap(self._right_run.extent))

    def new_characters(self, block: Block) -> str:
        """Those that the drawing does not know, in reading order, within the ground compared."""
        rows = block.rows
        if window := self.window:
            top, left, bottom, right = window.overlap(self._right_run.extent)
            rows = rows[top - window.top : bottom - window.top]
            rows = [row[left - window.left : right - window.left] for row in rows]
        return "".join(rows).translate(self._without_known)


class _Reading(NamedTuple):
    misfit: int
    drawing: Drawing


def learn_drawing(lines: Sequence[str], right_run: RightRun) -> Task[Drawing | None]:
    """None if no grid in these lines can be of this run. Among equals, the plainest reading."""
    early = range(min(_EARLY_STEPS, right_run.last_step + 1))
    printing = right_run.printing
    # No guess overrides these, or a trail that step 0 lacks would be taken for ground.
    known = {glyph: glyph for glyph in printing.glyphs}
    own = dict.fromkeys(" " + printing.ground_marks, EMPTY) | known
    own |= {glyph: glyph for glyph in EMPTY + printing.alike}
    for step in early:
        own |= {glyph: glyph for glyph in (yield from right_run.frame(step)).cells.decode()}
    best: _Reading | None = None
    ends = {right_run.answer_step, right_run.last_step}.intersection(right_run.steps_from(0))
    for step, layout, block in _trials(lines, dict(own), right_run, early, sorted(ends)):
        expected = yield from right_run.frame(step)
        own |= {glyph: glyph for glyph in expected.cells.decode()}
        for window, glyphs in _guesses(block, expected, right_run):
            drawing = Drawing(layout, own | glyphs | known, window, right_run)
            misfit = yield from _misfit(drawing.frame(block), step, right_run, bool(glyphs))
            if misfit == 0:
                return drawing
            if misfit is not None and (not best or misfit < best.misfit):
                best = _Reading(misfit, drawing)
            yield Progress("Learning how the log draws", 0)
    return best.drawing if best else None


def drop_stale_hero(drawing: Drawing, lines: Sequence[str], right_run: RightRun) -> Task[None]:
    """A program that keeps the hero apart may leave its glyph at the start, where it is ground."""
    if not (hero := right_run.hero):
        return
    frames = [
        drawing.frame(block) for block in drawing.reader(0).feed(lines) if drawing.fits(block)
    ]
    start = next((yield from right_run.frame(0)).find(hero))
    if {cell for frame in frames for cell in frame.find(hero)} != {start}:
        return
    walk = set()
    for step in right_run.steps_from(0)[: len(frames)]:
        walk |= set((yield from right_run.frame(step)).find(hero))
    if len(walk) > _STALE_AFTER:
        drawing.learn({shown: EMPTY for shown, glyph in drawing.glyphs.items() if glyph == hero})


def _trials(
    lines: Sequence[str], own: Mapping[str, str], right_run: RightRun, early: range, ends: list[int]
) -> Iterator[tuple[int, Layout, Block]]:
    """Blocks to hold against steps, likeliest first, so that a plain log costs one reading."""
    tried: list[tuple[Layout, Block]] = []
    for layout in LAYOUTS:
        seen = [block.rows for _, block in tried]
        blocks = islice(_blocks(lines, layout, own, right_run), _EARLY_BLOCKS)
        new = [block for block in blocks if block.rows not in seen]
        yield from product(early, [layout], new)
        tried += [(layout, block) for block in new]
    yield from ((step, *pair) for step in ends for pair in tried)


def census_gap(one: Frame, other: Frame) -> int:
    """How many pieces one frame has and the other lacks, wherever they stand."""
    glyphs = set(one.cells + other.cells) - {ord(EMPTY)}
    return sum(abs(one.cells.count(glyph) - other.cells.count(glyph)) for glyph in glyphs)


def _misfit(theirs: Frame, step: int, right_run: RightRun, guessed: bool) -> Task[int | None]:
    """How badly a reading fits a step; None if it is not worth a thought."""
    difference = yield from right_run.difference(step, theirs)
    gap = census_gap(difference.expected, difference.theirs)
    doubtful = guessed or UNREAD.encode() in theirs.cells
    if not pieces(theirs) or (doubtful and 2 * gap > pieces(difference.expected)):
        return None
    # The frame may be of a far step, where all has moved. A lost piece then says more than a
    # misplaced one, which already counts in two cells.
    return difference.distance() + 2 * gap


def _blocks(
    lines: Sequence[str], layout: Layout, own: Mapping[str, str], right_run: RightRun
) -> Iterator[Block]:
    """The blocks that one layout finds, of a size that this run could have."""
    alphabet = shared_characters(map(layout.cells, lines)).union(own)
    reader, extent = BlockReader(layout, alphabet, None, 0), right_run.extent
    if extent.height == 1:
        reader = BlockReader(layout, alphabet, 1, 0)
    for block in chain(reader.feed(lines), reader.close()):
        rows = block.rows
        if right_run.endless:
            yield block
        elif abs(len(rows[0]) - extent.width) <= _BORDER and len(rows) >= extent.height - _BORDER:
            yield block._replace(rows=rows[: _frame_height(rows, extent.height)])


def _frame_height(rows: Sequence[str], height: int) -> int:
    """Where frames follow each other with no gap, the distance at which most rows come again."""
    if len(rows) <= height + _BORDER:
        return len(rows)
    heights = sorted(range(max(1, height - _BORDER), height + _BORDER + 1), key=height.__ne__)
    return max(heights, key=lambda period: sum(map(eq, rows, rows[period:])))


def _guesses(
    block: Block, expected: Frame, right_run: RightRun
) -> Iterator[tuple[Rect | None, dict[str, str]]]:
    """Windows and meanings that could make a block into the expected frame."""
    text = "".join(block.rows)
    if right_run.endless:
        yield None, {}
        yield from ((None, glyphs) for glyphs in _by_frequency(text, expected))
        return
    extent, height, width = right_run.extent, len(block.rows), len(block.rows[0])
    tops = _between(extent.top, extent.bottom - height)
    for top, left in product(tops, _between(extent.left, extent.right - width)):
        window = Rect(top, left, top + height, left + width)
        yield window, {}
        yield window, _by_position(text, expected.cut(window, UNREAD), right_run.hero)


def _between(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def _by_frequency(text: str, expected: Frame) -> Iterator[dict[str, str]]:
    """Pieces in order of number. Ground is the commonest character, or in a crowd the second."""
    printed = [character for character, _ in Counter(text).most_common()]
    glyphs = [
        glyph for glyph, _ in Counter(expected.cells.decode().replace(EMPTY, "")).most_common()
    ]
    for ground in printed[:2]:
        others = (character for character in printed if character != ground)
        yield {ground: EMPTY, **dict(zip(others, glyphs, strict=False))}


def _by_position(text: str, expected: Frame, hero: str) -> dict[str, str]:
    """Each character means the glyph that it most often lies on."""
    pairs = Counter(zip(text, expected.cells.decode(), strict=True)).most_common()
    glyphs = {character: glyph for (character, glyph), _ in reversed(pairs) if glyph != UNREAD}
    # The hero may stand elsewhere in this step: it is the character that occurs once.
    lone = [character for character in glyphs if text.count(character) == 1]
    if hero and (hero in lone or len(lone) == 1):
        glyphs[hero if hero in lone else lone[0]] = hero
    return glyphs
