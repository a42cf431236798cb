"""2022 day 9: a head drags a rope of knots about, and the last knot leaves a trail.

Each knot looks only at the one before it. Once they no longer touch, it moves one cell on each
axis on which they differ. Only a knot that follows a diagonal move meets the third case:

    .....    .....        ..H    ..H        ..1    ..1
    .T.H. -> ..TH.        ... -> ..T        ... -> .2.
    .....    .....        .T.    ...        2..    ...
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from ...kits.shortcuts import shortcuts_in
from ...kits.tidy import tidy_items
from ...model.endings import After, Ending
from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Frame, Rect, ahead
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.mistakes import Mistakes
from ...model.paste import BLANKS, InputError, Line, Paste
from ...model.printing import Printing
from ...model.problem import Params
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why, counting
from ...model.rules import Rules
from ...model.shapes import Shape, Shrinker, fewer_items
from ...model.words import capitalised, counted

MOST_MOTIONS, MOST_MOVES, MOST_CELLS, LONGEST_SIDE = 50_000, 250_000, 4_000_000, 5000
LONGEST_REAL_MOTION = 19
_MOTIONS_AROUND = 8  # that are shown beside the one being made

START = (0, 0)
WAYS = {"R": RIGHT, "L": LEFT, "U": UP, "D": DOWN}
WAY_NAMES = {RIGHT: "right", LEFT: "left", UP: "up", DOWN: "down"}
ROPES = {1: "HT", 2: "H123456789"}  # by part
KNOTS = "HT123456789"
NAMES = {"H": "the head", "T": "the tail"} | {digit: f"knot {digit}" for digit in "123456789"}

LEADS = Reason("moved", "moved")
FOLLOWS = Reason(
    "moved", "moved", counting("knot follows", "knots follow", "no knot has to follow"), "following"
)
CUTS_CORNER = Reason(figure="gaps of two both ways", event="Gap of two both ways")
RESTS = Reason()


class Motion(NamedTuple):
    letter: str
    cells: int


Motions = tuple[Motion, ...]


def ground_of(motions: Motions) -> Rect:
    """Where the head goes. No knot can get outside that."""
    rows = [0, *accumulate([n if way == "D" else -n for way, n in motions if way in "DU"])]
    columns = [0, *accumulate([n if way == "R" else -n for way, n in motions if way in "RL"])]
    return Rect(min(rows), min(columns), max(rows) + 1, max(columns) + 1)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Rope(Rules[Motions]):
    def start(self) -> None:
        self.moves = "".join(letter * cells for letter, cells in self.given)
        self.motion_ends = tuple(accumulate(cells for _, cells in self.given))
        self.glyphs = ROPES[self.part]
        self.knots = [START] * self.length()
        self.ground = ground_of(self.given)
        self.trail, self.visited = bytearray(b"." * self.ground.area), 0
        self.visit(START)

    def length(self) -> int:
        return len(self.glyphs)

    def step(self, why: Why) -> None:
        knots, self.before = self.knots, tuple(self.knots)
        self.heading = WAYS[self.moves[self.steps - 1]]
        why.tell(LEADS, knots[0], self.heading, "The head moves to {to}.")
        knots[0] = ahead(knots[0], self.heading)
        for n in range(1, len(knots)):
            down, right = knots[n - 1][0] - knots[n][0], knots[n - 1][1] - knots[n][1]
            if -1 <= down <= 1 and -1 <= right <= 1:
                if why.wants_details and knots[n] not in knots[:n]:
                    why.tell(RESTS, knots[n], detail=self.reason(n, "still touches", "stays"))
                continue
            way, detail = self.pull(n, down, right), ""
            if why.wants_details:
                gap = f"is {_spelt((-down, -right))} from"
                detail = self.reason(n, gap, f"moves {_spelt(way)}")
            why.tell(FOLLOWS, knots[n], way, detail)
            if abs(down) == abs(right):
                why.tell(CUTS_CORNER, knots[n])
            knots[n] = ahead(knots[n], way)
        self.visit(knots[-1])

    def pull(self, n: int, down: int, right: int) -> Cell:
        """How far a knot moves, when the one before it is so far off."""
        return sign(down), sign(right)

    def visit(self, cell: Cell) -> None:
        index = (cell[0] - self.ground.top) * self.ground.width + cell[1] - self.ground.left
        self.visited += self.trail[index] != ord("#")
        self.trail[index] = ord("#")

    def ending(self) -> Ending:
        return After(len(self.moves))

    def answer(self) -> int:
        return self.visited

    def frame(self) -> Frame:
        return Frame(self.ground, bytes(self.trail)).painted([(START, "s"), *self.drawn_knots()])

    def drawn_knots(self) -> list[tuple[Cell, str]]:
        """The head last, as a knot covers those behind it."""
        return [*zip(self.knots, self.glyphs, strict=False)][::-1]

    def covered(self) -> list[tuple[Cell, str]]:
        trail = Frame(self.ground, bytes(self.trail))
        return [(at, trail.at(at)) for at in (START, *self.knots)] + self.drawn_knots()

    def reason(self, n: int, lies: str, does: str) -> str:
        knot, leader = NAMES[self.glyphs[n]], NAMES[self.glyphs[n - 1]]
        return f"{capitalised(knot)} {lies} {leader}, so it {does}."

    def measures(self) -> Mapping[str, int]:
        return {"cells visited": self.visited}

    def introduction(self) -> str:
        return (
            f"{len(self.knots)} knots on one cell, and {counted(len(self.given), 'motion')} to go"
        )

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        return f": the head goes {WAY_NAMES[self.heading]}, and {why.summary()}."

    def conclusion(self, why: Why) -> str:
        last = capitalised(NAMES[self.glyphs[-1]])
        return f"{last} has been on {counted(self.visited, 'cell')}, counting the start."

    def instructions(self) -> tuple[str, str, str]:
        def spelt(first: int, end: int) -> str:
            return "".join(
                f" {letter}{cells} " for letter, cells in self.given[max(0, first) : end]
            )

        now = bisect_left(self.motion_ends, self.steps) if self.steps else -1
        before, after = spelt(now - _MOTIONS_AROUND, max(0, now)), now + 1 + _MOTIONS_AROUND
        return before, spelt(now, now + 1), spelt(now + 1, after)

    def describe(self, cell: Cell) -> str:
        here = [NAMES[glyph] for at, glyph in self.drawn_knots()[::-1] if at == cell]
        return f"{here[0]}, on top of {counted(len(here) - 1, 'knot')}" if here[1:] else ""


def _spelt(way: Cell) -> str:
    """For example "2 up and 1 left"."""
    axes = ((abs(way[0]), (sign(way[0]), 0)), (abs(way[1]), (0, sign(way[1]))))
    return " and ".join(f"{far} {WAY_NAMES[side]}" for far, side in axes if far)


def as_printed(rope: Rope, theirs: Frame) -> Frame:
    """Logs show the knots, the trail or both, with or without the start. Knots may be #, 9 a T."""
    start = [(START, "s")] * (b"s" in theirs.cells)
    bare, trail = Frame.drawn(rope.ground, start), Frame(rope.ground, bytes(rope.trail))
    hashes = theirs.cells.count(b"#")
    if not hashes or any(glyph in theirs.cells for glyph in KNOTS.encode()):
        last = "T" if b"T" in theirs.cells else "9"
        knots = ((knot, glyph.replace("9", last)) for knot, glyph in rope.drawn_knots())
        return (trail.painted(start) if hashes else bare).painted(knots)
    trail = trail.painted(start)
    if hashes > len(rope.knots) or trail.cropped().rows() == theirs.cropped().rows():
        return trail
    return bare.painted((knot, "#") for knot in rope.knots)


