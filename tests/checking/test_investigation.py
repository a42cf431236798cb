import pytest

import gridscope
from gridscope.checking import sandbox
from gridscope.checking.investigation import Investigation, next_request
from gridscope.checking.picking import Place
from gridscope.checking.verdict import verdict
from gridscope.puzzles.elves.samples import generate as generate_elves
from gridscope.puzzles.tasks import finish
from gridscope.puzzles.warehouse.samples import generate
from gridscope.solved import solving
from tests.support import inputs
from tests.support.solutions import (
    ELF_BUGS,
    ELVES,
    READS,
    SHOWS,
    WAREHOUSE,
    WAREHOUSE_BUGS,
    solution,
)

SMALL_CROWD = generate_elves(14)


def check(code, text, helpers=None, **options):
    code = code.replace("two += 1", "two += 1; assert two < 500")  # No time limit applies here.
    solved = finish(solving(text))
    investigation = Investigation(solved, **options)
    search, run = investigation.steps(), None
    while request := finish(next_request(search, run)):
        run = sandbox.run(code, helpers or {}, request.text, request.most_output)
    return verdict(investigation.findings, solved.puzzle), investigation.findings


def fails_on(code, text):
    right = gridscope.solve(text)
    code = code.replace("two += 1", "two += 1; assert two < 500")
    printed = sandbox.run(code, {}, text, 10_000).output
    return printed != f"Part 1: {right.part1}\nPart 2: {right.part2}\n"


@pytest.mark.parametrize("read", READS)
def test_every_way_of_reading_gets_the_input(read):
    run = sandbox.run(solution(WAREHOUSE, read), {}, inputs.LARGER, 1000)
    assert (run.error, run.output) == ("", "Part 1: 10092\nPart 2: 9021\n")


@pytest.mark.parametrize("show", SHOWS)
@pytest.mark.parametrize(
    ("template", "text"),
    [(WAREHOUSE, inputs.LARGER), (ELVES, SMALL_CROWD)],
    ids=["warehouse", "elves"],
)
def test_a_right_solution_is_right_however_it_prints(template, text, show):
    result, found = check(solution(template, show=show), text)
    assert result.kind == "right", result
    assert found.own == "passed"
    assert list(found.picks) == {"first": [1], "secon": [2]}.get(show[:5], [1, 2])


@pytest.mark.parametrize("show", [show for show in SHOWS if not show.startswith("first")])
def test_a_wrong_second_part_is_caught_however_it_prints(show):
    code = solution(WAREHOUSE, show=show, bug=WAREHOUSE_BUGS["scores the right half"])
    result, _ = check(code, inputs.LARGER)
    assert result.kind == "wrong"


@pytest.mark.parametrize("bug", WAREHOUSE_BUGS)
def test_warehouse_bugs_shrink_to_tiny_inputs(bug):
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS[bug])
    result, found = check(code, generate())
    assert result.kind == "wrong"
    assert fails_on(code, result.counterexample)
    plan, moves = result.counterexample.split("\n\n")
    assert len(plan.split()) == len(plan.split()[0]) <= 8
    assert len("".join(moves.split())) <= 10
    assert found.runs < 500


@pytest.mark.parametrize("show", ["labelled", "bare"])
@pytest.mark.parametrize("bug", ELF_BUGS)
def test_elf_bugs_shrink_to_a_few_elves(bug, show):
    result, found = check(solution(ELVES, show=show, bug=ELF_BUGS[bug]), SMALL_CROWD)
    assert result.kind in ("wrong", "crashed")
    assert fails_on(solution(ELVES, bug=ELF_BUGS[bug]), result.counterexample)
    # With fewer elves, merging ends the run within ten rounds, which is another kind of failure.
    assert result.counterexample.count("#") <= (11 if "merge" in bug else 8)
    assert gridscope.solve(result.counterexample).part2 > 10
    assert found.runs < 500
    if bug in ("turns backwards", "nine rounds", "horizontal collisions merge"):
        assert not found.mistakes


def test_a_bug_that_only_the_users_input_shows_is_cut_out_of_it():
    rare = ("if free:", "if free and not (dc and len(todo) > 27):")
    rows = generate().split("\n")
    rows[24] = "#" + "." * 22 + "@" + "O" * 14 + "." * 11 + "#"
    rows[51] = ">>>" + rows[51][3:]
    text = "\n".join(rows)
    result, found = check(solution(WAREHOUSE, bug=rare), text)
    assert result.kind == "wrong"
    assert found.own == "failed"
    assert result.counterexample.count("O") == 14
    assert len(result.counterexample.split()[-1]) <= 2


