import pytest
from playwright.sync_api import expect

import gridscope
from gridscope.puzzles import CATALOGUE, ENTRIES
from gridscope.puzzles.elves.samples import solid
from gridscope.reader import MAX_TEXT
from tests.support.inputs import ELVES, LARGER, NO_INPUTS, SMALL, generate_warehouse, published

SELECTION = "box => box.value.slice(box.selectionStart, box.selectionEnd)"


@pytest.mark.skipif(not published(), reason=NO_INPUTS)
def test_every_published_input_shows_its_answers_and_plays(used_app):
    app = used_app
    for item in published():
        if item.name.startswith("real/") or ENTRIES[item.puzzle].is_showpiece:
            app.paste(item.text)
            expect(app["puzzle"]).to_contain_text(item.puzzle)
            for part, answer in enumerate((item.part1, item.part2), 1):
                assert answer is None or app[f"answer-{part}"].inner_text() == str(answer)
            expect(app["step"]).not_to_have_value("0")


def test_an_error_leads_to_its_place_and_leaves_no_old_answers(used_app):
    app = used_app
    app.paste(LARGER)
    broken = "Day 15 😀\n" + SMALL.replace("#......#", "#...x..#")
    app.paste(broken)
    expect(app["message"]).to_contain_text("Line 8, column 5: Stray 'x'")
    app.expect_answers("", "")
    expect(app["input"]).to_have_value(broken)
    assert app["input"].evaluate(SELECTION) == "x"
    app.page.keyboard.type(".")
    app.expect_answers(2028, 1751)
    expect(app["message"]).to_have_text("Line 1 was skipped as a title.")


def test_typing_is_not_interrupted_by_errors_on_the_way(app):
    app["input"].click()
    for character in ELVES:
        app.page.keyboard.type(character)
        app.page.wait_for_selector("#answer-2:not(:empty), #message:not(:empty)")
    app.expect_answers(25, 4)


def test_a_widened_map_has_only_part_2(used_app):
    app = used_app
    app.paste("######\n#@[].#\n######\n\n>")
    app.expect_answers("", 103)
    expect(app["part-1"]).to_be_disabled()


def test_files_chosen_or_dropped(used_app):
    app = used_app
    app.choose("file", "\ufeff" + ELVES.replace("\n", "\r\n"))
    app.expect_answers(25, 4)
    app.choose("file", LARGER.encode("utf-16"))
    app.expect_answers(10092, 9021)
    transfer = app.page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'x')); return t }",
        SMALL,
    )
    app["board"].dispatch_event("drop", {"dataTransfer": transfer})
    app.expect_answers(2028, 1751)
    for data, cause in [(b"\xff#\0", "not UTF-8"), (b"#" * (MAX_TEXT + 1), "limit of 4 MB")]:
        app.choose("file", data)
        expect(app["message"]).to_contain_text(cause)
        app.expect_answers("", "")
        expect(app["input"]).to_have_value(SMALL)
    app["solve-again"].click()
    app.expect_answers(2028, 1751)


def test_samples_do_not_cost_the_users_input(app):
    app.paste(LARGER)
    for entry in CATALOGUE:
        for index, sample in enumerate(entry.load().samples[: None if entry.is_showpiece else 2]):
            app["sample"].select_option(f"sample.{entry.id}.{index}")
            expect(app["input"]).to_have_value(sample.make())
            expect(app["puzzle"]).to_contain_text(entry.id)
    app.reload()["my-input"].click()
    app.expect_answers(10092, 9021)


def test_copying(visitor):
    app = visitor().open()
    app.paste(ELVES)
    app.go_to(0)
    for button, text in [("copy-1", "25"), ("copy-2", "4"), ("copy-frame", "##\n#.\n..\n##\n")]:
        app[button].click()
        app.until("async text => await navigator.clipboard.readText() === text", text)


def test_a_huge_paste_is_kept_out_of_the_box_until_asked_for(visitor):
    app = visitor().open()
    text = "@O.\n\n" + (">" * 1000 + "\n") * 200
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app["input"].press("ControlOrMeta+a")
    app["input"].press("ControlOrMeta+v")
    app.expect_answers(2, 4)
    expect(app["input"]).to_have_value("")
    app["reveal"].click()
    expect(app["input"]).to_have_value(text)
    app.choose("file", text + "x")
    expect(app["message"]).to_contain_text("Line 203, column 1")
    assert app["input"].evaluate(SELECTION) == "x"


def test_a_run_cut_short_by_the_next_input_is_freed_at_once(visitor):
    app = visitor()
    app.lend_python()
    app.open()
    python = "code => python.runPython(code)"
    app.page.evaluate(python, "import gc; gc.collect(); gc.disable()")
    app.choose("file", generate_warehouse(200, 1_000_000))
    expect(app["scrubber"]).to_have_attribute("max", "1000000")
    app.paste(ELVES)
    app.expect_answers(25, 4)
    runs = "sum(type(thing).__name__ == 'Solved' for thing in gc.get_objects())"
    assert app.page.evaluate(python, runs) == 1


def test_long_work_goes_on_in_a_tab_that_gets_no_frames(app):
    text = solid(120, 120)
    solved = gridscope.solve(text)
    app.page.evaluate("window.requestAnimationFrame = () => 0")
    app.choose("file", text)
    app.expect_answers(solved.part1, solved.part2)


def test_long_work_shows_progress_and_gives_way(used_app):
    app = used_app
    app.choose("file", solid(500, 500))
    expect(app["solve-meter"]).to_contain_text("Round")
    app.expect_answers("", "")
    expect(app["play"]).to_be_disabled()
    app["solve-meter"].get_by_role("button").click()
    expect(app["message"]).to_contain_text("cancelled")
    app["solve-again"].click()
    expect(app["solve-meter"]).to_be_visible()
    app.paste(ELVES)
    app.expect_answers(25, 4)
    expect(app["solve-meter"]).to_be_hidden()
