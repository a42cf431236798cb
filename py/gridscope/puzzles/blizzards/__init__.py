"""2022 day 24: an expedition crosses a valley full of blizzards, which wrap around.

The blizzards take no notice of it. So there is no need to follow routes one by one: keep the set of
all the cells in which it can be, let that spread by one, and take away what the blizzards cover.

    #E####        #E####        #E####
    #..<.#  --->  #E<..#  --->  #<E..#
    #>...#        #.>..#        #E.>.#
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import pairwise
from operator import or_
from random import Random
from typing import NamedTuple

from ...kits.cells import Board, Cells
from ...kits.shortcuts import shortcuts_in
from ...model.endings import Ending, Until
from ...model.grid import ARROWS, COMPASS, EMPTY, Cell, Direction, Frame, Rect, ahead, opposite
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.printing import Printing
from ...model.problem import Params
from ...model.puzzle import STEPS, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import STILL, Reason, Record, Why
from ...model.rules import Rules
from ...model.shapes import Edit, Grid
from ...model.words import counted, listed

MOST_MINUTES = 10_000
WINDS, OVERLAPS = "".join(ARROWS), "234"
TRIPS = ("to the exit", "back to the entrance", "to the exit again")

SAFE, COVERED = Reason(), Reason()
DEAD_END = Reason("obstacle", "dead end")
ARRIVES = Reason("scanned", "the goal, or one best route", figure="arrivals", event="Arrival")
ROUTE = Reason("moved", "a move of that route")


class Past(NamedTuple):
    """Where the expedition could be when a minute began, and in the minutes before."""

    reach: Cells
    earlier: "Past | None"


def gaps(valley: Frame) -> tuple[Cell, Cell]:
    """The entrance and the exit."""
    last = valley.cells.rindex(EMPTY.encode())
    return next(valley.find(EMPTY)), divmod(last, valley.rect.width)


class Blizzards(Rules[Frame]):
    moves: tuple[Direction, ...] = (STILL, *COMPASS)

    def start(self) -> None:
        self.board = board = Board(self.ground())
        self.walls, self.windy = board.cells(self.given, "#"), board.rectangle(self.wind_ground())
        self.winds = {wind: board.cells(self.given, wind) for wind in WINDS}
        self.gaps = gaps(self.given)
        self.reach, self.goal = map(self.only, self.gaps)
        self.trip = 0
        self.past: Past | None = None

    def ground(self) -> Rect:
        return self.given.rect

    def wind_ground(self) -> Rect:
        return self.given.rect.grown(-1)

    def only(self, cell: Cell) -> Cells:
        return self.board.rectangle(Rect.around([cell]))

    def step(self, why: Why) -> None:
        if self.reach & self.goal:
            self.turn_back()
        before, self.past = self.reach, Past(self.reach, self.past)
        self.blow()
        safe = ~(self.walls | self.covered())
        self.reach = self.spread(before) & safe
        why.tell(ARRIVES, self.reach & self.goal)
        if why.wants_details:
            why.tell(SAFE, self.reach, detail=partial(self.ways_in, before))
            why.tell(COVERED, self.covered(), detail=partial(self.winds_on, self.spread(before)))
            trapped = "The expedition could be here, but had no safe cell to go to."
            why.tell(DEAD_END, before - self.spread(safe), detail=trapped)

    def turn_back(self) -> None:
        """It can wait in a gap for ever, so no later arrival is better than the first."""
        self.trip += 1
        self.reach, self.goal = self.goal, self.only(self.gaps[1 - self.trip % 2])

    def blow(self) -> None:
        ground = self.wind_ground()
        for wind, (down, right) in ARROWS.items():
            moved = self.winds[wind].shifted((down, right)) & self.windy
            # Only those that are about to leave at one side can be moved this far to the other.
            across = down * (1 - ground.height), right * (1 - ground.width)
            self.winds[wind] = moved | (self.winds[wind].shifted(across) & self.windy)

    def covered(self) -> Cells:
        return reduce(or_, self.winds.values())

    def spread(self, cells: Cells) -> Cells:
        return reduce(or_, map(cells.shifted, self.moves))

    def is_over(self) -> bool:
        return self.trip == (0 if self.part == 1 else 2) and bool(self.reach & self.goal)

    def ending(self) -> Ending:
        def state() -> object:
            return self.reach, self.trip, *self.winds.values()

        return Until(self.is_over, MOST_MINUTES, "The expedition never gets through", state)

    def answer(self) -> int:
        return self.steps

    def frame(self) -> Frame:
        at_least = [self.board.all, *[self.board.none] * 5]  # the cells with so many blizzards
        for cells in self.winds.values():
            at_least[1:] = (more | (fewer & cells) for fewer, more in pairwise(at_least))
        layers = {wind: cells - at_least[2] for wind, cells in self.winds.items()}
        layers |= {digit: at_least[int(digit)] - at_least[int(digit) + 1] for digit in OVERLAPS}
        layers = {glyph: cells - self.reach - self.walls for glyph, cells in layers.items()}
        return self.board.frame(layers | {"#": self.walls, "E": self.reach})

    def measures(self) -> Mapping[str, int]:
        return {"cells within reach": len(self.reach)}

    def route(self) -> list[Cell]:
        """One cell for each minute, found backwards from the goal."""
        cells, past = list(self.goal), self.past
        while past:
            sources = (ahead(cells[-1], way) for way in self.moves)
            cells.append(next(cell for cell in sources if cell in past.reach))
            past = past.earlier
        return cells[::-1]

    def ways_in(self, before: Cells, cell: Cell) -> str:
        sides = [f"the {COMPASS[way]}" for way in COMPASS if ahead(cell, way) in before]
        ways = ["by waiting"] * (cell in before) + [f"from {side}" for side in sides]
        return f"No blizzard ends the minute here. The expedition can be here {listed(ways)}."

    def winds_on(self, near: Cells, cell: Cell) -> str:
        def source(way: Direction) -> str:
            wraps = ahead(cell, way, -1) not in self.windy
            return f"the {COMPASS[opposite(way)]}{' (wrapping around)' * wraps}"

        sources = [source(ARROWS[wind]) for wind in WINDS if cell in self.winds[wind]]
        blows = "A blizzard blows" if len(sources) == 1 else "Blizzards blow"
        bars = " But for that, the expedition could be here now." * (cell in near)
        return f"{blows} in from {listed(sources)}.{bars}"

    def introduction(self) -> str:
        blizzards = counted(sum(map(len, self.winds.values())), "blizzard")
        return f"the expedition waits at the entrance to a valley with {blizzards}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        trip = f", on the way {TRIPS[self.trip]}" * (self.part == 2)
        cells = f"any of {len(self.reach):,} cells" if len(self.reach) > 1 else "one cell only"
        dead_ends = f", after {counted(n, 'dead end')}" if (n := why.count(DEAD_END)) else ""
        arrives = " It can have arrived." * why.count(ARRIVES)
        return f"{trip}: the expedition can be in {cells}{dead_ends}.{arrives}"

    def conclusion(self, why: Why) -> str:
        route = self.route()
        legs = [(at, (to[0] - at[0], to[1] - at[1])) for at, to in pairwise(route)]
        why.tell(ARRIVES, set(route))
        for way in COMPASS:
            why.tell(ROUTE, {cell for cell, taken in legs if taken == way}, way)
        waits = sum(way == STILL for _, way in legs)
        moves = counted(len(legs) - waits, "move")
        return f"One best route is marked: it takes {moves} and {counted(waits, 'wait')}."


class Valley(Grid):
    def __post_init__(self) -> None:
        self.brushes = WINDS + EMPTY

    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        valley, _ = super().read(paste, params)
        if min(valley.rect.height, valley.rect.width) < 3:
            raise InputError("A valley has a wall all round it, and some ground inside.")
        lines = list(paste.lines())
        for row, line in enumerate(lines):
            if fault := next(_faults(line.text, row == 0, row == len(lines) - 1), None):
                raise paste.error(fault[1], line.start + fault[0])
        note = (
            "A blizzard blows along the column of a gap, as none does in a real input. "
            "Here it wraps around inside the walls, like any other."
        )
        return valley, [note] * _blows_at_a_gap(valley)

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        inside = list(filter(given.rect.grown(-1).holds, cells))
        refusal = "The walls and their gaps stay as they are." * (len(inside) < len(cells))
        return super().painted(given, part, inside, glyph)._replace(refusal=refusal)


def _faults(row: str, is_top: bool, is_bottom: bool) -> Iterator[tuple[int, str]]:
    """Columns, each with what is wrong there."""
    yield from (
        (at, "Each row starts and ends with a wall.") for at in (0, len(row) - 1) if row[at] != "#"
    )
    if not (is_top or is_bottom):
        if (at := row.find("#", 1, -1)) > 0:
            yield at, "There is a wall inside the valley, which holds only blizzards and ground."
        return
    cause = f"The {'first' if is_top else 'last'} row must be a wall with one gap in it."
    cause += " The paste may be cut short." * (is_bottom and row.count("#") == 2)
    gap = row.find(EMPTY)
    yield from ((at, cause) for at, glyph in enumerate(row) if glyph != "#" and at != gap)
    yield from [(0, cause)] * (gap < 0)


def _blows_at_a_gap(valley: Frame) -> bool:
    return any({*b"^v"} & {*valley.cells[x :: valley.rect.width]} for _, x in gaps(valley))


# Cutting a valley down is slow, as most cuts leave none that can be crossed.
_TINY = (
    "#.#####\n#.<^^.#\n#>^><.#\n#>v..<#\n#####.#\n",
    "#.####\n#..v.#\n#.<^.#\n#>^.<#\n####.#\n",
    "#.####\n#>^..#\n#<v.<#\n#<^v.#\n####.#\n",
)
MISTAKES = Mistakes(examples=lambda: _TINY)


@MISTAKES.add(
    "round-the-outside",
    "The expedition leaves through a gap and walks round the outside",
    "No wall lies above the entrance or below the exit. Check the bounds as well as the walls.",
)
class RoundTheOutside(Blizzards):
    def ground(self) -> Rect:
        return self.given.rect.grown(1)


@MISTAKES.add(
    "wind-time",
    "A move is checked against the blizzards of another minute",
    "A cell must be free once the blizzards have made this minute's move. For the first move, "
    "they have moved once.",
    {"a minute late": {"lead": -1}, "a minute early": {"lead": 1}},
)
class WindTime(Blizzards):
    lead = -1

    def blow(self) -> None:
        for _ in range(1 + self.lead * (self.steps == 1)):
            super().blow()


@MISTAKES.add(
    "wrap-with-walls",
    "The blizzards wrap around at the wrong place",
    "They wrap inside the walls, so take the remainder by the width and height less 2.",
    {"the walls counted in": {"walls_in": True}, "a blank last line counted": {"walls_in": False}},
)
class WrapWithWalls(Blizzards):
    walls_in = True

    def wind_ground(self) -> Rect:
        inside = super().wind_ground()
        return self.given.rect if self.walls_in else inside._replace(bottom=inside.bottom + 1)


@MISTAKES.add(
    "overlaps-lost",
    "Of the blizzards that meet in a cell, only one is kept",
    "They pass through each other. Keep a list of blizzards, or a set for each direction, and not "
    "one character for each cell.",
)
class OverlapsLost(Blizzards):
    def blow(self) -> None:
        """As a grid is rewritten in reading order."""
        height, width = (side - 2 for side in self.given.rect[2:])
        winds = sorted((cell, wind) for wind, cells in self.winds.items() for cell in cells)
        moved = ((ahead(cell, ARROWS[wind]), wind) for cell, wind in winds)
        wrapped = ((((y - 1) % height + 1, (x - 1) % width + 1), wind) for (y, x), wind in moved)
        grid = Frame.drawn(self.given.rect, wrapped)
        self.winds = {wind: self.board.cells(grid, wind) for wind in WINDS}


@MISTAKES.add(
    "no-waiting",
    "The expedition never waits",
    "Staying where it is counts as a fifth move, if no blizzard comes there.",
    {"": {"moves": tuple(COMPASS)}},
)
class NoWaiting(Blizzards):
    pass


@MISTAKES.add(
    "no-waiting-in-gap",
    "The expedition cannot wait in a gap",
    "The gaps lie outside the blizzards' ground, so a bounds check easily shuts them out. "
    "The best route may wait there for many minutes.",
)
class NoWaitingInGap(Blizzards):
    def spread(self, cells: Cells) -> Cells:
        return super().spread(cells) & (self.windy | self.goal)


@MISTAKES.add(
    "blind-first-move",
    "The move out of a gap is not checked against the blizzards",
    "Waiting in a gap is always safe, but leaving it is not. Test the cell that is moved to, and "
    "not the one that is left.",
)
class BlindFirstMove(Blizzards):
    def covered(self) -> Cells:
        return super().covered() - self.spread(self.reach - self.windy)


@MISTAKES.add(
    "seen-without-time",
    "A cell that was reached once is never tried again",
    "The same cell at another minute is another state. Remember the minute with the cell.",
)
class SeenWithoutTime(Blizzards):
    def step(self, why: Why) -> None:
        if self.steps == 1 or self.reach & self.goal:
            self.seen = self.board.none
        super().step(why)
        self.reach -= self.seen & self.windy
        self.seen |= self.reach


@MISTAKES.add(
    "winds-reset",
    "The blizzards start afresh for each trip",
    "They blow on. Start each trip at the minute in which the one before it ended.",
    parts=(2,),
)
class WindsReset(Blizzards):
    def turn_back(self) -> None:
        super().turn_back()
        self.winds = {wind: self.board.cells(self.given, wind) for wind in WINDS}


@MISTAKES.add(
    "last-move",
    "The last move, into the exit, is not counted",
    "The goal is the gap in the wall, not the cell above it, and the first move ends minute 1.",
    steps_right=True,
)
class LastMove(Blizzards):
    def answer(self) -> int:
        return self.steps - 1


_REAL_HEIGHT, _CALM = 25, 0.1  # inside the walls; the share of cells that start with no blizzard
_CALM_IN_A_ROW = 2.5  # cells; with fewer, a small valley can seldom be crossed


def generate(random: Random, width: int) -> Frame:
    calm = max(_CALM, _CALM_IN_A_ROW / width)

    def cell(column: int) -> str:
        winds = WINDS if 0 < column < width - 1 else "<>"
        return EMPTY if random.random() < calm else random.choice(winds)

    height = min(_REAL_HEIGHT, 2 + width // 3)
    rows = [f"#{''.join(map(cell, range(width)))}#" for _ in range(height)]
    return Frame.of(["#." + "#" * width, *rows, "#" * width + ".#"])


def is_typical(valley: Frame, outcomes: Outcomes) -> bool:
    """Some programs tell the valley's size from its farthest blizzards."""
    (_, _, height, width), winds = valley.rect, [at for w in WINDS for at in valley.find(w)]
    return (
        gaps(valley) == ((0, 1), (height - 1, width - 2))
        and width > height > 3  # two rows of ground, between the walls
        and all(wind.encode() in valley.cells for wind in WINDS)
        and Rect.around(winds) == valley.rect.grown(-1)
        and not _blows_at_a_gap(valley)
    )


