"""2015 day 18: a grid of lights plays the Game of Life, and then again with its corners stuck on.

Every light looks at the grid as it was before the step, so all are counted at once:

    .#.    lit neighbours    2 1 2    on with 3,      ...
    .#.    ------------->    3 2 3    or kept by 2    ###
    .#.                      2 1 2    ----------->    ...
"""

from collections.abc import Mapping
from random import Random

from ...kits.cells import Board, Cells
from ...kits.neighbours import IN_PLACE, Counts, Neighbourhood, add_miscounts, counted_in_place
from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Ending
from ...model.grid import Cell, Frame, Rect
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.problem import Param
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import UNHEARD, Detail, Reason, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.words import counted

SIDE, STEPS, MOST_STEPS = 100, 100, 10_000
TO_COME_ON, TO_STAY_ON = 3, 2  # lit neighbours; the first keeps a light on as well

# Programs tell the example from a real input by its size, often at 10 or 20 rows. The grids to try
# them on lie between, so that such a program does not pass some and get accused on the others.
_SIDES = range(11, 20)

COMES_ON = Reason(phrase=counting("light comes on", "lights come on"), figure="came on")
GOES_OFF = Reason(phrase=counting("light goes off", "lights go off"), figure="went off")
STUCK = Reason("stuck", "stuck on")
STAYS = Reason()


class Lights(Rules[Frame]):
    around = Neighbourhood()

    def start(self) -> None:
        self.board = Board(self.ground())
        corners = Frame.drawn(self.given.rect, ((cell, "#") for cell in self.corners()))
        self.stuck = self.board.cells(corners, "#") if self.part == 2 else self.board.none
        self.lit = self.board.cells(self.given, "#") | self.stuck

    def ground(self) -> Rect:
        return self.given.rect

    def corners(self) -> list[Cell]:
        _, _, height, width = self.given.rect
        return [(row, column) for row in (0, height - 1) for column in (0, width - 1)]

    def step(self, why: Why) -> None:
        before, neighbours = self.lit, self.lit_neighbours()
        self.lit = after = self.lit_next(neighbours)

        def so(result: str) -> Detail:
            return lambda cell: f"It had {counted(neighbours.at(cell), 'lit neighbour')}, {result}."

        why.tell(COMES_ON, after - before, detail=so("so it comes on"))
        why.tell(GOES_OFF, before - after, detail=so("not 2 or 3, so it goes off"))
        why.tell(STAYS, (before & after) - self.stuck, detail=so("so it stays on"))
        why.tell(STAYS, ~(before | after), detail=so("not 3, so it stays off"))
        why.tell(STUCK, self.stuck, detail="It is in a corner, so it is stuck on.")

    def lit_neighbours(self) -> Counts:
        return self.around.count(self.lit)

    def lit_next(self, neighbours: Counts) -> Cells:
        kept = self.lit & neighbours.exactly(TO_STAY_ON)
        return neighbours.exactly(TO_COME_ON) | kept | self.stuck

    def ending(self) -> Ending:
        return After(self.params["steps"])

    def answer(self) -> int:
        return len(self.lit)

    def frame(self) -> Frame:
        return self.board.frame({"#": self.lit}).cut(self.given.rect)

    def measures(self) -> Mapping[str, int]:
        return {"lit": len(self.lit)}

    def introduction(self) -> str:
        lit = f"{len(self.lit):,} of {counted(self.given.rect.area, 'light')} lit"
        return lit + ", with the corners stuck on already" * (self.part == 2)

    def conclusion(self, why: Why) -> str:
        corners = ", the stuck corners among them" * (self.part == 2)
        return f"The lights that are on now are counted{corners}."


# One grid shows every mistake. Cutting one down for each would take a hundred steps for every try.
MISTAKES = Mistakes(examples=lambda: (PUZZLE.generated(1, _SIDES.start),))
add_miscounts(MISTAKES, Lights)


@MISTAKES.add(
    "corners-late",
    "The corners are not lit before the first step",
    "They are on from the start, whatever the input says, and their neighbours count them in the "
    "first step.",
    parts=(2,),
)
class CornersLate(Lights):
    def start(self) -> None:
        super().start()
        self.lit = self.board.cells(self.given, "#")


@MISTAKES.add(
    "corners-go-off",
    "The corners are lit, but then follow the rule",
    "Light them again after every step, the last one included.",
    {"lit only at the start": {"relit": False}, "lit only before each step": {"relit": True}},
    parts=(2,),
)
class CornersGoOff(Lights):
    relit = False

    def start(self) -> None:
        super().start()
        self.lit_first = self.stuck if self.relit else self.board.none
        self.stuck = self.board.none

    def step(self, why: Why) -> None:
        self.lit |= self.lit_first
        super().step(why)


