"""Which puzzle the input is read as, and with which parameters."""

from js import Option

from ...model.problem import Params
from ...puzzles import CATALOGUE, ENTRIES
from ..browser import dom
from ..browser.dom import Js
from ..state.session import Session


class PuzzleChoice:
    def __init__(self, session: Session) -> None:
        self._session, self._menu = session, dom.by_id("puzzle-choice")
        self._fields: dict[str, Js] = {}
        self._puzzle_id = ""  # the one whose parameters have fields
        self._menu.append(*(Option.new(e.title, e.id) for e in sorted(CATALOGUE)))
        dom.listen(self._menu, "change", lambda _: self._choose(self._menu.value, {}))
        dom.listen("params", "change", lambda _: self._set_params())
        session.settled.connect(self._show)

    def _show(self) -> None:
        solved, shown = self._session.solved, self._session.inputs.shown
        self._menu.value = shown.puzzle if shown.puzzle in ENTRIES else ""
        self._menu.disabled = not shown.text
        self._menu.dataset.open = str(not solved or bool(solved.rivals)).lower()
        # After an error the fields stay, as a parameter may be its cause.
        names = dict(shown.params)
        if (shown.puzzle, *names) != (self._puzzle_id, *self._fields):
            self._puzzle_id = shown.puzzle
            self._fields = {name: dom.make("input", type="number", name=name) for name in names}
            dom.fill("params", (dom.make("label", *field) for field in self._fields.items()))
        for name, field in self._fields.items():
            field.value = names[name]

    def _set_params(self) -> None:
        values = {name: field.value for name, field in self._fields.items()}
        self._choose(self._puzzle_id, {name: round(float(v)) for name, v in values.items() if v})

    def _choose(self, puzzle_id: str, params: Params) -> None:
        self._session.inputs.choose(puzzle_id, params)
        self._session.open()
