"""2022 day 22: a walk over a map that wraps around, and then over the cube that it folds into.

No edge is paired by hand. The map is folded in space, so any of the eleven nets will do, turned or
mirrored, at any size. In the real one, with its faces numbered in reading order:

      1 2       top of 1    - left of 6       bottom of 2 - right of 3
      3         top of 2    - bottom of 6     left of 3   - top of 4
    4 5         left of 1   - left of 4       bottom of 5 - right of 6
    6           right of 2  - right of 5
"""

from ...kits.shortcuts import shortcuts_in
from ...model.grid import EMPTY, Frame
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.printing import Printing
from ...model.problem import Param
from ...model.puzzle import Part, Probing, Puzzle, Sample
from . import rules
from .net import VOID
from .rules import ARROW, NAMES, WALKER, Walk
from .samples import EXAMPLE, REAL_FACE, REAL_NUMBERS, generate
from .shape import LONGEST_SIDE, SEAM_TILES, WALL, MapAndPath

_MARKS = "".join(ARROW.values()) + WALKER
_IS_MARK = bytes(255 * (chr(code) in _MARKS) for code in range(256))
_WITHOUT_SEAMS = bytes.maketrans(SEAM_TILES.encode(), EMPTY.encode() * len(SEAM_TILES))


def as_printed(walk: Walk, theirs: Frame) -> Frame:
    """Logs show the walker alone, or the trail too; and the walker as an arrow, or otherwise."""
    board, shown = walk.board, theirs.cut(walk.board.rect, VOID)
    marks = shown.cells.translate(_IS_MARK)
    walker = (walk.tile, WALKER if WALKER.encode() in shown.cells else ARROW[walk.heading])
    if (count := marks.count(255)) < 2:
        return board.painted([walker] * count)
    ours = Frame(board.rect, bytes(walk.trail).translate(_WITHOUT_SEAMS))
    # A tile is marked as it is entered, or as it is left. So either end may be bare, and the
    # arrow on a tile with a turn may point either way.
    ends = (next(board.find(EMPTY)), walk.tile)
    ours = ours.painted((end, EMPTY) for end in ends if shown.at(end) == EMPTY)
    arrows = shown.cells.replace(WALKER.encode(), b".").translate(_IS_MARK)
    shared = int.from_bytes(arrows) & int.from_bytes(ours.cells.translate(_IS_MARK))
    cells = int.from_bytes(ours.cells) & ~shared | int.from_bytes(shown.cells) & shared
    ours = ours._replace(cells=cells.to_bytes(board.rect.area))
    return ours.painted([walker] * (walker[1] == WALKER))


def _probing() -> Probing:
    from .mistakes import PROBING

    return PROBING


_TILE = "M0 0h16v16H0z"
_VOID = Colour("#d9d5ca", "#06090f")
_STONE, _STONE_FACE = Colour("#5d6880", "#6b7896"), Colour("#717d96", "#7d8aa8")
_TRAIL, _ARROW = Colour("#f7dcae", "#4a3d26"), Colour("#b86e12", "#e0a94a")
_COAT, _EYES = Colour("#d6301f", "#ff7a5c"), Colour("#ffffff", "#2a0d06")
_SEAMS = (
    Colour("#e8508a", "#ff6fa5"),
    Colour("#2f7fe0", "#5aa2ff"),
    Colour("#22a559", "#3fd67f"),
    Colour("#9152e0", "#b78aff"),
    Colour("#f07818", "#ff9a3d"),
    Colour("#14b8c4", "#45e3ee"),
    Colour("#b5b800", "#e6e84a"),
)
_CHEVRON = ((8, 3.5), (13, 9.5), (11, 11.5), (8, 7.8), (5, 11.5), (3, 9.5))
_BODY = polygon((8, 0), (15, 15), (8, 11.5), (1, 15))

PIECES = {
    VOID: Piece("off the map", _VOID, ((_TILE, _VOID),)),
    WALL: Piece("wall", _STONE, ((_TILE, _STONE), ("M1.5 1.5h13v13h-13z", _STONE_FACE))),
    **{
        glyph: Piece("open tile on an edge", colour, ((_TILE, colour),))
        for glyph, colour in zip(SEAM_TILES, _SEAMS, strict=True)
    },
    **{
        glyph: Piece(
            f"open tile, last left facing {NAMES[way]}",
            _TRAIL,
            ((_TILE, _TRAIL), (polygon(*_CHEVRON, facing=way), _ARROW)),
        )
        for way, glyph in ARROW.items()
    },
    WALKER: Piece("walker", _COAT, ((_BODY, _COAT), (disc(8, 7.5, 1.6), _EYES))),
}

PUZZLE = Puzzle(
    shape=MapAndPath(),
    rules=Walk,
    parts=(
        Part("The password where the path ends, on a map that wraps around", "password"),
        Part("The password where the path ends, on the cube", "password"),
    ),
    reasons=(
        rules.WALKS,
        rules.TURNS_ROUND,
        rules.CROSSES,
        rules.BLOCKED,
        rules.BLOCKED_BEYOND,
        rules.THE_WALL,
        rules.EDGES,
    ),
    look=Look(PIECES, actors=WALKER, hero=WALKER, ground_name="open tile"),
    generate=generate,
    real_size=REAL_NUMBERS,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE, params={"face": 4}),),
    probing=_probing,
    params={"face": Param(REAL_FACE, range(1, LONGEST_SIDE + 1))},
    charts=(("row", "column"),),
    printing=Printing(
        steps_per_turn=0,
        like=as_printed,
        glyphs=_MARKS,
        turns_on_spot=True,
        aids="".join(ARROW.values()),
    ),
)
