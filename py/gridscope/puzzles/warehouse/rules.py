"""The plain rule: the robot and all the boxes that it leans on move one cell, or none does."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Self

from ...model.endings import After, Ending
from ...model.grid import ARROWS, LEFT, RIGHT, UP, Cell, Direction, Frame, ahead
from ...model.reasons import UNHEARD, Reason, Record, Why
from ...model.rules import Facts, Rules, Setup
from ...model.words import counted, place
from .plan import Warehouse

ROW_SCORE = 100
MOVES = {direction: move for move, direction in ARROWS.items()}
OTHER_HALF = {"[": RIGHT, "]": LEFT}
BOXES = "O[]"

_WAYS = {"^": "up", "v": "down", "<": "left", ">": "right"}
_MOVES_AROUND = 12

SCANNED = Reason("scanned", "scanned")
MOVED = Reason("moved", "moved")
REFUSED = Reason("refused", "could not move")
WALL = Reason("obstacle", "wall in the way")
PUSHED = Reason(figure="pushed", event="Push")  # each box once, by its left cell
BLOCKED = Reason(figure="blocked", event="Blocked push")
HELD = Reason()  # each box of a blocked push
REASONS = (SCANNED, MOVED, REFUSED, WALL, PUSHED, BLOCKED)


def box_score(cell: Cell) -> int:
    return ROW_SCORE * cell[0] + cell[1]


def heading_at(moves: str, step: int) -> Direction:
    return ARROWS[moves[max(0, step - 1)]] if moves else UP


class Floor(Rules[Warehouse]):
    """Beyond the map's edge is wall."""

    @classmethod
    def of(cls, plan: Frame) -> Self:
        """A map to make moves on by hand."""
        return cls(Setup(Warehouse(plan, ""), {}, 1))

    def start(self) -> None:
        self.lay_out(self.given.plan_of(self.part))
        self.heading = heading_at(self.given.moves, 0)

    def lay_out(self, plan: Frame) -> None:
        self.rect, self.robot = plan.rect, next(plan.find("@"))
        self.cells = bytearray(plan.cells.replace(b"@", b"."))

    def step(self, why: Why) -> None:
        self.heading = ARROWS[self.given.moves[self.steps - 1]]
        self.move(self.heading, why)

    def move(self, direction: Direction, why: Why = UNHEARD) -> None:
        target = ahead(self.robot, direction)
        is_plainly_free = why is UNHEARD and self.at(target) == "."  # Most moves need no scan.
        if is_plainly_free or self.push(direction, why):
            self.robot = target

    def push(self, direction: Direction, why: Why) -> bool:
        """Push the boxes ahead of the robot, all or none, and say whether the way is clear."""
        glyphs = {cell: self.at(cell) for cell in self.scan(direction, why)}
        walls = [cell for cell, glyph in glyphs.items() if glyph == "#"]
        load = [cell for cell, glyph in glyphs.items() if glyph in BOXES]
        why.tell(REFUSED if walls else MOVED, [self.robot, *load], direction)
        why.tell(HELD if walls else PUSHED, [cell for cell in load if glyphs[cell] != "]"])
        if walls:
            why.tell(WALL, walls)
            why.tell(BLOCKED, load[:1])
        else:
            self.shift(load, direction)
        return not walls

    def scan(self, direction: Direction, why: Why = UNHEARD) -> Iterator[Cell]:
        """Every cell that a move depends on, nearest first: the boxes and what lies beyond them."""
        waiting, seen = deque([ahead(self.robot, direction)]), set()
        while waiting:
            if (cell := waiting.popleft()) in seen:
                continue
            seen.add(cell)
            why.tell(SCANNED, cell)
            yield cell
            glyph = self.at(cell)
            if glyph in OTHER_HALF:
                waiting.appendleft(ahead(cell, OTHER_HALF[glyph]))
            if glyph in BOXES:
                waiting.append(ahead(cell, direction))

    def shift(self, cells: list[Cell], direction: Direction) -> None:
        """Lift everything in these cells, then put it down one cell on."""
        lifted = {cell: self.at(cell) for cell in cells}
        for cell in lifted:
            self.put(cell, ".")
        for cell, glyph in lifted.items():
            self.put(ahead(cell, direction), glyph)

    def at(self, cell: Cell) -> str:
        _, _, height, width = self.rect
        row, column = cell
        inside = 0 <= row < height and 0 <= column < width
        return chr(self.cells[row * width + column]) if inside else "#"

    def put(self, cell: Cell, glyph: str) -> None:
        if self.rect.holds(cell):
            self.cells[cell[0] * self.rect.width + cell[1]] = ord(glyph)

    def boxes(self) -> list[Cell]:
        """Where each box is scored."""
        frame = Frame(self.rect, bytes(self.cells))
        return [*frame.find("O"), *frame.find("[")]

    def ending(self) -> Ending:
        return After(len(self.given.moves))

    def answer(self) -> int:
        return sum(map(box_score, self.boxes()))

    def frame(self) -> Frame:
        return Frame(self.rect, bytes(self.cells)).painted([(self.robot, "@")])

    def measures(self) -> Mapping[str, int]:
        return {"score": self.answer()}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        return ("Score", str(figures["score"])), ("Robot", place(self.robot))

    def introduction(self) -> str:
        boxes = counted(sum(map(self.cells.count, b"O[")), "box", "boxes")
        return f"{boxes}, and {counted(len(self.given.moves), 'move')} to make"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        move, wall = MOVES[self.heading], next(why.cells(WALL), None)
        way, boxes = _WAYS[move], counted(why.count(HELD) or figures["pushed"], "box", "boxes")
        if figures["pushed"]:
            spreads = self.heading[0] and len({column for _, column in why.cells(PUSHED)}) > 1
            change = figures["pushed"] * box_score(self.heading)
            what = f"the robot pushes {boxes} {way}{', as the push spreads sideways' * spreads}. "
            what += f"The score {'rises' if change > 0 else 'falls'} by {abs(change):,}."
        elif why.is_cut_short:
            what = f"the robot pushes {way} on thousands of boxes, but a wall blocks them all."
        elif wall:
            obstacle = f"the {'wall' if self.rect.holds(wall) else 'edge'} at {place(wall)}"
            what = f"{obstacle} blocks the robot's step {way}. Nothing moves."
            if figures["blocked"]:
                what = (
                    f"the robot pushes {way} on {boxes}, but {obstacle} blocks it. Nothing moves."
                )
        else:
            what = f"the robot steps {way} onto empty floor."
        return f" ({move}): {what}"

    def instructions(self) -> tuple[str, str, str]:
        moves, step, past = self.given.moves, self.steps, max(0, self.steps - 1)
        upcoming = moves[step : step + _MOVES_AROUND]
        return moves[max(0, past - _MOVES_AROUND) : past], moves[past:step], upcoming

    def describe(self, cell: Cell) -> str:
        glyph = self.at(cell)
        return f"box, score {box_score(cell) - (glyph == ']')}" if glyph in BOXES else ""
