"""Until a goblin falls, the elves' power changes nothing, so all fights share one opening."""

from math import inf

from ...model.endings import outcome_of
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.rules import Setup
from ...model.tasks import Progress, Task, reported_as
from .rules import HIT_POINTS, Combat
from .telling import ELF, GOBLIN

_MOST_KEPT = 100  # rounds of the opening


def outcomes(cave: Frame, params: Params) -> Task[Outcomes]:
    first = yield from outcome_of(Combat(Setup(cave, params, 1)))
    return {1: first, 2: (yield from outcome_of(_FromTheOpening(Setup(cave, params, 2))))}


class _Opening(Combat):
    """Fought with a power of 1, so that the points that a goblin has lost count its hits."""

    def start(self) -> None:
        super().start()
        self.goblins = [unit.number for unit in self.units.values() if unit.kind == GOBLIN]

    def most_hits(self) -> int:
        return HIT_POINTS - min(self.health[number] for number in self.goblins)

    def at_power(self, power: int) -> Combat:
        fight = self.copy()
        fight.powers[ELF] = power
        for number in self.goblins:
            fight.health[number] = HIT_POINTS - power * (HIT_POINTS - self.health[number])
        return fight


class _FromTheOpening(Combat):
    def start(self) -> None:
        super().start()
        self.rounds = [_Opening(Setup(self.given, self.params, self.part, 1))]

    def fight_at(self, power: int) -> Task[Combat]:
        def is_shared(opening: _Opening) -> bool:
            return opening.most_hits() * power < HIT_POINTS

        progress, rounds = Progress("Trying attack", power), self.rounds
        # A long approach is left to the fight itself, which keeps to the limits.
        while is_shared(last := rounds[-1]) and not last.elves_lost and last.steps < _MOST_KEPT:
            rounds.append(last.copy())
            rounds[-1].advance()
            yield progress
        fight = next(filter(is_shared, reversed(rounds))).at_power(power)
        yield from reported_as(progress, fight.fight(to_first_loss=True).play(fight, inf))
        return fight
