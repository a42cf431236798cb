"""The switch that hides the answers to the user's own inputs, for those who want only a hint."""

from ...keeping.recents import Input
from ..browser import dom, storage
from ..browser.signal import Signal

_KEY, _VERSION = "gridscope.settings", 1


class AnswersHidden:
    def __init__(self) -> None:
        self.changed = Signal()
        self._switch = dom.by_id("hide-answers")
        self._switch.checked = storage.load(_KEY).get("hide_answers", self._switch.checked) is True
        dom.listen(self._switch, "change", self._toggled)

    def applies_to(self, item: Input) -> bool:
        return bool(self._switch.checked) and item.origin not in ("sample", "example")

    def _toggled(self, _: object) -> None:
        storage.save(_KEY, {"version": _VERSION, "hide_answers": self._switch.checked})
        self.changed.emit()
