"""Places a log's windows by their fixed pieces, such as clay, and judges what has flowed around.

A cell is wrong if no part of the puzzle ever fills it. People draw kinds of water, and sand in
mid-air, in ways of their own, so all else is only remarked on; unless the log has been seen to
follow a pile step by step.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.printing import Pile
from ...model.tasks import Progress, Task
from ...model.timeline import Cursor
from ...model.words import counted, listed, place
from ...solved import Solved
from ..difference import Difference
from ..logs.blocks import PLAIN, WORD, Block, Layout, check_size
from ..logs.drawing import UNREAD
from ..logs.right_run import occurrences
from . import Comparison
from .windows import WindowJudge, shortfall

_LAYOUTS = [
    Layout(False, False, labels, spacing)
    for spacing, labels in product(("", "gaps", "double"), (False, True))
]
_SOLID, _GROUND = "█▓■", "·"  # what people print for a landmark and for ground, besides our own
_TELLING_ROWS, _MOST_PLACES = 6, 400  # of a window, to look for; places at which each is tried
_SURE = 40  # landmark cells that place a window for sure, if it does not hold half of them all
_ONE_IN = 4  # landmark cells may be wrong in a window that holds half of them all
_LONGEST_LINE = 3  # cells of one glyph; a longer row or column of nothing else may be a border


class _Fit(NamedTuple):
    theirs: Frame  # as far as it lies on the ground of this part
    misdrawn: int  # landmark cells that it lacks or adds
    strays: int  # flags for the cells that are wrong, a byte for each
    is_sure: bool

    @property
    def faults(self) -> int:
        return self.strays.bit_count()


def _flags(frame: Frame, glyphs: str) -> int:
    return int.from_bytes(frame.cells.translate(bytes(chr(n) in glyphs for n in range(256))))


def _flagged(rect: Rect, flags: int) -> list[Cell]:
    return list(Frame(rect, flags.to_bytes(rect.area)).find("\1"))


class LandmarkJudge(WindowJudge):
    def __init__(self, solved: Solved, part: int) -> None:
        super().__init__()
        self._solved, self._part, puzzle = solved, part, solved.puzzle
        self._landmark, self._fillings = puzzle.printing.landmark, puzzle.look.actors
        self._own = "".join(puzzle.look.pieces)
        self._ends: dict[int, Frame] = {}
        self._pile: Pile | None = None
        self._last: Frame | None = None
        self._unread: set[str] = set()
        self._in_step: int | None = 0  # the pile's last step in the log, while all are in step
        self._layouts, self._place = _LAYOUTS.copy(), Rect(0, 0, 0, 0)
        self.advice = (
            f"Print a character a cell, with {self._landmark} for "
            f"{puzzle.look.pieces[self._landmark].name} and for nothing else, a dot for "
            f"{puzzle.look.ground_name}, and a blank line between grids."
        )

    def row(self, line: str) -> str | None:
        is_row = line.isspace() or not set(line).isdisjoint(self._own + EMPTY + _SOLID + _GROUND)
        return line if is_row and not WORD.search(line) else None

    def take(self, block: Block) -> Task[bool]:
        if not self._ends:
            yield from self._load()
        best = yield from self._best_fit(block)
        if not best or (best.faults and not best.is_sure):
            return False
        if best.faults:
            self._blame(block, best)
        else:
            yield from self._follow_pile(block, best.theirs)
        self.count, self._last = self.count + (not self.fault), best.theirs
        self._unread |= set("".join(block.rows)) - set(self._own + EMPTY + _SOLID + _GROUND)
        return True

    def _load(self) -> Task[None]:
        solved = self._solved
        for part, outcome in solved.outcomes.items():
            self._ends[part] = yield from Cursor(solved.timeline(part)).frame(outcome.answer_step)
        # A program may print all parts into one log, so it is read on the ground of them all.
        self._ground = max(self._ends.values(), key=lambda end: end.rect.area).rect
        self._ends = {part: end.cut(self._ground) for part, end in self._ends.items()}
        used = 0
        for end in self._ends.values():
            used |= _flags(end, self._own)
        self._used = Frame(self._ground, used.to_bytes(self._ground.area))
        self._end = end = self._ends[self._part]
        self._landmarks = _flags(end, self._landmark).to_bytes(end.rect.area)
        self._landmark_count = self._landmarks.count(1)
        if solved.puzzle.printing.pile:
            self._pile = yield from solved.puzzle.printing.pile(solved.given)

    def _best_fit(self, block: Block) -> Task[_Fit | None]:
        best, seen = None, set()
        for layout, frame in self._readings(block):
            for rect in () if frame in seen else self._places(frame):
                fit = self._fit(frame._replace(rect=rect))
                if fit and not fit.faults:
                    self._layouts.sort(key=layout.__ne__)
                    self._place = rect
                    return fit
                if fit and (not best or fit.faults < best.faults):
                    best = fit
                yield Progress("Placing frame", self.count + 1)
            seen.add(frame)
        return best

    def _readings(self, block: Block) -> Iterator[tuple[Layout, Frame]]:
        """In each layout: as it stands, upside down, and with rows for columns."""
        is_dotted = any(EMPTY in row or _GROUND in row for row in block.rows)
        glyphs = dict.fromkeys("".join(block.rows), UNREAD) | {g: g for g in self._own + EMPTY}
        glyphs |= {" ": EMPTY, _GROUND: EMPTY} | dict.fromkeys(_SOLID, self._landmark)
        table = str.maketrans(glyphs)
        for layout in self._layouts.copy():
            rows = block.rows if layout == PLAIN else [*map(layout.cells, block.rows)]
            if is_dotted:  # Then a space parts the cells from a label, a ruler or a remark.
                rows = [max(row.split(), key=len, default="") for row in rows]
            check_size(len(rows), width := max(map(len, rows)))
            if width > 1:
                rows = _without_borders([r.translate(table).ljust(width, UNREAD) for r in rows])
                yield layout, Frame.of(rows)
                yield layout, Frame.of(rows[::-1])
                yield layout, Frame.of(["".join(column) for column in zip(*rows, strict=True)])

    def _places(self, frame: Frame) -> Iterator[Rect]:
        """Where the last frame lay, and where this one's fullest rows of landmarks are found."""
        height, width, ground = frame.rect.height, frame.rect.width, self._ground
        if (self._place.height, self._place.width) == (height, width):
            yield self._place
        flags = _flags(frame, self._landmark).to_bytes(frame.rect.area)
        rows = {
            row: number for number, row in enumerate(Frame(frame.rect, flags).rows()) if 1 in row
        }
        votes: Counter[Cell] = Counter()
        for row in sorted(rows, key=lambda row: row.count(0))[:_TELLING_ROWS]:
            found = islice(occurrences(row.strip(b"\0"), self._landmarks), _MOST_PLACES)
            for down, across in (divmod(index, ground.width) for index in found):
                votes[ground.top + down - rows[row], ground.left + across - row.index(1)] += 1
        most = max(votes.values(), default=0)
        for (top, left), count in votes.most_common(_MOST_PLACES):
            if 2 * count > most:
                yield Rect(top, left, top + height, left + width)

    def _fit(self, frame: Frame) -> _Fit | None:
        theirs = frame.cut(frame.rect.overlap(self._ground))
        unused = _flags(self._used.cut(theirs.rect), "\0")
        ours, drawn = (_flags(f, self._landmark) for f in (self._end.cut(theirs.rect), theirs))
        # A landmark's glyph where something settles is no fault: programs keep both in one set.
        misdrawn = drawn & unused | ours & _flags(theirs, EMPTY + self._fillings)
        matched = (ours & drawn).bit_count()
        holds_half = 2 * matched > self._landmark_count
        if not matched or misdrawn.bit_count() > holds_half * matched // _ONE_IN:
            return None
        strays = misdrawn | _flags(theirs, self._fillings) & unused
        is_sure = holds_half or (matched >= _SURE and drawn == drawn & ours)
        return _Fit(theirs, misdrawn.bit_count(), strays, is_sure)

    def _blame(self, block: Block, fit: _Fit) -> None:
        theirs, cells = fit.theirs, _flagged(fit.theirs.rect, fit.strays)
        mended = theirs.painted((cell, self._end.at(cell)) for cell in cells)
        name = self._solved.puzzle.look.pieces[self._landmark].name
        what = f"It fills {counted(len(cells), 'cell')} that no right run ever fills, the first at"
        if fit.misdrawn:
            what = (
                f"Its {name} is not that of this input, so look at how you read it. In all it is "
                f"wrong in {counted(len(cells), 'cell')}, the first at"
            )
        self.fault = Comparison(
            Difference(self._solved.outcomes[self._part].answer_step, mended, theirs),
            f"The first wrong frame is at line {block.line:,} of the log. "
            f"{what} {place(cells[0])}.",
        )

    def _follow_pile(self, block: Block, theirs: Frame) -> Task[None]:
        """One piece may be on its way. After a part has ended, the next may go in any order."""
        if not self._pile or self._in_step is None:
            return
        filled = [cell for glyph in self._fillings for cell in theirs.find(glyph)]
        step, lacking, surplus = shortfall(self._pile.steps, filled, [*theirs.find(EMPTY)])
        first_end = min(outcome.answer_step for outcome in self._solved.outcomes.values())
        if surplus <= 1:
            self._in_step = self._in_step if surplus else step
        elif lacking and 0 < self._in_step < lacking < first_end:
            expected = yield from Cursor(self._solved.timeline(self._part)).frame(lacking)
            cell = next(at for at, when in self._pile.steps.items() if when == lacking)
            name = self._solved.puzzle.step_name
            self.fault = Comparison(
                Difference(lacking, theirs.painted([(cell, expected.at(cell))]), theirs),
                f"The frame at line {block.line:,} of the log is no step of the right run, as an "
                f"earlier one was. The first {name} that is not in its place is {name} "
                f"{lacking:,}, which should rest at {place(cell)}.",
            )
        else:
            self._in_step = None

    def remarks(self) -> list[str]:
        assert self._last
        last, end = self._last, self._end.cut(self._last.rect)
        filled, due = _flags(last, self._fillings), _flags(end, self._fillings)
        kinds = [glyph for glyph in self._fillings if glyph.encode() in last.cells]
        other_kind = sum(_flags(last, glyph) & due & ~_flags(end, glyph) for glyph in kinds)
        doubts = {
            "lacks {} of the end state, the first at {}. If your program had finished there, it "
            "stops too early.": due & _flags(last, EMPTY),
            f"fills {{}} that part {self._part} leaves empty, the first at {{}}. That is a fault, "
            "unless it shows another part or something still falling.": filled & _flags(end, EMPTY),
            f"has {listed([*self._fillings])} the other way round from the end state in {{}}, the "
            "first at {}. If your program had finished there, and means the same by them as the "
            "puzzle, that is a fault.": other_kind * (len(kinds) > 1),
        }
        remarks = [
            "The last one " + text.format(counted(len(cells), "cell"), place(cells[0]))
            for text, flags in doubts.items()
            if (cells := _flagged(last.rect, flags))
        ]
        if not remarks and filled:
            remarks = ["As far as it shows, the last one is the right end state."]
        if not self._in_step:
            remarks.insert(0, "Frames were held only to the end state, and not to steps.")
        if unread := sorted(
            char for char in self._unread if not (char.isdigit() or char.isspace())
        ):
            remarks.append(f"Cells printed as {listed([*map(repr, unread[:5])])} went unchecked.")
        return remarks


def _without_borders(rows: list[str]) -> list[str]:
    """A row or column that is all one piece may be a border, an axis or a floor without end."""

    def is_line(cells: str) -> bool:
        cells = cells.replace(UNREAD, "")
        return len(cells) > _LONGEST_LINE and cells[0] != EMPTY and not cells.strip(cells[0])

    width = len(rows[0])
    text = bytearray("".join(UNREAD * width if is_line(r[1:-1]) else r for r in rows).encode())
    for column in range(width):
        if is_line(text[column::width].decode()):
            text[column::width] = UNREAD.encode() * len(rows)
    return [text[start : start + width].decode() for start in range(0, len(text), width)]
