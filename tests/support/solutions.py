"""Solutions as users write them: right ones in many shapes, and bugs to plant in them."""

WAREHOUSE = """\
{read}
top, moves = text.split("\\n\\n")
moves = moves.replace("\\n", "")
STEPS = {{"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}}

def play(rows):
    grid = {{(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}}
    robot = next(at for at in grid if grid[at] == "@")
    for number, move in enumerate(moves):
        dr, dc = STEPS[move]
        todo, free = [robot], True
        for r, c in todo:
            ahead = (r + dr, c + dc)
            if grid[ahead] == "#":
                free = False
            elif grid[ahead] != "." and ahead not in todo:
                todo.append(ahead)
                if dr and grid[ahead] in "[]":
                    todo.append((ahead[0], ahead[1] + (1 if grid[ahead] == "[" else -1)))
        if free:
            old = dict.fromkeys(todo)
            for at in todo:
                old[at], grid[at] = grid[at], "."
            for r, c in todo:
                grid[r + dr, c + dc] = old[r, c]
            robot = (robot[0] + dr, robot[1] + dc)
    return sum(100 * r + c for (r, c), x in grid.items() if x in "O[")

one = play(top.split())
wide = top.replace("#", "##").replace(".", "..").replace("O", "[]").replace("@", "@.")
two = play(wide.split())
{show}
"""

ELVES = """\
from collections import Counter
{read}
elves = {{(r, c) for r, row in enumerate(text.split()) for c, x in enumerate(row) if x == "#"}}
order = [(-1, 0), (1, 0), (0, -1), (0, 1)]
AROUND = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
two = 0
while True:
    two += 1
    wishes = {{}}
    for r, c in elves:
        seen = [(dr, dc) for dr, dc in AROUND if (r + dr, c + dc) in elves]
        for dr, dc in order if seen else ():
            if not any(sr == dr if dr else sc == dc for sr, sc in seen):
                wishes[r, c] = (r + dr, c + dc)
                break
    demand = Counter(wishes.values())
    after = {{wishes[e] if demand[wishes.get(e)] == 1 else e for e in elves}}
    if after == elves:
        break
    elves = after
    order = order[1:] + order[:1]
    if two == 10:
        rs, cs = zip(*elves)
        one = (max(rs) - min(rs) + 1) * (max(cs) - min(cs) + 1) - len(elves)
{show}
"""

READS = {
    "fixed path": 'text = open("inputs/day15.txt").read()',
    "beside the file": (
        "from pathlib import Path\n"
        'text = (Path(__file__).parent.parent / "data" / "15.in").read_text()'
    ),
    "stdin": "import sys\ntext = sys.stdin.read()",
    "stdin bytes": "import sys\ntext = sys.stdin.buffer.read().decode()",
    "descriptor": "text = open(0).read()",
    "fileinput": 'import fileinput\ntext = "".join(fileinput.input())',
    "argv": "import sys\ntext = open(sys.argv[1]).read()",
    "argparse": (
        "import argparse\nparser = argparse.ArgumentParser()\n"
        'parser.add_argument("--input", default="in.txt")\n'
        "text = open(parser.parse_args().input).read()"
    ),
    "aocd": "from aocd import data as text",
    "aocd puzzle": "from aocd.models import Puzzle\ntext = Puzzle(2024, 15).input_data",
    "own loader": (
        "import os\n"
        "def load(day):\n"
        '    path = os.path.join(os.path.dirname(__file__), "cache", f"{day}.txt")\n'
        '    assert os.path.exists(path), "would download"\n'
        "    return open(path).read()\n"
        'if __name__ == "__main__":\n'
        "    text = load(15)"
    ),
}

