"""Puts the page together. The parts stay alive through the listeners they register."""

from js import window

from .address import Address
from .answers import Answers
from .board import Board
from .charts import Charts
from .editing import Editing
from .exporting import Exporting
from .gestures import Gestures
from .jobs import spawn
from .late_code import offer_bug_finding
from .player import Player
from .recent_list import RecentList
from .selection import Selection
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
    address = Address(session)
    Answers(session)
    source = Source(session)
    RecentList(session)
    player = Player(session)
    selection = Selection(session, player)
    board = Board(session, player, selection)
    gestures = Gestures(session, player, board, selection)
    Transport(session, player, board)
    Story(session, player, board, selection)
    Settling(session, player, board)
    Charts(session, player)
    Exporting(session, player, board)
    Shortcuts(selection, gestures, Editing(session, player, board, gestures))
    Sharing(session, player)
    connect_tabs()

    def open_clinic() -> None:
        from .clinic import start_clinic

        start_clinic(session, player, board)

    if not source.take_early_input():
        address.follow()
    window.gridscope.ready()
    spawn(offer_bug_finding(open_clinic))
