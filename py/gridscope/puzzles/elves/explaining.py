"""Why a round went as it did, worked out from the plain rules."""

from collections import defaultdict
from functools import cache

from ..grid import Cell, Direction, Frame, Rect, ahead
from ..protocol import Explanation, Inspection, Mark, MarkKind, Moment
from ..words import counted, listed, place
from .bitboard import aligned, pack, unpack
from .engine import ORDERS, Patch
from .rules import NAMES, SIDES, Decision, Order, choose, decide, free_directions, order_in

_NEIGHBOURS = NAMES | {
    (-1, -1): "north-west",
    (-1, 1): "north-east",
    (1, -1): "south-west",
    (1, 1): "south-east",
}


def explain(moment: Moment) -> Explanation:
    rect, count = moment.after.rect, moment.after.cells.count(b"#")
    facts = (
        ("Rectangle", f"{rect.width} wide × {rect.height} high"),
        ("Empty cells at this round", f"{rect.area} − {count} = {rect.area - count}"),
    )
    if moment.step == 0:
        return Explanation(f"The start: {counted(count, 'elf', 'elves')} on open ground.", facts)
    moved, collisions, boxed_in, resting = moment.figures.values()
    outcomes = [counted(moved, "elf moves", "elves move") if moved else "nobody moves"]
    if collisions:
        outcomes.append(f"{2 * collisions:,} collide over {counted(collisions, 'cell')}")
    if boxed_in:
        outcomes.append(counted(boxed_in, "is boxed in", "are boxed in"))
    if resting:
        outcomes.append(counted(resting, "rests", "rest"))
    order = ", ".join(NAMES[direction] for direction in order_in(moment.step))
    sentence = f"Round {moment.step:,} tries {order}: {listed(outcomes)}."
    return Explanation(sentence, (("Order", order), *facts))


def marks(moment: Moment, window: Rect, most: int) -> list[Mark]:
    # An elf can step into view, and its rival's neighbours are three cells beyond that.
    window = window.grown(1).overlap(moment.before.rect)
    if moment.before.cut(window).cells.count(b"#") > most:
        return []
    near = moment.before.cut(window.grown(3))
    deciding = near.cut(window.grown(2)).find("#")
    cells, width, order = near.cells, near.rect.width, order_in(moment.step)
    top, left = near.rect.top + 1, near.rect.left + 1
    found, proposers = [], defaultdict(list)
    for elf in deciding:
        above = (elf[0] - top) * width + elf[1] - left
        level, below = above + width, above + 2 * width
        sight = cells[above : above + 3] + cells[level : level + 3] + cells[below : below + 3]
        kind, way = _wish(sight, order)
        if kind == "moved":
            proposers[elf[0] + way[0], elf[1] + way[1]].append(Mark(kind, elf, way))
        else:
            found.append(Mark(kind, elf))
    reach = window.grown(1)  # Farther out, a rival may be missing.
    for target, wishes in proposers.items():
        if not reach.holds(target):
            continue
        if len(wishes) == 1:
            found += wishes
        else:
            found += [Mark("obstacle", target), *(wish._replace(kind="refused") for wish in wishes)]
    return found


@cache
def _wish(sight: bytes, order: Order) -> tuple[MarkKind, Direction]:
    """What the elf in the middle of these nine cells would do. There are only 1,024 cases."""
    free = free_directions(set(Frame(Rect(-1, -1, 2, 2), sight).find("#")), (0, 0))
    if way := choose(free, order):
        return "moved", way
    return "resting" if free else "stuck", (0, 0)


def action(moment: Moment, kind: MarkKind, near: Cell) -> Cell:
    """A contested cell if that is asked for, or else an elf that moved, or else any elf."""
    rect = aligned(moment.before.rect.grown(2))
    patch = Patch(rect, pack(moment.before, rect))
    arrivals, vertical, horizontal, _ = patch.step(ORDERS[(moment.step - 1) % 4])
    marked = (kind == "obstacle" and vertical | horizontal) or arrivals
    frame = unpack(marked, rect) if marked and moment.before is not moment.after else moment.after
    return frame.nearest("#", near) or near


def destination(moment: Moment, elf: Cell) -> Cell:
    """Where the elf who starts the round on a cell ends it."""
    decision = decide(_elves_near(moment, elf), elf, order_in(moment.step))
    return ahead(elf, decision.proposal) if decision.proposal and not decision.collided else elf


def origin(moment: Moment, cell: Cell) -> Cell:
    """Where the elf who ends the round on a cell started it."""
    if moment.before.at(cell) == "#":  # Nobody steps to a cell that was taken.
        return cell
    starts = (start for way in NAMES if moment.before.at(start := ahead(cell, way)) == "#")
    return next(start for start in starts if destination(moment, start) == cell)


def _elves_near(moment: Moment, elf: Cell) -> set[Cell]:
    """All who bear on an elf's round: a rival is two cells off, and its neighbours three."""
    return set(moment.before.cut(Rect.around([elf]).grown(3)).find("#"))


def inspect(moment: Moment, cell: Cell) -> Inspection:
    """The round as seen by the elf who stands on `cell` after it."""
    elf, order = origin(moment, cell), order_in(moment.step)
    elves = _elves_near(moment, elf)
    surroundings = moment.before.cut(Rect.around([elf]).grown(1))
    if moment.step == 0:
        return Inspection(surroundings, (f"It starts at {place(elf)}.",))
    decision = decide(elves, elf, order)
    lines = []
    for direction in order if len(decision.free) < 4 else ():
        blockers = [_NEIGHBOURS[side] for side in SIDES[direction] if ahead(elf, side) in elves]
        verdict = f"blocked from the {listed(blockers)}" if blockers else "free"
        lines.append(f"{NAMES[direction].capitalize()}: {verdict}.")
        if not blockers:
            break
    return Inspection(surroundings, (*lines, _outcome(elf, decision)))


def _outcome(elf: Cell, decision: Decision) -> str:
    if decision.proposal is None:
        return "It has no neighbour, so it rests." if decision.free else "Boxed in, it stays."
    way, target = NAMES[decision.proposal], place(ahead(elf, decision.proposal))
    if decision.collided:
        return f"It proposes {way}, but another elf also wants {target}, so both stay."
    return f"It steps {way} to {target}."
