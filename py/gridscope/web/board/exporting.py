"""The board as a PNG, and a range of steps as an animated GIF."""

import asyncio

from js import Promise

from ...model.tasks import Progress
from ...model.timeline import Cursor
from ...pictures.camera import Camera
from ..browser import dom
from ..browser.jobs import Job, spawn
from ..state.player import Player
from ..state.session import Session
from .board import Board
from .painter import Painter, Scene, followed

_GIF_SIDE = 720  # pixels
_MOST_FRAMES = 150
_GIF_MILLISECONDS = 9000
_FRAME_MILLISECONDS = (60, 400)  # shortest, longest
_END_MILLISECONDS = 1500


class Exporting:
    def __init__(self, session: Session, player: Player, board: Board) -> None:
        self._session, self._player, self._board = session, player, board
        self._job = Job("gif-meter")
        dom.on_click("export", self._open)
        dom.on_click("save-png", lambda: spawn(self._save_png()))
        dom.listen("gif-form", "submit", self._submit)
        dom.listen("export-dialog", "close", lambda _: self._job.cancel())

    def _name(self, suffix: str) -> str:
        puzzle = self._session.on_board.puzzle.id if self._session.on_board else ""
        return f"gridscope-{puzzle}-part-{self._session.part}-{suffix}"

    def _open(self) -> None:
        if timeline := self._player.timeline:
            self._player.pause()
            first, last = dom.by_id("gif-first"), dom.by_id("gif-last")
            first.value = 0
            first.max = last.max = timeline.last_step
            last.value = min(timeline.outcome.answer_step, timeline.length)
            dom.by_id("export-dialog").showModal()

    async def _save_png(self) -> None:
        blob = await Promise.new(lambda resolve, _: self._board.canvas.toBlob(resolve))
        dom.download(self._name(f"step-{self._player.step}.png"), blob, "image/png")

    def _submit(self, event: dom.Js) -> None:
        event.preventDefault()
        first, last = (int(dom.by_id(name).valueAsNumber) for name in ("gif-first", "gif-last"))
        self._job.start(self._save_gif(first, last))

    async def _save_gif(self, first: int, last: int) -> None:
        solved, timeline = self._session.on_board, self._player.timeline
        if not solved or not timeline:
            return
        count = min(abs(last - first) + 1, _MOST_FRAMES)
        steps = [first + (last - first) * index // max(1, count - 1) for index in range(count)]
        shortest, longest = _FRAME_MILLISECONDS
        delay = min(max(_GIF_MILLISECONDS // count, shortest), longest)
        canvas, cursor = dom.make("canvas"), Cursor(timeline)
        painter, camera = Painter(canvas, willReadFrequently=True), self._gif_camera()
        film = (await dom.load_script("gif.js")).film()
        for index, step in enumerate(steps, 1):
            _, frame, heading, focus = await self._job.run(cursor.glimpse(step))
            scene = Scene(solved.puzzle, frame, heading, focus)
            if self._board.mode == "follow" and focus:
                camera = camera.trailing(followed(scene), timeline.outcome.extent)
            elif self._board.mode == "follow":
                camera = camera.centred(*followed(scene))
            painter.paint(scene, camera, dom.DARK.matches)
            film.add(canvas, _END_MILLISECONDS if index == count else delay)
            self._job.report(Progress("Frame", index, count))
            await asyncio.sleep(0)
        dom.download(self._name(f"steps-{first}-{last}.gif"), film.finish(), "image/gif")

    def _gif_camera(self) -> Camera:
        """What the board shows of the run, without the backdrop around it."""
        assert self._player.timeline
        window, extent = self._board.camera.window, self._player.timeline.outcome.extent
        rect = extent.overlap(window)
        if self._board.mode == "follow" or not rect.area:
            rect = window
        camera = Camera(1, 1, scale=min(48, _GIF_SIDE / max(rect.width, rect.height)))
        width, height = (
            max(1, round(side * camera.cell_size)) for side in (rect.width, rect.height)
        )
        return camera.centred(*rect.centre)._replace(width=width, height=height)
