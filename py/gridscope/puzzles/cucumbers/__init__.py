"""2021 day 25: two herds of sea cucumbers drift over a floor that wraps around.

A herd moves all at once, so a step is a few operations on sets:

    >>.>v.    east    >.>>v.    south    >.>>..
    ......    --->    ......    ---->    ....v.
"""

from random import Random

from ...kits.cells import Board, Cells
from ...kits.shortcuts import shortcuts_in
from ...model.endings import Ending, Until
from ...model.grid import ARROWS, COMPASS, Frame, Rect, opposite
from ...model.look import Colour, Look, Piece, polygon
from ...model.mistakes import Mistakes
from ...model.puzzle import STEPS, Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid
from ...model.words import counted

MOST_STEPS = 100_000
NEVER = "The herds never jam"

MOVES = {
    ">": Reason("moved", "moved", counting("moves east", "move east"), "east"),
    "v": Reason("moved", "moved", counting("moves south", "move south"), "south"),
}
WAITS = Reason("refused", "has another ahead", counting("waits", "wait"))


class Cucumbers(Rules[Frame]):
    herds = ">v"  # in the order in which they move

    def start(self) -> None:
        self.floor = Board(self.ground(), wraps=True)
        self.places = {herd: self.floor.cells(self.given, herd) for herd in self.herds}
        self.moved = dict.fromkeys(self.herds, True)

    def step(self, why: Why) -> None:
        for herd in self.herds:
            way, animals = ARROWS[herd], self.places[herd]
            movers = animals & self.free(herd).shifted(opposite(way))
            waiting = animals - movers
            self.places[herd], self.moved[herd] = waiting | movers.shifted(way), bool(movers)
            why.tell(
                MOVES[herd], movers, way, f"The way is free: it moves {COMPASS[way]} to {{to}}."
            )
            why.tell(WAITS, waiting, way, "When its herd moves, {to} is taken, so it waits.")

    def ground(self) -> Rect:
        return self.given.rect

    def free(self, herd: str) -> Cells:
        """The cells that a herd may move into."""
        return ~(self.places[">"] | self.places["v"])

    def is_jammed(self) -> bool:
        return not any(self.moved.values())

    def ending(self) -> Ending:
        return Until(self.is_jammed, MOST_STEPS, NEVER, lambda: dict(self.places))

    def answer(self) -> int:
        return self.steps

    def frame(self) -> Frame:
        return self.floor.frame(self.places)

    def introduction(self) -> str:
        east, south = len(self.places[">"]), len(self.places["v"])
        return f"{counted(east, 'sea cucumber')} facing east, and {south:,} facing south"

    def conclusion(self, why: Why) -> str:
        return "Every one of them has another ahead, so nothing can change any more."


MISTAKES = Mistakes()


@MISTAKES.add(
    "south-first",
    "The south herd goes first",
    "The whole east herd moves, and only then the south herd.",
)
class SouthFirst(Cucumbers):
    herds = "v>"


@MISTAKES.add(
    "stale-floor",
    "The south herd looks at the floor as it was before the east herd moved",
    "A cell that an east mover has just left is free for a south mover in the same step.",
)
class StaleFloor(Cucumbers):
    def step(self, why: Why) -> None:
        self.free_at_first = super().free(">")
        super().step(why)

    def free(self, herd: str) -> Cells:
        return super().free(herd) & self.free_at_first


@MISTAKES.add(
    "wrap-in-place",
    "One that wraps around takes a cell that was left in the same move",
    "Changing the grid as you scan it frees the first cell of a row before the last is looked at. "
    "Find all the movers of a herd first, then move them.",
)
class WrapInPlace(Cucumbers):
    def free(self, herd: str) -> Cells:
        free, (_, _, height, width) = super().free(herd), self.floor.rect
        first_lane = Rect(0, 0, height, 1) if herd == ">" else Rect(0, 0, 1, width)
        leaving = self.places[herd] & free.shifted(opposite(ARROWS[herd]))
        return free | (leaving & self.floor.rectangle(first_lane))


@MISTAKES.add(
    "no-wrap",
    "The edge of the floor stops them",
    "One that leaves at the right or the bottom comes back at the left or the top.",
)
class NoWrap(Cucumbers):
    def start(self) -> None:
        super().start()
        self.floor.wraps = False


@MISTAKES.add(
    "blank-row",
    "The input's last line break makes an extra row",
    "Splitting at line breaks leaves an empty last line, and the floor wraps one row too late. "
    "Strip the text first.",
)
class BlankRow(Cucumbers):
    def ground(self) -> Rect:
        return self.given.rect._replace(bottom=self.given.rect.bottom + 1)


@MISTAKES.add(
    "one-herd",
    "Only one herd is watched for movement",
    "Stop when neither herd has moved. A flag that the second herd overwrites has this effect.",
    {"the south herd": {"watched": "v"}, "the east herd": {"watched": ">"}},
    steps_right=True,
)
class OneHerd(Cucumbers):
    watched = "v"

    def is_jammed(self) -> bool:
        return not self.moved[self.watched]


@MISTAKES.add(
    "step-off-by-one",
    "The answer is the last step with a move",
    "It is the first step without one, and steps count from 1.",
    steps_right=True,
)
class StepOffByOne(Cucumbers):
    def answer(self) -> int:
        return self.steps - 1


def generate(random: Random, height: int) -> Frame:
    """As in real inputs, half the cells are taken, and it is two wider than it is high."""
    return Frame.of(["".join(random.choices(">v..", k=height + 2)) for _ in range(height)])


def is_typical(floor: Frame, outcomes: Outcomes) -> bool:
    is_mixed = all(glyph in floor.cells for glyph in b">v.")
    return is_mixed and min(floor.rect.height, floor.rect.width) > 2 and outcomes[1].last_step > 2


def _cucumber(herd: str, body: Colour, spots: Colour) -> Piece:
    way = ARROWS[herd]
    outline = polygon(
        (8, 0.8), (12, 4), (12.4, 12), (10, 15), (6, 15), (3.6, 12), (4, 4), facing=way
    )
    band = polygon((8, 5), (11, 8), (11, 10), (8, 7.4), (5, 10), (5, 8), facing=way)
    return Piece(f"sea cucumber facing {COMPASS[way]}", body, ((outline, body), (band, spots)))


# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
v...>>.vv>
.vv>>.vv..
>>.>v>...v
>>v>>.>.v.
v>v.vv.v..
>.>>..v...
.vv..>.>v.
v.v..>>v.v
....v..v.>
"""

PUZZLE = Puzzle(
    shape=Grid(">v", "sea cucumbers"),
    rules=Cucumbers,
    parts=(Part("The first step in which nobody moves", STEPS),),
    reasons=(*MOVES.values(), WAITS),
    look=Look(
        {
            ">": _cucumber(">", Colour("#e0683c", "#ff9466"), Colour("#fff1e6", "#5c2410")),
            "v": _cucumber("v", Colour("#17679e", "#4aa8e8"), Colour("#e3f3ff", "#0b2c45")),
        },
        actors=">v",
        ground="wrapping",
    ),
    generate=generate,
    real_size=137,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a well-filled floor with both herds, which jam",
        is_typical,
        range(4, 16),
        patience=2000,
    ),
    more_events=(
        Event("A herd stands still", lambda f: lambda s: 0 in (f["east"][s], f["south"][s])),
    ),
    charts=(("east", "south"),),
    limits=f"{MOST_STEPS:,} steps",
)
