"""2024 day 15: a robot pushes boxes around a warehouse."""

from typing import TYPE_CHECKING

from ..protocol import Event, Figures, Puzzle
from . import reading
from .look import PIECES
from .samples import SAMPLES

if TYPE_CHECKING:
    from collections.abc import Callable

    from ..clinic import Clinic


def _largest_push(figures: Figures) -> "Callable[[int], bool]":
    largest = max(1, max(figures["pushed"]))
    return lambda step: figures["pushed"][step] == largest


def _clinic() -> "Clinic":
    from .clinic import CLINIC

    return CLINIC


PUZZLE = Puzzle(
    id="2024-15",
    name="Warehouse",
    url="https://adventofcode.com/2024/day/15",
    step_name="move",
    meanings={
        1: "The sum of 100 × row + column over the boxes, after the last move",
        2: "The same sum, with the map and its boxes twice as wide",
    },
    opening_part=1,
    limits=reading.LIMITS,
    alphabet=reading.MAP_GLYPHS + reading.MOVE_GLYPHS,
    claims=reading.claims,
    read=reading.read,
    samples=SAMPLES,
    pieces=PIECES,
    hero="@",
    endless_ground=False,
    brushes="O#@.",
    legend={
        "scanned": "scanned",
        "moved": "moved",
        "refused": "could not move",
        "obstacle": "wall in the way",
    },
    events=(
        Event("Push", lambda figures: lambda step: figures["pushed"][step] > 0),
        Event("Blocked push", lambda figures: lambda step: figures["blocked"][step] > 0),
        Event("Push of several boxes", lambda figures: lambda step: figures["pushed"][step] > 1),
        Event("Largest push", _largest_push),
    ),
    charts=(("score",), ("pushed",)),
    study=None,
    clinic=_clinic,
)
