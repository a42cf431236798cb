from itertools import pairwise
from math import dist

import pytest

import gridscope
from gridscope.model.endings import outcome_of
from gridscope.model.grid import ARROWS, Frame
from gridscope.model.rules import Setup
from gridscope.model.tasks import finish
from gridscope.puzzles.blizzards import EXAMPLE, PUZZLE, Blizzards
from tests.support.logs import verdict


def winds_at(rows, minute, y, x):
    height, width = len(rows) - 2, len(rows[0]) - 2
    return [
        wind
        for wind, (down, right) in ARROWS.items()
        if 0 < y <= height
        and rows[(y - 1 - down * minute) % height + 1][(x - 1 - right * minute) % width + 1] == wind
    ]


def crossing(rows, minute, start, goal):
    ground = {(y, x) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != "#"}
    reach = {start}
    while goal not in reach:
        minute += 1
        near = {(y + dy, x + dx) for y, x in reach for dy, dx in [(0, 0), *ARROWS.values()]}
        reach = {cell for cell in near & ground if not winds_at(rows, minute, *cell)}
    return minute


@pytest.mark.parametrize(
    "text", [EXAMPLE, "#.#\n#.#\n#.#", "#.####\n#..>.#\n####.#", PUZZLE.generated(1, 24)]
)
def test_the_answer_and_the_route_agree_with_a_reference(text):
    rows = text.split()
    top, bottom = (0, 1), (len(rows) - 1, len(rows[0]) - 2)
    back = crossing(rows, crossing(rows, 0, top, bottom), bottom, top)
    rules = Blizzards(Setup(Frame.of(rows), {}, 2))
    assert finish(outcome_of(rules)).answer == crossing(rows, back, top, bottom)
    route = rules.route()
    assert (route[0], route[back], route[-1], len(route)) == (top, top, bottom, rules.steps + 1)
    assert all(dist(*pair) <= 1 for pair in pairwise(route))
    assert not any(winds_at(rows, minute, *cell) for minute, cell in enumerate(route))


def test_a_valley_that_cannot_be_crossed():
    solution = gridscope.solve("#.###\n#>>>#\n###.#")
    assert solution.part1 is None
    assert "never gets through: step" in solution.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "cause", "place"),
    [
        ("#.<..<<#", "#.<.#<<#", "wall inside", (3, 5)),
        ("#.<..<<#", "#.<..<<.", "ends with a wall", (3, 8)),
        ("######.#", "##.###.#", "one gap", (6, 7)),
        ("######.#", "", "cut short", (5, 2)),
    ],
)
def test_bad_input(old, new, cause, place):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(EXAMPLE.replace(old, new))
    assert (caught.value.line, caught.value.column) == place


def log_of(party, overlap=len, minutes=range(19)):
    rows = EXAMPLE.split()

    def glyph(minute, y, x):
        winds = winds_at(rows, minute, y, x)
        weather = str(overlap(winds)) if winds[1:] else "".join(winds) or "."
        return "#" if rows[y][x] == "#" else "E" if party(minute) == (y, x) else weather

    return "".join(
        f"Minute {n}:\n"
        + "".join("".join(glyph(minute, y, x) for x in range(8)) + "\n" for y in range(6))
        for n, minute in enumerate(minutes)
    )


@pytest.mark.parametrize("overlap", [len, max])
@pytest.mark.parametrize("party", [lambda _: None, lambda _: (0, 1), lambda n: (n // 4, 1)])
def test_a_log_with_one_expedition_or_none_passes(party, overlap):
    assert "No wrong frame among 19" in verdict(EXAMPLE, 1, log_of(party, overlap)).summary


def test_a_wrong_blizzard_is_placed():
    log = log_of(lambda _: None, lambda winds: ".")
    assert verdict(EXAMPLE, 1, log).difference.step == 1
