"""Stands in for advent-of-code-data: it serves the input under test, and never submits."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

data = Path(os.environ["GRIDSCOPE_INPUT"]).read_text("utf-8").rstrip("\n")
lines = data.splitlines()


class _NoExamples(tuple):  # type: ignore[type-arg]
    """A loop over them does nothing. To ask for one is an error that names its cause."""

    def __getitem__(self, _: object) -> Any:
        raise LookupError("Gridscope's stand-in for aocd has no examples. Switch that test off.")


class Puzzle:
    input_data = data
    examples = _NoExamples()
    example_data = property(lambda self: self.examples[0])
    answered = answered_a = answered_b = False
    answer_a = property(lambda _: None, lambda _, answer: submit(answer, "a"))
    answer_b = property(lambda _: None, lambda _, answer: submit(answer, "b"))

    def __init__(self, year: int = 0, day: int = 0, user: object = None) -> None:
        self.year, self.day, self.title = year, day, ""


def get_data(*_: object, **__: object) -> str:
    return data


def submit(answer: object, part: object = None, *_: object, **__: object) -> None:
    print(f"Part {part}: {answer}" if part else f"Submitted: {answer}")


puzzle = Puzzle()
get_puzzle = Puzzle

# This one module answers for the package's submodules too.
_this: Any = sys.modules[__name__]
__path__: list[str] = []
get = models = post = transforms = _this
sys.modules.update({f"aocd.{name}": _this for name in ("get", "models", "post", "transforms")})
sys.modules["aocd"] = _this
