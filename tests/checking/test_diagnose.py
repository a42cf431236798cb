import pytest
from hypothesis import given

from gridscope.checking.diagnose import diagnose, example_pack
from gridscope.puzzles import PUZZLES
from gridscope.puzzles.elves.crowd import Crowd
from gridscope.puzzles.elves.samples import generate
from gridscope.puzzles.tasks import finish
from gridscope.puzzles.warehouse import mistakes
from gridscope.puzzles.warehouse.faulty_floors import BoxList
from gridscope.puzzles.warehouse.rules import Floor
from gridscope.solved import solving
from tests.support import inputs, reference, strategies

FORMS = [
    pytest.param(mistake, form, id=f"{mistake.id} {form.name}")
    for puzzle in PUZZLES
    for mistake in puzzle.clinic().mistakes
    for form in (mistake.forms[-3:] if mistake.needs_size else mistake.forms)
]


def diagnosis(text, part, answer):
    return finish(diagnose(finish(solving(text)), part, answer))


def answer_of(model, limit=3000):
    while not model.finished and model.step < limit:
        model.advance(limit)
    return model.answer() if model.finished else None


def test_a_real_wrong_answer_is_named():
    (match,) = diagnosis(inputs.named("real/2024-15-c.txt"), 2, 1459031).matches
    assert match.mistake.id == "moved-twice"
    states = reference.warehouse_states(inputs.named("real/2024-15-c.txt"), 2)
    expected = next(grid for step, grid in enumerate(states) if step == match.departure.step)
    assert match.departure.expected.text() == reference.warehouse_text(expected)
    assert match.departure.cells()


@pytest.mark.parametrize("answer", [1479128, 1448847, 1461801, 1478627])
def test_a_number_that_fits_nothing_names_nothing(answer):
    found = diagnosis(inputs.named("real/2024-15-c.txt"), 2, answer)
    assert found.matches == []
    assert "No known mistake" in found.summary()


def test_a_round_cap_is_named():
    found = diagnosis(inputs.named("real/2022-23-c.txt"), 2, 1000)
    assert "round-cap" in [match.mistake.id for match in found.matches]


def test_right_answers_and_the_other_parts_answer():
    assert diagnosis(inputs.LARGER, 2, 9021).summary() == "9021 is the right answer to part 2."
    assert "right answer to part 1" in diagnosis(inputs.LARGER, 2, 10092).summary()


def test_a_scoring_mistake_has_no_wrong_step():
    text = generate(20)
    found = diagnosis(text, 2, reference.elf_answers(text)[1] - 1)
    match = next(match for match in found.matches if match.mistake.id == "round-off-by-one")
    assert match.departure is None


@pytest.mark.parametrize(("mistake", "form"), FORMS)
def test_every_form_is_exposed_by_its_examples(mistake, form):
    cases = [(finish(solving(text)), part) for text in mistake.examples for part in mistake.parts]
    assert any(answer_of(form.start(s.scenario, part)) != s.answer(part) for s, part in cases)


@pytest.mark.parametrize("name", ["partial-push", "moved-twice", "wall-skipped", "wrong-order"])
def test_the_sly_mistakes_pass_the_worked_examples(name):
    mistake = next(mistake for mistake in mistakes.MISTAKES if mistake.id == name)
    for text, answer in ((inputs.SMALL, 1751), (inputs.LARGER, 9021)):
        scenario = finish(solving(text)).scenario
        assert {answer_of(form.start(scenario, 2)) for form in mistake.forms} == {answer}


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_the_pack_has_a_right_answer_for_each_mistake(puzzle):
    pack = finish(example_pack(puzzle))
    assert [example.mistake for example in pack] == list(puzzle.clinic().mistakes)
    for example in pack:
        assert finish(solving(example.text)).answer(example.part) == example.expected


def test_mistakes_take_no_exponential_time_on_a_deep_pile():
    assert diagnosis(inputs.blocked_pyramid(60, "^^"), 2, 1).matches == []


@given(strategies.fields(8))
def test_the_elf_program_without_a_mistake_is_right(text):
    scenario = finish(solving(text)).scenario
    assert tuple(answer_of(Crowd(scenario, part)) for part in (1, 2)) == reference.elf_answers(text)


@given(strategies.warehouses())
def test_the_warehouse_programs_without_a_mistake_are_right(text):
    scenario = finish(solving(text)).scenario
    for floor in (Floor, BoxList):
        assert answer_of(mistakes.Program(floor, scenario, 2)) == reference.warehouse_answer(
            text, 2
        )
