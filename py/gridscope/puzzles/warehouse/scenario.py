"""One warehouse input: a map and the robot's moves."""

from ..grid import UP, Cell, Direction, Frame, Rect
from ..protocol import Edit, Explanation, Mark, MarkKind, Moment, Outcome
from ..tasks import Progress, Task
from . import explaining
from .engine import WarehouseEngine
from .rules import DIRECTIONS, MOVES, OTHER_HALF, widened


class Warehouse:
    def __init__(self, plan: Frame, move_lines: str, notes: tuple[str, ...] = ()) -> None:
        self.plan = plan
        self.move_lines = move_lines  # Line breaks mean nothing to the rules, but much to bugs.
        self.moves = move_lines.replace("\n", "")
        self.notes = notes
        self.wide = b"[" in plan.cells

    @staticmethod
    def is_walled(plan: Frame) -> bool:
        cells, width = plan.cells, plan.rect.width
        edge = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
        return not edge.strip(b"#")

    def text(self) -> str:
        return f"{self.plan.text()}\n\n{self.move_lines}\n"

    def plan_of(self, part: int) -> Frame:
        return self.plan if part == 1 or self.wide else widened(self.plan)

    def start(self, part: int) -> WarehouseEngine:
        return WarehouseEngine(self.plan_of(part), self.moves.encode())

    def solve(self) -> Task[dict[int, Outcome]]:
        outcomes = {}
        last = len(self.moves)
        for part in (2,) if self.wide else (1, 2):
            yield Progress(f"Part {part}, move", 0, last)
            plan = self.plan_of(part)
            engine = WarehouseEngine(plan, self.moves.encode())
            while engine.step < last:
                engine.advance(last)
                yield Progress(f"Part {part}, move", engine.step, last)
            outcomes[part] = Outcome(engine.score(), last, last, plan.rect)
        return outcomes

    def heading(self, step: int) -> Direction:
        return DIRECTIONS[self.moves[max(0, step - 1)]] if self.moves else UP

    def explain(self, moment: Moment) -> Explanation:
        return explaining.explain(self.moves, moment)

    def marks(self, moment: Moment, window: Rect, most: int) -> list[Mark]:
        return explaining.marks(self.heading(moment.step), moment) if moment.step else []

    def inspect(self, moment: Moment, cell: Cell) -> None:
        """A box has no reasons of its own."""

    def traced(self, moment: Moment, cell: Cell, forwards: bool) -> Cell:
        return cell

    def action(self, moment: Moment, kind: MarkKind, near: Cell) -> Cell:
        return next(moment.after.find("@"))

    def describe(self, frame: Frame, cell: Cell) -> str:
        return explaining.describe(frame, cell)

    def painted(self, part: int, cells: list[Cell], glyph: str) -> Edit:
        plan, refusal = self.plan, ""
        for row, column in cells[-1:] if glyph == "@" else cells:
            cell = (row, column if part == 1 or self.wide else column // 2)
            painted = self._with(plan, cell, glyph)
            if self.wide and b"[" not in painted.cells:
                refusal = "The last wide box stays: without one, the map would be read as narrow."
            else:
                plan = painted
        return Edit(Warehouse(plan, self.move_lines).text(), refusal=refusal)

    def _with(self, plan: Frame, cell: Cell, glyph: str) -> Frame:
        """The map with one more stroke, unless that would cover the robot or leave the map."""
        strokes = {cell: glyph}
        if glyph == "O" and self.wide:
            strokes = {cell: "[", (cell[0], cell[1] + 1): "]"}
        if any(plan.at(target, outside="@") == "@" for target in strokes):
            return plan
        cleared = [*plan.find("@")] if glyph == "@" else []
        for row, column in strokes:
            if side := OTHER_HALF.get(plan.at((row, column))):
                cleared.append((row, column + side[1]))
        return plan.painted((dict.fromkeys(cleared, ".") | strokes).items())

    def steered(self, step: int, direction: Direction) -> Edit:
        return Edit(Warehouse(self.plan, self.first_moves(step) + MOVES[direction]).text())

    def first_moves(self, count: int) -> str:
        """The moves up to a step, with their line breaks."""
        lines = []
        for line in self.move_lines.split("\n"):
            lines.append(line[:count])
            if (count := count - len(line)) <= 0:
                break
        return "\n".join(lines)
