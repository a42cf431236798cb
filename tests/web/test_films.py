"""A program's run beside the right one, and films of puzzles that the page does not know."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

import gridscope
from tests.support.inputs import LARGER, generate_warehouse
from tests.support.solutions import ANT, ANT_INPUT, WAREHOUSE, WAREHOUSE_BUGS, solution
from tests.web.test_bugs import check, write

GRIDS = [gridscope.Run(LARGER).state(step).text for step in range(40)]


def pixels(app, canvas):
    app.next_frame()
    return app[canvas].evaluate("canvas => canvas.toDataURL()")


def test_my_run_beside_the_right_one_and_then_my_code_on_an_unknown_puzzle(app):
    app.paste(text := generate_warehouse(16, 3000))
    check(app, solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"]), "wrong")
    step = int(re.search(r"goes wrong at move (\d+)", app["verdict"].inner_text())[1])
    expect(app["twin-name"]).to_have_text("Yours")
    app.expect_step(step)
    expect(app["explanation"]).to_contain_text(f"Move {step}")
    expect(app["editor"].locator(".cm-ran", has_text="STEPS[move]")).to_be_visible()
    app["verdict"].locator("summary").click()
    expect(app["verdict"].locator("dt").get_by_text("robot", exact=True)).to_be_visible()
    assert pixels(app, "twin") != pixels(app, "board")
    app.go_to(0)
    assert pixels(app, "twin") == pixels(app, "board")

    app["follow-own"].click()
    expect(app["verdict"].get_by_text("Show both runs")).to_have_count(2)
    expect(app["verdict"].get_by_text("Show both runs").last).to_be_in_viewport()
    app.expect_solved(text)
    own_step = re.findall(r"goes wrong at move ([\d,]+)", app["verdict"].inner_text())[1]
    app.expect_step(own_step.replace(",", ""))

    app.paste(ANT_INPUT)
    expect(app["twin-pane"]).to_be_hidden()
    write(app, ANT)
    app["watch-code"].click()
    expect(app["film-variable"]).to_have_value("black")
    expect(app["last-step"]).to_have_text("of 400")
    app["film-variable"].select_option("ant")
    app.go_to(0)
    expect(app["explanation"]).to_contain_text("ant, in the loop at line 7")
    expect(app["input"]).to_have_value(ANT_INPUT)


def test_an_opened_log_plays_and_the_input_stays(used_app):
    app = used_app
    app.paste(LARGER)
    app.choose("file", "\n\n".join(GRIDS), "run.log")
    expect(app["film-title"]).to_have_text("run.log")
    app.go_to(17)
    expect(app["frame-text"]).to_have_text(GRIDS[17])
    app["export"].click()
    app["gif-last"].fill("2")
    assert app.download(app.page.get_by_text("Save GIF").click).startswith(b"GIF89a")
    app.press("Escape")
    app["close-film"].click()
    expect(app["last-step"]).to_have_text("of 700")
    app.expect_solved(LARGER)


@contextmanager
def served(folder, command, *words):
    arguments = [sys.executable, "-m", "gridscope", command, "--port", "0", "--no-browser", *words]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stdout if "http://" in line).split()[3]
        finally:
            server.terminate()


def test_the_commands_open_two_logs_at_their_difference_and_a_watched_program(visitor, tmp_path):
    spoilt = [*GRIDS[:25], GRIDS[25].replace(".", "O", 1), *GRIDS[26:]]
    files = {
        "a": "\n\n".join(GRIDS),
        "b": "\n\n".join(spoilt),
        "ant.py": ANT,
        "input.txt": ANT_INPUT,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with served(tmp_path, "play", "a", "b") as url:
        app = visitor("http://127.0.0.1:", service_workers="block").open(url)
        expect(app["film-note"]).to_contain_text("first differ at frame 25")
        app.expect_step(25)
        expect(app["twin-name"]).to_have_text("b")
    with served(tmp_path, "watch", "--", sys.executable, "ant.py") as url:
        expect(app.open(url)["film-loop"]).to_have_value("ant.py:7")
        expect(app["last-step"]).to_have_text("of 400")
