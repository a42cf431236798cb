"""The user's own input and what stands in for it, so that there is always a way back."""

_MOST_UNDO_TEXT = 20_000_000  # characters


class Drafts:
    def __init__(self, own: str = "", shown: str | None = None) -> None:
        self.own = own  # what the user last pasted, typed or opened
        self.shown = own if shown is None else shown
        self.borrowed = False  # `shown` came from a link or a check, and is not to be stored
        self._before_edits: list[str] = []
        self._before_loan: tuple[str, bool] | None = None

    @property
    def edited(self) -> bool:
        return bool(self._before_edits)

    @property
    def away(self) -> bool:
        return bool(self._before_loan) or (bool(self.own) and self.shown != self.own)

    def paste(self, text: str) -> None:
        self.own = text
        self.visit(text)

    def visit(self, text: str, borrowed: bool = False) -> None:
        self.shown, self.borrowed = text, borrowed
        self._before_edits.clear()
        self._before_loan = None

    def lend(self, text: str) -> None:
        """Show a text for a while: going back leads to the one on show now."""
        before = self._before_loan or (self.shown, self.borrowed)
        self.visit(text, borrowed=True)
        self._before_loan = before

    def edit(self, text: str) -> None:
        self._before_edits.append(self.shown)
        self.shown = text
        if len(self._before_edits) * len(text) > _MOST_UNDO_TEXT:
            del self._before_edits[1]  # The first stays: it is the way back.

    def undo(self) -> None:
        self.shown = self._before_edits.pop()

    def go_back(self) -> None:
        """To before the edits, or else before the loan, or else to the user's own input."""
        if self.edited:
            self.shown = self._before_edits[0]
            self._before_edits.clear()
        else:
            self.visit(*self._before_loan or (self.own, False))
