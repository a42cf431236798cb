"""The canvas: what it shows of the player's moment, and from where."""

from collections.abc import Sequence
from typing import Literal

from js import ResizeObserver, window
from pyodide.ffi import create_proxy

from ...model.grid import Cell, Rect
from ...model.moment import Glimpse, Moment
from ...model.puzzle import LastMoves
from ...model.reasons import Mark, MarkKind
from ...pictures.camera import Camera
from ...solved import Solved
from ..browser import dom
from ..state.player import Player
from ..state.selection import Selection
from ..state.session import Session
from .painter import Painter, Scene, followed
from .twin import Twin

# The whole run; the hero in the middle; the selection or hero in sight; where the user put it.
Mode = Literal["fit", "follow", "in sight", "free"]

_MOST_MARKS_PAUSED, _MOST_MARKS_PLAYING = 1000, 450  # what fits in a frame
_FOLLOW_SCALE = 28  # CSS pixels a cell
_CLOSE_UP = 26  # CSS pixels a cell
_ZOOM_STEP = 1.5


class Board:
    def __init__(self, session: Session, player: Player, selection: Selection) -> None:
        self.canvas = dom.by_id("board")
        self.camera = Camera(1, 1)
        self.mode: Mode = "fit"
        self.twin = Twin()
        self.scene: Scene | None = None
        self.last_moves: LastMoves | None = None
        self.wrong_cells: tuple[int, Sequence[Cell]] = (0, ())  # a step, and cells to ring in it

        self._session, self._player, self._selection = session, player, selection
        self._painter = Painter(self.canvas)
        self._extent: Rect | None = None
        self._part_on_show = (0, 1)  # its number, and its width
        self._event: tuple[int, MarkKind] | None = None  # a step jumped to, until it is in view
        self._marks: Sequence[Mark] = ()
        self._marks_key: object = None
        self._painted: object = None

        session.run_changed.connect(self._load)
        player.ticked.connect(self._draw)
        dom.listen(dom.DARK, "change", lambda _: player.wake())
        dom.listen(window, "resize", lambda _: self._resize())  # A new density need not resize.
        ResizeObserver.new(create_proxy(lambda *_: self._resize())).observe(self.canvas)
        dom.on_click("zoom-in", lambda: self._zoom_on_action(_ZOOM_STEP))
        dom.on_click("zoom-out", lambda: self._zoom_on_action(1 / _ZOOM_STEP))
        dom.on_click("fit", lambda: self._set_mode("fit"))
        dom.on_click("follow", self._toggle_follow)
        self._resize()

    def zoom(self, factor: float, at: tuple[float, float]) -> None:
        self.camera = self.camera.zoomed(factor, *at)
        self._set_mode("follow" if self.mode == "follow" else "free")

    def move_to(self, camera: Camera) -> None:
        self.camera = camera
        self._set_mode("free")

    def close_in_on(self, rect: Rect) -> None:
        """Unless all of the run is large enough to see as it is."""
        close, extent = _CLOSE_UP * self.camera.density, self._extent
        if self.camera.scale < close and not (extent and extent.area <= 2 * rect.area):
            self.move_to(self.camera.centred(*rect.centre)._replace(scale=close))
        self._player.wake()

    def hold_still(self) -> None:
        self._set_mode("free")

    def jump_to_event(self, step: int, kind: MarkKind) -> None:
        """Go to a step, and to a place where it has a mark of this kind."""
        self._event = (step, kind)
        self._player.seek(step)

    def bring_into_view(self) -> None:
        """On a narrow screen the board can be far from the panel that changed it."""
        dom.bring_into_view("stage")

    def action(self, solved: Solved, shown: Glimpse | Moment) -> Cell:
        """The cell that matters most in a step."""
        middle, hero = (int(self.camera.row), int(self.camera.column)), solved.puzzle.look.hero
        kind = self._event[1] if self._event and self._event[0] == shown.step else None
        if self._selection.cell and not kind:
            return self._selection.cell
        if isinstance(shown, Moment):
            return shown.action(kind or "moved", middle)
        if shown.focus:
            return shown.focus
        pieces = (shown.after.nearest(glyph, middle) for glyph in hero or solved.puzzle.look.actors)
        return next(filter(None, pieces), middle)

    def _load(self) -> None:
        solved, shift = self._session.on_board, self._session.start_at.shift
        self._extent, self._event, self.last_moves, self.wrong_cells = None, None, None, (0, ())
        dom.show("follow", solved and (solved.puzzle.look.hero or solved.puzzle.look.rows_in_view))
        if shift is None:
            self._first_view(solved)
        else:
            row, column = self.camera.row + shift[0], self.camera.column + shift[1]
            self.camera = self.camera.centred(row, column)
        if solved:
            self._keep_place(self._session.part, solved.outcomes[self._session.part].extent.width)
        self._draw()

    def _first_view(self, solved: Solved | None) -> None:
        """The whole run, unless it is so tall that nothing could be seen."""
        rows = solved.puzzle.look.rows_in_view if solved else 0
        if solved and 0 < rows < solved.outcomes[self._session.part].extent.height:
            self.camera = self.camera._replace(scale=self.camera.height / rows)
            self._set_mode("follow")
        else:
            self._set_mode("fit")

    def _keep_place(self, part: int, width: int) -> None:
        """Another part may show the same ground stretched."""
        (old_part, old_width), self._part_on_show = self._part_on_show, (part, width)
        if part != old_part:
            self.camera = self.camera._replace(column=self.camera.column * width / old_width)

    def _resize(self) -> None:
        density, bounds = window.devicePixelRatio, self.canvas.getBoundingClientRect()
        width, height = (max(1, round(side * density)) for side in (bounds.width, bounds.height))
        self.camera = self.camera._replace(width=width, height=height, density=density)
        self._draw()

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode
        dom.press("follow", mode == "follow")
        self._player.wake()

    def _toggle_follow(self) -> None:
        if self.mode != "follow":
            camera, solved = self.camera, self._session.on_board
            rows = solved.puzzle.look.rows_in_view if solved else 0
            least = camera.height / rows if rows else _FOLLOW_SCALE * camera.density
            self.camera = camera._replace(scale=max(camera.scale, least))
        self._set_mode("free" if self.mode == "follow" else "follow")

    def _zoom_on_action(self, factor: float) -> None:
        """Action that is in view stays so. If the user has looked away, so does the zoom."""
        solved, moment, camera = self._session.on_board, self._player.shown, self.camera
        self.zoom(factor, (camera.width / 2, camera.height / 2))
        if solved and moment and self.mode != "follow":
            action = self.action(solved, moment)
            if camera.window.holds(action):
                self.camera = self.camera.showing(action)
                self._set_mode("in sight")

    def _draw(self) -> None:
        solved, moment = self._session.on_board, self._player.shown
        twin_changed = self.twin.turn_to(self._player.timeline, moment)
        self.scene = self._compose(solved, moment) if solved and moment else None
        picture = (self.scene, self.camera, dom.DARK.matches)
        if twin_changed or picture != self._painted:
            self._painted = picture
            self.twin.paint(*picture)
            self._painter.paint(*picture)
            x, y = self.camera.origin
            self.canvas.dataset.view = f"{x} {y} {self.camera.cell_size}"

    def _compose(self, solved: Solved, moment: Glimpse | Moment) -> Scene:
        player, puzzle, outcome = self._player, solved.puzzle, solved.outcomes[self._session.part]
        self._extent = (self._extent or outcome.extent).union(moment.after.rect)
        self._extent = self._extent.union((self.twin.frame or moment.after).rect)
        if self.mode == "fit":
            self.camera = self.camera.fitted(self._extent.grown(puzzle.look.is_endless))
        else:
            self._keep_action_in_sight(solved, moment)
        if self._event and self._event[0] == moment.step:
            self._event = None
        settled = self.last_moves if moment.step == outcome.last_step else None
        scene = Scene(puzzle, moment.after, moment.heading, moment.focus)._replace(
            marks=() if settled else self._marks_of(solved, player.marked),
            outlined=puzzle.look.is_endless and player.marked is not None,
            selected=self._selection.cell,
            heat=settled.shades if settled else None,
        )
        if scene.marks:
            scene = scene._replace(phase=player.phase)
        if self.mode == "follow":
            point = followed(scene)
            self.camera = (
                self.camera.trailing(point, self._extent)
                if scene.focus
                else self.camera.centred(*point)
            )
        return scene

    def _keep_action_in_sight(self, solved: Solved, moment: Glimpse | Moment) -> None:
        if self._event and self._event[0] == moment.step:
            row, column = action = self.action(solved, moment)
            if self.camera.showing(action) != self.camera:
                self.camera = self.camera.centred(row + 0.5, column + 0.5)
            if self.mode == "in sight" and self._selection.cell:
                self.hold_still()  # Or the view would go straight back to the selection.
        elif self.mode == "in sight" and (self._selection.cell or solved.puzzle.look.hero):
            self.camera = self.camera.showing(self.action(solved, moment))

    def _marks_of(self, solved: Solved, moment: Moment | None) -> Sequence[Mark]:
        player, window = self._player, self.camera.window
        differing = self.twin.differing
        key = (moment, window, player.playing, self.wrong_cells, differing) if moment else None
        if key != self._marks_key:
            had_marks, self._marks_key, self._marks = bool(self._marks), key, ()
            if moment:
                most = _MOST_MARKS_PLAYING if player.playing else _MOST_MARKS_PAUSED
                step, cells = self.wrong_cells
                wrong = [Mark("wrong", cell) for cell in cells if step == moment.step]
                wrong = [Mark("wrong", cell) for cell in differing] or wrong
                self._marks = solved.marks(self._session.part, moment, window, most) + wrong
            if had_marks != bool(self._marks):
                dom.by_id("legend").dataset.marks = "shown" if self._marks else "none"
        return self._marks
