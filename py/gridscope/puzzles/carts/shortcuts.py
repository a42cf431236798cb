"""Until it crashes, a cart's route does not depend on the others. So each runs by itself.

The order of the moves is looked at only in a tick in which two carts touch the same cell.
"""

from collections.abc import Iterator

from ...model.endings import Outcome
from ...model.grid import ARROWS, EMPTY, Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import MOST_MOVES

_MOST_TICKS = 100_000  # The plain rule can tell sooner that a longer run never ends.
_MOVES_PER_SLICE = 5000
_STRAIGHT = bytes(chr(code) in "|-^v<>" for code in range(256))
_CROSSING, _FALLING, _NOTHING = b"+\\" + EMPTY.encode()


def outcomes(plan: Frame, params: Params) -> Task[Outcomes]:
    track, width = plan.cut(plan.rect.grown(1)).cells, plan.rect.width + 2
    straight, routes = [*track.translate(_STRAIGHT)], {}
    found: Outcomes = {}
    for glyph, (down, right) in ARROWS.items():
        for row, column in plan.find(glyph):
            cell = (row + 1) * width + column + 1
            routes[cell] = _route(track, straight, width, cell, down * width + right)

    def ending(cell: int) -> Outcome:
        return Outcome(f"{cell % width - 1},{cell // width - 1}", tick, tick, plan.rect)

    tick, last = 0, min(_MOST_TICKS, MOST_MOVES // len(routes))
    while len(routes) > 1:
        if tick == last:
            return found
        before, apart = tuple(routes), 2 * len(routes)
        ticks = range(tick + 1, min(last, tick + _MOVES_PER_SLICE // len(routes)) + 1)
        for tick, now in zip(ticks, zip(*routes.values(), strict=False), strict=False):  # noqa: B007
            if len({*before, *now}) < apart and (crashes := _crashes(before, now)):
                found.setdefault(1, ending(crashes[0][0]))
                wrecks = {cart for _, *carts in crashes for cart in carts}
                break
            before = now
        else:
            if tick != ticks[-1]:
                return found  # A cart has come to the end of its track.
            wrecks = set()
        moved = enumerate(zip(now, routes.values(), strict=True))
        routes = {cell: route for cart, (cell, route) in moved if cart not in wrecks}
        yield Progress("Tick", tick)
    return found | {2: ending(*routes)} if routes else found


def _route(track: bytes, straight: list[int], width: int, cell: int, way: int) -> Iterator[int]:
    """A cart's cell after each tick."""
    falling = {1: width, width: 1, -1: -width, -width: -1}
    right = {1: width, width: -1, -1: -width, -width: 1}
    crossings = 0
    while True:
        cell += way
        while straight[cell]:
            yield cell
            cell += way
        if (piece := track[cell]) == _CROSSING:
            crossings = (crossings + 1) % 3
            if crossings != 2:
                way = -right[way] if crossings else right[way]
        elif piece == _NOTHING:
            return
        else:
            way = falling[way] if piece == _FALLING else -falling[way]
        yield cell


def _crashes(before: tuple[int, ...], now: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """In order, each with its cell and its two carts."""
    standing, crashes = {cell: cart for cart, cell in enumerate(before)}, []
    for start, cart in sorted(standing.items()):
        if standing.get(start) == cart:
            del standing[start]
            if now[cart] in standing:
                crashes.append((now[cart], cart, standing.pop(now[cart])))
            else:
                standing[now[cart]] = cart
    return crashes
