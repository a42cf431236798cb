"""One elves input: where everybody stands at the start."""

from ..grid import UP, Cell, Direction, Frame, Rect
from ..paste import InputError
from ..protocol import Edit, Explanation, Inspection, Mark, MarkKind, Moment, Outcome
from ..tasks import Progress, Task
from . import explaining
from .engine import ElfEngine
from .rules import PART_1_ROUNDS

MAX_ROUNDS = 200_000


class Elves:
    def __init__(self, field: Frame, notes: tuple[str, ...] = ()) -> None:
        self.field = field
        self.notes = notes

    def text(self) -> str:
        return self.field.text() + "\n"

    def start(self, part: int) -> ElfEngine:
        return ElfEngine(self.field)

    def solve(self) -> Task[dict[int, Outcome]]:
        engine = ElfEngine(self.field)
        while engine.step < PART_1_ROUNDS:
            engine.advance(PART_1_ROUNDS)
        rectangle = engine.bounds()
        while (still := engine.first_still_round) is None:
            if engine.step >= MAX_ROUNDS:
                raise InputError(f"The elves still move after the limit of {MAX_ROUNDS:,} rounds.")
            yield Progress("Round", engine.step)
            engine.advance(MAX_ROUNDS)
        extent = self.field.rect.union(rectangle).union(engine.bounds())
        return {
            1: Outcome(rectangle.area - engine.count, PART_1_ROUNDS, engine.step, extent),
            2: Outcome(still, still, still, extent),
        }

    def heading(self, step: int) -> Direction:
        return UP

    def explain(self, moment: Moment) -> Explanation:
        return explaining.explain(moment)

    def marks(self, moment: Moment, window: Rect, most: int) -> list[Mark]:
        return explaining.marks(moment, window, most) if moment.step else []

    def inspect(self, moment: Moment, cell: Cell) -> Inspection | None:
        return explaining.inspect(moment, cell) if moment.after.at(cell) == "#" else None

    def traced(self, moment: Moment, cell: Cell, forwards: bool) -> Cell:
        return (explaining.destination if forwards else explaining.origin)(moment, cell)

    def action(self, moment: Moment, kind: MarkKind, near: Cell) -> Cell:
        return explaining.action(moment, kind, near)

    def describe(self, frame: Frame, cell: Cell) -> str:
        return "elf" if frame.at(cell) == "#" else "empty"

    def painted(self, part: int, cells: list[Cell], glyph: str) -> Edit:
        rect = self.field.rect.union(Rect.around(cells)) if glyph == "#" else self.field.rect
        field = self.field.cut(rect).painted((cell, glyph) for cell in cells)
        if b"#" not in field.cells:
            return Edit(self.text(), refusal="The last elf stays: an input needs one.")
        return Edit(Elves(field).text(), (-rect.top, -rect.left))

    def steered(self, step: int, direction: Direction) -> None:
        """Elves take no orders."""
