"""The few ways in which the page is touched. Text only ever goes in as text, never as markup."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from js import URL, Blob, Object, document, window
from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import js_import

Js: TypeAlias = Any  # a JavaScript object

TEXT_FIELDS = "textarea, #editor, input:not([type=range], [type=file], [type=checkbox])"


class LoadError(Exception):
    """A script that loads on first use could not be fetched."""


@cache
def by_id(name: str) -> Js:
    return document.getElementById(name)


def plain(value: object) -> Js:
    """Python lists and dicts as JavaScript arrays and plain objects."""
    return to_js(value, dict_converter=Object.fromEntries)


def listen(target: Js, event: str, handler: Callable[[Js], object], **options: bool) -> None:
    """Listen for the life of the page: each call keeps a proxy. A string names an element."""
    element = by_id(target) if isinstance(target, str) else target

    def call(event: Js) -> None:
        handler(event)  # A result handed back to JavaScript would never be freed.

    element.addEventListener(event, create_proxy(call), plain(options))


def on_click(name: str, action: Callable[[], object]) -> None:
    listen(name, "click", lambda _: action())


def make(tag: str, *children: Js, **attributes: object) -> Js:
    """A new element. In an attribute's name, `_` stands for `-`; a last one is dropped."""
    element = document.createElement(tag)
    for name, value in attributes.items():
        element.setAttribute(name.rstrip("_").replace("_", "-"), str(value))
    element.append(*children)
    return element


def write(name: str, text: str) -> None:
    by_id(name).textContent = text


def fill(name: str, children: Iterable[Js]) -> None:
    by_id(name).replaceChildren(*children)


def show(name: str, visible: object) -> None:
    by_id(name).hidden = not visible


def press(name: str, pressed: bool) -> None:
    by_id(name).setAttribute("aria-pressed", str(pressed).lower())


def fact_list(name: str, facts: Iterable[tuple[str, str]]) -> None:
    fill(name, (make("div", make("dt", label), make("dd", value)) for label, value in facts))


def toast(text: str) -> None:
    """A passing word. A new element each time restarts the fade."""
    fill("toast", [make("span", text)])


def copy_text(text: str) -> None:
    window.gridscope.copy(text)


def download(name: str, data: Js, media_type: str) -> None:
    url = URL.createObjectURL(Blob.new(plain([data]), plain({"type": media_type})))
    make("a", href=url, download=name).click()
    window.setTimeout(URL.revokeObjectURL.bind(URL, url), 60_000)


def bring_into_view(name: str) -> None:
    by_id(name).scrollIntoView(plain({"block": "nearest"}))


def take_files(chooser: Js) -> list[Js]:
    """The chosen files, as a list: on its own, an empty file counts as false."""
    files = list(chooser.files)
    chooser.value = ""  # So that choosing the same file again is a change.
    return files


async def file_bytes(blob: Js) -> bytes:
    try:
        return bytes((await blob.arrayBuffer()).to_bytes())
    except JsException as error:
        raise OSError("The browser could not read it. Is it a folder?") from error


def asset_url(path: str) -> str:
    return str(window.gridscope.assets) + path


async def load_script(path: str) -> Js:
    try:
        (module,) = await js_import(asset_url(path))
    except JsException as error:
        raise LoadError("This part of the page could not be loaded. Reload to retry.") from error
    return module


DARK = window.matchMedia("(prefers-color-scheme: dark)")
NARROW = window.matchMedia("(max-width: 899px)")
REDUCED_MOTION = window.matchMedia("(prefers-reduced-motion: reduce)")
