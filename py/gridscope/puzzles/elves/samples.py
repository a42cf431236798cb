"""Inputs to try. The two worked examples are by Eric Wastl, from Advent of Code."""

from functools import partial
from random import Random

from ..protocol import Sample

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


def generate(side: int = 73, seed: int = 23) -> str:
    """A random input with the make-up of a real one."""
    random = Random(seed)
    return "".join("".join(random.choices("#.", k=side)) + "\n" for _ in range(side))


def solid(height: int, width: int) -> str:
    return ("#" * width + "\n") * height


SAMPLES = (
    Sample("Full size, generated", generate),
    Sample("Worked example", partial(str, EXAMPLE)),
    Sample("Boxed in by two neighbours", partial(str, BOXED_IN)),
    Sample("Head-on collisions", partial(str, HEAD_ON)),
    Sample("A solid block that melts", partial(solid, 24, 24)),
    Sample("Larger worked example", partial(str, LARGER_EXAMPLE)),
)
