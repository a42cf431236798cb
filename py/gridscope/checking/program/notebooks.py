"""A Jupyter notebook as the plain program that "Run All" would run."""

import ast
import json
import re
from contextlib import suppress

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time(?:it)? +(?=[a-zA-Z_])|(?=%%?[a-z]|![a-z]))")
_HEADER = "from sys import displayhook as display  # prints a cell's value, as a notebook does"


def program_of(notebook: str) -> str:
    """ValueError if the text is not a notebook."""
    try:
        cells = [c["source"] for c in json.loads(notebook)["cells"] if c["cell_type"] == "code"]
        sources = ["".join(cell).strip("\n") for cell in cells]
    except (LookupError, TypeError) as error:
        raise ValueError("It has no cells.") from error
    return "\n\n# %%\n".join([_HEADER, *map(_as_python, filter(None, sources))]) + "\n"


def _as_python(cell: str) -> str:
    """With its magics made harmless, and its value shown."""
    cell = _MAGIC.sub(lambda magic: magic[1] + ("" if "%" in magic[0] else "pass  # "), cell)
    with suppress(SyntaxError, IndexError):  # The run will report that, with its line.
        last, lines = ast.parse(cell).body[-1], cell.split("\n")
        if isinstance(last, ast.Expr) and not last.col_offset and not cell.endswith(";"):
            lines[last.lineno - 1 :] = [f"display(({ast.get_source_segment(cell, last)}))"]
        return "\n".join(lines)
    return cell
