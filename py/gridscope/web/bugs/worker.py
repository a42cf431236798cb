"""A worker that runs the user's code, replaced whenever it hangs or dies."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import NamedTuple

from js import URL, Blob, Worker
from pyodide.ffi import create_proxy

from ...checking.program.transcript import Execution, Number
from ...checking.program.trials import Request
from ..browser import dom
from ..browser.dom import Js

_REHEARSAL_SECONDS = 3
_GRACE_SECONDS = 3  # The worker keeps its own time limit, unless the program swallows that.


class Program(NamedTuple):
    """As the sandbox has it, which only the worker can import."""

    code: str
    helpers: Mapping[str, str]
    arguments: Sequence[str]
    example: str


class WorkerDiedError(Exception):
    pass


class CodeRunner:
    def __init__(self) -> None:
        self._worker: Js = None
        self._prepared: Program | None = None
        self._reply: asyncio.Future[str] | None = None
        self._on_event = create_proxy(self._receive)
        # Started from a blob, and only then, a worker is held to the page's security policy.
        script = f"import {json.dumps(dom.asset_url('worker.js'))};"
        blob = Blob.new(dom.plain([script]), dom.plain({"type": "text/javascript"}))
        self._url = URL.createObjectURL(blob)

    @property
    def started(self) -> bool:
        return self._worker is not None

    async def run(self, program: Program, request: Request) -> Execution:
        if not self.started:
            await self.start()
        started = perf_counter()
        try:
            if program != self._prepared:
                await self._load_packages(program)
                await self._ask(program, request._replace(data=b"", seconds=_REHEARSAL_SECONDS))
                self._prepared, started = program, perf_counter()
            ending, numbers, *rest = json.loads(await self._ask(program, request))
            found = {lead: [Number(*n) for n in series] for lead, series in numbers.items()}
            execution = Execution(ending, found, *rest)
        except TimeoutError:
            execution = Execution("timeout", {})
        except WorkerDiedError as error:
            cause = f"Python itself gave out, often from very deep recursion or memory: {error}"
            execution = Execution("crashed", {}, error=cause)
        return execution._replace(seconds=perf_counter() - started)

    def stop(self) -> None:
        if self._worker:
            self._worker.terminate()
            self._worker = self._prepared = None

    async def start(self) -> None:
        self._worker = Worker.new(self._url, dom.plain({"type": "module"}))
        self._worker.onmessage = self._worker.onerror = self._on_event
        try:
            await self._next_reply()
        except WorkerDiedError as error:
            cause = "The Python for your code could not be loaded. Try again."
            raise dom.LoadError(cause) from error

    async def _load_packages(self, program: Program) -> None:
        job = {"sources": [program.code, *program.helpers.values()], "helpers": [*program.helpers]}
        self._worker.postMessage(dom.plain(job))
        try:
            await self._next_reply()
        except WorkerDiedError as error:
            raise dom.LoadError(str(error)) from error

    async def _ask(self, program: Program, request: Request) -> str:
        data, seconds, most_output, _, answers, plan = request
        job = {
            "program": json.dumps(program),
            "text": data.decode(),
            "seconds": seconds,
            "plan": plan,
        }
        self._worker.postMessage(dom.plain(job | {"mostOutput": most_output, "answers": answers}))
        return await asyncio.wait_for(self._next_reply(), seconds + _GRACE_SECONDS)

    async def _next_reply(self) -> str:
        self._reply = asyncio.get_running_loop().create_future()
        try:
            return await self._reply
        except BaseException:
            self.stop()  # Whatever it is still doing, nobody is waiting for it.
            raise

    def _receive(self, event: Js) -> None:
        if self._reply and not self._reply.done():
            data = getattr(event, "data", None)
            if reply := getattr(data, "reply", None):
                self._reply.set_result(reply)
            else:
                self._reply.set_exception(WorkerDiedError(getattr(data, "fatal", "")))
