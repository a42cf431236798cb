"""The user's recent inputs, each kept until they delete it.

Every input is a record under a key of its own, and only the record that changes is written. So
two tabs can neither undo each other's work nor bring back what the other deleted.
"""

import os
from collections.abc import Iterable, Mapping
from time import time
from typing import Any, Literal, NamedTuple, Protocol

from ..model.problem import NO_PARAMS, Params, Problem
from ..reader import puzzle_of

VERSION = 2
PREFIX = "gridscope.input."
_VERSION_1_KEY = "gridscope.input"
_TICK = 0.001  # seconds; a browser's clock is too coarse to order two quick changes

Origin = Literal["pasted", "opened", "typed", "edited", "sample", "link", "example"]

_TITLES: dict[Origin, str] = {
    "pasted": "your pasted input",
    "opened": "your file {}",
    "typed": "your typed input",
    "edited": "an edited copy of {}",
    "sample": "the sample “{}”",
    "link": "an input from a link",
    "example": "a small test input",
}


class Input(NamedTuple):
    text: str
    origin: Origin
    name: str = ""  # of the file or sample; for a copy, the title of its original
    puzzle: str = ""  # the id of the puzzle that it seems to be for
    params: Params = NO_PARAMS
    is_fixed: bool = False  # whether those two hold for good, and for its edited copies
    time: float = 0  # of the last change, in seconds since 1970
    key: str = ""  # among the recent inputs, if it has been one

    @property
    def title(self) -> str:
        """A few words for it, to stand in a sentence."""
        return _TITLES[self.origin].format(self.name)

    @property
    def problem(self) -> Problem:
        return (
            Problem(self.puzzle, self.text, self.params)
            if self.is_fixed
            else Problem("", self.text)
        )

    @property
    def is_draft(self) -> bool:
        """Whether edits change it. Any other input is copied first."""
        return self.origin in ("typed", "edited")


class Store(Protocol):
    """Records that outlast the page, shared by all its tabs. It may be full or blocked."""

    def names(self) -> Iterable[str]: ...

    def load(self, key: str) -> dict[str, Any]: ...

    def save(self, key: str, record: Mapping[str, object]) -> bool: ...

    def forget(self, key: str) -> None: ...


class Recents:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored: dict[str, Input] = {}
        self._unstored: dict[str, Input] = {}  # what the store had no room for
        self.refresh()
        self._migrate()

    def newest_first(self) -> list[Input]:
        return sorted((self._stored | self._unstored).values(), key=lambda item: -item.time)

    def get(self, key: str) -> Input | None:
        return self._unstored.get(key) or self._stored.get(key)

    def is_stored(self, key: str) -> bool:
        return key not in self._unstored and key in self._stored

    def is_current(self, item: Input) -> bool:
        """Whether it is still kept as it is, whatever other tabs have done."""
        kept = self._unstored.get(item.key) or self._load(item.key)
        return kept is not None and kept.text == item.text

    def refresh(self) -> None:
        """Take in what other tabs have done."""
        keys = [key for key in self._store.names() if key.startswith(PREFIX)]
        self._stored = {key: item for key in keys if (item := self._load(key))}

    def add(self, item: Input) -> Input:
        """Keep an input as the newest, in place of any of its kind with the same text."""
        twins = (old for old in self.newest_first() if old.text == item.text)
        twin = next((twin for twin in twins if twin.is_draft == item.is_draft), None)
        return self.keep(twin._replace(origin=item.origin, name=item.name) if twin else item)

    def keep(self, item: Input) -> Input:
        """Keep an input as the newest, under its key or else a new one."""
        now = max([time(), *(old.time + _TICK for old in self.newest_first()[:1])])
        puzzle = item.puzzle if item.is_fixed else puzzle_of(item.text)
        return self.save(item._replace(puzzle=puzzle, time=now))

    def save(self, item: Input) -> Input:
        """Store an input as it is."""
        fields = item._replace(params=dict(item.params))._asdict()
        key = fields.pop("key") or PREFIX + os.urandom(6).hex()
        item = Input(**fields, key=key)
        if self._store.save(key, {"version": VERSION, **fields}):
            self._stored[key] = item
            self._unstored.pop(key, None)
        else:
            self._unstored[key] = item
        return item

    def forget(self, key: str) -> None:
        self._store.forget(key)
        self._stored.pop(key, None)
        self._unstored.pop(key, None)

    def _load(self, key: str) -> Input | None:
        record = self._store.load(key)
        record = {"params": {}, "is_fixed": False, **record, "key": key}
        fields = {name: record.get(name) for name in Input._fields}
        match record.get("version"), *fields.values():
            case (2, str(), str(origin), str(), str(), dict(), bool(), int() | float(), _):
                return Input._make(fields.values()) if origin in _TITLES else None
        return None

    def _migrate(self) -> None:
        """Version 1 was one record: the user's own text, and another shown in its place."""
        record = self._store.load(_VERSION_1_KEY)
        if record.get("version") != 1:
            return
        self._store.forget(_VERSION_1_KEY)  # First, as there may be no room for both.
        own, shown = record.get("own"), record.get("shown")
        found: list[tuple[object, Origin]] = [(own, "pasted"), (shown, "edited")]
        moved = [
            self.add(Input(text, origin, name, puzzle, is_fixed=bool(puzzle)))
            for text, origin in found
            if text and isinstance(text, str)
            for name, puzzle in [("an earlier input" * (origin == "edited"), puzzle_of(text))]
        ]
        if not all(self.is_stored(item.key) for item in moved):
            for item in moved:
                self._store.forget(item.key)
            self._store.save(_VERSION_1_KEY, record)
