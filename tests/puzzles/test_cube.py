"""What the walk over the catalogue cannot know of the cube."""

from itertools import product

import pytest

import gridscope
from gridscope.model.grid import COMPASS, Frame, ahead, opposite, turned
from gridscope.model.problem import Problem
from gridscope.model.rules import Setup
from gridscope.puzzles.cube import PUZZLE
from gridscope.puzzles.cube.net import Cube, folded
from gridscope.puzzles.cube.rules import ARROW
from gridscope.puzzles.cube.samples import EXAMPLE, crossings
from gridscope.reader import read
from tests.support.printed import verdict_on


def hexominoes():
    """All 216, counting each way round."""
    shapes = {frozenset([(0, 0)])}
    for _ in range(5):
        grown = ({*s, ahead(at, way)} for s in shapes for at, way in product(s, COMPASS))
        shapes = {
            frozenset(ahead(at, tuple(map(min, *s)), -1) for at in s)
            for s in grown
            if len(s) > len(next(iter(shapes)))
        }
    return shapes


@pytest.mark.parametrize("size", [1, 2, 5])
def test_just_the_eleven_nets_fold_each_way_round(size):
    cubes = []
    for shape in hexominoes():
        side = range(6 * size)
        rows = ["".join(" ."[(y // size, x // size) in shape] for x in side) for y in side]
        cubes += [cube] if isinstance(cube := folded(Frame.of(rows)), Cube) else []
    assert len(cubes) == 64
    for cube in cubes:

        def walk(tile, way, far, cube=cube):
            for _ in range(far):
                tile, way = cube.crossings.get((tile, way), (ahead(tile, way), way))
            return tile, way

        for tile, way in cube.crossings:
            landing, facing = walk(tile, way, 1)
            assert walk(landing, opposite(facing), 1) == (tile, opposite(way))
            assert walk(tile, way, 4 * size) == (tile, way)
        for edge in cube.seams:  # Three faces meet at a corner.
            tile, way = start = cube.tiles(edge)[0], edge.side
            for _ in range(3):
                tile, way = walk(tile, way, 1)
                way = turned(way, -1)
            assert (tile, way) == start


@pytest.mark.parametrize(
    ("board", "part1", "cause"),
    [
        ("...\n.#.", 1008, "fold onto each other"),
        (".....", 1020, "six equal squares"),
        ("... ...", 1008, "do not hang together"),
    ],
)
def test_a_map_that_is_no_net_has_only_part_1(board, part1, cause):
    solution = gridscope.solve(f"{board}\n\n4R0L0\n")
    assert (solution.part1, solution.part2) == (part1, None)
    assert cause in solution.notes[-1]


def test_a_stripped_first_row_is_mended_and_the_face_is_told():
    reading = read(Problem("", EXAMPLE.replace("10R", "9R").strip()))
    assert reading.params == {"face": 4}
    assert reading.given.board == read(Problem("", EXAMPLE)).given.board
    assert "leading spaces" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("..\n..\n", "path is missing", 2),
        ("1R2\n", "map is missing", 1),
        ("##\n..\n\n1R2", "no open tile", 1),
        ("..\n\n1R2X3", "Stray 'X'", 3),
        ("..\n\nX1R2", "Stray 'X'", 3),
        ("..\n\n..\n\n1R2", "after a blank line", 3),
        ("..\n\n1R" + "9" * 5000, "too long", 3),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input(text, cause, line):
    with pytest.raises(gridscope.InputError, match=cause) as caught:
        gridscope.solve(text, puzzle="2022-22")
    assert caught.value.line == line


def test_a_crossing_says_which_edges_meet():
    run = gridscope.Run(EXAMPLE, 2)
    said = " ".join(run.state(step).explanation for step in range(run.last_step))
    assert "right edge of face 4 meets the top edge of face 6, with their tiles in opposite" in said


def test_each_short_walk_meets_one_edge():
    for number, notes in enumerate(crossings()):
        run = gridscope.Run(PUZZLE.shape.write(notes), 2)
        figures = run._cursor.timeline.figures
        run.state(run.last_step)
        met = sum(figures["edges crossed"]), sum(figures["stops at an edge"])
        assert met == ((1, 0) if number < 14 else (0, 1))


@pytest.mark.parametrize("style", ["arrow", "@", "trail"])
def test_a_log_of_moves_alone_is_right_with_or_without_a_trail(style):
    notes = read(Problem("", EXAMPLE)).given
    walk, frames = PUZZLE.rules(Setup(notes, {}, 2)), [notes.board]
    while not walk.is_over():
        before = walk.tile
        walk.advance()
        if walk.tile != before:
            ground = frames[-1] if style == "trail" else notes.board
            frames.append(
                ground.painted([(walk.tile, "@" if style == "@" else ARROW[walk.heading])])
            )
    assert verdict_on("2022-22", EXAMPLE, 2, frames[1:]).difference is None
    assert verdict_on("2022-22", EXAMPLE, 1, frames[1:]).difference is not None
