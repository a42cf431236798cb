"""Which loop is the simulation, and which variables are its state?

Each layer that starts as some of our glyphs do, however it is turned, is followed. In the loop
that gets furthest, the layers that agree with each other are the state. A program that runs the
puzzle once for each part is taken to run them in order.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import islice, product
from typing import NamedTuple

from ...model.tasks import Progress, Task
from ...solved import Solved
from .following import Followed, Follower, Pace
from .layers import Layer, RightLayers, TheirLayer
from .placing import BEYOND_CHANCE, as_pile, by_first_cells, by_most_cells, margin_growth
from .trace import GROUND_LABELS, Loop, Take, Trace, spelt

_MOST_TAKES = 8  # of one variable: two parts, each after some examples
_MOST_LABELS = 12  # of one variable, that are tried as a kind of piece
_CHANGES_A_SLIP = 20  # One misfit is allowed in so many changes.
_PIECEMEAL = 8  # A turn that changes this many times fewer cells than a step is only part of one.


class Start(NamedTuple):
    """The step at which a take starts, on any input."""

    earlier_part: int | None = None  # the part from whose end it goes on, if it does
    lag: int = 0
    is_late: bool = False  # whether its first state shows only after the first turn

    def step(self, solved: Solved) -> int:
        end = solved.outcomes.get(self.earlier_part or 0)
        return max(0, (end.answer_step if end else 0) + self.lag)

    def takes(self, loop: Loop, variables: Collection[str]) -> Iterator[Take]:
        for take in loop.takes(variables):
            yield take.from_second_look() if self.is_late and take.turns else take


class Lead(NamedTuple):
    """Where a program keeps its state."""

    loop: str
    take: int  # which one of that loop's
    start: Start
    layers: list[Layer]
    pace: Pace
    differs_at_end: bool  # as a program does that stops in the middle of the last step
    changes: int  # right states that it came to in the survey
    reach: int  # the last step that it had right there
    is_proven: bool  # whether it agreed throughout a run that gave the right answer

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(layer.variable for layer in self.layers))

    @property
    def glyphs(self) -> set[str]:
        return {glyph for layer in self.layers for glyph in layer.glyphs}

    def take_in(self, loop: Loop) -> Take | None:
        return next(islice(self.start.takes(loop, self.variables), self.take, None), None)


class _Track(NamedTuple):
    layer: Layer
    pace: Pace
    followed: Followed
    size: int  # the cells that show it to lie as ours do
    fixed: list[Layer]  # what a pile rests on

    @property
    def merit(self) -> tuple[int, bool, bool, bool, bool]:
        layer, followed = self.layer, self.followed
        is_plain = layer.placement.offset == (0, 0)
        return followed.changes, not followed.wrong, not layer.floats, bool(self.fixed), is_plain

    @property
    def is_beyond_chance(self) -> bool:
        return max(self.size, self.followed.changes) >= BEYOND_CHANCE

    @property
    def promise(self) -> tuple[bool, int, int, int]:
        """A layer can stay right for long just by standing still."""
        return self.followed.changes > 0, self.followed.reach, self.size, self.followed.changes

    def may_lie_beside(self, other: "_Track") -> bool:
        mine, theirs = self.layer.placement, other.layer.placement
        is_turned_alike = (mine.swaps, mine.signs) == (theirs.swaps, theirs.signs)
        return is_turned_alike or self.size >= BEYOND_CHANCE


class _Candidate(NamedTuple):
    rank: tuple[int, ...]
    lead: Lead
    times: range  # at which it was looked at


def ends_another_part(solved: Solved, part: int, step: int) -> bool:
    """Whether a loop that stops here, short of this part's end, may have run for another part."""
    ends = {each: outcome.answer_step for each, outcome in solved.outcomes.items()}
    return any(end < ends[part] and end - 1 <= step <= end for end in ends.values())


