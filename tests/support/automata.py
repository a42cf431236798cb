"""Grids as dicts of cells, for slow and obvious references of the puzzles that count neighbours."""

from itertools import product

WAYS = [way for way in product((-1, 0, 1), repeat=2) if any(way)]


def random_grid(random, glyphs, longest=9):
    """Of any shape, down to one cell."""
    height, width = random.randint(1, longest), random.randint(1, longest)
    text = "".join("".join(random.choices(glyphs, k=width)) + "\n" for _ in range(height))
    return text, {(y, x): c for y, row in enumerate(text.split()) for x, c in enumerate(row)}


def around(grid, cell):
    return [grid.get((cell[0] + down, cell[1] + right)) for down, right in WAYS]


def count(grid, glyph):
    return [*grid.values()].count(glyph)
