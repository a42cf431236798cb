"""The static site: carried ready-made by an installed package, or assembled from a checkout."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from .assemble import assemble
from .checkout import CHECKOUT, BuildError
from .packages import add_packages

__all__ = ["BuildError", "publish", "site"]

PACKAGED = Path(__file__).parent / "built"
_RECORD = ".gridscope-files.json"


def site(wait_for_packages: bool = True) -> Path:
    """A folder that holds the whole site, or will once the packages for users' code are ready."""
    if PACKAGED.is_dir():
        return PACKAGED
    if not (CHECKOUT / "package-lock.json").is_file():
        raise BuildError("This installation has no page. Install Gridscope again from a wheel.")
    folder = assemble()
    add_packages(folder, wait_for_packages)
    return folder


def publish(source: Path, target: Path) -> None:
    """Copy the site to a folder, replacing or removing only what an earlier build wrote there."""
    record = target / _RECORD
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in sorted({*files, _RECORD}):
        if link := _link_on_the_way(target, name):
            raise BuildError(
                f"{link} is a symbolic link, and Gridscope does not write through one."
            )
    earlier = _recorded(record)
    for name in sorted(files - earlier):
        if (target / name).exists():
            raise BuildError(f"{target / name} is in the way, and Gridscope did not write it.")
    target.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that a build that is interrupted can be run again.
    record.write_text(json.dumps(sorted(files | earlier)), "utf-8")
    # The top-level files go last: they switch visitors over to the new folder.
    for name in sorted(files, key=lambda name: "/" not in name):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
    for name in earlier - files:
        if not _link_on_the_way(target, name):
            _remove((target / name).resolve(), target.resolve())
    record.write_text(json.dumps(sorted(files)), "utf-8")


def _recorded(record: Path) -> set[str]:
    """The files that earlier builds wrote."""
    if not record.is_file():
        return set()
    with suppress(ValueError):
        names = json.loads(record.read_text("utf-8"))
        if isinstance(names, list) and all(isinstance(n, str) and n.isprintable() for n in names):
            return set(names)
    raise BuildError(
        f"{record} is damaged, so Gridscope cannot tell which files it wrote. "
        "Remove it and the earlier site, or build into another folder."
    )


def _link_on_the_way(root: Path, name: str) -> Path | None:
    """A symbolic link below the root that is this file, or one of its folders."""
    steps = (root / step for step in [Path(name), *Path(name).parents[:-1]])
    return next((path for path in steps if path.is_symlink()), None)


def _remove(file: Path, root: Path) -> None:
    """Remove a file under the root, and the folders that this leaves empty."""
    if file.is_relative_to(root) and file.is_file():
        file.unlink()
        for folder in file.parents:
            if folder == root or any(folder.iterdir()):
                break
            folder.rmdir()
