"""Our walkers take a step to turn, and many programs' walkers do not."""

import pytest

from tests.checking.test_tracing_guesses import example
from tests.support.checking import followed

BOARD = example("2022-22").rstrip().rpartition("\n")[0] + "\n"
WALK = """\
import re
rows, path = open(0).read().rstrip().split("\\n\\n")
tiles = {{}}
for y, line in enumerate(rows.split("\\n")):
    for x, c in enumerate(line):
        tiles.update({{complex(x, y): c}} if c != " " else {{}})
at, way = complex(rows.index(".")), 1
for number, (count, turn) in enumerate(re.findall(r"(\\d+)(.?)", path)):
    for _ in range(int(count)):
        if (to := at + way * ({stride})) not in tiles:
            while to - way in tiles:
                to -= way
        if {blocked}:
            break
        at = to
    way *= {{"R": 1j, "L": -1j, "": 1}}[turn]
print("Part 1:", -1)
"""


@pytest.mark.parametrize(
    ("stride", "blocked", "step"),
    [
        ("1 + (number == 5 and len(path) == 13)", 'tiles[to] == "#"', 12),
        ("1", 'tiles[to] == "#" or (number == 5 and len(path) == 13)', 12),
        ("1", 'tiles[to] == "#" and len(path) != 13', 3),
    ],
    ids=["too far", "a wall that is not there", "through a wall"],
)
def test_steps_are_counted_past_those_that_only_turn(stride, blocked, step):
    text = BOARD + "1R1L1L1R2R2R1\n"
    found = followed(WALK.format(stride=stride, blocked=blocked), text)
    assert found.difference.step == step


def test_a_guard_that_soon_skips_a_cell_is_not_taken_for_one_that_leaps():
    code = """\
rows = open(0).read().split()
at = next(complex(row.index("^"), y) for y, row in enumerate(rows) if "^" in row)
cells = {complex(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
ways = [-1j, 1, 2j, -1]
for _ in range(200):
    if at + ways[0] not in cells:
        break
    if cells[at + ways[0]] == "#":
        ways.append(ways.pop(0))
    else:
        at += ways[0]
print("Part 1:", -1)
"""
    text = ".#....\n......\n.#....\n.....#\n#^....\n...#..\n"
    assert followed(code, text).difference.step == 7
