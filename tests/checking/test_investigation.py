import json
import textwrap

import pytest

import gridscope
from gridscope.checking import sandbox
from gridscope.checking.program.line_ends import LineEnds
from gridscope.checking.program.notebooks import program_of
from gridscope.checking.program.picking import Place
from gridscope.checking.program.verdict import verdict
from tests.support import inputs
from tests.support.checking import check, statuses
from tests.support.inputs import generate_elves, generate_warehouse
from tests.support.solutions import (
    ELF_BUGS,
    ELVES,
    READS,
    SHOWS,
    WAREHOUSE,
    WAREHOUSE_BUGS,
    solution,
)

SMALL_CROWD, OWN = generate_elves(14), generate_warehouse(moves=2000, seed=1)


def run(code, text, helpers=None):
    program = sandbox.Program(code, helpers or {}, (), inputs.LARGER)
    return sandbox.run(program, sandbox.rehearse(program), text, 100_000)


def case(result):
    return result.counterexample.solved.text()


def showing(template, show):
    return template.format(read=READS["stdin"], show=show)


def fails_on(code, text):
    right = gridscope.solve(text)
    printed = run(code.replace("two += 1", "two += 1; assert two < 500"), text).output
    return printed != f"Part 1: {right.part1}\nPart 2: {right.part2}\n"


@pytest.mark.parametrize("read", READS)
def test_every_way_of_reading_gets_the_input(read):
    execution = run(solution(WAREHOUSE, read), inputs.SMALL)
    assert (execution.error, execution.output) == ("", "Part 1: 2028\nPart 2: 1751\n")


@pytest.mark.parametrize(
    "show",
    [
        "print([one, two][int(sys.argv[1]) - 1])",
        'print({"1": one, "2": two}[sys.argv[1]])',
        'for part in sys.argv[1:] or "12": print([one, two][int(part) - 1])',
    ],
)
def test_an_argument_may_be_the_part(show):
    code = showing(WAREHOUSE, show)
    assert run(code, inputs.SMALL).output == "2028\n1751\n"
    assert check(code, inputs.LARGER)[0].kind == "right"


@pytest.mark.parametrize("show", SHOWS)
@pytest.mark.parametrize(
    ("template", "text"),
    [(WAREHOUSE, inputs.LARGER), (ELVES, SMALL_CROWD)],
    ids=["warehouse", "elves"],
)
def test_a_right_solution_is_right_however_it_prints(template, text, show):
    result, _ = check(solution(template, show=show), text)
    assert result.kind == "right", result.text()
    assert result.own_input.text.endswith("is right.")
    alone = {"first": ["right", "not judged"], "secon": ["not judged", "right"]}
    assert statuses(result) == alone.get(show[:5], ["right", "right"])


@pytest.mark.parametrize("show", [show for show in SHOWS if not show.startswith("first")])
def test_a_wrong_second_part_is_caught_however_it_prints(show):
    code = solution(WAREHOUSE, show=show, bug=WAREHOUSE_BUGS["scores the right half"])
    result, _ = check(code, inputs.LARGER)
    assert result.headline == f"Part {1 if 'mislabelled' in show else 2} is wrong", result.text()


@pytest.mark.parametrize("bug", WAREHOUSE_BUGS)
def test_warehouse_bugs_shrink_to_tiny_inputs(bug):
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS[bug])
    result, found = check(code, generate_warehouse())
    assert result.kind == "wrong"
    assert fails_on(code, case(result))
    plan, moves = case(result).split("\n\n")
    assert len(plan.split()) == len(plan.split()[0]) <= 8
    assert len("".join(moves.split())) <= 10
    assert found.runs < 500


@pytest.mark.parametrize("show", ["labelled", "bare"])
@pytest.mark.parametrize("bug", ELF_BUGS)
def test_elf_bugs_shrink_to_a_few_elves(bug, show):
    result, found = check(solution(ELVES, show=show, bug=ELF_BUGS[bug]), SMALL_CROWD)
    assert result.kind == "wrong", result.text()
    assert fails_on(solution(ELVES, bug=ELF_BUGS[bug]), case(result))
    # With fewer elves, merging ends the run within ten rounds, which is another kind of failure.
    assert case(result).count("#") <= (11 if "merge" in bug else 8)
    assert gridscope.solve(case(result)).part2 > 10
    assert found.runs < 500
    if bug in ("turns backwards", "horizontal collisions merge"):
        assert not found.mistakes


