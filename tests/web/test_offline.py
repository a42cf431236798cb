import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from gridscope.site import publish, site
from tests.support import browsers
from tests.support.inputs import LARGER
from tests.support.page import serving
from tests.support.solutions import WAREHOUSE, solution

CACHED = "async name => navigator.serviceWorker.controller && `${await caches.keys()}`.match(name)"


def test_after_one_visit_everything_works_with_no_server(visitor):
    with serving(site()) as server:
        app = visitor(server.url).open()
        app.until(CACHED, "static-")
    app.reload().paste(LARGER)
    app.expect_answers(10092, 9021)
    app["toggle-charts"].click()
    expect(app.page.locator(".u-over")).to_have_count(2)
    app["check-tab"].click()
    app["code"].fill(solution(WAREHOUSE))
    app["run-code"].click()
    expect(app["verdict"]).to_have_attribute("data-verdict", "right")


def test_it_can_be_installed(playwright, url, tmp_path):
    launch = playwright.chromium.launch_persistent_context  # A private window cannot install.
    with launch(tmp_path, executable_path=browsers.chromium(playwright)) as context:
        page = context.new_page()
        page.goto(url)
        browser = context.new_cdp_session(page)
        assert browser.send("Page.getAppManifest")["manifest"]["startUrl"] == url
        assert browser.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_a_new_deployment_replaces_the_old_one_whole(visitor, tmp_path):
    host, newer = tmp_path / "host", shutil.copytree(site(), tmp_path / "newer")
    old = next(newer.glob("static-*"))
    old.rename(newer / "static-new")
    for name in ("index.html", "service-worker.js", "static-new/pyscript.toml"):
        text = (newer / name).read_text("utf-8")
        (newer / name).write_text(text.replace(old.name, "static-new"), "utf-8")
    publish(site(), host)
    with serving(host) as server:
        app = visitor(server.url).open()
        app.until(CACHED, old.name)
        app.paste(LARGER)
        app["check-tab"].click()
        app["code"].click()
        app.paste_at_caret("print('mine')")
        publish(newer, host)
        app.page.evaluate("navigator.serviceWorker.ready.then(worker => void worker.update())")
        expect(app["update"]).to_be_visible()
        assert app.page.evaluate("caches.keys()") == [f"{server.url}/static-new/"]
    with app.page.expect_navigation():
        app["reload"].click()
    app.wait().expect_answers(10092, 9021)
    fetched = app.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert {name.split("/")[3] for name in fetched} == {"static-new"}
    app["check-tab"].click()
    expect(app["code"]).to_have_text("print('mine')")


class AnotherApp(BaseHTTPRequestHandler):
    """Answers with the status that the query names, and says what it was asked."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.send_response(int(self.path.partition("?")[2] or 200))
        self.send_header("Location", "/login")
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"Another app: {self.command} {self.path} {body}".encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ("location = '/?404'", "GET /?404"),
        ("location = '/?500'", "GET /?500"),
        ("location = '/?302'", "GET /login"),
        (
            """document.body.innerHTML = '<form method=post><input name=a value=1></form>';
            document.forms[0].submit()""",
            "POST / a=1",
        ),
    ],
    ids=["404", "500", "302", "post"],
)
def test_the_next_program_on_the_port_gets_it_back(visitor, script, seen):
    with serving(site()) as server:
        app = visitor(server.url).open()
        app.until(CACHED, "static-")
    with ThreadingHTTPServer(server.server_address, AnotherApp) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        app.page.evaluate(script)
        expect(app.page.locator("body")).to_have_text(f"Another app: {seen}")
        app.until(
            """async () => !(await navigator.serviceWorker.getRegistration())
                && !(await caches.keys()).length"""
        )
        other.shutdown()
    app.problems.clear()  # The browser logs the other app's error pages.
