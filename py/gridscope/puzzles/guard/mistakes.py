"""Ways to get the guard wrong. One that changes her steps changes her lanes to match."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...model.grid import UP, Cell, Direction, Frame, Rect, ahead, turned
from ...model.mistakes import Mistakes
from ...model.reasons import Why
from . import PUZZLE
from .lanes import HEADINGS, Lanes, Turn
from .rules import BLOCK, Guard, Pose

MISTAKES = Mistakes()
_IN_THE_SEARCH: dict[str, Any] = {"parts": (2,), "steps_right": True}


class _FromTheStart(Guard):
    """As most programs do. With a mistake, the walk up to the block can matter."""

    def trials(self) -> Iterable[tuple[Cell, Pose]]:
        cells = dict.fromkeys(cell for cell, _ in self.route())
        return [(cell, Pose(self.home, UP)) for cell in cells if self.may_block(cell)]


@MISTAKES.add(
    "turn-and-step",
    "After a turn, the guard steps on without looking again",
    "A second block can stand to her right. Either turn or step, or turn for as long as a block "
    "is ahead. Often only a new block of part 2 makes such a corner.",
)
class TurnAndStep(_FromTheStart):
    has_turned = False

    def step(self, why: Why) -> None:
        heading = self.heading
        (self.walk if self.has_turned else super().step)(why)
        self.has_turned = heading != self.heading

    def answer(self) -> int:
        return super().answer() and len({cell for cell, _ in self.route()})

    def lanes(self) -> Lanes:
        return _HastyLanes(self.given)


class _HastyLanes(Lanes):
    def turns(self, cell: Cell, heading: Direction) -> Iterator[Turn]:
        ground = Rect(0, 0, len(self.rows), len(self.columns))
        while ground.holds(cell) and (turn := next(super().turns(cell, heading), None)):
            yield turn
            heading = turned(heading, 1)
            cell = ahead(turn[:2], heading)


@MISTAKES.add(
    "negative-index",
    "An index of −1 reads the far side of the map",
    "In Python, grid[-1] is the last row and raises no IndexError. Check that the cell ahead is "
    "on the map before you read it.",
    {"she turns at a block there": {"walks_on": False}, "she walks on there": {"walks_on": True}},
)
class NegativeIndex(Guard):
    walks_on: bool

    def wrapped(self, cell: Cell) -> Cell:
        y, x = cell
        return y + self.rect.height * (y < 0), x + self.rect.width * (x < 0)

    def is_blocked(self, cell: Cell) -> bool:
        return super().is_blocked(self.wrapped(cell))

    def has_left(self) -> bool:
        return not self.rect.holds(self.wrapped(self.cell) if self.walks_on else self.cell)

    def answer(self) -> int:
        return super().answer() and len({cell for cell, _ in self.route()})

    def trials(self) -> Iterable[tuple[Cell, Pose]]:
        cells = dict.fromkeys(self.wrapped(ahead(*pose)) for pose in self.route())
        return [(cell, Pose(self.home, UP)) for cell in cells if self.may_block(cell)]

    def lanes(self) -> Lanes:
        return _WrappingLanes(self.given, self.rect[2:] if self.walks_on else (1, 1))


class _WrappingLanes(Lanes):
    """With the far side's last rows and columns laid before the first."""

    def __init__(self, lab: Frame, margin: Cell) -> None:
        self.margin, self.size, rows = margin, lab.rect[2:], lab.text().split()
        super().__init__(Frame.of([row[-margin[1] :] + row for row in rows[-margin[0] :] + rows]))

    def put(self, cell: Cell, glyph: str) -> None:
        (y, x), (height, width) = ahead(cell, self.margin), self.size
        for row in range(y % height, y + 1, height):
            for column in range(x % width, x + 1, width):
                super().put((row, column), glyph)

    def turns(self, cell: Cell, heading: Direction) -> Iterator[Turn]:
        return super().turns(ahead(cell, self.margin), heading)


