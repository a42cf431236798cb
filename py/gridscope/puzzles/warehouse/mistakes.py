"""Well-known ways to get the warehouse wrong. Each is the plain rules with one thing changed."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from ..clinic import Form, Mistake
from ..grid import Frame
from . import faulty_floors as faulty
from .rules import DIRECTIONS, Floor
from .scenario import Warehouse

_MOVES_PER_SLICE = 200
_SIDES = {"left branch first": (0, 1), "right branch first": (1, 0)}
_FIRST_CELLS = {"left": "", "right": "[]", "touched": "]", "other": "["}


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


def figure_by_step(warehouse: Warehouse, part: int) -> Iterator[int]:
    """The score before the first move, and after each."""
    engine = warehouse.start(part)
    figures = engine.first_figures()
    yield figures["score"][0]
    while (start := engine.step) < len(warehouse.moves):
        engine.advance(len(warehouse.moves), figures)
        yield from figures["score"][start + 1 :]


def _form(name: str, make_floor: Callable[[Frame], Floor]) -> Form:
    return Form(name, partial(Program, make_floor))


def _mirrored(floor: type[faulty.WideFloor], detail: str = "") -> tuple[Form, ...]:
    return tuple(_form(name + detail, partial(floor, halves=way)) for name, way in _SIDES.items())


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


MISTAKES = (
    Mistake(
        "partial-push",
        "Boxes move before the whole push is known to be free",
        "The recursion moves each box as it returns. When a later branch meets a wall, the earlier "
        "branch stays moved. Collect every box first, and move them only if none is blocked.",
        (
            *_mirrored(faulty.PartialPush),
            *(
                _form(
                    f"cell by cell, the {half} half first",
                    partial(faulty.PartialPushByCells, right_half_first=glyphs),
                )
                for half, glyphs in _FIRST_CELLS.items()
            ),
            *_mirrored(faulty.PartialPushByHalves, ", a half at a time"),
        ),
        (2,),
        (_fork("#..#..#"), _fork("#.#...#")),
    ),
    Mistake(
        "moved-twice",
        "A box is moved once for every path that reaches it",
        "Where two boxes push the same box, it enters the list twice and moves two cells, wherever "
        "that lands it. Keep the boxes to move in a set.",
        (_form("", faulty.MovedTwice),),
        (2,),
        (_DIAMOND,),
    ),
    Mistake(
        "wall-skipped",
        "A box with a box ahead is not tested against walls",
        "One half of a box can face a box while the other faces a wall. Test both cells ahead of "
        "every box, not only those at the far end.",
        (
            _form("boxes on the grid", faulty.WallSkipped),
            _form("boxes in a list", faulty.WallSkippedInList),
            _form("in all four directions", faulty.WallSkippedAllWays),
        ),
        (2,),
        (_BOX_UNDER_WALL,),
    ),
    Mistake(
        "wrong-order",
        "Boxes are rewritten in the wrong order",
        "The reverse of a depth-first search does not go farthest row first, so one box is written "
        "over another that has yet to move. Clear all the boxes, then write them all.",
        (*_mirrored(faulty.WrongOrder), *_mirrored(faulty.WrongOrderCopying, ", copying cells")),
        (2,),
        (_DIAMOND, _DIAMOND_PUSHED_ON),
    ),
    Mistake(
        "half-box",
        "A vertical push follows only one half of each box",
        "A wide box pushes whatever is ahead of either of its halves. Follow both.",
        (
            _form("the left half", partial(faulty.HalfBox, halves=(0,))),
            _form("the right half", partial(faulty.HalfBox, halves=(1,))),
            _form("the robot's column", faulty.OneColumn),
        ),
        (2,),
        (_fork("#.....#"),),
    ),
    Mistake(
        "nearest-edge",
        "Boxes are scored from the nearest edge of the map",
        "Always measure from the top and from the left, to the box's left cell.",
        (
            _form("rows and columns", partial(faulty.NearestEdge, rows_too=True)),
            _form("columns", partial(faulty.NearestEdge, rows_too=False)),
        ),
        (2, 1),
        (_BOX_IN_CORNER,),
    ),
    Mistake(
        "right-half",
        "The right half of each box is scored",
        "A wide box is measured to its left cell, `[`. Scoring `]` adds 1 for every box.",
        (_form("", faulty.RightHalf),),
        (2,),
        (_BOX_IN_CORNER,),
    ),
    Mistake(
        "first-line",
        "Only the first line of moves is read",
        "The moves go on over many lines. Join them all.",
        (Form("", partial(Program, Floor, at_break="stop")),),
        (1, 2),
        (_TWO_LINES, _PUSH_ON_SECOND_LINE),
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
        (
            _TWO_LINES,
            _input("###### #....# #@O..# #....# #....# ######", ">\n<"),
            _PUSH_ON_SECOND_LINE,
        ),
    ),
)
