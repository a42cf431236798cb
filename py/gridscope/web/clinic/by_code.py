"""The panel for "Here is my code"."""

from js import Option

from ...checking.investigation import Findings, Investigation, Search, next_request
from ...checking.picking import Picks, Place, places
from ...checking.verdict import verdict
from ...puzzles.tasks import Progress
from ...solved import Solved
from .. import dom
from ..dom import Js
from ..jobs import Job
from .code_box import CodeBox
from .evidence import NO_INPUT, Evidence, verbatim
from .worker import CodeRunner

_MOST_CHOICES = 40


class ByCode:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._box, self._runner = CodeBox(), CodeRunner()
        self._job = Job("code-meter", self._stopped)
        self._case: tuple[Solved, Investigation] | None = None
        self._program: tuple[str, dict[str, str]] = ("", {})
        self._choices: list[Place] = []
        self._confirming = False
        dom.on_click("run-code", self._start)
        dom.listen("picks", "change", lambda _: self._start(self._chosen_picks()))
        dom.on_click("copy-counterexample", self._copy)

    def _start(self, picks: Picks | None = None) -> None:
        subject = self._evidence.subject
        self._job.cancel()
        dom.by_id("verdict").removeAttribute("data-verdict")
        for name in ("verdict", "counterexample"):
            dom.write(name, "")
        dom.show("counterexample-panel", False)
        if not subject or not self._box.code.strip():
            dom.write("verdict", "First paste your code above." if subject else NO_INPUT)
        elif picks == {}:
            dom.write("verdict", "Choose a number for at least one part.")
        else:
            dom.write("picks", "")
            self._evidence.pause()
            self._confirming = False
            self._program = (self._box.code, dict(self._box.helpers))
            self._case = (subject, Investigation(subject, picks=picks))
            self._job.start(self._drive(self._case[1].steps()))

    def _stopped(self) -> None:
        """A failure in hand is still worth showing, if confirming it is quick."""
        investigation = self._case[1] if self._case else None
        failure = investigation.findings.failure if investigation else None
        if investigation and failure and failure.trial.run.seconds < 1 and not self._confirming:
            self._confirming = True
            self._job.start(self._drive(investigation.confirm()))
        else:
            self._conclude()

    async def _drive(self, search: Search[None]) -> None:
        run = None
        while request := await self._job.run(next_request(search, run)):
            if not self._runner.started:
                self._job.report(Progress("Starting a Python for your code", 0))
                await self._runner.start()
            self._job.report(request.progress)
            run = await self._runner.run(*self._program, request)
        self._conclude()

    def _conclude(self) -> None:
        if not self._case:
            return
        subject, investigation = self._case
        result = verdict(investigation.findings, subject.puzzle)
        children = [dom.make("h3", result.headline)]
        children += [verbatim(result.detail)] if result.detail else []
        dom.fill("verdict", [*children, *(dom.make("p", line) for line in result.lines)])
        self._offer_picks(subject, investigation.findings)
        if result.counterexample:
            dom.write("counterexample", result.counterexample)
            dom.show("counterexample-panel", True)
            self._evidence.open_small_input(subject, result.counterexample, result.part)
        dom.by_id("verdict").dataset.verdict = result.kind
        dom.by_id("run-code").scrollIntoView(dom.plain({"block": "start"}))

    def _offer_picks(self, subject: Solved, findings: Findings) -> None:
        if not (sample := findings.sample):
            return
        offered = [place for place in places(sample) if place.position < 0][-_MOST_CHOICES:]
        self._choices = list(dict.fromkeys([*offered, *findings.picks.values()]))
        rows = [dom.make("p", "Took the wrong numbers? Choose them from one run:", class_="hint")]
        for part in subject.puzzle.meanings:
            menu = dom.make("select", Option.new("is not printed", -1), name=part)
            for index, place in enumerate(self._choices):
                label = f"{place.read(sample)}, {place.describe(sample)}"
                menu.append(Option.new(label, index, False, findings.picks.get(part) == place))
            rows.append(dom.make("label", f"Part {part}", menu))
        dom.fill("picks", rows if self._choices else [])

    def _chosen_picks(self) -> Picks:
        menus: list[Js] = list(dom.by_id("picks").querySelectorAll("select"))
        return {int(m.name): self._choices[int(m.value)] for m in menus if int(m.value) >= 0}

    def _copy(self) -> None:
        dom.copy_text(dom.by_id("counterexample").textContent)
