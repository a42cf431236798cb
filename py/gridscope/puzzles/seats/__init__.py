"""2020 day 11: people take the seats that have nobody near, and leave those in a crowd.

At first the whole room fills and empties by turns. But a seat with few others around is never
crowded, so whoever takes it stays, its neighbours stay empty, and calm spreads in from the corners:

    LLLLLLL      #######      #LLLLL#      #L###L#      #L#L#L#
    LLLLLLL  ->  #######  ->  LLLLLLL  ->  LL###LL  ->  LLLLLLL
    LLLLLLL      #######      LLLLLLL      #######      #LLLLL#    (the top half of a room)
"""

from collections.abc import Mapping
from random import Random

from ...kits.cells import Board, Cells
from ...kits.neighbours import (
    IN_PLACE,
    Counts,
    Neighbourhood,
    add_miscounts,
    beside,
    counted_in_place,
)
from ...kits.shortcuts import shortcuts_in
from ...model.endings import Ending, Until
from ...model.grid import Direction, Frame, Rect
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Detail, Reason, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.words import counted

MOST_ROUNDS = 5000
NEVER = "The seats never settle"
FEW = 100  # seats that change, in a room that has nearly settled

SITS = Reason(phrase=counting("person sits down", "people sit down"), figure="sat down")
LEAVES = Reason(phrase=counting("person leaves", "people leave"), figure="left")
STAYS = Reason()


class Seats(Rules[Frame]):
    around = Neighbourhood()
    crowds = (4, 5)  # for each part, how many others make a person leave

    def start(self) -> None:
        self.room = Board(self.given.rect)
        self.seats, self.taken = (self.room.cells(self.given, glyphs) for glyphs in ("L#", "#"))
        self.floor, self.crowd = ~self.seats, self.crowds[self.part - 1]
        self.before = self.taken

    def step(self, why: Why) -> None:
        before, others = self.taken, self.others()
        self.before, self.taken = before, self.taken_next(others)
        after, where = self.taken, "next to it" if self.part == 1 else "in sight"

        def so(result: str) -> Detail:
            return lambda seat: f"It had {counted(others.at(seat), 'taken seat')} {where}{result}."

        why.tell(SITS, after - before, detail=so(", so somebody sits down"))
        why.tell(LEAVES, before - after, detail=so(f". With {self.crowd} or more, a person leaves"))
        why.tell(STAYS, before & after, detail=so(f". With under {self.crowd}, a person stays"))
        why.tell(STAYS, self.seats - before - after, detail=so(", so it stays empty"))

    def others(self) -> Counts:
        """The people that each seat takes notice of."""
        if self.part == 1:
            return self.around.count(self.taken)
        return self.around.count_in_sight(self.taken, through=self.floor)

    def taken_next(self, others: Counts) -> Cells:
        return (self.seats - others.at_least(1)) | (self.taken - others.at_least(self.crowd))

    def is_settled(self) -> bool:
        return self.steps > 0 and self.taken == self.before

    def ending(self) -> Ending:
        return Until(self.is_settled, MOST_ROUNDS, NEVER, lambda: self.taken)

    def answer(self) -> int:
        return len(self.taken)

    def frame(self) -> Frame:
        return self.room.frame({"#": self.taken, "L": self.seats - self.taken})

    def measures(self) -> Mapping[str, int]:
        return {"taken": len(self.taken), "changed": len(self.taken ^ self.before)}

    def introduction(self) -> str:
        taken = f"{len(self.taken):,}" if self.taken else "none"
        return f"{counted(len(self.seats), 'seat')}, with {taken} taken"

    def conclusion(self, why: Why) -> str:
        near = "next to it" if self.part == 1 else "in sight"
        return (
            f"Every empty seat has somebody {near}, and no taken one has {self.crowd} or more. "
            "So it stays like this, and the taken seats are counted."
        )


MISTAKES = Mistakes()


@MISTAKES.add(
    "crowd-of-four",
    "Four people in sight make a person leave",
    "That is part 1's number. In part 2 it takes five.",
    {"": {"crowds": (4, 4)}},
    parts=(2,),
)
@MISTAKES.add(
    "crowd-off-by-one",
    "It takes one person too many to make somebody leave",
    "Four are enough in part 1, and five in part 2. Compare with >=, not with >.",
    {"": {"crowds": (5, 6)}},
)
class OtherCrowds(Seats):
    """Each variant sets the rule's numbers."""


# These come second, as counting oneself gives the same part 2 as a crowd of four, and is rarer.
# With a wrong count most rooms never settle, and an example with an answer says more.
add_miscounts(MISTAKES, Seats, examples=lambda: ("LL..\nL.L.\n.LLL\n",))


@MISTAKES.add(
    "bounds-swapped",
    "Rows are checked against the width, and columns against the height",
    "The example is square, which hides this. A real room is not.",
)
class BoundsSwapped(Seats):
    def start(self) -> None:
        super().start()
        in_bounds = self.room.rectangle(self.bounds(self.room.rect.height, self.room.rect.width))
        self.around = Neighbourhood(beside=lambda cells, way: beside(cells & in_bounds, way))

    def bounds(self, height: int, width: int) -> Rect:
        return Rect(0, 0, width, height)


