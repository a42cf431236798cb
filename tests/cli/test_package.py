"""The package as a stranger gets it: built, installed in a clean place, and used without npm."""

import os
import subprocess
import sys
import venv
from zipfile import ZipFile

from gridscope.site.assemble import CHECKOUT
from tests.support import browsers
from tests.support.inputs import LARGER
from tests.support.page import App


def test_a_wheel_made_from_the_source_archive_works_alone(tmp_path, playwright):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        names = {name.rpartition("/")[2]: name for name in archive.namelist()}
        notices = archive.read(names["licences.txt"]).decode()
    assert {"py.typed", "LICENSE"} <= names.keys()
    for bundled in (
        "Mozilla Public",
        "PYTHON SOFTWARE",
        "@pyscript/core",
        "uplot",
        "gifenc",
        "codemirror",
        "NumPy Developers",
        "sortedcontainers 2",
    ):
        assert bundled in notices

    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "--no-index", wheel], check=True)
    gridscope = programs / "gridscope"
    alone = {"cwd": tmp_path, "env": os.environ | {"PATH": str(programs)}, "text": True}
    answers = subprocess.check_output([gridscope, "solve", "-"], input=LARGER, **alone)
    assert answers == "Part 1: 10092\nPart 2: 9021\n"
    subprocess.run([gridscope, "build", "site"], check=True, **alone)
    assert list((tmp_path / "site").glob("static-*/pyodide/pyodide.asm.wasm"))
    assert len(list((tmp_path / "site").glob("packages-*/*.whl"))) == 6

    (tmp_path / "input.txt").write_text(LARGER)
    serve = [gridscope, "serve", "input.txt", "--port", "0", "--no-browser"]
    with (
        playwright.chromium.launch(executable_path=browsers.chromium(playwright)) as browser,
        subprocess.Popen(serve, stdout=subprocess.PIPE, **alone) as server,
    ):
        try:
            url = server.stdout.readline().split()[3]
            app = App(browser.new_page(), url.removesuffix("open"))
            app.page.goto(url)
            app.expect_answers(10092, 9021)
            app.wait()
        finally:
            server.terminate()
    assert app.problems == []
