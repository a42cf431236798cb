"""Which puzzle is a text for? The one for which the fewest slips would explain it.

A character that a puzzle's inputs never hold is one slip. A missing sign counts as two, so that
one stray `@` among elves is a typing slip and not a warehouse.
"""

import re
from collections import Counter

from ..model.entry import Entry
from ..model.paste import BLANKS, InputError, Paste
from ..puzzles import CATALOGUE
from .trimming import trimmed

_MISSING_SIGN = 2
_MOST_STRAY = 1 / 3  # of the characters; beyond that it is no input of that puzzle at all
_MOST_KINDS = 100  # of character, up to which counting each in turn is quicker than a Counter


def closest(whole: Paste) -> tuple[list[Entry], bool]:
    """The puzzle that fits best with any whose inputs look the same, and whether it is close."""
    body = trimmed(whole, "#.")[0].body  # Any glyphs will do, to leave out a title.
    kinds = set(body).difference(BLANKS, "\n")
    counts = (
        {kind: body.count(kind) for kind in kinds} if len(kinds) < _MOST_KINDS else Counter(body)
    )
    size = sum(counts[kind] for kind in kinds)
    strays = {e: sum(counts[kind] for kind in kinds.difference(e.alphabet)) for e in CATALOGUE}
    best: list[Entry] = []
    fewest = float("inf")
    for entry in sorted(CATALOGUE, key=strays.__getitem__):
        if strays[entry] > min(fewest, _MOST_STRAY * size):
            break
        missing = sum(not re.search(sign, body) for sign in entry.signs)
        slips = strays[entry] + _MISSING_SIGN * missing
        if missing < len(entry.signs) and slips <= fewest:
            best, fewest = [*best, entry] if slips == fewest else [entry], slips
    if not best:
        return [min(CATALOGUE, key=strays.__getitem__)], False
    first = min(best, key=CATALOGUE.index)
    return [e for e in CATALOGUE if (e.alphabet, e.signs) == (first.alphabet, first.signs)], True


def candidates(whole: Paste, by_size: bool) -> list[Entry]:
    """The likeliest first. With `by_size`, that is one whose real inputs have this many lines."""
    entries, is_close = closest(whole)
    if not is_close:
        raise _another_day()
    bare = trimmed(whole, entries[0].alphabet)[0]  # A title or a fence is no line of the input.
    return sorted(entries, key=lambda entry: by_size and not has_real_size(entry, bare))


def has_signs(entry: Entry, paste: Paste) -> bool:
    return all(re.search(sign, paste.body) for sign in entry.signs)


def check_signs(entry: Entry, paste: Paste) -> None:
    """A text that reads without a fault is still no input if it lacks what all of them have."""
    if not has_signs(entry, paste):
        raise _another_day(f" If it is meant for {entry.title}, choose that puzzle.")


def _another_day(hint: str = "") -> InputError:
    return InputError(
        f"This looks like another day's input, or none.{hint} Gridscope reads these puzzles: "
        f"{', '.join(sorted(entry.id for entry in CATALOGUE))}."
    )


def has_real_size(entry: Entry, paste: Paste) -> bool:
    return paste.body.strip().count("\n") + 1 in entry.real_lines


def notes_on_rivals(chosen: Entry, rivals: list[Entry], paste: Paste) -> list[str]:
    """A showpiece has always been read without a word, so there only the size raises a doubt."""
    if has_real_size(chosen, paste):
        return []
    likely = [rival for rival in rivals if has_real_size(rival, paste)]
    doubts = likely or ([] if chosen.is_showpiece else rivals)
    why = "has the size of a real input for" if likely else "could also be for"
    return [
        f"This was read as {chosen.title}, but it {why} {rival.title}. "
        f"If that is meant, choose the puzzle {rival.id}."
        for rival in doubts
    ]
