"""Logs and programs of a puzzle that Gridscope is not told of."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridscope
from gridscope.checking import sandbox
from gridscope.checking.logs import LogError
from gridscope.checking.program.trials import Request
from gridscope.checking.tracing.trace import read_trace
from gridscope.films import from_log
from gridscope.films.from_log import LogFilmer
from gridscope.films.from_program import WatchError, film_of, recording, shortfall
from gridscope.films.pairing import paired
from gridscope.films.screening import Screening
from gridscope.model.grid import Frame, Rect
from gridscope.model.reel import Reel
from gridscope.model.tasks import Done, finish, resume
from gridscope.model.timeline import Cursor
from tests.support.inputs import LARGER
from tests.support.solutions import ANT, ANT_INPUT

RUN = gridscope.Run(LARGER)
GRIDS = [RUN.state(step).text for step in range(30)]


def filmed(log, title="log"):
    filmer = LogFilmer(title)
    for start in range(0, len(log), 97):
        finish(filmer.feed(log[start : start + 97]))
    return finish(filmer.film())


def texts(film):
    shape = Screening(film).puzzle.shape
    return [shape.text_of(film.reel[index]) for index in range(len(film.reel))]


def each_row(style):
    return "\n\n".join("\n".join(map(style, grid.split())) for grid in GRIDS)


LOGS = {
    "blank lines": "\n\n".join(GRIDS),
    "headings": "".join(f"After move {n}:\n{grid}\n" for n, grid in enumerate(GRIDS)),
    "no gap": "\n".join(GRIDS),
    "cleared screens": "".join(f"\x1b[2J\x1b[H{grid}\n" for grid in GRIDS),
    "colours and CRLF": each_row(lambda row: f"\x1b[31m{row}\x1b[0m\r"),
    "spaced": each_row(" ".join),
    "lists": each_row(lambda row: str([*row])),
    "blank ground": each_row(lambda row: row.replace(".", " ")),
    "after much chatter": "Reading the input\n" * 4000 + "\n\n".join(GRIDS),
}


@pytest.mark.parametrize("style", LOGS)
def test_a_log_gives_its_grids_however_it_prints_them(style):
    assert texts(filmed(LOGS[style])) == GRIDS


def test_any_character_is_a_piece_and_is_written_back_as_itself():
    log = each_row(lambda row: row.replace("#", "█").replace("@", "☺"))
    assert "\n\n".join(texts(film := filmed(log))) == log
    assert len({piece.colour for piece in Screening(film).puzzle.look.pieces.values()}) == 3


def test_a_frame_marks_the_cells_that_changed():
    screening = Screening(filmed(LOGS["blank lines"]))
    moment = finish(Cursor(screening.timeline(1)).moment(1))
    assert screening.explain(1, moment).sentence == "Frame 1: 3 cells change."
    assert [mark.cell for mark in moment.marks(Rect(0, 0, 9, 9), 9)] == [(4, 2), (4, 3), (4, 4)]


def test_two_logs_are_lined_up_and_their_first_difference_is_found():
    other = [grid.replace("O", "o") for grid in GRIDS[1:]]
    one = filmed(LOGS["headings"], "one")
    assert finish(paired(one, filmed("\n\n".join(other)))).difference is None
    other[11] = other[11].replace(".", "o", 1)
    _, difference, summary = finish(paired(one, filmed("\n\n".join(other))))
    assert (difference.step, difference.distance()) == (12, 1)
    assert "one has one more grid at its start" in summary


def test_a_log_with_no_grid_or_too_many_is_refused(monkeypatch):
    with pytest.raises(LogError, match="no grid"):
        filmed("Part 1: 12\nPart 2: 40\n")
    monkeypatch.setattr(from_log, "_MOST_FRAMES", 20)
    with pytest.raises(LogError, match="limit of 20 grids"):
        filmed(LOGS["blank lines"])


@given(st.text(" .#O█1\n\n[],'\x1b|:", max_size=120), st.text(".#\n\n", max_size=40))
def test_any_text_gives_a_film_or_a_clear_refusal(log, other):
    try:
        films = filmed(log), filmed(other)
    except LogError:
        return
    screening = Screening(films[0])
    last = finish(Cursor(screening.timeline(1)).moment(len(films[0].reel) - 1))
    assert screening.explain(1, last).sentence
    assert finish(paired(*films)).summary


def test_a_reel_gives_back_each_frame_in_any_order():
    reel, frames = Reel(), [Frame.drawn(Rect(0, -n, 200, 300), [((n, 0), "#")]) for n in range(9)]
    for frame in frames:
        reel.add(frame)
    assert [reel[n] for n in (8, 0, 5, 4, 7)] == [frames[n] for n in (8, 0, 5, 4, 7)]
    assert reel.size < reel.cells / 50


def watched(code, text=ANT_INPUT, **wanted):
    search, execution = recording(text.encode(), 9, **wanted), None
    while not isinstance(step := resume(search, execution), Done):
        execution = None
        if isinstance(step, Request):
            program = sandbox.Program(code)
            execution = sandbox.run(program, sandbox.Setup(), text, 10**6, plan=step.plan)
    made = step.result
    return made, finish(
        film_of(finish(read_trace(made.whole)).loops[made.loop], made.variable, made.text)
    )


def test_a_program_is_filmed_the_way_round_that_its_input_lies():
    made, film = watched(ANT)
    assert (made.loop, made.variable, len(film.reel)) == ("solution.py:7", "black", 401)
    assert (
        film.reel[0].cropped().text()
        == Frame.of(ANT_INPUT.replace("%", "#").split()).cropped().text()
    )


def test_another_variable_can_be_chosen_and_a_wrong_name_lists_the_choices():
    assert watched(ANT, variable="ant")[1].reel[9].cells.count(b"#") == 1
    with pytest.raises(WatchError, match=r"black at solution\.py:7"):
        watched(ANT, loop="99")
    with pytest.raises(WatchError, match=r"(?s)No grid was seen.*ZeroDivisionError"):
        watched("1 / 0")


def test_a_crash_leaves_the_film_up_to_it():
    made, film = watched(
        ANT.replace("    ant += heading", "    ant += heading * (turn < 50 or 1 / 0)")
    )
    assert (len(film.reel), "ZeroDivisionError" in made.trouble) == (52, True)


def test_a_grid_that_starts_empty_is_preferred_to_the_counters_beside_it():
    made, film = watched(
        "lit = set()\nfor turn in range(60):\n    lit ^= {(turn % 5, turn % 4)}\n"
        "for y in range(30):\n    for x in range(30):\n        pass"
    )
    assert (made.variable, film.reel[20].cells) == ("lit", b"#" * 20)


def test_a_grid_of_a_million_cells_is_filmed_whole():
    made, film = watched(
        "floor = [[0] * 1000 for _ in range(1000)]\nfor x in range(5, 8):\n    floor[9][x] = 1"
    )
    assert (made.variable, film.reel[3].rect) == ("floor", Rect(0, 0, 1000, 1000))
    assert list(film.reel[3].find("1")) == [(9, 5), (9, 6), (9, 7)]


@pytest.mark.parametrize("flat", ["text", "text.replace('\\n', '')"])
def test_one_long_row_is_folded_as_the_input_is(flat):
    code = f"text = open('input.txt').read()\ncells = list({flat})\nfor n in range(3):\n    "
    film = watched(code + "cells[n] = '.'")[1]
    assert list(film.reel[3].find("%")) == [(0, 3), (1, 0), (2, 2)]


def test_a_slow_recording_skips_turns_or_is_cut_short_and_says_so(monkeypatch):
    def recorded():
        made, film = watched(ANT)
        return film.reel, shortfall(finish(read_trace(made.whole)).loops[made.loop])

    whole, note = recorded()
    assert note == ""
    monkeypatch.setattr("gridscope.films.from_program._EVERY_TURN_SECONDS", 0)
    reel, note = recorded()
    assert note == "After turn 0 it skips more and more turns."
    assert len(reel) <= 202
    assert set(reel[len(reel) - 1].find("#")) == set(whole[400].find("#"))
    monkeypatch.setattr("gridscope.films.from_program._THINNING_SECONDS", 1e-9)
    assert recorded()[1].endswith("It ends before the loop does, at the limits of a recording.")


def test_cells_that_lie_too_far_apart_are_refused_by_name():
    with pytest.raises(WatchError, match="stars spreads beyond the limit"):
        watched("for t in range(20):\n    stars = [(n * 900 + t, n * 900) for n in range(9)]")