@MISTAKES.add(
    "example-corners",
    "The corners are those of the example",
    "The example's last row and column are number 5. Take them from the size of the grid.",
    parts=(2,),
)
class ExampleCorners(Lights):
    def corners(self) -> list[Cell]:
        return [(0, 0), (0, 5), (5, 0), (5, 5)]


@MISTAKES.add(
    "goes-on-from-part-1",
    "Part 2 starts from the grid that part 1 left",
    "Both parts start from the input. Read it again, or copy every row before part 1.",
    parts=(2,),
)
class GoesOnFromPart1(Lights):
    def start(self) -> None:
        super().start()
        stuck, self.stuck = self.stuck, self.board.none
        self.lit = self.board.cells(self.given, "#")
        for _ in range(self.params["steps"]):
            self.step(UNHEARD)
        self.lit, self.stuck = self.lit | stuck, stuck


@MISTAKES.add(
    "example-steps",
    "The number of steps is still the example's",
    f"The examples take 4 and 5 steps, but a real input takes {STEPS} in both parts.",
    {"4 steps": {"last_step": 4}, "5 steps": {"last_step": 5}},
    steps_right=True,
)
class ExampleSteps(Lights):
    last_step = 4

    def ending(self) -> Ending:
        return After(self.last_step)


@MISTAKES.add(
    "in-place",
    IN_PLACE,
    "All lights change at once. Write the new ones into a second grid, and make sure that it "
    "shares no rows with the first.",
)
class InPlace(Lights):
    def lit_neighbours(self) -> Counts:
        return counted_in_place(lambda counts: [self.lit_next(counts)], self.lit)[0]


@MISTAKES.add(
    "no-edge",
    "Lights come on beyond the edge",
    "A set of lit cells grows past the grid unless you stop it. Beyond the edge, all stays dark.",
)
class NoEdge(Lights):
    def ground(self) -> Rect:
        return self.given.rect.grown(STEPS)  # as far as light can spread in a real run


def generate(random: Random, side: int) -> Frame:
    return Frame.of(["".join(random.choices("#.", k=side)) for _ in range(side)])


def is_typical(grid: Frame, outcomes: Outcomes) -> bool:
    """Programs that keep a set take the grid's size from its lights, which reach every edge."""
    is_square = grid.rect.height == grid.rect.width >= _SIDES.start
    is_filled = grid.cropped().rect == grid.rect
    return is_square and is_filled and all(outcome.answer for outcome in outcomes.values())


_GLOW = Colour("#e08a00", "#ffc83d")
_LIGHT = Piece(
    "lit light",
    _GLOW,
    (
        (disc(8, 8, 7.6), Colour("#fbe2a6", "#54451f")),
        (disc(8, 8, 5.6), _GLOW),
        (disc(8, 8, 2.4), Colour("#fff3c9", "#fffbe8")),
    ),
)

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
.#.#.#
...##.
#....#
..#...
#.#..#
####..
"""
EXAMPLE_WITH_CORNERS = """\
##.#.#
...##.
#....#
..#...
#.#..#
####.#
"""

PUZZLE: Puzzle = Puzzle(
    shape=Grid("#", "lights", real_squares=range(SIDE, SIDE + 1)),
    rules=Lights,
    parts=(
        Part("The lights that are on after the last step", "lit"),
        Part("The same, with the four corners stuck on", "lit"),
    ),
    reasons=(COMES_ON, GOES_OFF, STUCK, STAYS),
    look=Look({"#": _LIGHT}, actors="#.", ground_name="dark light"),
    generate=generate,
    real_size=SIDE,
    shortcuts=shortcuts_in(__name__),
    examples=(
        Sample("Worked example", EXAMPLE, 1, {"steps": 4}),
        Sample("Worked example, corners on", EXAMPLE_WITH_CORNERS, 2, {"steps": 5}),
    ),
    probing=lambda: Probing(
        MISTAKES, "a square grid, larger than the example, that stays alight", is_typical, _SIDES
    ),
    params={"steps": Param(STEPS, range(1, MOST_STEPS + 1))},
    charts=(("lit",), ("came on", "went off")),
    more_events=(
        Event("More lights than before", lambda f: lambda s: f["lit"][s] > f["lit"][s - 1]),
    ),
    limits=f"{MOST_STEPS:,} steps",
)
