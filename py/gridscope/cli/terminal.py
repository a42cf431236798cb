"""Files in and progress out, as every command needs them."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import BinaryIO, TypeVar

from ..puzzles.paste import InputError
from ..puzzles.tasks import Progress, Task
from ..reader import MAX_TEXT, decode
from ..solved import Solved, solving

T = TypeVar("T")

INTERRUPTED, PIPE_CLOSED = 130, 141  # exit statuses, as a shell reports these signals

_QUIET_SECONDS, _REFRESH_SECONDS = 0.4, 0.1
_BAR = 20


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


def load(name: str) -> Solved:
    return load_with_bytes(name)[0]


def load_with_bytes(name: str) -> tuple[Solved, bytes]:
    with located(name):
        data = _read(name)
        return work(solving(decode(data))), data


def read_text(name: str) -> str:
    with located(name):
        return decode(_read(name))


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
        while True:
            try:
                self.show(next(task))
            except StopIteration as end:
                result: T = end.value
                return result

    def _write(self, line: str) -> None:
        self._length = max(self._length, len(line))  # First, as Ctrl-C may follow the print.
        print(f"\r{line:{self._length}}\r", end="", file=sys.stderr, flush=True)


def work(task: Task[T]) -> T:
    with Meter() as meter:
        return meter.run(task)
