"""Well-known ways to get the elves wrong. Each changes one decision in the plain rule."""

from ...kits.cells import Cells
from ...model.grid import DOWN, LEFT, RIGHT, UP, Direction, opposite
from ...model.mistakes import Mistakes
from ...model.reasons import Why
from .rules import PART_1_ROUNDS, ByWay, Elves, Order
from .samples import solid

_MARGINS = (0, 1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50)  # the ones that people pick
_CAP = 1000

MISTAKES = Mistakes(examples=lambda: (".#..\n.#.#\n....\n####\n",))


@MISTAKES.add(
    "finite-ground",
    "The ground has an edge",
    "A fixed margin around the input is too small: on real inputs the elves spread 47 to 55 "
    "cells south and east. Keep them in a set, or grow the grid as they go.",
    {
        f"a margin of {margin}, where the edge {effect}": {"margin": margin, "effect": effect}
        for margin in _MARGINS
        for effect in ("blocks the way", "stops the step", "loses the elf")
    },
    examples=lambda: tuple(solid(side, side) for side in (5, 10, 24, 50)),
    needs_size=True,
)
class FiniteGround(Elves):
    margin, effect = 0, ""

    def inside(self) -> Cells:
        return self.elves.board.rectangle(self.given.rect.grown(self.margin))

    def propose(self, elves: Cells, order: Order, blocked: ByWay, why: Why) -> ByWay:
        if self.effect == "blocks the way":
            blocked = {way: blocked[way] | ~self.inside().shifted(opposite(way)) for way in order}
        return super().propose(elves, order, blocked, why)

    def movers(self, proposers: Cells, way: Direction, contested: Cells) -> Cells:
        stopped = contested | ~self.inside() if self.effect == "stops the step" else contested
        return super().movers(proposers, way, stopped)

    def step(self, why: Why) -> None:
        super().step(why)
        self.elves &= self.inside()


@MISTAKES.add(
    "round-cap",
    f"The loop gives up after {_CAP:,} rounds",
    "About a third of real inputs need more. Loop until nobody moves.",
    {f"reporting {cap}": {"cap": cap} for cap in (_CAP, _CAP - 1, _CAP + 1)},
    parts=(2,),
    examples=lambda: (solid(50, 50),),
    needs_size=True,
)
class RoundCap(Elves):
    cap = _CAP

    def is_over(self) -> bool:
        return super().is_over() or self.steps == self.cap


@MISTAKES.add(
    "own-order",
    "Each elf keeps its own order of directions",
    "There is one order for everybody, and it turns once a round, whoever moved or rested.",
    {"turning when the elf has a neighbour": {}},
)
class OwnOrder(Elves):
    def start(self) -> None:
        super().start()
        self.by_order = {self.first_order: self.elves}

    def next_order(self, order: Order, choice: Direction | None) -> Order:
        return order[1:] + order[:1]

    def propose(self, elves: Cells, order: Order, blocked: ByWay, why: Why) -> ByWay:
        none, groups = elves.board.none, self.by_order
        proposals, self.by_order = dict.fromkeys(order, none), {}

        def join(own: Order, group: Cells) -> None:
            if group:
                self.by_order[own] = self.by_order.get(own, none) | group

        for own, group in groups.items():
            group = group if group.board is elves.board else group.on(elves.board)
            join(own, group - elves)
            boxed_in = group & elves
            for way, proposers in super().propose(boxed_in, own, blocked, why).items():
                proposals[way], boxed_in = proposals[way] | proposers, boxed_in - proposers
                join(self.next_order(own, way), proposers)
            join(self.next_order(own, None), boxed_in)
        return proposals

    def walk(self, movers: Cells, way: Direction) -> None:
        super().walk(movers, way)
        for own, group in self.by_order.items():
            self.by_order[own] = (group - movers) | (group & movers).shifted(way)


