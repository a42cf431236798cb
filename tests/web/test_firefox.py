import shutil

import pytest
from playwright.sync_api import expect

import gridscope
from tests.support.inputs import full_size
from tests.support.page import App

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PASTE = (
    "(box, text) => { box.select(); box.focus(); document.execCommand('insertText', false, text) }"
)


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_the_main_path(playwright, url):
    with playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX) as browser:
        app = App(browser.new_page(), url).open()
        for puzzle in ("2024-15", "2022-23"):
            text = full_size(puzzle)
            solution, state = gridscope.solve(text), gridscope.Run(text, 2).state(444)
            app["input"].evaluate(PASTE, text)  # Here `fill` would press a key for each character.
            app.expect_answers(solution.part1, solution.part2)
            app["part-2"].click()
            expect(app["step"]).not_to_have_value("0")
            app.go_to(444)
            expect(app["frame-text"]).to_have_text(state.text)
            assert len(app.picture().getcolors(9999)) > 2
        app["share"].click()
        friend = App(browser.new_page(), url).open(app["share-link"].input_value())
        expect(friend["frame-text"]).to_have_text(state.text)
        assert app.problems + friend.problems == []
