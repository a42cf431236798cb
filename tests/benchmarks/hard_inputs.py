"""For each puzzle, inputs at its limits that are meant to make it work as long as they can."""

from random import Random

from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves.samples import solid
from tests.support.inputs import blocked_pyramid, generate_warehouse


def noise(glyphs, height, width=None):
    random = Random(0)
    return ["".join(random.choices(glyphs, k=width or height)) for _ in range(height)]


def grid(glyphs, height, width=None):
    return "\n".join(noise(glyphs, height, width))


def valley(height, width):
    rows = (f"#<{row}>#" for row in noise("<<>>^^vv.", height, width - 2))
    return "\n".join(["#." + "#" * width, *rows, "#" * width + ".#"])


def _generated(puzzle, size):
    return ENTRIES[puzzle].load().generated(0, size)


def _loops():
    return "\n".join(["/>" + "-" * 497 + "\\", "\\" + "-" * 498 + "/"] * 250)


def _duel():
    rows = ["EG"[row > 49] * 2 + "." * 98 for row in range(100)]
    return "\n".join(row[::-1] if "G" in row else row for row in rows)


def _basin():
    sides = [f"x={x}, y=2..3999" for x in (1, 999)]
    posts = [f"x={x}, y={y}..{y + 40}" for x in range(5, 999, 10) for y in range(9, 3950, 45)]
    return "\n".join([*sides, "y=3999, x=1..999", *posts])


def _robots():
    return "\n".join(f"p={n % 101},{n % 103} v={n % 199 - 99},{n % 97}" for n in range(5000))


# Puzzle, description, and how to make it; then any parameters.
HARD_INPUTS = (
    ("2015-18", "500×500 for 10,000 steps", lambda: grid("#.", 500), ("steps", 10_000)),
    ("2018-13", "250 carts that never meet", _loops),
    ("2018-15", "200 units in far corners of 100×100", _duel),
    ("2018-17", "a basin of 1,000×4,000 with 8,800 posts", _basin),
    ("2018-18", "150×150 at random", lambda: grid("|#...", 150)),
    ("2020-11", "500×500, nearly all seats", lambda: grid("L" * 30 + ".", 500)),
    ("2021-11", "500×20 at random", lambda: grid("0123456789", 500, 20)),
    (
        "2021-20",
        "2,000×125 at random",
        lambda: f"#{grid('#.', 1, 510)}.\n\n{grid('#.', 2000, 125)}",
    ),
    ("2021-25", "500×500, too thin to jam", lambda: grid(">v" + "." * 12, 500)),
    ("2022-09", "250,000 moves round 1,900×1,900", lambda: "R 1900\nD 1900\nL 1900\nU 1900\n" * 32),
    ("2022-14", "a shelf 500 deep and 1,500 wide", lambda: "0,500 -> 1500,500"),
    ("2022-17", "49,999 jets at random", lambda: grid("<>", 1, 49_999)),
    ("2022-22", "490,000 steps over edges", lambda: " .\n...\n .\n .\n\n" + "9R" * 49_000 + "9"),
    ("2022-23", "2,000×2, full", lambda: solid(2000, 2)),
    ("2022-23", "2,000×125, full", lambda: solid(2000, 125)),
    ("2022-23", "500×500, full", lambda: solid(500, 500)),
    ("2022-24", "40×1,000", lambda: valley(38, 998)),
    ("2023-14", "300×300 with few cubes", lambda: grid("#" + "O" * 10 + "." * 20, 300)),
    ("2023-16", "300×300, all devices", lambda: "." + grid("/\\|-|-.", 300)[1:]),
    ("2024-06", "300×300 with a long walk", lambda: _generated("2024-06", 300)),
    ("2024-14", "5,000 robots and no picture", _robots),
    ("2024-15", "1,000×1,000 with 2,000,000 moves", lambda: generate_warehouse(1000, 2_000_000)),
    (
        "2024-15",
        "a blocked pyramid of 490,000 boxes, pushed 2,000,000 times",
        lambda: blocked_pyramid(990, "\n".join(["^" * 1000] * 2000)),
    ),
    ("2025-04", "41 ribbons, 2,000 long", lambda: "".join(g * 2000 + "\n" for g in "@@." * 41)),
    (
        "2025-07",
        "1,000×250, half splitters",
        lambda: "." * 125 + "S" + "." * 124 + "\n" + grid("^.", 999, 250),
    ),
)
