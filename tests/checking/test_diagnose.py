from itertools import islice
from random import Random

import pytest
from hypothesis import given

from gridscope.checking.chance import chances
from gridscope.checking.diagnose import diagnose
from gridscope.checking.examples import example_pack
from gridscope.model.endings import outcome_of
from gridscope.model.rules import Setup
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves.rules import Elves
from gridscope.puzzles.warehouse import mistakes
from gridscope.puzzles.warehouse.floors import BoxList
from gridscope.puzzles.warehouse.rules import Floor
from tests.support import inputs, mistaken, reference, strategies
from tests.support.inputs import generate_elves
from tests.support.solving import read, solving

WAREHOUSE = "#######\n#.....#\n#.O.O.#\n#@O...#\n#..O..#\n#.....#\n#######\n\n>>v>>^<^<<vv>>>"
ELVES = ".##.#\n##..#\n.###.\n#..##\n.#.#."
REFERENCE = {
    "2024-15": reference.warehouse_answer,
    "2022-23": lambda text, part: reference.elf_answers(text)[part - 1],
}


def diagnosis(text, part, answer):
    return finish(diagnose(finish(solving(text)), part, answer))


def ids(found):
    return [match.mistake.id for match in found.matches]


def empty_ground(text, rounds):
    return reference.elf_text(next(islice(reference.elf_states(text), rounds, None))).count(".")


def answer_of(rules, text, part=2, **settings):
    variant = type("Variant", (rules,), settings)
    return finish(outcome_of(variant(Setup(read(text).given, {}, part)))).answer


def test_a_real_wrong_answer_is_named():
    (match,) = diagnosis(inputs.named("real/2024-15-c.txt"), 2, 1459031).matches
    assert match.mistake.id == "moved-twice"
    states = reference.warehouse_states(inputs.named("real/2024-15-c.txt"), 2)
    expected = next(grid for step, grid in enumerate(states) if step == match.departure.step)
    assert match.departure.expected.text() == reference.warehouse_text(expected)
    assert match.departure.cells()


@pytest.mark.parametrize("answer", [1448847, 1461801, 1478627])
def test_a_number_that_fits_nothing_names_nothing(answer):
    found = diagnosis(inputs.named("real/2024-15-c.txt"), 2, answer)
    assert found.matches == []
    assert "No known mistake" in found.summary()
    assert found.needs_pack


def test_another_real_wrong_answer_is_a_wall_skipped_in_all_directions():
    found = diagnosis(inputs.named("real/2024-15-c.txt"), 2, 1479128)
    assert ids(found) == ["wall-skipped"]
    assert not found.in_doubt


def test_a_mistake_in_the_other_part():
    found = diagnosis(inputs.named("real/2024-15-c.txt"), 1, 1459031)
    assert [(match.mistake.id, match.part) for match in found.matches] == [("moved-twice", 2)]
    assert "fits part 2" in found.summary()


@pytest.mark.parametrize(
    ("text", "part", "answer", "expected"),
    [
        (WAREHOUSE, 2, 928, ["right-half"]),
        (ELVES, 1, 80, ["elves-counted"]),
        (ELVES, 1, 35, ["round-count", "finite-ground"]),
    ],
    ids=range(3),
)
def test_slips_on_small_inputs_are_ranked_and_not_trusted(text, part, answer, expected):
    found = diagnosis(text, part, answer)
    assert ids(found) == expected
    assert found.in_doubt
    assert "may well be chance" in found.matches[0].weight()


@pytest.mark.parametrize("rounds", [1, 11])
def test_the_wrong_number_of_rounds_is_named_once(rounds):
    text = generate_elves(16)
    found = diagnosis(text, 1, empty_ground(text, rounds))
    assert ids(found)[0] == "round-count"
    assert "other-step" not in ids(found)


def test_the_figure_at_another_step():
    # Each push down adds 100, so that few numbers are the score at any step.
    match = diagnosis("@\nO\n" + ".\n" * 30 + "\n" + "v" * 30, 1, 300).matches[0]
    assert (match.mistake.id, match.detail) == ("other-step", "the figure after 2 moves")


def test_the_elves_figure_at_another_round():
    text = generate_elves(12)
    assert "the figure after 3 rounds" in diagnosis(text, 1, empty_ground(text, 3)).summary()


