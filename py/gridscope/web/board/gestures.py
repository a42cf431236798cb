"""Mouse, touch and keys on the board: pan, zoom, pinch, point, select and brush."""

from collections.abc import Callable
from math import dist

from ...model.grid import Cell, Direction, ahead
from ...model.moment import describe
from ...model.words import place
from ..browser import dom
from ..browser.dom import Js
from ..state.player import Player
from ..state.selection import Selection
from ..state.session import Session
from .board import Board

Point = tuple[float, float]
Brush = Callable[[Cell, int], None]  # given a cell, and the number of the stroke

_TAP_SLACK, _TOUCH_SLACK = 5, 12  # CSS pixels that a click, or a finger's tap, may wander
_WHEEL_RATE = 1.002
_PIXELS_PER_WHEEL_LINE = 30


class Gestures:
    def __init__(
        self, session: Session, player: Player, board: Board, selection: Selection
    ) -> None:
        self.brush: Brush | None = None  # When set, one pointer paints.
        self._session, self._player, self._board = session, player, board
        self._selection = selection
        self._stroke_number = 0
        self._pinching = False  # from a second finger's touch until the last finger lifts
        self._pointers: dict[int, Point] = {}
        self._tap: Point | None = None  # where a press began, while it may yet be a tap
        self._hovered: Point | None = None

        for canvas in ("board", "twin"):
            dom.listen(canvas, "pointerdown", self._press)
            dom.listen(canvas, "pointermove", self._move)
            dom.listen(canvas, "pointerup", self._release)
            dom.listen(canvas, "pointercancel", self._release)
            dom.listen(canvas, "pointerleave", lambda _: self._hover(None))
            dom.listen(canvas, "wheel", self._wheel, passive=False)
        player.stepped.connect(self._describe)
        selection.changed.connect(self._describe)

    def move_selection(self, direction: Direction) -> None:
        """The keyboard's pointer: it starts in the middle, and the view keeps up with it."""
        board, camera, selected = self._board, self._board.camera, self._selection.cell
        # The very middle often lies between two cells, where rounding would decide.
        middle = camera.cell_at(camera.width / 2 + 1, camera.height / 2 + 1)
        cell = ahead(selected, direction) if selected else middle
        if not camera.window.grown(-1).holds(cell):
            board.move_to(camera.centred(cell[0] + 0.5, cell[1] + 0.5))
        self._hovered = None
        self._selection.select(cell)
        board.canvas.focus()

    def brush_selection(self) -> None:
        if self.brush and self._selection.cell:
            self._stroke_number += 1
            self.brush(self._selection.cell, self._stroke_number)

    def _point(self, event: Js) -> Point:
        density = self._board.camera.density
        return event.offsetX * density, event.offsetY * density

    def _press(self, event: Js) -> None:
        if event.button == 0:
            event.target.setPointerCapture(event.pointerId)
            self._pointers[event.pointerId] = point = self._point(event)
            self._pinching = len(self._pointers) > 1
            self._tap = None if self._pinching else point
            self._stroke_number += 1

    def _move(self, event: Js) -> None:
        board, point = self._board, self._point(event)
        self._hover(point)
        if (last := self._pointers.get(event.pointerId)) is None:
            return
        slack = _TOUCH_SLACK if event.pointerType == "touch" else _TAP_SLACK
        if self._tap and dist(self._tap, point) < slack * board.camera.density:
            return
        self._tap = None
        self._pointers[event.pointerId] = point
        others = [at for pointer, at in self._pointers.items() if pointer != event.pointerId]
        if others:
            # A pinch: the other finger is the fixed point while this one moves.
            board.zoom(max(1, dist(point, others[0])) / max(1, dist(last, others[0])), others[0])
        elif self.brush and not self._pinching:
            self._stroke(self.brush, last, point)
        else:
            board.move_to(board.camera.panned(point[0] - last[0], point[1] - last[1]))

    def _stroke(self, brush: Brush, start: Point, end: Point) -> None:
        """Brush every cell on the way: a quick hand skips many between two events."""
        camera = self._board.camera
        count = 1 + int(dist(start, end) / camera.cell_size)
        for index in range(count + 1):
            x, y = (a + (b - a) * index / count for a, b in zip(start, end, strict=True))
            brush(camera.cell_at(x, y), self._stroke_number)

    def _release(self, event: Js) -> None:
        if self._pointers.pop(event.pointerId, None) and self._tap and event.type == "pointerup":
            cell = self._board.camera.cell_at(*self._tap)
            if self.brush:
                self.brush(cell, self._stroke_number)
            else:
                self._select(cell)
        self._tap = None

    def _select(self, cell: Cell) -> None:
        if self._board.mode == "in sight":
            self._board.hold_still()  # The view must not slide from under the pointer.
        self._selection.select(None if cell == self._selection.cell else cell)
        dom.bring_into_view("inspection")

    def _wheel(self, event: Js) -> None:
        event.preventDefault()
        distance = event.deltaY * (_PIXELS_PER_WHEEL_LINE if event.deltaMode else 1)
        pinching = 5 if event.ctrlKey else 1  # A touchpad's pinch comes as small wheel steps.
        self._board.zoom(_WHEEL_RATE ** (-distance * pinching), self._point(event))

    def _hover(self, point: Point | None) -> None:
        self._hovered = point
        self._describe()

    def _describe(self) -> None:
        board, solved, moment = self._board, self._session.on_board, self._player.shown
        cell = board.camera.cell_at(*self._hovered) if self._hovered else self._selection.cell
        text = ""
        if solved and moment and cell:
            text = f"{place(cell)}: {describe(solved.puzzle.look, moment, cell)}"
            if (settled := board.last_moves) and settled.shades.at(cell, "\0") != "\0":
                text += f", last moved in {solved.puzzle.step_name} {settled.last_move_at(cell)}"
        if text != dom.by_id("readout").textContent:
            dom.write("readout", text)
