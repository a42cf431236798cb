"""2023 day 14: round rocks roll as a dish is tilted north, west, south and east, over and over.

Nobody can make a thousand million spins. But the rocks soon lie as they did some spins before, and
from then on only the remainder counts:

    spin  0 1 2 | 3 4 5 6 7 8 9 | 10 = 3, so spin 1,000,000,000 = 3 + 999,999,997 % 7 = 6
"""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ...kits.cells import Board, Cells
from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Cycle, Ending, ThroughCycle
from ...model.grid import COMPASS, DOWN, LEFT, RIGHT, UP, Cell, Direction, Frame, ahead, opposite
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.printing import Printing
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.tasks import Task
from ...model.words import counted

SPINS = 1_000_000_000
MOST_SPINS = 10_000  # before the rocks repeat

ROLLS = Reason("moved", "rolled", counting("rock rolls", "rocks roll", "no rock rolls"), "rolled")
STAYS = Reason(phrase=counting("stays", "stay"))


class Dish(Rules[Frame]):
    spin: tuple[Direction, ...] = (UP, LEFT, DOWN, RIGHT)
    tilts = 4 * SPINS

    def start(self) -> None:
        self.board = Board(self.given.rect)
        self.cubes, self.rocks = (self.board.cells(self.given, glyph) for glyph in "#O")

    @property
    def way(self) -> Direction:
        return self.spin[(self.steps - 1) % 4]

    def step(self, why: Why) -> None:
        self.tilt(self.way, why)

    def tilt(self, way: Direction, why: Why) -> None:
        """Every rock with room ahead rolls one cell, until none has any."""
        before, floor, back, left = self.rocks, ~self.cubes, opposite(way), self.board.none
        while rolling := self.rocks & (floor - self.rocks).shifted(back):
            self.rocks = (self.rocks - rolling) | rolling.shifted(way)
            left |= rolling
        roll = partial(self.roll, before, way)
        why.tell(ROLLS, before & left, roll, f"It rolls {COMPASS[way]} as far as {{to}}.")
        why.tell(STAYS, before - left, detail=f"There is no room to its {COMPASS[way]}: it stays.")

    def roll(self, rocks: Cells, way: Direction, rock: Cell) -> Direction:
        """One cell for each empty one between a rock and the next cube or edge."""
        cell, gaps = ahead(rock, way), 0
        while self.given.at(cell, outside="#") != "#":
            cell, gaps = ahead(cell, way), gaps + (cell not in rocks)
        return way[0] * gaps, way[1] * gaps

    def ending(self) -> Ending:
        if self.part == 1:
            return After(1)
        return ThroughCycle(self.tilts, self.state, limit=4 * MOST_SPINS, every=4)

    def state(self) -> Hashable:
        return self.rocks

    def answer(self) -> int:
        rows = reversed(self.board.frame({"O": self.rocks}).rows())
        return sum(weight * row.count(b"O") for weight, row in enumerate(rows, 1))

    def frame(self) -> Frame:
        return self.board.frame({"#": self.cubes, "O": self.rocks})

    def measures(self) -> Mapping[str, int]:
        return {"load": self.answer()}

    def introduction(self) -> str:
        return f"{counted(len(self.rocks), 'round rock')} among {counted(len(self.cubes), 'cube')}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        spin = f" of spin {(self.steps + 3) // 4:,}" * (self.part == 2)
        return f", the {COMPASS[self.way]} one{spin}: {why.summary()}."

    def conclusion(self, why: Why) -> str:
        return "Each round rock weighs as much as its row, counted from 1 at the bottom."

    def describe(self, cell: Cell) -> str:
        return f"round rock, load {self.given.rect.height - cell[0]}" * (cell in self.rocks)


MISTAKES = Mistakes()
_IN_THE_CYCLE: dict[str, Any] = {"parts": (2,), "steps_right": True}


@MISTAKES.add(
    "remainder-off-by-one",
    "The place in the cycle is one spin off",
    "If the rocks first lie so after S spins and again P spins later, the last state is that "
    "after S + (1,000,000,000 − S) % P spins. Check at which spin your list starts.",
    {"one too few": {"tilts": 4 * SPINS - 4}, "one too many": {"tilts": 4 * SPINS + 4}},
    **_IN_THE_CYCLE,
)
@MISTAKES.add(
    "thousand-spins",
    "1,000 spins stand in for all of them",
    "That gives the same state only if the cycle's length divides 999,999,000, as the example's "
    "7 does. Find the cycle.",
    {"": {"tilts": 4 * 1000}},
    examples=lambda: (PUZZLE.generated(1774, 28),),  # Its cycle takes 16 spins; few small ones do.
    **_IN_THE_CYCLE,
)
@MISTAKES.add(
    "tilts-for-spins",
    "Each tilt is counted as a spin",
    "One spin is four tilts: north, west, south and east.",
    {"": {"tilts": SPINS}},
    **_IN_THE_CYCLE,
)
@MISTAKES.add(
    "spin-order",
    "The dish spins the other way round",
    "A spin goes north, west, south, east. If you turn the grid, turn it clockwise.",
    {"": {"spin": (UP, RIGHT, DOWN, LEFT)}},
    parts=(2,),
)
class OtherNumbers(Dish):
    """Each variant sets one of the rule's constants."""


@MISTAKES.add(
    "cycle-on-load",
    "The cycle is found on the load, not on the rocks",
    "Two different states can have the same load. Remember where all the rocks lie.",
    **_IN_THE_CYCLE,
)
class CycleOnLoad(Dish):
    def state(self) -> Hashable:
        return self.answer()


@MISTAKES.add(
    "lead-in-ignored",
    "The spins before the cycle are forgotten",
    "Take the spins that lead into the cycle off 1,000,000,000 before you take the remainder.",
    **_IN_THE_CYCLE,
)
class LeadInIgnored(Dish):
    def ending(self) -> Ending:
        return _AsIfFromTheStart(self.tilts, self.state, limit=4 * MOST_SPINS, every=4)


class _AsIfFromTheStart(ThroughCycle):
    def play(self, rules: Rules[Any], patience: float) -> Task[Cycle | None]:
        cycle = yield from self.find(rules)
        rest = self.steps % cycle.period if cycle else 0
        yield from After(rules.steps + rest).play(rules, patience)
        return cycle


@MISTAKES.add(
    "extra-tilt",
    "The dish is tilted north once more before it is weighed",
    "Part 2 weighs the rocks as the last tilt, to the east, leaves them. Part 1's function tilts.",
    **_IN_THE_CYCLE,
)
class ExtraTilt(Dish):
    def ending(self) -> Ending:
        ending = super().ending()
        return replace(ending, steps=self.tilts + 1) if isinstance(ending, ThroughCycle) else ending


@MISTAKES.add(
    "weight-from-zero",
    "The bottom row weighs nothing",
    "A rock in the bottom row has a load of 1, and one in the top row the number of rows.",
    steps_right=True,
)
class WeightFromZero(Dish):
    def answer(self) -> int:
        return super().answer() - len(self.rocks)


_SHORTEST_CYCLE = 12  # tilts


def generate(random: Random, side: int) -> Frame:
    return Frame.of(["".join(random.choices("O#.", (20, 17, 63), k=side)) for _ in range(side)])


def is_typical(dish: Frame, outcomes: Outcomes) -> bool:
    """Programs that look for a pattern in the loads need one of several spins."""
    cycle = outcomes[2].cycle if 2 in outcomes else Cycle(0, _SHORTEST_CYCLE)
    is_square = dish.rect.height == dish.rect.width > 2
    return (
        is_square
        and {*b"O#"} <= {*dish.cells}
        and cycle is not None
        and cycle.period >= _SHORTEST_CYCLE
    )


_ROCK, _CUBE = Colour("#c9772b", "#f2b25c"), Colour("#6f7b91", "#4b5873")

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
O....#....
O.OO#....#
.....##...
OO.#O....O
.O.....O#.
O.#..O.#.#
..O..#O..O
.......O..
#....###..
#OO..#....
"""

PUZZLE: Puzzle = Puzzle(
    shape=Grid("O#", "rocks", real_squares=range(100, 101), most_cells=90_000, longest_side=1000),
    rules=Dish,
    parts=(
        Part("The load on the north side, after one tilt to the north", "load"),
        Part("That load after 1,000,000,000 spins of four tilts each", "load"),
    ),
    reasons=(ROLLS, STAYS),
    look=Look(
        {
            "O": Piece(
                "round rock",
                _ROCK,
                ((disc(8, 8, 6.8), _ROCK), (disc(5.8, 5.6, 2), Colour("#eab67c", "#fde3b8"))),
            ),
            "#": Piece(
                "cube",
                _CUBE,
                (
                    ("M.5.5h15v15H.5z", _CUBE),
                    ("M.5.5h15L13 3H3v10L.5 15.5z", Colour("#8c97ab", "#5d6b89")),
                ),
            ),
        },
        actors="O",
    ),
    generate=generate,
    real_size=100,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES, "a square dish whose cycle takes several spins", is_typical, range(7, 20)
    ),
    step_name="tilt",
    first_part=2,
    more_events=(Event("End of a spin", lambda _: lambda step: step % 4 == 0),),
    limits=f"{MOST_SPINS:,} spins before the rocks repeat",
    printing=Printing(steps_per_turn=4, at_once={"O": "O.#"}),
)