@MISTAKES.also("own-order", {"turning when the elf proposes": {}})
class TurnsWhenProposing(OwnOrder):
    def next_order(self, order: Order, choice: Direction | None) -> Order:
        return super().next_order(order, choice) if choice else order


@MISTAKES.also("own-order", {"with the chosen direction going last": {}})
class ChoiceGoesLast(OwnOrder):
    def next_order(self, order: Order, choice: Direction | None) -> Order:
        return (*(way for way in order if way != choice), choice) if choice else order


@MISTAKES.add(
    "blocked-vanish",
    "An elf with no free direction disappears",
    "An elf that has neighbours but no free direction stays where it is. Carry it into the "
    "next round.",
)
class BlockedVanish(Elves):
    def box_in(self, elves: Cells, why: Why) -> None:
        self.elves -= elves


@MISTAKES.add(
    "no-rotation",
    "The order of directions never turns",
    "After each round, the first direction goes to the end of the list.",
)
class NoRotation(Elves):
    def order(self) -> Order:
        return self.first_order


@MISTAKES.add(
    "last-direction",
    "The last free direction wins",
    "An elf takes the first free direction. The loop over directions lacks a `break`.",
)
class LastDirection(Elves):
    def order(self) -> Order:
        return super().order()[::-1]


@MISTAKES.add(
    "compass-order",
    "The directions go round the compass",
    "The first order is north, south, west, east; not north, east, south, west.",
)
class CompassOrder(Elves):
    first_order = (UP, RIGHT, DOWN, LEFT)


@MISTAKES.add(
    "loners-move",
    "Elves with no neighbour move too",
    "An elf with all eight neighbours empty rests. Test that before any direction.",
    parts=(1,),
)
class LonersMove(Elves):
    def restless(self, blocked: ByWay) -> Cells:
        return self.elves


@MISTAKES.add(
    "collision-winner",
    "One elf wins a contested cell",
    "When two elves propose the same cell, neither moves. Count all proposals first.",
    {
        "the first in reading order": {"winners": (DOWN, RIGHT)},
        "the last in reading order": {"winners": (UP, LEFT)},
    },
)
class CollisionWinner(Elves):
    winners: Order = ()

    def movers(self, proposers: Cells, way: Direction, contested: Cells) -> Cells:
        return proposers if way in self.winners else super().movers(proposers, way, contested)


@MISTAKES.add(
    "short-rectangle",
    "The rectangle is one short each way",
    "Its width is the largest column minus the smallest, plus 1; likewise its height.",
    parts=(1,),
    steps_right=True,
)
class ShortRectangle(Elves):
    def answer(self) -> int:
        rect = self.outline()
        return (rect.height - 1) * (rect.width - 1) - len(self.elves)


@MISTAKES.add(
    "elves-counted",
    "The elves are not subtracted from the rectangle",
    "Only empty ground counts: take the number of elves from the rectangle's area.",
    parts=(1,),
    steps_right=True,
)
class ElvesCounted(Elves):
    def answer(self) -> int:
        return self.outline().area


@MISTAKES.add(
    "round-count",
    f"The rectangle is not measured after {PART_1_ROUNDS} rounds",
    "Check the loop's bounds, that nothing leaves it early, and that each round starts from "
    "the result of the one before.",
    {
        f"it is the figure after {rounds}": {"part_1_rounds": count}
        for rounds, count in {"one round": 1, "9 rounds": 9, "11 rounds": 11}.items()
    },
    parts=(1,),
    examples=lambda: ("##..\n.#.#\n.###\n#...\n",),  # Its figure changes in rounds 10 and 11.
)
class RoundCount(Elves):
    """Each variant sets the number of rounds."""


@MISTAKES.add(
    "round-off-by-one",
    "The answer is the last round with a move",
    "It is the first round without one, and rounds count from 1.",
    parts=(2,),
    steps_right=True,
)
class RoundOffByOne(Elves):
    def answer(self) -> int:
        return self.steps - 1
