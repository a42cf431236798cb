"""From pasted text to a map and its moves."""

import re

from ..grid import Frame
from ..paste import ANOTHER_DAY, BLANKS, InputError, Line, Paste, shape_notes
from .scenario import Warehouse

MAX_SIDE = 1000
MAX_MOVES = 2_000_000
LIMITS = f"a map of {MAX_SIDE:,} × {MAX_SIDE:,} cells and {MAX_MOVES:,} moves"

MAP_GLYPHS = "#.Oo@[]"
MOVE_GLYPHS = "<>^vV"

_REAL_SIDE, _REAL_MOVES = 50, 20_000
_MOVE = re.compile("[<>^vV&]")
_MOVES = re.compile(f"(?:[<>^vV{BLANKS}\n]+|&[lg]t;)*+")
_HALF_BOX = re.compile(r"\[(?!\])|(?<!\[)\]")


def claims(paste: Paste) -> bool:
    """Whether the text has two signs of a warehouse, since one may be a typing slip."""
    body = paste.body
    first, last = next(paste.lines()).text, body[body.rfind("\n") + 1 :].lstrip(BLANKS)
    boxes = sum(map(body.count, "Oo["))
    signs = ("@" in body, boxes > 0, boxes > 2, _is_moves(last), not first.strip("#"))
    return sum(signs) >= 2 or _is_moves(first) or ("@" in body and "#" not in body)


def read(paste: Paste) -> Warehouse:
    rows, moves_start = _split(paste)
    paste.check_grid(rows, MAP_GLYPHS, "a map holds only # . O @ and [ ].")
    plan = Frame.of([row.text.replace("o", "O") for row in rows])
    wide = b"[" in plan.cells or b"]" in plan.cells
    if plan.rect.width > MAX_SIDE * (1 + wide):
        raise InputError(f"The map is {plan.rect.width:,} cells wide. The limit is {LIMITS}.")
    _check_robot(paste, rows, plan)
    if wide:
        _check_wide_boxes(paste, rows)
    move_lines = _read_moves(paste, moves_start)
    move_count = len(move_lines) - move_lines.count("\n")
    if move_count > MAX_MOVES:
        raise InputError(f"There are {move_count:,} moves. The limit is {LIMITS}.")
    return Warehouse(plan, move_lines, _notes(plan, wide, move_count))


def _is_moves(line: str) -> bool:
    start = line[:80]
    return bool(moves := _MOVE.findall(start)) and len(moves) > sum(map(start.count, MAP_GLYPHS))


def _split(paste: Paste) -> tuple[list[Line], int]:
    """The rows of the map, and the offset at which the moves start."""
    rows: list[Line] = []
    for line in paste.lines():
        if _is_moves(line.text):
            if not rows:
                raise paste.error(f"There are moves, but no map above. {ANOTHER_DAY}", line.start)
            return rows, line.start
        if line.after_gap:
            if line.text[0] not in MAP_GLYPHS:
                return rows, line.start
            raise paste.error("The map goes on after a blank line. Remove that line.", line.start)
        if len(rows) == MAX_SIDE:
            raise InputError(f"The map has over {MAX_SIDE:,} rows. The limit is {LIMITS}.")
        rows.append(line)
    return rows, paste.end


def _check_robot(paste: Paste, rows: list[Line], plan: Frame) -> None:
    robots = plan.find("@")
    first, second = next(robots, None), next(robots, None)
    if first is None:
        raise InputError(f"The map has no robot (@). {ANOTHER_DAY}")
    if second is not None:
        hint = f" {ANOTHER_DAY}" if plan.cells.count(b"@") > 3 else ""
        line = paste.line_number(rows[first[0]].start)
        raise paste.error(
            f"A second robot (@): the first is on line {line}, and a map has only one.{hint}",
            rows[second[0]].start + second[1],
        )


def _check_wide_boxes(paste: Paste, rows: list[Line]) -> None:
    for row in rows:
        # The plain test first: the search is slow on a map with a million boxes.
        unpaired = row.text.replace("[]", "")
        if ("[" in unpaired or "]" in unpaired) and (half := _HALF_BOX.search(row.text)):
            cause = f"Half a box: this '{half[0]}' lacks the other half of []."
            raise paste.error(cause, row.start + half.start())
    for row in rows:
        if (column := row.text.upper().find("O")) >= 0:
            raise paste.error("A narrow box (O) on a map of wide ones ([]).", row.start + column)


def _read_moves(paste: Paste, start: int) -> str:
    valid = _MOVES.match(paste.text, start, paste.end)
    if valid and valid.end() < paste.end:
        raise paste.stray(valid.end(), "the moves are < > ^ and v.")
    moves = paste.text[start : paste.end].replace("&lt;", "<").replace("&gt;", ">")
    for blank in BLANKS:
        moves = moves.replace(blank, "")
    while "\n\n" in moves:
        moves = moves.replace("\n\n", "\n")
    return moves.replace("V", "v").strip()


def _notes(plan: Frame, wide: bool, move_count: int) -> tuple[str, ...]:
    notes = []
    if wide:
        notes.append("The map is already widened, so part 2 runs on it as typed, with no part 1.")
    else:
        notes += shape_notes(plan.rect, range(_REAL_SIDE, _REAL_SIDE + 1))
    if not Warehouse.is_walled(plan):
        notes.append("The map has no complete outer wall, so its edge acts as one.")
    if move_count == 0:
        notes.append("There are no moves, so the answers are for the map as it stands.")
    elif plan.rect.height == plan.rect.width == _REAL_SIDE and move_count != _REAL_MOVES:
        notes.append(
            f"A real input of this size has {_REAL_MOVES:,} moves and this one has "
            f"{move_count:,}. Unless you changed it, the paste may be cut short or hold extra text."
        )
    return tuple(notes)
