"""Which of a program's numbers are its answers?

Labels can mislead and timings look like answers, so the best evidence is behaviour: a place in the
output that follows a part's right answer from input to input is that part's. A place that is
never right is taken only on strong signs. On weaker ones the user is asked.
"""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from ...model.grid import EMPTY
from ...model.problem import Answer, numbers_in
from ...model.tasks import finish
from ...model.timeline import Cursor
from ...solved import Solved
from .transcript import UNGROUPED, Execution, Number
from .trials import REAL_SIZE, Trial

# How far off a number usually is, as a share of the right answer.
_CLOSE = 0.1  # A wrong answer, as other numbers do not keep so close over inputs of many sizes.
_NEAR = 0.35  # A wrong answer, if the program prints nothing else that could be one.
_CONCEIVABLE = 0.75  # Worth asking about.

_OTHER_PLACE = 0.5  # How far a place is from the right one says nothing, so the user is asked.

_DIGITS_BEYOND_CHANCE = 4  # in all the right answers that a place has given
_PLACES_BEYOND_CHANCE = 1 / 3  # of the runs: a small grid has few cells, so some match by luck
_COUNTER_LENGTH = 3  # numbers that count up to one, and so make it a counter
_MOST_CHOICES = 30
_TIMING = re.compile(r"(?i)time|took|elapsed|duration|\bin *$")
_LABEL = re.compile(r"(?i)<([12])>(?:\W|answer|result|solution|total|sum|gps|score|is|of|the)*")


class Place(NamedTuple):
    lead: str
    position: int  # among the numbers with this lead; from the end if negative

    def read(self, execution: Execution) -> Number | None:
        numbers = execution.numbers.get(self.lead, [])
        return numbers[self.position] if -len(numbers) <= self.position < len(numbers) else None

    def label(self) -> int | None:
        """The part that the lead names, if it says nothing else."""
        return int(label[1]) if (label := _LABEL.fullmatch(self.lead)) else None


_NOWHERE = Place("\n", 0)  # No lead holds a line break.


class Sign(IntEnum):
    """Why a place is taken for a part's answer, weakest first."""

    CONCEIVABLE = 1  # It is not taken: the user is asked.
    COUNTS_TO_IT = 2  # A running count of steps ends on the answer, even if the answer is off.
    LABELLED_CONSTANT = 3
    ALONE = 4  # The puzzle has one answer, and the program prints one number.
    NEAR = 5
    LABELLED = 6
    FOLLOWS = 7
    LABELLED_AND_CLOSE = 8
    CHOSEN = 9


class Pick(NamedTuple):
    place: Place
    sign: Sign


# The user's word on a part: a place; the number in the run shown to them; or that it is absent.
Choice = Place | Answer | None


