"""Is a paste into the text box a whole input, or a piece for the text that is there?"""

from .puzzles.paste import InputError
from .reader import puzzle_of, read


def is_whole(pasted: str, before: str, selected: str, after: str) -> bool:
    """Whether a paste should replace all the text, which is given as the selection cuts it."""
    rest = before + after
    if not rest.strip():
        return True
    if "\n" not in pasted.strip() or not puzzle_of(pasted):
        return False
    stands_alone, fits_in = _reads(pasted), _reads(before + pasted + after)
    if fits_in and selected:
        return False
    if stands_alone != fits_in:
        return stands_alone
    # Rows of elves read well either way, and a damaged input in neither. A piece is the lesser.
    return 2 * len(pasted) >= len(rest)


def _reads(text: str) -> bool:
    try:
        read(text)
    except InputError:
        return False
    return True
