"""The gallery of puzzles, made beforehand so that it shows while Python is still loading."""

from collections import Counter
from html import escape
from itertools import product
from math import sqrt
from pathlib import Path

from ..model.entry import Entry
from ..model.grid import EMPTY, Cell, Frame, Rect
from ..model.problem import Problem
from ..model.tasks import finish
from ..model.timeline import Cursor
from ..pictures.svg import svg
from ..puzzles import CATALOGUE
from ..solved import solving

PLACEHOLDER = "<!-- The build lists the puzzles here. -->"

_SIDE = 9  # cells in a picture
_INTO_THE_RUN = 3  # A third of the way through, something has happened and something is left.


def cards() -> str:
    return "".join(
        f'<li><a href="#{entry.id}"><img src="static/gallery/{entry.id}.svg" alt="" loading="lazy">'
        f"<b>{escape(entry.name)} <small>{entry.id}</small></b>"
        f"<span>{escape(entry.line)}</span></a></li>"
        for entry in sorted(CATALOGUE, key=lambda entry: (not entry.is_showpiece, entry.id))
    )


def write_pictures(folder: Path) -> None:
    folder.mkdir(parents=True)
    for entry in CATALOGUE:
        (folder / f"{entry.id}.svg").write_text(_picture(entry), "utf-8")


def _picture(entry: Entry) -> str:
    puzzle = entry.load()
    solved = finish(solving(Problem(entry.id, puzzle.samples[0].make(), puzzle.real_params)))
    timeline = solved.timeline(puzzle.first_part)
    _, frame, _, focus = finish(Cursor(timeline).glimpse(timeline.length // _INTO_THE_RUN))
    window = _liveliest(frame, puzzle.look.hero or puzzle.look.beacons, focus)
    close_up = Frame(Rect(0, 0, _SIDE, _SIDE), frame.cut(window).cells)
    return svg(close_up, puzzle.look.pieces, with_dark=True)


def _liveliest(frame: Frame, stars: str, focus: Cell | None) -> Rect:
    """The square with the most even mix of the most kinds of piece, around a star or the focus."""
    top, left, bottom, right = frame.rect
    middles = [*(cell for glyph in stars for cell in frame.find(glyph)), *filter(None, [focus])]
    middles = middles or [*product(range(top, bottom, _SIDE // 2), range(left, right, _SIDE // 2))]

    def square(middle: tuple[int, int]) -> Rect:
        row, column = (
            max(low, min(centre - _SIDE // 2, high - _SIDE)) - max(0, _SIDE - high + low) // 2
            for centre, low, high in zip(middle, (top, left), (bottom, right), strict=True)
        )
        return Rect(row, column, row + _SIDE, column + _SIDE)

    def variety(window: Rect) -> float:
        counts = Counter(frame.cut(window).cells.decode())
        return sum(map(sqrt, counts.values())) - sqrt(counts[EMPTY]) / 2

    return max(map(square, middles), key=variety)
