"""Text as people bring it: take off the wrapping, tell which puzzle it is, and read it."""

import re
from itertools import islice
from typing import NamedTuple

from .puzzles import PUZZLES
from .puzzles.paste import BLANKS, InputError, Line, Paste
from .puzzles.protocol import Puzzle, Scenario
from .puzzles.words import listed

MAX_TEXT = 4 * 1024 * 1024  # characters, or bytes of a file

_MAX_WRAPPING_LINES = 5
_OPENING = re.compile(r"(?:`{3,}|~{3,})[ \w+-]*$|(?:[\w: ]+=\s*)?r?(?:\"{3}|'{3})\\?")
_CLOSING = re.compile(r"(?:`{3,}|~{3,}|\"{3}|'{3})(?:\.\w+\(\))*;?\Z")
_ALPHABET = {glyph for puzzle in PUZZLES for glyph in puzzle.alphabet}
_KNOWN = re.compile(rf"[{re.escape(''.join(_ALPHABET))}]+|&\w+;")
_WORD = re.compile(r"[^\W\d_]{2,}")
_ENCRYPTED = "This file is encrypted with git-crypt. Run `git-crypt unlock` and open it again."
_NOT_UTF8 = "This file is not UTF-8 text. Save it as UTF-8 and open it again."
_NOT_AN_INPUT = {
    "\\A[\0\ufffd]?GITCRYPT": _ENCRYPTED,
    "\0": _NOT_UTF8,
    "Puzzle inputs differ by user": (
        "This is the puzzle site's request to log in, not an input. "
        "Log in there, or renew your session cookie, and fetch the input again."
    ),
    r"(?i)\A\s*<(!doctype|html)": (
        "This is a web page, not an input. Follow the puzzle's input link and copy that text."
    ),
}


class Reading(NamedTuple):
    puzzle: Puzzle
    scenario: Scenario
    notes: tuple[str, ...]


def check_size(size: int) -> None:
    if size > MAX_TEXT:
        raise InputError(f"This input is over the limit of 4 MB ({MAX_TEXT:,} characters).")


def decode(data: bytes) -> str:
    """The text of an input file."""
    check_size(len(data))
    if data.startswith(b"\0GITCRYPT"):
        raise InputError(_ENCRYPTED)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(_NOT_UTF8) from None


def read(text: str) -> Reading:
    """The puzzle and scenario in a text, or an InputError that says what is wrong with it."""
    paste, notes = _unwrap(text)
    puzzle = _recognise(paste)
    scenario = puzzle.read(paste)
    return Reading(puzzle, scenario, (*notes, *scenario.notes))


def puzzle_of(text: str) -> Puzzle | None:
    """The puzzle that a text seems to be meant for, even if it has faults."""
    try:
        return _recognise(_unwrap(text)[0])
    except InputError:
        return None


def _unwrap(text: str) -> tuple[Paste, list[str]]:
    """The input without fences, quotes and titles, and a note for each title."""
    check_size(len(text))
    for pattern, cause in _NOT_AN_INPUT.items():
        if re.search(pattern, text[:500]):
            raise InputError(cause)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    paste = Paste(text, 0, len(text.rstrip(BLANKS + "\n")))
    if closing := _CLOSING.search(text, max(0, paste.end - 80), paste.end):
        paste = paste._replace(end=closing.start())
    notes = []
    for _ in range(_MAX_WRAPPING_LINES):
        lines = list(islice(paste.lines(), 2))
        if lines and (opening := _OPENING.match(lines[0].text[:200])):
            paste = paste._replace(start=lines[0].start + opening.end())
        elif len(lines) == 2 and _is_title(*lines):
            notes.append(f"Line {paste.line_number(lines[0].start)} was skipped as a title.")
            paste = paste._replace(start=lines[0].end)
        else:
            break
    return paste, notes


def _is_title(line: Line, following: Line) -> bool:
    """Whether a line is words, and not a row of the grid with some letters typed into it."""
    if len(line.text) > 200:
        return False
    words = [set(word) for word in _WORD.findall(line.text)]
    if not any(len(word) > 1 and word - _ALPHABET for word in words):
        return False
    # A heading's or comment's leading hashes, and the dots in a file name, are not cells.
    rest = re.sub(r"^#{1,6} |^#(?=[^#.]*$)|(?<=\w)\.(?=\w|$)", "", line.text)
    cells = sum(not glyph.isalnum() and glyph in _ALPHABET for glyph in rest)
    if len(line.text) == len(following.text) and " " not in line.text:
        return cells == 0
    return cells < max(3, len(following.text) / 2)


def _recognise(paste: Paste) -> Puzzle:
    first = next(paste.lines(), None)
    if not first:
        raise InputError("There is nothing to solve: the input is empty.")
    opening = "".join(paste.text[first.start : min(first.start + 1000, paste.end)].split())
    if len(_KNOWN.sub("", opening)) <= len(opening) / 3:
        for puzzle in PUZZLES:
            if puzzle.claims(paste):
                return puzzle
    supported = listed([f"{puzzle.id} ({puzzle.name.lower()})" for puzzle in PUZZLES])
    raise InputError(
        f"This looks like another day's input, or none. Gridscope reads {supported}: "
        "copy the input of one of those."
    )
