import io
from math import dist

import pytest
from PIL import Image, ImageChops, ImageSequence
from playwright.sync_api import expect

import gridscope
from gridscope.model.grid import DOWN, LEFT, RIGHT, UP
from gridscope.pictures import theme
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.elves.samples import solid
from tests.support.inputs import ELVES, LARGER, SMALL, full_size, generate_warehouse

ELVES_FAR_AWAY = "".join("." * 95 + row + "\n" for row in ELVES.split())


def rgb(colour):
    return tuple(bytes.fromhex(colour[1:]))


def assert_pixels_match(app, text, part, step, dark=False):
    """The centre of each cell is nearer in colour to its own glyph than to any other."""
    state = gridscope.Run(text, part).state(step)
    puzzle = ENTRIES[gridscope.solve(text).puzzle].load()
    app[f"part-{part}"].click()
    app.go_to(step)
    (x, y, size), picture = app.view(), app.picture()
    colours = {".": [theme.GROUND]}
    colours |= {
        glyph: [piece.colour] for glyph, piece in puzzle.look.pieces.items() if glyph != "@"
    }
    heroes = state.find("@")
    for glyph in colours:
        for row, column in state.find(glyph):
            if heroes and dist((row, column), heroes[0]) * size < 6 * size + 16:
                continue  # The robot and the marks of its move cover these.
            pixel = picture.getpixel((x + (column + 0.5) * size, y + (row + 0.5) * size))
            nearest = min(colours, key=lambda g: dist(pixel, rgb(colours[g][0].on(dark))))
            assert nearest.replace("O", "[").replace("]", "[") == glyph.replace("O", "[").replace(
                "]", "["
            )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pixels_match_the_state(visitor, scheme):
    app = visitor(color_scheme=scheme, device_scale_factor=2).open()
    for text, part, step in [
        (full_size("2024-15"), 1, 7777),
        (full_size("2024-15"), 2, 20_000),
        (generate_warehouse(120, 3000), 2, 3000),
        (full_size("2022-23"), 2, 1),
        (full_size("2022-23"), 2, 800),
    ]:
        app.paste(text)
        assert_pixels_match(app, text, part, step, scheme == "dark")
    assert app.picture().width == round(2 * app["board"].bounding_box()["width"])


def test_pointing_zooming_and_panning(used_app):
    app = used_app
    app.paste(SMALL)
    app["part-2"].click()
    app.go_to(0)
    fitted, mouse = app.view(), app.page.mouse
    mouse.move(*app.point(2, 9))
    expect(app["readout"]).to_have_text("row 2, column 9: box, score 208")
    mouse.wheel(0, -200)
    expect(app["board"]).not_to_have_attribute("data-view", " ".join(f"{n:g}" for n in fitted))
    x, y, size = app.view()
    assert size > fitted[2]
    mouse.down()
    start = app.point(2, 9)
    mouse.move(start[0] + 60, start[1] - 40, steps=3)
    mouse.up()
    assert dist(app.view()[:2], (x + 60, y - 40)) < 4
    app["fit"].click()
    assert app.view() == fitted


def test_pinching(visitor):
    app = visitor(has_touch=True, viewport={"width": 390, "height": 844}).open()
    app.paste(LARGER)
    (x, y), size = app.point(5, 5), app.view()[2]
    steps = [("touchStart", 30), ("touchMove", 45), ("touchMove", 60)]
    app.touch(*((kind, {1: (x - spread, y), 2: (x + spread, y)}) for kind, spread in steps))
    assert app.view()[2] == pytest.approx(2 * size, abs=2)


