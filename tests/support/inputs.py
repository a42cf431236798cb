"""Inputs with published answers, from the folder that GRIDSCOPE_INPUTS names."""

import csv
import os
from pathlib import Path
from typing import NamedTuple

import pytest

from gridscope.puzzles.elves import samples as elves
from gridscope.puzzles.warehouse import samples as warehouse

FOLDER = os.environ.get("GRIDSCOPE_INPUTS")
NO_INPUTS = "GRIDSCOPE_INPUTS does not name a folder of inputs with an answers.tsv"

SMALL, LARGER, ELVES = warehouse.SMALL_EXAMPLE, warehouse.LARGER_EXAMPLE, elves.EXAMPLE


class Published(NamedTuple):
    name: str
    text: str
    puzzle: str
    part1: int | None
    part2: int | None


def published():
    if not FOLDER:
        return []
    with Path(FOLDER, "answers.tsv").open(encoding="utf-8") as table:
        return [
            Published(
                row["file"],
                Path(FOLDER, row["file"]).read_bytes().decode(),
                row["puzzle"],
                *(None if row[part] == "-" else int(row[part]) for part in ("part1", "part2")),
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


def named(name):
    """One published input's text; the test is skipped without it."""
    for item in published():
        if item.name == name:
            return item.text
    pytest.skip(f"GRIDSCOPE_INPUTS has no {name}")


def full_size(puzzle):
    """A real input if there is one, or else a generated one."""
    real = [item.text for item in published() if item.puzzle == puzzle and len(item.text) > 4000]
    return real[0] if real else {"2024-15": warehouse, "2022-23": elves}[puzzle].generate()


def blocked_pyramid(height, moves):
    """Wide boxes in an upturned pyramid on the robot, with a wall over one far corner."""
    width = 2 * height + 4
    rows = ["#" * width, "#." + "#" + "." * (width - 4) + "#"]
    rows += ["#" + ("[]" * n).center(width - 2, ".") + "#" for n in range(height, 0, -1)]
    rows += ["#" + "@.".center(width - 2, ".") + "#", "#" * width]
    return "\n".join([*rows, "", moves, ""])
