"""A film of one variable of a Python program, at each turn of one of its loops.

The first guess is the loop in which most happens, and its largest variable that keeps changing.
"""

from collections import Counter
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from ..checking.program.transcript import Execution
from ..checking.program.trials import Request, Search, within
from ..checking.tracing.trace import (
    BITS,
    GROUND_LABELS,
    SURVEY,
    Loop,
    Point,
    Take,
    Trace,
    each,
    plan,
    read_trace,
    spelt,
)
from ..model.grid import EMPTY, Frame, Rect
from ..model.tasks import Progress, Task
from ..model.words import listed
from .film import Alphabet, Film

_MOST_OUTPUT = 400_000_000  # characters
_MOST_CELLS, _CELLS_IN_ALL = 4_000_000, 150_000_000  # in a frame; in a film, which is else thinned
_MANY_CHANGES = 8  # A loop with fewer is more likely one over the parts, or over lines of input.
_KEPT_VARIABLES = 3  # that are recorded to the end
_SMALLEST_SIDE = 3  # A list of pairs is no grid.


class WatchError(Exception):
    """Why there is nothing to show."""


class Choice(NamedTuple):
    loop: str
    variable: str


class Recording(NamedTuple):
    """All that the page needs, whoever ran the program."""

    text: str  # the input, which shows which way round the program's cells lie
    survey: str
    whole: str  # the trace of one loop, to its end
    loop: str
    variable: str
    trouble: str  # how the program failed, if it did


def recording(
    data: bytes, seconds: float, loop: str = "", variable: str = "", survey: str = ""
) -> Search[Recording]:
    """A `loop` may be given by its line alone. A `survey` from before saves a run."""

    def run(plan: str, label: str) -> Search[Execution]:
        execution = yield Request(data, seconds, _MOST_OUTPUT, Progress(label, 0), [], plan)
        assert execution is not None
        return execution

    first = (
        Execution("finished", {}, trace=survey)
        if survey
        else (yield from run(SURVEY, "Running it"))
    )
    found = yield from within(choices((yield from within(read_trace(first.trace)))))
    if not found:
        raise WatchError(f"{_NO_GRID} {_trouble(first)}".strip())
    wanted = [
        choice
        for choice in found
        if loop in ("", choice.loop, choice.loop.rpartition(":")[2])
        and variable in ("", choice.variable, spelt(choice.variable))
    ]
    if not wanted:
        raise WatchError(f"That is not among its changing grids, which are {named(found)}.")
    best = wanted[0]
    others = [choice.variable for choice in found if choice.loop == best.loop]
    variables = list(dict.fromkeys([best.variable, *others]))[:_KEPT_VARIABLES]
    whole = yield from run(plan(best.loop, variables), "Recording it")
    text = data.decode(errors="replace")
    return Recording(text, first.trace, whole.trace, *best, _trouble(whole))


_NO_GRID = (
    "No grid was seen to change. Only Python programs can be watched, and only a grid, or a set, "
    "list or dict of cells, that changes in a for or while loop."
)


def _trouble(execution: Execution) -> str:
    ending = {"finished": "", "crashed": "It crashed:"}.get(execution.ending, "It was stopped.")
    return f"{ending}\n{execution.error}".strip() if ending else ""


def named(found: list[Choice]) -> str:
    return listed([*dict.fromkeys(f"{spelt(variable)} at {loop}" for loop, variable in found)])


def choices(survey: Trace) -> Task[list[Choice]]:
    """The likeliest first."""
    ranked = []
    for loop in survey.loops.values():
        merits = {name: _merit(loop, name) for name in loop.variables()}
        worthy = {name: merit for name, merit in merits.items() if merit}
        rank = any(is_lively for is_lively, _ in worthy.values()), loop.activity
        ranked += [((rank, loop.name, merit), Choice(loop.name, n)) for n, merit in worthy.items()]
        yield Progress("Looking for its grid", 0)
    return [choice for _, choice in sorted(ranked, reverse=True)]


def _merit(loop: Loop, variable: str) -> tuple[bool, float] | None:
    takes = list(loop.takes([variable]))
    points = {point for take in takes for point in _points(take, variable)}
    changes = sum(variable in turn.changes for take in takes for turn in take.turns)
    if not (points and changes):
        return None
    rect = Rect.around(points)
    if min(rect.height, rect.width) < _SMALLEST_SIDE or rect.area > _MOST_CELLS:
        return None
    at_start = max(len(take.start[variable]) for take in takes)
    is_lively = changes >= _MANY_CHANGES and max(at_start, len(points) // changes + 1) > 1
    if variable.startswith(BITS):
        return False, 0  # Any list of numbers can be read so, and few are meant to be.
    return is_lively, log(1 + changes) * log(2 + at_start) * log(1 + len(points))


def _points(take: Take, variable: str) -> Iterator[Point]:
    yield from take.start[variable]
    for turn in take.turns:
        changes = turn.changes.get(variable, [])
        yield from zip(changes[::3], changes[1::3], strict=True)


def film_of(loop: Loop, variable: str, text: str) -> Task[Film]:
    grounds = [label for label in GROUND_LABELS if label is not None]
    film = Film(f"{spelt(variable)}, in the loop at {loop.place}", "turn", Alphabet(grounds))
    takes, rects = list(loop.takes([variable])), []
    swaps = bool(takes) and _is_column_first(takes[0], variable, text)
    for take in takes:
        rect = Rect.around(set(_points(take, variable)) or [(0, 0)])
        rects.append(Rect(rect.left, rect.top, rect.right, rect.bottom) if swaps else rect)
        yield Progress("Measuring its grid", 0)
    if not takes or max(rect.area for rect in rects) > _MOST_CELLS:
        raise WatchError(f"{spelt(variable)} spreads beyond the limit of {_MOST_CELLS:,} cells.")
    cells = sum(rect.area * len(take.turns) for take, rect in zip(takes, rects, strict=True))
    if (every := 1 + cells // _CELLS_IN_ALL) > 1:
        film.step_name = "frame"
        film.facts.append(("Turns in a frame", f"{every:,}"))
    for take, rect in zip(takes, rects, strict=True):
        board = bytearray(EMPTY.encode() * rect.area)
        later = (each(turn.changes.get(variable, [])) for turn in take.turns)
        for index, changes in enumerate([take.start[variable].items(), *later]):
            for (a, b), label in changes:
                row, column = (b, a) if swaps else (a, b)
                glyph = EMPTY if label is None else film.alphabet.glyph(label)
                board[(row - rect.top) * rect.width + column - rect.left] = ord(glyph)
            if index % every == 0 or index == len(take.turns):
                film.reel.add(Frame(rect, bytes(board)))
                yield Progress("Frame", len(film.reel))
    return film


def _is_column_first(take: Take, variable: str, text: str) -> bool:
    """Whether cells of one label lie more on one character of the input when read as x and y."""
    characters = {(y, x): c for y, row in enumerate(text.split("\n")) for x, c in enumerate(row)}

    def agreement(order: int) -> int:
        cells = take.start[variable].items()
        pairs = Counter(
            (label, characters.get((at[::order][0], at[::order][1]))) for at, label in cells
        )
        best: dict[str, int] = {}
        for (label, character), count in pairs.most_common():
            best.setdefault(label, count if character else 0)
        return sum(best.values())

    return agreement(-1) > agreement(1)
