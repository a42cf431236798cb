"""Gridscope solves Advent of Code grid puzzles and explains every step."""

from .library import Run, Solution, State, solve
from .model.paste import InputError

__version__ = "1.0.0"
__all__ = ["InputError", "Run", "Solution", "State", "solve"]
