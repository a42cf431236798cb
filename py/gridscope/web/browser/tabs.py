"""Tab lists, as the ARIA pattern has them. A panel is told when it shows and hides."""

from js import Event, document

from . import dom
from .dom import Js

_STRIDES = {"ArrowRight": 1, "ArrowLeft": -1}


def connect_tabs() -> None:
    for tab_list in document.querySelectorAll("[role=tablist]"):
        dom.listen(tab_list, "click", lambda event: _choose(event.target.closest("[role=tab]")))
        dom.listen(tab_list, "keydown", _key)


def _choose(chosen: Js) -> None:
    for tab in chosen.parentElement.children if chosen else ():
        panel, active = dom.by_id(tab.getAttribute("aria-controls")), tab == chosen
        tab.setAttribute("aria-selected", str(active).lower())
        tab.tabIndex = 0 if active else -1
        panel.hidden = not active
        panel.dispatchEvent(Event.new("tabshown" if active else "tabhidden"))


def _key(event: Js) -> None:
    if stride := _STRIDES.get(event.key):
        event.preventDefault()
        tabs = [tab for tab in event.currentTarget.children if not tab.disabled]
        tab = tabs[(tabs.index(event.target) + stride) % len(tabs)]
        tab.focus()
        _choose(tab)
