"""A program that gets no input right is read in the plain way, and not in the luckiest."""

from textwrap import indent

import pytest

import gridscope
from gridscope.puzzles import ENTRIES
from tests.checking.test_tracing import ELVES_TWICE, GUARD, SAND, SAND_THAT_GOES_ON, TOWER
from tests.support.checking import followed
from tests.support.inputs import LARGER


def example(puzzle):
    return ENTRIES[puzzle].load().examples[0].make()


OCTOPUSES = """\
grid = [[*map(int, row)] for row in open(0).read().split()]
for row in grid:
    row.insert(0, None)
grid.insert(0, [None] * 11)
flashes = 0
for step in range(100):
    due = [(y, x) for y in range(1, 11) for x in range(1, 11)]
    for y, x in due:
        if 0 < y < 11 and 0 < x < 11:
            grid[y][x] += 1
            if grid[y][x] == 10:
                due += [(y + down, x + right) for down in (-1, 0, 1) for right in (-1, 0)]
    grid = [[level and level * (level < 10) for level in row] for row in grid]
print("Part 1:", -1)
"""


def test_a_loop_that_adds_a_border_is_not_taken_for_the_steps():
    found = followed(OCTOPUSES, example("2021-11"))
    assert (found.difference.step, "line 6" in found.words) == (2, True)  # The first flash.


ROPE = """\
knots = [[0, 0], [0, 0]]
for line in open(0):
    for _ in range(int(line[2:])):
        knots[0][line[0] in "UD"] += {head}
        gaps = [a - b for a, b in zip(*knots)]
        if abs(gaps[0]) > 1 or abs({gap}) > 1:
            knots[1] = [at + (gap > 0) - (gap < 0) for at, gap in zip(knots[1], gaps)]
print("Part 1:", -1)
"""


@pytest.mark.parametrize(
    ("head", "gap", "step"),
    [
        ('1 if line[0] in "RU" else -1', "knots[0][1] + knots[1][1]", 7),
        ('1 if line[0] in "RU" else -2', "gaps[1]", 9),
    ],
    ids=["the tail", "the head"],
)
def test_a_piece_that_goes_wrong_is_kept_beside_one_that_does_not(head, gap, step):
    text = "R 4\nU 2\nR 1\nU 1\nL 3\n"
    assert followed(ROPE.format(head=head, gap=gap), text).difference.step == step


def test_a_grid_must_draw_the_robot_right_though_a_variable_has_it_right():
    code = """\
rows, moves = open(0).read().split("\\n\\n")
grid = {complex(x, y): c for y, row in enumerate(rows.split()) for x, c in enumerate(row)}
(robot,) = (at for at in grid if grid[at] == "@")
for move in moves.replace("\\n", ""):
    end = robot + (way := 1j ** ">v<^".index(move))
    while grid[end] == "O":
        end += way
    if grid[end] != "#":
        grid[end], grid[robot], robot = "O", ".", robot + way
        grid[robot] = "." if move == ">" else "@"
print("Part 1:", -1)
"""
    run, moves = gridscope.Run(LARGER), "".join(LARGER.split("\n\n")[1].split())
    is_made = [run.state(n).text != run.state(n + 1).text for n in range(40)]
    step = 1 + next(n for n in range(40) if moves[n] == ">" and is_made[n])
    assert followed(code, LARGER).difference.step == step


@pytest.mark.parametrize("misread", ['c != "#"', 'c == "#" and x % 3'], ids=["inverted", "in part"])
def test_a_start_that_is_far_from_right_is_still_known(misread):
    code = ELVES_TWICE.replace('c == "#"', misread).replace("area - len", "-area - len")
    assert followed(code, ENTRIES["2022-23"].load().generated(1, 20)).difference.step == 0


def test_rocks_that_are_mostly_missing_are_a_wrong_start():
    code = SAND.replace("set(rock), 0", "{at for at in rock if at[0] % 3 == 2}, 0")
    code = code.replace("free and y <= bottom", "free and y < bottom").replace('", gr', '", -gr')
    assert followed(f"slips = lambda _: 0\n{code}", example("2022-14")).difference.step == 0


