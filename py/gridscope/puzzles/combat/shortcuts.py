"""A unit's step depends only on who stands where, and that comes again and again.

It does so in every round of a deadlock, and in the opening of every fight. So steps are remembered.
"""

from ...kits.spaced import spaced_bits
from ...model.endings import Found, Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from .rules import ATTACK, HIT_POINTS, MOST_SEARCHED, MOST_TURNS, POWERS, TOO_MUCH_SEARCHING
from .telling import ELF, GOBLIN

_MOST_KEPT_BITS = 200_000_000
_BITS_PER_SLICE, _ROUNDS_PER_SLICE = 2_000_000, 16


class _Arena:
    """A cell is the number of its bit. Elves are side 0."""

    def __init__(self, cave: Frame) -> None:
        self.rect, self.stride = cave.rect, cave.rect.width + 1
        self.floor = spaced_bits(cave, "." + ELF + GOBLIN)
        self.sides = [[y * self.stride + x for y, x in cave.find(kind)] for kind in (ELF, GOBLIN)]
        self.steps: dict[tuple[int, int, int], tuple[int, int]] = {}
        self.searched = 0  # in the last fight, as the plain rule counts

    def step(self, cell: int, friends: int, enemies: int) -> tuple[int, int]:
        """Where a unit goes, and how far the search went."""
        stride, free = self.stride, self.floor ^ friends ^ enemies
        goals = (enemies << 1 | enemies >> 1 | enemies << stride | enemies >> stride) & free
        front, fronts = 1 << cell, []
        while goals and front and not front & goals:
            front = (front << 1 | front >> 1 | front << stride | front >> stride) & free
            free ^= front
            fronts.append(front)
        if not (way := front & goals):
            return cell, len(fronts)
        way &= -way
        for front in fronts[-2::-1]:
            way = (way << 1 | way >> 1 | way << stride | way >> stride) & front
        return (way & -way).bit_length() - 1, len(fronts)

    def fight(self, power: int, to_first_loss: bool) -> Task[Outcome | None]:
        """With no answer if it stops at a loss; None if it may never end."""
        elves, goblins = (dict.fromkeys(cells, HIT_POINTS) for cells in self.sides)
        bits = [sum(1 << cell for cell in cells) for cells in self.sides]
        stride, steps, work, self.searched = self.stride, self.steps, 0, 0
        all_elves = len(elves)
        teams = (0, elves, goblins, power), (1, goblins, elves, ATTACK)
        for number in range(1, MOST_TURNS // (len(elves) + len(goblins)) + 1):
            fallen, is_still, full_rounds = set(), True, number
            for cell in sorted([*elves, *goblins]):
                if cell in fallen:
                    continue
                side, friends, enemies, blow = teams[cell in goblins]
                if not enemies:
                    full_rounds -= 1
                    break
                if not (
                    cell - stride in enemies
                    or cell - 1 in enemies
                    or cell + 1 in enemies
                    or cell + stride in enemies
                ):
                    key = cell, bits[side], bits[1 - side]
                    if not (step := steps.get(key)):
                        step = steps[key] = self.step(*key)
                        work += step[1] * self.rect.area
                        if work > _BITS_PER_SLICE:
                            work = 0
                            yield Progress("Round", number)
                    to, distance = step
                    self.searched += distance
                    if to == cell:
                        continue
                    bits[side] ^= 1 << cell | 1 << to
                    friends[to], cell, is_still = friends.pop(cell), to, False
                    if distance > 1:
                        continue
                least, is_still = HIT_POINTS + 1, False
                for at in (cell - stride, cell - 1, cell + 1, cell + stride):
                    if at in enemies and enemies[at] < least:
                        target, least = at, enemies[at]
                if least > blow:
                    enemies[target] = least - blow
                else:
                    del enemies[target]
                    bits[1 - side] ^= 1 << target
                    fallen.add(target)
            if self.searched > MOST_SEARCHED:
                return Outcome(None, number, number, self.rect, TOO_MUCH_SEARCHING)
            if is_still:
                break
            if to_first_loss and len(elves) < all_elves:
                return Outcome(None, number, number, self.rect)
            if not (elves and goblins):
                points = sum(elves.values()) + sum(goblins.values())
                return Outcome(full_rounds * points, number, number, self.rect)
            if not number % _ROUNDS_PER_SLICE:
                if len(steps) * self.rect.area > _MOST_KEPT_BITS:
                    steps.clear()
                yield Progress("Round", number)
        return None


def outcomes(cave: Frame, params: Params) -> Task[Outcomes]:
    arena = _Arena(cave)
    if not all(arena.sides) or not (first := (yield from arena.fight(ATTACK, False))):
        return {}
    runs, searched = {power: f"Attack {power}" for power in POWERS}, 0
    fights: dict[int, Outcome | None] = {}
    for power in POWERS:
        if (hits := -(-HIT_POINTS // power)) not in fights:
            yield Progress("Trying attack", power)
            fights[hits] = yield from arena.fight(power, True)
            searched += arena.searched
        if not (end := fights[hits]):
            break
        if searched > MOST_SEARCHED:
            return {1: first, 2: Outcome(None, 0, 0, cave.rect, TOO_MUCH_SEARCHING)}
        if end.answer is not None:
            search = Found(end.answer, runs | {power: f"Attack {power}: no elf falls"}, power)
            return {1: first, 2: end._replace(found=search)}
        runs[power] += f": an elf falls in round {end.last_step:,}"
    return {1: first}
