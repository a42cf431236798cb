"""From a wrong answer to the known mistakes that give exactly that answer."""

from collections.abc import Sequence
from typing import NamedTuple

from ..puzzles.clinic import Form, Mistake
from ..puzzles.protocol import Puzzle
from ..puzzles.tasks import Progress, Task
from ..puzzles.words import counted
from ..solved import Solved, solving
from ..timeline import Cursor
from .difference import Difference

_DISTINCTIVE = 100_000  # Smaller answers lie close enough together to match by accident.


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


class Match(NamedTuple):
    mistake: Mistake
    form: Form
    departure: Difference | None  # None if every step is right, and only the answer is wrong
    example: Example | None

    def title(self) -> str:
        return self.mistake.title + (f" ({self.form.name})" if self.form.name else "")


class Diagnosis(NamedTuple):
    part: int
    answer: int
    expected: int
    matches: list[Match]
    other_part: int | None  # the part for which this answer would be right

    def summary(self) -> str:
        if self.answer == self.expected:
            return f"{self.answer} is the right answer to part {self.part}."
        way = "high" if self.answer > self.expected else "low"
        text = f"{self.answer} is too {way} by {abs(self.answer - self.expected):,}. "
        if self.other_part:
            text += f"It is the right answer to part {self.other_part}. "
        if not self.matches:
            return text + "No known mistake gives this number, so the number alone names nothing."
        count = counted(len(self.matches), "known mistake gives", "known mistakes give")
        text += f"{count} exactly this number."
        if len(self.matches) > 1 or self.expected < _DISTINCTIVE:
            text += " A match can be chance: try your program on the mistake's own input."
        return text


def diagnose(solved: Solved, part: int, answer: int) -> Task[Diagnosis]:
    expected, matches = solved.outcomes[part].answer, []
    if answer != expected:
        for mistake, form in (yield from mistakes_giving([(solved, answer)], part)):
            departure = yield from _departure(solved, part, form)
            example = yield from _example(mistake, form, (part, *mistake.parts))
            matches.append(Match(mistake, form, departure, example))
    others = (other for other in solved.outcomes if other != part)
    other_part = next((other for other in others if solved.answer(other) == answer), None)
    return Diagnosis(part, answer, expected, matches, other_part)


def mistakes_giving(
    answers: Sequence[tuple[Solved, int]], part: int
) -> Task[list[tuple[Mistake, Form]]]:
    """Each mistake that gives all these answers, in the first of its forms that does."""
    mistakes = [m for m in answers[0][0].puzzle.clinic().mistakes if part in m.parts]
    total, done, found = sum(len(mistake.forms) for mistake in mistakes), 0, []
    for mistake in mistakes:
        for tried, form in enumerate(mistake.forms, done):
            progress = Progress("Trying mistake", tried + 1, total)
            for solved, answer in answers:
                if (yield from _answer(solved, part, form, answer, progress)) != answer:
                    break
            else:
                found.append((mistake, form))
                break
        done += len(mistake.forms)
    return found


def example_pack(puzzle: Puzzle) -> Task[list[Example]]:
    """One input for each mistake, to try in any language."""
    pack = []
    for mistake in puzzle.clinic().mistakes:
        # The last form is the hardest to expose, where that differs.
        if example := (yield from _example(mistake, mistake.forms[-1], mistake.parts)):
            pack.append(example)
    return pack


def _answer(
    solved: Solved, part: int, form: Form, hint: int, progress: Progress
) -> Task[int | None]:
    """What a mistaken program answers, or None if it goes on too long to answer `hint`."""
    limit = solved.puzzle.clinic().steps_to_try(hint, solved.outcomes[part].last_step)
    model = form.start(solved.scenario, part)
    while not model.finished and model.step < limit:
        model.advance(limit)
        yield progress
    return model.answer() if model.finished else None


def _departure(solved: Solved, part: int, form: Form) -> Task[Difference | None]:
    model, cursor = form.start(solved.scenario, part), Cursor(solved.timeline(part))
    last = solved.outcomes[part].answer_step
    for step in range(1, last + 1):
        if not model.finished:
            model.advance(step)
        expected, theirs = (yield from cursor.frame(step)), model.frame()
        if expected != theirs:
            return Difference.between(step, expected, theirs)
        yield Progress("Looking for the first wrong step:", step, last)
    return None


def _example(mistake: Mistake, form: Form, parts: tuple[int, ...]) -> Task[Example | None]:
    for text in mistake.examples:
        solved = yield from solving(text)
        for part in parts:
            expected = solved.outcomes[part].answer
            answer = yield from _answer(
                solved, part, form, 2 * expected + 50, Progress("Checking", 0)
            )
            if answer != expected:
                return Example(mistake, text, part, expected, answer)
    return None
