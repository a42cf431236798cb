"""Logs of a pile that grows without end in a shaft: all of it or some rows, any way up.

Rows that are found anywhere in the right tower are no fault. A grid is blamed only if it is
found nowhere, and starts from the floor with the first pieces where they belong.
"""

from collections.abc import Iterator
from itertools import chain, groupby, product
from typing import NamedTuple

from ...model.grid import EMPTY, Frame, Rect
from ...model.printing import Pile
from ...model.tasks import Progress, Task
from ...model.timeline import Cursor
from ...model.words import counted
from ...solved import Solved
from ..difference import Difference
from ..logs.blocks import WORD, Block, Layout
from . import Comparison
from .windows import Shortfall, WindowJudge, shortfall

_LAYOUTS = [
    Layout(False, axes, labels, spacing)
    for labels, spacing, axes in product((False, True), ("", "gaps", "double"), (False, True))
]
_GROUND, _FALLING = ". 0·_", "@"
_MOST_KINDS = 3  # of character in a row: air, the pile and a falling piece
_RIGHT_AT_FIRST = 3  # pieces on the floor, by which a grid is known to start there
_SURE = 8  # rows that are not found higher up by chance

Rows = list[int]  # from the lowest, with a bit for each filled cell


class _Reading(NamedTuple):
    rows: Rows
    fit: Shortfall  # if it starts from the floor


