"""The inner reader and solver, on a bare text."""

from gridscope import reader, solved
from gridscope.model.problem import Problem


def read(text, puzzle=""):
    return reader.read(Problem(puzzle, text))


def solving(text, puzzle=""):
    return solved.solving(Problem(puzzle, text))