def test_a_loop_that_never_starts_is_named():
    text = example("2024-06")
    code = GUARD.replace("while ", f"while rows != {text.split()} and ")
    found = followed(code, text)
    assert (found.difference, "makes none on this one" in found.words) == (None, True)


def test_a_flood_is_not_held_to_the_order_in_which_grains_fall():
    code = (
        SAND.partition("def rest")[0]
        + """\
due = [(500, 0)]
for x, y in due:
    if (x, y) not in taken and y < bottom + 3:
        taken.add((x, y))
        due += [(x + side, y + 1) for side in (-1, 0, 1)]
print("Part 2:", len(taken - rock))
"""
    )
    assert followed(code, example("2022-14"), part=2).difference is None


def test_a_second_part_that_goes_on_from_the_first_has_not_misread_its_rocks():
    code = SAND_THAT_GOES_ON.replace("y <= lowest else", "y <= lowest + spills else")
    code = code.replace("taken |= {(x, lowest + 2) for x in range(1000)}", "spills = True")
    text = example("2022-14")
    assert followed(code, text, part=2).difference.step == gridscope.solve(text).part1 + 1


def test_a_mark_that_is_only_wiped_is_not_taken_for_the_guard():
    code = """\
plan = [list(row) for row in open(0).read().split()]
y, x = next((y, row.index("^")) for y, row in enumerate(plan) if "^" in row)
down, right = -1, 0
while True:
    to_y, to_x = y + down, x + right
    if not (0 <= to_y < len(plan) and 0 <= to_x < len(plan[0])):
        plan[y][x] = "X"
        break
    if plan[y + down][x + right] == "#":
        down, right = right, -down
    else:
        plan[y][x], y, x = "X", y + down, x + right
print("Part 1:", -1)
"""
    found = followed(code, example("2024-06"))
    assert (found.difference, found.board is not None) == (None, True)


@pytest.mark.parametrize(("turns", "first"), [(1, "(2, 3)"), (3, "(0, 1), (1, 1)")])
def test_a_search_is_not_blamed_for_its_queue(turns, first):
    code = """\
rows = open(0).read().split()
height, width = len(rows) - 2, len(rows[0]) - 2
WAYS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
winds = [(c, (y, x)) for y, row in enumerate(rows) for x, c in enumerate(row) if c in WAYS]
queue = [(0, 1)]
for turn in range(12 * TURNS):
    queue = [(turn + 2, 3)] if turn else [FIRST]
    if turn % TURNS == 0:
        winds = [
            (c, ((y + WAYS[c][0] - 1) % height + 1, (x + WAYS[c][1] - 1) % width + 1))
            for c, (y, x) in winds
        ]
print("Part 1:", -1)
"""
    found = followed(code.replace("TURNS", str(turns)).replace("FIRST", first), example("2022-24"))
    assert (found.difference, "“winds”" in found.words) == (None, True)


@pytest.mark.parametrize(
    ("right", "wrong", "step"),
    [("> 1 or", "> 0 or", 1), ("[0, 0]]", "[1, 0]]", 0)],
    ids=["on the head", "from the start"],
)
def test_a_tail_that_is_nothing_like_ours_is_found_by_the_head(right, wrong, step):
    code = ROPE.format(head='1 if line[0] in "RU" else -1', gap="gaps[1]")
    assert followed(code.replace(right, wrong), "R 4\nU 2\n").difference.step == step


def test_a_piece_that_was_not_found_is_named_though_it_does_not_move_on_this_input():
    code = ROPE.format(head='1 if line[0] in "RU" else -1', gap=0).replace("> 1 or", "> 99 or")
    assert followed(code, "L 2\n").difference.step == 2
    code = code.replace("[[0, 0], [0, 0]]", "[[0, 0], range(2)]")
    assert "not found to hold these, which change too" in followed(code, "L 1\n").words


