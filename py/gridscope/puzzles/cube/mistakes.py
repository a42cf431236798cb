"""Ways to get the walk wrong, and the inputs that show them."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from random import Random

from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, ahead
from ...model.mistakes import Mistakes
from ...model.puzzle import Probing
from ...model.rules import NoAnswer
from ...model.tasks import finish
from .net import VOID, Edge
from .rules import Walk, is_reversed
from .samples import REAL_FACE, REAL_NUMBERS, crossings, generate, is_typical, real_cube
from .shape import MapAndPath, Notes
from .shortcuts import outcomes

_SHAPE = MapAndPath()
_SEAMS = real_cube().seams
_NUMBERED = "Faces are numbered in reading order."
_MILD, _MILD_NUMBERS = 4, 30  # inputs, and the numbers in the path of each
_PROBE_NUMBERS = (100, 200, 400, 800, REAL_NUMBERS, REAL_NUMBERS)


@cache
def _crossing_texts() -> tuple[str, ...]:
    return tuple(map(_SHAPE.write, crossings()))


MISTAKES = Mistakes(examples=_crossing_texts)


@MISTAKES.add(
    "turned-by-wall",
    "The facing changes although a wall blocks the way over an edge",
    "Work out the new tile and the new facing, and keep both only if that tile is open.",
    parts=(2,),
)
class TurnedByWall(Walk):
    def is_blocked(self, tile: Cell, heading: Direction, crosses: bool) -> bool:
        if is_blocked := super().is_blocked(tile, heading, crosses):
            self.heading = heading
        return is_blocked


@MISTAKES.add(
    "wall-beyond-edge",
    "A wall on the far side of an edge is not looked for",
    "After wrapping, look at the tile that you come to. If it is a wall, stay where you were.",
)
class WallBeyondEdge(Walk):
    def is_blocked(self, tile: Cell, heading: Direction, crosses: bool) -> bool:
        return not crosses and super().is_blocked(tile, heading, crosses)


@MISTAKES.add(
    "last-number",
    "The path's last number is dropped",
    "No turn follows it, so a loop over pairs, or one that acts at each letter, misses it.",
    steps_right=True,
)
class LastNumber(Walk):
    def start(self) -> None:
        super().start()
        self.path = self.path[:-1] if isinstance(self.path[-1], int) else self.path


class BadSeam(Walk):
    edges: tuple[Edge, ...] = ()

    def beyond(self, tile: Cell, heading: Direction) -> tuple[Cell, Direction]:
        landing, facing = super().beyond(tile, heading)
        if (edge := Edge(self.cube.face_at(tile), heading)) in self.edges:
            landing = self.misplaced(landing, self.cube.seams[edge])
        return landing, facing

    def misplaced(self, landing: Cell, edge: Edge) -> Cell:
        raise NotImplementedError


@MISTAKES.add(
    "seam-backwards",
    "Two edges are joined the wrong way round",
    "Where one edge's first tile meets the other's last, the offset along them becomes "
    f"size - 1 - offset; elsewhere it stays. A paper cube shows which is which. {_NUMBERED}",
    {f"leaving over {edge}": {"edges": (edge,)} for edge in _SEAMS}
    | {f"{a} and {b}": {"edges": (a, b)} for a, b in _SEAMS.items() if a < b},
    parts=(2,),
)
class SeamBackwards(BadSeam):
    def misplaced(self, landing: Cell, edge: Edge) -> Cell:
        tiles = self.cube.tiles(edge)
        return tiles[-1 - tiles.index(landing)]


@MISTAKES.add(
    "seam-off-by-one",
    "Two edges that meet in opposite orders are joined one tile off",
    f"Counted from 0, the offset becomes size - 1 - offset, not size - offset. {_NUMBERED}",
    {f"leaving over {a}": {"edges": (a,)} for a, b in _SEAMS.items() if is_reversed(a, b)}
    | {"at every such edge": {"edges": tuple(a for a, b in _SEAMS.items() if is_reversed(a, b))}},
    parts=(2,),
)
class SeamOffByOne(BadSeam):
    def misplaced(self, landing: Cell, edge: Edge) -> Cell:
        if self.board.at(tile := ahead(landing, RIGHT if edge.side[0] else DOWN), VOID) == VOID:
            raise NoAnswer("The walker has left the map.")
        return tile


@MISTAKES.add(
    "turns-swapped",
    "Left and right turns are swapped",
    "Rows count downwards, so R takes the facing from right to down, then left, then up.",
)
class TurnsSwapped(Walk):
    turns = {"L": 1, "R": -1}  # noqa: RUF012


@MISTAKES.add(
    "counted-from-0",
    "The row or the column is counted from 0",
    "In the password, both count from 1.",
    {"both": {"less": (1, 1)}, "the row": {"less": (1, 0)}, "the column": {"less": (0, 1)}},
    steps_right=True,
)
class CountedFromZero(Walk):
    less = (1, 1)

    def score(self) -> tuple[int, int, int]:
        row, column, facing = super().score()
        return row - self.less[0], column - self.less[1], facing


@MISTAKES.add(
    "facing-score",
    "The facing has the wrong score",
    "Right is 0, down is 1, left is 2 and up is 3.",
    {
        "up is 0": {"facings": (UP, RIGHT, DOWN, LEFT)},
        "up and down swapped": {"facings": (RIGHT, UP, LEFT, DOWN)},
    },
    steps_right=True,
)
class FacingScore(Walk):
    facings: tuple[Direction, ...] = ()

    def score(self) -> tuple[int, int, int]:
        return *super().score()[:2], self.facings.index(self.heading)


@cache
def _mild() -> tuple[str, ...]:
    """Short walks whose two answers differ, so that each can be told in a program's output."""

    def has_two_answers(notes: Notes) -> bool:
        return len({end.answer for end in finish(outcomes(notes, {})).values()}) == 2

    walks = (generate(Random(seed), _MILD_NUMBERS) for seed in count())
    return tuple(map(_SHAPE.write, islice(filter(has_two_answers, walks), _MILD)))


def _long_walks() -> Iterator[str]:
    return (_SHAPE.write(generate(Random(-n), numbers)) for n, numbers in enumerate(_PROBE_NUMBERS))


def _one_crossing(notes: Notes, part: int) -> Iterator[Notes]:
    """Most faults lie in one edge, and these show which."""
    return iter(crossings())


PROBING = Probing(
    MISTAKES,
    f"the net .##/.#./##./#.. with faces of {REAL_FACE}, and a path of numbers up to {REAL_FACE} "
    "with one turn between each two",
    is_typical,
    range(_MILD_NUMBERS, REAL_NUMBERS + 1),
    mild=_mild,
    probes=_long_walks,
    shrinkers=(_one_crossing, *_SHAPE.shrinkers()),
)
