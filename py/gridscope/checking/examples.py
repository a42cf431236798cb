"""Making a known mistake on an input, and the small inputs on which each mistake shows."""

from collections.abc import Sequence
from typing import NamedTuple

from ..puzzles.clinic import Form, Mistake, Model
from ..puzzles.protocol import Puzzle
from ..puzzles.tasks import Progress, Task
from ..solved import Solved, solving


class Example(NamedTuple):
    """A small input on which a mistake shows."""

    mistake: Mistake
    text: str
    part: int
    expected: int
    mistaken: int | None  # None if the mistaken program does not finish

    def describe(self) -> str:
        mistaken = "never ends" if self.mistaken is None else f"gives {self.mistaken}"
        return f"Part {self.part} should be {self.expected}; this mistake {mistaken}."


def mistaken_run(
    solved: Solved, part: int, form: Form, highest: int, progress: Progress
) -> Task[Model | None]:
    """A mistaken program at its end, or None if it goes on too long to answer up to `highest`."""
    limit = solved.puzzle.clinic().steps_to_try(highest, solved.outcomes[part].last_step)
    model = form.start(solved.scenario, part)
    while not model.finished and model.step < limit:
        model.advance(limit)
        yield progress
    return model if model.finished else None


def example_pack(puzzle: Puzzle, part: int) -> Task[list[Example]]:
    """One input for each mistake that can spoil a part, to try in any language."""
    pack = []
    for mistake in puzzle.clinic().mistakes_in(part):
        # The last form is the hardest to expose, where that differs.
        if example := (yield from example_of(mistake, mistake.forms[::-1], part)):
            pack.append(example)
    return pack


def example_of(mistake: Mistake, forms: Sequence[Form], part: int) -> Task[Example | None]:
    """The smallest example for the first of these forms that shows in this part."""
    solved: dict[str, Solved] = {}
    for form in forms:
        for text in mistake.examples:
            if text not in solved:
                solved[text] = yield from solving(text)
            expected, progress = solved[text].outcomes[part].answer, Progress("Checking", 0)
            model = yield from mistaken_run(solved[text], part, form, 2 * expected + 50, progress)
            if (answer := model.answer() if model else None) != expected:
                return Example(mistake, text, part, expected, answer)
    return None
