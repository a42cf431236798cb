import pytest

import gridscope
from gridscope.reader import MAX_TEXT, decode
from tests.support.inputs import ELVES, LARGER, SMALL, generate_elves, generate_warehouse
from tests.support.solving import read


def lines(change):
    return lambda text: "".join(change(n, line) + "\n" for n, line in enumerate(text.splitlines()))


SAME = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed ends": lambda text: text.replace("\n", "\r\n", 3),
    "bom": lambda text: "\ufeff" + text,
    "blank ends": lambda text: f"\n \n{text}\n\n",
    "no final break": str.strip,
    "trailing spaces": lines(lambda n, line: line + " " * (n % 3)),
    "indented": lines(lambda n, line: "    " + line),
    "tabs": lines(lambda n, line: "\t" + line),
    "no-break spaces": lines(lambda n, line: "\u00a0\u00a0" + line),
    "first indented": lambda text: "  " + text,
    "rest indented": lines(lambda n, line: "  " * bool(n) + line),
    "separator of spaces": lambda text: text.replace("\n\n", "\n  \n"),
    "separator doubled": lambda text: text.replace("\n\n", "\n\n\n"),
    "separator missing": lambda text: text.replace("\n\n", "\n"),
    "spaced moves": lambda text: text.replace("<", "< "),
    "fence": lambda text: f"```text\n{text}```\n",
    "quotes": lambda text: f'"""{text.strip()}"""',
    "assigned quotes": lambda text: f"data = '''\\\n{text}'''.strip()\n",
    "entities": lambda text: text.replace("<", "&lt;").replace(">", "&gt;"),
    "letter case": lambda text: text.replace("O", "o").replace("v", "V"),
}
EXAMPLES = [(LARGER, ("2024-15", 10092, 9021)), (ELVES, ("2022-23", 25, 4))]


def answers(text):
    solution = gridscope.solve(text)
    return solution.puzzle, solution.part1, solution.part2


@pytest.mark.parametrize("form", SAME)
@pytest.mark.parametrize(("text", "expected"), EXAMPLES, ids=["warehouse", "elves"])
def test_forms_that_change_nothing(form, text, expected):
    assert answers(SAME[form](text)) == expected
    assert gridscope.solve(SAME[form](text)).notes == []


@pytest.mark.parametrize(
    "title",
    [
        "Input",
        "--- Day 15: Woes ---",
        "# Day 23",
        "#### My input",
        "input.txt:",
        "Day 9\n",
        "Eingabe für Tag 15",
    ],
)
@pytest.mark.parametrize(("text", "expected"), EXAMPLES, ids=["warehouse", "elves"])
def test_a_title_is_skipped_with_a_note(title, text, expected):
    for titled in (f"{title}\n{text}", f"{title}\n```\n{text}```"):
        assert answers(titled) == expected
        assert gridscope.solve(titled).notes == ["Line 1 was skipped as a title."]


@pytest.mark.parametrize(
    ("text", "part1", "part2", "note"),
    [
        ("@O.\n\n>>>", 2, 4, "edge acts as"),
        ("######\n#@[].#\n######\n\n>>", None, 103, "already widened"),
        (SMALL.split("\n\n")[0], 1624, 1648, "no moves"),
        (
            "\n".join(["#" * 50, "#@O" + "." * 46 + "#", *["#" * 50] * 48, "", "<"]),
            102,
            104,
            "cut short",
        ),
    ],
    ids=range(4),
)
def test_notes(text, part1, part2, note):
    solution = gridscope.solve(text)
    assert (solution.part1, solution.part2) == (part1, part2)
    assert [note in text for text in solution.notes] == [True]


def without_lines(text, start, end):
    rows = text.split("\n")
    return "\n".join(rows[:start] + rows[end:])


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (without_lines(generate_elves(70), 60, 70), "60 rows of 70"),
        (generate_elves(70) * 2, "140 rows of 70"),
        (without_lines(generate_warehouse(), 9, 10), "49 rows of 50"),
        (generate_elves(70), None),
        (generate_warehouse(), None),
    ],
    ids=range(5),
)
def test_a_grid_of_about_the_real_size_should_have_the_real_shape(text, shape):
    assert [shape in note for note in read(text).notes] == ([True] if shape else [])


