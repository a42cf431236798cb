"""2021 day 11: octopuses gain energy, and each flash can set off the eight around it.

Energy only rises within a step, so the order of the flashes does not matter, as long as each
octopus flashes once and none is reset before the chain has ended:

    9 8 1    all +1    * 9 2    chain    * * 3    reset    0 0 3
    1 1 1    ----->    2 2 2    ---->    4 4 3    ---->    4 4 3
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count, islice
from random import Random
from typing import Any

from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Ending, Until
from ...model.grid import COMPASS, Cell, Direction, Frame, Rect, ahead
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.paste import ANOTHER_DAY, Paste
from ...model.printing import Printing
from ...model.problem import NO_PARAMS, Params
from ...model.puzzle import STEPS, Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why, counting
from ...model.rules import Rules
from ...model.shapes import Grid, Shrinker, spans
from ...model.tasks import finish
from ...model.words import counted

DIGITS = "0123456789"
SIDE, PART_1_STEPS = 10, 100
MOST_STEPS, MOST_OCTOPUS_STEPS = 100_000, 20_000_000
NEVER = "They never all flash together"
AROUND = (*COMPASS, (-1, -1), (-1, 1), (1, -1), (1, 1))

_LEVELS = bytes.maketrans(DIGITS.encode(), bytes(range(10)))
_GLYPHS = bytes.maketrans(bytes(range(10)), DIGITS.encode())

FLASHES = Reason(
    "scanned", "flashed", counting("octopus flashes", "octopuses flash", "none flashes"), "flashes"
)
GAINS = Reason()


@cache
def neighbours(
    cave: Rect, ways: tuple[Direction, ...], at: Callable[[Cell, Rect], list[int]]
) -> Sequence[Sequence[int]]:
    """Octopuses are numbered in reading order."""
    cells = (divmod(octopus, cave.width) for octopus in range(cave.area))
    return [[n for way in ways for n in at(ahead(cell, way), cave)] for cell in cells]


def most_steps(cave: Rect) -> int:
    return min(MOST_STEPS, MOST_OCTOPUS_STEPS // cave.area)


class Octopuses(Rules[Frame]):
    ways: tuple[Direction, ...] = AROUND
    full = 9  # With more energy than this, an octopus flashes.

    def start(self) -> None:
        self.cave = self.given.rect
        self.energy = list(self.given.cells.translate(_LEVELS))
        self.flashed: dict[int, int] = {}  # in this step, each with its wave of the chain
        self.total = 0

    @staticmethod
    def at(cell: Cell, cave: Rect) -> list[int]:
        """The octopus on a cell, or none."""
        return [cell[0] * cave.width + cell[1]] * cave.holds(cell)

    def step(self, why: Why) -> None:
        before, around = self.energy, neighbours(self.cave, self.ways, self.at)
        self.energy, self.flashed = [level + 1 for level in before], {}
        stirred: Iterable[int] = range(self.cave.area)
        for wave in count(1):
            lit: set[int] = set()
            for octopus in self.ready(stirred, wave):
                self.flash(octopus, wave, around[octopus])
                lit.update(around[octopus])
            if not (stirred := lit):
                break
        self.reset()
        self.total += len(self.flashed)
        story = partial(self.story, before)
        why.tell(FLASHES, [divmod(n, self.cave.width) for n in self.flashed], detail=story)
        if why.wants_details:
            others = (n for n in range(self.cave.area) if n not in self.flashed)
            why.tell(GAINS, [divmod(n, self.cave.width) for n in others], detail=story)

    def ready(self, stirred: Iterable[int], wave: int) -> Iterable[int]:
        return [n for n in stirred if self.energy[n] > self.full and n not in self.flashed]

    def flash(self, octopus: int, wave: int, around: Sequence[int]) -> None:
        self.flashed[octopus] = wave
        for neighbour in around:
            self.energy[neighbour] += 1

    def reset(self) -> None:
        self.energy = [0 if level > self.full else level for level in self.energy]

    def all_flashed(self) -> bool:
        return len(self.flashed) == self.cave.area

    def state(self) -> object:
        return self.energy.copy()

    def ending(self) -> Ending:
        if self.part == 1:
            return After(PART_1_STEPS)
        return Until(self.all_flashed, most_steps(self.cave), NEVER, self.state)

    def answer(self) -> int:
        return self.total if self.part == 1 else self.steps

    def frame(self) -> Frame:
        return Frame(self.cave, bytes(self.energy).translate(_GLYPHS))

    def measures(self) -> Mapping[str, int]:
        return {"flashes so far": self.total, "energy levels in use": len(set(self.energy))}

    def story(self, before: list[int], cell: Cell) -> str:
        (octopus,) = self.at(cell, self.cave)
        wave, around = self.flashed.get(octopus), neighbours(self.cave, self.ways, self.at)[octopus]
        waves = [self.flashed[n] for n in around if n in self.flashed]
        gain = sum(not wave or other < wave for other in waves)
        light = f", and {gain} from {'a flash' if gain == 1 else 'flashes'} beside it" * (gain > 0)
        words = f"It had {before[octopus]} and gains 1{light}: {before[octopus] + 1 + gain}."
        if not wave:
            return f"{words} That is not above 9, so it does not flash."
        return (
            f"{words} That is above 9, so it flashes, in wave {wave} of the chain, and ends at 0."
        )

    def introduction(self) -> str:
        return f"{counted(self.cave.area, 'octopus', 'octopuses')}, each with its energy"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        waves = max(self.flashed.values(), default=0)
        return f": {why.summary()}{f', in a chain of {waves:,} waves' * (waves > 1)}."

    def conclusion(self, why: Why) -> str:
        if self.part == 1:
            return f"The flashes of all {PART_1_STEPS} steps are added up."
        return "For the first time, every one of them flashes in the same step."


class Cave(Grid):
    """Every cell holds an octopus, so there is no ground."""

    def __post_init__(self) -> None:
        self.brushes = DIGITS

    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        lines = list(islice(paste.lines(), self.longest_side))
        paste.check_glyphs(lines, DIGITS, "a grid of octopuses holds only digits.")
        cave, _ = super().read(paste, params)
        _, _, height, width = cave.rect
        note = f"This grid is {height} × {width}, but a real one is {SIDE} × {SIDE}. {ANOTHER_DAY}"
        return cave, [note] * (cave.rect != Rect(0, 0, SIDE, SIDE))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (self._plainer_rows,)

    def size(self, given: Frame) -> int:
        return 2 * given.rect.area - given.cells.count(b"1")

    def _plainer_rows(self, cave: Frame, part: int) -> Iterator[Frame]:
        """Programs have the real size built in, so rows are filled with 1, and not cut out."""
        rows, plain = cave.text().split(), "1" * cave.rect.width
        for start, end in spans(len(rows)):
            yield Frame.of([plain if start <= n < end else row for n, row in enumerate(rows)])


MISTAKES = Mistakes()
_IN_THE_COUNT: dict[str, Any] = {"parts": (2,), "steps_right": True}
_SCANS = {"in waves": {"scans": False}, "scanning the grid in place": {"scans": True}}


class Scanning(Octopuses):
    """With these mistakes, the order of the flashes comes to matter."""

    scans = False

    def ready(self, stirred: Iterable[int], wave: int) -> Iterable[int]:
        found = (n for n in range(self.cave.area) if self.is_due(n) and n not in self.flashed)
        return found if self.scans else list(found)

    def is_due(self, octopus: int) -> bool:
        return self.energy[octopus] > self.full


@MISTAKES.add(
    "exactly-ten",
    "Only an octopus with exactly 10 flashes",
    "Two flashes beside it can lift it from 9 to 11 before you look again. Test for more than 9, "
    "and remember which have flashed.",
    _SCANS,
    parts=(1,),
)
class ExactlyTen(Scanning):
    def is_due(self, octopus: int) -> bool:
        return self.energy[octopus] == self.full + 1


@MISTAKES.add(
    "raised-again",
    "An octopus that has flashed gains energy again in the same step",
    "One that flashes ends the step at 0, whatever flashes beside it later. Reset them all after "
    "the chain has ended.",
    _SCANS,
    parts=(1,),
)
class RaisedAgain(Scanning):
    def flash(self, octopus: int, wave: int, around: Sequence[int]) -> None:
        self.energy[octopus] = 0
        super().flash(octopus, wave, around)


@MISTAKES.add(
    "one-pass",
    "The grid is searched for flashes only once in a step",
    "A flash can set off an octopus that you have passed already. Go on until no new one flashes.",
    _SCANS,
    parts=(1,),
)
class OnePass(Scanning):
    def ready(self, stirred: Iterable[int], wave: int) -> Iterable[int]:
        return super().ready(stirred, wave) if wave == 1 else ()


@MISTAKES.add(
    "flash-at-nine",
    "An octopus flashes at 9",
    "It flashes only when its energy is greater than 9.",
    {"": {"full": 8}},
)
@MISTAKES.add(
    "no-diagonals",
    "A flash reaches only four neighbours",
    "It reaches all eight, the diagonal ones too.",
    {"": {"ways": tuple(COMPASS)}},
    parts=(1,),
)
class OtherNumbers(Octopuses):
    """Each variant sets one of the rule's constants."""


