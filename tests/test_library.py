import re
import subprocess
import sys
from importlib.metadata import entry_points
from xml.etree import ElementTree

import pytest

import gridscope
from tests.support.inputs import ELVES, SMALL


def test_the_entry_point_for_aocd():
    solve = entry_points(group="adventofcode.user")["gridscope"].load()
    assert solve(year=2024, day=15, data=SMALL.strip()) == (2028, 1751)
    assert solve(year=2022, day=23, data=ELVES) == (25, 4)
    with pytest.raises(ValueError, match=r"does not solve 2020-01, only .*2022-23"):
        solve(year=2020, day=1, data=ELVES)
    with pytest.raises(gridscope.InputError, match="no robot"):  # Left to guess, it sees elves.
        solve(year=2024, day=15, data=ELVES)


def test_a_state_is_a_picture_in_a_notebook():
    picture = ElementTree.fromstring(gridscope.Run(SMALL).state(6)._repr_svg_())
    fills = {path.get("fill"): path.get("d") for path in picture.findall("{*}path")}
    runs_of_boxes = re.findall(r"h-(\d+)", fills["url(#gridscope-box-79-e9a23b)"])
    assert sum(map(int, runs_of_boxes)) == 6


def test_a_part_that_the_input_lacks():
    with pytest.raises(LookupError, match="no part 1"):
        gridscope.Run("@[].\n\n>", part=1)


def test_the_puzzle_and_its_parameters_can_be_named():
    robots = "p=0,0 v=0,0\np=2,0 v=0,0\np=0,2 v=0,0\np=2,2 v=0,0\np=2,2 v=3,3\n"
    assert gridscope.solve(robots).part1 == 0
    assert gridscope.solve(robots, params={"width": 3, "height": 3}).part1 == 2
    assert gridscope.Run(robots, params={"width": 3, "height": 3}).state(7).text == "1.1\n...\n1.2"
    assert gridscope.solve("O#\n.O", puzzle="2023-14").part1 == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"puzzle": "2020-01"}, "does not solve 2020-01"),
        ({"params": {"depth": 3}}, "no parameter depth. Its own are width and height"),
        ({"params": {"width": 0}}, "limit for width is from 1"),
        ({"params": {"width": 2}}, "starts outside a room of 2 by 103"),
    ],
)
def test_a_wrong_puzzle_or_parameter_is_refused(options, cause):
    with pytest.raises(gridscope.InputError, match=cause):
        gridscope.solve("p=2,0 v=1,1", **options)


def test_only_the_puzzle_that_is_needed_is_loaded():
    code = "import gridscope, sys; gridscope.solve('>v.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[2] for name in modules if ".puzzles." in name} == {"cucumbers"}
