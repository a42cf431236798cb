"""Draws a scene on a canvas, in a fixed handful of calls however many cells there are."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, pi
from typing import NamedTuple

from js import DOMMatrix, ImageData, Path2D

from ...model.grid import EMPTY, UP, Cell, Direction, Frame, Rect, ahead
from ...model.look import SPRITE_SIZE, Colour, Piece
from ...model.puzzle import Puzzle
from ...model.reasons import Mark
from ...pictures import paths, pixels, theme
from ...pictures.camera import Camera
from ..browser import dom
from ..browser.dom import Js

_SMALLEST_SPRITE = 7  # CSS pixels
_MOST_SPRITES = 4500
_SMALLEST_HERO = 16
_BEACON_RADIUS, _MOST_BEACONS = 4.5, 200
_CASING = 0.1  # cells, for both sides of a stroke together
_GRID = ((f"M0 0h{SPRITE_SIZE}v.7H.7V{SPRITE_SIZE}H0z", theme.GRID_LINE),)

Sprite = tuple[tuple[str, Colour], ...]


class Scene(NamedTuple):
    puzzle: Puzzle
    frame: Frame
    heading: Direction = UP
    focus: Cell | None = None
    marks: Sequence[Mark] = ()
    phase: float = 1  # below 1, the pieces marked as moved are still on their way
    outlined: bool = False  # whether to show the frame's own rectangle
    selected: Cell | None = None
    heat: Frame | None = None  # shades to show in place of the pieces


class Painter:
    def __init__(self, canvas: Js, **options: bool) -> None:
        self._canvas = canvas
        self._context = canvas.getContext("2d", dom.plain({"alpha": False, **options}))
        self._scratch = dom.make("canvas")
        self._scratch_context = self._scratch.getContext("2d", dom.plain(options))
        self._image: Js = None
        self._image_size = (0, 0)
        self._canvas_size = (0, 0)

        # All of these hold for one puzzle, theme and cell size.
        self._style: tuple[str, bool, float] | None = None
        self._patterns: dict[Sprite, Js] = {}
        self._palettes: dict[bool, pixels.Palette] = {}
        self._dark = False

        self._marks: Sequence[Mark] = ()
        self._mark_paths: list[tuple[paths.Stroke, Js]] = []

    def paint(self, scene: Scene | None, camera: Camera, dark: bool) -> None:
        context, size = self._context, camera.cell_size
        if self._canvas_size != camera[:2]:
            self._canvas.width, self._canvas.height = self._canvas_size = camera[:2]
        endless = scene is not None and scene.puzzle.look.is_endless
        context.resetTransform()
        context.fillStyle = (theme.GROUND if endless else theme.BACKDROP).on(dark)
        context.fillRect(0, 0, camera.width, camera.height)
        if scene is None:
            return
        if self._style != (style := (scene.puzzle.id, dark, size)):
            self._style, self._dark, self._patterns, self._palettes = style, dark, {}, {}
        context.setTransform(size, 0, 0, size, *camera.origin)
        context.imageSmoothingEnabled = size < 1

        visible = scene.frame.cut(scene.frame.rect.overlap(camera.window.grown(1)))
        near = size >= _SMALLEST_SPRITE * camera.density
        self._ground(camera.window if endless else visible.rect, endless, near and size)
        if piece := scene.puzzle.look.pieces.get(scene.puzzle.look.beyond(scene.frame)):
            self._beyond(piece, scene.frame.rect, camera.window.grown(1), near and size)
        if scene.heat:
            self._pixels(scene.heat.cut(visible.rect), scene)
        elif near and visible.rect.area - visible.cells.count(EMPTY.encode()) <= _MOST_SPRITES:
            self._sprites(visible, scene, size)
        else:
            self._pixels(visible, scene)
            self._beacons(visible, scene, camera)
        self._overlay(scene, camera)
        self._hero(visible, scene, camera)

    def _ground(self, rect: Rect, filled: bool, grid_size: float) -> None:
        bounds = rect.left, rect.top, rect.width, rect.height
        if not filled:
            self._context.fillStyle = theme.GROUND.on(self._dark)
            self._context.fillRect(*bounds)
        if grid_size:
            self._context.fillStyle = self._pattern(_GRID, grid_size)
            self._context.fillRect(*bounds)

    def _beyond(self, piece: Piece, frame: Rect, window: Rect, sprite_size: float) -> None:
        """The same piece on every cell of the window that lies outside the frame."""
        self._context.fillStyle = (
            self._pattern(piece.sprite, sprite_size) if sprite_size else piece.colour.on(self._dark)
        )
        both = (f"M{r.left} {r.top}H{r.right}V{r.bottom}H{r.left}z" for r in (window, frame))
        self._context.fill(Path2D.new("".join(both)), "evenodd")

    def _pixels(self, frame: Frame, scene: Scene) -> None:
        rect, hot = frame.rect, scene.heat is not None
        if not rect.area:
            return
        if hot not in self._palettes:
            self._palettes[hot] = (
                pixels.heat_palette(self._dark)
                if hot
                else pixels.piece_palette(scene.puzzle.look.pieces, self._dark)
            )
        if self._image_size != (image_size := (rect.width, rect.height)):
            self._scratch.width, self._scratch.height = self._image_size = image_size
            self._image = ImageData.new(*image_size)
        self._image.data.assign(pixels.rgba(frame.cells, self._palettes[hot]))
        self._scratch_context.putImageData(self._image, 0, 0)
        self._context.drawImage(self._scratch, rect.left, rect.top)

    def _sprites(self, frame: Frame, scene: Scene, size: float) -> None:
        gliding = defaultdict(list)
        if scene.phase < 1:
            for kind, cell, direction in scene.marks:
                if kind == "moved":
                    target = ahead(cell, direction)
                    gliding[frame.at(target), direction].append(target)
            frame = frame.painted((cell, EMPTY) for cells in gliding.values() for cell in cells)
        context = self._context
        for glyph, piece in scene.puzzle.look.pieces.items():
            if glyph == scene.puzzle.look.hero or not (glyph.encode() in frame.cells or gliding):
                continue
            context.fillStyle = self._pattern(piece.sprite, size)
            context.fill(_parsed(paths.glyph_path(frame, glyph)))
            for (moving, (down, right)), cells in gliding.items():
                if moving == glyph:
                    lag = round(_lag(scene.phase) * size) / size
                    context.save()
                    context.translate(-right * lag, -down * lag)
                    context.fill(Path2D.new(paths.cells_path(cells)))
                    context.restore()

    def _beacons(self, frame: Frame, scene: Scene, camera: Camera) -> None:
        look, radius = scene.puzzle.look, _BEACON_RADIUS * camera.density / camera.cell_size
        if sum(map(frame.cells.count, look.beacons.encode())) > _MOST_BEACONS:
            return
        arc = f"a{radius} {radius} 0 1 0"
        dot = f"m{0.5 - radius} .5{arc} {2 * radius} 0{arc} {-2 * radius} 0"
        for glyph in look.beacons:
            if cells := list(frame.find(glyph)):
                self._context.fillStyle = look.pieces[glyph].colour.on(self._dark)
                self._context.fill(Path2D.new(paths.cells_path(cells, dot)))

    def _overlay(self, scene: Scene, camera: Camera) -> None:
        hairline = camera.density / camera.cell_size
        if scene.marks is not self._marks:
            self._marks = scene.marks
            drawn = paths.mark_paths(scene.marks).items()
            self._mark_paths = [(paths.STROKES[kind], Path2D.new(path)) for kind, path in drawn]
        for stroke, path in self._mark_paths:
            weight = max(stroke.weight, hairline)
            if stroke.cased:
                self._stroke(path, theme.GROUND, weight + _CASING)
            self._stroke(path, stroke.colour, weight)
        if scene.outlined:
            rect = scene.frame.rect
            outline = f"M{rect.left} {rect.top}H{rect.right}V{rect.bottom}H{rect.left}z"
            self._stroke(Path2D.new(outline), theme.FOCUS, hairline)
        if scene.selected:
            square = Path2D.new(paths.cells_path([scene.selected]))
            self._stroke(square, theme.INK, 2.5 * hairline)

    def _hero(self, frame: Frame, scene: Scene, camera: Camera) -> None:
        """The hero turns, and outgrows its cell when that would be too small to find."""
        context, hero = self._context, scene.puzzle.look.hero
        if hero and hero.encode() in frame.cells:
            row, column = hero_position(scene)
            scale = max(1, _SMALLEST_HERO * camera.density / camera.cell_size) / SPRITE_SIZE
            context.translate(column, row)
            context.rotate(atan2(*scene.heading) + pi / 2)
            context.scale(scale, scale)
            context.translate(-SPRITE_SIZE / 2, -SPRITE_SIZE / 2)
            _draw(context, scene.puzzle.look.pieces[hero].sprite, self._dark)

    def _stroke(self, path: Js, colour: Colour, width: float) -> None:
        self._context.strokeStyle = colour.on(self._dark)
        self._context.lineWidth = width
        self._context.stroke(path)

    def _pattern(self, sprite: Sprite, size: float) -> Js:
        if sprite not in self._patterns:
            pattern = self._context.createPattern(_tile(sprite, size, self._dark), "repeat")
            pattern.setTransform(DOMMatrix.new().scale(1 / size))
            self._patterns[sprite] = pattern
        return self._patterns[sprite]


def hero_position(scene: Scene) -> tuple[float, float]:
    """The row and column of the hero's centre, which may be between cells."""
    hero = scene.puzzle.look.hero
    if not (cell := hero and next(scene.frame.find(hero), None)):
        return scene.frame.rect.centre  # It has left the board.
    down, right = scene.heading
    moved = (
        scene.phase < 1 and ("moved", ahead(cell, scene.heading, -1), (down, right)) in scene.marks
    )
    lag = _lag(scene.phase) if moved else 0
    return cell[0] + 0.5 - down * lag, cell[1] + 0.5 - right * lag


def followed(scene: Scene) -> tuple[float, float]:
    """The point that a following view keeps in its middle."""
    return (scene.focus[0] + 0.5, scene.focus[1] + 0.5) if scene.focus else hero_position(scene)


def icon(piece: Piece, dark: bool) -> Js:
    return _tile(piece.sprite, 3 * SPRITE_SIZE, dark)


def _lag(phase: float) -> float:
    """How far a gliding piece is from its cell: it starts and stops softly."""
    return 1 - phase * phase * (3 - 2 * phase)


def _tile(sprite: Sprite, size: float, dark: bool) -> Js:
    tile = dom.make("canvas", width=int(size), height=int(size))
    context = tile.getContext("2d")
    context.scale(size / SPRITE_SIZE, size / SPRITE_SIZE)
    _draw(context, sprite, dark)
    return tile


def _draw(context: Js, sprite: Sprite, dark: bool) -> None:
    for path, colour in sprite:
        context.fillStyle = colour.on(dark)
        context.fill(_parsed(path))


@lru_cache(maxsize=32)  # Walls, and the hero's sprite, are the same in frame after frame.
def _parsed(path: str) -> Js:
    return Path2D.new(path)
