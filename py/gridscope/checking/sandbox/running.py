"""One run of a program, in a folder and an interpreter state that end with it."""

import io
import linecache
import os
import re
import sys
import tempfile
import traceback
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, chdir, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple
from warnings import catch_warnings

from ...model.problem import Answer
from ..program.transcript import Ending, Execution, Transcript
from . import stand_ins
from .clean_state import restored_afterwards
from .guest.gridscope_tracer import Tracer
from .packages import serve_packages

INPUT = "{}"  # among the arguments, the input's path

_SOLUTION = "solution.py"
# Loaded once. Any other module is loaded anew in each run.
_COMMON = "argparse collections copy dataclasses enum fileinput functools heapq itertools typing"
_BEYOND_A_BROWSER = re.compile(r"multiprocessing\b|stack switch|support processes")
_ON_THE_COMMAND_LINE = "gridscope check INPUT -- python solution.py"
_NARROW_INTEGERS = (
    "In a browser, numpy's default integers have 32 bits. If your program needs more, use: "
    + _ON_THE_COMMAND_LINE
)
_LONGEST_TRACEBACK = 4000
_HIGHEST_STATUS = 9  # `exit` with a larger number is a way to print it


class Program(NamedTuple):
    code: str
    helpers: Mapping[str, str] = {}
    arguments: Sequence[str] = ()  # if the user has given any
    example: str = ""  # the puzzle's worked example, which many programs run first

    @property
    def sources(self) -> list[str]:
        return [self.code, *self.helpers.values()]


class Setup(NamedTuple):
    argument_lists: Sequence[Sequence[str]] = ((),)  # It is started once with each.
    example_files: Sequence[str] = ()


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


def run(
    program: Program,
    setup: Setup,
    text: str,
    most_output: int,
    answers: Collection[Answer] = (),
    plan: str = "",
) -> Execution:
    return Staging(program, setup, text, Transcript(answers, bool(plan)), most_output, plan).run()


class Staging:
    def __init__(
        self,
        program: Program,
        setup: Setup,
        text: str,
        transcript: Transcript,
        most_output: int,
        plan: str = "",
    ) -> None:
        self.files_read: set[str] = set()  # the names under which it asked for the input
        self._program, self._setup, self._text = program, setup, text
        self._transcript, self._limit = transcript, most_output
        self._plan, self._trace = plan, io.StringIO()

    def run(self) -> Execution:
        for name in _COMMON.split():
            import_module(name)
        for arguments in self._setup.argument_lists:
            with tempfile.TemporaryDirectory() as root:
                # Deep enough for programs that look for their input some folders up.
                home = Path(root, "aoc", "year", "day")
                ending, error, advice = self._outcome(self._start(home, arguments), home)
            if ending != "finished":
                break
        execution = self._transcript.execution(ending)
        return execution._replace(error=error, advice=advice, trace=self._trace.getvalue())

    def _start(self, home: Path, arguments: Sequence[str]) -> BaseException | None:
        program = self._program
        source, data = home / _SOLUTION, home / "input.txt"
        examples = dict.fromkeys(self._setup.example_files, program.example)
        files = {**examples, **program.helpers, _SOLUTION: program.code, data.name: self._text}
        home.mkdir(parents=True)
        for name, content in files.items():
            (home / Path(name).name).write_bytes(content.encode(errors="replace"))
        sink = io.BufferedWriter(_Sink(self._transcript, self._limit))
        output = io.TextIOWrapper(sink, "utf-8", "replace")
        failure: BaseException | None = None
        with (
            chdir(home),
            catch_warnings(action="ignore"),
            restored_afterwards(),
            ExitStack() as stack,
        ):
            sys.stdin = stdin = stack.enter_context(data.open(encoding="utf-8"))
            sys.stdout = sys.stderr = output
            sys.argv = [str(source), *(word.replace(INPUT, str(data)) for word in arguments)]
            sys.path = [str(home), *sys.path]
            stand_ins.serve_input(data, self.files_read, stack)
            stand_ins.serve_modules(data, program.sources)
            stack.enter_context(serve_packages(home))
            stack.enter_context(stand_ins.serve_threads())
            stand_ins.serve_thread_pool(program.sources)
            main = sys.modules["__main__"] = ModuleType("__main__")
            main.__file__ = str(source)
            main.__package__ = stand_ins.serve_helpers(home, program.sources)
            try:
                exec(self._compiled(source, stack), vars(main))
            except BaseException as error:
                failure = error
            if stdin.closed or os.lseek(stdin.fileno(), 0, os.SEEK_CUR):
                self.files_read.add("stdin")
        with suppress(Flood, ValueError):
            output.close()
        return failure

    def _compiled(self, source: Path, stack: ExitStack) -> CodeType:
        if not self._plan:
            return compile(self._program.code, source, "exec", dont_inherit=True)
        tracer = Tracer(self._plan, source.parent, source.parent, self._trace.write)
        return stack.enter_context(tracer).compile(self._program.code, str(source))

    def _outcome(self, failure: BaseException | None, home: Path) -> tuple[Ending, str, str]:
        """How it ended, its traceback, and any advice."""
        transcript = self._transcript
        if isinstance(failure, Flood) or transcript.size > self._limit:
            return "flooded", "", ""
        if isinstance(failure, KeyboardInterrupt):  # The worker's time limit comes as one.
            return "timeout", _traceback(failure, home).rpartition("KeyboardInterrupt")[0], ""
        if isinstance(failure, SystemExit) and (code := failure.code):
            is_answer = isinstance(code, int) and code > _HIGHEST_STATUS
            transcript.write(f"\n{code}\n" if is_answer or isinstance(code, str) else "")
            return ("finished", "", "") if is_answer else ("crashed", f"It exited with: {code}", "")
        waits_for_a_key = isinstance(failure, EOFError) and transcript.numbers
        if not failure or isinstance(failure, SystemExit) or waits_for_a_key:
            uses_numpy = any("numpy" in source for source in self._program.sources)
            return "finished", "", self._advice_on_files() or _NARROW_INTEGERS * uses_numpy
        return "crashed", _traceback(failure, home), _advice(failure) or self._advice_on_files()

    def _advice_on_files(self) -> str:
        if len(self.files_read) < 2:
            return ""
        return (
            f"The whole input was served as each of {', '.join(sorted(self.files_read))}. If one "
            "should hold an example, add it as a helper file. If they are pieces of your input, "
            "make the program read it from one file."
        )


def _traceback(error: BaseException, home: Path) -> str:
    """Theirs, without our frames."""
    linecache.clearcache()
    ours = str(Path(run.__code__.co_filename).parents[1])
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    return "".join(trace.format()).replace(f"{home}{os.sep}", "")[-_LONGEST_TRACEBACK:]


def _advice(error: BaseException) -> str:
    if _BEYOND_A_BROWSER.search(str(error)):
        return (
            "Your code may well be right: a browser can neither start processes nor wait for "
            f"asyncio. Use: {_ON_THE_COMMAND_LINE}"
        )
    if isinstance(error, ImportError):
        name = repr(error.name.rpartition(".")[2]) if error.name else "That"
        return (
            f"{name} is not here. If it is your own, add its file as a helper. If it is a package "
            f"that the page lacks, use: {_ON_THE_COMMAND_LINE}"
        )
    return ""
