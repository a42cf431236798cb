"""How far the right run bears out each way to read one layer.

A right run must agree throughout, so any reading may be tried on it. On a wrong run the reading
that gets furthest may only be the luckiest, so there the plain ones count for more.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from ...model.grid import Cell
from ...model.tasks import Task
from .following import Followed, Follower, Pace, Wrong
from .layers import Layer, Placement, RightLayers, TheirLayer
from .placing import BEYOND_CHANCE
from .trace import BITS, Loop, Take, index_in, spelt
from .ways import Ways

CHANGES_A_SLIP = 20  # One misfit of turns and steps is allowed in so many changes.
LONG_WALK = 10  # right moves of one piece

_LIKE_A_STEP = 0.3  # of the cells that a wrong turn changes, and that our step does
_NEARLY_OUR_STEP = 0.7
_ROCKS = 5  # one of each shape
_LEAPS_A_STEP = 3  # It takes so many right states, if a turn may make any number of steps.


class Misstep(NamedTuple):
    """The cells that change in the first wrong step."""

    theirs: int = 0
    ours: int = 0
    both: int = 0

    @property
    def likeness(self) -> float:
        return 2 * self.both / (self.theirs + self.ours or 1)

    @property
    def is_nearly_right(self) -> bool:
        return self.likeness >= _NEARLY_OUR_STEP

    @property
    def is_like_a_step(self) -> bool:
        return self.likeness >= _LIKE_A_STEP or self.theirs == self.ours > 0


class Track(NamedTuple):
    layer: Layer
    pace: Pace
    followed: Followed
    size: int  # the cells that show it to lie as ours do
    fixed: list[Layer]  # what a pile rests on
    proofs: int  # its right states, less those that luck may account for
    reach: int  # the last step that those vouch for
    misstep: Misstep

    @property
    def merit(self) -> tuple[float, ...]:
        layer, is_plain = self.layer, self.layer.placement.offset == (0, 0)
        plainness = not layer.floats, bool(self.fixed), is_plain
        fit = self.proofs, self.pace.is_steady, not self.followed.wrong
        return *fit, *plainness, self.misstep.likeness

    @property
    def is_beyond_chance(self) -> bool:
        return max(self.size, self.proofs) >= BEYOND_CHANCE

    @property
    def is_flawless(self) -> bool:
        return self.proofs > 0 and not (self.followed.wrong or self.followed.slips)

    @property
    def is_on_time(self) -> bool:
        return self.followed.slips <= 1 + self.followed.changes // CHANGES_A_SLIP

    @property
    def promise(self) -> tuple[float, ...]:
        """A layer can stay right for long just by standing still."""
        reach = self.reach * (self.proofs > 0)
        return reach, self.size, self.proofs, self.misstep.likeness

    @property
    def is_plain_point(self) -> bool:
        """One cell can be laid on any other, but is seldom the same by chance."""
        placement = self.layer.placement
        is_plain = placement.signs == (1, 1) and not placement.is_shifted
        return is_plain and self.size > 0 and not self.layer.floats

    def lies_as(self, grids: Mapping[str, Placement]) -> bool:
        """A few cells of a variable cannot lie otherwise than many of them do."""
        way = self.layer.placement
        return self.size >= BEYOND_CHANCE or grids.get(self.layer.variable, way) == way

    def may_go_with(self, other: "Track", grids: Mapping[str, Placement]) -> bool:
        """A cell or two that go wrong would fit better if turned, or if they might leap."""
        mine, theirs = self.layer.placement, other.layer.placement
        is_turned_alike = (mine.swaps, mine.signs) == (theirs.swaps, theirs.signs)
        is_alike = mine == theirs or (is_turned_alike and other.size >= BEYOND_CHANCE)
        is_laid = self.size >= BEYOND_CHANCE or self.layer.variable in grids
        return self.pace == other.pace and (is_alike or is_laid)


class Tracker:
    def __init__(self, right: RightLayers, is_right: bool) -> None:
        """`is_right` says whether the program gives this part's answer for this input."""
        self._right, self._is_right = right, is_right
        self.ways = Ways(right, is_right)
        look, printing = right.puzzle.look, right.puzzle.printing
        self._is_changing = look.ground == "changing"
        # Where cells change and change back, some make two steps in a turn.
        strides = {1, printing.steps_per_turn or 1, 1 if look.hero or printing.pile else 2}
        self._paces = [Pace(each) for each in sorted(strides) if each <= max(1, right.last_step)]
        self._paces += [Pace(leaps=True)] * (not printing.steps_per_turn or bool(printing.trail))
        self._paces += [Pace(waits=True)] * (not self._is_changing)

    def tracks(self, layer: Layer, take: Take, loop: Loop, step: int) -> Task[list[Track]]:
        """Of a take that starts at this step."""
        tracks, ways = [], (yield from self.ways.of(layer, take, step))
        for (placed, size, fixed), pace in product(ways, self._paces):
            if pace.waits and (size < BEYOND_CHANCE or self.ways.may_start_wrong):
                continue  # One cell that scans the board passes through every state.
            for tried in self.ways.origins(placed, take, size, pace.stride):
                follower = Follower(take, [tried], self._right, pace)
                followed = yield from follower.follow(step, loop.leaves_early)
                proofs, reach, misstep = followed.changes, followed.reach, Misstep()
                if pace.waits and not BEYOND_CHANCE <= followed.changes < 2 * followed.slips:
                    continue
                if pace.leaps and followed.changes > max(LONG_WALK, 2 * followed.slips):
                    continue  # Most of its turns make one step, so the others skip a cell.
                if pace.leaps and proofs < BEYOND_CHANCE and followed.wrong and self._is_right:
                    continue
                if not self._is_right:
                    proofs, reach = self._less_luck(tried, pace, followed, step)
                if followed.wrong and not self._is_right:
                    misstep = yield from self._misstep(tried, take, followed.reach, followed.wrong)
                track = Track(tried, pace, followed, size, fixed, proofs, reach, misstep)
                if not (self._is_far_fetched(track) or self._is_out_of_order(track, loop)):
                    tracks.append(track)
        if self._right.is_tower and not (self._is_right or layer.variable.startswith(BITS)):
            # A few rocks land right by luck, in a shaft that is shifted or mirrored.
            lucky = [way for way, *_ in ways[1:] if way.role == "gains"]
            tracks = [each for each in tracks if each.layer not in lucky or each.proofs >= _ROCKS]
        # What has made many steps one at a time does not leap, so its leap is a fault.
        walks = any(each.pace.is_steady and each.proofs >= LONG_WALK for each in tracks)
        return [each for each in tracks if not (walks and each.pace.leaps)]

    def _less_luck(
        self, layer: Layer, pace: Pace, followed: Followed, start: int
    ) -> tuple[int, int]:
        """The right states that count in a wrong run, and the last step that they vouch for."""
        proofs, puzzle = followed.changes, self._right.puzzle
        # Luck does not leap from corner to corner without a miss.
        is_sure = puzzle.printing.turns_on_spot and proofs >= BEYOND_CHANCE and not followed.wrong
        if pace.leaps and not is_sure:
            proofs //= _LEAPS_A_STEP
        elif not self._right.chain or puzzle.look.hero in layer.glyphs:
            return proofs, followed.reach
        # The rest of a chain stands still for long, as does many a variable.
        is_enough = proofs >= (LONG_WALK if self._right.chain else BEYOND_CHANCE)
        return proofs, followed.reach if is_enough else start + proofs

    def _is_far_fetched(self, track: Track) -> bool:
        """An unusual reading needs more than a start to speak for it."""
        layer, wrong, is_near = track.layer, track.followed.wrong, track.misstep.is_nearly_right
        if track.pace.stride == 2 and wrong and not self._is_changing:
            return track.proofs < LONG_WALK  # One kind of piece may skip wrong steps by luck.
        if track.size <= 1 and layer.placement.is_shifted and not self._is_right:
            # The cell beside a walker moves as it does, until one of them meets a wall.
            return bool(self._right.height) and track.proofs < 2 * LONG_WALK
        if track.proofs or not wrong:
            return False
        if track.pace.stride == 2:
            return not is_near
        return layer.label == "0" and "0" not in layer.glyphs and wrong.turn >= 0 and not is_near

    def _is_out_of_order(self, track: Track, loop: Loop) -> bool:
        """The pieces of a chain move much alike, so for a while each passes for another."""
        name, glyphs, chain = track.layer.variable, track.layer.glyphs, self._right.chain
        if not chain or self._is_right:
            return False
        puzzle = self._right.puzzle
        if spelt(name) == name or index_in(name) == -1:
            is_head, is_tail = (end in name.lower() for end in ("head", "tail"))
            return is_head != is_tail and (glyphs != chain[0] if is_head else chain[0] in glyphs)
        is_sure = track.proofs >= LONG_WALK and track.is_flawless
        listed = [index_in(each) or 0 for each in loop.variables() if spelt(each) == spelt(name)]
        length = max(listed) + 1
        may_lack_first = length not in map(len, puzzle.printing.chains.values())
        if (index := index_in(name)) is None:
            return not (is_sure or may_lack_first or length == len(chain))  # the other part's
        meant = {each for each in glyphs if each in chain or each not in puzzle.look.actors}
        places = chain[index : index + 1 + may_lack_first]
        if is_sure:  # It may be listed from its tail, or serve both parts.
            places += chain[::-1][index : index + 1] if length == len(chain) else chain
        return meant not in [{each} for each in places]

    def _misstep(self, layer: Layer, take: Take, reach: int, wrong: Wrong) -> Task[Misstep]:
        theirs, last = TheirLayer(layer, take, self._right), self._right.last_step
        for turn in take.turns[: wrong.turn + 1]:
            theirs.take(turn)
        before: set[Cell] = set()  # A start that is wrong is held to ours as a whole.
        if wrong.turn >= 0:
            before |= yield from self._right.cells(layer.glyphs, reach)
        made = before ^ (yield from theirs.seen_at(min(wrong.step, last)))
        due = before ^ (yield from self._right.cells(layer.glyphs, min(wrong.step, last)))
        return Misstep(len(made), len(due), len(made & due))
