"""The rule is turned into a circuit of AND and XOR, which looks up all the pixels at once.

Only the pixels that differ from the background are kept, so the endless rest is always 0.
"""

from collections.abc import Callable
from operator import and_, xor

from ...kits.spaced import spaced_bits
from ...model.endings import Outcome
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import BLOCK, DARK, ENTRIES, LIT, Image, Scan

# Wires are numbered: all ones, the nine pixels of a block, nothing, and then the gates' outputs.
Gate = tuple[Callable[[int, int], int], int, int]
_ONES, _NOTHING = 0, len(BLOCK) + 1
_STEPS_PER_WIDENING = 10
# For each pixel, from the last, the entries in which it is dark.
_WITHOUT = [
    sum(1 << n for n in range(ENTRIES) if not n >> place & 1) for place in range(len(BLOCK))
]


def outcomes(scan: Scan, params: Params) -> Task[Outcomes]:
    rule, image = scan
    circuits: dict[str, Circuit] = {}
    pixels, stride, background, found = spaced_bits(image, LIT, 0), image.rect.width, DARK, {}
    for step in range(1, Image.lengths[-1] + 1):
        if step % _STEPS_PER_WIDENING == 1:
            pixels = _widened(pixels, stride, 2 * _STEPS_PER_WIDENING)
            stride += 2 * _STEPS_PER_WIDENING
        entries = rule if background == DARK else rule[::-1]
        if background not in circuits:
            circuits[background] = Circuit(entries)
        block = [pixels << (1 - down) * stride + 1 - right for down, right in BLOCK]
        pixels, background = circuits[background].output(block), entries[0]
        if step in Image.lengths and background == DARK:
            part = Image.lengths.index(step) + 1
            found[part] = Outcome(pixels.bit_count(), step, step, image.rect.grown(step + 1))
        yield Progress("Step", step, Image.lengths[-1])
    return found


def _widened(pixels: int, stride: int, more: int) -> int:
    digits = f"{pixels:b}"[::-1]
    rows = [digits[start : start + stride] for start in range(0, len(digits), stride)]
    return int(("0" * more).join(rows)[::-1], 2)


class Circuit:
    """Says where a block's entry differs from the first."""

    def __init__(self, entries: str) -> None:
        self._gates: list[Gate] = []
        self._wires = {0: _NOTHING, 1: _ONES}
        table = int("".join(["01"[entry != entries[0]] for entry in entries[::-1]]), 2)
        for place, without in enumerate(_WITHOUT):  # From the entries to a sum of products.
            table ^= (table & without) << (1 << place)
        self._last = self._wire(table)

    def _wire(self, table: int) -> int:
        """`table` has a bit for each product of pixels in a sum."""
        if table not in self._wires:
            place = (table.bit_length() - 1).bit_length() - 1
            pixel, (high, low) = len(BLOCK) - place, divmod(table, 1 << (1 << place))
            if low:
                wire = self._gate((xor, self._wire(low), self._wire(table ^ low)))
            else:
                wire = pixel if high == 1 else self._gate((and_, pixel, self._wire(high)))
            self._wires[table] = wire
        return self._wires[table]

    def _gate(self, gate: Gate) -> int:
        self._gates.append(gate)
        return _NOTHING + len(self._gates)

    def output(self, block: list[int]) -> int:
        wires = [(1 << block[0].bit_length()) - 1, *block, 0]
        for combine, one, other in self._gates:
            wires.append(combine(wires[one], wires[other]))
        return wires[self._last]
