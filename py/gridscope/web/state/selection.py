"""The selected cell. If it holds a piece with reasons of its own, the selection stays with it."""

from ...model.grid import Cell, ahead
from ...model.tasks import Done, Progress, Task, work_for
from ...model.timeline import Cursor
from ..browser.jobs import SLICE
from ..browser.signal import Signal
from .player import Player
from .session import Session

_FARTHEST_TRACE = 25_000  # steps; a leap over a cycle is far more


class Selection:
    def __init__(self, session: Session, player: Player) -> None:
        self.cell: Cell | None = None  # None too while a piece is being traced to the step on show
        self.changed = Signal()
        self._session, self._player = session, player
        self._piece: tuple[int, Cell] | None = None  # a step, and where the piece is then
        self._part = session.part
        self._cursor: Cursor | None = None
        self._tracing: Task[None] | None = None
        session.run_changed.connect(self._load)
        player.stepped.connect(self._start_tracing)
        player.ticked.connect(self._trace_a_little)

    def select(self, cell: Cell | None) -> None:
        solved, shown = self._session.on_board, self._player.shown
        self._piece = self._tracing = None
        if solved and shown and cell and shown.after.at(cell) in solved.puzzle.look.actors:
            self._piece = (shown.step, cell)
        self._show(cell)

    def _load(self) -> None:
        """A selection outlasts an edit, which keeps the part and leaves pieces where they are."""
        (_, step, shift, _), part, self._cursor = self._session.start_at, self._session.part, None
        same_place = part == self._part and (not self._piece or self._piece[0] == step)
        self._part = part
        self.select(ahead(self.cell, shift) if self.cell and shift and same_place else None)

    def _show(self, cell: Cell | None) -> None:
        if cell != self.cell:
            self.cell = cell
            self.changed.emit()
            self._player.wake()

    def _start_tracing(self) -> None:
        player, self._tracing = self._player, None
        if not (self._piece and player.timeline and player.shown):
            return
        if player.moment:
            self._cursor = self._cursor or Cursor(player.timeline)
            self._tracing = self._trace(self._cursor, player.moment.step)
        if not self._trace_a_little():
            self._show(None)

    def _trace_a_little(self) -> bool:
        if self._tracing and isinstance(work_for(SLICE, self._tracing), Done):
            self._tracing = None
            self._show(self._piece[1] if self._piece else None)
            return True
        if self._tracing:
            self._player.wake()
        return False

    def _trace(self, cursor: Cursor, goal: int) -> Task[None]:
        """Step by step, and each is remembered, so that a new goal loses no work."""
        while self._piece and self._piece[0] != goal:
            (step, cell), traced = self._piece, None
            if abs(goal - step) <= _FARTHEST_TRACE:
                moment = yield from cursor.moment(step + (step < goal))
                traced = moment.traced(cell, forwards=step < goal)
            self._piece = (step + (1 if step < goal else -1), traced) if traced else None
            yield Progress("Tracing", step)
