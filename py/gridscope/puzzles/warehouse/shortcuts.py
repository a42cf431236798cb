"""For the answers alone, a small map needs no bookkeeping, and a list is quicker to index.

Even adding an offset makes a new integer, so each move is a list of the cell beyond every cell.
"""

from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.paste import InputError
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from .engine import ROBOT, WarehouseEngine, score_of
from .plan import Warehouse
from .pushes import BOX, BOX_LEFT, BOX_RIGHT, FLOOR, WALL, push_pile

MOST_EFFORT = 50_000_000
LIMITS = f"about {MOST_EFFORT:,} boxes in all the large pushes of a part"

_SMALL_SIDE, _FEW_MOVES = 128, 200_000
_MOVES_PER_SLICE = 5000


def outcomes(warehouse: Warehouse, params: Params) -> Task[Outcomes]:
    found, last = {}, len(warehouse.moves)
    for part in (2,) if warehouse.wide else (1, 2):
        plan, score = warehouse.plan_of(part), None
        if max(plan.rect) <= _SMALL_SIDE and last <= _FEW_MOVES:
            score = yield from _on_a_list(plan, warehouse.moves.encode(), part)
        if score is None:
            score = yield from _by_the_engine(warehouse, part)
        found[part] = Outcome(score, last, last, plan.rect)
    return found


def _by_the_engine(warehouse: Warehouse, part: int) -> Task[int]:
    last = len(warehouse.moves)
    yield Progress(f"Part {part}, move", 0, last)
    engine = WarehouseEngine(warehouse, part)
    while engine.step < last:
        engine.advance(last)
        if engine.effort > MOST_EFFORT:
            raise InputError(f"The robot pushes too much. The limit is {LIMITS}.")
        yield Progress(f"Part {part}, move", engine.step, last)
    return engine.score()


def _on_a_list(plan: Frame, moves: bytes, part: int) -> Task[int | None]:
    """None if the robot meets a large pile."""
    bordered, stride = plan.cut(plan.rect.grown(1), outside="#").cells, plan.rect.width + 2
    cells, robot, places = [*bordered], bordered.index(ROBOT), [*range(len(bordered))]
    floor, wall, box, box_left, box_right = FLOOR, WALL, BOX, BOX_LEFT, BOX_RIGHT
    cells[robot], moves = floor, moves.translate(bytes.maketrans(b"<>^v", bytes(range(4))))
    west, east, *_ = ways = [places[by:] + places[:by] for by in (-1, 1, -stride, stride)]
    for start in range(0, len(moves), _MOVES_PER_SLICE):
        yield Progress(f"Part {part}, move", start, len(moves))
        for move in moves[start : start + _MOVES_PER_SLICE]:
            target = ways[move][robot]
            if cells[target] == floor:
                robot = target
            elif (glyph := cells[target]) == wall:
                continue
            elif glyph == box:
                beyond = ways[move]
                end = beyond[target]
                while cells[end] == box:
                    end = beyond[end]
                if cells[end] == floor:
                    cells[target], cells[end], robot = floor, box, target
            elif move < 2:
                beyond = ways[move]
                end = beyond[beyond[target]]
                while cells[end] == glyph:
                    end = beyond[beyond[end]]
                if cells[end] == floor:
                    if move:
                        cells[target + 1 : end + 1] = cells[target:end]
                    else:
                        cells[end:target] = cells[end + 1 : target + 1]
                    cells[target], robot = floor, target
            else:
                left = target if glyph == box_left else west[target]
                end = ways[move][left]
                under_left, under_right = cells[end], cells[east[end]]
                if under_left == floor and under_right == floor:
                    cells[left] = cells[east[left]] = floor
                    cells[end], cells[east[end]], robot = box_left, box_right, target
                elif under_left == wall or under_right == wall:
                    continue
                elif (boxes := push_pile(cells, left, end - left)) > 0:
                    robot = target
                elif not boxes:
                    return None
    return score_of(bytes(cells), plan.rect)
