"""Which loop is the simulation, and which variables are its state?

Each layer that starts as some of our glyphs do, however it is turned, is followed. In the loop
that gets furthest, the layers that agree with each other are the state. A program that runs the
puzzle once for each part is taken to run them in order.
"""

from collections import defaultdict
from itertools import islice, product

from ...model.tasks import Progress, Task
from ...solved import Solved
from .joining import Candidate, Joiner, Reading
from .layers import RightLayers
from .lead import Lead, Start, unseen_pieces
from .placing import BEYOND_CHANCE
from .trace import BITS, Loop, Trace, index_in, spelt
from .tracks import Tracker
from .ways import changing_layers

_MOST_TAKES = 8  # of one variable: two parts, each after some examples


class Finder:
    def __init__(self, solved: Solved, part: int, is_right: bool) -> None:
        """`is_right` says whether the program gives this part's answer for this input."""
        self._solved, self._part, self._is_right = solved, part, is_right
        self._rights = {each: RightLayers(solved, each, keeps=True) for each in solved.outcomes}
        self._right = self._rights[part]
        self._tracker = Tracker(self._right, is_right)
        self._joiner = Joiner(solved, self._rights, part, is_right)

    def lead(self, survey: Trace) -> Task[Lead | None]:
        yield from self._tracker.ways.prepare()
        found: list[Candidate] = []
        is_pile = self._right.puzzle.printing.pile  # It starts empty, so never late or misread.
        on_time, late = self._starts(is_late=False), [*self._starts(is_late=True), Start(lag=1)]
        for loop in survey.loops.values():
            found += (here := (yield from self._candidates(loop, on_time)))
            if not (here or is_pile):
                found += yield from self._candidates(loop, late)
        if not (self._is_right or is_pile or any(each.is_beyond_chance for each in found)):
            self._tracker.ways.may_start_wrong = True
            for loop in survey.loops.values():
                found += yield from self._candidates(loop, on_time + late)
        if not found:
            return None
        lead = self._of_this_part(found)
        return lead._replace(unseen=(yield from unseen_pieces(lead, self._right)))

    def _of_this_part(self, found: list[Candidate]) -> Lead:
        runs: list[Candidate] = []  # the best account of each time that it runs the puzzle
        found = _without_examples(found)
        credible = [each for each in found if each.is_credible]
        for each in sorted(credible or found, key=lambda each: each.rank, reverse=True):
            if all(_is_another_run(each, run) for run in runs):
                runs.append(each)
        in_order = sorted(runs, key=lambda run: run.times.start)
        if not self._is_right and any(end.found for end in self._solved.outcomes.values()):
            # One of a search's many runs may get further by luck.
            likely = (each for each in in_order if each.is_beyond_chance or each.lead.reach >= 0)
            return next(likely, in_order[0]).lead
        is_one_each = len(runs) == len(self._rights) and not runs[0].fits_no_other_part
        return (in_order[self._part - 1] if is_one_each else runs[0]).lead

    def _starts(self, is_late: bool) -> list[Start]:
        """A part's last step may be the one that finds nothing to do, and be made again."""
        starts = [Start(None, lag, is_late) for lag in range(1 + is_late)]
        for part, lag in product(range(1, self._part), (0, 1 if is_late else -1)):
            if 1 < (start := Start(part, lag, is_late)).step(self._solved) < self._right.last_step:
                starts.append(start)
        return starts

    def _candidates(self, loop: Loop, starts: list[Start]) -> Task[list[Candidate]]:
        readings = defaultdict(list)  # of each layer, by where its take starts
        variables = [each for each in loop.variables() if self._may_be_state(each, loop)]
        for variable, start in product(variables, starts):
            step = start.step(self._solved)
            for take in islice(start.takes(loop, [variable]), _MOST_TAKES):
                for layer in changing_layers(variable, take):
                    if start.is_plain or len(layer.points(take.start[variable])) >= BEYOND_CHANCE:
                        tracks = yield from self._tracker.tracks(layer, take, loop, step)
                        readings[take.first, start].append(Reading(layer, take, tracks))
                yield Progress("Looking for its state", 0)
        found = []
        for (first, start), together in readings.items():
            found.append((yield from self._joiner.candidate(loop, first, start, together)))
        return list(filter(None, found))

    def _may_be_state(self, variable: str, loop: Loop) -> bool:
        has_hero = bool(self._right.puzzle.look.hero)
        if index_in(variable) == -1:  # Only the end of a list that grows is worth a name.
            return has_hero and not loop.passes[0].turns[0].changes.get(f"{spelt(variable)}[1]")
        # Beside a hero, a short list of numbers is its place, and no rows of bits.
        return not (has_hero and variable.startswith(BITS))


def _without_examples(found: list[Candidate]) -> list[Candidate]:
    """If a loop is unlike our run and later like it, the program first ran an input of its own."""
    likely = (each for each in found if each.is_beyond_chance)
    for late, early in product(sorted(likely, key=lambda each: each.times.start), found):
        is_again = early.lead.loop == late.lead.loop and early.times.stop <= late.times.start
        starts_wrong = early.lead.reach < 0 and late.lead.changes
        if is_again and (starts_wrong or (late.is_stepping and not early.is_beyond_chance)):
            return [each for each in found if each.times.stop > late.times.start]
    return found


def _is_another_run(one: Candidate, other: Candidate) -> bool:
    is_apart = one.times.stop <= other.times.start or other.times.stop <= one.times.start
    is_alike = one.lead.loop == other.lead.loop or one.lead.glyphs & other.lead.glyphs
    return is_apart and bool(is_alike)
