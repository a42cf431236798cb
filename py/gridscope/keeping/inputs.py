"""The one owner of the user's inputs: which is on show, and what an edit may change.

What was pasted or opened never changes. The first edit to it, or to anything else, makes a draft,
and later edits change only that draft.
"""

from typing import NamedTuple

from ..model.grid import Cell, ahead
from ..model.problem import Params
from .recents import Input, Recents

BLANK = Input("", "typed")

_MOST_UNDO_TEXT = 20_000_000  # characters


class Undo(NamedTuple):
    """The way back from one edit."""

    before: Input
    step: int | None  # the step that was on show
    shift: Cell  # how far the edit moved the cells
    gesture: object
    copied: bool  # whether the edit made a new draft


class Inputs:
    def __init__(self, recents: Recents) -> None:
        self.recents = recents
        self.shown = BLANK
        self.original: Input | None = None  # what the one on show was copied or derived from
        self._undos: list[Undo] = []

    @property
    def mine(self) -> Input | None:
        """What the user last pasted or opened, though not if it is no puzzle's input at all."""
        own = [item for item in self.recents.newest_first() if item.origin != "edited"]
        return max(own, key=lambda item: (bool(item.puzzle), not item.is_draft), default=None)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def bring(self, item: Input) -> None:
        """Keep and show what the user pasted or opened."""
        self.show(self.recents.add(item))

    def show(self, item: Input, original: Input | None = None) -> None:
        self.shown, self.original = item, original
        self._undos.clear()

    def choose(self, puzzle: str, params: Params, for_good: bool = True) -> None:
        """Say what the input on show is read as. Its text stays as it is."""
        old = self.shown
        self.shown = old._replace(puzzle=puzzle, params=params, is_fixed=for_good or old.is_fixed)
        if self.shown != old and self.recents.is_current(old):
            self.recents.save(self.shown)

    def edit(
        self, text: str, gesture: object, step: int | None = None, shift: Cell = (0, 0)
    ) -> None:
        """Change the text on show: on the board if at a `step`. One gesture is undone as one."""
        # One key on the board can cut most of a text, so it spares a typed draft too.
        first_on_board = step is not None and all(undo.step is None for undo in self._undos)
        copies = first_on_board or not self.shown.is_draft
        if not copies and self._undos and (last := self._undos[-1]).gesture == gesture:
            self._undos[-1] = last._replace(shift=ahead(last.shift, shift))
        else:
            self._undos.append(Undo(self.shown, step, shift, gesture, copies))
        if len(self._undos) > 2 and len(self._undos) * len(text) > _MOST_UNDO_TEXT:
            del self._undos[1]  # The first stays: it leads back to the original.
        if copies:
            name = self.shown.name if self.shown.origin == "edited" else self.shown.title
            old = self.original = self.shown
            is_fixed = old.is_fixed or first_on_board
            self.shown = Input("", "edited", name, old.puzzle, old.params, is_fixed)
        self._rewrite(text)

    def undo(self) -> Undo:
        last = self._undos.pop()
        if last.copied:
            self._drop_draft()
            self.shown, self.original = last.before, None
        else:
            self.shown = self.shown if self.shown.is_draft else last.before
            self._rewrite(last.before.text)
        return last

    def _rewrite(self, text: str) -> None:
        # An original that is a draft must not come back on show: the next edit would change it.
        original = self.original if self.original and not self.original.is_draft else None
        if not text or (original and text == original.text):
            self._drop_draft()
            self.shown = original if text and original else BLANK
        else:
            # If another tab has changed or deleted this draft, the edit starts a new one.
            key = self.shown.key if self.recents.is_current(self.shown) else ""
            self.shown = self.recents.keep(self.shown._replace(text=text, key=key))

    def _drop_draft(self) -> None:
        if self.shown.is_draft and self.recents.is_current(self.shown):
            self.recents.forget(self.shown.key)