class _Column:
    """What stands in one place, trial after trial."""

    def __init__(self, place: Place, trials: Sequence[Trial]) -> None:
        self.place, self._trials = place, trials
        self.cells = [(trial, n.value) for trial in trials if (n := place.read(trial.execution))]
        self.values = tuple(value for _, value in self.cells)
        self.is_constant = len(set(self.values)) == 1 and len({t.data for t, _ in self.cells}) > 1

    def error(self, part: int) -> float:
        """The usual one, or that on a real input if it is larger: few numbers grow alike."""
        errors = [(trial, _share_off(value, trial, part)) for trial, value in self.cells]
        on_real = [error for trial, error in errors if len(trial.data) >= REAL_SIZE]
        return max([median(error for _, error in errors), *on_real])

    def right_digits(self, part: int) -> int:
        hits = {value for trial, value in self.cells if value == trial.solved.answer(part)}
        return sum(len(str(value)) for value in hits)

    def follows(self, part: int) -> bool:
        hits = [trial for trial, value in self.cells if value == trial.solved.answer(part)]
        if self.is_constant or not hits:
            return False
        if isinstance(self.values[0], str):
            beyond_chance = len(hits) >= max(2, _PLACES_BEYOND_CHANCE * len(self._trials))
        else:
            usual = median(_share_off(value, trial, part) for trial, value in self.cells)
            beyond_chance = self.right_digits(part) >= _DIGITS_BEYOND_CHANCE and usual <= _NEAR
        return beyond_chance or any(len(trial.data) >= REAL_SIZE for trial in hits)

    def is_one_wording(self, part: int) -> bool:
        """Whether the right place also comes under other words, as when they name a heading."""
        return isinstance(self.values[0], str) and any(
            run.ending == "finished"
            and run.prints(answer := solved.answer(part))
            and not run.prints(answer, self.place.lead)
            for solved, _, run in self._trials
        )

    def follows_any(self) -> bool:
        return any(map(self.follows, self._trials[0].solved.outcomes))

    def is_counter(self) -> bool:
        lead, position = self.place
        counted = 0
        for trial, value in self._whole_numbers():
            earlier = trial.execution.numbers[lead][:position][-_COUNTER_LENGTH:]
            counted += [n.value for n in earlier] == [*range(value - _COUNTER_LENGTH, value)]
        return 2 * counted > len(self.cells)

    def is_bystander(self) -> bool:
        """Whether it is a timing, or some other figure of the input, give or take one."""
        if not _is_timeless(self.place.lead):
            return True
        cells = self._whole_numbers()
        figures = zip(*(_bystanders(trial.solved) for trial, _ in cells), strict=False)
        return not self.is_constant and any(
            {value - figure for (_, value), figure in zip(cells, series, strict=True)}
            in ({-1}, {0}, {1})
            for series in figures
        )

    def is_sibling(self, answers: Sequence["_Column"]) -> bool:
        """Whether it is the one other number printed just as an answer is, however far off."""
        lead = self.place.lead
        alike = [answer for answer in answers if answer.place.lead == lead]
        return (
            bool(alike)
            and all(len(trial.execution.numbers[lead]) == 2 for trial, _ in self.cells)
            and all(answer.values != self.values for answer in alike)
            and self.is_unexplained()
        )

    def is_in_several_whole_runs(self) -> bool:
        return sum(trial.execution.ending == "finished" for trial, _ in self.cells) > 1

    def is_sole_answer(self) -> bool:
        """Whether the puzzle asks for one number, and this is the only one that is printed."""
        return (
            len(self._trials[0].solved.puzzle.parts) == 1
            and all(_count_numbers(trial.execution) == 1 for trial, _ in self.cells)
            and self.is_in_several_whole_runs()
            and self.is_unexplained()
        )

    def is_unexplained(self) -> bool:
        """Whether it changes with the input, and is no figure that we know."""
        is_known = self.is_constant or self.follows_any() or self.is_bystander()
        return self.is_steady() and not is_known

    def is_steady(self) -> bool:
        """Whether it is there in most of the runs that printed a number."""
        return 2 * len(self.cells) >= sum(bool(t.execution.numbers) for t in self._trials)

    def _whole_numbers(self) -> list[tuple[Trial, int]]:
        return [(trial, value) for trial, value in self.cells if isinstance(value, int)]


def pick(
    trials: Sequence[Trial], parts: Sequence[int], chosen: Mapping[int, Choice]
) -> dict[int, Pick]:
    """The place of each part's answer, for those parts that seem to have one."""
    columns = [_Column(place, trials) for place in _places(trials)]
    picks: dict[int, Pick] = {}
    taken: list[_Column] = []
    for part, choice in chosen.items():
        column = _Column(_chosen_place(choice, trials) or _NOWHERE, trials)
        # A choice lapses when the program has changed so that another part's answer is there.
        if column.cells and (column.follows(part) or not column.follows_any()):
            picks[part] = Pick(column.place, Sign.CHOSEN)
            taken.append(column)
    open_parts = [p for p in parts if p not in picks and chosen.get(p, True) is not None]
    spares = _spares(columns, parts)
    ranked = [
        ((sign, column.right_digits(part), -column.error(part)), part, column)
        for part in open_parts
        for column in columns
        if (sign := _sign(column, part, parts, spares))
    ]
    for (sign, _, _), part, column in sorted(ranked, key=lambda entry: entry[0], reverse=True):
        twins = [other for other in taken if other.values == column.values]
        named_apart = column.place.label() == part and all(
            twin.place.lead != column.place.lead for twin in twins
        )
        if part not in picks and (named_apart or not twins):
            picks[part] = Pick(column.place, sign)
            taken.append(column)
    for part in set(open_parts) - picks.keys():
        if sibling := next((column for column in columns if column.is_sibling(taken)), None):
            picks[part] = Pick(sibling.place, Sign.CONCEIVABLE)
    if not picks and not chosen and (last := _last_unexplained(columns)):
        picks = dict.fromkeys(parts, Pick(last.place, Sign.CONCEIVABLE))
    return dict(sorted(picks.items()))


def run_to_show(trials: Sequence[Trial]) -> Trial | None:
    """The run in which the user is shown the numbers to choose from."""
    printing = [trial for trial in trials if trial.execution.numbers]
    return min(printing, key=lambda trial: trial.execution.ending != "finished", default=None)


def choices(execution: Execution) -> dict[Place, Number]:
    """The numbers that are worth offering: the last of each long series, and all the others."""
    found = {
        Place(lead, position): numbers[position]
        for lead, numbers in execution.numbers.items()
        if lead != UNGROUPED
        for position in range(-min(len(numbers), 4), 0)
    }
    return dict(list(found.items())[-_MOST_CHOICES:])


