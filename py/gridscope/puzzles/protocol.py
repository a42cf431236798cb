"""What a puzzle provides. The reader, timeline, page and commands know nothing else about it."""

from collections.abc import Callable, Mapping, MutableSequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from .grid import Cell, Direction, Frame, Rect
from .look import Piece
from .paste import Paste
from .tasks import Task

if TYPE_CHECKING:
    from .clinic import Clinic

Figures = Mapping[str, MutableSequence[int]]  # named columns, each indexed by step


class Engine(Protocol):
    """The fast rules, at some step of a run."""

    step: int

    def advance(self, until: int, figures: Figures | None = None) -> None:
        """Go at least one step toward `until`, stopping after a few milliseconds of work."""

    def first_figures(self) -> Figures:
        """The columns that `advance` appends to, holding their values for step 0."""

    def frame(self) -> Frame: ...

    def copy(self) -> "Engine": ...

    def size(self) -> int:
        """About how many bytes a copy takes."""


class Outcome(NamedTuple):
    """How one part of a run ends."""

    answer: int
    answer_step: int  # where the answer is read off
    last_step: int
    extent: Rect  # the ground that the run covers


class Moment(NamedTuple):
    """One step of a run, with the state before it (at step 0, the same state)."""

    step: int
    before: Frame
    after: Frame
    figures: Mapping[str, int]


class Explanation(NamedTuple):
    sentence: str
    facts: tuple[tuple[str, str], ...]  # label, value
    context: tuple[str, str, str] | None = None  # the instructions before, at and after this step


MarkKind = Literal["scanned", "moved", "refused", "obstacle", "resting", "stuck", "wrong"]


class Mark(NamedTuple):
    """A reason drawn on the board. "moved" and "refused" point from `cell` in `direction`."""

    kind: MarkKind
    cell: Cell
    direction: Direction = (0, 0)


class Inspection(NamedTuple):
    """Why one piece did what it did."""

    surroundings: Frame
    lines: tuple[str, ...]


class Edit(NamedTuple):
    text: str
    shift: Cell = (0, 0)  # how far the old cells moved, when the grid grew up or left
    refusal: str = ""  # why some of the edit was not made


class Study(NamedTuple):
    """The last state, with each piece shaded by when it last moved."""

    last_moves: Frame  # 0 for empty ground, then 1 (never moved) to 255 (moved at the very end)
    last_move_at: Callable[[Cell], int]
    facts: tuple[tuple[str, str], ...]


class Scenario(Protocol):
    """One input, read and found valid."""

    @property
    def notes(self) -> tuple[str, ...]: ...

    def text(self) -> str:
        """The input as the puzzle's site would give it."""

    def solve(self) -> Task[dict[int, Outcome]]:
        """The outcome of each part that this input has."""

    def start(self, part: int) -> Engine: ...

    def heading(self, step: int) -> Direction:
        """Where the hero faces at a step."""

    def explain(self, moment: Moment) -> Explanation: ...

    def marks(self, moment: Moment, window: Rect, most: int) -> list[Mark]:
        """The reasons for a step that show in a window. Past `most` of them, it may give none."""

    def inspect(self, moment: Moment, cell: Cell) -> Inspection | None: ...

    def traced(self, moment: Moment, cell: Cell, forwards: bool) -> Cell:
        """Where an inspected piece is at the other end of a step, from its start or its end."""

    def action(self, moment: Moment, kind: MarkKind, near: Cell) -> Cell:
        """Where to look in a step: if there is a choice, at a mark of this kind near a cell."""

    def describe(self, frame: Frame, cell: Cell) -> str:
        """A few words on what a cell holds."""

    def painted(self, part: int, cells: list[Cell], glyph: str) -> Edit:
        """The input with a glyph put in cells of its step 0."""

    def steered(self, step: int, direction: Direction) -> Edit | None:
        """The input with one chosen move in place of all after `step`; None if it has no moves."""


class Event(NamedTuple):
    """A kind of step to jump to. `matcher` is given the whole run and returns a test of a step."""

    name: str
    matcher: Callable[[Figures], Callable[[int], bool]]
    mark: MarkKind = "moved"  # what shows the place where it happens


class Sample(NamedTuple):
    name: str
    make: Callable[[], str]
    part: int | None = None  # the part that makes its point


class Puzzle(NamedTuple):
    id: str  # year-day
    name: str
    url: str
    step_name: str
    meanings: Mapping[int, str]  # what each part's answer is
    opening_part: int
    limits: str

    alphabet: str  # every character that an input may hold
    claims: Callable[[Paste], bool]
    read: Callable[[Paste], Scenario]
    samples: tuple[Sample, ...]

    pieces: Mapping[str, Piece]
    hero: str  # a glyph there is one of, which faces its move and can be steered; or ""
    endless_ground: bool
    brushes: str  # the glyphs that can be painted
    legend: Mapping[MarkKind, str]
    events: tuple[Event, ...]
    charts: tuple[tuple[str, ...], ...]  # the columns that share each chart
    study: Callable[[Scenario, Outcome], Task[Study]] | None

    clinic: Callable[[], "Clinic"]  # a call, so that it loads only when someone hunts a bug
