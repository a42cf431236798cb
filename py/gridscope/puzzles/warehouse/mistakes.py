"""Well-known ways to get the warehouse wrong. Each is the plain rule with one thing changed."""

from itertools import accumulate

from ...model.endings import After, Ending
from ...model.grid import ARROWS, RIGHT, Cell, Direction, ahead
from ...model.mistakes import Mistakes, Settings
from ...model.reasons import UNHEARD, Why
from .floors import BoxList, WideFloor
from .rules import Floor, box_score

MISTAKES = Mistakes(parts=(2,))

_SIDES = {"left branch first": (0, 1), "right branch first": (1, 0)}
_FIRST_CELLS = {"left": "", "right": "[]", "touched": "]", "other": "["}


def _mirrored(detail: str = "") -> Settings:
    return {name + detail: {"halves": halves} for name, halves in _SIDES.items()}


def _input(rows: str, moves: str) -> str:
    return "\n".join([*rows.split(), "", moves, ""])


_DIAMOND = _input("####### #.....# #..O..# #@OO..# #..O..# #.....# #######", ">>^^>>v")
_DIAMOND_PUSHED_ON = _input(
    "######## #......# #..O...# #@OO...# #..O...# #......# #......# ########", ">>^^>>vv"
)
_BOX_UNDER_WALL = _input("###### #....# #@O..# #.#O.# #....# ######", ">>^>v")
_BOX_IN_CORNER = _input("##### #...# #...# #.@O# #####", "<")
_PUSH_ON_SECOND_LINE = _input("###### #....# #..O@# #....# #....# ######", "<\n<")
_TWO_LINES = _input("####### #.....# #..O..# #.O@O.# #..O..# #.....# #######", "<>\n>")


def _fork(top: str) -> str:
    return _input(f"####### {top} #.OO..# #..O@.# #.....# #.....# #######", "<v<^")


