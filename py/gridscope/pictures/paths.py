"""The near view, as SVG path text in units of cells.

A call into the canvas for every cell would cost more than a frame. So all the cells of one glyph
become one path, filled once with that glyph's sprite as a repeating pattern.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import hypot
from typing import NamedTuple

from ..model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, Frame, ahead
from ..model.look import Colour
from ..model.reasons import Mark, MarkKind
from .theme import ALERT, FOCUS, INK

SQUARE = "h1v1h-1z"
_GAP_AND_RUN = re.compile(rb"\.*#+")
_EDGES = {UP: "h1", DOWN: "m0 1h1", LEFT: "v1", RIGHT: "m1 0v1"}


class Stroke(NamedTuple):
    shape: str  # from the cell's top left corner; empty for an arrow
    colour: Colour
    weight: float  # in cells
    cased: bool = False  # whether it has an edge of ground, to stand out from a bright piece


# Every kind has a shape of its own, so none depends on its colour.
STROKES: dict[MarkKind, Stroke] = {
    "scanned": Stroke(SQUARE, FOCUS, 0.06),
    "resting": Stroke("m.72 .08h.2l-.2 .22h.2", FOCUS, 0.05),
    "stuck": Stroke("m.28 .06h-.2v.88h.2m.44 0h.2v-.88h-.2", FOCUS, 0.05),
    "moved": Stroke("", INK, 0.07),
    "refused": Stroke("", ALERT, 0.07, cased=True),
    "obstacle": Stroke("m.3 .3l.4 .4m0 -.4l-.4 .4", ALERT, 0.11, cased=True),
    "wrong": Stroke("m.5 -.1a.6 .6 0 1 0 .01 0z", ALERT, 0.12, cased=True),
}


def glyph_path(frame: Frame, glyph: str) -> str:
    """Covers every cell that holds the glyph."""
    marked = Frame(frame.rect, frame.cells.translate(_only(glyph)))
    return "".join(
        [
            f"M{frame.rect.left} {number}{_row_path(row)}"
            for number, row in enumerate(marked.rows(), frame.rect.top)
            if b"#" in row
        ]
    )


@cache
def _only(glyph: str) -> bytes:
    return bytes(b".#"[chr(code) == glyph] for code in range(256))


@lru_cache(maxsize=1024)  # Most rows are as they were in the last frame.
def _row_path(row: bytes) -> str:
    return "".join(map(_run_path, _GAP_AND_RUN.findall(row.rstrip(b"."))))


@lru_cache(maxsize=1024)
def _run_path(cells: bytes) -> str:
    """One rectangle, drawn from its right end, which is where the next gap starts."""
    run = cells.count(b"#")
    return f"m{len(cells)} 0v1h-{run}v-1z"


def cells_path(cells: Iterable[Cell], shape: str = SQUARE) -> str:
    return "".join([f"M{column} {row}{shape}" for row, column in cells])


@lru_cache(maxsize=1024)
def _shape(kind: MarkKind, direction: Direction) -> str:
    """An arrow over the cell's edge ends in a point if the move was made, and in a bar if not."""
    if STROKES[kind].shape:
        return STROKES[kind].shape
    length = hypot(*direction) or 1
    down, right = (side / length for side in direction)

    def offset(along: float, across: float = 0) -> str:
        return f"{along * right + across * down:.4g} {along * down + across * right:.4g}"

    if kind == "moved":
        head = f"m{offset(-0.17, -0.15)}l{offset(0.17, 0.15)}l{offset(-0.17, 0.15)}"
    else:
        head = f"m{offset(0, -0.17)}l{offset(0, 0.34)}"
    return f"m.5 .5m{offset(0.15)}l{offset(length - 0.5)}{head}"


def mark_paths(marks: Iterable[Mark]) -> dict[MarkKind, str]:
    """One path for each kind of mark, in drawing order."""
    parts: dict[MarkKind, list[str]] = {kind: [] for kind in STROKES}
    scanned = set()
    for kind, (row, column), direction in marks:
        if kind == "scanned":
            scanned.add((row, column))
        else:
            parts[kind].append(f"M{column} {row}{_shape(kind, direction)}")
    parts["scanned"] = [  # One outline around them all, so that no line cuts through a wide piece.
        f"M{cell[1]} {cell[0]}{edge}"
        for cell in scanned
        for side, edge in _EDGES.items()
        if ahead(cell, side) not in scanned
    ]
    return {kind: "".join(shapes) for kind, shapes in parts.items() if shapes}
