"""The text area of the input: what is typed into it, and leading the user to a place in it."""

import asyncio
from collections.abc import Callable

from js import window

from . import dom
from .dom import Js
from .jobs import spawn

_MOST_SHOWN = 100_000  # characters; laying out more would stall the page
_GLYPH_WIDTH = 0.6  # of the font size, in monospace fonts


class TextBox:
    """`on_change` is called as a change begins, and `on_text` with the text once it is over."""

    def __init__(self, on_change: Callable[[], object], on_text: Callable[[str], object]) -> None:
        self.typing = False  # whether the last change was a single keystroke
        self._on_change, self._on_text = on_change, on_text
        self._element = dom.by_id("input")
        self._invitation = self._element.placeholder
        self._text = ""  # which the element holds too, unless it is too large
        self._changing = False
        dom.listen(self._element, "input", self._changed)
        dom.listen(self._element, "paste", self._paste)
        dom.on_click("reveal", self._reveal)

    def take_early_text(self) -> bool:
        """Pass on what was entered before anyone listened, if anything was."""
        if self._element.value:
            self._pass_on()
        return bool(self._text)

    def show(self, text: str) -> None:
        if text != self._text and not self._changing:
            self._text, self.typing = text, False
            too_large = len(text) > _MOST_SHOWN
            self._element.value = "" if too_large else text
            self._note_withheld(too_large)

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
            self._note_withheld(False)

    def _note_withheld(self, withheld: bool) -> None:
        note = (
            f"An input of {len(self._text):,} characters is loaded.\nPaste another to replace it."
        )
        self._element.placeholder = note if withheld else self._invitation
        dom.show("reveal", withheld)

    def _paste(self, event: Js) -> None:
        box, text = self._element, event.clipboardData.getData("text")
        if len(text) > _MOST_SHOWN and box.selectionEnd - box.selectionStart == box.textLength:
            event.preventDefault()
            self.show(text)
            self._on_text(text)

    def _changed(self, event: Js) -> None:
        # A paste can come as hundreds of events in a row. Only the first starts any work.
        kind = getattr(event, "inputType", "")
        typed = kind == "insertText" and len(event.data or "") <= 1
        keystroke = typed or kind.startswith(("delete", "insertLine", "history"))
        self.typing = keystroke and not self._changing
        if not self._changing:
            self._changing = True
            self._on_change()
            spawn(self._wait_for_the_rest())

    async def _wait_for_the_rest(self) -> None:
        await asyncio.sleep(0)
        self._changing = False
        self._pass_on()

    def _pass_on(self) -> None:
        self._text = self._element.value
        self._note_withheld(False)
        self._on_text(self._text)
