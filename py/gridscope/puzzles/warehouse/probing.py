"""Small inputs that put a solution through every kind of push."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ...model.grid import DOWN, UP, Frame, Rect
from ...model.puzzle import Outcomes, Probing
from .mistakes import MISTAKES
from .plan import Warehouse, is_walled
from .samples import LARGER_EXAMPLE, REAL_SIDE, SMALL_EXAMPLE, random_warehouse
from .shrinking import SHRINKERS
from .staging import Pile, staged, walled

_PILES, _WALKS = 50, 40  # probes of each kind


def _mild() -> list[str]:
    """Every shape of push that a solution is likely to have been tested on already."""
    random = Random(1)
    return [SMALL_EXAMPLE, LARGER_EXAMPLE, _walk(random, 9, 12), _walk(random, 11, 8)]


def _probes() -> Iterator[str]:
    random = Random(15)
    for _ in range(_PILES // 2):
        yield _walk(random, random.randint(3, 6), random.randint(3, 10))
    for number in range(_PILES):
        if inputs := staged(_pile(random, 1 + number * 6 // _PILES)):
            yield inputs[0].text()
    for number in range(_WALKS):
        yield _walk(random, 6 + number // 3, 60 + 20 * number)
    yield random_warehouse(Random(15), REAL_SIDE, 20_000).text()


_KEEPS_ON = 0.3  # the chance that a move repeats the last without a new draw


def _walk(random: Random, side: int, length: int) -> str:
    """A crowded map, and a walk that tends to keep its direction, so that boxes pile up."""
    cells = random.choices(b"#O.", (5, 35, 60), k=side * side)
    middle = side * (side // 2) + side // 2
    cells[middle - 1 : middle + 1] = b"O@"
    moves = [random.choice("<>^v")]
    while len(moves) < length:
        moves.append(moves[-1] if random.random() < _KEEPS_ON else random.choice("<>^v"))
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


def _is_typical(warehouse: Warehouse, outcomes: Outcomes) -> bool:
    plan = warehouse.plan
    square = plan.rect.height == plan.rect.width
    return square and is_walled(plan) and b"O" in plan.cells and bool(warehouse.moves)


def _enlarged(small: Warehouse, large: Warehouse) -> Warehouse:
    """With more wall below and to the right, and with the other's moves after its own."""
    plan = small.plan.cut(small.plan.rect.union(large.plan.rect), outside="#")
    moves = iter(small.moves + large.moves[len(small.moves) :])
    lines = ["".join(islice(moves, len(line))) for line in large.move_lines.split("\n")]
    return Warehouse(plan, "\n".join([*lines, "".join(moves)]).strip())


PROBING = Probing(
    MISTAKES,
    "a square map of narrow boxes with an outer wall, and some moves",
    _is_typical,
    range(6, 20),
    mild=_mild,
    probes=_probes,
    shrinkers=SHRINKERS,
    enlarged=_enlarged,
)
