"""A puzzle's entry in the catalogue."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import NamedTuple

from .puzzle import Puzzle


class Entry(NamedTuple):
    id: str  # year-day
    name: str
    module: str  # which holds its PUZZLE; within `gridscope.puzzles` unless it has a dot
    line: str  # what happens in it
    alphabet: str  # every character that an input may hold, besides blanks
    signs: tuple[str, ...]  # patterns that are found in every input
    real_lines: range  # how many lines a real input has
    is_showpiece: bool = False  # It comes with the page's first download.

    @property
    def title(self) -> str:
        return f"{self.name} ({self.id})"

    def load(self) -> Puzzle:
        return _loaded(self)


@cache
def _loaded(entry: Entry) -> Puzzle:
    module = entry.module if "." in entry.module else f"gridscope.puzzles.{entry.module}"
    puzzle: Puzzle = import_module(module).PUZZLE
    return replace(puzzle, id=entry.id, name=entry.name)
