"""The hardest inputs within the limits: their time, and the longest that the page stalls."""

from gridscope.puzzles.elves.samples import solid
from tests.support.inputs import blocked_pyramid, generate_warehouse

from .measuring import opened_page, row

_MOST_SECONDS, _MOST_MEGABYTES = 900, 1000

_HARD_INPUTS = {
    "1000×1000 with 2,000,000 moves": lambda: generate_warehouse(1000, 2_000_000),
    "a blocked pyramid of 490,000 boxes, pushed 2,000,000 times": lambda: blocked_pyramid(
        990, "\n".join(["^" * 1000] * 2000)
    ),
    "2,000×2 elves": lambda: solid(2000, 2),
    "500×500 elves, full": lambda: solid(500, 500),
    "2,000×125 elves, full": lambda: solid(2000, 125),
}

_OPEN = """async ([text, patience]) => {
    const transfer = new DataTransfer(), chooser = document.getElementById("file");
    transfer.items.add(new File([text], "input.txt"));
    const answer = document.getElementById("answer-2"), gaps = [];
    answer.textContent = "";
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event("change"));
    for (let last = start, after = 0; after < 30; after += answer.textContent ? 1 : 0) {
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
        last = performance.now();
        if (last > start + patience) throw new Error("Out of time");
    }
    return [gaps.slice(0, -29).reduce((sum, gap) => sum + gap), gaps.sort((a, b) => a - b)];
}"""


def at_the_limits(puzzles):
    for name, make in _HARD_INPUTS.items():
        with opened_page() as app:
            app.go_to(0)
            solving, gaps = app.page.evaluate(_OPEN, [make(), 1000 * _MOST_SECONDS])
            megabytes = app.page.evaluate("python._module.HEAP8.length") / 1e6
            assert megabytes < _MOST_MEGABYTES
            what = f"Longest stall on {name} (solved in {solving / 1000:.1f} s, {megabytes:.0f} MB)"
            yield row(what, "one frame", gaps[-1], 1000 / 60)