def test_a_herd_that_is_misread_is_found_by_the_other():
    code = """\
cells = {(y, x): c for y, row in enumerate(open(0).read().split()) for x, c in enumerate(row)}
height, width = (n + 1 for n in max(cells))
east, south = {at for at in cells if cells[at] == ">"}, {at for at in cells if cells[at] != "v"}
def moved(herd, down, right):
    onward = {(y, x): ((y + down) % height, (x + right) % width) for y, x in herd}
    return {at if onward[at] in east | south else onward[at] for at in herd}
for step in range(5):
    east = moved(east, 0, 1)
    south = moved(south, 1, 0)
print("Part 1:", -1)
"""
    assert followed(code, example("2021-25")).difference.step == 0


def test_a_loop_that_starts_after_the_answer_is_printed_did_not_make_it():
    code = """\
text = open(0).read()
def run(steps, lit_glyphs):
    rows = enumerate(text.split())
    lit = {(y, x) for y, row in rows for x, c in enumerate(row) if c in lit_glyphs}
    board = [(y, x) for y, row in enumerate(text.split()) for x in range(len(row))]
    near = lambda y, x: sum((y + a, x + b) in lit for a in (-1, 0, 1) for b in (-1, 0, 1))
    for step in range(steps):
        lit = {at for at in board if near(*at) == 3 or (near(*at) == 4 and at in lit)}
run(3, ".")
print("Part 1:", 123456)
run(5, "#")
"""
    assert followed(code, ENTRIES["2015-18"].load().generated(1, 12)).difference.step == 0


def test_a_level_that_is_never_ours_is_not_taken_for_one_that_is():
    code = OCTOPUSES.replace("(-1, 0)]", "(-1, 0, 1)]").replace("== 10", "== 11")
    code = code.replace("level < 10", "level < 11")
    assert followed(code, example("2021-11")).difference.step == 2


def test_a_trail_that_starts_in_the_wrong_place_is_found_by_the_head():
    code = ROPE.format(head='1 if line[0] in "RU" else -1', gap="gaps[1]")
    code = "seen = {(0, 1)}\n" + code.replace("print(", "        seen.add(tuple(knots[1]))\nprint(")
    found = followed(code, "R 4\nU 2\n")
    assert (found.difference.step, "“seen”" in found.words) == (0, True)


def test_a_trail_is_not_taken_for_the_tail_that_leaves_it():
    code = ROPE.format(head='1 if line[0] in "RU" else -1', gap="gaps[1]")
    code = code.replace("knots = [[0, 0], [0, 0]]", "head, tail, seen = [0, 0], [1, 0], {(0, 0)}")
    code = code.replace("knots[0]", "head").replace("knots[1]", "tail")
    code = code.replace("*knots", "head, tail")
    code = code.replace("print", "            seen.add(tuple(tail))\nprint")
    assert followed(code, "R 4\nU 2\n").difference.step == 0


def test_a_tail_that_stops_for_good_is_not_dropped():
    code = ROPE.format(head='1 if line[0] in "RU" else -1', gap="gaps[1]")
    code = code.replace("if abs(gaps[0]) > 1 or abs(gaps[1]) > 1", "if next(made) < 8 and is_far()")
    code = code.replace("knots = [[0, 0], [0, 0]]", "knots = [[0, 0], [0, 0], *[[9, 9]] * 3]")
    code = code.replace("*knots", "*knots[:2]")
    start = "made, is_far = iter(range(9999)), lambda: max(map(abs, gaps)) > 1\n"
    assert followed(start + code, "R 12\n").difference.step == 9


