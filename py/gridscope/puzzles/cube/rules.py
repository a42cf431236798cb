"""The plain rule, in which a step is one tile or one turn."""

from collections.abc import Mapping

from ...model.endings import Ending, Until
from ...model.grid import DOWN, EMPTY, LEFT, RIGHT, UP, Cell, Direction, Frame, ahead, turned
from ...model.reasons import Reason, Record, Why
from ...model.rules import Facts, NoAnswer, Rules
from ...model.words import capitalised, counted, place
from .net import VOID, Cube, Edge, folded
from .shape import MOST_STEPS, SEAM_TILES, WALL, Notes, spelt

WALKER = "@"
FACINGS = (RIGHT, DOWN, LEFT, UP)  # in the order of their scores
ARROW = dict(zip(FACINGS, ">v<^", strict=True))
NAMES = dict(zip(FACINGS, ("right", "down", "left", "up"), strict=True))
TURNS = {"L": -1, "R": 1}

_INSTRUCTIONS_AROUND = 16

WALKS = Reason("moved", "moved")
TURNS_ROUND = Reason()
BLOCKED = Reason("refused", "stopped by a wall", figure="stops", event="Stopped by a wall")
THE_WALL = Reason("obstacle", "the wall")
CROSSES = Reason(figure="edges crossed", event="Over an edge")
BLOCKED_BEYOND = Reason(figure="stops at an edge", event="Wall beyond an edge")
EDGES = Reason("scanned", "edges that meet")


