import pytest

from gridscope.checking import cases
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES


@pytest.mark.parametrize(("puzzle", "fewest"), [("2023-16", 5000), ("2022-14", 250)])
def test_part_1_is_long_in_the_full_size_sample_which_is_the_last_probe(puzzle, fewest):
    puzzle = ENTRIES[puzzle].load()
    *_, last = cases.probes(puzzle)
    solved = finish(last)
    assert solved.text() == puzzle.samples[0].make()
    assert solved.answer(1) > fewest
