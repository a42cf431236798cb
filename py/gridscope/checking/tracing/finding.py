"""Which loop is the simulation, and which variables are its state?

Each layer that starts as some of our glyphs do, however it is turned, is followed. In the loop
that gets furthest, the layers that agree with each other are the state.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from ...model.tasks import Progress, Task
from ...solved import Solved
from .following import Followed, Follower, Pace
from .layers import FOLDS, GROUND_LABELS, SYMMETRIES, Layer, RightLayers
from .trace import Loop, Take, Trace

_MOST_TAKES = 8  # of one variable: two parts, each after some examples
_MOST_LABELS = 12
_BEYOND_CHANCE = 3  # cells that lie as ours do, or right states in a row
_CHANGES_A_SLIP = 20
_FIRST_FILLED_WITHIN = 40  # steps, for a layer that starts empty


class Lead(NamedTuple):
    """Where a program keeps its state."""

    loop: str
    take: int  # which one of that loop's
    earlier_part: int | None  # the part from whose end it goes on, if it does
    layers: list[Layer]
    pace: Pace
    differs_at_end: bool  # as a program does that stops in the middle of the last step
    changes: int  # right states that it came to in the survey
    is_proven: bool  # whether it agreed throughout a run that gave the right answer

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(layer.variable for layer in self.layers))


class _Track(NamedTuple):
    layer: Layer
    pace: Pace
    followed: Followed
    size: int  # at the start

    @property
    def merit(self) -> tuple[int, bool, bool, bool]:
        is_plain = self.layer.placement.offset == (0, 0)
        return self.followed.changes, not self.followed.wrong, not self.layer.floats, is_plain

    @property
    def promise(self) -> tuple[bool, int, int, int]:
        """A layer can stay right for long just by standing still."""
        return self.followed.changes > 0, self.followed.reach, self.size, self.followed.changes


def start_step(solved: Solved, earlier_part: int | None) -> int:
    return solved.outcomes[earlier_part].answer_step if earlier_part in solved.outcomes else 0


def laid(layer: Layer, take: Take, right: RightLayers, start: int) -> Task[Layer]:
    """On another input. An offset may come of the input's size, so it is found anew."""
    points = layer.first_points(take)
    ours = yield from right.first_cells(layer.glyphs, start, _FIRST_FILLED_WITHIN)
    if layer.placement.offset == (0, 0) or not (points and ours):
        return layer
    anew = layer.laid_on(ours, points, right.width)
    return anew if set(anew.placement.cells(points, right.width)) == ours else layer


