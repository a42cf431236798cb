"""2022 day 14: sand falls into a cave, a grain at a time, and piles up on the rock.

One grain changes one cell. So the next takes the very same way, up to the cell before that one,
and only the rest of its fall has to be worked out:

    ....+....
    ....~....      ~  the way that is kept
    ...~o....      o  sand at rest
    ...ooo...
    .#######.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any

from ...kits.shortcuts import shortcuts_in
from ...kits.tidy import tidy_items
from ...model.endings import Ending, Until
from ...model.grid import Cell, Frame, Rect
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Line, Paste
from ...model.printing import Pile, Printing
from ...model.problem import Params
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import NoAnswer, Rules, Setup
from ...model.shapes import NUMBER, Lines, Shrinker, fewer_items, spaced
from ...model.tasks import Progress, Task
from ...model.words import counted

SOURCE_X = 500
MOST_X, MOST_Y, MOST_POINTS = 1500, 500, 200  # The points are those of one line.
LONG_WAY = 10  # new cells in one grain's fall, from which it is worth jumping to

AIR, ROCK, SAND, FLOOR, TRAIL, SOURCE = b".#o=~+"

RESTS = Reason("resting", "came to rest")
BLOCKS = Reason("obstacle", "in its way")
LOST = Reason("scanned", "falls past all rock")

Point = tuple[int, int]  # x, y
Scan = tuple[tuple[Point, ...], ...]  # paths of rock


class Cave(Rules[Scan]):
    """Cells are numbered row after row."""

    slides = (0, -1, 1)  # down, down and left, down and right
    floor_gap = 2

    def start(self) -> None:
        xs, ys = zip(*(point for path in self.given for point in path), strict=True)
        self.lowest = max(ys)
        depth = self.lowest + self.floor_gap
        reach = depth if self.part == 2 else 0
        left, right = min(*xs, SOURCE_X - reach), max(*xs, SOURCE_X + reach)
        self.rect = Rect(0, left - 2, depth + 1, right + 3)
        self.width = self.rect.width
        self.cave = bytearray([AIR]) * self.rect.area
        for start, end in {pair for path in self.given for pair in pairwise(path)}:
            self.draw(self.number(*start), self.number(*end))
        if self.part == 2:
            self.cave[-self.width :] = [FLOOR] * self.width
        self.source = self.number(SOURCE_X, 0)
        self.way = [self.source]
        self.resting, self.new_cells, self.is_spilling = 0, 0, False
        self.latest: int | None = None  # where the last grain rests

    def number(self, x: int, y: int) -> int:
        return y * self.width + x - self.rect.left

    def cell(self, number: int) -> Cell:
        return number // self.width, number % self.width + self.rect.left

    def draw(self, start: int, end: int) -> None:
        self.lay_rock(min(start, end), max(start, end))

    def lay_rock(self, first: int, last: int) -> None:
        stride = self.width if last - first >= self.width else 1
        self.cave[first : last + 1 : stride] = [ROCK] * len(range(first, last + 1, stride))

    def step(self, why: Why) -> None:
        if not self.way or self.is_spilling:
            return
        cave, way, width, known = self.cave, self.way, self.width, len(self.way)
        while (below := way[-1] + width) < len(cave):
            for slide in self.slides:
                if cave[below + slide] == AIR:
                    way.append(below + slide)
                    break
            else:
                break
        self.new_cells, self.is_spilling = len(way) - known, below >= len(cave)
        if self.is_spilling:
            why.tell(LOST, [self.cell(number) for number in way[self.lowest :]])
            return
        self.latest = way.pop()
        cave[self.latest] = SAND
        self.resting += 1
        if why.wants_details:
            row, x = grain = self.cell(self.latest)
            why.tell(RESTS, grain, detail="It rests here, as all three cells below are taken.")
            why.tell(BLOCKS, [(row + 1, x + slide) for slide in self.slides])

    @property
    def focus(self) -> Cell:  # type: ignore[override]
        return self.cell(self.way[-1] if self.is_spilling else self.latest or self.source)

    def ending(self) -> Ending:
        return Until(lambda: self.is_spilling or not self.way, self.rect.area, "Sand never stops")

    def answer(self) -> int:
        if self.part == 1 and not self.way:
            raise NoAnswer(
                f"No grain falls past the rock: grain {self.resting:,} blocks the source first."
            )
        return self.resting

    def frame(self) -> Frame:
        cells = self.cave.copy()
        for number in self.way:
            cells[number] = SOURCE if number == self.source else TRAIL
        return Frame(self.rect, bytes(cells))

    def measures(self) -> Mapping[str, int]:
        return {"at rest": self.resting, "depth": self.focus[0], "new way": self.new_cells}

    def introduction(self) -> str:
        floor = f", and a floor at y={self.rect.bottom - 1}" * (self.part == 2)
        return f"{counted(self.cave.count(ROCK), 'cell')} of rock, down to y={self.lowest}{floor}"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        if self.is_spilling:
            return " finds nothing to rest on, and falls past all the rock."
        y, x = self.focus
        slides = [after - before - self.width for before, after in self._moves()]
        if not slides:
            return f" cannot leave the source, and rests there, at {x},{y}."
        ways = f"{slides.count(0)} straight, {slides.count(-1)} left and {slides.count(1)} right"
        return f" falls {counted(y, 'row')} ({ways}) and rests at {x},{y}."

    def _moves(self) -> Iterator[tuple[int, int]]:
        return pairwise([*self.way, self.latest or self.source])

    def conclusion(self, why: Why) -> str:
        if self.part == 1:
            return "It changes nothing, so every later grain falls too. Those before it count."
        return "No more sand can enter. This last grain counts too."


class Paths(Lines[tuple[Point, ...]]):
    @property
    def limits(self) -> str:
        return f"{super().limits} of {MOST_POINTS} points, x up to {MOST_X:,} and y up to {MOST_Y}"

    def read(self, paste: Paste, params: Params) -> tuple[Scan, Sequence[str]]:
        if tidy := tidy_items(paste, _tidy_path, self.most):
            return tidy, ()
        lines = list(islice(paste.lines(), self.most + 1))
        if len(lines) > self.most:
            raise InputError(f"The list is over the limit of {self.limits}.")
        return tuple(self._path(paste, line, line is lines[-1]) for line in lines), ()

    def _path(self, paste: Paste, line: Line, is_last: bool) -> tuple[Point, ...]:
        if (arrows := line.text.count(">")) >= MOST_POINTS:
            raise paste.error(f"This path is over the limit of {MOST_POINTS} points.", line.start)
        if not _PATH.fullmatch(line.text):
            raise self._error(paste, line, _POINT + (_ARROW + _POINT) * (arrows + 1), is_last)
        path: list[Point] = []
        for found in re.finditer("".join(_POINT).removeprefix(spaced("")), line.text):
            point = int(found[1]), int(found[2])
            if complaint := _complaint(path[-1] if path else point, point):
                raise paste.error(complaint, line.start + found.start())
            path.append(point)
        return tuple(path)

    def write(self, given: Scan) -> str:
        return "".join(" -> ".join(f"{x},{y}" for x, y in path) + "\n" for path in given)

    def text_of(self, frame: Frame) -> str:
        return frame.text().replace(chr(FLOOR), chr(ROCK))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (fewer_items, _shorter_paths, _raised)


_POINT = [spaced(NUMBER), spaced(","), spaced(NUMBER)]
_TIDY_PATH = re.compile("{0}(?: -> {0})++".format("[0-9]{1,9}+,[0-9]{1,9}+"))
_ARROW = [spaced("-"), ">"]
_PATH = re.compile("{0}(?:{1}{0})+".format("".join(_POINT), "".join(_ARROW)))


def _tidy_path(line: str) -> tuple[Point, ...] | None:
    if line.count(">") >= MOST_POINTS or not _TIDY_PATH.fullmatch(line):
        return None
    numbers = map(int, line.replace(" -> ", ",").split(","))
    path = tuple(zip(numbers, numbers, strict=True))
    return None if any(map(_complaint, (path[0], *path), path)) else path


def _complaint(start: Point, end: Point) -> str:
    (x, y), (to_x, to_y) = start, end
    if not (0 <= to_x <= MOST_X and 0 <= to_y <= MOST_Y):
        return f"This point is beyond the limits: x from 0 to {MOST_X:,}, y from 0 to {MOST_Y}."
    if x != to_x and y != to_y:
        return f"Rock runs straight across or down, but from {x},{y} to {to_x},{to_y} is slanted."
    if min(y, to_y) == 0 and min(x, to_x) <= SOURCE_X <= max(x, to_x):
        return f"This rock covers the source of the sand, at {SOURCE_X},0."
    return ""


def _shorter_paths(scan: Scan, part: int) -> Iterator[Scan]:
    for at, path in enumerate(scan):
        half = len(path) // 2
        for rest in (path[: half + 1], path[half:], path[1:], path[:-1]) if len(path) > 2 else ():
            yield (*scan[:at], rest, *scan[at + 1 :])


def _raised(scan: Scan, part: int) -> Iterator[Scan]:
    spare = min(y for path in scan for _, y in path) - _HIGHEST_ROCK
    for rows in (spare, spare // 2):
        yield tuple(tuple((x, y - rows) for x, y in path) for path in scan)


def pile(scan: Scan) -> Task[Pile]:
    """Part 2 starts with the very grains of part 1."""
    cave, steps = Cave(Setup(scan, {}, 2)), {}
    while cave.way:
        cave.advance()
        steps[cave.focus] = cave.steps
        yield Progress("Grain", cave.steps)
    return Pile(steps)


MISTAKES = Mistakes()
_IN_THE_COUNT: dict[str, Any] = {"steps_right": True}


@MISTAKES.add(
    "one-way-segments",
    "Rock is drawn in one direction only",
    "A path can run left, right, up or down. Sort the two ends before you loop between them.",
    {
        "none that runs left or up": {"lost": ("left", "up")},
        "none that runs right": {"lost": ("right",)},
        "none that runs up": {"lost": ("up",)},
    },
)
class OneWaySegments(Cave):
    lost: tuple[str, ...] = ()

    def draw(self, start: int, end: int) -> None:
        ways = ("up", "down") if abs(end - start) >= self.width else ("left", "right")
        if ways[end > start] not in self.lost:
            super().draw(start, end)


@MISTAKES.add(
    "end-left-out",
    "A line of rock lacks one end",
    "Both ends are rock. A range stops one short, so add 1 to the larger end.",
    {"the larger end": {"is_sorted": True}, "the last point": {"is_sorted": False}},
)
class EndLeftOut(Cave):
    is_sorted = True

    def draw(self, start: int, end: int) -> None:
        start, end = sorted((start, end)) if self.is_sorted else (start, end)
        stride = self.width if abs(end - start) >= self.width else 1
        if start != end:
            super().draw(start, end - stride if end > start else end + stride)


@MISTAKES.add(
    "right-first",
    "Sand tries the right before the left",
    "A grain goes straight down if it can, or else down and left, or else down and right.",
    {"": {"slides": (0, 1, -1)}},
    parts=(1,),
)
@MISTAKES.add(
    "floor-misplaced",
    "The floor is a row off",
    "The floor's y is that of the lowest rock plus 2, so the lowest sand lies at that y plus 1.",
    {"too high": {"floor_gap": 1}, "too low": {"floor_gap": 3}},
    parts=(2,),
)
class OtherNumbers(Cave):
    """Each variant sets one of the rule's constants."""


