"""Showing what was found: two frames side by side, a step on the board, a small input."""

from collections.abc import Callable
from functools import partial

from ...checking.difference import Difference
from ...checking.tracing.account import Account
from ...keeping.recents import Input
from ...model.grid import Cell, Frame
from ...model.problem import Problem
from ...model.tasks import Task
from ...model.timeline import Cursor
from ...solved import Solved
from ..board.board import Board
from ..board.twin import MOST_RINGS, Beside
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job, spawn
from ..browser.signal import Signal
from ..state.player import Player
from ..state.session import Session, StartAt

NO_INPUT = "First paste your puzzle input above."


class Findings:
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

    def bring_board_into_view(self) -> None:
        self._board.bring_into_view()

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

    def open_small_input(self, problem: Problem, part: int | None) -> None:
        self._session.close_film()
        if problem != self._session.inputs.shown.problem:
            original = self._investigated[0] if self._investigated else None
            self._session.inputs.show(_example(problem), original)
            self._session.open(StartAt(part, 0))

    def small_input(self, panel: str, problem: Problem, part: int) -> list[Js]:
        show, text = partial(self.open_small_input, problem, part), problem.text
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
            dom.make("p", moment.sentence()),
            dom.make("div", *figures, class_="pair"),
            dom.make("p", where, class_="hint"),
            self.button(panel, "Show on the board", show, self._board.bring_into_view),
        ]

    def go_to(self, subject: Solved, part: int, difference: Difference) -> None:
        spawn(self._go_to(subject, part, difference))

    def show_run(self, account: Account) -> None:
        """The program's own board beside the right one, at the first wrong step if there is one."""
        spawn(self._show_run(account))

    async def _show_run(self, account: Account) -> None:
        (subject, *_), part, _, board, difference, *_ = account
        if board:
            self._board.twin.beside = Beside(subject.timeline(part), "Right", "Yours", board.frame)
        if difference:
            await self._go_to(subject, part, difference)
        else:
            await self._open(subject, part, 0)

    async def _open(self, subject: Solved, part: int, step: int) -> None:
        session = self._session
        session.close_film()
        if (problem := subject.problem()) != (session.solved and session.solved.problem()):
            own = self._investigated
            is_own = own is not None and own[1].problem() == problem
            session.inputs.show(own[0] if own and is_own else _example(problem), own and own[0])
            await session.open()
        session.solved = subject  # In a part that searches, the same run must be on show.
        session.choose_part(part, step)

    async def _go_to(self, subject: Solved, part: int, difference: Difference) -> None:
        board = self._board
        await self._open(subject, part, difference.step)
        board.wrong_cells = (difference.step, difference.cells()[:MOST_RINGS])
        board.close_in_on(difference.excerpt().expected.rect)
        self._player.seek(difference.step)

    def _click(self, event: Js) -> None:
        button = event.target.closest("button[name]")
        for step in self._actions.get(button.name, {}).get(button.value, ()) if button else ():
            step()


def _example(problem: Problem) -> Input:
    return Input(problem.text, "example", "", problem.puzzle, problem.params, is_fixed=True)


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
