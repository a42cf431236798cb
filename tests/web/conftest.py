import shutil
from http.server import SimpleHTTPRequestHandler
from threading import Event
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gridscope.site import publish, site
from tests.support import browsers
from tests.support.page import App, serving

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WINDOW = {"width": 1440, "height": 900}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    # Optimising Python's WebAssembly takes seconds of CPU, which only a long test wins back.
    seldom_optimising = ["--js-flags=--wasm-tiering-budget=2000000000"]
    options = {"executable_path": browsers.light_chromium(playwright), "args": seldom_optimising}
    return browser_type_launch_args | options


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """The site as a static host would have it: on a sub-path, with no special headers."""
    root = tmp_path_factory.mktemp("host")
    publish(site(), root / "some" / "path")
    with serving(root) as server:
        yield f"{server.url}/some/path/"


@pytest.fixture
def visitor(new_context, url):
    """Makes pages that are not opened yet. A console error or outside request fails the test."""
    apps = []

    def make(url=url, **options):
        options = {"viewport": WINDOW, "permissions": CLIPBOARD} | options
        apps.append(App(new_context(**options).new_page(), url))
        return apps[-1]

    yield make
    assert [problem for app in apps for problem in app.problems] == []


@pytest.fixture(scope="module")
def firefox(playwright):
    if not FIREFOX:
        pytest.skip("Firefox is not installed")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX) as browser:
        yield browser


@pytest.fixture(params=["Chromium", "Firefox"])
def newcomer(request, url):
    """Like `visitor`, in each of the two browsers."""
    if request.param == "Chromium":
        yield request.getfixturevalue("visitor")
        return
    browser, apps = request.getfixturevalue("firefox"), []

    def make(url=url):
        apps.append(App(browser.new_page(viewport=WINDOW), url))
        return apps[-1]

    yield make
    for app in apps:
        app.page.close()
    assert [problem for app in apps for problem in app.problems] == []


@pytest.fixture
def slow_host(monkeypatch):
    """A host that holds back Python's largest file until it is released."""
    released, send = Event(), SimpleHTTPRequestHandler.do_GET

    def hold(handler):
        if handler.path.endswith(".wasm"):
            released.wait()
        send(handler)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", hold)
    with serving(site()) as server:
        yield SimpleNamespace(url=server.url, release=released.set)
        released.set()


@pytest.fixture
def app(visitor):
    return visitor().open()


_BACK_TO_THE_START = """() => {
    const byId = (id) => document.getElementById(id);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    for (const id of ["code-tab", "step-tab"]) byId(id).click();
    if (!byId("charts").hidden) byId("toggle-charts").click();
    byId("event").selectedIndex = 0;
    localStorage.clear();
    dispatchEvent(new StorageEvent("storage"));
    dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture(scope="session")
def spare_apps(browser):
    """They go with their browser, which some orders of tests close and open again."""
    return []


@pytest.fixture
def used_app(browser, url, spare_apps):
    """A page that earlier tests may have used, as starting Python is most of a test's time.

    It is for tests that begin with a paste, and leave no setting changed.
    """
    if not spare_apps:
        options = {"viewport": WINDOW, "permissions": CLIPBOARD, "service_workers": "block"}
        spare_apps.append(App(browser.new_page(**options), url).open())
    app = spare_apps.pop()
    yield app
    app.page.mouse.move(0, 0)
    app.page.evaluate(_BACK_TO_THE_START)
    expect(app["whose-run"]).to_have_text("Sample")
    expect(app["answer-2"]).not_to_be_empty()
    app.go_to(0)  # Playing, it would take the processor from the tests in between.
    assert app.problems == []
    spare_apps.append(app)
