"""Runs a user's Python file, unchanged, as if it were started from a terminal beside its input.

This is what the page's worker runs. It keeps one run from affecting the next; it is no barrier to
hostile code, which is the browser's job.
"""

import json
from collections.abc import Iterable
from functools import lru_cache

from ...model.problem import Answer
from .rehearsal import rehearse
from .running import Program, Setup, run

__all__ = ["Program", "Setup", "rehearse", "run", "serve"]


def serve(program: str, text: str, most_output: int, answers: Iterable[Answer], plan: str) -> str:
    """`run` for the worker, with JSON in and out. With no text, it only rehearses."""
    rehearsed = _rehearsed(program)
    return json.dumps(
        run(*rehearsed, text, most_output, list(answers), plan) if text else "rehearsed"
    )


@lru_cache(maxsize=1)
def _rehearsed(fields: str) -> tuple[Program, Setup]:
    program = Program(*json.loads(fields))
    return program, rehearse(program)
