import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

import gridscope
from gridscope.checking.program.trials import Request
from gridscope.cli import mirror
from gridscope.cli.process import Command, Runner
from gridscope.cli.signals import stopped_by_signals
from tests.support.inputs import LARGER, generate_warehouse
from tests.support.solutions import WAREHOUSE, WAREHOUSE_BUGS, solution

CHECK = [sys.executable, "-m", "gridscope", "check"]
FILE = "../inputs/15.txt"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and links")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder of code with the input beside it. Scratch folders go where a test can see them."""
    for folder in ("aoc/code", "aoc/inputs", "scratch"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "aoc/inputs/15.txt").write_text(LARGER)
    monkeypatch.chdir(tmp_path / "aoc/code")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "aoc/code"


def contents(project):
    return {path: path.read_bytes() for path in project.parent.rglob("*") if path.is_file()}


def check(project, code, *words, options=()):
    (project / "mine.py").write_text(code, "utf-8")
    command = [*CHECK, FILE, "--json", *options, "--", sys.executable, *(words or ["mine.py"])]
    before, result = contents(project), subprocess.run(command, capture_output=True, text=True)
    assert contents(project) == before
    assert all(line.startswith("Note: ") for line in result.stderr.splitlines())
    return result.returncode, json.loads(result.stdout)


def reading(expression, show="print(one, two)"):
    return WAREHOUSE.format(read=f"import pathlib, sys\ntext = {expression}", show=show)


def statuses(report):
    return [part["status"] for part in report["parts"].values()]


ROUTES = {
    "relative path": (f"open({FILE!r}).read()", ["mine.py"]),
    "beside the file": (
        "(pathlib.Path(__file__).resolve().parents[1] / 'inputs/15.txt').read_text()",
        ["PROJECT/mine.py"],
    ),
    "full path": ("open(r'PROJECT/../inputs/15.txt').read()", ["mine.py"]),
    "argument": ("open(sys.argv[1]).read()", ["-m", "mine", FILE]),
    "placeholder": ("open(sys.argv[1]).read()", ["mine.py", "{}", "--json"]),
    "stdin": ("sys.stdin.read()", ["mine.py"]),
    "input.txt": ("open('input.txt').read() and open('input').read()", ["mine.py"]),
    "aocd": ("__import__('aocd.models').models.Puzzle(2024, 15).input_data", ["mine.py"]),
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_test_input_stands_in_by_every_route(project, route):
    """One wrong case is enough to show it, and far quicker than a whole check."""
    expression, words = ROUTES[route]
    case = project / "case.txt"
    case.write_text("#####\n#@O.#\n#...#\n#...#\n#####\n\n>\n")
    code = reading(expression.replace("PROJECT", str(project)), "print(one, two + (one == 103))")
    words = [word.replace("PROJECT", str(project)) for word in words]
    status, report = check(project, code, *words, options=["--only", case])
    assert (status, statuses(report)) == (1, ["right", "wrong"])


def test_a_right_program_may_write_what_it_likes(project):
    (project / "input").mkdir()
    (project / "input/notes.txt").write_text("mine")
    (project / "helper.py").write_text("MARK = '🎄'")
    vandal = f"""import helper, os
assert open('input/notes.txt').read() == 'mine' and not os.path.exists('cache')
for name in ('input/notes.txt', 'cache', 'helper.py', {FILE!r}): open(name, 'w').close()
print(helper.MARK, one, two)"""
    status, report = check(project, reading(f"open({FILE!r}).read()", vandal))
    assert (status, report["verdict"], statuses(report)) == (0, "right", ["right", "right"])
    assert list((project.parents[1] / "scratch").iterdir()) == []


def test_aocd_never_submits(project):
    (project.parent / "aocd.py").write_text("raise SystemExit('the real one')")
    show = (
        "import aocd\naocd.submit(one, part='a')\naocd.models.Puzzle(2024, 15).answer_b = two + 1"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(project.parent), prepend=os.pathsep)
        _, report = check(project, reading("sys.stdin.read()", show))
    assert statuses(report) == ["right", "wrong"]


def test_the_baseline_is_the_users_file_byte_for_byte(project):
    (project / FILE).write_text(f"Input\n{LARGER}")
    _, report = check(project, reading("sys.stdin.read()"), "-S", "mine.py")
    assert report["verdict"] == "wrong"
    assert "nothing but the puzzle's own lines" in report["summary"]


def test_a_counterexample_can_be_run_again(project):
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"])
    status, report = check(project, code, "-S", "mine.py")
    assert (status, report["verdict"], statuses(report)) == (1, "wrong", ["right", "wrong"])
    assert len(report["counterexample"]) < 50
    right = gridscope.solve(report["counterexample"]).part2
    for text, status in ((code, 1), (solution(WAREHOUSE), 0)):
        (project / "mine.py").write_text(text)
        again = subprocess.run([*CHECK, *shlex.split(report["rerun"])[2:]], capture_output=True)
        assert again.returncode == status
    assert f"Part 2: {right}\n".encode() in again.stdout


@pytest.mark.parametrize(
    ("code", "verdict", "words"),
    [
        ("1 / 0", "crashed", "ZeroDivisionError"),
        ("while True: print('#' * 99_999)", "timeout", "too much"),
    ],
)
def test_broken_programs(project, code, verdict, words):
    status, report = check(project, code, options=["--timeout", "60"])
    assert (status, report["verdict"]) == (1, verdict)
    assert words in report["summary"]


@posix_only
def test_an_endless_loop_gets_its_input_its_output_and_its_line(project):
    code = reading("sys.stdin.read()", "print('Part 1:', one)\nwhile two: two += 1")
    _, report = check(project, code, options=["--timeout", "3"])
    assert (report["verdict"], statuses(report)) == ("timeout", ["right", "not judged"])
    assert f"Part 1: {gridscope.solve(report['counterexample']).part1}" in report["summary"]
    assert "while two: two += 1" in report["summary"]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_slow_baseline_delays_nothing_and_a_signal_cleans_up(project, name):
    number, pid_file = getattr(signal, name), project.parents[1] / "pid"
    (project / FILE).write_text(generate_warehouse())
    stall = f"""import os, signal
if len(text) > 20_000: open({str(pid_file)!r}, 'w').write(str(os.getpid())); signal.pause()
top, moves ="""
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS["first line only"])
    (project / "mine.py").write_text(code.replace("top, moves =", stall))
    with subprocess.Popen(
        [*CHECK, FILE, "--", sys.executable, "-S", "mine.py"],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        early = "".join(iter(process.stdout.readline, WAITING))
        process.send_signal(number)
        assert "its run had not ended" in process.stdout.read()
    assert "This input shows it" in early
    assert process.returncode == 128 + number
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)
    assert [path.name[:15] for path in project.parents[1].glob("scratch/*")] == ["gridscope-case-"]


