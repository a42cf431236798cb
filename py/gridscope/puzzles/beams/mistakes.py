"""Ways to get the beams wrong."""

from collections.abc import Iterable

from ...model.endings import attempt
from ...model.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, ahead
from ...model.mistakes import Mistakes
from ...model.tasks import Task
from .rules import OPTICS, Beam, Beams, entries
from .survey import Surveyed

MISTAKES = Mistakes()


@MISTAKES.add(
    "first-tile",
    "A mirror or splitter on the first tile is ignored",
    "The example starts on an empty tile, but a real input starts on a mirror. Start the beam "
    "just outside the grid.",
)
class FirstTile(Surveyed):
    def ways_on(self, cell: Cell, way: Direction) -> tuple[Direction, ...]:
        return (way,) if self.steps == 1 else super().ways_on(cell, way)

    def first_beam(self, entry: Beam) -> Beam:
        return Beam(ahead(*entry), entry.way)


@MISTAKES.add(
    "no-direction",
    "A beam stops at any tile that is lit already",
    "Beams may cross. Remember the tile and the direction together.",
)
class NoDirection(Beams):
    def is_new(self, beam: Beam) -> bool:
        index = self.index(beam.cell)
        return self.picture[index] == self.given.cells[index]


@MISTAKES.add(
    "mirrors-swapped",
    "The two mirrors are swapped",
    "Rows count downwards, so / turns a beam that goes right towards the row before.",
)
class MirrorsSwapped(Surveyed):
    optics = {  # noqa: RUF012
        ({"/": "\\", "\\": "/"}.get(tile, tile), way): outs for (tile, way), outs in OPTICS.items()
    }


@MISTAKES.add(
    "outside-counted",
    "The cell outside the grid, from which the beam starts, is counted",
    "Count only tiles of the grid.",
    steps_right=True,
)
class OutsideCounted(Surveyed):
    def answer(self) -> int:
        return self.lit + 1

    def lit_by(self, options: Iterable[int]) -> Task[dict[int, int]]:
        return {option: lit + 1 for option, lit in (yield from super().lit_by(options)).items()}


@MISTAKES.add(
    "light-kept",
    "The lit tiles are kept from one entry to the next",
    "Start each entry with nothing lit and nothing seen. In Python, a set that is a default "
    "argument is shared by all calls.",
    parts=(2,),
    steps_right=True,
)
class LightKept(Beams):
    def lit_by(self, options: Iterable[int]) -> Task[dict[int, int]]:
        run = yield from attempt(self, 0)
        run.beams, run.steps = [entries(self.given.rect)[option] for option in options], 0
        yield from run.ending().play(run, float("inf"))
        return {0: run.lit}


@MISTAKES.add(
    "corners-one-way",
    "A corner tile is entered from only one of its two sides",
    "Try each corner twice: along its row, and along its column.",
    {"along its row": {"skipped": (UP, DOWN)}, "along its column": {"skipped": (LEFT, RIGHT)}},
    parts=(2,),
    examples=lambda: ("\\..\n..-\n..|\n", "\\..\n...\n.|-\n"),
    steps_right=True,
)
class CornersOneWay(Surveyed):
    skipped: tuple[Direction, ...] = ()

    def tries(self, entry: Beam) -> bool:
        (row, column), grid = ahead(*entry), self.given.rect
        is_corner = row in (0, grid.height - 1) and column in (0, grid.width - 1)
        return not (is_corner and entry.way in self.skipped)


@MISTAKES.add(
    "sides-left-out",
    "Beams are not sent in from all four sides",
    "Try every tile of the top, bottom, left and right edges, heading into the grid.",
    {
        "only from the top and the left": {"ways": (DOWN, RIGHT)},
        "only along rows": {"ways": (LEFT, RIGHT)},
        "only along columns": {"ways": (UP, DOWN)},
    },
    parts=(2,),
    steps_right=True,
)
class SidesLeftOut(Surveyed):
    ways: tuple[Direction, ...] = ()

    def tries(self, entry: Beam) -> bool:
        return entry.way in self.ways
