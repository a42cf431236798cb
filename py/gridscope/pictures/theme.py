"""The colours of the board that belong to no puzzle."""

from ..model.look import Colour

BACKDROP = Colour("#ebe8e0", "#0b101a")
GROUND = Colour("#fcfbf7", "#141b29")
GRID_LINE = Colour("#eeebe2", "#1b2436")
INK = Colour("#16203a", "#f2f6ff")
ALERT = Colour("#d1204b", "#ff6b8b")
FOCUS = Colour("#4a45e0", "#a5a8ff")

# Early to late. Brightness changes one way throughout, so hue is not needed to read it.
HEAT = (
    Colour("#f0c95a", "#3c4a9c"),
    Colour("#e8703f", "#a447a5"),
    Colour("#a32a7c", "#f5794f"),
    Colour("#22145e", "#fdf0a0"),
)
