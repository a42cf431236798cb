"""Is a paste into the text box a whole input, or a piece for the text that is there?"""

from ..model.paste import InputError
from ..model.problem import Problem
from . import puzzle_of, read


def is_whole(pasted: str, before: str, selected: str, after: str, shown: str = "") -> bool:
    """Whether a paste should replace all the text, which is given as the selection cuts it.

    `shown` is the puzzle of that text, if that is known.
    """
    rest = before + after
    if not rest.strip():
        return True
    if "\n" not in pasted.strip() or not puzzle_of(pasted):
        return False
    stands_alone, fits_in = _reads("", pasted), _reads(shown, before + pasted + after)
    if fits_in and selected:
        return False
    if stands_alone != fits_in:
        return stands_alone
    # Rows of elves read well either way, and a damaged input in neither. A piece is the lesser.
    return 2 * len(pasted) >= len(rest)


def _reads(puzzle: str, text: str) -> bool:
    try:
        read(Problem(puzzle, text))
    except InputError:
        return False
    return True
