"""Puts the page together. The parts stay alive through the listeners they register."""

from functools import cache

from js import window

from . import dom
from .answers import Answers
from .board import Board
from .charts import Charts
from .editing import Editing
from .exporting import Exporting
from .gestures import Gestures
from .player import Player
from .session import Session
from .settling import Settling
from .sharing import Sharing
from .shortcuts import Shortcuts
from .source import Source
from .story import Story
from .tabs import connect_tabs
from .transport import Transport


def start() -> None:
    session = Session()
    Answers(session)
    source = Source(session)
    player = Player(session)
    board = Board(session, player)
    gestures = Gestures(session, player, board)
    Transport(session, player)
    Story(session, player, board)
    Settling(session, player, board)
    Charts(session, player)
    Exporting(session, player, board)
    Shortcuts(board, gestures, Editing(session, player, board, gestures))
    sharing = Sharing(session, player)
    connect_tabs()

    @cache
    def open_clinic() -> None:
        from .clinic import start_clinic  # Most visits never need it.

        start_clinic(session, player, board)

    dom.listen("check-panel", "tabshown", lambda _: open_clinic())

    if not (source.take_early_input() or sharing.open_link()):
        source.resume()
    window.gridscope.ready()
