"""Says whose input is on show, leads back to the user's own, and lists the recent ones."""

from js import Date

from ...keeping.recents import PREFIX, Input
from ...model.words import capitalised, counted
from ...puzzles import ENTRIES
from ..browser import dom, storage
from ..browser.dom import Js
from ..state.samples import welcome
from ..state.session import Session

_BADGES = {"sample": "Sample", "link": "Link", "example": "Test input", "edited": "Edited"}


class RecentList:
    def __init__(self, session: Session) -> None:
        self._session, self._inputs, self._recents = session, session.inputs, session.inputs.recents
        dom.on_click("my-input", lambda: self._open(self._inputs.mine))
        dom.on_click("go-back", lambda: self._open(self._inputs.original))
        dom.on_click("forget", lambda: self._forget(self._inputs.shown.key))
        dom.on_click("recent", self._open_list)
        dom.listen("recent-list", "click", self._click_in_list)
        session.text_changed.connect(self._show)
        storage.watch(PREFIX, self._refresh)

    def _refresh(self) -> None:
        self._recents.refresh()
        self._show()

    def _show(self) -> None:
        shown, original, mine = self._inputs.shown, self._inputs.original, self._inputs.mine
        origin = dom.by_id("origin")
        origin.textContent = origin.title = capitalised(shown.title) if shown.text else ""
        dom.by_id("answers").dataset.origin = shown.origin
        for name in ("whose-1", "whose-2", "whose-run"):
            dom.write(name, _BADGES.get(shown.origin, ""))
        dom.show("my-input", mine and mine.key != shown.key)
        dom.show("go-back", original and original not in (shown, mine))
        dom.write("go-back", f"Back to {original.title}" if original else "")
        dom.show("forget", self._recents.get(shown.key))
        stored = self._recents.is_stored(shown.key)
        dom.show("not-kept", shown.key.startswith(PREFIX) and not stored)
        dom.by_id("recent").disabled = not self._recents.newest_first()
        if dom.by_id("recent-dialog").open:
            self._fill_list()

    def _open(self, item: Input | None) -> None:
        if item:
            self._inputs.show(item)
            self._session.open()

    def _forget(self, key: str) -> None:
        self._recents.forget(key)
        if (original := self._inputs.original) and original.key == key:
            self._inputs.show(self._inputs.shown)  # No undo may lead back to it.
        if key == self._inputs.shown.key:
            self._open(welcome())
        self._show()
        dom.toast("This browser no longer holds that input.")

    def _open_list(self) -> None:
        self._fill_list()
        dom.by_id("recent-dialog").showModal()

    def _fill_list(self) -> None:
        dom.fill("recent-list", map(self._row, self._recents.newest_first()))

    def _row(self, item: Input) -> Js:
        puzzle = ENTRIES[item.puzzle].name if item.puzzle in ENTRIES else "No known puzzle"
        when = Date.new(1000 * item.time).toLocaleString(
            dom.plain([]), dom.plain({"dateStyle": "medium", "timeStyle": "short"})
        )
        details = [puzzle, counted(item.text.strip().count("\n") + 1, "line"), when]
        details += [] if self._recents.is_stored(item.key) else ["in this tab only"]
        title, hint = capitalised(item.title), dom.make("span", " · ".join(details), class_="hint")
        current = str(item.key == self._inputs.shown.key).lower()
        return dom.make(
            "li",
            dom.make("button", title, hint, name="open", value=item.key, aria_current=current),
            dom.make("button", "Delete", name="delete", value=item.key, class_="quiet"),
        )

    def _click_in_list(self, event: Js) -> None:
        if not (button := event.target.closest("button")):
            return
        if button.name == "delete":
            self._forget(button.value)
        else:
            dom.by_id("recent-dialog").close()
            self._open(self._recents.get(button.value))
