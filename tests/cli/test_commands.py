import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial
from urllib.request import urlopen

import pytest

import gridscope
from gridscope.keeping import links
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves.samples import solid
from tests.support.inputs import ELVES, LARGER, SMALL

GRIDSCOPE = [sys.executable, "-m", "gridscope"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def heed_ctrl_c():
    """A test run in the background would pass on its deafness to SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def cli(tmp_path):
    (tmp_path / "input.txt").write_text(LARGER)

    def run(*arguments, stdin=""):
        result = subprocess.run(
            [*GRIDSCOPE, *arguments], input=stdin, cwd=tmp_path, capture_output=True, text=True
        )
        assert "gridscope/cli" not in result.stderr
        return result

    return run


def test_list(cli):
    lines, listed = cli("list").stdout.splitlines(), json.loads(cli("list", "--json").stdout)
    assert [line.split()[0] for line in lines] == sorted(ENTRIES)
    (robots,) = (puzzle for puzzle in listed["puzzles"] if puzzle["id"] == "2024-14")
    assert (robots["params"], len(robots["parts"])) == ({"width": 101, "height": 103}, 2)


def test_a_puzzle_and_its_parameters_can_be_named(cli):
    room = ["--param", "width=3", "--param", "height=2"]
    assert cli("show", "-", "--step", "5", *room, stdin="p=0,0 v=-1,1").stdout == "...\n.1.\n"
    assert cli("solve", "-", "--puzzle", "2023-14", stdin="#\n.\nO").stdout.startswith("Part 1: 2")
    refused = cli("solve", "input.txt", *room)
    assert (refused.returncode, "has no parameter width" in refused.stderr) == (2, True)


def test_text_answers_and_missing_ones(cli):
    carts = "/>-<\\\n\\---/\n"
    result = cli("solve", "-", stdin=carts)
    assert (result.stdout, "No cart is left" in result.stderr) == (
        "Part 1: 2,0\nPart 2: no answer\n",
        True,
    )
    assert json.loads(cli("solve", "-", "--json", stdin=carts).stdout)["part1"] == "2,0"
    diagnosed = partial(cli, "diagnose", "-", "--answer", stdin=carts)
    assert [diagnosed(answer).returncode for answer in ("2,0", "0,2", "20")] == [0, 1, 2]
    assert diagnosed("2,0", "--part", "2").returncode == 2


def test_solve(cli):
    assert cli("solve", "input.txt").stdout == "Part 1: 10092\nPart 2: 9021\n"
    result = cli("solve", "-", "--json", stdin=ELVES)
    assert json.loads(result.stdout) == {"puzzle": "2022-23", "part1": 25, "part2": 4, "notes": []}
    assert (result.returncode, result.stderr) == (0, "")


def test_show(cli):
    assert cli("show", "-", "--step", "6", stdin=SMALL).stdout.split()[1] == "#...@OO#"
    assert cli("show", "-", "--step", "0", stdin=ELVES).stdout == "##\n#.\n..\n##\n"
    assert cli("show", "-", "--step", "1", stdin="@[].\n\n>").stdout == ".@[]\n"


def test_version_and_help(cli):
    assert cli("--version").stdout == f"gridscope {gridscope.__version__}\n"
    assert "switch off any submitting" in " ".join(cli("check", "--help").stdout.split())


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("solve -", "#.\n#x", "<stdin>:2:2: Stray 'x'"),
        ("solve missing.txt", "", "missing.txt: No such file"),
        ("solve .", "", ".: "),
        ("show input.txt --step 701", "", "0 to 700"),
        ("show - --step 0 --part 1", "@[].\n\n>", "no part 1"),
        ("compare input.txt -", "nothing", "<stdin>: There is no grid"),
        ("check input.txt", "", "after --"),
        ("check input.txt -- no-such-program", "", "no such program"),
        ("check input.txt -- sh -encodedCommand -inputFormat xml", "", "PowerShell took {}"),
        ("serve --port 70000", "", "0 to 65535"),
        ("build input.txt", "", "input.txt"),
        ("", "", "usage"),
    ],
)
def test_bad_input_and_usage_exit_with_2(cli, arguments, stdin, message):
    result = cli(*arguments.split(), stdin=stdin)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_diagnose(cli):
    first_line = str(gridscope.Run(LARGER).state(70).figures["score"])
    result = cli("diagnose", "input.txt", "--part", "1", "--answer", first_line, "--json")
    (mistake,) = json.loads(result.stdout)["mistakes"]
    assert (result.returncode, mistake["id"]) == (1, "first-line")
    assert 70 < mistake["step"] < 75
    assert "with the mistake" in cli("diagnose", "input.txt", "--answer", first_line).stdout
    unknown = cli("diagnose", "input.txt", "--answer", "1").stdout
    assert unknown.count("should be") == unknown.count("Part 1 should be") == 3
    assert "gridscope check input.txt --part 1 --" in unknown
    right = cli("diagnose", "input.txt", "--answer", "10092", "--json")
    assert (right.returncode, json.loads(right.stdout)) == (0, {"correct": True, "mistakes": []})


def test_compare(cli, tmp_path):
    run = gridscope.Run(LARGER)
    frames = [run.state(step).text for step in range(30)]
    result = cli("compare", "input.txt", "-", "--json", stdin="\n\n".join(frames))
    assert (result.returncode, json.loads(result.stdout)["first_difference"]) == (0, None)
    for step in (20, 0):
        frames[step] = frames[step].replace("O", ".", 1)
        result = cli("compare", "input.txt", "-", "--json", stdin="\n\n".join(frames))
        assert (result.returncode, json.loads(result.stdout)["first_difference"]) == (1, step)
    (tmp_path / "log").write_text("\n\n".join(frames), "utf-16")
    assert "differences" in cli("compare", "input.txt", "log").stdout


def test_a_right_log_of_the_other_part_is_not_blamed_unless_a_part_is_named(cli, tmp_path):
    room = "LLL.L\nLLLLL\nL.LLL\n"
    run = gridscope.Run(room, 2)
    (tmp_path / "room").write_text(room)
    (tmp_path / "log").write_text("\n\n".join(run.state(step).text for step in range(4)))
    result = cli("compare", "room", "log")
    assert (result.returncode, "fits part 2" in result.stdout) == (0, True)
    assert cli("compare", "room", "log", "--part", "1").returncode == 1


def test_a_busy_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", str(taken.getsockname()[1]))
    assert result.returncode == 2
    assert "Try --port" in result.stderr


def test_build_replaces_only_its_own_files(cli, tmp_path):
    site = tmp_path / "site"
    (site / "static-old").mkdir(parents=True)
    for name in ("CNAME", "static-old/gone.js", "index.html"):
        (site / name).write_text("mine")
    assert "in the way" in cli("build", "site").stderr
    assert (site / "index.html").read_text() == "mine"
    written = ["index.html", "static-old/gone.js", "../input.txt"]
    (site / ".gridscope-files.json").write_text(json.dumps(written))
    assert cli("build", "site").returncode == cli("build", "site").returncode == 0
    assert "Gridscope" in (site / "index.html").read_text("utf-8")
    assert (site / "CNAME").exists()
    assert (tmp_path / "input.txt").exists()
    assert not (site / "static-old").exists()


@posix_only
def test_serve_opens_a_file_and_stops_quietly(tmp_path):
    (tmp_path / "input.txt").write_text(SMALL)
    command = [*GRIDSCOPE, "serve", tmp_path / "input.txt", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as server:
        try:
            with urlopen(server.stdout.readline().split()[3]) as reply:
                fragment = reply.read().decode().partition("#")[2].partition('"')[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert server.stderr.read() == ""
    assert links.decode(fragment).problem.text == SMALL


@posix_only
def test_progress_shows_at_a_terminal_and_ctrl_c_is_quiet(tmp_path):
    (tmp_path / "big.txt").write_text(solid(500, 500))
    screen, terminal = os.openpty()
    command = [*GRIDSCOPE, "solve", tmp_path / "big.txt"]
    with subprocess.Popen(command, stderr=terminal, preexec_fn=heed_ctrl_c) as process:
        os.close(terminal)
        shown = os.read(screen, 200)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # Linux ends a closed terminal with an error.
            while more := os.read(screen, 9999):
                shown += more
    os.close(screen)
    assert b"] Round " in shown
    assert shown.split(b"\r")[-2].isspace(), "the line of progress is wiped"
    assert (process.returncode, b"Traceback" in shown) == (130, False)


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*GRIDSCOPE, "solve", "-"], input=SMALL.encode(), stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
