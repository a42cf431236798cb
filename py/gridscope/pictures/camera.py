"""Which cells show where. All lengths are in device pixels."""

from math import ceil, floor
from typing import NamedTuple

from ..model.grid import Cell, Rect

_PADDING = 0.03  # of the shorter side
_INNER = 0.4  # of each side: the part of the view in which a thing is well in sight


class Camera(NamedTuple):
    width: int
    height: int
    density: float = 1  # device pixels in a CSS pixel
    row: float = 0  # the point at the centre of the view
    column: float = 0
    scale: float = 16  # kept unrounded, so that many small zooms add up

    @property
    def cell_size(self) -> float:
        """Whole pixels, where cells are large enough for uneven ones to show."""
        return floor(self.scale) if self.scale >= 3 else self.scale

    @property
    def origin(self) -> tuple[int, int]:
        """The x and y of the corner of cell (0, 0)."""
        size = self.cell_size
        return round(self.width / 2 - self.column * size), round(self.height / 2 - self.row * size)

    @property
    def window(self) -> Rect:
        (x, y), size = self.origin, self.cell_size
        bottom, right = ceil((self.height - y) / size), ceil((self.width - x) / size)
        return Rect(floor(-y / size), floor(-x / size), bottom, right)

    def cell_at(self, x: float, y: float) -> Cell:
        left, top = self.origin
        return floor((y - top) / self.cell_size), floor((x - left) / self.cell_size)

    def fitted(self, rect: Rect) -> "Camera":
        padding = 2 * _PADDING * min(self.width, self.height)
        scale = min((self.width - padding) / rect.width, (self.height - padding) / rect.height)
        return self.centred(*rect.centre)._replace(scale=min(scale, 64 * self.density))

    def centred(self, row: float, column: float) -> "Camera":
        return self._replace(row=row, column=column)

    def showing(self, cell: Cell) -> "Camera":
        """Moved as little as will bring a cell well into sight."""

        def nudged(centre: float, index: int, side: int) -> float:
            slack = _INNER * side / self.cell_size / 2
            return min(max(centre, index + 0.5 - slack), index + 0.5 + slack)

        return self.centred(
            nudged(self.row, cell[0], self.height), nudged(self.column, cell[1], self.width)
        )

    def trailing(self, point: tuple[float, float], ground: Rect) -> "Camera":
        """Keeping a restless point in sight, and the view on the ground as far as that reaches."""

        def kept(centre: float, start: int, end: int, side: int) -> float:
            half = side / self.cell_size / 2
            if end - start <= 2 * half:
                return (start + end) / 2
            inset = half * (1 - 2 * _PADDING)
            return min(max(centre, start + inset), end - inset)

        camera = self.showing((floor(point[0]), floor(point[1])))
        return self.centred(
            kept(camera.row, ground.top, ground.bottom, self.height),
            kept(camera.column, ground.left, ground.right, self.width),
        )

    def panned(self, x: float, y: float) -> "Camera":
        return self.centred(self.row - y / self.cell_size, self.column - x / self.cell_size)

    def zoomed(self, factor: float, x: float, y: float) -> "Camera":
        """Nearer or farther, with the point at (x, y) staying where it is."""
        x, y = x - self.width / 2, y - self.height / 2
        scale = min(max(self.scale * factor, 0.1), 128 * self.density)
        return self.panned(-x, -y)._replace(scale=scale).panned(x, y)
