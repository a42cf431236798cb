"""The first wrong frame in a log. What a puzzle's right logs agree on decides who judges it."""

from ..solved import Solved
from .judges import Judge
from .judges.any_order import AnyOrderJudge
from .judges.landmarks import LandmarkJudge
from .judges.steps import StepJudge
from .judges.towers import TowerJudge
from .judges.walks import WalkJudge


def judge_for(solved: Solved, part: int) -> Judge:
    printing = solved.puzzle.printing
    if printing.landmark:
        return LandmarkJudge(solved, part)
    if printing.pile:
        return TowerJudge(solved, part)
    if printing.trail:
        return WalkJudge(solved, part)
    return (AnyOrderJudge if printing.any_order else StepJudge)(solved, part)
