"""Films on the board: a log, two logs side by side, or a variable of a running program."""

import json
from collections.abc import Awaitable, Callable, Sequence

from js import Option, window
from pyodide.ffi import JsException

from ...checking.logs import LogError
from ...checking.tracing.trace import Trace, read_trace, spelt
from ...films.choosing import Choice, choices
from ...films.film import Film
from ...films.from_log import LogFilmer, TooLong, check_log_size
from ...films.from_program import Recording, WatchError, film_of, shortfall
from ...films.pairing import paired
from ...films.screening import Screening
from ..board.board import Board
from ..board.twin import Beside
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..browser.logs import feed_log
from ..state.session import Session

Record = Callable[[Choice, str], Awaitable[Recording]]  # runs it again, given a survey

_FEWEST_FRAMES = 3  # An input with a stray blank line in it has two.
_FIRST_TURNS = (
    "Only the first turns of this were recorded. For all of them, run gridscope watch with "
    "--loop {} --variable '{}'."
)


class Screen:
    def __init__(self, session: Session, board: Board) -> None:
        self._session, self._board = session, board
        self.job = Job("film-meter")
        self._choices: list[Choice] = []
        self._watched: tuple[Recording, Trace, Trace, Record | None] | None = None
        dom.listen("film-loop", "change", lambda _: self._pick(""))
        dom.listen("film-variable", "change", lambda event: self._pick(event.target.value))
        dom.on_click("close-film", session.close_film)
        session.replaced.connect(self.job.cancel)
        session.run_changed.connect(self._forget)

    async def play(self, logs: Sequence[tuple[str, Js]]) -> None:
        """One log or two, each with its name. LogError says why not."""
        await self._play([await self._filmed(name, log) for name, log in logs])

    async def play_if_logs(self, files: Sequence[Js], otherwise: Callable[[], object]) -> None:
        try:
            films = [await self._filmed(file.name, file) for file in files]
        except TooLong as error:
            self._session.refuse(str(error))
        except (LogError, OSError):
            otherwise()
        else:
            if min(len(film.reel) for film in films) < _FEWEST_FRAMES:
                otherwise()
            else:
                await self._play(films)

    async def _play(self, films: Sequence[Film]) -> None:
        self._watched = None
        if len(films) == 1:
            self._show(films[0], "")
            return
        pairing, difference, summary = await self.job.run(paired(*films))
        screening = self._show(films[0], summary, difference.step if difference else 0)
        self._board.twin.beside = Beside(
            screening.timeline(1), films[0].title, films[1].title, pairing.frame
        )
        if difference:
            self._board.close_in_on(difference.excerpt().expected.rect)

    async def watch(self, made: Recording, record: Record | None) -> None:
        """With `record`, what was not recorded to the end can still be had."""
        survey, whole = [await self.job.run(read_trace(text)) for text in (made.survey, made.whole)]
        self._choices = await self.job.run(choices(survey, made.text))
        self._watched = made, survey, whole, record
        await self._show_choice(Choice(made.loop, made.variable), may_record=False)

    async def open_served(self, kind: str) -> None:
        """What `gridscope play` or `gridscope watch` holds ready."""
        try:
            first = json.loads(await (await _served(0)).text())
            if kind == "watch":
                await self.watch(Recording(*first), None)
            else:
                await self.play([(name, await _served(n)) for n, name in enumerate(first, 1)])
        except (OSError, LogError, WatchError) as error:
            self._session.refuse(str(error))

    async def _filmed(self, name: str, log: Js) -> Film:
        filmer = LogFilmer(name)
        try:
            check_log_size(log.size)
            await feed_log(log, filmer.feed, self.job)
            return await self.job.run(filmer.film())
        except LogError as error:
            raise type(error)(f"{name}: {error}") from None

    def _pick(self, variable: str) -> None:
        loop = dom.by_id("film-loop").value
        wanted = (c for c in self._choices if c.loop == loop and variable in ("", c.variable))
        self.job.start(self._try_choice(next(wanted)))

    async def _try_choice(self, choice: Choice) -> None:
        try:
            await self._show_choice(choice, may_record=True)
        except WatchError as error:
            dom.write("film-note", str(error))

    async def _show_choice(self, choice: Choice, may_record: bool) -> None:
        assert self._watched
        made, survey, whole, record = self._watched
        loop, note = whole.loops.get(choice.loop), made.trouble.partition("\n")[0].replace(":", ".")
        if not loop or choice.variable not in loop.variables():
            if record and may_record:
                await self.watch(await record(choice, made.survey), record)
                return
            loop, note = (
                survey.loops[choice.loop],
                _FIRST_TURNS.format(choice.loop, choice.variable),
            )
        else:
            note = f"{note} {shortfall(loop)}".strip()
        self._show(await self.job.run(film_of(loop, choice.variable, made.text)), note)
        loops = dict.fromkeys(each.loop for each in self._choices)
        dom.fill("film-loop", (Option.new(f"Loop at {survey.loops[n].place}", n) for n in loops))
        names = [each.variable for each in self._choices if each.loop == choice.loop]
        dom.fill("film-variable", (Option.new(spelt(name), name) for name in names))
        dom.by_id("film-loop").value, dom.by_id("film-variable").value = choice

    def _show(self, film: Film, note: str, step: int | None = None) -> Screening:
        self._session.show_film(screening := Screening(film), step)
        dom.write("film-title", "" if self._watched else film.title)
        dom.write("film-note", note)
        for menu in ("film-loop", "film-variable"):
            dom.show(menu, self._watched)
        self._board.bring_into_view()
        return screening

    def _forget(self) -> None:
        if not self._session.film:
            self._watched = None


async def _served(number: int) -> Js:
    try:
        if (reply := await window.fetch(f"film/{number}")).ok:
            return await reply.blob()
    except JsException:
        pass
    raise OSError("This address shows a film only while gridscope play or watch is running.")
