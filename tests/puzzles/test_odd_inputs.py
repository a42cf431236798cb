"""What the walk over the catalogue cannot know about the carts, cucumbers, dish and robots."""

import pytest

import gridscope
from gridscope.checking import cases
from gridscope.checking.examples import mistaken_run
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor
from gridscope.puzzles import ENTRIES


@pytest.mark.parametrize(
    ("text", "answers", "note"),
    [
        (">..\n...", (None, None), "never jam: step 6 repeats step 3"),
        ("/>\\ /<\\\n\\-/ \\-/", (None, None), "never crash"),
        ("/>-<\\\n\\---/", ("2,0", None), "No cart is left"),
        ("/>-\\\n\\--/", (None, "1,0"), "One cart cannot crash"),
        ("->-<--->-", ("2,0", "8,0"), "loose end"),
        ("->  <-", (None, None), "track ends under the cart"),
        ("p=1,1 v=0,0\n" * 100 + "p=90,90 v=1,1\n" * 100, (0, 13), ""),
        ("".join(f"p={n},{n} v=1,1\n" for n in range(100)), (48 * 2 * 2 * 46, None), "no picture"),
    ],
    ids=range(8),
)
def test_a_part_with_no_answer_says_why_and_leaves_the_other(text, answers, note):
    solution = gridscope.solve(text)
    assert (solution.part1, solution.part2) == answers
    assert note in " ".join(solution.notes)
    run = gridscope.Run(text)
    assert ("has no answer" in run.state(run.last_step).explanation) == (answers[0] is None)


def test_leading_spaces_count_and_a_stripped_first_row_is_put_back():
    text = "  /-\\\n/>+<+\\\n\\-+-+/\n  \\-/\n"
    assert gridscope.Run(text).state(0).text.split("\n")[0] == "  /-\\ "
    clean, stripped = gridscope.solve(text), gridscope.solve(text.strip())
    assert (clean.part1, stripped.part1) == ("2,1", "2,1")
    assert "leading spaces were set" in stripped.notes[0]
    indented = gridscope.solve("".join(f"    {row}\n" for row in text.splitlines()))
    assert indented.part1 == "6,1"
    assert "starts with 4 spaces" in indented.notes[0]


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("p=0,4 v=3,-3\np=6,3 v=-1", "may be cut short", (2, 11)),
        ("p=0,4 v=3;-3\np=6,3 v=-1,1", "Stray ';'", (1, 10)),
        ("p=0,4 v=3,-3\np=101,3 v=1,1", "outside a room", (2, 1)),
        ("p=0,4 v=3,NaN\n" + "p=6,3 v=-1,1\n" * 9, "Stray 'N'", (1, 11)),
        ("x=four, y=2..7\n" + "y=7, x=495..501\n" * 9, "Stray 'f'", (1, 3)),
        ("R four\n" + "U 2\n" * 9, "Stray 'f'", (1, 3)),
        ("U 2\n" * 9 + "R four", "Stray 'f'", (10, 3)),
    ],
)
def test_a_bad_line_of_a_list(text, cause, place):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(text)
    assert (caught.value.line, caught.value.column) == place


def test_a_rock_says_how_far_it_rolls():
    solved = finish(cases.case(ENTRIES["2023-14"].load(), ".\n.\nO\n.\nO\n#\nO"))
    moment = finish(Cursor(solved.timeline(1)).moment(1))
    assert moment.after.text().split() == [*"OO...#O"]
    assert "2 rocks roll and 1 stays" in moment.sentence()
    assert [moment.traced((row, 0), forwards=True) for row in (2, 4, 6)] == [(0, 0), (1, 0), (6, 0)]
    assert moment.inspect((1, 0)).lines == ("It rolls north as far as row 1, column 0.",)


def test_the_usual_test_for_the_picture_works_on_all_that_programs_are_tried_on():
    puzzle = ENTRIES["2024-14"].load()
    (variant,) = next(m for m in puzzle.probing().mistakes if m.id == "no-overlap").variants
    for solved in map(finish, [*cases.mild_cases(puzzle), *cases.probes(puzzle)]):
        assert finish(mistaken_run(solved, 2, variant)).answer == solved.answer(2)