class TowerJudge(WindowJudge):
    advice = (
        "Print the whole tower once a piece has landed, with # and dots, and a blank line "
        "between grids."
    )

    def __init__(self, solved: Solved, part: int) -> None:
        super().__init__()
        self._solved, self._part, self._name = solved, part, solved.puzzle.step_name
        self._width: int = solved.outcomes[part].extent.width - 2  # between the walls
        self._tower: Rows = []
        self._furthest = self._in_mid_air = self._higher_up = self._level = 0

    def row(self, line: str) -> str | None:
        walled = line[line.find("|") + 1 : line.rfind("|")] if line.count("|") > 1 else line
        for text, layout in product(dict.fromkeys((walled, line)), _LAYOUTS):
            cells: str = layout.cells(text)
            if len(cells) == self._width + 2 and cells[0] == cells[-1] not in _GROUND:
                cells = cells[1:-1]
            if (
                len(cells) == self._width
                and len({*cells}) <= _MOST_KINDS
                and not WORD.search(cells)
            ):
                return cells
        return None

    def take(self, block: Block) -> Task[bool]:
        if not self._tower:
            yield from self._load()
        if not "".join(block.rows).strip("|+-" + _GROUND + _FALLING):  # Nothing has landed.
            self.count += 1
            return True
        readings = [_Reading(rows, self._fit(rows, 0)) for rows in self._readings(block)]
        if not readings:
            return False
        best = min(readings, key=lambda reading: (reading.fit.surplus, -reading.fit.step))
        if best.fit.surplus <= self._piece:
            self._furthest = max(self._furthest, best.fit.step)
            self._in_mid_air += bool(best.fit.surplus)
            self.count += not best.fit.surplus
            return True
        for rows, _ in readings:
            if (yield from self._is_higher_up(rows)):
                self._higher_up += len(rows) >= _SURE
                self.count += len(rows) >= _SURE
                return len(rows) >= _SURE
        best = max(readings, key=lambda reading: reading.fit.step)
        if self._may_be_blamed(block, best) and not (yield from self._has_excuse(readings)):
            yield from self._blame(block, best)
        return self.fault is not None

    def _load(self) -> Task[None]:
        assert self._solved.puzzle.printing.pile
        self._pile: Pile = yield from self._solved.puzzle.printing.pile(self._solved.given)
        self._piece = max(len([*same]) for _, same in groupby(self._pile.steps.values()))
        self._tower = [0] * -min(self._pile.steps)[0]
        for row, column in self._pile.steps:
            self._tower[-row - 1] |= 1 << column

    def _readings(self, block: Block) -> Iterator[Rows]:
        """Either way up and either way round; with and without what is marked as falling."""
        full, found = (1 << self._width) - 1, []
        for ground, down, across in product((_GROUND + _FALLING, _GROUND), (-1, 1), (-1, 1)):
            bits = {
                row: int("".join("01"[cell not in ground] for cell in row[::across]), 2)
                for row in set(block.rows)
            }
            rows = [bits[row] for row in block.rows[::down]]
            # A full row at either end may be the floor, or a rule between frames.
            used = [number for number, row in enumerate(rows) if 0 < row < full]
            if used and (rows := rows[used[0] : used[-1] + 1]) not in found:
                found.append(rows)
                yield rows

    def _fit(self, rows: Rows, level: int) -> Shortfall:
        """Rows above the known tower are left out."""
        cells: tuple[list[tuple[int, int]], ...] = ([], [])
        for number, row in enumerate(rows[: max(0, len(self._tower) - level - _SURE)], level + 1):
            for column in range(self._width):
                cells[row >> column & 1].append((-number, column))
        return shortfall(self._pile.steps, cells[1], cells[0])

    def _is_higher_up(self, rows: Rows, spare: int = 0) -> Task[bool]:
        """Whether the rows are those of some step, but for `spare` cells."""
        tower, levels = self._tower, range(len(self._tower) - len(rows) - _SURE)
        for level in chain(levels[self._level :], levels[: self._level]):
            strays = 0
            for at, row in enumerate(rows, level):
                if (strays := strays + (row & ~tower[at]).bit_count()) > spare:
                    break
            else:
                if self._fit(rows, level).surplus <= spare:
                    self._level = level
                    return True
                yield Progress("Placing frame", self.count + 1)
        return False

    def _has_excuse(self, readings: list[_Reading]) -> Task[bool]:
        """It may be rows from higher up, with a piece in mid-air."""
        for rows, _ in readings:
            if (yield from self._is_higher_up(rows, self._piece)):
                return True
        return False

    def _may_be_blamed(self, block: Block, reading: _Reading) -> bool:
        rows, (_, lacking, _) = reading
        last_step = self._solved.outcomes[self._part].last_step
        if not lacking or not _RIGHT_AT_FIRST < lacking <= last_step:
            return False
        # Characters for kinds of piece may have been misread, and frames may have no gap between.
        kinds = {cell for row in block.rows if row.strip(row[0]) for cell in row}
        top = -min(row for (row, _), step in self._pile.steps.items() if step < lacking)
        above = rows[top:]
        above = above[
            next((n for n, row in enumerate(above) if row.bit_count() % self._width), 0) :
        ]
        is_two = self._fit(above, 0).step >= _RIGHT_AT_FIRST or 0 in rows[: top + 1]
        return len(kinds - {_FALLING}) == 2 and not is_two

    def _blame(self, block: Block, reading: _Reading) -> Task[None]:
        step, look = reading.fit.lacking or 0, self._solved.puzzle.look
        frame = yield from Cursor(self._solved.timeline(self._part)).frame(step)
        floor, solid = self._pile.floors[step], look.actors[0]
        window = Rect(frame.rect.top, 0, min(floor, frame.rect.bottom), self._width)
        cells = [*product(range(window.top, window.bottom), range(self._width))]
        rows = dict(enumerate(reading.rows, 1))
        ours = (solid if frame.at(cell) in look.actors else EMPTY for cell in cells)
        theirs = (solid if rows.get(floor - y, 0) >> x & 1 else EMPTY for y, x in cells)
        drawn: list[Frame] = [
            frame.painted(zip(cells, each, strict=True)) for each in (ours, theirs)
        ]
        self.fault = Comparison(
            Difference(step, *drawn),
            f"The grid at line {block.line:,} of the log is no state of the right tower. Read from "
            f"the floor up, the first {self._name} that is not in its place is {self._name} "
            f"{step:,}. Any later ones in your grid show as differences too.",
        )

    def remarks(self) -> list[str]:
        remarks = [f"From the floor up, the log reaches {self._name} {self._furthest:,}."]
        remarks *= bool(self._furthest)
        if self._higher_up:
            remarks.append(
                f"In {counted(self._higher_up, 'frame')} only some rows are shown. They occur in "
                f"the right tower, but were not held to a height or to a number of {self._name}s."
            )
        if self._in_mid_air:
            remarks.append(
                f"Besides, {counted(self._in_mid_air, 'grid')} had one {self._name} out of place. "
                "That is a fault, unless it is still falling."
            )
        return remarks
