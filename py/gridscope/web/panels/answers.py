"""The two answers, the puzzle's name, and the error or notes."""

from functools import partial

from ...reader import MAX_TEXT
from ..browser import dom
from ..state.session import Refusal, Session

PARTS = (1, 2)


class Answers:
    def __init__(self, session: Session) -> None:
        self._session = session
        session.outdated.connect(self._clear)
        session.settled.connect(self._show)
        session.answers_hidden.changed.connect(self._show)
        for part in PARTS:
            dom.on_click(f"copy-{part}", partial(self._copy, part))

    def _clear(self) -> None:
        for name in ("puzzle", "message", "answer-1", "answer-2"):
            dom.write(name, "")
        for part in PARTS:
            dom.by_id(f"copy-{part}").disabled = True
        dom.show("locate", False)
        dom.show("solve-again", False)
        dom.by_id("input").removeAttribute("aria-invalid")

    def _show(self) -> None:
        self._clear()
        solved, error = self._session.solved, self._session.error
        dom.by_id("message").dataset.kind = "error" if error else "note"
        if error:
            where = f"Line {error.line}, column {error.column}: " if error.line else ""
            dom.write("message", f"{where}{error}")
            dom.show("locate", error.line)
            refused = isinstance(error, Refusal)
            dom.show("solve-again", refused)
            dom.by_id("input").setAttribute("aria-invalid", str(not refused).lower())
        meanings = [part.meaning for part in solved.puzzle.parts] if solved else ["", ""]
        for part, meaning in zip(PARTS, [*meanings, "This puzzle has only one part"], strict=False):
            dom.write(f"meaning-{part}", meaning)
        limits = [(solved.puzzle.name, solved.puzzle.all_limits)] if solved else []
        dom.fact_list("limits", [("Text", f"{MAX_TEXT >> 20} MB"), *limits])
        if solved:
            dom.write("puzzle", f"{solved.puzzle.name} · {solved.puzzle.id}")
            dom.by_id("puzzle").href = solved.puzzle.url
            dom.write("message", "\n".join(solved.notes))
            hidden = self._session.hides_answers
            for part, outcome in solved.outcomes.items():
                if outcome.answer is not None:
                    text = "Hidden" if hidden else str(outcome.answer)
                    dom.write(f"answer-{part}", text)
                    dom.by_id(f"answer-{part}").style.setProperty("--digits", len(text))
                    dom.by_id(f"copy-{part}").disabled = hidden

    def _copy(self, part: int) -> None:
        dom.copy_text(dom.by_id(f"answer-{part}").textContent)
