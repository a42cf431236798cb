import sys

import pytest
from playwright.sync_api import expect

from gridscope.site import site
from gridscope.site.assemble import CHECKOUT, BuildError, assemble
from tests.support.inputs import LARGER
from tests.support.page import serving


def test_python_does_not_switch_stacks(visitor):
    """It would crash about one load in a hundred, which is too rare to test for directly."""
    app = visitor()
    app.lend_python()
    app.open()
    assert app.page.evaluate("python._module.jspiSupported") is False


@pytest.mark.parametrize(
    ("pattern", "words"),
    [("boot.js", "start-up script"), ("early.js", "early.js"), ("*.js", "start-up script")],
)
def test_a_missing_script_is_reported(visitor, pattern, words):
    app = visitor()
    app.page.route(f"**/{pattern}", lambda route: route.abort())
    app.page.goto(app.url)
    expect(app["loading"].get_by_text(words)).to_be_visible()
    app.problems.clear()


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "gridscope.zip", "pyscript.toml", "core.js"])
@pytest.mark.parametrize(
    "fault", [{"status": 404}, {"body": "<garbage"}], ids=["missing", "damaged"]
)
def test_a_failed_load_says_why_and_retry_keeps_the_paste(visitor, name, fault):
    app = visitor()
    app.page.route(f"**/{name}", lambda route: route.fulfill(**fault))
    app.page.goto(app.url)
    expect(app.page.locator("html")).to_have_attribute("data-state", "failed")
    expect(app["loading-text"]).to_contain_text("ould not")
    app.paste_at_caret(LARGER)
    app.page.unroute_all()
    app["retry"].click()
    app.expect_answers(10092, 9021)
    app.problems.clear()


def test_from_disk_or_unbuilt_it_says_what_to_do(visitor):
    with serving(CHECKOUT) as server:
        for url, advice in [
            ((site() / "index.html").as_uri(), "gridscope serve"),
            ((CHECKOUT / "index.html").as_uri(), "python run.py"),
            (server.url, "python run.py"),
        ]:
            app = visitor(url)
            app.page.goto(url)
            expect(app["loading-text"]).to_contain_text(advice)
            app.problems.clear()


def test_without_bytecode_the_site_is_slower_but_works(visitor, monkeypatch, tmp_path, capsys):
    building = sys.modules[assemble.__module__]
    run = building.run

    def refuse_to_compile(program, script, *arguments):
        if script.name == "compile.mjs":
            raise BuildError("node failed:\nno WebAssembly")
        run(program, script, *arguments)

    monkeypatch.setattr(building, "CACHE", tmp_path)
    monkeypatch.setattr(building, "run", refuse_to_compile)
    with serving(assemble()) as server:
        app = visitor(server.url, service_workers="block").open()
        app.paste(LARGER)
        app.expect_answers(10092, 9021)
    assert (
        capsys.readouterr().err
        == "No bytecode, so the page will start more slowly (no WebAssembly)\n"
    )
