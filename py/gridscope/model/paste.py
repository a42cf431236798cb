"""Pasted text as a puzzle's reader sees it. Every error points into the text as it was pasted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .grid import Rect

# What editors, chat tools and web pages leave around a line without showing it.
BLANKS = " \t\u00a0\u2007\u202f\u3000\u200b\ufeff\f"
ANOTHER_DAY = "If it is another day's input, see which puzzles Gridscope reads."

_VISIBLE = re.compile(f"[^{BLANKS}\n]")
_MANY_STRAYS = 5  # characters; fewer may be slips of the hand
_NEAR_REAL_SIZE = 5  # rows or columns


def shape_notes(grid: Rect, real_sides: range) -> tuple[str, ...]:
    """A note if a grid is about as large as the real ones, which are square, and is not square."""
    near = range(real_sides.start - _NEAR_REAL_SIZE, real_sides.stop + _NEAR_REAL_SIZE)
    if grid.height == grid.width or (grid.height not in near and grid.width not in near):
        return ()
    return (
        f"This grid has {grid.height:,} rows of {grid.width:,}, but a real input of this size is "
        "square. Unless you changed it, the paste may be cut short or hold extra text.",
    )


class InputError(ValueError):
    """Text that cannot be solved. `line` and `column` count from 1, or are None."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.line = line
        self.column = column


class Line(NamedTuple):
    text: str  # without the blanks around it
    start: int  # the offset of its first character in the paste
    after_gap: bool  # whether a blank line comes before it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Snippet(NamedTuple):
    """Some of an input that was found inside a wrapping."""

    text: str
    start: int  # the offset at which it stood


class Paste(NamedTuple):
    """The part of `text` from `start` to `end` is the input; the rest was wrapping."""

    text: str
    start: int
    end: int
    # If `text` was rebuilt: the paste that it came from, and the offset there of each character.
    source: "tuple[Paste, Sequence[int]] | None" = None

    @property
    def body(self) -> str:
        return self.text[self.start : self.end]

    def lines(self) -> Iterator[Line]:
        """The lines that are not blank, found lazily: there may be millions."""
        position = self.start
        while visible := _VISIBLE.search(self.text, position, self.end):
            start = visible.start()
            after_gap = position > self.start and self.text.count("\n", position, start) > 1
            position = self.text.find("\n", start, self.end)
            if position < 0:
                position = self.end
            yield Line(self.text[start:position].rstrip(BLANKS), start, after_gap)

    def rebuilt(self, snippets: Iterable[Snippet]) -> "Paste":
        """The snippets joined up, with errors that still point to where each stood."""
        texts, end = [], self.start
        offsets: list[int] = []
        for text, start in snippets:
            texts.append(text)
            offsets += range(start, end := start + len(text))
        return Paste("".join(texts), 0, len(offsets), (self, [*offsets, min(end, self.end)]))

    def place(self, offset: int) -> tuple[int, int]:
        """The line and column in the text as it was pasted."""
        if self.source:
            outer, offsets = self.source
            return outer.place(offsets[offset])
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)

    def line_number(self, offset: int) -> int:
        return self.place(offset)[0]

    def error(self, cause: str, offset: int) -> InputError:
        return InputError(cause, *self.place(offset))

    def stray(self, offset: int, expected: str) -> InputError:
        character = self.text[offset]
        if character.isprintable() and character not in BLANKS:
            name = f"'{character}'"
        else:
            name = unicodedata.name(character, "tab" if character == "\t" else "").lower()
        name = name or f"character U+{ord(character):04X}"
        return self.error(f"Stray {name}: {expected}", offset)

    def with_leading_spaces(self, lines: Iterable[Line]) -> Iterator[Line]:
        """For an input in which they count. Web pages turn them into no-break spaces."""
        for line in lines:
            start = max(self.text.rfind("\n", 0, line.start) + 1, self.start)
            text = self.text[start : line.end].replace("\u00a0", " ")
            yield Line(text, start, line.after_gap)

    def check_glyphs(self, rows: Sequence[Line], glyphs: str, expected: str) -> None:
        stray = re.compile(f"[^{re.escape(glyphs)}]")
        for index, row in enumerate(rows):
            if found := stray.search(row.text):
                strays = sum(len(stray.findall(later.text)) for later in rows[index : index + 50])
                hint = f" {ANOTHER_DAY}" if strays >= _MANY_STRAYS else ""
                raise self.stray(row.start + found.start(), expected + hint)

    def check_lengths(self, rows: Sequence[Line]) -> None:
        width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
        for row in rows:
            if (length := len(row.text)) != width:
                cut_short = row is rows[-1] and length < width
                raise self.error(
                    f"This row has a length of {length}, but the others have {width}."
                    + (" The paste may be cut short." if cut_short else ""),
                    row.start + min(length, width),
                )
