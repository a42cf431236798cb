"""Set up a checkout and use it, on any system with Python 3.11+ and npm.

python run.py                 build and serve the page
python run.py test [ARGS]     run the tests; ARGS go to pytest
python run.py lint            run ruff, mypy and the import rules
python run.py bench [ARGS]    run the benchmarks
python run.py ARGS            run `gridscope ARGS` from this checkout
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements-dev.txt"
PEER = "advent-of-code==2024.21.0"  # for benchmarks alone: it has no wheel for some systems
PIP_INSTALL = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet"]

TOOLS = {
    "test": ["pytest -n 2 --dist worksteal"],
    "bench": ["python -m tests.benchmarks"],
    "lint": ["ruff check", "ruff format --check", "mypy", "lint-imports"],
}


def install_tools() -> None:
    """Make a private environment with the pinned tools, unless it is up to date."""
    stamp = VENV / "installed.txt"
    wanted = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    if not stamp.is_file() or stamp.read_bytes() != wanted:
        print("Installing the development tools in .venv", file=sys.stderr)
        venv.create(VENV, with_pip=True)
        subprocess.run([*PIP_INSTALL, "-r", str(LOCK), "-e", str(ROOT)], check=True)
        stamp.write_bytes(wanted)


def main(command: str = "serve", *arguments: str) -> int:
    if command not in TOOLS:
        sys.path.insert(0, str(ROOT / "py"))  # The product itself needs no Python package.
        from gridscope.cli.main import main as gridscope

        return gridscope([command, *arguments])
    install_tools()
    if command == "bench":
        subprocess.run([*PIP_INSTALL, PEER], check=True)
    if command != "lint":
        subprocess.run([PROGRAMS / "python", "-m", "tests.support.browsers"], cwd=ROOT, check=True)
    for tool in TOOLS[command]:
        program, *options = tool.split()
        if status := subprocess.call([PROGRAMS / program, *options, *arguments], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
