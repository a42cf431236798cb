import json

import pytest
from playwright.sync_api import expect

import gridscope
from tests.support.inputs import ELVES, LARGER, SMALL, full_size
from tests.test_links import FROZEN_V1, bomb

FROZEN_INPUT_V1 = r'{"version": 1, "own": "##\n#.\n", "shown": "@O.\n\n>\n"}'
FROZEN_CODE_V1 = r'{"version": 1, "code": "print(7)\n", "helpers": {"utils.py": "x = 1\n"}}'


def test_a_link_carries_input_part_and_step_and_spares_the_visitors_own(visitor):
    sender, text = visitor().open(), full_size("2024-15")
    sender.paste(text)
    sender["part-2"].click()
    sender.go_to(1234)
    sender["share"].click()
    link = sender["share-link"].input_value()
    assert link.startswith(sender.url + "#v1.")

    friend = visitor().open()
    friend.paste(ELVES)
    for arrive in (lambda: friend.open(link), friend.reload):
        arrive()
        expect(friend["frame-text"]).to_have_text(gridscope.Run(text, 2).state(1234).text)
    friend.open().expect_answers(25, 4)
    friend.open(link)
    friend.paste(SMALL)
    friend.reload().expect_answers(2028, 1751)


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [(FROZEN_V1[:-5], "damaged"), (bomb(1200), "too large")],
    ids=["cut", "gigabyte"],
)
def test_a_bad_link_says_so_and_costs_nothing(app, fragment, cause):
    app.paste(LARGER)
    app.page.goto("about:blank")
    app.open(f"{app.url}#{fragment}")
    expect(app["message"]).to_contain_text(cause)
    app["solve-again"].click()
    app.expect_answers(10092, 9021)


def test_the_input_survives_a_reload_until_forgotten(app):
    app.paste(LARGER)
    app.reload().expect_answers(10092, 9021)
    app["forget"].click()
    expect(app["input"]).to_have_value("")
    assert app.page.evaluate("localStorage.length") == 0


def test_what_version_1_stored_still_opens(visitor):
    app = visitor()
    stored = json.dumps({"gridscope.input": FROZEN_INPUT_V1, "gridscope.code": FROZEN_CODE_V1})
    app.page.add_init_script(f"Object.assign(localStorage, {stored})")
    app.open().expect_answers(2, 2)
    app["go-back"].click()
    expect(app["input"]).to_have_value("##\n#.\n")
    app["check-tab"].click()
    expect(app["code"]).to_have_text("print(7)")
    expect(app["helpers"]).to_contain_text("utils.py")


@pytest.mark.parametrize(
    "sabotage",
    [
        """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
            Object.defineProperty(window, name, {
                get() { throw new DOMException("", "SecurityError") },
            })""",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_storage_trouble_breaks_nothing(visitor, sabotage):
    app = visitor()
    app.page.add_init_script(sabotage)
    app.open().paste(LARGER)
    app.expect_answers(10092, 9021)
    expect(app["not-kept"]).to_be_visible()