class MotionList(Shape[Motions]):
    _FORM = re.compile(f"(?:([RLUD])[{BLANKS}]*([0-9]{{1,9}})?)?")

    @property
    def limits(self) -> str:
        return (
            f"{MOST_MOTIONS:,} motions and {MOST_MOVES:,} moves, "
            f"on ground of {MOST_CELLS:,} cells, at most {LONGEST_SIDE:,} a side"
        )

    def read(self, paste: Paste, params: Params) -> tuple[Motions, Sequence[str]]:
        lines = islice(paste.lines(), MOST_MOTIONS + 1)
        tidy = tidy_items(paste, _tidy_motion, MOST_MOTIONS)
        motions = tidy or tuple(self._motion(paste, line) for line in lines)
        if len(motions) > MOST_MOTIONS or sum(map(itemgetter(1), motions)) > MOST_MOVES:
            raise InputError(f"The list is too long. The limit is {self.limits}.")
        ground = ground_of(motions)
        if ground.area > MOST_CELLS or max(ground.height, ground.width) > LONGEST_SIDE:
            size = f"{ground.height:,} × {ground.width:,}"
            raise InputError(f"The head ranges over {size} cells. The limit is {self.limits}.")
        return motions, ()

    def _motion(self, paste: Paste, line: Line) -> Motion:
        form = self._FORM.match(line.text)
        assert form  # All of it is optional, so that it shows how far the line is right.
        expected = "each line holds R, L, U or D, and then a number."
        if form.end() < len(line.text):
            raise paste.stray(line.end - len(line.text[form.end() :].lstrip(BLANKS)), expected)
        if not form[2]:
            raise paste.error(f"This line stops early: {expected}", line.end)
        return Motion(form[1], int(form[2]))

    def write(self, given: Motions) -> str:
        return "".join(f"{letter} {cells}\n" for letter, cells in given)

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (fewer_items, _shorter_motions)

    def size(self, given: Motions) -> int:
        return sum(LONGEST_REAL_MOTION + cells for _, cells in given)


