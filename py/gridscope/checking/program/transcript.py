"""The numbers that a program prints, each filed under the words that lead up to it.

Where the answers are places such as 48,20, pairs of numbers are filed instead.

Output can run to hundreds of megabytes, so it is digested as it comes and only a little is kept.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ...model.problem import Answer

KEPT = 12  # numbers from each end under one lead: enough for one that follows ten counted steps
UNGROUPED = "<ungrouped>"  # the lead for the halves of "101,102", which may be two numbers

_MOST_LEADS = 2000
_LONGEST_LINE = 2000
_TAIL, _MOST_KEPT = 3000, 4_000_000  # characters
_LONGEST_QUOTE, _LONGEST_LEAD, _LONGEST_NUMBER = 120, 80, 30
_LONGEST_HEADING = 40
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_DIGIT = re.compile(r"[0-9]")
_LABELS_AND_NOISE = r"""(?ix)
    (?P<label>
        (?<![a-z])(?:part|pt|p|answer|ans|solution|sol|star|task|puzzle|result|res|problem)
        [\ _#-]{0,2}(?P<part>0?[12](?![0-9]|[.,][0-9])|(?:one|two|a|b|ii?)\b)
      | \b(?P<ordinal>first|second|silver|gold)\ ?(?:part|answer|star|half|(?=:))
      | ^(?P<item>[12ab])(?=[:)]\ ?[0-9]|\.\ [0-9])
    )
    | (?P<noise>
        [0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?\ ?(?:[nµμum]?s|secs?|\w*seconds?|min\w*|[kmg]i?b|%)(?!\w)
      | [0-9]+(?::[0-9]+)+(?:\.[0-9]+)?
      | [0-9]*\.[0-9]*[1-9][0-9]*(?:e-?[0-9]+)?
      | [a-z_]+[0-9]+ | day\ [0-9]+
    )
"""
_NUMBER = r"""
    | (?P<number>
        (?:(?<![\w-])-)?(?:[0-9]{1,3}(?:[,_\ \u00a0\u202f][0-9]{3})+(?![0-9])|[0-9]+)
      )(?:\.0+)?
"""
# As in 48,20 or (48, 20) or 48-20 or x=48 y=20 or y=20, x=48 or (48+20j) or [48  2].
# The row is first only if it is named before the column: X,Y=(48,20) is not y=48.
_PAIR = r"""
    | (?P<row_first>\b(?:y|r|row|line)\W{1,3}?
        (?: (?:x|c|col\w*)\W{1,5}? | (?=-?[0-9.]{1,12}\W{1,4}(?:x|c|col\w*)\W) )
      )?(?P<first>-?[0-9]{1,9})(?:\.0+)?
      (?: (?:\ ?[,;]\ *\W?|\ +)(?(row_first)(?:x|c|col\w*)|(?:y|r|row|line))\W{1,3}?
        | \ ?[,;x+/|]\ * | -
        | \ +(?![0-9]+\ ?,\ ?[0-9])
      )(?P<second>-?[0-9]{1,9})(?![0-9])(?:\.0+)?
    | [0-9]+
"""
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_IMAGINARY = re.compile(r"(?<![\w.+-])(?=[0-9]+j\b)")  # Python prints 0+20j as 20j.
# Brackets and padding vary with the place, and an arrow or a piece of track with what is there.
_NOT_A_WORD = re.compile(r"(<[12]>)|\bv\b|\W")
_TOKENS = {
    False: re.compile(_LABELS_AND_NOISE + _NUMBER),
    True: re.compile(_LABELS_AND_NOISE + _PAIR),
}
_SECOND = {"2", "02", "two", "b", "ii", "second", "gold"}


Ending = Literal["finished", "crashed", "timeout", "flooded"]


class Number(NamedTuple):
    value: Answer
    line: str  # as it was printed


class Execution(NamedTuple):
    """What came of running a program once."""

    ending: Ending
    numbers: dict[str, list[Number]]  # by lead, in which a part's label reads <1> or <2>
    output: str = ""  # the last of it
    error: str = ""  # a traceback, or where it was when it was stopped
    seconds: float = 0
    advice: str = ""  # where the cause may lie in how it was run
    sightings: Sequence[tuple[Answer, str]] = ()  # right answers anywhere in it, with their leads
    trace: str = ""

    def prints(self, answer: Answer | None, lead: str | None = None) -> bool:
        """Whether a right answer is in the output, other than as a step that is counted past."""
        return any(seen == answer and lead in (None, at) for seen, at in self.sightings)


class Transcript:
    def __init__(self, answers: Collection[Answer] = (), is_kept: bool = False) -> None:
        """If it `is_kept`, the output is all there up to a limit, for any grids in it."""
        self._kept: list[str] | None = [] if is_kept else None
        self._sightings: set[tuple[Answer, str]] = set()
        self._answers = answers
        self._in_pairs = any(isinstance(answer, str) for answer in answers)
        self.numbers: dict[str, list[Number]] = {}
        self.tail = ""
        self.size = 0
        self._unfinished = ""
        self._heading = ""  # a label on a line of its own, which the next number falls under

    def write(self, text: str) -> None:
        if self._kept is not None and self.size < _MOST_KEPT:
            self._kept.append(text)
        self.size += len(text)
        self.tail = (self.tail + text[-_TAIL:])[-_TAIL:]
        *lines, unfinished = (self._unfinished + text).replace("\r", "\n").split("\n")
        self._unfinished = unfinished[-_LONGEST_LINE:]
        for line in lines:
            if len(line) < _LONGEST_HEADING or _DIGIT.search(line):
                self._read(line[-_LONGEST_LINE:])

    def execution(self, ending: Ending) -> Execution:
        self._read(self._unfinished)
        output = self.tail if self._kept is None else "".join(self._kept)
        return Execution(ending, self.numbers, output, sightings=sorted(self._sightings))

    def _read(self, line: str) -> None:
        numbers, heading = _parse(line, self._in_pairs)
        for lead, number in numbers:
            self._file(lead if lead.startswith("<") else self._heading + lead, number)
        if numbers or heading is not None:
            self._heading = heading or ""

    def _file(self, lead: str, number: Number) -> None:
        if lead in self.numbers or len(self.numbers) < _MOST_LEADS or "<" in lead:
            numbers = self.numbers.setdefault(lead, [])
            value = number.value
            counted = numbers and isinstance(value, int) and numbers[-1].value == value - 1
            if number.value in self._answers and not counted:
                self._sightings.add((number.value, lead))
            numbers.append(number)
            if len(numbers) > 2 * KEPT:
                del numbers[KEPT]


@lru_cache(maxsize=256)
def _words(lead: str) -> str:
    return " ".join(_NOT_A_WORD.sub(r"\1 ", lead).split())


@lru_cache(maxsize=4096)  # Debugging output repeats itself.
def _parse(line: str, in_pairs: bool) -> tuple[list[tuple[str, Number]], str | None]:
    """A line's numbers with their leads; and if it has a label, the heading that it makes."""
    line = _COLOUR_CODE.sub("", line).strip()
    quote = line if len(line) <= _LONGEST_QUOTE else "…" + line[-_LONGEST_QUOTE:]
    if in_pairs:
        line = _IMAGINARY.sub("0+", _NUMPY_SCALAR.sub(r"\1", line))
    lead, position, label, numbers = "", 0, "", []
    for token in _TOKENS[in_pairs].finditer(line):
        lead += line[position : token.start()]
        position = token.end()
        if token["label"]:
            name = (token["part"] or token["ordinal"] or token["item"]).lower()
            lead = label = "<2>" if name in _SECOND else "<1>"
        elif in_pairs and token["first"]:
            pair = (int(token["first"]), int(token["second"]))[:: -1 if token["row_first"] else 1]
            numbers.append((_words(lead[:_LONGEST_LEAD]), Number(f"{pair[0]},{pair[1]}", quote)))
            lead += " N "
        elif not in_pairs and token["number"] and len(token["number"]) < _LONGEST_NUMBER:
            groups = re.split(r"[,_\s]", token["number"])
            numbers.append((lead[:_LONGEST_LEAD], Number(int("".join(groups)), quote)))
            if len(groups) == 2:
                numbers += [(UNGROUPED, Number(int(group), quote)) for group in groups]
            lead += "N"
    if not label:
        return numbers, None
    stands_alone = not numbers and not _DIGIT.search(lead[len(label) :] + line[position:])
    return numbers, f"{label} " if stands_alone and len(line) < _LONGEST_HEADING else ""
