from gridscope.checking.cases import case
from gridscope.checking.shrinking import Shrinking
from gridscope.model.tasks import finish
from gridscope.puzzles import ENTRIES
from gridscope.puzzles.carts import loose_ends

CARTS = ENTRIES["2018-13"].load()


def test_each_loop_can_be_taken_out_and_leaves_closed_tracks():
    plan = finish(case(CARTS, CARTS.examples[0].make())).given
    smaller = list(CARTS.shape.shrinkers()[0](plan, 1))
    assert sorted(each.text().count("+") for each in smaller) == [0, 2, 2]
    assert not any(map(loose_ends, smaller))


def test_idle_loops_and_carts_are_cut_from_a_failing_input():
    def fails(solved):
        """Only an input with this many crossings, which no tiny probe has."""
        yield from ()
        return solved.text().count("+") >= 12

    tangle = finish(case(CARTS, CARTS.generated(1, 40)))
    shrinking = Shrinking(tangle, 1, [1], fails)
    finish(shrinking.steps())
    text = shrinking.smallest.text()
    assert tangle.text().count("+") > 30
    assert (text.count("+") < 16, sum(map(text.count, "^v<>"))) == (True, 3)
