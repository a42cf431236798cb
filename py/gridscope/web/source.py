"""Where the input comes from: the text box, a file, a sample, or the last visit."""

import asyncio

from js import Option

from ..drafts import Drafts
from ..puzzles import PUZZLES
from ..puzzles.paste import InputError
from ..reader import check_size, decode
from . import dom, storage
from .dom import Js
from .jobs import Job
from .session import Opening, Session


class Source:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._box = dom.by_id("input")
        self._samples = [sample for puzzle in PUZZLES for sample in puzzle.samples]
        self._reading = Job()
        self._changes = 0  # input events not yet acted on
        self._keystroke = False
        self._box_holds: str | None = None

        self._list_samples()
        dom.listen(self._box, "input", self._changed)
        dom.listen("file", "change", lambda _: self._reading.start(self._read_file()))
        dom.listen("sample", "change", self._pick_sample)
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
        elif self._box.value:
            self._reading.start(self._read_box())
        else:
            return False
        return True

    def resume(self) -> None:
        """Open the last visit's input or, on a first visit, a sample."""
        drafts = self._session.drafts
        if not drafts.shown:
            drafts.visit(self._samples[0].make(), borrowed=True)
        self._session.open()

    def _list_samples(self) -> None:
        for puzzle in PUZZLES:
            options = [Option.new(s.name, self._samples.index(s)) for s in puzzle.samples]
            dom.by_id("sample").append(dom.make("optgroup", *options, label=puzzle.name))

    def _changed(self, event: Js) -> None:
        # A paste can come as hundreds of events in a row. Only the first starts any work.
        self._changes += 1
        if self._changes == 1:
            kind = getattr(event, "inputType", "")
            typed = kind == "insertText" and len(event.data or "") <= 1
            self._keystroke = typed or kind.startswith(("delete", "insertLine", "history"))
            self._session.abandon()
            self._session.text_changed.emit()
            self._reading.start(self._read_box())
        else:
            self._keystroke = False

    async def _read_box(self) -> None:
        await asyncio.sleep(0)
        self._changes = 0
        self._box_holds = self._box.value
        self._session.drafts.paste(self._box.value)
        self._session.open()

    async def _read_file(self) -> None:
        chooser = dom.by_id("file")
        if not chooser.files.length:
            return
        file, self._changes, self._keystroke = chooser.files.item(0), 0, False
        chooser.value = ""  # So that choosing the same file again is a change.
        try:
            check_size(file.size)
            text = decode(await dom.file_bytes(file))
        except (InputError, OSError) as error:
            self._session.refuse(f"{file.name}: {error}")
        else:
            self._session.drafts.paste(text)
            self._session.open()

    def _pick_sample(self, event: Js) -> None:
        sample = self._samples[int(event.target.value)]
        event.target.value = ""
        self._session.drafts.visit(sample.make())
        self._session.open(Opening(sample.part))

    def _go_back(self) -> None:
        self._session.drafts.go_back()
        self._session.open()

    def _forget(self) -> None:
        storage.forget(storage.INPUT)
        self._session.drafts = Drafts()
        self._session.open()
        dom.toast("This browser no longer holds your input.")

    def _show_text(self) -> None:
        if self._changes:
            return  # The box is ahead of the drafts.
        drafts = self._session.drafts
        if self._box_holds != drafts.shown:
            self._box.value = self._box_holds = drafts.shown
        dom.show("go-back", drafts.edited or drafts.away)
        dom.write("go-back", "Discard edits" if drafts.edited else "Back to my input")
        kept = True
        if not drafts.shown and not drafts.own:
            storage.forget(storage.INPUT)
        elif not drafts.borrowed:
            shown = None if drafts.shown == drafts.own else drafts.shown
            kept = storage.save(storage.INPUT, own=drafts.own, shown=shown)
        dom.show("forget", kept and (drafts.own or (drafts.shown and not drafts.borrowed)))
        dom.show("not-kept", not kept)

    def _settled(self) -> None:
        if not self._keystroke:  # Moving the caret under someone who is typing would be rude.
            self._box.scrollTo(0, 0)
            self._locate_error()

    def _locate_error(self) -> None:
        error = self._session.error
        if not error or not error.line or not error.column:
            return
        *above, line = self._box.value.split("\n", error.line)[: error.line]
        before = "\n".join([*above, line[: error.column - 1]])
        offset = len(before.encode("utf-16-le", "surrogatepass")) // 2  # as JavaScript counts
        box = self._box
        box.focus()
        box.setSelectionRange(offset, offset + (error.column <= len(line)))
        style = dom.computed_style(box)
        line_height, font_size = (float(px[:-2]) for px in (style.lineHeight, style.fontSize))
        box.scrollTop = error.line * line_height - box.clientHeight / 2
        box.scrollLeft = error.column * font_size * 0.6 - box.clientWidth / 2
