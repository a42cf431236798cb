"""A map and its moves: read, painted and steered."""

import re
from collections.abc import Sequence

from ...model.grid import Cell, Direction, Frame
from ...model.paste import ANOTHER_DAY, BLANKS, InputError, Line, Paste, shape_notes
from ...model.problem import Params
from ...model.shapes import Edit, Shape
from .plan import Warehouse, is_walled
from .rules import MOVES, OTHER_HALF

MAX_SIDE = 1000
MAX_MOVES = 2_000_000
LIMITS = f"a map of {MAX_SIDE:,} × {MAX_SIDE:,} cells and {MAX_MOVES:,} moves"

MAP_GLYPHS = "#.Oo@[]"

_REAL_SIDE, _REAL_MOVES = 50, 20_000
_MOVE = re.compile("[<>^vV]")
_MOVES = re.compile(f"[<>^vV{BLANKS}\n]*")
_HALF_BOX = re.compile(r"\[(?!\])|(?<!\[)\]")


class MapAndMoves(Shape[Warehouse]):
    brushes = "O#@."
    is_steered = True

    @property
    def limits(self) -> str:
        return LIMITS

    def read(self, paste: Paste, params: Params) -> tuple[Warehouse, Sequence[str]]:
        return _read(paste)

    def write(self, given: Warehouse) -> str:
        return given.text()

    def size(self, given: Warehouse) -> int:
        cells, moves = given.plan.cells, len(given.move_lines)
        return len(cells) + 3 * moves + 2 * cells.count(b"O") + cells.count(b"#") // 4

    def steered(self, given: Warehouse, step: int, direction: Direction) -> Edit:
        return Edit(Warehouse(given.plan, given.first_moves(step) + MOVES[direction]).text())

    def painted(self, given: Warehouse, part: int, cells: list[Cell], glyph: str) -> Edit:
        plan, refusal = given.plan, ""
        for row, column in cells[-1:] if glyph == "@" else cells:
            cell = (row, column if part == 1 or given.wide else column // 2)
            painted = _with_stroke(plan, cell, "[]" if glyph == "O" and given.wide else glyph)
            if given.wide and b"[" not in painted.cells:
                refusal = "The last wide box stays: without one, the map would be read as narrow."
            else:
                plan = painted
        return Edit(Warehouse(plan, given.move_lines).text(), refusal=refusal)


def _with_stroke(plan: Frame, cell: Cell, glyphs: str) -> Frame:
    """The map with one more piece, unless that would cover the robot or leave the map."""
    strokes = {(cell[0], column): glyph for column, glyph in enumerate(glyphs, cell[1])}
    if any(plan.at(target, outside="@") == "@" for target in strokes):
        return plan
    cleared = [*plan.find("@")] if glyphs == "@" else []
    for row, column in strokes:
        if side := OTHER_HALF.get(plan.at((row, column))):
            cleared.append((row, column + side[1]))
    return plan.painted((dict.fromkeys(cleared, ".") | strokes).items())


def _read(paste: Paste) -> tuple[Warehouse, Sequence[str]]:
    rows, moves_start = _split(paste)
    paste.check_glyphs(rows, MAP_GLYPHS, "a map holds only # . O @ and [ ].")
    paste.check_lengths(rows)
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
    return Warehouse(plan, move_lines), _notes(plan, wide, move_count)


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


_SLIPPED_ROBOTS = 3  # More are no slip of the hand.


def _check_robot(paste: Paste, rows: list[Line], plan: Frame) -> None:
    robots = plan.find("@")
    first, second = next(robots, None), next(robots, None)
    if first is None:
        raise InputError(f"The map has no robot (@). {ANOTHER_DAY}")
    if second is not None:
        hint = f" {ANOTHER_DAY}" if plan.cells.count(b"@") > _SLIPPED_ROBOTS else ""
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
    moves = paste.text[start : paste.end]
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
    if not is_walled(plan):
        notes.append("The map has no complete outer wall, so its edge acts as one.")
    if move_count == 0:
        notes.append("There are no moves, so the answers are for the map as it stands.")
    elif plan.rect.height == plan.rect.width == _REAL_SIDE and move_count != _REAL_MOVES:
        notes.append(
            f"A real input of this size has {_REAL_MOVES:,} moves and this one has "
            f"{move_count:,}. Unless you changed it, the paste may be cut short or hold extra text."
        )
    return tuple(notes)
