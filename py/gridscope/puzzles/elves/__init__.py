"""2022 day 23: elves spread out over endless ground."""

from typing import TYPE_CHECKING

from ..protocol import Event, Outcome, Puzzle, Scenario, Study
from ..tasks import Task
from . import reading
from .look import PIECES
from .rules import PART_1_ROUNDS
from .samples import SAMPLES

if TYPE_CHECKING:
    from ..clinic import Clinic


def _study(scenario: Scenario, outcome: Outcome) -> Task[Study]:
    from .settling import study

    return study(scenario.start(2).frame(), outcome.last_step)


def _clinic() -> "Clinic":
    from .clinic import CLINIC

    return CLINIC


PUZZLE = Puzzle(
    id="2022-23",
    name="Elves",
    url="https://adventofcode.com/2022/day/23",
    step_name="round",
    meanings={
        1: "Empty cells in the smallest rectangle around the elves, after 10 rounds",
        2: "The first round in which nobody moves",
    },
    opening_part=2,
    limits=reading.LIMITS,
    alphabet=reading.GLYPHS,
    claims=reading.claims,
    read=reading.read,
    samples=SAMPLES,
    pieces=PIECES,
    hero="",
    endless_ground=True,
    brushes="#.",
    legend={
        "moved": "stepped",
        "refused": "proposed in vain",
        "obstacle": "contested cell",
        "resting": "rests",
        "stuck": "boxed in",
    },
    events=(
        Event(
            "Collision", lambda figures: lambda step: figures["collisions"][step] > 0, "obstacle"
        ),
        Event(f"Round {PART_1_ROUNDS}", lambda _: lambda step: step == PART_1_ROUNDS),
    ),
    charts=(("moved", "collisions"),),
    study=_study,
    clinic=_clinic,
)
