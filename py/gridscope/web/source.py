"""Where the input comes from: the clipboard, the text box, a file or a sample."""

from js import Option, navigator, window
from pyodide.ffi import JsException

from ..inputs import BLANK
from ..puzzles import PUZZLES
from ..puzzles.paste import InputError
from ..puzzles.protocol import Sample
from ..reader import check_size, decode
from ..recents import Input
from . import dom
from .dom import Js
from .jobs import Job
from .session import Opening, Session
from .text_box import TextBox

SAMPLES = [sample for puzzle in PUZZLES for sample in puzzle.samples]

_BOM = "\ufeff"
_TYPING = "typing"  # the gesture of every change in the box


def sample_key(sample: Sample) -> str:
    return f"sample.{SAMPLES.index(sample)}"


def sample_input(sample: Sample) -> Input:
    return Input(sample.make(), "sample", sample.name, key=sample_key(sample))


def welcome() -> Input:
    """The sample that plays, unasked, until the user has an input."""
    return sample_input(SAMPLES[0])._replace(key="")


def is_welcome(item: Input) -> bool:
    return item.origin == "sample" and not item.key


class Source:
    def __init__(self, session: Session) -> None:
        self._session, self._inputs = session, session.inputs
        self._box = TextBox(self._paste, session.abandon, self._edit)
        self._reading = Job()

        for puzzle in PUZZLES:
            options = [Option.new(s.name, SAMPLES.index(s)) for s in puzzle.samples]
            dom.by_id("sample").append(dom.make("optgroup", *options, label=puzzle.name))
        dom.listen("sample", "change", self._pick_sample)
        dom.listen("file", "change", lambda _: self._reading.start(self._read_file()))
        dom.on_click("paste", lambda: self._reading.start(self._read_clipboard()))
        dom.on_click("solve-again", session.open)
        dom.on_click("locate", self._locate_error)
        session.text_changed.connect(self._show_text)
        session.settled.connect(self._settled)

    def take_early_input(self) -> bool:
        """Take up what was pasted or dropped while Python loaded, if anything was."""
        texts = [text for text in (*window.earlyPastes, dom.by_id("input").value) if text.strip()]
        for text in texts:
            self._inputs.bring(Input(text, "pasted"))
        if dom.by_id("file").files.length:
            self._reading.start(self._read_file())
            return True
        if texts:
            self._open_brought()
        return bool(texts)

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
        for file in dom.take_files(dom.by_id("file"))[:1]:
            self._session.abandon()
            try:
                check_size(file.size)
                if not (text := decode(data := await dom.file_bytes(file))).strip():
                    raise InputError("This file is empty.")
            except (InputError, OSError) as error:
                self._session.refuse(f"{file.name}: {error}")
            else:
                mark = _BOM if data.startswith(_BOM.encode()) else ""  # It trips many a program.
                self._inputs.bring(Input(mark + text, "opened", file.name))
                self._open_brought()

    def _pick_sample(self, event: Js) -> None:
        sample = SAMPLES[int(event.target.value)]
        event.target.value = ""
        self._inputs.show(sample_input(sample))
        self._session.open(Opening(sample.part))

    def _show_text(self) -> None:
        shown = self._inputs.shown
        self._box.show(shown.text.removeprefix(_BOM), inviting=is_welcome(shown))

    def _settled(self) -> None:
        if not self._box.editing:  # Moving the caret under someone who is typing would be rude.
            self._box.scroll_to_top()
            self._locate_error()

    def _locate_error(self) -> None:
        error = self._session.error
        if error and error.line and error.column:
            self._box.select(error.line, error.column)
