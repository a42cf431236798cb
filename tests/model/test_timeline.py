import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridscope.model.tasks import finish
from gridscope.model.timeline import Cursor, Timeline
from tests.support import inputs, strategies
from tests.support.solving import solving


@given(strategies.fields() | strategies.warehouses(), st.randoms(), st.sampled_from([500, 10**7]))
def test_seeking_in_any_order_equals_plain_replay(text, random, budget):
    solved = finish(solving(text))
    engine, frames = solved.puzzle.engine(solved.setup(2)), []
    for step in range(solved.outcomes[2].last_step + 1):
        while engine.step < step:
            engine.advance(step)
        frames.append(engine.frame())
    cursor = Cursor(Timeline(solved.puzzle, solved.setup(2), solved.outcomes[2], budget))
    for step in random.choices(range(len(frames)), k=25):
        assert finish(cursor.frame(step)) == frames[step]


def test_snapshots_keep_to_their_budget():
    solved = finish(solving(inputs.LARGER))
    timeline = Timeline(solved.puzzle, solved.setup(1), solved.outcomes[1], budget=2000)
    finish(timeline.record())
    assert 1000 <= sum(engine.size() for engine in timeline._snapshots) <= 2000


@pytest.mark.parametrize("step", [-1, 16])
def test_a_step_outside_the_run(step):
    with pytest.raises(IndexError, match="0 to 15"):
        finish(Cursor(finish(solving(inputs.SMALL)).timeline(1)).frame(step))
