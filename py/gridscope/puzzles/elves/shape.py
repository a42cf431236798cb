"""A grid of elves, which grows when it is painted past its edge."""

from collections.abc import Sequence

from ...model.grid import Cell, Frame, Rect
from ...model.paste import InputError, Paste
from ...model.problem import Params
from ...model.shapes import Edit, Grid


class Field(Grid):
    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        field, notes = super().read(paste, params)
        if b"#" not in field.cells:
            raise InputError("There are no elves (#) on this grid.")
        return field, notes

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        rect = given.rect.union(Rect.around(cells)) if glyph == "#" else given.rect
        field = given.cut(rect).painted((cell, glyph) for cell in cells)
        if b"#" not in field.cells:
            return Edit(self.write(given), refusal="The last elf stays: an input needs one.")
        return Edit(self.write(field), (-rect.top, -rect.left))

    def size(self, given: Frame) -> int:
        return 100 * given.cells.count(b"#") + given.rect.area


SHAPE = Field("#", "elves", real_squares=range(70, 76))
