"""The tab's address and history entry, which say what a reload, Back or Forward is to show."""

from js import history, location, window

from .. import links
from ..recents import Input
from . import dom
from .session import Opening, Session
from .source import SAMPLES, sample_input, sample_key, welcome


class Address:
    def __init__(self, session: Session) -> None:
        self._session, self._inputs = session, session.inputs
        dom.listen(window, "popstate", lambda _: self.follow())
        session.text_changed.connect(self._note_input)
        self._inputs.show(self._remembered())

    def follow(self) -> None:
        """Show the link in the address or, without one, what this entry showed before."""
        if not (fragment := location.hash[1:]):
            self._inputs.show(self._remembered())
            self._session.open()
            return
        try:
            link = links.decode(fragment)
        except links.LinkError as error:
            self._session.refuse(str(error))
        else:
            self._inputs.show(Input(link.text, "link", key=fragment))
            self._session.open(Opening(link.part, link.step))

    def _remembered(self) -> Input:
        key, recents = str(history.state), self._inputs.recents
        if sample := next((sample for sample in SAMPLES if sample_key(sample) == key), None):
            return sample_input(sample)
        return recents.get(key) or next(iter(recents.newest_first()), None) or welcome()

    def _note_input(self) -> None:
        shown, page = self._inputs.shown, location.pathname + location.search
        if shown.origin == "link":
            if location.hash[1:] != shown.key:
                history.replaceState("", "", f"{page}#{shown.key}")
        elif shown.origin != "example" and (location.hash or history.state != shown.key):
            history.replaceState(shown.key, "", page)
