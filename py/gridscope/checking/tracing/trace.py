"""What the tracer wrote: for each loop, how its variables changed from turn to turn."""

import io
import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from ...model.tasks import Progress, Task

Point = tuple[int, int]  # in the program's own order
Changes = list[Any]  # each point's two numbers and its label, or None if it was emptied
Cells = dict[Point, str]

BITS = "the bits of "  # before a variable's name, if each of its numbers is read as a row
GROUND_LABELS = (".", " ", "0", None)  # which the tracer may leave out
SURVEY = "{}"  # the plan for the first turns of every loop, with every variable

_LINES_PER_BREATH = 200


def survey_of(largest: int) -> str:
    """A survey that reads containers of up to so many items."""
    return json.dumps({"largest": largest})


def plan(loop: str, variables: Collection[str], seconds: float, **more: float) -> str:
    """After spending `seconds` on looking, the tracer lets the program run on unwatched.

    It may also be told the `largest` container, and for how many of those seconds to be `thinning`.
    """
    return json.dumps({"loop": loop, "variables": sorted(variables), "seconds": seconds, **more})


def plan_to_look(loop: str, turn: int) -> str:
    return json.dumps({"loop": loop, "look": turn})


def plan_for_ends(scopes: Collection[str] = (), variables: Collection[str] = ()) -> str:
    """Of functions, as file:line, and of modules, as file:0. By default, of all."""
    return json.dumps({"ends": sorted(scopes), "variables": sorted(variables)})


def spelt(variable: str) -> str:
    """Without the tracer's mark for the cells in a list, or for one of them."""
    return re.sub(r"\[(-1|[0-9]*)\]$", "", variable)


def index_in(variable: str) -> int | None:
    """Of one piece in a list."""
    found = re.search(r"\[(-1|[0-9]+)\]$", variable)
    return int(found[1]) if found else None


def each(changes: Changes) -> Iterator[tuple[Point, str | None]]:
    return zip(zip(changes[::3], changes[1::3], strict=True), changes[2::3], strict=True)


class Turn(NamedTuple):
    """A look at the top of a turn, or on leaving the loop."""

    number: int
    changes: dict[str, Changes]  # by variable
    is_exit: bool
    time: int = 0  # its place among the looks at all loops
    breaks_off: bool = False  # whether the loop is left from within a turn


class Pass(NamedTuple):
    """From entering a loop to leaving it."""

    is_fresh: bool  # whether passes that were not looked at lie before it
    turns: list[Turn]

    def starts_before(self, time: float) -> bool:
        return not self.turns or self.turns[0].time < time


class Take(NamedTuple):
    """Passes that go on from each other, as a loop over the moves in each line does."""

    first: int  # the number of the look at its start
    start: dict[str, Cells]
    turns: list[Turn]  # those after the start

    def changes_in(self, variable: str) -> Iterator[Changes]:
        """Of each turn in which it has any."""
        return filter(None, (turn.changes.get(variable) for turn in self.turns))

    def points_in(self, variable: str) -> Iterator[Point]:
        """All that it ever holds, some of them more than once."""
        yield from self.start[variable]
        for changes in self.changes_in(variable):
            yield from zip(changes[::3], changes[1::3], strict=True)

    def from_second_look(self) -> "Take":
        """For a variable that each turn works out anew, and that has no state before the first."""
        start = {name: dict(cells) for name, cells in self.start.items()}
        for name, cells in start.items():
            apply(cells, self.turns[0].changes.get(name, []))
        return Take(self.turns[0].number, start, self.turns[1:])


@dataclass
class Loop:
    name: str  # file:line
    leaves_early: bool  # whether it may leave before a turn has done its work
    activity: int = 0  # turns of any loop while it ran
    is_cut_short: bool = False  # whether it ran on when the tracer could look no more
    thinned_after: int | None = None  # the last look before it began to skip turns
    passes: list[Pass] = field(default_factory=list)

    @property
    def place(self) -> str:
        file, _, line = self.name.rpartition(":")
        return f"line {line} of {file}"

    def variables(self) -> list[str]:
        turns = (turn for _, turns in self.passes for turn in turns)
        return list(dict.fromkeys(name for turn in turns for name in turn.changes))

    def takes(self, variables: Collection[str]) -> Iterator[Take]:
        state: dict[str, Cells] = {name: {} for name in variables}
        take = None
        for is_fresh, (first, *rest) in (each for each in self.passes if each.turns):
            if take and not is_fresh and first.changes.keys().isdisjoint(variables):
                take.turns.extend(rest)
                continue
            if take:
                yield take
            for turn in [*(take.turns if take else ()), first]:
                for name in variables:
                    apply(state[name], turn.changes.get(name, []))
            take = Take(first.number, {name: dict(state[name]) for name in variables}, rest)
        if take:
            yield take


def apply(cells: Cells, changes: Changes) -> None:
    for point, label in each(changes):
        if label is None:
            cells.pop(point, None)
        else:
            cells[point] = label


class CloseLook(NamedTuple):
    lines: list[tuple[str, int]]  # that ran in one turn, each with its file
    variables: dict[str, str]  # at its start


class End(NamedTuple):
    """Of a function, a module or a loop."""

    started: int  # the time at which it did
    pieces: dict[str, Changes]  # by variable
    is_gathered: bool  # from the turns of a loop


class Trace(NamedTuple):
    loops: dict[str, Loop]
    look: CloseLook | None
    ends: dict[str, list[End]]  # by scope
    printed: dict[str, int]  # the time at which each number was last printed

    def before_printing(self, answer: object) -> "Trace":
        """Without what starts too late to have made this answer."""
        time = self.printed.get(str(answer), inf)
        loops = {
            name: replace(loop, passes=[each for each in loop.passes if each.starts_before(time)])
            for name, loop in self.loops.items()
        }
        ends = {
            scope: [each if each.started < time else each._replace(pieces={}) for each in ends]
            for scope, ends in self.ends.items()
        }
        return self._replace(loops=loops, ends=ends)


def read_trace(text: str) -> Task[Trace]:
    loops: dict[str, Loop] = {}
    looks: dict[str, int] = {}
    ends: dict[str, list[End]] = {}
    printed: dict[str, int] = {}
    look = None
    for number, line in enumerate(io.StringIO(text)):
        if not line.endswith("\n"):
            break  # The program was killed as it wrote.
        event, name, data = json.loads(line)
        if event == "loop":
            loops.setdefault(name, Loop(name, data))
        elif event == "activity":
            loops[name].activity = data
        elif event == "cut":
            loops[name].is_cut_short = True
        elif event == "thin":
            loops[name].thinned_after = data
        elif event == "pass":
            loops[name].passes.append(Pass(data, []))
        elif event == "first":
            loops[name].passes[0].turns[0].changes.update(data)
        elif event == "end":
            ends[name][-1].pieces.update(data)
        elif event == "start":
            ends.setdefault(name, []).append(End(number, {}, data))
        elif event == "print" and data:
            printed.update(dict.fromkeys(data, number))
        elif event == "print":
            printed.clear()  # It printed too much for all to be told.
        elif event == "look":
            look = CloseLook([(file, line) for file, line in data[0]], data[1])
        else:
            looks[name] = looks.get(name, -1) + 1
            turn = Turn(looks[name], data, event != "turn", number, event == "break")
            loops[name].passes[-1].turns.append(turn)
        if number % _LINES_PER_BREATH == 0:
            yield Progress("Reading its trace, line", number)
    return Trace(loops, look, ends, printed)
