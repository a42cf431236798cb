"""Inputs to try. The two worked examples are by Eric Wastl, from Advent of Code."""

from functools import partial
from random import Random

from ..protocol import Sample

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


def generate(side: int = 50, moves: int = 20_000, seed: int = 15) -> str:
    """A random input with the make-up of a real one."""
    random = Random(seed)
    inner = [random.choices("#O.", (8, 26, 66), k=side - 2) for _ in range(side - 2)]
    inner[side // 2 - 2][side // 2 - 2] = "@"
    rows = ["#" * side, *(f"#{''.join(row)}#" for row in inner), "#" * side]
    walk = "".join(random.choices("<>^v", k=moves))
    lines = [walk[start : start + 1000] for start in range(0, moves, 1000)]
    return "\n".join([*rows, "", *lines, ""])


SAMPLES = (
    Sample("Full size, generated", generate),
    Sample("Small worked example", partial(str, SMALL_EXAMPLE)),
    Sample("Larger worked example", partial(str, LARGER_EXAMPLE)),
    Sample("A diamond of wide boxes", partial(str, DIAMOND), part=2),
    Sample("A pile with one branch stuck", partial(str, SNAGGED_BRANCH), part=2),
)
