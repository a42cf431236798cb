"""2018 day 13: carts run on tracks, one after another in reading order, until they crash.

The order is all the difficulty. A cart can hit one that has yet to move:

    ->>--   the left one moves first, into the other:  a crash
    --<<-   the left one moves first, out of the way:  none
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from ...kits.cells import Board, Cells
from ...kits.shortcuts import shortcuts_in
from ...model.endings import Ending, Until
from ...model.grid import (
    ARROWS,
    COMPASS,
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Direction,
    Frame,
    Rect,
    ahead,
    opposite,
    turned,
)
from ...model.look import Colour, Look, Piece, polygon
from ...model.mistakes import Mistakes
from ...model.paste import InputError, Paste
from ...model.printing import Printing
from ...model.problem import Params
from ...model.puzzle import Outcomes, Part, Probing, Puzzle, Sample
from ...model.reasons import Reason, Why, counting
from ...model.rules import NoAnswer, Rules
from ...model.shapes import Grid, Shrinker
from ...model.words import counted, place

MOST_CARTS, MOST_MOVES = 1000, 3_000_000

GLYPHS = {way: glyph for glyph, way in ARROWS.items()}
TRACK_UNDER = {"^": "|", "v": "|", "<": "-", ">": "-"}
CHOICES = {-1: "turns left", 0: "goes straight on", 1: "turns right"}

MOVES = Reason("moved", "moved", counting("cart moves", "carts move"))
CHOOSES = Reason(
    None, "", counting("is at a crossing", "are at crossings"), "crossings", "Crossing"
)
BENDS = Reason()
CRASH = Reason("obstacle", "crash", counting("crash happens", "crashes happen"), "crashes", "Crash")
DERAILS = Reason("refused", "has no track ahead", counting("has no track ahead", "have none ahead"))


class Cart(NamedTuple):
    heading: Direction
    choice: int = -1  # the quarter turns to the right that it makes at its next crossing


def bent(heading: Direction, bend: str) -> Direction:
    down, right = heading
    return (right, down) if bend == "\\" else (-right, -down)


class Carts(Rules[Frame]):
    def start(self) -> None:
        found = sorted((cell, glyph) for glyph in ARROWS for cell in self.given.find(glyph))
        self.carts = {cell: Cart(ARROWS[glyph]) for cell, glyph in found}
        self.track = self.given.painted((cell, TRACK_UNDER[glyph]) for cell, glyph in found)
        self.crashes: list[Cell] = []
        self.dead_end: Cell | None = None

    def step(self, why: Why) -> None:
        order, waiting, self.carts = self.order(), self.carts, {}
        for start in order:
            if not (cart := waiting.pop(start, None)):
                continue  # It was hit before its turn.
            cell = start[0] + cart.heading[0], start[1] + cart.heading[1]
            if (piece := self.track.at(cell)) == EMPTY:
                self.carts[start], self.dead_end = cart, start
                why.tell(DERAILS, start, cart.heading, "There is no track at {to}.")
                continue
            why.tell(MOVES, start, cart.heading, "It moves to {to}.")
            if self.hits(cell, waiting):
                self.crashes.append(cell)
                why.tell(CRASH, cell)
            else:
                self.carts[cell] = cart if piece in "|-" else self.steered(cart, piece, start, why)

    def order(self) -> list[Cell]:
        return sorted(self.carts)

    def hits(self, cell: Cell, waiting: dict[Cell, Cart]) -> object:
        """Take away the cart on a cell, whether it has moved in this tick or not."""
        return waiting.pop(cell, None) or self.carts.pop(cell, None)

    def steered(self, cart: Cart, piece: str, start: Cell, why: Why) -> Cart:
        if piece == "+":
            now, then = cart.choice, (cart.choice + 2) % 3 - 1
            words = f"At this crossing it {CHOICES[now]}; at its next it {CHOICES[then]}."
            why.tell(CHOOSES, start, detail=words)
            return Cart(turned(cart.heading, now), then)
        heading = bent(cart.heading, piece)
        why.tell(BENDS, start, detail=f"The bend there turns it {COMPASS[heading]}.")
        return Cart(heading, cart.choice)

    def is_over(self) -> bool:
        return len(self.carts) < 2 or bool(self.dead_end or (self.part == 1 and self.crashes))

    def ending(self) -> Ending:
        never = "The carts never crash" if self.part == 1 else "The last carts never crash"
        return Until(self.is_over, MOST_MOVES // len(self.carts), never, lambda: dict(self.carts))

    def spot(self) -> Cell:
        if self.part == 1 and self.crashes:
            return self.crashes[0]
        if self.dead_end:
            raise NoAnswer(f"The track ends under the cart at {place(self.dead_end)}.")
        if self.part == 1 or not self.carts:
            raise NoAnswer("One cart cannot crash." if self.carts else "No cart is left.")
        return next(iter(self.carts))

    def answer(self) -> str:
        y, x = self.spot()
        return f"{x},{y}"

    def frame(self) -> Frame:
        return self.track.painted((at, GLYPHS[cart.heading]) for at, cart in self.carts.items())

    def measures(self) -> Mapping[str, int]:
        return {"carts": len(self.carts)}

    def introduction(self) -> str:
        return f"{counted(len(self.carts), 'cart')} on the tracks"

    def conclusion(self, why: Why) -> str:
        why.tell(Reason("scanned"), self.spot())
        what = "The first crash" if self.part == 1 else "The last cart"
        return f"{what} is at {place(self.spot())}, and the answer names the column first."

    def describe(self, cell: Cell) -> str:
        cart = self.carts.get(cell)
        return f"cart, which {CHOICES[cart.choice]} at its next crossing" if cart else ""


def loose_ends(plan: Frame) -> Cells:
    """The pieces of track that lead nowhere."""
    board = Board(plan.rect)
    upright, level = board.cells(plan, "|+^v"), board.cells(plan, "-+<>")
    rising, falling = board.cells(plan, "/"), board.cells(plan, "\\")
    up, down, left, right = (
        ((upright if way[0] else level) | rising | falling).shifted(opposite(way))
        for way in (UP, DOWN, LEFT, RIGHT)
    )
    loose = (upright - (up & down)) | (level - (left & right))
    loose |= rising - (down & right) - (up & left)
    return loose | (falling - (down & left) - (up & right))


class Tracks(Grid):
    def read(self, paste: Paste, params: Params) -> tuple[Frame, Sequence[str]]:
        plan, _ = super().read(paste, params)
        carts = sum(map(plan.cells.count, b"^v<>"))
        if not 0 < carts <= MOST_CARTS:
            raise InputError(f"There are {carts:,} carts. The limit is from 1 to {MOST_CARTS:,}.")
        notes = []
        if (ends := loose_ends(plan)) and (mended := _with_first_row_in_line(plan)):
            plan, ends = mended, loose_ends(mended)
            notes.append("The first row's leading spaces were set so that its tracks join up.")
        if loose := next(iter(ends), None):
            notes.append(f"The track has a loose end at {place(loose)}. A real input has none.")
        if (indent := plan.cropped().rect.left) > 1:
            notes.append(f"Every row starts with {indent} spaces, which count as columns.")
        return plan, notes

    def shrinkers(self) -> tuple[Shrinker, ...]:
        """Most plain cuts leave loose ends, or an even number of carts."""
        return (_fewer_loops, *super().shrinkers(), _two_carts_fewer)


def _fewer_loops(plan: Frame, part: int) -> Iterator[Frame]:
    gone: set[Cell] = set()
    for start, heading in ((at, way) for g, way in _STRAIGHTS.items() for at in plan.find(g)):
        if start not in gone:
            gone.update(left := _without_loop(plan, start, heading))
            if (rest := plan.painted(left.items())).cells.strip(EMPTY.encode()):
                yield Frame.of(rest.cropped().text().split())


def _without_loop(plan: Frame, cell: Cell, heading: Direction) -> dict[Cell, str]:
    """What is left in each cell of the loop that runs straight over all its crossings."""
    left: dict[Cell, str] = {}
    while (piece := left.get(cell, plan.at(cell))) != EMPTY:
        left[cell] = EMPTY if piece != "+" else "-" if heading[0] else "|"
        heading = bent(heading, piece) if piece in "/\\" else heading
        cell = ahead(cell, heading)
    return left


def _two_carts_fewer(plan: Frame, part: int) -> Iterator[Frame]:
    carts = [(cell, track) for glyph, track in TRACK_UNDER.items() for cell in plan.find(glyph)]
    return map(plan.painted, islice(combinations(carts, 2), _MOST_PAIRS))


_STRAIGHTS = {"-": RIGHT, "|": DOWN}
_MOST_PAIRS = 21  # all those of seven carts; each costs a run of the user's program


def _with_first_row_in_line(plan: Frame) -> Frame | None:
    """Copying often strips the first row's spaces. Its bends show where it belongs."""
    first, *rest = plan.text().split("\n")
    first, width = first.strip(EMPTY), plan.rect.width
    rows = (first.rjust(end, EMPTY).ljust(width, EMPTY) for end in range(len(first), width + 1))
    top = Rect(0, 0, 2, width)
    fits = [row for row in rows if not loose_ends(Frame.of([row, *rest[:2]])).within(top)]
    is_new = len(fits) == 1 and not plan.text().startswith(fits[0])
    return Frame.of([*fits, *rest]) if is_new else None


