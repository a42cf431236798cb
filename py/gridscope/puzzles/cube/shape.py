"""The input: a ragged map, in which leading spaces count, and under it a path."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...model.grid import EMPTY, Cell, Frame
from ...model.paste import InputError, Line, Paste
from ...model.problem import Params
from ...model.shapes import Edit, Shape, Shrinker, fewer_items, spans
from ...model.words import counted, listed, place
from .net import VOID, Cube, folded

MOST_CELLS, LONGEST_SIDE = 750_000, 2000
MOST_INSTRUCTIONS, MOST_STEPS = 100_000, 500_000
WALL = "#"
SEAM_TILES = "abcdefg"  # In a frame, the open tiles along two edges that meet share one of these.

_WITHOUT_SEAMS = str.maketrans(SEAM_TILES, EMPTY * len(SEAM_TILES))
_PATH_LINE = re.compile("[0-9LR][^.#]*+$")
# Just as the site gives it, which needs no reading line by line.
_TIDY = re.compile(rf"((?: *+[.#]++\n){{1,{LONGEST_SIDE}}}+)\n([0-9LR]++(?<![LR]))")
_LONGEST_NUMBER = 9  # digits
_MOST_CUTS = 40  # of one kind, in one pass of shrinking
_FEW_WALLS, _FEW_INSTRUCTIONS = 4, 41  # that can be told in a sentence

Path = tuple[int | str, ...]  # how many tiles to walk, or L or R


class Notes(NamedTuple):
    board: Frame
    path: Path


def spelt(path: Path) -> str:
    return "".join(map(str, path))


class MapAndPath(Shape[Notes]):
    brushes = WALL + EMPTY

    @property
    def limits(self) -> str:
        return (
            f"a map of {MOST_CELLS:,} cells, at most {LONGEST_SIDE:,} a side, and a path of "
            f"{MOST_INSTRUCTIONS:,} instructions and {MOST_STEPS:,} steps"
        )

    def read(self, paste: Paste, params: Params) -> tuple[Notes, Sequence[str]]:
        if tidy := _TIDY.fullmatch(paste.text, paste.start, paste.end):
            board, notes = self._shaped(tidy[1].split("\n")[:-1], paste, tidy.start())
            return Notes(board, self._path(paste, [Line(tidy[2], tidy.start(2), True)])), notes
        lines = list(islice(paste.lines(), 2 * LONGEST_SIDE + 1))
        is_path = (_PATH_LINE.match(line.text) for line in lines)
        height = next((n for n, found in enumerate(is_path) if found), len(lines))
        if len(lines) > 2 * LONGEST_SIDE or height > LONGEST_SIDE:
            raise InputError(f"The input has too many lines. The limit is {self.limits}.")
        if not height:
            raise paste.error("The map is missing. It comes before the path.", lines[0].start)
        if height == len(lines) > 1 and lines[-1].after_gap and lines[-1].text.strip(".# "):
            height -= 1  # It is the path, with a slip in it.
        board, notes = self._board(paste, lines[:height])
        if height == len(lines):
            cause = "The path is missing under the map. The paste may be cut short."
            raise paste.error(cause, lines[-1].end)
        path = self._path(paste, lines[height:])
        if len(lines) > height + 1:
            notes.append(f"The path's {len(lines) - height:,} lines were joined into one.")
        if isinstance(path[-1], str):
            notes.append("The path ends with a turn, unlike a real one. It may be cut short.")
        return Notes(board, path), notes

    def _board(self, paste: Paste, lines: list[Line]) -> tuple[Frame, list[str]]:
        lines = list(paste.with_leading_spaces(lines))
        paste.check_glyphs(lines, EMPTY + WALL + VOID, "a map holds only . # and spaces.")
        if gap := next((line for line in lines[1:] if line.after_gap), None):
            raise paste.error("The map goes on after a blank line. Remove that line.", gap.start)
        return self._shaped([line.text for line in lines], paste, lines[0].start)

    def _shaped(self, rows: list[str], paste: Paste, start: int) -> tuple[Frame, list[str]]:
        notes = []
        if (width := max(map(len, rows))) > LONGEST_SIDE or len(rows) * width > MOST_CELLS:
            raise InputError(f"The map is {len(rows):,} × {width:,}. The limit is {self.limits}.")
        if EMPTY not in rows[0]:
            raise paste.error("The top row has no open tile to start on.", start)
        board = _padded(rows)
        if len(rows) > 1 and not isinstance(folded(board), Cube):
            # Copying often strips the first row's spaces. In a net, the second row has the same.
            mended = [rows[0].lstrip().rjust(len(rows[1])), *rows[1:]]
            if isinstance(folded(_padded(mended)), Cube):
                rows, board = mended, _padded(mended)
                notes.append("The first row's leading spaces were set so that the map folds.")
            elif _indent(rows[0]) == 0 < _indent(rows[1]):
                notes.append("The first row has no leading spaces. Copying may have lost them.")
        if indent := min(map(_indent, rows)):
            notes.append(f"Every row starts with {counted(indent, 'space')}, counted as columns.")
        if _has_gaps(board):
            notes.append("The map has a gap. There, a walk wraps within its own stretch of tiles.")
        return board, notes

    def _path(self, paste: Paste, lines: list[Line]) -> Path:
        paste.check_glyphs(lines, "0123456789LR", "a path holds only numbers, L and R.")
        text = "".join(line.text for line in lines)
        words = text.replace("L", " L ").replace("R", " R ").split(maxsplit=MOST_INSTRUCTIONS)
        if (
            len(words) <= MOST_INSTRUCTIONS
            and max(map(len, kinds := set(words))) <= _LONGEST_NUMBER
        ):
            meanings = {word: int(word) if word.isdigit() else word for word in kinds}
            path = tuple(map(meanings.__getitem__, words))
            longest = max([1, *(each for each in meanings.values() if isinstance(each, int))])
            steps = (max(1, each) if isinstance(each, int) else 1 for each in path)
            if longest * len(path) <= MOST_STEPS or sum(steps) <= MOST_STEPS:
                return path
        raise paste.error(f"The path is too long. The limit is {self.limits}.", lines[0].start)

    def write(self, given: Notes) -> str:
        rows = (row.decode().rstrip() for row in given.board.rows())
        return "\n".join([*rows, "", spelt(given.path), ""])

    def implied_params(self, given: Notes) -> Params:
        return {"face": cube.size} if isinstance(cube := folded(given.board), Cube) else {}

    def text_of(self, frame: Frame) -> str:
        return frame.text().translate(_WITHOUT_SEAMS)

    def painted(self, given: Notes, part: int, cells: list[Cell], glyph: str) -> Edit:
        tiles = [cell for cell in cells if given.board.at(cell, VOID) != VOID]
        board = given.board.painted((tile, glyph) for tile in tiles)
        if EMPTY.encode() not in board.rows()[0]:
            return Edit(self.write(given), refusal="The top row needs an open tile to start on.")
        refusal = "Only the map's own tiles can be painted." * (len(tiles) < len(cells))
        return Edit(self.write(given._replace(board=board)), refusal=refusal)

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (_shorter_path, _fewer_walls, _fewer_legs, _fewer_walls)

    def size(self, given: Notes) -> int:
        """A short path matters far more than a bare map."""
        return MOST_CELLS * len(given.path) + given.board.cells.count(WALL.encode())

    def gist(self, given: Notes) -> str:
        walls = [f"({place(at)})" for at in islice(given.board.find(WALL), _FEW_WALLS + 1)]
        if len(walls) > _FEW_WALLS or len(given.path) > _FEW_INSTRUCTIONS:
            return ""
        but = f" but at {listed(walls)}, counted from 0" if walls else ""
        return f"Its path is {spelt(given.path)}, and its map has no walls{but}."


def _padded(rows: list[str]) -> Frame:
    width = max(map(len, rows))
    return Frame.of([row.ljust(width) for row in rows])


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _has_gaps(board: Frame) -> bool:
    width = board.rect.width
    lanes = [*board.rows(), *(board.cells[column::width] for column in range(width))]
    return VOID.encode() in b"".join(map(bytes.strip, lanes))


def _shorter_path(notes: Notes, part: int) -> Iterator[Notes]:
    """Its beginnings, since a walk that has gone wrong seldom comes right again."""
    legs = len(notes.path) // 2
    for kept in sorted({legs - (legs >> n) for n in range(1, legs.bit_length())}):
        yield notes._replace(path=notes.path[: 2 * kept + 1])


def _fewer_legs(notes: Notes, part: int) -> Iterator[Notes]:
    legs = tuple(notes.path[n : n + 2] for n in range(1, len(notes.path), 2))
    for kept in islice(fewer_items(legs, part), _MOST_CUTS):
        yield notes._replace(path=(notes.path[0], *(each for leg in kept for each in leg)))


def _fewer_walls(notes: Notes, part: int) -> Iterator[Notes]:
    walls = list(notes.board.find(WALL))
    for start, end in [(0, len(walls)), *islice(spans(len(walls)), _MOST_CUTS)]:
        yield notes._replace(board=notes.board.painted((at, EMPTY) for at in walls[start:end]))
