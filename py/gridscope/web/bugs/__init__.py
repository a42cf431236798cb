"""Find my bug: three ways in, each with a panel of its own."""

from ..board.board import Board
from ..films import Screen
from ..state.player import Player
from ..state.session import Session
from .by_answer import ByAnswer
from .by_code import ByCode
from .by_log import ByLog
from .findings import Findings


def start_panels(session: Session, player: Player, board: Board, screen: Screen) -> None:
    findings = Findings(session, player, board)
    ByCode(session, findings, screen)
    ByAnswer(session, findings)
    ByLog(session, findings, screen)
