"""Both puzzles in the most literal way, sharing nothing with the product."""

from collections import Counter

STEPS = {"^": -1j, "v": 1j, "<": -1, ">": 1}
WIDE = {"#": "##", "O": "[]", ".": "..", "@": "@."}


def warehouse_states(text, part):
    """The map after each move, as a dict from column + row·i to glyph. It changes in place."""
    top, _, moves = text.partition("\n\n")
    if part == 2 and "[" not in top:
        top = "".join(WIDE.get(glyph, glyph) for glyph in top)
    rows = top.split()
    grid = {x + y * 1j: glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    robot = next(at for at in grid if grid[at] == "@")
    yield grid
    for step in (STEPS[move] for move in "".join(moves.split())):
        moving, size = {robot}, 0
        while size != len(moving):
            size = len(moving)
            moving |= {at + step for at in moving if grid.get(at + step, "#") in "O[]"}
            moving |= {at + {"[": 1, "]": -1}.get(grid[at], 0) for at in moving}
        if all(grid.get(at + step, "#") != "#" for at in moving):
            grid.update(dict.fromkeys(moving, ".") | {at + step: grid[at] for at in moving})
            robot += step
        yield grid


def warehouse_score(grid):
    return int(sum(100 * at.imag + at.real for at in grid if grid[at] in "O["))


def warehouse_text(grid):
    rows = {}
    for at, glyph in grid.items():
        rows.setdefault(at.imag, []).append(glyph)
    return "\n".join(map("".join, rows.values()))


def warehouse_answer(text, part):
    *_, last = warehouse_states(text, part)
    return warehouse_score(last)


def elf_states(text):
    """The elves after each round, without end, as sets of (row, column)."""
    elves = {(y, x) for y, row in enumerate(text.split()) for x, c in enumerate(row) if c == "#"}
    order = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    around = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
    while True:
        yield elves
        wishes = {}
        for y, x in elves:
            seen = [(dy, dx) for dy, dx in around if (y + dy, x + dx) in elves]
            for dy, dx in order if seen else ():
                if not any(sy == dy if dy else sx == dx for sy, sx in seen):
                    wishes[y, x] = (y + dy, x + dx)
                    break
        demand = Counter(wishes.values())
        elves = {wishes[elf] if demand[wishes.get(elf)] == 1 else elf for elf in elves}
        order = order[1:] + order[:1]


def elf_text(elves):
    ys, xs = zip(*elves, strict=True)
    return "\n".join(
        "".join(".#"[(y, x) in elves] for x in range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1)
    )


def elf_answers(text):
    part1 = part2 = before = None
    for number, elves in enumerate(elf_states(text)):
        if number == 10:
            part1 = elf_text(elves).count(".")
        if elves == before:
            part2 = part2 or number
        if part1 is not None and part2:
            return part1, part2
        before = elves
    raise AssertionError
