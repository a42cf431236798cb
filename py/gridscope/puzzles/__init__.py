"""The registry: the only place outside its own folder that names a puzzle."""

from importlib import import_module

from .protocol import Puzzle

# The first puzzle to claim a text reads it, so the more distinctive formats come first.
_FOLDERS = (
    "warehouse",
    "elves",
)

PUZZLES: tuple[Puzzle, ...] = tuple(import_module(f".{name}", __name__).PUZZLE for name in _FOLDERS)
