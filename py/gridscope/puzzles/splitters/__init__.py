"""2025 day 7: a beam goes down through splitters, each of which makes two of it.

There are far too many routes to follow one by one. But beams that meet go on alike, so it is enough
to keep, for each column, the number of timelines that have a beam there:

    . . 1 . .
    . 1 ^ 1 .
    1 ^ 2 ^ 1     3 splitters hit, and 1 + 2 + 1 = 4 timelines
"""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Ending
from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.look import Colour, Look, Piece, disc, polygon
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.printing import Printing
from ...model.problem import Params
from ...model.puzzle import Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import Facts, Rules
from ...model.shapes import Edit, Grid, Shrinker, spans
from ...model.words import counted, listed, place

SOURCE, SPLITTER, HIT = "S", "^", "*"
# In part 2, a beam is drawn by how many timelines it has: each glyph from its number on.
BEAMS, FEWEST = "|abcdef", (1, 2, 10, 10**3, 10**6, 10**9, 10**12)

Beams = dict[int, int]  # the timelines in each column that has any

SPLITS = Reason("scanned", "hit", figure="splits")
MERGES = Reason("stuck", "beams merge", figure="merges", event="Beams merge")
MISSED = Reason("obstacle", "never hit", figure="missed", event="A splitter is missed")
EXPLAINED = Reason()


class Manifold(Rules[Frame]):
    def start(self) -> None:
        self.source = self.focus = next(self.given.find(SOURCE))
        self.rows = self.given.rows()
        self.beams: Beams = {self.source[1]: 1}
        self.past = [self.beams]  # for each step
        self.hits = 0

    @property
    def row(self) -> int:
        return self.source[0] + self.steps

    def step(self, why: Why) -> None:
        row, above, self.beams = self.row, self.beams, {}
        splitters = {x for x, glyph in enumerate(self.rows[row]) if chr(glyph) == SPLITTER}
        merges = set()
        for column, timelines in sorted(above.items()):
            for to in self.ways_on(column) if column in splitters else (column,):
                merges |= {(row, to)} if to in self.beams else set()
                self.beams[to] = self.merged(self.beams.get(to, 0), timelines, to != column)
        hit = splitters & above.keys()
        self.hits += self.counted(hit, above)
        self.draw(hit)
        why.tell(SPLITS, [(row, column) for column in hit])
        why.tell(MERGES, [cell for cell in merges if self.given.rect.holds(cell)])
        why.tell(MISSED, [(row, column) for column in splitters - hit])
        if why.wants_details:
            frame = self.frame()
            pieces = {cell for glyph in SPLITTER + HIT + BEAMS for cell in frame.find(glyph)}
            why.tell(EXPLAINED, pieces, detail=self.story)

    def ways_on(self, column: int) -> Sequence[int]:
        """From a splitter."""
        return column - 1, column + 1

    def merged(self, there: int, coming: int, is_split: bool) -> int:
        return there + coming

    def counted(self, hit: set[int], above: Beams) -> int:
        return len(hit)

    def draw(self, hit: set[int]) -> None:
        row = bytearray(self.rows[self.row])
        for column, timelines in self.beams.items():
            if 0 <= column < len(row) and chr(row[column]) == EMPTY:
                row[column] = ord(BEAMS[bisect(FEWEST, timelines) - 1 if self.part == 2 else 0])
        for column in hit:
            row[column] = ord(HIT)
        self.rows[self.row], self.focus = bytes(row), (self.row, self.source[1])
        self.past.append(self.beams)

    def ending(self) -> Ending:
        return After(self.given.rect.height - 1 - self.source[0])

    def timelines(self) -> int:
        return sum(self.beams.values())

    def answer(self) -> int:
        return self.hits if self.part == 1 else self.timelines()

    def frame(self) -> Frame:
        return Frame(self.given.rect, b"".join(self.rows))

    def measures(self) -> Mapping[str, int]:
        """The timelines themselves can outgrow a figure, and would flatten a chart."""
        bits = self.timelines().bit_length()
        return {"splitters hit": self.hits, "beams": len(self.beams), "bits in the timelines": bits}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        facts = ("Splitters hit", f"{self.hits:,}"), ("Beams", f"{len(self.beams):,}")
        return facts if self.part == 1 else (*facts, ("Timelines", f"{self.timelines():,}"))

    def beams_in(self, row: int) -> Beams:
        return self.past[row - self.source[0]] if self.source[0] <= row <= self.row else {}

    def story(self, cell: Cell) -> str:
        (row, column), above = cell, self.beams_in(cell[0] - 1)
        if self.given.at(cell) == SPLITTER:
            if column in above:
                return "A beam comes down on it and ends. Two start, one on each side."
            return "No beam has come this far." if row > self.row else "No beam comes down on it."
        sides = {-1: "the splitter on its left", 0: "above", 1: "the splitter on its right"}
        sources = {
            f"from {name}": above[column + side]
            for side, name in sides.items()
            if column + side in above
            and (self.given.at((row, column + side)) == SPLITTER) == bool(side)
        }
        if self.part == 1:
            merge = " They merge into one." * (len(sources) > 1)
            return f"{'Beams come' if merge else 'A beam comes'} {listed([*sources])}.{merge}"
        shares = listed([f"{timelines:,} {name}" for name, timelines in sources.items()])
        return f"It has {counted(sum(sources.values()), 'timeline')}: {shares}."

    def introduction(self) -> str:
        return f"one beam, and {counted(self.given.cells.count(SPLITTER.encode()), 'splitter')}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        hit, missed, merges = (why.count(reason) for reason in (SPLITS, MISSED, MERGES))
        beams = "the beam goes" if len(self.past[-2]) == 1 else f"{len(self.past[-2]):,} beams go"
        splits = f", which has {counted(hit + missed, 'splitter')}: {hit:,} hit" * (
            hit + missed > 0
        )
        merge = f" Beams merge in {counted(merges, 'cell')}." * (merges > 0)
        return f": {beams} down to row {self.row}{splits}.{merge}"

    def conclusion(self, why: Why) -> str:
        if self.part == 2:
            beams = counted(len(self.beams), "beam")
            return f"The timelines of the {beams} at the end are added up."
        why.tell(MISSED, missed := list(self.frame().find(SPLITTER)))
        return f"Each splitter that is hit counts once. That leaves out {len(missed):,}."

    def describe(self, cell: Cell) -> str:
        timelines = self.beams_in(cell[0]).get(cell[1])
        is_told = timelines and self.part == 2 and self.given.at(cell) == EMPTY
        return f"beam of {counted(timelines or 0, 'timeline')}" if is_told else ""


