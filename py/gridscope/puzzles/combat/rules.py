"""The plain rule, with a method for each choice that a unit makes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...kits.cells import Board, Cells
from ...kits.fronts import Fronts
from ...model.endings import Ending, Found, Search, Until, attempt
from ...model.grid import Cell, Frame
from ...model.reasons import Reason, Record, Why, counting
from ...model.rules import NoAnswer, Rules
from ...model.tasks import Progress, Task, reported_as
from ...model.words import counted, place
from . import telling
from .telling import ELF, GOBLIN, NAMES

HIT_POINTS, ATTACK = 200, 3
POWERS = range(ATTACK + 1, HIT_POINTS + 1)  # More than the last would kill no faster.
MOST_TURNS = 100_000  # in one fight, were no unit to fall
MOST_SEARCHED = 1_000_000  # steps, in all the searches for a way
TOO_MUCH_SEARCHING = f"The units' searches for a way pass the limit of {MOST_SEARCHED:,} steps."

ENEMY = {ELF: GOBLIN, GOBLIN: ELF}

MOVES = Reason("moved", "moved", counting("unit moves", "units move"), "moves")
AIMS = Reason("scanned", "a unit heads here")
HITS = Reason("refused", "attacked", counting("attack lands", "attacks land"), "attacks", "Attack")
FALLS = {
    ELF: Reason("obstacle", "fell", counting("elf falls", "elves fall"), "elves lost", "Elf falls"),
    GOBLIN: Reason(
        "obstacle", "fell", counting("goblin falls", "goblins fall"), "goblins lost", "Goblin falls"
    ),
}
NOTE = Reason()  # only for the inspector
REASONS = (MOVES, AIMS, HITS, *FALLS.values(), NOTE)


class Unit(NamedTuple):
    kind: str
    number: int  # in the input's reading order


class Combat(Rules[Frame]):
    def start(self) -> None:
        self.board = board = Board(self.given.rect)
        self.fronts, self.walls = Fronts(board), board.cells(self.given, "#")
        self.free = board.cells(self.given, ".")
        self.sides = {kind: board.cells(self.given, kind) for kind in ENEMY}
        cells = self.sides[ELF] | self.sides[GOBLIN]
        self.units = {cell: Unit(self.given.at(cell), n) for n, cell in enumerate(cells)}
        self.health = [HIT_POINTS] * len(self.units)  # by number
        self.powers = {ELF: self.option or ATTACK, GOBLIN: ATTACK}
        self.full_rounds = self.elves_lost = self.searched = 0
        self.waiting: set[Cell] = set()  # those whose turn in this round is yet to come
        self.starts: dict[Cell, Cell] = {}  # where those that have moved began this round

    def step(self, why: Why) -> None:
        order = self.order()
        self.waiting, self.starts = set(order), {}
        for cell in order:
            if self.has_turn(cell):
                if self.is_over():
                    why.tell(NOTE, self.waiting, detail="The fight is over before it can act.")
                    return
                self.waiting.discard(cell)
                self.turn(cell, why)
        self.full_rounds += 1

    def order(self) -> list[Cell]:
        return sorted(self.units)

    def has_turn(self, cell: Cell) -> bool:
        return cell in self.waiting

    def turn(self, cell: Cell, why: Why) -> None:
        if enemies := self.enemies_beside(cell):
            why.tell(NOTE, cell, detail="An enemy is beside it already, so it does not move.")
        else:
            cell = self.move(cell, why)
            enemies = self.enemies_beside(cell)
        if enemies:
            self.attack(cell, enemies, why)

    def enemies_beside(self, cell: Cell) -> list[Cell]:
        """In reading order."""
        (y, x), units = cell, self.units
        kind, around = units[cell].kind, ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x))
        return [at for at in around if at in units and units[at].kind != kind]

    def move(self, cell: Cell, why: Why) -> Cell:
        """One search finds the cell to head for. A second, back from there, finds the step."""
        unit, fronts, free = self.units[cell], self.fronts, self.free
        here, enemies = fronts.only(cell), self.sides[ENEMY[unit.kind]]
        nearest, distance = fronts.nearest(here, fronts.beside(enemies) & free, free)
        self.searched += distance
        if not nearest:
            why.tell(NOTE, cell, detail="It can reach no free cell beside an enemy, so it waits.")
            return cell
        goal = self.goal(nearest, enemies)
        steps = fronts.nearest(goal, fronts.beside(here) & free, free).goals
        to = self.first_step(cell, steps)
        way, there = (to[0] - cell[0], to[1] - cell[1]), fronts.only(to)
        if why.wants_details:
            targets = [*fronts.beside(goal) & enemies]
            why.tell(AIMS, goal)
            why.tell(NOTE, cell, detail=telling.goal([*nearest], distance, unit.kind, targets))
        why.tell(MOVES, cell, way, lambda _: telling.first_step(cell, [*steps]))
        self.units[to], self.starts[to] = self.units.pop(cell), cell
        self.sides[unit.kind], self.free = self.sides[unit.kind] - here | there, free - there | here
        return to

    def goal(self, nearest: Cells, enemies: Cells) -> Cells:
        return self.fronts.only(self.fronts.first(nearest))

    def first_step(self, cell: Cell, steps: Cells) -> Cell:
        return self.fronts.first(steps)

    def attack(self, cell: Cell, enemies: list[Cell], why: Why) -> None:
        target = self.target(enemies)
        kind, number = self.units[target]
        power = self.powers[ENEMY[kind]]
        why.tell(HITS, cell, (target[0] - cell[0], target[1] - cell[1]))
        if why.wants_details:
            choice = {at: self.points(at) for at in enemies}
            blow = telling.blow(cell, kind, power, choice[target])
            words = telling.attack(cell, kind, choice, target, power)
            why.tell(NOTE, self.starts.get(cell, cell), detail=words)
            why.tell(NOTE, self.starts.get(target, target), detail=blow)
        self.health[number] -= power
        if self.is_dead(self.health[number]):
            why.tell(FALLS[kind], target)
            self.remove(target)

    def points(self, cell: Cell) -> int:
        return self.health[self.units[cell].number]

    def target(self, enemies: list[Cell]) -> Cell:
        return min(enemies, key=self.points)  # Of equals, this takes the first.

    def is_dead(self, points: int) -> bool:
        return points <= 0

    def remove(self, cell: Cell) -> None:
        kind, here = self.units.pop(cell).kind, self.fronts.only(cell)
        self.sides[kind] -= here
        self.free |= here
        self.waiting.discard(cell)
        self.elves_lost += kind == ELF

    def is_over(self) -> bool:
        return not (self.sides[ELF] and self.sides[GOBLIN])

    def ending(self) -> Ending:
        return Search(self.least_power) if self.part == 2 and not self.option else self.fight()

    def fight(self, to_first_loss: bool = False) -> Ending:
        def stops() -> bool:
            _check_effort(self.searched)
            return self.is_over() or (to_first_loss and self.elves_lost > 0)

        def state() -> object:
            return *self.sides.values(), sum(self.health)

        return Until(stops, MOST_TURNS // len(self.health), "The fight never ends", state)

    def least_power(self) -> Task[Found]:
        """Each power in turn, as a greater one can do worse: it changes who stands where."""
        runs = {power: f"Attack {power}" for power in POWERS}
        fights: dict[int, Combat] = {}  # Powers that kill in as many hits give the same fight.
        for power in POWERS:
            hits = next(n for n in range(HIT_POINTS) if self.is_dead(HIT_POINTS - n * power))
            if hits not in fights:
                fights[hits] = yield from self.fight_at(power)
                _check_effort(sum(fight.searched for fight in fights.values()))
            if (fight := fights[hits]).is_success():
                return Found(fight.answer(), runs | {power: f"Attack {power}: no elf falls"}, power)
            runs[power] += f": an elf falls in round {fight.steps:,}"
        raise NoAnswer("An elf falls even if each of the elves' hits kills.")

    def fight_at(self, power: int) -> Task["Combat"]:
        fight = attempt(self, power, lambda run: run.fight(to_first_loss=True))
        return reported_as(Progress("Trying attack", power), fight)

    def is_success(self) -> bool:
        return not self.elves_lost

    def points_of(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.points, cells))

    def answer(self) -> int:
        return self.full_rounds * self.points_of(self.units)

    def frame(self) -> Frame:
        return self.board.frame({"#": self.walls, **self.sides})

    def measures(self) -> Mapping[str, int]:
        elf_points = self.points_of(at for at, unit in self.units.items() if unit.kind == ELF)
        return {
            "full rounds": self.full_rounds,
            "elves": len(self.sides[ELF]),
            "goblins": len(self.sides[GOBLIN]),
            "elves' hit points": elf_points,
            "goblins' hit points": self.points_of(self.units) - elf_points,
        }

    def introduction(self) -> str:
        elves, goblins = (counted(len(self.sides[kind]), *NAMES[kind]) for kind in (ELF, GOBLIN))
        return f"{elves} with attack {self.powers[ELF]} against {goblins} with attack {ATTACK}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        power = f", with the elves' attack at {self.option}" if self.option else ""
        return f"{power}: {why.summary()}."

    def conclusion(self, why: Why) -> str:
        if not self.is_over():
            return "The fight stops here with both sides standing."
        last = "The last round is full, as no living unit was left to take a turn."
        if self.waiting:
            first = place(min(self.waiting))
            last = f"The last round does not count: the unit at {first} finds no enemy left."
        lost = ""
        if self.part == 2 and self.elves_lost:
            lost = f" But {counted(self.elves_lost, *NAMES[ELF])} fell, so this attack will not do."
        return (
            f"The {NAMES[ELF if self.sides[ELF] else GOBLIN][1]} win. {last} "
            f"{counted(self.full_rounds, 'full round')} × "
            f"{counted(self.points_of(self.units), 'hit point')} = {self.answer()}.{lost}"
        )

    def describe(self, cell: Cell) -> str:
        unit = self.units.get(cell)
        return f"{NAMES[unit.kind][0]}, {counted(self.points(cell), 'hit point')}" if unit else ""


def _check_effort(searched: int) -> None:
    if searched > MOST_SEARCHED:
        raise NoAnswer(TOO_MUCH_SEARCHING)
