"""A film of one variable of a Python program, at each turn of one of its loops."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from ..checking.program.transcript import Execution
from ..checking.program.trials import Request, Search, within
from ..checking.tracing.layers import Placement
from ..checking.tracing.trace import (
    GROUND_LABELS,
    Loop,
    Point,
    Take,
    each,
    plan,
    read_trace,
    spelt,
    survey_of,
)
from ..model.grid import EMPTY, Frame, Rect
from ..model.tasks import Progress, Task
from ..model.words import listed
from .choosing import MOST_CELLS, Choice, choices, placement_of, width_of
from .film import Alphabet, Film

_MOST_OUTPUT = 400_000_000  # characters
_CELLS_IN_ALL = 150_000_000  # in a film, which is else thinned
_KEPT_VARIABLES = 3  # that are recorded to the end
_EVERY_TURN_SECONDS, _THINNING_SECONDS = 6, 14  # of looking; then the program runs on unwatched


class WatchError(Exception):
    """Why there is nothing to show."""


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
        else (yield from run(survey_of(MOST_CELLS), "Running it"))
    )
    text, seen = data.decode(errors="replace"), (yield from within(read_trace(first.trace)))
    found = yield from within(choices(seen, text))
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
    yield from within(_laid(seen.loops[best.loop], best.variable, text))  # It may be too wide.
    others = [choice.variable for choice in found if choice.loop == best.loop]
    variables = list(dict.fromkeys([best.variable, *others]))[:_KEPT_VARIABLES]
    looking = _EVERY_TURN_SECONDS + _THINNING_SECONDS
    wishes = plan(best.loop, variables, looking, largest=MOST_CELLS, thinning=_THINNING_SECONDS)
    whole = yield from run(wishes, "Recording it")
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


def _laid(loop: Loop, variable: str, text: str) -> Task[tuple[Placement, list[tuple[Take, Rect]]]]:
    takes, laid = list(loop.takes([variable])), []
    way = placement_of(takes[-1], variable, text) if takes else Placement()
    for take in takes:
        cells = way.cells(set(take.points_in(variable)) or [(0, 0)], width_of(text))
        laid.append((take, Rect.around(cells)))
        yield Progress("Measuring its grid", 0)
    if not takes or max(rect.area for _, rect in laid) > MOST_CELLS:
        raise WatchError(f"{spelt(variable)} spreads beyond the limit of {MOST_CELLS:,} cells.")
    return way, laid


def film_of(loop: Loop, variable: str, text: str) -> Task[Film]:
    grounds = [label for label in GROUND_LABELS if label is not None]
    film = Film(f"{spelt(variable)}, in the loop at {loop.place}", "turn", Alphabet(grounds))
    (way, laid), width = (yield from _laid(loop, variable, text)), width_of(text)
    cells = sum(rect.area * len(take.turns) for take, rect in laid)
    is_thinned = loop.thinned_after is not None
    if (every := 1 + cells // _CELLS_IN_ALL) > 1:
        film.facts.append(("Turns in a frame", f"{every:,}{' or more' * is_thinned}"))
    if every > 1 or is_thinned:
        film.step_name = "frame"
    for take, rect in laid:
        board = bytearray(EMPTY.encode() * rect.area)
        later = (dict(each(turn.changes.get(variable, []))) for turn in take.turns)
        looks: Iterator[Mapping[Point, str | None]] = chain([take.start[variable]], later)
        for index, changes in enumerate(looks):
            for (row, column), label in zip(
                way.cells(changes, width), changes.values(), strict=True
            ):
                glyph = EMPTY if label is None else film.alphabet.glyph(label)
                board[(row - rect.top) * rect.width + column - rect.left] = ord(glyph)
            if index % every == 0 or index == len(take.turns):
                film.reel.add(Frame(rect, bytes(board)))
                yield Progress("Frame", len(film.reel))
    return film


def shortfall(loop: Loop) -> str:
    """What a recording lacks."""
    notes = ["It ends before the loop does, at the limits of a recording."] * loop.is_cut_short
    if loop.thinned_after is not None:
        notes.insert(0, f"After turn {loop.thinned_after:,} it skips more and more turns.")
    return " ".join(notes)
