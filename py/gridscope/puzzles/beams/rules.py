"""The plain rule. A beam is a tile and the way in which the light leaves it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...model.endings import Ending, Found, Search, Until, attempt
from ...model.grid import COMPASS, DOWN, EMPTY, LEFT, RIGHT, UP, Cell, Direction, Frame, Rect, ahead
from ...model.reasons import Reason, Why, counting
from ...model.rules import Rules
from ...model.tasks import Progress, Task, reported_as
from ...model.words import capitalised, counted, listed

Optics = Mapping[tuple[str, Direction], tuple[Direction, ...]]

# Where light goes on to. What is not listed lets it through.
OPTICS: Optics = {
    **{("/", (down, right)): ((-right, -down),) for down, right in COMPASS},
    **{("\\", (down, right)): ((right, down),) for down, right in COMPASS},
    **{("|", way): (UP, DOWN) for way in (LEFT, RIGHT)},
    **{("-", way): (LEFT, RIGHT) for way in (UP, DOWN)},
}

# In a frame, lit tiles and the tips of the beams have glyphs of their own.
DEVICES, LIT_DEVICES = "/\\|-", "ZNIE"
LEVEL, UPRIGHT, CROSSED, TIP = "=", "!", "+", "*"
_LIT = {
    (dark, is_level): lit
    for is_level, along, across in ((True, LEVEL, UPRIGHT), (False, UPRIGHT, LEVEL))
    for dark, lit in zip(DEVICES + EMPTY + across, LIT_DEVICES + along + CROSSED, strict=True)
}
_SIDES = {RIGHT: "left", LEFT: "right", DOWN: "top", UP: "bottom"}

MOVES = Reason("moved", "moved", counting("beam moves on", "beams move on"))
TURNS = Reason(None, "", counting("is turned", "are turned"))
SPLITS = Reason(None, "", counting("is split", "are split"), "splits", "Split")
PASSES = Reason()
LEAVES = Reason(
    "refused", "leaves the grid", counting("beam leaves", "beams leave"), "leaving", "Beam leaves"
)
REPEATS = Reason(
    None, "", counting("ends on an old path", "end on old paths"), "repeats", "Beam on an old path"
)
ENTRY = Reason("scanned", "where the light came in")


class Beam(NamedTuple):
    cell: Cell
    way: Direction


@lru_cache(maxsize=1)
def entries(grid: Rect) -> tuple[Beam, ...]:
    """Just outside each tile on the edge. The first is that of part 1."""
    rows, columns = range(grid.height), range(grid.width)
    return (
        *(Beam((row, -1), RIGHT) for row in rows),
        *(Beam((row, grid.width), LEFT) for row in rows),
        *(Beam((-1, column), DOWN) for column in columns),
        *(Beam((grid.height, column), UP) for column in columns),
    )


def origin(entry: Beam) -> str:
    (row, column), way = entry
    return f"from the {_SIDES[way]}, in " + (f"row {row}" if way[1] else f"column {column}")


class Beams(Rules[Frame]):
    optics = OPTICS

    def start(self) -> None:
        self.entry = entries(self.given.rect)[self.option or 0]
        self.beams = [self.entry]
        self.seen: set[Beam] = set()
        self.picture, self.lit = bytearray(self.given.cells), 0

    def step(self, why: Why) -> None:
        beams, self.beams = self.beams, []
        for start, way in beams:
            if not self.given.rect.holds(cell := ahead(start, way)):
                why.tell(LEAVES, start, way, f"A beam leaves the grid, going {COMPASS[way]}.")
                continue
            why.tell(MOVES, start, way, "A beam moves on to {to}.")
            onward = [Beam(cell, out) for out in self.ways_on(cell, way)]
            new = [beam for beam in onward if self.is_new(beam)]
            self.seen.update(new)
            self.beams += new
            self.light(cell, way)
            if onward[0].way != way or self.given.at(cell) != EMPTY:
                self.explain(Beam(start, way), onward, why)
            if not new:
                repeat = f"Light has gone that way before, so the beam going {COMPASS[way]} ends."
                why.tell(REPEATS, start, detail=repeat)

    def ways_on(self, cell: Cell, way: Direction) -> tuple[Direction, ...]:
        return self.optics.get((self.given.at(cell), way), (way,))

    def is_new(self, beam: Beam) -> bool:
        """Light can go round in loops. Where it has been, and the same way, it adds nothing."""
        return beam not in self.seen

    def light(self, cell: Cell, way: Direction) -> None:
        index = self.index(cell)
        glyph = chr(self.picture[index])
        self.lit += self.picture[index] == self.given.cells[index]
        self.picture[index] = ord(_LIT.get((glyph, not way[0]), glyph))

    def index(self, cell: Cell) -> int:
        return cell[0] * self.given.rect.width + cell[1]

    def explain(self, beam: Beam, onward: list[Beam], why: Why) -> None:
        going, ways = f"Going {COMPASS[beam.way]}, it", listed([COMPASS[b.way] for b in onward])
        if len(onward) > 1:
            detail = f"{going} meets a splitter's flat side, and goes on {ways}."
            why.tell(SPLITS, beam.cell, detail=detail)
        elif onward[0].way != beam.way:
            why.tell(TURNS, beam.cell, detail=f"{going} meets a mirror, which turns it {ways}.")
        else:
            why.tell(PASSES, beam.cell, detail=f"{going} meets a splitter end on, and passes.")

    def ending(self) -> Ending:
        if self.part == 2 and self.option is None:
            return Search(self.search)
        every_beam = len(COMPASS) * self.given.rect.area
        return Until(lambda: not self.beams, every_beam + 1, "The beams never end")

    def search(self) -> Task[Found]:
        ways_in = entries(self.given.rect)
        lit = yield from self.lit_by([n for n, entry in enumerate(ways_in) if self.tries(entry)])
        ranked = sorted(lit, key=lambda option: -lit[option])
        most = lit[ranked[0]]
        runs = {  # Not the counts themselves, which would give away an answer that is hidden.
            option: f"{capitalised(origin(ways_in[option]))}: "
            + (f"{most - lit[option]:,} fewer" if lit[option] < most else "the most")
            for option in ranked
        }
        return Found(most, runs, ranked[0])

    def tries(self, entry: Beam) -> bool:
        return True

    def lit_by(self, options: Iterable[int]) -> Task[dict[int, int]]:
        lit: dict[int, int] = {}
        for option in options:
            yield (progress := Progress("Entry", len(lit), len(entries(self.given.rect))))
            lit[option] = (yield from reported_as(progress, attempt(self, option))).answer()
        return lit

    def answer(self) -> int:
        return self.lit

    def frame(self) -> Frame:
        tips = ((beam.cell, TIP) for beam in self.beams)
        return Frame(self.given.rect, bytes(self.picture)).painted(tips)

    def measures(self) -> Mapping[str, int]:
        return {"tiles lit": self.lit, "beams": len(self.beams)}

    def introduction(self) -> str:
        return f"a beam is about to come in {origin(self.entry)}"

    def conclusion(self, why: Why) -> str:
        why.tell(ENTRY, ahead(*self.entry))
        tiles = f"{self.lit:,} of {counted(self.given.rect.area, 'tile')}"
        return f"No beam is left. The light that came in {origin(self.entry)}, has reached {tiles}."

    def describe(self, cell: Cell) -> str:
        ways = [name for way, name in COMPASS.items() if Beam(cell, way) in self.seen]
        tile = {EMPTY: "tile", "|": "splitter", "-": "splitter"}.get(self.given.at(cell), "mirror")
        return f"lit {tile}, which sends light {listed(ways)}" if ways else ""