@MISTAKES.add(
    "index-wraps",
    "A flash at the top or left edge reaches the opposite edge",
    "In Python, index -1 is the last item and raises no error. Check the bounds yourself.",
)
class IndexWraps(Octopuses):
    @staticmethod
    def at(cell: Cell, cave: Rect) -> list[int]:
        row, column = cell
        return Octopuses.at(
            (row + cave.height * (row < 0), column + cave.width * (column < 0)), cave
        )


@MISTAKES.add(
    "after-part-1",
    "Part 2 counts from the grid that part 1 left",
    "That grid is 100 steps on. Read the input afresh, or copy every row of it.",
    **_IN_THE_COUNT,
)
class AfterPart1(Octopuses):
    def all_flashed(self) -> bool:
        return self.steps > PART_1_STEPS and super().all_flashed()

    def answer(self) -> int:
        return self.steps - PART_1_STEPS


@MISTAKES.add(
    "step-off-by-one",
    "The steps are counted from 0",
    "The first step is step 1.",
    **_IN_THE_COUNT,
)
class StepOffByOne(Octopuses):
    def answer(self) -> int:
        return self.steps - 1


# Steps until all flash. Programs count on part 1 being over by then, and some on an upper bound.
_AS_SEEN, _FAIR = range(200, 500), range(PART_1_STEPS + 1, 1000)


