"""Checking puzzles with places for answers, one part, parameters or a cycle."""

import pytest

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.checking.diagnose import diagnose
from gridscope.checking.program.investigation import OWN_SECONDS, SMALL_SECONDS, Investigation
from gridscope.checking.program.transcript import Transcript
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from tests.support.checking import check, statuses
from tests.support.solving import solving

CARTS = r"""
rows = open(0).read().split("\n")
WAYS = {"^": -1j, "v": 1j, "<": -1, ">": 1}
carts = [[x + y * 1j, WAYS[c], 0] for y, r in enumerate(rows) for x, c in enumerate(r) if c in WAYS]
crashes = []
for tick in range(100_000):
    if len(carts) < 2:
        break
    for cart in sorted(carts, key=lambda cart: (cart[0].imag, cart[0].real)):
        if cart in carts:
            cart[0] += cart[1]
            piece = rows[int(cart[0].imag)][int(cart[0].real)]
            if piece == "+":
                cart[1:] = cart[1] * (-1j, 1, 1j)[cart[2] % 3], cart[2] + 1
            elif piece in "/\\":
                cart[1] = cart[1].conjugate() * (1j if piece == "\\" else -1j)
            if sum(other[0] == cart[0] for other in carts) > 1:
                crashes.append(cart[0])
                carts = [other for other in carts if other[0] != cart[0]]
one, two = [(int(at.real), int(at.imag)) for at in (crashes[0], carts[0][0] if carts else 0j)]
"""

CUCUMBERS = """
rows = open(0).read().split()
height, width, steps, moved = len(rows), len(rows[0]), 0, True
grid = {(y, x): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
while moved and steps < 3000:
    steps, moved = steps + 1, False
    for herd, down, right in ((">", 0, 1), ("v", 1, 0)):
        ahead = {at: ((at[0] + down) % height, (at[1] + right) % width) for at in grid}
        after = {at if c != herd or ahead[at] in grid else ahead[at]: c for at, c in grid.items()}
        moved, grid = moved or after != grid, after
print("Merry Christmas:", steps)
"""


def generated(puzzle, size, seed=3):
    return ENTRIES[puzzle].load().generated(seed, size)


@pytest.mark.parametrize(
    "line",
    [
        "48,20",
        "Part 1: (48, 20)",
        "tick 167 48,20",
        "Point { x: 48, y: 20 }",
        "x=48 y=20",
        "y=20, x=48",
        "{'x': 48, 'y': 20}",
        "crash at row 20, col 48",
        "(48+20j)",
        "{48 20} in 0.5 s",
        "48.0, 20.0",
        "48-20",
        "[ 48  20]",
        "[np.int64(48), np.int64(20)]",
        "Cart(id=3, x=48, y=20)",
        "Pos(r=20, c=48)",
        "Crash at X,Y=(48,20)!",
        "x, y: 48, 20",
        "y,x = (20, 48)",
        "(row, col): (20, 48)",
    ],
)
def test_a_place_is_found_however_it_is_printed(line):
    transcript = Transcript(["48,20"])
    transcript.write(line)
    numbers = transcript.execution("finished").numbers
    assert [number.value for found in numbers.values() for number in found] == ["48,20"]


@pytest.mark.parametrize(
    ("show", "expected"),
    [
        ("print(one)\nprint(two)", ["right", "right"]),
        (
            'for at in crashes: print("Crash at", at)\nprint("Left: %d,%d" % two)',
            ["right", "right"],
        ),
        ("print(len(rows), len(rows[0]))\nprint(one)", ["right", "not judged"]),
        ("print([two[::-1], 0])\nprint('%d-%d' % two)", ["not judged", "right"]),
        (
            "for at in crashes: print('<>^v'[int(at.real) % 4], at)\nprint('Left', two)",
            ["right"] * 2,
        ),
        (
            "for at in crashes: print(('up', 'down')[int(at.real) % 2], at)\nprint('Left', two)",
            ["not judged", "right"],
        ),
    ],
    ids=["tuples", "complex", "one part", "a hyphen", "arrows", "headings in words"],
)
def test_a_right_program_with_places_for_answers(show, expected):
    assert (
        statuses(check(CARTS + show, ENTRIES["2018-13"].load().examples[1].make())[0]) == expected
    )


