"""Caves: how they are read and painted, and how ones like the real are made."""

from collections.abc import Sequence
from random import Random

from ...kits.cells import Cells
from ...model.endings import outcome_of
from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.paste import InputError, Paste
from ...model.problem import NO_PARAMS, Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.shapes import Edit, Grid
from ...model.tasks import finish
from .rules import Combat
from .telling import ELF, GOBLIN

MOST_UNITS = 200
REAL_SIDE, _REAL_ELVES = 32, 10

_OPEN_SHARE = 0.5  # of the ground within the outer wall, in a real cave
_OPEN_SHARE_IF_SMALL, _SMALL_SIDE = 0.8, 12
_HIGHEST_USUAL_POWER = 34  # Many programs try no more than a few dozen.


class Cave(Grid):
    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        cave, notes = super().read(paste, params)
        if complaint := _complaint(cave):
            raise InputError(complaint)
        if not _is_walled(cave):
            notes = [*notes, "A real cave has a wall all round. This one's edge is taken as one."]
        return cave, notes

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        if complaint := _complaint(given.painted((cell, glyph) for cell in cells)):
            return Edit(self.write(given), refusal=complaint)
        return super().painted(given, part, cells, glyph)


def _complaint(cave: Frame) -> str:
    elves, goblins = map(cave.cells.count, b"EG")
    if not (elves and goblins):
        return "A fight needs at least one elf (E) and one goblin (G)."
    too_many = f"That makes {elves + goblins:,} units. The limit is {MOST_UNITS:,}."
    return too_many * (elves + goblins > MOST_UNITS)


def _is_walled(cave: Frame) -> bool:
    top, *_, bottom = [*cave.rows(), cave.rows()[-1]]
    return set(top + bottom).union(*((row[0], row[-1]) for row in cave.rows())) == {ord("#")}


def generate(random: Random, side: int) -> Frame:
    """One cave, dug by a random walk, with more goblins than elves."""
    share = _OPEN_SHARE if side > _SMALL_SIDE else _OPEN_SHARE_IF_SMALL
    y = x = side // 2
    dug = {(y, x): EMPTY}
    while len(dug) < share * (side - 2) ** 2:
        down, right = random.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
        y, x = min(max(y + down, 1), side - 2), min(max(x + right, 1), side - 2)
        dug[y, x] = EMPTY
    elves = _REAL_ELVES if side == REAL_SIDE else random.randint(1, max(1, side // 2 - 1))
    goblins = 2 * elves if side == REAL_SIDE else elves + random.randint(1, elves)
    units = ELF * elves + GOBLIN * goblins
    dug |= dict(zip(random.sample(list(dug), len(units)), units, strict=True))
    return Frame(Rect(0, 0, side, side), b"#" * side**2).painted(dug.items())


def is_typical(cave: Frame, outcomes: Outcomes) -> bool:
    found = outcomes[2].found if 2 in outcomes else None
    if cave.rect.height != cave.rect.width or (found and found.shown > _HIGHEST_USUAL_POWER):
        return False
    fight = Combat(Setup(cave, NO_PARAMS, 1))
    if not (_is_walled(cave) and _is_connected(fight, ~fight.walls)):
        return False
    finish(outcome_of(fight))
    return not fight.sides[ELF]


def _is_connected(fight: Combat, ground: Cells) -> bool:
    reached = fight.fronts.only(fight.fronts.first(ground))
    while more := fight.fronts.beside(reached) & ground - reached:
        reached |= more
    return reached == ground
