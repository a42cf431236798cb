"""A program's own state is found however it is kept, and its first wrong step is exact."""

import gc
import re
import sys

import pytest

import gridscope
from gridscope.checking import sandbox
from gridscope.checking.sandbox.guest.gridscope_tracer import views
from gridscope.checking.tracing import account, trace
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from tests.support.checking import check, followed
from tests.support.inputs import LARGER, generate_warehouse
from tests.support.solutions import WAREHOUSE, WAREHOUSE_BUGS, solution

HERDS = """\
rows = open(0).read().split()
height, width = len(rows), len(rows[0])
{keep}
def moved(cells, number, herd, down, right):
    onward = lambda y, x: ((y + down) % height, (x + right) % width)
    goes = lambda at: cells[at] == herd and onward(*at) not in cells and not ({bug})
    return {{onward(*at) if goes(at) else at: c for at, c in cells.items()}}
def after(count, known={{}}):
    if not count:
        return {{(y, x): c for y, r in enumerate(rows) for x, c in enumerate(r) if c != "."}}
    if count not in known:
        known[count] = moved(moved(after(count - 1), count, ">", 0, 1), count, "v", 1, 0)
    return known[count]
def main():
    state, count = keep(after(0)), 1
    while after(count) != after(count - 1) and count < 60:
        state = keep(after(count))
        count += 1
    print("Part 1:", count)
main()
"""
GRID = "[[cells.get((y, x), '.') for x in range(width)] for y in range(height)]"
KEPT_AS = {
    "a dict": "cells",
    "rows": GRID,
    "strings": f"[''.join(row) for row in {GRID}]",
    "one text": f"'\\n'.join(''.join(row) for row in {GRID})",
    "one row": f"sum({GRID}, [])",
    "columns": f"[*zip(*{GRID})]",
    "numbers in a border": f"[[9] * (width + 2)] + [[9, *map('.>v'.index, r), 9] for r in {GRID}]",
    "complex, y up": "{complex(x, -y): c for (y, x), c in cells.items()}",
    "a set for each herd": "{h: {(x, y) for y, x in cells if cells[y, x] == h} for h in '>v'}",
    "a set for each row": "{h: [{x for y, x in cells if (y, cells[y, x]) == (row, h)}"
    " for row in range(height)] for h in '>v'}",
    "objects among None": "[[cells.get((y, x)) and Piece(0, None, cells[y, x])"
    " for x in range(-1, width)] for y in range(height)]",
    "keys as text": "{f'{x},{y}': c for (y, x), c in cells.items()}",
    "keys, with flags": "{at: sum(at) % 2 for at in cells}",
    "in a dict's attribute": f"Holder(cells={GRID})",
    "objects": "[Piece(x, y, c) for (y, x), c in cells.items()]",
    "a class for each herd": "{at: (East if c == '>' else South)() for at, c in cells.items()}",
    "a dict in each cell": "{at: {'name': 'sea cucumber', 'herd': c} for at, c in cells.items()}",
    "a pair in each cell": f"[[['sea cucumber', '.>v'.index(c)] for c in row] for row in {GRID}]",
    "keys alone": "dict.fromkeys(cells)",
    "with some that are gone": "[Piece(x, y, c) for (y, x), c in cells.items()] + [GHOST]",
    "the last of a list": "[set()] * 11 + [cells]",
    "the last of a dict": "dict(enumerate([set()] * 11 + [cells]))",
    "an object's attribute": f"Piece(0, None, {GRID})",
}
PIECE = """\
class Piece:
    def __init__(self, x, y, kind): self.x, self.y, self.kind = x, y, kind
    @property
    def pos(self): raise SystemExit("A property was called")
class Herd: pass
class East(Herd): pass
class South(Herd): pass
GHOST = Piece(-1, -1, ">")
GHOST._isRemoved = True
class Holder(dict):
    def __init__(self, cells): self.cells = cells
"""
FLOOR = ENTRIES["2021-25"].load().generated(1, 6)


def herds(kept_as="rows", bug="False"):
    return HERDS.format(keep=f"{PIECE}keep = lambda cells: {KEPT_AS[kept_as]}", bug=bug)


