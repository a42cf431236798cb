"""Runs a user's Python file, unchanged, as if it were started from a terminal beside its input.

This is what the page's worker runs. It keeps one run from affecting the next; it is no barrier to
hostile code, which is the browser's job.
"""

import io
import json
import linecache
import os
import re
import sys
import tempfile
import traceback
from collections.abc import Mapping
from contextlib import ExitStack, chdir, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from warnings import catch_warnings

from ..transcript import Run, Transcript
from .clean_state import restored_afterwards
from .stand_ins import serve_aocd, serve_helpers, serve_input, serve_thread_pool, serve_threads

SOLUTION = "solution.py"

# Loaded once. Any other module is loaded anew in each run.
_COMMON = "argparse collections copy dataclasses enum fileinput functools heapq itertools typing"

_BEYOND_A_BROWSER = re.compile(r"multiprocessing\b|stack switch|support processes")
_ON_THE_COMMAND_LINE = "gridscope check INPUT -- python solution.py"


class Flood(BaseException):
    """Too much output. Not an Exception, so that the program's own handlers let it pass."""


class _Sink(io.RawIOBase):
    def __init__(self, transcript: Transcript, limit: int) -> None:
        self._transcript, self._limit = transcript, limit

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._transcript.size > self._limit:
            raise Flood
        self._transcript.write(bytes(data).decode(errors="replace"))
        return len(data)


def serve(request: str) -> str:
    """`run`, for the worker: JSON in and out."""
    return json.dumps(run(**json.loads(request)))


def run(code: str, helpers: Mapping[str, str], text: str, most_output: int) -> Run:
    for name in _COMMON.split():
        import_module(name)
    result = _run(code, helpers, text, most_output, with_argument=True)
    if "unrecognized arguments" in result.error:
        result = _run(code, helpers, text, most_output, with_argument=False)
    return result


def _run(code: str, helpers: Mapping[str, str], text: str, limit: int, with_argument: bool) -> Run:
    transcript, served = Transcript(), list[str]()
    sources = [code, *helpers.values()]
    with tempfile.TemporaryDirectory() as root:
        # Deep enough for programs that look for their input some folders up.
        home = Path(root, "aoc", "year", "day")
        home.mkdir(parents=True)
        source, data = home / SOLUTION, home / "input.txt"
        for name, content in {**helpers, SOLUTION: code, data.name: text}.items():
            (home / Path(name).name).write_text(content, "utf-8", "replace")
        output = io.TextIOWrapper(io.BufferedWriter(_Sink(transcript, limit)), "utf-8", "replace")
        failure: BaseException | None = None
        with (
            chdir(home),
            catch_warnings(action="ignore"),
            restored_afterwards(),
            ExitStack() as files,
        ):
            sys.stdin = files.enter_context(data.open(encoding="utf-8"))
            sys.stdout = sys.stderr = output
            sys.argv = [str(source), *[str(data)] * with_argument]
            sys.path = [str(home), *sys.path]
            serve_input(data, served, files)
            serve_aocd(text)
            files.enter_context(serve_threads())
            serve_thread_pool(sources)
            main = sys.modules["__main__"] = ModuleType("__main__")
            main.__file__ = str(source)
            main.__package__ = serve_helpers(home, sources)
            try:
                exec(compile(code, source, "exec", dont_inherit=True), vars(main))
            except SystemExit as stop:
                failure = stop if stop.code else None
            except BaseException as error:
                failure = error
        with suppress(Flood, ValueError):
            output.close()
        transcript.close()
        if isinstance(failure, Flood) or transcript.size > limit:
            return Run("flooded", transcript.numbers, transcript.tail)
        if isinstance(failure, EOFError) and transcript.numbers:
            failure = None  # It has answered, and waits for a key.
        if isinstance(failure, SystemExit):
            transcript.write(f"\n{failure.code}\n")  # exit(answer) is one way to print it
            failed = (isinstance(failure.code, int) and failure.code < 10) or not transcript.numbers
            report = f"It exited with an error.\n{transcript.tail}" if failed else ""
        else:
            report = _report(failure, home, served) if failure else ""
        return Run("crashed" if report else "finished", transcript.numbers, transcript.tail, report)


def _report(error: BaseException, home: Path, served: list[str]) -> str:
    """Their traceback, without our frames, and advice where the cause may be on our side."""
    linecache.clearcache()
    ours = run.__code__.co_filename.removesuffix("__init__.py")
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    report = "".join(trace.format()).replace(f"{home}{os.sep}", "")[-4000:]
    if _BEYOND_A_BROWSER.search(str(error)):
        report += (
            "\nYour code may well be right: a browser can neither start processes nor wait for "
            f"asyncio. Use: {_ON_THE_COMMAND_LINE}"
        )
    elif isinstance(error, ImportError):
        report += (
            f"\n{repr(error.name.rpartition('.')[2]) if error.name else 'That'} is not here. "
            "If it is your own, add its file as a helper. Packages such as numpy "
            f"do not run in the page; for those, use: {_ON_THE_COMMAND_LINE}"
        )
    elif len(set(served)) > 1 or re.search("(?i)example|sample|test|demo", " ".join(served)):
        report += (
            f"\nThe input under test was served as {', '.join(sorted(set(served)))}. "
            "If a file should hold an example, add it as a helper file."
        )
    return report
