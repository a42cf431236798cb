"""2022 day 17: rocks fall down a narrow shaft, pushed about by jets, and build a tower.

Nobody can drop a million million rocks. But a rock meets only the rows that it falls through. If
no rock has ever got further than D rows below the top, and the next rock, the next jet and those D
rows are all as they once were, then all that happened since must happen again:

    |..#....|  \\
    |.###.#.|   } D rows
    |..####.|  /
    |.##.#..|     Whatever lies here, even a column that never fills, does not matter.

The frame is a window that climbs with the top of the tower.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, repeat
from random import Random
from typing import Any, NamedTuple

from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Cycle, Ending, ThroughCycle
from ...model.grid import Cell, Frame, Rect
from ...model.look import Colour, Look, Piece
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.printing import Pile, Printing
from ...model.problem import Params
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import NoAnswer, Rules, Setup
from ...model.shapes import Shape, Shrinker, spans
from ...model.tasks import Progress, Task
from ...model.words import counted

FEW_ROCKS, MANY_ROCKS = 2022, 10**12
REAL_JETS, MOST_JETS = 10_091, 50_000
MOST_ROCKS, MOST_DEPTH = 100_000, 400  # before the tower repeats; rows below its top
LONG_FALL = 12  # rows, from which a fall is worth jumping to

AIR = ord(".")
FLOOR, OPEN_ROW = b"+-------+", b"|.......|"
ROW = len(OPEN_ROW)
HEADROOM = 8  # rows above the tower, which hold any new rock
WINDOW = Rect(0, -1, 36, ROW - 1)

FALLS, SINKS = Reason(), Reason()  # They move in the window, so an arrow would mislead.
LANDS = Reason("scanned", "just landed")
HOLDS = Reason("obstacle", "stops it")


class Rock(NamedTuple):
    name: str
    glyph: str
    cells: tuple[int, ...]  # from its lower left corner


def rock(name: str, glyph: str, *rows: str) -> Rock:
    drawn = "".join(row.ljust(ROW) for row in reversed(rows))
    return Rock(name, glyph, tuple(at for at, cell in enumerate(drawn) if cell == "#"))


ROCKS = (
    rock("bar", "#", "####"),
    rock("cross", "X", ".#.", "###", ".#."),
    rock("corner", "J", "..#", "..#", "###"),
    rock("pole", "I", "#", "#", "#", "#"),
    rock("square", "O", "##", "##"),
)
_GLYPHS = "".join(each.glyph for each in ROCKS)


class Shaft(Rules[str]):
    """Cells are numbered row after row, from the floor up, and walls are cells too."""

    rocks: tuple[Rock, ...] = ROCKS
    gap, indent, many = 3, 2, MANY_ROCKS

    def start(self) -> None:
        self.jets = tuple(1 if jet == ">" else -1 for jet in self.given)
        self.shaft = bytearray(FLOOR + OPEN_ROW * HEADROOM)
        self.jet = 0
        self.height = 0  # It leaps with a cycle, while `top` counts only the rows that are kept.
        self.deepest = self.fall = self.growth = self.landing = 0

    @property
    def top(self) -> int:
        return len(self.shaft) // ROW - 1 - HEADROOM

    def entry(self) -> int:
        return (self.top + self.gap + 1) * ROW + 1 + self.indent

    def fits(self, cells: tuple[int, ...], at: int) -> bool:
        shaft = self.shaft
        for cell in cells:  # noqa: SIM110 (twice as fast as `all`)
            if shaft[at + cell] != AIR:
                return False
        return True

    def drop(self, cells: tuple[int, ...], at: int) -> int:
        """Where a rock comes to rest."""
        jets, fits = self.jets, self.fits
        while True:
            pushed, self.jet = at + jets[self.jet], (self.jet + 1) % len(jets)
            if fits(cells, pushed):
                at = pushed
            if not fits(cells, at - ROW):
                return at
            at -= ROW

    def step(self, why: Why) -> None:
        _, glyph, cells = self.rocks[(self.steps - 1) % len(self.rocks)]
        top, entry, first_jet = self.top, self.entry(), self.jet
        self.landing = at = self.drop(cells, entry)
        for cell in cells:
            self.shaft[at + cell] = ord(glyph)
        self.fall = entry // ROW - at // ROW
        self.deepest = max(self.deepest, self.fall - self.gap)
        self.growth = max(0, (at + cells[-1]) // ROW - top)
        self.shaft += OPEN_ROW * self.growth
        self.height += self.growth
        if why.wants_details:
            self._tell(why, cells, entry, first_jet)

    def _tell(self, why: Why, cells: tuple[int, ...], entry: int, first_jet: int) -> None:
        at, sunk = self.landing, self.floor_row(self.top) - self.floor_row(self.top - self.growth)
        landed = [self.cell(at + cell) for cell in cells]
        jets = "".join(self.given[(first_jet + n) % len(self.given)] for n in range(self.fall + 1))
        starts = [(row - sunk, x) for row, x in (self.cell(entry + cell) for cell in cells)]
        way = self.fall + sunk, at % ROW - entry % ROW
        detail = f"It meets the jets {jets}, from jet {first_jet + 1:,} on, and lands here."
        why.tell(FALLS, starts, way, detail)
        why.tell(LANDS, landed)
        under = {at + cell - ROW for cell in cells} - {at + cell for cell in cells}
        why.tell(HOLDS, [self.cell(number) for number in under if self.shaft[number] != AIR])
        tower = {cell for glyph in _GLYPHS for cell in self.frame().find(glyph)}.difference(landed)
        detail = "It lies where it landed." + " The view climbs with the tower." * bool(sunk)
        why.tell(SINKS, {(row - sunk, x) for row, x in tower}, (sunk, 0), detail)

    def floor_row(self, top: int) -> int:
        """Where the floor lies in the window, or below it."""
        return max(WINDOW.bottom - 1, top + HEADROOM)

    def cell(self, number: int) -> Cell:
        return self.floor_row(self.top) - number // ROW, number % ROW - 1

    def ending(self) -> Ending:
        if self.part == 1:
            return After(FEW_ROCKS)
        return ThroughCycle(self.many, self.state, MOST_ROCKS, len(self.rocks), ("height",))

    def state(self) -> Hashable:
        """A rock that goes deeper than all before makes it longer, so no earlier one matches.

        It holds the window too, so that a far step is drawn as it is.
        """
        if self.deepest > MOST_DEPTH:
            raise NoAnswer(
                f"Rocks fall over the limit of {MOST_DEPTH} rows into a gap in the tower, so it "
                "cannot be shown to repeat."
            )
        rows = max(HEADROOM + self.deepest + 1, WINDOW.height)
        return self.jet, bytes(self.shaft[-rows * ROW :])

    def answer(self) -> int:
        return self.height

    def frame(self) -> Frame:
        shown = self.shaft[-WINDOW.area :]
        rows = [shown[start : start + ROW] for start in range(0, len(shown), ROW)]
        rows += [bytearray(OPEN_ROW)] * (WINDOW.height - len(rows))
        waiting = self.rocks[self.steps % len(self.rocks)].cells
        frame = Frame(WINDOW, b"".join(reversed(rows)))
        return frame.painted((self.cell(self.entry() + cell), "@") for cell in waiting)

    def measures(self) -> Mapping[str, int]:
        return {"height": self.height, "rows fallen": self.fall, "next jet": self.jet + 1}

    def introduction(self) -> str:
        return f"an empty shaft, and {counted(len(self.given), 'jet')} that blow in turn"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        name = self.rocks[(self.steps - 1) % len(self.rocks)].name
        change = f"grows by {self.growth} to" if self.growth else "stays at"
        return (
            f", a {name}, falls {counted(self.fall, 'row')}. "
            f"The tower {change} {counted(self.height, 'row')}."
        )

    def conclusion(self, why: Why) -> str:
        if self.height == self.top:
            return "The height is that of the highest rock."
        skipped = self.height - self.top
        return f"Whole turns of the cycle add {skipped:,} rows to the {self.top:,} that were built."

    def describe(self, cell: Cell) -> str:
        glyph, level = self.frame().at(cell), self.floor_row(self.top) - cell[0]
        if glyph not in _GLYPHS:
            return ""
        return f"{ROCKS[_GLYPHS.index(glyph)].name}, at height {level + self.height - self.top:,}"


class Jets(Shape[str]):
    @property
    def limits(self) -> str:
        return f"{MOST_JETS:,} jets"

    def read(self, paste: Paste, params: Params) -> tuple[str, Sequence[str]]:
        lines = list(islice(paste.lines(), MOST_JETS + 1))
        paste.check_glyphs(lines, "<>", "the jets are only < and >.")
        jets = "".join(line.text for line in lines)
        if len(jets) > MOST_JETS:
            raise InputError(f"This input is over the limit of {self.limits}.")
        joined = f"The {len(lines):,} lines were joined: a real input has all its jets on one."
        return jets, [joined] * (len(lines) > 1)

    def write(self, given: str) -> str:
        return given + "\n"

    def text_of(self, frame: Frame) -> str:
        return frame.text().translate(dict.fromkeys(map(ord, _GLYPHS), "#"))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (_fewer_jets,)


def _fewer_jets(jets: str, part: int) -> Iterator[str]:
    return (jets[:start] + jets[end:] for start, end in islice(spans(len(jets)), _MOST_CUTS))


_MOST_CUTS = 6  # Any cut makes quite another tower, so fine ones gain little.
_ROCKS_IN_LOGS = 6000  # enough for a real input's lead-in and two turns of its cycle


def pile(jets: str) -> Task[Pile]:
    shaft, steps = Shaft(Setup(jets, {}, 1)), {}
    floors = [shaft.floor_row(0)]
    while shaft.steps < FEW_ROCKS or (shaft.steps < _ROCKS_IN_LOGS and shaft.fall < MOST_DEPTH):
        cells = ROCKS[shaft.steps % len(ROCKS)].cells
        shaft.advance()
        for level, column in (divmod(shaft.landing + cell, ROW) for cell in cells):
            steps[-level, column - 1] = shaft.steps
        floors.append(shaft.floor_row(shaft.top))
        yield Progress("Rock", shaft.steps, _ROCKS_IN_LOGS)
    return Pile(steps, floors)


@cache
def _short_examples() -> tuple[str, ...]:
    """Any cut makes quite another tower, so shrinking would be slow and gain little."""
    return tuple(fair_inputs(0, range(23, 47, 2)))


MISTAKES = Mistakes(examples=_short_examples)
_IN_THE_CYCLE: dict[str, Any] = {"parts": (2,), "steps_right": True}


@MISTAKES.add(
    "line-break-as-jet",
    "The line break at the end is taken for a jet",
    "Strip the input. The break only matters once the jets start again, so early rocks look right.",
    {"to the right": {"push": 1}, "to the left": {"push": -1}, "with no push": {"push": 0}},
)
class LineBreakAsJet(Shaft):
    push = 0

    def start(self) -> None:
        super().start()
        self.jets += (self.push,)


@MISTAKES.add(
    "jets-restart",
    "Each rock starts again from the first jet",
    "The jets go on from where the last rock left them.",
)
class JetsRestart(Shaft):
    def drop(self, cells: tuple[int, ...], at: int) -> int:
        self.jet = 0
        return super().drop(cells, at)


@MISTAKES.add(
    "last-jet-reused",
    "The last jet of one rock is used again for the next",
    "Move on to the next jet straight after each push, before you test for a landing.",
)
class LastJetReused(Shaft):
    def drop(self, cells: tuple[int, ...], at: int) -> int:
        at = super().drop(cells, at)
        self.jet = (self.jet - 1) % len(self.jets)
        return at


@MISTAKES.add(
    "column-heights",
    "Only the height of each column is kept",
    "A jet can push a rock under an overhang. Keep the cells, and not just the skyline.",
)
class ColumnHeights(Shaft):
    def start(self) -> None:
        super().start()
        self.skyline = [0] * ROW  # each column's highest cell

    def fits(self, cells: tuple[int, ...], at: int) -> bool:
        is_above = all(at + cell > self.skyline[(at + cell) % ROW] for cell in cells)
        return is_above and super().fits(cells, at)

    def drop(self, cells: tuple[int, ...], at: int) -> int:
        at = super().drop(cells, at)
        for cell in cells:
            self.skyline[(at + cell) % ROW] = at + cell
        return at


@MISTAKES.add(
    "corner-upside-down",
    "The corner is upside down",
    "If your y counts upwards, turn the drawings over. The corner's long side is at the bottom.",
    {"": {"rocks": (*ROCKS[:2], rock("corner", "J", "###", "..#", "..#"), *ROCKS[3:])}},
)
@MISTAKES.add(
    "entry-misplaced",
    "Rocks appear in the wrong place",
    "A new rock has two empty columns to its left, and three empty rows between it and the tower.",
    {"a row low": {"gap": 2}, "a row high": {"gap": 4}, "a column left": {"indent": 1}},
)
@MISTAKES.add(
    "remainder-off-by-one",
    "One rock too many or too few is dropped after the cycle",
    "If N rocks have landed and the cycle takes P, then (1,000,000,000,000 − N) % P are left. "
    "Check whether your counter holds the rocks that have landed, or the index of the last.",
    {"one too many": {"many": MANY_ROCKS + 1}, "one too few": {"many": MANY_ROCKS - 1}},
    **_IN_THE_CYCLE,
)
class OtherNumbers(Shaft):
    """Each variant sets one of the rule's constants."""


