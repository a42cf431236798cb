"""Frames, and what their glyphs stood for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import printable

from ..model.grid import EMPTY
from ..model.reel import Reel

_GLYPHS = printable[: printable.index(" ")]  # what a frame can hold and show as text
_ANY_OTHER = "?"


class Alphabet:
    """A glyph for each label: itself where that is possible."""

    def __init__(self, ground: Iterable[str]) -> None:
        self.glyphs = dict.fromkeys((EMPTY, *ground), EMPTY)
        self.labels: dict[str, str] = {}  # by glyph

    def glyph(self, label: str) -> str:
        if label not in self.glyphs:
            wanted = [label] * (len(label) == 1 and label in _GLYPHS) + ["#", *reversed(_GLYPHS)]
            free = (each for each in wanted if each not in self.labels and each != EMPTY)
            self.glyphs[label] = glyph = next(free, _ANY_OTHER)
            self.labels.setdefault(glyph, label)
        return self.glyphs[label]


@dataclass
class Film:
    title: str
    step_name: str
    alphabet: Alphabet
    reel: Reel = field(default_factory=Reel)
    facts: list[tuple[str, str]] = field(default_factory=list)
