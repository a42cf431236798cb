"""What one run shows when it is read by a lead: a wrong step, or how far it is right."""

from math import inf

from ...model.tasks import Task
from ..difference import Difference
from ..program.trials import Trial
from . import account
from .account import Account
from .following import Followed, Follower, Wrong
from .layers import Layer, RightLayers, TheirLayer
from .lead import Lead
from .placing import BEYOND_CHANCE, laid_anew, turned_anew
from .their_board import TheirBoard, their_board
from .trace import Loop, Take, Turn


class Judge:
    def __init__(self, part: int) -> None:
        self._part = part
        self.trusted_until = inf  # the last step that a right run has right
        self.ends_with_another_part = False  # whether the loop of a right run stops there

    def account(self, lead: Lead, trial: Trial, loop: Loop) -> Task[Account | None]:
        right = RightLayers(trial.solved, self._part, keeps=False)
        start, take = lead.start.step(trial.solved), lead.take_in(loop)
        if not (loop.passes or start) and right.last_step and lead.changes >= BEYOND_CHANCE:
            return Account(trial, self._part, account.never_turns(loop), TheirBoard(0))
        if not take or start > right.last_step:
            return None
        layers = yield from laid_anew(lead.layers, take, right, start)
        if not lead.is_proven:
            layers = yield from turned_anew(layers, take, right, start)
        lead = lead._replace(layers=layers)
        follower = Follower(take, layers, right, lead.pace)
        followed = yield from follower.follow(start, loop.leaves_early)
        reach, wrong = followed.reach, followed.wrong
        if wrong and wrong.turn < 0 and not set(lead.variables) <= set(loop.variables()):
            return None  # A variable could not be read this time, which is no fault of theirs.
        is_whole = bool(take.turns) and take.turns[-1].is_exit
        is_whole = is_whole and not (
            right.ends_another_part(reach) or _is_broken_up(lead, loop, trial)
        )
        look = take.turns[wrong.turn] if wrong and wrong.turn >= 0 else None
        stalls = is_whole and _stalls(lead, loop, take, right)
        gives_up = look and look is take.turns[-1] and look.breaks_off and not look.changes
        if stalls and 0 < followed.due <= right.last_step:
            reach, wrong = followed.due - 1, Wrong(followed.due, len(take.turns) - 1)
        elif gives_up and not (stalls or (yield from right.ends_idle())):
            wrong = None  # It has left before a step, as on finding that states repeat.
        elif wrong and (yield from self._is_unreadable(lead, loop, take, right, followed)):
            wrong, is_whole = None, False
        if not wrong or (lead.differs_at_end and wrong.step >= right.last_step > start):
            words = yield from account.all_right(lead, loop, right, reach, is_whole, bool(wrong))
            return Account(trial, self._part, words, TheirBoard(reach))
        board = yield from their_board(lead, take, right, wrong, reach)
        expected = yield from right.cursor.frame(board.first_wrong)
        difference = Difference.between(board.first_wrong, expected, board.reel[0])
        turn = [take.first, *(turn.number for turn in take.turns)][wrong.turn]
        if wrong.turn > 0 and take.turns[wrong.turn - 1].is_exit:
            turn += 1  # The loop was entered again in between.
        words = account.goes_wrong(lead, loop, right, reach, difference)
        return Account(
            trial, self._part, words, board, difference, turn if wrong.turn >= 0 else None
        )

    def _is_unreadable(
        self, lead: Lead, loop: Loop, take: Take, right: RightLayers, followed: Followed
    ) -> Task[bool]:
        """Whether a right run of this program would seem to go wrong there too."""
        wrong = followed.wrong
        assert wrong
        if self.ends_with_another_part and right.ends_another_part(followed.reach):
            return True
        if wrong.step > self.trusted_until:
            return True
        if wrong.turn < 0:
            return False
        look = take.turns[wrong.turn]
        if look.is_exit and (yield from _is_finished_later(lead, loop, take, right, wrong)):
            return True
        if right.is_tower and (yield from _drops_rows(lead.layers[0], take, right, wrong)):
            return True
        return _moves_its_origin(lead, look)


def _is_broken_up(lead: Lead, loop: Loop, trial: Trial) -> bool:
    """Whether its state often changes between passes, as when a tower's old rows are dropped."""
    outcomes = trial.solved.outcomes.values()
    is_often = lead._replace(take=lead.take + 2 * len(outcomes)).take_in(loop) is not None
    return is_often and not any(each.found for each in outcomes)


def _stalls(lead: Lead, loop: Loop, take: Take, right: RightLayers) -> bool:
    """Whether a walker, with a pass for each stretch, spends its last turn on the spot."""
    is_walk = right.puzzle.look.hero and lead.pace.is_steady and len(loop.passes) > 1
    is_unbroken = len(list(lead.start.takes(loop, lead.variables))) <= len(right.puzzle.parts)
    return bool(is_walk) and is_unbroken and not (take.turns[-1].changes or loop.is_cut_short)


def _is_finished_later(
    lead: Lead, loop: Loop, take: Take, right: RightLayers, wrong: Wrong
) -> Task[bool]:
    """Whether the step is right by the time that the loop is entered again."""
    if not (later := lead._replace(take=lead.take + 1).take_in(loop)):
        return False
    if later.start == take.start:
        return False  # That is another run, and ours may have come back to its start.
    follower = Follower(later._replace(turns=[]), lead.layers, right, lead.pace)
    return not (yield from follower.follow(wrong.step, False)).wrong


def _moves_its_origin(lead: Lead, look: Turn) -> bool:
    """Fixed pieces seem to move when a grid is widened on the left."""
    fixed = (layer for layer in lead.layers if layer.role == "fixed")
    return any(
        look.changes.get(layer.variable, [])[2::3].count(layer.label) >= BEYOND_CHANCE
        for layer in fixed
    )


def _drops_rows(layer: Layer, take: Take, right: RightLayers, wrong: Wrong) -> Task[bool]:
    """A right program may forget the rows of a tower that no rock can reach."""
    theirs = TheirLayer(layer, take, right)
    for turn in take.turns[: wrong.turn + 1]:
        theirs.take(turn)
    labels = take.turns[wrong.turn].changes.get(layer.variable, [])[2::3]
    ours = yield from right.cells(layer.glyphs, min(wrong.step, right.last_step))
    return None in labels and len(theirs.cells) < len(ours)