WAITING = "Your own input is still running. Ctrl-C skips it.\n"


@posix_only
@pytest.mark.parametrize("call", ["__init__", "wait"])
def test_a_signal_never_cuts_a_call_on_the_process_short(project, monkeypatch, call):
    """Cut short, the one would leave the program running, and the other could hang the check."""
    original, completed = getattr(subprocess.Popen, call), []

    def signalled(process, *arguments, **options):
        signal.raise_signal(signal.SIGTERM)
        completed.append(process)
        return original(process, *arguments, **options)

    command = Command([sys.executable, "-c", "import signal; signal.pause()"])
    runner = Runner(command, mirror.survey(None, b"", []), project.parents[1] / "scratch", None)

    def run():
        runner.start(Request(b"", 60, 100, None, []))
        runner.poll()

    monkeypatch.setattr(subprocess.Popen, call, signalled)
    with stopped_by_signals():
        with pytest.raises(KeyboardInterrupt):
            run()
        interrupted = list(completed)
        runner.stop()
    assert [process.returncode for process in interrupted] == [-signal.SIGKILL]


@posix_only
def test_a_huge_project_or_a_far_input_is_not_copied_whole(project, monkeypatch):
    for folder in ("data", ".venv", "target", "../../far/away"):
        (project / folder).mkdir(parents=True)
    for name in ("main.py", ".venv/pyvenv.cfg", "target/CACHEDIR.TAG", "../../far/away/other"):
        (project / name).touch()
    for number in range(2000):
        (project / f"data/{number}").touch()
    with (project / "film.mp4").open("wb") as film:
        film.truncate(10**9)
    (project / "loop").symlink_to(project.parent)
    monkeypatch.setattr("tempfile.tempdir", str(project.parents[1] / "scratch"))
    found = mirror.survey(project.parents[1] / "far/away/15.txt", b"input", [])
    names = {path.name for path in found.files if path.parent.name != "data"}
    assert (names, len(found.files) < 1000) == ({"main.py", "15.txt"}, True)
