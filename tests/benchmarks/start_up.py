"""The wait for the page, beside a stock PyScript page on the same runtime and server."""

import gzip
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from gridscope.site import publish, site
from gridscope.site.assemble import MODULES
from tests.support import browsers
from tests.support.page import serving

from .measuring import COMPARISON, WINDOW, row

_STOCK = """<!doctype html><script type="module" src="pyscript/core.js"></script><body>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import display, document
display("Hello")
document.documentElement.dataset.state = "ready"
</script>"""

_WATCH = """window.readyAt = new Promise((done) => new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") done(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }))"""
# A paste is tried in every frame, until one is taken while the gallery's first pictures show.
_WATCH_GALLERY = """window.usableAt = (async () => {
    const clipboardData = new DataTransfer(), paste = { clipboardData, cancelable: true };
    clipboardData.setData("text/plain", "#.\\n.#");
    for (;;) {
        await new Promise(requestAnimationFrame);
        const pictures = [...document.querySelectorAll("#gallery img")].slice(0, 4);
        const shows = pictures[0] && pictures.every((p) => p.naturalWidth && p.checkVisibility());
        if (shows && !dispatchEvent(new ClipboardEvent("paste", paste))) break;
    }
    await new Promise((painted) => setTimeout(painted));
    const box = document.getElementById("input");
    if (!box.value) throw new Error("The paste was lost");
    box.value = "";
    return performance.now();
})()"""
_FETCHED = """readyAt.then((ready) => performance.getEntries()
    .filter(({ name, startTime }) => name.startsWith("http") && startTime < ready)
    .map(({ name }) => name))"""


def starting(_):
    yield COMPARISON
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        publish(site(), root / "ours")
        shutil.copytree(MODULES / "@pyscript/core/dist", root / "stock/pyscript")
        shutil.copytree(MODULES / "pyodide", root / "stock/pyodide")
        (root / "stock/index.html").write_text(_STOCK)
        visits = {"ours": [], "stock": []}
        with serving(root) as server:
            for _ in range(5):
                for name, results in visits.items():
                    results.append(_visits(playwright, f"{server.url}/{name}/index.html"))
        ours, stock = ([*zip(*results, strict=True)] for results in visits.values())
        for what, index, stock_index in (
            ("Page ready, cold", 0, 0),
            ("Page ready, warm", 1, 1),
            ("Gallery visible and a paste accepted, cold", 2, 0),
        ):
            yield row(
                what, "a stock PyScript page", median(ours[index]), median(stock[stock_index])
            )
        files = [root / url.removeprefix(server.url + "/") for url in ours[3][0]]
        size = sum(len(gzip.compress(file.read_bytes())) for file in files)
        yield row("Download before the first answer, gzipped", "5.6 MB", size / 1e6, 5.6, "MB")


def _visits(playwright, url):
    """In a new profile: the waits of visits 1 and 3; of visit 1, the gallery's and the files."""
    launch, chromium = playwright.chromium.launch_persistent_context, browsers.chromium(playwright)
    with (
        TemporaryDirectory() as profile,
        launch(profile, executable_path=chromium, viewport=WINDOW) as context,
    ):
        context.add_init_script(_WATCH)
        times, first = [], None
        for _ in range(3):
            page = context.new_page()
            if "/ours/" in url and not first:
                page.add_init_script(_WATCH_GALLERY)
            page.wait_for_timeout(1000)  # The browser's own start, or the last page's end.
            page.goto(url)
            times.append(page.evaluate("readyAt"))
            first = first or (page.evaluate("window.usableAt"), set(page.evaluate(_FETCHED)))
            page.wait_for_timeout(2000 * (len(times) < 3))  # The browser fills its caches.
            page.close()
    return times[0], times[2], *first
