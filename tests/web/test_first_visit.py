"""A newcomer's first minute, with real keys and the real clipboard, in Chromium and Firefox."""

import pytest
from playwright.sync_api import expect

import gridscope
from tests.support.inputs import full_size
from tests.support.page import PHONE

PUZZLES = ("2024-15", "2022-23")


def expect_own_run(app, text):
    app.expect_solved(text)
    expect(app["input"]).to_have_value(text.replace("\r", ""))
    expect(app["answers"]).not_to_contain_text("Sample")
    expect(app["step"]).not_to_have_value("0")


def test_the_first_screen_invites_a_paste_and_labels_its_sample(newcomer):
    app = newcomer().open()
    expect(app["input"]).to_have_value("")
    assert app["input"].get_attribute("placeholder").startswith("Paste your puzzle input")
    expect(app["step"]).not_to_have_value("0")
    expect(app["answers"].locator("h2")).to_have_text(["Part 1 Sample", "Part 2 Sample"])
    expect(app["whose-run"]).to_have_text("Sample")
    assert app.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("click", [True, False], ids=["click and paste", "paste alone"])
def test_each_paste_replaces_what_is_on_show(newcomer, click):
    app = newcomer().open()
    for puzzle in (*PUZZLES, *PUZZLES[::-1], PUZZLES[0]):  # so each is also pasted twice
        if click:
            app["input"].click()
        app.paste_at_caret(full_size(puzzle))
        expect_own_run(app, full_size(puzzle))
    assert app.recent_titles() == ["Your pasted input"] * 2


@pytest.mark.parametrize(("puzzle", "click"), list(zip(PUZZLES, (True, False), strict=True)))
def test_pastes_while_python_loads(newcomer, slow_host, puzzle, click):
    app = newcomer(slow_host.url)
    app.page.goto(app.url, wait_until="domcontentloaded")
    if click:
        app["input"].click()
    for text in ("#.\n##\n", full_size(puzzle), full_size(puzzle)):
        app.paste_at_caret(text)
    expect(app["loading-bar"]).to_be_visible()
    app.until("() => document.getElementById('loading-bar').value > 0")
    slow_host.release()
    expect_own_run(app.wait(), full_size(puzzle))
    assert len(app.recent_titles()) == 2


def test_watching_seeking_and_sharing(newcomer):
    app = newcomer().open()
    for puzzle in PUZZLES:
        state = gridscope.Run(full_size(puzzle), 2).state(444)
        app.paste(full_size(puzzle))
        app["part-2"].click()
        app.press("Space")
        expect(app["play"]).to_have_attribute("aria-label", "Play")
        app.go_to(444)
        expect(app["frame-text"]).to_have_text(state.text)
        assert len(app.picture().getcolors(9999)) > 2
    app["share"].click()
    friend = newcomer().open(app["share-link"].input_value())
    expect(friend["frame-text"]).to_have_text(state.text)


@pytest.mark.parametrize("way", ["paste", "button", "keyboard's suggestion"])
def test_on_a_phone_the_answers_and_the_run_are_in_view(visitor, way):
    app = visitor(**PHONE).open()
    for text in map(full_size, PUZZLES):
        app.copy(text)
        app["paste" if way == "button" else "input"].tap()
        if way == "paste":
            app.press("ControlOrMeta+v")
        elif way != "button":
            app.page.keyboard.insert_text(text)
        expect_own_run(app, text)
        for name in ("answers", "board"):
            expect(app[name]).to_be_in_viewport(ratio=0.99)


def test_a_piece_is_inserted_and_a_paste_into_another_field_stays_there(newcomer):
    app, rows = newcomer().open(), full_size("2022-23").split()
    head, tail = "\n".join(rows[:60]) + "\n", "\n".join(rows[60:])
    app.paste(head)
    expect(app["message"]).to_contain_text("60 rows")
    app["input"].click()
    app.press("ControlOrMeta+End")
    app.paste_at_caret(tail)
    app.expect_solved(head + tail)
    expect(app["message"]).to_be_empty()
    app["check-tab"].click()
    app["code"].click()
    app.paste_at_caret("#.\n.#")
    expect(app["code"]).to_have_text("#..#")
    app["log-tab"].click()
    app["log"].click()
    app.paste_at_caret(head)
    expect(app["log"]).to_have_value(head)
    expect(app["input"]).to_have_value(head + tail)
