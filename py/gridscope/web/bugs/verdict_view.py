"""A verdict in the page, and the menus in which the user says which numbers are the answers."""

from collections.abc import Callable
from functools import partial

from js import Option

from ...checking.program.picking import Choice, Place
from ...checking.program.trials import Trial
from ...checking.program.verdict import Block, Verdict
from ...checking.tracing.account import Account
from ..browser import dom
from ..browser.dom import Js
from .findings import Findings, verbatim

PANEL = "verdict"

_AUTOMATIC, _ABSENT = "auto", "none"


class VerdictView:
    def __init__(
        self,
        findings: Findings,
        on_pick: Callable[[], object],
        on_rerun: Callable[[Trial], object],
        on_show: Callable[[Account], object],
    ) -> None:
        self.chosen: dict[int, Choice] = {}  # It holds for later checks of the puzzle too.
        self._findings, self._on_pick, self._on_show = findings, on_pick, on_show
        self._puzzle_id = ""
        self._places: list[Place] = []
        self._panel = dom.by_id(PANEL)
        self._failing_input = dom.by_id("counterexample")
        self._case: Trial | None = None
        dom.listen("picks", "change", self._pick)
        dom.on_click("rerun", lambda: self._case and on_rerun(self._case))

    def clear(self) -> None:
        self._findings.clear(PANEL)
        for name in ("data-verdict", "data-tone", "data-outdated"):
            self._panel.removeAttribute(name)
        self._failing_input.textContent = ""
        dom.by_id("verdict-spares").append(self._failing_input)
        dom.write("picks", "")
        dom.show("rerun", False)
        dom.show("follow-own", False)

    def mark_outdated(self) -> None:
        if self._panel.hasAttribute("data-tone"):
            self._panel.dataset.outdated = ""

    def turn_to(self, puzzle_id: str) -> None:
        if puzzle_id != self._puzzle_id:
            self._puzzle_id, self.chosen = puzzle_id, {}

    def show(self, result: Verdict, stands: bool, is_whole: bool) -> None:
        self.clear()
        parts = [
            dom.make(
                "li", dom.make("b", f"Part {part}: {status}."), f" {reason}", data_status=status
            )
            for part, status, reason in result.parts
        ]
        heading = [dom.make("h3", result.headline), dom.make("p", result.subject, class_="hint")]
        blocks = [element for block in result.blocks for element in self._elements(block)]
        dom.fill(PANEL, [*heading, dom.make("ul", *parts, class_="parts"), *blocks])
        all_right = is_whole and all(part.status == "right" for part in result.parts)
        open_question = result.kind in ("right", "unclear") or not result.faulty_part
        self._panel.dataset.tone = "right" if all_right else "open" if open_question else "wrong"
        self._case = result.counterexample
        dom.show("rerun", self._case)
        self._offer_picks(result)
        if stands:
            self._panel.dataset.verdict = result.kind
        dom.by_id("findings").scrollTo(0, 0)
        dom.bring_into_view(PANEL)

    def show_last_run(self) -> None:
        """That of the user's own input, which comes after all about the small one."""
        if runs := list(self._panel.querySelectorAll(".traced")):
            runs[-1].scrollIntoView(dom.plain({"block": "center"}))

    def _elements(self, block: Block) -> list[Js]:
        if block.account and block.account.board:
            return self._traced_run(block.text, block.account)
        if not block.is_input:
            return [dom.make("p", block.text), *[verbatim(block.verbatim)] * bool(block.verbatim)]
        self._failing_input.textContent = block.verbatim
        copy = self._findings.button(PANEL, "Copy", partial(dom.copy_text, block.verbatim))
        return [dom.make("div", dom.make("p", block.text), copy, class_="row"), self._failing_input]

    def _traced_run(self, words: str, account: Account) -> list[Js]:
        show = partial(self._on_show, account), self._findings.bring_board_into_view
        button = self._findings.button(PANEL, "Show both runs", *show)
        elements = [dom.make("p", words, class_="traced"), button]
        if account.look:
            rows = [
                dom.make("div", dom.make("dt", name), dom.make("dd", value))
                for name, value in account.look.variables.items()
            ]
            summary = dom.make("summary", "Its variables at the start of that turn")
            variables = dom.make("dl", *rows, class_="variables", translate="no")
            elements.append(dom.make("details", summary, variables))
        return elements

    def _offer_picks(self, result: Verdict) -> None:
        if not result.choices:
            return
        chosen_places = [choice for choice in self.chosen.values() if isinstance(choice, Place)]
        self._places = list(dict.fromkeys([*result.choices, *chosen_places]))
        menus = []
        for part, _, _ in result.parts:
            menu = dom.make("select", name=part)
            menu.append(
                Option.new("find it for me", _AUTOMATIC), Option.new("not printed", _ABSENT)
            )
            for index, place in enumerate(self._places):
                number = result.choices.get(place)
                label = f"{number.value}, in “{number.line}”" if number else "as chosen before"
                menu.append(Option.new(label, index))
            choice = self.chosen.get(part, _AUTOMATIC)
            menu.value = (
                self._places.index(choice) if isinstance(choice, Place) else choice or _ABSENT
            )
            menus.append(dom.make("label", f"Part {part}", menu))
        question = "Choose the answers from what it printed in one run:"
        lead = question if result.unclear else f"Took the wrong numbers? {question}"
        dom.fill("picks", [dom.make("p", lead, class_="hint"), *menus])

    def _pick(self, event: Js) -> None:
        part, value = int(event.target.name), event.target.value
        self.chosen.pop(part, None)
        if value != _AUTOMATIC:
            self.chosen[part] = None if value == _ABSENT else self._places[int(value)]
        self._on_pick()
