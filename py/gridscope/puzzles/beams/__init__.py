"""2023 day 16: a beam of light is turned by mirrors and split by splitters, and lights tiles.

Light can go round for ever, so a beam ends where light has gone before. But it must have gone the
same way, for beams may cross:

    >>->>\\      The splitter lets the beam through, end on. When the beam comes back from below,
    ..^..v      it is split: one half goes west, which is new, and the other east, which is not.
    ..\\<</
"""

from random import Random

from ...kits.shortcuts import shortcuts_in
from ...model.grid import EMPTY, RIGHT, UP, Frame
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.printing import Printing
from ...model.puzzle import Outcomes, Part, Probing, Puzzle, Sample
from ...model.shapes import Grid
from . import rules
from .mistakes import MISTAKES
from .rules import CROSSED, DEVICES, LEVEL, LIT_DEVICES, TIP, UPRIGHT, Beams

REAL_SIDE, REAL_SHARE = 110, 0.095  # of the tiles, that hold a mirror or a splitter
_DEVICES_IN_A_ROW = 2  # on average and at the least, or little would happen in a small grid
_PRINTED_LIGHT = "#<>^v234" + TIP
_LIT = LEVEL + UPRIGHT + CROSSED + LIT_DEVICES + TIP
_AS_TEXT = str.maketrans(LIT_DEVICES + LEVEL + UPRIGHT + CROSSED, DEVICES + "###")


class Contraption(Grid):
    def text_of(self, frame: Frame) -> str:
        return frame.text().translate(_AS_TEXT)


def as_printed(beams: Beams, theirs: Frame) -> Frame:
    """Logs show light as #, or as arrows and counts; over the mirrors, or under, or without any."""
    grid = beams.given
    shown = theirs.cut(grid.rect).cells.decode()
    has_devices = any(device in shown for device in DEVICES)

    def glyph(tile: str, now: str, printed: str) -> str:
        if now == tile:
            return tile if has_devices else EMPTY
        return printed if printed in _PRINTED_LIGHT or printed == tile != EMPTY else "#"

    cells = map(glyph, grid.cells.decode(), beams.picture.decode(), shown)
    return Frame(grid.rect, "".join(cells).encode())


def generate(random: Random, side: int) -> Frame:
    share = min(0.5, max(REAL_SHARE, _DEVICES_IN_A_ROW / side))
    weights = [share / len(DEVICES)] * len(DEVICES) + [1 - share]
    rows = ["".join(random.choices(DEVICES + EMPTY, weights, k=side)) for _ in range(side)]
    return Frame.of(rows).painted([((0, 0), "\\")])


def is_typical(grid: Frame, outcomes: Outcomes) -> bool:
    """Some programs have the first turn built in, as it is the same in every real input."""
    starts_alike = grid.at((0, 0)) == "\\" or grid.text().split() == EXAMPLE.split()
    return grid.rect.height == grid.rect.width and starts_alike and b"." in grid.cells


_GLOW, _RAY = Colour("#ffe2a0", "#5a3a14"), Colour("#f08c00", "#ffc94d")
_LIGHT, _CROSSING = Colour("#ffc65c", "#b87a1e"), Colour("#f59a23", "#f0b23e")
_STEEL, _GLASS = Colour("#3f5f8f", "#9db9e8"), Colour("#0b7f86", "#4fd8cb")
_SPARK, _CORE = Colour("#e0261a", "#ffffff"), Colour("#fff6d8", "#ff7a3c")
_TILE = ("M0 0h16v16H0z", _GLOW)
_LEVEL, _UPRIGHT = "M0 7h16v2H0z", "M7 0h2v16H7z"
_SLANT = ((13.5, 0.7), (15.3, 2.5), (2.5, 15.3), (0.7, 13.5))
_SPINDLE = ((8, 0), (10.3, 3), (10.3, 13), (8, 16), (5.7, 13), (5.7, 3))
_DEVICES = (
    ("mirror", polygon(*_SLANT), _STEEL),
    ("mirror", polygon(*_SLANT, facing=RIGHT), _STEEL),
    ("splitter", polygon(*_SPINDLE, facing=UP), _GLASS),
    ("splitter", polygon(*_SPINDLE, facing=RIGHT), _GLASS),
)
PIECES = {
    LEVEL: Piece("lit tile", _LIGHT, (_TILE, (_LEVEL, _RAY))),
    UPRIGHT: Piece("lit tile", _LIGHT, (_TILE, (_UPRIGHT, _RAY))),
    CROSSED: Piece("lit tile", _CROSSING, (_TILE, (_LEVEL, _RAY), (_UPRIGHT, _RAY))),
    TIP: Piece("beam", _SPARK, (_TILE, (disc(8, 8, 5.5), _SPARK), (disc(8, 8, 2.5), _CORE))),
}
for _dark, _lit, (_name, _path, _colour) in zip(DEVICES, LIT_DEVICES, _DEVICES, strict=True):
    PIECES[_dark] = Piece(_name, _colour, ((_path, _colour),))
    PIECES[_lit] = Piece(f"lit {_name}", _colour, (_TILE, (disc(8, 8, 4), _RAY), (_path, _colour)))

# By Eric Wastl, from Advent of Code.
EXAMPLE = r""".|...\....
|.-.\.....
.....|-...
........|.
..........
.........\
..../.\\..
.-.-/..|..
.|....-|.\
..//.|....
"""

PUZZLE = Puzzle(
    shape=Contraption(
        DEVICES,
        "mirrors and splitters",
        real_squares=range(REAL_SIDE, REAL_SIDE + 1),
        most_cells=90_000,
        longest_side=1000,
    ),
    rules=Beams,
    parts=(
        Part("The tiles lit by a beam that comes in at the top left, going east", "tiles lit"),
        Part("The most tiles that a beam from anywhere on the edge lights", "tiles lit"),
    ),
    reasons=(
        rules.MOVES,
        rules.TURNS,
        rules.SPLITS,
        rules.PASSES,
        rules.REPEATS,
        rules.LEAVES,
        rules.ENTRY,
    ),
    look=Look(PIECES, actors=TIP),
    generate=generate,
    real_size=REAL_SIDE,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES, "a square grid whose first tile is the mirror \\", is_typical, range(3, 16)
    ),
    sample_seed=1,  # As in a real input, the first beam lights most of the grid.
    charts=(("tiles lit",), ("beams",)),
    printing=Printing(like=as_printed, glyphs=_PRINTED_LIGHT, spreads={_LIT: EMPTY + DEVICES}),
)
