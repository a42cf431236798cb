"""The clock: which step is on show, and how far the move into it has gone."""

from math import ceil
from time import perf_counter

from js import window
from pyodide.ffi import create_proxy

from ...model.moment import Glimpse, Moment
from ...model.tasks import Task
from ...model.timeline import Cursor, Timeline
from ..browser import dom
from ..browser.jobs import SLICE, work_a_little
from ..browser.signal import Signal
from .session import Session

SLOW = 12  # steps a second; up to this, each step is explained and pieces glide

_RUN_SECONDS = 40  # for a whole run at the default speed
_SLOWEST_DEFAULT = 3  # steps a second
_GLIDE_SECONDS = 0.14
_PAUSED_SLICE = 0.025  # Nothing moves meanwhile, so a seek need not stop for every frame.
_TELLING_SECONDS = 0.06  # In fast playback, a new step number costs as much as a new board.
_LONGEST_TICK = 0.25  # After a spell in a hidden tab, playback goes on from where it was.


class Player:
    def __init__(self, session: Session) -> None:
        self.timeline: Timeline | None = None
        self.shown: Glimpse | Moment | None = None
        self.playing = False
        self.direction = 1
        self.chosen_speed: float | None = None  # steps a second, if the user has set it
        self.position = 0.0  # 4.25 is a quarter of the way into step 5

        self.stepped = Signal()  # Another moment, or the same one now playing or paused.
        self.ticked = Signal()  # Time to draw.

        self._session = session
        self._cursor: Cursor | None = None
        self._seeking: Task[Glimpse | Moment] | None = None
        self._glide = 0.0  # how much of a single step's glide is still to come
        self._last_tick: float | None = None  # None while no frame is requested
        self._last_told = 0.0
        self._on_frame = create_proxy(self._tick)  # One proxy: a new one each frame would leak.
        session.run_changed.connect(self._load)

    @property
    def step(self) -> int:
        return ceil(self.position)

    @property
    def speed(self) -> float:
        steps = min(self.timeline.outcome.answer_step, self.timeline.length) if self.timeline else 0
        return self.chosen_speed or max(_SLOWEST_DEFAULT, steps / _RUN_SECONDS)

    @property
    def moment(self) -> Moment | None:
        """The step on show with its reasons, if it is meant to be read."""
        return self.shown if isinstance(self.shown, Moment) and not self._seeking else None

    @property
    def marked(self) -> Moment | None:
        """In playback a step keeps its marks while the next is worked out, or they would blink."""
        return self.shown if self.playing and isinstance(self.shown, Moment) else self.moment

    @property
    def phase(self) -> float:
        """From 0, with pieces where they were, to 1, with pieces where this step puts them."""
        if not self.moment or dom.REDUCED_MOTION.matches:
            return 1
        return 1 - (self.step - self.position if self.playing else self._glide)

    def play(self, direction: int = 1) -> None:
        if not self.timeline:
            return
        start, end = (0, self.timeline.last_step)[::direction]
        if self.position in (end, self.timeline.outcome.answer_step if direction > 0 else end):
            self.position = start
        self.playing, self.direction = True, direction
        self._update(changed=True)

    def pause(self) -> None:
        self.seek(self.step)

    def seek(self, step: int, glide: bool = False) -> None:
        """Pause at a step."""
        if not self.timeline:
            return
        step = min(max(step, 0), self.timeline.last_step)
        self._glide = float(glide and step == self.step + 1)
        self.playing, self.position, self._seeking = False, step, None
        self._update(changed=True)

    def restart(self) -> None:
        self.position, self._seeking = 0, None
        self._update(changed=True)

    def wake(self) -> None:
        """Ask for a frame."""
        if self._last_tick is None:
            self._last_tick = perf_counter()
            window.requestAnimationFrame(self._on_frame)

    def _load(self) -> None:
        solved, start_at = self._session.on_board, self._session.start_at
        self.shown = self._seeking = self.timeline = self._cursor = None
        self.playing, self.position, self.direction, self._glide = False, 0, 1, 0
        if start_at.shift is None:
            self.chosen_speed = None
        if solved:
            self.timeline = solved.timeline(self._session.part)
            self._cursor = Cursor(self.timeline)
            self.position = min(start_at.step or 0, self.timeline.last_step)
            self.playing = start_at.step is None and not dom.REDUCED_MOTION.matches
        self._update(changed=True)

    def _tick(self, _: float) -> None:
        elapsed = min(perf_counter() - (self._last_tick or 0), _LONGEST_TICK)
        started, self._last_tick = perf_counter(), None
        self._glide = max(0, self._glide - elapsed / _GLIDE_SECONDS)
        was_playing = self.playing
        if self.playing and self.timeline and not self._seeking:
            self._move_on(self.timeline, elapsed)
        self._update(changed=self.playing != was_playing)
        if self._last_tick is not None:
            self._last_tick = started  # The time spent drawing counts too.

    def _move_on(self, timeline: Timeline, elapsed: float) -> None:
        """Playback halts where the part's answer is read off, and at either end."""
        answer_step = timeline.outcome.answer_step
        end = answer_step if self.position < answer_step else timeline.last_step
        position = self.position + self.direction * self.speed * elapsed
        # Having shown one turn of a cycle, it leaps over the others.
        if self.position <= timeline.fold < position:
            position += timeline.leap
        elif position <= timeline.fold + timeline.leap < self.position:
            position -= timeline.leap
        self.position = min(max(position, 0), end)
        self.playing = self.position != (end if self.direction > 0 else 0)

    def _update(self, changed: bool) -> None:
        detailed = not self.playing or self.speed <= SLOW
        if self._cursor and not self._seeking and self._is_behind(detailed):
            self._seeking = (self._cursor.moment if detailed else self._cursor.glimpse)(self.step)
        was_fast = isinstance(self.shown, Glimpse)
        arrived, now = self._seek_a_little(), perf_counter()
        is_hurried = was_fast and not self.moment and now < self._last_told + _TELLING_SECONDS
        if changed or (arrived and not is_hurried):
            self._last_told = now
            self.stepped.emit()
        self.ticked.emit()
        behind = self.shown and self._is_behind(detailed)
        if self.playing or self._seeking or self._glide or behind:
            self.wake()

    def _is_behind(self, detailed: bool) -> bool:
        shown = self.shown
        return not shown or shown.step != self.step or detailed != isinstance(shown, Moment)

    def _seek_a_little(self) -> bool:
        seconds = SLICE if self.playing else _PAUSED_SLICE
        if not (self._seeking and (shown := work_a_little(self._seeking, seconds))):
            return False
        self.shown, self._seeking = shown, None
        return True
