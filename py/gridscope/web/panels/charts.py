"""Charts of the run's figures, tied to the timeline, and the same figures as CSV."""

from collections.abc import Sequence

from pyodide.ffi import create_proxy

from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..state.player import Player
from ..state.session import Session

_MOST_POINTS = 25_000


class Charts:
    def __init__(self, session: Session, player: Player) -> None:
        self._session, self._player = session, player
        self._drawing, self._saving = Job("chart-meter"), Job("csv-meter")
        self._seek = create_proxy(lambda step: player.seek(round(step)))
        self._open = False
        self._charts: list[Js] = []
        dom.on_click("toggle-charts", self._toggle)
        dom.on_click("save-csv", lambda: self._saving.start(self._save()))
        dom.listen(dom.DARK, "change", lambda _: self._redraw())
        session.run_changed.connect(self._redraw)
        player.stepped.connect(self._move_playhead)

    def _toggle(self) -> None:
        self._open = not self._open
        dom.press("toggle-charts", self._open)
        dom.show("charts", self._open)
        self._redraw()

    def _redraw(self) -> None:
        self._drawing.cancel()
        while self._charts:
            self._charts.pop().destroy()
        if self._open:
            self._drawing.start(self._draw())

    async def _draw(self) -> None:
        solved, timeline = self._session.on_board, self._player.timeline
        if not solved or not timeline:
            return
        library = await dom.load_script("charts.js")
        await self._drawing.run(timeline.record())
        stride = 1 + timeline.length // _MOST_POINTS
        steps = list(range(0, timeline.length + 1, stride))
        for names in solved.puzzle.charts or [(name,) for name in timeline.figures]:
            series = {name: _peaks(timeline.figures[name], stride) for name in names}
            data = dom.plain({solved.puzzle.step_name: steps, **series})
            self._charts.append(library.chart(dom.by_id("plots"), data, self._seek))
        self._move_playhead()

    def _move_playhead(self) -> None:
        timeline = self._player.timeline
        for chart in self._charts:
            chart.show(timeline.folded(self._player.step) if timeline else 0)

    async def _save(self) -> None:
        solved, timeline = self._session.on_board, self._player.timeline
        if solved and timeline:
            name = f"gridscope-{solved.puzzle.id}-part-{self._session.part}.csv"
            table = await self._saving.run(timeline.csv())
            dom.download(name, table, "text/csv")


def _peaks(values: Sequence[int], stride: int) -> list[int]:
    """The largest of each `stride` values, so that thinning a long run loses no spike."""
    if stride == 1:
        return list(values)
    return [max(values[start : start + stride]) for start in range(0, len(values), stride)]
