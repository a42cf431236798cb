"""Two other ways in which people keep and push wide boxes. Both are right; mistakes vary them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...model.grid import LEFT, RIGHT, Cell, Direction, Frame, ahead
from ...model.reasons import UNHEARD, Why
from .rules import Floor


class WideFloor(Floor):
    """A floor with its own way to push wide boxes up and down. A box is known by its left cell."""

    halves: tuple[int, ...] = (0, 1)  # in the order in which they are followed

    def push(self, direction: Direction, why: Why) -> bool:
        first = self.box_at(ahead(self.robot, direction))
        if first and direction[0]:
            return self.push_pile(first, direction)
        return super().push(direction, why)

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


class BoxList(Floor):
    """Boxes kept apart from the map, so that they can overlap a wall or each other."""

    def lay_out(self, plan: Frame) -> None:
        super().lay_out(plan._replace(cells=plan.cells.replace(b"[]", b"..")))
        self._places = list(plan.find("["))
        self._boxes_by_place = defaultdict(list, {at: [n] for n, at in enumerate(self._places)})

    def covering(self, cell: Cell) -> list[int]:
        found = self._boxes_by_place
        return [*found.get(ahead(cell, LEFT), ()), *found.get(cell, ())]

    def move(self, direction: Direction, why: Why = UNHEARD) -> None:
        target = ahead(self.robot, direction)
        if self.at(target) != "#" and self.push(direction, why):
            self.robot = target

    def push(self, direction: Direction, why: Why) -> bool:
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