class Diagram(Grid):
    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        diagram, _ = super().read(paste, params)
        if (first := paste.body.find(SOURCE)) < 0:
            raise InputError("There is no S, where the beam starts.")
        if (second := paste.body.find(SOURCE, first + 1)) > 0:
            raise paste.error("This is a second S. Only one beam starts.", paste.start + second)
        return diagram, list(_oddities(diagram))

    def text_of(self, frame: Frame) -> str:
        return frame.text().translate(str.maketrans(HIT + BEAMS, SPLITTER + "|" * len(BEAMS)))

    def painted(self, given: Frame, part: int, cells: list[Cell], glyph: str) -> Edit:
        source, cells = next(given.find(SOURCE)), list(filter(given.rect.holds, cells))
        if glyph == SOURCE:
            moved = [(source, EMPTY), (cells[-1] if cells else source, SOURCE)]
            return Edit(self.write(given.painted(moved)))
        edit = super().painted(given, part, [cell for cell in cells if cell != source], glyph)
        return edit._replace(refusal="The source stays: an input needs one." * (source in cells))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (_lower_triangles, _fewer_splitters)


def _oddities(diagram: Frame) -> Iterator[str]:
    """What no real input has. The puzzle leaves the first two open."""
    _, _, height, width = diagram.rect
    cells, splitter = diagram.cells, SPLITTER.encode()
    may_be_odd = 2 * splitter in cells or splitter in cells[::width] + cells[width - 1 :: width]
    splitters = list(diagram.find(SPLITTER)) if may_be_odd else []
    if at := next(((y, x) for y, x in splitters if diagram.at((y, x + 1)) == SPLITTER), None):
        yield (
            f"The splitter at {place(at)} has another beside it, as none has in a real input. "
            "Here a beam that starts on a splitter goes down from it, unsplit."
        )
    if at := next(((y, x) for y, x in splitters if x in (0, width - 1)), None):
        yield (
            f"The splitter at {place(at)} is at the edge, as none is in a real input. "
            "Here a beam that starts outside goes down there, and its timelines count."
        )
    if width == 2 * _REAL_LEVELS + 1 and height != width + 1:
        yield f"This input has {height} rows, but a real one of this width has {width + 1}."


