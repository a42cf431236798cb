"""Puts the site together from a checkout and its npm packages.

index.html  service-worker.js     the only names that every deployment shares
packages-<hash of their pins>/    what users' code can import, added afterwards
static-<hash of its contents>/    everything else
"""

import json
import re
import shutil
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from . import gallery
from .checkout import CACHE, CHECKOUT, MODULES, PACKAGE, BuildError, digest, files_in, run
from .packages import wheels

_HERE = Path(__file__).parent
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# PyScript fetches its plugins even when they are switched off.
_PYSCRIPT_FILES = (
    "core.js",
    "core-*.js",
    "toml-*.js",
    "error-*.js",
    "deprecations-*.js",
    "donkey-*.js",
    "py-editor-*.js",
    "py-game-*.js",
    "py-terminal-*.js",
)
_FETCHED_AT_START = (
    "pyodide/pyodide.asm.wasm",
    "pyodide/python_stdlib.zip",
    "pyodide/pyodide-lock.json",
    "gridscope.zip",
    "pyscript.toml",
    "main.py",
)


def assemble() -> Path:
    """The site for the checkout as it stands, built only if something changed."""
    top = [CHECKOUT / name for name in ("index.html", "pyscript.toml", "package-lock.json")]
    sources = [*top, *files_in(CHECKOUT / "static"), *files_in(PACKAGE)]
    site = CACHE / f"site-{digest(sources)}"
    if not site.is_dir():
        install_packages()
        for old in CACHE.glob("site-*"):
            shutil.rmtree(old)
        draft = CACHE / "site-draft"
        _gather(draft / "static")
        _seal(draft)
        draft.rename(site)
    return site


def install_packages() -> None:
    stamp = MODULES / f".installed-{digest([CHECKOUT / 'package-lock.json'])}"
    if not stamp.exists():
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.touch()


def _gather(static: Path) -> None:
    shutil.copytree(CHECKOUT / "static", static, ignore=shutil.ignore_patterns("lazy", "__*"))
    shutil.copy(CHECKOUT / "pyscript.toml", static)
    _copy(MODULES / "@pyscript/core/dist", _PYSCRIPT_FILES, static / "pyscript")
    _copy(MODULES / "pyodide", _PYODIDE_FILES, static / "pyodide")
    shutil.copy(static / "pyodide/python_stdlib.zip", static / "pyodide/whole_stdlib.zip")
    # The lock file lists hundreds of packages that the site does not carry.
    lock = json.loads((MODULES / "pyodide/pyodide-lock.json").read_text("utf-8"))
    _write(static / "pyodide/pyodide-lock.json", json.dumps(lock | {"packages": {}}))
    with zipfile.ZipFile(static / "gridscope.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files_in(PACKAGE):
            if path.suffix == ".py" and path.relative_to(PACKAGE).parts[0] not in ("cli", "site"):
                name = path.relative_to(PACKAGE.parent).as_posix()
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    for name in ("later.zip", "worker.zip"):
        shutil.copy(static / "gridscope.zip", static / name)
    gallery.write_pictures(static / "gallery")
    run("node", _HERE / "bundle.mjs", static)
    try:
        run("node", _HERE / "compile.mjs", static, CACHE)
    except BuildError as error:
        cause = str(error).splitlines()[-1]
        print(f"No bytecode, so the page will start more slowly ({cause})", file=sys.stderr)


def _seal(site: Path) -> None:
    """Name the static folder after its contents, and tell the files that need to know."""
    static = site / "static"
    page = (CHECKOUT / "index.html").read_text("utf-8")
    page = page.replace(gallery.PLACEHOLDER, gallery.cards())
    packages = wheels.folder_name()
    _inform(static / "packages.js", folder=packages, names=wheels.import_names())
    folder = f"static-{digest([CHECKOUT / 'index.html', *files_in(static)])}"
    page = page.replace('"pyscript.toml"', '"static/pyscript.toml"')
    _write(site / "index.html", page.replace('"static/', f'"{folder}/'))
    config = static / "pyscript.toml"
    _write(config, config.read_text("utf-8").replace('"static/', f'"{folder}/'))

    worker = (static / "service-worker.js").rename(site / "service-worker.js")
    files = [path.relative_to(static).as_posix() for path in files_in(static)]
    modules = [name for name in files if re.fullmatch(r"pyscript/.*|pyodide/.*\.mjs", name)]
    sizes = {name: (static / name).stat().st_size for name in _FETCHED_AT_START}
    _inform(static / "boot.js", sizes=sizes, modules=modules)
    _inform(worker, folder=folder, files=files, packages=packages)
    static.rename(site / folder)


def _inform(script: Path, **facts: object) -> None:
    _write(
        script, script.read_text("utf-8").replace("BUILD = null", f"BUILD = {json.dumps(facts)}")
    )


def _write(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\n")


def _copy(source: Path, patterns: Iterable[str], target: Path) -> None:
    target.mkdir()
    for pattern in patterns:
        for path in source.glob(pattern):
            shutil.copyfile(path, target / path.name)
