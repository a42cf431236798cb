"""Which of a program's numbers are its answers?

Labels can mislead and timings look like answers, so the evidence is behaviour: the program is run
on a few mild inputs, and a place in its output that follows a part's right answer is that part's.
A place that never matches is taken only on strong signs, since calling a right solution wrong is
the worst that can happen here.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .transcript import KEPT, Run

_NEAR = 0.35  # how far off, as a share, a wrong answer usually is at most
_TIMING = re.compile(r"(?i)time|took|elapsed|duration|\bin *$")
_ANSWER_LIKE = re.compile(r"(?i)^[\WN]*$|answer|result|solution|total|sum|gps")


class Place(NamedTuple):
    lead: str
    position: int  # among the numbers with this lead; from the end if negative

    def read(self, run: Run) -> int | None:
        numbers = run.numbers.get(self.lead, [])
        return numbers[self.position] if -len(numbers) <= self.position < len(numbers) else None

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
Sample = tuple[Mapping[int, int], Run]  # the right answers, and the run


def places(run: Run) -> list[Place]:
    """Every place in a run's output. Several numbers with one lead count from both ends."""
    found = []
    for lead, numbers in run.numbers.items():
        count = min(len(numbers), KEPT)
        found += [Place(lead, index) for index in range(count if len(numbers) > 1 else 0)]
        found += [Place(lead, index) for index in range(-count, 0)]
    return found


def pick(samples: Sequence[Sample], wanted: int | None) -> Picks:
    """A place for each part that the program answers, or for the `wanted` part alone."""
    parts = sorted(samples[0][0])
    values = {
        place: tuple(place.read(run) for _, run in samples)
        for _, run in samples
        for place in places(run)
    }
    # What is the same for every input is a count of something else, or an example's answer.
    values = {
        place: seen
        for place, seen in values.items()
        if len(samples) == 1 or len(set(seen) - {None}) > 1
    }

    def errors(place: Place, part: int) -> list[float]:
        pairs = zip(values[place], samples, strict=True)
        return sorted(
            9 if value is None else abs(value - right[part]) / max(1, right[part])
            for value, (right, _) in pairs
        )

    def is_near(place: Place, part: int) -> bool:
        return errors(place, part)[len(samples) // 2] <= _NEAR

    picks: Picks = {}
    for part in parts:
        matching = [place for place in values if 0 in errors(place, part) and is_near(place, part)]
        if matching:
            picks[part] = max(
                matching,
                key=lambda p: (errors(p, part).count(0), f"<{part}>" in p.lead, p.position == -1),
            )
    taken = [values[place] for place in picks.values()]
    spare = {
        seen: place
        for place, seen in values.items()
        if seen not in taken and None not in seen and not _TIMING.search(place.lead)
    }
    spares = list(spare.values())
    for part in parts:
        labelled = [place for place in spares if f"<{part}>" in place.lead]
        if part in picks:
            # A running count of rounds ends on the right answer even if the printed one is off.
            counts_up = len(samples[0][1].numbers.get(picks[part].lead, ())) > KEPT
            if counts_up and (near := [place for place in labelled if is_near(place, part)]):
                picks[part] = near[-1]
        elif labelled:
            picks[part] = min(labelled, key=lambda place: sum(errors(place, part)))
    spares = [place for place in spares if place not in picks.values() and "<" not in place.lead]
    missing = [part for part in parts if part not in picks]
    if not picks and len(spares) == len(missing):
        picks = dict(zip(missing, spares, strict=True))
    elif spares and (wanted in missing or not picks):
        options = [(part, place) for part in missing for place in spares if wanted in (None, part)]
        part, place = min(options, key=lambda option: sum(errors(option[1], option[0])))
        picks[part] = place
    elif len(spares) == len(missing) == 1 and is_near(spares[0], missing[0]):
        (other,) = picks.values()
        if spares[0].lead == other.lead or _ANSWER_LIKE.search(spares[0].lead):
            picks[missing[0]] = spares[0]
    return {part: place for part, place in sorted(picks.items()) if wanted in (None, part)}


def is_right(place: Place, run: Run, expected: int, trusted: bool) -> bool:
    """Unless the place is beyond doubt, a right answer printed nearby gets the benefit of it."""
    value = place.read(run)
    if value == expected or (value is not None and (trusted or "<" in place.lead)):
        return value == expected
    few = (numbers for numbers in run.numbers.values() if len(numbers) <= KEPT)
    return any(expected in numbers for numbers in few) or (
        value is None and any(expected in numbers for numbers in run.numbers.values())
    )
