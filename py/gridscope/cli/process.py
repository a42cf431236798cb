"""Runs a solution in any language: with no shell, in a mirror of its project, under limits."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from ..checking.program.transcript import Ending, Execution, Transcript
from ..checking.program.trials import Request
from ..checking.sandbox import guest
from .mirror import Mirror, Project, absolute
from .terminal import UsageError

_NOT_INHERITED = ("AOC_SESSION", "CARGO_TARGET_DIR")  # a way to submit; the user's own builds
_OUR_FRAME = re.compile(r'  File "[^"]*guest.sitecustomize\.py".*\n(?:    .*\n)*')
_LAST_WORDS_SECONDS = 1  # for an interrupted program to flush its output and say where it was
_BUILD_PAUSE_SECONDS = 8  # A compiler writes some file at least this often.
_LONGEST_BUILD_SECONDS = 600
_INSTALLED = ("pyvenv.cfg", "conda-meta", "lib", "Lib")  # beside the folder of an installed program


class Command:
    """The user's command, and the paths in it."""

    def __init__(self, words: Sequence[str]) -> None:
        if "-encodedCommand" in words[1:] and "-inputFormat" in words:
            raise UsageError(
                "PowerShell took {} for a script. Write '{}', or the input's own name."
            )
        if not (program := shutil.which(words[0])):
            raise UsageError(f"{words[0]}: there is no such program, or it may not be run.")
        self._words = [str(Path(program).absolute()), *words[1:]]
        # An interpreter finds its library by where it lies, so only the project's own moves.
        folder = absolute(program).parent
        is_near = words[0] != Path(words[0]).name or folder.is_relative_to(Path.cwd())
        marks = (folder.parent / mark for mark in _INSTALLED)
        is_own = is_near and not (
            folder.name in ("bin", "Scripts") and any(map(Path.exists, marks))
        )
        self._paths = {
            index: absolute(name)
            for index, word in enumerate(self._words)
            if (index or is_own) and _exists(name := _value(word))
        }

    @property
    def paths(self) -> list[Path]:
        return list(self._paths.values())

    def words(self, mirror: Mirror, data: Path) -> list[str]:
        """Relative paths hold in the mirror as they are. An exact {} is the input's path."""
        words = list(self._words)
        for index, word in enumerate(words):
            value = _value(word)
            if value == "{}":
                words[index] = word.removesuffix(value) + str(data)
            elif index in self._paths and Path(value).is_absolute():
                words[index] = word.removesuffix(value) + str(mirror.twin(self._paths[index]))
        return words


def _value(word: str) -> str:
    return word.partition("=")[2] if word.startswith("-") else word


def _exists(name: str) -> bool:
    with suppress(OSError, ValueError):
        return bool(name) and (Path(name).is_file() or Path(name).is_dir())
    return False


