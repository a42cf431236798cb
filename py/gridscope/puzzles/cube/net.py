"""Folding a map into a cube, and which edge then meets which.

Each face is given three directions in space: out of the cube, and the map's east and south. Whoever
walks off a face comes to the one that looks the way they were going, and is then going against the
way that the old one looks. Left and right stay as they were, so two edges, each listed from the
left as seen from its own face, meet in opposite orders.
"""

from functools import lru_cache
from itertools import repeat
from math import isqrt
from typing import NamedTuple

from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, Frame, Rect, ahead, opposite

VOID = " "
FACES = 6
SIDES = {UP: "top", RIGHT: "right", DOWN: "bottom", LEFT: "left"}

Vector = tuple[int, ...]


class Edge(NamedTuple):
    face: int  # from 1, in reading order
    side: Direction

    def __str__(self) -> str:
        return f"the {SIDES[self.side]} edge of face {self.face}"


class _Pose(NamedTuple):
    out: Vector
    east: Vector
    south: Vector

    def towards(self, way: Direction) -> Vector:
        return tuple(way[0] * s + way[1] * e for s, e in zip(self.south, self.east, strict=True))

    def rolled(self, way: Direction) -> "_Pose":
        """That of the next face this way."""
        bent = tuple(-sum(way) * each for each in self.out)
        east, south = (self.east, bent) if way[0] else (bent, self.south)
        return _Pose(self.towards(way), east, south)


class Cube:
    def __init__(self, size: int, poses: dict[Cell, _Pose]) -> None:
        """`poses` has each face by its top left tile."""
        self.size, self.corners = size, tuple(sorted(poses))
        faces = {poses[corner].out: n for n, corner in enumerate(self.corners, 1)}
        self.seams: dict[Edge, Edge] = {}  # only those that are cut open on the map
        for face, corner in enumerate(self.corners, 1):
            for side in SIDES:
                if ahead(corner, side, size) not in poses:
                    other = faces[poses[corner].towards(side)]
                    pose = poses[self.corners[other - 1]]
                    back = next(way for way in SIDES if pose.towards(way) == poses[corner].out)
                    self.seams[Edge(face, side)] = Edge(other, back)
        self.crossings: dict[tuple[Cell, Direction], tuple[Cell, Direction]] = {}
        tiles = {edge: self.tiles(edge) for edge in self.seams}
        for edge, met in self.seams.items():
            landings = zip(tiles[met][::-1], repeat(opposite(met.side)))
            self.crossings.update(zip(zip(tiles[edge], repeat(edge.side)), landings, strict=True))

    def tiles(self, edge: Edge) -> list[Cell]:
        """From the left, for one who looks out over the edge."""
        (top, left), last = self.corners[edge.face - 1], self.size - 1
        (row, column), (down, right) = {
            UP: ((top, left), RIGHT),
            RIGHT: ((top, left + last), DOWN),
            DOWN: ((top + last, left + last), LEFT),
            LEFT: ((top + last, left), UP),
        }[edge.side]
        return [(row + n * down, column + n * right) for n in range(self.size)]

    def face_at(self, cell: Cell) -> int:
        """0 if there is none."""
        squares = (Rect(y, x, y + self.size, x + self.size) for y, x in self.corners)
        return next((face for face, square in enumerate(squares, 1) if square.holds(cell)), 0)


def folded(board: Frame) -> Cube | str:
    """The cube, or why there is none."""
    return _folded(board._replace(cells=board.cells.translate(bytes.maketrans(b"#", b"."))))


@lru_cache(maxsize=4)
def _folded(outline: Frame) -> Cube | str:
    tiles = outline.cells.count(b".")
    size = isqrt(tiles // FACES)
    if FACES * size * size != tiles or not tiles:
        return f"its {tiles:,} tiles do not make six equal squares"
    indent = min(len(row) - len(row.lstrip()) for row in outline.rows())
    corners = [
        (top, left)
        for top in range(0, outline.rect.height, size)
        for left in range(indent, outline.rect.width, size)
        if outline.at((top, left)) != VOID
        and VOID.encode() not in outline.cut(Rect(top, left, top + size, left + size), VOID).cells
    ]
    if len(corners) != FACES:
        return f"its tiles do not lie in six squares of {size} by {size}"
    poses, queue = {corners[0]: _Pose((0, 0, 1), (1, 0, 0), (0, 1, 0))}, corners[:1]
    for corner in queue:
        for way in SIDES:
            if (beside := ahead(corner, way, size)) in corners and beside not in poses:
                poses[beside] = poses[corner].rolled(way)
                queue.append(beside)
    if len(poses) < FACES:
        return "its six squares do not hang together"
    if len({pose.out for pose in poses.values()}) < FACES:
        return "two of its squares would fold onto each other"
    return Cube(size, poses)
