"""play and watch: each makes sure of its film here, and then serves it to the page."""

import json
import shutil
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from ..checking.logs import LogError
from ..checking.program.investigation import OWN_SECONDS
from ..checking.program.trials import Request, Search
from ..checking.tracing.trace import read_trace, spelt
from ..films.choosing import choices
from ..films.film import Film
from ..films.from_log import LogFilmer, check_log_size
from ..films.from_program import Recording, WatchError, film_of, named, recording, shortfall
from ..films.pairing import paired
from ..model.tasks import Done, Progress, resume
from ..model.words import counted
from . import terminal
from .commands import serve_page
from .mirror import absolute, survey
from .process import POLL_SECONDS, Command, Runner
from .signals import stopped_by_signals
from .terminal import Meter, UsageError, say

_MOST_NAMED = 6


def play(options: Namespace) -> int:
    names = [name for name in (options.log, options.other_log) if name]
    if names == ["-", "-"]:
        raise UsageError("Only one of the logs can be standard input.")
    with tempfile.TemporaryDirectory(prefix="gridscope-") as scratch:
        paths = [_rereadable(name, Path(scratch, str(n))) for n, name in enumerate(names)]
        titles = [terminal.display_name(name) for name in names]
        films = list(map(_filmed, paths, titles))
        summary = " ".join(
            f"{film.title} holds {counted(len(film.reel), 'grid')}." for film in films
        )
        difference = None
        if len(films) > 1:
            _, difference, found = terminal.work(paired(*films))
            summary += f" {found}"
        if options.json:
            terminal.print_json(
                frames=[len(film.reel) for film in films],
                first_difference=difference and difference.step,
                summary=summary,
            )
            return int(difference is not None)
        say(summary)
        if difference:
            print(f"{difference.as_text('second', 'first')}\n({difference.where()})\n")
        del films
        index = Path(scratch, "index")
        index.write_text(json.dumps(titles), "utf-8")
        serve_page(options, "play", [index, *paths])
    return int(difference is not None)


def _rereadable(name: str, spare: Path) -> Path:
    """A pipe can be read only once, and the page reads the log again."""
    if name != "-" and Path(name).is_file():
        return Path(name)
    with terminal.opened(name) as source, spare.open("wb") as target:
        shutil.copyfileobj(source, target)
    return spare


def _filmed(path: Path, title: str) -> Film:
    filmer = LogFilmer(title)
    try:
        check_log_size(path.stat().st_size)
        with Meter() as meter:
            for text in terminal.pieces(str(path)):
                meter.run(filmer.feed(text))
            return meter.run(filmer.film())
    except LogError as error:
        raise UsageError(f"{title}: {error}") from None


def watch(options: Namespace) -> int:
    if not options.command:
        raise UsageError("Give the program's command after --, as in: -- python solution.py")
    try:
        made = _recorded(options)
        found = terminal.work(choices(terminal.work(read_trace(made.survey)), made.text))
        loop = terminal.work(read_trace(made.whole)).loops[made.loop]
        film = terminal.work(film_of(loop, made.variable, made.text))
    except WatchError as error:
        raise UsageError(str(error)) from None
    if options.json:
        terminal.print_json(
            loop=made.loop,
            variable=spelt(made.variable),
            frames=len(film.reel),
            complete=not loop.is_cut_short,
            choices=[{"loop": loop, "variable": spelt(variable)} for loop, variable in found],
        )
        return 0
    if made.trouble:
        print(made.trouble, end="\n\n")
    frames = counted(len(film.reel), "frame")
    say(f"The film is of {film.title}, and has {frames}. {shortfall(loop)}".strip())
    if others := found[1:_MOST_NAMED] if not (options.loop or options.variable) else []:
        say(f"With --loop and --variable it could also be of {named(others)}.")
    with tempfile.TemporaryDirectory(prefix="gridscope-") as scratch:
        path = Path(scratch, "recording")
        path.write_text(json.dumps(made), "utf-8")
        serve_page(options, "watch", [path])
    return 0


def _recorded(options: Namespace) -> Recording:
    command, file, data = Command(options.command), None, b""
    if options.file:
        file = None if options.file == "-" else absolute(options.file)
        data = terminal.read_bytes(options.file)
    with stopped_by_signals(), ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(prefix="gridscope-", ignore_cleanup_errors=True)
        root, project = (
            Path(stack.enter_context(scratch)).resolve(),
            survey(file, data, command.paths),
        )
        # With no FILE, the program reads whatever it always does.
        runner = Runner(
            command, project if options.file else project._replace(inputs=set()), root, file
        )
        stack.callback(runner.stop)
        seconds = options.timeout or OWN_SECONDS
        return _driven(recording(data, seconds, options.loop or "", options.variable or ""), runner)


def _driven(search: Search[Recording], runner: Runner) -> Recording:
    execution = None
    with Meter() as meter:
        while not isinstance(step := resume(search, execution), Done):
            execution = None
            if isinstance(step, Request):
                runner.start(step)
                while not (execution := runner.poll(POLL_SECONDS)):
                    meter.show(step.progress)
            elif isinstance(step, Progress):
                meter.show(step)
    made: Recording = step.result
    return made