@MISTAKES.add(
    "steps-for-cells",
    "A cell is counted each time that the guard enters it",
    "Her trail crosses itself. Keep the cells in a set, without her heading.",
    {"every entry": {"by_heading": False}, "once for each heading": {"by_heading": True}},
    parts=(1,),
    steps_right=True,
)
class StepsForCells(Guard):
    by_heading: bool

    def answer(self) -> int:
        return super().answer() and self.steps - len(self.turns) * (not self.by_heading)


@MISTAKES.add(
    "one-cell-off",
    "The count of cells is off by one at an end of the walk",
    "Count the cell on which she starts and the last one on the map, but not the one beyond it.",
    {"one is left out": {"extra": -1}, "the cell beyond the edge counts": {"extra": 1}},
    parts=(1,),
    steps_right=True,
)
class OneCellOff(Guard):
    extra: int

    def answer(self) -> int:
        return super().answer() + self.extra


@MISTAKES.add(
    "block-mid-walk",
    "A block is put on a cell that the guard has crossed already",
    "The block is there from the start, so she would have met it earlier and never come this way. "
    "Try each cell only when she first reaches it, or run each trial from her starting place.",
    {
        "each cell counted once": {"once": True, "spares_home": True},
        "her starting cell too": {"once": True, "spares_home": False},
        "each time counted": {"once": False, "spares_home": True},
    },
    **_IN_THE_SEARCH,
)
class BlockMidWalk(Guard):
    once: bool
    spares_home: bool

    def may_block(self, cell: Cell) -> bool:
        return super().may_block(cell) or (cell == self.home and not self.spares_home)

    def trials(self) -> Iterable[tuple[Cell, Pose]]:
        return [(ahead(*pose), pose) for pose in self.route() if self.may_block(ahead(*pose))]

    def count(self, traps: list[Cell]) -> int:
        return len(set(traps) if self.once else traps)


@MISTAKES.add(
    "block-counted-twice",
    "A block is counted each time that the guard's walk passes its cell",
    "Try each cell once, or keep the blocks that trap her in a set.",
    **_IN_THE_SEARCH,
)
class BlockCountedTwice(Guard):
    def trials(self) -> Iterable[tuple[Cell, Pose]]:
        firsts = dict(super().trials())
        return [(cell, firsts[cell]) for pose in self.route() if (cell := ahead(*pose)) in firsts]


@MISTAKES.add(
    "block-on-start",
    "A block is also tried on the guard's starting cell",
    "She is standing there, so leave that cell out.",
    **_IN_THE_SEARCH,
)
class BlockOnStart(_FromTheStart):
    def may_block(self, cell: Cell) -> bool:
        return self.given.at(cell, outside=BLOCK) != BLOCK


@MISTAKES.add(
    "loop-without-heading",
    "A second turn in one cell, or at one block, is taken for a loop",
    "She can turn there from another side and still leave. It is a loop only if she is in the same "
    "cell with the same heading.",
    {"in one cell": {"reach": 0}, "at one block": {"reach": 1}},
    **_IN_THE_SEARCH,
)
class LoopWithoutHeading(_FromTheStart):
    reach: int

    def is_loop(self, turns: Iterator[Turn]) -> bool:
        places = (ahead((y, x), HEADINGS[heading], self.reach) for y, x, heading in turns)
        return super().is_loop((y, x, 0) for y, x in places)


@MISTAKES.add(
    "step-limit",
    "A long walk is taken for a loop",
    "With a new block she can walk much further than in part 1, and still leave. Look for a cell "
    "and heading that come again, or allow four steps for each cell of the map.",
    {f"over {most:,} steps": {"most": most} for most in (10_000, 6000, 5000, 1000)},
    examples=lambda: (PUZZLE.samples[0].make(),),
    needs_size=True,
    **_IN_THE_SEARCH,
)
class StepLimit(_FromTheStart):
    most: int

    def is_loop(self, turns: Iterator[Turn]) -> bool:
        (y, x), steps, last = self.home, 0, -1
        for row, column, heading in turns:
            steps += abs(row - y) + abs(column - x) + 1
            y, x, last = row, column, heading
            if steps > self.most:
                return True
        to_edge = (y + 1, self.rect.width - x, self.rect.height - y, x + 1)
        return steps + to_edge[(last + 1) % 4] > self.most
