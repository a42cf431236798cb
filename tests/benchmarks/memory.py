"""Whether the page grows with use."""

from itertools import cycle, islice

from tests.support.inputs import full_size

from .measuring import COMPARISON, opened_page, paste, row


def over_time(puzzles):
    yield COMPARISON
    texts = [full_size(puzzle) for puzzle in puzzles]
    with opened_page() as app:
        browser = app.page.context.new_cdp_session(app.page)

        def usage():
            paste(app, full_size("2024-15"))
            app["to-end"].click()
            app.go_to(20_000)
            objects = app.page.evaluate(
                "python.runPython('import gc; gc.collect(); len(gc.get_objects())')"
            )
            browser.send("HeapProfiler.collectGarbage")
            heap = browser.send("Runtime.getHeapUsage")["usedSize"]
            return objects / 1000, (heap + app.page.evaluate("python._module.HEAP8.length")) / 1e6

        def bring(pastes, seconds_each):
            for text in islice(cycle(texts), pastes):
                paste(app, text)
                app.page.wait_for_timeout(1000 * seconds_each)

        # Each puzzle's code is loaded, and each has played, before the first count.
        bring(len(texts), 2)
        before = usage()
        for name, *work in (("200 more pastes", 200, 0), ("5 more minutes of playback", 20, 15)):
            bring(*work)
            objects, heaps = usage()
            yield row(f"Python objects after {name}", "before", objects, before[0], "thousand")
            yield row(
                f"WebAssembly and JavaScript heaps after {name}", "before", heaps, before[1], "MB"
            )
            before = objects, heaps
