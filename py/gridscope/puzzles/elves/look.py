"""An elf: a pointed hat, pointed ears and a coat."""

from ...model.look import Colour, Piece

_GREEN = Colour("#17855a", "#4fd79b")

PIECES = {
    "#": Piece(
        "elf",
        _GREEN,
        (
            ("M3 15.4q0-4 5-4t5 4z", _GREEN),
            (
                "M1.4 6.8L4.4 7.8h7.2l3-1L12 10.2Q11 12.6 8 12.6T4 10.2z",
                Colour("#f0bd92", "#f7d2b0"),
            ),
            ("M3.2 8Q4.6 2.4 9.6.6Q9.6 3.6 12.8 8z", _GREEN),
            ("M5.8 9h1.1v1.4H5.8zM9.1 9h1.1v1.4H9.1z", Colour("#33241a", "#33241a")),
        ),
    ),
}
