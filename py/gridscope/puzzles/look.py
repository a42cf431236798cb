"""How a puzzle's glyphs are drawn, as plain data for the canvas and for SVG alike."""

from typing import NamedTuple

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
