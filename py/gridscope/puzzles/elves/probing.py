"""The elves' part in finding bugs: inputs to try, and ways to cut a failing one down."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from ...model.grid import Cell, Frame, Rect
from ...model.puzzle import Probing
from ...model.shapes import spans
from .engine import ElfEngine
from .mistakes import MISTAKES
from .rules import PART_1_ROUNDS
from .shape import SHAPE

_HANDFUL = 8  # elves
_FEW = 40  # elves; only below this is it worth leaving them out one by one


def _is_typical(field: Frame) -> bool:
    """On real inputs the crowd soon covers the whole grid, but never spreads a grid's width."""
    grid, engine = field.rect, ElfEngine(field)
    while engine.step < PART_1_ROUNDS:
        engine.advance(PART_1_ROUNDS)
    if (
        grid.width != grid.height
        or engine.first_still_round
        or engine.bounds().overlap(grid) != grid
    ):
        return False
    if grid.width > _FEW:
        return True
    while not engine.first_still_round:
        engine.advance(engine.step + 100)
    return engine.bounds().overlap(grid.grown(grid.width)) == engine.bounds()


def _squares(elves: Iterable[Cell]) -> list[Frame]:
    """The elves on the smallest square grid, placed on it in each way that they can be."""
    cells = [(elf, "#") for elf in elves]
    if not cells:
        return []
    rect = Rect.around(elf for elf, _ in cells)
    side = max(rect.height, rect.width)
    tops, lefts = range(rect.bottom - side, rect.top + 1), range(rect.right - side, rect.left + 1)
    grids = [Rect(top, left, top + side, left + side) for top in tops for left in lefts]
    return [Frame(Rect(0, 0, side, side), Frame.drawn(g, cells).cells) for g in grids[:6]]


def _typical_square(elves: Iterable[Cell]) -> Iterator[Frame]:
    """That one grid, if there is one."""
    return islice((square for square in _squares(elves) if _is_typical(square)), 1)


def _enlarged(small: Frame, large: Frame) -> Frame:
    """In the middle of more empty ground."""
    more = max(0, large.rect.width - small.rect.width)
    side = small.rect.width + more
    ground = Rect(-(more // 2), -(more // 2), side - more // 2, side - more // 2)
    return small.cut(ground)


def _random_input(random: Random, side: int, count: int) -> Frame:
    cells = [(row, column) for row in range(side) for column in range(side)]
    while True:
        for field in _typical_square(random.sample(cells, count)):
            return field


def _mild() -> list[str]:
    random = Random(3)
    return [SHAPE.write(_random_input(random, side, side * side // 2)) for side in (7, 9, 8, 10)]


def _probes() -> Iterator[str]:
    random = Random(23)
    for number in range(40):
        yield SHAPE.write(_random_input(random, random.randint(4, 5), 7 + number // 20))
    for side in range(5, 21):
        for _ in range(3 if side < 12 else 1):  # Larger ones cost a slow program seconds.
            count = round(side * side * random.uniform(0.4, 0.7))
            yield SHAPE.write(_random_input(random, side, count))


def _corners(field: Frame, part: int) -> Iterator[Frame]:
    side = field.rect.width
    for kept in (side // 4, side // 2, 3 * side // 4, side - 1):
        for top, left in ((0, 0), (0, side - kept), (side - kept, 0), (side - kept, side - kept)):
            corner = field.cut(Rect(top, left, top + kept, left + kept))
            yield from _typical_square(corner.find("#"))


def _fewer_elves(field: Frame, part: int) -> Iterator[Frame]:
    cells = list(field.find("#"))
    for start, end in islice(spans(len(cells)), 2 * _FEW):
        yield from _typical_square(cells[:start] + cells[end:])


def _later_pieces(field: Frame, part: int) -> Iterator[Frame]:
    """Small windows on the true state every fourth round, when the order is as at the start."""
    engine, random = ElfEngine(field), Random(0)
    while engine.step < _FEW and not engine.first_still_round:
        frame = engine.frame()
        cells = list(frame.find("#"))
        for centre in random.sample(cells, min(len(cells), 12)):
            window = Rect.around([centre]).grown(random.randint(2, 3))
            yield from _typical_square(frame.cut(window).find("#"))
        engine.advance(engine.step + 4)


def _fresh_handfuls(field: Frame, part: int) -> Iterator[Frame]:
    """Taking elves away soon ends the run within ten rounds, so new small crowds are tried too."""
    random = Random(8)
    for _ in range(200 if field.cells.count(b"#") > _HANDFUL else 0):
        yield _random_input(random, random.randint(4, 5), _HANDFUL)


PROBING = Probing(
    MISTAKES,
    "a square, well-filled grid that takes more than ten rounds",
    lambda field, _: _is_typical(field),
    range(5, 21),
    mild=_mild,
    probes=_probes,
    shrinkers=(_corners, _fewer_elves, _later_pieces, _fresh_handfuls),
    enlarged=_enlarged,
)
