"""What a solution expects to find around it: its input file, modules, its helpers, and threads."""

import builtins
import io
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from typing import Any

_DATA_SUFFIXES = ("", ".txt", ".in", ".input", ".dat", ".data")
_OWN_PACKAGE = "_solutions._year._day"
_real_open, _real_exists = io.open, os.path.exists


def serve_input(data: Path, served: set[str], files: ExitStack) -> None:
    """Any file that is read but is not there is the input, or a helper of that name."""

    def open_input(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            file, options = data, options | {"closefd": True}
            served.add("stdin")
        elif not isinstance(file, int) and "r" in mode:
            name = PureWindowsPath(os.fsdecode(file)).name or data.name  # It takes / and \\ alike.
            file = next(path for path in (file, data.with_name(name), data) if _real_exists(path))
            served.update([name] if data.samefile(file) else [])
        return files.enter_context(_real_open(file, mode, *arguments, **options))

    def exists(path: Any) -> bool:
        if isinstance(path, int) or _real_exists(path):
            return _real_exists(path)
        name = Path(os.fsdecode(path))
        return name.suffix in _DATA_SUFFIXES and bool(name.suffix or "input" in name.name)

    vars(builtins)["open"] = vars(io)["open"] = open_input
    is_file = os.path.isfile
    vars(os.path).update(
        exists=exists, isfile=lambda p: is_file(p) if _real_exists(p) else exists(p)
    )


def serve_modules(data: Path, sources: Iterable[str]) -> None:
    """aocd, which would fetch the input; and matplotlib, which would only draw."""
    text = "\n".join(sources)
    if "aocd" in text:
        os.environ["GRIDSCOPE_INPUT"] = str(data)
        import_module(".guest.aocd", __package__)
    for name in re.findall(r"\bmatplotlib(?:\.\w+)*", text):
        sys.modules["matplotlib"] = sys.modules[name] = _INERT


class _Inert:
    """Takes any call and any attribute, and does nothing."""

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "_Inert":
        return self

    def __iter__(self) -> Iterator["_Inert"]:
        return iter((self, self))  # figure, axes = subplots()


_INERT: Any = _Inert()


def serve_helpers(home: Path, sources: Iterable[str]) -> str:
    """Let the helper files, all in one folder, be imported from whatever package they were in.

    Returns a package name for the program itself, under which relative imports find them too.
    """
    helpers = {path.stem for path in home.glob("*.py")}
    imports = re.findall(r"(?:from +([\w.]+) +)?import +([\w.]+)", "\n".join(sources))
    packages = set()
    for parts in (".".join(filter(None, pair)).split(".") for pair in imports):
        depth = next((index for index, part in enumerate(parts) if part in helpers), 0)
        packages |= {".".join(parts[:length]) for length in range(1, depth + 1)}

    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name not in packages and not f"{_OWN_PACKAGE}.".startswith(f"{name}."):
            return None
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(home)]
        return spec

    sys.meta_path.append(SimpleNamespace(find_spec=find_spec))  # Last, so real packages win.
    return _OWN_PACKAGE


def serve_thread_pool(sources: Iterable[str]) -> None:
    """A pool's worker, run in line, would wait for ever. So each job runs as it is submitted."""
    if not any("concurrent" in source for source in sources):
        return  # The import is slow, and every run would pay for it.
    from concurrent import futures

    def submit(_: object, job: Callable[..., object], /, *arguments: Any, **options: Any) -> Any:
        future = futures.Future[object]()
        try:
            future.set_result(job(*arguments, **options))
        except Exception as error:
            future.set_exception(error)
        return future

    in_line = type("ThreadPoolExecutor", (futures.ThreadPoolExecutor,), {"submit": submit})
    vars(futures)["ThreadPoolExecutor"] = vars(futures.thread)["ThreadPoolExecutor"] = in_line


@contextmanager
def serve_threads() -> Iterator[None]:
    """People start a thread for its larger stack. The browser has none, so it runs in line."""
    thread: Any = threading.Thread
    start, join = thread.start, thread.join
    thread.start, thread.join = lambda self: self.run(), lambda *_, **__: None
    vars(threading)["stack_size"] = lambda *_: 0
    try:
        yield
    finally:
        thread.start, thread.join = start, join
