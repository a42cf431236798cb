"""A puzzle's plain rule: the truth, from which the rest is derived, and which mistakes vary."""

from collections.abc import Mapping
from copy import copy
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

from .grid import UP, Cell, Frame
from .problem import Answer, Params
from .reasons import UNHEARD, Record, Why

if TYPE_CHECKING:
    from .endings import Ending

T = TypeVar("T")

Facts = tuple[tuple[str, str], ...]  # label, value


class Setup(NamedTuple, Generic[T]):
    """All that one run depends on."""

    given: T  # the input, as its shape reads it
    params: Params
    part: int
    option: int | None = None  # which run it is, in a part that searches over many


class NoAnswer(Exception):
    """Raised by a rule that cannot go on, or cannot answer. Its text says why."""


class Rules(Generic[T]):
    """One run, at some step. A puzzle writes the first five methods; the others are extras."""

    heading = UP  # of the hero, if there is one
    focus: Cell | None = None  # where the action is, for a view that follows it

    def __init__(self, setup: Setup[T]) -> None:
        self.given, self.params, self.part, self.option = setup
        self.steps = 0  # Within `step`, the one being made counts already.
        self.start()

    def start(self) -> None:
        """Set up step 0. Keep what changes in values, or in plain lists, sets and dicts of them."""
        raise NotImplementedError

    def step(self, why: Why) -> None:
        raise NotImplementedError

    def frame(self) -> Frame:
        raise NotImplementedError

    def ending(self) -> "Ending":
        raise NotImplementedError

    def answer(self) -> Answer:
        """What the part's answer is if the run ends here."""
        raise NotImplementedError

    def measures(self) -> Mapping[str, int]:
        """Figures of the state, kept for every step beside those that the reasons count."""
        return {}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        """What is listed beside the board."""
        return tuple((name.capitalize(), f"{value:,}") for name, value in self.measures().items())

    def introduction(self) -> str:
        """What follows "The start:"."""
        return "the input as it is"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        """What follows "Step 12", once that step is made."""
        return f": {why.summary()}."

    def conclusion(self, why: Why) -> str:
        """A sentence on how the answer is read off this state. What it tells is marked."""
        return ""

    def instructions(self) -> tuple[str, str, str] | None:
        """If the input is a list of them: those before, at and after this step."""
        return None

    def describe(self, cell: Cell) -> str:
        """What a cell holds, if there is more to say than the name of its piece."""
        return ""

    def advance(self, why: Why = UNHEARD) -> None:
        self.steps += 1
        self.step(why)

    def copy(self) -> Self:
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict | bytearray):
                setattr(twin, name, value.copy())
        return twin
