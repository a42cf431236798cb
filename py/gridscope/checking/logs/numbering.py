"""Ways to tell which step a frame stands for. Each is believed for as long as it is borne out."""

from dataclasses import dataclass
from itertools import product

from .blocks import Block, Number

# Different frames that must bear a numbering out. One or two fit by chance: a log of pushes
# alone may well open with three in a row.
_PROOF = 4


@dataclass
class Numbering:
    borne_out = 0  # by so many frames, each unlike the one before

    def step(self, block: Block, index: int) -> int | None:
        """The step of the log's `index`th frame, or None if this numbering does not say."""
        raise NotImplementedError

    def is_stated(self, block: Block) -> bool:
        """Whether the log says in words that this number counts steps."""
        return False

    def is_proven(self, block: Block) -> bool:
        return self.borne_out >= (1 if self.is_stated(block) else _PROOF)


@dataclass
class Printed(Numbering):
    """The number above or below each frame, which may be one ahead of its step or one behind."""

    below: bool
    offset: int
    scale: int = 1  # steps for each that it counts

    def number(self, block: Block) -> Number | None:
        return block.below if self.below else block.above

    def step(self, block: Block, index: int) -> int | None:
        number = self.number(block)
        return (number.value + self.offset) * self.scale if number else None

    def is_stated(self, block: Block) -> bool:
        number = self.number(block)
        return bool(number and number.named)


@dataclass
class Regular(Numbering):
    """A frame for every so many steps."""

    first: int  # the step of frame 0
    stride: int

    def step(self, block: Block, index: int) -> int:
        return self.first + index * self.stride


def printed_numberings(steps_per_turn: int) -> list[Numbering]:
    """The most literal first. Where programs count in many ways, their numbers say nothing."""
    scales = sorted({1, steps_per_turn}) if steps_per_turn else []
    ways = product((False, True), (0, 1, -1), scales)
    return [Printed(*way) for way in ways]
