"""The wait for a counterexample in the page, beside the program's own run on a real input."""

import subprocess
import sys
from time import perf_counter

from tests.support.inputs import full_size
from tests.support.solutions import ELF_BUGS, ELVES, WAREHOUSE, WAREHOUSE_BUGS, solution

from .measuring import figure, opened_page, paste, ratio, showpieces, title

_PROGRAMS = {
    "2022-23": (ELVES, ELF_BUGS, ("off by one", "horizontal collisions merge")),
    "2024-15": (WAREHOUSE, WAREHOUSE_BUGS, ("follows one half", "a diamond jams")),
}

_CHECK = """async () => {
    const start = performance.now(), shown = document.getElementById("counterexample");
    document.getElementById("run-code").click();
    do {
        await new Promise((done) => setTimeout(done, 10));
        if (performance.now() > start + 120_000) throw new Error("No counterexample");
    } while (!(shown.textContent && shown.checkVisibility()));
    return (performance.now() - start) / 1000;
}"""

_RUN = """([code, text]) => {
    const run = python.runPython(`import io, sys
def run(code, text):
    sys.stdin = io.StringIO(text)
    exec(code, {})
run`), start = performance.now();
    run(code, text);
    return (performance.now() - start) / 1000;
}"""


def counterexamples(puzzles):
    """Each in a new page, so the wait includes starting a Python for the program."""
    yield "Puzzle", "Bug", "On show, s", "Its own run in the page, s", "Ratio", "In CPython, s"
    for puzzle in showpieces(puzzles):
        (template, bugs, names), text = _PROGRAMS[puzzle], full_size(puzzle)
        for name in names:
            code, start = solution(template, bug=bugs[name]), perf_counter()
            command = [sys.executable, "-c", code]
            subprocess.run(
                command, input=text.encode(), capture_output=True, check=True, timeout=300
            )
            native = perf_counter() - start
            with opened_page() as app:
                paste(app, text)
                app["check-tab"].click()
                app["code"].click()
                app.press("ControlOrMeta+a")
                app.paste_at_caret(code)
                wait = app.page.evaluate(_CHECK)
                paste(app, "#")  # This ends the check.
                alone = app.page.evaluate(_RUN, [code, text])
            yield (
                title(puzzle),
                name,
                figure(wait),
                figure(alone),
                ratio(wait, alone),
                figure(native),
            )
