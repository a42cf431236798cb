"""A log of any size, read from a file a piece at a time."""

import codecs
from collections.abc import Callable

from ...encoding import encoding_of
from ...model.tasks import Progress, Task, reported_as
from . import dom
from .dom import Js
from .jobs import Job

_PIECE = 512 * 1024  # bytes


async def feed_log(
    log: Js, feed: Callable[[str], Task[None]], job: Job, is_done: Callable[[], bool] = bool
) -> None:
    head = await dom.file_bytes(log.slice(0, len(codecs.BOM_UTF16)))
    decoder = codecs.getincrementaldecoder(encoding_of(head))("replace")
    for start in range(0, log.size, _PIECE):
        text = decoder.decode(await dom.file_bytes(log.slice(start, start + _PIECE)))
        progress = Progress("Reading kilobyte", start // 1000, log.size // 1000)
        await job.run(reported_as(progress, feed(text)))
        if is_done():
            break