class Finder:
    def __init__(self, solved: Solved, part: int, is_right: bool) -> None:
        """`is_right` says whether the program gives this part's answer for this input."""
        self._solved, self._part, self._is_right = solved, part, is_right
        self._rights = {each: RightLayers(solved, each, keeps=True) for each in solved.outcomes}
        self._right = self._rights[part]
        self._glyph_sets: list[str] = []
        self._may_start_wrong = False
        printing = solved.puzzle.printing
        # Ground that changes may change back, so some make two steps in a turn.
        self._is_changing = solved.puzzle.look.ground == "changing"
        strides = {1, printing.steps_per_turn or 1, 1 + self._is_changing}
        self._paces = [Pace(stride) for stride in sorted(strides)]
        self._paces += [Pace(leaps=True)] * (not printing.steps_per_turn or bool(printing.trail))

    def lead(self, survey: Trace) -> Task[Lead | None]:
        for glyphs in self._right.glyph_sets():
            if (yield from self._right.ever_change(glyphs)):
                self._glyph_sets.append(glyphs)
        found: list[_Candidate] = []
        for loop in survey.loops.values():
            on_time = yield from self._candidates(loop, is_late=False)
            found += on_time or (yield from self._candidates(loop, is_late=True))
        if not found and not self._is_right:
            self._may_start_wrong = True
            for loop in survey.loops.values():
                found += yield from self._candidates(loop, is_late=False)
        runs: list[_Candidate] = []  # the best account of each time that it runs the puzzle
        for each in sorted(found, key=lambda each: each.rank, reverse=True):
            if all(_is_another_run(each, run) for run in runs):
                runs.append(each)
        if len(runs) == len(self._rights):
            return sorted(runs, key=lambda run: run.times.start)[self._part - 1].lead
        return runs[0].lead if runs else None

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
                layers = _changing_layers(variable, take)
                for layer, start in product(layers, self._starts(is_late)):
                    if accounts := (yield from self._accounts(layer, take, loop, start)):
                        tracks[take.first, start].append(accounts)
                yield Progress("Looking for its state", 0)
        found = []
        for (first, start), together in tracks.items():
            found.append((yield from self._joined(loop, first, start, together)))
        return list(filter(None, found))

    def _accounts(self, layer: Layer, take: Take, loop: Loop, start: Start) -> Task[list[_Track]]:
        right, step, tracks = self._right, start.step(self._solved), []
        size, ways = len(layer.points(take.start[layer.variable])), []
        if start.is_late and size < BEYOND_CHANCE:
            return []
        if right.puzzle.printing.pile and start == Start():
            pile = layer._replace(glyphs=right.puzzle.look.actors)
            piles = yield from as_pile(pile, take, right)
            ways = [(gains, BEYOND_CHANCE, fixed) for gains, *fixed in piles]
        for glyphs in [] if ways else self._meanings(layer):
            if self._may_start_wrong:
                laid = yield from by_most_cells(layer._replace(glyphs=glyphs), take, right, step)
                ways += [(each, size, []) for each in laid]
            elif len((yield from right.cells(glyphs, step))) == size:
                laid = yield from by_first_cells(layer._replace(glyphs=glyphs), take, right, step)
                if not (laid or size or self._is_right) and layer.label == glyphs:
                    laid = [layer._replace(glyphs=glyphs)]  # Its first cells may be the fault.
                ways += [(each, size, []) for each in laid]
        for (placed, size, fixed), pace in product(ways, self._paces):
            for tried in self._origins(placed, take, size, pace):
                follower = Follower(take, [tried], right, pace)
                followed = yield from follower.follow(step, loop.leaves_early)
                if not (pace.leaps and followed.wrong and followed.changes < BEYOND_CHANCE):
                    tracks.append(_Track(tried, pace, followed, size, fixed))
        return tracks

    def _meanings(self, layer: Layer) -> list[str]:
        """Only a right run can show that one of our own glyphs stands for another."""
        own = [glyphs for glyphs in self._glyph_sets if layer.label and layer.label in glyphs]
        return own if own and not self._is_right else self._glyph_sets

    def _origins(self, layer: Layer, take: Take, size: int, pace: Pace) -> Iterator[Layer]:
        """The ways in which a layer may keep up with a board that grows."""
        if self._is_changing:
            drifts = dict.fromkeys([margin_growth(layer.variable, take) // pace.stride, 0])
            for drift, is_relative in product(drifts, (False, True)):
                yield layer._replace(drift=drift, is_relative=is_relative)
            return
        yield layer
        if self._right.puzzle.look.is_endless and size >= BEYOND_CHANCE:
            yield layer._replace(floats=True)
        elif self._right.is_tower and layer.role == "whole":
            yield layer._replace(floats=True)  # New rows may be put in at the top.

    def _joined(
        self, loop: Loop, first: int, start: Start, accounts: list[list[_Track]]
    ) -> Task[_Candidate | None]:
        """The best layer of one take, and those that go with it."""
        if not (best := next(filter(self._can_lead, _best_of_each(accounts)), None)):
            return None
        if not self._is_right:
            # A cell or two that go wrong would fit better if turned some other way.
            accounts = [[each for each in ways if each.may_lie_beside(best)] for ways in accounts]
        step, layers, joint = start.step(self._solved), [best.layer], best.followed
        for track in _best_of_each(accounts):
            if any(track.layer.glyphs == layer.glyphs for layer in layers):
                continue
            if not self._can_join(track, best) or not (
                found := _take_at(loop, first, start, [*layers, track.layer])
            ):
                continue
            follower = Follower(found[1], [*layers, track.layer], self._right, best.pace)
            followed = yield from follower.follow(step, loop.leaves_early)
            if self._holds(followed) or not self._holds(track.followed):
                layers, joint = [*layers, track.layer], followed
        if not (found := _take_at(loop, first, start, layers)):
            return None
        index, take = found
        if index >= len(self._rights) and not best.is_beyond_chance:
            return None  # Of the many passes of an inner loop, some fit a little by luck.
        if (yield from self._is_of_another_part(loop, take, best, step)):
            return None
        if not best.followed.changes and (yield from self._is_piecemeal(take, best, step)):
            return None
        layers += best.fixed
        # A fault may be a slip, and so may a turn for a line break among the moves.
        may_slip = bool(joint.wrong) + joint.changes // _CHANGES_A_SLIP
        pace = best.pace._replace(keeps_count=joint.slips <= may_slip and not best.pace.leaps)
        at_end = self._holds(joint) and joint.wrong is not None
        lead = Lead(
            loop.name,
            index,
            start,
            layers,
            pace,
            at_end,
            joint.changes,
            joint.reach,
            self._is_right,
        )
        reach = best.followed.reach * (best.followed.changes > 0)
        order = first if self._part > 1 else -first
        rank = (
            best.is_beyond_chance,
            reach,
            not start.is_late,
            len(lead.glyphs),
            lead.changes,
            not pace.leaps,
            loop.activity,
            order,
        )
        # From the look at its start, which may be long before the end of its first turn.
        looks = [turn for each in loop.passes for turn in each.turns]
        return _Candidate(rank, lead, range(looks[first].time, take.turns[-1].time + 1))

    def _holds(self, followed: Followed) -> bool:
        last = self._right.last_step
        return not followed.wrong or (followed.wrong.step >= last and followed.changes > 1)

    def _can_lead(self, track: _Track) -> bool:
        changes, is_large = track.followed.changes, track.size >= BEYOND_CHANCE
        if self._is_right:
            return self._holds(track.followed) and changes + is_large >= BEYOND_CHANCE
        # Any loop that draws a line can be shifted onto a walk that starts straight.
        is_in_place = max(map(abs, track.layer.placement.offset)) <= 1
        return is_large or (track.is_beyond_chance and is_in_place) or _is_plain_point(track)

    def _can_join(self, track: _Track, best: _Track) -> bool:
        """A layer that goes wrong counts only if the program does, and if it is no accident."""
        if self._holds(track.followed):
            return track.followed.changes > 0 and track.followed.reach + 1 >= best.followed.reach
        if self._is_right or track.followed.slips > 1:
            return False
        if not track.followed.changes and track.followed.reach > best.followed.reach:
            return False  # It has only stood still, as ours did.
        if track.layer.variable == best.layer.variable:
            is_alike = track.layer.placement == best.layer.placement
            return is_alike and (track.size >= BEYOND_CHANCE or not self._holds(best.followed))
        is_sibling = spelt(track.layer.variable) == spelt(best.layer.variable) and track.size > 0
        is_likely = is_sibling or self._can_lead(track)
        return is_likely and set(track.layer.glyphs).isdisjoint(best.layer.glyphs)

    def _is_of_another_part(self, loop: Loop, take: Take, best: _Track, step: int) -> Task[bool]:
        """Where both parts start alike, a right run of one looks like a wrong one of the other."""
        for part, right in self._rights.items():
            if part != self._part and not self._holds(best.followed) and step < right.last_step:
                follower = Follower(take, [best.layer], right, best.pace)
                other = yield from follower.follow(step, loop.leaves_early)
                fits = not (other.wrong or other.goes_on)
                if (other.changes, fits) > (best.followed.changes, False):
                    return True
        return False

    def _is_piecemeal(self, take: Take, best: _Track, step: int) -> Task[bool]:
        """A loop over the pieces starts right too, and is at once unlike any step."""
        theirs = TheirLayer(best.layer, take, self._right)
        before = set(theirs.cells)
        any(map(theirs.take, take.turns))
        ours = yield from self._right.cells(best.layer.glyphs, min(step + 1, self._right.last_step))
        return _PIECEMEAL * len(before ^ theirs.cells) < len(before ^ ours)


def _best_of_each(accounts: list[list[_Track]]) -> list[_Track]:
    """The most promising first."""
    bests = (max(ways, key=lambda track: track.merit) for ways in accounts if ways)
    return sorted(bests, key=lambda track: track.promise, reverse=True)


def _is_another_run(one: _Candidate, other: _Candidate) -> bool:
    is_apart = one.times.stop <= other.times.start or other.times.stop <= one.times.start
    return is_apart and not one.lead.glyphs.isdisjoint(other.lead.glyphs)


def _is_plain_point(track: _Track) -> bool:
    """One cell can be laid on any other, but is seldom the same by chance.

    Some count from one, and some leave out a border.
    """
    placement = track.layer.placement
    is_plain = placement.offset in ((0, 0), (-1, -1), (1, 1)) and placement.signs == (1, 1)
    return is_plain and track.size > 0 and not track.layer.floats


def _changing_layers(variable: str, take: Take) -> Iterator[Layer]:
    changes = (turn.changes.get(variable, []) for turn in take.turns)
    if not (changed := Counter(label for each in changes for label in each[2::3])):
        return
    counts = changed + Counter(take.start[variable].values())
    labels = [label for label, _ in counts.most_common(_MOST_LABELS) if label is not None]
    pieces = [label for label in labels if label not in GROUND_LABELS]
    yield from (Layer(variable, label) for label in labels if label not in (".", " "))
    if len(pieces) > 1:
        yield Layer(variable, None)


def _take_at(loop: Loop, first: int, start: Start, layers: list[Layer]) -> tuple[int, Take] | None:
    takes = enumerate(start.takes(loop, {layer.variable for layer in layers}))
    return next(((index, take) for index, take in takes if take.first == first), None)
