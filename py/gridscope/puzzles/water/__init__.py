"""2018 day 17: water from a spring runs down through sand, and fills every basin of clay it meets.

Water does only two things. It falls, and where it is held up it spreads along its row. A row with
clay at both ends goes still, and holds up the water above it, which then spreads in its turn:

    ....+....
    .#|||||..      |  flowing water
    .#~~~#|..      ~  still water
    .#####|..

The puzzle defines only the end. Here the highest water that can move goes first, so that the
action works its way down.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from operator import le
from random import Random
from typing import Any, NamedTuple

from ...kits.shortcuts import shortcuts_in
from ...kits.tidy import tidy_numbers
from ...model.endings import Ending, Until
from ...model.grid import Cell, Frame, Rect
from ...model.look import Colour, Look, Piece
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.printing import Printing
from ...model.problem import Params
from ...model.puzzle import Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import Rules
from ...model.shapes import NUMBER, Lines, Shrinker, fewer_items, spaced
from ...model.words import counted, listed

SPRING_X = 500
MOST_X, MOST_Y, MOST_STEPS = 1000, 4000, 200_000

SAND, CLAY, FLOWING, STILL, SPRING = b".#|~+"

FALLS = Reason("scanned", "just reached")
SPREADS = Reason("scanned", "just reached")
WALLS = Reason("obstacle", "holds the water in")
SPILLS = Reason("stuck", "spills here", figure="spills", event="Water spills")
JOINS = Reason("resting", "joins other water", figure="joins", event="Streams join")


class Vein(NamedTuple):
    axis: str  # "x" if it runs down, at one x; "y" if it runs across
    at: int
    first: int
    last: int

    @property
    def rect(self) -> Rect:
        if self.axis == "x":
            return Rect(self.first, self.at, self.last + 1, self.at + 1)
        return Rect(self.at, self.first, self.at + 1, self.last + 1)


Scan = tuple[Vein, ...]


def bounds(scan: Sequence[Vein]) -> Rect:
    xs: list[int] = []
    ys: list[int] = []
    for axis, at, first, last in scan:
        if axis == "x":
            xs.append(at)
            ys += first, last
        else:
            ys.append(at)
            xs += first, last
    return Rect(min(ys), min(xs), max(ys) + 1, max(xs) + 1)


class Reservoir(Rules[Scan]):
    """Cells are numbered row after row."""

    walls, floors = bytes([CLAY]), bytes([CLAY, STILL])

    def start(self) -> None:
        self.clay = clay = bounds(self.given)
        left, right = min(clay.left, SPRING_X), max(clay.right, SPRING_X + 1)
        self.rect = Rect(0, left - 2, clay.bottom, right + 2)
        self.width = self.rect.width
        self.ground = bytearray([SAND]) * self.rect.area
        for vein in self.given:
            first, stride = self.number(vein.rect[:2]), self.width if vein.axis == "x" else 1
            length = self.length(vein)
            self.ground[first : first + length * stride : stride] = bytes([CLAY]) * length
        self.focus = (0, SPRING_X)
        self.spring = self.number(self.focus)
        self.ground[self.spring] = FLOWING
        self.restless = {self.spring}  # water that can fall or spread
        self.wet = self.still = 0
        self.news = ""

    def length(self, vein: Vein) -> int:
        return vein.last - vein.first + 1

    def number(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1] - self.rect.left

    def cell(self, number: int) -> Cell:
        return number // self.width, number % self.width + self.rect.left

    def below(self, number: int) -> int:
        """Under the lowest clay there is only sand."""
        under = number + self.width
        return self.ground[under] if under < len(self.ground) else SAND

    def step(self, why: Why) -> None:
        if self.restless:
            self.restless.remove(highest := min(self.restless))
            self.focus = self.cell(highest)
            (self.spread if self.below(highest) in self.floors else self.fall)(highest, why)

    def fall(self, top: int, why: Why) -> None:
        end, last_row = top, len(self.ground) - self.width
        while end < last_row and self.below(end) == SAND:
            end += self.width
            self.ground[end] = FLOWING
            self.wet += end >= self.clay.top * self.width
        if self.below(end) in self.floors:
            self.restless.add(end)
            how = "lands on clay" if self.below(end) == CLAY else "lands on still water"
        elif end < last_row:
            how = "joins water that flows already"
            why.tell(JOINS, self.cell(end))
        else:
            how = "leaves the scan"
        (y, x), to_y = self.cell(top), end // self.width
        self.news = f"water falls at x={x} from y={y} to y={to_y}, and {how}"
        stream = [(row, x) for row in range(y + 1, to_y + 1)]
        why.tell(FALLS, stream, detail="Water falls into it from above.")

    def reach(self, number: int, side: int) -> tuple[int, bool]:
        """How far water spreads to one side, and whether a wall stops it there."""
        while self.below(number) in self.floors:
            if self.ground[number + side] in self.walls:
                return number, True
            number += side
        return number, False

    def spread(self, start: int, why: Why) -> None:
        (left, left_wall), (right, right_wall) = self.reach(start, -1), self.reach(start, 1)
        row, is_held = range(left, right + 1), left_wall and right_wall
        y, x = self.cell(left)
        self.wet += self.ground.count(SAND, left, right + 1) * (y >= self.clay.top)
        self.ground[left : right + 1] = bytes([STILL if is_held else FLOWING]) * len(row)
        self.restless.difference_update(row)
        ends = (("left", left, left_wall), ("right", right, right_wall))
        spills = {side: end for side, end, is_walled in ends if not is_walled}
        if is_held:
            self.still += len(row)
            above = range(max(0, left - self.width), right + 1 - self.width)
            self.restless.update(number for number in above if self.ground[number] == FLOWING)
            how = "has clay at both ends, so it goes still"
        else:
            self.spill([end for end in spills.values() if self.below(end) == SAND])
            how = f"spills on the {listed([*spills])}, so it keeps flowing"
        self.news = f"water spreads at y={y} from x={x} to x={x + len(row) - 1}. That row {how}"
        why.tell(SPILLS, [*map(self.cell, spills.values())], detail="Nothing holds it up here.")
        if why.wants_details:
            why.tell(SPREADS, [*map(self.cell, row)], detail=f"Its row {how}.")
            walls = [left - 1] * left_wall + [right + 1] * right_wall
            why.tell(WALLS, [*map(self.cell, walls)])

    def spill(self, ends: list[int]) -> None:
        self.restless.update(ends)

    def ending(self) -> Ending:
        return Until(lambda: not self.restless, MOST_STEPS, "The water does not settle")

    def answer(self) -> int:
        return self.wet if self.part == 1 else self.still

    def frame(self) -> Frame:
        cells = self.ground.copy()
        cells[self.spring] = SPRING
        return Frame(self.rect, bytes(cells))

    def measures(self) -> Mapping[str, int]:
        return {"wet": self.wet, "still": self.still}

    def introduction(self) -> str:
        veins, clay = counted(len(self.given), "vein"), self.clay
        return f"a spring above {veins} of clay, from y={clay.top} to y={clay.bottom - 1}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        return f": {self.news}."

    def conclusion(self, why: Why) -> str:
        if self.part == 2:
            return (
                "No water can move. The flowing water would drain away, so only the still counts."
            )
        return (
            f"No water can move. From y={self.clay.top}, the highest clay, down to the lowest, "
            f"{self.still:,} cells hold still water and {self.wet - self.still:,} flowing water."
        )

    def describe(self, cell: Cell) -> str:
        is_above = cell[0] < self.clay.top and self.frame().at(cell) == chr(FLOWING)
        return "flowing water, not counted as it is above all clay" * is_above


class Veins(Lines[Vein]):
    @property
    def limits(self) -> str:
        return f"{super().limits}, x up to {MOST_X:,} and y up to {MOST_Y:,}"

    def read(self, paste: Paste, params: Params) -> tuple[Scan, Sequence[str]]:
        if tidy := self._tidy(paste):
            return tidy, ()
        lines, veins = list(islice(paste.lines(), self.most + 1)), []
        if len(lines) > self.most:
            raise InputError(f"The list is over the limit of {self.limits}.")
        for line in lines:
            axis = "y" if line.text.startswith("y") else "x"
            if not (fields := _PATTERNS[axis].fullmatch(line.text)):
                raise self._error(paste, line, _TOKENS[axis], is_last=line is lines[-1])
            veins.append(Vein(axis, *map(int, fields.groups())))
            if complaint := self.complaint(veins[-1], params):
                raise paste.error(complaint, line.start)
        return tuple(veins), ()

    def _tidy(self, paste: Paste) -> Scan:
        if not (numbers := tidy_numbers(paste, r"(?:x={}, y|y={}, x)={}\.\.{}", self.most)):
            return ()
        axes = [line[0] for line in paste.body.split("\n")]
        ats, firsts, lasts = (numbers[n::3] for n in range(3))
        scan = tuple(map(Vein._make, zip(axes, ats, firsts, lasts, strict=True)))
        is_within = _ALLOWED.union(bounds(scan)) == _ALLOWED
        return scan if is_within and all(map(le, firsts, lasts)) else ()

    def complaint(self, item: Vein, params: Params) -> str:
        top, left, bottom, right = item.rect
        if item.first > item.last:
            return f"The range {item.first}..{item.last} runs backwards."
        if top < 1:
            return "Clay lies below the spring, so its y is at least 1."
        if left < 0 or right > MOST_X + 1 or bottom > MOST_Y + 1:
            return f"This vein is beyond the limits: x from 0 to {MOST_X:,}, y up to {MOST_Y:,}."
        return ""

    def write(self, given: Scan) -> str:
        return "".join(f"{a}={at}, {_OTHER[a]}={first}..{last}\n" for a, at, first, last in given)

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (_fewer_vessels, fewer_items, _raised)


_ALLOWED = Rect(1, 0, MOST_Y + 1, MOST_X + 1)
_OTHER = {"x": "y", "y": "x"}
_TOKENS = {
    axis: [*map(spaced, (axis, "=", NUMBER, ",", other, "=", NUMBER, r"\.", r"\.", NUMBER))]
    for axis, other in _OTHER.items()
}
_PATTERNS = {axis: re.compile("".join(tokens)) for axis, tokens in _TOKENS.items()}


def vessels(scan: Scan) -> tuple[Scan, ...]:
    """Each floor with the walls that stand on its ends, and its lid; the highest first."""
    walls = {(vein.last, vein.at): vein for vein in scan if vein.axis == "x"}
    levels = {vein for vein in scan if vein.axis == "y"}
    found = []
    for floor in sorted(levels):
        left, right = walls.get((floor.at, floor.first)), walls.get((floor.at, floor.last))
        if left and right:
            lid = {floor._replace(at=left.first)} & levels
            found.append((left, right, floor, *lid))
    return tuple(found)


def _fewer_vessels(scan: Scan, part: int) -> Iterator[Scan]:
    for kept in fewer_items(vessels(scan), part):
        yield tuple(vein for vessel in kept for vein in vessel)


def _raised(scan: Scan, part: int) -> Iterator[Scan]:
    rows = bounds(scan).top - _HIGHEST_CLAY
    yield tuple(
        Vein(axis, at, first - rows, last - rows)
        if axis == "x"
        else Vein(axis, at - rows, first, last)
        for axis, at, first, last in scan
    )


MISTAKES = Mistakes()
_IN_THE_COUNT: dict[str, Any] = {"parts": (1,), "steps_right": True}


@MISTAKES.add(
    "counted-from-spring",
    "Water above the highest clay is counted",
    "Count from the smallest y of any clay. That is 1 in the example, but more in a real input.",
    {"from y=1": {"edges": {"top": 1}}, "with the spring": {"edges": {"top": 0}}},
    **_IN_THE_COUNT,
)
class CountedWithin(Reservoir):
    edges: Mapping[str, int] = {}

    def counted_part(self) -> Rect:
        return self.rect._replace(**self.edges)

    def answer(self) -> int:
        cells = self.frame().cut(self.counted_part()).cells
        return sum(map(cells.count, (FLOWING, STILL, SPRING)))


@MISTAKES.add(
    "outer-columns",
    "Water beside the outermost clay is not counted",
    "Only y is limited. Water can fall one column to the left or right of all the clay.",
    **_IN_THE_COUNT,
)
class OuterColumns(CountedWithin):
    def counted_part(self) -> Rect:
        return self.clay


@MISTAKES.add(
    "lowest-row",
    "The lowest row is not counted",
    "The row of the lowest clay counts too. Water stops mattering only below it.",
    **_IN_THE_COUNT,
)
class LowestRow(CountedWithin):
    def counted_part(self) -> Rect:
        return self.rect._replace(top=self.clay.top, bottom=self.clay.bottom - 1)


@MISTAKES.add(
    "half-still",
    "Water goes still against one wall, though its row spills on the other side",
    "Look both ways before you mark anything. A row is still only if it has clay at both ends.",
    parts=(2,),
)
class HalfStill(Reservoir):
    def spread(self, start: int, why: Why) -> None:
        super().spread(start, why)
        for side in (-1, 1):
            end, is_walled = self.reach(start, side)
            for number in range(start + side, end + side, side) if is_walled else ():
                self.ground[number] = STILL

    def answer(self) -> int:
        return self.ground.count(STILL)


@MISTAKES.add(
    "spreads-on-flowing",
    "A stream that meets flowing water spreads on top of it",
    "Only clay and still water hold water up. A stream that reaches flowing water just ends.",
)
class SpreadsOnFlowing(Reservoir):
    floors = bytes([CLAY, STILL, FLOWING])

    def reach(self, number: int, side: int) -> tuple[int, bool]:
        end, is_walled = super().reach(number, side)
        first = number - number % self.width
        return min(max(end, first), first + self.width - 1), is_walled  # Its grid ends there.


@MISTAKES.add(
    "water-as-wall",
    "Flowing water is taken for a wall",
    "Water spreads through cells that are wet already. Only clay ends a row.",
    {"": {"walls": bytes([CLAY, FLOWING, STILL])}},
)
class WaterAsWall(Reservoir):
    """The variant sets what counts as a wall."""


@MISTAKES.add(
    "one-spill",
    "Water that spills on both sides is followed on only one",
    "Both ends of a row can spill. Check that an `or`, an `and` or an early return skips neither.",
    {"the left": {"kept": slice(1)}, "the right": {"kept": slice(-1, None)}},
)
class OneSpill(Reservoir):
    kept = slice(1)

    def spill(self, ends: list[int]) -> None:
        super().spill(ends[self.kept])


@MISTAKES.add(
    "range-end",
    "The last cell of each vein is left out",
    "A range such as 2..7 holds both ends. Add 1 to its end.",
)
class RangeEnd(Reservoir):
    def length(self, vein: Vein) -> int:
        return vein.last - vein.first


_HIGHEST_CLAY, _GAP = 3, 2  # in a generated scan; the gap is the sand between two vessels


def generate(random: Random, depth: int) -> Scan:
    """Basins that do not touch. The larger ones may have a cup or a closed box in them."""
    reach, widest, tallest = min(110, depth // 3), min(28, 6 + depth // 2), min(18, 3 + depth // 3)
    taken, veins = [0] * (depth + tallest + 2 * _GAP), []  # a bit for each x
    for attempt in range(12 + depth // 3):
        width, height = random.randint(4, widest), random.randint(3, tallest)
        left = SPRING_X - random.randint(1, width - 2)
        top = random.randint(_HIGHEST_CLAY + 1, 7)
        if attempt:
            left, top = left + random.randint(-reach, reach), random.randrange(top, depth)
        span = (1 << width + 2 * _GAP) - 1 << left - _GAP
        if any(row & span for row in taken[top - _GAP : top + height + _GAP]):
            continue
        for y in range(top, top + height):
            taken[y] |= (1 << width) - 1 << left
        veins += _vessel(random, Rect(top, left, top + height, left + width), is_closed=False)
        if not attempt:
            # Many grids begin at the highest clay, so no water may spread above it.
            veins[0] = veins[0]._replace(first=top - 1)
        has_room_inside = width > 8 and height > 5
        if has_room_inside and random.random() < 0.6:
            x, y = left + random.randint(3, width - 6), top + random.randint(0, height - 6)
            right, bottom = random.randint(x + 3, left + width - 3), top + height - 3
            inner = Rect(y, x, random.randint(y + 3, bottom), right)
            veins += _vessel(random, inner, is_closed=random.random() < 0.5)
    return tuple(random.sample(veins, len(veins)))


def _vessel(random: Random, rect: Rect, is_closed: bool) -> list[Vein]:
    foot, right = rect.bottom - 1, rect.right - 1
    lower = 0 if is_closed or rect.height < 4 else random.choice((0, 0, 1, rect.height // 4))
    tops = random.sample((rect.top, rect.top + lower), 2)
    walls = [Vein("x", x, top, foot) for x, top in zip((rect.left, right), tops, strict=True)]
    return walls + [Vein("y", y, rect.left, right) for y in [foot] + [rect.top] * is_closed]


def is_typical(scan: Scan, outcomes: Outcomes) -> bool:
    """Programs often size their grid by the clay, and take the spring to be above it."""
    clay, is_whole = bounds(scan), sum(map(len, vessels(scan))) == len(scan)
    is_under_spring = clay.left < SPRING_X < clay.right - 1 and clay.top >= _HIGHEST_CLAY
    return is_whole and is_under_spring and all(end.answer for end in outcomes.values())


_CLAY, _SPRING = Colour("#9a5b34", "#b07a52"), Colour("#0b8f7a", "#5ff0d0")
_STILL, _FLOWING = Colour("#1f63c9", "#2f6fe0"), Colour("#5fbdf0", "#9adcff")
_FULL = "M0 0h16v16H0z"
_WAVE = "M0 8q4-4 8 0t8 0v1.6q-4 4-8 0t-8 0z"
_DROP = "M8 3q3.4 4.6 3.4 6.6a3.4 3.4 0 0 1-6.8 0Q4.6 7.6 8 3z"

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
x=495, y=2..7
y=7, x=495..501
x=501, y=3..7
x=498, y=2..4
x=506, y=1..2
x=498, y=10..13
x=504, y=10..13
y=13, x=498..504
"""

