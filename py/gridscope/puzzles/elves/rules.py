"""The plain rule: each elf with a neighbour proposes a step, and makes it if nobody else does."""

from collections.abc import Mapping
from functools import lru_cache, partial

from ...kits.cells import Board, Cells
from ...model.endings import After, Ending, Until
from ...model.grid import (
    COMPASS,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Direction,
    Frame,
    Rect,
    ahead,
    opposite,
)
from ...model.reasons import Reason, Record, Why, counting
from ...model.rules import Facts, Rules
from ...model.words import counted, listed

PART_1_ROUNDS = 10
MAX_ROUNDS = 200_000

Order = tuple[Direction, ...]
ByWay = dict[Direction, Cells]

_ROOM = 8  # cells, by which the board grows
_SIDES = {  # the three cells that must be empty
    UP: {(-1, -1): "north-west", UP: "north", (-1, 1): "north-east"},
    DOWN: {(1, -1): "south-west", DOWN: "south", (1, 1): "south-east"},
    LEFT: {(-1, -1): "north-west", LEFT: "west", (1, -1): "south-west"},
    RIGHT: {(-1, 1): "north-east", RIGHT: "east", (1, 1): "south-east"},
}

LOOKS = Reason()
MOVES = Reason("moved", "stepped", counting("elf moves", "elves move", "nobody moves"), "moved")
YIELDS = Reason("refused", "proposed in vain")
CONTESTED = Reason(
    "obstacle",
    "contested cell",
    lambda cells: f"{2 * cells:,} collide over {counted(cells, 'cell')}" if cells else "",
    "collisions",
    "Collision",
)
BOXED_IN = Reason("stuck", "boxed in", counting("is boxed in", "are boxed in"), "boxed in")
RESTS = Reason("resting", "rests", counting("rests", "rest"), "resting")
REASONS = (MOVES, YIELDS, CONTESTED, BOXED_IN, RESTS)

board_of = lru_cache(maxsize=8)(Board)  # A board keeps its masks.


class Elves(Rules[Frame]):
    first_order: Order = (UP, DOWN, LEFT, RIGHT)
    part_1_rounds = PART_1_ROUNDS

    def start(self) -> None:
        self.elves = board_of(self.given.rect.grown(_ROOM)).cells(self.given, "#")
        self.anyone_moved = True

    def step(self, why: Why) -> None:
        self.make_room()
        before, blocked = self.elves, self.blocked()
        restless = self.restless(blocked)
        why.tell(RESTS, before - restless, detail="It has no neighbour, so it rests.")
        proposals = self.propose(restless, self.order(), blocked, why)

        wanted = contested = before.board.none
        for way, proposers in proposals.items():
            targets = proposers.shifted(way)
            contested, wanted = contested | (wanted & targets), wanted | targets
        why.tell(CONTESTED, contested)

        self.anyone_moved = False
        for way, proposers in proposals.items():
            movers = self.movers(proposers, way, contested)
            self.walk(movers, way)
            why.tell(MOVES, movers, way, f"It steps {COMPASS[way]} to {{to}}.")
            words = f"It proposes {COMPASS[way]}, but another elf also wants {{to}}, so both stay."
            why.tell(YIELDS, proposers - movers, way, words)

    def order(self) -> Order:
        turns = (self.steps - 1) % 4
        return self.first_order[turns:] + self.first_order[:turns]

    def blocked(self) -> ByWay:
        """For each direction, the cells that have an elf on that side."""
        elves = self.elves
        across = elves | elves.shifted(LEFT) | elves.shifted(RIGHT)
        upright = elves | elves.shifted(UP) | elves.shifted(DOWN)
        return {way: (across if way[0] else upright).shifted(opposite(way)) for way in _SIDES}

    def restless(self, blocked: ByWay) -> Cells:
        return self.elves & (blocked[UP] | blocked[DOWN] | blocked[LEFT] | blocked[RIGHT])

    def propose(self, elves: Cells, order: Order, blocked: ByWay, why: Why) -> ByWay:
        """Each takes the first direction that is free."""
        proposals = {}
        for way in order:
            why.tell(LOOKS, elves, detail=partial(_sight, self.elves, way))
            proposals[way], elves = elves - blocked[way], elves & blocked[way]
        self.box_in(elves, why)
        return proposals

    def box_in(self, elves: Cells, why: Why) -> None:
        why.tell(BOXED_IN, elves, detail="Boxed in, it stays.")

    def movers(self, proposers: Cells, way: Direction, contested: Cells) -> Cells:
        return proposers - contested.shifted(opposite(way))

    def walk(self, movers: Cells, way: Direction) -> None:
        self.elves = (self.elves - movers) | movers.shifted(way)
        self.anyone_moved |= bool(movers)

    def make_room(self) -> None:
        """The ground is endless, so the board grows before anyone nears its edge."""
        board = self.elves.board
        if self.elves - board.rectangle(board.rect.grown(-2)):
            self.elves = self.elves.on(board_of(self.outline().grown(_ROOM)))

    def outline(self) -> Rect:
        return self.frame().rect

    def is_over(self) -> bool:
        return not self.anyone_moved

    def ending(self) -> Ending:
        if self.part == 1:
            return After(self.part_1_rounds)
        return Until(self.is_over, MAX_ROUNDS, "The elves never settle")

    def answer(self) -> int:
        return self.outline().area - len(self.elves) if self.part == 1 else self.steps

    def frame(self) -> Frame:
        return self.elves.board.frame({"#": self.elves}).cropped()

    def introduction(self) -> str:
        return f"{counted(len(self.elves), 'elf', 'elves')} on open ground"

    def sentence(self, why: Record, figures: Mapping[str, int]) -> str:
        return f" tries {self._order_in_words()}: {why.summary()}."

    def facts(self, figures: Mapping[str, int]) -> Facts:
        rect, count = self.outline(), len(self.elves)
        return (
            *([("Order", self._order_in_words())] if self.steps else []),
            ("Rectangle", f"{rect.width} wide × {rect.height} high"),
            ("Empty cells at this round", f"{rect.area} − {count} = {rect.area - count}"),
        )

    def _order_in_words(self) -> str:
        return ", ".join(COMPASS[way] for way in self.order())


def _sight(elves: Cells, way: Direction, elf: Cell) -> str:
    blockers = [name for side, name in _SIDES[way].items() if ahead(elf, side) in elves]
    verdict = f"blocked from the {listed(blockers)}" if blockers else "free"
    return f"{COMPASS[way].capitalize()}: {verdict}."
