"""Prints a table of ratios, each measured side by side in this run. See docs/performance.md."""

from argparse import ArgumentParser

from tests.support.inputs import FOLDERS

from . import engines, limits, page, start_up

SECTIONS = {
    "engines": engines.in_cpython,
    "scale": engines.at_scale,
    "solve": page.solving,
    "start": start_up.starting,
    "playback": page.playback,
    "seek": page.seeking,
    "limits": limits.at_the_limits,
    "memory": page.memory,
}

parser = ArgumentParser(prog="python run.py bench", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of: {', '.join(SECTIONS)}")
chosen = parser.parse_args().sections or list(SECTIONS)
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no such section: {', '.join(unknown)}")

print(f"Inputs: {'from GRIDSCOPE_INPUTS' if FOLDERS else 'generated'}\n")
print("| What | Against | Measured | Ratio |\n|---|---|---|---|")
for name in chosen:
    for row in SECTIONS[name]():
        print(f"| {' | '.join(row)} |", flush=True)
