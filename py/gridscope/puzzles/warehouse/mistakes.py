"""Well-known ways to get the warehouse wrong. Each changes one thing in the plain rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from ..clinic import Form, Mistake
from ..grid import LEFT, RIGHT, Cell, Direction, Frame, ahead
from .rules import DIRECTIONS, Floor, box_score
from .scenario import Warehouse

_MOVES_PER_SLICE = 200
_SIDES = {"left branch first": (0, 1), "right branch first": (1, 0)}


class Program:
    """Plays the moves on a floor, and may have its own idea of what a line break means."""

    def __init__(
        self,
        make_floor: Callable[[Frame], Floor],
        warehouse: Warehouse,
        part: int,
        at_break: str = "",  # a move, "repeat" or "stop"
        trailing_break: bool = False,
    ) -> None:
        self.step, self.finished = 0, not warehouse.moves
        self._floor, self._moves = make_floor(warehouse.plan_of(part)), warehouse.moves
        self._at_break = at_break
        ends = list(accumulate(map(len, warehouse.move_lines.split("\n"))))
        self._breaks = set(ends if trailing_break else ends[:-1]) if at_break else set()

    def advance(self, until: int) -> None:
        end = min(until, self.step + _MOVES_PER_SLICE)
        while self.step < end and not self.finished:
            move = self._moves[self.step]
            self._floor.move(DIRECTIONS[move])
            self.step += 1
            self.finished = self.step == len(self._moves)
            if self.step not in self._breaks:
                continue
            if self._at_break == "stop":
                self.finished = True
            else:
                self._floor.move(DIRECTIONS[move if self._at_break == "repeat" else self._at_break])

    def frame(self) -> Frame:
        return self._floor.frame()

    def answer(self) -> int:
        return self._floor.score()


class WideFloor(Floor):
    """A floor with its own way to push wide boxes up and down. A box is known by its left cell."""

    def __init__(self, plan: Frame, halves: tuple[int, ...] = (0, 1)) -> None:
        super().__init__(plan)
        self.halves = halves

    def push(self, direction: Direction) -> bool:
        first = self.box_at(ahead(self.robot, direction))
        return (
            self.push_pile(first, direction) if first and direction[0] else super().push(direction)
        )

    def push_pile(self, first: Cell, direction: Direction) -> bool:
        raise NotImplementedError

    def box_at(self, cell: Cell) -> Cell | None:
        return {"[": cell, "]": ahead(cell, LEFT)}.get(self.at(cell))

    def beyond(self, box: Cell, direction: Direction) -> list[Cell]:
        return [(box[0] + direction[0], box[1] + half) for half in self.halves]

    def meets_wall(self, box: Cell, direction: Direction) -> bool:
        return any(self.at(cell) == "#" for cell in self.beyond(box, direction))

    def boxes_beyond(self, box: Cell, direction: Direction) -> list[Cell]:
        return list(dict.fromkeys(filter(None, map(self.box_at, self.beyond(box, direction)))))

    def pile(self, first: Cell, direction: Direction) -> list[Cell]:
        """The boxes that a push reaches, depth first, each once."""
        found, waiting = {}, [first]
        while waiting:
            if (box := waiting.pop()) not in found:
                found[box] = True
                waiting += reversed(self.boxes_beyond(box, direction))
        return list(found)

    def rewrite(self, box: Cell, direction: Direction) -> None:
        for cell, glyph in ((box, "["), (ahead(box, RIGHT), "]")):
            self.put(cell, ".")
            self.put(ahead(cell, direction), glyph)

    def shift_pile(self, pile: list[Cell], direction: Direction) -> None:
        self.shift([cell for box in pile for cell in (box, ahead(box, RIGHT))], direction)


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


class PartialPushByHalves(PartialPush):
    """Sees the wall beyond a box's second half only after it has cleared the first."""

    def stops(self, box: Cell, direction: Direction) -> bool:
        in_the_way = [glyph for glyph in map(self.at, self.beyond(box, direction)) if glyph != "."]
        return in_the_way[:1] == ["#"]


