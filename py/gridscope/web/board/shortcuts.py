"""Keys. A button names its own in `data-key`, and the help sheet is made from those."""

from js import document

from ...model.grid import DOWN, LEFT, RIGHT, UP
from ..browser import dom
from ..browser.dom import Js
from ..state.selection import Selection
from .editing import Editing
from .gestures import Gestures

_ARROWS = {"ArrowUp": UP, "ArrowDown": DOWN, "ArrowLeft": LEFT, "ArrowRight": RIGHT}
_KEY_NAMES = {" ": "Space", "ArrowLeft": "←", "ArrowRight": "→"}
_MOVING = (*_ARROWS, "Home", "End")

_TAKES_ALL_KEYS = f"{dom.TEXT_FIELDS}, dialog, #check-panel select"
_PRESSABLE = "button, a, summary, select, input:not([type=range])"
# The keys that a control keeps for someone who came to it by keyboard.
_OWN_KEYS = {_PRESSABLE: (" ",), "select, [type=range], [role=tab]": _MOVING}


class Shortcuts:
    def __init__(self, selection: Selection, gestures: Gestures, editing: Editing) -> None:
        self._selection, self._gestures, self._editing = selection, gestures, editing
        self._clicked: Js = None  # what the pointer last pressed, until Tab moves on
        self._buttons = {
            button.dataset.key: button for button in document.querySelectorAll("[data-key]")
        }
        rows = [
            dom.make("div", dom.make("dt", button.title), dom.make("dd", dom.make("kbd", name)))
            for key, button in self._buttons.items()
            for name in [_KEY_NAMES.get(key, key)]
        ]
        dom.by_id("keys").prepend(*rows)
        dom.listen(document, "pointerdown", self._note_click)
        dom.listen(document, "keydown", self._press, capture=True)
        dom.on_click("help", lambda: dom.by_id("help-dialog").showModal())

    def _note_click(self, event: Js) -> None:
        self._clicked = event.target.closest(f"label, input, {_PRESSABLE}") or None

    def _press(self, event: Js) -> None:
        key = getattr(event, "key", "")
        if key == "Tab":
            self._clicked = None
        elif key == "Escape":
            dom.by_id("close-share").click()
        if event.ctrlKey or event.metaKey or event.altKey or self._keeps(event.target, key):
            return
        if self._act(key, event.shiftKey):
            event.preventDefault()
            event.stopPropagation()

    def _keeps(self, control: Js, key: str) -> bool:
        """A click leaves the focus on a control, but the user's mind is on the run."""
        if control.closest(_TAKES_ALL_KEYS) or (key in _MOVING and control.matches("pre")):
            return True
        if key == "Enter":
            return bool(control.matches(_PRESSABLE))
        if self._clicked is not None and self._clicked.contains(control):
            return False
        return any(key in keys and control.matches(kind) for kind, keys in _OWN_KEYS.items())

    def _act(self, key: str, shift: bool) -> bool:
        if key in _ARROWS and shift:
            self._gestures.move_selection(_ARROWS[key])
        elif key in _ARROWS and self._editing.steering:
            self._editing.steer(_ARROWS[key])
        elif key == "Enter":
            self._gestures.brush_selection()
        elif key == "Escape":
            self._editing.put_down()
            self._selection.select(None)
        elif button := self._buttons.get("+" if key == "=" else key):
            if not button.hidden:
                button.click()
        else:
            return False
        return True
