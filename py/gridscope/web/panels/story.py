"""The step in words: its sentence and facts, the selected piece's reasons, the grid as text."""

from js import document

from ...model.grid import RIGHT, Cell, Rect
from ...model.reasons import Mark, MarkKind
from ...pictures.paths import STROKES, mark_paths
from ..board.board import Board
from ..browser import dom
from ..browser.dom import Js
from ..state.player import Player
from ..state.selection import Selection
from ..state.session import Session

_MOST_CELLS_AS_TEXT = 100_000  # Laying out more would freeze the page at every step.
_SVG = "http://www.w3.org/2000/svg"


class Story:
    def __init__(
        self, session: Session, player: Player, board: Board, selection: Selection
    ) -> None:
        self._session, self._player, self._board = session, player, board
        self._selection = selection
        self._blank = False
        session.run_changed.connect(self._show_legend)
        player.stepped.connect(self._tell)
        session.answers_hidden.changed.connect(self._tell)
        selection.changed.connect(self._show_inspection)
        dom.on_click("copy-frame", self._copy)
        dom.listen("step-panel", "tabshown", lambda _: self._tell())
        dom.listen(dom.NARROW, "change", lambda _: self._place_inspection())
        self._place_inspection()

    def _tell(self) -> None:
        solved, player = self._session.on_board, self._player
        moment = player.moment
        if not solved or not moment:
            self._clear()
            return
        self._blank = False
        with_answer, context = not self._session.hides_answers, moment.rules.instructions()
        sentence, facts = solved.explain(self._session.part, moment, with_answer)
        # A screen reader could not keep up with playback.
        dom.by_id("explanation").setAttribute("aria-live", "off" if player.playing else "polite")
        dom.write("explanation", sentence)
        dom.fact_list("facts", facts)
        dom.fill(
            "context", (context[0], dom.make("mark", context[1]), context[2]) if context else ()
        )
        too_large = moment.after.rect.area > _MOST_CELLS_AS_TEXT
        dom.show("too-large", too_large)
        dom.by_id("step-panel").dataset.state = "slow" if player.playing else "paused"
        self._show_inspection()
        if player.playing or too_large:
            dom.write("frame-text", "")
        else:
            text = solved.puzzle.shape.text_of(moment.after)
            _show_as_text(text, moment.after.rect, self._board.action(solved, moment))

    def _clear(self) -> None:
        if not self._blank:
            self._blank = True
            for name in ("explanation", "facts", "context", "frame-text"):
                dom.write(name, "")
            dom.show("inspection", False)
            dom.by_id("step-panel").dataset.state = "fast"

    def _show_inspection(self) -> None:
        moment, cell = self._player.moment, self._selection.cell
        inspection = moment.inspect(cell) if moment and cell else None
        dom.show("inspection", inspection)
        if inspection:
            glyphs = inspection.surroundings.cells.decode()
            dom.fill("surroundings", (dom.make("span", glyph) for glyph in glyphs))
            dom.fill("reasons", (dom.make("li", line) for line in inspection.lines))

    def _place_inspection(self) -> None:
        """On a narrow screen the panels are far below the board."""
        dom.by_id("viewport" if dom.NARROW.matches else "settling").after(dom.by_id("inspection"))

    def _show_legend(self) -> None:
        solved = self._session.on_board
        legend = solved.puzzle.legend if solved else {}
        dom.fill("legend", (dom.make("li", _symbol(kind), label) for kind, label in legend.items()))

    def _copy(self) -> None:
        if (solved := self._session.on_board) and self._player.shown:
            dom.copy_text(solved.puzzle.shape.text_of(self._player.shown.after) + "\n")


def _show_as_text(text: str, rect: Rect, action: Cell) -> None:
    box = dom.by_id("frame-text")
    if not rect.holds(action):
        dom.write("frame-text", text)
        return
    at = (action[0] - rect.top) * (rect.width + 1) + action[1] - rect.left
    mark = dom.make("mark", text[at])
    dom.fill("frame-text", (text[:at], mark, text[at + 1 :]))
    box.scrollTo(mark.offsetLeft - box.clientWidth / 2, mark.offsetTop - box.clientHeight / 2)


def _symbol(kind: MarkKind) -> Js:
    picture, path = (document.createElementNS(_SVG, tag) for tag in ("svg", "path"))
    is_arrow = not STROKES[kind].shape
    picture.setAttribute("viewBox", ".5 .1 .8 .8" if is_arrow else "0 0 1 1")
    picture.setAttribute("class", kind)
    picture.setAttribute("aria-hidden", "true")
    path.setAttribute("d", mark_paths([Mark(kind, (0, 0), RIGHT)])[kind])
    picture.append(path)
    return picture
