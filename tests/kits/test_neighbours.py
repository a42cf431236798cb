from random import Random

import pytest

from gridscope.kits.cells import Board
from gridscope.kits.neighbours import EIGHT_WAYS, Neighbourhood, counted_in_place
from gridscope.model.grid import Frame, ahead


def scene(seed):
    random = Random(seed)
    height, width, gaps = random.randint(1, 12), random.randint(1, 12), random.choice((0, 2, 20))
    frame = Frame.of(["".join(random.choices("#L.", (3, 1, gaps), k=width)) for _ in range(height)])
    return frame, Board(frame.rect)


def first_seen(frame, cell, way):
    while frame.at(cell := ahead(cell, way), outside="L") == ".":
        pass
    return frame.at(cell)


@pytest.mark.parametrize("seed", range(25))
def test_counts_are_those_of_a_look_from_each_cell(seed):
    frame, board = scene(seed)
    cells, floor = board.cells(frame, "#"), board.cells(frame, ".")
    near, far = Neighbourhood().count(cells), Neighbourhood().count_in_sight(cells, floor)
    for cell in board.all:
        assert near.at(cell) == sum(frame.at(ahead(cell, way)) == "#" for way in EIGHT_WAYS)
        assert far.at(cell) == sum(first_seen(frame, cell, way) == "#" for way in EIGHT_WAYS)
    for count in range(18):
        assert list(near.exactly(count)) == [at for at in board.all if near.at(at) == count]
        assert list(near.at_least(count)) == [at for at in board.all if near.at(at) >= count]


@pytest.mark.parametrize("seed", range(25))
def test_counts_in_place_are_those_of_a_scan(seed):
    frame, board = scene(seed)
    (counts,) = counted_in_place(lambda near: [near.exactly(3)], board.cells(frame, "#"))
    for cell in board.all:
        count = sum(frame.at(ahead(cell, way)) == "#" for way in EIGHT_WAYS)
        assert counts.at(cell) == count
        frame = frame.painted([(cell, "#" if count == 3 else ".")])
