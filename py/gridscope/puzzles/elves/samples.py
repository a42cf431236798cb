"""Inputs to try. The two worked examples are by Eric Wastl, from Advent of Code."""

from random import Random

from ...model.grid import Frame
from ...model.puzzle import Sample

REAL_SIDE = 73

EXAMPLE = """\
.....
..##.
..#..
.....
..##.
.....
"""

LARGER_EXAMPLE = """\
....#..
..###.#
#...#.#
.#...##
#.###..
##.#.##
.#..#..
"""

# The elf in the middle has only two neighbours, yet no free direction.
BOXED_IN = """\
#...#
.#...
..#..
...#.
#...#
"""

# Two ranks walk into each other.
HEAD_ON = """\
#.#.#.#
#.#.#.#
.......
#.#.#.#
#.#.#.#
"""


def random_field(random: Random, side: int) -> Frame:
    return Frame.of(["".join(random.choices("#.", k=side)) for _ in range(side)])


def solid(height: int, width: int) -> str:
    return ("#" * width + "\n") * height


EXAMPLES = (
    Sample("Larger worked example", LARGER_EXAMPLE),
    Sample("Worked example", EXAMPLE),
    Sample("Boxed in by two neighbours", BOXED_IN),
    Sample("Head-on collisions", HEAD_ON),
    Sample("A solid block that melts", solid(24, 24)),
)
