"""A shared link's fragment: `v2.PUZZLE.PART.STEP.DATA`, with the input in zlib and base64url.

    v2.2024-14,width=11,height=7.1.100.eJx…      with parameters
    v2.2018-15.2r23.31.eJx…                      run 23 of a part that searches

Random moves are most of a warehouse, and zlib alone needs 2.7 bits for each. So version 2 writes
`<` for every arrow in the text, then the byte 0xFF, then the arrows themselves at two bits each.
Version 1 held the plain text, and named no puzzle.
"""

import base64
import re
import zlib
from io import StringIO
from itertools import product
from typing import NamedTuple

from ..model.problem import Problem, parsed, written
from ..reader import MAX_TEXT

MAX_LINK = 2_000_000  # characters; Chromium drops longer addresses

_VERSION = re.compile(r"v(\d{1,4})\.")
# A link at the end of a sentence or in brackets often takes the punctuation along.
_FIELDS = re.compile(
    r"""v(?P<version>[12])\.
    (?:(?P<puzzle>[0-9]{4}-[0-9]{2})(?P<params>(?:,[a-z_0-9]{1,30}=-?[0-9]{1,18})*)\.)?
    (?P<part>[12])(?:r(?P<run>[0-9]{1,9}))?\.(?P<step>[0-9]{1,16})\.
    (?P<data>[A-Za-z0-9_-]+)[.,;:!?)\]]*""",
    re.VERBOSE,
)
_DAMAGED = "This link is damaged, or was cut short on its way. Ask for it again."
_TOO_LARGE = "This link is too large: its input is over the limit of 4 MB."

_ARROWS = b"<>^v"
_SEPARATOR = b"\xff"  # never part of UTF-8
_MOST_DATA = MAX_TEXT + MAX_TEXT // 4 + len(_SEPARATOR)


class LinkError(ValueError):
    """A link that cannot be made or opened."""


class Link(NamedTuple):
    problem: Problem
    part: int
    step: int
    run: int | None = None


def encode(link: Link) -> str:
    return fragment(link, pack(link.problem.text))


def pack(text: str) -> str:
    """The data of a link, which is the same for every part and step."""
    plain = text.encode(errors="replace")
    others = bytes(set(range(256)) - set(_ARROWS))
    digits = plain.translate(bytes.maketrans(_ARROWS, b"0123"), delete=others)
    digits += b"0" * (-len(digits) % 4)
    packer = zlib.compressobj()
    data = packer.compress(plain.translate(bytes.maketrans(_ARROWS, b"<<<<")) + _SEPARATOR)
    data += packer.flush(zlib.Z_BLOCK)  # The text's code table would not suit the arrows.
    data += packer.compress(int(digits or b"0", 4).to_bytes(len(digits) // 4)) + packer.flush()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def fragment(link: Link, data: str) -> str:
    (puzzle, _, params), part, step, run = link
    named = ",".join(filter(None, (puzzle, written(params, ","))))
    fields = ("v2", named, f"{part}" if run is None else f"{part}r{run}", str(step), data)
    if len(whole := ".".join(filter(None, fields))) > MAX_LINK:
        raise LinkError(f"This input is too large for a link ({MAX_LINK:,} characters at most).")
    return whole


def decode(fragment: str) -> Link:
    if len(fragment) > MAX_LINK:
        raise LinkError(f"This link is too large: the limit is {MAX_LINK:,} characters.")
    if (version := _VERSION.match(fragment)) and int(version[1]) > 2:
        raise LinkError("This link was made by a newer version of Gridscope.")
    if not (fields := _FIELDS.fullmatch(fragment)):
        raise LinkError(_DAMAGED)
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(fields["data"] + "=="), _MOST_DATA + 1)
        plain, _, arrows = data.partition(_SEPARATOR)
        text = plain.decode() if inflater.eof else None
    except (ValueError, zlib.error):
        raise LinkError(_DAMAGED) from None
    if len(plain) > MAX_TEXT or len(data) > _MOST_DATA:
        raise LinkError(_TOO_LARGE)
    if text is None:
        raise LinkError(_DAMAGED)
    text = text if fields["version"] == "1" else _with_arrows(text, arrows)
    problem = Problem(fields["puzzle"] or "", text, parsed((fields["params"] or "").split(",")[1:]))
    run = int(fields["run"]) if fields["run"] else None
    return Link(problem, int(fields["part"]), int(fields["step"]), run)


def _with_arrows(text: str, packed: bytes) -> str:
    if len(packed) != -(-text.count("<") // 4):
        raise LinkError(_DAMAGED)
    by_byte = ["".join(four) for four in product(_ARROWS.decode(), repeat=4)]
    arrows = StringIO(packed.decode("latin-1").translate(by_byte))
    return re.sub("<+", lambda run: arrows.read(len(run[0])), text)
