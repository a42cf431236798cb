"""The input on show, from its text to its answers and its run."""

import asyncio
from typing import NamedTuple

from ..inputs import Inputs
from ..puzzles.grid import Cell
from ..puzzles.paste import InputError
from ..recents import Recents
from ..solved import Solved, solving
from . import storage
from .hiding import AnswersHidden
from .jobs import Job
from .signal import Signal

# An earlier run stays on the board this long, so that quick work never blinks.
_STALE_SECONDS = 0.3


class Opening(NamedTuple):
    """How an input is to be shown once it is solved."""

    part: int | None = None
    step: int | None = None  # None plays from the start
    shift: Cell | None = None  # for an edit or another part: keep the view, moved by this much


class Refusal(InputError):
    """A fault of something other than the text in the box, which may still be solved."""


class Session:
    def __init__(self) -> None:
        self.inputs = Inputs(Recents(storage))
        self.answers_hidden = AnswersHidden()
        self.solved: Solved | None = None
        self.error: InputError | None = None
        self.part = 1
        self.opening = Opening()

        self.outdated = Signal()  # The answers no longer hold.
        self.text_changed = Signal()
        self.replaced = Signal()  # The text changed, and not by an edit on the board.
        self.settled = Signal()  # There are new answers, or an error.
        self.run_changed = Signal()  # Another input or part is on the board, or none.

        self._solving = Job("solve-meter", lambda: self.refuse("Solving was cancelled."))
        self._recording = Job()

    @property
    def hides_answers(self) -> bool:
        return self.answers_hidden.applies_to(self.inputs.shown)

    def open(self, opening: Opening | None = None) -> "asyncio.Future[None]":
        """Solve the input on show, dropping any work on the one before."""
        opening = opening or Opening()
        self._recording.cancel()
        self.outdated.emit()
        if opening.shift is None:
            self.replaced.emit()
        self.text_changed.emit()
        return self._solving.start(self._solve(opening))

    def abandon(self) -> None:
        """A new text is on its way."""
        self._solving.cancel()
        self.outdated.emit()

    def refuse(self, cause: str) -> None:
        """Say why a file or link cannot be opened. The text stays as it is."""
        self._solving.cancel()
        self.text_changed.emit()
        self.opening = Opening()
        self._settle(None, Refusal(cause))

    def choose_part(self, part: int, step: int | None) -> None:
        self.part, self.opening = part, Opening(part, step, (0, 0))
        self._start_run()

    async def _solve(self, opening: Opening) -> None:
        if not self.inputs.shown.text:
            self.opening = opening
            self._settle(None, InputError("The box is empty. Paste an input, or pick a sample."))
            return
        clearing = asyncio.get_running_loop().call_later(_STALE_SECONDS, self._clear_board, opening)
        try:
            solved = await self._solving.run(solving(self.inputs.shown.text))
        except InputError as error:
            self.opening = opening
            self._settle(None, error)
        else:
            part = opening.part or solved.puzzle.opening_part
            self.part = part if part in solved.outcomes else min(solved.outcomes)
            self.opening = opening
            self._settle(solved, None)
        finally:
            clearing.cancel()

    def _clear_board(self, opening: Opening) -> None:
        self.solved, self.opening = None, Opening(shift=opening.shift and (0, 0))
        self._start_run()

    def _settle(self, solved: Solved | None, error: InputError | None) -> None:
        self.solved, self.error = solved, error
        self.settled.emit()
        self._start_run()

    def _start_run(self) -> None:
        self._recording.cancel()
        self.run_changed.emit()
        if self.solved:
            self._recording.start(self._record(self.solved))

    async def _record(self, solved: Solved) -> None:
        await asyncio.sleep(0.05)  # The answers get to the screen first.
        await self._recording.run(solved.timeline(self.part).record())
