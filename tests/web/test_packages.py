"""Users' code imports third-party packages, which the site itself serves."""

import os
import shutil
from http.server import SimpleHTTPRequestHandler
from pathlib import PurePosixPath

import pytest
from playwright.sync_api import expect

from gridscope.site import packages, site
from tests.support.inputs import LARGER
from tests.support.page import PATIENCE, serving

WITH_ALL_SIX = r"""
import networkx as nx
import numpy as np
from more_itertools import split_at
from parse import findall
from sortedcontainers import SortedSet
from tqdm.auto import tqdm

assert np.get_printoptions()["linewidth"] != 999, "left by an earlier run"
np.set_printoptions(linewidth=999)
assert np.loadtxt("inputs/15.txt", dtype=str, comments=None)[0].startswith("#")

top, bottom = split_at(open("inputs/15.txt").read().splitlines(), lambda line: not line, 1)
moves = [found[0] for found in findall("{:1.1}", "".join(bottom))]
STEPS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}

def play(rows):
    grid = np.array([list(row) for row in rows])
    for move in tqdm(moves, desc="Part 1: 77"):
        dr, dc = STEPS[move]
        robot = tuple(np.argwhere(grid == "@")[0].tolist())
        pushes, todo = nx.DiGraph(), [robot]
        for r, c in todo:
            ahead = (r + dr, c + dc)
            halves = {"[": [0, 1], "]": [0, -1], ".": []}.get(grid[ahead], [0])
            for cell in [(ahead[0], ahead[1] + half) for half in halves]:
                if cell not in pushes and grid[cell] != "#":
                    todo.append(cell)
                pushes.add_edge((r, c), cell)
        pushes.add_node(robot)
        cells = SortedSet({robot} | nx.descendants(pushes, robot))
        if "#" not in np.unique([grid[cell] for cell in cells]):
            for r, c in reversed(cells) if dr + dc > 0 else cells:
                grid[r + dr, c + dc], grid[r, c] = grid[r, c], "."
    boxes = np.random.default_rng().permutation(np.argwhere((grid == "O") | (grid == "[")))
    scores = np.ma.masked_less(np.linalg.matmul(boxes, [100, 1]), 0).filled(0)
    return round(np.fft.fft([0, *scores])[0].real)

WIDE = str.maketrans({"#": "##", ".": "..", "O": "[]", "@": "@."})
print(play(top))
print(play([row.translate(WIDE) for row in top]))
"""

HOLD_BACK_THE_SERVICE_WORKER = """{
    const workers = navigator.serviceWorker, register = workers.register.bind(workers);
    const released = new Promise((resolve) => (window.releaseServiceWorker = resolve));
    workers.register = (script) => released.then(() => register(script));
}"""


@pytest.fixture
def fetched(monkeypatch):
    """The packages that any local server has been asked for."""
    names, send = [], SimpleHTTPRequestHandler.do_GET

    def note(handler):
        if handler.path.endswith(".whl"):
            names.append(PurePosixPath(handler.path).stem)
        send(handler)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", note)
    return names


def run(app, code):
    app["check-tab"].click()
    app["code"].click()
    app.press("ControlOrMeta+a")
    app.paste_at_caret(code)
    app["run-code"].click()


def verdict_on(app, code):
    run(app, code)
    app.page.wait_for_selector("#verdict[data-verdict]", timeout=3 * PATIENCE)
    return app["verdict"].inner_text()


def expect_to_reach_the_end(app, code):
    """A program that gives up gets its verdict in a few runs, where a right one takes hundreds."""
    assert "THE END" in verdict_on(app, f"{code}\nexit('the end'.upper())")


def test_all_six_work_and_after_one_use_need_no_server(visitor, fetched):
    with serving(site()) as server:
        app = visitor(server.url)
        app.page.add_init_script(HOLD_BACK_THE_SERVICE_WORKER)
        app.open().paste(LARGER)
        verdict = verdict_on(app, WITH_ALL_SIX)
        assert app["verdict"].get_attribute("data-verdict") == "right", verdict
        assert len(fetched) == 6
        app.page.evaluate("releaseServiceWorker()")
        app.until("() => navigator.serviceWorker.controller")
    app.reload().paste(LARGER)
    expect_to_reach_the_end(app, WITH_ALL_SIX.partition("def play")[0])


def test_only_what_is_imported_is_fetched_and_a_helper_wins(visitor, fetched):
    app = visitor().open()
    app.until("() => navigator.serviceWorker.controller")
    app.paste(LARGER)
    assert "SyntaxError" in verdict_on(app, "import numpy\nprint(")
    expect_to_reach_the_end(app, "# import numpy")
    assert fetched == []

    expect_to_reach_the_end(app, "import parse, tqdm\nlist(tqdm.trange(2, desc='a bar'))")
    expect(app["verdict"]).not_to_contain_text("a bar")
    assert sorted(fetched) == ["parse", "tqdm"]

    for name in ("parse.py", "networkx.py"):
        app.choose("code-files", "mine = True", name)
        expect(app["helpers"]).to_contain_text(name)
    expect_to_reach_the_end(app, "from parse import mine\nfrom networkx import mine")
    assert sorted(fetched) == ["parse", "tqdm"]


def test_a_package_that_cannot_be_had_is_explained(visitor, monkeypatch, tmp_path, capsys):
    host = shutil.copytree(site(), tmp_path / "host", ignore=shutil.ignore_patterns("packages-*"))
    monkeypatch.setattr(packages, "CACHE", tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    packages.add_packages(host, wait=True)
    (line,) = capsys.readouterr().err.splitlines()
    assert "pip could not fetch them: No matching distribution" in line

    with serving(host) as server:
        app = visitor(server.url).open()
        app.until("() => navigator.serviceWorker.controller")
        app.paste(LARGER)
        run(app, "import numpy")
        expect(app.page.locator("body")).to_contain_text("without packages, as pip could not fetch")
    run(app, "import tqdm")
    expect(app.page.locator("body")).to_contain_text("Could not fetch tqdm")
    app.problems.clear()  # The browser logs the failed requests.
