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

from .measuring import WINDOW, row

_STOCK = """<!doctype html><script type="module" src="pyscript/core.js"></script><body>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import display, document
display("Hello")
document.documentElement.dataset.state = "ready"
</script>"""

_WATCH = """window.readyAt = new Promise((done) => new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") done(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }))"""
_FETCHED = """readyAt.then((ready) => performance.getEntries()
    .filter(({ name, startTime }) => name.startsWith("http") && startTime < ready)
    .map(({ name }) => name))"""


def starting():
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
        for index, name in enumerate(("cold", "warm")):
            times = (median(visit[index] for visit in results) for results in visits.values())
            yield row(f"Page ready, {name}", "a stock PyScript page", *times)
        files = [root / url.removeprefix(server.url + "/") for url in visits["ours"][0][2]]
        size = sum(len(gzip.compress(file.read_bytes())) for file in files)
        yield row("Download before the first answer, gzipped", "5.6 MB", size / 1e6, 5.6, "MB")


def _visits(playwright, url):
    """In a new profile: the first visit's wait, the third's, and what the first had fetched."""
    launch, chromium = playwright.chromium.launch_persistent_context, browsers.chromium(playwright)
    with (
        TemporaryDirectory() as profile,
        launch(profile, executable_path=chromium, viewport=WINDOW) as context,
    ):
        context.add_init_script(_WATCH)
        times, fetched = [], None
        for _ in range(3):
            page = context.new_page()
            page.wait_for_timeout(1000)  # The browser's own start, or the last page's end.
            page.goto(url)
            times.append(page.evaluate("readyAt"))
            fetched = fetched or set(page.evaluate(_FETCHED))
            page.wait_for_timeout(2000)  # Time for the browser to fill its caches.
            page.close()
    return times[0], times[2], fetched