@pytest.mark.parametrize("kept_as", KEPT_AS)
def test_the_first_wrong_step_is_exact_however_the_state_is_kept(kept_as):
    found = followed(herds(kept_as, f"rows == {FLOOR.split()} and number == 3 and right"), FLOOR)
    assert found.difference.step == 3
    assert found.difference.expected.text() == gridscope.Run(FLOOR).state(3).text
    assert re.search("“(the last of )?state", found.words)
    assert "No run with a right answer" not in found.words


@pytest.mark.parametrize(
    ("right", "otherwise"),
    [
        ("state, count = keep(after(0)), 1", "state, count = keep(after(1)), 2"),
        (
            "        state = keep(after(count))\n        count += 1\n",
            "        half = moved(after(count - 1), count, '>', 0, 1)\n"
            "        is_done = state == keep(half)\n"
            "        state, count = keep(after(count) if is_done else half), count + is_done\n",
        ),
    ],
    ids=["one step is made before it", "each turn is half a step"],
)
def test_turns_need_not_be_the_steps(right, otherwise):
    code = herds(bug=f"rows == {FLOOR.split()} and number == 3 and right")
    assert right in code
    found = followed(code.replace(right, otherwise), FLOOR)
    assert (found.difference.step, "No run with a right answer" in found.words) == (3, False)