def test_following_keeps_the_robot_in_the_middle(used_app):
    app = used_app
    app.paste(generate_warehouse())
    app["follow"].click()
    for step in (100, 9000):
        app.go_to(step)
        box = app["board"].bounding_box()
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert (
            dist(app.point(*gridscope.Run(generate_warehouse()).state(step).find("@")[0]), middle)
            < 2
        )


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_pieces_glide_unless_motion_is_reduced(visitor, motion, glides):
    app = visitor(reduced_motion=motion).open()
    app.paste("@O....\n\n" + ">" * 3000)  # Long enough to be still playing, however slow the test.
    expect(app["play"]).to_have_attribute("aria-label", "Pause" if glides else "Play")
    app.go_to(0)
    app["speed"].fill("0")
    pictures = app.page.evaluate(
        """async () => {
            const seen = new Set();
            const [board, sentence, step] = ["board", "explanation", "step"].map(
                id => document.getElementById(id));
            // As on a slow machine, working out a step takes more than one frame.
            const now = performance.now.bind(performance);
            performance.now = () => now() * 1000;
            document.getElementById("play").click();
            while (step.value < 2) {
                if (sentence.textContent.startsWith("Move 1 ")) seen.add(board.toDataURL());
                await new Promise(requestAnimationFrame);
            }
            return seen.size;
        }"""
    )
    assert (pictures > 1) == glides


def test_a_blocked_move_marks_the_wall(used_app):
    app = used_app
    app.paste(SMALL)
    app.go_to(1)
    (x, y, size), picture = app.view(), app.picture()
    assert picture.getpixel((x + 1.5 * size, y + 2.5 * size)) == rgb(theme.ALERT.light)
    expect(app["context"].locator("mark")).to_have_text("<")


@pytest.mark.parametrize("slowdown", [1, 20])
def test_a_selected_elf_gives_its_reasons_and_is_followed(app, slowdown):
    app.paste(ELVES)
    app.throttle(slowdown)
    app.go_to(1)
    app.page.mouse.click(*app.point(2, 2))
    expect(app["reasons"].locator("li")).to_have_text(
        [
            "North: blocked from the north and north-east.",
            "South: free.",
            "It proposes south, but another elf also wants row 3, column 2, so both stay.",
        ]
    )
    expect(app["surroundings"]).to_have_text(".##.#....")
    app["step-on"].click()
    expect(app["readout"]).to_have_text("row 2, column 1: elf")
    app["step-back"].click()
    expect(app["readout"]).to_have_text("row 2, column 2: elf")


def path_of(text, elf, first, last):
    """Not the page's way: an elf that leaves a cell is on the one new cell beside it."""
    run, cells = gridscope.Run(text, 2), [elf]
    for step in range(first, last):
        before, after = (set(run.state(n).find("#")) for n in (step, step + 1))
        sides = {(elf[0] + down, elf[1] + right) for down, right in (UP, DOWN, LEFT, RIGHT)}
        if len(places := {elf} & after or sides & after - before) > 1:
            return None
        cells.append(elf := places.pop())
    return cells


