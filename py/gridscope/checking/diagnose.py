"""From a wrong answer to what would give exactly that answer, the least likely accident first."""

from collections.abc import Sequence
from typing import NamedTuple

from ..puzzles.clinic import Form, Mistake
from ..puzzles.tasks import Progress, Task
from ..puzzles.words import counted
from ..solved import Solved
from ..timeline import Cursor
from .chance import SLIM, chances, likelihood, odds, surroundings
from .difference import Difference
from .examples import Example, example_of, mistaken_run

OTHER_STEP = Mistake(
    "other-step",
    "The answer is read off at another step",
    "Check how often your loop turns, that it reads all of the input, and that the figure is "
    "worked out after it ends.",
    forms=(),
    parts=(),
    examples=(),
)


class Match(NamedTuple):
    mistake: Mistake
    detail: str  # which form of it
    part: int  # where it gives the answer, which may not be the part that was asked about
    chance: float  # the share of the numbers around the answer that would match as well
    departure: Difference | None = None  # None if every step is right, and only the answer wrong
    example: Example | None = None

    def title(self) -> str:
        return self.mistake.title + (f" ({self.detail})" if self.detail else "")

    def weight(self) -> str:
        """How far to trust it."""
        return (
            f"This {likelihood(self.chance)} chance: {odds(self.chance)} of the numbers near yours "
            "would match something as well."
        )


class Diagnosis(NamedTuple):
    part: int
    answer: int
    expected: int
    matches: list[Match]
    other_part: int | None = None  # the part for which this answer would be right
    coincidence: Match | None = None  # another step has this figure, as steps do many around it

    @property
    def correct(self) -> bool:
        return self.answer == self.expected

    @property
    def in_doubt(self) -> bool:
        """Whether the number leaves the cause open, so that only the program can tell."""
        convincing = any(match.chance < SLIM for match in self.matches)
        return not (self.correct or self.other_part or convincing)

    @property
    def needs_pack(self) -> bool:
        return self.in_doubt and not any(match.example for match in self.matches)

    def summary(self, hide_answer: bool = False) -> str:
        if self.correct:
            return f"{self.answer} is the right answer to part {self.part}."
        way = "high" if self.answer > self.expected else "low"
        by = "" if hide_answer else f" by {abs(self.answer - self.expected):,}"
        sentences = [f"{self.answer} is too {way}{by}."]
        if self.other_part:
            sentences.append(f"It is the right answer to part {self.other_part}.")
        if self.matches:
            count = counted(len(self.matches), "known mistake gives", "known mistakes give")
            sentences.append(f"{count} exactly this number.")
            if (part := self.matches[0].part) != self.part:
                sentences.append(f"It fits part {part} best: is it your answer to that part?")
        elif not self.other_part:
            sentences.append(
                "No known mistake gives this number, so the number alone names nothing."
            )
        if step := self.coincidence:
            sentences.append(
                f"It is {step.detail}, but that {likelihood(step.chance)} chance: "
                f"{odds(step.chance)} of the numbers near it occur at some step."
            )
        return " ".join(sentences)


class _Source(NamedTuple):
    """What gives some number."""

    detail: str
    last_step: int
    form: Form | None = None


class _Explanation(NamedTuple):
    mistake: Mistake
    part: int
    numbers: dict[int, _Source]  # every wrong answer that it can give


