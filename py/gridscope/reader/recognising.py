"""Which puzzle is a text for? The one for which the fewest slips would explain it.

A character that a puzzle's inputs never hold is one slip. A missing sign counts as two, so that
one stray `@` among elves is a typing slip and not a warehouse.
"""

import re
from collections import Counter
from heapq import heapify, heappop, heappush

from ..model.entry import Entry
from ..model.paste import BLANKS, InputError, Paste
from ..puzzles import CATALOGUE
from .trimming import trimmed

_MISSING_SIGN = 2  # counts as so many stray characters
_MOST_STRAY = 1 / 3  # of the characters; beyond that it is no input of that puzzle at all


def closest(whole: Paste) -> tuple[list[Entry], bool]:
    """The puzzle that fits best with any whose inputs look the same, and whether it is close."""
    body = trimmed(whole, "#.")[0].body  # Any glyphs will do, to leave out a title.
    counts = _counts(body)
    size = sum(counts.values())
    strays = [size - sum([counts.get(glyph, 0) for glyph in e.alphabet]) for e in CATALOGUE]
    # A sign can take a pass over the text, so it is sought only for the puzzle that is leading.
    race = [(slips, n, 0) for n, slips in enumerate(strays) if slips <= _MOST_STRAY * size]
    heapify(race)
    while race:
        slips, n, sought = heappop(race)
        signs, alphabet = CATALOGUE[n].signs, CATALOGUE[n].alphabet
        if sought < len(signs):
            is_missing = not re.search(signs[sought], body)
            heappush(race, (slips + _MISSING_SIGN * is_missing, n, sought + 1))
        elif slips < strays[n] + _MISSING_SIGN * len(signs):
            return [e for e in CATALOGUE if e.alphabet == alphabet and e.signs == signs], True
    return [CATALOGUE[strays.index(min(strays))]], False


def _counts(body: str) -> dict[str, int]:
    """Of each character that shows. Striking out one kind after another beats a Counter by far."""
    counts, rest = {}, body.encode() if body.isascii() else b""
    while rest:
        before = len(rest)
        kind = rest[before // 2 : before // 2 + 1]  # likelier than the first to be a common one
        rest = rest.translate(None, kind)
        counts[kind.decode()] = before - len(rest)
    return {kind: n for kind, n in (counts or Counter(body)).items() if kind not in BLANKS + "\n"}


def candidates(whole: Paste, by_size: bool) -> list[Entry]:
    """The likeliest first. With `by_size`, that is one whose real inputs have this many lines."""
    entries, is_close = closest(whole)
    if not is_close:
        raise _another_day()
    if len(entries) == 1:
        return entries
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
        f"This looks like another day's input, or none.{hint} Gridscope solves {len(CATALOGUE)} "
        "puzzles. For any other, it can play your own program's grid: see “Watch it run” under "
        "“Find my bug”, or gridscope watch."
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
