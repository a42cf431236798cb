"""An input with its answers: what the library, the commands and the page all work on."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from .model.endings import outcome_of
from .model.grid import Rect
from .model.moment import Moment, marks_of
from .model.problem import Answer, Problem
from .model.puzzle import Outcomes, Shortcuts
from .model.reasons import Mark, Record
from .model.rules import Facts, NoAnswer, Setup
from .model.tasks import Task
from .model.timeline import Timeline
from .model.words import counted
from .reader import Reading, read

_RUNS_NAMED = 3  # in place of one that does not exist
_ROOM_AT_THE_END = 3  # times as many marks: they show why the answer is so, and are drawn once


class Explanation(NamedTuple):
    sentence: str
    facts: Facts


class Solved:
    def __init__(self, reading: Reading, outcomes: Outcomes) -> None:
        self.puzzle, self.given, self.params, notes, self.rivals = self._reading = reading
        self.outcomes = outcomes
        troubles = ((part, end.trouble) for part, end in outcomes.items() if end.trouble)
        self.notes = (*notes, *(f"Part {part} has no answer. {why}" for part, why in troubles))
        self._timelines: dict[int, Timeline] = {}

    def text(self) -> str:
        """The input as the puzzle's site would give it."""
        return self.puzzle.shape.write(self.given)

    def problem(self) -> Problem:
        return Problem(self.puzzle.id, self.text(), self.params)

    def answer(self, part: int) -> Answer | None:
        return self.outcomes[part].answer if part in self.outcomes else None

    def part_or_first(self, part: int | None) -> int:
        """The part asked for, which must exist, or else the first that this input has."""
        if part is not None and part not in self.outcomes:
            raise LookupError(f"This input has no part {part}.")
        return part or min(self.outcomes)

    def setup(self, part: int) -> Setup[Any]:
        found = self.outcomes[part].found
        return Setup(self.given, self.params, part, found.shown if found else None)

    def run_name(self, part: int) -> str:
        """Of the one on show; empty if the part has only one."""
        found = self.outcomes[part].found
        return found.runs[found.shown] if found else ""

    def timeline(self, part: int) -> Timeline:
        if part not in self._timelines:
            self._timelines[part] = Timeline(self.puzzle, self.setup(part), self.outcomes[part])
        return self._timelines[part]

    def with_run(self, part: int, option: int, is_chosen: bool = True) -> Task["Solved"]:
        """The same answers, with another of the runs over which a part searches on show."""
        found = self.outcomes[part].found
        if not found:
            raise LookupError(f"Part {part} of this input has no runs to choose from.")
        if option not in found.runs:
            nearest = sorted(sorted(found.runs, key=lambda run: abs(run - option))[:_RUNS_NAMED])
            runs = " or ".join(f"{run} ({found.runs[run]})" for run in nearest)
            raise LookupError(f"Part {part} of this input has no run {option}. Try {runs}.")
        run = yield from outcome_of(self.puzzle.rules(Setup(self.given, self.params, part, option)))
        found = found._replace(shown=option, is_chosen=is_chosen)
        run = run._replace(answer=found.answer, trouble="", found=found)
        return Solved(self._reading, self.outcomes | {part: run})

    def explain(self, part: int, moment: Moment, with_answer: bool = True) -> Explanation:
        """A step in words, which also say where the run repeats and where its answer is read."""
        outcome, name, step = self.outcomes[part], self.puzzle.step_name, moment.step
        sentences, facts = [moment.sentence()], moment.rules.facts(moment.figures)
        if cycle := outcome.cycle:
            facts += (("Cycle", f"{counted(cycle.period, name)}, from {name} {cycle.start:,} on"),)
            if step >= cycle.start + cycle.period:
                first = cycle.start + (step - cycle.start) % cycle.period
                sentences.append(f"This repeats {name} {first:,}.")
        if step > outcome.answer_step:
            sentences.append(f"Part {part} ended at {name} {outcome.answer_step:,}.")
        elif step == outcome.answer_step and not with_answer:
            facts = ()
        elif step == outcome.answer_step:
            sentences += [self._conclusion(part, moment, Record()), self._ending(part)]
        return Explanation(" ".join(filter(None, sentences)), facts)

    def marks(self, part: int, moment: Moment, window: Rect, most: int) -> list[Mark]:
        if moment.step != self.outcomes[part].answer_step:
            return moment.marks(window, most)
        self._conclusion(part, moment, why := Record())
        return moment.marks(window, most) + marks_of(why, window, _ROOM_AT_THE_END * most)

    def _conclusion(self, part: int, moment: Moment, why: Record) -> str:
        with suppress(NoAnswer):
            return "" if self.outcomes[part].trouble else moment.rules.conclusion(why)
        return ""

    def _ending(self, part: int) -> str:
        answer, *_ = outcome = self.outcomes[part]
        if outcome.found:
            return f"This run ends here. Over all its runs, the answer to part {part} is {answer}."
        if answer is None:
            return f"Part {part} has no answer. {outcome.trouble}"
        return f"Part {part} ends here: its answer is {answer}."


def solving(problem: Problem, by_size: bool = False, patience: float = inf) -> Task[Solved]:
    """With `by_size`, a text that fits several puzzles is taken for the one whose size it has."""
    reading = read(problem, by_size)
    puzzle = reading.puzzle
    if patience < inf:  # Only the plain rule can be told to give up.
        puzzle = replace(puzzle, shortcuts=Shortcuts())
    outcomes = yield from puzzle.outcomes(reading.given, reading.params, patience)
    solved = Solved(reading, outcomes)
    for part, outcome in outcomes.items():
        if outcome.found and not outcome.last_step:  # A shortcut may have measured the run too.
            solved = yield from solved.with_run(part, outcome.found.shown, is_chosen=False)
    return solved
