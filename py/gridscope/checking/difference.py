"""Two frames that should be the same: where they differ."""

from typing import NamedTuple

from ..model.grid import Cell, Frame, Rect

_EXCERPT = (13, 27)  # rows, columns


class Difference(NamedTuple):
    step: int
    expected: Frame
    theirs: Frame

    @staticmethod
    def between(step: int, expected: Frame, theirs: Frame) -> "Difference":
        rect = expected.rect.union(theirs.rect) if theirs.cells else expected.rect
        return Difference(step, expected.cut(rect), theirs.cut(rect))

    def cells(self) -> list[Cell]:
        return self.expected.differing(self.theirs._replace(rect=self.expected.rect))

    def distance(self) -> int:
        rect, cells = self.expected.mismatches(self.theirs._replace(rect=self.expected.rect))
        return rect.area - cells.count(0)

    def excerpt(self) -> "Difference":
        """The part around the first differences, small enough to show side by side."""
        rect, cells = self.expected.rect, self.cells() or [self.expected.rect[:2]]
        height, width = min(_EXCERPT[0], rect.height), min(_EXCERPT[1], rect.width)
        nearby = Rect.around([cells[0]]).grown(height - 2)
        row, column = Rect.around(filter(nearby.holds, cells) if height > 2 else cells[:1]).centre
        top = min(max(int(row) - height // 2, rect.top), rect.bottom - height)
        left = min(max(int(column) - width // 2, rect.left), rect.right - width)
        window = Rect(top, left, top + height, left + width)
        return Difference(self.step, self.expected.cut(window), self.theirs.cut(window))

    def as_text(self, theirs: str, ours: str = "expected") -> str:
        """An excerpt of each, side by side, with a map of the differences."""
        excerpt = self.excerpt()
        rect = excerpt.expected.rect
        marks = Frame.drawn(rect, ((cell, "x") for cell in excerpt.cells()))
        columns = {ours: excerpt.expected, theirs: excerpt.theirs, "differences": marks}
        rows = zip(
            *([name, *frame.text().split("\n")] for name, frame in columns.items()), strict=True
        )
        width = max(rect.width, *map(len, columns))
        return "\n".join("   ".join(cell.ljust(width) for cell in row).rstrip() for row in rows)

    def where(self) -> str:
        top, left, bottom, right = self.excerpt().expected.rect
        return f"Rows {top} to {bottom - 1}, columns {left} to {right - 1}"