@MISTAKES.add(
    "floor-too-narrow",
    "The cave is only as wide as the rock",
    "The floor has no end. The pile reaches as far to each side of x=500 as the floor is deep.",
    {"exactly": {"margin": 0}, "with a column to spare": {"margin": 1}},
    parts=(2,),
)
class FloorTooNarrow(Cave):
    margin = 0

    def step(self, why: Why) -> None:
        if self.steps == 1:
            xs = [SOURCE_X, *(x for path in self.given for x, _ in path)]
            for x in (min(xs) - self.margin - 1, max(xs) + self.margin + 1):
                self.lay_rock(self.number(x, 0), self.number(x, self.lowest + 1))
        super().step(why)


@MISTAKES.add(
    "lost-grain-counted",
    "The grain that falls past the rock is counted",
    "Count only the grains that come to rest.",
    {"": {"surplus": 1}},
    parts=(1,),
    **_IN_THE_COUNT,
)
@MISTAKES.add(
    "last-grain-left-out",
    "The grain on the source is not counted",
    f"The grain that rests at {SOURCE_X},0 counts too. Count it before you leave the loop.",
    {"": {"surplus": -1}},
    parts=(2,),
    **_IN_THE_COUNT,
)
class Miscounted(Cave):
    surplus = 0

    def answer(self) -> int:
        return super().answer() + self.surplus


