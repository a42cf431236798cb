"""Hands on: steer the hero or paint the board. Either way the result is an ordinary input."""

import asyncio
from collections.abc import Callable
from functools import partial

from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, ahead
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import spawn
from ..state.player import Player
from ..state.session import Session, StartAt
from .board import Board
from .gestures import Gestures
from .painter import icon

_PAD = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_STEER = "steer"


class Editing:
    def __init__(self, session: Session, player: Player, board: Board, gestures: Gestures) -> None:
        self._session, self._player, self._board, self._gestures = session, player, board, gestures
        self._tool = ""  # a glyph to paint, or _STEER, or none
        self._puzzle_id = ""
        self._unpainted: dict[int, list[Cell]] = {}  # by stroke
        self._waiting: set[asyncio.Future[None]] = set()
        self._turn = asyncio.Lock()  # Each edit builds on the solved result of the one before.

        dom.listen("tools", "click", self._pick_tool)
        dom.on_click("undo", lambda: self._queue(self._undo))
        dom.listen("edit-panel", "tabhidden", lambda _: self.put_down())
        for name, direction in _PAD.items():
            dom.on_click(f"steer-{name}", partial(self.steer, direction))
        session.replaced.connect(self._leave_input)
        session.run_changed.connect(lambda: self.put_down() if session.film else None)
        session.text_changed.connect(self._offer_undo)
        session.settled.connect(self._list_tools)

    @property
    def steering(self) -> bool:
        return self._tool == _STEER

    def steer(self, direction: Direction) -> None:
        self._queue(partial(self._steer, direction))

    def put_down(self) -> None:
        self._take_up("")

    def _leave_input(self) -> None:
        """A tool, and any edit still waiting, was meant for the input that is gone."""
        self.put_down()
        self._unpainted.clear()
        for edit in self._waiting:
            edit.cancel()

    def _offer_undo(self) -> None:
        dom.by_id("undo").disabled = not self._session.inputs.can_undo

    def _list_tools(self) -> None:
        solved = self._session.solved
        if not solved or solved.puzzle.id == self._puzzle_id:
            return
        self._puzzle_id, pieces = solved.puzzle.id, solved.puzzle.look.pieces
        tools: dict[str, tuple[Js, ...]] = {}
        if solved.puzzle.shape.is_steered:
            tools[_STEER] = (f"Steer the {pieces[solved.puzzle.look.hero].name}",)
        for glyph in solved.puzzle.shape.brushes:
            piece = pieces.get(glyph)
            tools[glyph] = (icon(piece, False), piece.name.capitalize()) if piece else ("Erase",)
        buttons = (dom.make("button", *tools[tool], type="button", value=tool) for tool in tools)
        dom.fill("tools", buttons if tools else ["This input is a list. Edit it in the box above."])
        self.put_down()

    def _pick_tool(self, event: Js) -> None:
        if button := event.target.closest("button"):
            self._take_up("" if button.value == self._tool else button.value)

    def _take_up(self, tool: str) -> None:
        if tool:
            self._session.close_film()
        self._tool = tool
        painting = bool(tool) and not self.steering
        for button in dom.by_id("tools").children:
            button.setAttribute("aria-pressed", str(button.value == tool).lower())
        dom.show("pad", self.steering)
        self._board.canvas.dataset.tool = "brush" if painting else ""
        self._gestures.brush = partial(self._brush, tool) if painting else None
        if tool:
            self._player.seek(0 if painting else self._player.step)
            self._board.bring_into_view()

    def _brush(self, glyph: str, cell: Cell, stroke: int) -> None:
        self._board.hold_still()  # Refitting as the grid grows would slide it under the brush.
        if stroke not in self._unpainted:
            self._queue(partial(self._paint, glyph, stroke))
        self._unpainted.setdefault(stroke, []).append(cell)

    def _queue(self, change: Callable[[], StartAt | None]) -> None:
        async def apply() -> None:
            async with self._turn:
                if start_at := change():
                    await asyncio.wait([self._session.open(start_at)])
                    # Cells brushed meanwhile were counted from the grid's old corner.
                    for cells in self._unpainted.values():
                        cells[:] = [ahead(cell, start_at.shift or (0, 0)) for cell in cells]

        self._waiting.add(edit := spawn(apply()))
        edit.add_done_callback(self._waiting.discard)

    def _steer(self, direction: Direction) -> StartAt | None:
        session, step = self._session, self._player.step
        if not (solved := session.solved) or not solved.puzzle.shape.is_steered:
            return None
        edit = solved.puzzle.shape.steered(solved.given, step, direction)
        session.inputs.edit(edit.text, object(), step, edit.shift)
        return StartAt(session.part, step + 1, edit.shift)

    def _paint(self, glyph: str, stroke: int) -> StartAt | None:
        session, cells = self._session, self._unpainted.pop(stroke)
        if not session.solved:
            return None
        edit = session.solved.puzzle.shape.painted(session.solved.given, session.part, cells, glyph)
        if edit.refusal:
            dom.toast(edit.refusal)
        if edit.text == session.solved.text():
            return None
        session.inputs.edit(edit.text, stroke, 0, edit.shift)
        return StartAt(session.part, 0, edit.shift)

    def _undo(self) -> StartAt | None:
        if not self._session.inputs.can_undo:
            return None
        undo = self._session.inputs.undo()
        return StartAt(self._session.part, undo.step or 0, ahead((0, 0), undo.shift, -1))
