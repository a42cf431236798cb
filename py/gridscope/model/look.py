"""How a puzzle's glyphs are drawn, as plain data for the canvas and for SVG alike."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from .grid import EMPTY, UP, Direction, Frame

SPRITE_SIZE = 16  # sprites are SVG paths in a square of this side


class Colour(NamedTuple):
    light: str
    dark: str

    def on(self, dark: bool) -> str:
        return self.dark if dark else self.light


class Piece(NamedTuple):
    """One glyph: a flat colour from afar, a sprite from near."""

    name: str
    colour: Colour
    sprite: tuple[tuple[str, Colour], ...]  # filled paths, bottom first; a hero faces up


class Look(NamedTuple):
    pieces: Mapping[str, Piece]
    actors: str = ""  # the glyphs of the pieces that can be asked why they did what they did
    hero: str = ""  # a glyph there is one of, which turns to its heading and can be followed
    beacons: str = ""  # glyphs of a few small pieces, which are drawn larger from afar
    rows_in_view: int = 0  # If a run is taller, the view starts on this many and follows its focus.
    # "changing" is endless ground that is everywhere like the rim, one cell wide, of each frame.
    ground: Literal["bounded", "endless", "changing", "wrapping"] = "bounded"
    ground_name: str = "empty"

    @property
    def is_endless(self) -> bool:
        return self.ground in ("endless", "changing")

    def beyond(self, frame: Frame) -> str:
        """The glyph of every cell outside a frame."""
        return frame.at(frame.rect[:2]) if self.ground == "changing" else EMPTY


def polygon(*corners: tuple[float, float], facing: Direction = UP) -> str:
    """A path through (x, y) corners, drawn facing up and then turned."""
    (down, right), middle = facing, SPRITE_SIZE / 2
    offsets = [(x - middle, y - middle) for x, y in corners]
    turned = [(middle - down * x - right * y, middle + right * x - down * y) for x, y in offsets]
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in turned) + "z"


def disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0"
