"""The plain rule, and its search for the blocks that trap the guard."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...model.endings import Ending, Found, Search, Until
from ...model.grid import COMPASS, EMPTY, UP, Cell, Direction, Frame, ahead, turned
from ...model.reasons import Reason, Record, Why
from ...model.rules import NoAnswer, Rules, Setup
from ...model.tasks import Progress, Task
from ...model.words import counted, place
from .lanes import Lanes, Turn

GUARD, BLOCK, NEW_BLOCK = "^", "#", "O"
VISITED, DETOUR = "X", "*"  # before she meets the new block, and after

# A run of part 2 is named by its new block: 6003 has it in row 6, column 3.
PER_ROW, NO_BLOCK = 1000, 1_000_000
MOST_TURNS = 10_000_000  # in all the runs together
_RUNS_PER_BREATH = 16

WALKS = Reason("moved", "walked")
TURNS = Reason("refused", "blocked, so she turns", figure="turns", event="Turn")
CROSSES = Reason(figure="revisits", event="Back on her trail")
MEETS = Reason(figure="turns at the new block", event="Turn at the new block")
REASONS = (WALKS, TURNS, CROSSES, MEETS)


class Pose(NamedTuple):
    cell: Cell
    heading: Direction


class Guard(Rules[Frame]):
    def start(self) -> None:
        self.rect, self.home = self.given.rect, next(self.given.find(GUARD))
        self.cell, self.heading = self.home, UP
        self.block = None if self.option in (None, NO_BLOCK) else divmod(self.option or 0, PER_ROW)
        marks = [(self.home, VISITED), *([(self.block, NEW_BLOCK)] if self.block else [])]
        self.floor = bytearray(self.given.painted(marks).cells)
        self.visited, self.mark = 1, VISITED
        self.turns: dict[Pose, int] = {}  # the step in which she first turned so
        self.lap = 0  # the steps of her loop, once it has closed
        self.tried_turns = 0  # in the search

    def step(self, why: Why) -> None:
        if self.is_blocked(ahead(self.cell, self.heading)):
            self.turn(why)
        else:
            self.walk(why)

    def is_blocked(self, cell: Cell) -> bool:
        return cell == self.block or self.given.at(cell) == BLOCK

    def turn(self, why: Why) -> None:
        why.tell(TURNS, self.cell, self.heading, "A block stands at {to}, so she turns right.")
        if ahead(self.cell, self.heading) == self.block:
            why.tell(MEETS, self.cell, detail="That block is the new one.")
            self.mark = DETOUR
        self.lap = self.steps - self.turns.setdefault(Pose(self.cell, self.heading), self.steps)
        self.heading = turned(self.heading, 1)

    def walk(self, why: Why) -> None:
        why.tell(WALKS, self.cell, self.heading, "Nothing blocks her, so she walks to {to}.")
        start, self.cell = self.cell, ahead(self.cell, self.heading)
        if self.rect.holds(self.cell):
            index = self.cell[0] * self.rect.width + self.cell[1]
            if self.floor[index] == ord(EMPTY):
                self.visited += 1
            else:
                why.tell(CROSSES, start, detail="She has been there before, so it counts no more.")
            self.floor[index] = ord(self.mark)

    def has_left(self) -> bool:
        return not self.rect.holds(self.cell)

    def is_over(self) -> bool:
        return self.lap > 0 or self.has_left()

    def ending(self) -> Ending:
        if self.part == 2 and self.option is None:
            return Search(self.search)
        # No walk gets that far: it has four poses for each cell, and the loop closes within a lap.
        return Until(self.is_over, 8 * self.rect.area, "The guard never leaves")

    def answer(self) -> int:
        if self.lap:
            repeat = f"step {self.steps:,} repeats step {self.steps - self.lap:,}"
            raise NoAnswer(f"The guard never leaves: {repeat}.")
        return self.visited

    def route(self) -> Iterator[Pose]:
        """Each pose of her walk with no new block."""
        run = type(self)(Setup(self.given, self.params, 1))
        while not run.is_over():
            yield Pose(run.cell, run.heading)
            run.advance()

    def trials(self) -> Iterable[tuple[Cell, Pose]]:
        """Each cell that she steps on, and her pose just before she first does.

        Up to there a block in that cell changes nothing, so its run can start from that pose.
        """
        firsts: dict[Cell, Pose] = {}
        for pose in self.route():
            firsts.setdefault(ahead(*pose), pose)
        return [trial for trial in firsts.items() if self.may_block(trial[0])]

    def may_block(self, cell: Cell) -> bool:
        return self.given.at(cell, outside=BLOCK) == EMPTY

    def lanes(self) -> Lanes:
        return Lanes(self.given)

    def is_loop(self, turns: Iterator[Turn]) -> bool:
        """A turn that comes again, in the same cell and from the same heading."""
        seen: set[Turn] = set()
        repeats = False
        for turn in turns:
            if repeats := turn in seen:
                break
            seen.add(turn)
        self.tried_turns += len(seen)
        return repeats

    def search(self) -> Task[Found]:
        lanes, trials, traps = self.lanes(), [*self.trials()], []
        for done, (block, pose) in enumerate(trials):
            lanes.put(block, BLOCK)
            if self.is_loop(lanes.turns(*pose)):
                traps.append(block)
            lanes.put(block, EMPTY)
            if self.tried_turns > MOST_TURNS:
                raise NoAnswer(f"Trying each block takes over the limit of {MOST_TURNS:,} turns.")
            if done % _RUNS_PER_BREATH == 0:
                yield Progress("Trying block", done, len(trials))
        count = self.count(traps)
        if self.is_loop(lanes.turns(self.home, UP)):  # Then a block that she never meets counts.
            count += len(set(self.given.find(EMPTY)).difference(at for at, _ in trials))
        runs = {_option(block): f"Block at {place(block)}" for block in sorted(traps)}
        shown = _option(traps[0]) if traps else NO_BLOCK
        return Found(count, runs | {NO_BLOCK: "No new block"}, shown)

    def count(self, traps: list[Cell]) -> int:
        return len(traps)

    def frame(self) -> Frame:
        return Frame(self.rect, bytes(self.floor)).painted([(self.cell, GUARD)])

    def measures(self) -> Mapping[str, int]:
        return {"cells visited": self.visited}

    def introduction(self) -> str:
        block = f", and the new block is at {place(self.block)}" if self.block else ""
        return f"the guard is at {place(self.home)}, facing north{block}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        way = COMPASS[self.heading]
        if why.count(TURNS):
            block = "the new block" if why.count(MEETS) else "a block"
            return f": {block} is ahead, so the guard turns right, to face {way}."
        if self.has_left():
            return f": the guard walks {way}, off the map."
        known = "where she has been before" if why.count(CROSSES) else "a new cell"
        return f": the guard walks {way} to {place(self.cell)}, {known}."

    def conclusion(self, why: Why) -> str:
        if not self.lap:
            return f"She has stood on {counted(self.visited, 'cell')}, the first one included."
        run, loop = self.copy(), set()
        for _ in range(self.lap):
            run.advance()
            loop.add(run.cell)
        why.tell(Reason("scanned"), loop)
        return (
            f"She made this very turn in step {self.steps - self.lap:,}, so she is trapped: "
            f"these {self.lap:,} steps repeat for ever."
        )

    def describe(self, cell: Cell) -> str:
        return f"guard, facing {COMPASS[self.heading]}" * (cell == self.cell)


def _option(block: Cell) -> int:
    return PER_ROW * block[0] + block[1]
