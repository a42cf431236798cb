"""A grid as a bare integer with a spare bit after each row, so that a shift needs no mask.

The cell at (row, column) is bit row × stride + column. What falls into a spare bit is rubbish,
which the caller masks away once a step.
"""

from functools import cache

from ..model.grid import Frame


def spaced_bits(frame: Frame, glyphs: str, spare: int = 1) -> int:
    """Where a frame has one of these glyphs. The stride is its width plus `spare`."""
    digits = Frame(frame.rect, frame.cells.translate(_digits(glyphs)))
    return int((b"0" * spare).join(digits.rows())[::-1], 2)


def shifted(bits: int, distance: int) -> int:
    return bits << distance if distance > 0 else bits >> -distance


def neighbours(bits: int, stride: int) -> tuple[int, int, int]:
    """Of the eight around each cell: the count's two low digits, and where it is 4 or more."""
    left, right = bits << 1, bits >> 1
    one_beside, two_beside = left ^ right, left & right
    row_ones, row_twos = one_beside ^ bits, two_beside | one_beside & bits
    above, below = row_ones << stride, row_ones >> stride
    either = above ^ below
    carry = above & below | either & one_beside
    above, below = row_twos << stride, row_twos >> stride
    far, near = above ^ below, two_beside ^ carry
    return either ^ one_beside, far ^ near, above & below | two_beside & carry | far & near


@cache
def _digits(glyphs: str) -> bytes:
    return bytes(b"01"[chr(code) in glyphs] for code in range(256))
