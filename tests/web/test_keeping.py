import json
from random import Random

import pytest
from playwright.sync_api import expect

import gridscope
from gridscope.keeping import links
from gridscope.model.problem import Problem
from tests.support.inputs import ELVES, LARGER, SMALL, full_size, generate_warehouse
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
    assert link.startswith(sender.url + "#v2.")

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
    expect(app["whose-1"]).to_have_text("Sample")
    assert app.page.evaluate("localStorage.length") == 0


def test_what_version_1_stored_still_opens(visitor):
    app = visitor()
    stored = json.dumps({"gridscope.input": FROZEN_INPUT_V1, "gridscope.code": FROZEN_CODE_V1})
    app.page.add_init_script(f"Object.assign(localStorage, {stored})")
    app.open().expect_answers(2, 2)
    app.reload()["my-input"].click()
    expect(app["input"]).to_have_value("##\n#.\n")
    assert app.recent_titles() == ["An edited copy of an earlier input", "Your pasted input"]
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
    app["sample"].select_option(label="Small worked example")
    app["my-input"].click()
    app.expect_answers(10092, 9021)


def link_to(app, text):
    return f"{app.url}#{links.encode(links.Link(Problem('', text), 1, 0))}"


def type_at_the_end(app, keys):
    app["input"].click()
    app.press("ControlOrMeta+End")
    app.page.keyboard.type(keys)


def steer(app):
    app["edit-tab"].click()
    app["tools"].get_by_text("Steer").click()
    app.press("ArrowUp")
    expect(app["whose-1"]).to_have_text("Edited")


def open_an_example(app):
    app["check-tab"].click()
    app["answer-tab"].click()
    app["my-answer"].fill("5")
    app.press("Enter")
    app["diagnosis"].locator("summary").first.click()
    app["diagnosis"].get_by_text("Open on the board").first.click()


DETOURS = {
    "none": lambda app: None,
    "sample": lambda app: app["sample"].select_option(label="Small worked example"),
    "link": lambda app: app.open(link_to(app, SMALL)),
    "steered": steer,
    "example": open_an_example,
}


@pytest.mark.parametrize("detour", DETOURS)
def test_a_keystroke_makes_a_copy_and_spares_the_users_input(app, detour):
    app.paste(LARGER)
    DETOURS[detour](app)
    if detour != "none":
        expect(app["input"]).not_to_have_value(LARGER)
    edited = app["input"].input_value() + "<>"
    type_at_the_end(app, "<>")
    app.expect_solved(edited)
    expect(app["input"]).to_have_value(edited)
    expect(app.reload()["input"]).to_have_value(edited)
    app["my-input"].click()
    expect(app["input"]).to_have_value(LARGER)
    assert [title[:14] for title in app.recent_titles()] == ["An edited copy", "Your pasted in"]


def test_a_wrong_or_empty_file_costs_nothing(app):
    app.paste(LARGER)
    app.choose("file", "", "nothing.txt")
    expect(app["message"]).to_have_text("nothing.txt: This file is empty.")
    app.expect_answers("", "")
    app.choose("file", "print('hello')\n", "day15.py")
    expect(app["message"]).to_contain_text("another day")
    app.reload()["my-input"].click()
    app.expect_answers(10092, 9021)
    assert app.recent_titles() == ["Your file day15.py", "Your pasted input"]


def test_typing_over_a_withheld_input_spares_it(app):
    app.paste("@O.\n\n" + (">" * 1000 + "\n") * 200)
    type_at_the_end(app, "#")
    app.expect_answers(0, 1)
    app.reload()["my-input"].click()
    app.expect_answers(2, 4)


def test_two_tabs_share_their_inputs_and_undo_nothing_of_each_other(app):
    app.paste(LARGER)
    other = app.another_tab()
    other.paste(ELVES)
    app.page.bring_to_front()
    expect(app["my-input"]).to_be_visible()
    app["sample"].select_option(label="Small worked example")
    app["my-input"].click()
    app.expect_answers(25, 4)
    other["forget"].click()
    expect(app["not-kept"]).to_be_visible()
    app["sample"].select_option(label="Small worked example")
    app.expect_answers(2028, 1751)
    assert other.reload().recent_titles() == ["Your pasted input"]
    other.expect_answers(10092, 9021)


def test_deleting_an_input_spares_the_link_on_show_and_back_leaves_the_link(app):
    for text in (ELVES, LARGER):
        app.paste(text)
    app.open(link_to(app, SMALL)).expect_answers(2028, 1751)
    app["recent"].click()
    app["recent-list"].get_by_text("Delete").last.click()
    app.press("Escape")
    app.reload().expect_answers(2028, 1751)
    assert len(app.recent_titles()) == 1
    app.page.go_back()
    app.expect_answers(10092, 9021)
    app.page.go_forward()
    app.expect_answers(2028, 1751)


def test_the_share_panel_keeps_up_and_says_what_the_link_holds(app):
    app.paste(full_size("2024-15"))
    app.go_to(7)
    app["share"].click()
    expect(app["long-link"]).to_contain_text("too long for chat")
    app["part-2"].click()
    app["step-on"].click()
    expect(app["link-holds"]).to_contain_text("your pasted input, and opens it at part 2, move 8.")
    assert links.decode(app["share-link"].input_value().partition("#")[2])[1:3] == (2, 8)
    app["play"].click()
    expect(app["share-panel"]).to_be_hidden()
    app.paste(ELVES)
    app["share"].click()
    expect(app["long-link"]).to_be_hidden()


def test_a_link_too_long_for_firefox_says_so(app):
    noise = "".join(Random(0).choices(" \t\n", k=900_000))
    app.choose("file", generate_warehouse(1000, 2_000_000) + noise)
    expect(app["origin"]).to_contain_text("input.txt")
    expect(app["answer-2"]).not_to_be_empty()
    app["share"].click()
    expect(app["long-link"]).to_contain_text("too long for Firefox")


def test_full_storage_keeps_the_code_and_says_what_it_cannot(app):
    app["check-tab"].click()
    app["code"].click()
    app.paste_at_caret("print(1)")
    for number in range(6):
        app.choose("code-files", "#" * 990_000, f"big{number}.py")
        expect(app["helpers"]).to_contain_text(f"big{number}.py")
    expect(app["code-not-kept"]).to_contain_text("A reload loses big5.py.")
    app["code"].click()
    app.page.keyboard.type("#2")
    app.reload()["check-tab"].click()
    expect(app["code"]).to_have_text("print(1)#2")
    expect(app["helpers"].locator("button")).to_have_count(5)


def test_code_written_in_one_tab_is_not_undone_by_another(app):
    tabs = [app, app.another_tab()]
    for tab in tabs:
        tab["check-tab"].click()
    for tab, old, letter in zip(tabs, ("Paste your", "a"), "ab", strict=True):
        expect(tab["code"]).to_contain_text(old, use_inner_text=True)
        expect(tab["editor"].locator(".cm-placeholder")).to_have_count(int(tab is app))
        tab["code"].click()
        tab.page.keyboard.type(letter)
    expect(app["code"]).to_have_text("ab")
    app.choose("code-file", "", "empty.py")
    expect(app["toast"]).to_have_text("empty.py is empty.")
    expect(app["code"]).to_have_text("ab")
    app["forget-code"].click()
    expect(tabs[1]["code"]).to_contain_text("Paste your")
