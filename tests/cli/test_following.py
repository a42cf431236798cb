"""The first wrong step of a program that a command runs, and films for scripts."""

import json
import shutil
import subprocess
import sys

import pytest

import gridscope
from tests.support.inputs import LARGER, generate_warehouse
from tests.support.solutions import ANT, ANT_INPUT, WAREHOUSE, solution

# A box that is pushed to the left is lost.
NO_LEFT = ("= old[r, c]", "= '.' if old[r, c] + move == 'O<' else old[r, c]")
SHOW = """\
        for r, row in enumerate(rows):
            print(*(grid[r, c] for c in range(len(row))), sep="")
        print()
    return sum"""


def run(folder, *words, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    command = [sys.executable, "-m", "gridscope", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def first_push_left(text):
    run, moves = gridscope.Run(text), "".join(text.partition("\n\n")[2].split())
    boxes = (run.state(step).text.replace("@", ".") for step in range(len(moves) + 1))
    before = next(boxes)
    for step, after in enumerate(boxes, 1):
        if after != before and moves[step - 1] == "<":
            return step
        before = after
    return None


def test_the_step_is_found_on_both_inputs_by_a_python_without_gridscope(tmp_path):
    code, text = solution(WAREHOUSE).replace(*NO_LEFT), generate_warehouse(12, 300)
    words = ["check", "in.txt", "--json", "--follow", "--part", "1", "--"]
    python = shutil.which("python3", path=f"{sys.base_prefix}/bin") or sys.executable
    report = json.loads(run(tmp_path, *words, python, "day.py", in_txt=text, day_py=code).stdout)
    assert report["first_wrong_step"] == first_push_left(report["counterexample"])
    assert report["own_first_wrong_step"] == first_push_left(text) > 1
    assert "expected      yours" in report["summary"]
    assert (tmp_path / "day.py").read_text() == code


def test_grids_that_a_program_prints_are_compared_where_no_variable_can_be_read(tmp_path):
    code = solution(WAREHOUSE).replace(*NO_LEFT).replace("    return sum", SHOW)
    words = ["check", "in.txt", "--json", "--part", "1", "--", sys.executable, "-S", "day.py"]
    report = json.loads(run(tmp_path, *words, in_txt=LARGER, day_py=code).stdout)
    assert "It prints grids" in report["summary"]
    assert report["first_wrong_step"] == first_push_left(report["counterexample"])


@pytest.mark.parametrize("start", [["ant.py"], ["-m", "ant"]], ids=["a script", "a module"])
def test_watch_finds_the_grid_and_a_traceback_keeps_its_line(tmp_path, start):
    files = {"ant_py": ANT, "input_txt": ANT_INPUT}
    report = json.loads(
        run(tmp_path, "watch", "--json", "--", sys.executable, *start, **files).stdout
    )
    assert (report["loop"], report["variable"], report["frames"]) == ("ant.py:7", "black", 401)
    result = run(tmp_path, "watch", "--", sys.executable, *start, ant_py="for n in [0]:\n    1 / n")
    assert (result.returncode, 'ant.py", line 2' in result.stderr) == (2, True)
    assert "gridscope" not in result.stderr


def test_play_tells_a_script_where_two_logs_differ(tmp_path):
    logs = {"a": "#.\n..\n\n.#\n..\n\n..\n.#\n", "b": "#.\n..\n\n.#\n..\n\n..\n#.\n", "c": "12"}
    result = run(tmp_path, "play", "a", "b", "--json", **logs)
    assert (result.returncode, json.loads(result.stdout)["first_difference"]) == (1, 2)
    assert run(tmp_path, "play", "a", "a", "--json").returncode == 0
    result = run(tmp_path, "play", "c")
    assert (result.returncode, result.stderr.startswith("c: There is no grid")) == (2, True)
