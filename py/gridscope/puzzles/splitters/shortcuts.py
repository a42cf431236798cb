"""One pass serves both parts, and only the columns with a splitter change from row to row."""

from ...model.endings import Outcome
from ...model.grid import Frame
from ...model.problem import Params
from ...model.puzzle import Outcomes
from ...model.tasks import Progress, Task
from . import SOURCE, SPLITTER

_CELLS_PER_SLICE = 20_000


def outcomes(diagram: Frame, params: Params) -> Task[Outcomes]:
    rect, splitter, hits = diagram.rect, SPLITTER.encode(), 0
    top, source = next(diagram.find(SOURCE))
    rows, stride = diagram.rows()[top + 1 :], _CELLS_PER_SLICE // rect.width
    beams = [0] * (rect.width + 2)  # with a column beyond each edge
    beams[source + 1] = 1
    for done, row in enumerate(rows):
        if splitter in row:
            above, column = beams.copy(), 0
            for gap in row.split(splitter)[:-1]:
                column += len(gap) + 1
                if timelines := above[column]:
                    hits += 1
                    beams[column - 1] += timelines
                    beams[column] -= timelines
                    beams[column + 1] += timelines
        if not done % stride:
            yield Progress("Row", done, len(rows))
    steps = len(rows)
    return {1: Outcome(hits, steps, steps, rect), 2: Outcome(sum(beams), steps, steps, rect)}