MISTAKES = Mistakes()


@MISTAKES.add(
    "not-sorted",
    "The carts are sorted only at the start",
    "Sort them afresh in every tick: by row first, and then by column.",
)
class NotSorted(Carts):
    def order(self) -> list[Cell]:
        return [*self.carts]


@MISTAKES.add(
    "column-order",
    "The carts are sorted by column first",
    "Sorting (x, y) does that. Sort by row first. It decides which of two crashes in one tick is "
    "the first.",
    parts=(1,),
    examples=lambda: ("/--><\\\n|    v\n\\><--/\n",),
)
class ColumnOrder(Carts):
    def order(self) -> list[Cell]:
        return sorted(self.carts, key=lambda cell: cell[::-1])


@MISTAKES.add(
    "all-at-once",
    "Crashes are looked for only after all the carts have moved",
    "Two carts side by side then pass through each other. Look after each cart's move.",
)
class AllAtOnce(Carts):
    def hits(self, cell: Cell, waiting: dict[Cell, Cart]) -> object:
        return self.carts.pop(cell, None)


@MISTAKES.add(
    "wreck-moves",
    "A cart that was hit still makes its move",
    "Both carts go at once. Skip a cart that was hit earlier in the tick.",
    parts=(2,),
)
class WreckMoves(Carts):
    def hits(self, cell: Cell, waiting: dict[Cell, Cart]) -> object:
        return cell in waiting or self.carts.pop(cell, None)


