"""The user's code and helper files: edited here, and kept in this browser alone."""

from pyodide.ffi import create_proxy

from ...puzzles.words import listed
from .. import dom, storage
from ..dom import Js
from ..jobs import spawn

_LARGEST_FILE = 1_000_000  # bytes
_KEY, _VERSION = "gridscope.code", 1


class CodeBox:
    def __init__(self) -> None:
        self.helpers: dict[str, str] = {}
        self._loaded_code = ""
        self._editor: Js = None
        self._loading = False
        dom.listen("code-files", "change", lambda event: spawn(self._add_helpers(event.target)))
        dom.listen("helpers", "click", self._remove_helper)
        dom.on_click("forget-code", self._forget)
        storage.watch(_KEY, self._load)
        self._load()
        spawn(self._load_editor())

    @property
    def code(self) -> str:
        return str(self._editor.text()) if self._editor else self._loaded_code

    async def _load_editor(self) -> None:
        library = await dom.load_script("editor.js")
        self._editor = library.editor(dom.by_id("editor"), self.code, create_proxy(self._save))

    def _load(self) -> None:
        """Also when another tab has saved: a key pressed here would else undo its work."""
        saved = storage.load(_KEY)
        if saved.get("version") != _VERSION or dom.by_id("code-not-kept").textContent:
            return  # What is here may be the only copy.
        code, helpers = saved.get("code"), saved.get("helpers")
        self._loaded_code = code if isinstance(code, str) else ""
        self.helpers = helpers if isinstance(helpers, dict) else {}
        self._list_helpers()
        if self._editor and self.code != self._loaded_code:
            self._loading = True
            self._editor.replace(self._loaded_code)
            self._loading = False

    def _save(self) -> None:
        if not self._loading:
            lost = self._store()
            notice = f"This browser's storage is full or blocked. A reload loses {lost}."
            dom.write("code-not-kept", notice if lost else "")

    def _store(self) -> str:
        """Store the code with as many helpers as there is room for, and name what is left out."""
        if not self.code and not self.helpers:
            storage.forget(_KEY)
            return ""
        names = list(self.helpers)
        for count in range(len(names), -1, -1):
            helpers = {name: self.helpers[name] for name in names[:count]}
            if storage.save(_KEY, {"version": _VERSION, "code": self.code, "helpers": helpers}):
                return listed(names[count:]) if names[count:] else ""
        return "your changes"

    async def _add_helpers(self, chooser: Js) -> None:
        for file in dom.take_files(chooser):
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
        self.helpers, self._loaded_code = {}, ""
        if self._editor:
            self._editor.replace("")
        self._list_helpers()
        self._save()
