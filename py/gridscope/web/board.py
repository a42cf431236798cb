"""The canvas: what it shows of the player's moment, and from where."""

from collections.abc import Sequence

from js import ResizeObserver, window
from pyodide.ffi import create_proxy

from ..pictures.camera import Camera
from ..puzzles.grid import Cell, Rect
from ..puzzles.protocol import Mark, Moment, Study
from ..solved import Solved
from . import dom
from .painter import Painter, Scene, hero_position
from .player import Player
from .session import Session
from .signal import Signal

_MOST_MARKS_PAUSED, _MOST_MARKS_PLAYING = 1000, 450  # what fits in a frame
_FOLLOW_SCALE = 28  # CSS pixels a cell
_ZOOM_STEP = 1.5


class Board:
    def __init__(self, session: Session, player: Player) -> None:
        self.canvas = dom.by_id("board")
        self.camera = Camera(1, 1)
        self.scene: Scene | None = None
        self.selected: Cell | None = None
        self.study: Study | None = None
        self.wrong_cells: tuple[int, Sequence[Cell]] = (0, ())  # a step, and cells to ring in it
        self.selection_changed = Signal()

        self._session, self._player = session, player
        self._painter = Painter(self.canvas)
        self._mode = "fit"  # or "follow", or "free" once the user has moved the view
        self._extent: Rect | None = None
        self._marks: Sequence[Mark] = ()
        self._marks_key: object = None
        self._painted: object = None

        session.run_changed.connect(self._load)
        player.ticked.connect(self._draw)
        dom.listen(dom.DARK, "change", lambda _: player.wake())
        dom.listen(window, "resize", lambda _: self._resize())  # A new density need not resize.
        ResizeObserver.new(create_proxy(lambda *_: self._resize())).observe(self.canvas)
        dom.on_click("zoom-in", lambda: self.zoom(_ZOOM_STEP))
        dom.on_click("zoom-out", lambda: self.zoom(1 / _ZOOM_STEP))
        dom.on_click("fit", lambda: self._set_mode("fit"))
        dom.on_click("follow", self._toggle_follow)
        self._resize()

    def zoom(self, factor: float, at: tuple[float, float] | None = None) -> None:
        x, y = at or (self.camera.width / 2, self.camera.height / 2)
        self.camera = self.camera.zoomed(factor, x, y)
        self._set_mode("follow" if self._mode == "follow" else "free")

    def move_to(self, camera: Camera) -> None:
        self.camera = camera
        self._set_mode("free")

    def hold_still(self) -> None:
        self._set_mode("free")

    def select(self, cell: Cell | None) -> None:
        self.selected = cell
        self.selection_changed.emit()
        self._player.wake()

    def scene_of(self, solved: Solved, moment: Moment) -> Scene:
        return Scene(solved.puzzle, moment.after, solved.scenario.heading(moment.step))

    def _load(self) -> None:
        solved, shift = self._session.solved, self._session.opening.shift
        self._extent, self.study, self.wrong_cells = None, None, (0, ())
        dom.show("follow", solved and solved.puzzle.hero)
        if shift is None:
            self.select(None)
            self._set_mode("fit")
        else:
            row, column = self.camera.row + shift[0], self.camera.column + shift[1]
            self.camera = self.camera.centred(row, column)
            self.select(
                self.selected and (self.selected[0] + shift[0], self.selected[1] + shift[1])
            )
        self._draw()

    def _resize(self) -> None:
        density, bounds = window.devicePixelRatio, self.canvas.getBoundingClientRect()
        width, height = (max(1, round(side * density)) for side in (bounds.width, bounds.height))
        self.camera = self.camera._replace(width=width, height=height, density=density)
        self._draw()

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        dom.press("follow", mode == "follow")
        self._player.wake()

    def _toggle_follow(self) -> None:
        if self._mode != "follow":
            scale = max(self.camera.scale, _FOLLOW_SCALE * self.camera.density)
            self.camera = self.camera._replace(scale=scale)
        self._set_mode("free" if self._mode == "follow" else "follow")

    def _draw(self) -> None:
        solved, moment = self._session.solved, self._player.moment
        self.scene = self._compose(solved, moment) if solved and moment else None
        picture = (self.scene, self.camera, dom.DARK.matches)
        if picture != self._painted:
            self._painted = picture
            self._painter.paint(*picture)
            x, y = self.camera.origin
            self.canvas.dataset.view = f"{x} {y} {self.camera.cell_size}"

    def _compose(self, solved: Solved, moment: Moment) -> Scene:
        player, puzzle, outcome = self._player, solved.puzzle, solved.outcomes[self._session.part]
        self._extent = (self._extent or outcome.extent).union(moment.after.rect)
        if self._mode == "fit":
            self.camera = self.camera.fitted(self._extent.grown(puzzle.endless_ground))
        settled = self.study if moment.step == outcome.last_step else None
        scene = self.scene_of(solved, moment)._replace(
            marks=() if settled else self._marks_of(solved, moment),
            outlined=puzzle.endless_ground and player.explaining,
            selected=self.selected,
            heat=settled.last_moves if settled else None,
        )
        if scene.marks:
            scene = scene._replace(phase=player.phase)
        if self._mode == "follow" and puzzle.hero:
            position = hero_position(scene, next(moment.after.find(puzzle.hero)))
            self.camera = self.camera.centred(*position)
        return scene

    def _marks_of(self, solved: Solved, moment: Moment) -> Sequence[Mark]:
        player, window = self._player, self.camera.window
        key = (moment, window, player.playing, self.wrong_cells) if player.explaining else None
        if key != self._marks_key:
            had_marks, self._marks_key, self._marks = bool(self._marks), key, ()
            if key:
                most = _MOST_MARKS_PLAYING if player.playing else _MOST_MARKS_PAUSED
                step, cells = self.wrong_cells
                wrong = [Mark("wrong", cell) for cell in cells if step == moment.step]
                self._marks = solved.scenario.marks(moment, window, most) + wrong
            if had_marks != bool(self._marks):
                dom.by_id("legend").dataset.marks = "shown" if self._marks else "none"
        return self._marks
