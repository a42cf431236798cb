from contextlib import contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from gridscope.site import site
from tests.support import browsers
from tests.support.page import App, serving

PUZZLES = {"Elves": "2022-23", "Warehouse": "2024-15"}
WINDOW = {"width": 1440, "height": 900}


def side_by_side(*actions, rounds=9):
    """Each action's median time in milliseconds. They take turns, so drift hits all alike."""
    times = [[] for _ in actions]
    for _ in range(rounds):
        for action, samples in zip(actions, times, strict=True):
            start = perf_counter()
            action()
            samples.append(1000 * (perf_counter() - start))
    return [median(samples) for samples in times]


def row(what, against, ours, theirs, unit="ms"):
    def figure(value):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    return what, against, f"{figure(ours)} / {figure(theirs)} {unit}", f"{ours / theirs:.3g}×"


@contextmanager
def opened_page():
    with sync_playwright() as playwright, serving(site()) as server:
        browser = playwright.chromium.launch(executable_path=browsers.chromium(playwright))
        page = browser.new_page(viewport=WINDOW, service_workers="block")
        app = App(page, server.url)
        app.lend_python()
        yield app.open()
        assert app.problems == []
