"""Tracing in a Python that a command has started, however it did so."""

from __future__ import annotations

import atexit
import os
import sys
import traceback
from pathlib import Path
from typing import IO, Any

from . import Tracer


def start() -> None:
    """The plan is in the environment, and the trace goes into the file that is named there."""
    files: list[IO[str]] = []

    def write(text: str) -> None:
        """A launcher may be Python too, so the file is the first's that has something to say."""
        if not files:
            path = Path(os.environ["GRIDSCOPE_TRACE"])
            path = Path(os.devnull) if path.exists() else path
            files.append(path.open("w", encoding="utf-8"))
            atexit.register(files[0].close)
            atexit.register(tracer.close)
        files[0].write(text)

    def run_file(event: str, arguments: Any) -> None:
        """Python compiles a script itself, but says so first. We then run it in its place."""
        if event == "cpython.run_file" and tracer.covers(path := str(arguments[0])):
            sys.call_tracing(_run_as_main, (tracer, path))

    root, plan = Path(os.environ["GRIDSCOPE_MIRROR"]), os.environ["GRIDSCOPE_PLAN"]
    tracer = Tracer(plan, root, Path.cwd(), write).__enter__()
    sys.addaudithook(run_file)


def _run_as_main(tracer: Tracer, path: str) -> None:
    main = vars(sys.modules["__main__"])
    main["__file__"] = path
    try:
        exec(tracer.compile(Path(path).read_bytes(), path), main)
    except (Exception, KeyboardInterrupt) as error:
        theirs = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, theirs)
        raise SystemExit(1) from None
    raise SystemExit
