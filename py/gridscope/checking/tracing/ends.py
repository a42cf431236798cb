"""Which variable holds the end of a run, and where does it differ from ours?"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ...model.grid import Cell
from ...model.tasks import Progress, Task
from ...solved import Solved
from .placing import BEYOND_CHANCE, USUAL_PLACEMENTS, correlation
from .spread import Holder, Sign, Spread, spreads_in
from .trace import Changes, Trace, plan_for_ends

_MOST_HOLDERS = 8  # of one thing
_LEAST_LIKENESS = 0.6  # a correlation, for a variable that is never seen to be right


def holders_in(survey: Trace, solved: Solved, part: int) -> Task[list[Holder]]:
    """In a right run, which must have just our cells, and may have them in several variables."""
    found: list[Holder] = []
    for spread in (yield from spreads_in(solved, part)):
        exact: dict[tuple[str, str], Holder] = {}
        for holder, pieces in _candidates(survey, spread):
            yield Progress("Looking for its state", 0)
            if spread.likeness(spread.of(holder, pieces)) == 1:
                exact.setdefault((holder.scope, holder.variable), holder)
        # What is called once has done all its work when it returns.
        likeliest_first = sorted(exact.values(), key=lambda each: (each.is_gathered, each.returns))
        found += likeliest_first[:_MOST_HOLDERS]
    return found


def guessed_holders(survey: Trace, solved: Solved, part: int, answer: object) -> Task[list[Holder]]:
    """In a run that gave this wrong answer: the likeliest for each thing that spreads."""
    found, every = [], []
    for each_part, outcome in solved.outcomes.items():
        every += [] if outcome.found else (yield from spreads_in(solved, each_part))
    for spread in (yield from spreads_in(solved, part)):
        count = None if answer == spread.room else answer  # A copy of the input has as many.
        rivals = [each for each in every if each.reached != spread.reached]
        ranked: dict[Holder, tuple[float, ...]] = {}
        counted: set[tuple[str, int, str]] = set()
        for order, (holder, pieces) in enumerate(_candidates(survey, spread)):
            yield Progress("Looking for its state", 0)
            likeness = spread.likeness(theirs := spread.of(holder, pieces))
            if not (sign := _sign(spread, holder, pieces, theirs, count)):
                continue
            if spread.is_counted_by(count, holder, pieces):
                counted.add(holder.place)
            elif any(rival.likeness(rival.coverable(theirs)) > likeness for rival in rivals):
                continue
            # Of those that are nothing like ours, the last to be seen has had most done to it.
            time = -order if sign >= Sign.ALIKE else order
            fit = correlation(theirs, spread.reached, spread.room) * (sign != Sign.SPELT)
            is_sound = sign == Sign.EXACT or (sign > Sign.COUNTED and not holder.is_gathered)
            # A count cannot show which way round it lies.
            in_place = (len(theirs) + len(theirs & spread.early)) * (sign == Sign.COUNTED)
            rank = is_sound, sign, in_place, fit, -holder.returns, time
            ranked[holder._replace(sign=sign)] = rank
        # Where the answer counts a variable's cells, some of them are not the whole.
        whole = [each for each in ranked if each.sign != Sign.ALIKE or each.place not in counted]
        found += [max(whole, key=ranked.__getitem__)] if whole else []
    # The same cells are not two things.
    surest = {(each.variable, each.label): each for each in sorted(found, key=attrgetter("sign"))}
    return [each for each in found if each.sign == surest[each.variable, each.label].sign]


def _sign(
    spread: Spread, holder: Holder, pieces: Changes, theirs: set[Cell], answer: object
) -> Sign | None:
    if spread.start and theirs == spread.start:
        return None  # It is only the input.
    if (likeness := spread.likeness(theirs)) == 1:
        return Sign.EXACT
    if any(pieces[2::3]) and not any(pieces[::3]):
        return None  # One row is some text, and no board.
    is_counted = spread.is_counted_by(answer, holder, pieces)
    if likeness >= _LEAST_LIKENESS:
        return Sign.ALIKE_AND_COUNTED if is_counted else Sign.ALIKE
    if holder.returns == 1 and spread.is_spelt_as_ours(holder, pieces):
        return Sign.SPELT_AND_COUNTED if is_counted else Sign.SPELT
    if spread.is_right_on_one_axis(theirs):
        return Sign.HALF_RIGHT
    # Chance has many tries where it may pick a label or an origin, or count what is left.
    is_plain = holder.label is None and not holder.is_gathered
    is_plain = spread.has_only_leavings(holder, pieces) if holder.is_rest else is_plain
    is_plain = is_plain and holder.placement in USUAL_PLACEMENTS[:2]
    return Sign.COUNTED if is_counted and is_plain and len(theirs) >= BEYOND_CHANCE else None


def _candidates(survey: Trace, spread: Spread) -> Iterator[tuple[Holder, Changes]]:
    for scope, returns in survey.ends.items():
        for index, (_, variables, is_gathered) in enumerate(returns):
            for name, pieces in variables.items():
                for way in spread.ways(pieces, is_gathered):
                    place = scope, len(returns), index, name
                    yield Holder(spread.glyphs, *place, *way, is_gathered), pieces


def plan_for(holders: list[Holder]) -> str:
    return plan_for_ends({each.scope for each in holders}, {each.variable for each in holders})


class Mismatch(NamedTuple):
    spread: Spread
    lacking: set[Cell]
    extra: set[Cell]
    holder: Holder
    is_counted: bool  # whether the program's answer is the number of its cells


def mismatches(
    trace: Trace, holders: list[Holder], solved: Solved, part: int, answer: object = None
) -> Task[list[Mismatch]]:
    """Empty if the program has not ended as it did when the holders were found.

    Of several that were right on another input, some were so by chance. The one that explains the
    answer counts, or else the nearest.
    """
    found = []
    for spread in (yield from spreads_in(solved, part)):
        if own := [holder for holder in holders if holder.glyphs == spread.glyphs]:
            if not (seen := [m for each in own if (m := _mismatch(trace, each, spread, answer))]):
                return []
            # A later call, as for another part, may have come to our end by chance.
            earlier = (each._replace(which=n) for each in own for n in range(each.which))
            tried = (_mismatch(trace, each, spread, answer) for each in earlier)
            seen += [each for each in tried if each and each.is_counted]
            best = min(seen, key=lambda m: (not m.is_counted, len(m.lacking) + len(m.extra)))
            found += [best] * (best.is_counted or best.holder.sign != Sign.COUNTED)
    return found


def _mismatch(trace: Trace, holder: Holder, spread: Spread, answer: object) -> Mismatch | None:
    returns = trace.ends.get(holder.scope, [])
    # The first of several calls did all the work, however many come after it.
    is_first_of_several = returns and holder.which == 0 and holder.returns > 1
    if len(returns) != holder.returns and not is_first_of_several:
        return None
    told = returns[holder.which].pieces
    if holder.variable not in told and not holder.is_gathered:
        return None  # It could not be read this time.
    pieces = told.get(holder.variable, [])
    theirs, is_counted = spread.of(holder, pieces), spread.is_counted_by(answer, holder, pieces)
    return Mismatch(spread, spread.reached - theirs, theirs - spread.reached, holder, is_counted)
