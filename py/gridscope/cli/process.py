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
from .mirror import LINKED, Mirror, Project, absolute
from .signals import signals_held
from .terminal import UsageError

POLL_SECONDS = 0.02

_GONE = (ProcessLookupError, PermissionError)  # macOS gives the second for a zombie.
_NOT_INHERITED = ("AOC_SESSION", "CARGO_TARGET_DIR")  # a way to submit; the user's own builds
_OUR_FRAME = re.compile(
    r'  File "[^"]*guest.(?:sitecustomize|gridscope_tracer.\w+)\.py".*\n(?:    .*\n)*'
)
_STDERR = "stderr: "  # before the leads of its numbers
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
            if (index or is_own)
            and _exists(name := _value(word))
            and LINKED not in Path(name).parts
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
        self._data, self._stderr = scratch / "input.txt", scratch / "err"
        self.stdout = scratch / "out"  # of the last run that was not traced
        self._trace = scratch / "trace"
        self._words = command.words(self._mirror, self._data)
        self._environment = _environment(scratch, self._mirror, self._data, file)
        self._project = project
        self._process: subprocess.Popen[bytes] | None = None
        self._first_run = True

    def start(self, request: Request) -> None:
        self._mirror.prepare(request.data)
        self._data.write_bytes(request.data)
        self._stdout = self.stdout.with_suffix(".traced") if request.plan else self.stdout
        self._trace.unlink(missing_ok=True)
        tracing = {"GRIDSCOPE_PLAN": request.plan, "GRIDSCOPE_TRACE": str(self._trace)}
        self._request, self._started = request, monotonic()
        self._deadline = self._started + request.seconds
        with (
            self._data.open("rb") as stdin,
            self._stdout.open("wb") as stdout,
            self._stderr.open("wb") as stderr,
            signals_held(),
        ):
            self._process = subprocess.Popen(
                self._words,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self._mirror.home,
                env=self._environment | tracing,
                start_new_session=True,
            )

    def poll(self, seconds: float = 0) -> Execution | None:
        if not (process := self._process):
            return None
        with signals_held(), suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        if not (ending := self._ending(process)):
            return None
        seconds, self._first_run = monotonic() - self._started, False
        if ending == "timeout" and sys.platform != "win32":
            with signals_held(), suppress(*_GONE, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGINT)
                process.wait(_LAST_WORDS_SECONDS)
        self.stop()
        trace = self._trace.read_text("utf-8") if self._trace.exists() else ""
        return self._execution(ending, process.returncode)._replace(seconds=seconds, trace=trace)

    @signals_held()
    def stop(self) -> None:
        """End the program, and whatever it started."""
        if not (process := self._process):
            return
        if sys.platform == "win32":
            if process.poll() is None:
                kill = ["taskkill", "/f", "/t", "/pid", str(process.pid)]
                subprocess.run(kill, capture_output=True)
        else:
            with suppress(*_GONE):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self._process = None

    def _ending(self, process: "subprocess.Popen[bytes]") -> Ending | None:
        if self._stdout.stat().st_size + self._stderr.stat().st_size > self._request.most_output:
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
        out, err = (self._transcribe(path, ending) for path in (self._stdout, self._stderr))
        result, errors = (
            out._replace(output=self._unmirrored(out.output)),
            self._unmirrored(err.output),
        )
        ends_with_any_status = status > 0 and out.numbers and not errors  # as an old `void main`
        if ending == "finished" or (ending == "crashed" and ends_with_any_status):
            return result._replace(
                ending="finished",
                numbers=out.numbers | {_STDERR + lead: n for lead, n in err.numbers.items()},
                sightings=[*out.sightings, *((n, _STDERR + lead) for n, lead in err.sightings)],
            )
        if ending == "crashed":
            error = f"{errors.strip()}\n{_exit_words(status)}".strip()
            return result._replace(error=error, advice=_advice(self._project, error))
        return result._replace(error=errors.rpartition("KeyboardInterrupt")[0])

    def _transcribe(self, path: Path, ending: Ending) -> Execution:
        transcript = Transcript(self._request.answers, is_kept=bool(self._request.plan))
        with path.open(encoding="utf-8", errors="replace") as file:
            while text := file.read(1 << 16):
                transcript.write(text)
                if ending == "flooded":
                    break  # Only a taste of it is shown.
        return transcript.execution(ending)

    def _unmirrored(self, text: str) -> str:
        """With the paths that the user knows, and none of ours."""
        text = _OUR_FRAME.sub("", text).replace(f"{self._mirror.home}{os.sep}", "")
        return text.replace(str(self._mirror.root), "")


def _advice(project: Project, error: str) -> str:
    """Where a crash may come of what the mirror lacks."""
    if lacking := [path.name for path in project.left_out if f"{path.name}{os.sep}" in error]:
        return (
            f"The check runs in a copy of your project, without {lacking[0]}. Name the interpreter "
            "or the built program in the command itself, not in a script."
        )
    if "ModuleNotFoundError" in error:
        return (
            "The check runs in a copy of your project, where a tool such as poetry does not find "
            "its environment. If that package is installed, give its own Python's full path."
        )
    if not project.is_whole:
        return (
            "The project is large, so only the folders nearest to this one were copied for the "
            "check. If the program misses a file, run the check from a folder nearer to it."
        )
    return ""


def _environment(scratch: Path, mirror: Mirror, data: Path, file: Path | None) -> dict[str, str]:
    ignored = shutil.ignore_patterns("__pycache__")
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
