"""2021 day 20: each pixel of an endless image is looked up anew, by the 3 × 3 block around it.

The endless background obeys the rule too. All dark, it reads entry 0, and all lit, entry 511. A
real rule has `#` and `.` there, so the whole plane is lit after every odd step:

    . . . . .        # # # # #        . . . . .
    . image .  --->  # image #  --->  . image .     one pixel larger on each side, each time
    . . . . .        # # # # #        . . . . .
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from ...kits.shortcuts import shortcuts_in
from ...model.endings import After, Ending
from ...model.grid import EMPTY, Cell, Direction, Frame, Rect, Region, ahead
from ...model.look import Colour, Look, Piece
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.problem import Params
from ...model.puzzle import Event, Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Record, Why
from ...model.rules import Facts, NoAnswer, Rules, Setup
from ...model.shapes import Edit, Grid, Shape, Shrinker
from ...model.words import counted

LIT, DARK = "#", EMPTY
LIT_BEYOND = "+"  # in a frame's rim, which stands for all the rest of the plane
ENTRIES = 512
BLOCK = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1))
SHADES = {LIT: "lit", DARK: "dark"}

_BITS = bytes.maketrans(b".#", b"\0\1")

LOOKED_UP = Reason()


class Scan(NamedTuple):
    rule: str
    image: Frame


def enhanced(image: Frame, rule: str, block: Sequence[Direction]) -> Frame:
    """All but the rim of an image, looked up at once in integers that have a byte for each pixel.

    A byte holds eight of the nine bits. The first bit chooses between the two halves of the rule.
    """
    width, area = image.rect.width, image.rect.area
    pixels, whole = int.from_bytes(image.cells.translate(_BITS)), (1 << 8 * area) - 1
    distances = (8 * (down * width + right) for down, right in block)
    first, *others = (pixels << by & whole if by > 0 else pixels >> -by for by in distances)
    numbers = sum(bits << place for place, bits in enumerate(reversed(others))).to_bytes(area)
    low, high = (int.from_bytes(numbers.translate(h.encode())) for h in (rule[:256], rule[256:]))
    chosen = low ^ ((low ^ high) & first * 255)
    return Frame(image.rect, chosen.to_bytes(area)).cut(image.rect.grown(-1))


class Plane(Region):
    """Every pixel there is, so that any can be asked why. None is ever marked or counted."""

    def __contains__(self, cell: object) -> bool:
        return True

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return 0

    def __iter__(self) -> Iterator[Cell]:
        return iter(())

    def within(self, rect: Rect) -> Collection[Cell]:
        return ()


class Image(Rules[Scan]):
    block: Sequence[Direction] = BLOCK  # from the highest bit to the lowest
    lengths = (2, 50)  # of the parts, in steps

    def start(self) -> None:
        self.rule, self.image = self.given
        self.background = self.old_background = DARK

    def step(self, why: Why) -> None:
        why.tell(LOOKED_UP, Plane(), detail=partial(self.story, self.image, self.background))
        in_sight = self.image.cut(self.next_ground().grown(1), outside=self.background)
        self.image = enhanced(in_sight, self.rule, self.block)
        self.old_background, self.background = self.background, self.next_background()

    def next_ground(self) -> Rect:
        """The pixels whose block touches the image. All others see only the background."""
        return self.image.rect.grown(1)

    def next_background(self) -> str:
        return self.rule[0 if self.background == DARK else ENTRIES - 1]

    def ending(self) -> Ending:
        return After(self.lengths[self.part - 1])

    def lit(self) -> int:
        return self.image.cells.count(LIT.encode())

    def answer(self) -> int:
        if self.background == LIT:
            raise NoAnswer("The background is lit, so there is no end to the lit pixels.")
        return self.lit()

    def frame(self) -> Frame:
        rim = LIT_BEYOND if self.background == LIT else DARK
        return self.image.cut(self.image.rect.grown(1), outside=rim)

    def measures(self) -> Mapping[str, int]:
        return {"lit in the image": self.lit(), "lit background": int(self.background == LIT)}

    def facts(self, figures: Mapping[str, int]) -> Facts:
        return (
            ("Image", f"{self.image.rect.height:,} × {self.image.rect.width:,}"),
            ("Lit in the image", f"{self.lit():,}"),
            ("Endless background", SHADES[self.background]),
        )

    def story(self, before: Frame, background: str, cell: Cell) -> str:
        bits = "".join("01"[before.at(ahead(cell, way), background) == LIT] for way in self.block)
        entry = self.rule[int(bits, 2)]
        return (
            f"Its block reads {bits[:3]} {bits[3:6]} {bits[6:]}, which is {int(bits, 2)}. "
            f"That entry of the rule is '{entry}', so it is {SHADES[entry]}."
        )

    def introduction(self) -> str:
        return f"{counted(self.lit(), 'lit pixel')}, on an endless dark background"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        was, now = self.old_background, self.background
        return (
            f": the image grows, and has {counted(self.lit(), 'lit pixel')}. The endless "
            f"background reads entry {0 if was == DARK else ENTRIES - 1} of the rule, and "
            f"{'stays' if was == now else 'turns'} {SHADES[now]}."
        )

    def conclusion(self, why: Why) -> str:
        return "The background is dark, so the lit pixels can be counted."


class RuleAndImage(Shape[Scan]):
    brushes = LIT + DARK
    grid = Grid(LIT, "pixels", real_squares=range(100, 101))

    @property
    def limits(self) -> str:
        return self.grid.limits

    def read(self, paste: Paste, params: Params) -> tuple[Scan, Sequence[str]]:
        """The rule may be wrapped over several lines, as the puzzle's example is."""
        rule, end = "", paste.start
        for line in paste.lines():
            if rule and (line.after_gap or len(rule) >= ENTRIES):
                break
            paste.check_glyphs([line], LIT + DARK, "the rule holds only # and .")
            rule, end = rule + line.text, line.end
        if len(rule) != ENTRIES:
            cause = f"The rule has {len(rule):,} characters. It needs {ENTRIES}, then a blank line."
            raise paste.error(cause, end - max(0, len(rule) - ENTRIES))
        if not next((below := paste._replace(start=end)).lines(), None):
            raise InputError("There is no image below the rule. The paste may be cut short.")
        image, notes = self.grid.read(below, params)
        return Scan(rule, image), notes

    def write(self, given: Scan) -> str:
        return f"{given.rule}\n\n{given.image.text()}\n"

    def text_of(self, frame: Frame) -> str:
        return frame.text().replace(LIT_BEYOND, LIT)

    def painted(self, given: Scan, part: int, cells: list[Cell], glyph: str) -> Edit:
        rect = given.image.rect.union(Rect.around(cells)) if glyph == LIT else given.image.rect
        image = given.image.cut(rect).painted((cell, glyph) for cell in cells)
        return Edit(self.write(given._replace(image=image)), (-rect.top, -rect.left))

    def shrinkers(self) -> tuple[Shrinker, ...]:
        return (self._smaller_images,)

    def size(self, given: Scan) -> int:
        return self.grid.size(given.image)

    def _smaller_images(self, given: Scan, part: int) -> Iterator[Scan]:
        for shrinker in self.grid.shrinkers():
            yield from (given._replace(image=image) for image in shrinker(given.image, part))


