"""Comparing frames as a program might print them."""

from gridscope.checking.compare import judge_for
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.solved import solving


def verdict_on(puzzle, text, part, frames):
    """Each frame is numbered, and its rows have no blanks at their ends."""
    judge = judge_for(finish(solving(Problem(puzzle, text))), part)
    for number, frame in enumerate(frames, 1):
        rows = "\n".join(row.decode().rstrip() for row in frame.rows())
        finish(judge.feed(f"Step {number}\n{rows}\n\n"))
    return finish(judge.result())
