from random import Random

import pytest

import gridscope
from gridscope.model.endings import outcome_of
from gridscope.model.rules import Setup
from gridscope.model.tasks import finish
from gridscope.puzzles.water import Reservoir, generate


def reference(clay):
    """Apply the rules anywhere, until nothing changes."""
    top, bottom = min(y for _, y in clay), max(y for _, y in clay)
    wet, solid, size = {(500, 0)}, set(clay), 0
    while size < (size := len(wet) + len(solid)):
        for x, y in wet - solid:
            near = [(x - 1, y), (x + 1, y)] if (x, y + 1) in solid else [(x, y + 1)] * (y < bottom)
            wet |= set(near) - clay
            ends = [
                next(n for n in way if (n, y) in clay or (n, y + 1) not in solid)
                for way in (range(x, 0, -1), range(x, 999))
            ]
            if all((end, y) in clay for end in ends):
                solid.add((x, y))
    return sum(y >= top for _, y in wet), len(solid - clay)


def test_random_clay_agrees_with_the_rules_applied_in_any_order():
    pick = Random(1).randint
    for _ in range(100):
        text, clay = "", set()
        for _ in range(pick(1, 12)):
            x, y, more = pick(495, 503), pick(1, 10), pick(0, 6)
            is_wall = pick(0, 1)
            text += f"x={x}, y={y}..{y + more}\n" if is_wall else f"y={y}, x={x}..{x + more}\n"
            clay |= {(x, y + n) if is_wall else (x + n, y) for n in range(more + 1)}
        found = gridscope.solve(text)
        assert (found.part1, found.part2) == reference(clay), text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x=5, y=7..3", "backwards"),
        ("y=0, x=1..3", "below the spring"),
        ("x=5, y=1..99999", "limits"),
        ("x=5, x=1..2", "Stray 'x'"),
    ],
)
def test_bad_clay_is_placed(line, cause):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(f"x=495, y=2..7\n{line}")
    assert caught.value.line == 2


def test_in_a_generated_scan_only_the_springs_stream_is_above_the_clay():
    for seed in range(100):
        water = Reservoir(Setup(generate(Random(seed), 8 + seed // 2), {}, 1))
        finish(outcome_of(water))
        assert water.frame().rows()[water.clay.top - 1].count(b"|") == 1, seed
