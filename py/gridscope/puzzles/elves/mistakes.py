"""Well-known ways to get the elves wrong. Each changes one decision in the plain rules."""

from collections.abc import Iterator
from functools import partial

from ..clinic import Form, Mistake
from ..grid import DOWN, LEFT, RIGHT, UP, Direction, Frame, Rect
from .bitboard import pack
from .crowd import Crowd
from .engine import ElfEngine
from .rules import PART_1_ROUNDS, Order, rotated
from .samples import solid
from .scenario import Elves

_MARGINS = (0, 1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50)  # the ones that people pick
_CAP = 1000


class FiniteGround(Crowd):
    def __init__(self, margin: int, scenario: Elves, part: int) -> None:
        self._ground = scenario.field.rect.grown(margin)
        super().__init__(scenario, part)

    def lay_out(self) -> None:
        super().lay_out()
        self.inside = pack(Frame(self._ground, b"#" * self._ground.area), self.rect)

    def at_edge(self, elves: int, direction: Direction) -> int:
        return elves ^ (elves & self.shifted(self.inside, direction, -1))


class EdgeBlocks(FiniteGround):
    def blocked(self, elves: int) -> dict[Direction, int]:
        blocked = super().blocked(elves)
        crowded = elves & (blocked[UP] | blocked[DOWN] | blocked[LEFT] | blocked[RIGHT])
        return {way: cells | self.at_edge(crowded, way) for way, cells in blocked.items()}


class EdgeStops(FiniteGround):
    def movers(self, proposers: int, direction: Direction, contested: int) -> int:
        return super().movers(proposers ^ self.at_edge(proposers, direction), direction, contested)


class EdgeLoses(FiniteGround):
    def advance(self, until: int) -> None:
        super().advance(until)
        self.keep_only(self.inside)


class RoundCap(Crowd):
    def __init__(self, reported: int, scenario: Elves, part: int) -> None:
        super().__init__(scenario, part)
        self._reported = reported

    def is_last_round(self, anyone_moved: bool) -> bool:
        return not anyone_moved or self.step == self._reported


class TurnsWhenCrowded(Crowd):
    def next_order(self, order: Order, free: list[Direction], choice: Direction | None) -> Order:
        return rotated(order) if len(free) < 4 else order


class TurnsWhenProposing(Crowd):
    def next_order(self, order: Order, free: list[Direction], choice: Direction | None) -> Order:
        return rotated(order) if choice else order


class ChoiceGoesLast(Crowd):
    def next_order(self, order: Order, free: list[Direction], choice: Direction | None) -> Order:
        return (*(way for way in order if way != choice), choice) if choice else order


class BlockedVanish(Crowd):
    def stayers(self, elves: int, free: list[Direction]) -> int:
        return elves if free else 0


class NoRotation(Crowd):
    def next_order(self, order: Order, free: list[Direction], choice: Direction | None) -> Order:
        return order


class LastDirection(Crowd):
    def choose(self, free: list[Direction], order: Order) -> Direction | None:
        return super().choose(free, order[::-1])


class CompassOrder(Crowd):
    first_order = (UP, RIGHT, DOWN, LEFT)


class LonersMove(Crowd):
    def choose(self, free: list[Direction], order: Order) -> Direction | None:
        return order[0] if len(free) == 4 else super().choose(free, order)


class CollisionWinner(Crowd):
    def __init__(self, winners: tuple[Direction, ...], scenario: Elves, part: int) -> None:
        super().__init__(scenario, part)
        self._winners = winners

    def movers(self, proposers: int, direction: Direction, contested: int) -> int:
        return super().movers(proposers, direction, 0 if direction in self._winners else contested)


class ShortRectangle(Crowd):
    def empty_ground(self, rect: Rect, count: int) -> int:
        return (rect.height - 1) * (rect.width - 1) - count


class ElvesCounted(Crowd):
    def empty_ground(self, rect: Rect, count: int) -> int:
        return rect.area


class RoundCount(Crowd):
    def __init__(self, rounds: int, scenario: Elves, part: int) -> None:
        super().__init__(scenario, part)
        self.part_1_rounds = rounds


class RoundOffByOne(Crowd):
    def last_round(self) -> int:
        return self.step - 1


