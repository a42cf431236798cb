"""The button "Watch it run": the user's code on any input, as a film of its own grid."""

from collections.abc import Callable

from ...checking.program.investigation import OWN_SECONDS
from ...checking.program.line_ends import LineEnds
from ...checking.program.trials import Request, Search
from ...films.choosing import Choice
from ...films.from_program import Recording, WatchError, recording
from ...model.tasks import Done, Progress, Task, resume
from ..browser import dom
from ..films import Screen
from ..state.samples import is_welcome
from ..state.session import Session
from .code_box import CodeBox
from .findings import NO_INPUT, verbatim
from .verdict_view import PANEL
from .worker import CodeRunner, Program


class Watching:
    def __init__(
        self,
        session: Session,
        screen: Screen,
        box: CodeBox,
        runner: CodeRunner,
        clear: Callable[[], object],
    ) -> None:
        self._session, self._screen, self._box, self._runner = session, screen, box, runner
        self._clear = clear
        dom.on_click("watch-code", self._start)

    def _start(self) -> None:
        self._clear()
        shown, solved, box = self._session.inputs.shown, self._session.solved, self._box
        if not box.code.strip() or not shown.text or is_welcome(shown):
            dom.write(PANEL, NO_INPUT if box.code.strip() else "First paste your code.")
            return
        text = solved.text() if solved else shown.text.rstrip("\n") + "\n"
        example = solved.puzzle.examples[0].make() if solved else text
        program = Program(box.code, dict(box.helpers), box.arguments, example)
        self._screen.job.start(self._watch(program, LineEnds().file(text)))

    async def _watch(self, program: Program, data: bytes) -> None:
        async def record(choice: Choice, survey: str) -> Recording:
            return await self._drive(program, recording(data, OWN_SECONDS, *choice, survey))

        try:
            made = await record(Choice("", ""), "")
            await self._screen.watch(made, record)
            trouble = made.trouble
        except (WatchError, dom.LoadError) as error:
            trouble = str(error)
        words, _, traceback = trouble.partition("\n")
        dom.fill(
            PANEL, [dom.make("p", words), *[verbatim(traceback)] * bool(traceback)] * bool(words)
        )

    async def _drive(self, program: Program, search: Search[Recording]) -> Recording:
        job, execution = self._screen.job, None

        def next_step() -> Task[Request | Done[Recording]]:
            step = resume(search, execution)
            while not isinstance(step, Request | Done):
                yield step if isinstance(step, Progress) else step.progress
                step = resume(search, None)
            return step

        while isinstance(step := await job.run(next_step()), Request):
            job.report(step.progress)
            execution = await self._runner.run(program, step)
        return step.result
