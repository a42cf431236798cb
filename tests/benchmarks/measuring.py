from contextlib import contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from gridscope.puzzles import ENTRIES
from gridscope.site import site
from tests.support import browsers
from tests.support.page import App, serving

WINDOW = {"width": 1440, "height": 900}
COMPARISON = ("What", "Against", "Measured", "Ratio")  # the heading over `row`s

# From the paste event to the end of the frame that shows the answers.
_PASTE = """async (text) => {
    const answer = document.getElementById("answer-1"), clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.blur();
    await gridscope.nextFrame();
    const start = performance.now();
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    await new Promise((done) => {
        const watch = new MutationObserver(() => answer.textContent && done(watch.disconnect()));
        watch.observe(answer, { childList: true });
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def side_by_side(*actions, rounds=9):
    """Each action's median time in milliseconds. They take turns, so drift hits all alike."""
    times = [[] for _ in actions]
    for _ in range(rounds):
        for action, samples in zip(actions, times, strict=True):
            start = perf_counter()
            action()
            samples.append(1000 * (perf_counter() - start))
    return [median(samples) for samples in times]


def figure(value):
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.3g}" if value >= 1 else f"{value:.2g}"


def ratio(ours, theirs):
    return f"{ours / theirs:,.{2 if ours < 10 * theirs else 1}f}×"


def row(what, against, ours, theirs, unit="ms"):
    return what, against, f"{figure(ours)} / {figure(theirs)} {unit}", ratio(ours, theirs)


def title(puzzle):
    return ENTRIES[puzzle].title


def showpieces(puzzles):
    return [puzzle for puzzle in puzzles if ENTRIES[puzzle].is_showpiece]


def paste(app, text):
    """The milliseconds until its answers are on screen."""
    return app.page.evaluate(_PASTE, text)


@contextmanager
def opened_page():
    """With nothing playing."""
    with sync_playwright() as playwright, serving(site()) as server:
        browser = playwright.chromium.launch(executable_path=browsers.chromium(playwright))
        permissions = ["clipboard-read", "clipboard-write"]
        page = browser.new_page(viewport=WINDOW, service_workers="block", permissions=permissions)
        app = App(page, server.url)
        app.lend_python()
        app.open().go_to(0)
        yield app
        assert app.problems == []
