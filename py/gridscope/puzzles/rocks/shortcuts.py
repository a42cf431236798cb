"""The top of the tower is one integer with a byte for each row, and so is a rock: a fit is one AND.

The highest row is the lowest byte. A rock's first four pushes meet only walls, and come from a
table. Earlier tops are all kept, and are compared as deep as is needed now. So the cycle shows
after one turn, and the step at which the plain rule would see it is worked out.
"""

from ...model.endings import Cycle, Outcome
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import FEW_ROCKS, HEADROOM, MANY_ROCKS, MOST_ROCKS, ROCKS, ROW, WINDOW, Rock

_ABOVE = 4  # rows over the tower, in which a rock lies after its first pushes
_KEPT = 120  # rows, far fewer than MOST_DEPTH; a run with deeper falls is left to the plain rule
_SHOWN = WINDOW.height - HEADROOM  # rows of the tower that a state holds at least
_TURN = len(ROCKS)
_TURNS_PER_SLICE = 200


def _rows(count: int) -> int:
    return (1 << 8 * count) - 1


_WALLS = [_rows(count) // 255 for count in range(_ABOVE + 1)]  # Bit 0 serves for both sides.


def _pushed(rock: Rock, jets: int) -> int:
    bits = sum(1 << 8 * (_ABOVE - 1 - cell // ROW) + 3 + cell % ROW for cell in rock.cells)
    for n in range(_ABOVE):
        moved = bits << 1 if jets >> n & 1 else bits >> 1
        bits = bits if moved & (_WALLS[-1] | _WALLS[-1] << 8) else moved
    return bits


def _growth(rock: int) -> int:
    return max(0, _ABOVE - ((rock & -rock).bit_length() - 1) // 8)


_STARTS = [
    ([_pushed(rock, jets) for jets in range(16)], _growth(_pushed(rock, 0))) for rock in ROCKS
]


def outcomes(pattern: str, params: Params) -> Task[Outcomes]:
    length = len(pattern)
    jets = pattern.encode().translate(bytes.maketrans(b"<>", b"\0\1"))
    jets += (jets * (_TURN * (_KEPT + 8) // length + 1))[: _TURN * (_KEPT + 8)]
    every = int.from_bytes(jets, "little")
    fours = (every | every >> 7 | every >> 14 | every >> 21).to_bytes(len(jets), "little")
    kept, shown, walls = _rows(_KEPT), _rows(_ABOVE + _SHOWN), _WALLS
    bedrock = 255 << 8 * _KEPT
    tower, jet, height = kept ^ _rows(_ABOVE) | walls[-1], 0, 0
    deepest, deep_since = _SHOWN - 1, 0
    landed: list[int] = []
    heights: list[int] = []
    seen: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for turn in range(MOST_ROCKS // _TURN + 1):
        tower, jet = tower & kept | bedrock, jet % length
        heights.append(height)
        alike = seen.setdefault((jet, tower & shown), [])
        for first, earlier in alike:
            depth = deepest + 1
            is_same = not (tower ^ earlier) & _rows(_ABOVE + depth)
            if is_same and _kinds(landed, first, depth) == _kinds(landed, turn, depth):
                return _outcomes(landed, heights, first, max(first, deep_since))
        alike.append((turn, tower))
        for starts, tall in _STARTS:
            rock = starts[fours[jet]]
            jet = from_jet = jet + _ABOVE
            while not (lower := rock << 8) & tower:
                rock = lower << 1 if jets[jet] else lower >> 1
                jet += 1
                if rock & tower:
                    rock = lower
            landed.append(rock)
            tower |= rock
            if (growth := tall - jet + from_jet) > 0:
                tower = tower << 8 * growth | walls[growth]
                height += growth
            elif jet - from_jet > deepest:
                deepest, deep_since = jet - from_jet, turn + 1
                if deepest >= _KEPT - 2 * _ABOVE:
                    return {}
        if not turn % _TURNS_PER_SLICE:
            yield Progress("Rock", len(landed))
    return {}


def _kinds(landed: list[int], turn: int, depth: int) -> list[int]:
    """The cells of each kind of rock in the top rows, after some turns. A frame shows them."""
    kinds, sunk = [0] * _TURN, 0
    for number in reversed(range(_TURN * turn)):
        if sunk > _ABOVE + depth:
            break
        sunk += _growth(landed[number])
        kinds[number % _TURN] |= landed[number] << 8 * sunk
    return [cells & _rows(_ABOVE + depth) for cells in kinds]


def _outcomes(landed: list[int], heights: list[int], first: int, start: int) -> Outcomes:
    """The tower repeats from turn `first`, which the plain rule can see from turn `start`."""
    period, gain = len(heights) - 1 - first, heights[-1] - heights[first]

    def outcome(rocks: int) -> Outcome:
        laps = max(0, (rocks // _TURN - first) // period)
        turn, rest = divmod(rocks - laps * period * _TURN, _TURN)
        more = sum(map(_growth, landed[turn * _TURN : turn * _TURN + rest]))
        return Outcome(heights[turn] + more + laps * gain, rocks, rocks, WINDOW)

    found = {1: outcome(FEW_ROCKS)}
    if (start + period) * _TURN <= MOST_ROCKS:
        repeat = Cycle(start * _TURN, period * _TURN, {"height": gain})
        found[2] = outcome(MANY_ROCKS)._replace(cycle=repeat)
    return found
