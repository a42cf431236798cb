"""A knot lies in one of nine cells around its leader, so a table gives its answer to any move.

Its moves then lead the next knot, and those in which it rests are dropped: the lists shrink.
"""

from itertools import accumulate, product

from ...model.endings import Outcome
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import ROPES, WAYS, Motions, ground_of, sign

_NEAR = [*product((-1, 0, 1), (-1, 0, 1))]  # A move or a gap is its index here.
_LETTERS = {letter: bytes([_NEAR.index(way)]) for letter, way in WAYS.items()}
_MOVES_PER_SLICE = 30_000


def _state(gap: tuple[int, int], move: tuple[int, int]) -> int:
    """A knot's gap to its leader, and its own last move."""
    return len(_NEAR) * _NEAR.index(gap) + _NEAR.index(move)


def _followed(down: int, right: int) -> int:
    move = (0, 0) if (down, right) in _NEAR else (sign(down), sign(right))
    return _state((down - move[0], right - move[1]), move)


_BY_GAP = [[_followed(y + down, x + right) for down, right in _NEAR] for y, x in _NEAR]
_NEXT = [row for row in _BY_GAP for _ in _NEAR]  # by state, and then by the leader's move
_MOVE_OF = bytes(state % len(_NEAR) for state in range(256))
_RESTS = bytes(_state(gap, (0, 0)) for gap in _NEAR)


def outcomes(motions: Motions, params: Params) -> Task[Outcomes]:
    ground, parts = ground_of(motions), {len(rope) - 1: part for part, rope in ROPES.items()}
    moves = b"".join([_LETTERS[letter] * cells for letter, cells in motions])
    offsets = [down * ground.width + right for down, right in _NEAR]
    steps, table, found = len(moves), _NEXT, {}
    for knot in range(1, max(parts) + 1):
        state, states = _state((0, 0), (0, 0)), bytearray()
        for start in range(0, len(moves), _MOVES_PER_SLICE):
            some = moves[start : start + _MOVES_PER_SLICE]
            states.extend([state := table[state][move] for move in some])
            yield Progress("Knot", knot, max(parts))
        moves = bytes(states.translate(_MOVE_OF, _RESTS))
        if knot in parts:
            visited = set(accumulate([offsets[move] for move in moves], initial=0))
            found[parts[knot]] = Outcome(len(visited), steps, steps, ground)
    return found
