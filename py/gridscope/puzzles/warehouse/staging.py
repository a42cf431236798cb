"""Builds small ordinary inputs in which a given thing happens.

An input can only place wide boxes on even columns. To stage a pile with boxes on odd ones, each of
those starts one cell aside and the robot first nudges it into place:

    ..[][]..        ..[][]..
    ....[]@.   <    ...[]@..   v<^  then pushes the pile
    ........        ........
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ...model.grid import ARROWS, LEFT, RIGHT, Cell, Direction, Frame, Rect, ahead
from .plan import Warehouse, widened
from .rules import MOVES, Floor
from .shape import MapAndMoves

_MOST_NUDGES = 4


class Pile(NamedTuple):
    """A push about to happen, on a widened map."""

    boxes: list[Cell]  # their left cells
    walls: list[Cell]
    robot: Cell
    direction: Direction


def walled(inside: Frame, move_lines: str) -> Warehouse:
    """A square map, with walls around and wherever the given cells fall short of a square."""
    top, left, _, _ = inside.rect
    side = max(inside.rect.height, inside.rect.width)
    cells = inside.cut(Rect(top, left, top + side, left + side).grown(1), outside="#").cells
    return Warehouse(Frame(Rect(0, 0, side + 2, side + 2), cells), move_lines)


def tightened(warehouse: Warehouse, part: int, margin: int = 0) -> Warehouse:
    """Without all that the run never touches."""
    floor = Floor.of(warehouse.plan_of(part))
    touched = {floor.robot}
    for move in warehouse.moves:
        touched.update(floor.scan(ARROWS[move]))
        floor.move(ARROWS[move])
    narrow = {(row, column // part) for row, column in touched}
    glyphs = {cell: warehouse.plan.at(cell, outside="#") for cell in narrow}
    rect = Rect.around(cell for cell, glyph in glyphs.items() if glyph != "#").grown(margin)
    return walled(Frame.drawn(rect, glyphs.items()), warehouse.move_lines)


def route(floor: Floor, goal: Cell) -> str | None:
    """The shortest walk for the robot that touches no box."""
    walks, waiting = {floor.robot: ""}, deque([floor.robot])
    while waiting and goal not in walks:
        cell = waiting.popleft()
        for move, direction in ARROWS.items():
            if (step := ahead(cell, direction)) not in walks and floor.at(step) == ".":
                walks[step] = walks[cell] + move
                waiting.append(step)
    return walks.get(goal)


def staged(pile: Pile) -> list[Warehouse]:
    """Inputs whose part 2 ends with this push, smallest first."""
    rect = Rect.around([*pile.boxes, *pile.walls, pile.robot])
    found: list[Warehouse] = []
    for shift in (6, 7):  # room to walk around, and both ways to lie against even columns
        offset = (2 - rect.top, shift - rect.left)
        boxes, walls = ([ahead(cell, offset) for cell in cells] for cells in pile[:2])
        moved = Pile(boxes, walls, ahead(pile.robot, offset), pile.direction)
        found += _arrangements(moved, Rect(0, 0, rect.height + 4, rect.width // 2 + 8))
    return sorted((tightened(warehouse, 2) for warehouse in found), key=MapAndMoves().size)


def _odd_runs(boxes: Iterable[Cell]) -> list[list[Cell]]:
    runs: list[list[Cell]] = []
    for box in sorted(box for box in boxes if box[1] % 2):
        if runs and ahead(runs[-1][-1], RIGHT, 2) == box:
            runs[-1].append(box)
        else:
            runs.append([box])
    return runs


def _arrangements(pile: Pile, room: Rect) -> Iterator[Warehouse]:
    runs = _odd_runs(pile.boxes)[:: -pile.direction[0] or 1]  # farthest from the robot first
    if len(runs) > _MOST_NUDGES:
        return
    for nudges in product((LEFT, RIGHT), repeat=len(runs)):
        starts = [box for box in pile.boxes if box[1] % 2 == 0]
        pushes = []
        for run, way in zip(runs, nudges, strict=True):
            starts += [ahead(box, way, -1) for box in run]
            stand = ahead(run[-1], RIGHT, 3) if way == LEFT else ahead(run[0], LEFT, 2)
            pushes.append((stand, way))
        robot = pushes[0][0] if pushes else pile.robot
        things = [*product(starts, "O"), *product(set(pile.walls), "#"), (robot, "@")]
        plan = Frame.drawn(room, (((row, column // 2), glyph) for (row, column), glyph in things))
        floor = Floor.of(widened(plan))
        moves = _perform(floor, pushes)
        last_walk = route(floor, pile.robot)
        if moves is not None and last_walk is not None and set(floor.boxes()) == set(pile.boxes):
            yield Warehouse(plan, moves + last_walk + MOVES[pile.direction])


def _perform(floor: Floor, pushes: list[tuple[Cell, Direction]]) -> str | None:
    moves = ""
    for stand, direction in pushes:
        if (walk := route(floor, stand)) is None:
            return None
        floor.robot = stand
        floor.move(direction)
        moves += walk + MOVES[direction]
    return moves
