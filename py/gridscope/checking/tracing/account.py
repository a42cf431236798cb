"""What following a program showed, in words."""

from itertools import groupby
from typing import NamedTuple

from ...model.tasks import Task
from ...model.words import counted, listed
from ..difference import Difference
from ..program.trials import Trial
from .finding import Lead
from .layers import RightLayers
from .their_board import TheirBoard
from .trace import CloseLook, Loop, spelt

NOT_FOUND = (
    "Its steps could not be followed: no variable that was found holds this puzzle's state from "
    "step to step."
)
MANY_RUNS = "Its steps were not followed, as this part is a search over many runs."

_LOOKS_FOR_CHANGE = 50  # steps, spread over the run


class Account(NamedTuple):
    trial: Trial
    part: int
    words: str  # empty if there is nothing to say
    board: TheirBoard | None = None
    difference: Difference | None = None  # at the first wrong step
    turn: int | None = None  # of its loop, in which that step is made
    look: CloseLook | None = None


def goes_wrong(lead: Lead, loop: Loop, right: RightLayers, reach: int, at: Difference) -> str:
    name, state = right.puzzle.step_name, _state(lead, loop)
    if at.step == 0:
        words = f"{state} is wrong before the first {name}, so look at how the input is read."
    elif reach + 1 < at.step:
        words = (
            f"{state} is right at {name} {reach:,}, and wrong after the next turn of that loop. "
            f"The nearest right state is that of {name} {at.step:,}."
        )
    else:
        words = f"{state} first goes wrong at {name} {at.step:,}."
    if lead.is_proven:
        return words
    return (
        f"{words} No run with a right answer was at hand to confirm that reading, so the "
        "difference may lie only in how the program keeps its state."
    )


def all_right(
    lead: Lead, loop: Loop, right: RightLayers, reach: int, is_whole: bool, skips_last: bool
) -> Task[str]:
    name, state = right.puzzle.step_name, _state(lead, loop)
    if skips_last:
        return (
            f"{state} is right up to the last {name}. That one was not compared, as this program "
            f"stops in the middle of it. Look at that {name}, and at the scoring."
        )
    suspects = "the scoring or the stopping"
    if reach >= right.last_step:
        words = f"{state} is right at every {name}."
    elif is_whole:
        words = f"{state} is right at every {name} until the loop ends, after {name} {reach:,}."
        suspects += f", or in the {name} that makes it stop"
    else:
        return f"{state} is right as far as it could be followed, which is to {name} {reach:,}."
    if unseen := (yield from _unseen(lead, right)):
        return (
            f"{words} But it was not found to hold these, which change too: {listed(unseen)}. The "
            f"fault is with them, or in {suspects}."
        )
    return f"{words} So the fault is in {suspects}."


def lines_that_ran(look: CloseLook) -> str:
    """For example "lines 12–15 and 20 of day15.py"."""
    files = []
    for file, pairs in groupby(look.lines, key=lambda pair: pair[0]):
        numbers = [line for _, line in pairs]
        runs = [
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        ]
        spans = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
        files.append(f"{counted(len(numbers), 'line').split()[1]} {listed(spans)} of {file}")
    return "; ".join(files)


def _state(lead: Lead, loop: Loop) -> str:
    names = listed([f"“{name}”" for name in dict.fromkeys(map(spelt, lead.variables))])
    return f"Its state ({names}, in the loop at {loop.place})"


def _unseen(lead: Lead, right: RightLayers) -> Task[list[str]]:
    """The pieces that move in the right run, and are in no layer that was followed."""
    look, names = right.puzzle.look, []
    if right.puzzle.printing.pile or look.ground == "changing":
        return []  # All else in their frames only shows how the pieces came, or what lies beyond.
    followed = "".join(layer.glyphs for layer in lead.layers)
    for glyph in (glyph for glyph in look.pieces if glyph not in followed):
        first = set((yield from right.cells(glyph, 0)))
        for step in range(right.last_step, 0, -1 - right.last_step // _LOOKS_FOR_CHANGE):
            # A piece that comes and goes only as a followed one covers it tells nothing more.
            changed = first ^ (yield from right.cells(glyph, step))
            for at in (0, step):
                changed -= yield from right.cells(followed, at)
            if changed:
                names.append(look.pieces[glyph].name)
                break
    return list(dict.fromkeys(names))
