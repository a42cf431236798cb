"""What a rule tells as it steps. Marks, sentences, figures and events are all made from this.

    why.tell(MOVED, movers, RIGHT, "It steps east to {to}.")

A piece is always named by the cell in which it starts the step.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from .grid import Cell, Direction, Rect, Region
from .words import counted, listed

MarkKind = Literal["scanned", "moved", "refused", "obstacle", "resting", "stuck", "wrong"]

Way = Direction | Callable[[Cell], Direction]  # how far each piece goes, or tries to
Detail = str | Callable[[Cell], str]  # a line for the inspector; in text, {to} is where it heads

STILL = (0, 0)

_MOST_TOLD = 6000  # A push can reach half a million boxes; hearing it all would freeze the page.


class Mark(NamedTuple):
    """A reason drawn on the board. "moved" and "refused" point from `cell` by `direction`."""

    kind: MarkKind
    cell: Cell
    direction: Direction = STILL


class Reason(NamedTuple):
    """Something that can happen to a piece or a cell. What is left empty is not shown."""

    mark: MarkKind | None = None
    legend: str = ""
    phrase: Callable[[int], str] | None = None  # for the step's sentence, from how many
    figure: str = ""  # the name under which each step's number is kept and charted
    event: str = ""  # the name under which one can jump to the steps that have it


def counting(one: str, many: str, none: str = "") -> Callable[[int], str]:
    """A phrase such as "1 elf moves" or "12 elves move"."""
    return lambda count: counted(count, one, many) if count else none


class Why:
    """Listens to a rule. This one forgets all, for runs in which only the end matters."""

    wants_details = False  # A rule may skip what only marks and the inspector need.

    def tell(
        self, reason: Reason, cells: Cell | Collection[Cell], way: Way = STILL, detail: Detail = ""
    ) -> None:
        """Pieces go by `way`, unless the reason's mark is "refused"."""


UNHEARD = Why()


class Tally(Why):
    """Counts the cells of each figure."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def tell(
        self, reason: Reason, cells: Cell | Collection[Cell], way: Way = STILL, detail: Detail = ""
    ) -> None:
        if reason.figure:
            self.counts[reason.figure] += 1 if isinstance(cells, tuple) else len(cells)


class Told(NamedTuple):
    reason: Reason
    cells: Collection[Cell]
    way: Way
    detail: Detail

    @property
    def is_move(self) -> bool:
        return self.way != STILL and self.reason.mark != "refused"

    def way_of(self, cell: Cell) -> Direction:
        return self.way(cell) if callable(self.way) else self.way

    def within(self, window: Rect) -> Collection[Cell]:
        if isinstance(self.cells, Region):
            return self.cells.within(window)
        return [cell for cell in self.cells if window.holds(cell)]


class HeardEnough(Exception):
    """Ends a step that tells more than could be shown."""


class Record(Why):
    """Keeps all that is told, for the step on show."""

    wants_details = True

    def __init__(self, reasons: tuple[Reason, ...] = ()) -> None:
        self.told: list[Told] = []
        self._reasons = reasons

    @property
    def is_cut_short(self) -> bool:
        return len(self.told) == _MOST_TOLD

    def tell(
        self, reason: Reason, cells: Cell | Collection[Cell], way: Way = STILL, detail: Detail = ""
    ) -> None:
        if cells:
            several = [(cells[0], cells[1])] if isinstance(cells, tuple) else cells
            self.told.append(Told(reason, several, way, detail))
        if self.is_cut_short:
            raise HeardEnough

    def cells(self, reason: Reason) -> Iterator[Cell]:
        return (cell for told in self.told if told.reason is reason for cell in told.cells)

    def count(self, reason: Reason) -> int:
        return sum(len(told.cells) for told in self.told if told.reason is reason)

    def summary(self) -> str:
        """For example "12 elves move and 3 rest"."""
        if self.is_cut_short:
            return "more happens than can be told here"
        phrases = (each.phrase(self.count(each)) for each in self._reasons if each.phrase)
        return listed([phrase for phrase in phrases if phrase] or ["nothing changes"])
