"""Telling a program's printed grids from an input, once they have failed to read as one."""

from itertools import groupby, islice

from ..model.paste import InputError, Line, Paste

_LINES_TO_LOOK_AT = 1000
_REMEDY = (
    "Open the puzzle's input instead, and give the log to My printed grids in the page, "
    "or to `gridscope compare INPUT LOG`. `gridscope play LOG` plays it by itself."
)


def as_log_error(paste: Paste, alphabet: str, error: InputError) -> InputError:
    """The error, or a better one if the text is one grid after another."""
    lines = list(islice(paste.lines(), _LINES_TO_LOOK_AT))
    grids = _grids(lines, set(alphabet))
    # A second block in quite other glyphs, such as a list of moves, belongs to the first.
    frames = [grid for grid in grids if _glyphs(grid) & _glyphs(grids[0])]
    if len(frames) < 2:
        return error
    between = paste.text[frames[0][-1].end : frames[1][0].start].strip()
    # A damaged row also parts a grid in two, but is made mostly of cells.
    cells = sum(map(between.count, _glyphs(frames[0])))
    if any(map(str.isalnum, set(between) - set(alphabet))) and 2 * cells < len(between):
        cause = f"This looks like a log, not an input: a second grid starts here. {_REMEDY}"
        return paste.error(cause, frames[1][0].start)
    if frames[1][0].after_gap:
        return InputError(f"{error} Is this a log of grids? {_REMEDY}", error.line, error.column)
    return error


def _grids(lines: list[Line], alphabet: set[str]) -> list[list[Line]]:
    """Each unbroken run of rows of one length."""
    blocks: list[list[Line]] = []
    for _, alike in groupby(lines, lambda line: set(line.text) <= alphabet and len(line.text)):
        blocks.append([])
        for line in alike:
            if line.after_gap:
                blocks.append([])
            blocks[-1].append(line)
    return [block for block in blocks if len(block) > 1 and _glyphs(block) <= alphabet]


def _glyphs(rows: list[Line]) -> set[str]:
    return set("".join(row.text for row in rows))
