"""Inputs ten times the usual size, or as large as the puzzle's limits allow if that is less."""

import gc
import sys
from statistics import median
from types import FunctionType, ModuleType

from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from tests.support.solving import solving

from .hard_inputs import grid, valley
from .measuring import figure, opened_page, ratio, title

# The large input, as a text or a size to generate; and what work is counted in.
_LARGE = {
    "2015-18": (316, "cell and step"),
    "2018-13": (474, "step"),
    "2018-15": (100, "cell and step"),
    "2018-17": (3980, "step"),
    "2018-18": (150, "cell and step"),
    "2020-11": (294, "cell and step"),
    "2021-11": (grid("12345678", 32), "cell and step"),
    "2021-20": (316, "cell and step"),
    "2021-25": (433, "cell and step"),
    "2022-09": (20_000, "step"),
    "2022-14": (490, "step"),
    "2022-17": (50_000, "step"),
    "2022-22": (17_000, "step"),
    "2022-23": (231, "cell and step"),
    "2022-24": (valley(79, 380), "cell and step"),
    "2023-14": (300, "cell and step"),
    "2023-16": (300, "cell"),
    "2024-06": (300, "step and trial"),
    "2024-14": (5000, "line"),
    "2024-15": (158, "step"),
    "2025-04": (433, "cell and step"),
    "2025-07": (221, "cell"),
}

_SOLVE = """([id, texts]) => {
    const solve = python.runPython(`import gridscope
lambda text: gridscope.solve(text, puzzle="${id}").puzzle`), times = [];
    const time = (text) => {
        const start = performance.now();
        solve(text);
        return performance.now() - start;
    };
    const end = performance.now() + 1000;
    while (times.length < 3 || performance.now() < end) times.push(texts.map(time));
    return times;
}"""


def at_scale(puzzles):
    yield "Puzzle", "Work", "Solved in, ms", "Unit", "Time for a unit", "History, MB"
    with opened_page() as app:
        for name in puzzles:
            puzzle, (large, unit) = ENTRIES[name].load(), _LARGE[name]
            if isinstance(large, int):
                large = puzzle.generated(0, large)
            texts = [large, puzzle.samples[0].make()]
            slow, quick = map(median, zip(*app.page.evaluate(_SOLVE, [name, texts]), strict=True))
            solved, usual = (finish(solving(text, name)) for text in texts)
            more = _work(solved, unit) / _work(usual, unit)
            cost, history = ratio(slow / more, quick), figure(_history(solved) / 1e6)
            yield title(name), f"{more:.1f}×", figure(slow), unit, cost, history


def _work(solved, unit):
    """How many units the plain rule would go through."""
    first = solved.outcomes[1]
    parts = [(end.extent.area, solved.timeline(n).length) for n, end in solved.outcomes.items()]
    return {
        "step": lambda: sum(steps for _, steps in parts),
        "cell and step": lambda: sum(cells * steps for cells, steps in parts),
        "cell": lambda: first.extent.area,
        "step and trial": lambda: first.last_step * first.answer,
        "line": lambda: solved.text().count("\n"),
    }[unit]()


def _history(solved):
    """The bytes of all that the recorded timelines hold, in CPython."""
    waiting, sizes = [solved.timeline(part) for part in solved.outcomes], {}
    for timeline in waiting:
        finish(timeline.record())
    while waiting:
        item = waiting.pop()
        if id(item) not in sizes and not isinstance(item, type | ModuleType | FunctionType):
            sizes[id(item)] = sys.getsizeof(item)
            waiting += gc.get_referents(item)
    return sum(sizes.values())
