"""The hardest inputs within the limits: their time, and the longest that the page stalls."""

from gridscope.keeping import links
from gridscope.model.problem import Problem

from .hard_inputs import HARD_INPUTS
from .measuring import figure, opened_page, title

_MOST_SECONDS, _MOST_MEGABYTES = 300, 1000

# As a file; or by a link, which alone can bring parameters.
_OPEN = """async ([text, link, patience]) => {
    const byId = (id) => document.getElementById(id), transfer = new DataTransfer(), gaps = [];
    transfer.items.add(new File([text], "input.txt"));
    byId("puzzle").textContent = "";
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (link) location.hash = link;
    else Object.assign(byId("file"), { files: transfer.files }).dispatchEvent(new Event("change"));
    const isOver = () => byId("puzzle").textContent || byId("message").textContent;
    for (let last = start, after = 0; after < 30; after += isOver() ? 1 : 0) {
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
        last = performance.now();
        if (last > start + patience) throw new Error("Out of time");
    }
    return [gaps.slice(0, -29).reduce((sum, gap) => sum + gap), Math.max(...gaps)];
}"""


def at_the_limits(puzzles):
    yield "Puzzle", "Input", "Answers", "Time, s", "Longest stall, ms", "Memory, MB"
    for puzzle, name, make, *params in (each for each in HARD_INPUTS if each[0] in puzzles):
        problem = Problem(puzzle, make(), dict(params))
        link = params and links.encode(links.Link(problem, 1, 0))
        with opened_page() as app:
            time, stall = app.page.evaluate(_OPEN, [problem.text, link or "", 1000 * _MOST_SECONDS])
            megabytes = app.page.evaluate("python._module.HEAP8.length") / 1e6
            assert megabytes < _MOST_MEGABYTES
            assert puzzle in app["puzzle"].inner_text(), app["message"].inner_text()
            answers = app.page.locator("#answers output:not(:empty)").count()
        yield title(puzzle), name, str(answers), *map(figure, (time / 1000, stall, megabytes))