def flashes_together(cave: Frame, within: range) -> bool:
    from .shortcuts import outcomes

    return finish(outcomes(cave, NO_PARAMS, within[-1]))[2].answer in within


def generate(random: Random, side: int) -> Frame:
    """Always of the real size, which is tiny. Many random grids never flash together."""
    while True:
        cave = Frame.of(["".join(random.choices("12345678", k=SIDE)) for _ in range(SIDE)])
        if flashes_together(cave, _AS_SEEN):
            return cave


def is_typical(cave: Frame, outcomes: Outcomes) -> bool:
    """Even for part 1 alone, since many programs do both parts in one loop."""
    return cave.rect == Rect(0, 0, SIDE, SIDE) and flashes_together(cave, _FAIR)


# A digit's strokes, as on a clock's display: top, middle, bottom, then upper and lower sides.
_STROKES = (
    *(f"M5.9 {y}h4.2v1.1H5.9z" for y in (3, 5.8, 8.6)),
    *(f"M{x} {y}h1.1v3.9H{x}z" for y in (3, 5.8) for x in (5.9, 9)),
)
_NUMERALS = (
    "023456",
    "46",
    "01245",
    "01246",
    "1346",
    "01236",
    "012356",
    "046",
    "0123456",
    "012346",
)
_BODY = "M2.4 7a5.6 6 0 0 1 11.2 0v3.4l1.6 4-3-2-1 3-2-2.8L8 15.6l-1.2-3-2 2.8-1-3-3 2 1.6-4z"
# Ever stronger with more energy. At 0 it has just flashed.
_LIGHT = "ffc21a dbe8ee c5dce7 abcddf 8ebbd6 70a7cb 3f7fb3 2f68a3 254f8f 1d3777"
_DARK = "ffe066 1d2c42 223a55 274a6b 2c5b82 326e9a 4f9bc4 66b4d8 86cde8 aee4f5"
_FIRST_STRONG = 6  # From this shade on, the numeral needs the other ink.


def _octopus(level: int) -> Piece:
    body = Colour(*(f"#{shades.split()[level]}" for shades in (_LIGHT, _DARK)))
    ink = Colour("#ffffff", "#0b1524") if level >= _FIRST_STRONG else Colour("#16203a", "#dbe9f7")
    numeral = "".join(_STROKES[int(stroke)] for stroke in _NUMERALS[level])
    sprite = [(_BODY, body), (numeral, ink if level else Colour("#4a3000", "#4a3000"))]
    glow = [(disc(8, 8, 8), Colour("#fff0b8", "#5c5122"))] * (not level)
    return Piece(f"octopus with energy {level}", body, (*glow, *sprite))


# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
5483143223
2745854711
5264556173
6141336146
6357385478
4167524645
2176841721
6882881134
4846848554
5283751526
"""

PUZZLE = Puzzle(
    shape=Cave(DIGITS, "octopuses", most_cells=10_000, longest_side=500),
    rules=Octopuses,
    parts=(
        Part(f"The flashes in {PART_1_STEPS} steps", "flashes so far"),
        Part("The first step in which all flash", STEPS),
    ),
    reasons=(FLASHES, GAINS),
    look=Look({digit: _octopus(int(digit)) for digit in DIGITS}, actors=DIGITS),
    generate=generate,
    real_size=SIDE,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        f"a grid of {SIDE} by {SIDE}, in which all flash together after step {PART_1_STEPS}",
        is_typical,
        range(SIDE, SIDE + 1),
    ),
    first_part=2,
    charts=(("flashes",), ("energy levels in use",)),
    more_events=(
        Event(
            "More flashes than ever before",
            lambda f: lambda step: all(n < f["flashes"][step] for n in f["flashes"][:step]),
            "scanned",
        ),
    ),
    limits=f"{MOST_STEPS:,} steps, and {MOST_OCTOPUS_STEPS:,} steps times octopuses",
    printing=Printing(stand_ins={"0": "."}),
)
