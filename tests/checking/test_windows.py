"""Logs through windows of their own choice: a right one is never blamed."""

from contextlib import suppress

import pytest

from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.model.grid import Rect
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.puzzles import rocks, sand, water
from gridscope.solved import solving


def compared(text, grids, part=1, between="\n\n"):
    judge = judge_for(finish(solving(Problem("", text))), part)
    finish(judge.feed(between.join("\n".join(rows) for rows in grids)))
    return finish(judge.result())


def states(text, steps, rules=None, part=1, window=None):
    solved = finish(solving(Problem("", text)))
    run = (rules or solved.puzzle.rules)(solved.setup(part))
    for step in steps:
        while run.steps < step:
            run.advance()
        if isinstance(run, rocks.Shaft):
            cells = run.shaft.decode().translate(dict.fromkeys(b"XJIO", "#"))
            yield [cells[at : at + 9] for at in range(0, 9 * (run.top + 3), 9)][::-1]
        else:
            yield solved.puzzle.shape.text_of(run.frame().cut(window or run.rect)).split("\n")


def mistaken(module, name):
    return next(each for each in module.MISTAKES if each.id == name).variants[0].rules


STYLES = {
    "plain": lambda rows: rows,
    "labelled": lambda rows: [f"{n} {row}" for n, row in enumerate(rows)],
    "blank ground": lambda rows: [row.replace(".", " ") for row in rows],
    "spaced": lambda rows: [" ".join(row) for row in rows],
    "upside down": lambda rows: rows[::-1],
    "blocks": lambda rows: [row.replace("#", "█") for row in rows],
    "no sides": lambda rows: [row[1:-1] for row in rows],
}
RUNS = {
    "water": (water, range(20), Rect(0, 490, 16, 510)),
    "sand": (sand, range(25), Rect(0, 493, 10, 505)),
    "rocks": (rocks, range(30), None),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("run", RUNS)
def test_a_right_log_passes_in_each_style(run, style):
    module, steps, window = RUNS[run]
    grids = map(STYLES[style], states(module.EXAMPLE, steps, window=window))
    difference, summary = compared(module.EXAMPLE, grids)
    assert difference is None, summary


@pytest.mark.parametrize("run", RUNS)
def test_frames_with_no_gap_between_are_not_blamed(run):
    module, steps, window = RUNS[run]
    grids = [[row for row in rows if row.strip("|.")] for rows in states(module.EXAMPLE, steps[9:])]
    grids = grids if module is rocks else states(module.EXAMPLE, steps[9:], window=window)
    with suppress(LogError):
        assert compared(module.EXAMPLE, grids, between="\n").difference is None


@pytest.mark.parametrize("top", [None, 20, 5])
def test_a_tall_tower_or_its_top_rows_pass(top):
    grids = [rows[:top] for rows in states(rocks.EXAMPLE, (9, 50, 2022, 2500))]
    assert compared(rocks.EXAMPLE, grids, part=2).difference is None


def test_wrong_top_rows_cannot_be_judged():
    grids = states(rocks.EXAMPLE, (100, 200), mistaken(rocks, "corner-upside-down"))
    with pytest.raises(LogError, match="cannot be judged"):
        compared(rocks.EXAMPLE, [rows[:20] for rows in grids])


def test_a_whole_tower_shows_its_first_wrong_rock():
    rules = mistaken(rocks, "line-break-as-jet")
    pairs = zip(*(states(rocks.EXAMPLE, range(99), r) for r in (None, rules)), strict=True)
    first = next(step for step, (ours, theirs) in enumerate(pairs) if ours != theirs)
    assert compared(rocks.EXAMPLE, states(rocks.EXAMPLE, [300], rules)).difference.step == first


def test_sand_is_held_to_its_order_and_either_part_may_be_in_the_log():
    cave = sand.PUZZLE.generated(0, 12)
    right, wrong = ([*states(cave, range(20), r)] for r in (None, mistaken(sand, "right-first")))
    step = compared(cave, wrong).difference.step
    assert right[step] != wrong[step]
    both = [*states(sand.EXAMPLE, [24]), *states(sand.EXAMPLE, [93], part=2)]
    assert [compared(sand.EXAMPLE, both, part).difference for part in (1, 2)] == [None, None]


def test_stray_water_is_found_through_a_window_deep_down():
    text = water.PUZZLE.generated(0, 300)
    (rows,) = states(text, [9999], window=Rect(150, 450, 220, 560))
    assert "is the right end state" in compared(text, [rows]).summary
    column = rows[30].index(".")
    rows[30] = rows[30].replace(".", "|", 1)
    assert compared(text, [rows]).difference.cells() == [(180, 450 + column)]


def test_misread_clay_is_named():
    grids = states(water.EXAMPLE, [0], mistaken(water, "range-end"))
    assert "Its clay is not that of this input" in compared(water.EXAMPLE, grids).summary
