"""The worker that runs the user's code, replaced whenever it hangs or dies."""

import asyncio
import json
from collections.abc import Mapping
from time import perf_counter

from js import URL, Blob, Worker
from pyodide.ffi import create_proxy

from ...checking.investigation import Request
from ...checking.transcript import Run
from .. import dom
from ..dom import Js


class WorkerDiedError(Exception):
    pass


class CodeRunner:
    def __init__(self) -> None:
        self._worker: Js = None
        self._reply: asyncio.Future[str] | None = None
        self._on_event = create_proxy(self._receive)
        # Started from a blob, and only then, a worker is held to the page's security policy.
        script = f"import {json.dumps(dom.asset_url('worker.js'))};"
        blob = Blob.new(dom.plain([script]), dom.plain({"type": "text/javascript"}))
        self._url = URL.createObjectURL(blob)

    @property
    def started(self) -> bool:
        return self._worker is not None

    async def run(self, code: str, helpers: Mapping[str, str], request: Request) -> Run:
        job = {"code": code, "helpers": helpers, "text": request.text}
        self._worker.postMessage(json.dumps(job | {"most_output": request.most_output}))
        started = perf_counter()
        try:
            run = Run(*json.loads(await asyncio.wait_for(self._next_reply(), request.seconds)))
        except TimeoutError:
            run = Run("timeout", {})
        except WorkerDiedError as error:
            cause = f"Python itself gave out, often from very deep recursion or memory: {error}"
            run = Run("crashed", {}, error=cause)
        return run._replace(seconds=perf_counter() - started)

    def _stop(self) -> None:
        if self._worker:
            self._worker.terminate()
            self._worker = None

    async def start(self) -> None:
        self._worker = Worker.new(self._url, dom.plain({"type": "module"}))
        self._worker.onmessage = self._worker.onerror = self._on_event
        try:
            await self._next_reply()
        except WorkerDiedError as error:
            raise dom.LoadError(
                "The Python for your code could not be loaded. Try again."
            ) from error

    async def _next_reply(self) -> str:
        self._reply = asyncio.get_running_loop().create_future()
        try:
            return await self._reply
        except BaseException:
            self._stop()  # Whatever it is still doing, nobody is waiting for it.
            raise

    def _receive(self, event: Js) -> None:
        if self._reply and not self._reply.done():
            data = getattr(event, "data", None)
            if reply := getattr(data, "reply", None):
                self._reply.set_result(reply)
            else:
                self._reply.set_exception(WorkerDiedError(getattr(data, "fatal", "")))
