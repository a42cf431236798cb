"""An input with its answers: what the library, the commands and the page all work on."""

from .puzzles.protocol import Explanation, Moment, Outcome, Puzzle
from .puzzles.tasks import Task
from .reader import Reading, read
from .timeline import Timeline


class Solved:
    def __init__(self, reading: Reading, outcomes: dict[int, Outcome]) -> None:
        self.puzzle, self.scenario, self.notes = reading
        self.outcomes = outcomes
        self._timelines: dict[int, Timeline] = {}

    def answer(self, part: int) -> int | None:
        return self.outcomes[part].answer if part in self.outcomes else None

    def part_or_first(self, part: int | None) -> int:
        """The part asked for, which must exist, or else the first that this input has."""
        if part is not None and part not in self.outcomes:
            raise LookupError(f"This input has no part {part}.")
        return part or min(self.outcomes)

    def explain(self, part: int, moment: Moment) -> Explanation:
        """A step's explanation, which also says where the part's answer is read off."""
        explanation, outcome, more = self.scenario.explain(moment), self.outcomes[part], ""
        if moment.step == outcome.answer_step:
            more = f" Part {part} ends here: its answer is {outcome.answer}."
        elif moment.step > outcome.answer_step:
            more = f" Part {part} ended at {self.puzzle.step_name} {outcome.answer_step:,}."
        return explanation._replace(sentence=explanation.sentence + more)

    def timeline(self, part: int) -> Timeline:
        if part not in self._timelines:
            self._timelines[part] = Timeline(self.scenario.start(part), self.outcomes[part])
        return self._timelines[part]


def solving(text: str, puzzle: Puzzle | None = None) -> Task[Solved]:
    """With no puzzle given, it is told from the text."""
    reading = read(text, puzzle)
    outcomes = yield from reading.scenario.solve()
    return Solved(reading, outcomes)
