"""Finds the blocks of rows in a log, and the numbers between them. It knows no run."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from . import LogError

_LONGEST_LINE = 1_000_000  # This and the next keep memory bounded, whatever the file holds.
_MOST_CELLS = 25_000_000
_LONGEST_HEADER = 200  # characters; a longer line is data, and slow to search

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_QUOTED_ITEM = re.compile(r"""['"](.)['"]""")
_ROW_LABEL = re.compile(r"^\s*-?[0-9]+ ?[:|]?[ \t]?")
_AXIS = re.compile(r"\s*-*\+-*\s*")
WORD = re.compile(r"([A-Za-z])(?!\1)([a-z])(?!\1|\2)[a-z]")  # A row repeats its letters.
_STEP = r"(?:round|step|move|iter\w*|turn|tick|frame|second|minute|gen\w*|cycle|time)"
_NAMED_NUMBER = re.compile(
    rf"(?i)\b{_STEP}[ #:=(\[]{{0,3}}([0-9]{{1,9}})\b(?!\.[0-9])|\bafter ([0-9]{{1,9}}) {_STEP}"
)
_BARE_NUMBER = re.compile(r"(?:\W*|[A-Za-z]+ ?[=:]? ?)([0-9]{1,9})[\Wv]*")


class Lines:
    """Whole lines from pieces of text, without colours."""

    def __init__(self) -> None:
        self._unfinished = ""

    def feed(self, text: str) -> list[str]:
        if "\0" in text:
            raise LogError(
                "This log is not UTF-8 text, nor UTF-16 with a byte-order mark. "
                "Save it as UTF-8 and try again."
            )
        whole, newline, self._unfinished = (self._unfinished + text).rpartition("\n")
        if len(self._unfinished) > _LONGEST_LINE:
            raise LogError(f"A line of this log is over the limit of {_LONGEST_LINE:,} characters.")
        return _COLOUR_CODE.sub("", whole).replace("\r", "").split("\n") if newline else []

    def close(self) -> list[str]:
        return self.feed("\n") if self._unfinished else []


class Layout(NamedTuple):
    """What a line holds besides its cells."""

    ragged: bool  # Ground is blank, and left off the end of a row.
    axes: bool
    labels: bool
    spacing: str  # "", "gaps" between cells, "double" for two columns a cell, or "notes"

    def cells(self, line: str) -> str:
        if self.labels:
            line = _ROW_LABEL.sub("", line)
        if self.axes:
            line = line.replace("|", "")
        if self.spacing == "gaps":
            if line.lstrip(" [").startswith(("'", '"')):
                return "".join(_QUOTED_ITEM.findall(line))
            is_list = line.lstrip().startswith("[") and " " in line.strip()
            return "".join((line.strip(" [],").replace(",", "") if is_list else line).split())
        if self.spacing == "double" and (line[1::2] == line[::2] or line[1::2].isspace()):
            return line[::2]
        if self.spacing == "notes":  # Those stand to the right of a row, as hit points do.
            return "".join(line.split(maxsplit=1)[:1])
        return line


PLAIN = Layout(False, False, False, "")
_EITHER = (False, True)
LAYOUTS = [Layout(*way) for way in product(_EITHER, _EITHER, _EITHER, ("", "gaps", "double"))]
LAYOUTS += [Layout(False, False, labels, "notes") for labels in _EITHER]


class Number(NamedTuple):
    value: int
    named: bool  # whether a word such as "round" says that it counts steps


class Block(NamedTuple):
    rows: list[str]  # all of one length
    line: int  # of the first row, from 1
    above: Number | None = None
    below: Number | None = None


def shared_characters(rows: Iterable[str]) -> set[str]:
    """What the grids may be drawn in: a row has much in common with the next, and a header not."""
    mixed = (set() if WORD.search(row) or len(set(row)) < 2 else set(row) for row in rows)
    return set().union(*(one & other for one, other in pairwise(mixed)))


class BlockReader:
    """`height` is the number of rows in a frame, if that is fixed: frames then need no gap.

    A block comes out once the next has begun, as only then is the number below it known.
    """

    def __init__(
        self, layout: Layout, alphabet: Iterable[str], height: int | None, lines_before: int
    ) -> None:
        self._layout, self._height, self._line = layout, height, lines_before
        self._alphabet = "".join(alphabet)
        self._ink = frozenset(self._alphabet) - {" "}
        self._rows: list[str] = []
        self._first_line = 0
        self._held: Block | None = None
        self._first_number: Number | None = None  # of those since the held block
        self._last_number: Number | None = None

    def feed(self, lines: Iterable[str]) -> Iterator[Block]:
        layout, alphabet, rows = self._layout, self._alphabet, self._rows
        plain = layout == PLAIN
        for line in lines:
            self._line += 1
            row = line if plain else layout.cells(line)
            if layout.axes and _AXIS.fullmatch(row):
                continue
            is_row = bool(row) and (not row.strip(alphabet) or self._is_mostly_cells(row))
            if rows:
                fits = is_row and (len(row) == len(rows[0]) or layout.ragged)
                if not fits or len(rows) == self._height:
                    yield from self._end_block()
            if is_row:
                if not rows:
                    self._first_line = self._line
                rows.append(row)
                check_size(len(rows), len(row))
            elif line:
                self._note_number(line)

    def close(self) -> Iterator[Block]:
        yield from self._end_block()
        if self._held:
            yield self._held._replace(below=self._first_number)

    def _is_mostly_cells(self, row: str) -> bool:
        """For a line with new characters in it, such as a hero who has turned."""
        known = sum(map(row.count, self._ink))
        if not known or WORD.search(row):
            return False
        in_line = bool(self._rows) and len(row) == len(self._rows[0])
        return in_line or 2 * known > len(row) - row.count(" ")

    def _note_number(self, line: str) -> None:
        if len(line) > _LONGEST_HEADER:
            return
        named = _NAMED_NUMBER.search(line)
        if match := named or _BARE_NUMBER.fullmatch(line.strip()):
            number = Number(int(match[match.lastindex or 1]), bool(named))
            if not self._first_number or number.named > self._first_number.named:
                self._first_number = number
            if not self._last_number or number.named >= self._last_number.named:
                self._last_number = number

    def _end_block(self) -> Iterator[Block]:
        rows = self._rows.copy()
        self._rows.clear()
        if len(rows) == 1 and self._height != 1:
            self._note_number(rows[0])  # A lone line is a rule or a header, whatever its glyphs.
        elif rows:
            if self._layout.ragged:
                width = max(map(len, rows))
                check_size(len(rows), width)
                rows = [row.ljust(width) for row in rows]
            if self._held:
                yield self._held._replace(below=self._first_number)
            self._held = Block(rows, self._first_line, self._last_number)
            self._first_number = self._last_number = None


def check_size(height: int, width: int) -> None:
    if height * width > _MOST_CELLS:
        raise LogError(f"A grid in this log is over the limit of {_MOST_CELLS:,} cells.")
