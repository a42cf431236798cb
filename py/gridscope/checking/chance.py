"""How easily an explanation could give somebody's wrong answer by accident.

An explanation gives a few numbers: one for each variant of a mistake, or for each step of a run.
The more of the numbers around the answer it gives, the less it means that it gives this one.

    around the answer    . . . . . . . A . . . . . . .
    a mistake                          x                 telling
    the score, by step   x x . x x x . x x x . x x . x   would have matched nearly anything
"""

from collections.abc import Iterable, Sequence, Set
from math import prod
from operator import contains

from ..model.problem import Answer, numbers_in

# Below the first share a match is believed; from the second on it says next to nothing.
SLIM, _AMPLE = 1 / 100, 1 / 10

_LEAST_REACH = 10  # A near miss would leave too few numbers to count.
_MOST_REACH = 500  # A long stretch would take in numbers that no program gives.


def surroundings(answer: Answer, right_answers: Iterable[Answer]) -> list[range]:
    """What a faulty program might as well have given: out to the nearest right answer.

    An answer such as 48,20 has a range for each of its numbers.
    """
    rights = zip(*map(numbers_in, right_answers), strict=True)
    around = []
    for number, others in zip(numbers_in(answer), rights, strict=True):
        miss = min(abs(number - other) for other in others)
        reach = max(_LEAST_REACH, min(miss, _MOST_REACH))
        around.append(range(number - reach, number + reach + 1))
    return around


def chances(explanations: Sequence[Set[Answer]], around: Sequence[range]) -> list[float]:
    """For each explanation, the share of the answers around that would be explained as well.

    All that are as choosy as it count together, since any of them would have been reported.
    """
    hits = [
        {answer for answer in answers if all(map(contains, around, numbers_in(answer)))}
        for answers in explanations
    ]
    size = prod(map(len, around))
    return [
        len(set().union(*(other for other in hits if len(other) <= len(own)))) / size
        for own in hits
    ]


def likelihood(chance: float) -> str:
    """The middle of "This … chance"."""
    if chance < SLIM:
        return "is unlikely to be"
    return "may be" if chance < _AMPLE else "may well be"


def odds(chance: float) -> str:
    """For example "about 1 in 40" or "about 70%"."""
    if chance > 1 / 3:
        return f"about {chance:.0%}"
    return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"
