"""Long work on the page's own thread: a slice at a time, with progress and a way to cancel."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from time import perf_counter
from typing import Any, TypeVar

from js import document, window

from ...model.tasks import BREATH, Done, Progress, Task, work_for
from . import dom

T = TypeVar("T")

SLICE = 0.008  # seconds: half a frame
_FIRST_SLICE = 0.03  # A real input is then solved in one go, with no frame drawn in between.
_QUIET_TIME = 0.15  # Work shorter than this shows no progress bar, which would only flicker.

_running: set["asyncio.Future[None]"] = set()


def spawn(work: Coroutine[Any, Any, None]) -> "asyncio.Future[None]":
    future = asyncio.ensure_future(_supervised(work))
    _running.add(future)  # The event loop itself holds tasks only weakly.
    future.add_done_callback(_running.discard)
    future.add_done_callback(lambda _: work.close())  # It may be cancelled before it starts.
    return future


def next_frame() -> Awaitable[None]:
    frame: Awaitable[None] = window.gridscope.nextFrame()
    return frame


def work_a_little(task: Task[T], seconds: float) -> T | None:
    """Run a task for one slice, at once. Its result, if that was enough."""
    state = work_for(seconds, task)
    return state.result if isinstance(state, Done) else None


async def work_unnoticed(task: Task[None]) -> None:
    """For work that nobody waits for: so little after each frame that playback loses none."""
    while isinstance(work_for(BREATH, task), Progress):
        await next_frame()


def _pauses() -> Iterator[Awaitable[None]]:
    """What to wait for between slices. Chromium draws only every 100 ms if they never let up."""
    while True:
        frame = next_frame()  # Asked for ahead, so that it is due by the time it is awaited.
        yield asyncio.sleep(0)
        yield asyncio.sleep(0)
        yield asyncio.sleep(0) if document.hidden else frame


async def _supervised(work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except dom.LoadError as error:
        dom.toast(str(error))
    except asyncio.CancelledError as cancellation:
        # Its traceback is in a cycle, which would keep a whole run until the next collection.
        raise cancellation.with_traceback(None) from None


class Job:
    """One piece of work at a time: starting another cancels the last.

    `meter` names the element for its progress bar and cancel button, if it has them. Any text
    in that element becomes the button's label.
    """

    def __init__(self, meter: str = "", on_cancel: Callable[[], object] = lambda: None) -> None:
        self._future: asyncio.Future[None] | None = None
        self._started = 0.0
        self._meter = meter
        if meter:
            self._bar = dom.make("progress", aria_label="Progress")
            self._label = dom.make("span")
            button = dom.make("button", dom.by_id(meter).textContent or "Cancel", type="button")
            dom.fill(meter, [self._label, self._bar, button])
            dom.listen(button, "click", lambda _: self.cancel())
            dom.listen(button, "click", lambda _: on_cancel())

    def start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Future[None]":
        self.cancel()
        self._started = perf_counter()
        self._future = spawn(work)
        self._future.add_done_callback(self._finished)
        return self._future

    def cancel(self) -> None:
        if future := self._future:
            future.cancel()
            self._finished(future)

    async def run(self, task: Task[T]) -> T:
        seconds, pauses = max(self._started + _FIRST_SLICE - perf_counter(), SLICE), _pauses()
        while isinstance(state := work_for(seconds, task), Progress):
            if perf_counter() > self._started + _QUIET_TIME:
                self.report(state)
            await next(pauses)
            seconds = SLICE
        return state.result

    def report(self, progress: Progress) -> None:
        if not self._meter:
            return
        dom.show(self._meter, True)
        self._label.textContent = str(progress)
        if progress.total:
            self._bar.value = progress.done / progress.total
        else:
            self._bar.removeAttribute("value")

    def _finished(self, future: "asyncio.Future[None]") -> None:
        if future is self._future:
            self._future = None
            if self._meter:
                dom.show(self._meter, False)