def test_the_short_rope_is_not_held_to_the_long_one():
    code = """\
ropes = short, long = [0j] * 2, [0j] * 10
for line in open(0):
    for _ in range(int(line[2:])):
        for rope in ropes:
            rope[0] += 1j ** "RDLU".index(line[0])
            for n in range(1, len(rope)):
                if abs(gap := rope[n - 1] - rope[n]) >= 2 and (n < 9 or not gap.imag):
                    rope[n] += complex(*((d > 0) - (d < 0) for d in (gap.real, gap.imag)))
print("Part 2:", -1)
"""
    assert followed(code, "R 11\n", part=2).difference is None


LOST_GUARD = """\
rows = open(0).read().split()
at = next(complex(row.index("^"), y) for y, row in enumerate(rows) if "^" in row)
way, left = -1j, 300
while left and 0 <= (to := at + way).real < len(rows[0]) and 0 <= to.imag < len(rows):
    at, way = (at, way * 1j) if rows[int(to.imag)][int(to.real)] == "#" else (to, way)
    left -= 1
print("Part 1:", -1)
"""


def test_the_cell_ahead_of_the_guard_is_not_taken_for_the_guard():
    code = LOST_GUARD.replace("(to := at + way).real", "to.real")
    code = code.replace("-1j, 300", "-1j, 300\nto = at + 1j")
    code = code.replace("left -= 1", "left, to = left - 1, at + way")
    assert followed(code, example("2024-06")).difference.step == 1


def test_a_loop_that_lifts_the_robot_is_not_taken_for_the_first_of_two_runs():
    code = """\
rows, moves = open(0).read().split("\\n\\n")
grid = {complex(x, y): c for y, row in enumerate(rows.split()) for x, c in enumerate(row)}
for at in [at for at in grid if grid[at] == "@"]:
    robot, grid[at] = at, "."
for number, move in enumerate(moves.replace("\\n", "")):
    end = robot + (way := 1j ** ">v<^".index(move))
    while grid[end] == "O":
        end += way
    if grid[end] != "#" and number != 20:
        grid[end], robot = "O", robot + way
        grid[robot] = "."
print("Part 1:", -1)
"""
    run = gridscope.Run(LARGER)
    assert run.state(20).text != run.state(21).text
    assert followed(code, LARGER).difference.step == 21


def test_a_guard_that_starts_beside_ours_is_not_shifted_to_fit():
    code = LOST_GUARD.replace('row.index("^"), y)', 'row.index("^") + 1, y)')
    assert followed(code, example("2024-06")).difference.step == 0


def test_a_guard_that_skips_a_cell_is_not_taken_for_one_that_leaps():
    is_clear = 'way == 1 and rows[int(to.imag)][int(to.real) + 1 :][:1] == "."'
    code = LOST_GUARD.replace("else (to, way)", f"else (to + ({is_clear}), way)")
    run = gridscope.Run(text := example("2024-06"))
    places = [run.state(n).text.index("^") for n in range(30)]
    step = next(n for n in range(1, 30) if places[n] == places[n - 1] + 1)
    assert followed(code, text).difference.step == step


def test_a_tail_may_be_the_end_of_its_own_history():
    code = """\
head, path = 0j, [0j]
def toward(head, tail):
    across, down = ((gap > 0) - (gap < 0) for gap in ((head - tail).real, (head - tail).imag))
    return 0j if across < 0 else tail + complex(across, down)
for line in open(0):
    for _ in range(int(line[2:])):
        head += 1j ** "RDLU".index(line[0])
        path.append(toward(head, path[-1]) if abs(head - path[-1]) >= 2 else path[-1])
print("Part 1:", -1)
"""
    assert followed(code, "R 4\nL 3\n").difference.step == 7


def test_a_shaft_that_is_too_wide_is_not_shifted_to_fit():
    code = "slips = lambda _: 0\n" + TOWER.replace("x < 7", "x < 8").replace('", he', '", -he')
    assert followed(code, ">>>>><>><<<<><>><<<>><<\n").difference.step == 1


def test_a_guard_that_starts_far_from_ours_is_known_by_its_walk():
    code = LOST_GUARD.replace('row.index("^"), y)', "len(row) - 1, len(rows) - 1)")
    assert followed(code, example("2024-06")).difference.step == 0


