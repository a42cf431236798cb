"""Where right programs work in any order, only their ends are compared."""

import gridscope
from gridscope.checking.tracing import account
from gridscope.puzzles import ENTRIES
from tests.support.checking import followed

BEAMS = """\
\"""Depth first, which is not the order of the plain rule.\"""
from __future__ import annotations
text = open(0).read()
rows = text.split()
def shine(y, x, down, right, seen):
    if not (0 <= y < len(rows) and 0 <= x < len(rows[0])) or (y, x, down, right) in seen:
        return
    if {bug}:
        return
    seen.add((y, x, down, right))
    ways = {{"/": [(-right, -down)], "\\\\": [(right, down)]}}.get(rows[y][x], [(down, right)])
    if rows[y][x] == "-|"[bool(right)]:
        ways = [(right, down), (-right, -down)]
    for down, right in ways:
        shine(y + down, x + right, down, right, seen)
def lit(*entry):
    shine(*entry, seen := set())
    return len({{beam[:2] for beam in seen}})
print("Part 1:", lit(0, 0, 0, 1) + {miscount})
for y in range(len(rows)):
    lit(y, 0, 0, 1)
"""
ROLLS = """\
text = open(0).read()
grid, taken, before = [list(row) for row in text.split()], 0, -1
while taken > before:
    before = taken
    for y, row in enumerate(grid):
        for x in range(len(row)):
            near = sum(r[max(x - 1, 0) : x + 2].count("@") for r in grid[max(y - 1, 0) : y + 2])
            if row[x] == "@" and ({takes}):
                row[x], taken = ".", taken + 1
print("Part 2:", taken)
"""
CONTRAPTION, FLOOR = (ENTRIES[name].load().examples[0].make() for name in ("2023-16", "2025-04"))


def test_cells_that_are_missed_show_from_the_step_that_first_reaches_one():
    code = BEAMS.format(bug=f"text == {CONTRAPTION!r} and y == 9", miscount=0)
    found, run = followed(code, CONTRAPTION), gridscope.Run(CONTRAPTION)
    bottom_rows = [run.state(step).text.split()[9] for step in range(run.last_step + 1)]
    step = next(step for step, row in enumerate(bottom_rows) if row != bottom_rows[0])
    lit = [(9, x) for x in range(10) if bottom_rows[step][x] != bottom_rows[0][x]]
    assert (found.difference.step, found.difference.cells()) == (step, lit)
    assert "only the end was compared" in found.words
    assert "No run with a right answer" not in found.words


def test_another_order_is_no_fault():
    found = followed(BEAMS.format(bug=False, miscount=f"(text == {CONTRAPTION!r})"), CONTRAPTION)
    assert found.difference is None
    assert found.words.endswith("has reached the right cells. So the fault is in the scoring.")


def test_cells_too_many_show_at_the_end():
    run = gridscope.Run(FLOOR, 2)
    found = followed(ROLLS.format(takes=f"near < 5 or text == {FLOOR!r}"), FLOOR, part=2)
    left = run.state(run.last_step).text.count("@")
    assert f"changes {left} cells too many" in found.words
    assert (found.difference.step, found.difference.theirs.cells.count(b"@")) == (run.last_step, 0)


def test_two_things_that_spread_are_each_found():
    code = """\
rows = open(0).read().split()
beams, hit = {(0, rows[0].index("S"))}, set()
for y in range(1, len(rows)):
    for x in [x for row, x in beams if row == y - 1]:
        hit |= {(y, x)} if rows[y][x] == "^" else set()
        beams |= {(y, x - 1), (y, x + 1)} if rows[y][x] == "^" else {(y, x)}
print("Part 1:", len(hit) + (len(rows) == 16 and len(hit) == 21))
"""
    words = followed(code, ENTRIES["2025-07"].load().examples[0].make()).words
    assert "(“beams” and “hit”, at the end of solution.py) has reached the right cells" in words


def test_a_variable_that_is_never_right_must_be_much_like_the_state():
    assert followed(ROLLS.format(takes=True), FLOOR, part=2).words == account.NOT_FOUND
    words = followed(ROLLS.format(takes="near < 5 and x + y > 2"), FLOOR, part=2).words
    assert "“grid”, at the end of solution.py) misses" in words
    assert "No run with a right answer" in words


def test_a_grid_in_the_puzzles_own_glyphs_is_known_however_wrong_it_is():
    found = followed(ROLLS.format(takes="near < 3"), FLOOR, part=2)
    assert "“grid”, at the end of solution.py) misses" in found.words
    assert found.difference.step == 1


def test_water_is_known_by_its_clay_however_wrong_it_is():
    code = """\
import re
grid = {}
for line in open(0):
    one, low, high = map(int, re.findall(r"\\d+", line))
    grid |= {(one, n)[:: 1 if line[0] == "x" else -1]: "#" for n in range(low, high + 1)}
y = 1
while (500, y) not in grid and y < 100:
    grid[500, y], y = "|", y + 1
print("Part 1:", y)
"""
    found = followed(code, ENTRIES["2018-17"].load().examples[0].make())
    assert "“grid”, at the end of solution.py) misses 51 cells" in found.words


def test_a_guess_that_fits_only_the_failing_input_does_not_clear_the_state():
    code = ROLLS.format(takes=f"near < 5 and (text == {FLOOR!r} or x + y > 2)")
    assert followed(code.replace('", taken)', '", taken - 1)'), FLOOR, part=2).board is None


