"""2025 day 4: forklifts take every roll of paper that has fewer than four others around it.

Taking a roll never puts another out of reach. So any order leaves the same rolls in the end, and
here each round takes all that it can:

    @@@@@@      .@@@@.      .@@@..           .@@...
    @@@@@.  ->  @@@@@.  ->  @@@@@.  ->   ->  @@@@..    Each of these has four
    @@@@.@      @@@@..      @@@@..           @@@@..    or more around it.
    @@@@@@      .@@@@.      .@@@..           .@@...
"""

from collections.abc import Mapping
from random import Random

from ...kits.cells import Board, Cells
from ...kits.neighbours import Counts, Neighbourhood, add_miscounts, counted_in_place
from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Ending, Until
from ...model.grid import Cell, Frame
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.printing import Printing
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Detail, Reason, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.words import counted

MOST_ROUNDS = 20_000
NEVER = "The forklifts do not finish"

TAKEN = Reason("obstacle", "taken", counting("roll is taken", "rolls are taken"), "taken")
STAYS = Reason(phrase=counting("roll stays", "rolls stay"))
BARE = Reason()


class Rolls(Rules[Frame]):
    around = Neighbourhood()
    too_many = 4  # rolls around one, for a forklift to reach it

    def start(self) -> None:
        self.floor = Board(self.given.rect)
        self.rolls = self.at_first = self.floor.cells(self.given, "@")

    def step(self, why: Why) -> None:
        others = self.others()
        taken = self.in_reach(others)
        why.tell(BARE, self.at_first - self.rolls, detail="Its roll went in an earlier round.")
        why.tell(BARE, ~self.at_first, detail="There never was a roll here.")
        self.rolls -= taken

        def so(result: str) -> Detail:
            return lambda roll: f"It had {counted(others.at(roll), 'roll')} around it. {result}."

        why.tell(TAKEN, taken, detail=so("That is fewer than 4, so a forklift takes it"))
        why.tell(STAYS, self.rolls, detail=so("With 4 or more, no forklift can reach it"))

    def others(self) -> Counts:
        return self.around.count(self.rolls)

    def in_reach(self, others: Counts) -> Cells:
        return self.rolls - others.at_least(self.too_many)

    def ending(self) -> Ending:
        if self.part == 1:
            return After(1)
        return Until(lambda: not self.in_reach(self.others()), MOST_ROUNDS, NEVER)

    def answer(self) -> int:
        return len(self.at_first - self.rolls)

    def frame(self) -> Frame:
        return self.floor.frame({"@": self.rolls})

    def measures(self) -> Mapping[str, int]:
        return {"taken in all": self.answer(), "left": len(self.rolls)}

    def introduction(self) -> str:
        return f"{counted(len(self.rolls), 'roll')} of paper"

    def conclusion(self, why: Why) -> str:
        if self.part == 1:
            return "Only those that were in reach at the start count."
        if not self.rolls:
            return "Every roll is gone."
        return "Each roll that stays has 4 or more around it, so no more can be taken."

    def describe(self, cell: Cell) -> str:
        return f"roll, with {self.others().at(cell)} around it" if cell in self.rolls else ""


MISTAKES = Mistakes()
add_miscounts(MISTAKES, Rolls)


@MISTAKES.add(
    "four-in-reach",
    "A roll with four around it is taken",
    "It must have fewer than four. Compare with <, not with <=.",
)
class FourInReach(Rolls):
    too_many = 5


@MISTAKES.add(
    "in-place",
    "Rolls are taken or marked while part 1 still counts",
    "Part 1 asks about the grid as it is given. A roll that you have replaced with x or . no "
    "longer counts for the rolls after it, so leave the grid alone until the scan is over.",
    parts=(1,),
)
class InPlace(Rolls):
    def others(self) -> Counts:
        return counted_in_place(lambda others: [self.rolls - self.in_reach(others)], self.rolls)[0]


@MISTAKES.add(
    "floor-counted",
    "Empty cells are counted as rolls in reach",
    "Check that a cell holds a roll before you count the rolls around it.",
    parts=(1,),
    steps_right=True,
)
class FloorCounted(Rolls):
    def answer(self) -> int:
        return len(~self.around.count(self.at_first).at_least(self.too_many))


@MISTAKES.add(
    "first-round-lost",
    "The rolls of the first round are missing from the total",
    "Part 2 counts every roll that is taken, and so also those of part 1.",
    parts=(2,),
    steps_right=True,
)
class FirstRoundLost(Rolls):
    def answer(self) -> int:
        crowded = self.around.count(self.at_first).at_least(self.too_many)
        return len((self.at_first & crowded) - self.rolls)


@MISTAKES.add(
    "rolls-left",
    "The answer is the rolls that stay",
    "Both parts ask for the rolls that can be taken.",
    steps_right=True,
)
class RollsLeft(Rolls):
    def answer(self) -> int:
        return len(self.rolls)


def generate(random: Random, side: int) -> Frame:
    """A small floor is mostly edge, so it must be fuller for any roll to stay."""
    full = 0.64 + 1.2 / side
    return Frame.of(["".join(random.choices("@.", (full, 1 - full), k=side)) for _ in range(side)])


def is_typical(floor: Frame, outcomes: Outcomes) -> bool:
    is_square = floor.rect.height == floor.rect.width > 2
    if not (end := outcomes.get(2)):
        return is_square and bool(outcomes[1].answer)
    return is_square and end.last_step > 1 and end.answer != floor.cells.count(b"@")


_PAPER = Colour("#3d7f96", "#bfdde6")
_ROLL = Piece(
    "roll of paper",
    _PAPER,
    (
        (disc(8, 8, 7.2), _PAPER),
        (disc(8, 8, 4.8), Colour("#7db3c4", "#8db8c6")),
        (disc(8, 8, 3.8), _PAPER),
        (disc(8, 8, 2), Colour("#fcfbf7", "#141b29")),
    ),
)

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
..@@.@@@@.
@@@.@.@.@@
@@@@@.@.@@
@.@@@@..@.
@@.@@@@.@@
.@@@@@@@.@
.@.@.@.@@@
@.@@@.@@@@
.@@@@@@@@.
@.@.@@@.@.
"""

PUZZLE = Puzzle(
    shape=Grid("@", "paper rolls", real_squares=range(135, 141)),
    rules=Rolls,
    parts=(
        Part("The rolls that a forklift can reach at the start", "taken in all"),
        Part("The rolls that can be taken, if each one taken makes room", "taken in all"),
    ),
    reasons=(TAKEN, STAYS, BARE),
    look=Look({"@": _ROLL}, actors="@.", ground_name="floor"),
    generate=generate,
    real_size=137,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES, "a square floor on which some rolls go and some stay", is_typical, range(6, 18)
    ),
    step_name="round",
    first_part=2,
    charts=(("taken",), ("taken in all", "left")),
    more_events=(
        Event(
            "More taken than before",
            lambda f: lambda s: s > 1 and f["taken"][s] > f["taken"][s - 1],
            "obstacle",
        ),
    ),
    limits=f"{MOST_ROUNDS:,} rounds",
    printing=Printing(ground_marks="xX", spreads={".": "@"}),
)
