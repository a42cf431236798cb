from hypothesis import given
from hypothesis import strategies as st

from gridscope.kits.cells import Board
from gridscope.model.grid import Frame, Rect, ahead
from tests.support import strategies

offsets = st.tuples(st.integers(-13, 13), st.integers(-13, 13))


@given(strategies.fields(), offsets, offsets, st.booleans())
def test_cells_behave_as_a_set_does(text, corner, way, wraps):
    _, _, height, width = (plain := Frame.of(text.split())).rect
    frame = plain._replace(rect=Rect(*corner, corner[0] + height, corner[1] + width))
    board, same = Board(frame.rect, wraps), set(frame.find("#"))
    cells = board.cells(frame, "#")
    moved = {ahead(cell, way) for cell in same}
    if wraps:
        top, left = corner
        moved = {(top + (y - top) % height, left + (x - left) % width) for y, x in moved}
    moved = set(filter(frame.rect.holds, moved))
    shifted, window = cells.shifted(way), Rect(-3, -2, 4, 5)
    assert (list(cells), len(cells), set(shifted)) == (sorted(same), len(same), moved)
    assert [set(cells & shifted), set(cells | shifted)] == [same & moved, same | moved]
    assert [set(cells - shifted), set(~cells)] == [same - moved, set(frame.find("."))]
    assert set(cells ^ shifted) == same ^ moved
    assert set(cells.within(window)) == set(filter(window.holds, same))
    assert (way in cells) == (way in same)
    assert board.frame({"#": cells}) == frame
    assert set(cells.on(Board(frame.rect.grown(3)))) == same