class Walk(Rules[Notes]):
    turns: Mapping[str, int] = TURNS

    def start(self) -> None:
        self.board, self.path = self.given
        self.fold = folded(self.board) if self.part == 2 else "it lies flat"
        self.tile, self.heading = next(self.board.find(EMPTY)), RIGHT
        self.begun = 0  # instructions
        self.to_go = 0  # tiles, of the latest number
        self.trail = bytearray(self.ground().cells)
        self.leave_arrow()

    @property
    def cube(self) -> Cube:
        if isinstance(self.fold, str):
            lost = " If copying has lost its leading spaces, open the file instead."
            is_flush = not any(row.startswith(VOID.encode()) for row in self.board.rows())
            raise NoAnswer(f"The map does not fold into a cube: {self.fold}.{lost * is_flush}")
        return self.fold

    def step(self, why: Why) -> None:
        if not self.to_go:
            instruction, self.begun = self.path[self.begun], self.begun + 1
            if isinstance(instruction, str):
                self.turn(instruction, why)
            else:
                self.to_go = instruction
        if self.to_go:
            self.walk(why)
        self.leave_arrow()

    def turn(self, letter: str, why: Why) -> None:
        self.heading = turned(self.heading, self.turns[letter])
        side = "left" if letter == "L" else "right"
        detail = f"The walker turns {side}, and now faces {NAMES[self.heading]}."
        why.tell(TURNS_ROUND, self.tile, detail=detail)

    def walk(self, why: Why) -> None:
        tile, heading = ahead(self.tile, self.heading), self.heading
        if crosses := self.board.at(tile, VOID) == VOID:
            tile, heading = self.beyond(self.tile, heading)
        is_blocked = self.is_blocked(tile, heading, crosses)
        if crosses:
            route = self.route(tile, heading, why) if why.wants_details else ""
            why.tell(BLOCKED_BEYOND if is_blocked else CROSSES, self.tile, detail=route)
        if is_blocked:
            why.tell(BLOCKED, self.tile, self.heading, self.stop(tile) if why.wants_details else "")
            why.tell(THE_WALL, tile)
            self.to_go = 0
        else:
            detail = f"The walker goes to {place(tile)}, facing {NAMES[heading]}."
            why.tell(WALKS, self.tile, ahead(tile, self.tile, -1), detail)
            self.tile, self.heading, self.to_go = tile, heading, self.to_go - 1

    def is_blocked(self, tile: Cell, heading: Direction, crosses: bool) -> bool:
        return self.board.at(tile) == WALL

    def beyond(self, tile: Cell, heading: Direction) -> tuple[Cell, Direction]:
        """Where one comes to over the map's edge, and facing which way."""
        if self.part == 2:
            return self.cube.crossings[tile, heading]
        (row, column), width, cells = tile, self.board.rect.width, self.board.cells
        lane = cells[column::width] if heading[0] else cells[row * width : (row + 1) * width]
        at, is_onward = row if heading[0] else column, sum(heading) > 0
        behind = (lane[: at + 1][::-1] if is_onward else lane[at:]).partition(VOID.encode())[0]
        return ahead(tile, heading, 1 - len(behind)), heading

    def is_over(self) -> bool:
        return self.begun == len(self.path) and not self.to_go

    def ending(self) -> Ending:
        if self.part == 2:
            self.cube  # noqa: B018  Without one there is no answer, even if no edge is crossed.
        return Until(self.is_over, MOST_STEPS, "The path does not end")

    def score(self) -> tuple[int, int, int]:
        """The row, the column and the facing."""
        return self.tile[0] + 1, self.tile[1] + 1, FACINGS.index(self.heading)

    def answer(self) -> int:
        row, column, facing = self.score()
        return 1000 * row + 4 * column + facing

    def ground(self) -> Frame:
        """The map, on which edges that meet have one colour."""
        if isinstance(cube := self.fold, str):
            return self.board
        pairs = [pair for pair in cube.seams.items() if pair[0] < pair[1]]
        return self.board.painted(
            (tile, glyph)
            for glyph, (edge, other) in zip(SEAM_TILES, pairs, strict=True)
            for tile in cube.tiles(edge) + cube.tiles(other)
            if self.board.at(tile) == EMPTY
        )

    def leave_arrow(self) -> None:
        self.trail[self.tile[0] * self.board.rect.width + self.tile[1]] = ord(ARROW[self.heading])

    def frame(self) -> Frame:
        return Frame(self.board.rect, bytes(self.trail)).painted([(self.tile, WALKER)])

    def route(self, landing: Cell, heading: Direction, why: Why) -> str:
        """Which edge leads where. Both are marked."""
        if self.part == 1:
            lane = "column" if heading[0] else "row"
            return f"The map ends here, and goes on at the other end of the {lane}."
        edge = Edge(self.cube.face_at(self.tile), self.heading)
        other = self.cube.seams[edge]
        why.tell(EDGES, self.cube.tiles(edge) + self.cube.tiles(other))
        order = "opposite orders" if is_reversed(edge, other) else "the same order"
        return f"{capitalised(str(edge))} meets {other}, with their tiles in {order}."

    def stop(self, wall: Cell) -> str:
        return (
            f"The wall at {place(wall)} stops the walker, still facing {NAMES[self.heading]}, "
            f"with {counted(self.to_go, 'tile')} of {self.path[self.begun - 1]:,} to go."
        )

    def measures(self) -> Mapping[str, int]:
        row, column, _ = self.score()
        return {"row": row, "column": column, "password": self.answer()}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        row, column, facing = self.score()
        face = () if isinstance(self.fold, str) else (("Face", str(self.fold.face_at(self.tile))),)
        return (
            ("Row and column, from 1", f"{row}, {column}"),
            ("Facing", f"{NAMES[self.heading]} ({facing})"),
            *face,
            ("Password", f"{self.answer():,}"),
        )

    def introduction(self) -> str:
        start = "the walker is on the first open tile of the top row, facing right"
        if isinstance(self.fold, str):
            return start
        return f"{start}. Faces are numbered in reading order, and edges of one colour meet"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        told = " ".join(str(each.detail) for each in why.told if each.detail)
        return (
            f": {told[0].lower()}{told[1:]}" if told else ": the number is 0, so nothing happens."
        )

    def conclusion(self, why: Why) -> str:
        row, column, facing = self.score()
        return (
            f"The path ends in row {row} and column {column}, counted from 1, facing "
            f"{NAMES[self.heading]}: 1000 × {row} + 4 × {column} + {facing}."
        )

    def instructions(self) -> tuple[str, str, str]:
        path, end, now = self.path, self.begun, max(0, self.begun - 1)
        before = path[max(0, now - _INSTRUCTIONS_AROUND) : now]
        return spelt(before), spelt(path[now:end]), spelt(path[end : end + _INSTRUCTIONS_AROUND])

    def describe(self, cell: Cell) -> str:
        if isinstance(cube := self.fold, str) or not (face := cube.face_at(cell)):
            return ""
        what = "walker" if cell == self.tile else "wall" if self.board.at(cell) == WALL else "tile"
        edges = [Edge(face, side) for side in FACINGS if (cell, side) in cube.crossings]
        leads = (f"; going {NAMES[edge.side]} leads to {cube.seams[edge]}" for edge in edges)
        return f"{what} on face {face}{''.join(leads)}"


def is_reversed(edge: Edge, other: Edge) -> bool:
    """Whether, in reading order, the first tile of one edge meets the last of the other."""
    return (edge.side in (UP, RIGHT)) == (other.side in (UP, RIGHT))
