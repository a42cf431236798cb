from hypothesis import given
from hypothesis import strategies as st

from gridscope.model.grid import Rect
from gridscope.pictures.camera import Camera

sides = st.integers(1, 2000)


@given(sides, sides, st.integers(-50, 50))
def test_a_fitted_rectangle_is_all_in_view(height, width, corner):
    rect = Rect(corner, corner, corner + height, corner + width)
    assert Camera(900, 600).fitted(rect).window.overlap(rect) == rect


@given(st.floats(0.5, 4), st.integers(0, 40), st.integers(0, 30))
def test_zooming_keeps_the_cell_under_the_pointer(factor, column, row):
    camera = Camera(800, 600, row=15, column=20, scale=20)
    x, y = 20 * column + 10, 20 * row + 10
    assert camera.zoomed(factor, x, y).cell_at(x, y) == camera.cell_at(x, y) == (row, column)
