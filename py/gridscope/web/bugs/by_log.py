"""The panel for "Here is what my program printed"."""

from js import Blob

from ...checking.compare import judge_for
from ...checking.judges import Comparison
from ...checking.logs import LogError
from ...solved import Solved
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..browser.logs import feed_log
from ..films import Screen
from ..state.session import Session
from .findings import NO_INPUT, Findings

_PANEL = "comparison"
_LARGEST_IN_BOX = 300_000  # characters; a text area takes seconds to lay out much more


class ByLog:
    def __init__(self, session: Session, findings: Findings, screen: Screen) -> None:
        self._session, self._findings, self._screen = session, findings, screen
        self._job = Job("log-meter")
        findings.drop_with_subject(_PANEL, self._job)
        self._log: Js = None  # a file or a large paste, which stands in for the box's text
        dom.on_click("compare", self._start)
        dom.on_click("play-log", lambda: screen.job.start(self._play()))
        dom.listen("log-file", "change", self._take_file)
        dom.listen("log", "paste", self._take_paste)
        dom.listen("log", "input", lambda _: self._hold(None, ""))
        dom.listen("log-panel", "tabshown", lambda _: self._show_part(session.part))

    def _show_part(self, part: int) -> None:
        dom.by_id("log-part").value = str(part)

    def _hold(self, log: Js, name: str) -> None:
        self._log = log
        dom.write("log-name", name)

    def _take_file(self, event: Js) -> None:
        for file in dom.take_files(event.target)[:1]:
            self._hold(file, file.name)
            self._start()

    def _take_paste(self, event: Js) -> None:
        text = event.clipboardData.getData("text")
        if len(text) > _LARGEST_IN_BOX:
            event.preventDefault()
            self._hold(Blob.new(dom.plain([text])), "The large log that you pasted")
            self._start()

    def _in_hand(self) -> Js:
        return Blob.new(dom.plain([dom.by_id("log").value])) if self._log is None else self._log

    async def _play(self) -> None:
        self._findings.clear(_PANEL)
        try:
            await self._screen.play(
                [(dom.by_id("log-name").textContent or "Your log", self._in_hand())]
            )
        except (LogError, OSError) as error:
            dom.by_id(_PANEL).dataset.tone = "wrong"
            dom.write(_PANEL, str(error))

    def _start(self) -> None:
        self._findings.clear(_PANEL)
        if subject := self._findings.subject:
            log = self._in_hand()
            part = int(dom.by_id("log-part").value)
            self._findings.pause()
            self._job.start(
                self._show(
                    subject, part if part in subject.outcomes else min(subject.outcomes), log
                )
            )
        else:
            dom.write(_PANEL, NO_INPUT)

    async def _show(self, subject: Solved, part: int, log: Js) -> None:
        self._show_part(part)
        caption = self._findings.caption(subject)
        try:
            difference, summary = await self._compare(subject, part, log)
        except (LogError, OSError) as error:
            if isinstance(error, LogError) and error.fitting_part:
                await self._show(subject, error.fitting_part, log)
            else:
                dom.by_id(_PANEL).dataset.tone = "wrong"
                dom.write(_PANEL, str(error))
            return
        children = [dom.make("p", summary), caption]
        if difference:
            pair = self._findings.side_by_side(_PANEL, subject, part, difference, "Yours")
            children += await self._job.run(pair)
            self._findings.go_to(subject, part, difference)
        dom.by_id(_PANEL).dataset.tone = "wrong" if difference else "right"
        dom.fill(_PANEL, children)
        dom.by_id(_PANEL).scrollIntoView(dom.plain({"block": "nearest"}))

    async def _compare(self, subject: Solved, part: int, log: Js) -> Comparison:
        judge = judge_for(subject, part)
        await feed_log(log, judge.feed, self._job, lambda: judge.done)
        return await self._job.run(judge.result())
