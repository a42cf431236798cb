"""The controls of time: part, play, step, scrub, speed, and jumps to events."""

from functools import partial
from math import log

from js import Option

from ..board.board import Board
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..state.player import Player
from ..state.session import Session
from .answers import PARTS

_FASTEST_RUN = 2  # seconds
_LEAST_TOP_SPEED = 30


class Transport:
    def __init__(self, session: Session, player: Player, board: Board) -> None:
        self._session, self._player, self._board = session, player, board
        self._field, self._scrubber = dom.by_id("step"), dom.by_id("scrubber")
        self._search = Job("search-meter")
        self._typing = False  # Playback must not overwrite a number as it is being entered.
        self._motion: int | None = None
        self._puzzle_id = ""
        self._runs: object = None  # those in the menu

        for part in PARTS:
            dom.on_click(f"part-{part}", partial(self._choose_part, part))
        dom.on_click("play", partial(self._toggle, 1))
        dom.on_click("rewind", partial(self._toggle, -1))
        dom.on_click("restart", player.restart)
        dom.on_click("to-end", self._go_to_end)
        dom.on_click("step-on", lambda: player.seek(player.step + 1, glide=True))
        dom.on_click("step-back", lambda: player.seek(player.step - 1))
        dom.on_click("next-event", lambda: self._search.start(self._jump(1)))
        dom.on_click("previous-event", lambda: self._search.start(self._jump(-1)))
        dom.listen(self._scrubber, "input", lambda _: self._scrub())
        dom.listen(
            "run-choice", "change", lambda event: session.choose_run(int(event.target.value))
        )
        dom.listen("speed", "input", self._set_speed)
        for event in ("focus", "input", "blur"):
            dom.listen(self._field, event, self._note_typing)
        dom.listen(self._field, "change", lambda _: self._enter_step())
        dom.listen(self._field, "keydown", self._key_in_field)
        session.run_changed.connect(self._load)
        session.answers_hidden.changed.connect(self._show_last_step)
        player.stepped.connect(self._show_step)

    @property
    def _last_step(self) -> int:
        return self._player.timeline.last_step if self._player.timeline else 0

    @property
    def _length(self) -> int:
        return self._player.timeline.length if self._player.timeline else 0

    @property
    def _top_speed(self) -> float:
        return max(_LEAST_TOP_SPEED, self._length / _FASTEST_RUN)

    def _load(self) -> None:
        solved = self._session.on_board
        self._search.cancel()
        dom.by_id("controls").disabled = dom.by_id("view-tools").disabled = not solved
        for part in PARTS:
            dom.by_id(f"part-{part}").disabled = not solved or part not in solved.outcomes
            dom.press(f"part-{part}", part == self._session.part)
        self._scrubber.max, self._field.max = self._length, self._last_step
        self._field.style.setProperty("--digits", len(str(self._last_step)))
        self._list_runs()
        self._show_last_step()
        dom.by_id("speed").value = log(self._player.speed, self._top_speed)
        self._show_speed()
        self._typing = False
        self._show_step()
        if solved and solved.puzzle.id != self._puzzle_id:
            self._puzzle_id = solved.puzzle.id
            dom.write("step-name", solved.puzzle.step_name.capitalize())
            names = [event.name for event in solved.puzzle.events]
            dom.fill("event", map(Option.new, [*names, "The end"]))

    def _list_runs(self) -> None:
        solved, menu = self._session.on_board, dom.by_id("run-choice")
        found = solved.outcomes[self._session.part].found if solved else None
        menu.hidden = not found
        if found and found.runs is not self._runs:
            self._runs = found.runs
            dom.fill("run-choice", (Option.new(words, n) for n, words in found.runs.items()))
        if found:
            menu.value = found.shown

    def _scrub(self) -> None:
        if timeline := self._player.timeline:
            self._player.seek(timeline.unfolded(int(self._scrubber.value)))

    def _show_last_step(self) -> None:
        """The length of a run can be its answer."""
        dom.write("last-step", "" if self._session.hides_answers else f"of {self._last_step:,}")

    def _choose_part(self, part: int) -> None:
        """A paused run keeps its step, so that the parts can be compared."""
        if solved := self._session.on_board:
            step = min(self._player.step, solved.outcomes[part].answer_step)
            self._session.choose_part(part, None if self._player.playing else step)

    def _go_to_end(self) -> None:
        """Of the part: the run may go on beyond its answer."""
        if timeline := self._player.timeline:
            self._player.seek(timeline.outcome.answer_step)

    def _toggle(self, direction: int) -> None:
        player = self._player
        if player.playing and (direction == 1 or player.direction == direction):
            player.pause()
        else:
            player.play(direction)

    def _note_typing(self, event: Js) -> None:
        self._typing = event.type == "input" or (event.type == "focus" and self._player.playing)

    def _key_in_field(self, event: Js) -> None:
        if event.key == "Enter":
            self._enter_step()
            self._board.canvas.focus(dom.plain({"preventScroll": True}))

    def _enter_step(self) -> None:
        text, self._typing = self._field.value, False
        self._player.seek(round(float(text)) if text else self._player.step)

    def _set_speed(self, event: Js) -> None:
        self._player.chosen_speed = self._top_speed ** float(event.target.value)
        self._show_speed()

    def _show_speed(self) -> None:
        text = f"{self._player.speed:,.0f}/s"
        dom.write("speed-text", text)
        dom.by_id("speed").setAttribute("aria-valuetext", text)

    def _show_step(self) -> None:
        player = self._player
        self._scrubber.value = player.timeline.folded(player.step) if player.timeline else 0
        if not self._typing:
            self._field.value = player.step
        if self._motion != (motion := player.direction * player.playing):
            self._motion = motion
            dom.by_id("play").setAttribute("aria-label", "Pause" if motion else "Play")
            dom.press("rewind", motion < 0)

    async def _jump(self, stride: int) -> None:
        solved, timeline, player = self._session.on_board, self._player.timeline, self._player
        if not solved or not timeline:
            return
        menu = dom.by_id("event")
        if menu.selectedIndex == len(solved.puzzle.events):
            player.seek(timeline.outcome.answer_step if stride > 0 else 0)
            return
        await self._search.run(timeline.record())
        event, start = solved.puzzle.events[menu.selectedIndex], timeline.folded(player.step)
        matches = event.matcher(timeline.figures)
        step = await self._search.run(timeline.search(matches, start, stride))
        if step is None:
            dom.toast(f"{event.name}: there is none in this run.")
            return
        if step == start:
            dom.toast(f"{event.name}: this is the only one.")
        elif (step - start) * stride < 0:
            way, end = ("later", "first") if stride > 0 else ("earlier", "last")
            dom.toast(f"{event.name}: none {way}, so this is the {end}.")
        self._board.jump_to_event(step, event.mark)
