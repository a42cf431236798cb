"""How right programs print a puzzle's state. A log is held only to what they all agree on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .grid import Cell, Frame
from .tasks import Task


class Pile(NamedTuple):
    """Pieces that come one to a step and never move again."""

    steps: Mapping[Cell, int]  # in which each cell is filled
    # If the frame climbs with the pile: for each step, its row for the floor, which is row 0 above.
    floors: Sequence[int] = ()


class Printing(NamedTuple):
    """By default a log has whole states, glyph for glyph, and counts steps as the rule does."""

    steps_per_turn: int = 1  # of the loop in most programs, whose logs count them; 0 if it varies
    alike: str = ""  # glyphs that programs often print as one
    ground_marks: str = ""  # characters that they often print on ground, as where a piece was
    stand_ins: Mapping[str, str] = {}  # for a glyph, others that a right log may have in its cell
    unchecked: str = ""  # a sentence on what that leaves out

    # Where logs differ in what they show, as in whether they have a trail:
    like: Callable[[Any, Frame], Frame] | None = None  # the rules, drawn as a log's frame is
    glyphs: str = ""  # that mean only themselves in a log, and that `like` looks for
    # The pieces that others hide in a frame, and that a program's variables hold all the same:
    covered: Callable[[Any], Iterable[tuple[Cell, str]]] | None = None
    chains: Mapping[int, str] = {}  # for each part, the pieces that programs list, in their order
    turns_on_spot: bool = False  # whether the hero takes a step to turn, as many programs do not
    undrawn: str = ""  # what else is state, and is in no frame
    aids: str = ""  # glyphs that are no part of the state, and that no variable is held to

    # Each of these frees a log from our steps.
    # If the puzzle defines only its end: the glyphs of each thing that spreads, and what it covers.
    spreads: Mapping[str, str] = {}
    trail: str = ""  # glyphs that mark where the hero has been; a log is held to those cells
    landmark: str = ""  # the glyph of fixed pieces, by which any window on the state is placed
    pile: Callable[[Any], Task[Pile]] | None = None

    # If programs often go straight to the end of part 1: its pieces, as for `spreads`.
    at_once: Mapping[str, str] = {}

    @property
    def any_order(self) -> bool:
        return bool(self.spreads)

    def ends_of(self, part: int) -> Mapping[str, str]:
        """What a program's variables can be held to at its end."""
        return self.spreads or (self.at_once if part == 1 else {})
