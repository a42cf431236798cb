"""Samples as inputs. A sample's key names it in the menu and in the tab's history."""

import re

from ...keeping.recents import Input
from ...model.puzzle import Sample
from ...puzzles import CATALOGUE, ENTRIES

_KEY = re.compile(r"sample\.([0-9-]+)\.([0-9]+)")


def sample_key(puzzle_id: str, index: int = 0) -> str:
    return f"sample.{puzzle_id}.{index}"


def sample_of(key: str) -> tuple[Input, Sample] | None:
    """This loads the sample's puzzle."""
    if not (fields := _KEY.fullmatch(key)) or fields[1] not in ENTRIES:
        return None
    puzzle = ENTRIES[fields[1]].load()
    for sample in puzzle.samples[int(fields[2]) :]:
        params = {**puzzle.real_params, **sample.params}
        return Input(sample.make(), "sample", sample.name, puzzle.id, params, True, key=key), sample
    return None


def welcome() -> Input:
    """The sample that plays, unasked, until the user has an input."""
    found = sample_of(sample_key(CATALOGUE[0].id))
    assert found
    return found[0]._replace(key="")


def is_welcome(item: Input) -> bool:
    return item.origin == "sample" and not item.key
