"""Writes docs/puzzles.md from the catalogue: python -m tests.support.puzzle_page"""

from pathlib import Path

from gridscope.model.problem import written
from gridscope.puzzles import CATALOGUE

PAGE = Path(__file__).parents[2] / "docs/puzzles.md"

_OPENING = """\
# The puzzles

All are by Eric Wastl, from Advent of Code. In the page, an address that ends in `#` and a puzzle's
id plays its sample. Any input may have up to 4 MB of text. Parameters are shown with a real input's
values. The mistakes are those that [`diagnose` and `check`](finding-your-bug.md) know by name.

`python -m tests.support.puzzle_page` writes this page from the catalogue.
"""


def text():
    entries = sorted(CATALOGUE)
    table = "| Id | Puzzle | What happens | Limits |\n|---|---|---|---|\n" + "".join(
        map(_row, entries)
    )
    return "\n".join([_OPENING, table, *map(_section, entries)])


def _row(entry):
    anchor = f"{entry.name} {entry.id}".lower().replace(" ", "-")
    return (
        f"| {entry.id} | [{entry.name}](#{anchor}) | {entry.line} | {entry.load().all_limits} |\n"
    )


def _section(entry):
    puzzle = entry.load()
    rows = {f"Part {number}": part.meaning for number, part in enumerate(puzzle.parts, 1)}
    rows["One step is"] = puzzle.step_name != "step" and f"a {puzzle.step_name}"
    rows["Parameters"] = puzzle.params and f"`{written(puzzle.real_params)}`"
    rows["`check` assumes"] = puzzle.probing().guarantees
    rows["Mistakes"] = ", ".join(f"`{mistake.id}`" for mistake in puzzle.probing().mistakes)
    items = "".join(f"- **{name}:** {words}\n" for name, words in rows.items() if words)
    return f"## [{entry.title}]({puzzle.url})\n\n{items}"


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