@pytest.mark.parametrize(
    ("bug", "mistake"),
    [
        (("(cart[0].imag, cart[0].real)", "0"), "not-sorted"),
        (("(int(at.real), int(at.imag))", "(int(at.imag), int(at.real))"), "row-first"),
    ],
    ids=["unsorted", "row first"],
)
def test_a_wrong_place_gets_a_small_input(bug, mistake):
    code = CARTS.replace(*bug) + "print(one)\nprint(two)"
    result, found = check(code, ENTRIES["2018-13"].load().examples[1].make())
    assert result.kind == "wrong"
    assert len(result.counterexample.data) < 400
    assert mistake in [each.id for each in found.mistakes]


def test_a_mistake_that_fits_the_first_runs_by_chance_is_not_named():
    code = CARTS.replace("cart[0].imag, cart[0].real", "cart[0].real, cart[0].imag")
    result, found = check(code + "print(one)\nprint(two)", generated("2018-13", 9))
    assert result.kind == "wrong"
    assert not {"not-sorted", "all-at-once"} & {each.id for each in found.mistakes}


def test_a_puzzle_with_one_part():
    text = ENTRIES["2021-25"].load().examples[0].make()
    result, _ = check(CUCUMBERS, text)
    assert (statuses(result), result.own_input.text) == (
        ["right"],
        "On your own input, part 1 is right.",
    )
    result, found = check(CUCUMBERS.replace("moved or after", "after"), text)
    assert (statuses(result), [mistake.id for mistake in found.mistakes]) == (
        ["wrong"],
        ["one-herd"],
    )


@pytest.mark.parametrize(
    ("show", "kind"),
    [
        ("print(steps * 9)", "wrong"),
        ("print(height, steps * 9)", "unclear"),
        ("print(height * width)", "crashed"),
    ],
    ids=["alone", "after another", "a figure of the input"],
)
def test_a_far_off_number_is_judged_if_it_is_the_only_one_and_else_asked_about(show, kind):
    code = CUCUMBERS.replace('print("Merry Christmas:", steps)', show)
    assert check(code, ENTRIES["2021-25"].load().examples[0].make())[0].kind == kind


def test_a_slip_in_the_remainder_is_named():
    run = gridscope.Run(text := generated("2023-14", 40), part=2)
    answer = run.state(4 * (10**9 - 1)).figures["load"]
    found = finish(diagnose(finish(solving(text)), 2, answer))
    assert "remainder-off-by-one" in [match.mistake.id for match in found.matches]


def compared(text, part, log):
    judge = judge_for(finish(solving(text)), part)
    finish(judge.feed(log))
    return finish(judge.result()).difference


def test_a_log_may_count_turns_of_several_steps():
    run = gridscope.Run(text := generated("2023-14", 12), part=2)
    frames = [f"After {spin} cycles:\n{run.state(4 * spin)}\n" for spin in range(9)]
    assert compared(text, 2, "\n".join(frames)) is None
    frames[6] = frames[6].replace("O", ".", 1)
    assert compared(text, 2, "\n".join(frames)).step == 24


def test_a_log_may_draw_every_robot_alike():
    run = gridscope.Run(text := generated("2024-14", 500))
    as_hashes = str.maketrans("123456789.", "######### ")
    frames = [f"second {n}\n{run.state(n).text.translate(as_hashes)}\n" for n in range(7)]
    assert compared(text, 1, "\n".join(frames)) is None
    frames[5] = frames[5].replace("#", " ", 1)
    assert compared(text, 1, "\n".join(frames)).step == 5


def test_a_short_real_input_gets_the_time_of_a_real_one():
    def seconds(size):
        text = generated("2018-15", size)
        return Investigation(finish(solving(text)), text.encode()).own_request.seconds

    assert (seconds(9), seconds(32)) == (SMALL_SECONDS, OWN_SECONDS)


def test_a_slip_in_part_1_of_large_inputs_leaves_part_2_right_and_fits_no_mistake_by_chance():
    code = """
import re
from collections import Counter
from math import prod
robots = [[*map(int, re.findall(r"-?\\d+", line))] for line in open(0)]
def at(t, axis): return [(r[axis] + t * r[axis + 2]) % (101 + 2 * axis) for r in robots]
places = [(x, y) for x, y in zip(at(100, 0), at(100, 1)) if y != 51 and (x != 50 or y > 51)]
print("Part 1:", prod(Counter((x >= 50, y > 51) for x, y in places).values()))
x, y = (max(range(101 + 2 * a), key=lambda t: max(Counter(at(t, a)).values())) for a in (0, 1))
print("Part 2:", next(t for t in range(x, 10403, 101) if t % 103 == y))
"""
    result, found = check(code, generated("2024-14", 500))
    assert (statuses(result), found.mistakes) == (["wrong", "right"], [])
