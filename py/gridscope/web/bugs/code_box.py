"""The user's code and helper files: edited here, and kept in this browser alone."""

from collections.abc import Callable

from pyodide.ffi import create_proxy

from ...checking.program.notebooks import program_of
from ...encoding import encoding_of
from ...model.words import listed
from ..browser import dom, storage
from ..browser.dom import Js
from ..browser.jobs import spawn

_LARGEST_FILE, _LARGEST_NOTEBOOK = 1_000_000, 20_000_000  # bytes; a notebook holds its pictures
_KEY, _VERSION = "gridscope.code", 1


class CodeBox:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.helpers: dict[str, str] = {}
        self._loaded_code = ""
        self._editor: Js = None
        self._loading = False
        dom.listen("code-files", "change", lambda event: spawn(self._add_helpers(event.target)))
        dom.listen("code-file", "change", lambda event: spawn(self._open_code(event.target)))
        dom.listen("arguments", "input", lambda _: self._save())
        dom.listen("helpers", "click", self._remove_helper)
        dom.on_click("forget-code", self._forget)
        storage.watch(_KEY, self._load)
        self._load()
        spawn(self._load_editor())

    @property
    def code(self) -> str:
        return str(self._editor.text()) if self._editor else self._loaded_code

    @property
    def arguments(self) -> list[str]:
        return str(dom.by_id("arguments").value).split()

    def mark_lines(self, numbers: list[int]) -> None:
        if self._editor:
            self._editor.mark(dom.plain(numbers))

    async def _load_editor(self) -> None:
        library = await dom.load_script("editor.js")
        self._editor = library.editor(dom.by_id("editor"), self.code, create_proxy(self._save))

    def _load(self) -> None:
        """Also when another tab has saved: a key pressed here would else undo its work."""
        saved = storage.load(_KEY)
        if saved.get("version", _VERSION) != _VERSION or dom.by_id("code-not-kept").textContent:
            return  # What is here may be the only copy.
        code, helpers = saved.get("code"), saved.get("helpers")
        self._loaded_code = code if isinstance(code, str) else ""
        self.helpers = helpers if isinstance(helpers, dict) else {}
        dom.by_id("arguments").value = str(saved.get("arguments", ""))
        self._list_helpers()
        if self._editor and self.code != self._loaded_code:
            self._loading = True
            self._editor.replace(self._loaded_code)
            self._loading = False

    def _save(self) -> None:
        self._on_change()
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
            record = {"code": self.code, "helpers": helpers, "arguments": " ".join(self.arguments)}
            if storage.save(_KEY, {"version": _VERSION, **record}):
                return listed(names[count:]) if names[count:] else ""
        return "your changes"

    async def _open_code(self, chooser: Js) -> None:
        for file in dom.take_files(chooser)[:1]:
            if code := await _read(file):
                self._replace_code(code)
            elif code is not None:
                dom.toast(f"{file.name} is empty.")

    async def _add_helpers(self, chooser: Js) -> None:
        """Dropped files come here too, and the first into an empty editor is the program."""
        for file in dom.take_files(chooser):
            if (text := await _read(file)) is None:
                continue
            if file.name.endswith((".py", ".ipynb")) and not self.code.strip():
                self._replace_code(text)
            else:
                self.helpers[file.name.replace(".ipynb", ".py")] = text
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
        self.helpers, dom.by_id("arguments").value = {}, ""
        self._list_helpers()
        self._replace_code("")

    def _replace_code(self, code: str) -> None:
        self._loaded_code = code
        if self._editor:
            self._editor.replace(code)
        self._save()


async def _read(file: Js) -> str | None:
    """A file's text, a notebook's as a program. If it cannot be had, the user is told."""
    is_notebook = file.name.endswith(".ipynb")
    if file.size > (limit := _LARGEST_NOTEBOOK if is_notebook else _LARGEST_FILE):
        dom.toast(f"{file.name} is over the limit of {limit // 1_000_000} MB.")
        return None
    try:
        data = await dom.file_bytes(file)
        text = data.decode(encoding_of(data))
        return program_of(text) if is_notebook else text
    except (OSError, ValueError):
        dom.toast(f"{file.name} is not {'a notebook' if is_notebook else 'a text file'}.")
        return None