def _tiny() -> tuple[str, ...]:
    return (PUZZLE.generated(1, 3),)


MISTAKES = Mistakes(examples=_tiny)


@MISTAKES.add(
    "dark-background",
    "The background is taken to stay dark",
    "It does in the example. A real rule starts with #, so the whole endless background is lit "
    "after every odd step. Keep its state, and use that for every pixel outside your image.",
    {f"growing by {n} in each step": {"growth": n} for n in (1, 2, 3)},
)
class DarkBackground(Image):
    growth = 1

    def next_ground(self) -> Rect:
        return self.image.rect.grown(self.growth)

    def next_background(self) -> str:
        return DARK


class Padded(Image):
    """An array that gets its margin at the start, and never grows."""

    margin = 0

    def next_ground(self) -> Rect:
        return self.given.image.rect.grown(self.margin)


@MISTAKES.add(
    "false-rim",
    "The rim of a padded array sees dark pixels beyond it, and is counted",
    "Beyond your array the background is lit after odd steps, so false pixels creep in from the "
    "rim. Read the background's state there, or pad by twice the steps and count only the middle.",
    {f"a margin of {n}": {"margin": n} for n in (3, 4, 5, 10, 50, 55, 60, 100)},
)
class FalseRim(Padded):
    def next_background(self) -> str:
        return DARK


@MISTAKES.add(
    "never-grows",
    "The image keeps its first size",
    "A pixel just outside the image has some of it in its block. Grow it in every step.",
)
@MISTAKES.add(
    "narrow-margin",
    "The margin is wide enough for 2 steps, but not for 50",
    "The image grows by one pixel on each side in each step, so it needs a margin of 50.",
    {f"a margin of {n}": {"margin": n} for n in (2, 3, 4, 5, 10, 20, 25)},
    parts=(2,),
)
class NarrowMargin(Padded):
    pass


