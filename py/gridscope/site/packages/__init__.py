"""Adds to a site the packages that users' code can import.

They have a folder of their own, named after what they are made from. So they can join a site that
is already being served, and a browser keeps them from one deployment to the next.
"""

import shutil
import sys
from pathlib import Path
from threading import Thread

from ..checkout import CACHE, BuildError
from . import wheels

_WHY_MISSING = "missing.txt"  # static/packages.js shows this to the user
_NOT_YET = "Gridscope is still preparing its packages, which it does once. Try again in a minute."


def add_packages(site: Path, wait: bool) -> None:
    """Without `wait`, packages that are not in the cache yet join the site when they are ready."""
    folder = site / wheels.folder_name()
    if folder.is_dir() and not (folder / _WHY_MISSING).exists():
        return
    folder.mkdir(exist_ok=True)
    (folder / _WHY_MISSING).write_text(_NOT_YET, "utf-8")
    if wait or (CACHE / folder.name).is_dir():
        _fill(folder)
    else:
        Thread(target=_fill, args=[folder], daemon=True).start()


def _fill(folder: Path) -> None:
    ready = CACHE / folder.name
    try:
        if not ready.is_dir():
            wheels.make(ready)
    except BuildError as error:
        print(f"No packages such as numpy for code in the page ({error})", file=sys.stderr)
        # The details stay in the terminal: they can name the builder's own index and folders.
        cause = str(error).partition(":")[0]
        advice = "Build it again, or use `gridscope check` on the command line."
        why = f"This site was built without packages, as {cause}. {advice}"
        (folder / _WHY_MISSING).write_text(why, "utf-8")
        return
    for name in wheels.import_names():
        shutil.copyfile(ready / f"{name}.whl", folder / f"{name}.whl")
    (licences,) = folder.parent.glob("static-*/licences.txt")
    notices = (ready / wheels.NOTICES).read_bytes()
    licences.write_bytes(licences.read_bytes().removesuffix(notices) + notices)
    (folder / _WHY_MISSING).unlink(missing_ok=True)