@MISTAKES.add(
    "shared-choice",
    "All the carts share one count of crossings",
    "Each cart goes left, straight on and right by its own count.",
)
class SharedChoice(Carts):
    choice = -1

    def steered(self, cart: Cart, piece: str, start: Cell, why: Why) -> Cart:
        cart = super().steered(cart._replace(choice=self.choice), piece, start, why)
        self.choice = cart.choice
        return cart


@MISTAKES.add(
    "tick-cut-short",
    "The last cart is reported before its move in the last tick",
    "Finish the tick in which the last crash happens.",
    parts=(2,),
    steps_right=True,
)
class TickCutShort(Carts):
    def step(self, why: Why) -> None:
        self.before = dict(self.carts)
        super().step(why)

    def spot(self) -> Cell:
        def start_of(cell: Cell) -> Iterable[Cell]:
            ways = ((at, cart.heading) for at, cart in self.before.items())
            return (at for at, way in ways if (at[0] + way[0], at[1] + way[1]) == cell)

        end = super().spot()
        start = max(start_of(end), default=end) if self.steps else end
        return start if self.crashes and start > max(start_of(self.crashes[-1])) else end


@MISTAKES.add(
    "row-first",
    "The row is given before the column",
    "The answer is x,y: the column first, both counted from 0.",
    steps_right=True,
)
class RowFirst(Carts):
    def spot(self) -> Cell:
        y, x = super().spot()
        return x, y


