"""A pile starts empty, so only what stands around it shows where it lies."""

import pytest

import gridscope
from tests.checking.test_tracing import TOWER
from tests.checking.test_tracing_guesses import example
from tests.support.checking import followed

CAVE = """\
cave = {{}}
for line in open(0):
    ends = [tuple(map(int, end.split(","))) for end in line.split("->")]
    for (x0, y0), (x1, y1) in zip(ends, ends[1:]):
        xs, ys = sorted((x0, x1)), sorted((y0, y1))
        cave |= {{(x, y): "#" for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)}}
lowest, rocks = max(y for _, y in cave), dict(cave)
def dropped(bottom, x=500, y=0):
    free = [x + side for side in (0, -1, 1) if (x + side, y + 1) not in cave]
    return dropped(bottom, free[0], y + 1) if free and y < bottom else (x, y)
while (grain := dropped(lowest))[1] < lowest and grain not in cave:
    cave[grain] = "o"
{between}
while (500, 0) not in cave:
    cave[dropped(lowest + {depth})] = "o"
print("Part 2:", -1)
"""
SCAN = example("2022-14")


def test_a_pile_that_goes_on_from_the_first_part_does_not_start_again():
    found = followed(CAVE.format(between="", depth=0), SCAN, part=2)
    assert found.difference.step == gridscope.solve(SCAN).part1 + 1


@pytest.mark.parametrize(
    "between",
    [
        'cave = rocks\nfor x in range(470, 530):\n    cave[x, lowest - 1] = "#"',
        'cave = {(x, lowest + 2): "#" for x in range(400, 600)} | dict([*rocks.items()][::3])',
    ],
    ids=["a floor that is laid too high", "few rocks, and a floor"],
)
def test_rocks_that_are_wrong_in_the_second_part_are_a_wrong_start(between):
    assert followed(CAVE.format(between=between, depth=1), SCAN, part=2).difference.step == 0


def test_a_tower_that_drops_its_old_rows_is_not_shifted_sideways_to_fit():
    code = TOWER.replace("2023", "60").replace("int(x) + 2", "int(x) + 2 - 3 * (number == 1)")
    code = code.replace('print("Part 1:", height)', "") + (
        "    tower = {(x, y) for x, y in tower if y > height - 20}\nprint('Part 1:', -1)\n"
    )
    assert followed(f"slips = lambda _: 0\n{code}", example("2022-17")).difference.step == 1


@pytest.mark.parametrize("has_loop", [True, False], ids=["in a turn", "between two passes"])
def test_a_tower_is_followed_only_until_its_old_rows_are_dropped(has_loop):
    start, _, body = TOWER.partition("for number in range(1, 2023):\n")
    body = body.partition("    tower |= ")[0].replace("break", "tower |= rock; break")
    head = "for number in range(1, 120):" if has_loop else "def drop(number):"
    code = f"""{start}{head}
    {"" if has_loop else "global tower, height, jet"}
{body}
    height = 1 + max(y for _, y in tower)
    tower = {{(x, y) for x, y in tower if y >= height - height % 30 - 30}}
{"" if has_loop else "list(map(drop, range(1, 400)))"}
print("Part 1:", -1)
"""
    found = followed(code, example("2022-17"))
    assert (found.difference, "as far as it could be followed" in found.words) == (None, True)
