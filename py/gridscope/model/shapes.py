"""The shape of an input: how it is read, written, limited, painted and cut down."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from .grid import EMPTY, Cell, Direction, Frame, Rect
from .paste import ANOTHER_DAY, BLANKS, InputError, Line, Paste, shape_notes
from .problem import Params
from .words import listed

T = TypeVar("T")

Shrinker = Callable[[Any, int], Iterator[Any]]  # from an input and a part, smaller ones to try

NUMBER = "(-?[0-9]{1,9})"
_MOST_CUTS = 60  # of one kind, in one pass: each costs a run of the user's program


class Edit(NamedTuple):
    text: str
    shift: Cell = (0, 0)  # how far the old cells moved, when the grid grew up or left
    refusal: str = ""  # why some of the edit was not made


class Shape(Generic[T]):
    brushes = ""  # the glyphs that can be painted
    is_steered = False

    @property
    def limits(self) -> str:
        raise NotImplementedError

    def read(self, paste: Paste, params: Params) -> tuple[T, Sequence[str]]:
        """The input and any notes on it, or an InputError."""
        raise NotImplementedError

    def write(self, given: T) -> str:
        """The input as the puzzle's site would give it."""
        raise NotImplementedError

    def implied_params(self, given: T) -> Params:
        """The parameters that can be told from the input itself."""
        return {}

    def text_of(self, frame: Frame) -> str:
        """A state as people write it."""
        return frame.text()

    def painted(self, given: T, part: int, cells: list[Cell], glyph: str) -> Edit:
        """The input with one of the `brushes` put in cells of its step 0."""
        raise NotImplementedError

    def steered(self, given: T, step: int, direction: Direction) -> Edit:
        """If it `is_steered`: the input with one chosen move in place of all after `step`."""
        raise NotImplementedError

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return ()

    def size(self, given: T) -> int:
        """What shrinking makes less."""
        return len(self.write(given))

    def gist(self, given: T) -> str:
        """A sentence that tells all of a generated input too large to show, if one can."""
        return ""


@dataclass
class Grid(Shape[Frame]):
    """Rows of glyphs. In a frame, empty ground is always a dot."""

    glyphs: str  # without the ground
    of: str  # as in "a grid of elves"
    blank: str = EMPTY  # If it is a space, then leading ones count, and rows may stop short.
    under: Mapping[str, str] = field(default_factory=dict)  # what lies under a piece, if not ground
    real_squares: range = range(0)  # the sides of real inputs, if those are square
    most_cells: int = 250_000
    longest_side: int = 2000

    def __post_init__(self) -> None:
        self.brushes = self.glyphs + EMPTY

    @property
    def limits(self) -> str:
        return f"a grid of {self.most_cells:,} cells, at most {self.longest_side:,} a side"

    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        grid = self._read_in_bulk(paste) or self._read_by_lines(paste)
        return grid, shape_notes(grid.rect, self.real_squares) if self.real_squares else ()

    def _read_in_bulk(self, paste: Paste) -> Frame | None:
        """Quick, but only for a grid just as the puzzle's site gives it."""
        text = paste.body.encode(errors="replace")
        width, breaks = text.find(b"\n"), text.translate(None, (self.glyphs + EMPTY).encode())
        rect = Rect(0, 0, len(breaks) + 1, width)
        is_grid = (
            self.blank == EMPTY
            and width > 0
            and len(text) == rect.area + len(breaks)
            and text[width :: width + 1] == breaks == b"\n" * len(breaks)
        )
        fits = rect.area <= self.most_cells and max(rect) <= self.longest_side
        return Frame(rect, text.replace(b"\n", b"")) if is_grid and fits else None

    def _read_by_lines(self, paste: Paste) -> Frame:
        lines = list(islice(paste.lines(), self.longest_side + 1))
        if len(lines) > self.longest_side:
            rows = f"{self.longest_side:,} rows"
            raise InputError(f"The grid has over {rows}. The limit is {self.limits}.")
        is_spaced, allowed = self.blank == " ", self.glyphs + self.blank
        lines = list(paste.with_leading_spaces(lines)) if is_spaced else lines
        for line in lines:
            if line.after_gap and not line.text.strip(allowed):
                cause = f"The grid goes on after a blank line. Remove that line. {ANOTHER_DAY}"
                raise paste.error(cause, line.start)
        names = [*self.glyphs, "spaces." if is_spaced else self.blank]
        paste.check_glyphs(lines, allowed, f"a grid of {self.of} holds only {_spelt(names)}")
        if not is_spaced:
            paste.check_lengths(lines)
        height, width = len(lines), max(len(line.text) for line in lines)
        if width > self.longest_side or height * width > self.most_cells:
            raise InputError(f"The grid is {height:,} × {width:,}. The limit is {self.limits}.")
        return Frame.of(
            [line.text.replace(self.blank, EMPTY).ljust(width, EMPTY) for line in lines]
        )

    def write(self, given: Frame) -> str:
        return self.text_of(given) + "\n"

    def text_of(self, frame: Frame) -> str:
        return frame.text().replace(EMPTY, self.blank)

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        def stroke(cell: Cell) -> str:
            return self.under.get(given.at(cell), glyph) if glyph == EMPTY else glyph

        return Edit(self.write(given.painted((cell, stroke(cell)) for cell in cells)))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (self._fewer_lanes, self._fewer_pieces)

    def size(self, given: Frame) -> int:
        pieces = sum(given.cells.count(glyph.encode()) for glyph in self.under or self.glyphs)
        return 2 * given.rect.area + pieces

    def _fewer_lanes(self, grid: Frame, part: int) -> Iterator[Frame]:
        """Without some rows or columns. A square stays one."""
        rows, nothing = grid.text().split("\n"), (0, 0)
        downs, acrosses = spans(grid.rect.height), spans(grid.rect.width)
        if self.real_squares:
            cuts = [(span, span) for span in downs]
        else:
            cuts = [(span, nothing) for span in downs] + [(nothing, span) for span in acrosses]
        cuts.sort(key=lambda cut: sum(start - end for start, end in cut))
        for (top, bottom), (left, right) in cuts[:_MOST_CUTS]:
            yield Frame.of([row[:left] + row[right:] for row in rows[:top] + rows[bottom:]])

    def _fewer_pieces(self, grid: Frame, part: int) -> Iterator[Frame]:
        pieces = [(at, glyph) for glyph in self.under or self.glyphs for at in grid.find(glyph)]
        for start, end in islice(spans(len(pieces)), _MOST_CUTS):
            gone = pieces[start:end]
            yield grid.painted((cell, self.under.get(glyph, EMPTY)) for cell, glyph in gone)


