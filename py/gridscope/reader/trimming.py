"""What stands above and below an input: fences, titles, answers."""

import re
from itertools import islice

from ..model.paste import BLANKS, Line, Paste

_MOST_LINES_ABOVE, _MOST_LINES_BELOW = 5, 10
_LONGEST_REMARK = 200
_OPENING = re.compile(r"(?:`{3,}|~{3,})[ \w+-]*$|(?:[\w: ]+=\s*)?r?(?:\"{3}|'{3})\\?|/\*+$")
_CLOSING = re.compile(r"(?:`{3,}|~{3,}|\"{3}|'{3}|(?<=\s)\*/)(?:\.\w+(?:\(\))?)*;?\Z")
_WORD = re.compile(r"[^\W\d_]{2,}")
_QUOTED_ROW = r"[\"'`“][{}]+(?:[\"'`”\\]|$)"
# A heading's or comment's leading hashes, an arrow, and dots in names and numbers are not cells.
_PROSE_MARKS = re.compile(r"^#{1,6} |^#(?=[^#.]*$)|(?<=[\w)])\.(?=\w| |$)|[-=]> ")
_RULED = re.compile(r"^-+ (?=\w.* -+$)|(?<=\w) -+$")  # as in "--- Day 1 ---"
_ONE_TOKEN = re.compile(r"\w*[^\W\d]\w*")


def trimmed(paste: Paste, alphabet: str) -> tuple[Paste, list[str]]:
    """The input without fences, triple quotes and titles, and a note for each title."""
    paste = paste._replace(end=len(paste.text[: paste.end].rstrip(BLANKS + "\n")))
    if closing := _CLOSING.search(paste.text, max(paste.start, paste.end - 80), paste.end):
        paste = paste._replace(end=closing.start())
    notes = []
    for _ in range(_MOST_LINES_ABOVE):
        lines = list(islice(paste.lines(), 2))
        if lines and (opening := _OPENING.match(lines[0].text[:_LONGEST_REMARK])):
            paste = paste._replace(start=lines[0].start + opening.end())
        elif len(lines) == 2 and _is_title(lines[0], lines[1], alphabet):
            notes.append(f"Line {paste.line_number(lines[0].start)} was skipped as a title.")
            paste = paste._replace(start=lines[0].end)
        else:
            break
    return paste, notes


def without_remarks(paste: Paste, alphabet: str) -> tuple[Paste, str] | None:
    """The input without the numbers or words below it, and a note that names those lines."""
    above = list(paste.lines())
    below: list[Line] = []
    while len(above) > 1 and _is_remark(above[-1].text, alphabet):
        if _starts_like_item(above[-1].text, above[0].text, alphabet):
            return None
        below.append(above.pop())
    if not 0 < len(below) <= _MOST_LINES_BELOW:
        return None
    first, last = paste.line_number(below[-1].start), paste.line_number(below[0].start)
    lines = f"Line {first} was" if first == last else f"Lines {first} to {last} were"
    return paste._replace(end=above[-1].end), f"{lines} skipped as extra text below the input."


def _is_title(line: Line, following: Line, alphabet: str) -> bool:
    """Whether a line is words, and not a row of the grid with some letters typed into it."""
    if len(line.text) > _LONGEST_REMARK or _starts_like_item(line.text, following.text, alphabet):
        return False
    words = [set(word) for word in _WORD.findall(line.text)]
    if not any(len(word) > 1 and word - set(alphabet) for word in words):
        return False
    if re.search(_QUOTED_ROW.format(re.escape(alphabet)), line.text):
        return False
    rest = _PROSE_MARKS.sub("", _RULED.sub("", line.text))
    cells = sum(not glyph.isalnum() and glyph in alphabet for glyph in rest)
    if len(line.text) == len(following.text) and " " not in line.text:
        return cells == 0
    return cells < max(3, len(following.text) / 2)


def _starts_like_item(line: str, item: str, alphabet: str) -> bool:
    """A line that opens as an item of the list does, like `p=` or `R `, is a damaged one."""

    def opening(text: str) -> list[str]:
        numbered = re.sub(r"-?[0-9]+", "0", text[:_LONGEST_REMARK])
        return ["letter" if c.isalpha() and c in alphabet else c for c in numbered[:2]]

    is_item = set(item) <= {*alphabet, " "} and any(map(str.isdigit, item))
    return is_item and len(opening(item)) > 1 and opening(line) == opening(item)


def _is_remark(line: str, alphabet: str) -> bool:
    """Whether a line cannot be a damaged row. One run of letters may be moves, so it stays."""
    if len(line) > _LONGEST_REMARK or _ONE_TOKEN.fullmatch(line):
        return False
    rest = "".join(_PROSE_MARKS.sub("", line).split()) if " " in line else line
    known = [glyph for glyph in rest if glyph in alphabet]
    return all(map(str.isalnum, known)) and 2 * len(known) < len(rest)
