"""The page: the only code that imports pyscript, js or pyodide."""
