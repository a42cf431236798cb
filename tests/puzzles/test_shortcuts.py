"""Every shortcut gives the whole outcome of the plain rule, on inputs unlike any real one."""

from dataclasses import replace
from random import Random

import pytest

from gridscope.model.paste import InputError
from gridscope.model.problem import Problem
from gridscope.model.puzzle import Shortcuts
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from gridscope.reader import read
from gridscope.solved import Solved, solving


def grid(random, glyphs, side=12, one=""):
    """With each glyph as common or as rare as chance has it."""
    height, width = random.randint(1, side), random.randint(1, side)
    cells = random.choices(glyphs, [random.random() + 0.05 for _ in glyphs], k=height * width)
    for glyph in one:
        cells[random.randrange(len(cells))] = glyph
    return "\n".join("".join(cells[at : at + width]) for at in range(0, len(cells), width))


def some(random, glyphs, most):
    return "".join(random.choices(glyphs, k=random.randint(1, most)))


def lines(random, line, most):
    return "\n".join(line() for _ in range(random.randint(1, most)))


def generated(random, puzzle, size):
    return ENTRIES[puzzle].load().generated(random.randrange(10**6), size)


def valley(random):
    rows = [f"#{row}#" for row in grid(random, "<>^v......", 7).split()]
    inner = len(rows[0]) - 2
    top, bottom = (("#" * random.randint(1, inner) + ".").ljust(inner + 2, "#") for _ in "tb")
    return "\n".join([top, *rows, bottom])


def tracks(random):
    if random.random() < 0.3:
        return grid(random, "<>^v|-/\\++ ", one=">")
    text = generated(random, "2018-13", random.randint(5, 12))
    carts = {"-": "-" * 20 + "<>", "|": "|" * 20 + "^v"}
    return "".join(random.choice(carts.get(glyph, glyph)) for glyph in text)


def clay(random):
    def vein():
        x, y, length = random.randint(490, 505), random.randint(1, 16), random.randint(0, 9)
        return random.choice([f"x={x}, y={y}..{y + length}", f"y={y}, x={x}..{x + length}"])

    return lines(random, vein, 25)


def rock(random):
    def path():
        x, y = random.randint(490, 510), random.randint(0, 14)
        right, down = random.randint(-7, 7), random.randint(0, 4)
        return f"{x},{y + down} -> {x},{y} -> {x + right},{y}"

    return lines(random, path, 8)


def walk(random):
    board = generated(random, "2022-22", 3).split("\n\n")[0]
    board = random.choice([board, grid(random, "..# "), ".#..\n....\n" * 3])
    numbers = [f"{random.choice((0, 1, 3, 9, 64, 170))}{some(random, 'LR', 2)}" for _ in range(30)]
    return f"{board}\n\n{''.join(numbers)}7"


def robots(random):
    width, height, second = random.randint(1, 30), random.randint(1, 30), random.randrange(99)
    share, text = random.random(), ""
    for _ in range(random.choice((5, 100, 120))):
        part = 3 if random.random() < share else 1
        x, y = (random.randint(0, (side - 1) // part) + side // 2 for side in (width, height))
        dx, dy = random.randint(-200, 200), random.randint(-9, 9)
        text += f"p={(x - dx * second) % width},{(y - dy * second) % height} v={dx},{dy}\n"
    return text, {"width": width, "height": height}


ODD = {
    "2015-18": lambda r: (grid(r, "#."), {"steps": r.randint(1, 9)}),
    "2018-13": tracks,
    "2018-15": lambda r: grid(r, "EG##" + "." * 12, 7, one="EG"),
    "2018-17": clay,
    "2018-18": lambda r: grid(r, "|#."),
    "2020-11": lambda r: grid(r, "LL#.", 16),
    "2021-11": lambda r: grid(r, "0123456789", 5),
    "2021-20": lambda r: f"{(some(r, '#.', 900) * 512)[:512]}\n\n{grid(r, '#.')}",
    "2021-25": lambda r: grid(r, ">v.", 8),
    "2022-09": lambda r: lines(r, lambda: f"{r.choice('RLUD')} {r.randrange(15)}", 40),
    "2022-14": rock,
    "2022-17": lambda r: some(r, "<>", r.choice((4, 60, 300))),
    "2022-22": walk,
    "2022-24": valley,
    "2023-14": lambda r: grid(r, "O#.O.", 20),
    "2023-16": lambda r: grid(r, "/\\|-...", 8),
    "2024-06": lambda r: grid(r, "#....", 14, one="^"),
    "2024-14": robots,
    "2024-15": lambda r: f"{grid(r, '#OO....', one='@')}\n\n{some(r, '<>^v', 300)}",
    "2025-04": lambda r: grid(r, "@@."),
    "2025-07": lambda r: grid(r, "^..", one="S"),
}


def compare(puzzle, seed):
    """Whether the seed gave a legal input."""
    made = ODD[puzzle](Random(seed))
    problem = Problem(puzzle, made) if isinstance(made, str) else Problem(puzzle, *made)
    try:
        reading = read(problem)
    except InputError:
        return False
    plain = replace(reading.puzzle, shortcuts=Shortcuts())
    expected = Solved(reading, finish(plain.outcomes(reading.given, reading.params)))
    for part, outcome in expected.outcomes.items():
        if outcome.found:
            expected = finish(expected.with_run(part, outcome.found.shown, is_chosen=False))
    assert finish(solving(problem)).outcomes == expected.outcomes, problem
    # Blanks after each line leave it to the careful reader.
    careful = read(problem._replace(text=problem.text.replace("\n", " \n")))
    assert plain.shape.write(careful.given) == plain.shape.write(reading.given)
    assert careful.notes == reading.notes
    return True


@pytest.mark.parametrize("puzzle", ODD)
def test_fast_outcomes_equal_plain_ones_on_odd_inputs(puzzle):
    assert sum(compare(puzzle, seed) for seed in range(12)) >= 6


def test_patience_holds_for_a_puzzle_with_shortcuts():
    problem = Problem("2021-25", ">...v\n....v")
    assert finish(solving(problem)).answer(1) == 4
    assert finish(solving(problem, patience=2)).answer(1) is None


def test_a_fight_passes_the_limit_on_searching_where_the_plain_one_does(monkeypatch):
    for module in ("rules", "shortcuts"):
        monkeypatch.setattr(f"gridscope.puzzles.combat.{module}.MOST_SEARCHED", 40)
    assert sum(compare("2018-15", seed) for seed in range(60)) >= 30


def test_beams_that_need_too_much_memory_are_left_to_the_survey(monkeypatch):
    for name, value in (("_MOST_BITS", 200), ("_LEGS_PER_SLICE", 1)):
        monkeypatch.setattr(f"gridscope.puzzles.beams.shortcuts.{name}", value)
    assert sum(compare("2023-16", seed) for seed in range(12)) >= 6
