"""Ways to get the fight wrong."""

from collections.abc import Callable

from ...kits.cells import Cells
from ...model.endings import Found, attempt
from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, ahead
from ...model.mistakes import Mistakes
from ...model.reasons import Why
from ...model.tasks import Task
from .rules import POWERS, Combat
from .telling import ELF

MISTAKES = Mistakes()


def _caves(*insides: str) -> Callable[[], tuple[str, ...]]:
    """Each is its rows without the outer wall. Between them, they show a mistake in every form."""

    def walled(rows: list[str]) -> str:
        wall = "#" * len(rows[0])
        return "".join(f"#{row}#\n" for row in (wall, *rows, wall))

    return lambda: tuple(walled(inside.split()) for inside in insides)


@MISTAKES.add(
    "tie-by-first-step",
    "A tie between the nearest cells is decided by the first step",
    "A search that stops at the first cell it finds beside an enemy does this. Collect all such "
    "cells at the least distance, take the first in reading order, and only then choose the step.",
    examples=_caves("G#E. E... .G.G ....", "#.E.# ...G. E..G. G..E. ..GGG"),
)
class TieByFirstStep(Combat):
    def goal(self, nearest: Cells, enemies: Cells) -> Cells:
        return nearest


@MISTAKES.add(
    "tie-by-enemy",
    "A tie between the nearest cells is decided by where the enemies stand",
    "A unit heads for a free cell beside an enemy, not for the enemy. Among the nearest of those "
    "free cells, take the first in reading order.",
    {"then by the cell": {"any_side": False}, "then by the step": {"any_side": True}},
    examples=_caves(".E.. EGG# GG.. .#.G", "GGGE EEG. #..E .GGG"),
)
class TieByEnemy(Combat):
    any_side: bool

    def goal(self, nearest: Cells, enemies: Cells) -> Cells:
        enemy = super().goal(self.fronts.beside(nearest) & enemies, enemies)
        sides = self.fronts.beside(enemy) & nearest
        return sides if self.any_side else super().goal(sides, enemies)


@MISTAKES.add(
    "step-order",
    "A tie between first steps is not decided in reading order",
    "Of the steps that start a shortest way, prefer up, then left, then right, then down.",
    {
        "up, right, down, left": {"ways": (UP, RIGHT, DOWN, LEFT)},
        "up, down, left, right": {"ways": (UP, DOWN, LEFT, RIGHT)},
        "left, up, down, right": {"ways": (LEFT, UP, DOWN, RIGHT)},
    },
    examples=_caves("EG. E.. .GG", "G... ..G. .EGG ....", ".... G.G. E..G .G.E"),
)
class StepOrder(Combat):
    ways: tuple[Direction, ...]

    def first_step(self, cell: Cell, steps: Cells) -> Cell:
        return next(to for way in self.ways if (to := ahead(cell, way)) in steps)


@MISTAKES.add(
    "no-attack-after-move",
    "A unit that has moved does not attack",
    "If its step brings a unit beside an enemy, it attacks in that same turn.",
    examples=_caves("G.. G.G E.#", "E.. G.# GG."),
)
class NoAttackAfterMove(Combat):
    def attack(self, cell: Cell, enemies: list[Cell], why: Why) -> None:
        if cell not in self.starts:
            super().attack(cell, enemies, why)


@MISTAKES.add(
    "weakest-ignored",
    "A unit attacks the first enemy beside it, not the weakest",
    "Attack the one with the fewest hit points. Reading order decides only between equals.",
    examples=_caves("G.. G.G E.#", "EG. E.. .GG"),
)
class WeakestIgnored(Combat):
    def target(self, enemies: list[Cell]) -> Cell:
        return enemies[0]


@MISTAKES.add(
    "target-tie",
    "A tie between the weakest enemies is not decided by where they now stand",
    "Sort the enemies beside a unit by hit points, then row, then column. A list that was sorted "
    "earlier is out of date once some unit has moved.",
    {
        "by their places at the round's start": {"by": "round"},
        "by their order in the input": {"by": "input"},
        "by column first": {"by": "column"},
    },
    examples=_caves(
        "EGG GG. E.G",
        "EG. E.. .GG",
        "GGG .EG GE.",
        ".#E. EG.. GG#. .GE.",
        "G#..G ...#G ..E.. ..... .E...",
    ),
)
class TargetTie(Combat):
    by: str

    def target(self, enemies: list[Cell]) -> Cell:
        if self.by == "input":
            return super().target(sorted(enemies, key=lambda at: self.units[at].number))
        if self.by == "round":
            return super().target(sorted(enemies, key=lambda at: self.starts.get(at, at)))
        return super().target(sorted(enemies, key=lambda at: at[::-1]))


@MISTAKES.add(
    "not-sorted",
    "The units keep the order that they had in the input",
    "Sort the units afresh at the start of every round, by row and then by column.",
    examples=_caves("G.. G.G E.#"),
)
class NotSorted(Combat):
    def order(self) -> list[Cell]:
        return sorted(self.units, key=lambda at: self.units[at].number)


@MISTAKES.add(
    "column-first",
    "The units take their turns by column, not by row",
    "Sorting (x, y) pairs does this. Reading order goes by row first, so sort by (y, x).",
    examples=_caves("G.. G.G E.#", "E.. G.# GG."),
)
class ColumnFirst(Combat):
    def order(self) -> list[Cell]:
        return sorted(self.units, key=lambda at: at[::-1])


