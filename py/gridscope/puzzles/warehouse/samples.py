"""Inputs to try. The two worked examples are by Eric Wastl, from Advent of Code."""

from random import Random

from ...model.grid import Frame
from ...model.puzzle import Sample
from .plan import Warehouse

REAL_SIDE = 50

SMALL_EXAMPLE = """\
########
#..O.O.#
##@.O..#
#...O..#
#.#.O..#
#...O..#
#......#
########

<^^>>>vv<v>>v<<
"""

LARGER_EXAMPLE = """\
##########
#..O..O.O#
#......O.#
#.OO..O.O#
#..O@..O.#
#O#..O...#
#O..O..O.#
#.OO.O.OO#
#....O...#
##########

<vv>^<v^>v>^vv^v>v<>v^v<v<^vv<<<^><<><>>v<vvv<>^v^>^<<<><<v<<<v^vv^v>^
vvv<<^>^v^^><<>>><>^<<><^vv^^<>vvv<>><^^v>^>vv<>v<<<<v<^v>^<^^>>>^<v<v
><>vv>v^v^<>><>>>><^^>vv>v<^^^>>v^v^<^^>v^^>v^<^v>v<>>v^v^<v>v^^<^^vv<
<<v<^>>^^^^>>>v^<>vvv^><v<<<>^^^vv^<vvv>^>v<^^^^v<>^>vvvv><>>v^<<^^^^^
^><^><>>><>^^<<^^v>>><^<v>^<vv>>v>>>^v><>^v><<<<v>>v<v<v>vvv>^<><<>^><
^>><>^v<><^vvv<^^<><v<<<<<><^v<<<><<<^^<v<^^^><^>>^<v^><<<^>>^v<v^v<v^
>^>>^v>vv>^<<^v<>><<><<v<<v><>v<^vv<<<>^^v^>^^>>><<^v>>v^v><^^>>^<>vv^
<><^^>^^^<><vvvvv^v<v<<>^v<v>v<<^><<><<><<<^^<<<^<<>><<><^^^>^^<>^>v<>
^^>vv<^v^v<vv>^<><v<^v>^^^>>>^^vvv^>vvv<>>>^<^>>>>>^<<^v>^vvv<>^<><<v>
v^^>>><<^^<>>^v^<v^vv<>v^<<>^<^v^v><^<<<><<^<v><v<>vv>>v><v^<vv<>v^<<^
"""

# Widened, the bottom box reaches the top one by two paths.
DIAMOND = """\
########
#......#
#...O..#
#.@OO..#
#...O..#
#......#
#......#
########

>>vv>>>^^^
"""

# Widened, one branch of the pile is free and the other is under a wall.
SNAGGED_BRANCH = """\
########
#...#..#
#..OO..#
#.@OO..#
#...O..#
#......#
########

>>vv>>>^^^
"""


def random_warehouse(random: Random, side: int, moves: int) -> Warehouse:
    inner = [random.choices("#O.", (8, 26, 66), k=side - 2) for _ in range(side - 2)]
    inner[side // 2 - 2][side // 2 - 2] = "@"
    rows = ["#" * side, *(f"#{''.join(row)}#" for row in inner), "#" * side]
    walk = "".join(random.choices("<>^v", k=moves))
    lines = [walk[start : start + 1000] for start in range(0, moves, 1000)]
    return Warehouse(Frame.of(rows), "\n".join(lines))


EXAMPLES = (
    Sample("Larger worked example", LARGER_EXAMPLE),
    Sample("Small worked example", SMALL_EXAMPLE),
    Sample("A diamond of wide boxes", DIAMOND, part=2),
    Sample("A pile with one branch stuck", SNAGGED_BRANCH, part=2),
)