def figure_by_step(scenario: Elves, part: int) -> Iterator[int]:
    """Part 1's empty ground, until the elves settle. Part 2's answer is itself a step."""
    engine = ElfEngine(scenario.field)
    while part == 1 and engine.first_still_round is None:
        yield engine.bounds().area - engine.count
        engine.advance(engine.step + 1)


_EDGES = {"blocks the way": EdgeBlocks, "stops the step": EdgeStops, "loses the elf": EdgeLoses}
_TINY = (".#..\n.#.#\n....\n####\n",)
_LARGE = solid(50, 50)

MISTAKES = (
    Mistake(
        "finite-ground",
        "The ground has an edge",
        "A fixed margin around the input is too small: on real inputs the elves spread 47 to 55 "
        "cells south and east. Keep them in a set, or grow the grid as they go.",
        tuple(
            Form(f"a margin of {margin}, where the edge {effect}", partial(crowd, margin))
            for margin in _MARGINS
            for effect, crowd in _EDGES.items()
        ),
        (2, 1),
        (solid(5, 5), solid(10, 10), solid(24, 24), _LARGE),
        needs_size=True,
    ),
    Mistake(
        "round-cap",
        f"The loop gives up after {_CAP:,} rounds",
        "About a third of real inputs need more. Loop until nobody moves.",
        tuple(Form(f"reporting {n}", partial(RoundCap, n)) for n in (_CAP, _CAP - 1, _CAP + 1)),
        (2,),
        (_LARGE,),
        needs_size=True,
    ),
    Mistake(
        "own-order",
        "Each elf keeps its own order of directions",
        "There is one order for everybody, and it turns once a round, whoever moved or rested.",
        (
            Form("turning when the elf has a neighbour", TurnsWhenCrowded),
            Form("turning when the elf proposes", TurnsWhenProposing),
            Form("with the chosen direction going last", ChoiceGoesLast),
        ),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "blocked-vanish",
        "An elf with no free direction disappears",
        "An elf that has neighbours but no free direction stays where it is. Carry it into the "
        "next round.",
        (Form("", BlockedVanish),),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "no-rotation",
        "The order of directions never turns",
        "After each round, the first direction goes to the end of the list.",
        (Form("", NoRotation),),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "last-direction",
        "The last free direction wins",
        "An elf takes the first free direction. The loop over directions lacks a `break`.",
        (Form("", LastDirection),),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "compass-order",
        "The directions go round the compass",
        "The first order is north, south, west, east; not north, east, south, west.",
        (Form("", CompassOrder),),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "loners-move",
        "Elves with no neighbour move too",
        "An elf with all eight neighbours empty rests. Test that before any direction.",
        (Form("", LonersMove),),
        (1,),
        _TINY,
    ),
    Mistake(
        "collision-winner",
        "One elf wins a contested cell",
        "When two elves propose the same cell, neither moves. Count all proposals first.",
        (
            Form("the first in reading order", partial(CollisionWinner, (DOWN, RIGHT))),
            Form("the last in reading order", partial(CollisionWinner, (UP, LEFT))),
        ),
        (1, 2),
        _TINY,
    ),
    Mistake(
        "short-rectangle",
        "The rectangle is one short each way",
        "Its width is the largest column minus the smallest, plus 1; likewise its height.",
        (Form("", ShortRectangle),),
        (1,),
        _TINY,
    ),
    Mistake(
        "elves-counted",
        "The elves are not subtracted from the rectangle",
        "Only empty ground counts: take the number of elves from the rectangle's area.",
        (Form("", ElvesCounted),),
        (1,),
        _TINY,
    ),
    Mistake(
        "round-count",
        f"The rectangle is not measured after {PART_1_ROUNDS} rounds",
        "Check the loop's bounds, that nothing leaves it early, and that each round starts from "
        "the result of the one before.",
        (
            Form("it is the figure after one round", partial(RoundCount, 1)),
            Form("it is the figure after 9 rounds", partial(RoundCount, 9)),
            Form("it is the figure after 11 rounds", partial(RoundCount, 11)),
        ),
        (1,),
        ("##..\n.#.#\n.###\n#...\n",),  # Its figure changes in rounds 10 and 11.
    ),
    Mistake(
        "round-off-by-one",
        "The answer is the last round with a move",
        "It is the first round without one, and rounds count from 1.",
        (Form("", RoundOffByOne),),
        (2,),
        _TINY,
    ),
)
