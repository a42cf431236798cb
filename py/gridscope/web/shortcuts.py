"""Keys. A button names its own in `data-key`, and the help sheet is made from those."""

from js import document

from ..puzzles.grid import DOWN, LEFT, RIGHT, UP
from . import dom
from .board import Board
from .dom import Js
from .editing import Editing
from .gestures import Gestures

_ARROWS = {"ArrowUp": UP, "ArrowDown": DOWN, "ArrowLeft": LEFT, "ArrowRight": RIGHT}
_KEY_NAMES = {" ": "Space", "ArrowLeft": "←", "ArrowRight": "→"}
_TAKES_KEYS = "input, textarea, select, dialog, #editor"
_SCROLLS = "pre"


class Shortcuts:
    def __init__(self, board: Board, gestures: Gestures, editing: Editing) -> None:
        self._board, self._gestures, self._editing = board, gestures, editing
        self._buttons = {
            button.dataset.key: button for button in document.querySelectorAll("[data-key]")
        }
        rows = [
            dom.make("div", dom.make("dt", button.title), dom.make("dd", dom.make("kbd", name)))
            for key, button in self._buttons.items()
            for name in [_KEY_NAMES.get(key, key)]
        ]
        dom.by_id("keys").prepend(*rows)
        dom.listen(document, "keydown", self._press)
        dom.on_click("help", lambda: dom.by_id("help-dialog").showModal())

    def _press(self, event: Js) -> None:
        key, target = getattr(event, "key", ""), event.target
        if key == "Escape":
            dom.show("share-panel", False)
        if event.defaultPrevented or event.ctrlKey or event.metaKey or event.altKey:
            return
        if target.closest(_TAKES_KEYS) or (len(key) > 1 and target.closest(_SCROLLS)):
            return
        if key in (" ", "Enter") and target.closest("button, a, summary"):
            return
        if self._act(key, event.shiftKey):
            event.preventDefault()

    def _act(self, key: str, shift: bool) -> bool:
        if key in _ARROWS and shift:
            self._gestures.move_selection(_ARROWS[key])
        elif key in _ARROWS and self._editing.steering:
            self._editing.steer(_ARROWS[key])
        elif key == "Enter":
            self._gestures.brush_selection()
        elif key == "Escape":
            self._editing.put_down()
            self._board.select(None)
        elif button := self._buttons.get("+" if key == "=" else key):
            if not button.hidden:
                button.click()
        else:
            return False
        return True