class Finder:
    def __init__(self, solved: Solved, part: int, is_right: bool) -> None:
        """`is_right` says whether the program gives this part's answer for this input."""
        self._solved, self._part, self._is_right = solved, part, is_right
        self._rights = {each: RightLayers(solved, each, keeps=True) for each in solved.outcomes}
        self._right = self._rights[part]
        self._glyph_sets: list[str] = []
        printing = solved.puzzle.printing
        self._paces = [Pace(stride) for stride in sorted({1, printing.steps_per_turn or 1})]
        self._paces += [Pace(leaps=True)] * (not printing.steps_per_turn or bool(printing.trail))

    def lead(self, survey: Trace) -> Task[Lead | None]:
        for glyphs in self._right.glyph_sets():
            if (yield from self._right.ever_change(glyphs)):
                self._glyph_sets.append(glyphs)
        earlier = [p for p in self._solved.outcomes if p < self._part and self._is_right]
        starts = [
            None,
            *(p for p in earlier if start_step(self._solved, p) < self._right.last_step),
        ]
        leads = []
        for loop, earlier_part in product(survey.loops.values(), starts):
            tracks = yield from self._tracks(loop, start_step(self._solved, earlier_part))
            for first, together in tracks.items():
                if found := (yield from self._joined(loop, first, earlier_part, together)):
                    reach, lead = found
                    shown = {glyph for layer in lead.layers for glyph in layer.glyphs}
                    order = first if self._part > 1 else -first
                    leads.append(((reach, len(shown), lead.changes, loop.activity, order), lead))
        return max(leads, key=lambda entry: entry[0])[1] if leads else None

    def _tracks(self, loop: Loop, start: int) -> Task[dict[int, list[_Track]]]:
        """The best account of each layer, by the look at which its take starts."""
        tracks = defaultdict(list)
        for variable in loop.variables():
            for take in islice(loop.takes([variable]), _MOST_TAKES):
                for layer in _changing_layers(variable, take):
                    found = yield from self._accounts(layer, take, loop, start)
                    if best := max(found, key=lambda track: track.merit, default=None):
                        tracks[take.first].append(best)
                yield Progress("Looking for its state", 0)
        return tracks

    def _accounts(self, layer: Layer, take: Take, loop: Loop, start: int) -> Task[list[_Track]]:
        right, points, tracks = self._right, layer.first_points(take), []
        size = len(layer.points(take.start[layer.variable]))
        is_flat = not any(row for row, _ in take.start[layer.variable]) and size > 0
        for glyphs in self._glyph_sets:
            if len((yield from right.cells(glyphs, start))) != size:
                continue
            ours = yield from right.first_cells(glyphs, start, _FIRST_FILLED_WITHIN)
            for placement in SYMMETRIES + FOLDS * is_flat if len(ours) == len(points) > 0 else ():
                placed = Layer(*layer[:2], glyphs, placement).laid_on(ours, points, right.width)
                if set(placed.placement.cells(points, right.width)) != ours:
                    continue
                may_float = right.puzzle.look.is_endless and size >= _BEYOND_CHANCE
                for floats, pace in product({False, may_float}, self._paces):
                    tried = placed._replace(floats=floats)
                    follower = Follower(take, [tried], right, pace)
                    followed = yield from follower.follow(start, loop.leaves_early)
                    if not (pace.leaps and followed.wrong and followed.changes < _BEYOND_CHANCE):
                        tracks.append(_Track(tried, pace, followed, size))
        return tracks

    def _joined(
        self, loop: Loop, first: int, earlier_part: int | None, tracks: list[_Track]
    ) -> Task[tuple[int, Lead] | None]:
        """How far the best layer of one take gets, and those that go with it."""
        tracks.sort(key=lambda track: track.promise, reverse=True)
        if not (best := next(filter(self._can_lead, tracks), None)):
            return None
        start, layers, joint = start_step(self._solved, earlier_part), [best.layer], best.followed
        for track in tracks:
            if any(track.layer.glyphs == layer.glyphs for layer in layers):
                continue
            if not self._can_join(track, best) or not (
                take := _take_at(loop, first, [*layers, track.layer])
            ):
                continue
            follower = Follower(take[1], [*layers, track.layer], self._right, best.pace)
            followed = yield from follower.follow(start, loop.leaves_early)
            if self._holds(followed) or not self._holds(track.followed):
                layers, joint = [*layers, track.layer], followed
        if not (take := _take_at(loop, first, layers)):
            return None
        if (yield from self._is_of_another_part(loop, take[1], best)):
            return None
        # A fault may be a slip, and so may a turn for a line break among the moves.
        may_slip = bool(joint.wrong) + joint.changes // _CHANGES_A_SLIP
        pace = best.pace._replace(keeps_count=joint.slips <= may_slip and not best.pace.leaps)
        at_end = self._holds(joint) and joint.wrong is not None
        lead = Lead(
            loop.name, take[0], earlier_part, layers, pace, at_end, joint.changes, self._is_right
        )
        return best.followed.reach * (best.followed.changes > 0), lead

    def _holds(self, followed: Followed) -> bool:
        last = self._right.last_step
        return not followed.wrong or (followed.wrong.step >= last and followed.changes > 1)

    def _can_lead(self, track: _Track) -> bool:
        changes, is_large = track.followed.changes, track.size >= _BEYOND_CHANCE
        if self._is_right:
            return self._holds(track.followed) and changes + is_large >= _BEYOND_CHANCE
        return is_large or changes >= _BEYOND_CHANCE or _is_plain_point(track)

    def _can_join(self, track: _Track, best: _Track) -> bool:
        """A layer that goes wrong counts only if the program does, and if it is no accident."""
        if self._holds(track.followed):
            return track.followed.changes > 0 and track.followed.reach + 1 >= best.followed.reach
        if self._is_right or track.followed.slips > 1:
            return False
        if track.layer.variable == best.layer.variable:
            is_alike = track.layer.placement == best.layer.placement
            return is_alike and (track.size >= _BEYOND_CHANCE or not self._holds(best.followed))
        return self._can_lead(track) and set(track.layer.glyphs).isdisjoint(best.layer.glyphs)

    def _is_of_another_part(self, loop: Loop, take: Take, best: _Track) -> Task[bool]:
        """Where both parts start alike, a right run of one looks like a wrong one of the other."""
        for part, right in self._rights.items():
            if part != self._part and not self._holds(best.followed):
                other = yield from Follower(take, [best.layer], right, best.pace).follow(
                    0, loop.leaves_early
                )
                if other.changes > best.followed.changes:
                    return True
        return False


def _is_plain_point(track: _Track) -> bool:
    """One cell can be laid on any other, but is seldom the same by chance."""
    placement = track.layer.placement
    is_plain = placement.offset == (0, 0) and placement.signs == (1, 1)
    return is_plain and track.size > 0 and not track.layer.floats


def _changing_layers(variable: str, take: Take) -> Iterator[Layer]:
    changes = (turn.changes.get(variable, []) for turn in take.turns)
    if not (changed := Counter(label for each in changes for label in each[2::3])):
        return
    counts = changed + Counter(take.start[variable].values())
    labels = [label for label, _ in counts.most_common(_MOST_LABELS) if label is not None]
    pieces = [label for label in labels if label not in GROUND_LABELS]
    yield from (Layer(variable, label) for label in labels if label not in ". " or not label)
    if len(pieces) > 1:
        yield Layer(variable, None)


def _take_at(loop: Loop, first: int, layers: list[Layer]) -> tuple[int, Take] | None:
    takes = enumerate(loop.takes({layer.variable for layer in layers}))
    return next(((index, take) for index, take in takes if take.first == first), None)
