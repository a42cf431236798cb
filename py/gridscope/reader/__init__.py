"""Text as people bring it: take off the wrapping, tell which puzzle it is, and read it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..encoding import encoding_of
from ..model.entry import Entry
from ..model.paste import InputError, Paste
from ..model.problem import Params, Problem, written
from ..model.puzzle import Puzzle
from ..model.words import listed
from ..puzzles import CATALOGUE, ENTRIES
from .misplaced_log import as_log_error
from .recognising import candidates, check_signs, closest, has_signs, notes_on_rivals
from .trimming import trimmed
from .unwrapping import unwrapped, without_entities

MAX_TEXT = 4 * 1024 * 1024  # characters, or bytes of a file

_MAX_WRAPPED = 250_000  # Ten times a real input; unwrapping keeps a place for every character.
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
    given: Any
    params: Params  # all that the puzzle has
    notes: tuple[str, ...]
    rivals: tuple[str, ...]  # the other puzzles that the text fits as well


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


def read(problem: Problem, by_size: bool = False) -> Reading:
    """The input in a text, or an InputError that says what is wrong with it."""
    whole, named = _pasted(problem.text), [entry_of(problem.puzzle)] if problem.puzzle else []
    try:
        _check_not_empty(trimmed(whole, "#.")[0])
        entries = named or candidates(whole, by_size)
        return _read_as(entries, *trimmed(whole, entries[0].alphabet), problem)
    except InputError as error:
        failure = error
    # Only now, because one puzzle's wrapping is another's cells.
    if inside := next(_unwrappings(whole, named, by_size), None):
        try:
            return _read_as(*inside, problem)
        except InputError as error:
            entries, whole, failure = *inside[:2], error
    else:
        entries = named or closest(whole)[0]
    raise as_log_error(trimmed(whole, entries[0].alphabet)[0], entries[0].alphabet, failure)


def is_readable(text: str) -> bool:
    with suppress(InputError):
        return bool(read(Problem("", text)))
    return False


def entry_of(puzzle_id: str) -> Entry:
    if puzzle_id not in ENTRIES:
        raise InputError(f"Gridscope does not solve {puzzle_id}, only {listed(sorted(ENTRIES))}.")
    return ENTRIES[puzzle_id]


def puzzle_of(text: str) -> str:
    """The id of the puzzle that a text seems to be meant for, even if it has faults; or ""."""
    with suppress(InputError):
        whole = _pasted(text)
        entries, is_close = closest(whole)
        if has_signs(entries[0], whole) and set(whole.body) <= {*entries[0].alphabet, *" \n"}:
            return entries[0].id
        inside = next(_unwrappings(whole, [], by_size=False), None)
        return inside[0][0].id if inside else entries[0].id * is_close
    return ""


def _pasted(text: str) -> Paste:
    check_size(len(text))
    for pattern, cause in _NOT_AN_INPUT.items():
        if re.search(pattern, text[:500]):
            raise InputError(cause)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return without_entities(Paste(text, 0, len(text)))


def _unwrappings(
    whole: Paste, named: list[Entry], by_size: bool
) -> Iterator[tuple[list[Entry], Paste, list[str]]]:
    """Each input that the text seems to wrap, after the puzzles that it fits, and with notes."""
    for entry in (named or CATALOGUE) if whole.end <= _MAX_WRAPPED else ():
        if inside := unwrapped(whole, entry.alphabet):
            with suppress(InputError):
                if entry in (entries := named or candidates(inside[0], by_size)):
                    yield entries, *inside


def _read_as(entries: list[Entry], paste: Paste, notes: list[str], problem: Problem) -> Reading:
    _check_not_empty(paste)
    puzzle, rivals, asked = entries[0].load(), entries[1:], problem.params
    _check_params(puzzle, asked)
    params = {**puzzle.real_params, **asked}
    given, shape_notes = puzzle.shape.read(paste, params)
    if not problem.puzzle:
        check_signs(entries[0], paste)
    for name, value in puzzle.shape.implied_params(given).items():
        if asked.get(name, value) != value:
            raise InputError(f"This input has {name}={value}, not {asked[name]}.")
        params[name] = value
    notes = [*notes, *shape_notes, *(notes_on_rivals(entries[0], rivals, paste) if rivals else ())]
    for example in puzzle.examples:
        own = {name: value for name, value in example.params.items() if name not in asked}
        if own and _may_be(paste, text := example.make()) and text == puzzle.shape.write(given):
            notes.append(f"This is a worked example, so it is run with {written(own, ' and ')}.")
            params |= own
            break
    return Reading(puzzle, given, params, tuple(notes), tuple(rival.id for rival in rivals))


def _may_be(paste: Paste, example: str) -> bool:
    """Not if it is far longer. Writing a real input out again takes as long as solving some."""
    return len("".join(paste.body.split())) <= 2 * len(example)


def _check_not_empty(paste: Paste) -> None:
    if not next(paste.lines(), None):
        raise InputError("There is nothing to solve: the input is empty.")


def _check_params(puzzle: Puzzle, params: Params) -> None:
    for name, value in params.items():
        if name not in puzzle.params:
            known = f"Its own are {listed([*puzzle.params])}." if puzzle.params else "It has none."
            raise InputError(f"{puzzle.id} has no parameter {name}. {known}")
        allowed = puzzle.params[name].allowed
        if not isinstance(value, int) or value not in allowed:
            raise InputError(f"The limit for {name} is from {allowed[0]:,} to {allowed[-1]:,}.")
