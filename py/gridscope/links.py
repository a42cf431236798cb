"""A shared link's fragment: `v1.PART.STEP.DATA`, the data being the input in zlib and base64url."""

import base64
import re
import zlib
from typing import NamedTuple

from .reader import MAX_TEXT

MAX_LINK = 2_000_000  # characters; browsers drop longer addresses

_VERSION = re.compile(r"v(\d{1,4})\.")
_VERSION_1 = re.compile(r"v1\.([12])\.([0-9]{1,9})\.([A-Za-z0-9_-]+)")
_DAMAGED = "This link is damaged, or was cut short on its way. Ask for it again."


class LinkError(ValueError):
    """A link that cannot be made or opened."""


class Link(NamedTuple):
    text: str
    part: int
    step: int


def encode(link: Link) -> str:
    data = base64.urlsafe_b64encode(zlib.compress(link.text.encode(errors="replace")))
    fragment = f"v1.{link.part}.{link.step}.{data.decode().rstrip('=')}"
    if len(fragment) > MAX_LINK:
        raise LinkError(f"This input is too large for a link ({MAX_LINK:,} characters at most).")
    return fragment


def decode(fragment: str) -> Link:
    if len(fragment) > MAX_LINK:
        raise LinkError(f"This link is too large: the limit is {MAX_LINK:,} characters.")
    if (version := _VERSION.match(fragment)) and int(version[1]) > 1:
        raise LinkError("This link was made by a newer version of Gridscope.")
    if not (fields := _VERSION_1.fullmatch(fragment)):
        raise LinkError(_DAMAGED)
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(fields[3] + "=="), MAX_TEXT + 1)
        text = data.decode() if inflater.eof else None
    except (ValueError, zlib.error):
        raise LinkError(_DAMAGED) from None
    if len(data) > MAX_TEXT:
        raise LinkError("This link is too large: its input is over the limit of 4 MB.")
    if text is None:
        raise LinkError(_DAMAGED)
    return Link(text, int(fields[1]), int(fields[2]))
