from functools import cache
from itertools import islice

import pytest

from gridscope.checking.compare import judge_for
from gridscope.checking.logs import LogError
from gridscope.model.tasks import finish
from tests.support import inputs, reference
from tests.support.inputs import generate_elves, generate_warehouse
from tests.support.solving import solving

HOUSE, CROWD = generate_warehouse(14, 400), generate_elves(16)
MOVES = "".join(HOUSE.split("\n\n")[1].split())


@cache
def solved(text):
    return finish(solving(text))


def compare(text, log, part=2):
    judge = judge_for(solved(text), part)
    for start in range(0, len(log), 777):
        if not judge.done:
            finish(judge.feed(log[start : start + 777]))
    return finish(judge.result())


def first_difference(text, log, part=2):
    difference = compare(text, log, part).difference
    return difference and difference.step


@cache
def _house_frames(part):
    return [reference.warehouse_text(grid) for grid in reference.warehouse_states(HOUSE, part)]


def house_frames(part=2):
    return list(_house_frames(part))


def crowd_frames():
    return [reference.elf_text(elves) for elves in islice(reference.elf_states(CROWD), 61)]


def spoiled(frames, step):
    """From a step on, one box or elf is missing."""
    glyphs = "[]" if "[" in frames[0] else "#"
    middle = len(frames[0]) // 2
    gone = [f[:middle] + f[middle:].replace(glyphs, "." * len(glyphs), 1) for f in frames[step:]]
    return frames[:step] + gone


def each(form, start=0):
    return lambda frames: "".join(form(n, frame) for n, frame in enumerate(frames) if n >= start)


def with_stale_robot(frame):
    start, frame = house_frames()[0].index("@"), frame.replace("@", ".")
    return frame[:start] + frame[start].replace(".", "@") + frame[start + 1 :]


def indented(frame):
    return "    " + frame.replace("\n", "\n    ")


ANY_PUZZLE = {
    "blank lines": each(lambda n, f: f"{f}\n\n"),
    "from step 1": each(lambda n, f: f"{f}\n\n", 1),
    "dashes": each(lambda n, f: f"{f}\n-----\n"),
    "end of round": each(lambda n, f: f"== End of Round {n} ==\n{f}\n\n", 1),
    "counted from 0": each(lambda n, f: f"Step {n - 1}\n{f}\n", 1),
    "bare numbers": each(lambda n, f: f"{n}\n{f}\n"),
    "numbers below": each(lambda n, f: f"{f}\nstep {n}\n\n"),
    "numbers that are not steps": each(lambda n, f: f"{f}\n{n * 7 % 13}\n\n"),
    "windows": each(lambda n, f: f"{f}\n\n".replace("\n", "\r\n")),
    "indented": each(lambda n, f: f"{indented(f)}\n\n"),
    "coloured": each(lambda n, f: f"\x1b[2J{f}\n\n".replace("#", "\x1b[31m#\x1b[0m")),
    "spaced": each(lambda n, f: "\n".join(map(" ".join, f.split())) + "\n\n"),
    "lists": each(lambda n, f: "\n".join(str(list(row)) for row in f.split()) + "\n\n"),
    "floor as spaces": each(lambda n, f: f"{f}\n\n".replace(".", " ")),
    "other glyphs": each(lambda n, f: f"{f}\n\n".translate(str.maketrans("#.[]@", "█,()R"))),
    "row labels": each(
        lambda n, f: "".join(f"{r:3} {row}\n" for r, row in enumerate(f.split())) + "\n"
    ),
    "no gap": each(lambda n, f: f"{f}\n"),
    "every fifth": each(lambda n, f: f"{f}\n\n" * (n % 5 == 0)),
    "some, numbered": each(lambda n, f: f"Round {n}:\n{f}\n" * (n in (3, 4, 17, 35, 50))),
}
HOUSE_ONLY = {
    "thin right wall": each(lambda n, f: f"{f}\n\n".replace("#\n", "\n")),
    "two kinds of floor": each(lambda n, f: f"{f}\n\n".replace(".", " ", 150 - n % 9)),
    "move headers": each(
        lambda n, f: f"{f'Move {MOVES[n - 1]}' if n else 'Initial state'}:\n{f}\n\n"
    ),
    "bare moves": each(lambda n, f: f"{MOVES[n - 1]}\n{f}\n", 1),
    "no robot": each(lambda n, f: f"{f}\n\n".replace("@", ".")),
    "robot left at the start": each(lambda n, f: f"{with_stale_robot(f)}\n\n"),
    "robot as an arrow": each(lambda n, f: f"{f}\n\n".replace("@", MOVES[n - 1])),
}


@pytest.mark.parametrize("form", ANY_PUZZLE | HOUSE_ONLY)
def test_warehouse_logs(form):
    write = (ANY_PUZZLE | HOUSE_ONLY)[form]
    assert first_difference(HOUSE, write(house_frames())) is None
    assert first_difference(HOUSE, write(spoiled(house_frames(), 35))) == 35


