"""Ties, fights without an end, the choice of a run, and the logs that people print."""

from collections import deque

import pytest

import gridscope
from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import ENTRIES
from gridscope.solved import solving

PUZZLE = ENTRIES["2018-15"].load()
FIRST, SECOND = (example.make() for example in PUZZLE.examples[:2])


def around(cell):
    y, x = cell
    return [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]


def fight(text, power=3):
    """The outcome, the elves lost and a log with hit points, cell by cell."""
    rows = text.split()
    ground = {(y, x): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}
    units = {cell: [kind, 200] for cell, kind in ground.items() if kind != "."}
    log, rounds = [], 0

    def distances(start):
        found, queue = {start: 0}, deque([start])
        while queue:
            for to in around(cell := queue.popleft()):
                if to in ground and to not in units and to not in found:
                    found[to] = found[cell] + 1
                    queue.append(to)
        return found

    def draw():
        log.append(f"After {rounds} rounds:")
        for y, row in enumerate(rows):
            cells = [units.get((y, x), "#" if c == "#" else ".") for x, c in enumerate(row)]
            notes = ", ".join(f"{unit[0]}({unit[1]})" for unit in cells if len(unit) > 1)
            log.append(f"{''.join(cell[0] for cell in cells)}   {notes}".rstrip())

    while True:
        draw()
        for cell, unit in sorted(units.items()):
            if unit[1] <= 0:
                continue
            if not (enemies := [at for at in units if units[at][0] != unit[0]]):
                draw()
                lost = text.count("E") - len(units) * (unit[0] == "E")
                return rounds * sum(u[1] for u in units.values()), lost, "\n".join(log) + "\n\n"
            near = distances(cell)
            goal = min(((near[c], c) for e in enemies for c in around(e) if c in near), default=0)
            if goal and goal[0]:
                back = distances(goal[1])
                del units[cell]
                cell = min((back[c], c) for c in around(cell) if c in back)[1]
                units[cell] = unit
            if beside := [(units[at][1], at) for at in around(cell) if at in enemies]:
                target = min(beside)[1]
                units[target][1] -= power if unit[0] == "E" else 3
                if units[target][1] <= 0:
                    del units[target]
        rounds += 1


def solved(text):
    return finish(solving(Problem(PUZZLE.id, text)))


def compared(subject, part, log):
    judge = judge_for(subject, part)
    finish(judge.feed(log))
    return finish(judge.result())


@pytest.mark.parametrize("seed", range(6))
def test_answers_agree_with_a_cell_by_cell_fight(seed):
    text = PUZZLE.generated(seed, 6 + seed % 3)
    won = next(end for power in range(4, 201) if not (end := fight(text, power))[1])
    answers = gridscope.solve(text)
    assert (answers.part1, answers.part2) == (fight(text)[0], won[0])


def test_the_inspector_names_each_tie():
    def lines(rows, cell):
        moment = finish(Cursor(solved(rows.replace(" ", "\n")).timeline(1)).moment(1))
        return " ".join(moment.inspect(cell).lines)

    goal = lines("####### #.E..G# #.##### #G##### #######", (1, 3))
    assert "2 free cells beside an enemy tie for nearest, 2 steps away" in goal
    assert "heads for row 1, column 4, beside the goblin at row 1, column 5" in goal
    assert "Steps east and south tie" in lines("##### #E..# #...# #..G# #####", (1, 2))
    attack = lines("#### #EG# #G.# ####", (1, 1))
    assert "2 tie for fewest: reading order decides. It hits the goblin to its east" in attack


def test_odd_caves():
    apart = gridscope.solve("#####\n#E#G#\n#####\n")
    assert (apart.part1, apart.part2) == (None, None)
    assert "never ends" in apart.notes[0]
    assert gridscope.solve("..E\nG..\n").part1 == fight("..E\nG..\n")[0]
    with pytest.raises(gridscope.InputError, match="at least one elf"):
        gridscope.solve("###\n#G#\n###\n", puzzle=PUZZLE.id)


def test_the_fight_at_any_power_can_be_picked():
    run = gridscope.Run(FIRST, 2, run=14)
    assert (run.answer, run.runs[15], len(run.runs)) == (4988, "Attack 15: no elf falls", 197)
    assert "this attack will not do" in run.state(run.last_step).explanation
    with pytest.raises(LookupError, match="Try 4 "):
        gridscope.Run(FIRST, 2, run=3)


@pytest.mark.parametrize("text", [FIRST, SECOND])
def test_a_right_log_of_many_fights_is_not_blamed(text):
    log = "".join(fight(text, power)[2] for power in (3, 14, 15))
    difference, summary = compared(solved(text), 1, log)
    assert difference is None
    assert "another run went unchecked" in summary


def test_a_log_of_part_2_is_judged_only_against_a_chosen_run():
    log = fight(FIRST, 5)[2]
    with pytest.raises(LogError, match="has many runs"):
        compared(solved(FIRST), 2, log)
    assert compared(finish(solved(FIRST).with_run(2, 5)), 2, log).difference is None
    assert compared(finish(solved(FIRST).with_run(2, 15)), 2, log).difference