@MISTAKES.add(
    "always-flips",
    "The background flips in every step, whatever the rule",
    "That suits real inputs, but not the example, whose rule starts with a dot. A dark background "
    "becomes entry 0 of the rule, and a lit one entry 511.",
    examples=lambda: (EXAMPLE,),
)
class AlwaysFlips(Image):
    def next_background(self) -> str:
        return LIT if self.background == DARK else DARK


@MISTAKES.add(
    "block-order",
    "The nine pixels are read in another order",
    "Read the block row by row from its top left, and take the first pixel as the highest bit.",
    {
        "column by column": {"block": tuple(way[::-1] for way in BLOCK)},
        "lowest bit first": {"block": BLOCK[::-1]},
    },
)
@MISTAKES.add(
    "after-part-1",
    "Part 2 makes 50 more steps after part 1",
    "It is 50 steps in all. Start from the input again, or make 48 more.",
    {"": {"lengths": (2, 52)}},
    parts=(2,),
    steps_right=True,
)
class OtherNumbers(Image):
    """Each variant sets one of the rule's constants."""


_STEPS_OF_FULL_SIDES = 3


def generate(random: Random, side: int) -> Scan:
    rule = LIT + "".join(random.choices(LIT + DARK, k=ENTRIES - 2)) + DARK
    return Scan(rule, Frame.of(["".join(random.choices(LIT + DARK, k=side)) for _ in range(side)]))


def is_typical(scan: Scan, outcomes: Outcomes) -> bool:
    """Programs that keep a set take the image's bounds from its lit pixels, or from its dark ones.

    So, as in a real input, each side of the image has both kinds, before a step and after it.
    """
    rule, image = scan
    if (rule[0], rule[-1]) != (LIT, DARK) or image.rect.height != image.rect.width:
        return False
    rules = Image(Setup(scan, {}, 2))
    for _ in range(_STEPS_OF_FULL_SIDES):
        if not _fills_its_sides(rules.image):
            return False
        rules.advance()
    return True


def _fills_its_sides(image: Frame) -> bool:
    cells, width = image.cells, image.rect.width
    sides = cells[:width], cells[-width:], cells[::width], cells[width - 1 :: width]
    return all(len(set(side)) == 2 for side in sides)


_PIXEL, _BEYOND = Colour("#0b7f8c", "#5fe3dc"), Colour("#a9d6d9", "#27585f")
_SQUARE = "M.6.6h14.8v14.8H.6z"

# By Eric Wastl, from Advent of Code.
EXAMPLE = """\
..#.#..#####.#.#.#.###.##.....###.##.#..###.####..#####..#....#.\
.#..##..###..######.###...####..#..#####..##..#.#####...##.#.#..\
#.##..#.#......#.###.######.###.####...#.##.##..#..#..#####.....\
#.#....###..#.##......#.....#..#..#..##..#...##.######.####.####\
.#.#...#.......#..#.#.#...####.##.#......#..#...##.#.##..#...##.\
#.##..###.#......#.#.......#.#.#.####.###.##...#.....####.#..#..\
#.##.#....##..#.####....##...##..#...#......#.#.......#.......##\
..####..#...#.#.#...##..#.#..###..#####........#..####......#..#

#..#.
#....
##..#
..#..
..###
"""

PUZZLE: Puzzle = Puzzle(
    shape=RuleAndImage(),
    rules=Image,
    parts=(
        Part("The lit pixels after 2 steps", "lit in the image"),
        Part("The lit pixels after 50 steps", "lit in the image"),
    ),
    reasons=(LOOKED_UP,),
    look=Look(
        {
            LIT: Piece("lit pixel", _PIXEL, ((_SQUARE, _PIXEL),)),
            # Paler, or playback would flash the whole screen.
            LIT_BEYOND: Piece(
                "lit pixel of the endless background", _BEYOND, ((_SQUARE, _BEYOND),)
            ),
        },
        actors=LIT + DARK + LIT_BEYOND,
        ground="changing",
        ground_name="dark pixel",
    ),
    generate=generate,
    real_size=100,
    shortcuts=shortcuts_in(__name__),
    examples=(Sample("Worked example", EXAMPLE),),
    probing=lambda: Probing(
        MISTAKES,
        "a well-mixed square image, with a rule that starts with # and ends with a dot",
        is_typical,
        range(4, 13),
    ),
    first_part=2,
    charts=(("lit in the image",),),
    more_events=(Event("Lit background", lambda f: lambda step: f["lit background"][step] > 0),),
)
