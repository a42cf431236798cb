"""Links that carry the input, part and step in their fragment, which no server sees."""

from js import history, location, window
from pyodide.ffi import jsnull

from .. import links
from . import dom
from .player import Player
from .session import Opening, Session

_LONG_LINK = 30_000  # characters; chat tools and mail cut links well before browsers do


class Sharing:
    def __init__(self, session: Session, player: Player) -> None:
        self._session, self._player = session, player
        self._linked_text: str | None = None
        dom.on_click("share", self._share)
        dom.on_click("copy-link", lambda: dom.copy_text(dom.by_id("share-link").value))
        dom.on_click("close-share", lambda: dom.show("share-panel", False))
        dom.listen(window, "hashchange", lambda _: self.open_link())
        session.text_changed.connect(self._leave_link)
        session.settled.connect(self._enable)

    def open_link(self) -> bool:
        """Show what the address carries, and say whether it carried anything."""
        if not (fragment := location.hash[1:]):
            return False
        try:
            link = links.decode(fragment)
        except links.LinkError as error:
            self._session.refuse(str(error))
        else:
            self._linked_text = link.text
            self._session.drafts.visit(link.text, borrowed=True)
            self._session.open(Opening(link.part, link.step))
        return True

    def _leave_link(self) -> None:
        """Once the text is another, a reload must not bring the link's back."""
        dom.show("share-panel", False)
        drafts = self._session.drafts
        if location.hash and not (drafts.borrowed and drafts.shown == self._linked_text):
            history.replaceState(jsnull, "", location.pathname + location.search)

    def _enable(self) -> None:
        dom.by_id("share").disabled = dom.by_id("export").disabled = not self._session.solved

    def _share(self) -> None:
        link = links.Link(self._session.drafts.shown, self._session.part, self._player.step)
        try:
            address = f"{location.href.partition('#')[0]}#{links.encode(link)}"
        except links.LinkError as error:
            dom.toast(str(error))
            return
        field = dom.by_id("share-link")
        field.value = address
        dom.show("long-link", len(address) > _LONG_LINK)
        dom.show("share-panel", True)
        field.focus()
        field.select()