@pytest.mark.parametrize(
    ("template", "text", "assumption"),
    [
        (WAREHOUSE, "#####\n#@O.#\n#####\n\n>\n", "assert len(top.split()) == top.index('\\n')"),
        (WAREHOUSE, "@O.\n...\n...\n\n>>>\n", "assert top.startswith('###')"),
        (WAREHOUSE, generate(), "assert len(top.split()) == 50"),
        (ELVES, inputs.ELVES, "assert two > 10 and len(text.split()) == text.index('\\n')"),
        (WAREHOUSE, generate(), "1 % (len(moves) // 100)"),
        (WAREHOUSE, generate(), "moves[7]"),
    ],
    ids=["square", "walled", "fifty rows", "over ten rounds", "many moves", "some moves"],
)
def test_assuming_what_real_inputs_guarantee_is_not_wrong(template, text, assumption):
    result, _ = check(
        template.format(read=READS["stdin"], show=f"{assumption}\nprint(one, two)"), text
    )
    assert result.kind == "right", result


@pytest.mark.parametrize(
    "show",
    [
        'print("Part 1:", one, "Part 2:", one)',
        "print(one, two // 2)",
        'print(one)\nprint("All done after", two - 1)',
        "for n in range(two - 9, two + 1): print(n)\nprint(two - 1)",
        'for n in range(two - 9, two + 1): print("== End of Round", n)\nprint("Answer:", two - 1)',
    ],
)
def test_a_second_part_that_is_never_right_is_still_judged(show):
    result, _ = check(ELVES.format(read=READS["stdin"], show=show), SMALL_CROWD)
    assert result.headline == "Part 2 is wrong"


def test_a_stub_is_judged_only_when_asked_for():
    code = ELVES.format(read=READS["stdin"], show='print("Part 1:", one, "Part 2:", 0)')
    assert check(code, SMALL_CROWD)[0].headline == "No fault found in part 1"
    assert check(code, SMALL_CROWD, part=2)[0].headline == "Part 2 is wrong"


def test_the_starting_score_is_not_taken_for_an_answer():
    before = "sum(100 * r + c for r, row in enumerate(top.split())"
    before += " for c, x in enumerate(row) if x == 'O')"
    show = f"print('sum before:', {before})\nprint('sum after:', one)"
    result, found = check(WAREHOUSE.format(read=READS["stdin"], show=show), inputs.LARGER)
    assert (result.kind, list(found.picks)) == ("right", [1])


def test_an_example_file_is_asked_for():
    result, _ = check("assert len(open('example.txt').read()) == 3", inputs.SMALL)
    assert "served as example.txt" in result.detail


def test_a_known_mistake_is_named():
    result, _ = check(solution(ELVES, bug=ELF_BUGS["off by one"]), SMALL_CROWD)
    named = [line for line in result.lines if "known mistake" in line]
    assert len(named) == 1
    assert "the last round with a move" in named[0]


def test_the_user_can_choose_the_numbers():
    code = solution(WAREHOUSE, show="bare") + "print(one + 1)"
    assert check(code, inputs.SMALL)[0].kind == "right"
    assert check(code, inputs.SMALL, picks={1: Place("", -1)})[0].kind == "wrong"


def test_only_the_part_asked_for_is_judged():
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"])
    assert check(code, inputs.LARGER, part=1)[0].kind == "right"


@pytest.mark.parametrize("code", ["print('hello')", "print(10092)\nprint(9021)"])
def test_output_that_ignores_the_input_is_not_judged(code):
    result, _ = check(code, generate())
    assert (result.headline, result.counterexample) == ("No answer found", None)


def test_a_crash_shows_their_lines_and_none_of_ours():
    result, _ = check("x = 1\ndef f():\n    return x / 0\nf()\n", inputs.SMALL)
    assert result.kind == "crashed"
    assert 'File "solution.py", line 3, in f\n    return x / 0' in result.detail
    assert "sandbox" not in result.detail


@pytest.mark.parametrize(
    "line",
    [
        "from utils import load",
        "from aoc.common.utils import load",
        "from lib import utils; load = utils.load",
        "from ..utils import load",
    ],
)
def test_helpers_are_asked_for_and_then_used(line):
    code = f"{line}\n" + solution(WAREHOUSE).replace("sys.stdin.read()", "load()")
    assert "add its file as a helper" in check(code, inputs.SMALL)[0].detail
    helpers = {"utils.py": "def load():\n    return open('day15.txt').read()\n"}
    assert check(code, inputs.SMALL, helpers)[0].kind == "right"


def test_a_flood_is_stopped_even_if_errors_are_caught():
    code = "while True:\n    try:\n        print('#' * 9999)\n    except Exception:\n        pass"
    result, _ = check(code, inputs.SMALL)
    assert (result.kind, result.headline) == ("timeout", "It was stopped for printing too much")


def test_each_run_starts_clean():
    code = (
        "import builtins, math, os, sys, counter\n"
        "print(hasattr(math, 'mine'), hasattr(builtins, 'mine'), os.listdir('..'), counter.seen)\n"
        "math.mine = builtins.mine = 1\ncounter.seen.append(1)\nopen('../cache', 'w').close()\n"
    )
    for _ in range(2):
        run = sandbox.run(code, {"counter.py": "seen = []"}, "#", 1000)
        assert run.output == "False False ['day'] []\n"
