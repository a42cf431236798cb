"""Text as people bring it: take off the wrapping, tell which puzzle it is, and read it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..encoding import encoding_of
from ..puzzles import PUZZLES
from ..puzzles.paste import InputError, Line, Paste
from ..puzzles.protocol import Puzzle, Scenario
from ..puzzles.words import listed
from .misplaced_log import as_log_error
from .trimming import ALPHABET, trimmed
from .unwrapping import unwrapped

MAX_TEXT = 4 * 1024 * 1024  # characters, or bytes of a file

_MAX_WRAPPED = 250_000  # Ten times a real input; unwrapping keeps a place for every character.
_KNOWN = re.compile(rf"[{re.escape(''.join(ALPHABET))}]+|&\w+;")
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
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InputError(_NOT_UTF8) from None


def read(text: str, puzzle: Puzzle | None = None) -> Reading:
    """The scenario in a text, or an InputError that says what is wrong with it.

    With no puzzle given, it is told from the text.
    """
    whole = _pasted(text)
    paste, notes = trimmed(whole)
    try:
        return _read_as(puzzle or _recognise(paste), paste, notes)
    except InputError as error:
        failure = error
    # Only now, because one puzzle's wrapping is another's cells.
    if inside := next(_unwrappings(whole, puzzle), None):
        puzzle, paste, notes = inside
        try:
            return _read_as(puzzle, paste, notes)
        except InputError as error:
            failure = error
    raise as_log_error(paste, failure)


def puzzle_of(text: str) -> Puzzle | None:
    """The puzzle that a text seems to be meant for, even if it has faults."""
    with suppress(InputError):
        whole = _pasted(text)
        if inside := next(_unwrappings(whole, None), None):
            with suppress(InputError):
                return read(text).puzzle
            return inside[0]
        return _recognise(trimmed(whole)[0])
    return None


def _pasted(text: str) -> Paste:
    check_size(len(text))
    for pattern, cause in _NOT_AN_INPUT.items():
        if re.search(pattern, text[:500]):
            raise InputError(cause)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Paste(text, 0, len(text))


def _unwrappings(whole: Paste, given: Puzzle | None) -> Iterator[tuple[Puzzle, Paste, list[str]]]:
    """Each puzzle whose input the text seems to wrap, with that input and notes."""
    if whole.end > _MAX_WRAPPED:
        return
    for puzzle in [given] if given else PUZZLES:
        if inside := unwrapped(whole, puzzle.alphabet):
            with suppress(InputError):
                if given or _recognise(inside[0]) is puzzle:
                    yield puzzle, *inside


def _read_as(puzzle: Puzzle, paste: Paste, notes: list[str]) -> Reading:
    _first_line(paste)
    scenario = puzzle.read(paste)
    return Reading(puzzle, scenario, (*notes, *scenario.notes))


def _first_line(paste: Paste) -> Line:
    if first := next(paste.lines(), None):
        return first
    raise InputError("There is nothing to solve: the input is empty.")


def _recognise(paste: Paste) -> Puzzle:
    first = _first_line(paste)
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