@MISTAKES.add(
    "second-turn",
    "A unit that steps onto a fallen unit's cell gets that unit's turn too",
    "A list of cells does not say who stood on them. Go through the units themselves, or strike a "
    "cell off the round's list when its unit falls.",
    examples=_caves("GGG .EG GE.", ".G... #.EG# G.#.E E.G.. ...GG"),
)
class SecondTurn(Combat):
    def has_turn(self, cell: Cell) -> bool:
        return cell in self.units


@MISTAKES.add(
    "dead-unit-attacks",
    "A unit that fell earlier in the round still attacks",
    "The round's list was made before it fell. Check that a unit is alive when its turn comes.",
    examples=_caves("G.. G.G E.#", ".G. .EG ..."),
)
class DeadUnitAttacks(Combat):
    def order(self) -> list[Cell]:
        self.listed = dict(self.units)
        return super().order()

    def has_turn(self, cell: Cell) -> bool:
        if cell not in self.waiting:
            kind, around = self.listed[cell].kind, self.fronts.beside(self.fronts.only(cell))
            if enemies := [at for at in around - self.sides[kind] if at in self.units]:
                self.attack(cell, enemies, Why())
        return cell in self.waiting


@MISTAKES.add(
    "dead-unit-blocks",
    "A fallen unit blocks its cell until the round ends",
    "Free the cell at once: a unit whose turn comes later in that round may need it.",
    examples=_caves("E.. G.# GG.", "#.. EEG G#G"),
)
class DeadUnitBlocks(Combat):
    def step(self, why: Why) -> None:
        super().step(why)
        self.free = ~self.walls - self.sides["E"] - self.sides["G"]

    def remove(self, cell: Cell) -> None:
        super().remove(cell)
        self.free -= self.fronts.only(cell)


@MISTAKES.add(
    "alive-at-zero",
    "A unit with exactly 0 hit points fights on",
    "It falls at 0 or fewer. Part 1 hides this, as hits of 3 never leave exactly 0 of 200.",
    parts=(2,),
    examples=_caves(".G. .EG ..."),
)
class AliveAtZero(Combat):
    def is_dead(self, points: int) -> bool:
        return points < 0


@MISTAKES.add(
    "last-round-counted",
    "The last round is counted although it was cut short",
    "If a living unit begins its turn and finds no enemy, that round does not count.",
    steps_right=True,
    examples=_caves("E.. G.# GG.", "EGG GG. E.G"),
)
class LastRoundCounted(Combat):
    def answer(self) -> int:
        return self.steps * self.points_of(self.units)


@MISTAKES.add(
    "last-round-dropped",
    "The last round is left out although it was full",
    "The fight ends only when a living unit begins its turn and finds no enemy. If the last blow "
    "comes from the last unit that has a turn, the round counts.",
    {"always": {"always": True}, "if a fallen unit is listed last": {"always": False}},
    steps_right=True,
    examples=_caves("G.. G.G E.#", "E.. G.# GG.", "GE. G.. G.E"),
)
class LastRoundDropped(Combat):
    always: bool
    last_is_alive = True

    def has_turn(self, cell: Cell) -> bool:
        self.last_is_alive = super().has_turn(cell)
        return self.last_is_alive

    def answer(self) -> int:
        rounds = self.full_rounds if self.last_is_alive and not self.always else self.steps - 1
        return rounds * self.points_of(self.units)


@MISTAKES.add(
    "dead-points-counted",
    "The hit points of fallen units are added in",
    "Those can be below 0. Add up only the units that are alive.",
    steps_right=True,
    examples=_caves("G.. G.G E.#"),
)
class DeadPointsCounted(Combat):
    def answer(self) -> int:
        return self.full_rounds * sum(self.health)


@MISTAKES.add(
    "win-is-enough",
    "The first attack power with which the elves win is taken",
    "Winning is not enough: every elf must be alive at the end.",
    parts=(2,),
    steps_right=True,
    examples=_caves("EGG GG. E.G"),
)
class WinIsEnough(Combat):
    def fight_at(self, power: int) -> Task[Combat]:
        return attempt(self, power)

    def is_success(self) -> bool:
        return bool(self.sides[ELF])


@MISTAKES.add(
    "binary-search",
    "The attack power is found by halving a range",
    "A greater power can lose an elf where a smaller one does not, because goblins fall sooner "
    "and units then walk elsewhere. Try each power in turn, from 4 up.",
    {f"up to {most}": {"most": most} for most in (50, 100, 200)},
    parts=(2,),
    steps_right=True,
    examples=_caves("..E.G .GGE. ...E# ....G ....."),
)
class BinarySearch(Combat):
    most: int

    def least_power(self) -> Task[Found]:
        low, high = POWERS[0], self.most
        while low < high:
            middle = (low + high) // 2
            is_enough = (yield from self.fight_at(middle)).is_success()
            low, high = (low, middle) if is_enough else (middle + 1, high)
        return Found((yield from attempt(self, low)).answer(), {low: ""}, low)


@MISTAKES.add(
    "power-for-outcome",
    "The attack power itself is given as the answer",
    "The answer is that fight's outcome: its full rounds times the hit points that are left.",
    parts=(2,),
    steps_right=True,
    examples=_caves("G.. G.G E.#"),
)
class PowerForOutcome(Combat):
    def answer(self) -> int:
        return self.powers[ELF]
