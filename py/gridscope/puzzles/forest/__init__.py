"""2018 day 18: open ground grows trees, trees become lumberyards, and lumberyards close again.

    open  .  --- 3 trees around --->  |  trees
           ^                         /
    no trees or no yard around      3 yards around
             '------  #  <---------'

These changes chase each other over the land in waves, which after some hundred minutes repeat. So
of a thousand million minutes, only the remainder counts.
"""

from collections.abc import Hashable, Mapping
from random import Random
from typing import Any

from ...kits.cells import Board, Cells
from ...kits.neighbours import IN_PLACE, Counts, Neighbourhood, add_miscounts, counted_in_place
from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Cycle, Ending, ThroughCycle
from ...model.grid import Frame
from ...model.look import Colour, Look, Piece, polygon
from ...model.mistakes import Mistakes
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Detail, Reason, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.tasks import Task
from ...model.words import counted

FEW_MINUTES, MANY_MINUTES = 10, 1_000_000_000
MOST_MINUTES = 10_000  # before the land repeats
TO_SPREAD = 3  # neighbours of the next kind, at least

GROWS = Reason(phrase=counting("acre grows trees", "acres grow trees"), figure="grown")
BUILT = Reason(phrase=counting("lumberyard is built", "lumberyards are built"), figure="built")
CLOSES = Reason(phrase=counting("lumberyard closes", "lumberyards close"), figure="closed")
STAYS = Reason()


class Forest(Rules[Frame]):
    around = Neighbourhood()
    minutes = MANY_MINUTES

    def start(self) -> None:
        self.land = Board(self.given.rect)
        self.trees, self.yards = (self.land.cells(self.given, glyph) for glyph in "|#")

    def step(self, why: Why) -> None:
        trees, yards = self.trees, self.yards
        near_trees, near_yards = self.neighbours()
        self.trees, self.yards = self.next_minute(near_trees, near_yards)

        def so(result: str) -> Detail:
            return lambda acre: (
                f"It had {counted(near_trees.at(acre), 'wooded acre')} and "
                f"{counted(near_yards.at(acre), 'lumberyard')} around it. {result}."
            )

        why.tell(GROWS, self.trees - trees, detail=so("With 3 or more wooded, it grows trees"))
        why.tell(BUILT, self.yards - yards, detail=so("With 3 or more lumberyards, it becomes one"))
        why.tell(CLOSES, yards - self.yards, detail=so("It needs one of each, so it closes"))
        if why.wants_details:
            still_open = ~(trees | yards | self.trees)
            why.tell(STAYS, still_open, detail=so("With fewer than 3 wooded, it stays open"))
            why.tell(STAYS, trees & self.trees, detail=so("It takes 3 lumberyards to fell it"))
            why.tell(STAYS, yards & self.yards, detail=so("With both kinds near, it keeps working"))

    def neighbours(self) -> list[Counts]:
        return [self.around.count(self.trees), self.around.count(self.yards)]

    def next_minute(self, near_trees: Counts, near_yards: Counts) -> tuple[Cells, Cells]:
        """The trees and the lumberyards."""
        grown = near_trees.at_least(TO_SPREAD) - self.trees - self.yards
        felled = self.trees & near_yards.at_least(TO_SPREAD)
        working = self.yards & self.supplied(near_trees, near_yards)
        return (self.trees - felled) | grown, working | felled

    def supplied(self, near_trees: Counts, near_yards: Counts) -> Cells:
        return near_trees.at_least(1) & near_yards.at_least(1)

    def ending(self) -> Ending:
        if self.part == 1:
            return After(FEW_MINUTES)
        return ThroughCycle(self.minutes, self.state, MOST_MINUTES)

    def state(self) -> Hashable:
        return self.trees.bits, self.yards.bits

    def answer(self) -> int:
        return len(self.trees) * len(self.yards)

    def frame(self) -> Frame:
        return self.land.frame({"|": self.trees, "#": self.yards})

    def measures(self) -> Mapping[str, int]:
        return {"wooded": len(self.trees), "lumberyards": len(self.yards), "value": self.answer()}

    def introduction(self) -> str:
        return " and ".join(self._stock())

    def conclusion(self, why: Why) -> str:
        return f"The value is {' × '.join(self._stock())}."

    def _stock(self) -> tuple[str, str]:
        return counted(len(self.trees), "wooded acre"), counted(len(self.yards), "lumberyard")


def _examples() -> tuple[str, ...]:
    """For part 1, and for part 2. Few small lands have a cycle, so cutting one down is slow."""
    return PUZZLE.generated(3, 4), PUZZLE.generated(0, 14)


MISTAKES = Mistakes(examples=_examples)
_IN_THE_CYCLE: dict[str, Any] = {"parts": (2,), "steps_right": True}
add_miscounts(MISTAKES, Forest)


