"""How a file ends its lines. Many programs work only with their author's way."""

from typing import NamedTuple

from ...model.words import listed


class LineEnds(NamedTuple):
    crlf: bool = False
    final: bool = True  # whether the last line has one too

    @staticmethod
    def of(text: str) -> "LineEnds":
        return LineEnds("\r\n" in text, text.endswith("\n"))

    def file(self, text: str) -> bytes:
        """A plain text, with these line ends."""
        text = text.rstrip("\n") + "\n" * self.final
        return (text.replace("\n", "\r\n") if self.crlf else text).encode()

    def others(self) -> list["LineEnds"]:
        """The other three ways, those with one difference first."""
        crlf, final = self
        return [LineEnds(not crlf, final), LineEnds(crlf, not final), LineEnds(not crlf, not final)]

    def changes_to(self, other: "LineEnds") -> str:
        """For example "LF line ends in place of CRLF"."""
        changes = []
        if self.crlf != other.crlf:
            old, new = ("CRLF", "LF") if self.crlf else ("LF", "CRLF")
            changes.append(f"{new} line ends in place of {old}")
        if self.final != other.final:
            changes.append("a final newline" if other.final else "no final newline")
        return listed(changes) if changes else ""
