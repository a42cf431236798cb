"""From text to answers in the page, beside Rust compiled to WebAssembly."""

from statistics import geometric_mean, median

from gridscope.puzzles import ENTRIES
from gridscope.reader import puzzle_of
from gridscope.site.assemble import MODULES
from tests.support.inputs import full_size

from .measuring import figure, opened_page, paste, ratio, title

# The peer's loader was made for Node.
_LOAD_PEER = """bytes => {{
    const exports = {{}}, module = {{ exports }}, __dirname = "";
    const require = () => ({{ readFileSync: () => new Uint8Array(bytes) }});
    {loader};
    window.peer = module.exports.solve;
}}"""

# The browser's clock counts tenths of a millisecond, so short work is repeated to fill 10 ms.
_SOLVE = """([text, id, hint, parts]) => {
    const solve = python.runPython(`import gridscope
def answers(text):
    solution = gridscope.solve(text, puzzle="${hint}")
    return " ".join(map(str, [solution.part1, solution.part2][:${parts.length}]))
answers`);
    const [year, day] = id.split("-").map(Number), bare = text.trimEnd();
    const both = [() => solve(text), () => parts.map((n) => peer(year, day, n, bare)).join(" ")];
    if (both[0]() !== both[1]()) throw new Error(`The two disagree on ${id}`);
    const time = (action) => {
        const start = performance.now();
        let runs = 0;
        for (; performance.now() < start + 10; runs++) action();
        return (performance.now() - start) / runs;
    };
    return Array.from({ length: 20 }, () => both.map(time)).slice(5);
}"""


def solving(puzzles):
    yield "Puzzle", "Gridscope, ms", "Rust, ms", "Ratio", "Paste to answers on screen, ms"
    folder, ratios = MODULES / "advent-of-code-wasm", []
    loader = (folder / "advent_of_code_wasm.js").read_text("utf-8")
    with opened_page() as app:
        wasm = list((folder / "advent_of_code_wasm_bg.wasm").read_bytes())
        app.page.evaluate(_LOAD_PEER.format(loader=loader), wasm)
        for puzzle in puzzles:
            text, entry, pastes = full_size(puzzle), ENTRIES[puzzle], []
            for _ in range(5):
                paste(app, "#")
                pastes.append(paste(app, text))
            paste(app, "#")  # So that no run is being recorded meanwhile.
            hint = puzzle * (puzzle_of(text) != puzzle)  # Only if it looks like another's input.
            times = app.page.evaluate(_SOLVE, [text, puzzle, hint, [*entry.load().part_numbers]])
            ours, peer = map(median, zip(*times, strict=True))
            ratios += [ours / peer] * (not entry.is_showpiece)
            yield (
                title(puzzle),
                figure(ours),
                figure(peer),
                ratio(ours, peer),
                figure(median(pastes)),
            )
    if ratios:
        mean = ratio(geometric_mean(ratios), 1)
        yield f"Geometric mean of the {len(ratios)} besides elves and warehouse", "", "", mean, ""
