"""Python runs this as it starts. It closes the ways that lead out of the project's mirror."""

from __future__ import annotations

import builtins
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

_real_open = io.open


def _open(file: Any, *arguments: Any, **options: Any) -> Any:
    """The user's input may be named by its full path."""
    with suppress(OSError, TypeError, ValueError):
        if Path(os.fsdecode(file)).samefile(os.environ["GRIDSCOPE_REAL_INPUT"]):
            file = os.environ["GRIDSCOPE_INPUT"]
    return _real_open(file, *arguments, **options)


def _mirrored(folder: str) -> str:
    """An editable install would else run the project itself, which reads the real input."""
    twin = Path(os.environ["GRIDSCOPE_MIRROR"], *Path(folder).parts[1:])
    is_project = Path(folder).is_absolute() and not folder.startswith(sys.base_prefix)
    return str(twin) if is_project and twin.is_dir() and any(twin.iterdir()) else folder


vars(builtins)["open"] = vars(io)["open"] = _open
sys.path[:] = map(_mirrored, sys.path)
# Started in the background it would be deaf to this, and could not say where it hangs.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.environ.get("GRIDSCOPE_PLAN"):
    import_module("gridscope_tracer.process").start()

# The module of this name that ours hides, if there is one, still gets its turn.
_ours, _path = sys.modules.pop(__name__), list(sys.path)
sys.path[:] = [folder for folder in _path if Path(folder) != Path(__file__).parent]
with suppress(ImportError):
    import_module(__name__)
sys.path[:0] = [folder for folder in _path if folder not in sys.path]
sys.modules[__name__] = _ours
