"""Runs a solution in any language, with no shell, in a scratch folder and under a time limit."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from ..checking.investigation import Request
from ..checking.transcript import Run, Transcript
from .terminal import UsageError

_POLL_SECONDS = 0.02


def resolved(command: Sequence[str]) -> list[str]:
    """The command as it must read from another folder: what names a file here is made absolute."""
    program = shutil.which(command[0])
    if not program:
        raise UsageError(f"{command[0]}: there is no such program, or it may not be run.")

    def is_path(word: str) -> bool:
        # A bare word that happens to name a folder is more likely a subcommand, such as `test`.
        with suppress(OSError, ValueError):
            path = Path(word)
            return path.is_file() or (path.exists() and (word in "..." or word != path.name))
        return False

    words = [str(Path(word).absolute()) if word and is_path(word) else word for word in command[1:]]
    return [str(Path(program).absolute()), *words]


def run(command: Sequence[str], request: Request, on_wait: Callable[[], None]) -> Run:
    with tempfile.TemporaryDirectory(prefix="gridscope-", ignore_cleanup_errors=True) as scratch:
        home = Path(scratch, "work")
        home.mkdir()
        data, out, err = home / "input.txt", Path(scratch, "out"), Path(scratch, "err")
        for path in (data, home / "input"):
            path.write_text(request.text, "utf-8", newline="\n")
        # An exact {} is the input's path; elsewhere, braces may well be the program's own code.
        words = [
            str(data) if word == "{}" else word.replace("={}", f"={data}", word[:1] == "-")
            for word in command
        ]
        started = monotonic()
        with data.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            process = subprocess.Popen(
                words, stdin=stdin, stdout=stdout, stderr=stderr, cwd=home, start_new_session=True
            )
        try:
            ending = _wait(process, request, (out, err), on_wait)
        finally:
            _kill(process)
        seconds = monotonic() - started
        output, errors = _transcribe(out, ending), _transcribe(err, ending)
    status = process.returncode
    if ending == "finished" and status and (status < 0 or errors.size or not output.numbers):
        report = f"{errors.tail.strip()}\nIt exited with status {status}.".strip()
        return Run("crashed", output.numbers, output.tail, report, seconds)
    numbers = output.numbers | {f"stderr: {lead}": found for lead, found in errors.numbers.items()}
    return Run(ending, numbers, output.tail, "", seconds)


def _wait(
    process: "subprocess.Popen[bytes]",
    request: Request,
    outputs: Sequence[Path],
    on_wait: Callable[[], None],
) -> str:
    deadline = monotonic() + request.seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if sum(path.stat().st_size for path in outputs) > request.most_output:
            return "flooded"
        if process.returncode is not None:
            return "finished"
        if monotonic() > deadline:
            return "timeout"
        on_wait()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the program, and whatever it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _transcribe(path: Path, ending: str) -> Transcript:
    transcript = Transcript()
    with path.open(encoding="utf-8", errors="replace") as file:
        while text := file.read(1 << 16):
            transcript.write(text)
            if ending != "finished":
                break  # Only a taste of it is shown.
    transcript.close()
    return transcript
