"""The whole catalogue in the page: the gallery, the choice of puzzle, parameters and cycles."""

from playwright.sync_api import expect

import gridscope
from gridscope.puzzles import CATALOGUE, ENTRIES
from tests.support.inputs import LARGER, full_size
from tests.support.page import PHONE

ON_ONE_LINE = """all => all.every(
    each => each.offsetHeight < 2 * parseFloat(getComputedStyle(each).lineHeight))"""


def example(puzzle):
    return ENTRIES[puzzle].load().examples[0].make()


def test_the_gallery_shows_before_python_and_a_click_plays_that_puzzle(visitor, slow_host):
    app = visitor(slow_host.url)
    app.page.goto(app.url, wait_until="domcontentloaded")
    cards = app["gallery"].get_by_role("link")
    expect(cards).to_have_count(len(CATALOGUE))
    app.until("() => [...document.querySelectorAll('#gallery img')].every(i => i.naturalWidth)")
    cards.filter(has_text="2021-25").click()
    slow_host.release()
    expect(app.wait()["puzzle"]).to_contain_text("2021-25")
    expect(app["step"]).not_to_have_value("0")
    cards.filter(has_text="2024-14").click()
    expect(app["puzzle"]).to_contain_text("2024-14")
    assert app.page.url.endswith("#2024-14")
    app.page.go_back()
    expect(app["puzzle"]).to_contain_text("2021-25")
    app.paste(LARGER)
    expect(app["gallery"]).to_be_hidden()
    assert "#" not in app.page.url
    expect(app.reload()["gallery"]).to_be_hidden()
    app["puzzles"].click()
    expect(app["gallery"]).to_be_visible()


def test_every_puzzle_is_solved_drawn_and_explained(used_app):
    app = used_app
    for entry in CATALOGUE:
        run = gridscope.Run(text := full_size(entry.id), puzzle=entry.id)
        app.paste(text)
        expect(app["puzzle"]).to_contain_text(entry.id)
        expect(app["answer-1"]).to_have_text(str(run.answer))
        expect(app["message"]).to_be_empty()
        app["part-1"].click()
        app.go_to(step := min(3, run.last_step))
        expect(app["explanation"]).to_have_text(run.state(step).explanation)
        assert len(app.picture().getcolors(1 << 20)) > 2
        assert app["answers"].locator("output").evaluate_all(ON_ONE_LINE), entry.id


def test_the_chosen_puzzle_outlasts_edits_reloads_and_links(visitor):
    app = visitor().open()
    app.paste("#..#\n.O..\n#..#")
    expect(app["message"]).to_contain_text("Stray 'O'")
    app["puzzle-choice"].select_option("2023-14")
    app.expect_answers(3, 1)
    app["edit-tab"].click()
    app["tools"].get_by_text("Erase").click()
    app.page.mouse.click(*app.point(1, 1))
    app.expect_answers(0, 0)  # Without its rock it would pass for elves.
    app.reload().expect_answers(0, 0)
    app["share"].click()
    expect(visitor().open(app["share-link"].input_value())["puzzle"]).to_contain_text("2023-14")


def test_parameters_are_shown_changed_and_shared(visitor):
    app, text = visitor(**PHONE).open(), example("2024-14")
    app.paste(text)
    app.expect_answers(12, None)
    expect(app["message"]).to_contain_text("width=11 and height=7")
    app["params"].get_by_label("width").fill("5")
    app.press("Enter")
    expect(app["message"]).to_contain_text("Line 2, column 1: This robot starts outside")
    app["params"].get_by_label("width").fill("13")
    app.press("Enter")
    answer = gridscope.solve(text, params={"width": 13, "height": 7}).part1
    app.expect_answers(answer, None)
    app["share"].click()
    visitor().open(app["share-link"].input_value()).expect_answers(answer, None)


def test_playback_leaps_over_a_cycle_and_any_step_can_be_entered(used_app):
    app = used_app
    run = gridscope.Run(text := example("2023-14"), part=2)
    app.paste(text)
    app["speed"].fill("1")
    app.expect_step(4_000_000_000)
    expect(app["explanation"]).to_contain_text("its answer is 64")
    app.go_to(1_234_567_890)
    expect(app["frame-text"]).to_have_text(run.state(1_234_567_890).text)
    expect(app["facts"]).to_contain_text("28 tilts")


def test_a_place_is_diagnosed_and_a_cart_tells_its_reasons(app):
    app.paste(example("2018-13"))
    app.expect_answers("7,3", None)
    app.go_to(1)
    app.page.mouse.click(*app.point(4, 9))
    expect(app["reasons"]).to_contain_text("At this crossing it turns left")
    app.press("ArrowRight")
    expect(app["readout"]).to_be_visible()
    expect(app["reasons"]).to_have_text("It moves to row 4, column 10.")
    app["check-tab"].click()
    app["answer-tab"].click()
    app["my-answer"].fill("(3, 7)")
    app.press("Enter")
    expect(app["diagnosis"]).to_contain_text("row-first")
