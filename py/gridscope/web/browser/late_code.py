"""Most puzzles, and the code for finding bugs, are fetched after the first answer or on need."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from js import window
from pyodide.ffi import JsException

from . import dom
from .jobs import next_frame

T = TypeVar("T")

_ARCHIVE = Path("/later.zip")
_PACKAGES = ("gridscope", "gridscope.puzzles", "gridscope.web")  # which have modules in it

_fetching = asyncio.Lock()


async def with_all_code(work: Callable[[], Awaitable[T]]) -> T:
    """Work that may need a puzzle which has not come yet. It is then begun again."""
    try:
        return await work()
    except ModuleNotFoundError:
        await _fetch()
        return await work()


async def offer_bug_finding(start: Callable[[], object]) -> None:
    """Enable its tab, which calls `start` when it is first shown."""
    await next_frame()
    await _fetch()
    dom.listen("check-panel", "tabshown", lambda _: start(), once=True)
    dom.by_id("check-tab").disabled = False


async def _fetch() -> None:
    async with _fetching:
        if _ARCHIVE.exists():
            return
        try:
            reply = await window.fetch(dom.asset_url(_ARCHIVE.name))
            data = await dom.file_bytes(await reply.blob()) if reply.ok else b""
        except (JsException, OSError):
            data = b""
        if not data:
            raise dom.LoadError(
                "“Find my bug” and most puzzles could not be loaded. Reload to retry."
            )
        _ARCHIVE.write_bytes(data)
        for name in _PACKAGES:
            import_module(name).__path__.append(f"{_ARCHIVE}/{name.replace('.', '/')}")
