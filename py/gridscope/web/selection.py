"""The selected cell. If it holds a piece with reasons of its own, the selection stays with it."""

from ..puzzles.grid import Cell, ahead
from ..puzzles.protocol import Scenario
from ..puzzles.tasks import Progress, Task
from ..timeline import Cursor
from .jobs import work_a_little
from .player import Player
from .session import Session
from .signal import Signal


class Selection:
    def __init__(self, session: Session, player: Player) -> None:
        self.cell: Cell | None = None  # None too while a piece is being traced to the step on show
        self.changed = Signal()
        self._session, self._player = session, player
        self._piece: tuple[int, Cell] | None = None  # a step, and where the piece is then
        self._part = session.part
        self._cursor: Cursor | None = None
        self._tracing: Task[Cell] | None = None
        session.run_changed.connect(self._load)
        player.stepped.connect(self._start_tracing)
        player.ticked.connect(self._trace_a_little)

    def select(self, cell: Cell | None) -> None:
        solved, moment = self._session.solved, self._player.moment
        self._piece = self._tracing = None
        if solved and moment and cell and solved.scenario.inspect(moment, cell):
            self._piece = (moment.step, cell)
        self._show(cell)

    def _load(self) -> None:
        """A selection outlasts an edit, which keeps the part and leaves pieces where they are."""
        (_, step, shift), part, self._cursor = self._session.opening, self._session.part, None
        same_place = part == self._part and (not self._piece or self._piece[0] == step)
        self._part = part
        self.select(ahead(self.cell, shift) if self.cell and shift and same_place else None)

    def _show(self, cell: Cell | None) -> None:
        if cell != self.cell:
            self.cell = cell
            self.changed.emit()
            self._player.wake()

    def _start_tracing(self) -> None:
        solved, player, self._tracing = self._session.solved, self._player, None
        if not (self._piece and solved and player.timeline and player.moment):
            return
        if player.explaining:
            self._cursor = self._cursor or Cursor(player.timeline)
            self._tracing = self._trace(solved.scenario, self._cursor, player.moment.step)
        if not self._trace_a_little():
            self._show(None)

    def _trace_a_little(self) -> bool:
        if self._tracing and (cell := work_a_little(self._tracing)):
            self._tracing = None
            self._show(cell)
            return True
        if self._tracing:
            self._player.wake()
        return False

    def _trace(self, scenario: Scenario, cursor: Cursor, goal: int) -> Task[Cell]:
        """Step by step, and each is remembered, so that a new goal loses no work."""
        assert self._piece
        step, cell = self._piece
        while step != goal:
            forwards = step < goal
            moment = yield from cursor.moment(step + forwards)
            step, cell = step + (1 if forwards else -1), scenario.traced(moment, cell, forwards)
            self._piece = (step, cell)
            yield Progress("Tracing", step)
        return cell
