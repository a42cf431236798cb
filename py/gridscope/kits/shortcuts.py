"""A puzzle's `shortcuts.py` gives the outcomes that it can vouch for. The plain rule does the rest.

So a shortcut need not know the rare ways in which a run goes wrong: it leaves that part out.
"""

from importlib import import_module
from typing import Any

from ..model.endings import outcome_of
from ..model.problem import Params
from ..model.puzzle import Outcomes, Shortcuts
from ..model.rules import Setup
from ..model.tasks import Task


def shortcuts_in(package: str) -> Shortcuts:
    """They load on first use, so that they can import the rule."""

    def outcomes(given: Any, params: Params) -> Task[Outcomes]:
        puzzle = import_module(package).PUZZLE
        known = yield from import_module(f"{package}.shortcuts").outcomes(given, params)
        for part in puzzle.part_numbers:
            if part not in known:
                known[part] = yield from outcome_of(puzzle.rules(Setup(given, params, part)))
        return {part: known[part] for part in puzzle.part_numbers}

    return Shortcuts(outcomes=outcomes)