@MISTAKES.add(
    "remainder-off-by-one",
    "The place in the cycle is one minute off",
    "If the land first looks so after S minutes and again P minutes later, the last state is that "
    "after S + (1,000,000,000 − S) % P minutes. Check at which minute your list starts.",
    {"one too few": {"minutes": MANY_MINUTES - 1}, "one too many": {"minutes": MANY_MINUTES + 1}},
    **_IN_THE_CYCLE,
)
@MISTAKES.add(
    "goes-on-from-part-1",
    "Part 2 starts from the land that part 1 left",
    "Its minutes count from the input. Start again, or take off the 10 that have passed.",
    {"": {"minutes": MANY_MINUTES + FEW_MINUTES}},
    **_IN_THE_CYCLE,
)
class OtherMinutes(Forest):
    """Each variant ends at another minute."""


@MISTAKES.add(
    "cycle-on-value",
    "The cycle is found on the value, not on the land",
    "Two different states can have the same value, long before the cycle begins. Remember the "
    "whole grid.",
    **_IN_THE_CYCLE,
)
class CycleOnValue(Forest):
    def state(self) -> Hashable:
        return self.answer()


@MISTAKES.add(
    "lead-in-ignored",
    "The minutes before the cycle are forgotten",
    "Take the minutes that lead into the cycle off 1,000,000,000 before you take the remainder.",
    **_IN_THE_CYCLE,
)
class LeadInIgnored(Forest):
    def ending(self) -> Ending:
        return _AsIfFromTheStart(self.minutes, self.state, MOST_MINUTES)


class _AsIfFromTheStart(ThroughCycle):
    def play(self, rules: Rules[Any], patience: float) -> Task[Cycle | None]:
        cycle = yield from self.find(rules)
        rest = self.steps % cycle.period if cycle else 0
        yield from After(rules.steps + rest).play(rules, patience)
        return cycle


@MISTAKES.add(
    "either-will-do",
    "A lumberyard lasts beside trees or another lumberyard",
    "It needs both. So it closes if either is missing, not only if both are.",
)
class EitherWillDo(Forest):
    def supplied(self, near_trees: Counts, near_yards: Counts) -> Cells:
        return near_trees.at_least(1) | near_yards.at_least(1)


@MISTAKES.add(
    "in-place",
    IN_PLACE,
    "All acres change at once. Write the new ones into a second grid, and make sure that it "
    "shares no rows with the first.",
)
class InPlace(Forest):
    def neighbours(self) -> list[Counts]:
        return counted_in_place(self.next_minute, self.trees, self.yards)


def generate(random: Random, side: int) -> Frame:
    return Frame.of(["".join(random.choices("|#...", k=side)) for _ in range(side)])


def is_typical(land: Frame, outcomes: Outcomes) -> bool:
    """Most small lands go bare or stand still, which no real one is known to do."""
    cycle = outcomes[2].cycle if 2 in outcomes else None
    keeps_changing = not cycle or cycle.period > 1
    is_square = land.rect.height == land.rect.width > 2
    return is_square and keeps_changing and all(end.answer for end in outcomes.values())


_LEAVES, _WOOD = Colour("#2f9159", "#35a86a"), Colour("#8a3d14", "#ffbe7d")
_TREE = polygon((8, 0.6), (12.4, 7), (10.4, 7), (14.4, 13), (1.6, 13), (5.6, 7), (3.6, 7))
_SHED = polygon((8, 2), (15.2, 8), (13.4, 8), (13.4, 15), (2.6, 15), (2.6, 8), (0.8, 8))

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
.#.#...|#.
.....#|##|
.|..|...#.
..|#.....#
#.#|||#|#|
...#.||...
.|....|...
||...#|.#|
|.||||..|.
...#.|..|.
"""

PUZZLE: Puzzle = Puzzle(
    shape=Grid("|#", "acres", real_squares=range(50, 51), most_cells=22_500, longest_side=500),
    rules=Forest,
    parts=(
        Part("Wooded acres times lumberyards, after 10 minutes", "value"),
        Part("The same after 1,000,000,000 minutes", "value"),
    ),
    reasons=(GROWS, BUILT, CLOSES, STAYS),
    look=Look(
        {
            "|": Piece(
                "trees",
                _LEAVES,
                (("M7 12h2v3.6H7z", Colour("#6b4a2b", "#a07a52")), (_TREE, _LEAVES)),
            ),
            "#": Piece(
                "lumberyard", _WOOD, ((_SHED, _WOOD), ("M6 9h4v6H6z", Colour("#f3d9b8", "#5c2f0e")))
            ),
        },
        actors="|#.",
        ground_name="open ground",
    ),
    generate=generate,
    real_size=50,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE, 1),),
    probing=lambda: Probing(
        MISTAKES, "a square of land that never stops changing", is_typical, range(18, 28)
    ),
    step_name="minute",
    first_part=2,
    charts=(("wooded", "lumberyards"), ("value",)),
    more_events=(
        Event("A new highest value", lambda f: lambda s: f["value"][s] > max(f["value"][:s])),
    ),
    limits=f"{MOST_MINUTES:,} minutes before the land repeats",
)
