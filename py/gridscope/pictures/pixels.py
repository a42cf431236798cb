"""The far view: one pixel a cell, made by table look-ups that never loop in Python."""

from collections.abc import Mapping

from ..model.look import Piece
from .theme import HEAT

Palette = tuple[bytes, ...]  # red, green, blue and alpha, each indexed by a cell's byte


def piece_palette(pieces: Mapping[str, Piece], dark: bool) -> Palette:
    return _palette({ord(glyph): _rgb(piece.colour.on(dark)) for glyph, piece in pieces.items()})


def heat_palette(dark: bool) -> Palette:
    """Shades for the bytes 1 (early) to 255 (late)."""
    stops = [_rgb(colour.on(dark)) for colour in HEAT]
    shades = {}
    for value in range(1, 256):
        stop, share = divmod((value - 1) / 255 * (len(stops) - 1), 1)
        pairs = zip(stops[int(stop)], stops[int(stop) + 1], strict=True)
        shades[value] = bytes(round(low + (high - low) * share) for low, high in pairs)
    return _palette(shades)


def rgba(cells: bytes, palette: Palette) -> bytearray:
    pixels = bytearray(4 * len(cells))
    for channel, table in enumerate(palette):
        pixels[channel::4] = cells.translate(table)
    return pixels


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def _palette(colours: Mapping[int, bytes]) -> Palette:
    """Bytes without a colour are transparent."""
    table = b"".join(
        colours[code] + b"\xff" if code in colours else bytes(4) for code in range(256)
    )
    return tuple(table[channel::4] for channel in range(4))
