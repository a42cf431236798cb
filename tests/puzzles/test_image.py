from random import Random

import pytest

import gridscope
from gridscope.puzzles.image import EXAMPLE, PUZZLE
from tests.support.logs import verdict

BLINKING = PUZZLE.generated(3, 12)
RULE, *IMAGE = BLINKING.split()


def padded(rows, margin, glyph="."):
    blank = [glyph * (len(rows[0]) + 2 * margin)] * margin
    return [*blank, *(glyph * margin + row + glyph * margin for row in rows), *blank]


def inner_step(rule, rows):
    def pixel(y, x):
        block = "".join(row[x : x + 3] for row in rows[y : y + 3])
        return rule[int(block.replace("#", "1").replace(".", "0"), 2)]

    return ["".join(pixel(y, x) for x in range(len(rows[0]) - 2)) for y in range(len(rows) - 2)]


@pytest.mark.parametrize("ends", ["#.", "..", ".#"])
@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 7), (6, 2)])
def test_any_shape_agrees_with_a_reference(ends, height, width):
    random, rule = Random(width), ends[0] + RULE[1:-1] + ends[1]
    rows = ["".join(random.choices("#.", k=width)) for _ in range(height)]
    lit = "".join(inner_step(rule, inner_step(rule, padded(rows, 4)))).count("#")
    assert gridscope.solve("\n".join([rule, "", *rows])).part1 == lit


def test_a_background_that_stays_lit_has_no_count():
    solution = gridscope.solve("#" * 512 + "\n\n.")
    assert (solution.part1, solution.part2) == (None, None)
    assert "no end to the lit pixels" in solution.notes[0]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (BLINKING[1:], "has 511 characters", 1),
        ("#" + BLINKING, "has 513 characters", 1),
        (BLINKING[:9] + "x" + BLINKING[10:], "Stray 'x'", 1),
        (BLINKING[:-2], "cut short", 14),
    ],
    ids=range(4),
)
def test_bad_input(text, cause, line):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(text)
    assert caught.value.line == line


def test_only_a_rule_tells_it_from_elves():
    assert gridscope.solve(EXAMPLE.replace("\n\n", "\n")).part1 == 35
    for width in (64, 512):
        assert gridscope.solve(("#".ljust(width, ".") + "\n") * 9).puzzle == "2022-23"


def growing(margin, blinks=True):
    rows = padded(IMAGE, margin)
    for step in range(9):
        yield rows
        rows = inner_step(RULE, padded(rows, 2, ".#"[step % 2 * blinks]))


def with_a_false_rim():
    rows = padded(IMAGE, 20)
    for _ in range(9):
        yield [row[7:] for row in rows[:-3]]
        rows = inner_step(RULE, padded(rows, 1))


def log_of(frames):
    return "\n\n".join(map("\n".join, frames)) + "\n"


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("glyphs", ["#.", "10"])
@pytest.mark.parametrize("frames", [[*growing(0)], [*growing(6)], [*with_a_false_rim()]])
def test_any_margin_passes(frames, glyphs, first):
    log = log_of(frames[first:]).translate(str.maketrans("#.", glyphs))
    assert f"No wrong frame among {9 - first}" in verdict(BLINKING, 2, log).summary


def test_a_dark_background_shows_in_step_2():
    assert verdict(BLINKING, 2, log_of(growing(0, blinks=False))).difference.step == 2
