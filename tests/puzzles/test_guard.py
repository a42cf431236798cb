"""Odd maps, the choice of a block, and the many ways in which people draw the walk."""

from random import Random

import pytest

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.puzzles.guard import EXAMPLE
from gridscope.solved import solving


def cells_of(text):
    return {(y, x): c for y, row in enumerate(text.split()) for x, c in enumerate(row)}


def walk(text, block=None, turn=1):
    """Each pose, and whether she is trapped."""
    lab, poses = cells_of(text), {}
    cell, way = next(at for at in lab if lab[at] == "^"), 0
    while cell in lab and (cell, way) not in poses:
        poses[cell, way] = None
        to = cell[0] + (-1, 0, 1, 0)[way], cell[1] + (0, 1, 0, -1)[way]
        cell, way = (cell, (way + turn) % 4) if lab.get(to) == "#" or to == block else (to, way)
    return list(poses), cell in lab


def test_answers_agree_with_trying_every_cell_on_maps_of_any_shape():
    random = Random(6)
    for _ in range(200):
        height, width = random.randint(1, 7), random.randint(1, 7)
        cells = random.choices("#..", k=height * width)
        cells[random.randrange(len(cells))] = "^"
        text = "\n".join("".join(cells[y * width :][:width]) for y in range(height))
        poses, trapped = walk(text)
        traps = sum(walk(text, at)[1] for at, c in cells_of(text).items() if c == ".")
        answers = gridscope.solve(text, puzzle="2024-06")
        assert (answers.part1, answers.part2) == (None if trapped else len(dict(poses)), traps)


def test_a_second_guard_is_placed():
    with pytest.raises(gridscope.InputError, match="second guard") as caught:
        gridscope.solve("^.#\n#.^\n")
    assert (caught.value.line, caught.value.column) == (2, 3)


def test_each_block_that_traps_her_can_be_picked():
    run = gridscope.Run(EXAMPLE, 2, run=9007)
    assert [*run.runs][:-1] == [6003, 7006, 7007, 8001, 8003, 9007]
    assert run.state(0).find("O") == [(9, 7)]
    assert "she is trapped" in run.state(run.last_step).explanation


def log_of(trail, guard, every=1, block=None, keeps_start=False, ground=".", turn=1):
    """`trail` and `guard` have a character for each heading, or none."""
    lab, log = cells_of(EXAMPLE.replace(".", ground)) | ({block: "O"} if block else {}), ""
    poses = walk(EXAMPLE, block, turn)[0]
    lab[poses[0][0]] = ground
    for number, (cell, way) in enumerate(poses):
        lab |= {cell: trail[way]} if trail else {}
        shown = lab | ({cell: guard[way]} if guard else {}) | ({(6, 4): "^"} if keeps_start else {})
        if (len(poses) - 1 - number) % every == 0:
            rows = ("".join(shown[y, x] for x in range(10)) for y in range(10))
            log += f"Step {len(dict(poses[:number]))}\n" + "\n".join(rows) + "\n\n"
    return log


def compared(log, part=1):
    judge = judge_for(finish(solving(Problem("2024-06", EXAMPLE))), part)
    finish(judge.feed(log))
    return finish(judge.result())


@pytest.mark.parametrize("every", [1, 7, 99])
@pytest.mark.parametrize("more", [{}, {"keeps_start": True}, {"ground": "_"}])
@pytest.mark.parametrize(
    "drawing",
    [
        ("XXXX", "^>v<"),
        ("", "^>v<"),
        ("XXXX", ""),
        ("|-|-", "@@@@"),
        ("^>v<", ""),
        ("****", "GGGG"),
    ],
)
def test_a_right_log_passes_however_it_is_drawn(drawing, more, every):
    difference, summary = compared(log_of(*drawing, every, **more))
    assert difference is None
    assert "to its last new cell" in summary


@pytest.mark.parametrize("trail", ["XXXX", ""])
def test_a_wrong_turn_is_placed(trail):
    assert compared(log_of(trail, "^>v<", turn=-1)).difference.cells() == [(1, 3)]


def test_the_runs_of_other_blocks_are_not_blamed():
    other = log_of("XXXX", "^>v<", block=(3, 4))
    assert compared(log_of("XXXX", "^>v<") + other).difference is None
    with pytest.raises(LogError, match="has many runs"):
        compared(other, 2)
