"""What the walk over the catalogue cannot know of the rope."""

from random import Random

import pytest

import gridscope
from gridscope.model.grid import Frame, Rect
from gridscope.puzzles.rope import LARGER_EXAMPLE
from tests.support.printed import verdict_on

WAYS = {"R": 1, "L": -1, "U": -1j, "D": 1j}


def ropes(text, length):
    """After each move, with the number of its line."""
    knots = [0j] * length
    for number, (letter, cells) in enumerate(map(str.split, text.splitlines())):
        for _ in range(int(cells)):
            knots[0] += WAYS[letter]
            for n in range(1, length):
                if abs(gap := knots[n - 1] - knots[n]) >= 2:
                    knots[n] += complex(*((x > 0) - (x < 0) for x in (gap.real, gap.imag)))
            yield number, [(int(knot.imag), int(knot.real)) for knot in knots]


@pytest.mark.parametrize("letters", ["RLUD", "UD", "RL", "RU"])
def test_answers_agree_with_a_reference(letters):
    random = Random(letters)
    for _ in range(15):
        text = "".join(f"{random.choice(letters)} {random.randrange(25)}\n" for _ in range(12))
        solution = gridscope.solve(text)
        visited = [len({(0, 0), *(rope[-1] for _, rope in ropes(text, n))}) for n in (2, 10)]
        assert [solution.part1, solution.part2] == visited
        run = gridscope.Run(text, 2)
        assert run.state(run.last_step).figures["cells visited"] == visited[1]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("R 4\nU -2\n", "Stray '-'", 2),
        ("R 4\nU 2\nL\n", "stops early", 3),
        ("R 999999999\n", "too long", None),
        ("R 3000\nU 3000\n", "ranges over 3,001 × 3,001", None),
    ],
)
def test_bad_input(text, cause, line):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(text)
    assert caught.value.line == line


@pytest.mark.parametrize("glyphs", ["H123456789", "H12345678T", "##########"])
@pytest.mark.parametrize("each_line", [False, True])
def test_a_log_needs_no_trail_and_may_end_with_the_trail_alone(glyphs, each_line):
    window, steps = Rect(-15, -11, 6, 15), list(ropes(LARGER_EXAMPLE, 10))
    shown = dict(steps).values() if each_line else [rope for _, rope in steps]
    frames = [Frame.drawn(window, [*zip(rope, glyphs, strict=True)][::-1]) for rope in shown]
    frames.append(Frame.drawn(window, [*((rope[-1], "#") for _, rope in steps), ((0, 0), "s")]))
    assert verdict_on("2022-09", LARGER_EXAMPLE, 2, frames).difference is None
    frames[5] = frames[5].painted([((-15, 14), glyphs[3])])
    assert "wrong frame is at line 117 " in verdict_on("2022-09", LARGER_EXAMPLE, 2, frames).summary


def test_a_step_says_who_follows():
    assert (
        "the head goes up, and 1 knot follows" in gridscope.Run("R 1\nU 2\n").state(3).explanation
    )
