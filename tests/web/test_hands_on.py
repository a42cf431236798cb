from playwright.sync_api import expect

import gridscope
from tests.support.inputs import ELVES, SMALL


def take_up(app, tool):
    app["edit-tab"].click()
    app["tools"].get_by_role("button", name=tool).click()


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
    app["go-back"].click()
    expect(app["input"]).to_have_value(SMALL)


def test_painting_a_warehouse(app):
    app.paste(SMALL)
    take_up(app, "Wall")
    mouse = app.page.mouse
    mouse.move(*app.point(6, 1))
    mouse.down()
    mouse.move(*app.point(6, 4))
    mouse.up()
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
    app["go-back"].click()
    expect(app["input"]).to_have_value(SMALL)


def test_painting_an_elf_outside_the_grid_grows_it(app):
    app.paste(ELVES)
    take_up(app, "Elf")
    point = app.point(0, -1)
    app.page.mouse.click(*point)
    expect(app["input"]).to_have_value("#.....\n...##.\n...#..\n......\n...##.\n......\n")
    expect(app["answer-1"]).not_to_be_empty()
    assert app.point(0, 0) == point
