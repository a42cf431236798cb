"""2024 day 14: robots cross a room in straight lines, wrap around, and once make a picture.

The two axes never meet: a robot's column comes again every `width` seconds, and its row every
`height`. So what is measured along an axis is worked out for that many seconds only. The puzzle
does not say what the picture is. Here it is the first second in which the robots crowd together
both across and down.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import fmod, lcm, prod
from random import Random
from typing import NamedTuple

from ...kits.shortcuts import shortcuts_in
from ...kits.tidy import tidy_numbers
from ...model.endings import After, Ending, Until
from ...model.grid import Cell, Frame, Rect
from ...model.look import Colour, Look, Piece, disc
from ...model.mistakes import Mistakes
from ...model.paste import Paste
from ...model.printing import Printing
from ...model.problem import Param, Params
from ...model.puzzle import STEPS, Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import NoAnswer, Rules
from ...model.shapes import Lines
from ...model.words import counted

WIDTH, HEIGHT = 101, 103
QUARTERS_SECOND = 100
CROWDED = 60  # per cent of the robots in a third of the room; chance gives 40, and a picture 80
NEVER = "The robots make no picture"
FEWEST_FOR_A_PICTURE = 100  # Fewer robots crowd together by chance.

MOVES = Reason()  # Five hundred arrows across the room would hide it.
LEFT_OUT = Reason("scanned", "in no quarter")


class Robot(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int


class Axis:
    def __init__(self, side: int, starts_and_speeds: Sequence[tuple[int, int]]) -> None:
        self.side, self._robots = side, starts_and_speeds
        self.crowding, self.halves = cache(self._crowding), cache(self._halves)

    def places(self, second: int) -> list[int]:
        return [(start + speed * second) % self.side for start, speed in self._robots]

    def _crowding(self, second: int) -> int:
        """The share of the robots in the fullest third of the axis, in per cent."""
        counts, third = Counter(self.places(second)), self.side // 3
        before = [0, *accumulate(counts[place] for place in range(self.side))]
        fullest = max(b - a for a, b in zip(before, before[third:], strict=False))
        return 100 * fullest // len(self._robots)

    def _halves(self, second: int) -> list[int]:
        """Who is before the middle, and who is past it, with a byte for each robot."""
        twice = [2 * place + 1 for place in self.places(second)]
        return [int.from_bytes(map(test, twice)) for test in (self.side.__gt__, self.side.__lt__)]


class Restroom(Rules[tuple[Robot, ...]]):
    def start(self) -> None:
        width, height = self.room()
        self.across = Axis(width, [(robot.x, robot.dx) for robot in self.given])
        self.down = Axis(height, [(robot.y, robot.dy) for robot in self.given])

    def room(self) -> tuple[int, int]:
        return self.params["width"], self.params["height"]

    def places(self, second: int) -> list[Cell]:
        return [*zip(self.down.places(second), self.across.places(second), strict=True)]

    def step(self, why: Why) -> None:
        if not why.wants_details:
            return  # Every place follows from the number of steps.
        before, after = self.places(self.steps - 1), self.places(self.steps)
        for robot, (y, x), (to_y, to_x) in zip(self.given, before, after, strict=True):
            wraps = ", wrapping around," * ((to_x - x, to_y - y) != (robot.dx, robot.dy))
            detail = f"With v={robot.dx},{robot.dy} it goes from {x},{y}{wraps} to {to_x},{to_y}."
            why.tell(MOVES, (y, x), (to_y - y, to_x - x), detail)

    def quarters(self) -> list[int]:
        """The robots in each. Those on a middle row or column are in none."""
        downs, acrosses = (axis.halves(self.steps % axis.side) for axis in (self.down, self.across))
        return [(down & across).bit_count() for down in downs for across in acrosses]

    def shows_picture(self) -> bool:
        across, down, second = self.across, self.down, self.steps
        return (
            across.crowding(second % across.side) >= CROWDED
            and down.crowding(second % down.side) >= CROWDED
        )

    def ending(self) -> Ending:
        if self.part == 1:
            return After(QUARTERS_SECOND)
        if len(self.given) < FEWEST_FOR_A_PICTURE:
            raise NoAnswer(f"It takes {FEWEST_FOR_A_PICTURE} robots to tell a picture from chance.")
        return Until(self.shows_picture, lcm(*self.room()), NEVER)

    def answer(self) -> int:
        return prod(self.quarters()) if self.part == 1 else self.steps

    def frame(self) -> Frame:
        counts = (
            (cell, str(min(count, 9))) for cell, count in Counter(self.places(self.steps)).items()
        )
        return Frame.drawn(Rect(0, 0, self.down.side, self.across.side), counts)

    def measures(self) -> Mapping[str, int]:
        return {
            "safety factor": prod(self.quarters()),
            "crowding across": self.across.crowding(self.steps % self.across.side),
            "crowding down": self.down.crowding(self.steps % self.down.side),
        }

    def introduction(self) -> str:
        width, height = self.room()
        return f"{counted(len(self.given), 'robot')} in a room {width} wide and {height} high"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        across, down = figures["crowding across"], figures["crowding down"]
        return (
            f": every robot moves on. The fullest third of the columns holds {across}% of them, "
            f"and of the rows {down}%."
        )

    def conclusion(self, why: Why) -> str:
        if self.part == 2:
            return "For the first time they crowd together both ways."
        width, height = self.room()
        why.tell(LEFT_OUT, [(height // 2, x) for x in range(width * (height % 2))])
        why.tell(LEFT_OUT, [(y, width // 2) for y in range(height * (width % 2))])
        return f"The four quarters hold {' × '.join(map(str, self.quarters()))} robots."


class RobotList(Lines[Robot]):
    def read(self, paste: Paste, params: Params) -> tuple[tuple[Robot, ...], Sequence[str]]:
        if numbers := tidy_numbers(paste, self.form, self.most):
            xs, ys, dxs, dys = (numbers[n::4] for n in range(4))
            if min(xs + ys) >= 0 and max(xs) < params["width"] and max(ys) < params["height"]:
                return tuple(map(Robot._make, zip(xs, ys, dxs, dys, strict=True))), ()
        return super().read(paste, params)

    def complaint(self, item: Robot, params: Params) -> str:
        width, height = params["width"], params["height"]
        is_inside = 0 <= item.x < width and 0 <= item.y < height
        return "" if is_inside else f"This robot starts outside a room of {width} by {height}."


MISTAKES = Mistakes()


@MISTAKES.add(
    "wrong-room",
    "The room has the wrong size",
    f"A real input's room is {WIDTH} wide and {HEIGHT} high. Only the example's is 11 by 7.",
    {"the example's": {"size": (11, 7)}, "width and height swapped": {"size": (HEIGHT, WIDTH)}},
    parts=(1,),
)
class WrongRoom(Restroom):
    size = (11, 7)

    def room(self) -> tuple[int, int]:
        return self.size


@MISTAKES.add(
    "minus-dropped",
    "The minus signs are not read",
    r"A pattern such as \d+ skips them. Use -?\d+.",
    parts=(1,),
)
class MinusDropped(Restroom):
    def start(self) -> None:
        self.given = tuple(Robot(*map(abs, robot)) for robot in self.given)
        super().start()


@MISTAKES.add(
    "negative-remainder",
    "A remainder below zero is kept",
    "In C, Java, JavaScript, Go and Rust, % keeps the sign. Use ((n % size) + size) % size.",
    parts=(1,),
)
class NegativeRemainder(Restroom):
    def places(self, second: int) -> list[Cell]:
        (width, height), t = self.room(), second
        return [
            (int(fmod(y + dy * t, height)), int(fmod(x + dx * t, width)))
            for x, y, dx, dy in self.given
        ]

    def quarters(self) -> list[int]:
        middle_x, middle_y = (side // 2 for side in self.room())
        off = [(y, x) for y, x in self.places(self.steps) if y != middle_y and x != middle_x]
        return _by_quarter([(y > middle_y, x > middle_x) for y, x in off])


@MISTAKES.add(
    "middle-counted",
    "Robots on the middle row or column are counted",
    "They belong to no quarter. Compare with < and >, not with <= or a plain else.",
    {"with the far half": {"first_far": 0}, "with the near half": {"first_far": 1}},
    parts=(1,),
    steps_right=True,
)
class MiddleCounted(Restroom):
    first_far = 0

    def quarters(self) -> list[int]:
        far_x, far_y = (side // 2 + self.first_far for side in self.room())
        return _by_quarter([(y >= far_y, x >= far_x) for y, x in self.places(self.steps)])


def _by_quarter(sides: list[tuple[bool, bool]]) -> list[int]:
    return [sides.count((low, right)) for low in (False, True) for right in (False, True)]


@MISTAKES.add(
    "seconds-off",
    "The seconds are counted from the wrong start",
    "The input is second 0, and the first move ends second 1. Part 2 starts from the input again.",
    {"one short": {"head_start": 1}, "going on from part 1": {"head_start": 100}},
    parts=(2,),
    needs_size=True,
    steps_right=True,
)
class SecondsOff(Restroom):
    head_start = 1

    def answer(self) -> int:
        return self.steps - self.head_start


@MISTAKES.add(
    "no-overlap",
    "The first second in which no two robots share a cell is taken for the picture",
    "On about one real input in ten, that happens earlier by chance. Look for the second in which "
    "the robots crowd together.",
    parts=(2,),
    examples=lambda: (PUZZLE.generated(36, 500),),
    needs_size=True,
    steps_right=True,
)
class NoOverlap(Restroom):
    def shows_picture(self) -> bool:
        (width, height), t, taken = self.room(), self.steps, set()
        for x, y, dx, dy in self.given:
            if (cell := ((x + dx * t) % width, (y + dy * t) % height)) in taken:
                return False
            taken.add(cell)
        return True


def fair_inputs(seeds: Iterable[int]) -> Iterator[str]:
    """The puzzle does not define the picture, so on these seeds every usual test for it works."""
    return (PUZZLE.generated(seed, 500) for seed in seeds)


_PICTURE = {(x, y) for x in range(31) for y in range(33)}  # as large as a real one
_FEWEST_ROBOTS = 21


def generate(random: Random, count: int) -> tuple[Robot, ...]:
    """Backwards from a second in which they show a framed tree, within one quarter."""
    tiers = [tier + row for tier in (0, 2, 4, 6) for row in range(5)] + [1, 1, 1]
    tree = {(x, 5 + y) for y, half in enumerate(tiers) for x in range(15 - half, 16 + half)}
    frame = {(x, y) for x, y in _PICTURE if x in (0, 30) or y in (0, 32)}
    left, top = (random.choice((0, 52)) + random.randrange(2, 17) for _ in "xy")
    cells = sorted((left + x, top + y) for x, y in tree | frame)
    outside = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
    outside = [(x, y) for x, y in outside if (x - left, y - top) not in _PICTURE]
    cells += random.sample(outside, max(0, count - len(cells)))
    second, robots = random.randrange(6300, 8300), []
    for x, y in random.sample(cells, count):
        dx, dy = (random.choice((-1, 1)) * random.randint(1, 99) for _ in "xy")
        robots.append(Robot((x - dx * second) % WIDTH, (y - dy * second) % HEIGHT, dx, dy))
    return tuple(robots)


def is_typical(robots: tuple[Robot, ...], outcomes: Outcomes) -> bool:
    """Programs tell the room from the farthest robots, or the example from its 12 lines."""
    farthest = max(robot.x for robot in robots), max(robot.y for robot in robots)
    return len(robots) >= _FEWEST_ROBOTS and farthest == (WIDTH - 1, HEIGHT - 1)


def _robots(count: int) -> Piece:
    body = Colour("#168a4f", "#52e08f") if count == 1 else Colour("#c2571a", "#ffb25e")
    shell = "M4 2h8q3 0 3 3v6q0 3-3 3H4q-3 0-3-3V5q0-3 3-3z"
    eyes = "".join(disc(x, 7.4, 1.5) for x in ((5.2, 10.8) if count == 1 else (4, 8, 12)))
    name = counted(count, "robot") + " or more" * (count == 9)
    return Piece(name, body, ((shell, body), (eyes, Colour("#ffffff", "#10201a"))))


# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
p=0,4 v=3,-3
p=6,3 v=-1,-3
p=10,3 v=-1,2
p=2,0 v=2,-1
p=0,0 v=1,3
p=3,0 v=-2,-2
p=7,6 v=-1,-3
p=3,0 v=-1,-2
p=9,3 v=2,3
p=7,3 v=-1,2
p=2,4 v=2,-3
p=9,5 v=-3,-3
"""
_DIGITS = "123456789"