def _tidy_motion(line: str) -> Motion | None:
    return Motion(line[0], int(line[2:])) if re.fullmatch("[RLUD] [0-9]{1,9}", line) else None


def _shorter_motions(motions: Motions, part: int) -> Iterator[Motions]:
    for n, (letter, cells) in enumerate(motions[:_MOTIONS_AROUND]):
        for fewer in sorted({cells // 2, cells - 1} - {0}):
            yield (*motions[:n], Motion(letter, fewer), *motions[n + 1 :])


MISTAKES = Mistakes()


@MISTAKES.add(
    "two-both-ways",
    "A knot that is two cells off on both axes is put in line with its leader",
    "That gap arises only with three knots or more. The knot then moves one cell diagonally.",
    {
        "into its row": {"into_row": True},
        "into its column": {"into_row": False},
    },
    parts=(2,),
)
class TwoBothWays(Rope):
    into_row = True

    def pull(self, n: int, down: int, right: int) -> Cell:
        if abs(right) > 1 if self.into_row else abs(down) < 2:
            return down, right - sign(right)
        return down - sign(down), right


@MISTAKES.add(
    "leaders-old-cell",
    "A knot moves to the cell that its leader has just left",
    "That holds only behind the head, which never moves diagonally. Move each knot one cell "
    "towards its leader on each axis on which they differ.",
    parts=(2,),
)
class LeadersOldCell(Rope):
    def pull(self, n: int, down: int, right: int) -> Cell:
        return ahead(self.before[n - 1], self.before[n], -1)


@MISTAKES.add(
    "one-digit",
    "Only the first digit of a number is read",
    "The first example has no number above 9, but a real input has. Read the rest of the line.",
    examples=lambda: ("R 12\n",),
)
class OneDigit(Rope):
    def start(self) -> None:
        self.given = tuple(Motion(letter, int(str(cells)[0])) for letter, cells in self.given)
        super().start()


@MISTAKES.add(
    "wrong-length",
    "The rope has the wrong number of knots",
    "It has ten in all: the head, and nine that follow it.",
    {"nine": {"count": 9}, "eleven": {"count": 11}},
    parts=(2,),
)
class WrongLength(Rope):
    count = 9

    def length(self) -> int:
        return self.count


@MISTAKES.add(
    "once-a-line",
    "The tail's cell is recorded only at the end of each line",
    "Record it after every single move of the head.",
)
class OnceALine(Rope):
    def visit(self, cell: Cell) -> None:
        ends = self.motion_ends
        if not self.steps or ends[bisect_left(ends, self.steps)] == self.steps:
            super().visit(cell)


@MISTAKES.add(
    "start-left-out",
    "The starting cell is not counted",
    "If you record the tail only when it moves, record its start before the first move.",
    steps_right=True,
)
class StartLeftOut(Rope):
    came_back = False

    def visit(self, cell: Cell) -> None:
        self.came_back |= cell == START and self.visited > 1
        super().visit(cell)

    def answer(self) -> int:
        return self.visited - (not self.came_back)


@MISTAKES.add(
    "joined-keys",
    "The two coordinates are joined into a key with nothing between them",
    "Then 1,11 and 11,1 are both 111. Put a comma between them, or use a pair.",
    {
        f"{order} first, y grows {WAY_NAMES[way]}wards": {"key": key, "y_sign": way[0]}
        for order, key in (("x", "{x}{y}"), ("y", "{y}{x}"))
        for way in (UP, DOWN)
    },
    examples=lambda: ("R 1\nU 19\nU 9\nR 10\nD 19\nD 19\nD 18\nL 10\nU 19\nU 19\n",),
    steps_right=True,
)
class JoinedKeys(Rope):
    key, y_sign = "{x}{y}", 1

    def answer(self) -> int:
        trail = Frame(self.ground, bytes(self.trail)).find("#")
        return len({self.key.format(x=x, y=self.y_sign * y) for y, x in trail})


def generate(random: Random, count: int) -> Motions:
    """As in a real input, the motions grow longer as the list goes on."""
    longest = (2 + (LONGEST_REAL_MOTION - 2) * n // (count - 1) for n in range(count))
    return tuple(Motion(random.choice("RLUD"), random.randint(1, most)) for most in longest)


def is_typical(motions: Motions, outcomes: Outcomes) -> bool:
    """As in real inputs, a motion has one or two digits."""
    return all(0 < cells < 100 for _, cells in motions)


_HEAD, _START = Colour("#d6301f", "#ff7a5c"), Colour("#168a4f", "#52e08f")
_TRAIL, _EYES = Colour("#7fa6d9", "#3f68a8"), Colour("#ffffff", "#2a0d06")
_FIBRE, _LAST = Colour("#d98e1f", "#f0b64d"), Colour("#4326a8", "#d2b8ff")


def _knot(glyph: str) -> Piece:
    """It has a pip for each step of its number, as a die has."""
    colour, number = _LAST if glyph in "T9" else _FIBRE, int(glyph.replace("T", "0"))
    pairs = ((-1, -1), (1, -1), (1, 0), (0, 1))[: number // 2]
    pips = [(0, 0)] * (number % 2) + [(x * side, y * side) for x, y in pairs for side in (1, -1)]
    face = "".join(disc(8 + 3.1 * x, 8 + 3.1 * y, 1.15) for x, y in pips)
    return Piece(
        NAMES[glyph].removeprefix("the "), colour, ((disc(8, 8, 7), colour), (face, _EYES))
    )


# Both by Eric Wastl, from Advent of Code.
EXAMPLE = "R 4\nU 4\nL 3\nD 1\nR 4\nD 1\nL 5\nR 2\n"
LARGER_EXAMPLE = "R 5\nU 8\nL 8\nD 3\nR 17\nD 10\nL 25\nU 20\n"

PUZZLE = Puzzle(
    shape=MotionList(),
    rules=Rope,
    parts=(
        Part("The cells that the tail of a rope of two knots visits", "cells visited"),
        Part("The cells that the last of ten knots visits", "cells visited"),
    ),
    reasons=(LEADS, FOLLOWS, CUTS_CORNER, RESTS),
    look=Look(
        {
            "#": Piece("visited", _TRAIL, (("M2 2h12v12H2z", _TRAIL),)),
            "s": Piece("start", _START, ((polygon((8, 1), (15, 8), (8, 15), (1, 8)), _START),)),
            **{glyph: _knot(glyph) for glyph in KNOTS[1:]},
            "H": Piece(
                "head",
                _HEAD,
                ((disc(8, 8, 7.5), _HEAD), (disc(5.3, 5, 1.5) + disc(10.7, 5, 1.5), _EYES)),
            ),
        },
        actors=KNOTS,
        hero="H",
        beacons="s987654321T",
        ground="endless",
    ),
    generate=generate,
    real_size=2000,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE), Sample("Larger example", LARGER_EXAMPLE, 2)),
    probing=lambda: Probing(
        MISTAKES, "a list of motions of one or two digits, none of them 0", is_typical, range(4, 40)
    ),
    step_name="move",
    charts=(("cells visited",),),
    more_events=(
        Event("A new cell", lambda f: lambda s: f["cells visited"][s] > f["cells visited"][s - 1]),
    ),
    printing=Printing(
        steps_per_turn=0,
        alike=KNOTS[1:],
        like=as_printed,
        glyphs="#s" + KNOTS,
        covered=Rope.covered,
        chains=ROPES,
        aids="s",
    ),
)