def test_a_counterexample_comes_with_all_that_people_ask_for_in_order():
    result, _ = check(
        solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"]), generate_warehouse()
    )
    text, blocks = case(result), result.blocks
    run_2 = gridscope.Run(text, 2)
    assert (blocks[0].is_input, blocks[0].verbatim) == (True, text)
    assert blocks[1].text.startswith(f"Part 2 should be {run_2.answer}.")
    assert blocks[1].verbatim.startswith("Part 2: ")
    assert "first goes wrong at move" in blocks[2].text
    assert blocks[3].verbatim.startswith("expected")
    assert blocks[-1].text.startswith("On your own input, part 1 is right and ")
    assert result.subject.startswith("Warehouse (2024-15), with it.")


def test_hidden_answers_stay_out_of_the_verdict():
    _, found = check(
        solution(WAREHOUSE, bug=WAREHOUSE_BUGS["scores the right half"]), generate_warehouse()
    )
    answer = str(gridscope.solve(generate_warehouse()).part2)
    assert [answer in verdict(found, "it", hide).text() for hide in (False, True)] == [True, False]


def test_a_bug_that_only_the_users_input_shows_is_cut_out_of_it():
    rare = ("if free:", "if free and not (dc and len(todo) > 27):")
    rows = generate_warehouse().split("\n")
    rows[24] = "#" + "." * 22 + "@" + "O" * 14 + "." * 11 + "#"
    rows[23] = rows[23].replace("@", ".")
    rows[51] = ">>>" + rows[51][3:]
    result, _ = check(solution(WAREHOUSE, bug=rare), "\n".join(rows))
    assert (result.kind, result.parts[1].reason) == ("wrong", "On your input.")
    assert case(result).count("O") == 14
    assert len(case(result).split()[-1]) <= 2


@pytest.mark.parametrize("own_first", [True, False])
@pytest.mark.parametrize(
    ("template", "text", "assumption"),
    [
        (WAREHOUSE, "#####\n#@O.#\n#####\n\n>\n", "assert len(top.split()) == top.index('\\n')"),
        (WAREHOUSE, "@O.\n...\n...\n\n>>>\n", "assert top.startswith('###')"),
        (WAREHOUSE, generate_warehouse(), "assert len(top.split()) == 50"),
        (WAREHOUSE, generate_warehouse(), "one += 50 - len(top.split())"),
        (
            WAREHOUSE,
            generate_warehouse(),
            f"print(one)\nassert one == {gridscope.solve(generate_warehouse()).part1}",
        ),
        (ELVES, inputs.ELVES, "assert two > 10 and len(text.split()) == text.index('\\n')"),
        (WAREHOUSE, generate_warehouse(), "1 % (len(moves) // 100)"),
        (WAREHOUSE, generate_warehouse(), "moves[7]"),
    ],
    ids=["square", "walled", "fifty", "garbage", "own answer", "ten rounds", "many moves", "moves"],
)
def test_counting_on_a_real_input_is_not_wrong(template, text, assumption, own_first):
    result, _ = check(
        showing(template, f"{assumption}\nprint(one, two)"), text, own_first=own_first
    )
    assert (result.kind, statuses(result)) == ("right", ["right", "right"]), result.text()


def test_a_part_that_needs_a_real_input_and_is_wrong_there_is_confirmed():
    show = "short = 50 - len(top.split())\nprint(one + short + 3, two + short)"
    result, found = check(showing(WAREHOUSE, show), OWN)
    assert (statuses(result), found.confirmed) == (["wrong", "right"], True)
    assert "Part 1 should be" in result.text()


def test_progress_numbers_on_a_long_run_do_not_displace_the_answers():
    show = "for answer in one, two: print(*range(0, len(moves), 1000), answer, sep='\\n')"
    assert statuses(check(showing(WAREHOUSE, show), generate_warehouse())[0]) == ["right", "right"]


def test_a_crash_on_the_users_input_alone_is_reported():
    result, _ = check(showing(WAREHOUSE, "print(one)\nassert text != " + repr(OWN)), OWN)
    assert (result.kind, statuses(result)) == ("crashed", ["right", "not judged"])
    assert "AssertionError" in result.text()


def test_a_slow_program_that_asserts_its_own_answer_has_not_crashed():
    show = f"print(one)\nassert one == {gridscope.solve(OWN).part1}\nraise KeyboardInterrupt"
    assert check(showing(WAREHOUSE, show), OWN)[0].kind == "timeout"