class WrongOrder(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        if any(self.meets_wall(box, direction) for box in pile):
            return False
        for box in reversed(pile):
            self.rewrite(box, direction)
        return True


class WrongOrderCopying(WrongOrder):
    def rewrite(self, box: Cell, direction: Direction) -> None:
        self.shift_pile([box], direction)


class HalfBox(WrongOrder):
    """With one half followed, the pile is a chain, so the order is right."""


class OneColumn(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        column = [ahead(self.robot, direction)]
        while self.box_at(end := ahead(column[-1], direction)):
            column.append(end)
        if self.at(end) != "#":
            self.shift(column, direction)
        return self.at(end) != "#"


class WallSkipped(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        tips = [box for box in pile if not self.boxes_beyond(box, direction)]
        if any(self.meets_wall(box, direction) for box in tips):
            return False
        self.shift_pile(pile, direction)
        return True


class BoxList(Floor):
    """Boxes kept apart from the map, so that they can overlap a wall or each other."""

    def __init__(self, plan: Frame) -> None:
        super().__init__(plan._replace(cells=plan.cells.replace(b"[]", b"..")))
        self._places = list(plan.find("["))
        self._boxes_by_place = defaultdict(list, {at: [n] for n, at in enumerate(self._places)})

    def covering(self, cell: Cell) -> list[int]:
        found = self._boxes_by_place
        return [*found.get(ahead(cell, LEFT), ()), *found.get(cell, ())]

    def move(self, direction: Direction) -> None:
        target = ahead(self.robot, direction)
        if self.at(target) != "#" and self.push(direction):
            self.robot = target

    def push(self, direction: Direction) -> bool:
        paths: Counter[int] = Counter()  # counted, since listing them takes exponential time
        front = Counter(self.covering(ahead(self.robot, direction))[:1])
        while front:
            paths += front
            reached: Counter[int] = Counter()
            for box, count in front.items():
                cells = list(self._beyond(box, direction))
                further = {other for cell in cells for other in self.covering(cell)}
                if self.stops(any(self.at(cell) == "#" for cell in cells), bool(further)):
                    return False
                reached.update(dict.fromkeys(further, count))
            front = reached
        for box, count in paths.items():
            self._boxes_by_place[self._places[box]].remove(box)
            self._places[box] = ahead(self._places[box], direction, self.distance(count))
            self._boxes_by_place[self._places[box]].append(box)
        return True

    def _beyond(self, box: int, direction: Direction) -> Iterator[Cell]:
        own = (self._places[box], ahead(self._places[box], RIGHT))
        return (cell for half in own if (cell := ahead(half, direction)) not in own)

    def stops(self, wall_ahead: bool, box_ahead: bool) -> bool:
        return wall_ahead

    def distance(self, paths: int) -> int:
        return 1

    def boxes(self) -> list[Cell]:
        return self._places

    def frame(self) -> Frame:
        halves = [(ahead(box, RIGHT), "]") for box in self._places]
        halves += [(box, "[") for box in self._places]
        return super().frame().painted([*halves, (self.robot, "@")])


class MovedTwice(BoxList):
    def distance(self, paths: int) -> int:
        return paths


class WallSkippedInList(BoxList):
    def stops(self, wall_ahead: bool, box_ahead: bool) -> bool:
        return wall_ahead and not box_ahead


class NearestEdge(Floor):
    def __init__(self, plan: Frame, rows_too: bool) -> None:
        super().__init__(plan)
        self._rows_too = rows_too

    def score(self) -> int:
        total = 0
        for row, column in self.boxes():
            to_right = self.rect.width - column - (2 if self.at((row, column)) == "[" else 1)
            to_bottom = self.rect.height - 1 - row if self._rows_too else row
            total += box_score((min(row, to_bottom), min(column, to_right)))
        return total


def _form(name: str, make_floor: Callable[[Frame], Floor]) -> Form:
    return Form(name, partial(Program, make_floor))


def _mirrored(floor: type[WideFloor], detail: str = "") -> tuple[Form, ...]:
    return tuple(_form(name + detail, partial(floor, halves=way)) for name, way in _SIDES.items())


def _input(rows: str, moves: str) -> str:
    return "\n".join([*rows.split(), "", moves, ""])


_DIAMOND = _input("####### #.....# #..O..# #@OO..# #..O..# #.....# #######", ">>^^>>v")
_DIAMOND_PUSHED_ON = _input(
    "######## #......# #..O...# #@OO...# #..O...# #......# #......# ########", ">>^^>>vv"
)
_BOX_UNDER_WALL = _input("###### #....# #@O..# #.#O.# #....# ######", ">>^>v")
_TWO_LINES = _input("####### #.....# #..O..# #.O@O.# #..O..# #.....# #######", "<>\n>")


def _fork(top: str) -> str:
    return _input(f"####### {top} #.OO..# #..O@.# #.....# #.....# #######", "<v<^")


MISTAKES = (
    Mistake(
        "partial-push",
        "Boxes move before the whole push is known to be free",
        "The recursion moves each box as it returns. When a later branch meets a wall, the earlier "
        "branch stays moved. Collect every box first, and move them only if none is blocked.",
        (*_mirrored(PartialPush), *_mirrored(PartialPushByHalves, ", a half at a time")),
        (2,),
        (_fork("#..#..#"), _fork("#.#...#")),
    ),
    Mistake(
        "moved-twice",
        "A box is moved once for every path that reaches it",
        "Where two boxes push the same box, it enters the list twice and moves two cells, wherever "
        "that lands it. Keep the boxes to move in a set.",
        (_form("", MovedTwice),),
        (2,),
        (_DIAMOND,),
    ),
    Mistake(
        "wall-skipped",
        "A box with a box ahead is not tested against walls",
        "One half of a box can face a box while the other faces a wall. Test both cells ahead of "
        "every box, not only those at the far end.",
        (_form("boxes on the grid", WallSkipped), _form("boxes in a list", WallSkippedInList)),
        (2,),
        (_BOX_UNDER_WALL,),
    ),
    Mistake(
        "wrong-order",
        "Boxes are rewritten in the wrong order",
        "The reverse of a depth-first search does not go farthest row first, so one box is written "
        "over another that has yet to move. Clear all the boxes, then write them all.",
        (*_mirrored(WrongOrder), *_mirrored(WrongOrderCopying, ", copying cells")),
        (2,),
        (_DIAMOND, _DIAMOND_PUSHED_ON),
    ),
    Mistake(
        "half-box",
        "A vertical push follows only one half of each box",
        "A wide box pushes whatever is ahead of either of its halves. Follow both.",
        (
            _form("the left half", partial(HalfBox, halves=(0,))),
            _form("the right half", partial(HalfBox, halves=(1,))),
            _form("the robot's column", OneColumn),
        ),
        (2,),
        (_fork("#.....#"),),
    ),
    Mistake(
        "nearest-edge",
        "Boxes are scored from the nearest edge of the map",
        "Always measure from the top and from the left, to the box's left cell.",
        (
            _form("rows and columns", partial(NearestEdge, rows_too=True)),
            _form("columns", partial(NearestEdge, rows_too=False)),
        ),
        (2, 1),
        (_input("##### #...# #...# #.@O# #####", "<"),),
    ),
    Mistake(
        "first-line",
        "Only the first line of moves is read",
        "The moves go on over many lines. Join them all.",
        (Form("", partial(Program, Floor, at_break="stop")),),
        (1, 2),
        (_TWO_LINES,),
    ),
    Mistake(
        "newline-move",
        "A line break is taken for a move",
        "A line break among the moves falls into a last `else`, or repeats the move before. "
        "Remove the line breaks first.",
        tuple(
            Form(
                ("as a repeat" if move == "repeat" else f"as {move}") + ", the last one too" * last,
                partial(Program, Floor, at_break=move, trailing_break=last),
            )
            for move in (*DIRECTIONS, "repeat")
            for last in (False, True)
        ),
        (1, 2),
        (_TWO_LINES, _input("###### #....# #@O..# #....# #....# ######", ">\n<")),
    ),
)
