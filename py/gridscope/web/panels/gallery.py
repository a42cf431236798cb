"""Whether the gallery is open. The build makes its cards, which are links to short addresses."""

from js import document

from ..browser import dom
from ..state.session import Session


class Gallery:
    def __init__(self, session: Session) -> None:
        self._session, self._page = session, document.documentElement.dataset
        dom.on_click("puzzles", self._toggle)
        dom.listen("check-panel", "tabshown", lambda _: self._set_open(False))
        session.replaced.connect(self._follow_input)
        session.run_changed.connect(self._make_way_for_film)
        self._set_open(self._page.gallery == "open")

    def _make_way_for_film(self) -> None:
        document.documentElement.toggleAttribute("data-film", bool(self._session.film))
        if self._session.film:
            self._set_open(False)

    def _toggle(self) -> None:
        self._set_open(opens := self._page.gallery != "open")
        if opens:
            if not dom.by_id("check-panel").hidden:  # There is no room for both.
                dom.by_id("step-tab").click()
            dom.bring_into_view("gallery")

    def _follow_input(self) -> None:
        """It stays for someone who goes from sample to sample, and makes way for any other."""
        shown = self._session.inputs.shown
        for card in dom.by_id("gallery").querySelectorAll("a"):
            is_shown = shown.origin == "sample" and card.hash == f"#{shown.puzzle}"
            card.setAttribute("aria-current", str(is_shown).lower())
        if shown.origin != "sample":
            self._set_open(False)

    def _set_open(self, is_open: bool) -> None:
        self._page.gallery = "open" if is_open else "closed"
        dom.press("puzzles", is_open)
