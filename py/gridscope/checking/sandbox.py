"""Runs a user's Python file, unchanged, as if it were started from a terminal beside its input.

This is what the page's worker runs. It keeps one run from affecting the next; it is no barrier to
hostile code, which is the browser's job.
"""

import builtins
import io
import json
import linecache
import os
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any
from warnings import catch_warnings

from .transcript import Run, Transcript

SOLUTION = "solution.py"

# Loaded once. Any other module is loaded anew in each run.
_COMMON = "argparse collections copy dataclasses enum fileinput functools heapq itertools typing"
_DATA_SUFFIXES = ("", ".txt", ".in", ".input", ".dat", ".data")
_real_open, _real_exists = io.open, os.path.exists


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
            _restored_afterwards(),
            ExitStack() as files,
        ):
            sys.stdin = files.enter_context(data.open(encoding="utf-8"))
            sys.stdout = sys.stderr = output
            sys.argv = [str(source), *[str(data)] * with_argument]
            sys.path = [str(home), *sys.path]
            _serve_input(data, text, served, files)
            main = sys.modules["__main__"] = ModuleType("__main__")
            main.__file__ = str(source)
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
        if isinstance(failure, SystemExit):
            transcript.write(f"\n{failure.code}\n")  # exit(answer) is one way to print it
            failed = (isinstance(failure.code, int) and failure.code < 10) or not transcript.numbers
            report = f"It exited with an error.\n{transcript.tail}" if failed else ""
        else:
            report = _report(failure, home, served) if failure else ""
        return Run("crashed" if report else "finished", transcript.numbers, transcript.tail, report)


@contextmanager
def _restored_afterwards() -> Iterator[None]:
    """Put back the modules, and whatever was set on them."""
    modules, depth, start = dict(sys.modules), sys.getrecursionlimit(), threading.Thread.start
    join = threading.Thread.join
    namespaces = [vars(module) for module in modules.values() if type(module) is ModuleType]
    saved = [(namespace, dict(namespace)) for namespace in namespaces]
    environment = dict(os.environ)
    invalidate_caches()
    sys.dont_write_bytecode = True
    # People start a thread for its larger stack. The browser has no threads, so it runs in line.
    setattr(threading.Thread, "start", lambda thread: thread.run())  # noqa: B010
    setattr(threading.Thread, "join", lambda *_, **__: None)  # noqa: B010
    setattr(threading, "stack_size", lambda *_: 0)  # noqa: B010
    try:
        yield
    finally:
        for namespace, contents in saved:
            namespace.update(contents)
            for name in namespace.keys() - contents.keys():
                del namespace[name]
        for name in sys.modules.keys() - modules.keys():
            del sys.modules[name]
        sys.modules.update(modules)
        sys.setrecursionlimit(depth)
        os.environ.clear()
        os.environ.update(environment)
        sys.path_importer_cache = {
            path: finder for path, finder in sys.path_importer_cache.items() if "aoc" not in path
        }
        setattr(threading.Thread, "start", start)  # noqa: B010
        setattr(threading.Thread, "join", join)  # noqa: B010


def _serve_input(data: Path, text: str, served: list[str], files: ExitStack) -> None:
    """Any file that is read but is not there is the input, or a helper of that name."""

    def open_input(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            file, options = data, options | {"closefd": True}
        elif not isinstance(file, int) and "r" in mode and not _real_exists(file):
            helper = data.with_name(Path(os.fsdecode(file)).name or data.name)
            if not _real_exists(helper):
                served.append(helper.name)
            file = helper if _real_exists(helper) else data
        return files.enter_context(_real_open(file, mode, *arguments, **options))

    def exists(path: Any) -> bool:
        if isinstance(path, int) or _real_exists(path):
            return _real_exists(path)
        name = Path(os.fsdecode(path))
        return name.suffix in _DATA_SUFFIXES and bool(name.suffix or "input" in name.name)

    aocd, models = ModuleType("aocd"), ModuleType("aocd.models")
    stripped = text.rstrip("\n")
    puzzle = SimpleNamespace(input_data=stripped, examples=[])
    vars(models).update(Puzzle=lambda *_, **__: puzzle)
    vars(aocd).update(data=stripped, lines=stripped.split("\n"), puzzle=puzzle, models=models)
    vars(aocd).update(get_data=lambda *_, **__: stripped, submit=_submit)
    sys.modules.update({"aocd": aocd, "aocd.models": models})
    vars(builtins)["open"] = vars(io)["open"] = open_input
    is_file = os.path.isfile
    vars(os.path).update(
        exists=exists, isfile=lambda p: is_file(p) if _real_exists(p) else exists(p)
    )


def _submit(answer: object, part: object = None, *_: object, **__: object) -> None:
    print(f"submitted part {part}: {answer}" if part else f"submitted: {answer}")


def _report(error: BaseException, home: Path, served: list[str]) -> str:
    """Their traceback, without our frames, and advice where the cause may be on our side."""
    linecache.clearcache()
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if frame.filename != run.__code__.co_filename]
    report = "".join(trace.format()).replace(f"{home}{os.sep}", "")[-4000:]
    if isinstance(error, ImportError):
        report += (
            f"\n{repr(error.name) if error.name else 'That module'} is not here. "
            "If it is your own, add its file as a helper. Packages such as numpy "
            "do not run in the page; for those, use: gridscope check INPUT -- python solution.py"
        )
    elif len(set(served)) > 1:
        report += (
            f"\nEach of {', '.join(sorted(set(served)))} was given the input under test. "
            "If one should hold an example, add it as a helper file."
        )
    return report