def test_a_trail_that_lags_does_not_hide_the_step_at_which_the_guard_strays():
    code = LOST_GUARD.replace("left = -1j, 300", "left, path = -1j, 300, []")
    code = code.replace("    at, way =", "    path.append(at)\n    at, way =")
    code = code.replace("else (to, way)", "else (to - 1j * (way == 1j), way)")
    run = gridscope.Run(text := example("2024-06"))
    places = [run.state(n).text.index("^") for n in range(30)]
    step = next(n for n in range(1, 30) if places[n] > places[n - 1] + 1)
    assert followed(code, text).difference.step == step


def test_a_tower_that_is_counted_from_its_top_is_known_by_the_sizes_of_its_rocks():
    code = TOWER.replace("2023", "30").replace("set(), 0", "set(), 0\ntop = set()")
    code = code.replace("    while", "    tower = {(x, height - y) for x, y in top}\n    while")
    code = code.replace("print(", "    top, tower = {(x, height - y) for x, y in tower}, 0\nprint(")
    assert followed(f"slips = lambda n: n == 4\n{code}", example("2022-17")).difference.step == 4


def test_a_robot_that_was_only_seen_on_the_diagonal_may_have_its_column_first():
    code = """\
rows, moves = open(0).read().split("\\n\\n")
grid = {complex(x, y): c for y, row in enumerate(rows.split()) for x, c in enumerate(row)}
(robot,) = (at for at in grid if grid[at] == "@")
for move in moves:
    robot += 2 + 2j
print("Part 1:", -1)
"""
    assert followed(code, "#####\n#.@.#\n#.O.#\n#####\n\n<v\n").difference.step == 1


def test_one_kind_of_cell_is_not_hidden_by_another_that_takes_its_place():
    code = """\
def after(rows):
    def near(y, x, c):
        return sum(row[max(x - 1, 0) : x + 2].count(c) for row in rows[max(y - 1, 0) : y + 2])
    def cell(y, x, c):
        if c == "#":
            return "#" if near(y, x, "#") > 1 and near(y, x, "|") else "."
        return "|#"[near(y, x, "#") > 3] if c == "|" else ".|"[near(y, x, "|") > 2]
    return ["".join(cell(y, x, c) for x, c in enumerate(row)) for y, row in enumerate(rows)]
area = after(open(0).read().split())
for _ in range(9):
    area = after(area)
print("Part 1:", -1)
"""
    assert followed(code, example("2018-18")).difference.step == 1


def test_a_run_on_its_own_example_is_not_taken_for_a_wrong_start():
    head, _, walk = LOST_GUARD.replace("way * 1j", "-way").partition("\n")
    code = f"{head}\nfor rows in ['. . . . . . . . ^'.split(), rows]:\n{indent(walk, '    ')}"
    assert followed(code, example("2024-06")).difference.step == 7


def test_a_rope_that_is_first_run_on_an_example_is_followed_on_the_input():
    walk = ROPE.format(head='1 if line[0] in "RU" else -1', gap=0).replace("open(0)", "lines")
    code = f"for lines in ['U 3', 'L 3'], [*open(0)]:\n{indent(walk, '    ')}"
    assert followed(code, "R 1\nU 2\n").difference.step == 3


SEATS = """\
rows = open(0).read().split()
def near(y, x):
    return sum(row[max(x - 1, 0) : x + 2].count("#") for row in rows[max(y - 1, 0) : y + 2])
def after(y, x, seat):
    return "#" if {fills} and not near(y, x) else "L" if seat == "#" and near(y, x) > 4 else seat
for _ in range(20):
    rows = ["".join(after(y, x, c) for x, c in enumerate(row)) for y, row in enumerate(rows)]
print("Part 1:", -1)
"""


