"""Inputs that we make. All have the real net at the real size, as many programs know no other."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

from ...model.grid import DOWN, EMPTY, RIGHT, Cell, Direction, Frame, ahead, turned
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from .net import SIDES, VOID, Cube, Edge, folded
from .rules import Walk
from .shape import WALL, Notes, Path

REAL_NET, REAL_FACE, REAL_NUMBERS = (" ..", " . ", ".. ", ".  "), 50, 2001
_WALL_SHARE = 0.1
# Off centre, so that a seam that is joined backwards shows; and clear of walls in the top row.
_FIRST_LEGS = ((RIGHT, 1), (DOWN, 10), (RIGHT, 19))

BARE = Frame.of(
    ["".join(face * REAL_FACE for face in row) for row in REAL_NET for _ in range(REAL_FACE)]
)
START = (0, REAL_FACE)

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
        ...#
        .#..
        #...
        ....
...#.......#
........#...
..#....#....
..........#.
        ...#....
        .....#..
        .#......
        ......#.

10R5L5R10L4R5L5
"""


def real_cube() -> Cube:
    cube = folded(BARE)
    assert isinstance(cube, Cube)
    return cube


def generate(random: Random, numbers: int) -> Notes:
    cells = bytearray(BARE.cells)
    for index in random.sample(range(len(cells)), int(_WALL_SHARE * len(cells))):
        if cells[index] != ord(VOID):
            cells[index] = ord(WALL)
    board = Frame(BARE.rect, bytes(cells)).painted([(START, EMPTY)])
    legs = [(random.choice("LR"), random.randint(1, REAL_FACE)) for _ in range(numbers)]
    path: list[int | str] = [each for leg in legs for each in leg]
    return Notes(board, tuple(path[1:]))


def is_typical(notes: Notes, outcomes: Outcomes) -> bool:
    board, path = notes
    is_real_net = board._replace(cells=board.cells.replace(WALL.encode(), EMPTY.encode())) == BARE
    alternates = all(isinstance(turn, str) for turn in path[1::2]) and len(path) % 2 == 1
    in_range = all(isinstance(far, int) and 0 < far <= REAL_FACE for far in path[::2])
    return is_real_net and board.at(START) == EMPTY and alternates and in_range and len(path) > 1


@cache
def crossings() -> tuple[Notes, ...]:
    """For each edge, a short walk over it and no other. Then the same, with a wall beyond it."""
    bare, walled = [], []
    for edge in real_cube().seams:
        legs = [*_FIRST_LEGS]
        for way in (*_ways_to(edge.face), edge.side):
            # A path turns between any two numbers, so going straight on takes a sidestep.
            legs += [(turned(way, 1), 1)] * (bool(way[0]) == bool(legs[-1][0][0]))
            legs.append((way, REAL_FACE))
        bare.append(Notes(BARE, _path_of(legs)))
        walled.append(bare[-1]._replace(board=BARE.painted(_walls_beyond(legs, edge, bare[-1]))))
    return (*bare, *walled)


def _ways_to(face: int) -> tuple[Direction, ...]:
    """From face to face, over the map as it lies."""
    corners = real_cube().corners
    routes: dict[Cell, tuple[Direction, ...]] = {START: ()}
    while corners[face - 1] not in routes:
        for corner, route in list(routes.items()):
            for way in SIDES:
                if (beside := ahead(corner, way, REAL_FACE)) in corners:
                    routes.setdefault(beside, (*route, way))
    return routes[corners[face - 1]]


def _path_of(legs: list[tuple[Direction, int]]) -> Path:
    path: list[int | str] = [legs[0][1]]
    for (old, _), (way, far) in pairwise(legs):
        path += ["R" if turned(old, 1) == way else "L", far]
    return tuple(path)


def _walls_beyond(
    legs: list[tuple[Direction, int]], edge: Edge, notes: Notes
) -> Iterator[tuple[Cell, str]]:
    """One for each part."""
    tile = START
    for way, far in legs[:-1]:
        tile = ahead(tile, way, far)
    while BARE.at(ahead(tile, edge.side), VOID) != VOID:
        tile = ahead(tile, edge.side)
    for part in (1, 2):
        yield Walk(Setup(notes, {}, part)).beyond(tile, edge.side)[0], WALL