def test_a_program_that_is_only_slow_is_credited_with_the_small_inputs():
    result, _ = check(
        showing(WAREHOUSE, f"if text == {OWN!r}: raise KeyboardInterrupt\nprint(two)"), OWN
    )
    assert (result.kind, statuses(result)) == ("timeout", ["not judged", "right"])
    assert "No number in the output" in result.parts[0].reason


def test_line_ends_are_not_blamed_for_a_fault_that_they_do_not_cure():
    code = solution(WAREHOUSE).replace('moves.replace("\\n", "")', 'moves.replace("\\n", "<<>")')
    result, found = check(code, inputs.LARGER)
    assert (result.kind, found.cure) == ("wrong", None)


def test_a_crash_that_has_nothing_to_do_with_size_is_a_fault():
    rare = "assert not moves.startswith('>>^^>>v')\nprint(one, two)"
    result, _ = check(showing(WAREHOUSE, rare), generate_warehouse())
    assert (result.kind, case(result).split()[-1]) == ("crashed", ">>^^>>v")


@pytest.mark.parametrize(
    ("read", "line_ends", "cure"),
    [
        ("sys.stdin.buffer.read().decode()", LineEnds(crlf=True), "LF line ends in place of CRLF"),
        ("sys.stdin.read()[:-1]", LineEnds(final=False), "a final newline"),
    ],
)
def test_a_program_that_fails_only_on_how_the_file_is_saved_is_told_so(read, line_ends, cure):
    code = solution(WAREHOUSE).replace("sys.stdin.read()", read)
    text = inputs.LARGER.rstrip() + ">>>>>>>^^^^^^<\n"
    assert check(code, text)[0].kind == "right"
    result, _ = check(code, line_ends.file(text).decode())
    assert result.kind != "right"
    assert f"with {cure}, the same input" in result.text()


def test_a_program_that_needs_its_missing_final_newline_is_right():
    code = solution(WAREHOUSE).replace("top, moves =", "assert text[-1] != '\\n'\ntop, moves =")
    assert check(code, inputs.LARGER.rstrip())[0].kind == "right"


@pytest.mark.parametrize(
    "show",
    [
        'print("Part 1:", one, "Part 2:", one)',
        'print("Part 1:", one, "Part 2:", 0)',
        'print(one)\nprint("All done after", two - 1)',
        "for n in range(two - 9, two + 1): print(n)\nprint(two - 1)",
        'for n in range(two - 9, two + 1): print("== End of Round", n)\nprint("Answer:", two - 1)',
    ],
)
def test_a_second_part_that_is_never_right_is_still_judged(show):
    assert check(showing(ELVES, show), SMALL_CROWD)[0].headline == "Part 2 is wrong"


@pytest.mark.parametrize("line", ['"Then", two // 2', '"Then part 2 (all rounds):", 0'])
def test_where_it_is_unclear_the_user_is_asked_and_can_answer(line):
    code = showing(ELVES, f"print(one)\nprint({line})")
    result, _ = check(code, SMALL_CROWD)
    assert (result.kind, statuses(result)) == ("unclear", ["right", "not judged"])
    (number,) = (number for number in result.choices.values() if number.line.startswith("Then"))
    assert check(code, SMALL_CROWD, chosen={2: number.value})[0].headline == "Part 2 is wrong"
    assert check(code, SMALL_CROWD, chosen={2: None})[0].kind == "right"


@pytest.mark.parametrize(
    ("template", "text", "figures"),
    [
        (
            WAREHOUSE,
            inputs.LARGER,
            "sum(100 * r + c for r, row in enumerate(top.split())"
            " for c, x in enumerate(row) if x == 'O')",
        ),
        (ELVES, SMALL_CROWD, "max(rs) - min(rs) + 1, max(cs) - min(cs) + 1"),
        (ELVES, SMALL_CROWD, "max(rs), max(cs), len(elves)"),
    ],
    ids=["first score", "height and width", "far corner"],
)
def test_other_figures_are_not_taken_for_an_answer(template, text, figures):
    result, _ = check(showing(template, f"print({figures}, one, sep='\\n')"), text)
    assert (result.kind, statuses(result)) == ("right", ["right", "not judged"])