@pytest.mark.parametrize("slowdown", [1, 10])
def test_a_selected_elf_is_followed_over_any_jump(app, slowdown):
    text = full_size("2022-23")
    elves = gridscope.Run(text, 2).state(300).find("#")
    paths = filter(None, (path_of(text, elf, 300, 310) for elf in elves[len(elves) // 2 :]))
    path = next(path for path in paths if dist(path[0], path[10]) > 2)
    app.paste(text)
    app.go_to(300)
    app.page.mouse.click(*app.point(*path[0]))
    app.page.mouse.move(0, 0)
    app.throttle(slowdown)
    for step in (310, 309, 303, 300, 301):
        app.go_to(step)
        row, column = path[step - 300]
        expect(app["readout"]).to_have_text(f"row {row}, column {column}: elf")
    app["part-1"].click()
    app.expect_step(10)
    expect(app["readout"]).to_be_empty()


def test_zooming_and_jumping_keep_the_action_in_view(used_app):
    app = used_app
    text = full_size("2024-15")
    run = gridscope.Run(text, 2)
    app.paste(text)
    app["part-2"].click()
    app.go_to(15_000)
    for _ in range(6):
        app.press("+")
        assert app.sees(run.state(15_000).find("@")[0])
    app.page.mouse.move(*app.point(*run.state(15_000).find("@")[0]))
    app.page.mouse.wheel(0, -1)  # The view is now the user's own.
    app["event"].select_option("Largest push")
    app["next-event"].click()
    expect(app["step"]).not_to_have_value("15000")
    state = run.state(int(app["step"].input_value()))
    expect(app["explanation"]).to_have_text(state.explanation)
    assert app.sees(state.find("@")[0])
    expect(app["frame-text"].locator("mark")).to_have_text("@")
    expect(app["frame-text"].locator("mark")).to_be_in_viewport()


def test_a_jump_to_a_collision_shows_the_contested_cell(used_app):
    app = used_app
    app.paste("##" + "." * 98 + "\n" + ("." * 100 + "\n") * 80 + ELVES_FAR_AWAY)
    app.go_to(0)
    app.page.mouse.move(*app.point(0, 0))
    app.page.mouse.wheel(0, -1000)
    app.until("() => document.getElementById('board').dataset.view.split(' ')[2] > 30")
    assert not app.sees((84, 97))
    app.press("n")
    expect(app["explanation"]).to_contain_text("2 collide")
    assert app.sees((84, 97))


def test_changing_part_keeps_zoom_follow_and_speed(used_app):
    app = used_app
    app.paste(full_size("2024-15"))
    app.go_to(50)
    app.press("f", "+")
    app["speed"].fill("0.2")
    size, speed = app.view()[2], app["speed-text"].inner_text()
    app["part-2"].click()
    assert (app.view()[2], app["speed-text"].inner_text()) == (size, speed)
    expect(app["follow"]).to_have_attribute("aria-pressed", "true")
    assert app.sees(gridscope.Run(full_size("2024-15"), 2).state(50).find("@")[0])


def test_when_did_it_settle(used_app):
    app = used_app
    app.paste(full_size("2022-23"))
    app["to-end"].click()
    expect(app["explanation"]).to_contain_text("nobody moves")
    plain = app.picture()
    app["settle"].click()
    expect(app["settle-facts"]).to_contain_text("Median last move, 0–15 cells")
    assert len(app.picture().getcolors(9999)) > len(plain.getcolors(9999)) + 50
    app["step-back"].click()
    expect(app["settling"]).to_be_hidden()


def save_gif(app, first, last):
    app["gif-first"].fill(str(first))
    app["gif-last"].fill(str(last))
    return Image.open(io.BytesIO(app.download(app.page.get_by_text("Save GIF").click)))


def share_of(picture, colour):
    counts = picture.convert("RGB").getcolors(1 << 16)
    return sum(n for n, seen in counts if dist(seen, rgb(colour)) < 20) / sum(n for n, _ in counts)


def test_elves_that_enter_a_gif_late_have_their_colour(used_app):
    app = used_app
    app.paste(solid(24, 24))
    app.go_to(0)
    app.page.mouse.move(*app.point(32, 12))
    app.page.mouse.wheel(0, -1000)
    app.until("() => document.getElementById('board').dataset.view.split(' ')[2] > 60")
    app["export"].click()
    gif, green = save_gif(app, 0, 200), ENTRIES["2022-23"].load().look.pieces["#"].colour.light
    assert share_of(gif, green) == 0
    gif.seek(gif.n_frames - 1)
    assert share_of(gif, green) > 0.02


def test_a_gif_follows_the_robot(used_app):
    app = used_app
    app.paste(generate_warehouse())
    app.press("f")
    app["export"].click()
    for frame in ImageSequence.Iterator(save_gif(app, 9000, 9009)):
        x, y = frame.width // 2, frame.height // 2
        middle = frame.crop((x - 6, y - 6, x + 6, y + 6))
        assert share_of(middle, ENTRIES["2024-15"].load().look.pieces["@"].colour.light) > 0.2


def test_png_and_gif(used_app):
    app = used_app
    app.paste(LARGER)
    app.go_to(9)
    app["export"].click()
    png = Image.open(io.BytesIO(app.download(app["save-png"].click))).convert("RGB")
    assert ImageChops.difference(png, app.picture()).getbbox() is None
    gif = save_gif(app, 5, 24)
    assert gif.n_frames == 20
    gif.seek(19)
    state, size = gridscope.Run(LARGER).state(24), gif.width / 10
    for glyph, colour in (
        ("O", ENTRIES["2024-15"].load().look.pieces["O"].colour),
        (".", theme.GROUND),
    ):
        for row, column in state.find(glyph):
            pixel = gif.convert("RGB").getpixel(((column + 0.5) * size, (row + 0.5) * size))
            assert dist(pixel, rgb(colour.light)) < 20
