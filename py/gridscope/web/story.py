"""The step in words: its sentence and facts, the selected piece's reasons, the grid as text."""

from js import document

from ..pictures.paths import STROKES, mark_paths
from ..puzzles.grid import RIGHT, Cell, Rect, ahead
from ..puzzles.protocol import Inspection, Mark, MarkKind, Moment
from ..solved import Solved
from . import dom
from .board import Board
from .dom import Js
from .player import Player
from .session import Session

_MOST_CELLS_AS_TEXT = 100_000  # Laying out more would freeze the page at every step.
_SVG = "http://www.w3.org/2000/svg"


class Story:
    def __init__(self, session: Session, player: Player, board: Board) -> None:
        self._session, self._player, self._board = session, player, board
        self._told: Moment | None = None
        self._blank = False
        session.settled.connect(self._show_legend)
        player.stepped.connect(self._tell)
        board.selection_changed.connect(self._show_inspection)
        dom.on_click("copy-frame", self._copy)

    def _tell(self) -> None:
        solved, player = self._session.solved, self._player
        moment = player.moment if player.explaining else None
        if not solved or not moment:
            self._clear()
            return
        last, self._told, self._blank = self._told, moment, False
        if last and (cell := self._board.selected):
            self._board.select(_followed(solved, cell, last, moment))
        sentence, facts, context = solved.scenario.explain(moment)
        # A screen reader could not keep up with playback.
        dom.by_id("explanation").setAttribute("aria-live", "off" if player.playing else "polite")
        dom.write("explanation", sentence)
        dom.fact_list("facts", facts)
        dom.fill(
            "context", (context[0], dom.make("mark", context[1]), context[2]) if context else ()
        )
        too_large = moment.after.rect.area > _MOST_CELLS_AS_TEXT
        dom.write("frame-text", "" if player.playing or too_large else moment.after.text())
        dom.show("too-large", too_large)
        dom.by_id("step-panel").dataset.state = "slow" if player.playing else "paused"
        self._show_inspection()

    def _clear(self) -> None:
        if not self._blank:
            self._told, self._blank = None, True
            for name in ("explanation", "facts", "context", "frame-text"):
                dom.write(name, "")
            dom.show("inspection", False)
            dom.by_id("step-panel").dataset.state = "fast"

    def _show_inspection(self) -> None:
        solved, cell = self._session.solved, self._board.selected
        inspection: Inspection | None = None
        if solved and self._told and cell:
            inspection = solved.scenario.inspect(self._told, cell)
        dom.show("inspection", inspection)
        if inspection:
            glyphs = inspection.surroundings.cells.decode()
            dom.fill("surroundings", (dom.make("span", glyph) for glyph in glyphs))
            dom.fill("reasons", (dom.make("li", line) for line in inspection.lines))

    def _show_legend(self) -> None:
        solved = self._session.solved
        legend = solved.puzzle.legend if solved else {}
        dom.fill("legend", (dom.make("li", _symbol(kind), label) for kind, label in legend.items()))

    def _copy(self) -> None:
        if self._player.moment:
            dom.copy_text(self._player.moment.after.text() + "\n")


def _followed(solved: Solved, cell: Cell, last: Moment, moment: Moment) -> Cell:
    """Where the piece on a cell is after one step forward or back."""
    if inspection := solved.scenario.inspect(last, cell):
        if moment.step == last.step - 1:
            return inspection.origin
        if moment.step == last.step + 1:
            for mark in solved.scenario.marks(moment, Rect.around([cell]), most=9):
                if mark.kind == "moved" and mark.cell == cell:
                    return ahead(cell, mark.direction)
    return cell


def _symbol(kind: MarkKind) -> Js:
    picture, path = (document.createElementNS(_SVG, tag) for tag in ("svg", "path"))
    is_arrow = not STROKES[kind].shape
    picture.setAttribute("viewBox", ".5 .1 .8 .8" if is_arrow else "0 0 1 1")
    picture.setAttribute("class", kind)
    picture.setAttribute("aria-hidden", "true")
    path.setAttribute("d", mark_paths([Mark(kind, (0, 0), RIGHT)])[kind])
    picture.append(path)
    return picture
