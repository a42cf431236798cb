"""Endings, on a made-up puzzle: a digit counts up, and a total grows by it."""

from dataclasses import replace

import pytest

from gridscope.model.endings import After, Found, Search, ThroughCycle, Until, attempt, outcome_of
from gridscope.model.grid import Frame
from gridscope.model.rules import Rules, Setup
from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor, Timeline
from gridscope.puzzles import ENTRIES

LEAD_IN, TURN = [0, 1, 2], [3, 4, 5, 6, 7, 8, 9]


class Counter(Rules):
    def start(self):
        self.digit = self.total = 0

    def step(self, why):
        self.digit = self.digit + 1 if self.digit < 9 else TURN[0]
        self.total += self.digit

    def frame(self):
        return Frame.of([str(self.digit)])

    def ending(self):
        return self.given(self)

    def answer(self):
        return self.total

    def measures(self):
        return {"total": self.total, "digit": self.digit}


def by_hand(step):
    turns, rest = divmod(max(0, step - 2), len(TURN))
    total = sum(LEAD_IN[: step + 1]) + turns * sum(TURN) + sum(TURN[:rest])
    return {"total": total, "digit": step if step < 3 else TURN[rest - 1]}


def played(ending):
    return finish(outcome_of(Counter(Setup(ending, {}, 1))))


@pytest.mark.parametrize("last", [0, 5, 10, 11, 17, 18, 24, 10**12, 10**12 + 3])
def test_any_step_of_a_run_through_a_cycle_can_be_reached(last):
    def ending(rules):
        return ThroughCycle(last, lambda: rules.digit, limit=100, gains=("total",))

    outcome = played(ending)
    assert (outcome.answer, outcome.last_step) == (by_hand(last)["total"], last)
    puzzle = replace(ENTRIES["2021-25"].load(), rules=Counter, reasons=())
    timeline = Timeline(puzzle, Setup(ending, {}, 1), outcome)
    assert (timeline.length < 20, timeline.unfolded(timeline.length)) == (True, last)
    for step in (last, last // 2, last // 3, max(0, last - 9), 0):
        moment = finish(Cursor(timeline).moment(step))
        assert moment.figures == moment.rules.measures() == by_hand(step)
        assert (moment.rules.steps, moment.after.text()) == (step, str(by_hand(step)["digit"]))


def test_a_run_that_never_ends_says_how_that_is_known():
    endless = played(lambda rules: Until(lambda: False, 999, "No end", lambda: rules.digit))
    assert (endless.answer, endless.trouble) == (None, "No end: step 14 repeats step 7.")
    capped = played(lambda rules: Until(lambda: False, 999, "No end"))
    assert (capped.last_step, capped.trouble) == (999, "No end within the limit of 999 steps.")
    assert "does not repeat" in played(lambda r: ThroughCycle(99, lambda: r.total, 50)).trouble


def test_a_search_is_answered_by_many_runs():
    def ending(rules):
        def least_to_pass_20():
            runs = {}
            for option in range(99):
                runs[option] = f"{(total := (yield from attempt(rules, option)).total)} in all"
                if total > 20:
                    return Found(option, runs, option)
            raise AssertionError

        return Search(least_to_pass_20) if rules.option is None else After(rules.option)

    outcome = played(ending)
    assert (outcome.answer, outcome.found.runs[3]) == (6, "6 in all")