def test_a_generator_may_leave_its_loop_after_the_run(monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", (unraised := []).append)
    code = "def forever():\n    while True:\n        yield\nnext(kept := forever())"
    assert sandbox.run(sandbox.Program(code, {}), sandbox.Setup(), "", 100, (), trace.SURVEY).trace
    gc.collect()
    assert unraised == []


def test_the_last_turn_of_a_generator_is_seen_though_it_never_leaves_its_loop():
    main = """\
def states(state, count=0):
    while count := count + 1:
        state = keep(after(count))
        yield
run = states(keep(after(0)))
print("Part 1:", next(run), next(run), next(run), next(run), -1)
"""
    found = followed(herds().partition("def main")[0] + main, FLOOR)
    assert "until the loop ends, after step 4" in found.words


def test_a_program_that_is_never_right_is_followed_with_a_caveat():
    found = followed(herds(bug="down"), FLOOR)
    assert found.difference.step == 1
    assert "No run with a right answer" in found.words


def test_a_start_that_is_always_a_little_wrong_is_found():
    misread = ".read().replace('.', '>', 1).replace('.', 'v', 1)"
    code = herds().replace(".read()", misread).replace('", count)', '", -count)')
    found = followed(code, ENTRIES["2021-25"].load().generated(1, 20))
    assert found.difference.step == 0
    assert "look at how the input is read" in found.words


def test_right_states_and_a_wrong_answer_point_to_the_scoring():
    found = followed(herds().replace('", count)', '", count + 1)'), FLOOR)
    assert found.difference is None
    assert found.words.endswith(
        "right at every step. So the fault is in the scoring or the stopping."
    )


def test_a_state_that_is_not_in_any_variable_is_said_to_be_lost():
    code = herds(bug="number == 2").replace("keep(after(count))", "state")
    assert followed(code, FLOOR)[2:5] == (account.NOT_FOUND, None, None)


def test_a_missed_move_is_placed_and_line_breaks_among_moves_are_no_fault():
    text = generate_warehouse(12, 1500)
    run = gridscope.Run(text)
    missed = next(n for n in range(1200, 1500) if run.state(n).text != run.state(n - 1).text)
    code = solution(WAREHOUSE).replace('moves = moves.replace("\\n", "")', "done = 0")
    code = code.replace(
        "        dr, dc = STEPS[move]\n",
        f"        if move == '\\n' or number == {missed}: continue\n        dr, dc = STEPS[move]\n",
    )
    assert text.partition("\n\n")[2][:missed].count("\n") == 1
    assert followed(code, text).difference.step == missed


def test_a_loop_in_a_helper_is_followed():
    helper = herds(bug="number == 2 and down").replace("\nmain()\n", "\n")
    found = followed("import herds\nherds.main()", FLOOR, helpers={"herds.py": helper})
    assert (found.difference.step, "herds.py" in found.words) == (2, True)


def test_a_check_shows_the_step_with_its_lines_and_variables():
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"])
    result, _ = check(code, LARGER)
    found, case = result.account, result.counterexample.solved
    step, moves = found.difference.step, case.text().split()[-1]
    assert step == len(moves)  # Shrinking has left no move after the wrong one.
    assert found.look.variables["move"] == repr(moves[-1])
    assert found.look.variables["number"] == str(step - 1)
    ran = {code.split("\n")[line - 1].strip() for _, line in found.look.lines}
    assert "dr, dc = STEPS[move]" in ran
    assert "free = False" not in ran or "if free:" in ran
    assert not any(line.startswith("return") for line in ran)
    assert f"first goes wrong at move {step}." in result.text()
    right = found.difference.expected
    assert found.board.frame(step - 1, right) == right != found.board.frame(step, right)


def test_a_traced_crash_keeps_its_line_and_shows_no_frame_of_ours():
    program = sandbox.Program("for n in range(3):\n    pass\nwhile n:\n    n = 1 // (n - 2)\n")
    execution = sandbox.run(program, sandbox.Setup(), "x", 1000, plan=trace.SURVEY)
    assert execution.error.count("File") == 1
    assert '"solution.py", line 4' in execution.error
    assert list(finish(trace.read_trace(execution.trace)).loops) == [
        "solution.py:1",
        "solution.py:3",
    ]


@pytest.mark.parametrize(
    "loop",
    [
        "count = 0\n    while advance(state, count := count + 1): pass",
        "def go(state, count):\n        if not advance(state, count): return count\n"
        "        return go(state, count + 1)\n    count = go(state, 1)",
        "def go(state, counts):\n        if not advance(state, len(counts)): return\n"
        "        counts.append(0)\n        go(state, counts)\n"
        "    go(state, counts := [0])\n    count = len(counts)",
        "turns = iter(range(1, 99))\n"
        "    count = next(n for n in range(1, 99) if not advance(state, next(turns)))",
    ],
    ids=["work in the test", "recursion", "recursion with no result", "a generator"],
)
def test_a_loop_in_another_form_is_followed(loop):
    code = herds(bug=f"rows == {FLOOR.split()} and number == 3 and right").split("def main")[0]
    code += f"""
def advance(state, count):
    state[:] = keep(after(count))
    return after(count) != after(count - 1) and count < 60
def main():
    state = keep(after(0))
    {loop}
    print("Part 1:", count)
main()
"""
    assert followed(code, FLOOR).difference.step == 3


GUARD = """\
rows = open(0).read().split()
at = next(complex(row.index("^"), y) for y, row in enumerate(rows) if "^" in row)
way, seen = -1j, {at}
while 0 <= (to := at + way).real < len(rows[0]) and 0 <= to.imag < len(rows):
    at, way = (at, way * 1j) if rows[int(to.imag)][int(to.real)] == "#" else (to, way)
    seen.add(at)
print("Part 1:", len(seen) + (len(rows) == 10))
"""


def test_a_program_that_stops_within_the_last_step_is_not_blamed_for_it():
    found = followed(GUARD, ENTRIES["2024-06"].load().examples[0].make())
    assert (found.difference, found.board is not None) == (None, True)


FLOOR_TOO_LOW = """\
taken = set()
for line in open(0):
    ends = [tuple(map(int, end.split(","))) for end in line.split("->")]
    for (x0, y0), (x1, y1) in zip(ends, ends[1:]):
        xs, ys = sorted((x0, x1)), sorted((y0, y1))
        taken |= {(x, y) for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)}
lowest, grains = max(y for _, y in taken) + 2, 0
while (500, 0) not in taken:
    x, y = 500, 0
    while True:
        free = [x + side for side in (0, -1, 1) if (x + side, y + 1) not in taken]
        if y == lowest or not free:
            taken.add((x, y))
            break
        x, y = free[0], y + 1
    grains += 1
print("Part 2:", grains)
"""


def test_the_first_grain_on_a_wrong_floor_is_found():
    text = ENTRIES["2022-14"].load().examples[0].make()
    assert followed(FLOOR_TOO_LOW, text, part=2).difference.step == gridscope.solve(text).part1 + 1


SAND = """\
text, rock = open(0).read(), set()
for line in text.splitlines():
    ends = [tuple(map(int, end.split(","))) for end in line.split("->")]
    for (x0, y0), (x1, y1) in zip(ends, ends[1:]):
        xs, ys = sorted((x0, x1)), sorted((y0, y1))
        rock |= {(x, y) for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)}
bottom, taken, grains = max(y for _, y in rock), set(rock), 0
def rest(x, y):
    free = [x + side for side in (0, -1, 1) if (x + side, y + 1) not in taken]
    return rest(free[0], y + 1) if free and y <= bottom else (x, y)
while (at := rest(500, 0))[1] <= bottom and at not in taken:
    grains += 1
    taken.add((at[0], at[1] - 2 * slips(grains)))
print("Part 1:", grains)
"""
TOWER = """\
text = open(0).read()
jets, jet, tower, height = text.strip(), 0, set(), 0
SHAPES = "00 10 20 30", "10 01 11 21 12", "00 10 20 21 22", "00 01 02 03", "00 10 01 11"
def shifted(rock, across, up):
    moved = {(x + across, y + up) for x, y in rock}
    return moved if all(0 <= x < 7 and y >= 0 for x, y in moved) and not moved & tower else None
for number in range(1, 2023):
    rock = {(int(x) + 2, int(y) + height + 3) for x, y in SHAPES[(number - 1) % 5].split()}
    while True:
        rock, jet = shifted(rock, "<.>".index(jets[jet % len(jets)]) - 1, 0) or rock, jet + 1
        if not (lower := shifted(rock, 0, -1)):
            break
        rock = lower
    tower |= {(x, y + 4 * slips(number)) for x, y in rock}
    height = max(height, 1 + 4 * slips(number) + max(y for _, y in rock))
print("Part 1:", height)
"""
IMAGE = """\
text = open(0).read()
table, *rows = text.split()
outside = "."
def enhanced(rows):
    wide = [outside * (len(rows[0]) + 4)] * 2
    wide = wide + [outside * 2 + row + outside * 2 for row in rows] + wide
    def pixel(y, x):
        square = "".join(row[x : x + 3] for row in wide[y : y + 3])
        return table[int(square.replace(".", "0").replace("#", "1"), 2)]
    return ["".join(pixel(y, x) for x in range(len(wide[0]) - 2)) for y in range(len(wide) - 2)]
for number in (1, 2):
    rows, outside = enhanced(rows), table[511 * (outside == "#")]
    if slips(number):
        rows[3] = rows[3][:3] + ".#"[rows[3][3] == "."] + rows[3][4:]
print("Part 1:", "".join(rows).count("#"))
"""


@pytest.mark.parametrize(
    ("puzzle", "size", "code", "step"),
    [("2022-14", 20, SAND, 5), ("2022-17", 40, TOWER, 7), ("2021-20", 8, IMAGE, 2)],
    ids=["a heap among rock", "a tower with y up", "a grid that grows on ground that blinks"],
)
def test_a_state_that_starts_empty_or_grows_is_followed(puzzle, size, code, step):
    text = ENTRIES[puzzle].load().generated(1, size)
    slips = f"slips = lambda number: number == {step} and text == {text!r}\n"
    found = followed(slips + code, text)
    assert found.difference.step == step
    assert "No run with a right answer" not in found.words


SAND_THAT_GOES_ON = """\
text, taken = open(0).read(), set()
for line in text.splitlines():
    ends = [tuple(map(int, end.split(","))) for end in line.split("->")]
    for (x0, y0), (x1, y1) in zip(ends, ends[1:]):
        xs, ys = sorted((x0, x1)), sorted((y0, y1))
        taken |= {(x, y) for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)}
lowest, rocks, spills = max(y for _, y in taken), len(taken), False
def dropped(x=500, y=0):
    free = [x + side for side in (0, -1, 1) if (x + side, y + 1) not in taken]
    return dropped(free[0], y + 1) if free and y <= lowest else (x, y)
while not spills:
    grain = dropped()
    if grain[1] > lowest:
        break
    taken.add(grain)
taken |= {(x, lowest + 2) for x in range(1000)}
while (500, 0) not in taken:
    taken.add(dropped())
print("Part 2:", len(taken) - 1000 - rocks + (text.count("->") == 5))
"""


def test_a_loop_that_ends_with_the_first_part_is_not_blamed_in_the_second():
    found = followed(SAND_THAT_GOES_ON, ENTRIES["2022-14"].load().examples[0].make(), part=2)
    assert (found.difference, found.board is not None) == (None, True)


OCTOPUSES_THAT_NEVER_REACH_NINE = """\
grid = [[*map(int, row)] for row in open(0).read().split()]
for step in range(100):
    grid = [[(level + 1) % 9 for level in row] for row in grid]
print("Part 1:", step)
"""


def test_one_of_our_glyphs_is_not_taken_for_another_on_a_guess():
    text = ENTRIES["2021-11"].load().examples[0].make()
    assert followed(OCTOPUSES_THAT_NEVER_REACH_NINE, text).difference.step == 1


def test_a_tail_that_goes_the_wrong_way_is_not_turned_to_fit():
    code = """\
head = tail = 0j
for line in open(0):
    for _ in range(int(line[2:])):
        head += 1j ** "RDLU".index(line[0])
        if abs(gap := head - tail) >= 2:
            tail -= complex(*((n > 0) - (n < 0) for n in (gap.real, gap.imag)))
print("Part 1:", -1)
"""
    assert followed(code, ENTRIES["2022-09"].load().examples[0].make()).difference.step == 2


def test_a_loop_that_draws_a_line_is_not_taken_for_the_walk():
    code = """\
rows, drawn = open(0).read().split(), set()
for y in range(40, 60):
    drawn.add((y, 30))
print("Part 1:", -1)
"""
    assert followed(code, ENTRIES["2024-06"].load().examples[0].make()).board is None


ELVES_TWICE = """\
text = open(0).read()
def spread(elves, number):
    wishes = {}
    for elf in elves:
        ways = ([-1j, 1j, -1, 1] * 2)[number % 4 :][:4]
        free = [way for way in ways if not elves & {elf + way * (1 + n * 1j) for n in (-1, 0, 1)}]
        wishes.setdefault(elf + (free[0] if 0 < len(free) < 4 else 0), []).append(elf)
    return {at for wish, who in wishes.items() for at in (who if who[1:] else [wish])}
rows = enumerate(text.split())
first = second = {complex(x, y) for y, row in rows for x, c in enumerate(row) if c == "#"}
for number in range(10):
    first = spread(first, number + (number == 2))
for number in range(10):
    second = spread(second, number)
xs, ys = [elf.real for elf in second], [elf.imag for elf in second]
area = int((max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1))
print("Part 1:", area - len(second) + (len(second) == 22))
"""


def test_a_right_run_does_not_clear_another_that_goes_wrong():
    words = followed(ELVES_TWICE, ENTRIES["2022-23"].load().examples[0].make()).words
    assert "another run, in the loop at line 11" in words


def test_the_tracer_and_its_reader_take_the_same_labels_for_ground():
    assert views.GROUND_LABELS == trace.GROUND_LABELS


def test_to_leave_within_a_turn_on_finding_a_cycle_is_no_wrong_step():
    code = """\
rows = start = tuple(open(0).read().split())
def spun(rows):
    for _ in range(4):
        parts = ("".join(column)[::-1].split("#") for column in zip(*rows))
        rows = tuple("#".join("".join(sorted(run)) for run in runs) for runs in parts)
    return rows
seen = [rows]
while True:
    after = spun(rows)
    if after in seen or (start == TEXT and len(seen) == 3):
        break
    seen.append(rows := after)
first = seen.index(after) if after in seen else 0
last = seen[first + (10**9 - first) % (len(seen) - first)]
print("Part 2:", sum(row.count("O") * (len(last) - y) for y, row in enumerate(last)))
"""
    text = ENTRIES["2023-14"].load().examples[0].make()
    found = followed(code.replace("TEXT", repr(tuple(text.split()))), text, part=2)
    assert found.difference is None
    assert "right at every tilt until the loop ends" in found.words


def test_a_cave_that_is_widened_on_the_left_is_followed_no_further():
    code = (
        SAND.partition("def rest")[0]
        + """\
left = min(x for x, _ in rock) - 30
cave = {(x - left, y): "#" for x, y in rock}
for grains in range(10**4):
    x, y = 500 - left, 0
    while y <= bottom and (ways := [to for to in (x, x - 1, x + 1) if (to, y + 1) not in cave]):
        x, y = ways[0], y + 1
    if y > bottom:
        break
    cave[x, y] = "o"
    if len(rock) == 20 and grains == 5:
        cave, left = {(x + 1, y): c for (x, y), c in cave.items()}, left - 1
print("Part 1:", grains + (len(rock) == 20))
"""
    )
    found = followed(code, ENTRIES["2022-14"].load().examples[0].make())
    assert found.difference is None
    assert "right as far as it could be followed, which is to grain 5" in found.words


def test_to_leave_when_the_blizzards_have_come_round_is_no_wrong_step():
    code = """\
rows = open(0).read().split()
height, width = len(rows) - 2, len(rows[0]) - 2
WAYS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
def winds(time):
    return {
        ((y - 1 + time * WAYS[c][0]) % height + 1, (x - 1 + time * WAYS[c][1]) % width + 1)
        for y, row in enumerate(rows) for x, c in enumerate(row) if c in WAYS
    }
history = [winds(0)]
while True:
    if len(history) % height == len(history) % width == 0:
        break
    history.append(winds(len(history)))
print("Part 1:", -1)
"""
    found = followed(code, ENTRIES["2022-24"].load().examples[0].make())
    assert (found.difference, "after minute 11" in found.words) == (None, True)


def test_a_walker_that_misses_its_last_move_is_shown_there():
    code = """\
import re
rows, path = open(0).read().rstrip().split("\\n\\n")
lines = enumerate(rows.split("\\n"))
tiles = {complex(x, y): c for y, line in lines for x, c in enumerate(line) if c != " "}
at, way = complex(rows.index(".")), 1
stretches = re.findall(r"(\\d+)(.?)", path)
for number, (count, turn) in enumerate(stretches, 1):
    for _ in range(int(count)):
        if (to := at + way) not in tiles:
            while to - way in tiles:
                to -= way
        if tiles[to] == "#" or number == len(stretches):
            break
        at = to
    way *= {"R": 1j, "L": -1j, "": 1}[turn]
print("Part 1:", -1)
"""
    text = ENTRIES["2022-22"].load().examples[0].make().rstrip() + "L1\n"
    assert followed(code, text).difference.step == gridscope.Run(text).last_step


def test_a_step_that_is_finished_after_its_loop_is_left_is_not_wrong():
    main = """\
state, count = keep(after(0)), 1
while after(count) != after(count - 1):
    while True:
        is_last = after(count + 1) == after(count) or (count == 2 and rows == FLOOR)
        state, count = keep({} if is_last else after(count)), count + 1
        if is_last:
            break
    state = keep(after(count - 1))
print("Part 1:", count + (rows == FLOOR))
"""
    code = herds().partition("def main")[0] + main.replace("FLOOR", str(FLOOR.split()))
    found = followed(code, FLOOR)
    assert (found.difference, "as far as it could be followed" in found.words) == (None, True)


def test_a_loop_that_its_own_turn_enters_again_keeps_its_count():
    code = """\
rows, moves = open(0).read().split("\\n\\n")
grid = {complex(x, y): c for y, row in enumerate(rows.split()) for x, c in enumerate(row)}
def push(at, moves):
    for move in moves:
        to = at + 1j ** ">v<^".index(move)
        if grid[to] == "O":
            push(to, move)
        if grid[to] == ".":
            grid[to], grid[at], at = grid[at], ".", to
push(next(at for at in grid if grid[at] == "@"), moves.replace("\\n", ""))
print("Part 1:", -1)
"""
    assert "right at every move" in followed(code, LARGER).words


def test_a_last_step_that_differs_in_any_right_run_is_not_blamed():
    code = GUARD.replace(
        "while 0 <= (to := at + way).real < len(rows[0]) and 0 <= to.imag < len(rows):\n",
        "while True:\n"
        "    if not (0 <= (to := at + way).real < len(rows[0]) and 0 <= to.imag < len(rows)):\n"
        "        at = to if len(seen) < 50 else at\n"
        "        break\n",
    )
    found = followed(code, ENTRIES["2024-06"].load().examples[0].make())
    assert (found.difference, "That one was not compared" in found.words) == (None, True)