@MISTAKES.add(
    "first-sand-left-out",
    "The sand of part 1 stays in the cave, but is not counted",
    "Start part 2 with an empty cave, or go on counting from the answer to part 1.",
    parts=(2,),
    **_IN_THE_COUNT,
)
class FirstSandLeftOut(Cave):
    def answer(self) -> int:
        first = Cave(Setup(self.given, {}, 1))
        while first.way and not first.is_spilling:
            first.advance()
        return self.resting - first.resting


_HIGHEST_ROCK = 3  # in a generated cave
_ROOM_FOR_MORE = 20  # A cave up to this deep holds only cups.


def generate(random: Random, depth: int) -> Scan:
    """Cups, combs and stacks of shelves, each about where sand leaves the one above."""
    paths: list[tuple[Point, ...]] = []
    x, y, tallest = SOURCE_X, max(_HIGHEST_ROCK, depth // 13), min(9, depth // 5 + 1)
    while y < depth:
        make = random.choice((_cup, _cup, _comb, _shelves) if depth > _ROOM_FOR_MORE else (_cup,))
        figure = make(random, tallest)
        width, height = (max(point[axis] for path in figure for point in path) for axis in (0, 1))
        x -= random.randint(1, width - 1)
        for path in figure:
            moved = tuple((x + across, y + down) for across, down in path)
            paths += [moved[:: random.choice((1, 1, -1))]] * random.randint(1, 1 + depth // 20)
        x, y = x + random.choice((-1, width + 1)), y + height + random.randint(2, 3)
    return tuple(random.sample(paths, len(paths)))


def _cup(random: Random, tallest: int) -> Scan:
    width, foot = random.randint(4, 4 + tallest), random.randint(1, tallest)
    left, right = (random.randrange(foot) for _ in "lr")
    return (((0, left), (0, foot), (width, foot), (width, right)),)


def _comb(random: Random, tallest: int) -> Scan:
    path: list[Point] = []
    for x in range(0, 2 * random.randint(3, tallest), 2):
        path += [(x, tallest), (x, random.randrange(tallest)), (x, tallest)]
    return (tuple(path),)


def _shelves(random: Random, tallest: int) -> Scan:
    rows = random.randint(2, tallest // 2)
    starts = (
        (3 * (rows - 1 - row) + 6 * n, 2 * row) for row in range(rows) for n in range(row + 1)
    )
    return tuple(((x, y), (x + 4, y)) for x, y in starts)


def is_typical(scan: Scan, outcomes: Outcomes) -> bool:
    """Programs often size their grid by the rock, and take the source to be well within it."""
    xs, ys = zip(*(point for path in scan for point in path), strict=True)
    is_caught = all(outcome.last_step > 2 for outcome in outcomes.values())
    return min(xs) < SOURCE_X < max(xs) and min(ys) >= _HIGHEST_ROCK and is_caught


def _block(name: str, colour: Colour, edge: Colour) -> Piece:
    return Piece(name, colour, (("M0 0h16v16H0z", colour), ("M0 0h16v2.5H2.5V16H0z", edge)))


_SAND, _TRAIL = Colour("#dba032", "#efc164"), Colour("#c2492b", "#ff8f66")
_GRAIN = ((disc(8, 8, 7.4), _SAND), (disc(5.8, 5.6, 2), Colour("#f3d08a", "#fdecc0")))

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
498,4 -> 498,6 -> 496,6
503,4 -> 502,4 -> 502,9 -> 494,9
"""

PUZZLE: Puzzle = Puzzle(
    shape=Paths("{},{} -> {},{} and so on", tuple, "paths", most=2000),
    rules=Cave,
    parts=(
        Part("The grains that rest before one falls past all the rock", "at rest"),
        Part("With a floor, the grains that rest until one blocks the source", "at rest"),
    ),
    reasons=(RESTS, BLOCKS, LOST),
    look=Look(
        {
            "#": _block("rock", Colour("#4f596e", "#66748f"), Colour("#6c778d", "#7e8ca8")),
            "=": _block("floor", Colour("#7a6a58", "#5c5044"), Colour("#94836f", "#73665a")),
            "o": Piece("sand", _SAND, _GRAIN),
            "~": Piece("the last grain's way", _TRAIL, ((disc(8, 8, 2.4), _TRAIL),)),
            "+": Piece("source", _TRAIL, (("M1 2h14l-5 8v5H6v-5z", _TRAIL),)),
        },
        actors="o",
        beacons="+",
        ground_name="air",
    ),
    generate=generate,
    real_size=160,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a cave with rock under the source, which sand spills from",
        is_typical,
        range(6, 40),
    ),
    step_name="grain",
    sample_seed=131,  # With most seeds, few grains rest before the first is lost.
    charts=(("depth",), ("new way",)),
    more_events=(
        Event("A long new way", lambda f: lambda step: f["new way"][step] >= LONG_WAY, "resting"),
    ),
    printing=Printing(landmark="#", pile=pile, aids="~"),
)
