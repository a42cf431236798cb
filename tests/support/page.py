"""The built site on a local server, and a user's view of it."""

import base64
import io
from contextlib import contextmanager
from threading import Thread

from PIL import Image
from playwright.sync_api import expect

import gridscope
from gridscope.cli.server import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = 60_000  # milliseconds; only a failing test waits this long
expect.set_options(timeout=PATIENCE)

_LEND_PYTHON = """addEventListener("DOMContentLoaded", async () => {
    const { hooks } = await import(`${gridscope.assets}pyscript/core.js`);
    hooks.main.onReady.add(({ interpreter }) => { window.python = interpreter });
})"""


@contextmanager
def serving(folder):
    with Server(folder, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class App:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.problems = []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("crash", lambda _: self.problems.append("The tab crashed"))
        page.context.on("request", self._note_request)

    def _note_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.problems.append(f"An outside request: {request.url}")

    def __getitem__(self, name):
        return self.page.locator(f"[data-testid='{name}'], #{name}")

    def lend_python(self):
        """From the next load on, scripts reach the page's own Pyodide as `python`."""
        self.page.add_init_script(_LEND_PYTHON)

    def open(self, url=None):
        self.page.goto(url or self.url)
        return self.wait()

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self):
        self.page.wait_for_selector("html:not([data-state=loading])")
        assert self.page.get_attribute("html", "data-state") == "ready", self[
            "loading"
        ].inner_text()
        expect(self["check-tab"]).to_be_enabled()  # Its code is the last download.
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def copy(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)

    def paste_at_caret(self, text):
        self.copy(text)
        self.press("ControlOrMeta+v")

    def paste(self, text):
        """Paste with no field in focus, and wait for the answers or an error."""
        self.page.evaluate("document.activeElement.blur()")
        self.paste_at_caret(text)
        self.page.wait_for_selector("#answers output:not(:empty), #message:not(:empty)")

    def choose(self, chooser, data, name="input.txt"):
        data = data.encode() if isinstance(data, str) else data
        self[chooser].set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def expect_answers(self, part1, part2):
        expect(self["answer-2"]).to_have_text("" if part2 is None else str(part2))
        expect(self["answer-1"]).to_have_text(str(part1))

    def expect_solved(self, text):
        solution = gridscope.solve(text)
        self.expect_answers(solution.part1, solution.part2)

    def recent_titles(self):
        self["recent"].click()
        titles = self.page.evaluate(
            "[...document.querySelectorAll('[name=open]')].map(e => e.firstChild.textContent)"
        )
        self.press("Escape")
        return titles

    def throttle(self, rate):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def touch(self, *steps):
        """Each step is an event's name and the fingers that it is about, by number."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, fingers in steps:
            points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def another_tab(self):
        tab = App(self.page.context.new_page(), self.url)
        tab.problems = self.problems
        return tab.open()

    def expect_step(self, step):
        expect(self["step"]).to_have_value(str(step))

    def go_to(self, step):
        self["step"].fill(str(step))
        self["step"].press("Enter")
        expect(self["explanation"]).not_to_be_empty()

    def until(self, script, argument=None):
        """Wait on the page's state. Playwright's own way needs eval, which the page forbids."""
        self.page.evaluate(
            f"""async (argument) => {{
                const end = performance.now() + {PATIENCE};
                while (!(await ({script})(argument))) {{
                    if (performance.now() > end) throw new Error("Timed out");
                    await new Promise(requestAnimationFrame);
                }}
            }}""",
            argument,
        )

    def next_frame(self):
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def view(self):
        """The x and y of cell (0, 0) on the canvas, and the size of a cell."""
        self.next_frame()
        return tuple(map(float, self["board"].get_attribute("data-view").split()))

    def point(self, row, column):
        """Where a cell's centre is in the window."""
        self["board"].scroll_into_view_if_needed()
        (x, y, size), box = self.view(), self["board"].bounding_box()
        density = self.page.evaluate("devicePixelRatio")
        return (
            box["x"] + (x + (column + 0.5) * size) / density,
            box["y"] + (y + (row + 0.5) * size) / density,
        )

    def sees(self, cell):
        """Whether a cell's centre is on the canvas."""
        (x, y), box = self.point(*cell), self["board"].bounding_box()
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    def picture(self):
        self.next_frame()
        url = self["board"].evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")

    def download(self, action):
        with self.page.expect_download() as started:
            action()
        return started.value.path().read_bytes()