def generate(random: Random, side: int) -> Frame:
    """Rectangles that cross but never touch at a corner, and an odd number of carts on them."""
    track: dict[Cell, str] = {}
    for _ in range(4 * side):
        (top, bottom), (left, right) = (sorted(random.sample(range(side), 2)) for _ in "yx")
        loop = {(y, x): "-" for y in (top, bottom) for x in range(left, right)}
        loop |= {(y, x): "|" for y in range(top, bottom) for x in (left, right)}
        loop |= {(top, left): "/", (top, right): "\\", (bottom, left): "\\", (bottom, right): "/"}
        shared = loop.keys() & track.keys()
        crosses = all({loop[cell], track[cell]} == {"|", "-"} for cell in shared)
        if crosses and min(bottom - top, right - left) > 1:
            track |= loop | dict.fromkeys(shared, "+")
    straight = [cell for cell, piece in track.items() if piece in "|-"]
    count = min(17, 3 + 2 * random.randint(side // 16, side // 5), len(straight))
    for cell in random.sample(straight, count):
        track[cell] = random.choice("^v" if track[cell] == "|" else "<>")
    ground = Rect.around(track or [(0, 0)])
    return Frame(Rect(0, 0, ground.height, ground.width), Frame.drawn(ground, track.items()).cells)


def is_typical(plan: Frame, outcomes: Outcomes) -> bool:
    carts = sum(map(plan.cells.count, b"^v<>"))
    return carts % 2 == 1 and plan.cropped().rect == plan.rect and not loose_ends(plan)


_RAIL, _CART = Colour("#b4ab9a", "#4a5670"), Colour("#d6301f", "#ffd23f")
_FROM_AFAR = Colour("#ddd7c9", "#2b3549")  # Thin rails cover little of a cell.
_UPRIGHT, _LEVEL = "M6.5 0h3v16h-3z", "M0 6.5h16v3H0z"
_SLANT = ((8, -1.5), (9.5, 0), (0, 9.5), (-1.5, 8))  # A bend is drawn as both that it can be.


def _rail(name: str, path: str) -> Piece:
    return Piece(name, _FROM_AFAR, ((path, _RAIL),))


def _cart(way: Direction) -> Piece:
    body = polygon((8, 0), (15, 7), (15, 15.5), (1, 15.5), (1, 7), facing=way)
    load = polygon((8, 4.5), (11.5, 8.5), (11.5, 12.5), (4.5, 12.5), (4.5, 8.5), facing=way)
    return Piece("cart", _CART, ((body, _CART), (load, Colour("#ffe9e2", "#4a3500"))))


# Both by Eric Wastl, from Advent of Code.
LAST_CART = "/>-<\\  \n|   |  \n| /<+-\\\n| | | v\n\\>+</ |\n  |   ^\n  \\<->/\n"
FIRST_CRASH = """\
/->-\\
|   |  /----\\
| /-+--+-\\  |
| | |  | v  |
\\-+-/  \\-+--/
  \\------/
"""

PUZZLE = Puzzle(
    shape=Tracks("^v<>|-/\\+", "tracks", blank=" ", under=TRACK_UNDER, longest_side=1000),
    rules=Carts,
    parts=(Part("Where the first crash happens, as x,y"), Part("Where the last cart is left")),
    reasons=(MOVES, CHOOSES, BENDS, CRASH, DERAILS),
    look=Look(
        {
            "|": _rail("track", _UPRIGHT),
            "-": _rail("track", _LEVEL),
            "+": _rail("crossing", _UPRIGHT + _LEVEL),
            "/": _rail("bend", polygon(*_SLANT) + polygon(*_SLANT, facing=DOWN)),
            "\\": _rail("bend", polygon(*_SLANT, facing=RIGHT) + polygon(*_SLANT, facing=LEFT)),
        }
        | {glyph: _cart(way) for glyph, way in ARROWS.items()},
        actors="^v<>",
        beacons="^v<>",
    ),
    generate=generate,
    real_size=150,
    shortcuts=shortcuts_in(__name__),
    examples=(
        Sample("Worked example, part 1", FIRST_CRASH),
        Sample("Worked example, part 2", LAST_CART, 2),
    ),
    probing=lambda: Probing(
        MISTAKES,
        "closed tracks with an odd number of carts, of which one is left",
        is_typical,
        range(7, 25),
        patience=100_000,
    ),
    step_name="tick",
    charts=(("carts",),),
    limits=f"{MOST_CARTS:,} carts and {MOST_MOVES:,} moves",
    printing=Printing(alike="^v<>"),
)