class Runner:
    """One run at a time, in a mirror of its own. `poll` gives the result once there is one."""

    def __init__(
        self, command: Command, project: Project, scratch: Path, file: Path | None
    ) -> None:
        self._mirror = Mirror(project, scratch / "mirror")
        self._data, self.stdout, self._stderr = (scratch / n for n in ("input.txt", "out", "err"))
        self._words = command.words(self._mirror, self._data)
        self._environment = _environment(scratch, self._mirror, self._data, file)
        self._advice = "" if project.is_whole else _PARTLY_MIRRORED
        self._process: subprocess.Popen[bytes] | None = None
        self._first_run = True

    def start(self, request: Request) -> None:
        self._mirror.prepare(request.data)
        self._data.write_bytes(request.data)
        self._request, self._started = request, monotonic()
        self._deadline = self._started + request.seconds
        with (
            self._data.open("rb") as stdin,
            self.stdout.open("wb") as stdout,
            self._stderr.open("wb") as stderr,
        ):
            self._process = subprocess.Popen(
                self._words,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self._mirror.home,
                env=self._environment,
                start_new_session=True,
            )

    def poll(self, seconds: float = 0) -> Execution | None:
        if not (process := self._process):
            return None
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        if not (ending := self._ending(process)):
            return None
        seconds, self._first_run = monotonic() - self._started, False
        if ending == "timeout" and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGINT)
                process.wait(_LAST_WORDS_SECONDS)
        self.stop()
        return self._execution(ending, process.returncode)._replace(seconds=seconds)

    def stop(self) -> None:
        """End the program, and whatever it started."""
        if not (process := self._process):
            return
        if sys.platform == "win32":
            if process.poll() is None:
                kill = ["taskkill", "/f", "/t", "/pid", str(process.pid)]
                subprocess.run(kill, capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self._process = None

    def _ending(self, process: "subprocess.Popen[bytes]") -> Ending | None:
        if self.stdout.stat().st_size + self._stderr.stat().st_size > self._request.most_output:
            return "flooded"
        if process.returncode is not None:
            return "crashed" if process.returncode else "finished"
        if (now := monotonic()) < self._deadline:
            return None
        # `cargo run` and its like first build the whole project, which is not the program's time.
        may_build = self._first_run and now < self._started + _LONGEST_BUILD_SECONDS
        pause = min(_BUILD_PAUSE_SECONDS, self._request.seconds / 2)
        if may_build and self._mirror.was_written_within(pause):
            self._deadline = now + self._request.seconds
            return None
        return "timeout"

    def _execution(self, ending: Ending, status: int) -> Execution:
        output, errors = (_transcribe(path, ending) for path in (self.stdout, self._stderr))
        if ending == "crashed" and status > 0 and output.numbers and not errors.size:
            ending = "finished"  # An old `void main` ends with any status.
        numbers, tail, error = output.numbers, self._unmirrored(output.tail), ""
        if ending == "finished":
            numbers |= {f"stderr: {lead}": found for lead, found in errors.numbers.items()}
        elif ending == "crashed":
            error = f"{self._unmirrored(errors.tail).strip()}\n{_exit_words(status)}".strip()
        elif "KeyboardInterrupt" in errors.tail:
            error = self._unmirrored(errors.tail).rpartition("KeyboardInterrupt")[0]
        return Execution(ending, numbers, tail, error, advice=self._advice if error else "")

    def _unmirrored(self, text: str) -> str:
        """With the paths that the user knows, and none of ours."""
        text = _OUR_FRAME.sub("", text).replace(f"{self._mirror.home}{os.sep}", "")
        return text.replace(str(self._mirror.root), "")


_PARTLY_MIRRORED = (
    "The project is large, so only the folders nearest to this one were copied for the check. If "
    "the program misses a file, run the check from a folder nearer to that file."
)


def _environment(scratch: Path, mirror: Mirror, data: Path, file: Path | None) -> dict[str, str]:
    ignored = shutil.ignore_patterns("__*")
    modules = shutil.copytree(Path(guest.__file__).parent, scratch / "guest", ignore=ignored)
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    python_path = [str(modules), *filter(None, [os.environ.get("PYTHONPATH")])]
    return inherited | {
        "PWD": str(mirror.home),
        "GRIDSCOPE_MIRROR": str(mirror.root),
        "GRIDSCOPE_INPUT": str(data),
        "GRIDSCOPE_REAL_INPUT": str(file or data),
        "PYTHONPATH": os.pathsep.join(python_path),
        "PYTHONIOENCODING": "utf-8",  # Windows would write our file in its ANSI code page.
        "MPLBACKEND": "Agg",  # No window for each run.
        # Should the real aocd be reached all the same, it finds no token to submit with.
        "AOCD_DIR": str(modules),
        "AOCD_CONFIG_DIR": str(modules),
    }


def _exit_words(status: int) -> str:
    if status < 0:
        return f"It was ended by a signal: {signal.strsignal(-status)}."
    return f"It exited with status {status}."


def _transcribe(path: Path, ending: Ending) -> Transcript:
    transcript = Transcript()
    with path.open(encoding="utf-8", errors="replace") as file:
        while text := file.read(1 << 16):
            transcript.write(text)
            if ending == "flooded":
                break  # Only a taste of it is shown.
    transcript.close()
    return transcript
