"""Lists just as the puzzle's site gives them, which can be read in bulk.

For any other text the careful reader, which can place a fault, takes over.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from ..model.paste import Paste

T = TypeVar("T")


def tidy_numbers(paste: Paste, line: str, most: int) -> list[int] | None:
    """All the numbers, if every line matches a pattern in which {} stands for one."""
    body, line = paste.body, line.replace("{}", "-?+[0-9]{1,9}+")
    if body.count("\n") >= most or not re.fullmatch(f"(?:{line}\n)*+", body + "\n"):
        return None
    return [*map(int, body.encode().translate(_ONLY_NUMBERS).split())]


def tidy_items(paste: Paste, item: Callable[[str], T | None], most: int) -> tuple[T, ...] | None:
    """For a list with many equal lines. `item` reads each kind once, or gives None."""
    if paste.body.count("\n") >= most:
        return None
    lines, items = paste.body.split("\n"), {}
    for line in set(lines):
        if (found := item(line)) is None:
            return None
        items[line] = found
    return tuple(map(items.__getitem__, lines))


_ONLY_NUMBERS = bytes(code if code in b"-0123456789" else ord(" ") for code in range(256))
