"""The code for finding bugs is a third of the whole, so it is fetched after the first answer."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

from js import window
from pyodide.ffi import JsException

from . import dom
from .jobs import next_frame

_ARCHIVE = "bug-finding.zip"
_PACKAGES = ("gridscope", "gridscope.web")  # which have modules in it


async def offer_bug_finding(start: Callable[[], object]) -> None:
    """Enable its tab, which calls `start` when it is first shown."""
    await next_frame()
    try:
        reply = await window.fetch(dom.asset_url(_ARCHIVE))
        data = await dom.file_bytes(await reply.blob()) if reply.ok else b""
    except (JsException, OSError):
        data = b""
    if not data:
        raise dom.LoadError("“Find my bug” could not be loaded. Reload to retry.")
    Path("/", _ARCHIVE).write_bytes(data)
    for name in _PACKAGES:
        import_module(name).__path__.append(f"/{_ARCHIVE}/{name.replace('.', '/')}")
    start_once = cache(start)
    dom.listen("check-panel", "tabshown", lambda _: start_once())
    dom.by_id("check-tab").disabled = False
