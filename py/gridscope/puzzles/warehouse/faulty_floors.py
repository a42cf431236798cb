"""The plain floor, each time with one thing wrong in how it pushes or scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..grid import LEFT, RIGHT, Cell, Direction, Frame, ahead
from .rules import Floor, box_score


class WideFloor(Floor):
    """A floor with its own way to push wide boxes up and down. A box is known by its left cell."""

    def __init__(self, plan: Frame, halves: tuple[int, ...] = (0, 1)) -> None:
        super().__init__(plan)
        self.halves = halves

    def push(self, direction: Direction) -> bool:
        first = self.box_at(ahead(self.robot, direction))
        return (
            self.push_pile(first, direction) if first and direction[0] else super().push(direction)
        )

    def push_pile(self, first: Cell, direction: Direction) -> bool:
        raise NotImplementedError

    def box_at(self, cell: Cell) -> Cell | None:
        return {"[": cell, "]": ahead(cell, LEFT)}.get(self.at(cell))

    def beyond(self, box: Cell, direction: Direction) -> list[Cell]:
        return [(box[0] + direction[0], box[1] + half) for half in self.halves]

    def meets_wall(self, box: Cell, direction: Direction) -> bool:
        return any(self.at(cell) == "#" for cell in self.beyond(box, direction))

    def boxes_beyond(self, box: Cell, direction: Direction) -> list[Cell]:
        return list(dict.fromkeys(filter(None, map(self.box_at, self.beyond(box, direction)))))

    def pile(self, first: Cell, direction: Direction) -> list[Cell]:
        """The boxes that a push reaches, depth first, each once."""
        found, waiting = {}, [first]
        while waiting:
            if (box := waiting.pop()) not in found:
                found[box] = True
                waiting += reversed(self.boxes_beyond(box, direction))
        return list(found)

    def rewrite(self, box: Cell, direction: Direction) -> None:
        for cell, glyph in ((box, "["), (ahead(box, RIGHT), "]")):
            self.put(cell, ".")
            self.put(ahead(cell, direction), glyph)

    def shift_pile(self, pile: list[Cell], direction: Direction) -> None:
        self.shift([cell for box in pile for cell in (box, ahead(box, RIGHT))], direction)


class PartialPush(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        path = [first]  # the recursion, unrolled: a pile can be a thousand rows deep
        while path:
            if self.stops(path[-1], direction):
                return False
            if further := self.boxes_beyond(path[-1], direction):
                path.append(further[0])
            else:
                self.rewrite(path.pop(), direction)
        return True

    def stops(self, box: Cell, direction: Direction) -> bool:
        return self.meets_wall(box, direction)


class PartialPushByHalves(PartialPush):
    """Sees the wall beyond a box's second half only after it has cleared the first."""

    def stops(self, box: Cell, direction: Direction) -> bool:
        in_the_way = [glyph for glyph in map(self.at, self.beyond(box, direction)) if glyph != "."]
        return in_the_way[:1] == ["#"]


class PartialPushByCells(WideFloor):
    """Recurses on cells and not on boxes, so that a push which fails can tear a box in two."""

    def __init__(self, plan: Frame, right_half_first: str) -> None:
        super().__init__(plan)
        self._right_half_first = right_half_first  # on meeting one of these glyphs

    def push_pile(self, first: Cell, direction: Direction) -> bool:
        waiting = self._halves(ahead(self.robot, direction))
        while waiting:
            cell, way_cleared = waiting.pop()
            target = ahead(cell, direction)
            if way_cleared or self.at(target) == ".":
                self.shift([cell], direction)
            elif self.at(target) == "#":
                return False
            else:
                waiting += [(cell, True), *self._halves(target)]
        return True

    def _halves(self, met: Cell) -> list[tuple[Cell, bool]]:
        """A box's two cells, with the one to move first on top."""
        left = self.box_at(met) or met
        halves = [(left, False), (ahead(left, RIGHT), False)]
        return halves if self.at(met) in self._right_half_first else halves[::-1]


