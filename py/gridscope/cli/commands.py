"""serve, build, solve and show. Each returns its exit status."""

import errno
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from .. import links
from ..reader import read
from ..solved import Solved
from ..timeline import Cursor
from . import terminal
from .server import OPEN_PATH, Server
from .site import publish, site
from .terminal import UsageError


def serve(options: Namespace) -> int:
    fragment = ""
    if options.file:
        text = terminal.read_text(options.file)
        with terminal.located(options.file):
            fragment = links.encode(links.Link(text, read(text).puzzle.opening_part, 0))
    folder = site(wait_for_packages=False)
    try:
        server = Server(folder, options.port, fragment)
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
    return 0


def build(options: Namespace) -> int:
    publish(site(), Path(options.dir))
    print(f"The site is in {options.dir}")
    return 0


def solve(options: Namespace) -> int:
    solved = terminal.load(options.file)
    if options.json:
        answers = {"part1": solved.answer(1), "part2": solved.answer(2)}
        terminal.print_json(puzzle=solved.puzzle.id, **answers, notes=solved.notes)
        return 0
    for part, outcome in solved.outcomes.items():
        print(f"Part {part}: {outcome.answer}")
    for note in solved.notes:
        print(f"Note: {note}", file=sys.stderr)
    return 0


def show(options: Namespace) -> int:
    solved = terminal.load(options.file)
    part = chosen_part(solved, options)
    try:
        frame = terminal.work(Cursor(solved.timeline(part)).frame(options.step))
    except IndexError as error:
        raise UsageError(str(error)) from None
    if options.json:
        terminal.print_json(step=options.step, part=part, grid=frame.text().split("\n"))
    else:
        print(frame.text())
    return 0


def chosen_part(solved: Solved, options: Namespace) -> int:
    try:
        return solved.part_or_first(options.part)
    except LookupError as error:
        raise UsageError(f"{terminal.display_name(options.file)}: {error}") from None
