"""Two films of what should be one run: where do they first differ?"""

from collections.abc import Iterator
from typing import NamedTuple

from ..checking.difference import Difference
from ..model.grid import EMPTY, Frame, Rect
from ..model.tasks import Progress, Task
from ..model.words import counted
from .film import Film


class Pairing(NamedTuple):
    """`other`, as it lies beside `one`: it may draw in other glyphs, and start a frame apart."""

    one: Film
    other: Film
    lead: int  # frames that `other` has before the first of `one`
    glyphs: bytes  # a table from those of `other`

    def frame(self, step: int, ours: Frame) -> Frame | None:
        if not 0 <= step + self.lead < len(self.other.reel):
            return None
        frame = self.other.reel[step + self.lead]
        frame = frame._replace(cells=frame.cells.translate(self.glyphs))
        if frame.rect == ours.rect or not (outline := frame.cropped().rect).area:
            return frame
        # With another margin, only the pieces can be compared.
        goal, (top, left, bottom, right) = ours.cropped().rect, frame.rect
        down, across = goal.top - outline.top, goal.left - outline.left
        return frame._replace(rect=Rect(top + down, left + across, bottom + down, right + across))

    def difference(self, step: int) -> Difference | None:
        theirs = self.frame(step, ours := self.one.reel[step])
        if not theirs or theirs == ours:
            return None
        return found if (found := Difference.between(step, ours, theirs)).distance() else None

    def steps(self) -> range:
        return range(max(0, -self.lead), min(len(self.one.reel), len(self.other.reel) - self.lead))


class Paired(NamedTuple):
    pairing: Pairing
    difference: Difference | None
    summary: str


def paired(one: Film, other: Film) -> Task[Paired]:
    ways = [Pairing(one, other, n, t) for n in (0, 1, -1) for t in _tables(one, other, n)]
    fitting = (way for way in ways if way.steps() and not way.difference(way.steps()[0]))
    pairing = next(fitting, ways[0])
    notes = [f"{(one, other)[pairing.lead > 0].title} has one more grid at its start."]
    notes *= bool(pairing.lead)
    for step in pairing.steps():
        if difference := pairing.difference(step):
            cells = counted(difference.distance(), "cell")
            found = f"The logs first differ at frame {step:,}, in {cells}. Frames count from 0."
            return Paired(pairing, difference, " ".join([found, *notes]))
        yield Progress("Comparing frame", step, len(one.reel))
    if more := len(other.reel) - pairing.lead - len(one.reel):
        notes.append(f"{(one, other)[more > 0].title} goes on for {counted(abs(more), 'frame')}.")
    same = f"The logs agree in all {counted(len(pairing.steps()), 'frame')} that both have."
    return Paired(pairing, None, " ".join([same, *notes]))


def _tables(one: Film, other: Film, lead: int) -> Iterator[bytes]:
    """Characters mean the same in both; or else each means the one that it first lies on."""
    same = {glyph: one.alphabet.glyph(label) for glyph, label in other.alphabet.labels.items()}
    yield _table(same)
    if lead >= len(other.reel) or -lead >= len(one.reel):
        return
    ours, theirs = one.reel[max(0, -lead)], other.reel[max(0, lead)]
    if ours.rect == theirs.rect:
        pairs = dict(zip(theirs.cells.decode(), ours.cells.decode(), strict=True))
        if len(set(pairs.values())) == len(pairs) and pairs.get(EMPTY, EMPTY) == EMPTY:
            yield _table(same | pairs)


def _table(glyphs: dict[str, str]) -> bytes:
    return bytes.maketrans("".join(glyphs).encode(), "".join(glyphs.values()).encode())
