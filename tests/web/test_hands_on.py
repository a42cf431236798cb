from playwright.sync_api import expect

import gridscope
from gridscope.puzzles.elves.shape import SHAPE
from tests.support.inputs import ELVES, LARGER, SMALL
from tests.support.page import PHONE


def take_up(app, tool):
    app["edit-tab"].click()
    app["tools"].get_by_role("button", name=tool).click()


def drag(app, start, end):
    app.page.mouse.move(*app.point(*start))
    app.page.mouse.down()
    app.page.mouse.move(*app.point(*end), steps=6)
    app.page.mouse.up()


def test_steering_from_any_step_with_undo_and_a_way_back(app):
    app.paste(SMALL)
    app.go_to(4)
    take_up(app, "Steer")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        app.page.keyboard.press(key)
    app["steer-down"].click()
    steered = SMALL.split("\n\n")[0] + "\n\n<^^>v>>v\n"
    expect(app["input"]).to_have_value(steered)
    app.expect_answers(gridscope.solve(steered).part1, gridscope.solve(steered).part2)
    app.expect_step(8)
    app["undo"].click()
    expect(app["input"]).to_have_value(steered.replace(">v\n", ">\n"))
    app.expect_step(7)
    app["my-input"].click()
    expect(app["input"]).to_have_value(SMALL)


def test_painting_a_warehouse(app):
    app.paste(SMALL)
    take_up(app, "Wall")
    mouse = app.page.mouse
    drag(app, (6, 1), (6, 4))
    painted = SMALL.replace("#......#", "#####..#")
    expect(app["input"]).to_have_value(painted)
    app["part-2"].click()
    for tool, cell in (("Box", (6, 11)), ("Robot", (6, 12))):
        app["tools"].get_by_role("button", name=tool, exact=True).click()
        mouse.click(*app.point(*cell))
    painted = painted.replace("@", ".").replace("#####..#", "#####O@#")
    expect(app["input"]).to_have_value(painted)
    app.expect_answers(gridscope.solve(painted).part1, gridscope.solve(painted).part2)
    app.reload()
    expect(app["input"]).to_have_value(painted)
    app["my-input"].click()
    expect(app["input"]).to_have_value(SMALL)


def test_painting_an_elf_outside_the_grid_grows_it(used_app):
    app = used_app
    app.paste(ELVES)
    take_up(app, "Elf")
    point = app.point(0, -1)
    app.page.mouse.click(*point)
    expect(app["input"]).to_have_value("#.....\n...##.\n...#..\n......\n...##.\n......\n")
    expect(app["answer-1"]).not_to_be_empty()
    assert app.point(0, 0) == point


def test_undo_takes_back_a_whole_stroke_and_then_the_copy(app):
    app.paste(SMALL)
    take_up(app, "Wall")
    drag(app, (6, 1), (6, 6))
    first = SMALL.replace("#......#", "########")
    expect(app["input"]).to_have_value(first)
    drag(app, (5, 1), (5, 3))
    expect(app["input"]).to_have_value(first.replace("#...O..#\n####", "####O..#\n####"))
    for text in (first, SMALL):
        app.press("u")
        expect(app["input"]).to_have_value(text)
    expect(app["undo"]).to_be_disabled()
    assert app.recent_titles() == ["Your pasted input"]


def test_undo_after_an_edit_that_caused_an_error(used_app):
    app = used_app
    widest = "#" + "." * (SHAPE.longest_side - 1) + "\n"
    app.paste(widest)
    take_up(app, "Elf")
    app.press(*"+" * 8)
    app.page.mouse.click(*app.point(0, -1))
    expect(app["message"]).to_contain_text("limit")
    app["undo"].click()
    app.expect_answers(0, 1)
    expect(app["input"]).to_have_value(widest)


def test_a_tool_is_put_down_when_another_input_opens(used_app):
    app = used_app
    for tool in ("Wall", "Steer"):
        app.paste(SMALL)
        take_up(app, tool)
        app.paste(LARGER)
        app.go_to(5)
        fitted = app.view()
        drag(app, (2, 2), (2, 5))
        app.press("ArrowLeft")
        app.expect_step(4)
        assert app.view() != fitted
        expect(app["input"]).to_have_value(LARGER)


def test_lifting_one_finger_of_a_pinch_does_not_paint(visitor):
    app = visitor(**PHONE).open()
    app.paste(SMALL)
    take_up(app, "Wall")
    one, two, three = (app.point(6, column) for column in (1, 3, 6))
    app.touch(
        ("touchStart", {1: one, 2: two}),
        ("touchEnd", {1: one}),
        ("touchMove", {2: three}),
        ("touchEnd", {}),
    )
    app.page.touchscreen.tap(*app.point(3, 1))
    expect(app["input"]).to_have_value(SMALL.replace("#...O..#", "##..O..#", 1))


def test_the_last_wide_box_cannot_be_erased(used_app):
    app = used_app
    app.paste("########\n#@[][].#\n########\n\n<\n")
    take_up(app, "Erase")
    drag(app, (1, 2), (1, 6))
    expect(app["toast"]).to_contain_text("The last wide box stays")
    expect(app["input"]).to_have_value("########\n#@..[].#\n########\n\n<\n")
    app.expect_answers("", 104)
