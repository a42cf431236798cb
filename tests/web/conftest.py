import pytest

from gridscope.cli.site import publish, site
from tests.support import browsers
from tests.support.page import App, serving


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return browser_type_launch_args | {"executable_path": browsers.chromium(playwright)}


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
        options = {"viewport": {"width": 1440, "height": 900}} | options
        apps.append(App(new_context(**options).new_page(), url))
        return apps[-1]

    yield make
    assert [problem for app in apps for problem in app.problems] == []


@pytest.fixture
def app(visitor):
    return visitor().open()
