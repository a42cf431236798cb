"""Which of a program's numbers are its answers?

Labels can mislead and timings look like answers, so the evidence is behaviour: the program is run
on a few mild inputs, and a place in its output that follows a part's right answer is that part's.
A place that never matches is taken only on strong signs, since calling a right solution wrong is
the worst that can happen here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..puzzles.grid import EMPTY
from ..solved import Solved
from .transcript import KEPT, UNGROUPED, Run

_NEAR = 0.35  # how far off, as a share, a wrong answer usually is at most
_ALIKE = 0.65  # likewise, for a number printed in just the same way as the other part's answer
_SEPARATORS = " N,;/|"  # In a lead, N stands for an earlier number.
_TIMING = re.compile(r"(?i)time|took|elapsed|duration|\bin *$")
_ANSWER_WORD = re.compile(r"(?i)answer|result|solution")
_LABEL = re.compile(r"(?i)<([12])>(?:\W|answer|result|solution|total|sum|gps|score|is|of|the)*")


class Place(NamedTuple):
    lead: str
    position: int  # among the numbers with this lead; from the end if negative

    def read(self, run: Run) -> int | None:
        numbers = run.numbers.get(self.lead, [])
        return numbers[self.position] if -len(numbers) <= self.position < len(numbers) else None

    def label(self) -> int | None:
        """The part that the lead names, if it says nothing else."""
        return int(label[1]) if (label := _LABEL.fullmatch(self.lead)) else None

    def describe(self, run: Run) -> str:
        lead = re.sub(r"<([12])>", r"part \1", self.lead).strip()
        count = len(run.numbers.get(self.lead, ()))
        where = f'after "{lead}"' if lead else "at the start of a line"
        if count > 1:
            rank = (
                f"number {self.position + 1}"
                if self.position >= 0
                else f"{-self.position} from the end"
            )
            where = f"{'the last' if self.position == -1 else rank} of those {where}"
        return where


Picks = dict[int, Place]
Sample = tuple[Solved, Run]


def places(run: Run) -> list[Place]:
    """Every place in a run's output. Several numbers with one lead count from both ends."""
    found = []
    for lead, numbers in run.numbers.items():
        count = 0 if lead == UNGROUPED else min(len(numbers), KEPT)
        found += [Place(lead, index) for index in range(count if len(numbers) > 1 else 0)]
        found += [Place(lead, index) for index in range(-count, 0)]
    return found


def pick(samples: Sequence[Sample], wanted: int | None) -> Picks:
    """A place for each part that the program answers, or for the `wanted` part alone."""
    evidence = _Evidence(samples)
    picks = {part: place for part in evidence.parts if (place := evidence.following(part))}
    for part, place in picks.items():
        picks[part] = evidence.beside_counter(place, part) or place
    for part in evidence.parts:
        if part not in picks and (place := evidence.labelled(part, picks, part == wanted)):
            picks[part] = place
    missing = [part for part in evidence.parts if part not in picks]
    spares = evidence.spares(picks)
    if not picks and len(spares) == len(missing):
        picks = dict(zip(missing, spares, strict=True))
    elif spares and (wanted in missing or not picks):
        options = [(part, place) for part in missing for place in spares if wanted in (None, part)]
        part, place = min(options, key=lambda option: sum(evidence.errors(option[1], option[0])))
        picks[part] = place
    elif len(missing) == len(picks) == 1:
        (part,), (other,) = missing, picks.values()
        likely = [place for place in spares if evidence.passes_for(part, place, other)]
        if likely:
            picks[part] = likely[-1]
    return {part: place for part, place in sorted(picks.items()) if wanted in (None, part)}


