from hypothesis import given
from hypothesis import strategies as st

from gridscope.model.grid import Rect
from gridscope.pictures.camera import Camera

sides = st.integers(1, 2000)


@given(sides, sides, st.integers(-50, 50))
def test_a_fitted_rectangle_is_all_in_view(height, width, corner):
    rect = Rect(corner, corner, corner + height, corner + width)
    assert Camera(900, 600).fitted(rect).window.overlap(rect) == rect


@given(st.integers(0, 1999), st.integers(400, 639), st.sampled_from((1, 3, 20)))
def test_trailing_shows_the_point_and_little_beyond_the_ground(row, column, scale):
    ground = Rect(0, 400, 2000, 640)
    camera = Camera(900, 600, scale=scale).trailing((row + 0.5, column + 0.5), ground)
    assert camera.window.holds((row, column))
    assert camera.window.overlap(ground).height > 0.9 * camera.window.height
    assert scale == 20 or camera.column == 520


@given(st.floats(0.5, 4), st.integers(0, 40), st.integers(0, 30))
def test_zooming_keeps_the_cell_under_the_pointer(factor, column, row):
    camera = Camera(800, 600, row=15, column=20, scale=20)
    x, y = 20 * column + 10, 20 * row + 10
    assert camera.zoomed(factor, x, y).cell_at(x, y) == camera.cell_at(x, y) == (row, column)
