"""The user's code and helper files: edited here, and kept in this browser alone."""

from pyodide.ffi import create_proxy

from .. import dom, storage
from ..dom import Js
from ..jobs import spawn

_LARGEST_FILE = 1_000_000  # bytes


class CodeBox:
    def __init__(self) -> None:
        saved = storage.load(storage.CODE)
        code, helpers = saved.get("code"), saved.get("helpers")
        self._saved_code = code if isinstance(code, str) else ""
        self.helpers: dict[str, str] = helpers if isinstance(helpers, dict) else {}
        self._editor: Js = None
        dom.listen("code-files", "change", lambda event: spawn(self._add_helpers(event.target)))
        dom.listen("helpers", "click", self._remove_helper)
        dom.on_click("forget-code", self._forget)
        self._list_helpers()
        spawn(self._load_editor())

    @property
    def code(self) -> str:
        return str(self._editor.text()) if self._editor else self._saved_code

    async def _load_editor(self) -> None:
        library = await dom.load_script("editor.js")
        self._editor = library.editor(dom.by_id("editor"), self.code, create_proxy(self._save))

    def _save(self) -> None:
        if self.code or self.helpers:
            storage.save(storage.CODE, code=self.code, helpers=self.helpers)
        else:
            storage.forget(storage.CODE)

    async def _add_helpers(self, chooser: Js) -> None:
        files = list(chooser.files)
        chooser.value = ""
        for file in files:
            if file.size > _LARGEST_FILE:
                dom.toast(f"{file.name} is over the limit of 1 MB for a helper file.")
                continue
            try:
                self.helpers[file.name] = (await dom.file_bytes(file)).decode("utf-8-sig")
            except (OSError, UnicodeDecodeError):
                dom.toast(f"{file.name} is not a UTF-8 text file.")
        self._list_helpers()
        self._save()

    def _remove_helper(self, event: Js) -> None:
        if button := event.target.closest("button"):
            del self.helpers[button.value]
            self._list_helpers()
            self._save()

    def _list_helpers(self) -> None:
        buttons = (
            dom.make("button", f"{name} ×", type="button", value=name, aria_label=f"Remove {name}")
            for name in self.helpers
        )
        dom.fill("helpers", buttons)

    def _forget(self) -> None:
        self.helpers, self._saved_code = {}, ""
        if self._editor:
            self._editor.clear()
        self._list_helpers()
        self._save()
