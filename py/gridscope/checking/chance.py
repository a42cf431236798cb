"""How easily an explanation could give somebody's wrong answer by accident.

An explanation gives a few numbers: one for each form of a mistake, or one for each step of a run.
The more of the numbers around the answer it gives, the less it means that it gives this one.

    around the answer    . . . . . . . A . . . . . . .
    a mistake                          x                 telling
    the score, by step   x x . x x x . x x x . x x . x   would have matched nearly anything
"""

from collections.abc import Iterable, Sequence, Set

# Below the first share a match is believed; from the second on it says next to nothing.
SLIM, _AMPLE = 1 / 100, 1 / 10

_LEAST_REACH = 10  # A near miss would leave too few numbers to count.
_MOST_REACH = 500  # A long stretch would take in numbers that no program gives.


def surroundings(answer: int, right_answers: Iterable[int]) -> range:
    """Numbers that a faulty program might as well have given: out to the nearest right answer."""
    miss = min(abs(answer - right) for right in right_answers)
    reach = max(_LEAST_REACH, min(miss, _MOST_REACH))
    return range(answer - reach, answer + reach + 1)


def chances(explanations: Sequence[Set[int]], around: range) -> list[float]:
    """For each explanation, the share of the numbers around that would be explained as well.

    All that are as choosy as it count together, since any of them would have been reported.
    """
    hits = [{number for number in numbers if number in around} for numbers in explanations]
    return [
        len(set().union(*(other for other in hits if len(other) <= len(own)))) / len(around)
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
