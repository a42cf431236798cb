"""Small pieces of English that explanations and messages share."""

from collections.abc import Sequence

from .grid import Cell


def counted(number: int, one: str, many: str = "") -> str:
    """For example "1 box" or "1,200 boxes"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str]) -> str:
    """For example "north, south and west"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def place(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"