class WrongOrder(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        if any(self.meets_wall(box, direction) for box in pile):
            return False
        for box in reversed(pile):
            self.rewrite(box, direction)
        return True


class WrongOrderCopying(WrongOrder):
    def rewrite(self, box: Cell, direction: Direction) -> None:
        self.shift_pile([box], direction)


class HalfBox(WrongOrder):
    """With one half followed, the pile is a chain, so the order is right."""


class OneColumn(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        column = [ahead(self.robot, direction)]
        while self.box_at(end := ahead(column[-1], direction)):
            column.append(end)
        if self.at(end) != "#":
            self.shift(column, direction)
        return self.at(end) != "#"


class WallSkipped(WideFloor):
    def push_pile(self, first: Cell, direction: Direction) -> bool:
        pile = self.pile(first, direction)
        tips = [box for box in pile if not self.boxes_beyond(box, direction)]
        if any(self.meets_wall(box, direction) for box in tips):
            return False
        self.shift_pile(pile, direction)
        return True


class BoxList(Floor):
    """Boxes kept apart from the map, so that they can overlap a wall or each other."""

    def __init__(self, plan: Frame) -> None:
        super().__init__(plan._replace(cells=plan.cells.replace(b"[]", b"..")))
        self._places = list(plan.find("["))
        self._boxes_by_place = defaultdict(list, {at: [n] for n, at in enumerate(self._places)})

    def covering(self, cell: Cell) -> list[int]:
        found = self._boxes_by_place
        return [*found.get(ahead(cell, LEFT), ()), *found.get(cell, ())]

    def move(self, direction: Direction) -> None:
        target = ahead(self.robot, direction)
        if self.at(target) != "#" and self.push(direction):
            self.robot = target

    def push(self, direction: Direction) -> bool:
        paths: Counter[int] = Counter()  # counted, since listing them takes exponential time
        front = Counter(self.covering(ahead(self.robot, direction))[:1])
        while front:
            paths += front
            reached: Counter[int] = Counter()
            for box, count in front.items():
                cells = list(self._beyond(box, direction))
                further = {other for cell in cells for other in self.covering(cell)}
                if self.stops(any(self.at(cell) == "#" for cell in cells), bool(further)):
                    return False
                reached.update(dict.fromkeys(further, count))
            front = reached
        for box, count in paths.items():
            self.slide(box, direction, self.distance(count))
        return True

    def slide(self, box: int, direction: Direction, distance: int = 1) -> None:
        self._boxes_by_place[self._places[box]].remove(box)
        self._places[box] = ahead(self._places[box], direction, distance)
        self._boxes_by_place[self._places[box]].append(box)

    def _beyond(self, box: int, direction: Direction) -> Iterator[Cell]:
        own = (self._places[box], ahead(self._places[box], RIGHT))
        return (cell for half in own if (cell := ahead(half, direction)) not in own)

    def stops(self, wall_ahead: bool, box_ahead: bool) -> bool:
        return wall_ahead

    def distance(self, paths: int) -> int:
        return 1

    def boxes(self) -> list[Cell]:
        return self._places

    def frame(self) -> Frame:
        halves = [(ahead(box, RIGHT), "]") for box in self._places]
        halves += [(box, "[") for box in self._places]
        return super().frame().painted([*halves, (self.robot, "@")])


class MovedTwice(BoxList):
    def distance(self, paths: int) -> int:
        return paths


class WallSkippedInList(BoxList):
    def stops(self, wall_ahead: bool, box_ahead: bool) -> bool:
        return wall_ahead and not box_ahead


class WallSkippedAllWays(BoxList):
    """Even the robot looks for a box before a wall. One recursion tests, and a second moves."""

    def move(self, direction: Direction) -> None:
        target = ahead(self.robot, direction)
        first = min(self.covering(target), default=None)
        if first is None:
            if self.at(target) != "#":
                self.robot = target
        elif self._is_free(first, direction):
            self._shove(first, direction)
            self.robot = target

    def _boxes_ahead(self, box: int, direction: Direction) -> list[int]:
        cells = self._beyond(box, direction)
        found = sorted({other for cell in cells for other in self.covering(cell)})
        return found if direction[0] else found[:1]

    def _meets_wall(self, box: int, direction: Direction) -> bool:
        return any(self.at(cell) == "#" for cell in self._beyond(box, direction))

    def _is_free(self, first: int, direction: Direction) -> bool:
        front = {first}
        while front:
            further = {box: self._boxes_ahead(box, direction) for box in front}
            if any(not further[box] and self._meets_wall(box, direction) for box in front):
                return False
            front = set().union(*further.values())
        return True

    def _shove(self, first: int, direction: Direction) -> None:
        """Where another branch has cleared a box's way, the wall does count, and ends the push."""
        waiting = [(first, False)]
        while waiting:
            box, way_cleared = waiting.pop()
            if not way_cleared and (further := self._boxes_ahead(box, direction)):
                waiting += [(box, True), *((other, False) for other in reversed(further))]
            elif way_cleared or not self._meets_wall(box, direction):
                self.slide(box, direction)
            else:
                return


class RightHalf(Floor):
    def boxes(self) -> list[Cell]:
        return [ahead(box, RIGHT) for box in super().boxes()]


class NearestEdge(Floor):
    def __init__(self, plan: Frame, rows_too: bool) -> None:
        super().__init__(plan)
        self._rows_too = rows_too

    def score(self) -> int:
        total = 0
        for row, column in self.boxes():
            to_right = self.rect.width - column - (2 if self.at((row, column)) == "[" else 1)
            to_bottom = self.rect.height - 1 - row if self._rows_too else row
            total += box_score((min(row, to_bottom), min(column, to_right)))
        return total