SHOWS = {
    "bare": "print(one)\nprint(two)",
    "labelled": 'print("Part 1:", one)\nprint("Part 2:", two)',
    "words": 'print(f"answer 1 is {one}, answer 2 is {two}")',
    "tuple": "print((one, two))",
    "reversed": "print(two)\nprint(one)",
    "headings": 'print(f"--- Part One ---\\n{one:,}\\n--- Part Two ---\\n{two:,}")',
    "in words": 'print(f"GPS sum: {one}\\nWide GPS sum: {two}")',
    "example first": 'print(f"Part 1: 10092\\nPart 2: 9021\\nPart 1: {one}\\nPart 2: {two}")',
    "among noise": (
        "import random\n"
        'print("Day 15, 2024", "#.#.#", "example part 1: 10092", sep="\\n")\n'
        'print(f"\\x1b[1mp1\\x1b[0m = {one} ({random.random():.3f}s)")\n'
        'print(f"Part 2 took {random.randint(1, 99)} ms", len(text), "bytes")\n'
        'print("p2 =", two)'
    ),
    "first only": "print(one)",
    "second only": "print(two)",
    "second, mislabelled": 'print("Part 1:", two)',
    "comma": 'print(f"{one},{two}")',
    "slash": 'print(f"{one}/{two}")',
    "spaced thousands": 'print(f"{one:,}\\n{two:,}".replace(",", " "))',
    "then waits": 'print(one, two)\ninput("Press Enter")',
    "first, second unwritten": 'print(one)\nprint("Part 2: TODO,", text.count("#"), "cells")',
    "second, under both headings": (
        'print("Part 1\\nlines:", text.count("\\n"), "\\nPart 2")\nprint(two)'
    ),
    "second, with a count": "print(len(text))\nprint(two)",
}

WAREHOUSE_BUGS = {
    "first line only": ('moves.replace("\\n", "")', "moves.split()[0]"),
    "follows one half": ('if dr and grid[ahead] in "[]"', 'if dr and grid[ahead] == "["'),
    "at most three boxes": ("if free:", "if free and len(todo) < 9:"),
    "only the last cell can block": (
        'if grid[ahead] == "#":\n                free = False\n            elif grid[ahead] != "."',
        'free = grid[ahead] != "#"\n            if grid[ahead] not in ".#"',
    ),
    "no spreading downward": (
        "if free:",
        "if free and not (dr == 1 and len({c for r, c in todo}) > 3):",
    ),
    "a diamond jams": (
        'elif grid[ahead] != "." and ahead not in todo:',
        'elif ahead in todo and grid[r, c] == "[" == grid[r, c - 2] != grid[ahead]:\n'
        "                free = False\n"
        '            elif grid[ahead] != "." and ahead not in todo:',
    ),
    "scores the right half": ('x in "O["', 'x in "O]"'),
    "a long line jams": ("if free:", "if free and not (dc and len(todo) > 8):"),
}

ELF_BUGS = {
    "off by one": ("if after == elves:\n", "if after == elves:\n        two -= 1\n"),
    "turns backwards": ("order[1:] + order[:1]", "order[-1:] + order[:-1]"),
    "blind to one corner": ("if r or c]", "if (r or c) and (r, c) != (1, 1)]"),
    "horizontal collisions merge": (
        "if demand[wishes.get(e)] == 1 else",
        "if demand[wishes.get(e)] == 1 or wishes.get(e, (None,))[0] == e[0] else",
    ),
    "blocked vanish": (
        "                break\n",
        "                break\n        else:\n"
        "            wishes[r, c] = None if seen else (r, c)\n"
        "    elves = {e for e in elves if wishes[e]}\n"
        "    wishes = {e: w for e, w in wishes.items() if w and w != e}\n",
    ),
    "nine rounds": ("two == 10", "two == 9"),
}


def solution(template, read="stdin", show="labelled", bug=None):
    code = template.format(read=READS[read], show=SHOWS[show])
    if bug:
        assert code.count(bug[0]) == 1
        code = code.replace(*bug)
    return code


# A simulation that is in no catalogue. It counts columns first.
ANT = """\
rows = open("input.txt").read().split()
black = set()
for y, row in enumerate(rows):
    black |= {complex(x, y) for x, cell in enumerate(row) if cell == "%"}
ant, heading = 2 + 2j, -1j

for turn in range(400):
    heading *= -1j if ant in black else 1j
    black ^= {ant}
    ant += heading
print(len(black))
"""
ANT_INPUT = "%%%%.\n%....\n..%..\n"
