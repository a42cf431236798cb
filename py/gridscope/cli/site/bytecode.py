"""Compiles the package and the standard library, and picks out the modules that the page needs.

compile.mjs runs this inside Pyodide. It turns source.zip into app.zip, and writes the library as
whole.zip (for users' code, unless it is there from an earlier build) and page.zip.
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
    "encodings.utf_8_sig encodings.utf_16_le"
)
_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)  # never checked against a source file


def entries(path: str) -> Iterator[Entry]:
    with ZipFile(path) as archive:
        yield from ((name, archive.read(name)) for name in sorted(set(archive.namelist())))


def compiled(sources: Iterable[Entry]) -> Iterator[Entry]:
    for name, data in sources:
        if name.endswith(".py"):
            yield (
                name + "c",
                _HEADER + marshal.dumps(compile(data, name, "exec", dont_inherit=True)),
            )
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


def main() -> None:
    library = next(path for path in sys.path if path.endswith(".zip"))
    write("app.zip", compiled(entries("source.zip")))
    if not Path("whole.zip").exists():
        write("whole.zip", compiled(entries(library)))
    for name in library_imports(entries("source.zip")).union(_ALSO_NEEDED.split()):
        import_module(name)
    loaded = {f"{getattr(module, '__file__', '')}c" for module in sys.modules.values()}
    write(
        "page.zip", (entry for entry in entries("whole.zip") if f"{library}/{entry[0]}" in loaded)
    )


if __name__ == "__main__":
    main()
