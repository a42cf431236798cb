"""Small inputs that put a solution through every kind of push."""

from collections.abc import Iterator
from random import Random

from ..grid import DOWN, UP, Frame, Rect
from .mistakes import MISTAKES
from .samples import LARGER_EXAMPLE, SMALL_EXAMPLE, generate
from .staging import Pile, staged, walled

_PILES, _WALKS = 50, 40


def calibration() -> list[str]:
    """Every shape of push that a solution is likely to have been tested on already."""
    random = Random(1)
    return [SMALL_EXAMPLE, LARGER_EXAMPLE, _walk(random, 9, 12), _walk(random, 11, 8)]


def probes() -> Iterator[str]:
    random = Random(15)
    yield from dict.fromkeys(example for mistake in MISTAKES for example in mistake.examples)
    for _ in range(_PILES // 2):
        yield _walk(random, random.randint(3, 6), random.randint(3, 10))
    for number in range(_PILES):
        if inputs := staged(_pile(random, 1 + number * 6 // _PILES)):
            yield inputs[0].text()
    for number in range(_WALKS):
        yield _walk(random, 6 + number // 3, 60 + 20 * number)
    yield generate()


def _walk(random: Random, side: int, length: int) -> str:
    """A crowded map, and a walk that tends to keep its direction, so that boxes pile up."""
    cells = random.choices(b"#O.", (5, 35, 60), k=side * side)
    middle = side * (side // 2) + side // 2
    cells[middle - 1 : middle + 1] = b"O@"
    moves = [random.choice("<>^v")]
    while len(moves) < length:
        moves.append(moves[-1] if random.random() < 0.3 else random.choice("<>^v"))
    lines = ("".join(moves[start : start + 70]) for start in range(0, length, 70))
    return walled(Frame(Rect(0, 0, side, side), bytes(cells)), "\n".join(lines)).text()


def _pile(random: Random, count: int) -> Pile:
    """Wide boxes that lean on each other, half the time with a wall in the way of one."""
    direction = random.choice((UP, DOWN))
    boxes = [(0, 0)]
    while len(boxes) < count:
        row, column = random.choice(boxes)
        row, column = row + direction[0], column + random.choice((-1, -1, 0, 1, 1))
        if all((row, column + side) not in boxes for side in (-1, 0, 1)):
            boxes.append((row, column))
    covered = {(row, column + half) for row, column in boxes for half in (0, 1)}
    exposed = sorted({(row + direction[0], column) for row, column in covered} - covered)
    walls = random.sample(exposed, random.randint(0, 1))
    return Pile(boxes, walls, (-direction[0], random.randint(0, 1)), direction)
