"""What following a program showed, in words."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from ...model.grid import Cell
from ...model.puzzle import Puzzle
from ...model.tasks import Task
from ...model.words import counted, listed
from ..difference import Difference
from ..program.trials import Trial
from .ends import Mismatch
from .layers import RightLayers
from .lead import Lead, unseen_pieces
from .spread import Holder
from .their_board import TheirBoard
from .trace import CloseLook, Loop, Trace, spelt

NOT_FOUND = (
    "Its steps could not be followed: no variable that was found holds this puzzle's state from "
    "step to step."
)
MANY_RUNS = "Its steps were not followed, as this part is a search over many runs."
_UNPROVEN = (
    " No run with a right answer was at hand to confirm that reading, so the difference may lie "
    "only in how the program keeps its state."
)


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
    elif reach + 1 < at.step or lead.pace.leaps:
        words = (
            f"{state} is right at {name} {reach:,}, and wrong after the next turn of that loop. "
            f"The nearest right state is that of {name} {at.step:,}."
        )
    else:
        words = f"{state} first goes wrong at {name} {at.step:,}."
    return words + _UNPROVEN * (not lead.is_proven)


def at_the_end(puzzle: Puzzle, found: list[Mismatch], step: int | None, is_proven: bool) -> str:
    """`step` is that of the first difference, if there is one."""
    holders = [each.holder for each in found]
    words = "Right programs may work in any order here, so only the end was compared. "
    words += _held_state(holders)
    if step is None:
        unseen = puzzle.printing.spreads.keys() - {holder.glyphs for holder in holders}
        if names := [puzzle.look.pieces[glyphs[0]].name for glyphs in sorted(unseen)]:
            return (
                f"{words} is right. But it was not found to hold these: {listed(names)}. The "
                "fault is with them, or in the scoring."
            )
        return f"{words} has reached the right cells. So the fault is in the scoring."
    lacking = set[Cell]().union(*(each.lacking for each in found))
    extra = set[Cell]().union(*(each.extra for each in found))
    faults = [f"misses {counted(len(lacking), 'cell')} that the right run changes"] * bool(lacking)
    faults += [f"changes {counted(len(extra), 'cell')} too many"] * bool(extra)
    first = f" The right run first comes to a missed cell at {puzzle.step_name} {step:,}."
    return f"{words} {listed(faults)}.{first * bool(lacking)}{_UNPROVEN * (not is_proven)}"


def at_once(puzzle: Puzzle, found: Mismatch, step: int, is_proven: bool) -> str:
    words = "No loop was found that makes its steps, so only the end was compared. " * (step > 1)
    words, when = words + _held_state([found.holder]), f"after {puzzle.step_name} {step:,}"
    if not (count := len(found.lacking) + len(found.extra)):
        return f"{words} is right {when}. So the fault is in the scoring."
    return f"{words} is wrong in {counted(count, 'cell')} {when}.{_UNPROVEN * (not is_proven)}"


def _held_state(holders: list[Holder]) -> str:
    file, _, line = holders[0].scope.rpartition(":")
    if holders[0].is_gathered:
        place = f"over the turns of the loop at line {line} of {file}"
    else:
        place = f"at the end of {f'the function at line {line} of ' * (line != '0')}{file}"
    return f"Its state ({_names(holder.variable for holder in holders)}, {place})"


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
    if unseen := list(dict.fromkeys([*(yield from unseen_pieces(lead, right)), *lead.unseen])):
        return (
            f"{words} But it was not found to hold these, which change too: {listed(unseen)}. The "
            f"fault is with them, or in {suspects}."
        )
    if lead.has_failed:
        return f"{words} On another input it is not, so the fault may be in a step all the same."
    return f"{words} So the fault is in {suspects}."


def never_turns(loop: Loop) -> str:
    return (
        f"The loop at {loop.place}, which makes its steps on other inputs, makes none on this one. "
        "So the fault is in the stopping, or comes before that loop."
    )


def has_rival(lead: Lead, rival: Lead, survey: Trace) -> str:
    return (
        f"{_state(lead, survey.loops[lead.loop])} shows no wrong step. But another run, in the "
        f"loop at {survey.loops[rival.loop].place}, starts as this part does and then differs. "
        "The fault may be there, or in the scoring or the stopping."
    )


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
    return f"Its state ({_names(lead.variables)}, in the loop at {loop.place})"


def _names(variables: Iterable[str]) -> str:
    return listed([f"“{name}”" for name in dict.fromkeys(map(spelt, variables))])
