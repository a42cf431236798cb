"""Third-party packages for the user's code, which static/packages.js fetches.

They are imported between runs, and so belong to the state that every run starts from. Whatever a
run imports is forgotten after it, and an extension module cannot be imported twice.
"""

import ast
import io
import sys
import sysconfig
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any
from warnings import catch_warnings
from zipfile import BadZipFile, ZipFile

# numpy imports these on first use. The rest of its lazy modules are small, and plain Python.
_LAZY_IN_NUMPY = ("numpy.fft", "numpy.linalg", "numpy.ma", "numpy.random")

_unpacked: set[str] = set()
_loaded: set[str] = set()


def imported_by(
    sources: Collection[str], helper_names: Iterable[str], offered: Iterable[str]
) -> list[str]:
    """The modules of the offered packages that the sources import, directly or not."""
    modules = {module for source in sources for module in _imports(source)}
    if "networkx" in map(_package, modules) and any("_numpy" in source for source in sources):
        modules.add("numpy")  # for to_numpy_array and its like
    packages = set(offered) - {Path(name).name.removesuffix(".py") for name in helper_names}
    return sorted(module for module in modules if _package(module) in packages)


def not_unpacked(modules: Iterable[str]) -> list[str]:
    return sorted(set(map(_package, modules)) - _unpacked)


def unpack(package: str, buffer: Any) -> bool:
    """Install a wheel from a JavaScript buffer. False if it is damaged, or not a wheel."""
    try:
        with ZipFile(io.BytesIO(buffer.to_bytes())) as wheel:
            wheel.extractall(sysconfig.get_path("purelib"))
    except BadZipFile:
        return False
    invalidate_caches()
    _unpacked.add(package)
    return True


def load(modules: Collection[str]) -> None:
    with catch_warnings(action="ignore"):
        for package in sorted(set(map(_package, modules)) - _loaded):
            imported = import_module(package)
            if adapt := _ADAPTERS.get(package):
                adapt(imported)
            _loaded.add(package)
        for module in modules:
            with suppress(Exception):  # Not a module, or one whose failure the run will report.
                import_module(module)


@contextmanager
def serve_packages(home: Path) -> Iterator[None]:
    """For one run, inside `restored_afterwards`: helpers hide packages, and settings end."""
    if hidden := {package for package in _loaded if (home / f"{package}.py").is_file()}:
        for module in [module for module in sys.modules if _package(module) in hidden]:
            del sys.modules[module]
    with ExitStack() as settings:
        if "numpy" in _loaded - hidden:
            settings.enter_context(sys.modules["numpy"].printoptions())
            settings.enter_context(sys.modules["numpy"].errstate())
        yield


def keeps_its_state(module: str) -> bool:
    """A package's inner modules are not reset: networkx compiles functions into them as it goes."""
    return module not in _loaded and _package(module) in _loaded


def _package(module: str) -> str:
    return module.partition(".")[0]


def _imports(source: str) -> Iterator[str]:
    try:
        with catch_warnings(action="ignore"):
            tree = ast.parse(source.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # It will never get as far as an import.
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield from (module, *(f"{module}.{alias.name}" for alias in names))
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module))],
            ):
                yield module


def _adapt_numpy(numpy: Any) -> None:
    for module in _LAZY_IN_NUMPY:
        import_module(module)

    def open_as_the_run_does(*arguments: Any, **options: Any) -> Any:
        return open(*arguments, **options)  # noqa: PTH123

    # loadtxt and genfromtxt hold on to the real `open`, which finds the input under one name only.
    numpy.lib._datasource._file_openers._file_openers[None] = open_as_the_run_does


def _adapt_tqdm(tqdm: Any) -> None:
    bar, start = tqdm.tqdm, tqdm.tqdm.__init__
    bar.monitor_interval = 0  # Threads run in line, and the monitor's never ends.
    bar.set_lock(threading.RLock())  # Its own lock imports multiprocessing.

    def start_unseen(self: object, *arguments: Any, **options: Any) -> None:
        """A bar's counts could pass for answers. A disabled bar would not count at all."""
        start(self, *arguments, **options | {"file": io.StringIO()})

    bar.__init__ = start_unseen


_ADAPTERS = {"numpy": _adapt_numpy, "tqdm": _adapt_tqdm}
