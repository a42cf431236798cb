"""The "when did it settle" view: the last state, shaded by each piece's last move."""

from ...pictures.theme import HEAT
from ..board.board import Board
from ..browser import dom
from ..browser.jobs import Job
from ..state.player import Player
from ..state.session import Session


class Settling:
    def __init__(self, session: Session, player: Player, board: Board) -> None:
        self._session, self._player, self._board = session, player, board
        self._job = Job("settle-meter")
        dom.on_click("settle", self._toggle)
        session.run_changed.connect(self._load)
        player.stepped.connect(self._close_if_left)
        dom.listen(dom.DARK, "change", lambda _: self._paint_scale())
        self._paint_scale()

    def _load(self) -> None:
        dom.show("settle", self._session.on_board and self._session.on_board.puzzle.last_moves)
        self._close()

    def _toggle(self) -> None:
        if self._board.last_moves:
            self._close()
        else:
            self._job.start(self._open())

    async def _open(self) -> None:
        solved = self._session.on_board
        if not solved or not solved.puzzle.last_moves:
            return
        outcome = solved.outcomes[self._session.part]
        last_moves = await self._job.run(solved.puzzle.last_moves(solved.given, outcome))
        self._board.last_moves = last_moves
        self._player.seek(outcome.last_step)
        dom.fact_list("settle-facts", last_moves.facts)
        dom.write("heat-end", f"{solved.puzzle.step_name} {outcome.last_step:,}")
        dom.by_id("step-tab").click()
        dom.show("settling", True)
        dom.press("settle", True)

    def _close_if_left(self) -> None:
        timeline = self._player.timeline
        if self._board.last_moves and timeline and self._player.step != timeline.last_step:
            self._close()

    def _close(self) -> None:
        self._job.cancel()
        self._board.last_moves = None
        self._player.wake()
        dom.show("settling", False)
        dom.press("settle", False)

    def _paint_scale(self) -> None:
        stops = ", ".join(colour.on(dom.DARK.matches) for colour in HEAT)
        dom.by_id("heat-scale").style.background = f"linear-gradient(to right, {stops})"