_WALL, _PARTY = Colour("#6f7b91", "#4b5873"), Colour("#e8641b", "#ffb03a")
_ICE = Colour("#6fa8d6", "#5b8fc4")
_STORMS = (Colour("#b7d5ee", "#2a456b"), Colour("#9cc3e6", "#325685"), Colour("#82b1dd", "#3b679e"))


def _wind(way: Direction) -> Piece:
    gust = polygon((8, 3), (13.5, 10), (11.5, 12), (8, 7.6), (4.5, 12), (2.5, 10), facing=way)
    return Piece(f"blizzard blowing {COMPASS[way]}", Colour("#d5e6f5", "#213553"), ((gust, _ICE),))


def _overlap(count: int) -> Piece:
    spots = (
        ((5, 5), (11, 11)),
        ((4.5, 11), (8, 4.8), (11.5, 11)),
        ((5, 5), (11, 5), (5, 11), (11, 11)),
    )
    pips, storm = "".join(disc(x, y, 1.7) for x, y in spots[count - 2]), _STORMS[count - 2]
    sprite = ("M1.5 1.5h13v13h-13z", storm), (pips, Colour("#3c78ad", "#9cc6ee"))
    return Piece(f"{count} blizzards", storm, sprite)


# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
#.######
#>>.<^<#
#.<..<<#
#>v.><>#
#<^v^^>#
######.#
"""

PUZZLE = Puzzle(
    shape=Valley(
        WINDS + "#",
        "blizzards",
        under=dict.fromkeys(WINDS, EMPTY),
        most_cells=40_000,
        longest_side=1000,
    ),
    rules=Blizzards,
    parts=(
        Part("The fewest minutes to the exit", STEPS),
        Part("The fewest minutes there, back and there again", STEPS),
    ),
    reasons=(SAFE, COVERED, DEAD_END, ARRIVES, ROUTE),
    look=Look(
        {wind: _wind(way) for wind, way in ARROWS.items()}
        | {digit: _overlap(int(digit)) for digit in OVERLAPS}
        | {
            "#": Piece("wall", _WALL, (("M0 0h16v16H0z", _WALL),)),
            "E": Piece("cell within reach", _PARTY, ((disc(8, 8, 6.4), _PARTY),)),
        },
        actors="E" + WINDS + OVERLAPS,
    ),
    generate=generate,
    real_size=120,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a wide valley that can be crossed, with no blizzard blowing along the column of a gap",
        is_typical,
        range(5, 15),
        patience=1500,
    ),
    step_name="minute",
    charts=(("cells within reach",),),
    limits=f"{MOST_MINUTES:,} minutes",
    printing=Printing(
        alike=WINDS + OVERLAPS,
        # A program may print one E, or none, before its move or after; and one of several winds.
        stand_ins=dict.fromkeys(WINDS + EMPTY, "E")
        | dict.fromkeys(OVERLAPS, "E" + WINDS)
        | {"E": EMPTY},
        unchecked="Only the blizzards and walls were checked, since right routes differ.",
    ),
)
