"""A unit's choices in words: what it could choose from, and which tie decided."""

from collections.abc import Mapping, Sequence

from ...model.grid import COMPASS, Cell
from ...model.words import counted, listed, place

ELF, GOBLIN = "E", "G"
NAMES = {ELF: ("elf", "elves"), GOBLIN: ("goblin", "goblins")}

_MOST_NAMED = 4  # of the cells that lose a tie


def goal(nearest: Sequence[Cell], distance: int, kind: str, targets: Sequence[Cell]) -> str:
    (first, *others), away = nearest, counted(distance, "step")
    name = NAMES[GOBLIN if kind == ELF else ELF][len(targets) > 1]
    heads = f"it heads for {place(first)}, beside the {name} at {_places(targets)}."
    if not others:
        return f"One free cell beside an enemy is nearest, {away} away: {heads}"
    return (
        f"{len(nearest)} free cells beside an enemy tie for nearest, {away} away. Reading order "
        f"decides: {heads} It passes over {_places(others)}."
    )


def first_step(cell: Cell, steps: Sequence[Cell]) -> str:
    ways = [_way(cell, step) for step in steps]
    moves = f"it steps {ways[0]}, to {place(steps[0])}."
    if len(steps) == 1:
        return f"Only one step starts a shortest way there: {moves}"
    return f"Steps {listed(ways)} tie as starts of a shortest way. Reading order decides: {moves}"


def attack(cell: Cell, kind: str, points: Mapping[Cell, int], target: Cell, power: int) -> str:
    """`points` are those of each enemy beside the cell, before the attack."""
    (one, many), fewest = NAMES[kind], points[target]
    choice = f"Only one {one} is beside it."
    if len(points) > 1:
        each = listed([f"{left} ({_way(cell, at)})" for at, left in points.items()])
        tied = sum(left == fewest for left in points.values())
        decides = (
            f"{tied} tie for fewest: reading order decides." if tied > 1 else "Fewest decides."
        )
        choice = f"The {many} beside it have {each} hit points. {decides}"
    end = f"from {fewest} down to {fewest - power}" if fewest > power else "and kills it"
    return f"{choice} It hits the {one} to its {_way(cell, target)}, at {place(target)}, {end}."


def blow(attacker: Cell, kind: str, power: int, points: int) -> str:
    name = NAMES[GOBLIN if kind == ELF else ELF][0]
    return f"The {name} at {place(attacker)} hits it, from {points} down to {points - power}."


def _way(cell: Cell, to: Cell) -> str:
    return COMPASS[to[0] - cell[0], to[1] - cell[1]]


def _places(cells: Sequence[Cell]) -> str:
    more = [f"{len(cells) - _MOST_NAMED} more"] * (len(cells) > _MOST_NAMED)
    return " and ".join([*map(place, cells[:_MOST_NAMED]), *more])
