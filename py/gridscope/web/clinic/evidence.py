"""Showing what was found: two frames side by side, a step on the board, a small input."""

from collections.abc import Callable
from functools import partial

from ...checking.difference import Difference
from ...puzzles.grid import Cell, Frame
from ...puzzles.tasks import Task
from ...recents import Input
from ...solved import Solved
from ...timeline import Cursor
from .. import dom
from ..board import Board
from ..dom import Js
from ..jobs import Job, spawn
from ..player import Player
from ..session import Opening, Session
from ..signal import Signal

NO_INPUT = "First paste your puzzle input above."

_MOST_RINGS = 500
_CLOSE_UP = 26  # CSS pixels a cell


class Evidence:
    def __init__(self, session: Session, player: Player, board: Board) -> None:
        self._session, self._player, self._board = session, player, board
        self.subject_changed = Signal()  # The user has turned to another input.
        self._investigated: tuple[Input, Solved] | None = None
        self._actions: dict[str, dict[str, tuple[Callable[[], object], ...]]] = {}
        dom.listen("check-panel", "click", self._click)
        session.text_changed.connect(self._note_input)
        session.settled.connect(self._note_answers)
        self._note_answers()

    @property
    def subject(self) -> Solved | None:
        """The input on show."""
        return self._session.solved

    @property
    def investigated(self) -> tuple[Input, Solved] | None:
        """The input on show or, if that is a small one opened from here, the one before."""
        return self._investigated

    def caption(self, subject: Solved) -> Js:
        """Names the puzzle and the input on show, for a result that is about them."""
        puzzle, title = subject.puzzle, self._session.inputs.shown.title
        return dom.make("p", f"{puzzle.name} ({puzzle.id}), with {title}.", class_="hint")

    def drop_with_subject(self, panel: str, job: Job) -> None:
        self.subject_changed.connect(job.cancel)
        self.subject_changed.connect(partial(self.clear, panel))

    def _note_input(self) -> None:
        shown = self._session.inputs.shown
        if shown.origin != "example" and (not self._investigated or shown != self._investigated[0]):
            self._investigated = None
            self.subject_changed.emit()

    def _note_answers(self) -> None:
        shown, solved = self._session.inputs.shown, self._session.solved
        if shown.origin != "example":
            self._investigated = (shown, solved) if solved else None

    def pause(self) -> None:
        """A search needs the processor more than the board does."""
        self._player.pause()

    def clear(self, panel: str) -> None:
        self._actions.pop(panel, None)
        dom.fill(panel, [])

    def button(self, panel: str, label: str, *steps: Callable[[], object]) -> Js:
        """A button that lasts until its panel is cleared, without a listener of its own."""
        actions = self._actions.setdefault(panel, {})
        name = str(len(actions))
        actions[name] = steps
        return dom.make("button", label, type="button", name=panel, value=name)

    def open_small_input(self, text: str, part: int | None) -> None:
        if text != self._session.inputs.shown.text:
            original = self._investigated[0] if self._investigated else None
            self._session.inputs.show(Input(text, "example"), original)
            self._session.open(Opening(part, 0))

    def small_input(self, panel: str, text: str, part: int) -> list[Js]:
        show = partial(self.open_small_input, text, part)
        buttons = (
            self.button(panel, "Copy", partial(dom.copy_text, text)),
            self.button(panel, "Open on the board", show, self._board.bring_into_view),
        )
        return [verbatim(text), dom.make("div", *buttons, class_="row")]

    def side_by_side(
        self, panel: str, subject: Solved, part: int, difference: Difference, theirs: str
    ) -> Task[list[Js]]:
        moment = yield from Cursor(subject.timeline(part)).moment(difference.step)
        excerpt = difference.excerpt()
        rect, cells = excerpt.expected.rect, set(excerpt.cells())
        figures = [
            dom.make("figure", dom.make("figcaption", name, class_="hint"), _marked(frame, cells))
            for name, frame in (("Expected", excerpt.expected), (theirs, excerpt.theirs))
        ]
        show = partial(self.go_to, subject, part, difference)
        where = f"Rows {rect.top} to {rect.bottom - 1}, columns {rect.left} to {rect.right - 1}."
        return [
            dom.make("p", subject.scenario.explain(moment).sentence),
            dom.make("div", *figures, class_="pair"),
            dom.make("p", where, class_="hint"),
            self.button(panel, "Show on the board", show, self._board.bring_into_view),
        ]

    def go_to(self, subject: Solved, part: int, difference: Difference) -> None:
        spawn(self._go_to(subject, part, difference))

    async def _go_to(self, subject: Solved, part: int, difference: Difference) -> None:
        session, board = self._session, self._board
        if (text := subject.scenario.text()) != (session.solved and session.solved.scenario.text()):
            own = self._investigated
            is_own = own is not None and own[1].scenario.text() == text
            session.inputs.show(
                own[0] if own and is_own else Input(text, "example"), own and own[0]
            )
            await session.open()
        session.choose_part(part, difference.step)
        board.wrong_cells = (difference.step, difference.cells()[:_MOST_RINGS])
        if board.camera.scale < (close := _CLOSE_UP * board.camera.density):
            centre = difference.excerpt().expected.rect.centre
            board.move_to(board.camera.centred(*centre)._replace(scale=close))
        self._player.seek(difference.step)

    def _click(self, event: Js) -> None:
        button = event.target.closest("button[name]")
        for step in self._actions.get(button.name, {}).get(button.value, ()) if button else ():
            step()


def verbatim(*children: Js) -> Js:
    return dom.make("pre", *children, translate="no", tabindex=0)


def _marked(frame: Frame, cells: set[Cell]) -> Js:
    top, left, bottom, right = frame.rect
    pieces: list[Js] = []
    for row in range(top, bottom):
        for column in range(left, right):
            glyph = frame.at((row, column))
            pieces.append(dom.make("mark", glyph) if (row, column) in cells else glyph)
        pieces.append("\n")
    return verbatim(*pieces)
