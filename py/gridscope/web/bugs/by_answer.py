"""The panel for "My answer was N"."""

from ...checking.diagnose import Match, diagnose
from ...checking.examples import Example, example_pack
from ...model.problem import Answer, typed_answer
from ...model.tasks import Task
from ...solved import Solved
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..state.session import Session
from .findings import NO_INPUT, Findings

_PANEL = "diagnosis"


class ByAnswer:
    def __init__(self, session: Session, findings: Findings) -> None:
        self._session, self._findings = session, findings
        self._job = Job("answer-meter")
        findings.drop_with_subject(_PANEL, self._job)
        dom.listen("answer-form", "submit", self._submit)
        dom.listen("answer-panel", "tabshown", lambda _: self._suggest_part(session.part))

    def _suggest_part(self, part: int) -> None:
        if not dom.by_id("my-answer").value:
            dom.by_id("answer-part").value = str(part)

    def _submit(self, event: Js) -> None:
        event.preventDefault()
        self._findings.clear(_PANEL)
        subject, part = self._findings.subject, int(dom.by_id("answer-part").value)
        if not subject:
            dom.write(_PANEL, NO_INPUT)
        elif part not in subject.outcomes:
            dom.write(_PANEL, f"This input has no part {part}.")
        elif (right := subject.answer(part)) is None:
            dom.write(_PANEL, f"This input has no answer to part {part}.")
        else:
            self._start(subject, part, right)

    def _start(self, subject: Solved, part: int, right: Answer) -> None:
        try:
            answer = typed_answer(dom.by_id("my-answer").value, like=right)
        except ValueError as error:
            dom.write(_PANEL, str(error))
        else:
            self._findings.pause()
            self._job.start(self._diagnose(subject, part, answer))

    async def _diagnose(self, subject: Solved, part: int, answer: Answer) -> None:
        caption, hide = self._findings.caption(subject), self._session.hides_answers
        diagnosis = await self._job.run(diagnose(subject, part, answer))
        children = [dom.make("p", diagnosis.summary(hide)), caption]
        for match in diagnosis.matches:
            children += await self._job.run(self._match(subject, match))
        if diagnosis.in_doubt:
            children.append(dom.make("p", "Your program can tell more than its answer."))
            children.append(self._findings.button(_PANEL, "Go to My code", _open_my_code))
        if diagnosis.needs_pack:
            advice = "Or try it on these small inputs. Each exposes one mistake."
            children.append(dom.make("p", advice))
            pack = await self._job.run(example_pack(subject.puzzle, part))
            children += [self._example(example, example.mistake.title) for example in pack]
        dom.by_id(_PANEL).dataset.tone = "right" if diagnosis.correct else "wrong"
        dom.fill(_PANEL, children)
        dom.by_id("answer-form").scrollIntoView(dom.plain({"block": "start"}))
        if diagnosis.matches and (best := diagnosis.matches[0]).departure:
            shown = await self._job.run(best.subject(subject))
            self._findings.go_to(shown, best.part, best.departure)

    def _match(self, subject: Solved, match: Match) -> Task[list[Js]]:
        children = [
            dom.make("h3", match.title(), " ", dom.make("kbd", match.mistake.id)),
            dom.make("p", match.mistake.advice),
            dom.make("p", match.weight(), class_="hint"),
        ]
        if where := match.where(subject):
            children.append(dom.make("p", where))
        if match.departure:
            shown = yield from match.subject(subject)
            children += yield from self._findings.side_by_side(
                _PANEL, shown, match.part, match.departure, "With the mistake"
            )
        if match.example:
            children.append(self._example(match.example, "A small input that exposes it"))
        return children

    def _example(self, example: Example, title: str) -> Js:
        shown = self._findings.small_input(_PANEL, example.problem, example.part)
        text = dom.make("p", example.describe())
        return dom.make("details", dom.make("summary", title), text, *shown)


def _open_my_code() -> None:
    tab = dom.by_id("code-tab")
    tab.click()
    tab.focus()  # The button that had the focus is hidden now.
