"""The user's own input and what stands in for it, so that there is always a way back."""

_MOST_UNDO_TEXT = 20_000_000  # characters


class Drafts:
    def __init__(self, own: str = "", shown: str | None = None) -> None:
        self.own = own  # what the user last pasted, typed or opened
        self.shown = own if shown is None else shown
        self.borrowed = False  # `shown` came from a link or a check, and is not to be stored
        self._before_edits: list[str] = []

    @property
    def edited(self) -> bool:
        return bool(self._before_edits)

    @property
    def away(self) -> bool:
        return bool(self.own) and self.shown != self.own

    def paste(self, text: str) -> None:
        self.own = text
        self.visit(text)

    def visit(self, text: str, borrowed: bool = False) -> None:
        self.shown, self.borrowed = text, borrowed
        self._before_edits.clear()

    def edit(self, text: str) -> None:
        self._before_edits.append(self.shown)
        self.shown = text
        if len(self._before_edits) * len(text) > _MOST_UNDO_TEXT:
            del self._before_edits[1]  # The first stays: it is the way back.

    def undo(self) -> None:
        self.shown = self._before_edits.pop()

    def go_back(self) -> None:
        """To before the edits if there are any, or else to the user's own input."""
        if self.edited:
            self.visit(self._before_edits[0], self.borrowed)
        else:
            self.visit(self.own)
