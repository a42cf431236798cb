from zipfile import ZipFile

from gridscope.cli.site import site


def test_the_page_gets_bytecode_and_users_code_the_whole_library():
    (static,) = site().glob("static-*")
    archives = ("gridscope.zip", "pyodide/python_stdlib.zip", "pyodide/whole_stdlib.zip")
    package, page, whole = (set(ZipFile(static / name).namelist()) for name in archives)
    assert all(name.endswith(".pyc") for name in package | page)
    assert "sqlite3/__init__.pyc" in whole - page