@dataclass
class Lines(Shape[tuple[T, ...]]):
    """A list with one item on each line. `form` is such a line, with {} for each number."""

    form: str
    item: Callable[..., T]  # makes a tuple from a line's numbers
    of: str  # as in "a list of robots"
    most: int

    @property
    def limits(self) -> str:
        return f"{self.most:,} {self.of}"

    def read(self, paste: Paste, params: Params) -> tuple[tuple[T, ...], Sequence[str]]:
        lines = list(islice(paste.lines(), self.most + 1))
        if len(lines) > self.most:
            raise InputError(f"The list is over the limit of {self.limits}.")
        words = re.findall(r"\{\}|\S", self.form)
        tokens = [spaced(NUMBER if w == "{}" else re.escape(w)) for w in words]
        whole, items = re.compile("".join(tokens)), []
        for line in lines:
            if not (fields := whole.fullmatch(line.text)):
                raise self._error(paste, line, tokens, is_last=line is lines[-1])
            items.append(self.item(*map(int, fields.groups())))
            if complaint := self.complaint(items[-1], params):
                raise paste.error(complaint, line.start)
        return tuple(items), ()

    def complaint(self, item: T, params: Params) -> str:
        """What is wrong with an item that is well written, if anything."""
        return ""

    def write(self, given: tuple[Any, ...]) -> str:
        return "".join(self.form.format(*item) + "\n" for item in given)

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (fewer_items,)

    def _error(self, paste: Paste, line: Line, tokens: list[str], is_last: bool) -> InputError:
        column = 0
        for token in tokens:
            if not (found := re.compile(token).match(line.text, column)):
                sign = _SIGN.match(line.text, column) if token == spaced(NUMBER) else None
                column = sign.end() if sign else column  # What follows it is at fault.
                break
            column = found.end()
        expected = f"each line reads {self.form.replace('{}', 'N')}, with a number for each N."
        if rest := line.text[column:].lstrip(BLANKS):
            return paste.stray(line.end - len(rest), expected)
        cut_short = " The paste may be cut short." * is_last
        return paste.error(f"This line stops early: {expected}{cut_short}", line.end)


def spaced(pattern: str) -> str:
    """A token of a line, which may have blanks before it."""
    return f"[{BLANKS}]*{pattern}"


_SIGN = re.compile(spaced(f"-(?![{BLANKS}])"))


def fewer_items(items: tuple[T, ...], part: int) -> Iterator[tuple[T, ...]]:
    return (items[:start] + items[end:] for start, end in islice(spans(len(items)), _MOST_CUTS))


def spans(length: int) -> Iterator[tuple[int, int]]:
    """What to try leaving out of a sequence: halves, then quarters, and so on to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((start, start + size) for start in range(0, length, size))


def _spelt(names: list[str]) -> str:
    """With no commas, which might be taken for glyphs."""
    return listed([" ".join(names[:-1]), names[-1]])
