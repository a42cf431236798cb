import csv
import io
from itertools import count

import pytest
from playwright.sync_api import expect

import gridscope
from gridscope.puzzles.warehouse.samples import SNAGGED_BRANCH
from tests.support.inputs import ELVES, LARGER, SMALL, full_size


@pytest.mark.parametrize("puzzle", ["2024-15", "2022-23"])
def test_any_step_of_either_part(used_app, puzzle):
    app = used_app
    app.paste(full_size(puzzle))
    for part in (1, 2):
        run = gridscope.Run(full_size(puzzle), part)
        app[f"part-{part}"].click()
        for step in (run.last_step, 1, 500, 499, 0):
            app.go_to(step)
            expect(app["explanation"]).to_have_text(run.state(step).explanation)
            assert app["frame-text"].inner_text() == run.state(step).text
    app.go_to(10**7)
    app.expect_step(run.last_step)
    app["scrubber"].fill("321")
    expect(app["frame-text"]).to_have_text(run.state(321).text)


def test_playing_both_ways(used_app):
    app = used_app
    app.paste(SMALL)
    app.go_to(3)
    app["speed"].fill("1")
    app["play"].click()
    app.expect_step(15)
    expect(app["play"]).to_have_attribute("aria-label", "Play")
    app["rewind"].click()
    app.expect_step(0)
    app["speed"].fill("0")
    expect(app["speed-text"]).to_have_text("1/s")
    app["play"].click()
    expect(app["explanation"]).to_contain_text("Move 1")
    app["play"].click()
    expect(app["frame-text"]).not_to_be_empty()
    app["restart"].click()
    app.expect_step(0)


def test_the_default_speed_fits_a_run_into_a_minute(used_app):
    app = used_app
    app.paste(full_size("2024-15"))
    assert 20_000 / int(app["speed-text"].inner_text().removesuffix("/s")) < 60


def test_part_1_of_the_elves_halts_at_round_10(used_app):
    app = used_app
    app.paste(full_size("2022-23"))
    app.go_to(0)
    app["part-1"].click()
    app["speed"].fill("1")
    app["play"].click()
    expect(app["facts"]).to_contain_text(f"= {app['answer-1'].inner_text()}")
    app.expect_step(10)


def test_the_end_of_part_1_is_round_10_and_says_so(used_app):
    app = used_app
    app.paste(full_size("2022-23"))
    app["part-1"].click()
    app.go_to(11)
    expect(app["explanation"]).to_contain_text("Part 1 ended at round 10.")
    app.press("End")
    expect(app["explanation"]).to_contain_text(f"its answer is {app['answer-1'].inner_text()}.")
    app.expect_step(10)


@pytest.mark.parametrize("control", ["part-2", "scrubber", "event", "step", "step-tab", "speed"])
def test_the_keys_work_after_a_click_on_any_control(used_app, control):
    app = used_app
    app.paste(full_size("2024-15"))
    app["part-2"].click()
    app.go_to(100)
    app[control].click()
    app.press(*{"event": ["Escape"], "step": ["Enter"]}.get(control, []))
    start = int(app["step"].input_value())
    app.press("ArrowRight", "ArrowRight", "ArrowLeft")
    app.expect_step(start + 1)
    run = gridscope.Run(full_size("2024-15"), 2)
    push = next(step for step in count(start + 2) if run.state(step).figures["pushed"])
    app.press("n")
    app.expect_step(push)
    app.press("p")
    earlier = next(step for step in count(push - 1, -1) if run.state(step).figures["pushed"])
    app.expect_step(earlier)
    expect(app["event"]).to_have_value("Push")
    for label in ("Pause", "Play"):
        app.press("Space")
        expect(app["play"]).to_have_attribute("aria-label", label)
    assert int(app["step"].input_value()) >= earlier


def test_a_control_reached_by_tab_keeps_its_own_keys(used_app):
    app = used_app
    app.paste(SMALL)
    app.go_to(3)
    app["part-1"].click()
    app.press("Tab", "Space")
    expect(app["part-2"]).to_have_attribute("aria-pressed", "true")
    expect(app["play"]).to_have_attribute("aria-label", "Play")


def jump(app, event, button="next-event"):
    app["event"].select_option(event)
    app[button].click()


def test_events(used_app):
    app = used_app
    app.paste(SNAGGED_BRANCH)
    app["part-2"].click()
    app.go_to(0)
    for event, step in [("Push", 2), ("Blocked push", 8), ("The end", 10)]:
        jump(app, event)
        app.expect_step(step)
    jump(app, "Push of several boxes", "previous-event")
    app.expect_step(2)
    jump(app, "Largest push")
    expect(app["toast"]).to_contain_text("the only one")
    app.paste(LARGER)
    run = gridscope.Run(LARGER)
    pushes = [run.state(step).figures["pushed"] for step in range(701)]
    app.go_to(700)
    jump(app, "Largest push")
    app.expect_step(pushes.index(max(pushes)))
    app.paste(ELVES)
    app.go_to(0)
    jump(app, "Collision")
    expect(app["explanation"]).to_contain_text("2 collide over 1 cell")
    app.paste(full_size("2022-23"))
    app.go_to(0)
    jump(app, "Round 10")
    app.expect_step(10)


def test_charts_load_on_first_use_seek_and_export(app):
    app.paste(LARGER)
    app.go_to(0)
    assert not app.page.evaluate("performance.getEntries().some(e => /charts/.test(e.name))")
    app["toggle-charts"].click()
    plots = app.page.locator(".u-over")
    expect(plots).to_have_count(2)
    app.until("() => getComputedStyle(document.querySelector('.u-over')).position === 'absolute'")
    plots.first.click()
    expect(app["step"]).not_to_have_value("0")
    assert abs(int(app["step"].input_value()) - 350) < 4
    app["export"].click()
    rows = list(csv.reader(io.StringIO(app.download(app["save-csv"].click).decode())))
    assert rows[0] == ["move", "score", "pushed", "blocked"]
    assert (len(rows), rows[-1][:2]) == (702, ["700", "10092"])
