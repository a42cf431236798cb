"""The tab's address and history entry, which say what a reload, Back or Forward is to show."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from js import history, location, window

from ...keeping import links
from ...keeping.recents import Input
from ...puzzles import ENTRIES
from ..browser import dom
from ..browser.jobs import spawn
from .samples import sample_key, welcome
from .session import Session, StartAt

if TYPE_CHECKING:
    from ..films import Screen

_SERVED_FILMS = ("play", "watch")  # by the commands of those names


class Address:
    def __init__(self, session: Session, screen: Callable[[], Awaitable["Screen"]]) -> None:
        self._session, self._inputs, self._screen = session, session.inputs, screen
        dom.listen(window, "popstate", lambda _: self.follow())
        session.text_changed.connect(self._note_input)

    def recall(self) -> None:
        """Put the last input back, unsolved, so that a file that is refused leaves it there."""
        self._inputs.show(self._remembered(str(history.state)))

    def follow(self) -> None:
        """Show the link or puzzle in the address; without one, what this entry showed before."""
        key, fragment = str(history.state), location.hash[1:]
        is_sample = key.startswith("sample.") and key.count(".") == 2
        if fragment in ENTRIES or (is_sample and not fragment):
            self._session.open_sample(sample_key(fragment) if fragment else key)
            return
        if not fragment or fragment in _SERVED_FILMS:
            self._inputs.show(self._remembered(key))
            opening = self._session.open()
            if fragment:
                spawn(self._open_film(fragment, opening))
            return
        try:
            link = links.decode(fragment)
        except links.LinkError as error:
            if not self._inputs.shown.text:
                self.recall()
            self._session.refuse(str(error))
        else:
            puzzle, text, params = link.problem
            self._inputs.show(Input(text, "link", "", puzzle, params, bool(puzzle), key=fragment))
            self._session.open(StartAt(link.part, link.step, run=link.run))

    async def _open_film(self, kind: str, opening: Awaitable[None]) -> None:
        await opening
        history.replaceState(history.state, "", f"#{kind}")  # A reload shows it again.
        screen = await self._screen()
        screen.job.start(screen.open_served(kind))

    def _remembered(self, key: str) -> Input:
        recents = self._inputs.recents
        return recents.get(key) or next(iter(recents.newest_first()), None) or welcome()

    def _note_input(self) -> None:
        shown, page = self._inputs.shown, location.pathname + location.search
        if shown.origin == "link" or shown.key == sample_key(shown.puzzle):
            fragment = shown.key if shown.origin == "link" else shown.puzzle
            if location.hash[1:] != fragment:
                history.replaceState("", "", f"{page}#{fragment}")
        elif shown.origin != "example" and (location.hash or history.state != shown.key):
            history.replaceState(shown.key, "", page)
