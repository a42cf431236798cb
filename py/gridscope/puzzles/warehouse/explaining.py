"""Why a move did what it did, worked out from the plain rules."""

from itertools import islice
from typing import NamedTuple

from ..grid import Cell, Direction, Frame
from ..protocol import Explanation, Mark, MarkKind, Moment
from ..words import counted, place
from .look import PIECES
from .rules import BOXES, DIRECTIONS, box_score, scan

_WAYS = {"^": "up", "v": "down", "<": "left", ">": "right"}
_MOVES_AROUND = 12
_MOST_CELLS = 3000  # A pile can hold half a million boxes; following it all would freeze the page.


class Push(NamedTuple):
    robot: Cell
    glyphs: dict[Cell, str]  # of the scanned cells

    @staticmethod
    def of(before: Frame, direction: Direction) -> "Push":
        robot = next(before.find("@"))
        scanned = scan(lambda cell: before.at(cell, "#"), robot, direction)
        return Push(robot, {cell: before.at(cell, "#") for cell in islice(scanned, _MOST_CELLS)})

    def cells(self, glyphs: str) -> list[Cell]:
        return [cell for cell, glyph in self.glyphs.items() if glyph in glyphs]


def explain(moves: str, moment: Moment) -> Explanation:
    step, figures = moment.step, moment.figures
    facts = (("Score", str(figures["score"])), ("Robot", place(next(moment.after.find("@")))))
    upcoming = moves[step : step + _MOVES_AROUND]
    if step == 0:
        boxes = counted(sum(map(moment.after.cells.count, b"O[")), "box", "boxes")
        sentence = f"The start: {boxes}, and {counted(len(moves), 'move')} to make."
        return Explanation(sentence, facts, ("", "", upcoming))
    move = moves[step - 1]
    sentence = f"Move {step:,} ({move}): {_outcome(moment, move)}"
    past = moves[max(0, step - 1 - _MOVES_AROUND) : step - 1]
    return Explanation(sentence, facts, (past, move, upcoming))


def _outcome(moment: Moment, move: str) -> str:
    way, direction = _WAYS[move], DIRECTIONS[move]
    push = Push.of(moment.before, direction)
    walls, boxes = push.cells("#"), len(push.cells("O["))
    if len(push.glyphs) == _MOST_CELLS:
        if moment.figures["blocked"]:
            return f"the robot pushes {way} on over {boxes:,} boxes, but a wall blocks them all."
        walls, boxes = [], moment.figures["pushed"]
    pushed = counted(boxes, "box", "boxes")
    if walls:
        obstacle = "the wall" if moment.before.rect.holds(walls[0]) else "the edge"
        obstacle += f" at {place(walls[0])}"
        if boxes:
            return f"the robot pushes {way} on {pushed}, but {obstacle} blocks it. Nothing moves."
        return f"{obstacle} blocks the robot's step {way}. Nothing moves."
    if not boxes:
        return f"the robot steps {way} onto empty floor."
    spreads = direction[0] != 0 and len({column for _, column in push.cells("[")}) > 1
    change = boxes * box_score(direction)
    return (
        f"the robot pushes {pushed} {way}{', as the push spreads sideways' if spreads else ''}. "
        f"The score {'rises' if change > 0 else 'falls'} by {abs(change):,}."
    )


def marks(direction: Direction, moment: Moment) -> list[Mark]:
    push = Push.of(moment.before, direction)
    walls = push.cells("#")
    kind: MarkKind = "refused" if walls or moment.figures["blocked"] else "moved"
    return [
        *(Mark("scanned", cell) for cell in push.glyphs),
        *(Mark(kind, cell, direction) for cell in (push.robot, *push.cells(BOXES))),
        *(Mark("obstacle", cell) for cell in walls),
    ]


def describe(frame: Frame, cell: Cell) -> str:
    glyph = frame.at(cell, outside=" ")
    if glyph in BOXES:
        return f"box, score {box_score(cell) - (glyph == ']')}"
    return PIECES[glyph].name if glyph in PIECES else "floor" if glyph == "." else "outside"
