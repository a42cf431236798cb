"""The page in Chromium: solving, playing, seeking and memory."""

from itertools import product
from random import Random
from statistics import median, quantiles

from gridscope.site.assemble import MODULES
from tests.support.inputs import full_size

from .measuring import PUZZLES, opened_page, row

# The peer's loader was made for Node.
_LOAD_PEER = """bytes => {{
    const exports = {{}}, module = {{ exports }}, __dirname = "";
    const require = () => ({{ readFileSync: () => new Uint8Array(bytes) }});
    {loader};
    window.peer = module.exports.solve;
}}"""

_SOLVE = """([text, year, day]) => {
    const solve = python.runPython("import gridscope; lambda text: gridscope.solve(text).part2");
    const time = (action) => {
        const start = performance.now();
        action();
        return performance.now() - start;
    };
    if (solve(text) != peer(year, day, 2, text)) throw new Error("The two disagree");
    return Array.from({ length: 25 }, () => [
        time(() => solve(text)), time(() => [1, 2].map((part) => peer(year, day, part, text))),
    ]);
}"""

# From the paste event to the end of the frame that shows the answers.
_PASTE = """async (text) => {
    const answer = document.getElementById("answer-2"), clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await painted();
    const start = performance.now();
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    await new Promise((done) => {
        const watch = new MutationObserver(() => answer.textContent && done(watch.disconnect()));
        watch.observe(answer, { childList: true });
    });
    await painted();
    return performance.now() - start;
}"""

_COUNT_FRAMES = """async () => {
    let frames = 0;
    const start = await new Promise(requestAnimationFrame);
    while ((await new Promise(requestAnimationFrame)) < start + 1800) frames++;
    return frames;
}"""

# Reading a pixel and a size makes the browser draw and lay out before the clock stops.
_SEEK = """async (steps) => {
    const [scrubber, board] = ["scrubber", "board"].map((id) => document.getElementById(id));
    const explanation = document.getElementById("explanation"), times = [];
    for (const step of steps) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        scrubber.value = step;
        scrubber.dispatchEvent(new Event("input"));
        while (!explanation.textContent) await new Promise(requestAnimationFrame);
        board.getContext("2d").getImageData(0, 0, 1, 1);
        document.getElementById("frame-text").scrollHeight;
        times.push(performance.now() - start);
    }
    return times;
}"""

_ZOOMS = (0, 1, 2, 3, 5)  # presses of the zoom button, from the fitted view


def solving():
    folder = MODULES / "advent-of-code-wasm"
    loader = (folder / "advent_of_code_wasm.js").read_text("utf-8")
    with opened_page() as app:
        wasm = list((folder / "advent_of_code_wasm_bg.wasm").read_bytes())
        app.page.evaluate(_LOAD_PEER.format(loader=loader), wasm)
        for name, puzzle in PUZZLES.items():
            app.go_to(0)
            text = full_size(puzzle)
            times = app.page.evaluate(_SOLVE, [text, *map(int, puzzle.split("-"))])
            ours, peer = map(median, zip(*times[5:], strict=True))
            yield row(f"{name} in the page", "`advent-of-code-wasm` (Rust)", ours, peer)
            pastes = []
            for _ in range(15):
                app.paste("#")
                app.go_to(0)
                pastes.append(app.page.evaluate(_PASTE, text))
            yield row(f"{name}, paste to answers on screen", "the bare solve", median(pastes), ours)


def _zoom(app, presses):
    for button in ("fit", *["zoom-in"] * presses):
        app[button].click()


def playback():
    with opened_page() as app:
        for name, puzzle in PUZZLES.items():
            app.paste(full_size(puzzle))
            app["part-2"].click()
            app.go_to(0)
            idle, counts = app.page.evaluate(_COUNT_FRAMES), {}
            for speed, zoom in product(("0", "0.26", "0.4", "0.65", "1"), _ZOOMS):
                app.go_to(20)
                _zoom(app, zoom)
                app["speed"].fill(speed)
                app["play"].click()
                case = f"{app['speed-text'].inner_text()}, zoom {1.5**zoom:.1f}×"
                counts[case] = app.page.evaluate(_COUNT_FRAMES)
            worst = min(counts, key=counts.get)
            what = f"{name} playback, the worst of {len(counts)} speeds and zooms ({worst})"
            yield row(what, "an idle frame loop", counts[worst], idle, "frames")


def seeking():
    with opened_page() as app:
        for name, puzzle in PUZZLES.items():
            app.paste(full_size(puzzle))
            app["part-2"].click()
            app["to-end"].click()
            frame = 1800 / app.page.evaluate(_COUNT_FRAMES)
            steps = Random(0).choices(range(int(app["scrubber"].get_attribute("max"))), k=200)
            for view, zoom in (("fitted", 0), ("zoomed 3.4×", 3)):
                _zoom(app, zoom)
                slow = quantiles(app.page.evaluate(_SEEK, steps), n=20)[-1]
                yield row(f"{name} seek, {view}, 95th percentile", "one frame", slow, frame)


def memory():
    with opened_page() as app:
        browser = app.page.context.new_cdp_session(app.page)

        def usage():
            app.paste(full_size("2024-15"))
            app["to-end"].click()
            app.go_to(20_000)
            objects = app.page.evaluate(
                "python.runPython('import gc; gc.collect(); len(gc.get_objects())')"
            )
            browser.send("HeapProfiler.collectGarbage")
            heap = browser.send("Runtime.getHeapUsage")["usedSize"]
            return objects / 1000, (heap + app.page.evaluate("python._module.HEAP8.length")) / 1e6

        def paste(times):
            for puzzle in list(PUZZLES.values()) * (times // 2):
                app.page.evaluate(_PASTE, full_size(puzzle))

        def play(minutes):
            for puzzle in list(PUZZLES.values()) * minutes:
                app.page.evaluate(_PASTE, full_size(puzzle))
                app.page.wait_for_timeout(30_000)

        for name, early, action, first, rest in (
            ("200 pastes", "after 10", paste, 10, 190),
            ("10 minutes of playback", "after 1", play, 1, 9),
        ):
            action(first)
            before = usage()
            action(rest)
            after = usage()
            yield row(f"Python objects after {name}", early, after[0], before[0], "thousand")
            yield row(
                f"WebAssembly and JavaScript heaps after {name}", early, after[1], before[1], "MB"
            )