def test_the_score_of_the_untouched_map():
    answer = reference.warehouse_score(next(reference.warehouse_states(inputs.LARGER, 1)))
    assert diagnosis(inputs.LARGER, 1, answer).matches[0].detail == "the figure after 0 moves"


def test_a_score_that_many_steps_have_is_no_match():
    # The box is pushed along one row, so every score from 102 to 142 occurs.
    found = diagnosis(f"{'#' * 44}\n#@O{'.' * 40}#\n{'#' * 44}\n\n{'>' * 40}", 1, 125)
    assert found.matches == []
    assert "after 23 moves, but that may well be chance" in found.summary()
    assert found.in_doubt


def test_explanations_that_are_as_choosy_share_their_chance():
    explanations = [{5}, {7, 900}, {1, 2, 5}, set(range(50))]
    assert chances(explanations, [range(100)]) == [0.02, 0.02, 0.04, 0.5]


def test_a_round_cap_is_named():
    found = diagnosis(inputs.named("real/2022-23-c.txt"), 2, 1000)
    assert "round-cap" in [match.mistake.id for match in found.matches]


def test_right_answers_and_the_other_parts_answer():
    assert diagnosis(inputs.LARGER, 2, 9021).summary() == "9021 is the right answer to part 2."
    assert "right answer to part 1" in diagnosis(inputs.LARGER, 2, 10092).summary()


def test_a_scoring_mistake_has_no_wrong_step():
    text = generate_elves(20)
    found = diagnosis(text, 2, reference.elf_answers(text)[1] - 1)
    match = next(match for match in found.matches if match.mistake.id == "round-off-by-one")
    assert match.departure is None


@pytest.mark.parametrize("name", ["partial-push", "moved-twice", "wall-skipped", "wrong-order"])
def test_the_sly_mistakes_pass_the_worked_examples(name):
    mistake = next(mistake for mistake in mistakes.MISTAKES if mistake.id == name)
    for text, answer in ((inputs.SMALL, 1751), (inputs.LARGER, 9021)):
        sly = (rules for name, rules in mistake.variants if "cell by cell" not in name)
        assert {answer_of(rules, text) for rules in sly} == {answer}


@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize("name", REFERENCE)
def test_the_pack_has_a_right_answer_for_each_mistake_of_the_part(name, part):
    puzzle = ENTRIES[name].load()
    pack = finish(example_pack(puzzle, part))
    possible = [mistake for mistake in puzzle.probing().mistakes if part in mistake.parts]
    assert [example.mistake for example in pack] == possible
    answers = {text: REFERENCE[puzzle.id](text, part) for text in {e.text for e in pack}}
    for example in pack:
        assert (example.part, example.expected) == (part, answers[example.text])
        assert example.mistaken != example.expected


def crowded_warehouse(seed):
    random = Random(seed)
    cells = random.choices("#O.", (8, 35, 57), k=100)
    cells[55] = "@"
    rows = ("#" + "".join(cells[start : start + 10]) + "#" for start in range(0, 100, 10))
    return "\n".join(["#" * 12, *rows, "#" * 12, "", "".join(random.choices("<>^v", k=600))])


@pytest.mark.parametrize(
    ("floor", "program"),
    [
        (mistakes.WallSkippedAllWays, mistaken.wall_skipped_all_ways),
        (mistakes.PartialPushByCells, mistaken.partial_push_by_cells),
    ],
    ids=["wall-skipped", "partial-push"],
)
def test_a_modelled_mistake_agrees_with_a_program_that_makes_it(floor, program):
    texts = [crowded_warehouse(seed) for seed in range(60)]
    answers = [program(text) for text in texts]
    assert [answer_of(floor, t, right_half_first="]") for t in texts] == answers
    assert answers != [reference.warehouse_answer(text, 2) for text in texts]


def test_mistakes_take_no_exponential_time_on_a_deep_pile():
    assert diagnosis(inputs.blocked_pyramid(60, "^^"), 2, 1).matches == []


@given(strategies.fields(8))
def test_the_elf_program_without_a_mistake_is_right(text):
    assert tuple(answer_of(Elves, text, part) for part in (1, 2)) == reference.elf_answers(text)


@given(strategies.warehouses())
def test_the_warehouse_programs_without_a_mistake_are_right(text):
    for floor in (Floor, BoxList):
        assert answer_of(floor, text) == reference.warehouse_answer(text, 2)
