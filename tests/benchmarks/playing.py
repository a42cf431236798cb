"""Frames during playback, and the wait for a step that is sought."""

from itertools import product
from random import Random
from statistics import quantiles

from gridscope.puzzles import ENTRIES
from tests.support.inputs import full_size

from .measuring import COMPARISON, figure, opened_page, paste, ratio, row, showpieces, title

# Frames a second. If something is playing, the count ends when that does.
_FRAME_RATE = """async (button) => {
    const label = () => document.getElementById("play").getAttribute("aria-label");
    document.getElementById(button)?.click();
    const start = await new Promise(requestAnimationFrame), atFirst = label();
    for (let frames = 1; ; frames++) {
        const passed = (await new Promise(requestAnimationFrame)) - start;
        if (passed > 1500 || label() !== atFirst) return (1000 * frames) / passed;
    }
}"""

# Reading a pixel and a size makes the browser draw and lay out before the clock stops.
_SEEK = """async (shares) => {
    const [scrubber, board] = ["scrubber", "board"].map((id) => document.getElementById(id));
    const explanation = document.getElementById("explanation"), times = [];
    for (const share of shares) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        scrubber.value = Math.round(share * scrubber.max);
        scrubber.dispatchEvent(new Event("input"));
        while (!explanation.textContent) await new Promise(requestAnimationFrame);
        board.getContext("2d").getImageData(0, 0, 1, 1);
        document.getElementById("frame-text").scrollHeight;
        times.push(performance.now() - start);
    }
    return times;
}"""

_SPEEDS = ("0", "0.26", "0.4", "0.65", "1")  # places of the slider
_ZOOMS = (0, 1, 2, 3, 5)  # presses of the zoom button, from the fitted view


def playback(puzzles):
    """From the answers on, while the run is still being recorded; and from each part's middle."""
    yield "Puzzle", "Just pasted", "Part 1", "Part 2"
    with opened_page() as app:
        idle = _frame_rate(app)
        for puzzle in puzzles:
            paste(app, full_size(puzzle))
            rates = [_frame_rate(app)]
            for _ in _parts(app, puzzle):
                _seek(app, [1, 0.45])
                rates.append(_frame_rate(app, "play"))
            yield title(puzzle), *[*(ratio(rate, idle) for rate in rates), ""][:3]


def seeking(puzzles):
    yield "Puzzle", "First seek to the end, ms", "95th percentile, ms", "In frames"
    with opened_page() as app:
        frame = 1000 / _frame_rate(app)
        for puzzle in puzzles:
            paste(app, full_size(puzzle))
            parts = [(*_seek(app, [1]), _slow_seek(app)) for _ in _parts(app, puzzle)]
            first, slow = map(max, zip(*parts, strict=True))
            yield title(puzzle), figure(first), figure(slow), f"{slow / frame:.2f}"


def zoomed(puzzles):
    yield COMPARISON
    for puzzle in showpieces(puzzles):
        with opened_page() as app:
            idle, rates, name = _frame_rate(app), {}, ENTRIES[puzzle].name
            paste(app, full_size(puzzle))
            app["part-2"].click()
            _seek(app, [1])
            for speed, zoom in product(_SPEEDS, _ZOOMS):
                app.go_to(20)
                _zoom(app, zoom)
                app["speed"].fill(speed)
                case = f"{app['speed-text'].inner_text()}, zoom {1.5**zoom:.1f}×"
                rates[case] = _frame_rate(app, "play")
            worst = min(rates, key=rates.get)
            what = f"{name} playback, the worst of {len(rates)} speeds and zooms ({worst})"
            yield row(what, "an idle frame loop", rates[worst], idle, "frames/s")
            _zoom(app, 3)
            what = f"{name} seek, zoomed 3.4×, 95th percentile"
            yield row(what, "one frame", _slow_seek(app), 1000 / idle)


def _parts(app, puzzle):
    """Puts each on the board in turn."""
    for part in ENTRIES[puzzle].load().part_numbers:
        app[f"part-{part}"].dispatch_event("click")
        yield part


def _frame_rate(app, button=""):
    return app.page.evaluate(_FRAME_RATE, button)


def _seek(app, shares):
    return app.page.evaluate(_SEEK, shares)


def _slow_seek(app):
    random = Random(0)
    return quantiles(_seek(app, [random.random() for _ in range(60)]), n=20)[-1]


def _zoom(app, presses):
    for button in ("fit", *["zoom-in"] * presses):
        app[button].dispatch_event("click")
