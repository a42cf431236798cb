"""Fetches the pinned wheels, trims them, compiles them, and collects their licences."""

import json
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..checkout import MODULES, BuildError, digest, run

NOTICES = "licences.txt"

_HERE = Path(__file__).parent
_SERVED, _COMPILER, _SCRIPT = (_HERE / n for n in ("served.txt", "compiler.txt", "py-compile.mjs"))
_RUNTIME = MODULES / "pyodide/pyodide-lock.json"
_NEVER_IMPORTED = re.compile(r"/tests/|\.(pyi|pxd|pyx|h|c|a)$")
_LICENCE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E[^/]*)$")


def import_names() -> list[str]:
    names = re.findall(r"(?m)^([\w-]+)==", _SERVED.read_text("utf-8"))
    return [name.replace("-", "_") for name in names]


def folder_name() -> str:
    return f"packages-{digest([_SERVED, _COMPILER, _SCRIPT, _RUNTIME, Path(__file__)])}"


def make(target: Path) -> None:
    """Make a folder with NAME.whl for each import name, and the notices. It appears only whole."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Path(scratch)
        for lock in (_SERVED, _COMPILER):
            _fetch(lock, work / lock.stem)
        originals, trimmed = sorted((work / _SERVED.stem).iterdir()), work / "trimmed"
        trimmed.mkdir()
        for wheel in originals:
            _trim(wheel, trimmed / wheel.name)
        try:
            run("node", _SCRIPT, work / _COMPILER.stem, trimmed)
        except BuildError as error:
            raise BuildError(f"they could not be compiled: {_gist(error)}") from None
        for wheel in list(trimmed.iterdir()):
            wheel.rename(trimmed / f"{wheel.name.partition('-')[0]}.whl")
        (trimmed / NOTICES).write_bytes(b"".join(map(_notice, originals)))
        _replace_older(trimmed, target)


def _fetch(lock: Path, target: Path) -> None:
    """By name, so that the user's own settings for pip choose the index."""
    if find_spec("pip"):
        pip = [sys.executable, "-m", "pip"]
    elif program := shutil.which("pip3") or shutil.which("pip"):
        pip = [program]
    else:
        raise BuildError("pip is not installed")
    runtime = json.loads(_RUNTIME.read_text("utf-8"))["info"]
    options = (
        "download --quiet --disable-pip-version-check --no-input --retries 1 --no-deps "
        f"--require-hashes --only-binary :all: --python-version {runtime['python']} "
        f"--platform pyemscripten_{runtime['abi_version']}_wasm32"
    )
    try:
        run(pip[0], *pip[1:], *options.split(), "--requirement", lock, "--dest", target)
    except BuildError as error:
        raise BuildError(f"pip could not fetch them: {_gist(error)}") from None


def _gist(error: BuildError) -> str:
    lines = str(error).strip().splitlines()
    from_pip = [line.removeprefix("ERROR: ") for line in lines if line.startswith("ERROR: ")]
    return (from_pip or lines)[-1]


def _trim(wheel: Path, target: Path) -> None:
    with ZipFile(wheel) as whole, ZipFile(target, "w") as trimmed:
        for name in whole.namelist():
            if not _NEVER_IMPORTED.search(name):
                trimmed.writestr(name, whole.read(name))


def _notice(wheel: Path) -> bytes:
    title = " ".join(wheel.name.split("-")[:2])
    with ZipFile(wheel) as archive:
        texts = [archive.read(name) for name in archive.namelist() if _LICENCE.search(name)]
    return b"\n\n".join([b"", b"=" * 80, title.encode(), *texts])


def _replace_older(made: Path, target: Path) -> None:
    for older in set(target.parent.glob("packages-*")) - {target}:
        shutil.rmtree(older, ignore_errors=True)
    with TemporaryDirectory(dir=target.parent) as beside:  # A rename cannot cross disks.
        draft = Path(shutil.move(made, beside))
        if not target.is_dir():  # Another build may have finished first.
            draft.rename(target)