PUZZLE: Puzzle = Puzzle(
    shape=RobotList("p={},{} v={},{}", Robot, "robots", most=5000),
    rules=Restroom,
    parts=(
        Part("The product of the robots in the four quarters, after 100 seconds", "safety factor"),
        Part("The first second in which the robots make a picture", STEPS),
    ),
    reasons=(MOVES, LEFT_OUT),
    look=Look({digit: _robots(int(digit)) for digit in _DIGITS}, actors=_DIGITS),
    generate=generate,
    real_size=500,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE, params={"width": 11, "height": 7}),),
    probing=lambda: Probing(
        MISTAKES,
        f"a room of {WIDTH} by {HEIGHT} with a picture in it",
        is_typical,
        range(500, 501),
        mild=lambda: fair_inputs(range(4)),
        probes=lambda: fair_inputs(range(8, 28)),
    ),
    step_name="second",
    params={"width": Param(WIDTH, range(1, 501)), "height": Param(HEIGHT, range(1, 501))},
    charts=(("crowding across", "crowding down"), ("safety factor",)),
    more_events=tuple(
        Event(f"Crowding {way}", lambda f, way=way: lambda s: f[f"crowding {way}"][s] >= CROWDED)  # type: ignore[misc]
        for way in ("across", "down")
    ),
    printing=Printing(alike=_DIGITS, at_once={_DIGITS: _DIGITS + "."}),
)