class _Evidence:
    """What each place in the output held, over all the sample runs."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.parts = sorted(samples[0][0].outcomes)
        self._first = samples[0][1]
        self._right = {part: [s.outcomes[part].answer for s, _ in samples] for part in self.parts}
        self._seen = {
            place: tuple(place.read(run) for _, run in samples)
            for _, run in samples
            for place in places(run)
        }
        # What is the same for every input is a count of something else, or an example's answer.
        self._varying = [
            place for place, seen in self._seen.items() if len(samples) == 1 or len(set(seen)) > 1
        ]
        self._bystanders = set(zip(*(_bystanders(solved) for solved, _ in samples), strict=True))

    def errors(self, place: Place, part: int) -> list[float]:
        """How far off it was in each run, as a share, least first."""
        pairs = zip(self._seen[place], self._right[part], strict=True)
        return sorted(
            9 if seen is None else abs(seen - right) / max(1, right) for seen, right in pairs
        )

    def usual_error(self, place: Place, part: int) -> float:
        errors = self.errors(place, part)
        return errors[len(errors) // 2]

    def following(self, part: int) -> Place | None:
        """The place that best follows the right answer."""

        def merit(place: Place) -> tuple[int, ...]:
            hits, labelled = self.errors(place, part).count(0), f"<{part}>" in place.lead
            return hits, labelled, not self._repeats(place), place.position == -1

        near = [place for place in self._varying if self.usual_error(place, part) <= _NEAR]
        return max(
            (place for place in near if 0 in self.errors(place, part)), key=merit, default=None
        )

    def beside_counter(self, counter: Place, part: int) -> Place | None:
        """A running count of steps ends on the right answer, even if the printed one is off."""
        for place in self._varying if self._repeats(counter) else ():
            later = place.lead == counter.lead and 0 > place.position > counter.position
            if (later or not self._repeats(place)) and self._is_one_off(place, part):
                return place
        return None

    def labelled(self, part: int, picks: Picks, asked_for: bool) -> Place | None:
        """A number that the program itself calls this part's answer.

        One that never changes is a stub for a part not yet written, unless the part is asked for.
        """
        called = [
            place
            for place, seen in self._seen.items()
            if place.label() == part
            and None not in seen
            and all(place.lead != other.lead for other in picks.values())
            and (place in self._varying or (asked_for and picks))
        ]
        return min(called, key=lambda place: sum(self.errors(place, part)), default=None)

    def spares(self, picks: Picks) -> list[Place]:
        """The places that nothing accounts for, one for each series of values."""
        known = self._bystanders | {self._seen[place] for place in picks.values()}
        spare = {
            self._seen[place]: place
            for place in self._varying
            if self._seen[place] not in known
            and None not in self._seen[place]
            and not _TIMING.search(place.lead)
            and (not self._repeats(place) or place.position == -1)
        }
        return list(spare.values())

    def passes_for(self, part: int, place: Place, other_answer: Place) -> bool:
        """Whether a spare number is surely a wrong answer to the part that has none."""
        if self._repeats(place):
            return False
        if place.lead.strip(_SEPARATORS) == other_answer.lead.strip(_SEPARATORS):
            return self.usual_error(place, part) <= _ALIKE
        near = self.usual_error(place, part) <= _NEAR
        return self._is_one_off(place, part) or (near and bool(_ANSWER_WORD.search(place.lead)))

    def _repeats(self, place: Place) -> bool:
        return len(self._first.numbers.get(place.lead, ())) > KEPT

    def _is_one_off(self, place: Place, part: int) -> bool:
        pairs = zip(self._seen[place], self._right[part], strict=True)
        return all(seen in (right - 1, right + 1) for seen, right in pairs)


def _bystanders(solved: Solved) -> list[int]:
    """Figures about the input that people print while debugging."""
    text = solved.scenario.text()
    found = [len(text), len(text.strip())]
    for part, outcome in solved.outcomes.items():
        engine = solved.scenario.start(part)
        frame = engine.frame()
        found += [column[0] for column in engine.first_figures().values()]
        found += [frame.cells.count(glyph.encode()) for glyph in (*solved.puzzle.pieces, EMPTY)]
        found += [frame.rect.height, frame.rect.width, frame.rect.area, outcome.last_step]
    return found


def is_right(place: Place, run: Run, expected: int, trusted: bool) -> bool:
    """Unless the place is beyond doubt, a right answer printed nearby gets the benefit of it."""
    value = place.read(run)
    if value == expected or expected in run.numbers.get(UNGROUPED, ()):
        return True
    if value is not None and (trusted or place.label()):
        return False
    lists = run.numbers.values()
    return any(expected in numbers for numbers in lists if value is None or len(numbers) <= KEPT)
