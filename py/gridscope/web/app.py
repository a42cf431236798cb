"""Puts the page together. The parts stay alive through the listeners they register."""

from functools import cache
from typing import TYPE_CHECKING

from js import window

from .board.board import Board
from .board.editing import Editing
from .board.exporting import Exporting
from .board.gestures import Gestures
from .board.shortcuts import Shortcuts
from .browser.jobs import spawn
from .browser.late_code import offer_bug_finding, with_all_code
from .browser.tabs import connect_tabs
from .panels.answers import Answers
from .panels.charts import Charts
from .panels.gallery import Gallery
from .panels.puzzle_choice import PuzzleChoice
from .panels.recent_list import RecentList
from .panels.settling import Settling
from .panels.sharing import Sharing
from .panels.source import Source
from .panels.story import Story
from .panels.transport import Transport
from .state.address import Address
from .state.player import Player
from .state.selection import Selection
from .state.session import Session

if TYPE_CHECKING:
    from .films import Screen


def start() -> None:
    session = Session()

    @cache
    def screen() -> "Screen":
        from .films import Screen

        return Screen(session, board)

    async def late_screen() -> "Screen":
        async def load() -> "Screen":
            return screen()

        return await with_all_code(load)

    address = Address(session, late_screen)
    Answers(session)
    source = Source(session, late_screen)
    PuzzleChoice(session)
    Gallery(session)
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

    def open_bug_finding() -> None:
        from .bugs import start_panels

        start_panels(session, player, board, screen())

    if not source.take_early_input(address.recall):
        address.follow()
    window.gridscope.ready()
    spawn(offer_bug_finding(open_bug_finding))