def diagnose(solved: Solved, part: int, answer: int) -> Task[Diagnosis]:
    rights = {number: outcome.answer for number, outcome in solved.outcomes.items()}
    if answer == rights[part]:
        return Diagnosis(part, answer, answer, [])
    other_part = next((other for other, right in rights.items() if right == answer), None)
    around = surroundings(answer, rights.values())
    explanations = []
    for tried in [part] if other_part else _parts_to_try(rights, part, answer):
        explanations += yield from _known_mistakes(solved, tried, around[-1])
    if not other_part:
        explanations += yield from _other_steps(solved, part)

    shares = chances([explanation.numbers.keys() for explanation in explanations], around)
    fitting = [pair for pair in zip(shares, explanations, strict=True) if answer in pair[1].numbers]
    fitting.sort(key=lambda pair: (pair[0], pair[1].part != part, len(pair[1].mistake.forms)))
    # A mistake that stops early or late says more than the step at which it stops.
    sources = [(found.part, found.numbers[answer]) for _, found in fitting]
    named_steps = {source.last_step for at, source in sources if source.form and at == part}
    matches, coincidence = [], None
    for chance, (mistake, at, numbers) in fitting:
        detail, step, form = numbers[answer]
        if at != part:
            detail = ", ".join(filter(None, (f"in part {at}", detail)))
        match = Match(mistake, detail, at, chance)
        if form:
            departure = yield from _departure(solved, at, form)
            example = yield from example_of(mistake, [form], at)
            matches.append(match._replace(departure=departure, example=example))
        elif step not in named_steps and all(m.mistake is not OTHER_STEP for m in matches):
            if chance < SLIM or step in _likely_stops(solved, part):
                matches.append(match)
            else:
                coincidence = match
    return Diagnosis(
        part, answer, rights[part], matches, other_part, None if matches else coincidence
    )


def mistakes_giving(
    answers: Sequence[tuple[Solved, int]], part: int
) -> Task[list[tuple[Mistake, Form]]]:
    """Each mistake that gives all these answers, in the first of its forms that does."""
    mistakes = answers[0][0].puzzle.clinic().mistakes_in(part)
    total, done, found = sum(len(mistake.forms) for mistake in mistakes), 0, []
    for mistake in mistakes:
        for tried, form in enumerate(mistake.forms, done):
            progress = Progress("Trying mistake", tried + 1, total)
            for solved, answer in answers:
                model = yield from mistaken_run(solved, part, form, answer, progress)
                if not model or model.answer() != answer:
                    break
            else:
                found.append((mistake, form))
                break
        done += len(mistake.forms)
    return found


def _parts_to_try(rights: dict[int, int], asked: int, answer: int) -> list[int]:
    """The part asked about, and another if the answer is of its size: each costs seconds."""
    miss = abs(answer - rights[asked])
    near = (part for part, right in rights.items() if abs(answer - right) <= max(miss, right // 2))
    return [asked, *(part for part in near if part != asked)]


def _known_mistakes(solved: Solved, part: int, highest: int) -> Task[list[_Explanation]]:
    mistakes = solved.puzzle.clinic().mistakes_in(part)
    explanations = {mistake.id: _Explanation(mistake, part, {}) for mistake in mistakes}
    forms = [(mistake, form) for mistake in mistakes for form in mistake.forms]
    for tried, (mistake, form) in enumerate(forms, 1):
        progress = Progress(f"Part {part}, trying mistake", tried, len(forms))
        model = yield from mistaken_run(solved, part, form, highest, progress)
        if model and (number := model.answer()) != solved.answer(part):
            explanations[mistake.id].numbers.setdefault(
                number, _Source(form.name, model.step, form)
            )
    return list(explanations.values())


def _likely_stops(solved: Solved, part: int) -> tuple[int, ...]:
    """Where a loop stops if it is off by one, returns in its first turn or changes a copy."""
    end = solved.outcomes[part].answer_step
    return (end - 1, end + 1, 1, 0)


def _other_steps(solved: Solved, part: int) -> Task[list[_Explanation]]:
    """The answer's figure at the likely stops, and at every step: far weaker evidence."""
    stops = _likely_stops(solved, part)
    steps_by_figure: tuple[dict[int, int], ...] = ({}, {})
    likely, anywhere = steps_by_figure
    for step, figure in enumerate(solved.puzzle.clinic().figure_by_step(solved.scenario, part)):
        if step in stops:
            likely.setdefault(figure, step)
        anywhere.setdefault(figure, step)
        yield Progress("Trying step", step)

    def source(step: int) -> _Source:
        return _Source(f"the figure after {counted(step, solved.puzzle.step_name)}", step)

    return [
        _Explanation(OTHER_STEP, part, {figure: source(step) for figure, step in steps.items()})
        for steps in steps_by_figure
    ]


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
