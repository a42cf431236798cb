"""The rules once more, plainly and cell by cell: for explaining, and for mistakes to vary."""

from collections import deque
from collections.abc import Callable, Iterator

from ..grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, Frame, Rect, ahead
from .engine import ROW_SCORE

DIRECTIONS = {"^": UP, "v": DOWN, "<": LEFT, ">": RIGHT}
MOVES = {direction: move for move, direction in DIRECTIONS.items()}
OTHER_HALF = {"[": RIGHT, "]": LEFT}
BOXES = "O[]"


def widened(plan: Frame) -> Frame:
    """The map of part 2."""
    cells = bytearray(2 * len(plan.cells))
    cells[0::2] = plan.cells.replace(b"O", b"[")
    cells[1::2] = plan.cells.replace(b"O", b"]").replace(b"@", b".")
    return Frame(Rect(0, 0, plan.rect.height, 2 * plan.rect.width), bytes(cells))


def box_score(cell: Cell) -> int:
    return ROW_SCORE * cell[0] + cell[1]


def scan(at: Callable[[Cell], str], robot: Cell, direction: Direction) -> Iterator[Cell]:
    """Every cell that a move depends on, nearest first: the boxes and what lies beyond them."""
    waiting = deque([ahead(robot, direction)])
    seen = set()
    while waiting:
        cell = waiting.popleft()
        if cell in seen:
            continue
        seen.add(cell)
        yield cell
        glyph = at(cell)
        if glyph in OTHER_HALF:
            waiting.appendleft(ahead(cell, OTHER_HALF[glyph]))
        if glyph in BOXES:
            waiting.append(ahead(cell, direction))


class Floor:
    """A map that changes as the robot moves. Beyond its edge is wall."""

    def __init__(self, plan: Frame) -> None:
        self.rect = plan.rect
        self.robot = next(plan.find("@"))
        self._cells = bytearray(plan.cells.replace(b"@", b"."))

    def at(self, cell: Cell) -> str:
        _, _, height, width = self.rect
        row, column = cell
        inside = 0 <= row < height and 0 <= column < width
        return chr(self._cells[row * width + column]) if inside else "#"

    def put(self, cell: Cell, glyph: str) -> None:
        if self.rect.holds(cell):
            self._cells[cell[0] * self.rect.width + cell[1]] = ord(glyph)

    def move(self, direction: Direction) -> None:
        target = ahead(self.robot, direction)
        glyph = self.at(target)
        if glyph == "." or (glyph != "#" and self.push(direction)):
            self.robot = target

    def push(self, direction: Direction) -> bool:
        """Push the boxes ahead of the robot, all or none, and say whether they moved."""
        scanned = list(scan(self.at, self.robot, direction))
        if any(self.at(cell) == "#" for cell in scanned):
            return False
        self.shift([cell for cell in scanned if self.at(cell) in BOXES], direction)
        return True

    def shift(self, cells: list[Cell], direction: Direction) -> None:
        """Lift everything in these cells, then put it down one cell on."""
        lifted = {cell: self.at(cell) for cell in cells}
        for cell in lifted:
            self.put(cell, ".")
        for cell, glyph in lifted.items():
            self.put(ahead(cell, direction), glyph)

    def boxes(self) -> list[Cell]:
        """Where each box is scored."""
        frame = Frame(self.rect, bytes(self._cells))
        return [*frame.find("O"), *frame.find("[")]

    def score(self) -> int:
        return sum(map(box_score, self.boxes()))

    def frame(self) -> Frame:
        return Frame(self.rect, bytes(self._cells)).painted([(self.robot, "@")])