def same_numbers(executions: Sequence[Execution]) -> bool:
    """Whether all these runs printed the same numbers, timings aside."""
    first, *others = (
        {
            lead: [n.value for n in found]
            for lead, found in run.numbers.items()
            if _is_timeless(lead)
        }
        for run in executions
    )
    return all(other == first for other in others)


def _count_numbers(execution: Execution) -> int:
    leads = filter(_is_timeless, execution.numbers.keys() - {UNGROUPED})
    return sum(len(execution.numbers[lead]) for lead in leads)


def _is_timeless(lead: str) -> bool:
    return not _TIMING.search(lead)


def _chosen_place(choice: Choice, trials: Sequence[Trial]) -> Place | None:
    if choice is None or isinstance(choice, Place):
        return choice
    offered = choices(shown.execution) if (shown := run_to_show(trials)) else {}
    return next((at for at, number in reversed(offered.items()) if number.value == choice), None)


def _places(trials: Sequence[Trial]) -> list[Place]:
    """Counted from the start first: that still holds when a run is cut short."""
    counts: dict[str, int] = {}
    for trial in trials:
        for lead, numbers in trial.execution.numbers.items():
            counts[lead] = max(counts.get(lead, 0), len(numbers))
    counts.pop(UNGROUPED, None)
    from_start = [Place(lead, at) for lead, count in counts.items() for at in range(count)]
    return from_start + [Place(lead, -1 - at) for lead, at in from_start]


def _spares(columns: Sequence[_Column], parts: Sequence[int]) -> set[tuple[Answer, ...]]:
    """The series of values that could be an answer, and that nothing else accounts for."""
    return {
        column.values
        for column in columns
        if not column.is_constant
        and column.is_steady()
        and not column.follows_any()
        and min(map(column.error, parts)) <= _CONCEIVABLE
        and not column.is_bystander()
        and (column.place.position == -1 or not column.is_counter())
    }


def _last_unexplained(columns: Sequence[_Column]) -> _Column | None:
    """One slip can put every answer far off, so such a number is still worth asking about."""
    lasts = (column for column in reversed(columns) if column.place.position == -1)
    return next((c for c in lasts if c.is_in_several_whole_runs() and c.is_unexplained()), None)


def _sign(
    column: _Column, part: int, parts: Sequence[int], spares: set[tuple[Answer, ...]]
) -> Sign | None:
    labelled, is_spare = column.place.label() == part, column.values in spares
    if column.follows(part):
        if labelled:
            return Sign.LABELLED_AND_CLOSE
        if column.is_one_wording(part):
            return Sign.CONCEIVABLE
        return Sign.COUNTS_TO_IT if column.is_counter() else Sign.FOLLOWS
    if labelled and column.is_steady():
        if is_spare and column.error(part) <= _CLOSE:
            return Sign.LABELLED_AND_CLOSE
        if column.is_constant:
            return Sign.LABELLED_CONSTANT
        return Sign.CONCEIVABLE if column.is_bystander() else Sign.LABELLED
    if column.is_sole_answer():
        return Sign.ALONE
    if not is_spare or column.error(part) > _CONCEIVABLE:
        named = column.place.lead.startswith(f"<{part}>") and column.is_steady()
        return Sign.CONCEIVABLE if named and not column.is_bystander() else None
    limit = _NEAR if len(spares) <= len(parts) else _CLOSE
    near = len(column.cells) > 1 and column.error(part) <= limit and not column.is_counter()
    return Sign.NEAR if near else Sign.CONCEIVABLE


def _share_off(value: Answer, trial: Trial, part: int) -> float:
    right = trial.solved.answer(part) or 0
    if isinstance(value, int) and isinstance(right, int):
        return abs(value - right) / max(1, abs(right))
    if value == right:
        return 0
    is_swapped = numbers_in(value)[::-1] == numbers_in(right)
    return _CLOSE if is_swapped else _OTHER_PLACE


@lru_cache(maxsize=16)  # about as many as there are witnesses
def _bystanders(solved: Solved) -> list[int]:
    """Figures about an input that people print while debugging."""
    text = solved.text()
    found = [len(text), text.count("\n")]
    for part, outcome in solved.outcomes.items():
        cursor = Cursor(solved.timeline(part))
        first, last = (finish(cursor.frame(step)) for step in (0, outcome.answer_step))
        found += [column[0] for column in cursor.timeline.figures.values()]
        found += [
            first.cells.count(glyph.encode()) for glyph in (*solved.puzzle.look.pieces, EMPTY)
        ]
        found += [first.rect.height, first.rect.width, first.rect.area]
        found += [*last.rect, last.rect.height, last.rect.width]
        # The length of the run, unless that is itself an answer.
        is_answer = outcome.last_step in map(solved.answer, solved.outcomes)
        found.append(len(text) if is_answer else outcome.last_step)
    return found
