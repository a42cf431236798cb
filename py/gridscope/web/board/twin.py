"""A second canvas, for another run beside the board's. It shares the board's clock and view."""

from collections.abc import Callable
from typing import NamedTuple

from ...model.grid import Cell, Frame
from ...model.moment import Glimpse, Moment
from ...model.reasons import Mark
from ...model.timeline import Timeline
from ...pictures.camera import Camera
from ..browser import dom
from .painter import Painter, Scene

MOST_RINGS = 500


class Beside(NamedTuple):
    timeline: Timeline  # It is shown while that is on the board.
    board_name: str
    name: str
    frame: Callable[[int, Frame], Frame | None]  # from a step, and the board's frame at it


class Twin:
    def __init__(self) -> None:
        self.beside: Beside | None = None
        self.frame: Frame | None = None
        self.differing: list[Cell] = []  # only while a step is meant to be read
        self._painter: Painter | None = None
        self._at: tuple[Beside, Glimpse | Moment] | None = None
        self._rings: list[Mark] = []

    def turn_to(self, timeline: Timeline | None, shown: Glimpse | Moment | None) -> bool:
        """Whether it has changed."""
        beside = self.beside if self.beside and self.beside.timeline is timeline else None
        at = (beside, shown) if beside and shown else None
        if at == self._at:
            return False
        self._at, self.differing = at, []
        self.frame = at[0].frame(at[1].step, at[1].after) if at else None
        if self.frame and isinstance(shown, Moment):
            self.differing = shown.after.differing(self.frame)[:MOST_RINGS]
        self._rings = [Mark("wrong", cell) for cell in self.differing]
        dom.show("twin-pane", beside)
        dom.write("board-name", beside.board_name if beside else "")
        dom.write(
            "twin-name", beside.name + ": not known here" * (not self.frame) if beside else ""
        )
        return True

    def paint(self, scene: Scene | None, camera: Camera, dark: bool) -> None:
        if self._at:
            self._painter = self._painter or Painter(dom.by_id("twin"))
            theirs = None
            if scene and self.frame:
                theirs = scene._replace(frame=self.frame, marks=self._rings, phase=1, heat=None)
            self._painter.paint(theirs, camera, dark)
