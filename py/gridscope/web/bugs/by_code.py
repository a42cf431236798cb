"""The panel for "Here is my code": it runs the code for an investigation."""

import asyncio

from ...checking.program.investigation import Investigation
from ...checking.program.line_ends import LineEnds
from ...checking.program.trials import AwaitOwn, Request, Search, Trial, next_request
from ...checking.program.verdict import Block, verdict
from ...checking.tracing.account import Account
from ...keeping.recents import Input
from ...model.entry import Entry
from ...model.puzzle import Puzzle
from ...model.tasks import Progress
from ...puzzles import CATALOGUE
from ...solved import Solved
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job, spawn
from ..films import Screen
from ..state.samples import is_welcome, sample_key
from ..state.session import Session
from .code_box import CodeBox
from .findings import NO_INPUT, Findings
from .verdict_view import PANEL, VerdictView
from .watching import Watching
from .worker import CodeRunner, Program

_QUICK_SECONDS = 1  # for one run of the user's program


class ByCode:
    def __init__(self, session: Session, findings: Findings, screen: Screen) -> None:
        self._session, self._findings = session, findings
        self._view = VerdictView(
            findings, on_pick=self._start, on_rerun=self._rerun, on_show=self._show_run
        )
        self._box = CodeBox(self._view.mark_outdated)
        self._small, self._own = CodeRunner(), CodeRunner()
        self._job = Job("code-meter", self._stopped)
        self._case: tuple[Input, Investigation] | None = None
        self._program = Program("", {}, (), "")  # as it was when the check began
        self._assumed: LineEnds | None = None  # for a pasted input, whose file we have not seen
        self._on_show: Account | None = None
        dom.on_click("run-code", self._start)
        dom.on_click("run-code", screen.job.cancel)
        dom.on_click("follow-own", self._follow_own)
        Watching(session, screen, self._box, CodeRunner(), self._drop)
        findings.subject_changed.connect(self._drop)
        session.answers_hidden.changed.connect(self._show_again)

    def _drop(self) -> None:
        self._job.cancel()
        self._case = self._assumed = self._on_show = None
        self._box.mark_lines([])
        self._view.clear()

    def _start(self) -> None:
        self._drop()
        if is_welcome(self._session.inputs.shown):
            self._ask_for_puzzle()
        else:
            self._investigate()

    def _ask_for_puzzle(self) -> None:
        """The sample that plays on a first visit says nothing about the puzzle that is meant."""

        async def check_with_sample(entry: Entry) -> None:
            await self._session.open_sample(sample_key(entry.id))
            self._start()

        def offer(entry: Entry) -> Js:
            return self._findings.button(
                PANEL, entry.title, lambda: spawn(check_with_sample(entry))
            )

        question = "Paste your puzzle input first. Or say which puzzle this is, to use a sample:"
        dom.fill(
            PANEL,
            [
                dom.make("p", question),
                dom.make("div", *map(offer, CATALOGUE), class_="row wrapping"),
            ],
        )

    def _investigate(self, only: Trial | None = None) -> None:
        if not (subject := self._findings.investigated) or not self._box.code.strip():
            dom.write(PANEL, "First paste your code." if subject else NO_INPUT)
            return
        source, solved = subject
        self._view.turn_to(solved.puzzle.id)
        check = Investigation(solved, self._file(source, solved), chosen=self._view.chosen)
        search = check.rerun(only.solved, only.data) if only else check.steps()
        self._case, self._program = (source, check), self._written(solved.puzzle)
        self._findings.pause()
        self._job.start(self._drive(check, search, with_own=not only))

    def _written(self, puzzle: Puzzle) -> Program:
        box = self._box
        return Program(box.code, dict(box.helpers), box.arguments, puzzle.examples[0].make())

    def _file(self, source: Input, solved: Solved) -> bytes:
        if source.origin == "opened":
            return source.text.encode(errors="replace")
        return (self._assumed or LineEnds()).file(solved.text())

    def _rerun(self, case: Trial) -> None:
        self._view.clear()
        self._investigate(case)

    def _follow_own(self) -> None:
        if self._case:
            dom.show("follow-own", False)
            self._findings.pause()
            self._job.start(self._drive_own(self._case[1]))

    async def _drive_own(self, check: Investigation) -> None:
        await self._drive(check, check.follow_own(), with_own=False)
        self._view.show_last_run()

    def _show_run(self, account: Account) -> None:
        self._on_show = account
        self._findings.show_run(account)
        lines = account.look.lines if account.look and self._box.code == self._program.code else []
        self._box.mark_lines([line for file, line in lines if file not in self._program.helpers])

    async def _drive(self, check: Investigation, search: Search[None], with_own: bool) -> None:
        program = self._program

        async def run_own(request: Request) -> None:
            check.own_finished(await self._own.run(program, request))

        own = None
        if with_own and check.own_request:
            own = asyncio.ensure_future(run_own(check.own_request))
        try:
            execution = None
            while request := await self._job.run(next_request(search, execution)):
                self._job.report(request.progress)
                execution = None
                if not isinstance(request, AwaitOwn):
                    if not self._small.started:
                        self._job.report(Progress("Starting a Python for your code", 0))
                        await self._small.start()
                        self._job.report(request.progress)
                    execution = await self._small.run(program, request)
                elif own:
                    if check.fault:
                        self._show(final=False)
                    await own
        except dom.LoadError as error:
            dom.write(PANEL, str(error))
            return
        finally:
            if own and not own.cancel() and not own.cancelled():
                own.exception()  # The small runs have met the same trouble, and reported it.
        self._conclude()

    def _conclude(self) -> None:
        if not self._case:
            return
        source, check = self._case
        if check.cure and source.origin != "opened" and not (self._assumed or check.only_case):
            self._assumed = check.cure.line_ends
            self._investigate()
        else:
            self._show(final=True)

    def _stopped(self) -> None:
        """A fault in hand is still worth showing, if confirming it is quick."""
        check = self._case[1] if self._case else None
        fault = check.fault if check and not check.confirmed else None
        if check and fault and fault.trial.execution.seconds < _QUICK_SECONDS:
            self._job.start(self._drive(check, check.confirm(), with_own=False))
        else:
            self._show(final=True)

    def _show_again(self) -> None:
        if dom.by_id(PANEL).hasAttribute("data-verdict"):
            self._show(final=True)

    def _show(self, final: bool) -> None:
        if not self._case:
            return
        source, check = self._case
        result = verdict(check, source.title, self._session.answers_hidden.applies_to(source))
        if self._assumed:
            note = (
                f"It works only with {LineEnds().changes_to(self._assumed)}, so it was given that."
            )
            result.blocks.append(Block(f"{note} To check your file as it is, open it."))
        self._view.show(result, final or check.is_certain or check.hangs, is_whole=check.complete)
        if self._written(check.own.puzzle) != self._program:
            self._view.mark_outdated()
        traced = [each for each in (result.account, check.own_account) if each and each.board]
        dom.show("follow-own", final and traced and check.own_wrong_part)
        if traced:
            if traced[-1] is not self._on_show:
                self._show_run(traced[-1])
        elif (case := result.counterexample) and case is not check.evidence.own:
            self._findings.open_small_input(case.solved.problem(), result.faulty_part)
