"""What the browser keeps between visits, as JSON records. Storage may be blocked or full."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from js import Object, window
from pyodide.ffi import JsException

from . import dom


def names() -> list[str]:
    with suppress(JsException):
        return list(Object.keys(window.localStorage))
    return []


def load(key: str) -> dict[str, Any]:
    """The record under a key, or an empty one."""
    with suppress(JsException, ValueError):
        if isinstance(record := json.loads(window.localStorage.getItem(key) or "{}"), dict):
            return record
    return {}


def save(key: str, record: Mapping[str, object]) -> bool:
    """Store a record, and say whether that worked. If not, the older one stays."""
    try:
        window.localStorage.setItem(key, json.dumps(record))
    except JsException:
        return False
    return True


def forget(key: str) -> None:
    with suppress(JsException):
        window.localStorage.removeItem(key)


def watch(prefix: str, on_change: Callable[[], object]) -> None:
    """Hear when another tab changes a key with this prefix, or clears them all."""
    dom.listen(window, "storage", lambda e: (e.key or prefix).startswith(prefix) and on_change())
    dom.listen(window, "pageshow", lambda event: event.persisted and on_change())
