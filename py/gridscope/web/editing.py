"""Hands on: steer the hero or paint the board. Either way the result is an ordinary input."""

import asyncio
from collections.abc import Callable
from functools import partial

from ..puzzles.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction
from ..solved import Solved
from . import dom
from .board import Board
from .dom import Js
from .gestures import Gestures
from .jobs import spawn
from .painter import icon
from .player import Player
from .session import Opening, Session

_PAD = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_STEER = "steer"


class Editing:
    def __init__(self, session: Session, player: Player, board: Board, gestures: Gestures) -> None:
        self._session, self._player, self._board, self._gestures = session, player, board, gestures
        self._tool = ""  # a glyph to paint, or _STEER, or none
        self._puzzle_id = ""
        self._stroke: list[Cell] = []
        self._undo_to: list[Opening] = []
        self._turn = asyncio.Lock()  # Each edit builds on the solved result of the one before.

        dom.listen("tools", "click", self._pick_tool)
        dom.on_click("undo", lambda: self._queue(self._undo))
        dom.listen("edit-panel", "tabhidden", lambda _: self.put_down())
        for name, direction in _PAD.items():
            dom.on_click(f"steer-{name}", partial(self.steer, direction))
        session.settled.connect(self._load)

    @property
    def steering(self) -> bool:
        return self._tool == _STEER

    def steer(self, direction: Direction) -> None:
        self._queue(partial(self._steer, direction))

    def put_down(self) -> None:
        self._take_up("")

    def _load(self) -> None:
        solved = self._session.solved
        if not self._session.drafts.edited:
            self._undo_to.clear()
        dom.by_id("undo").disabled = not self._session.drafts.edited
        if solved and solved.puzzle.id != self._puzzle_id:
            self._puzzle_id = solved.puzzle.id
            self._list_tools(solved)
            self.put_down()

    def _list_tools(self, solved: Solved) -> None:
        pieces = solved.puzzle.pieces
        tools: dict[str, tuple[Js, ...]] = {}
        if hero := solved.puzzle.hero:
            tools[_STEER] = (f"Steer the {pieces[hero].name}",)
        for glyph in solved.puzzle.brushes:
            piece = pieces.get(glyph)
            tools[glyph] = (icon(piece, False), piece.name.capitalize()) if piece else ("Erase",)
        buttons = (dom.make("button", *tools[tool], type="button", value=tool) for tool in tools)
        dom.fill("tools", buttons)

    def _pick_tool(self, event: Js) -> None:
        if button := event.target.closest("button"):
            self._take_up("" if button.value == self._tool else button.value)

    def _take_up(self, tool: str) -> None:
        self._tool = tool
        painting = bool(tool) and not self.steering
        for button in dom.by_id("tools").children:
            button.setAttribute("aria-pressed", str(button.value == tool).lower())
        dom.show("pad", self.steering)
        self._board.canvas.dataset.tool = "brush" if painting else ""
        self._gestures.brush = self._brush if painting else None
        if tool:
            self._player.seek(0 if painting else self._player.step)

    def _brush(self, cell: Cell) -> None:
        self._board.hold_still()  # Refitting as the grid grows would slide it under the brush.
        self._stroke.append(cell)
        if len(self._stroke) == 1:
            self._queue(self._paint)

    def _queue(self, change: Callable[[Solved], Opening | None]) -> None:
        async def apply() -> None:
            async with self._turn:
                if self._session.solved and (opening := change(self._session.solved)):
                    await asyncio.wait([self._session.open(opening)])
                elif not self._session.solved:
                    self._stroke.clear()

        spawn(apply())

    def _steer(self, direction: Direction, solved: Solved) -> Opening | None:
        step = self._player.step
        edit = solved.scenario.steered(step, direction)
        return edit and self._keep(edit.text, step, step + 1, edit.shift)

    def _paint(self, solved: Solved) -> Opening | None:
        cells, self._stroke = self._stroke, []
        if not self._gestures.brush:
            return None
        edit = solved.scenario.painted(self._session.part, cells, self._tool)
        if edit.text == solved.scenario.text():
            return None
        return self._keep(edit.text, 0, 0, edit.shift)

    def _keep(self, text: str, step_before: int, step: int, shift: Cell) -> Opening:
        self._session.drafts.edit(text)
        self._undo_to.append(Opening(None, step_before, (-shift[0], -shift[1])))
        return Opening(self._session.part, step, shift)

    def _undo(self, _: Solved) -> Opening | None:
        if not self._session.drafts.edited:
            return None
        self._session.drafts.undo()
        return self._undo_to.pop()._replace(part=self._session.part)
