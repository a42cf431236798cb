"""Where a checkout keeps things, and how the build runs programs in it."""

import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
CHECKOUT = PACKAGE.parents[1]
MODULES = CHECKOUT / "node_modules"
CACHE = CHECKOUT / ".cache"


class BuildError(Exception):
    """The site cannot be built, for a reason that the user can act on."""


def files_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def digest(files: Iterable[Path]) -> str:
    hashed = hashlib.sha256()
    for path in files:
        hashed.update(path.name.encode() + path.read_bytes())
    return hashed.hexdigest()[:12]


def run(program: str, *arguments: str | Path) -> None:
    if not (executable := shutil.which(program)):
        raise BuildError(f"Building the page needs {program}. Install Node.js 20 or later.")
    result = subprocess.run(
        [executable, *arguments],
        cwd=CHECKOUT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise BuildError(f"{program} failed:\n{result.stderr.strip()}")
