"""From each layer's own tracks in one take, to the layers that are the state together."""

from collections.abc import Collection, Iterator
from math import inf
from typing import NamedTuple

from ...model.tasks import Task
from ...solved import Solved
from .following import Followed, Follower
from .layers import Layer, Placement, RightLayers, TheirLayer
from .lead import Lead, Start
from .missing import missing_layers
from .placing import BEYOND_CHANCE
from .trace import Loop, Take, spelt
from .tracks import CHANGES_A_SLIP, LONG_WALK, Track

_PIECEMEAL = 8  # A turn that changes this many times fewer cells than a step is only part of one.


class Reading(NamedTuple):
    layer: Layer
    take: Take
    tracks: list[Track]


class Candidate(NamedTuple):
    rank: tuple[float, ...]
    lead: Lead
    times: range  # at which it was looked at
    is_credible: bool  # whether its turns are like steps, and not only its start like ours
    fits_no_other_part: bool  # as well as it fits this one

    @property
    def is_beyond_chance(self) -> bool:
        return bool(self.rank[0])

    @property
    def is_stepping(self) -> bool:
        """Whether many of its turns have each made one right step."""
        return bool(self.rank[1])


class Joiner:
    def __init__(
        self, solved: Solved, rights: dict[int, RightLayers], part: int, is_right: bool
    ) -> None:
        self._solved, self._part, self._is_right = solved, part, is_right
        self._rights, self._right = rights, rights[part]

    def candidate(
        self, loop: Loop, first: int, start: Start, readings: list[Reading]
    ) -> Task[Candidate | None]:
        """The best layer of one take, and those that go with it."""
        accounts = [each.tracks for each in readings]
        grids = _grids(accounts)
        accounts = [[each for each in ways if each.lies_as(grids)] for ways in accounts]
        if not self._is_right:
            accounts = _without_late_trails(accounts, self._right.puzzle.printing.trail)
        if not (best := next(filter(self._can_lead, _best_of_each(accounts)), None)):
            return None
        if not self._is_right:
            accounts = [[one for one in ways if one.may_go_with(best, grids)] for ways in accounts]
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
        if not self._is_right:
            spare = list(_spare(readings, joined))
            more = yield from missing_layers(joined, spare, grids, self._right, step)
            if more and (found := _take_at(loop, first, start, layers + more)):
                layers += more
                follower = Follower(found[1], layers, self._right, best.pace)
                joint = yield from follower.follow(step, loop.leaves_early)
        if not (found := _take_at(loop, first, start, layers)):
            return None
        index, take = found
        if self._may_be_inner(loop, start, index, best):
            return None
        # Where both parts start alike, a right run of one looks like a wrong one of the other.
        others = yield from self._as_other_parts(loop, take, best, step)
        if not self._holds(best.followed) and any(_is_better(each, best) for each in others):
            return None
        if not best.followed.changes and (yield from self._is_piecemeal(loop, take, best, step)):
            return None
        pace = best.pace._replace(keeps_count=self._keeps_count(joined, joint))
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
            best.proofs >= LONG_WALK or (bool(grids) and not self._right.is_tower),
            bool(grids) and (best.proofs > 0 or best.misstep.is_nearly_right),
            not self._holds(joint),
        )
        is_whole = self._holds(joint) and best.promise[0] >= max(2, self._right.last_step - 1)
        is_stepping = best.is_on_time and min(best.size, best.proofs) >= BEYOND_CHANCE
        is_stepping = best.pace.is_steady and (is_stepping or best.proofs >= LONG_WALK)
        rank = (
            any(each.is_beyond_chance or each.layer.variable in grids for each in joined),
            # A turn for each step places a fault best, though the survey sees fewer such steps.
            is_stepping * (1 + best.is_on_time),
            # A loop over the pieces also comes to a last step that ends half made.
            self._right.last_step if is_whole else best.promise[0],
            is_whole and pace.is_steady and not start.is_late,
            start.is_plain,
            (yield from self._rests_right(take, best)),
            len(lead.glyphs),
            lead.changes,
            pace.is_steady,
            # A loop over the lines of moves fits too, for as long as each line is one step.
            len(take.turns) * (pace.keeps_count and not self._right.puzzle.printing.steps_per_turn),
            loop.activity,
            first if self._part > 1 else -first,
        )
        # From the look at its start, which may be long before the end of its first turn.
        looks = [turn for each in loop.passes for turn in each.turns]
        times = range(looks[first].time, take.turns[-1].time + 1)
        is_credible = best.proofs > 0 or best.misstep.is_like_a_step
        is_ours = best.proofs > 1 and all(each.changes < best.followed.changes for each in others)
        return Candidate(rank, lead, times, is_credible, is_ours)

    def _may_be_inner(self, loop: Loop, start: Start, index: int, best: Track) -> bool:
        """Of the many passes of an inner loop, some fit a little by luck."""
        is_often = len(list(start.takes(loop, [best.layer.variable]))) > 2 * len(self._rights)
        if is_often and best.proofs == 1 and not best.followed.wrong:
            return True  # It makes one step, and the fault comes between its passes.
        if best.layer.role != "gains" or best.fixed:
            return index >= len(self._rights) and not best.is_beyond_chance
        # A pile that rests on nothing has no start to show for itself.
        if is_often or index >= len(self._rights):
            return best.proofs < BEYOND_CHANCE
        return not (best.proofs or best.misstep.is_like_a_step)

    def _keeps_count(self, joined: list[Track], joint: Followed) -> bool:
        """A fault may be a slip, and so may a turn for a line break among the moves."""
        best = joined[0]
        if best.layer.role == "gains" and best.followed.changes <= best.followed.slips:
            # Many loops take a turn for each cell that a piece falls.
            first = best.followed.wrong
            return not best.followed.slips and not (first and first.turn > 0)
        if self._right.puzzle.printing.undrawn and not self._is_right and joint.on_time > 1:
            # A fault in what no frame shows makes all the rest come early or late.
            return best.pace.is_steady
        may_slip = bool(joint.wrong) + joint.changes // CHANGES_A_SLIP
        # Once one kind of piece has gone wrong, another may come to the right places late.
        is_on_time = best.is_on_time or any(
            each.followed.wrong
            and each.is_on_time
            and (each.proofs or each.misstep.is_nearly_right)
            for each in joined
        )
        return joint.slips <= may_slip and is_on_time and best.pace.is_steady

    def _holds(self, followed: Followed) -> bool:
        last = self._right.last_step
        return not followed.wrong or (followed.wrong.step >= last and followed.changes > 1)

    def _can_lead(self, track: Track) -> bool:
        changes, is_large = track.followed.changes, track.size >= BEYOND_CHANCE
        if self._is_right:
            # Some pass of an inner loop may move a point as ours moves, for a few steps.
            lasts = is_large or changes >= LONG_WALK or track.reach >= self._right.last_step - 1
            return self._holds(track.followed) and changes + is_large >= BEYOND_CHANCE and lasts
        if track.pace.leaps and not track.proofs:
            return False
        # Any loop that draws a line can be shifted onto a walk that starts straight.
        is_in_place = max(map(abs, track.layer.placement.offset)) <= 1
        hero = self._right.puzzle.look.hero
        is_walker = track.is_plain_point and bool(
            self._right.chain or set(hero) & set(track.layer.glyphs)
        )
        return is_large or (track.is_beyond_chance and is_in_place) or is_walker

    def _can_join(self, track: Track, joined: list[Track], grids: Collection[str]) -> bool:
        """A layer that goes wrong counts only if the program does, and if it is no accident."""
        layer, followed, best = track.layer, track.followed, joined[0]
        rivals = [each.layer.variable for each in joined if each.layer.glyphs == layer.glyphs]
        is_shown = any(set(layer.glyphs) < set(each.layer.glyphs) for each in joined)
        is_alike = layer.placement == best.layer.placement
        is_plain = track.size and (is_alike or layer.placement.is_usual(self._right.height))
        if is_shown and not is_plain and layer.variable != best.layer.variable:
            return False  # It adds little, and may fit only on this input.
        if self._holds(followed):
            return not rivals and followed.changes > 0 and followed.reach + 1 >= best.followed.reach
        if self._is_right or (followed.slips > 1 and not track.pace.leaps):
            return False
        if not followed.changes and followed.reach > best.followed.reach:
            return False  # It has only stood still, as ours did.
        has_moved = followed.changes > 0 or track.misstep.theirs > track.misstep.both
        if layer.variable in grids and layer.label == layer.glyphs and has_moved:
            # A grid that draws a piece must draw it right, though a variable holds it too.
            return not any(each in grids for each in rivals)
        is_hero = layer.glyphs == self._right.puzzle.look.hero and layer.variable not in grids
        if is_hero and grids and is_alike and followed.changes and not followed.slips:
            return set(rivals) <= set(grids)  # Likewise the other way round.
        if rivals:
            return False
        if layer.variable == best.layer.variable:
            return is_alike and (track.size >= BEYOND_CHANCE or not self._holds(best.followed))
        if self._holds(best.followed) and not (best.pace.leaps or best.is_on_time):
            return False  # Its turns are parts of steps, in which other variables are half done.
        is_sibling = spelt(layer.variable) == spelt(best.layer.variable)
        if (
            is_sibling
            and is_alike
            and followed.changes
            and set(layer.glyphs) > set(best.layer.glyphs)
        ):
            return True  # The whole list, of which the best is one piece.
        # A search's queue starts as one cell too, and is like no step of ours.
        is_piece = (
            followed.changes or track.size > 1 or (has_moved and self._right.puzzle.look.hero)
        )
        is_near = track.size > 0 and (is_sibling or bool(is_alike and is_piece))
        return (is_near or self._can_lead(track)) and set(layer.glyphs).isdisjoint(
            best.layer.glyphs
        )

    def _as_other_parts(
        self, loop: Loop, take: Take, best: Track, step: int
    ) -> Task[list[Followed]]:
        found = []
        for part, right in self._rights.items():
            if part != self._part and step < right.last_step:
                follower = Follower(take, [best.layer], right, best.pace)
                found.append((yield from follower.follow(step, loop.leaves_early)))
        return found

    def _rests_right(self, take: Take, best: Track) -> Task[bool]:
        """An earlier part's pile looks like rocks that were misread."""
        for layer in best.fixed:
            if not (yield from TheirLayer(layer, take, self._right).agrees(0)):
                return False
        return True

    def _is_piecemeal(self, loop: Loop, take: Take, best: Track, step: int) -> Task[bool]:
        """A loop over the pieces starts right too, and is at once unlike any step."""
        if len(loop.passes) == 1 and not self._right.puzzle.printing.at_once:
            return False  # It would be entered for each step.
        theirs = TheirLayer(best.layer, take, self._right)
        before = set(theirs.cells)
        any(map(theirs.take, take.turns))
        # Its fault may be to change the cells of other layers instead.
        first_changes = next(take.changes_in(best.layer.variable), [])
        changed = max(len(before ^ theirs.cells), len(first_changes) // 3)
        ours = yield from self._right.cells(best.layer.glyphs, min(step + 1, self._right.last_step))
        return _PIECEMEAL * changed < len(before ^ ours)


def _is_better(other: Followed, track: Track) -> bool:
    fits = not (other.wrong or other.goes_on)
    return (other.changes, fits) > (track.followed.changes, False)


def _without_late_trails(accounts: list[list[Track]], trail: str) -> list[list[Track]]:
    """A trail that is made at the top of each turn lags, and so outlasts the walker's fault."""
    walkers = [each for ways in accounts for each in ways if each.is_plain_point and each.proofs]
    slips = min((each.followed.slips for each in walkers if each.size == 1), default=inf)

    def lags(track: Track) -> bool:
        is_trail = not track.size or not set(trail).isdisjoint(track.layer.glyphs)
        return is_trail and track.followed.slips > slips

    return [[each for each in ways if not lags(each)] for ways in accounts]


def _best_of_each(accounts: list[list[Track]]) -> list[Track]:
    """The most promising first."""
    bests = (max(ways, key=lambda track: track.merit) for ways in accounts if ways)
    return sorted(bests, key=lambda track: track.promise, reverse=True)


def _spare(readings: list[Reading], joined: list[Track]) -> Iterator[tuple[Layer, Take]]:
    """The layers that are not followed, and have not been read as something else."""
    taken, reach = {each.layer[:2] for each in joined}, joined[0].reach
    for layer, take, tracks in readings:
        lasts = any(each.is_flawless and each.reach + 1 >= reach for each in tracks)
        is_read = lasts or any(each.size >= BEYOND_CHANCE for each in tracks)
        if layer[:2] not in taken and not is_read:
            yield layer, take


def _grids(accounts: list[list[Track]]) -> dict[str, Placement]:
    """The variables with enough cells to show how they lie."""
    large = (each.layer for each in _best_of_each(accounts) if each.size >= BEYOND_CHANCE)
    return {layer.variable: layer.placement for layer in reversed(list(large))}


def _take_at(loop: Loop, first: int, start: Start, layers: list[Layer]) -> tuple[int, Take] | None:
    takes = enumerate(start.takes(loop, {layer.variable for layer in layers}))
    return next(((index, take) for index, take in takes if take.first == first), None)
