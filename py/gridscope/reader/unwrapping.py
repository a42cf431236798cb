"""An input that was copied out of source code: from string literals, a comment or a margin.

Each step is given one puzzle's alphabet, and drops nothing that could be that puzzle's cells.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..model.paste import Paste, Snippet
from .trimming import trimmed, without_remarks

_MARGIN = re.compile(r"(?://[/!]?|--|;+|%+|\*|\|) ?|(?:#+|>|')(?: |$)")
_LITERAL = re.compile(
    r"""  r\#+"(?P<rust>[^"]*)"\#+  |  R"\((?P<cpp>[^"]*)\)"
        | "{3}(?P<triple>[^"]*)"{3} | '{3}(?P<triple_single>[^']*)'{3}
        | "(?P<double>[^"]*)"       | “(?P<curly>[^“”]*)”
        | (?<![\w&])[rb]?'(?P<single>[^'\n]*)'
        | (?<!`)`(?P<backtick>[^`]+)`(?!`)""",
    re.VERBOSE,
)
_BETWEEN_LITERALS = re.compile(r"(?:\.\w+\(\))?\s*+(?:[,.&]|\+\+?)?\s*+(?://.*\n|\\\n)?\s*+")
_ESCAPE = re.compile(r"\\r\\n|\\[nrt\\\n]|\\u00[2-7][0-9a-fA-F]")
_ESCAPED = {r"\r\n": "\n", r"\n": "\n", r"\r": "\n", r"\t": "\t", "\\\\": "\\", "\\\n": ""}
_ENTITIES = {"&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES))
_BRACKETS = set("[](){}")


def without_entities(paste: Paste) -> Paste:
    """With the arrows that a web page's source spells as &lt; and &gt;."""
    if "&" not in paste.text:
        return paste
    snippets, start = [], paste.start
    for entity in _ENTITY.finditer(paste.text):
        snippets.append(Snippet(paste.text[start : entity.start()] + _ENTITIES[entity[0]], start))
        start = entity.end()
    return paste.rebuilt([*snippets, Snippet(paste.text[start:], start)]) if snippets else paste


def unwrapped(paste: Paste, alphabet: str) -> tuple[Paste, list[str]] | None:
    """The input inside its wrappings, with a note for each; None if it has none."""
    notes: list[str] = []
    inner, titles = trimmed(paste, alphabet)
    if margin := _without_margin(inner, alphabet):
        paste, note = margin
        notes += [*titles, note]
    if strings := _from_literals(paste, alphabet) or _from_escapes(paste, alphabet):
        paste = strings
        notes.append("The input was read as quoted text, without its quotes and escapes.")
    paste, titles = trimmed(paste, alphabet)
    if remarks := without_remarks(paste, alphabet):
        paste, note = remarks
        notes.append(note)
    return (paste, notes + titles) if notes else None


def _without_margin(paste: Paste, alphabet: str) -> tuple[Paste, str] | None:
    lines = list(paste.lines())
    last = _MARGIN.match(lines[-1].text) if len(lines) > 1 else None
    if not last:
        return None
    mark = last[0].strip()
    matches = [_MARGIN.match(line.text) if line.text.startswith(mark) else None for line in lines]
    margins = {match[0] for match in matches if match}
    if {margin.strip() for margin in margins} != {mark} or set("".join(margins)) <= set(alphabet):
        return None
    # Scala's first row follows the opening quotes, and so has no bar.
    if not all(matches[1:] if mark == "|" else matches):
        return None
    boxed = mark == "|" and all(line.text.endswith(mark) for line in lines)
    snippets: list[Snippet] = []
    for line, match in zip(lines, matches, strict=True):
        start = match.end() if match else 0
        snippets.append(Snippet("\n" * line.after_gap, line.start))
        snippets.append(Snippet(line.text[start : len(line.text) - boxed], line.start + start))
        snippets.append(Snippet("\n", line.end))
    return paste.rebuilt(snippets), f"The margin of '{mark}' was taken off each line."


def _from_literals(paste: Paste, alphabet: str) -> Paste | None:
    text = paste.text
    found = _LITERAL.finditer(text, paste.start, paste.end)
    literals = [literal for literal in found if not text.startswith(":", literal.end())]  # a key
    if not literals:
        return None
    around = text[paste.start : literals[0].start()], text[literals[-1].end() : paste.end]
    gaps = [text[one.end() : other.start()] for one, other in pairwise(literals)]
    if any(_holds_cells(code, alphabet) for code in around) or not all(
        map(_BETWEEN_LITERALS.fullmatch, gaps)
    ):
        return None
    # A stray quote in the last row ends the string early, and leaves cells right after it.
    if re.match(rf"(?!\.\w)[{re.escape(''.join(set(alphabet) - _BRACKETS))}]", around[1]):
        return None
    spans = [literal.span(literal.lastgroup or 0) for literal in literals]
    if all(end - start <= 1 for start, end in spans):  # cells, with no telling where rows end
        return None
    strings = [list(_unescaped(text, *span)) for span in spans]
    contents = ["".join(snippet.text for snippet in string) for string in strings]
    has_breaks = any("\n" in content for content in contents)
    snippets: list[Snippet] = []
    for string, content, gap, (_, end) in zip(strings, contents, [*gaps, ""], spans, strict=True):
        ends_row = "," in gap or ("\n" in gap and not has_breaks)
        snippets += [*string, Snippet("\n" * (ends_row and not content.endswith("\n")), end)]
    return paste.rebuilt(snippets)


def _from_escapes(paste: Paste, alphabet: str) -> Paste | None:
    """The inside of a string, copied without its quotes."""
    if "\\" in alphabet or r"\n" not in paste.body:
        return None
    return paste.rebuilt(_unescaped(paste.text, paste.start, paste.end))


def _unescaped(text: str, start: int, end: int) -> Iterator[Snippet]:
    for escape in _ESCAPE.finditer(text, start, end):
        yield Snippet(text[start : escape.start()], start)
        code = escape[0]
        yield Snippet(
            _ESCAPED[code] if code in _ESCAPED else chr(int(code[2:], 16)), escape.start()
        )
        start = escape.end()
    yield Snippet(text[start:end], start)


def _holds_cells(code: str, alphabet: str) -> bool:
    """Whether some of the input may lie in this text, so that dropping it would change answers."""
    cells = set(alphabet) - _BRACKETS
    marks = re.escape("".join(glyph for glyph in cells if not glyph.isalnum()))
    in_a_row = bool(marks and re.search(f"[{marks}]{{3}}", code))
    lines = (set(line.strip(" \t,+\"'")) for line in code.split("\n"))
    return in_a_row or any(line and line <= cells for line in lines)
