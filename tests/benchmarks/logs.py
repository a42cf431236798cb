"""A log of 100 MB, opened in the page: its time, and Python's memory against its size."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import expect

from .measuring import figure, opened_page, ratio

_BYTES, _SIDE, _PATIENCE = 100_000_000, 100, 300_000


def _write(path, changes):
    random, rows, count = Random(1), [bytearray(b"." * _SIDE) for _ in range(_SIDE)], 0
    with path.open("wb") as file:
        while file.tell() < _BYTES:
            for _ in range(changes):
                random.choice(rows)[random.randrange(_SIDE)] = random.choice(b".#O")
            file.write(b"step %d\n%s\n\n" % (count, b"\n".join(rows)))
            count += 1
    return count


def large_logs(_):
    yield "Changes a frame", "Frames", "Time, s", "Memory, MB", "Gained, by the log's size"
    for changes in (3, 3000):
        with TemporaryDirectory() as folder, opened_page() as app:
            count = _write(path := Path(folder, "run.log"), changes)
            before, start = app.page.evaluate("python._module.HEAP8.length"), perf_counter()
            app["file"].set_input_files(path)
            expect(app["last-step"]).to_have_text(f"of {count - 1:,}", timeout=_PATIENCE)
            seconds = perf_counter() - start
            app.go_to(count - 1)
            after = app.page.evaluate("python._module.HEAP8.length")
        figures = map(figure, (count, seconds, after / 1e6))
        yield f"{changes:,}", *figures, ratio(after - before, _BYTES)
