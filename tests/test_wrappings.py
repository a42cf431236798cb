"""Inputs copied out of source code, or with more than the input in them."""

import json

import pytest

import gridscope
from gridscope.model.paste import Paste
from gridscope.reader import puzzle_of
from gridscope.reader.unwrapping import unwrapped
from tests.support.inputs import ELVES, LARGER, SMALL
from tests.support.solving import read


def rows(template, before="", after=""):
    return lambda text: before + "".join(map(template.format, text.splitlines())) + after


# Each form, and a word of its note.
FORMS = {
    "JSON": (json.dumps, "quoted"),
    "JSON object": (lambda text: json.dumps({"input": text}), "quoted"),
    "Go's JSON": (lambda text: json.dumps(text).replace("<", "\\u003c"), "quoted"),
    "repr with CRLF": (lambda text: repr(text.replace("\n", "\r\n").encode()), "quoted"),
    "escapes alone": (lambda text: text.replace("\n", "\\n"), "quoted"),
    "Python list": (lambda text: f"rows = {text.splitlines()}", "quoted"),
    "Python rows": (rows("    '{}\\n'\n", "data = (\n", ")"), "quoted"),
    "Java": (rows('    "{}\\n" +\n', "String input =\n", '"";'), "quoted"),
    "first row on the first line": (rows('"{}",\n', "val example = listOf(", ")"), "quoted"),
    "Go list": (rows('\t"{}", // a row\n', "rows := []string{\n", "}"), "quoted"),
    "Go raw": (lambda text: f"const input = `{text}`", "quoted"),
    "Rust": (rows("    {}\\n\\\n", "const S: &'static str = \"\\\n", '";'), "quoted"),
    "Rust raw": (lambda text: f'let input = r#"{text}"#;', "quoted"),
    "C++ raw": (lambda text: f'auto input = R"({text})";', "quoted"),
    "fenced rows": (rows('"{}",\n', "My input\n```js\n", "```"), "quoted"),
    "commented rows": (rows('// "{}",\n', "// rows = [\n", "// ]"), "quoted"),
    **{
        f"{mark} margin": (rows(f"  {mark}{{}}\n"), f"'{mark.strip()}'")
        for mark in ("// ", "//", "/// ", "//! ", "# ", "-- ", ";; ", "% ", "> ", "|", "| ")
    },
    "block comment": (rows(" * {}\n", "/**\n", " */"), "'*'"),
    "boxed": (rows("|{}|\n"), "'|'"),
    "Kotlin": (rows("  |{}\n", 'val input = """\n', '""".trimMargin()'), "'|'"),
    "Scala": (lambda text: '"""' + text.replace("\n", "\n  |") + '""".stripMargin', "'|'"),
    "numbers below": (lambda text: text + "1111\n924\n", "extra text"),
    "labels below": (lambda text: text + "\nPart One: 1\nPart Two -> 2 (0.5 s).", "extra text"),
    "words below a fence": (lambda text: f"```\n{text}```\nWhat is wrong?", "extra text"),
}


def error_of(text):
    with pytest.raises(gridscope.InputError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [LARGER, ELVES], ids=["warehouse", "elves"])
def test_a_wrapped_input_is_read_with_a_note(form, text):
    wrap, word = FORMS[form]
    reading = read(wrap(text))
    assert reading.puzzle.shape.write(reading.given) == text
    assert any(word in note for note in reading.notes)
    assert puzzle_of(wrap(text)) == reading.puzzle.id


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "damaged",
    [SMALL.replace("#.#.O", "#.#?O"), SMALL.replace("vv<", "v?<"), ELVES.replace("..#..", "..#?.")],
    ids=["map", "moves", "elves"],
)
def test_an_error_points_into_the_text_as_pasted(form, damaged):
    pasted = FORMS[form][0](damaged)
    error = error_of(pasted)
    assert "Stray '?'" in str(error)
    assert pasted.split("\n")[error.line - 1][error.column - 1] == "?"


def test_a_short_row_is_shown_where_it_ends():
    error = error_of('x = 1\nrows = ["#..", "#.", "..#"]')
    assert (error.line, error.column) == (2, 19)


@pytest.mark.parametrize(
    "text",
    [
        '"#..",\n.#.,\n"..#"',
        '#.\n"#."\n".#"',
        '"#."\n".#"\n..',
        'first = "#.#"\nsecond = ".#."',
        "['#', '.', '#']",
        json.dumps(SMALL).replace("v<<", 'v"<<'),
        "// #..\n.#.\n// ..#",
        ELVES + "..x..",
        "#.\n#x",
        "#.\nx.",
        ELVES + "12\n..#..",
        SMALL + ">>x",
        SMALL.split("\n\n")[0] + "\n\nUDLR",
        "#..\n.#.\n\n10X5Y5",
    ],
    ids=range(14),
)
def test_what_may_be_part_of_the_input_is_never_dropped(text):
    with pytest.raises(gridscope.InputError):
        read(text)


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [("|.-\n|..", "|-."), ("//.\n//\\", "/\\."), ("--.\n--|", "|-."), ("123\n45", "0123456789")],
)
def test_a_puzzles_own_glyphs_are_no_wrapping(text, alphabet):
    paste = Paste(text, 0, len(text))
    assert unwrapped(paste, alphabet) is None
    assert unwrapped(paste, "#.") is not None


@pytest.mark.parametrize(
    "frame", ["== End of Round {0} ==\n{1}\n\n", "Move <:\n{1}\n\n", "{1}\nstep {0}\n", "{1}\n\n"]
)
@pytest.mark.parametrize("text", [SMALL, ELVES], ids=["warehouse", "elves"])
def test_a_log_is_sent_to_compare(frame, text):
    run = gridscope.Run(text)
    log = "".join(frame.format(step, run.state(step).text) for step in range(4))
    assert "gridscope compare" in str(error_of(log))


def test_a_damaged_input_is_not_called_a_log():
    for text in (LARGER.replace("#O#..O...#", "#O#.oops.#"), LARGER.replace("@", ".")):
        assert "log" not in str(error_of(text))


def test_a_named_puzzle_is_unwrapped_too():
    assert read(json.dumps(SMALL), "2024-15").given.text() == SMALL
    with pytest.raises(gridscope.InputError, match="empty"):
        read("\n", "2024-15")
