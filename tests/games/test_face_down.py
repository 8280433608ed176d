"""Tiles that a house rule keeps in piles beside Indigo's board."""

from random import Random

import pytest

import boardgames_core as bg
from tests.support.indigo import position

CURVES, STRAIGHTS, MIXED = map(bg.PathTile.parse, ("01-23-45", "03-14-25", "02-14-35"))


def with_spare(spare, in_bag, seen_by=()):
    state = position("02-14-35").with_bag(bg.Bag([in_bag, MIXED]))
    return state.with_piles(state.piles.with_pile("spare").put(spare, "spare", seen_by=seen_by))


def outputs(state, seat):
    view = state.rules.view(state, seat)
    small = state.rules.draw_compact_text(view, str)
    return view, repr(view), str(view), small, view._repr_svg_(), bg.to_json(view)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_face_down_tile_cannot_be_worked_out_except_by_a_seat_that_saw_it(seat):
    one, other = with_spare(CURVES, STRAIGHTS, 1), with_spare(STRAIGHTS, CURVES, 1)
    for mine, theirs in zip(outputs(one, seat), outputs(other, seat), strict=True):
        assert (mine == theirs) == (seat != 1)


def test_a_face_down_tile_is_unseen_but_not_in_the_bag():
    state = with_spare(CURVES, STRAIGHTS)
    view = state.rules.view(state, 0)
    assert (view.bag_size, view.unseen) == (2, bg.Bag([CURVES, STRAIGHTS, STRAIGHTS, MIXED]))
    assert "Pile spare: 1 hidden." in str(view)
    assert "Pile deck" not in str(view)


def test_a_sampled_state_deals_the_face_down_tile_from_the_same_tiles_as_the_hands():
    state, rng = with_spare(CURVES, STRAIGHTS), Random(1)
    view = state.rules.view(state, 0)
    samples = [state.rules.sample_state(view, rng) for _ in range(40)]
    assert {tile for each in samples for tile in each.piles["spare"]} == {CURVES, STRAIGHTS, MIXED}
    for sample in samples:
        assert sample.bag.plus(*sample.hands[1]) + sample.piles["spare"] == view.unseen
        assert state.rules.view(sample, 0) == view


def test_a_game_without_piles_has_empty_ones_and_no_key_for_them():
    state = position("02-14-35")
    view = state.rules.view(state, 0)
    assert (state.piles.size("deck"), view.piles.size("deck")) == (0, 0)
    assert "piles" not in bg.to_json(view)


def test_a_pile_holds_shapes_alone():
    with pytest.raises(bg.OptionError, match=r"tile\.shape"):
        with_spare(MIXED.rotated(), CURVES)
    with pytest.raises(bg.OptionError, match="six sides"):
        with_spare("02-14-35", CURVES)


def test_a_pile_that_the_start_lacks_is_refused_by_the_encoding_and_never_dropped():
    state = with_spare(CURVES, STRAIGHTS)
    with pytest.raises(bg.HouseRuleError, match="piles in setup"):
        state.rules.encode(state.rules.view(state, 0))