@pytest.mark.parametrize("form", ANY_PUZZLE)
def test_elf_logs(form):
    assert first_difference(CROWD, ANY_PUZZLE[form](crowd_frames())) is None
    assert first_difference(CROWD, ANY_PUZZLE[form](spoiled(crowd_frames(), 35))) == 35


@pytest.mark.parametrize("form", ["blank lines", "from step 1", "end of round", "counted from 0"])
@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_fault_in_the_first_steps(form, step):
    assert first_difference(CROWD, ANY_PUZZLE[form](spoiled(crowd_frames(), step))) == step
    assert first_difference(HOUSE, ANY_PUZZLE[form](spoiled(house_frames(), step))) == step


def test_the_differing_cells_are_marked():
    frames = house_frames()
    difference = compare(HOUSE, "\n\n".join(spoiled(frames, 35))).difference
    assert [difference.expected.at(cell) for cell in difference.cells()] == ["[", "]"]


def test_a_move_that_was_wrongly_refused_is_not_taken_for_a_repeat():
    frames = house_frames()
    step = next(n for n in range(100, 400) if frames[n] != frames[n - 1])
    frames[step] = frames[step - 1]
    assert first_difference(HOUSE, "\n\n".join(frames)) == step
    assert first_difference(HOUSE, "\n\n".join(frames[: step + 30])) == step


def test_only_the_moves_that_push():
    frames = house_frames()
    boxes = [frame.replace("@", ".") for frame in frames]
    pushes = [n for n in range(1, 401) if boxes[n] != boxes[n - 1]]
    assert first_difference(HOUSE, "\n\n".join(frames[n] for n in pushes)) is None
    frames = spoiled(frames, pushes[9])
    assert first_difference(HOUSE, "\n\n".join(frames[n] for n in pushes)) == pushes[9]


def test_first_and_last_frames_alone():
    frames = house_frames()
    assert first_difference(HOUSE, f"{frames[0]}\n\n{frames[-1]}") is None
    found = compare(HOUSE, f"{frames[0]}\n\n{spoiled(frames, 9)[-1]}")
    assert found.difference.step > 390
    assert "does not say which step" in found.summary


def test_both_parts_in_one_log():
    log = "\n\n".join(house_frames(1) + spoiled(house_frames(2), 35))
    assert (first_difference(HOUSE, log, 1), first_difference(HOUSE, log, 2)) == (None, 35)
    assert first_difference(CROWD, "\n\n".join(crowd_frames()[:11] + crowd_frames())) is None


@pytest.mark.parametrize(
    ("text", "log", "cause"),
    [
        (HOUSE, "Part 1: 12\n", "no grid"),
        (HOUSE, house_frames(1)[0], "size of part 1"),
        (HOUSE, inputs.SMALL, "another input"),
        (CROWD, generate_elves(16, seed=5), "another input"),
        (CROWD, "#\0.\0", "not UTF-8"),
    ],
    ids=range(5),
)
def test_a_log_that_cannot_be_lined_up_says_why(text, log, cause):
    with pytest.raises(LogError, match=cause):
        compare(text, log)


@pytest.mark.parametrize("step", [1, 2])
def test_a_number_printed_at_the_top_of_the_loop(step):
    log = each(lambda n, f: f"Round {n + 1}\n{f}\n\n")(spoiled(crowd_frames(), step))
    assert f"It is round {step}," in compare(CROWD, log).summary


@pytest.mark.parametrize(("text", "frames"), [(HOUSE, house_frames), (CROWD, crowd_frames)])
def test_a_last_frame_that_is_cut_short_is_set_aside(text, frames):
    *whole, last = frames()[:9]
    found = compare(text, "\n\n".join([*whole, last[: len(last) // 3]]))
    assert found.difference is None
    assert "cut short" in found.summary


def test_a_lone_frame_is_tried_as_the_last_step():
    assert first_difference(HOUSE, house_frames()[-1]) is None
    assert first_difference(HOUSE, spoiled(house_frames(), 9)[-1]) == 400


def test_a_sparse_log_gives_the_range():
    log = each(lambda n, f: f"Round {n}\n{f}\n" * (n % 20 == 0))(spoiled(crowd_frames(), 35))
    assert "rounds 21 to 40" in compare(CROWD, log).summary


def test_a_window_that_elves_leave():
    def window(elves):
        rows = ("".join(".#"[(r, c) in elves] for c in range(-1, 17)) for r in range(-1, 17))
        return "\n".join(rows)

    frames = [window(elves) for elves in islice(reference.elf_states(CROWD), 30)]
    found = compare(CROWD, "\n\n".join(frames))
    assert found.difference is None
    assert "left the window" in found.summary
    frames = spoiled(frames, 20)
    difference = compare(CROWD, "\n\n".join(frames)).difference
    assert (difference.step, difference.theirs.text()) == (20, frames[20])


def test_axes_through_the_grid():
    def with_axes(_, frame):
        first, *rows = (f"{row[:2]}|{row[2:]}" for row in frame.split())
        return "\n".join([first, "--+".ljust(len(first), "-"), *rows, "", ""])

    assert first_difference(CROWD, each(with_axes)(crowd_frames())) is None
    assert first_difference(CROWD, each(with_axes)(spoiled(crowd_frames(), 35))) == 35
