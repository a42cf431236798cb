"""The command line: its arguments, and how each kind of failure ends."""

import io
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence

from .. import __version__
from ..checking.program.investigation import OWN_SECONDS, SMALL_SECONDS
from ..keeping.links import LinkError
from ..model.problem import Answer
from ..puzzles import ENTRIES
from ..site import BuildError
from . import bugs, commands, films
from .check import check as run_check
from .terminal import INTERRUPTED, PIPE_CLOSED, UsageError


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # argparse would take the solution's own options for ours.
    split = (
        words.index("--") if words[:1] in (["check"], ["watch"]) and "--" in words else len(words)
    )
    options = _parser().parse_args(words[:split], Namespace(command=words[split + 1 :]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A program's output may hold any character.
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return PIPE_CLOSED
    except OSError as error:
        print(f"{error.filename or 'gridscope'}: {error.strerror or error}", file=sys.stderr)
        return 2
    except (UsageError, BuildError, LinkError) as error:
        print(error, file=sys.stderr)
        return 2
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridscope",
        description="Solve, replay and debug grid puzzles from Advent of Code.",
        epilog="Exit status: 0 fine, 1 your solution differs, 2 bad input or usage.",
    )
    parser.add_argument("--version", action="version", version=f"gridscope {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[Namespace], int], purpose: str) -> ArgumentParser:
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        subparser = subparsers.add_parser(
            run.__name__.partition("_")[0], help=purpose, description=sentence
        )
        subparser.set_defaults(run=run)
        return subparser

    def on_input(run: Callable[[Namespace], int], purpose: str, part: str = "") -> ArgumentParser:
        subparser = command(run, purpose)
        subparser.add_argument(
            "file", metavar="FILE", help="the puzzle input; - for standard input"
        )
        _add_reading(subparser)
        subparser.add_argument("--json", action="store_true", help="print one JSON object")
        if part:
            subparser.add_argument("--part", type=int, choices=(1, 2), help=f"default: {part}")
        return subparser

    serve = command(commands.serve, "serve the page on 127.0.0.1")
    serve.add_argument("file", metavar="FILE", nargs="?", help="open the page with this input")
    _add_reading(serve)

    build = command(commands.build, "write the complete static site")
    build.add_argument("dir", metavar="DIR", help="the folder; other files in it are left alone")

    listing = command(commands.list_puzzles, "list the puzzles that Gridscope knows")
    listing.add_argument("--json", action="store_true", help="print one JSON object")

    on_input(commands.solve, "print both answers")

    show = on_input(commands.show, "print the grid at one step", part="1")
    show.add_argument("--step", type=int, required=True, metavar="N", help="0 is the input itself")

    diagnose = on_input(bugs.diagnose, "find the known mistake behind a wrong answer", part="1")
    diagnose.add_argument(
        "--answer", required=True, metavar="N", help="yours, such as 1751 or 48,20"
    )

    compare = on_input(bugs.compare, "find the first wrong grid that a program printed", part="1")
    compare.add_argument("log", metavar="LOG", help="what it printed; - for standard input")
    for on_one_run in (show, compare):
        on_one_run.add_argument(
            "--run", type=int, dest="run_shown", metavar="N", help="where a part searches over many"
        )

    check = on_input(run_check, "find a small input that a solution fails", "those it prints")
    check.usage = "%(prog)s FILE [OPTIONS] -- COMMAND ..."
    check.epilog = (
        "Give COMMAND as you would run it here. It runs without a shell, in a scratch folder that "
        "mirrors your project, where each test input stands in for FILE. That input is also on "
        "standard input, in ./input.txt, and at the path that replaces an argument '{}'. COMMAND "
        "is run hundreds of times, so switch off any submitting of your own. aocd never submits."
    )
    check.add_argument(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=f"for each run; default: {OWN_SECONDS:g}, or {SMALL_SECONDS:g} on a small input",
    )
    check.add_argument(
        "--pick",
        type=_pick,
        action="append",
        metavar="PART=N",
        help="when asked: the number that answers a part in the output shown, or `none`",
    )
    check.add_argument("--only", metavar="CASE", help="run just this input, and show its output")
    check.add_argument(
        "--follow", action="store_true", help="also find the first wrong step on your own input"
    )
    for subparser in (diagnose, check):
        subparser.add_argument(
            "--hide-answers", action="store_true", help="do not give away your own input's answers"
        )

    play = command(films.play, "play the grids that a program printed, for any puzzle")
    play.add_argument("log", metavar="LOG", help="what it printed; - for standard input")
    play.add_argument(
        "other_log", metavar="OTHER_LOG", nargs="?", help="go to their first difference"
    )

    watch = command(films.watch, "play a Python program's own grid, for any puzzle")
    watch.usage = "%(prog)s [FILE] [OPTIONS] -- COMMAND ..."
    watch.epilog = "COMMAND runs twice, in a scratch copy of your project, as for `check`."
    watch.add_argument("file", metavar="FILE", nargs="?", help="its input, also on standard input")
    watch.add_argument("--loop", metavar="LINE", help="the line of the loop; default: a guess")
    watch.add_argument("--variable", metavar="NAME", help="the grid; default: a guess")
    watch.add_argument(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=f"for each run; default: {OWN_SECONDS:g}",
    )
    for subparser in (play, watch):
        subparser.add_argument(
            "--json", action="store_true", help="print one JSON object, and serve no page"
        )
    for subparser in (serve, play, watch):
        subparser.add_argument(
            "--port", type=_port, default=8000, help="default: 8000; 0 for any free one"
        )
        subparser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--puzzle",
        choices=sorted(ENTRIES),
        metavar="ID",
        help="such as 2018-13; default: as it seems",
    )
    parser.add_argument(
        "--param",
        type=_param,
        action="append",
        metavar="NAME=N",
        help="a number that the puzzle states, such as width=11; default: a real input's",
    )


def _param(text: str) -> tuple[str, int]:
    if not (fields := re.fullmatch(r"(\w+)=(-?[0-9]{1,18})", text)):
        raise ArgumentTypeError("write it as width=11")
    return fields[1], int(fields[2])


def _pick(text: str) -> tuple[int, Answer | None]:
    if not (fields := re.fullmatch(r"([12])=(?:none|(-?[0-9]{1,30})|([0-9]+,[0-9]+))", text)):
        raise ArgumentTypeError("write it as 2=1751, 2=48,20 or 2=none")
    return int(fields[1]), int(fields[2]) if fields[2] else fields[3]


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise ArgumentTypeError("a time limit is a number of seconds above 0")
    return float(text)
