import pytest
from playwright.sync_api import expect

from gridscope.site.assemble import MODULES
from tests.support.inputs import ELVES, LARGER, SMALL
from tests.support.page import PHONE
from tests.support.solutions import WAREHOUSE, WAREHOUSE_BUGS, solution


def test_the_keyboard_reaches_the_run_and_the_board(app):
    app.paste(SMALL)
    app.go_to(0)
    press = app.page.keyboard.press
    for key, step in [("ArrowRight", 1), ("n", 4), ("End", 15), ("ArrowLeft", 14), ("Home", 0)]:
        press(key)
        app.expect_step(step)
    press("Space")
    expect(app["play"]).to_have_attribute("aria-label", "Pause")
    press("Space")
    size = app.view()[2]
    press("-")
    assert app.view()[2] < size
    app["edit-tab"].press("Enter")
    app["tools"].get_by_text("Wall").press("Enter")
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "Enter"):
        press(key)
    expect(app["readout"]).to_have_text("row 4, column 5: wall")
    press("u")
    expect(app["input"]).to_have_value(SMALL)
    app["edit-tab"].press("ArrowLeft")
    expect(app["step-panel"]).to_be_visible()
    press("?")
    expect(app["help-dialog"]).to_contain_text("Play backwards")
    expect(app["help-dialog"]).to_contain_text("paste it anywhere on this page")


def test_translation_leaves_grids_alone(app):
    for name in ("input", "frame-text", "context", "counterexample", "log", "editor"):
        assert app[name].evaluate("element => element.translate") is False


@pytest.mark.parametrize(
    ("size", "scheme"), [((1440, 900), "light"), ((390, 844), "dark")], ids=["desktop", "phone"]
)
def test_axe_finds_nothing_serious_and_nothing_overflows(visitor, scheme, size):
    app = visitor(color_scheme=scheme, viewport={"width": size[0], "height": size[1]}).open()
    app.page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))

    def audit():
        violations = app.page.evaluate("axe.run({ preload: false })")["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert [(v["id"], [node["target"] for node in v["nodes"]]) for v in serious] == []
        assert app.page.evaluate("document.documentElement.scrollWidth") == size[0]

    app.paste("#x\n##")
    audit()
    app.paste(ELVES)
    app.go_to(1)
    app.page.mouse.click(*app.point(2, 2))
    for button in ("toggle-charts", "share"):
        app[button].click()
    expect(app.page.locator(".u-legend")).to_be_visible()
    audit()
    app.paste(LARGER)
    app["edit-tab"].click()
    app["tools"].get_by_text("Steer").click()
    audit()
    app["check-tab"].click()
    app["code"].fill(solution(WAREHOUSE, bug=WAREHOUSE_BUGS["follows one half"]))
    app["run-code"].click()
    expect(app["counterexample"]).to_be_visible()
    audit()
    app["answer-tab"].click()
    app["my-answer"].fill("5")
    app["my-answer"].press("Enter")
    app["diagnosis"].locator("summary").first.click()
    audit()
    for dialog in ("help", "export", "recent"):
        app[dialog].click()
        audit()
        app.page.keyboard.press("Escape")


def test_wide_type_on_the_narrowest_phone_does_not_overflow(visitor):
    app = visitor(viewport={"width": 320, "height": 640}).open()
    app.page.evaluate("document.documentElement.style.setProperty('--sans', 'monospace')")
    for text in (ELVES, LARGER):
        app.paste(text)
        app.go_to(1)
        for tab in ("step-tab", "edit-tab", "check-tab"):
            app[tab].click()
            assert app.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_phone_shows_the_whole_name_of_the_puzzle(visitor):
    app = visitor(viewport={"width": 360, "height": 740}).open()
    app.paste(LARGER)
    expect(app["puzzle"]).to_have_text("Warehouse · 2024-15")
    assert app["puzzle"].evaluate("name => name.scrollWidth - name.clientWidth") == 0
    expect(app["input"]).to_have_accessible_name("Input")


@pytest.mark.parametrize("size", [(1024, 640), (900, 560)])
def test_the_controls_stay_in_reach_with_the_charts_open(visitor, size):
    app = visitor(viewport={"width": size[0], "height": size[1]}).open()
    app["toggle-charts"].click()
    expect(app.page.locator(".u-over")).to_have_count(2)
    for name in ("play", "scrubber", "speed", "next-event"):
        expect(app[name]).to_be_in_viewport(ratio=1)


def test_on_a_phone_what_a_tap_shows_is_in_view(visitor):
    app = visitor(**PHONE).open()
    app.paste(ELVES)
    app.go_to(1)
    app.page.evaluate("scrollTo(0, 0)")
    app.page.touchscreen.tap(*app.point(2, 2))
    for name in ("reasons", "board"):
        expect(app[name]).to_be_in_viewport(ratio=0.99)

    app.paste(LARGER)
    app["edit-tab"].tap()
    app["tools"].get_by_text("Steer").tap()
    for name in ("pad", "board"):
        expect(app[name]).to_be_in_viewport(ratio=0.99)
    board = app["board"].bounding_box()
    assert app["pad"].bounding_box()["y"] >= board["y"] + board["height"]
    heights = "controls => controls.map(control => control.offsetHeight).filter(Boolean)"
    assert min(app.page.locator("button, .button, select").evaluate_all(heights)) >= 44

    app["check-tab"].tap()
    app["log-tab"].tap()
    app["log"].fill(LARGER.replace("O", ".", 1))
    app["compare"].tap()
    app["comparison"].get_by_text("Show on the board").tap()
    expect(app["board"]).to_be_in_viewport(ratio=0.99)
