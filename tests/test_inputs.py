import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridscope.keeping.inputs import Inputs
from gridscope.keeping.recents import Input, Recents
from gridscope.reader.pasting import is_whole
from tests.support.inputs import ELVES, LARGER, SMALL, generate_elves

FROZEN_V2 = {
    "gridscope.input.1a2b": '{"version": 2, "text": "#.\\r\\n##", "origin": "opened", '
    '"name": "23.txt", "puzzle": "2015-18", "params": {"steps": 4}, "is_fixed": true, '
    '"time": 1798000000.5}'
}


class Store(dict):
    room = 10**9

    def names(self):
        return list(self)

    def load(self, key):
        return json.loads(self.get(key, "{}"))

    def save(self, key, record):
        text = json.dumps(record)
        fits = sum(map(len, (self | {key: text}).values())) <= self.room
        self.update({key: text} if fits else {})
        return fits

    def forget(self, key):
        self.pop(key, None)


def texts(store):
    return [item.text for item in Recents(store).newest_first()]


def test_a_version_2_record_opens():
    (item,) = Recents(Store(FROZEN_V2)).newest_first()
    assert (item.title, item.problem) == ("your file 23.txt", ("2015-18", "#.\r\n##", {"steps": 4}))


def test_the_puzzle_goes_with_an_edit_but_not_with_a_text_that_is_being_typed():
    store = Store()
    inputs = Inputs(Recents(store))
    inputs.edit("#", "typing")
    inputs.choose("2022-23", {}, for_good=False)
    inputs.edit(SMALL, "typing")
    assert inputs.shown.problem == ("", SMALL, {})
    inputs.bring(Input("p=1,1 v=1,1", "pasted"))
    inputs.choose("2024-14", {"width": 5})
    inputs.edit("#", "typing")
    assert Recents(store).newest_first()[0].problem == ("2024-14", "#", {"width": 5})


def test_version_1_stays_until_there_is_room_to_move_it():
    store = Store({"gridscope.input": json.dumps({"version": 1, "own": SMALL, "shown": ELVES})})
    before, store.room = dict(store), len(store["gridscope.input"])
    assert (texts(store), store) == ([ELVES, SMALL], before)
    store.room *= 9
    assert texts(store) == texts(store) == [ELVES, SMALL]
    assert "gridscope.input" not in store


ACTIONS = st.tuples(
    st.integers(0, 1),
    st.sampled_from(["paste", "sample", "edit", "paint", "undo", "recent"]),
    st.sampled_from([SMALL, LARGER, ELVES, "#", ""]),
)


@given(st.lists(ACTIONS, max_size=25))
def test_whatever_two_tabs_do_nothing_pasted_is_lost(actions):
    store, pasted = Store(), set()
    tabs = [Inputs(Recents(store)), Inputs(Recents(store))]
    for number, action, text in actions:
        tab = tabs[number]
        if action == "paste" and text:
            tab.bring(Input(text, "pasted"))
            pasted.add(text)
        elif action == "sample":
            tab.show(Input(text, "sample"))
        elif action in ("edit", "paint"):
            tab.edit(text, object(), 0 if action == "paint" else None)
            assert tab.shown.text == text
            assert not text or tab.shown.origin == "sample" or text in texts(store)
        elif action == "undo" and tab.can_undo:
            assert tab.undo().before.text == tab.shown.text
        elif action == "recent":
            tab.recents.refresh()
            tab.show(next(iter(tab.recents.newest_first()), tab.shown))
        kept = Recents(store).newest_first()
        assert {item.text for item in kept if item.origin == "pasted"} == pasted


def test_two_tabs_that_edit_one_draft_each_keep_their_own():
    store = Store()
    one = Inputs(Recents(store))
    one.edit("#", "typing")
    two = Inputs(Recents(store))
    two.show(one.shown)
    one.edit("##", "typing")
    two.edit("#.", "typing")
    assert sorted(texts(store)) == ["##", "#."]


def test_an_edit_on_the_board_spares_a_text_that_was_put_together_in_the_box():
    store = Store()
    inputs = Inputs(Recents(store))
    inputs.bring(Input(MAP, "pasted"))
    inputs.edit(LARGER, "typing")
    for moves in ("<", "<<"):
        inputs.edit(f"{MAP}\n\n{moves}", object(), step=0)
    assert texts(store) == [f"{MAP}\n\n<<", LARGER, MAP]
    for _ in range(2):
        inputs.undo()
    assert (inputs.shown.text, texts(store)) == (LARGER, [LARGER, MAP])


CROWD = generate_elves(70)
MAP, MOVES = LARGER.split("\n\n")


@pytest.mark.parametrize(
    ("pasted", "before", "selected", "after", "whole"),
    [
        ("anything", "", SMALL, "", True),
        (CROWD, CROWD, "", "", True),
        (CROWD, CROWD[:99], "", CROWD[99:], True),
        (ELVES, CROWD, "", "", True),
        (SMALL, LARGER, "", "", True),
        (CROWD[:-9], SMALL[:9], "", SMALL[9:], True),
        (CROWD[-710:], CROWD[:-710], "", "", False),
        (MOVES, MAP + "\n\n", "", "", False),
        (MAP, "", SMALL[:71], SMALL[71:], False),
        ("##", "#", "", "", False),
        ("hello\nthere", SMALL, "", "", False),
    ],
    ids=range(11),
)
def test_a_whole_input_is_told_from_a_piece(pasted, before, selected, after, whole):
    assert is_whole(pasted, before, selected, after) == whole
