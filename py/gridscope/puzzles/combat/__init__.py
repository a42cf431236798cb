"""2018 day 15: elves and goblins take turns, each stepping toward an enemy and then attacking.

Every choice can tie, and each tie goes to the first cell in reading order. The trap is that a unit
chooses where to go before it chooses how to get there:

    #######
    #.E.aG#    a and b are the nearest free cells beside a goblin, both two steps away.
    #b#####    a comes first in reading order, so the elf steps right,
    #G#####    although a step to the left would come first among the steps.
"""

from ...kits.shortcuts import shortcuts_in
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.printing import Printing
from ...model.puzzle import Part, Probing, Puzzle, Sample
from .caves import MOST_UNITS, REAL_SIDE, Cave, generate, is_typical
from .rules import MOST_SEARCHED, MOST_TURNS, REASONS, Combat
from .telling import ELF, GOBLIN

_ROCK = Colour("#a9a293", "#38435a")
_ELF, _GOBLIN = Colour("#14905a", "#4fe0a0"), Colour("#8a3fc4", "#c78bff")
_FACE, _EYE = Colour("#f7d9b0", "#fbe6c6"), Colour("#16203a", "#16203a")

_WALL_SPRITE = (
    ("M0 0h16v16H0z", _ROCK),
    ("M2 3h5v1H2zM9 8h5v1H9zM3 12h4v1H3z", Colour("#9b9485", "#2f394e")),
)
_ELF_SPRITE = (
    (polygon((1, 8), (15, 8), (11, 13), (5, 13)), _FACE),
    (disc(8, 10.5, 5), _ELF),
    (disc(8, 10.2, 3.8), _FACE),
    (polygon((8, 0), (13.5, 8.5), (2.5, 8.5)), _ELF),
    (disc(6.4, 10.6, 0.8) + disc(9.6, 10.6, 0.8), _EYE),
)
_GOBLIN_SPRITE = (
    (polygon((0.5, 1.5), (8, 6), (15.5, 1.5), (13, 10), (3, 10)), _GOBLIN),
    (disc(8, 9.3, 5.8), _GOBLIN),
    ("M4 7l3.2 1.4v1.4H4.6zM12 7L8.8 8.4v1.4h2.6z", Colour("#ffe55c", "#2a1245")),
    ("M5.3 11.6h5.4l-1 2-1-1.2H7.3l-1 1.2z", Colour("#ffffff", "#2a1245")),
)

# All by Eric Wastl, from Advent of Code.
_EXAMPLES = (
    "####### #.G...# #...EG# #.#.#G# #..G#E# #.....# #######",
    "####### #G..#E# #E#E.E# #G.##.# #...#E# #...E.# #######",
    "####### #E..EG# #.#G.E# #E.##E# #G..#.# #..E#.# #######",
    "####### #E.G#.# #.#G..# #G.#.G# #G..#.# #...E.# #######",
    "####### #.E...# #.#..G# #.###.# #E#G#G# #...#G# #######",
    "######### #G......# #.E.#...# #..##..G# #...##..# #...#...# #.G...G.# #.....G.# #########",
)


def _probing() -> Probing:
    from .mistakes import MISTAKES

    guarantees = "a square, walled cave in one piece, in which the goblins win part 1"
    return Probing(MISTAKES, guarantees, is_typical, range(6, 13))


PUZZLE = Puzzle(
    shape=Cave(
        "EG#",
        "elves, goblins and walls",
        real_squares=range(REAL_SIDE, REAL_SIDE + 1),
        most_cells=10_000,
        longest_side=200,
    ),
    rules=Combat,
    parts=(
        Part("The full rounds of the fight, times the hit points left"),
        Part("The same, at the elves' least attack power that loses no elf"),
    ),
    reasons=REASONS,
    look=Look(
        {
            "#": Piece("wall", _ROCK, _WALL_SPRITE),
            ELF: Piece("elf", _ELF, _ELF_SPRITE),
            GOBLIN: Piece("goblin", _GOBLIN, _GOBLIN_SPRITE),
        },
        actors=ELF + GOBLIN,
    ),
    generate=generate,
    real_size=REAL_SIDE,
    shortcuts=shortcuts_in(__name__),
    examples=tuple(
        Sample(f"Worked example {number}", rows.replace(" ", "\n") + "\n")
        for number, rows in enumerate(_EXAMPLES, 1)
    ),
    probing=_probing,
    step_name="round",
    printing=Printing(undrawn="hit points"),
    charts=(("elves' hit points", "goblins' hit points"), ("moves", "attacks")),
    limits=(
        f"{MOST_UNITS:,} units, {MOST_TURNS:,} for units × rounds, "
        f"and {MOST_SEARCHED:,} steps of searching for a way"
    ),
)
