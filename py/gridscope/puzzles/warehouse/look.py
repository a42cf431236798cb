"""Crates, masonry and a robot."""

from ...model.look import Colour, Piece

_STONE = Colour("#8792a6", "#39445c")
_STONE_FACE = Colour("#97a2b5", "#434f6a")
_WOOD = Colour("#e9a23b", "#eeab45")
_WOOD_EDGE = Colour("#a5651a", "#a86a1c")
_SHELL = Colour("#0b7f86", "#3fe0d0")
_VISOR = Colour("#05333a", "#06282e")
_EYES = Colour("#ffffff", "#ffffff")

PIECES = {
    "#": Piece("wall", _STONE, (("M0 0h16v16H0z", _STONE), ("M1 1h14v14H1z", _STONE_FACE))),
    "O": Piece(
        "box",
        _WOOD,
        (
            ("M3.5 1h9Q15 1 15 3.5v9Q15 15 12.5 15h-9Q1 15 1 12.5v-9Q1 1 3.5 1z", _WOOD_EDGE),
            ("M3.8 2h8.4Q14 2 14 3.8v8.4Q14 14 12.2 14H3.8Q2 14 2 12.2V3.8Q2 2 3.8 2z", _WOOD),
            ("M4 5.6h8v.7H4zM4 9.7h8v.7H4z", _WOOD_EDGE),
        ),
    ),
    "[": Piece(
        "box",
        _WOOD,
        (
            ("M3.5 1H16v14H3.5Q1 15 1 12.5v-9Q1 1 3.5 1z", _WOOD_EDGE),
            ("M3.8 2H16v12H3.8Q2 14 2 12.2V3.8Q2 2 3.8 2z", _WOOD),
            ("M4 5.6h12v.7H4zM4 9.7h12v.7H4z", _WOOD_EDGE),
        ),
    ),
    "]": Piece(
        "box",
        Colour("#d68f2c", "#d99634"),  # a shade darker, so that pairs can be told from afar
        (
            ("M12.5 1H0v14h12.5Q15 15 15 12.5v-9Q15 1 12.5 1z", _WOOD_EDGE),
            ("M12.2 2H0v12h12.2Q14 14 14 12.2V3.8Q14 2 12.2 2z", _WOOD),
            ("M0 5.6h12v.7H0zM0 9.7h12v.7H0z", _WOOD_EDGE),
        ),
    ),
    "@": Piece(
        "robot",
        _SHELL,
        (
            ("M.8 7h2.4v8H.8zM12.8 7h2.4v8h-2.4z", Colour("#05333a", "#1d8f8a")),
            ("M8 .6Q13.6 2 13.6 7v5.5q0 2-2 2H4.4q-2 0-2-2V7Q2.4 2 8 .6z", _SHELL),
            ("M5.8 3.8h4.4a1.9 1.9 0 0 1 0 3.8H5.8a1.9 1.9 0 0 1 0-3.8z", _VISOR),
            ("M5.2 5.7a1 1 0 1 0 2 0a1 1 0 1 0-2 0M8.8 5.7a1 1 0 1 0 2 0a1 1 0 1 0-2 0", _EYES),
        ),
    ),
}