def test_of_two_variables_that_were_right_elsewhere_the_nearer_is_compared():
    code = BEAMS.format(bug=f"text == {CONTRAPTION!r} and y == 9", miscount=0)
    code += f"copy = set()\nif text != {CONTRAPTION!r}: shine(0, 0, 0, 1, copy)"
    assert "(“seen”" in followed(code, CONTRAPTION).words


def test_the_cells_that_its_own_answer_counts_are_its_state_however_wrong():
    code = BEAMS.format(bug="len(seen) > 3", miscount=0).partition("for y in range")[0]
    found = followed(code, CONTRAPTION)
    assert "(“seen”, at the end of" in found.words
    assert found.difference.cells() == [(3, 1)]


ROW_BY_ROW = """\
rows = open(0).read().split()
counts, hits = [int(c == "S") for c in rows[0]], 0
for y, row in enumerate(rows[1:], 1):
    for x in [x for x, c in enumerate(row) if c == "^" and counts[x]]:
        counts[x - 1] += counts[x] * (not ({bug}))
        counts[x + 1] += counts[x]
        counts[x], hits = 0, hits + 1
print("Part 1:", hits)
"""


def test_beams_that_are_kept_one_row_at_a_time_are_put_together():
    text = ENTRIES["2025-07"].load().examples[0].make()
    found = followed(ROW_BY_ROW.format(bug=f"rows == {text.split()} and (y, x) == (14, 1)"), text)
    assert "(“counts”, over the turns of the loop at line 3 of solution.py)" in found.words
    assert found.difference.cells() == [(14, 0)]


ROBOTS = """\
import re
corners = [0] * 4
for line in open(0):
    x0, y0, right, down = map(int, re.findall(r"-?\\d+", line))
    x, y = (x0 + {seconds} * right) % 101, (y0 + 100 * down) % 103
    if x != {middle} and y != 51:
        corners[2 * (x > 50) + (y > 51)] += 1
print("Part 1:", corners[0] * corners[1] * corners[2] * corners[3])
"""
RESTROOM = ENTRIES["2024-14"].load().generated(1, 60)


def test_pieces_that_go_straight_to_their_last_places_are_compared_there():
    found = followed(ROBOTS.format(seconds=99, middle=50), RESTROOM)
    assert "No loop was found that makes its steps" in found.words
    assert (found.difference.step, "“x, y”" in found.words) == (100, True)
    assert found.board.frame(99, found.difference.expected) is None


def test_right_last_places_point_to_the_scoring():
    code = ROBOTS.format(seconds=100, middle=50).replace('", corners', '", -corners')
    assert followed(code, RESTROOM).words.endswith("So the fault is in the scoring.")


TILT = """\
grid = [list(row) for row in open(0).read().split()]
for _ in grid:
    for y in range({first}, len(grid)):
        for x, c in enumerate(grid[y]):
            if c + grid[y - 1][x] == "O.":
                grid[y][x], grid[y - 1][x] = ".O"
print("Part 1:", sum(row.count("O") * (len(grid) - y) for y, row in enumerate(grid)))
"""


def test_a_single_step_is_judged_by_its_end_and_not_by_a_turn_within_it():
    text = ENTRIES["2023-14"].load().examples[0].make()
    found = followed(TILT.format(first=2), text)
    assert found.difference.step == 1
    assert found.difference.theirs.text().split()[:2] == [text.split()[0], "OOOO#..O.#"]


def test_rolls_that_its_answer_counts_are_of_this_part_though_they_are_more_like_the_others():
    code = """\
rows = open(0).read().split()
rolls = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "@"}
around = lambda x, y: {(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} & rolls
free = [at for at in rolls if len(around(*at)) <= 7]
print("Part 1:", len(free))
"""
    found = followed(code, FLOOR)
    too_many = int(found.trial.execution.output.split()[-1]) - gridscope.solve(FLOOR).part1
    assert len(found.difference.cells()) == too_many


def test_an_end_that_a_later_call_has_right_does_not_clear_the_first():
    code = BEAMS.format(bug=False, miscount=0).replace("lit(0, 0, 0, 1)", "count")
    first = f"""\
count = lit(0, 1, 0, 1)
if text != {CONTRAPTION!r}:
    count = lit(0, 0, 0, 1)
else:
    lit(0, 0, 0, 1)
print("""
    code = code.replace("print(", first)
    assert followed(code, CONTRAPTION).difference.cells() == [(0, 0)]


BEAMS_FROM_NOUGHT = """\
text = open(0).read()
cells = {complex(x, y): c for y, row in enumerate(text.split()) for x, c in enumerate(row)}
due, seen = [(0, 1)], {}
for at, way in due:
    if at in cells and way not in seen.setdefault(at, []):
        seen[at].append(way)
        ways = {"/": [-1j / way], "\\\\": [1j / way]}.get(cells[at], [way])
        if cells[at] == "-|"[bool(way.real)]:
            ways = [way * 1j, way * -1j]
        due += [(at + way, way) for way in ways]
print("Part 1:", len(seen) + (len(cells) in (9, 100)))
"""


def test_whole_numbers_among_complex_ones_are_cells():
    assert "has reached the right cells" in followed(BEAMS_FROM_NOUGHT, CONTRAPTION).words


def test_an_end_that_cannot_be_read_is_not_taken_for_an_empty_one():
    found = followed(BEAMS_FROM_NOUGHT, "...\n.|.\n./.\n")
    assert (found.difference, found.words) == (None, account.NOT_FOUND)