@MISTAKES.add(
    "remainder-from-floor",
    "The rocks that are left over are measured from the floor",
    "The first rocks land on a flat floor, unlike those in the cycle. Take what the rest adds from "
    "within the cycle, or go on dropping rocks after the leap.",
    **_IN_THE_CYCLE,
)
class RemainderFromFloor(Shaft):
    def ending(self) -> Ending:
        return _FromTheFloor(self.many, self.state, MOST_ROCKS, len(ROCKS), ("height",))


class _FromTheFloor(ThroughCycle):
    def play(self, rules: Rules[Any], patience: float) -> Task[Cycle | None]:
        cycle = yield from self.find(rules)
        assert cycle
        assert isinstance(rules, Shaft)
        turns, rest = divmod(self.steps, cycle.period)
        yield from After(rest).play(afresh := Shaft(Setup(rules.given, {}, 1)), patience)
        rules.steps, rules.height = self.steps, turns * cycle.gains["height"] + afresh.height
        return cycle


@MISTAKES.add(
    "key-without-tower",
    "The first repeat of rock and jet is taken for the cycle",
    "The same rock and jet can come again over another tower. Put the top rows into your key too.",
    examples=lambda: (_FALSE_REPEAT,),
    needs_size=True,  # It works on many real inputs, so no program is failed for it on a small one.
    **_IN_THE_CYCLE,
)
class KeyWithoutTower(Shaft):
    def ending(self) -> Ending:
        return ThroughCycle(self.many, self.state, MOST_ROCKS, gains=("height",))

    def state(self) -> Hashable:
        return self.steps % len(ROCKS), self.jet


