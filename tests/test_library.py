from importlib.metadata import entry_points
from xml.etree import ElementTree

import pytest

import gridscope
from gridscope.puzzles import PUZZLES
from tests.support.inputs import ELVES, SMALL


def test_the_entry_point_for_aocd():
    solve = entry_points(group="adventofcode.user")["gridscope"].load()
    assert solve(year=2024, day=15, data=SMALL.strip()) == (2028, 1751)
    assert solve(year=2022, day=23, data=ELVES) == (25, 4)
    with pytest.raises(ValueError, match="does not solve 2020-01, only 2022-23"):
        solve(year=2020, day=1, data=ELVES)
    with pytest.raises(gridscope.InputError, match="no robot"):  # Left to guess, it sees elves.
        solve(year=2024, day=15, data=ELVES)


def test_a_state_is_a_picture_in_a_notebook():
    picture = ElementTree.fromstring(gridscope.Run(SMALL).state(6)._repr_svg_())
    fills = {path.get("fill"): path.get("d") for path in picture.findall("{*}path")}
    assert fills["url(#gridscope-box-79)"].count("z") == 6


def test_a_part_that_the_input_lacks():
    with pytest.raises(LookupError, match="no part 1"):
        gridscope.Run("@[].\n\n>", part=1)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_every_sample_is_a_clean_input_of_its_puzzle(puzzle):
    for sample in puzzle.samples:
        solution = gridscope.solve(sample.make())
        assert (solution.puzzle, solution.notes) == (puzzle.id, [])
