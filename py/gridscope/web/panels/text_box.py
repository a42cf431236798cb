"""The text area of the input: what is pasted or typed, and leading the user to a place in it."""

import asyncio
from collections.abc import Callable

from js import document, window

from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import spawn

_MOST_SHOWN = 100_000  # characters; laying out more would stall the page
_GLYPH_WIDTH = 0.6  # of the font size, in monospace fonts


class TextBox:
    """`on_paste` gets a whole input. For any other change, `on_change` is called as it begins,
    and `on_edit` once it is over, with the text and whether none of the old text is left."""

    def __init__(
        self,
        is_whole: Callable[[str, str, str, str], bool],
        on_paste: Callable[[str], object],
        on_change: Callable[[], object],
        on_edit: Callable[[str, bool], object],
    ) -> None:
        self.editing = False  # whether the text on show came from a change in the box
        self._on_paste, self._on_change, self._on_edit = on_paste, on_change, on_edit
        self._is_whole, self._element = is_whole, dom.by_id("input")
        self._invitation = self._element.placeholder
        self._text = ""  # which the element holds too, unless it is withheld
        self._changing = self._afresh = False
        dom.listen(document, "paste", self._paste)
        dom.listen(self._element, "beforeinput", self._before_change)
        dom.listen(self._element, "input", self._changed)
        dom.on_click("reveal", self._reveal)

    def show(self, text: str, inviting: bool = False) -> None:
        """With `inviting`, the box stays empty, as the place for the user's own input."""
        if self._changing:
            return
        self._text, self.editing = text, False
        too_large = len(text) > _MOST_SHOWN
        self._element.value = "" if inviting or too_large else text
        note = f"An input of {len(text):,} characters is loaded.\nPaste another to replace it."
        self._element.placeholder = note if too_large else self._invitation
        dom.show("reveal", inviting or too_large)
        dom.write("reveal", "Show the sample's text" if inviting else "Show the text")

    def scroll_to_top(self) -> None:
        self._element.scrollTo(0, 0)

    def select(self, line: int, column: int) -> None:
        """Select the character at a place, counted from 1, and scroll to it."""
        self._reveal()
        box = self._element
        *above, text = box.value.split("\n", line)[:line]
        before = "\n".join([*above, text[: column - 1]])
        offset = len(before.encode("utf-16-le", "surrogatepass")) // 2  # as JavaScript counts
        box.focus()
        box.setSelectionRange(offset, offset + (column <= len(text)))
        style = window.getComputedStyle(box)
        line_height, font_size = (float(px[:-2]) for px in (style.lineHeight, style.fontSize))
        box.scrollTop = line * line_height - box.clientHeight / 2
        box.scrollLeft = column * font_size * _GLYPH_WIDTH - box.clientWidth / 2

    def _reveal(self) -> None:
        if not dom.by_id("reveal").hidden:
            self._element.value = self._text
            self._stop_withholding()

    def _stop_withholding(self) -> None:
        self._element.placeholder = self._invitation
        dom.show("reveal", False)

    def _paste(self, event: Js) -> None:
        focused, text = document.activeElement, event.clipboardData.getData("text")
        if focused == self._element:
            self._take_if_whole(event, text)
        elif text.strip() and not focused.closest(dom.TEXT_FIELDS):
            event.preventDefault()
            self._on_paste(text)

    def _before_change(self, event: Js) -> None:
        box = self._element
        if not self._changing:
            self._afresh = box.selectionEnd - box.selectionStart == box.textLength
        # A phone's keyboard, and a drop, bring text with no paste event.
        if event.inputType != "insertFromPaste" and "\n" in (text := event.data or "").strip():
            self._take_if_whole(event, text)

    def _take_if_whole(self, event: Js, text: str) -> None:
        box = self._element
        old, start, end = box.value, box.selectionStart, box.selectionEnd
        if text.strip() and self._is_whole(text, old[:start], old[start:end], old[end:]):
            event.preventDefault()
            self._on_paste(text)

    def _changed(self, _: Js) -> None:
        # Several lines can come as hundreds of events in a row. Only the first starts any work.
        if not self._changing:
            self._changing = True
            self._on_change()
            spawn(self._wait_for_the_rest())

    async def _wait_for_the_rest(self) -> None:
        await asyncio.sleep(0)
        self._stop_withholding()
        self._text, self.editing = self._element.value, True
        try:
            self._on_edit(self._text, self._afresh)
        finally:
            self._changing = self._afresh = False
