"""From a wrong answer to what would give exactly that answer, the least likely accident first."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ..model.mistakes import Mistake, Variant
from ..model.problem import Answer
from ..model.puzzle import STEPS
from ..model.rules import NoAnswer
from ..model.tasks import Progress, Task, reported_as
from ..model.timeline import Cursor
from ..model.words import counted
from ..solved import Solved
from .chance import SLIM, chances, likelihood, odds, surroundings
from .difference import Difference
from .examples import LONGEST_SHOWN, Example, example_of, mistaken_run, mistakes_in

_RUNS_TRIED = 5  # for a first wrong step, beside the one on show

OTHER_STEP = Mistake(
    "other-step",
    "The answer is read off at another step",
    "Check how often your loop turns, that it reads all of the input, and that the figure is "
    "worked out after it ends.",
)


class Match(NamedTuple):
    mistake: Mistake
    detail: str  # which variant of it
    part: int  # where it gives the answer, which may not be the part that was asked about
    chance: float  # the share of the numbers around the answer that would match as well
    departure: Difference | None = None  # None if no wrong step was found
    example: Example | None = None
    run: int | None = None  # that of the departure, in a part that searches over many

    def title(self) -> str:
        return self.mistake.title + (f" ({self.detail})" if self.detail else "")

    def subject(self, solved: Solved) -> Task[Solved]:
        """With the run of the departure on show."""
        return solved if self.run is None else (yield from solved.with_run(self.part, self.run))

    def where(self, solved: Solved) -> str:
        """What is known of its steps, if anything."""
        found = solved.outcomes[self.part].found
        if not self.departure:
            is_known = self.mistake.steps_right or not found
            return "With this mistake, every step is right." * is_known
        step = f"{solved.puzzle.step_name} {self.departure.step:,}"
        if found and self.run is not None:
            return f"In the run “{found.runs[self.run]}”, it first goes wrong at {step}."
        return f"It first goes wrong at {step}."

    def weight(self) -> str:
        """How far to trust it."""
        return (
            f"This {likelihood(self.chance)} chance: {odds(self.chance)} of the numbers near yours "
            "would match something as well."
        )


class Diagnosis(NamedTuple):
    part: int
    answer: Answer
    expected: Answer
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
        sentences = [f"{self.answer} is not right."]
        if isinstance(self.answer, int) and isinstance(self.expected, int):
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
    variant: Variant | None = None


class _Explanation(NamedTuple):
    mistake: Mistake
    part: int
    numbers: dict[Answer, _Source]  # every wrong answer that it can give


def diagnose(solved: Solved, part: int, answer: Answer) -> Task[Diagnosis]:
    """The part must have a right answer, and of the same type."""
    rights = {n: right for n in solved.outcomes if (right := solved.answer(n)) is not None}
    if answer == rights[part]:
        return Diagnosis(part, answer, answer, [])
    other_part = next((other for other, right in rights.items() if right == answer), None)
    around = surroundings(answer, rights.values())
    explanations = []
    for tried in [part] if other_part else _parts_to_try(rights, part, answer):
        explanations += yield from _known_mistakes(solved, tried, around[0][-1])
    if not other_part:
        explanations += yield from _other_steps(solved, part)

    shares = chances([explanation.numbers.keys() for explanation in explanations], around)
    fitting = [pair for pair in zip(shares, explanations, strict=True) if answer in pair[1].numbers]
    fitting.sort(key=lambda pair: (pair[0], pair[1].part != part, len(pair[1].mistake.variants)))
    # A mistake that stops early or late says more than the step at which it stops.
    sources = [(found.part, found.numbers[answer]) for _, found in fitting]
    named_steps = {source.last_step for at, source in sources if source.variant and at == part}
    matches, coincidence = [], None
    for chance, (mistake, at, numbers) in fitting:
        detail, step, variant = numbers[answer]
        if at != part:
            detail = ", ".join(filter(None, (f"in part {at}", detail)))
        match = Match(mistake, detail, at, chance)
        if variant:
            if not mistake.steps_right:
                match = yield from _with_departure(match, solved, variant)
            example = yield from example_of(solved.puzzle, mistake, [variant], at)
            example = example if example and len(example.text) <= LONGEST_SHOWN else None
            matches.append(match._replace(example=example))
        elif step not in named_steps and all(m.mistake is not OTHER_STEP for m in matches):
            if chance < SLIM or step in _likely_stops(solved, part):
                matches.append(match)
            else:
                coincidence = match
    return Diagnosis(
        part, answer, rights[part], matches, other_part, None if matches else coincidence
    )


def mistakes_giving(
    answers: Sequence[tuple[Solved, Answer]], part: int
) -> Task[list[tuple[Mistake, Variant]]]:
    """Each mistake that gives all these answers, in the first of its variants that does."""
    mistakes = mistakes_in(answers[0][0].puzzle, part)
    total, done, found = sum(len(mistake.variants) for mistake in mistakes), 0, []
    for mistake in mistakes:
        for tried, variant in enumerate(mistake.variants, done):
            progress = Progress("Trying mistake", tried + 1, total)
            for solved, answer in answers:
                run = yield from reported_as(progress, mistaken_run(solved, part, variant, answer))
                if run.answer != answer:
                    break
            else:
                found.append((mistake, variant))
                break
        done += len(mistake.variants)
    return found


def _parts_to_try(rights: dict[int, Answer], asked: int, answer: Answer) -> list[int]:
    """The part asked about, and another if the answer is of its size: each costs seconds."""
    sizes = {part: right for part, right in rights.items() if isinstance(right, int)}
    if not isinstance(answer, int):
        return [asked]
    miss = abs(answer - sizes[asked])
    near = (part for part, right in sizes.items() if abs(answer - right) <= max(miss, right // 2))
    return [asked, *(part for part in near if part != asked)]


def _known_mistakes(solved: Solved, part: int, highest: int) -> Task[list[_Explanation]]:
    mistakes = mistakes_in(solved.puzzle, part)
    explanations = {mistake.id: _Explanation(mistake, part, {}) for mistake in mistakes}
    variants = [(mistake, variant) for mistake in mistakes for variant in mistake.variants]
    for tried, (mistake, variant) in enumerate(variants, 1):
        progress = Progress(f"Part {part}, trying mistake", tried, len(variants))
        run = yield from reported_as(progress, mistaken_run(solved, part, variant, highest))
        if run.answer is not None and run.answer != solved.answer(part):
            source = _Source(variant.name, run.last_step, variant)
            explanations[mistake.id].numbers.setdefault(run.answer, source)
    return list(explanations.values())


def _likely_stops(solved: Solved, part: int) -> tuple[int, ...]:
    """Where a loop stops if it is off by one, returns in its first turn or changes a copy."""
    end = solved.outcomes[part].answer_step
    return (end - 1, end + 1, 1, 0)


def _other_steps(solved: Solved, part: int) -> Task[list[_Explanation]]:
    """The answer's figure at the likely stops, and at every step: far weaker evidence."""
    stops = _likely_stops(solved, part)
    steps_by_figure: tuple[dict[Answer, int], ...] = ({}, {})
    likely, anywhere = steps_by_figure
    for step, figure in (yield from _figure_by_step(solved, part)).items():
        if step in stops:
            likely.setdefault(figure, step)
        anywhere.setdefault(figure, step)

    def source(step: int) -> _Source:
        return _Source(f"the figure after {counted(step, solved.puzzle.step_name)}", step)

    return [
        _Explanation(OTHER_STEP, part, {figure: source(step) for figure, step in steps.items()})
        for steps in steps_by_figure
    ]