_FALSE_REPEAT = "<>>><>>>><<<<>>>><<<<>><>>>><>>>><<<<>\n"
_LONGEST_RUN = 4  # of jets that blow one way, in a real input
_FEWEST_JETS, _USUAL_DEPTH = 20, 30


def generate(random: Random, count: int) -> str:
    first = random.randrange(2)
    runs = ("<>"[(first + n) % 2] * random.randint(1, _LONGEST_RUN) for n in range(count))
    return "".join(runs)[:count]


def fair_inputs(seed: int, sizes: range) -> Iterator[str]:
    random = Random(seed)
    for size in sizes:
        yield next(filter(is_fair, map(generate, repeat(random), repeat(size)))) + "\n"


def is_typical(jets: str, outcomes: Outcomes) -> bool:
    return len(jets) == REAL_JETS or is_fair(jets)


def is_fair(jets: str) -> bool:
    """Programs keep a few top rows, or the skyline, or only rock and jet. All must work."""
    shaft, seen = Shaft(Setup(jets, {}, 1)), dict[Hashable, int]()
    if len(jets) < _FEWEST_JETS:
        return False
    history: list[tuple[int, int]] = []  # each rock's last jet, and what it adds to the height
    while seen.setdefault((shaft.steps % len(ROCKS), shaft.jet), shaft.steps) == shaft.steps:
        shaft.advance()
        history.append((shaft.jet, shaft.growth))
    turn, top = history[seen[shaft.steps % len(ROCKS), shaft.jet] :], shaft.top
    for expected in turn * max(1, _ROCKS_TO_BEAR_OUT // len(turn)):
        shaft.advance()
        if (shaft.jet, shaft.growth) != expected:
            return False
    built = shaft.shaft[(top + shaft.top) // 2 * ROW :]
    all_fill = all(built[column::ROW].strip(b".") for column in range(ROW))
    return all_fill and shaft.deepest <= _USUAL_DEPTH


_ROCKS_TO_BEAR_OUT = 300


def _stone(name: str, colour: Colour) -> Piece:
    shine = ("M1 1h14l-2.5 2.5h-9v9L1 15z", Colour("#ffffff55", "#ffffff40"))
    return Piece(name, colour, (("M.5.5h15v15H.5z", colour), shine))


def _wall(name: str) -> Piece:
    return Piece(name, _WALL, (("M0 0h16v16H0z", _WALL),))


_WALL, _WAITING = Colour("#586378", "#4b5873"), Colour("#8a93a6", "#9aa6bf")
_COLOURS = (
    Colour("#1b93a8", "#45c8dd"),
    Colour("#9550c4", "#c08af0"),
    Colour("#d9772a", "#f5a25a"),
    Colour("#3a62cf", "#7396f5"),
    Colour("#c9a416", "#ecd05a"),
)

# By Eric Wastl, from Advent of Code.
EXAMPLE = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>\n"

PUZZLE: Puzzle = Puzzle(
    shape=Jets(),
    rules=Shaft,
    parts=(
        Part("The height of the tower after 2,022 rocks", "height"),
        Part("Its height after 1,000,000,000,000 rocks", "height"),
    ),
    reasons=(FALLS, SINKS, LANDS, HOLDS),
    look=Look(
        {
            **{r.glyph: _stone(r.name, colour) for r, colour in zip(ROCKS, _COLOURS, strict=True)},
            "@": Piece("next rock", _WAITING, (("M1 1h14v14H1zM3 3v10h10V3z", _WAITING),)),
            "|": _wall("wall"),
            "-": _wall("floor"),
            "+": _wall("wall"),
        },
        actors=_GLYPHS,
        ground_name="air",
    ),
    generate=generate,
    real_size=REAL_JETS,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a line of jets whose tower fills every column",
        is_typical,
        range(47, 160),
        mild=lambda: fair_inputs(1, range(101, 125, 6)),
        probes=lambda: fair_inputs(2, range(47, 160, 6)),
    ),
    step_name="rock",
    sample_seed=2,
    charts=(("height",), ("rows fallen",)),
    more_events=(
        Event("A long fall", lambda f: lambda step: f["rows fallen"][step] >= LONG_FALL, "scanned"),
        Event("The jets start again", lambda f: lambda s: f["next jet"][s] < f["next jet"][s - 1]),
    ),
    limits=f"in part 2, a repeat within {MOST_ROCKS:,} rocks, and falls of {MOST_DEPTH} rows",
    printing=Printing(pile=pile),
)
