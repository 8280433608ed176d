import copy
import enum
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import Bag, OptionError, UnknownNameError, to_json
from boardgames_core.primitives import FrozenMap
from tests.support.playing import python

Suit = enum.Enum("Suit", "SPADE HEART")
Card = attrs.make_class("Card", ["suit", "rank"], frozen=True)
KEYS = st.recursive(
    st.none() | st.integers(-3, 12) | st.text("ab", max_size=2) | st.sampled_from(Suit),
    lambda inner: (
        st.tuples(inner, inner)
        | st.frozensets(inner, max_size=2)
        | st.builds(Card, inner, inner)
        | st.builds(lambda key: FrozenMap({key: 1}), inner)
    ),
    max_leaves=4,
)


@given(st.lists(st.tuples(st.sampled_from("+|-?"), KEYS, st.integers(0, 3))))
def test_changes_give_what_a_dict_gives_and_leave_no_trace_in_the_order(changes):
    frozen, plain = FrozenMap(), {}
    for change, key, value in changes:
        before, was = frozen, dict(plain)
        if change in "+|":
            frozen = frozen.with_item(key, value) if change == "+" else frozen | {key: value}
            plain[key] = value
        elif change == "-" and plain:
            frozen = frozen.without(plain.popitem()[0])
        else:
            list(frozen), hash(frozen)
        assert (before, frozen, frozen.get(key)) == (was, plain, plain.get(key))
    twin = FrozenMap(reversed(plain.items()))
    assert (list(frozen.items()), hash(frozen)) == (list(twin.items()), hash(twin))


def test_the_order_is_the_same_in_every_process():
    script = """if True:
        from boardgames_core.primitives import FrozenMap
        keys = {frozenset("ab"), frozenset("ca"), ("b", 2), ("b", 10), "z", "y", 10, 2, None}
        print([sorted(k) if type(k) is frozenset else k for k in FrozenMap(dict.fromkeys(keys))])
    """
    assert {python("-c", script, PYTHONHASHSEED=seed).stdout for seed in "12"} == {
        "[2, 10, None, ['a', 'b'], ['a', 'c'], 'y', 'z', ('b', 2), ('b', 10)]\n"
    }


def test_it_is_copied_pickled_and_written_whole():
    given = {"b": Bag("xy"), "a": (1, 2)}
    frozen = FrozenMap(given)
    given.clear()
    assert pickle.loads(pickle.dumps(frozen)) == copy.deepcopy(frozen) == frozen
    assert to_json(frozen) == {"a": [1, 2], "b": ["x", "y"]}
    with pytest.raises(TypeError):
        frozen["a"] = 3


@pytest.mark.parametrize(
    "build",
    [
        lambda: FrozenMap({"a": []}),
        lambda: FrozenMap([([], 1)]),
        lambda: FrozenMap("abc"),
        lambda: FrozenMap().with_item("a", {}),
        lambda: FrozenMap() | {"a": set()},
    ],
)
def test_what_can_change_is_refused(build):
    with pytest.raises(OptionError, match="cannot change"):
        build()


def test_taking_out_a_key_that_is_not_there_names_it():
    with pytest.raises(UnknownNameError, match="unknown key 'e5'"):
        FrozenMap({"e4": 1}).without("e5")
