"""Find my bug: three ways in, each with a panel of its own."""

from ..board import Board
from ..player import Player
from ..session import Session
from .by_answer import ByAnswer
from .by_code import ByCode
from .by_log import ByLog
from .evidence import Evidence


def start_clinic(session: Session, player: Player, board: Board) -> None:
    evidence = Evidence(session, player, board)
    ByCode(session, evidence)
    ByAnswer(session, evidence)
    ByLog(session, evidence)
