"""Prints tables of ratios, each measured side by side in this run. See docs/performance.md."""

from argparse import ArgumentParser
from time import perf_counter

from gridscope.puzzles import ENTRIES
from tests.support.inputs import FOLDERS

from . import bugs, engines, limits, logs, memory, playing, scale, solving, start_up

# Each is given the chosen puzzles, and yields a heading and then rows.
SECTIONS = {
    "solve": solving.solving,
    "playback": playing.playback,
    "seek": playing.seeking,
    "zoom": playing.zoomed,
    "start": start_up.starting,
    "bugs": bugs.counterexamples,
    "scale": scale.at_scale,
    "engines": engines.in_cpython,
    "limits": limits.at_the_limits,
    "logs": logs.large_logs,
    "memory": memory.over_time,
}

parser = ArgumentParser(prog="python run.py bench", description=__doc__)
parser.add_argument("names", nargs="*", help=f"puzzle ids, and any of: {', '.join(SECTIONS)}")
names = parser.parse_args().names
if unknown := set(names) - {*SECTIONS, *ENTRIES}:
    parser.error(f"no such section or puzzle: {', '.join(unknown)}")
puzzles = [name for name in names if name in ENTRIES] or sorted(ENTRIES)

print(f"Inputs: {'from GRIDSCOPE_INPUTS' if FOLDERS else 'generated'}")
for section in [name for name in names if name in SECTIONS] or SECTIONS:
    start, rows = perf_counter(), SECTIONS[section](puzzles)
    heading = next(rows)
    print(f"\n## {section}\n\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print(f"\nThis took {perf_counter() - start:.0f} s.")