PUZZLE: Puzzle = Puzzle(
    shape=Veins("x={}, y={}..{} or y={}, x={}..{}", Vein, "veins", most=10_000),
    rules=Reservoir,
    parts=(
        Part("The cells that water reaches, from the highest clay to the lowest", "wet"),
        Part("The cells in which it stays when the spring runs dry", "still"),
    ),
    reasons=(FALLS, SPREADS, WALLS, SPILLS, JOINS),
    look=Look(
        {
            "#": Piece(
                "clay",
                _CLAY,
                ((_FULL, _CLAY), ("M0 7h16v1H0zM0 15h16v1H0z", Colour("#7f4828", "#8d5e3d"))),
            ),
            "~": Piece(
                "still water", _STILL, ((_FULL, _STILL), (_WAVE, Colour("#5b93e3", "#6399f2")))
            ),
            "|": Piece(
                "flowing water",
                _FLOWING,
                ((_FULL, _FLOWING), (_DROP, Colour("#d9f1fd", "#4da6de"))),
            ),
            "+": Piece("spring", _SPRING, (("M6 1h4v5h5v4h-5v5H6v-5H1V6h5z", _SPRING),)),
        },
        actors="|~",
        beacons="+",
        rows_in_view=180,
        ground_name="sand",
    ),
    generate=generate,
    real_size=1800,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES, "a scan of whole basins and boxes under the spring", is_typical, range(8, 60)
    ),
    charts=(("wet", "still"),),
    limits=f"{MOST_STEPS:,} falls and spreads",
    printing=Printing(spreads={"|~": ".", "~": "."}, landmark="#"),
)
