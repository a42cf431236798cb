"""Compiles the package and the standard library, and picks out the modules that the page needs.

compile.mjs runs this inside Pyodide. It turns source.zip into app.zip, later.zip and
worker.zip, and writes the library as whole.zip (for users' code) and page.zip, unless an earlier
build left those.
"""

import ast
import marshal
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Entry = tuple[str, bytes]

# What PyScript imports, and what the library itself imports only when the need arises.
_ALSO_NEEDED = (
    "asyncio base64 html inspect json pathlib pyodide.ffi pyodide.code traceback linecache "
    "tokenize _colorize _pylong encodings.ascii encodings.cp437 encodings.latin_1 "
    "encodings.utf_8_sig encodings.utf_16 encodings.utf_16_le"
)
_WORKER_ONLY = "gridscope/checking/sandbox/"
# Not needed for the first answer:
_BUG_FINDING = tuple(
    f"gridscope/{name}/" for name in ("checking", "films", "web/bugs", "web/films")
)
_PAGE_ONLY = "gridscope/web/"
_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)  # never checked against a source file


def entries(path: str) -> Iterator[Entry]:
    with ZipFile(path) as archive:
        yield from ((name, archive.read(name)) for name in sorted(set(archive.namelist())))


def without_signature_types(source: bytes) -> ast.Module:
    """Nothing reads them, and each function's would be compiled into a function of their own."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def compiled(sources: Iterable[Entry], lean: bool) -> Iterator[Entry]:
    for name, data in sources:
        if name.endswith(".py"):
            # Docstrings are a fifth of the download, but Pyodide's own are read as it starts.
            level = 2 if lean and not name.startswith("_pyodide") else 0
            source = without_signature_types(data) if name.startswith("gridscope/") else data
            code = compile(source, name, "exec", dont_inherit=True, optimize=level)
            yield name + "c", _HEADER + marshal.dumps(code)
        else:
            yield name, data


def write(path: str, files: Iterable[Entry]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def library_imports(sources: Iterable[Entry]) -> set[str]:
    names = set()
    for _, data in sources:
        for node in ast.walk(ast.parse(data)):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names}


def later_puzzles() -> list[str]:
    sys.path.append("source.zip")
    catalogue = import_module("gridscope.puzzles").CATALOGUE
    modules = (entry.module for entry in catalogue if not entry.is_showpiece)
    return [f"gridscope/puzzles/{module}{end}" for module in modules for end in "./"]


def main() -> None:
    library = next(path for path in sys.path if path.endswith(".zip"))
    sources = dict(entries("source.zip"))
    package = list(compiled(sources.items(), lean=True))
    for_page = [entry for entry in package if not entry[0].startswith(_WORKER_ONLY)]
    puzzles = later_puzzles()
    later, not_in_worker = (*_BUG_FINDING, *puzzles), (_PAGE_ONLY, *puzzles)
    write("app.zip", (entry for entry in for_page if not entry[0].startswith(later)))
    write("later.zip", (entry for entry in for_page if entry[0].startswith(later)))
    write("worker.zip", (entry for entry in package if not entry[0].startswith(not_in_worker)))
    if not Path("whole.zip").exists():
        write("whole.zip", compiled(entries(library), lean=False))
    on_page = (entry for entry in sources.items() if not entry[0].startswith(_WORKER_ONLY))
    for name in library_imports(on_page).union(_ALSO_NEEDED.split()):
        import_module(name)
    loaded = {getattr(module, "__file__", "") for module in sys.modules.values()}
    needed = {name: data for name, data in entries(library) if f"{library}/{name}" in loaded}
    earlier = [name[:-1] for name, _ in entries("page.zip")] if Path("page.zip").exists() else []
    if earlier != list(needed):
        write("page.zip", compiled(needed.items(), lean=True))


if __name__ == "__main__":
    main()
