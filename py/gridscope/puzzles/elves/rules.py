"""The rules once more, plainly and elf by elf: for explaining, and for mistakes to vary."""

from collections.abc import Container
from typing import NamedTuple

from ..grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, ahead

PART_1_ROUNDS = 10

NAMES = {UP: "north", DOWN: "south", LEFT: "west", RIGHT: "east"}
FIRST_ORDER = tuple(NAMES)
SIDES = {
    UP: ((-1, -1), UP, (-1, 1)),
    DOWN: ((1, -1), DOWN, (1, 1)),
    LEFT: ((-1, -1), LEFT, (1, -1)),
    RIGHT: ((-1, 1), RIGHT, (1, 1)),
}

Order = tuple[Direction, ...]


def rotated(order: Order, turns: int = 1) -> Order:
    return order[turns % 4 :] + order[: turns % 4]


def order_in(round_number: int) -> Order:
    return rotated(FIRST_ORDER, round_number - 1)


def free_directions(elves: Container[Cell], elf: Cell) -> list[Direction]:
    """The directions whose three cells are empty. An elf with all four has no neighbour."""
    row, column = elf
    return [
        direction
        for direction, (one, two, three) in SIDES.items()
        if (row + one[0], column + one[1]) not in elves
        and (row + two[0], column + two[1]) not in elves
        and (row + three[0], column + three[1]) not in elves
    ]


def choose(free: list[Direction], order: Order) -> Direction | None:
    """The step that an elf proposes; None if it has no neighbour, or no free direction."""
    if len(free) == 4:
        return None
    return next((direction for direction in order if direction in free), None)


class Decision(NamedTuple):
    free: list[Direction]
    proposal: Direction | None
    collided: bool


def decide(elves: Container[Cell], elf: Cell, order: Order) -> Decision:
    """What one elf does in a round."""
    free = free_directions(elves, elf)
    proposal = choose(free, order)
    if proposal is None:
        return Decision(free, None, False)
    # An elf beside the target would have blocked this direction, so a rival can only be opposite.
    rival = ahead(elf, proposal, 2)
    answer = choose(free_directions(elves, rival), order) if rival in elves else None
    return Decision(free, proposal, answer == (-proposal[0], -proposal[1]))