def test_a_far_off_number_printed_just_like_the_other_answer_is_asked_about():
    result, _ = check(showing(ELVES, "print(one * 7)\nprint(two)"), SMALL_CROWD)
    assert (result.kind, result.unclear) == ("unclear", [1])


def test_an_example_that_is_run_first_gets_the_example():
    body = textwrap.indent(WAREHOUSE.format(read="text = open(name).read()", show=""), "    ")
    code = f"def solve(name):\n{body}\n    return one, two\n"
    code += "assert solve('data/test15.txt') == (10092, 9021)\nprint(solve('data/15.txt'))"
    assert statuses(check(code, inputs.SMALL)[0]) == ["right", "right"]


def test_a_known_mistake_is_named():
    result, _ = check(solution(ELVES, bug=ELF_BUGS["off by one"]), SMALL_CROWD)
    (named,) = (block.text for block in result.blocks if "known mistake" in block.text)
    assert "the last round with a move" in named


def test_the_user_can_choose_the_numbers():
    code = solution(WAREHOUSE, show="bare") + "print(one + 1)"
    assert check(code, inputs.SMALL)[0].kind == "right"
    assert check(code, inputs.SMALL, chosen={1: Place("", -1)})[0].kind == "wrong"
    # Once part 2's answer has come to stand there, the choice no longer holds.
    assert check(code, inputs.SMALL, chosen={1: Place("", -2)})[0].kind == "right"


def test_only_the_part_asked_for_is_judged():
    code = solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"])
    assert check(code, inputs.LARGER, part=1)[0].kind == "right"


@pytest.mark.parametrize(
    ("code", "headline"),
    [
        ("print('hello')", "No answer found"),
        ("print(10092)\nprint(9021)", "It ignores the input that it is given"),
        ("print('Part 1: 2028\\nPart 2: 1751')", "It ignores the input that it is given"),
        (
            f"print({gridscope.solve(generate_warehouse()).part1})",
            "It ignores the input that it is given",
        ),
    ],
)
def test_output_that_ignores_the_input_is_not_judged(code, headline):
    result, _ = check(code, generate_warehouse())
    assert (result.headline, result.counterexample) == (headline, None)
    assert statuses(result) == ["not judged"] * 2


def test_a_crash_shows_their_lines_and_none_of_ours():
    result, _ = check("x = 1\ndef f():\n    return x / 0\nf()\n", inputs.SMALL)
    assert (result.kind, result.counterexample) == ("crashed", None)
    assert 'File "solution.py", line 3, in f\n    return x / 0' in result.text()
    assert "sandbox" not in result.text()


def test_a_part_printed_before_a_crash_is_judged():
    result, _ = check(showing(WAREHOUSE, "print(one)\n1 / 0"), inputs.LARGER)
    assert (result.kind, statuses(result)) == ("crashed", ["right", "not judged"])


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
    assert "add its file as a helper" in check(code, inputs.SMALL)[0].text()
    helpers = {"utils.py": "def load():\n    return open('day15.txt').read()\n"}
    assert check(code, inputs.SMALL, helpers)[0].kind == "right"


def test_a_flood_is_stopped_even_if_errors_are_caught():
    code = "while True:\n    try:\n        print('#' * 9999)\n    except Exception:\n        pass"
    assert run(code, inputs.SMALL).ending == "flooded"


def test_each_run_starts_clean():
    code = (
        "import builtins, math, os, sys, counter\n"
        "print(hasattr(math, 'mine'), hasattr(builtins, 'mine'), os.listdir('..'), counter.seen)\n"
        "math.mine = builtins.mine = 1\ncounter.seen.append(1)\nopen('../cache', 'w').close()\n"
    )
    for _ in range(2):
        assert run(code, "#", {"counter.py": "seen = []"}).output == "False False ['day'] []\n"


def test_logging_is_set_up_anew_in_each_run():
    code = "import logging\nlogging.basicConfig(level=10, format='%(message)s')\nlogging.info(7)"
    assert [run(code, "#").output for _ in range(2)] == ["7\n", "7\n"]


def test_a_notebook_becomes_a_program_that_shows_its_cells_values():
    cells = ["%matplotlib inline\n!ls\nx = 7 % 4", "%time print(x)", "(x,\n x + 1)", "x;"]
    notebook = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    notebook.append({"cell_type": "markdown", "source": "# 9"})
    assert run(program_of(json.dumps({"cells": notebook})), "#").output == "3\n(3, 4)\n"
