"""2022 day 23: elves spread out over endless ground."""

from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.look import Look
from ...model.puzzle import STEPS, Event, LastMoves, Part, Probing, Puzzle, Shortcuts
from ...model.tasks import Task
from .engine import ElfEngine, outcomes
from .look import PIECES
from .rules import MAX_ROUNDS, PART_1_ROUNDS, REASONS, Elves
from .samples import EXAMPLES, REAL_SIDE, random_field
from .shape import SHAPE


def _last_moves(field: Frame, outcome: Outcome) -> Task[LastMoves]:
    from .settling import last_moves

    return last_moves(field, outcome.last_step)


def _probing() -> Probing:
    from .probing import PROBING

    return PROBING


PUZZLE = Puzzle(
    shape=SHAPE,
    rules=Elves,
    parts=(
        Part("Empty cells in the smallest rectangle around the elves, after 10 rounds"),
        Part("The first round in which nobody moves", STEPS),
    ),
    reasons=REASONS,
    look=Look(PIECES, actors="#", ground="endless"),
    generate=random_field,
    real_size=REAL_SIDE,
    examples=EXAMPLES,
    probing=_probing,
    step_name="round",
    first_part=2,
    charts=(("moved", "collisions"),),
    more_events=(Event(f"Round {PART_1_ROUNDS}", lambda _: lambda step: step == PART_1_ROUNDS),),
    shortcuts=Shortcuts(lambda setup: ElfEngine(setup.given, setup.part), outcomes),
    last_moves=_last_moves,
    limits=f"{MAX_ROUNDS:,} rounds",
    sample_seed=23,
)
