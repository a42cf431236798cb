"""What the browser keeps between visits, as versioned JSON. Storage may be blocked or full."""

import json
from contextlib import suppress
from typing import Any

from js import window
from pyodide.ffi import JsException

VERSION = 1
INPUT, CODE = "gridscope.input", "gridscope.code"


def load(key: str) -> dict[str, Any]:
    """The record under a key, or an empty one."""
    with suppress(JsException, ValueError):
        record = json.loads(window.localStorage.getItem(key) or "{}")
        if isinstance(record, dict) and record.get("version") == VERSION:
            return record
    return {}


def save(key: str, **fields: object) -> bool:
    """Store a record, and say whether that worked."""
    try:
        window.localStorage.setItem(key, json.dumps({"version": VERSION, **fields}))
    except JsException:
        forget(key)  # Or an older record would come back in its place.
        return False
    return True


def forget(key: str) -> None:
    with suppress(JsException):
        window.localStorage.removeItem(key)
