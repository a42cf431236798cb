"""serve, build, list, solve and show. Each returns its exit status."""

import errno
import sys
import webbrowser
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from ..keeping import links
from ..model.problem import Problem
from ..model.timeline import Cursor
from ..puzzles import CATALOGUE
from ..reader import read
from ..site import publish, site
from ..solved import Solved
from . import terminal
from .server import OPEN_PATH, Server
from .terminal import UsageError


def serve(options: Namespace) -> int:
    fragment = ""
    if options.file:
        text = terminal.read_text(options.file)
        with terminal.located(options.file):
            reading = read(terminal.problem_of(options, text))
            problem = Problem(reading.puzzle.id, text, reading.params)
            fragment = links.encode(links.Link(problem, reading.puzzle.first_part, 0))
    serve_page(options, fragment)
    return 0


def serve_page(options: Namespace, fragment: str, film: Sequence[Path] = ()) -> None:
    folder = site(wait_for_packages=False)
    try:
        server = Server(folder, options.port, fragment, film)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UsageError(f"Cannot serve on port {options.port}: {cause}. Try --port.") from None
    with server:
        url = server.url + (OPEN_PATH if fragment else "/")
        print(f"Gridscope is at {url} (Ctrl-C stops it)", flush=True)
        if not options.no_browser and (fragment or sys.stdout.isatty()):
            # Some browsers do not return until they are closed, and by then want an answer.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def build(options: Namespace) -> int:
    publish(site(), Path(options.dir))
    print(f"The site is in {options.dir}")
    return 0


def list_puzzles(options: Namespace) -> int:
    entries = sorted(CATALOGUE)
    if options.json:
        puzzles = [
            {
                "id": entry.id,
                "name": entry.name,
                "summary": entry.line,
                "url": puzzle.url,
                "parts": [part.meaning for part in puzzle.parts],
                "params": puzzle.real_params,
                "limits": puzzle.all_limits,
            }
            for entry in entries
            for puzzle in [entry.load()]
        ]
        terminal.print_json(puzzles=puzzles)
        return 0
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.id}  {entry.name:{width}}  {entry.line}")
    return 0


def solve(options: Namespace) -> int:
    solved = terminal.load(options)
    if options.json:
        answers = {"part1": solved.answer(1), "part2": solved.answer(2)}
        terminal.print_json(puzzle=solved.puzzle.id, **answers, notes=solved.notes)
        return 0
    for part, outcome in solved.outcomes.items():
        print(f"Part {part}: {'no answer' if outcome.answer is None else outcome.answer}")
    terminal.print_notes(solved)
    return 0


def show(options: Namespace) -> int:
    solved = terminal.load(options)
    part = chosen_part(solved, options)
    solved = with_chosen_run(solved, part, options)
    try:
        frame = terminal.work(Cursor(solved.timeline(part)).frame(options.step))
    except LookupError as error:
        raise UsageError(str(error)) from None
    grid = solved.puzzle.shape.text_of(frame)
    if options.json:
        terminal.print_json(step=options.step, part=part, grid=grid.split("\n"))
    else:
        print(grid)
    return 0


def with_chosen_run(solved: Solved, part: int, options: Namespace) -> Solved:
    if options.run_shown is None:
        return solved
    try:
        return terminal.work(solved.with_run(part, options.run_shown))
    except LookupError as error:
        raise UsageError(str(error)) from None


def chosen_part(solved: Solved, options: Namespace) -> int:
    """This also prints the notes, which may be that the input was read as another puzzle's."""
    try:
        part = solved.part_or_first(options.part)
    except LookupError as error:
        raise UsageError(f"{terminal.display_name(options.file)}: {error}") from None
    terminal.print_notes(solved)
    return part