@pytest.mark.parametrize("fills", ['seat == "."', 'seat == "L" and y == 0 and x < 4'])
def test_a_first_step_that_moves_few_of_the_right_pieces_is_still_the_first(fills):
    assert followed(SEATS.format(fills=fills), example("2020-11")).difference.step == 1


def test_a_grid_is_compared_though_the_robot_has_its_column_first():
    code = """\
rows, moves = open(0).read().split("\\n\\n")
grid = [list(row) for row in rows.split()]
robot = next((row.index("@"), y) for y, row in enumerate(grid) if "@" in row)
for move in moves.replace("\\n", ""):
    (x, y), way = robot, 1j ** ">v<^".index(move)
    if grid[y + int(way.imag)][x + int(way.real)] == ".":
        grid[y][x], robot = ".", (x + int(way.real), y + int(way.imag))
        grid[1][1] = "@"
print("Part 1:", -1)
"""
    text = "#######\n#.....#\n#...@.#\n#.O...#\n#######\n\n<v<\n"
    assert followed(code, text).difference.step == 1


def test_the_first_part_is_not_taken_for_a_second_whose_head_goes_wrong():
    code = """\
moves = [(1j ** "RULD".index(line[0]), int(line[2:])) for line in open(0)]
def pulled(knot, by):
    gap = by - knot
    way = complex((gap.real > 0) - (gap.real < 0), (gap.imag > 0) - (gap.imag < 0))
    return knot + way * (abs(gap) >= 2)
one = other = 0j
for way, steps in moves:
    for _ in range(steps):
        one += way
        other = pulled(other, one)
rope = [0j] * 10
for way, steps in moves:
    for _ in range(steps):
        rope[0] = rope[1] + way
        rope[1:] = [pulled(knot, by) for knot, by in zip(rope[1:], rope)]
print("Part 2:", -1)
"""
    assert followed(code, "R 4\nU 4\n", part=2).difference.step == 2


def test_a_rope_that_comes_back_to_its_start_is_not_finished_by_the_next_run():
    code = ROPE.format(head='1 if line[0] != "D" else -1', gap="gaps[1]").rpartition("print")[0]
    code = f"lines = list(open(0))\ndef run():\n{indent(code, ' ')}run()\nrun()\n"
    found = followed(code.replace("in open(0)", "in lines") + "print('Part 1:', -1)", "R 1\nL 1\n")
    assert found.difference.step == 2


DUEL = """\
rows = open(0).read().split()
units = {{(y, x): c for y, row in enumerate(rows) for x, c in enumerate(row) if c in "EG"}}
walls = {{(y, x) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}}
health = dict.fromkeys(units, 200)
def beside(y, x):
    return [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]
def foes(at, side):
    return [each for each in beside(*at) if units.get(each, side) != side]
def first_step(at):
    ring, seen = {{at: None}}, {{at}}
    while ring and not (ends := [each for each in ring if foes(each, units[at])]):
        steps = [(to, ring[each] or to) for each in ring for to in beside(*each)]
        free = [each for each in steps if each[0] not in seen and each[0] not in units]
        ring = dict(sorted((each for each in free if each[0] not in walls), reverse=True))
        seen.update(ring)
    return (ring and ring[min(ends)]) or at
def fight():
    due = sorted(units)
    for at in filter(None, due):
        to = first_step(at)
        units[to], health[to] = units.pop(at), health.pop(at)
        if foe := min(foes(to, units[to]), key=health.get, default=None):
            health[foe] -= {power}
            if health[foe] <= 0:
                del units[foe]
                due[:] = [each if each != foe else None for each in due]
while len(set(units.values())) > 1:
    fight()
print("Part 1:", -1)
"""


def test_a_death_that_comes_too_soon_is_a_wrong_step():
    text = "#########\n#G.....E#\n#########\n"
    assert followed(DUEL.format(power=4), text).difference.step == 52


def test_hit_points_are_not_cleared_by_right_moves():
    found = followed(DUEL.format(power=3), example("2018-15"))
    assert (found.difference, "hit points" in found.words) == (None, True)
