"""The input on show, from its text to its answers and its run."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from ...keeping.inputs import Inputs
from ...keeping.recents import Input, Recents
from ...model.grid import Cell
from ...model.paste import InputError
from ...model.puzzle import Sample
from ...model.tasks import Task
from ...solved import Solved, solving
from ..browser import dom, storage
from ..browser.jobs import Job, work_unnoticed
from ..browser.late_code import with_all_code
from ..browser.signal import Signal
from .hiding import AnswersHidden
from .samples import sample_of

# An earlier run stays on the board this long, so that quick work never blinks.
_STALE_SECONDS = 0.3


class StartAt(NamedTuple):
    """How an input is to be shown once it is solved."""

    part: int | None = None
    step: int | None = None  # None plays from the start
    shift: Cell | None = None  # for an edit or another part: keep the view, moved by this much
    run: int | None = None  # in a part that searches over many


class Refusal(InputError):
    """A fault of something other than the text in the box, which may still be solved."""


class Session:
    def __init__(self) -> None:
        self.inputs = Inputs(Recents(storage))
        self.answers_hidden = AnswersHidden()
        self.solved: Solved | None = None
        self.film: Solved | None = None  # which is on the board in place of the input's run
        self.error: InputError | None = None
        self.part = self._part_before_film = 1
        self.start_at = StartAt()

        self.outdated = Signal()  # The answers no longer hold.
        self.text_changed = Signal()
        self.replaced = Signal()  # The text changed, and not by an edit on the board.
        self.settled = Signal()  # There are new answers, or an error.
        self.run_changed = Signal()  # Another input or part is on the board, or none.

        self._solving = Job("solve-meter", lambda: self.refuse("Solving was cancelled."))
        self._recording, self._sampling = Job(), Job()

    @property
    def on_board(self) -> Solved | None:
        return self.film or self.solved

    @property
    def hides_answers(self) -> bool:
        return not self.film and self.answers_hidden.applies_to(self.inputs.shown)

    def open(self, start_at: StartAt | None = None) -> "asyncio.Future[None]":
        """Solve the input on show, dropping any work on the one before."""
        self._sampling.cancel()
        return self._open(start_at or StartAt())

    def _open(self, start_at: StartAt) -> "asyncio.Future[None]":
        self.close_film()
        self._recording.cancel()
        self.outdated.emit()
        if start_at.shift is None:
            self.replaced.emit()
        self.text_changed.emit()
        return self._solving.start(self._solve(start_at))

    def abandon(self) -> None:
        """A new text is on its way."""
        self._solving.cancel()
        self.outdated.emit()

    def refuse(self, cause: str) -> None:
        """Say why a file or link cannot be opened. The text stays as it is."""
        self._solving.cancel()
        self.close_film()
        self.text_changed.emit()
        self.start_at = StartAt()
        self._settle(None, Refusal(cause))

    def open_sample(self, key: str) -> "asyncio.Future[None]":
        return self._sampling.start(self._show_sample(key))

    def show_film(self, film: Solved, step: int | None) -> None:
        if not self.film:
            self._part_before_film = self.part
        self.film, self.part, self.start_at = film, 1, StartAt(1, step)
        self._start_run()

    def close_film(self) -> None:
        if self.film:
            self.film, self.part, self.start_at = None, self._part_before_film, StartAt(step=0)
            self._start_run()

    def choose_run(self, option: int) -> None:
        if self.solved:
            self._solving.start(self._show_run(self.solved, option))

    def choose_part(self, part: int, step: int | None) -> None:
        self.part, self.start_at = part, StartAt(part, step, (0, 0))
        self._start_run()

    async def _solve(self, start_at: StartAt) -> None:
        if not self.inputs.shown.text:
            self.start_at = start_at
            self._settle(None, InputError("The box is empty. Paste an input, or pick a sample."))
            return
        clearing = asyncio.get_running_loop().call_later(
            _STALE_SECONDS, self._clear_board, start_at
        )
        try:
            solved = await with_all_code(lambda: self._solving.run(self._solved(start_at)))
        except dom.LoadError as error:
            self.start_at = start_at
            self._settle(None, Refusal(str(error)))
        except InputError as error:
            self.start_at = start_at
            self._settle(None, error)
        else:
            part = start_at.part or solved.puzzle.first_part
            self.close_film()
            self.part = part if part in solved.outcomes else min(solved.outcomes)
            self.start_at = start_at
            self._settle(solved, None)
        finally:
            clearing.cancel()

    def _solved(self, start_at: StartAt) -> Task[Solved]:
        shown = self.inputs.shown
        # A link that names no puzzle is from before any two could be confused.
        solved = yield from solving(shown.problem, by_size=shown.origin != "link")
        # What is typed from scratch may yet turn into another puzzle's input.
        self.inputs.choose(solved.puzzle.id, solved.params, for_good=shown.origin != "typed")
        if start_at.part and start_at.run is not None:
            with suppress(LookupError):
                solved = yield from solved.with_run(start_at.part, start_at.run)
        return solved

    async def _show_sample(self, key: str) -> None:
        async def load() -> tuple[Input, Sample] | None:
            return sample_of(key)

        if found := await with_all_code(load):
            self.inputs.show(found[0])
            await asyncio.wait([self._open(StartAt(found[1].part))])

    async def _show_run(self, solved: Solved, option: int) -> None:
        self.solved = await self._solving.run(solved.with_run(self.part, option))
        self.choose_part(self.part, None)

    def _clear_board(self, start_at: StartAt) -> None:
        self.solved, self.start_at = None, StartAt(shift=start_at.shift and (0, 0))
        self._start_run()

    def _settle(self, solved: Solved | None, error: InputError | None) -> None:
        self.solved, self.error = solved, error
        self.settled.emit()
        self._start_run()

    def _start_run(self) -> None:
        self._recording.cancel()
        self.run_changed.emit()
        if self.on_board:
            self._recording.start(self._record(self.on_board))

    async def _record(self, solved: Solved) -> None:
        await asyncio.sleep(0.05)  # The answers get to the screen first.
        await work_unnoticed(solved.timeline(self.part).record())
