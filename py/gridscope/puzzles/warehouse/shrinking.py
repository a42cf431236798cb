"""Ways to cut a failing input down. Each is only a guess, kept if the solution still fails."""

from collections.abc import Iterator

from ...model.grid import ARROWS, Frame
from ...model.shapes import spans
from .engine import WarehouseEngine
from .plan import Warehouse
from .rules import Floor, heading_at
from .staging import Pile, route, staged, tightened, walled

_SMALL = 150  # cells or moves; only below this is it worth trying them one by one


def _touches(warehouse: Warehouse, part: int) -> list[int]:
    """The steps at which the robot meets a box."""
    engine = WarehouseEngine(warehouse, part)
    figures = engine.first_figures()
    while engine.step < len(warehouse.moves):
        engine.advance(len(warehouse.moves), figures)
    contact = zip(figures["pushed"], figures["blocked"], strict=True)
    return [step for step, (pushed, blocked) in enumerate(contact) if pushed or blocked]


def _frame_at(warehouse: Warehouse, part: int, step: int) -> Frame:
    engine = WarehouseEngine(warehouse, part)
    while engine.step < step:
        engine.advance(step)
    return engine.frame()


def _inside(plan: Frame) -> Frame:
    return plan.cut(plan.rect.grown(-1))


def fewer_moves(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """Stop after half the pushes, or three quarters, and so on."""
    touches = _touches(warehouse, part)
    dropped = len(touches)
    while dropped:
        dropped //= 2
        yield Warehouse(warehouse.plan, warehouse.first_moves(touches[-1 - dropped]))


def last_push_alone(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """Only the boxes of the last push, set up afresh; then with their neighbours too."""
    if part == 1 or not (touches := _touches(warehouse, part)):
        return
    for step in touches[:-4:-1]:
        before, direction = _frame_at(warehouse, part, step - 1), heading_at(warehouse.moves, step)
        floor = Floor.of(before)
        scanned = list(floor.scan(direction))
        boxes, walls = ([cell for cell in scanned if floor.at(cell) == glyph] for glyph in "[#")
        pile = Pile(boxes, walls, floor.robot, direction)
        beside = [(row, column + side) for row, column in pile.boxes for side in (-2, 2)]
        crowded = {*pile.boxes, *(cell for cell in beside if before.at(cell) == "[")}
        for boxes in (pile.boxes, sorted(crowded)):
            yield from staged(pile._replace(boxes=boxes))[:2]


def later_start(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """Start from the true state shortly before the end, with wide boxes on the nearest columns."""
    length = len(warehouse.moves)
    remaining = {length - step + 1 for step in _touches(warehouse, part)[-3:]}
    remaining |= {1 << power for power in range(length.bit_length())} | {length - 1, length - 2}
    for left in sorted(count for count in remaining if 0 < count < length):
        frame = _frame_at(warehouse, part, length - left)
        boxes = [(row, column // part) for glyph in "O[" for row, column in frame.find(glyph)]
        row, column = next(frame.find("@"))
        bare = warehouse.plan.cells.replace(b"O", b".").replace(b"@", b".")
        things = [*((box, "O") for box in boxes), ((row, column // part), "@")]
        plan = Frame(warehouse.plan.rect, bare).painted(things)
        yield Warehouse(plan, warehouse.moves[-left:])


def untouched_removed(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    for margin in (0, 1):
        yield tightened(warehouse, part, margin)


def shorter_walks(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """The same pushes, with the shortest way from each to the next."""
    touches = set(_touches(warehouse, part))
    floor, moves = Floor.of(warehouse.plan_of(part)), ""
    last_stand = floor.robot
    for step, move in enumerate(warehouse.moves, 1):
        if step in touches:
            stand, floor.robot = floor.robot, last_stand
            moves += (route(floor, stand) or "") + move
            floor.robot = stand
        floor.move(ARROWS[move])
        if step in touches:
            last_stand = floor.robot
    yield Warehouse(warehouse.plan, moves)


def moves_left_out(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    moves = warehouse.move_lines
    cuts = [cut for cut in spans(len(moves)) if cut[1] - cut[0] > len(moves) // _SMALL * 16]
    for start, end in cuts:
        lines = (moves[:start] + moves[end:]).split()
        yield Warehouse(warehouse.plan, "\n".join(lines))


def lanes_left_out(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """Without one row and one column, so that the map stays square."""
    rows = _inside(warehouse.plan).text().split()
    lanes = range(len(rows)) if len(rows) ** 2 < _SMALL else (0, len(rows) - 1)
    pairs = [(row, column) for row in lanes for column in lanes]
    lost = {  # Lanes with the least in them go first.
        (row, column): (rows[row] + "".join(line[column] for line in rows)).count("O")
        for row, column in pairs
    }
    for row, column in sorted(pairs, key=lost.__getitem__)[:16] if len(rows) > 2 else ():
        kept = [line[:column] + line[column + 1 :] for line in rows[:row] + rows[row + 1 :]]
        yield walled(Frame.of(kept), warehouse.move_lines)


def things_left_out(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    inside = _inside(warehouse.plan)
    for glyph in "O#":
        cells = list(inside.find(glyph))
        for start, end in [(0, len(cells)), *spans(len(cells))][:24]:
            plan = warehouse.plan.painted((cell, ".") for cell in cells[start:end])
            yield Warehouse(plan, warehouse.move_lines)


SHRINKERS = (
    fewer_moves,
    last_push_alone,
    later_start,
    untouched_removed,
    shorter_walks,
    things_left_out,
    moves_left_out,
    lanes_left_out,
)
