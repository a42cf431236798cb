from random import Random

import pytest

import gridscope


def solve(text):
    return gridscope.solve(text, puzzle="2022-14")


def reference(boxes):
    taken = {(x, y) for x0, y0, w, h in boxes for x in range(x0, x0 + w) for y in range(y0, y0 + h)}
    lowest, first, grains = max(y for _, y in taken), None, 0
    while (500, 0) not in taken:
        x, y = 500, 0
        while y <= lowest and (free := [n for n in (x, x - 1, x + 1) if (n, y + 1) not in taken]):
            x, y = free[0], y + 1
        first = grains if first is None and y > lowest else first
        taken.add((x, y))
        grains += 1
    return first, grains


def test_random_caves_agree_with_dropping_each_grain_from_the_top():
    pick = Random(1).randint
    for _ in range(80):
        sizes = [(pick(1, 7), 1) if pick(0, 1) else (1, pick(1, 4)) for _ in range(pick(1, 6))]
        boxes = [(pick(493, 503), pick(1, 9), *size) for size in sizes]
        found = solve("".join(f"{x + w - 1},{y} -> {x},{y + h - 1}\n" for x, y, w, h in boxes))
        assert (found.part1, found.part2) == reference(boxes)


def test_a_cave_that_never_spills_has_only_a_second_answer():
    found = solve("490,3 -> 510,3")
    assert (found.part1, found.part2) == (None, 9)
    assert "blocks the source" in found.notes[0]


@pytest.mark.parametrize(
    ("line", "cause", "column"),
    [
        ("1,1 -> 5,5", "slanted", 8),
        ("499,0 -> 501,0", "source", 10),
        ("1,1 -> 1,999", "limits", 8),
        ("1,1 -> 1,", "stops early", 10),
    ],
)
def test_bad_rock_is_placed(line, cause, column):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        solve(f"4,4 -> 4,6\n{line}")
    assert (caught.value.line, caught.value.column) == (2, column)
