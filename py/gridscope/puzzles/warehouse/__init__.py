"""2024 day 15: a robot pushes boxes around a warehouse."""

from collections.abc import Callable

from ...model.engine import Figures
from ...model.look import Look
from ...model.puzzle import Event, Part, Probing, Puzzle, Shortcuts
from .engine import WarehouseEngine
from .look import PIECES
from .rules import REASONS, Floor
from .samples import EXAMPLES, REAL_SIDE, random_warehouse
from .shape import MapAndMoves
from .shortcuts import LIMITS, outcomes


def _largest_push(figures: Figures) -> Callable[[int], bool]:
    largest = max(1, max(figures["pushed"]))
    return lambda step: figures["pushed"][step] == largest


def _probing() -> Probing:
    from .probing import PROBING

    return PROBING


PUZZLE = Puzzle(
    shape=MapAndMoves(),
    rules=Floor,
    parts=(
        Part("The sum of 100 × row + column over the boxes, after the last move", "score"),
        Part("The same sum, with the map and its boxes twice as wide", "score"),
    ),
    reasons=REASONS,
    look=Look(PIECES, hero="@", ground_name="floor"),
    generate=lambda random, side: random_warehouse(random, side, 8 * side * side),
    real_size=REAL_SIDE,
    examples=EXAMPLES,
    probing=_probing,
    step_name="move",
    charts=(("score",), ("pushed",)),
    more_events=(
        Event("Push of several boxes", lambda figures: lambda step: figures["pushed"][step] > 1),
        Event("Largest push", _largest_push),
    ),
    shortcuts=Shortcuts(lambda setup: WarehouseEngine(setup.given, setup.part), outcomes),
    limits=LIMITS,
    sample_seed=15,
)
