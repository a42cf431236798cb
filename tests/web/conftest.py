import shutil
from http.server import SimpleHTTPRequestHandler
from threading import Event
from types import SimpleNamespace

import pytest

from gridscope.site import publish, site
from tests.support import browsers
from tests.support.page import App, serving

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WINDOW = {"width": 1440, "height": 900}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return browser_type_launch_args | {"executable_path": browsers.light_chromium(playwright)}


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