def _lower_triangles(diagram: Frame, part: int) -> Iterator[Frame]:
    _, _, height, width = diagram.rect
    for levels in range(width // 2 - 1, 0, -1):
        yield Frame.of(
            diagram.cut(Rect(0, levels, height - 2 * levels, width - levels)).text().split()
        )


def _fewer_splitters(diagram: Frame, part: int) -> Iterator[Frame]:
    """Those on the triangle's sides stay."""
    middle = diagram.rect.width // 2
    inner = [(y, x) for y, x in diagram.find(SPLITTER) if abs(x - middle) < y // 2 - 1]
    for start, end in islice(spans(len(inner)), _MOST_CUTS):
        yield diagram.painted((cell, EMPTY) for cell in inner[start:end])


MISTAKES = Mistakes(parts=(2,))


@MISTAKES.add(
    "all-splitters",
    "Every splitter is counted",
    "Some are never reached by a beam. Count only those with a beam right above them.",
    parts=(1,),
    steps_right=True,
)
class AllSplitters(Manifold):
    def answer(self) -> int:
        return self.given.cells.count(SPLITTER.encode())


@MISTAKES.add(
    "not-merged",
    "A splitter is counted once for each route to it",
    "Beams in one cell are one beam, so each splitter counts once. Keep the columns in a set.",
    parts=(1,),
    steps_right=True,
)
class NotMerged(Manifold):
    def counted(self, hit: set[int], above: Beams) -> int:
        return sum(above[column] for column in hit)


@MISTAKES.add(
    "beams-counted",
    "The beams at the bottom are counted",
    "Part 1 asks how often a beam is split, and part 2 how many routes lead to the bottom. "
    "Beams merge, so neither is the number of beams.",
    parts=(1, 2),
    steps_right=True,
)
class BeamsCounted(Manifold):
    def answer(self) -> int:
        return len(self.beams)


@MISTAKES.add(
    "beam-goes-on",
    "A beam also goes on through the splitter",
    "It ends there. Take its column out when you put in the two beside it.",
    parts=(1, 2),
)
class BeamGoesOn(Manifold):
    def ways_on(self, column: int) -> Sequence[int]:
        return column - 1, column, column + 1


@MISTAKES.add(
    "overwritten",
    "Where beams merge, one count overwrites the other",
    "Add them. A cell can get timelines from the left, from the right and from straight above.",
    {
        "always": {"overwrites": (False, True)},
        "by a beam from above": {"overwrites": (False,)},
        "by a beam from a splitter": {"overwrites": (True,)},
    },
)
class Overwritten(Manifold):
    overwrites: tuple[bool, ...] = ()

    def merged(self, there: int, coming: int, is_split: bool) -> int:
        return coming if is_split in self.overwrites else there + coming


@MISTAKES.add(
    "first-timeline",
    "The first timeline is not counted",
    "Each split adds one timeline to the one that was there at the start.",
    steps_right=True,
)
class FirstTimeline(Manifold):
    def answer(self) -> int:
        return self.timelines() - 1


@MISTAKES.add(
    "overflow",
    "The timelines are counted in 32 bits",
    "A real answer has 13 digits or more. Use 64-bit integers for the counts and for their sum.",
    {"signed": {"lowest": -(2**31)}, "unsigned": {"lowest": 0}},
    examples=lambda: (PUZZLE.samples[0].make(),),
    needs_size=True,
    steps_right=True,
)
class Overflow(Manifold):
    lowest = 0

    def answer(self) -> int:
        return (self.timelines() - self.lowest) % 2**32 + self.lowest


@MISTAKES.also("overflow", {"signed, with a 64-bit sum": {}})
class OverflowInColumns(Manifold):
    def answer(self) -> int:
        return sum((timelines + 2**31) % 2**32 - 2**31 for timelines in self.beams.values())


_REAL_LEVELS, _FILLED = 70, 0.67  # rows of splitters; the share of their inner places that is taken
_MOST_CUTS = 60  # in one pass: each costs a run of the user's program


def _places(levels: int) -> list[Cell]:
    """A triangle under the source, on every other row and column."""
    return [(2 * n + 2, levels + x) for n in range(levels) for x in range(-n, n + 1, 2)]


def generate(random: Random, levels: int) -> Frame:
    splitters = (
        ((y, x), SPLITTER)
        for y, x in _places(levels)
        if abs(x - levels) == y // 2 - 1 or random.random() < _FILLED
    )
    return Frame.drawn(
        Rect(0, 0, 2 * levels + 2, 2 * levels + 1), [((0, levels), SOURCE), *splitters]
    )


def is_typical(diagram: Frame, outcomes: Outcomes) -> bool:
    levels = diagram.rect.width // 2
    return (
        diagram.rect[2:] == (2 * levels + 2, 2 * levels + 1)
        and (diagram.at((0, levels)), diagram.at((2, levels))) == (SOURCE, SPLITTER)
        and set(diagram.find(SPLITTER)) <= set(_places(levels))
    )


_PRISM = polygon((8, 1.5), (15.5, 14.5), (0.5, 14.5))
_DULL, _STRUCK = Colour("#9aa3b5", "#56627c"), Colour("#1d2b53", "#f2f6ff")
_LIGHT = ("#f2b134", "#f5982e", "#f27a30", "#e8553e", "#d13667", "#a32a8c", "#6326a8")
_DARK = ("#2fa4a0", "#2f8fd0", "#6a78f0", "#a865e8", "#ec5fa8", "#ff8a5c", "#ffd84d")


def _beam(shade: int) -> Piece:
    colour, width = Colour(_LIGHT[shade], _DARK[shade]), 4 + shade
    name = f"beam of {FEWEST[shade]:,} timelines or more" if shade else "beam"
    return Piece(name, colour, ((f"M{8 - width / 2:g} 0h{width}v16h-{width}z", colour),))


# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
.......S.......
...............
.......^.......
...............
......^.^......
...............
.....^.^.^.....
...............
....^.^...^....
...............
...^.^...^.^...
...............
..^...^.....^..
...............
.^.^.^.^.^...^.
...............
"""

PUZZLE: Puzzle = Puzzle(
    shape=Diagram(SOURCE + SPLITTER, "splitters", longest_side=1000),
    rules=Manifold,
    parts=(
        Part("The splitters that a beam hits", "splitters hit"),
        Part("The timelines: all the routes from the source to the bottom"),
    ),
    reasons=(SPLITS, MERGES, MISSED, EXPLAINED),
    look=Look(
        {glyph: _beam(shade) for shade, glyph in enumerate(BEAMS)}
        | {
            SOURCE: Piece("source", _STRUCK, (*_beam(0).sprite, (disc(8, 6.5, 6.5), _STRUCK))),
            SPLITTER: Piece("splitter", _DULL, ((_PRISM, _DULL),)),
            HIT: Piece("splitter that is hit", _STRUCK, ((_PRISM, _STRUCK),)),
        },
        actors=SPLITTER + HIT + BEAMS,
        beacons=SOURCE,
    ),
    generate=generate,
    real_size=_REAL_LEVELS,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a triangle of splitters under the source, on every other row, and none side by side",
        is_typical,
        range(3, 13),
    ),
    charts=(("splits", "missed"), ("bits in the timelines",)),
    printing=Printing(
        stand_ins=dict.fromkeys(BEAMS, BEAMS)
        | dict.fromkeys(SPLITTER + HIT, SPLITTER + HIT + BEAMS)
        | {SOURCE: BEAMS + EMPTY},
        # Programs draw row by row, or follow one beam at a time.
        spreads={BEAMS: EMPTY, HIT: SPLITTER},
    ),
)
