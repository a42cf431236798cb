"""A state as a picture that stands on its own, for notebooks."""

from collections.abc import Mapping

from ..model.grid import Frame
from ..model.look import SPRITE_SIZE, Piece
from .paths import glyph_path
from .theme import GROUND

_LONGEST_SIDE, _LARGEST_CELL = 700, 32  # pixels


def svg(frame: Frame, pieces: Mapping[str, Piece]) -> str:
    rect = frame.rect
    scale = min(_LARGEST_CELL, _LONGEST_SIDE / max(rect.width, rect.height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{rect.width * scale:g}" '
        f'height="{rect.height * scale:g}" '
        f'viewBox="{rect.left} {rect.top} {rect.width} {rect.height}">'
        f'<path d="M{rect.left} {rect.top}h{rect.width}v{rect.height}h-{rect.width}z" '
        f'fill="{GROUND.light}"/>'
    ]
    for glyph, piece in pieces.items():
        # Pictures in one notebook share their ids, so an id must always mean the same sprite.
        name = f"gridscope-{piece.name}-{ord(glyph)}".replace(" ", "-")
        layers = "".join(f'<path d="{d}" fill="{colour.light}"/>' for d, colour in piece.sprite)
        parts.append(
            f'<pattern id="{name}" width="1" height="1" patternUnits="userSpaceOnUse" '
            f'viewBox="0 0 {SPRITE_SIZE} {SPRITE_SIZE}">{layers}</pattern>'
            f'<path d="{glyph_path(frame, glyph)}" fill="url(#{name})"/>'
        )
    return "".join(parts) + "</svg>"
