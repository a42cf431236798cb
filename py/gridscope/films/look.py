"""Pieces for glyphs that we have never seen: a colour for each, and a shape where one is usual."""

from itertools import cycle

from ..model.grid import ARROWS
from ..model.look import Colour, Look, Piece, disc, polygon
from .film import Film

_STILL = Colour("#8b93a7", "#56617c")
_COLOURS = (
    Colour("#0f8b7b", "#4fd6be"),
    Colour("#d9730d", "#ffb454"),
    Colour("#4a45e0", "#a5a8ff"),
    Colour("#b5348f", "#ff8fd8"),
    Colour("#1f7fc4", "#6cc4ff"),
    Colour("#6f8f12", "#c3e35a"),
    Colour("#8a5a2b", "#d9a877"),
    Colour("#16203a", "#f2f6ff"),
)
_DIGITS = "123456789"
_FEWEST_FOR_SHADES = 4  # digits, from which on they are taken for amounts
_MOST_BEACONS = 12  # cells of a glyph


def look_of(film: Film) -> Look:
    """What never moves is grey, and the other colours go to the commonest pieces first."""
    reel, labels = film.reel, film.alphabet.labels
    frames = [reel[index] for index in (0, len(reel) // 4, len(reel) // 2, len(reel) - 1)]
    counts = {glyph: max(frame.cells.count(ord(glyph)) for frame in frames) for glyph in labels}
    has_amounts = len(labels.keys() & _DIGITS) >= _FEWEST_FOR_SHADES
    pieces, colours = {}, cycle(_COLOURS)
    for glyph in sorted(labels, key=counts.__getitem__, reverse=True):
        alike = [frame for frame in frames if frame.rect == frames[0].rect]
        flags = {
            frame.cells.translate(bytes(n == ord(glyph) for n in range(256))) for frame in alike
        }
        is_still = len(alike) > 1 and len(flags) == 1 and counts[glyph] > _MOST_BEACONS
        if has_amounts and glyph in _DIGITS:
            colour = _shade(int(glyph) / len(_DIGITS))
        else:
            colour = _STILL if is_still and len(labels) > 1 else next(colours)
        name = f"“{labels[glyph]}”" if labels[glyph] else "a member"
        pieces[glyph] = Piece(name, colour, ((_shape(glyph), colour),))
    beacons = "".join(glyph for glyph, count in counts.items() if 0 < count <= _MOST_BEACONS)
    return Look(pieces, beacons=beacons)


def _shape(glyph: str) -> str:
    if glyph in ARROWS:
        return polygon((8, 1.5), (14.5, 14), (8, 11), (1.5, 14), facing=ARROWS[glyph])
    usual = {
        "[": "M2 2h14v12H2z",
        "]": "M0 2h14v12H0z",
        "|": "M6.5 0h3v16h-3z",
        "-": "M0 6.5h16v3H0z",
        "+": "M6.5 0h3v16h-3zM0 6.5h16v3H0z",
        "/": polygon((0, 14), (14, 0), (16, 2), (2, 16)),
        "\\": polygon((2, 0), (16, 14), (14, 16), (0, 2)),
    }
    return disc(8, 8, 6.5) if glyph in "Oo@*" else usual.get(glyph, "M1 1h14v14H1z")


def _shade(share: float) -> Colour:
    def between(low: str, high: str) -> str:
        pairs = zip(bytes.fromhex(low), bytes.fromhex(high), strict=True)
        return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()

    return Colour(between("d5ebe4", "0b4f6c"), between("1d3540", "9ff5df"))