def _figure_by_step(solved: Solved, part: int) -> Task[dict[int, Answer]]:
    """What the answer would be if it were read off at each step; nothing if it counts them."""
    figure, timeline = solved.puzzle.parts[part - 1].figure, solved.timeline(part)
    if figure == STEPS or isinstance(solved.answer(part), str) or timeline.outcome.found:
        return {}
    if figure:
        yield from timeline.record()
        last_but_one = max(0, timeline.last_step - 1)  # which a cycle may leave unrecorded
        before_end = {last_but_one: timeline.figures_at(last_but_one)[figure]}
        return {**dict(enumerate(timeline.figures[figure])), **before_end}
    engine, figures = solved.puzzle.engine(solved.setup(part)), {}
    for step in range(timeline.length + 1):
        while engine.step < step:
            engine.advance(step)
        with suppress(NoAnswer):
            figures[step] = engine.plain().answer()
        yield Progress("Trying step", step, timeline.length)
    return figures


def _with_departure(match: Match, solved: Solved, variant: Variant) -> Task[Match]:
    """In a search, the run on show may go right, and one that ends otherwise for them wrong."""
    part, found = match.part, solved.outcomes[match.part].found
    end = yield from mistaken_run(solved, part, variant)
    if not found:
        departure = yield from _departure(solved, part, variant, end.last_step)
        return match._replace(departure=departure)
    theirs = end.found.runs if end.found else {}
    differing = [run for run, words in found.runs.items() if theirs.get(run) != words]
    for run in dict.fromkeys([found.shown, *differing[:_RUNS_TRIED]]):
        shown = yield from solved.with_run(part, run)
        if departure := (yield from _departure(shown, part, variant, inf)):
            return match._replace(departure=departure, run=run)
    return match


def _departure(solved: Solved, part: int, variant: Variant, stop: float) -> Task[Difference | None]:
    """A mistaken run that stops early stays as it is."""
    timeline = solved.timeline(part)
    rules, cursor = variant.rules(solved.setup(part)), Cursor(timeline)
    last = min(timeline.outcome.answer_step, timeline.length)
    for step in range(1, last + 1):
        if step <= stop:
            with suppress(NoAnswer):
                rules.advance()
        expected, theirs = (yield from cursor.frame(step)), rules.frame()
        if expected != theirs:
            return Difference.between(step, expected, theirs)
        yield Progress("Looking for the first wrong step:", step, last)
    return None
