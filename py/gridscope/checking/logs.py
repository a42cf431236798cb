"""Finds the grids in what a program printed, a piece of text at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..puzzles.grid import EMPTY, Frame
from ..puzzles.protocol import Puzzle

_LONGEST_LINE = 1_000_000
_MOST_CELLS = 25_000_000
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LIST_ITEM = re.compile(r"""['"](.)['"]""")
_START = re.compile(r"(?i)\b(initial|start)")
_STEP_WORDS = r"(?:round|step|move|iter\w*|turn|tick|frame)"
_NUMBERED = re.compile(
    rf"(?i)\b{_STEP_WORDS}[ #:=(\[]{{0,3}}([0-9]{{1,9}})\b|\bafter ([0-9]{{1,9}}) {_STEP_WORDS}"
)
_BARE_NUMBER = re.compile(r"(?:\W*|[a-z] ?[=:] ?)([0-9]{1,9})[\Wv]*")


class LogError(ValueError):
    """A log that cannot be lined up with the run. `fitting_part` is a part that it would fit."""

    def __init__(self, cause: str, fitting_part: int | None = None) -> None:
        super().__init__(cause)
        self.fitting_part = fitting_part


class Printed(NamedTuple):
    frame: Frame
    line: int  # of its first row, from 1
    number: int | None  # the step that its header names
    named: bool  # whether the header says that the number is a step
    is_start: bool  # whether the header calls it the initial state


class LogReader:
    """`height` is the number of rows in a frame, if that is fixed: frames then need no gap."""

    def __init__(self, puzzle: Puzzle, height: int | None) -> None:
        aliases = puzzle.clinic().log_aliases
        self._glyphs = "".join(puzzle.pieces) + EMPTY
        self._row_characters = self._glyphs + " \t" + "".join(aliases)
        self._to_glyphs = str.maketrans({" ": EMPTY, "\t": EMPTY, **aliases})
        # A row shows some ground or wall. A line of other glyphs is a move or a rule.
        self._sure_signs = {EMPTY, "#", *(alias for alias in aliases if aliases[alias] == "#")}
        self._height = height
        self._unfinished = ""
        self._line = 0
        self._rows: list[str] = []
        self._header = ""

    def feed(self, text: str) -> Iterator[Printed]:
        if "\0" in text:
            raise LogError("This log is not UTF-8 text. Save it as UTF-8 and try again.")
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        if len(self._unfinished) > _LONGEST_LINE:
            raise LogError(f"A line of this log is over the limit of {_LONGEST_LINE:,} characters.")
        for line in lines:
            self._line += 1
            row = line.rstrip("\r")
            if row.strip(self._glyphs) or EMPTY not in row:
                row = self._unusual_row(row)
            if self._rows and (not row or self._starts_another(row)):
                yield from self._end_frame()
            if row:
                self._rows.append(row)
                if len(self._rows) * len(row) > _MOST_CELLS:
                    raise LogError(
                        f"A grid in this log is over the limit of {_MOST_CELLS:,} cells."
                    )
            elif any(map(str.isalnum, line[:200])):
                self._note_header(_COLOUR_CODE.sub("", line[:200]).strip())

    def close(self) -> Iterator[Printed]:
        return self.feed("\n\n")

    def _unusual_row(self, line: str) -> str:
        """The cells on a line that is more than plain glyphs; empty if it is not a row."""
        line = _COLOUR_CODE.sub("", line)
        if line.lstrip(" [").startswith(("'", '"')):
            line = "".join(_LIST_ITEM.findall(line))
        if line.strip(self._row_characters):
            return ""
        if not self._sure_signs.intersection(line):
            is_empty_row = line.isspace() and self._rows and len(line) == len(self._rows[-1]) > 2
            return line if is_empty_row else ""
        return line

    def _starts_another(self, row: str) -> bool:
        if self._height:
            return len(self._rows) == self._height
        last = self._rows[-1]
        return len(row) != len(last) and EMPTY in row and len(row.strip()) != len(last.strip())

    def _note_header(self, line: str) -> None:
        """Of the lines between two frames, the last to name a step counts."""
        names_step = _NUMBERED.search(line) or _START.search(line)
        if names_step or (_BARE_NUMBER.fullmatch(line) and not _NUMBERED.search(self._header)):
            self._header = line

    def _end_frame(self) -> Iterator[Printed]:
        rows, self._rows = self._rows, []
        header = self._header
        if len(rows) == 1 and len(set(rows[0].strip())) == 1 and self._height != 1:
            return  # a rule of dots or hashes between frames
        self._header = ""
        named = _NUMBERED.search(header)
        number = named or _BARE_NUMBER.fullmatch(header)
        yield Printed(
            self._frame(rows),
            self._line - len(rows),
            int(number[number.lastindex or 1]) if number else None,
            bool(named),
            not named and bool(_START.search(header)),
        )

    def _frame(self, rows: Sequence[str]) -> Frame:
        if "".join(rows).encode().translate(None, self._glyphs.encode()):
            rows = [row.rstrip() for row in rows]
            if any(EMPTY in row for row in rows):  # Then a space is layout, and not ground.
                rows = ["".join(row.split()) for row in rows]
            indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
            rows = [row[indent:].translate(self._to_glyphs) for row in rows]
        width = max(map(len, rows))
        return Frame.of([row.ljust(width, EMPTY) for row in rows])
