"""Which loop is the simulation, and which variables are its state?

Each layer that starts as some of our glyphs do, however it is turned, is followed. In the loop
that gets furthest, the layers that agree with each other are the state. A program that runs the
puzzle once for each part is taken to run them in order.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice, product
from typing import NamedTuple

from ...model.tasks import Progress, Task
from ...solved import Solved
from .following import Followed, Follower
from .layers import Layer, Placement, RightLayers, TheirLayer
from .lead import Lead, Start
from .placing import BEYOND_CHANCE
from .trace import Loop, Take, Trace, spelt
from .tracks import CHANGES_A_SLIP, Track, Tracker, changing_layers

_MOST_TAKES = 8  # of one variable: two parts, each after some examples
_PIECEMEAL = 8  # A turn that changes this many times fewer cells than a step is only part of one.
_LONG_WALK = 10  # right moves of one piece


class _Candidate(NamedTuple):
    rank: tuple[float, ...]
    lead: Lead
    times: range  # at which it was looked at
    is_credible: bool  # whether its turns are like steps, and not only its start like ours


class Finder:
    def __init__(self, solved: Solved, part: int, is_right: bool) -> None:
        """`is_right` says whether the program gives this part's answer for this input."""
        self._solved, self._part, self._is_right = solved, part, is_right
        self._rights = {each: RightLayers(solved, each, keeps=True) for each in solved.outcomes}
        self._right = self._rights[part]
        self._tracker = Tracker(self._right, is_right)

    def lead(self, survey: Trace) -> Task[Lead | None]:
        yield from self._tracker.prepare()
        found: list[_Candidate] = []
        is_pile = self._right.puzzle.printing.pile  # It starts empty, so never late or misread.
        for loop in survey.loops.values():
            found += (on_time := (yield from self._candidates(loop, is_late=False)))
            if not (on_time or is_pile):
                found += yield from self._candidates(loop, is_late=True)
        if not (found or self._is_right or is_pile):
            self._tracker.may_start_wrong = True
            for loop in survey.loops.values():
                found += yield from self._candidates(loop, is_late=False)
        return self._of_this_part(found) if found else None

    def _of_this_part(self, found: list[_Candidate]) -> Lead:
        runs: list[_Candidate] = []  # the best account of each time that it runs the puzzle
        credible = [each for each in found if each.is_credible]
        for each in sorted(credible or found, key=lambda each: each.rank, reverse=True):
            if all(_is_another_run(each, run) for run in runs):
                runs.append(each)
        in_order = sorted(runs, key=lambda run: run.times.start)
        if not self._is_right and any(end.found for end in self._solved.outcomes.values()):
            return in_order[0].lead  # One of a search's many runs may get further by luck.
        return (in_order[self._part - 1] if len(runs) == len(self._rights) else runs[0]).lead

    def _starts(self, is_late: bool) -> Iterator[Start]:
        """A part's last step may be the one that finds nothing to do, and be made again."""
        yield from (Start(None, lag, is_late) for lag in range(1 + is_late))
        for part, lag in product(range(1, self._part), (0, 1 if is_late else -1)):
            if 1 < (start := Start(part, lag, is_late)).step(self._solved) < self._right.last_step:
                yield start

    def _candidates(self, loop: Loop, is_late: bool) -> Task[list[_Candidate]]:
        tracks = defaultdict(list)  # the accounts of each layer, by where its take starts
        for variable in loop.variables():
            for take in islice(Start(is_late=is_late).takes(loop, [variable]), _MOST_TAKES):
                for layer, start in product(changing_layers(variable, take), self._starts(is_late)):
                    if is_late and len(layer.points(take.start[variable])) < BEYOND_CHANCE:
                        continue
                    step = start.step(self._solved)
                    if accounts := (yield from self._tracker.tracks(layer, take, loop, step)):
                        tracks[take.first, start].append(accounts)
                yield Progress("Looking for its state", 0)
        found = []
        for (first, start), together in tracks.items():
            found.append((yield from self._candidate(loop, first, start, together)))
        return list(filter(None, found))

    def _candidate(
        self, loop: Loop, first: int, start: Start, accounts: list[list[Track]]
    ) -> Task[_Candidate | None]:
        """The best layer of one take, and those that go with it."""
        grids = _grids(accounts)
        accounts = [[each for each in ways if each.lies_as(grids)] for ways in accounts]
        if not (best := next(filter(self._can_lead, _best_of_each(accounts)), None)):
            return None
        if not self._is_right:
            accounts = [[each for each in ways if each.may_go_with(best)] for ways in accounts]
        step, joined, joint = start.step(self._solved), [best], best.followed
        for track in _best_of_each(accounts):
            layers = [each.layer for each in [*joined, track]]
            can_join = self._can_join(track, joined, grids)
            if not can_join or not (found := _take_at(loop, first, start, layers)):
                continue
            follower = Follower(found[1], layers, self._right, best.pace)
            followed = yield from follower.follow(step, loop.leaves_early)
            # One that is right on time is not at fault if the others lag.
            alone = track.followed
            is_in_step = alone.slips or followed.lasts_as(joint) or followed.lasts_as(alone)
            if self._holds(followed) or (is_in_step and not self._holds(alone)):
                joined, joint = [*joined, track], followed
        layers = [each.layer for each in joined]
        if not (found := _take_at(loop, first, start, layers)):
            return None
        index, take = found
        if index >= len(self._rights) and not best.is_beyond_chance:
            return None  # Of the many passes of an inner loop, some fit a little by luck.
        if (yield from self._is_of_another_part(loop, take, best, step)):
            return None
        if not best.followed.changes and (yield from self._is_piecemeal(take, best, step)):
            return None
        pace = best.pace._replace(keeps_count=self._keeps_count(best, joint))
        stops_short = take.turns[-1].is_exit and joint.reach == self._right.last_step - 1
        at_end = self._holds(joint) and (
            joint.wrong is not None or (stops_short and not self._is_right)
        )
        lead = Lead(
            loop.name,
            index,
            start,
            layers + best.fixed,
            pace,
            at_end,
            joint.changes,
            joint.reach,
            self._is_right,
            best.proofs >= _LONG_WALK or (bool(grids) and not self._right.is_tower),
        )
        rank = (
            any(each.is_beyond_chance for each in joined),
            best.promise[0],
            not start.is_late,
            (yield from self._rests_right(take, best)),
            len(lead.glyphs),
            lead.changes,
            not pace.leaps,
            loop.activity,
            first if self._part > 1 else -first,
        )
        # From the look at its start, which may be long before the end of its first turn.
        looks = [turn for each in loop.passes for turn in each.turns]
        times = range(looks[first].time, take.turns[-1].time + 1)
        return _Candidate(rank, lead, times, best.proofs > 0 or best.misstep.is_like_a_step)

    def _keeps_count(self, best: Track, joint: Followed) -> bool:
        """A fault may be a slip, and so may a turn for a line break among the moves."""
        if best.layer.role == "gains" and best.followed.changes <= best.followed.slips:
            # Many loops take a turn for each cell that a piece falls.
            first = best.followed.wrong
            return not best.followed.slips and not (first and first.turn > 0)
        may_slip = bool(joint.wrong) + joint.changes // CHANGES_A_SLIP
        return joint.slips <= may_slip and best.is_on_time and not best.pace.leaps

    def _holds(self, followed: Followed) -> bool:
        last = self._right.last_step
        return not followed.wrong or (followed.wrong.step >= last and followed.changes > 1)

    def _can_lead(self, track: Track) -> bool:
        changes, is_large = track.followed.changes, track.size >= BEYOND_CHANCE
        if self._is_right:
            # Some pass of an inner loop may move a point as ours moves, for a few steps.
            lasts = is_large or changes >= _LONG_WALK or track.reach >= self._right.last_step - 1
            return self._holds(track.followed) and changes + is_large >= BEYOND_CHANCE and lasts
        if track.pace.leaps and not track.proofs:
            return False
        # Any loop that draws a line can be shifted onto a walk that starts straight.
        is_in_place = max(map(abs, track.layer.placement.offset)) <= 1
        is_walker = track.is_plain_point and bool(self._right.puzzle.look.hero)
        return is_large or (track.is_beyond_chance and is_in_place) or is_walker

    def _can_join(self, track: Track, joined: list[Track], grids: Collection[str]) -> bool:
        """A layer that goes wrong counts only if the program does, and if it is no accident."""
        layer, followed, best = track.layer, track.followed, joined[0]
        rivals = [each.layer.variable for each in joined if each.layer.glyphs == layer.glyphs]
        if self._holds(followed):
            return not rivals and followed.changes > 0 and followed.reach + 1 >= best.followed.reach
        if self._is_right or (followed.slips > 1 and not track.pace.leaps):
            return False
        if not followed.changes and followed.reach > best.followed.reach:
            return False  # It has only stood still, as ours did.
        has_moved = followed.changes > 0 or track.misstep.theirs > track.misstep.both
        if layer.variable in grids and layer.label == layer.glyphs and has_moved:
            # A grid that draws a piece must draw it right, though a variable holds it too.
            return layer.variable not in rivals
        if rivals:
            return False
        is_alike = layer.placement == best.layer.placement
        if layer.variable == best.layer.variable:
            return is_alike and (track.size >= BEYOND_CHANCE or not self._holds(best.followed))
        if self._holds(best.followed) and not (best.pace.leaps or best.is_on_time):
            return False  # Its turns are parts of steps, in which other variables are half done.
        is_sibling = spelt(layer.variable) == spelt(best.layer.variable)
        # A search's queue starts as one cell too, and is like no step of ours.
        is_piece = followed.changes > 0 or (has_moved and self._right.puzzle.look.hero)
        is_near = track.size > 0 and (is_sibling or bool(is_alike and is_piece))
        return (is_near or self._can_lead(track)) and set(layer.glyphs).isdisjoint(
            best.layer.glyphs
        )

    def _is_of_another_part(self, loop: Loop, take: Take, best: Track, step: int) -> Task[bool]:
        """Where both parts start alike, a right run of one looks like a wrong one of the other."""
        for part, right in self._rights.items():
            if part != self._part and not self._holds(best.followed) and step < right.last_step:
                follower = Follower(take, [best.layer], right, best.pace)
                other = yield from follower.follow(step, loop.leaves_early)
                fits = not (other.wrong or other.goes_on)
                if (other.changes, fits) > (best.followed.changes, False):
                    return True
        return False

    def _rests_right(self, take: Take, best: Track) -> Task[bool]:
        """An earlier part's pile looks like rocks that were misread."""
        for layer in best.fixed:
            if not (yield from TheirLayer(layer, take, self._right).agrees(0)):
                return False
        return True

    def _is_piecemeal(self, take: Take, best: Track, step: int) -> Task[bool]:
        """A loop over the pieces starts right too, and is at once unlike any step."""
        theirs = TheirLayer(best.layer, take, self._right)
        before = set(theirs.cells)
        any(map(theirs.take, take.turns))
        ours = yield from self._right.cells(best.layer.glyphs, min(step + 1, self._right.last_step))
        return _PIECEMEAL * len(before ^ theirs.cells) < len(before ^ ours)


def _best_of_each(accounts: list[list[Track]]) -> list[Track]:
    """The most promising first."""
    bests = (max(ways, key=lambda track: track.merit) for ways in accounts if ways)
    return sorted(bests, key=lambda track: track.promise, reverse=True)


def _grids(accounts: list[list[Track]]) -> dict[str, Placement]:
    """The variables with enough cells to show how they lie."""
    large = (each.layer for each in _best_of_each(accounts) if each.size >= BEYOND_CHANCE)
    return {layer.variable: layer.placement for layer in reversed(list(large))}


def _is_another_run(one: _Candidate, other: _Candidate) -> bool:
    is_apart = one.times.stop <= other.times.start or other.times.stop <= one.times.start
    return is_apart and not one.lead.glyphs.isdisjoint(other.lead.glyphs)


def _take_at(loop: Loop, first: int, start: Start, layers: list[Layer]) -> tuple[int, Take] | None:
    takes = enumerate(start.takes(loop, {layer.variable for layer in layers}))
    return next(((index, take) for index, take in takes if take.first == first), None)