@MISTAKES.add(
    "partial-push",
    "Boxes move before the whole push is known to be free",
    "The recursion moves each box as it returns. When a later branch meets a wall, the earlier "
    "branch stays moved. Collect every box first, and move them only if none is blocked.",
    _mirrored(),
    examples=lambda: (_fork("#..#..#"), _fork("#.#...#")),
)
class PartialPush(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        path = [first]  # the recursion, unrolled: a pile can be a thousand rows deep
        while path:
            if self.stops(path[-1], direction):
                return False
            if further := self.boxes_beyond(path[-1], direction):
                path.append(further[0])
            else:
                self.rewrite(path.pop(), direction)
        return True

    def stops(self, box: Cell, direction: Direction) -> bool:
        return self.meets_wall(box, direction)


@MISTAKES.also(
    "partial-push",
    {
        f"cell by cell, the {half} half first": {"right_half_first": glyphs}
        for half, glyphs in _FIRST_CELLS.items()
    },
)
class PartialPushByCells(WideFloor):
    """Recurses on cells and not on boxes, so that a push which fails can tear a box in two."""

    right_half_first = ""  # on meeting one of these glyphs

    def push_pile(self, first: Cell, direction: Direction) -> bool:
        waiting = self._halves(ahead(self.robot, direction))
        while waiting:
            cell, way_cleared = waiting.pop()
            target = ahead(cell, direction)
            if way_cleared or self.at(target) == ".":
                self.shift([cell], direction)
            elif self.at(target) == "#":
                return False
            else:
                waiting += [(cell, True), *self._halves(target)]
        return True

    def _halves(self, met: Cell) -> list[tuple[Cell, bool]]:
        """A box's two cells, with the one to move first on top."""
        left = self.box_at(met) or met
        halves = [(left, False), (ahead(left, RIGHT), False)]
        return halves if self.at(met) in self.right_half_first else halves[::-1]


@MISTAKES.also("partial-push", _mirrored(", a half at a time"))
class PartialPushByHalves(PartialPush):
    """Sees the wall beyond a box's second half only after it has cleared the first."""

    def stops(self, box: Cell, direction: Direction) -> bool:
        in_the_way = [glyph for glyph in map(self.at, self.beyond(box, direction)) if glyph != "."]
        return in_the_way[:1] == ["#"]


@MISTAKES.add(
    "moved-twice",
    "A box is moved once for every path that reaches it",
    "Where two boxes push the same box, it enters the list twice and moves two cells, wherever "
    "that lands it. Keep the boxes to move in a set.",
    examples=lambda: (_DIAMOND,),
)
class MovedTwice(BoxList):
    def distance(self, paths: int) -> int:
        return paths


@MISTAKES.add(
    "wall-skipped",
    "A box with a box ahead is not tested against walls",
    "One half of a box can face a box while the other faces a wall. Test both cells ahead of "
    "every box, not only those at the far end.",
    {"boxes on the grid": {}},
    examples=lambda: (_BOX_UNDER_WALL,),
)
class WallSkipped(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        tips = [box for box in pile if not self.boxes_beyond(box, direction)]
        if any(self.meets_wall(box, direction) for box in tips):
            return False
        self.shift_pile(pile, direction)
        return True


@MISTAKES.also("wall-skipped", {"boxes in a list": {}})
class WallSkippedInList(BoxList):
    def stops(self, wall_ahead: bool, box_ahead: bool) -> bool:
        return wall_ahead and not box_ahead


@MISTAKES.also("wall-skipped", {"in all four directions": {}})
class WallSkippedAllWays(BoxList):
    """Even the robot looks for a box before a wall. One recursion tests, and a second moves."""

    def move(self, direction: Direction, why: Why = UNHEARD) -> None:
        target = ahead(self.robot, direction)
        first = min(self.covering(target), default=None)
        if first is None:
            if self.at(target) != "#":
                self.robot = target
        elif self._is_free(first, direction):
            self._shove(first, direction)
            self.robot = target

    def _boxes_ahead(self, box: int, direction: Direction) -> list[int]:
        cells = self._beyond(box, direction)
        found = sorted({other for cell in cells for other in self.covering(cell)})
        return found if direction[0] else found[:1]

    def _meets_wall(self, box: int, direction: Direction) -> bool:
        return any(self.at(cell) == "#" for cell in self._beyond(box, direction))

    def _is_free(self, first: int, direction: Direction) -> bool:
        front = {first}
        while front:
            further = {box: self._boxes_ahead(box, direction) for box in front}
            if any(not further[box] and self._meets_wall(box, direction) for box in front):
                return False
            front = set().union(*further.values())
        return True

    def _shove(self, first: int, direction: Direction) -> None:
        """Where another branch has cleared a box's way, the wall does count, and ends the push."""
        waiting = [(first, False)]
        while waiting:
            box, way_cleared = waiting.pop()
            if not way_cleared and (further := self._boxes_ahead(box, direction)):
                waiting += [(box, True), *((other, False) for other in reversed(further))]
            elif way_cleared or not self._meets_wall(box, direction):
                self.slide(box, direction)
            else:
                return


@MISTAKES.add(
    "wrong-order",
    "Boxes are rewritten in the wrong order",
    "The reverse of a depth-first search does not go farthest row first, so one box is written "
    "over another that has yet to move. Clear all the boxes, then write them all.",
    _mirrored(),
    examples=lambda: (_DIAMOND, _DIAMOND_PUSHED_ON),
)
class WrongOrder(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        if any(self.meets_wall(box, direction) for box in pile):
            return False
        for box in reversed(pile):
            self.rewrite(box, direction)
        return True


@MISTAKES.also("wrong-order", _mirrored(", copying cells"))
class WrongOrderCopying(WrongOrder):
    def rewrite(self, box: Cell, direction: Direction) -> None:
        self.shift_pile([box], direction)


@MISTAKES.add(
    "half-box",
    "A vertical push follows only one half of each box",
    "A wide box pushes whatever is ahead of either of its halves. Follow both.",
    {"the left half": {"halves": (0,)}, "the right half": {"halves": (1,)}},
    examples=lambda: (_fork("#.....#"),),
)
class HalfBox(WrongOrder):
    """With one half followed, the pile is a chain, so the order is right."""


@MISTAKES.also("half-box", {"the robot's column": {}})
class OneColumn(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        column = [ahead(self.robot, direction)]
        while self.box_at(end := ahead(column[-1], direction)):
            column.append(end)
        if self.at(end) != "#":
            self.shift(column, direction)
        return self.at(end) != "#"


@MISTAKES.add(
    "nearest-edge",
    "Boxes are scored from the nearest edge of the map",
    "Always measure from the top and from the left, to the box's left cell.",
    {"rows and columns": {"rows_too": True}, "columns": {}},
    parts=(1, 2),
    steps_right=True,
    examples=lambda: (_BOX_IN_CORNER,),
)
class NearestEdge(Floor):
    rows_too = False

    def answer(self) -> int:
        total = 0
        for row, column in self.boxes():
            to_right = self.rect.width - column - (2 if self.at((row, column)) == "[" else 1)
            to_bottom = self.rect.height - 1 - row if self.rows_too else row
            total += box_score((min(row, to_bottom), min(column, to_right)))
        return total


@MISTAKES.add(
    "right-half",
    "The right half of each box is scored",
    "A wide box is measured to its left cell, `[`. Scoring `]` adds 1 for every box.",
    steps_right=True,
    examples=lambda: (_BOX_IN_CORNER,),
)
class RightHalf(Floor):
    def boxes(self) -> list[Cell]:
        return [ahead(box, RIGHT) for box in super().boxes()]


@MISTAKES.add(
    "first-line",
    "Only the first line of moves is read",
    "The moves go on over many lines. Join them all.",
    parts=(1, 2),
    examples=lambda: (_TWO_LINES, _PUSH_ON_SECOND_LINE),
)
class FirstLine(Floor):
    def ending(self) -> Ending:
        return After(len(self.given.move_lines.partition("\n")[0]))


@MISTAKES.add(
    "newline-move",
    "A line break is taken for a move",
    "A line break among the moves falls into a last `else`, or repeats the move before. "
    "Remove the line breaks first.",
    {
        ("as a repeat" if move == "repeat" else f"as {move}") + ", the last one too" * last: {
            "move_made": move,
            "last_too": last,
        }
        for move in (*ARROWS, "repeat")
        for last in (False, True)
    },
    parts=(1, 2),
    examples=lambda: (
        _TWO_LINES,
        _input("###### #....# #@O..# #....# #....# ######", ">\n<"),
        _PUSH_ON_SECOND_LINE,
    ),
)
class NewlineMove(Floor):
    move_made, last_too = "repeat", False

    def start(self) -> None:
        super().start()
        ends = list(accumulate(map(len, self.given.move_lines.split("\n"))))
        self._breaks = frozenset(ends if self.last_too else ends[:-1])

    def step(self, why: Why) -> None:
        super().step(why)
        if self.steps in self._breaks:
            self.move(ARROWS.get(self.move_made, self.heading))