@pytest.mark.parametrize(("text", "part1", "part2"), [("#", 0, 1), ("..#..", 0, 1), ("#.#", 1, 1)])
def test_the_smallest_fields(text, part1, part2):
    assert answers(text) == ("2022-23", part1, part2)


@pytest.mark.parametrize(
    ("text", "cause", "line", "column"),
    [
        ("", "empty", None, None),
        (" \n```\n```", "empty", None, None),
        ("...\n...", "no elves", None, None),
        ("#..\n#.\n#..", "length of 2", 2, 3),
        ("#.\n#..\n#..", "length of 2", 1, 3),
        ("\r\n  #..\r\n  #.x\r\n", "Stray 'x'", 3, 5),
        ("#.#\n# #\n#.#", "Stray space", 2, 2),
        ("#..#\n.O..\n#..#", "Stray 'O'", 2, 2),
        ("#..#\n.@..\n#..#", "Stray '@'", 2, 2),
        ("#..\n\n#..", "blank line", 3, 1),
        (ELVES.replace(".....", "..ab.", 1), "Stray 'a'", 1, 3),
        (SMALL.replace("########", "##oops##", 1), "Stray 'p'", 1, 5),
        (SMALL.replace("########", "Day 15 ########", 1), "Stray 'D'", 1, 1),
        (SMALL.replace("@", "."), "no robot", None, None),
        (SMALL.replace("#......#", "#....@.#"), "second robot", 7, 6),
        (SMALL.replace("#...O..#", "\n#...O..#", 1), "blank line", 5, 1),
        (SMALL.replace("vv<", "v&lt;x"), "Stray 'x'", 10, 12),
        ("#####\n#@[.#\n#####\n\n>", "Half a box", 2, 3),
        ("######\n#@[]O#\n######\n\n>", "narrow box", 2, 5),
        ("Puzzle inputs differ by user.  Please log in.\n", "log in", None, None),
        ("\0GITCRYPT\0abc", "git-crypt", None, None),
        ("<!DOCTYPE html>\n<html>", "web page", None, None),
        ("3   4\n4   3\n2   5\n", "another day", None, None),
        ("><<>><^^v", "another day", None, None),
        ("....#\n.#.%.\n#....", "Stray '%'", 2, 4),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_errors_name_the_cause_and_the_place(text, cause, line, column):
    with pytest.raises(gridscope.InputError) as caught:
        gridscope.solve(text)
    assert cause in str(caught.value)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0GITCRYPT\0\xff", "git-crypt"),
        (ELVES.encode("utf-16")[:-1], "UTF-8"),
        (ELVES.encode("utf-16-le"), "UTF-8"),
    ],
    ids=range(3),
)
def test_files_that_are_not_text(data, cause):
    with pytest.raises(gridscope.InputError, match=cause):
        read(decode(data))


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(codec):
    assert decode(f"\ufeff{ELVES}".encode(codec)) == ELVES


def warehouse(height, width, moves):
    return "@O".ljust(width, ".") + "\n" + ("." * width + "\n") * (height - 1) + "\n" + "<" * moves


def field(height, width):
    return ("#" * width + "\n") * height


@pytest.mark.parametrize(
    ("at_limit", "past_it"),
    [
        (lambda: warehouse(1000, 1000, 2_000_000), lambda: warehouse(1, 2, 2_000_001)),
        (lambda: warehouse(1000, 2, 1), lambda: warehouse(1001, 2, 1)),
        (lambda: warehouse(2, 1000, 1), lambda: warehouse(2, 1001, 1)),
        (lambda: field(500, 500), lambda: field(500, 501)),
        (lambda: field(2000, 125), lambda: field(2001, 1)),
        (lambda: field(125, 2000), lambda: field(1, 2001)),
        (lambda: "#".ljust(MAX_TEXT), lambda: "#".ljust(MAX_TEXT + 1)),
    ],
)
def test_limits(at_limit, past_it):
    assert read(at_limit()).given
    with pytest.raises(gridscope.InputError, match="limit"):
        read(past_it())
