"""Inputs with published answers, from the folders that GRIDSCOPE_INPUTS names; and made ones."""

import csv
import os
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from gridscope.model.problem import parsed
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves import samples as elves
from gridscope.puzzles.warehouse import samples as warehouse

FOLDERS = [name for name in os.environ.get("GRIDSCOPE_INPUTS", "").split(os.pathsep) if name]
NO_INPUTS = "GRIDSCOPE_INPUTS does not name a folder of inputs with an answers.tsv"

SMALL, LARGER, ELVES = warehouse.SMALL_EXAMPLE, warehouse.LARGER_EXAMPLE, elves.EXAMPLE


class Published(NamedTuple):
    name: str
    text: str
    puzzle: str
    part1: int | str | None
    part2: int | str | None
    params: dict


@cache
def published():
    """Those of the puzzles in the catalogue."""
    found = []
    for folder in FOLDERS:
        with Path(folder, "answers.tsv").open(encoding="utf-8") as table:
            found += [
                Published(
                    row["file"],
                    Path(folder, row["file"]).read_bytes().decode(),
                    row["puzzle"],
                    _answer(row["part1"]),
                    _answer(row["part2"]),
                    parsed((row.get("parameters") or "").split()),
                )
                for row in csv.DictReader(table, delimiter="\t")
                if row["puzzle"] in ENTRIES
            ]
    return found


def _answer(text):
    return None if text == "-" else int(text) if text.isdecimal() else text


def generate_elves(side=73, seed=23):
    return elves.random_field(Random(seed), side).text() + "\n"


def generate_warehouse(side=50, moves=20_000, seed=15):
    return warehouse.random_warehouse(Random(seed), side, moves).text()


def named(name):
    """One published input's text; the test is skipped without it."""
    for item in published():
        if item.name == name:
            return item.text
    pytest.skip(f"GRIDSCOPE_INPUTS has no {name}")


def full_size(puzzle):
    """A real input if there is one, or else a generated one."""
    real = (i.text for i in published() if i.puzzle == puzzle and i.name.startswith("real/"))
    return next(real, None) or ENTRIES[puzzle].load().samples[0].make()


def blocked_pyramid(height, moves):
    """Wide boxes in an upturned pyramid on the robot, with a wall over one far corner."""
    width = 2 * height + 4
    rows = ["#" * width, "#." + "#" + "." * (width - 4) + "#"]
    rows += ["#" + ("[]" * n).center(width - 2, ".") + "#" for n in range(height, 0, -1)]
    rows += ["#" + "@.".center(width - 2, ".") + "#", "#" * width]
    return "\n".join([*rows, "", moves, ""])
