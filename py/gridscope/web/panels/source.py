"""Where the input comes from: the clipboard, the text box, a file or a sample."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from js import Option, navigator, window
from pyodide.ffi import JsException

from ...keeping.inputs import BLANK
from ...keeping.recents import Input
from ...model.paste import InputError
from ...model.puzzle import FULL_SIZE
from ...puzzles import CATALOGUE
from ...reader import check_size, decode, is_readable
from ...reader.pasting import is_whole
from ..browser import dom
from ..browser.dom import Js
from ..browser.jobs import Job
from ..browser.late_code import with_all_code
from ..state.samples import is_welcome, sample_key
from ..state.session import Session
from .text_box import TextBox

if TYPE_CHECKING:
    from ..films import Screen

_BOM = "\ufeff"
_TYPING = "typing"  # the gesture of every change in the box


class Source:
    def __init__(self, session: Session, screen: Callable[[], Awaitable["Screen"]]) -> None:
        self._session, self._inputs, self._screen = session, session.inputs, screen
        self._box = TextBox(self._is_whole, self._paste, session.abandon, self._edit)
        self._reading = Job()

        self._loaded = {entry.id for entry in CATALOGUE if entry.is_showpiece}
        self._list_samples()
        dom.listen("sample", "change", self._pick_sample)
        dom.listen("file", "change", lambda _: self._reading.start(self._read_file()))
        dom.on_click("paste", lambda: self._reading.start(self._read_clipboard()))
        dom.on_click("solve-again", session.open)
        dom.on_click("locate", self._locate_error)
        session.text_changed.connect(self._show_text)
        session.settled.connect(self._settled)

    def take_early_input(self, recall: Callable[[], object]) -> bool:
        """Take up what was pasted or dropped while Python loaded, if anything was."""
        texts = [text for text in (*window.earlyPastes, dom.by_id("input").value) if text.strip()]
        for text in texts:
            self._inputs.bring(Input(text, "pasted"))
        if dom.by_id("file").files.length:
            if not texts:
                recall()
            self._reading.start(self._read_file())
            return True
        if texts:
            self._open_brought()
        return bool(texts)

    def _is_whole(self, pasted: str, before: str, selected: str, after: str) -> bool:
        try:
            return is_whole(pasted, before, selected, after, self._inputs.shown.problem.puzzle)
        except ModuleNotFoundError:  # Its puzzle has not come yet, so it is not the one on show.
            return True

    def _paste(self, text: str) -> None:
        self._reading.cancel()
        self._bring_pasted(text)

    def _bring_pasted(self, text: str) -> None:
        # The line ends are the clipboard's, and say nothing about the user's file.
        self._inputs.bring(Input(text.replace("\r\n", "\n"), "pasted"))
        self._open_brought()

    def _open_brought(self) -> None:
        self._session.open()
        # The keys now work the run, and a phone's keyboard no longer hides it.
        dom.by_id("board").focus(dom.plain({"preventScroll": True}))
        dom.bring_into_view("source")

    def _edit(self, text: str, afresh: bool) -> None:
        if afresh:
            self._inputs.show(BLANK)
        self._inputs.edit(text, _TYPING)
        self._session.open()

    async def _read_clipboard(self) -> None:
        try:
            text = await navigator.clipboard.readText()
        except (JsException, AttributeError):  # Refused, or not offered on a plain http address.
            dom.by_id("input").focus()
            dom.by_id("input").select()
            dom.toast("The browser keeps the clipboard from this button. Paste into the box.")
            return
        if text.strip():
            self._bring_pasted(text)
        else:
            dom.toast("The clipboard holds no text. Copy your input first.")

    async def _read_file(self) -> None:
        """A file that is no input may be a log, and two files may be two logs."""
        if not (files := dom.take_files(dom.by_id("file"))[:2]):
            return
        file = files[0]
        try:
            check_size(file.size)
            if not (text := decode(data := await dom.file_bytes(file))).strip():
                raise InputError("This file is empty.")
        except (InputError, OSError) as error:
            await self._play(files, partial(self._session.refuse, f"{file.name}: {error}"))
            return

        def bring() -> None:
            mark = _BOM if data.startswith(_BOM.encode()) else ""  # It trips many a program.
            self._inputs.bring(Input(mark + text, "opened", file.name))
            self._open_brought()

        async def is_input() -> bool:
            return is_readable(text)

        if await with_all_code(is_input):
            bring()
        else:
            await self._play(files, bring)

    async def _play(self, files: list[Js], otherwise: Callable[[], object]) -> None:
        if not self._session.on_board:
            await asyncio.wait([self._session.open()])
        screen = await self._screen()
        screen.job.start(screen.play_if_logs(files, otherwise))

    def _list_samples(self) -> None:
        """A puzzle that has not been needed yet offers only the sample that all have."""
        groups = []
        for entry in CATALOGUE:
            is_loaded = entry.id in self._loaded
            names = [sample.name for sample in entry.load().samples] if is_loaded else [FULL_SIZE]
            options = (Option.new(name, sample_key(entry.id, n)) for n, name in enumerate(names))
            groups.append(dom.make("optgroup", *options, label=entry.name))
        dom.fill("sample", [dom.by_id("sample").firstElementChild, *groups])

    def _pick_sample(self, event: Js) -> None:
        key, event.target.value = event.target.value, ""
        self._session.open_sample(key)

    def _show_text(self) -> None:
        shown = self._inputs.shown
        self._box.show(shown.text.removeprefix(_BOM), inviting=is_welcome(shown))

    def _settled(self) -> None:
        if (solved := self._session.solved) and solved.puzzle.id not in self._loaded:
            self._loaded.add(solved.puzzle.id)
            self._list_samples()
        if not self._box.editing:  # Moving the caret under someone who is typing would be rude.
            self._box.scroll_to_top()
            self._locate_error()

    def _locate_error(self) -> None:
        error = self._session.error
        if error and error.line and error.column:
            self._box.select(error.line, error.column)
