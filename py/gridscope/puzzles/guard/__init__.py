"""2024 day 6: a guard walks straight on, and turns right at every block, until she leaves the map.

Her cell and heading decide all that follows, so she is trapped as soon as one turn comes again.
And one more block can change her walk only if it lies on it:

    .#...       .#...
    .XXX#       .***#
    .X.X.       .*.*.
    XXXX.       O***.
    ...#.       ...#.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from ...kits.shortcuts import shortcuts_in
from ...model.grid import EMPTY, UP, Cell, Frame, Rect, ahead
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.paste import InputError, Paste
from ...model.printing import Printing
from ...model.problem import NO_PARAMS, Params
from ...model.puzzle import Outcomes, Part, Probing, Puzzle, Sample
from ...model.rules import Setup
from ...model.shapes import Edit, Grid
from .lanes import HEADINGS, Lanes
from .rules import BLOCK, DETOUR, GUARD, MOST_TURNS, NEW_BLOCK, PER_ROW, REASONS, VISITED, Guard

_REAL_SIDE = 130
_BLOCKED_SHARE, _BLOCKED_SHARE_IF_SMALL, _SMALL_SIDE = 0.056, 0.15, 20  # off her way
_WALKED_SHARE = 0.33  # steps for each cell; among random blocks she would leave far sooner
_FAILURES_PER_ROW = 4  # to make the walk longer, one after another


class Lab(Grid):
    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        lab, notes = super().read(paste, params)
        first = paste.text.find(GUARD, paste.start, paste.end)
        if first < 0:
            raise InputError("There is no guard. Mark her cell with ^.")
        if (second := paste.text.find(GUARD, first + 1, paste.end)) >= 0:
            raise paste.error("This is a second guard. A map has only one ^.", second)
        return lab, notes

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        home = next(given.find(GUARD))
        if glyph == GUARD:
            to = [home, *filter(given.rect.holds, cells)][-1]
            return Edit(self.write(given.painted([(home, EMPTY), (to, GUARD)])))
        edit = super().painted(given, part, [cell for cell in cells if cell != home], glyph)
        return edit._replace(refusal="The guard stays. Move her first." * (home in cells))


def generate(random: Random, side: int) -> Frame:
    """First blocks that make her walk longer and still let her leave; then others, off her way."""
    home = (random.randrange(side // 3, side - 1), random.randrange(1, side - 1))
    lanes = Lanes(lab := Frame.drawn(Rect(0, 0, side, side), [(home, GUARD)]))
    corners, failures = [home], 0
    while failures < _FAILURES_PER_ROW * side and _length(corners) < _WALKED_SHARE * side**2:
        leg = max(0, len(corners) - 1 - random.randint(0, failures // 4))  # Late ones spoil least.
        block = ahead(corners[leg], HEADINGS[leg % 4], random.randrange(1, side))
        failures += 1
        if lab.at(block, outside=BLOCK) == EMPTY and block != ahead(home, UP):
            lanes.put(block, BLOCK)
            if _length(longer := _corners(lanes, home)) > _length(corners):
                corners, lab, failures = longer, lab.painted([(block, BLOCK)]), 0
            else:
                lanes.put(block, EMPTY)
    way = {cell for cell, _ in Guard(Setup(lab, NO_PARAMS, 1)).route()}
    share = _BLOCKED_SHARE if side > _SMALL_SIDE else _BLOCKED_SHARE_IF_SMALL
    others = (cell for cell in lab.find(EMPTY) if cell not in way and random.random() < share)
    return lab.painted((cell, BLOCK) for cell in others)


def _corners(lanes: Lanes, home: Cell) -> list[Cell]:
    """Where each straight stretch of her walk begins; none if she is trapped."""
    corners = {}
    for turn in lanes.turns(home, UP):
        if turn in corners:
            return []
        corners[turn] = turn[:2]
    return [home, *corners.values()]


def _length(corners: list[Cell]) -> int:
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(corners))


def is_typical(lab: Frame, outcomes: Outcomes) -> bool:
    """She starts clear of the edge, with a free cell ahead, and turns at least once.

    Some programs take the map's size from its blocks, as real ones reach all four edges.
    """
    y, x = home = next(lab.find(GUARD))
    has_room = lab.rect.grown(-1).holds(home) and lab.at((y - 1, x)) == EMPTY
    turns = any(lab.at((row, x)) == BLOCK for row in range(y))
    has_trap = 2 not in outcomes or bool(outcomes[2].answer)
    is_square = lab.rect.height == lab.rect.width
    return is_square and lab.cropped().rect == lab.rect and has_room and turns and has_trap


def _probing() -> Probing:
    from .mistakes import MISTAKES

    guarantees = "a square map that the guard leaves, from a start clear of its edge"
    return Probing(MISTAKES, guarantees, is_typical, range(6, 21))


def _trail(name: str, colour: Colour) -> Piece:
    return Piece(name, colour, (("M1 1h14v14H1z", colour),))


def _block(name: str, colour: Colour, lit: Colour) -> Piece:
    edge = "M.5.5h15L13 3H3v10L.5 15.5z"
    return Piece(name, colour, (("M.5.5h15v15H.5z", colour), (edge, lit)))


_COAT = Colour("#1d3fbb", "#ffd23f")
_GUARD_SPRITE = (
    (polygon((8, 0), (15.5, 15), (8, 11.5), (0.5, 15)), _COAT),
    (disc(8, 8, 2), Colour("#ffffff", "#4a3500")),
)

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
....#.....
.........#
..........
..#.......
.......#..
..........
.#..^.....
........#.
#.........
......#...
"""

PUZZLE: Puzzle = Puzzle(
    shape=Lab(
        GUARD + BLOCK,
        "blocks and a guard",
        real_squares=range(_REAL_SIDE, _REAL_SIDE + 1),
        most_cells=90_000,
        longest_side=PER_ROW,
    ),
    rules=Guard,
    parts=(
        Part("The cells on which the guard stands before she leaves", "cells visited"),
        Part("The cells in which one more block traps her in a loop"),
    ),
    reasons=REASONS,
    look=Look(
        {
            VISITED: _trail("visited", Colour("#b5d3f2", "#27507f")),
            DETOUR: _trail("visited since the new block", Colour("#f7bd84", "#a85a2a")),
            BLOCK: _block("block", Colour("#555f73", "#8793ad"), Colour("#7a859b", "#aab4c9")),
            NEW_BLOCK: _block(
                "new block", Colour("#d1204b", "#ff6b8b"), Colour("#ee6485", "#ffa6b9")
            ),
            GUARD: Piece("guard", _COAT, _GUARD_SPRITE),
        },
        actors=GUARD,
        hero=GUARD,
        beacons=NEW_BLOCK,
    ),
    generate=generate,
    real_size=_REAL_SIDE,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=_probing,
    charts=(("cells visited",),),
    sample_seed=1,  # Its walk is as long as a real one.
    limits=f"{MOST_TURNS:,} turns in all the runs of part 2",
    printing=Printing(trail=VISITED + DETOUR, turns_on_spot=True),
)
