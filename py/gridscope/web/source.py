"""Where the input comes from: the text box, a file, a sample, or the last visit."""

from js import Option

from ..drafts import Drafts
from ..puzzles import PUZZLES
from ..puzzles.paste import InputError
from ..reader import check_size, decode
from . import dom, storage
from .dom import Js
from .jobs import Job, next_frame
from .session import Opening, Session
from .text_box import TextBox

_STORED_AT_ONCE = 100_000  # characters; a larger input waits until the page has caught up


class Source:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._box = TextBox(session.abandon, self._take)
        self._samples = [sample for puzzle in PUZZLES for sample in puzzle.samples]
        self._reading, self._storing = Job(), Job()

        for puzzle in PUZZLES:
            options = [Option.new(s.name, self._samples.index(s)) for s in puzzle.samples]
            dom.by_id("sample").append(dom.make("optgroup", *options, label=puzzle.name))
        dom.listen("sample", "change", self._pick_sample)
        dom.listen("file", "change", lambda _: self._reading.start(self._read_file()))
        dom.on_click("go-back", self._go_back)
        dom.on_click("forget", self._forget)
        dom.on_click("solve-again", self.resume)
        dom.on_click("locate", self._locate_error)
        session.text_changed.connect(self._show_text)
        session.settled.connect(self._settled)

        saved = storage.load(storage.INPUT)
        own, shown = saved.get("own"), saved.get("shown")
        if isinstance(own, str):
            session.drafts = Drafts(own, shown if isinstance(shown, str) else None)

    def take_early_input(self) -> bool:
        """Take up what was pasted or dropped while Python loaded, if anything was."""
        if dom.by_id("file").files.length:
            self._reading.start(self._read_file())
            return True
        return self._box.take_early_text()

    def resume(self) -> None:
        """Open the last visit's input or, on a first visit, a sample."""
        drafts = self._session.drafts
        if not drafts.shown:
            drafts.visit(self._samples[0].make(), borrowed=True)
        self._session.open()

    def _take(self, text: str) -> None:
        self._session.drafts.paste(text)
        self._session.open()

    async def _read_file(self) -> None:
        chooser = dom.by_id("file")
        if not (file := chooser.files.item(0)):
            return
        chooser.value = ""  # So that choosing the same file again is a change.
        self._session.abandon()
        try:
            check_size(file.size)
            self._take(decode(await dom.file_bytes(file)))
        except (InputError, OSError) as error:
            self._session.refuse(f"{file.name}: {error}")

    def _pick_sample(self, event: Js) -> None:
        sample = self._samples[int(event.target.value)]
        event.target.value = ""
        self._session.drafts.visit(sample.make())
        self._session.open(Opening(sample.part))

    def _go_back(self) -> None:
        self._session.drafts.go_back()
        self._session.open()

    def _forget(self) -> None:
        self._session.drafts = Drafts()
        self._session.open()
        dom.toast("This browser no longer holds your input.")

    def _show_text(self) -> None:
        drafts = self._session.drafts
        self._box.show(drafts.shown)
        dom.show("go-back", drafts.edited or drafts.away)
        dom.write("go-back", "Discard edits" if drafts.edited else "Back to my input")
        self._storing.start(self._store(drafts))

    async def _store(self, drafts: Drafts) -> None:
        if len(drafts.own) + len(drafts.shown) > _STORED_AT_ONCE:
            await next_frame()
            await next_frame()
        kept = True
        if not drafts.shown and not drafts.own:
            storage.forget(storage.INPUT)
        elif not drafts.borrowed:
            shown = None if drafts.shown == drafts.own else drafts.shown
            kept = storage.save(storage.INPUT, own=drafts.own, shown=shown)
        dom.show("forget", kept and (drafts.own or (drafts.shown and not drafts.borrowed)))
        dom.show("not-kept", not kept)

    def _settled(self) -> None:
        if not self._box.typing:  # Moving the caret under someone who is typing would be rude.
            self._box.scroll_to_top()
            self._locate_error()

    def _locate_error(self) -> None:
        error = self._session.error
        if error and error.line and error.column:
            self._box.select(error.line, error.column)
