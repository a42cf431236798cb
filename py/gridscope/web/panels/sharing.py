"""The panel with a link to the input, part and step on show."""

from js import location

from ...keeping import links
from ...model.problem import Problem
from ..browser import dom
from ..state.player import Player
from ..state.session import Session

_LONGEST_IN_CHAT, _LONGEST_IN_FIREFOX = 2000, 1_048_576  # characters


class Sharing:
    def __init__(self, session: Session, player: Player) -> None:
        self._session, self._player = session, player
        self._data = ""  # the packed input, while the panel is open
        dom.on_click("share", self._open)
        dom.on_click("copy-link", lambda: dom.copy_text(dom.by_id("share-link").value))
        dom.on_click("close-share", self._close)
        session.outdated.connect(self._close)
        session.run_changed.connect(self._enable)
        player.stepped.connect(self._update)

    def _enable(self) -> None:
        dom.by_id("share").disabled = not self._session.solved or bool(self._session.film)
        dom.by_id("export").disabled = not self._session.on_board

    def _open(self) -> None:
        self._player.pause()  # A link is to one step.
        self._data = links.pack(self._session.inputs.shown.text)
        dom.show("share-panel", True)
        self._update()
        dom.by_id("share-link").focus()
        dom.by_id("share-link").select()

    def _close(self) -> None:
        self._data = ""
        dom.show("share-panel", False)

    def _update(self) -> None:
        solved, part, step = self._session.solved, self._session.part, self._player.step
        if not self._data:
            return
        if not solved or self._session.film or self._player.playing:
            self._close()
            return
        problem = Problem(solved.puzzle.id, "", solved.params)
        link = links.Link(problem, part, step, solved.setup(part).option)
        try:
            address = f"{location.href.partition('#')[0]}#{links.fragment(link, self._data)}"
        except links.LinkError as error:
            self._close()
            dom.toast(str(error))
            return
        dom.by_id("share-link").value = address
        dom.write(
            "link-holds",
            f"This link holds the whole text of {self._session.inputs.shown.title}, and opens it "
            f"at part {part}, {solved.puzzle.step_name} {step:,}. It holds none of your code.",
        )
        dom.write("long-link", _length_warning(len(address)))


def _length_warning(length: int) -> str:
    if length > _LONGEST_IN_FIREFOX:
        limit = f"Firefox, which opens {_LONGEST_IN_FIREFOX:,} at most. Send the input's file"
    elif length > _LONGEST_IN_CHAT:
        limit = f"chat that takes {_LONGEST_IN_CHAT:,} at most. Send it by mail or in a file"
    else:
        return ""
    return f"At {length:,} characters it is too long for {limit}."
