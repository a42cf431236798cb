"""From pasted text to a field of elves."""

from itertools import islice

from ..grid import Frame
from ..paste import ANOTHER_DAY, InputError, Paste, shape_notes
from .scenario import MAX_ROUNDS, Elves

MAX_SIDE = 2000
MAX_CELLS = 250_000
LIMITS = f"a grid of {MAX_CELLS:,} cells, at most {MAX_SIDE:,} a side, and {MAX_ROUNDS:,} rounds"

GLYPHS = "#."

_REAL_SIDES = range(70, 76)


def claims(paste: Paste) -> bool:
    return any(glyph in paste.body for glyph in GLYPHS)


def read(paste: Paste) -> Elves:
    rows = list(islice(paste.lines(), MAX_SIDE + 1))
    if len(rows) > MAX_SIDE:
        raise InputError(f"The grid has over {MAX_SIDE:,} rows. The limit is {LIMITS}.")
    for row in rows:
        if row.after_gap and not row.text.strip(GLYPHS):
            cause = f"The grid goes on after a blank line. Remove that line. {ANOTHER_DAY}"
            raise paste.error(cause, row.start)
    paste.check_grid(rows, GLYPHS, "a grid of elves holds only # and .")
    field = Frame.of([row.text for row in rows])
    if field.rect.width > MAX_SIDE or field.rect.area > MAX_CELLS:
        size = f"{field.rect.height:,} × {field.rect.width:,}"
        raise InputError(f"The grid is {size}. The limit is {LIMITS}.")
    if b"#" not in field.cells:
        raise InputError("There are no elves (#) on this grid.")
    return Elves(field, shape_notes(field.rect, _REAL_SIDES))
