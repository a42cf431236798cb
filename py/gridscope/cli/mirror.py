"""A scratch copy of the user's project, in which a test input stands in for their own.

Files are copied, never linked, so nothing that the program writes can reach the originals. Each
lies at its own full path under the mirror's root, so every relative path leads where it did:

    ~/aoc/2024/day15.py     <root>/home/me/aoc/2024/day15.py
    ~/inputs/15.txt         <root>/home/me/inputs/15.txt        the test input

The copy spreads from the working folder, nearest folders first, and stops at a budget.
"""

import os
import shutil
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NamedTuple

_MOST_ENTRIES, _MOST_IN_A_FOLDER = 3000, 500
_MOST_BYTES, _LARGEST_FILE = 100_000_000, 20_000_000
_LEVELS_UP = 2  # how far above the working folder a project is sought, if no repository says
_REPOSITORY = (".git", ".hg", ".jj")
LINKED = "node_modules"  # Too large to copy, and only read.
_MARKS_OF_TOOLS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")  # environments and caches
_BUILDS = {"target", "build", "_build", "bin", "obj", "out", "__pycache__", "dist-newstyle"}


class Project(NamedTuple):
    """What to mirror. All paths are absolute."""

    home: Path
    folders: list[Path]
    files: list[Path]
    links: list[Path]
    inputs: set[Path]  # every path that leads to the user's input, or to a copy of it
    left_out: list[Path]  # environments and caches
    is_whole: bool


def absolute(name: str | Path) -> Path:
    return Path(os.path.normpath(Path(name).absolute()))


def survey(input_file: Path | None, data: bytes, named: Sequence[Path]) -> Project:
    """The project around the working folder, and around the paths that the command names."""
    home = Path.cwd()
    starts = [home, *(path if path.is_dir() else path.parent for path in named)]
    tops = {_top(start) for start in starts}
    folders, files, links = list[Path](), [path for path in named if path.is_file()], list[Path]()
    left_out = list[Path]()
    waiting, seen, size = deque(dict.fromkeys(starts)), set(starts), 0
    while waiting and len(files) + len(folders) < _MOST_ENTRIES:
        folders.append(folder := waiting.popleft())
        inner, sized = _listing(folder)
        for length, path in sized[:_MOST_IN_A_FOLDER]:
            if length <= _LARGEST_FILE and size + length <= _MOST_BYTES:
                files.append(path)
                size += length
        links += [path for path in inner if path.name == LINKED]
        folders += [path for path in inner if path.name in _REPOSITORY]  # Some look for these.
        onward = [path for path in inner if _is_projects(path)] + [folder.parent]
        left_out += set(inner).difference(onward, links)
        for path in onward[-_MOST_IN_A_FOLDER:]:
            if path not in seen and any(map(path.is_relative_to, tops)):
                seen.add(path)
                waiting.append(path)
    inputs = {path for path in files if _holds(path, data)}
    inputs |= {input_file, input_file.resolve()} if input_file else set()
    inputs |= {path for name in ("input.txt", "input") if not (path := home / name).is_dir()}
    return Project(home, folders, [*dict.fromkeys(files)], links, inputs, left_out, not waiting)


def _top(start: Path) -> Path:
    """The repository's folder; or else a little way up, short of folders that hold everything."""
    shared = (Path.home(), Path(tempfile.gettempdir()))
    above = [start, *(p for p in start.parents if not any(s.is_relative_to(p) for s in shared))]
    repositories = (p for p in above if any((p / name).exists() for name in _REPOSITORY))
    return next(repositories, above[: _LEVELS_UP + 1][-1])


def _listing(folder: Path) -> tuple[list[Path], list[tuple[int, Path]]]:
    """A folder's folders, and its files with their sizes, smallest first."""
    folders, files = [], []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir():
                    folders.append(Path(entry))
                elif entry.is_file():
                    files.append((entry.stat().st_size, Path(entry)))
    return sorted(folders), sorted(files)


def _is_projects(folder: Path) -> bool:
    if folder.name in (*_REPOSITORY, LINKED, "__pycache__"):
        return False
    if folder.name.startswith(".") and folder.parent == Path.home():
        return False
    with suppress(OSError):
        leads_back = folder.parent.resolve().is_relative_to(folder.resolve())
        return not leads_back and not any((folder / mark).exists() for mark in _MARKS_OF_TOOLS)
    return False


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


class Mirror:
    def __init__(self, project: Project, root: Path) -> None:
        self.root, self._project = root, project
        self.home = self.twin(project.home)
        for folder in project.folders:
            self.twin(folder).mkdir(parents=True, exist_ok=True)
        for link in project.links:
            with suppress(OSError):  # Windows lets few users make links.
                self.twin(link).symlink_to(link, target_is_directory=True)
        self._originals = {self.twin(p): p for p in project.files if p not in project.inputs}
        self._copy(self._originals.values())
        self._inputs = set(map(self.twin, project.inputs))
        self._clean = dict(self._stamps())

    def twin(self, path: Path) -> Path:
        return self.root.joinpath(*path.parts[1:])

    def prepare(self, data: bytes) -> None:
        """Undo what the last run wrote, lest it be a cache, and put an input in place."""
        now = dict(self._stamps())
        for path in now.keys() - self._clean.keys():
            path.unlink(missing_ok=True)
        changed = [path for path, stamp in self._clean.items() if now.get(path) != stamp]
        self._copy(self._originals[path] for path in changed if path in self._originals)
        for path in self._inputs:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(data)

    def was_written_within(self, seconds: float) -> bool:
        since = time() - seconds
        for folder, _, _ in os.walk(self.root):
            with suppress(OSError):
                if Path(folder).stat().st_mtime > since:
                    return True
        return False

    def _copy(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with suppress(OSError):  # What we may not read, the program may not either.
                self.twin(path).parent.mkdir(parents=True, exist_ok=True)
                self.twin(path).unlink(missing_ok=True)
                shutil.copy2(path, self.twin(path))

    def _stamps(self) -> Iterator[tuple[Path, int]]:
        """When each file last changed. What tools build stays, so that they need not start over."""
        for folder, inner, names in os.walk(self.root):
            inner[:] = [name for name in inner if self._is_swept(Path(folder, name))]
            for path in (Path(folder, name) for name in names):
                yield path, path.lstat().st_mtime_ns

    def _is_swept(self, folder: Path) -> bool:
        is_tools = folder.name in _BUILDS or folder.name.startswith(".")
        return not is_tools or self.home.is_relative_to(folder)
