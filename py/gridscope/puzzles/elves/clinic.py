"""The elves' part in finding bugs: inputs to try, and ways to cut a failing one down."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random

from ..clinic import Clinic, remembered, spans
from ..grid import Cell, Frame, Rect
from .engine import ElfEngine
from .mistakes import MISTAKES, figure_by_step
from .rules import PART_1_ROUNDS
from .samples import LARGER_EXAMPLE
from .scenario import Elves

_HANDFUL = 8
_FEW = 40  # elves; only below this is it worth leaving them out one by one


def _is_typical(elves: Elves) -> bool:
    """On real inputs the crowd soon covers the whole grid, but never spreads a grid's width."""
    grid, engine = elves.field.rect, ElfEngine(elves.field)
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


def _squares(elves: Iterable[Cell]) -> list[Elves]:
    """The elves on the smallest square grid, placed on it in each way that they can be."""
    cells = [(elf, "#") for elf in elves]
    if not cells:
        return []
    rect = Rect.around(elf for elf, _ in cells)
    side = max(rect.height, rect.width)
    tops, lefts = range(rect.bottom - side, rect.top + 1), range(rect.right - side, rect.left + 1)
    grids = [Rect(top, left, top + side, left + side) for top in tops for left in lefts]
    return [Elves(Frame(Rect(0, 0, side, side), Frame.drawn(g, cells).cells)) for g in grids[:6]]


def _typical_square(elves: Iterable[Cell]) -> Iterator[str]:
    """That one text, if there is one."""
    return islice((square.text() for square in _squares(elves) if _is_typical(square)), 1)


def _enlarged(small: Elves, large: Elves) -> str:
    """In the middle of more empty ground."""
    more = max(0, large.field.rect.width - small.field.rect.width)
    side = small.field.rect.width + more
    ground = Rect(-(more // 2), -(more // 2), side - more // 2, side - more // 2)
    return small.field.cut(ground).text() + "\n"


def _random_input(random: Random, side: int, count: int) -> str:
    cells = [(row, column) for row in range(side) for column in range(side)]
    while True:
        for text in _typical_square(random.sample(cells, count)):
            return text


@cache
def _calibration() -> list[str]:
    random = Random(3)
    return [_random_input(random, side, side * side // 2) for side in (7, 9, 8, 10)]


def _probes() -> Iterator[str]:
    random = Random(23)
    yield from dict.fromkeys(m.examples[0] for m in MISTAKES if not m.needs_size)
    for number in range(40):
        yield _random_input(random, random.randint(4, 5), 7 + number // 20)
    for side in range(5, 21):
        for _ in range(3 if side < 12 else 1):
            yield _random_input(random, side, round(side * side * random.uniform(0.4, 0.7)))


def _corners(elves: Elves, part: int) -> Iterator[str]:
    side = elves.field.rect.width
    for kept in (side // 4, side // 2, 3 * side // 4, side - 1):
        for top, left in ((0, 0), (0, side - kept), (side - kept, 0), (side - kept, side - kept)):
            corner = elves.field.cut(Rect(top, left, top + kept, left + kept))
            yield from _typical_square(corner.find("#"))


def _fewer_elves(elves: Elves, part: int) -> Iterator[str]:
    cells = list(elves.field.find("#"))
    for start, end in islice(spans(len(cells)), 2 * _FEW):
        yield from _typical_square(cells[:start] + cells[end:])


def _later_pieces(elves: Elves, part: int) -> Iterator[str]:
    """Small windows on the true state every fourth round, when the order is as at the start."""
    engine, random = ElfEngine(elves.field), Random(0)
    while engine.step < _FEW and not engine.first_still_round:
        frame = engine.frame()
        cells = list(frame.find("#"))
        for centre in random.sample(cells, min(len(cells), 12)):
            window = Rect.around([centre]).grown(random.randint(2, 3))
            yield from _typical_square(frame.cut(window).find("#"))
        engine.advance(engine.step + 4)


def _fresh_handfuls(elves: Elves, part: int) -> Iterator[str]:
    """Taking elves away soon ends the run within ten rounds, so new small crowds are tried too."""
    random = Random(8)
    for _ in range(200 if elves.field.cells.count(b"#") > _HANDFUL else 0):
        yield _random_input(random, random.randint(4, 5), _HANDFUL)


CLINIC = Clinic(
    mistakes=MISTAKES,
    steps_to_try=lambda answer, last: min(max(answer, PART_1_ROUNDS) + 1, 3 * last + 100),
    figure_by_step=figure_by_step,
    worked_example=LARGER_EXAMPLE,
    guarantees="a square, well-filled grid that takes more than ten rounds",
    is_typical=_is_typical,
    enlarged=_enlarged,
    calibration=_calibration,
    probes=remembered(_probes()),
    shrinkers=(_corners, _fewer_elves, _later_pieces, _fresh_handfuls),
    size=lambda elves: 100 * elves.field.cells.count(b"#") + elves.field.rect.area,
)
