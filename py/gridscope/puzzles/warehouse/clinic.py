"""The warehouse's part in finding bugs."""

from itertools import islice

from ..clinic import Clinic, remembered
from .mistakes import MISTAKES, figure_by_step
from .probes import calibration, probes
from .samples import LARGER_EXAMPLE
from .scenario import Warehouse
from .shrinking import SHRINKERS
from .staging import size


def _is_typical(warehouse: Warehouse) -> bool:
    plan = warehouse.plan
    square = plan.rect.height == plan.rect.width
    return square and Warehouse.is_walled(plan) and b"O" in plan.cells and bool(warehouse.moves)


def _enlarged(small: Warehouse, large: Warehouse) -> str:
    """With more wall below and to the right, and with the other's moves after its own."""
    plan = small.plan.cut(small.plan.rect.union(large.plan.rect), outside="#")
    moves = iter(small.moves + large.moves[len(small.moves) :])
    lines = ["".join(islice(moves, len(line))) for line in large.move_lines.split("\n")]
    return Warehouse(plan, "\n".join([*lines, "".join(moves)]).strip()).text()


CLINIC = Clinic(
    mistakes=MISTAKES,
    steps_to_try=lambda answer, last_step: last_step,
    figure_by_step=figure_by_step,
    worked_example=LARGER_EXAMPLE,
    guarantees="a square map of narrow boxes with an outer wall, and some moves",
    is_typical=_is_typical,
    enlarged=_enlarged,
    calibration=calibration,
    probes=remembered(probes()),
    shrinkers=SHRINKERS,
    size=size,
)
