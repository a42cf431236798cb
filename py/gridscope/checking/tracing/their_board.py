"""A program's state as frames: the right run's, with the layers that were followed swapped in."""

from itertools import product

from ...model.grid import EMPTY, Cell, Frame, Rect
from ...model.reel import Reel
from ...model.tasks import Progress, Task
from .following import LONGEST_LEAP, Wrong
from .layers import Layer, RightLayers, TheirLayer
from .lead import Lead
from .trace import Take

_MOST_STEPS, _MOST_CELLS = 2000, 40_000_000  # that are kept after the first wrong step
_FARTHEST_STRAY = 20  # cells beyond the right frame, to which theirs is drawn


class TheirBoard:
    """Before its first wrong step it is the right board, so only the later steps are kept."""

    def __init__(self, last_right: int, stride: int = 1) -> None:
        self.first_wrong, self.reel, self._stride = last_right + 1, Reel(), stride

    def frame(self, step: int, right: Frame) -> Frame | None:
        """None where nothing is known."""
        if step < self.first_wrong:
            return right
        index = (step - self.first_wrong) // self._stride
        return self.reel[index] if index < len(self.reel) else None


def their_board(
    lead: Lead, take: Take, right: RightLayers, wrong: Wrong, last_right: int
) -> Task[TheirBoard]:
    theirs = [TheirLayer(layer, take, right) for layer in lead.layers]
    for turn, layer in product(take.turns[: wrong.turn + 1], theirs):
        layer.take(turn)
        yield Progress("Drawing its board", 0)
    first = (yield from _nearest(theirs, right, wrong.step)) if lead.pace.leaps else wrong.step
    board, start = TheirBoard(first - 1, lead.pace.stride), (yield from right.cursor.frame(0))
    # Where turns are not steps, its later states have no place on our timeline.
    later = take.turns[wrong.turn + 1 :][:_MOST_STEPS] if lead.pace.keeps_count else []
    steps = range(first, right.last_step + 1, lead.pace.stride)
    for index, step in enumerate(steps[: len(later) + 1]):
        for layer in theirs if index else ():
            layer.take(later[index - 1])
        board.reel.add((yield from _drawn(theirs, right, step, start)))
        if board.reel.cells > _MOST_CELLS:
            break
        yield Progress("Drawing its board, at step", step)
    return board


def _nearest(theirs: list[TheirLayer], right: RightLayers, start: int) -> Task[int]:
    distances = {}
    for step in range(start, min(start + LONGEST_LEAP, right.last_step) + 1):
        distances[step] = 0
        for layer in theirs:
            distances[step] += len(layer.cells ^ (yield from right.cells(layer.layer.glyphs, step)))
    return min(distances, key=distances.__getitem__)


def _drawn(theirs: list[TheirLayer], right: RightLayers, step: int, start: Frame) -> Task[Frame]:
    frame = yield from right.cursor.frame(step)
    followed = "".join(layer.layer.glyphs for layer in theirs)
    erased: dict[Cell, str] = {}
    added: dict[Cell, str] = {}
    view = frame.rect.grown(_FARTHEST_STRAY)
    # A layer of few glyphs says more about a cell than one of many, so it is drawn last.
    for layer in sorted(theirs, key=lambda each: -len(each.layer.glyphs)):
        cells = yield from layer.seen_at(step)
        ours = yield from right.cells(layer.layer.glyphs, step)
        lacking, extra = (right.in_view(each, step, view) for each in (ours - cells, cells - ours))
        for cell in lacking:
            if frame.at(cell) in layer.layer.glyphs:
                is_bare = right.is_tower or start.at(cell) in followed
                erased[cell] = EMPTY if is_bare else start.at(cell)
        if extra:
            added |= dict.fromkeys(extra, _usual_glyph(layer.layer, frame, lacking))
    reach = frame.rect.union(Rect.around(added)) if added else frame.rect
    return frame.cut(reach).painted((erased | added).items())


def _usual_glyph(layer: Layer, frame: Frame, lacking: list[Cell]) -> str:
    """A piece that is out of place is most likely the one that is lacking elsewhere."""
    glyphs = [glyph for glyph in map(frame.at, lacking) if glyph in layer.glyphs]
    return max(layer.glyphs, key=lambda glyph: (glyphs.count(glyph), frame.cells.count(ord(glyph))))
