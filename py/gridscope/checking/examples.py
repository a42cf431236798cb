"""Making a known mistake on an input, and the small inputs on which each mistake shows."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from ..model.endings import Outcome, outcome_of
from ..model.mistakes import Mistake, Variant
from ..model.problem import Answer, Problem
from ..model.puzzle import STEPS, Puzzle
from ..model.tasks import Progress, Task, reported_as
from ..solved import Solved
from .cases import case, probes
from .shrinking import Shrinking

LONGEST_SHOWN = 3000  # characters; a longer example is no help to a reader

# A mistaken run is given up after so many times the right one's steps, and a few more.
_PATIENCE, _PATIENCE_IF_COUNTING, _SPARE_STEPS = 10, 3, 100
_PROBES_TO_TELL = 20


class Example(NamedTuple):
    """An input on which a mistake shows."""

    mistake: Mistake
    problem: Problem
    part: int
    expected: Answer | None
    mistaken: Answer | None  # None if the mistaken program comes to no answer

    @property
    def text(self) -> str:
        return self.problem.text

    def describe(self) -> str:
        mistaken = "gives none" if self.mistaken is None else f"gives {self.mistaken}"
        return f"Part {self.part} should be {self.expected}; this mistake {mistaken}."


def mistakes_in(puzzle: Puzzle, part: int) -> list[Mistake]:
    return [mistake for mistake in puzzle.probing().mistakes if part in mistake.parts]


def mistaken_run(
    solved: Solved, part: int, variant: Variant, highest: Answer | None = None
) -> Task[Outcome]:
    """Where the answer counts steps, a run that is past the `highest` of interest is given up."""
    steps = solved.outcomes[part].last_step
    patience = _PATIENCE * steps + _SPARE_STEPS
    if solved.puzzle.parts[part - 1].figure == STEPS:
        patience = _PATIENCE_IF_COUNTING * steps + _SPARE_STEPS
        patience = min(patience, highest + _SPARE_STEPS) if isinstance(highest, int) else patience
    return outcome_of(variant.rules(solved.setup(part)._replace(option=None)), patience)


def example_pack(puzzle: Puzzle, part: int) -> Task[list[Example]]:
    """One small input for each mistake that can spoil a part, to try in any language."""
    pack = []
    for mistake in mistakes_in(puzzle, part):
        # The last variant is the hardest to expose, where that differs.
        example = yield from example_of(puzzle, mistake, mistake.variants[::-1], part)
        pack += [example] if example and len(example.text) <= LONGEST_SHOWN else []
    return pack


def example_of(
    puzzle: Puzzle, mistake: Mistake, variants: Sequence[Variant], part: int
) -> Task[Example | None]:
    """The smallest example for the first of these variants that shows in this part."""
    for variant in variants:
        search = _given_example if mistake.examples() else _found_example
        progress = Progress("Looking for a small example", 0)
        if solved := (yield from reported_as(progress, search(puzzle, mistake, variant, part))):
            mistaken = (yield from mistaken_run(solved, part, variant)).answer
            return Example(mistake, solved.problem(), part, solved.answer(part), mistaken)
    return None


def telling_probe(
    puzzle: Puzzle, variant: Variant, part: int, known: Collection[str]
) -> Task[Solved | None]:
    """An early probe, not among the `known` texts, on which a mistake gives a wrong answer."""
    for task in islice(probes(puzzle), _PROBES_TO_TELL):
        if (solved := (yield from task)) and solved.text() not in known:
            answer = (yield from mistaken_run(solved, part, variant)).answer
            if answer not in (None, solved.answer(part)):
                return solved
    return None


def _given_example(
    puzzle: Puzzle, mistake: Mistake, variant: Variant, part: int
) -> Task[Solved | None]:
    for text in mistake.examples():
        solved = yield from case(puzzle, text)
        if (yield from mistaken_run(solved, part, variant)).answer != solved.answer(part):
            return solved
    return None


def _found_example(
    puzzle: Puzzle, mistake: Mistake, variant: Variant, part: int
) -> Task[Solved | None]:
    """One with a wrong answer, which says more than one with none."""

    def fails(solved: Solved) -> Task[bool]:
        answer = (yield from mistaken_run(solved, part, variant)).answer
        return answer not in (None, solved.answer(part))

    for task in probes(puzzle):
        if (solved := (yield from task)) and (yield from fails(solved)):
            shrinking = Shrinking(solved, part, range(1, part + 1), fails)
            yield from () if mistake.needs_size else shrinking.steps()
            return shrinking.smallest
    return None
