"""A state as a picture that stands on its own, for notebooks and the gallery."""

from collections.abc import Mapping

from ..model.grid import Frame
from ..model.look import SPRITE_SIZE, Colour, Piece
from .paths import glyph_path
from .theme import GROUND

_LONGEST_SIDE, _LARGEST_CELL = 700, 32  # pixels


def svg(frame: Frame, pieces: Mapping[str, Piece], with_dark: bool = False) -> str:
    """`with_dark` is for a file of its own: in a notebook, its style would reach other pictures."""
    rect, colours = frame.rect, dict[Colour, int]()

    def path(shape: str, colour: Colour) -> str:
        name = f' class="c{colours.setdefault(colour, len(colours))}"' if with_dark else ""
        return f'<path d="{shape}" fill="{colour.light}"{name}/>'

    scale = min(_LARGEST_CELL, _LONGEST_SIDE / max(rect.width, rect.height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{rect.width * scale:g}" '
        f'height="{rect.height * scale:g}" '
        f'viewBox="{rect.left} {rect.top} {rect.width} {rect.height}">',
        path(f"M{rect.left} {rect.top}h{rect.width}v{rect.height}h-{rect.width}z", GROUND),
    ]
    for glyph, piece in pieces.items():
        if cells := glyph_path(frame, glyph):
            # Pictures in one notebook share their ids, so an id must always mean the same sprite.
            name = f"gridscope-{piece.name}-{ord(glyph)}-{piece.colour.light[1:]}"
            name = "".join(letter if letter.isalnum() else "-" for letter in name)
            layers = "".join(path(*layer) for layer in piece.sprite)
            parts.append(
                f'<pattern id="{name}" width="1" height="1" patternUnits="userSpaceOnUse" '
                f'viewBox="0 0 {SPRITE_SIZE} {SPRITE_SIZE}">{layers}</pattern>'
                f'<path d="{cells}" fill="url(#{name})"/>'
            )
    if with_dark:
        fills = "".join(f".c{number}{{fill:{colour.dark}}}" for colour, number in colours.items())
        parts.append(f"<style>@media(prefers-color-scheme:dark){{{fills}}}</style>")
    return "".join(parts) + "</svg>"