@MISTAKES.add(
    "taken-as-square",
    "Rows and columns are checked against the same size",
    "The example is square, but a real room is not. Keep its height and its width apart.",
    {"the height": {"by_height": True}, "the width": {"by_height": False}},
)
class TakenAsSquare(BoundsSwapped):
    by_height: bool

    def bounds(self, height: int, width: int) -> Rect:
        side = height if self.by_height else width
        return Rect(0, 0, side, side)


@MISTAKES.add(
    "sees-past-empty-seats",
    "People see past empty seats",
    "A line of sight ends at the first seat, whether it is taken or not. Only floor is skipped.",
    parts=(2,),
)
class SeesPastEmptySeats(Seats):
    def others(self) -> Counts:
        return self.around.count_in_sight(self.taken, through=~self.taken)


@MISTAKES.add(
    "short-sight",
    "People see only a short way",
    "A line of sight goes on over any amount of floor, as far as the wall.",
    {counted(reach, "cell"): {"reach": reach} for reach in (1, 2, 5, 9, 10)},
    parts=(2,),
    examples=lambda: ("L.L..........LL\nLLL..........LL\n.LL..........LL\n",),
)
class ShortSight(Seats):
    reach = 1

    def others(self) -> Counts:
        return Counts(self.room, map(self.seeing, self.around.ways))

    def seeing(self, way: Direction) -> Cells:
        seeing = self.room.none
        for _ in range(self.reach):
            seeing = beside(self.taken | (seeing & self.floor), way)
        return seeing


@MISTAKES.add(
    "in-place",
    IN_PLACE,
    "All seats change at once. Write the new ones into a second grid, and make sure that it "
    "shares no rows with the first.",
    parts=(1,),
)
class InPlace(Seats):
    def others(self) -> Counts:
        return counted_in_place(lambda others: [self.taken_next(others)], self.taken)[0]


def generate(random: Random, side: int) -> Frame:
    """Like a real room: never square, with blocks of seats between ragged aisles."""
    height, width = random.sample((side, side + random.randint(1, 4)), 2)
    rows, columns = _aisles(random, height), _aisles(random, width)

    def cell(row: int, column: int) -> str:
        share_of_seats = 0.3 if row in rows else 0.15 if column in columns else 0.96
        return "L" if random.random() < share_of_seats else "."

    return Frame.of(["".join(cell(y, x) for x in range(width)) for y in range(height)])


def _aisles(random: Random, length: int) -> set[int]:
    places = [random.randint(1, 7)]
    while places[-1] < length:
        places.append(places[-1] + random.randint(5, 10))
    return set(places)


def is_typical(room: Frame, outcomes: Outcomes) -> bool:
    is_a_room = set(room.cells) == set(b"L.") and min(room.rect.height, room.rect.width) > 2
    return is_a_room and all(outcome.last_step > 2 for outcome in outcomes.values())


_CHAIR = "M3.5 2h9v7H14v4h-1v2h-2v-2H5v2H3v-2H2V9h1.5z"
# The whole room blinks between these two, so neither is red or glaring.
_EMPTY_SEAT, _PERSON = Colour("#d3c6b0", "#4a4540"), Colour("#3f76b5", "#6fa3dd")
_SITTING = disc(8, 4.2, 3) + "M3 13.4v-2q0-3.6 3.6-3.6h2.8q3.6 0 3.6 3.6v2z"

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
L.LL.LL.LL
LLLLLLL.LL
L.L.L..L..
LLLL.LL.LL
L.LL.LL.LL
L.LLLLL.LL
..L.L.....
LLLLLLLLLL
L.LLLLLL.L
L.LLLLL.LL
"""

PUZZLE: Puzzle = Puzzle(
    shape=Grid("L#", "seats"),
    rules=Seats,
    parts=(
        Part("The seats that are taken once nobody moves", "taken"),
        Part("The same, when people look across the floor and put up with one more", "taken"),
    ),
    reasons=(SITS, LEAVES, STAYS),
    look=Look(
        {
            "L": Piece("empty seat", _EMPTY_SEAT, ((_CHAIR, _EMPTY_SEAT),)),
            "#": Piece("taken seat", _PERSON, ((_CHAIR, _EMPTY_SEAT), (_SITTING, _PERSON))),
        },
        actors="L#",
        ground_name="floor",
    ),
    generate=generate,
    real_size=93,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES, "a room of empty seats and floor, which settles", is_typical, range(4, 16)
    ),
    step_name="round",
    charts=(("taken",), ("changed",)),
    more_events=(Event(f"Under {FEW} seats change", lambda f: lambda s: f["changed"][s] < FEW),),
    limits=f"{MOST_ROUNDS:,} rounds",
)
