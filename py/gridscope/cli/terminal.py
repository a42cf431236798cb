"""Files in and progress out, as every command needs them."""

import codecs
import json
import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import BinaryIO, TypeVar

from ..encoding import encoding_of
from ..model.paste import InputError
from ..model.problem import Problem
from ..model.tasks import Progress, Task, finish
from ..reader import MAX_TEXT, check_size, decode
from ..solved import Solved, solving

T = TypeVar("T")

INTERRUPTED, PIPE_CLOSED = 130, 141  # exit statuses, as a shell reports these signals

_QUIET_SECONDS, _REFRESH_SECONDS = 0.4, 0.1
_BAR = 20  # characters
_PIECE = 1 << 18  # bytes


class UsageError(Exception):
    """Something the user can put right. It is printed as it is, with exit status 2."""


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    if name == "-":
        if sys.stdin is None:
            raise UsageError("<stdin>: Standard input is closed. Name a file, or pipe one in.")
        yield sys.stdin.buffer
    else:
        with Path(name).open("rb") as file:
            yield file


def display_name(name: str) -> str:
    return "<stdin>" if name == "-" else name


def problem_of(options: Namespace, text: str) -> Problem:
    return Problem(options.puzzle or "", text, dict(options.param or ()))


def flags(options: Namespace) -> list[str]:
    """What to repeat in a command that is to read the input in the same way."""
    params = [word for name, n in options.param or () for word in ("--param", f"{name}={n}")]
    return ["--puzzle", options.puzzle, *params] if options.puzzle else params


def load(options: Namespace) -> Solved:
    return load_with_bytes(options.file, problem_of(options, ""))[0]


def load_with_bytes(name: str, like: Problem) -> tuple[Solved, bytes]:
    """A file, as the text of a problem."""
    with located(name):
        data = _read(name)
        return work(solving(like._replace(text=decode(data)))), data


def print_notes(solved: Solved) -> None:
    for note in solved.notes:
        print(f"Note: {note}", file=sys.stderr)


def read_text(name: str) -> str:
    with located(name):
        return decode(_read(name))


def read_bytes(name: str) -> bytes:
    with located(name):
        check_size(len(data := _read(name)))
        return data


def pieces(name: str) -> Iterator[str]:
    """The text of a file of any size."""
    with opened(name) as file:
        piece = file.read(_PIECE)
        decoder = codecs.getincrementaldecoder(encoding_of(piece))("replace")
        while piece:
            yield decoder.decode(piece)
            piece = file.read(_PIECE)


def _read(name: str) -> bytes:
    with opened(name) as file:
        return file.read(MAX_TEXT + 1)


@contextmanager
def located(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        where = f":{error.line}:{error.column}" if error.line else ""
        raise UsageError(f"{display_name(name)}{where}: {error}") from None


def say(paragraph: str, end: str = "\n\n") -> None:
    print(textwrap.fill(paragraph, 88, break_long_words=False, break_on_hyphens=False), end=end)


def print_json(**fields: object) -> None:
    print(json.dumps(fields))


class Meter:
    """A line of progress on standard error, for long work and only at a terminal."""

    def __init__(self) -> None:
        self._due = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._length = 0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()

    def wipe(self) -> None:
        if self._length:
            self._write("")

    def show(self, progress: Progress) -> None:
        if (now := monotonic()) < self._due:
            return
        self._due = now + _REFRESH_SECONDS
        if progress.total:
            bar = "#" * (_BAR * progress.done // progress.total)
        else:
            bar = " " * (int(now * 8) % (_BAR - 2)) + "###"
        self._write(f"[{bar:{_BAR}}] {progress}"[: shutil.get_terminal_size().columns - 1])

    def run(self, task: Task[T]) -> T:
        return finish(task, self.show)

    def _write(self, line: str) -> None:
        self._length = max(self._length, len(line))  # First, as Ctrl-C may follow the print.
        print(f"\r{line:{self._length}}\r", end="", file=sys.stderr, flush=True)


def work(task: Task[T]) -> T:
    with Meter() as meter:
        return meter.run(task)
