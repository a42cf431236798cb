"""The warehouse's part in finding bugs."""

from ..clinic import Clinic
from ..grid import Rect
from .mistakes import MISTAKES
from .probes import calibration, probes
from .scenario import Warehouse
from .shrinking import SHRINKERS
from .staging import size


def _is_typical(warehouse: Warehouse) -> bool:
    plan = warehouse.plan
    square = plan.rect.height == plan.rect.width
    return square and Warehouse.is_walled(plan) and b"O" in plan.cells and bool(warehouse.moves)


def _made_typical(warehouse: Warehouse) -> str:
    """Walls below and to the right make a map square, and change no score."""
    side = max(warehouse.plan.rect.height, warehouse.plan.rect.width)
    plan = warehouse.plan.cut(Rect(0, 0, side, side), outside="#")
    return (warehouse if warehouse.wide else Warehouse(plan, warehouse.move_lines)).text()


CLINIC = Clinic(
    mistakes=MISTAKES,
    steps_to_try=lambda answer, last_step: last_step,
    if_endless="Look for a search through the boxes that can visit one twice.",
    log_aliases={"█": "#", "o": "O"} | dict.fromkeys("<>^v", "@"),
    guarantees="a square map of narrow boxes with an outer wall, and some moves",
    is_typical=_is_typical,
    made_typical=_made_typical,
    calibration=calibration,
    probes=probes,
    shrinkers=SHRINKERS,
    size=size,
)
