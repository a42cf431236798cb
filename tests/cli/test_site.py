import re
import shutil
import threading
from zipfile import ZipFile

from gridscope.site import packages, site
from gridscope.site.checkout import CACHE
from gridscope.site.packages import wheels


def test_the_page_gets_bytecode_and_users_code_the_whole_library():
    (static,) = site().glob("static-*")
    archives = ("gridscope.zip", "pyodide/python_stdlib.zip", "pyodide/whole_stdlib.zip")
    package, page, whole = (set(ZipFile(static / name).namelist()) for name in archives)
    assert all(name.endswith(".pyc") for name in package | page)
    assert "sqlite3/__init__.pyc" in whole - page


def test_bug_finding_is_not_in_the_first_download():
    (static,) = site().glob("static-*")
    sandbox = "gridscope/checking/sandbox/packages.pyc"
    assert sandbox in ZipFile(static / "worker.zip").namelist()
    assert sandbox not in ZipFile(static / "later.zip").namelist()
    assert [
        name for name in ZipFile(static / "gridscope.zip").namelist() if "checking" in name
    ] == []


def test_packages_are_compiled_and_without_their_tests():
    names = [name for wheel in site().glob("*/*.whl") for name in ZipFile(wheel).namelist()]
    assert "numpy/__init__.pyc" in names
    assert [name for name in names if name.endswith(".py") or "/tests/" in name] == []


def test_a_site_that_does_not_wait_gets_its_packages_later(monkeypatch, tmp_path):
    (ready,) = CACHE.glob("packages-*")
    released = threading.Event()

    def make_slowly(target):
        assert released.wait(60)
        shutil.copytree(ready, target)

    monkeypatch.setattr(packages, "CACHE", tmp_path)
    monkeypatch.setattr(wheels, "make", make_slowly)
    licences, folder = tmp_path / "site/static-1/licences.txt", tmp_path / "site" / ready.name
    licences.parent.mkdir(parents=True)
    licences.write_text("Ours")
    earlier_threads = set(threading.enumerate())
    packages.add_packages(folder.parent, wait=False)
    assert "still preparing" in (folder / "missing.txt").read_text()
    (background,) = set(threading.enumerate()) - earlier_threads
    released.set()
    background.join()
    assert [path.suffix for path in folder.iterdir()] == [".whl"] * 6
    assert re.match(r"(?s)Ours.*NumPy Developers", licences.read_text("utf-8"))
