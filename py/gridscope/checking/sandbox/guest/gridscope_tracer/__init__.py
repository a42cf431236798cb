"""Records a program's variables at each turn of its loops. Its files are never edited.

This runs inside the user's own Python, which may be an old one and need not have Gridscope, so
it uses the standard library alone. `checking/tracing/trace.py` reads what it writes.
"""

from __future__ import annotations

import builtins
from contextlib import ExitStack
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Callable

from .hooks import HOOK, with_hooks
from .recorder import Recorder

_NOT_THEIR_OWN = {"site-packages", "dist-packages"}


class Tracer(ExitStack):
    """While it is entered, each module under `root` is compiled with hooks in its loops."""

    def __init__(self, plan: str, root: Path, home: Path, write: Callable[[str], object]) -> None:
        super().__init__()
        self._root, self._home = root, home
        self._recorder = Recorder(plan, write)

    def __enter__(self) -> Tracer:
        plain_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = loader.get_filename(name)
            if not self.covers(path):
                return plain_code(loader, name)
            return self.compile(loader.get_data(path), path)

        vars(builtins)[HOOK] = self._recorder
        SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]
        self.callback(setattr, SourceFileLoader, "get_code", plain_code)
        self.callback(self._recorder.close)
        return self

    def covers(self, path: str) -> bool:
        file = Path(path).absolute()
        return self._root in file.parents and _NOT_THEIR_OWN.isdisjoint(file.parts)

    def compile(self, source: str | bytes, path: str) -> CodeType:
        file = Path(path).absolute()
        name = file.relative_to(self._home).as_posix() if self._home in file.parents else file.name
        self._recorder.files[path] = name
        return with_hooks(source, path, name, self._recorder.add_loop, self._recorder.ends.wants)
