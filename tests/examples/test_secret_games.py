"""Games whose view and sampled state the engine derives from their piles."""

from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.primitives import FrozenMap, Piles
from boardgames_core.testing import check_ruleset
from high_card import HighCard
from sealed_bids import Auction, SealedBids


def played(*moves, **options):
    game = bg.Game(SealedBids(**options), manual_chance=True)
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize("rules", [HighCard(players=3), SealedBids(players=3)], ids=str)
def test_the_tutorials_games_pass_the_kit(rules):
    check_ruleset(rules, games=1)


def test_a_later_seat_learns_nothing_of_an_earlier_seats_choice():
    def shown(game):
        return game.view(1), game.log(1), game.text(1), game.legal_actions()

    one, other = (played("prize 4", f"bid {value}") for value in (1, 5))
    assert shown(one) == shown(other)
    assert one.view(0) != other.view(0)


def test_the_one_highest_bid_takes_the_prize():
    assert played("prize 4", "bid 2", "bid 3", "prize 5", "bid 1", "bid 1").state.points == (0, 4)


def test_a_sample_gives_each_seat_its_own_cards_with_any_of_them_as_its_bid():
    game, rng = played("prize 4", "bid 1", "bid 1", players=3), Random(1)
    samples = [game.rules.sample_state(game.view(2), rng).cards for _ in range(40)]
    assert {cards[0] + cards["bid 0"] for cards in samples} == {bg.Bag(range(1, 6))}
    assert {max(cards["bid 1"]) for cards in samples} == {1, 2, 3, 4, 5}


def test_a_game_with_piles_is_not_taken_for_one_without_secrets():
    view = played().view(0)
    assert isinstance(view, bg.MaskedView)
    assert not isinstance(view, bg.OpenView)


@attrs.frozen
class Player:
    cards: Piles[int]


@pytest.mark.parametrize("wrap", [lambda piles: (1, (piles,)), Player, lambda p: FrozenMap({1: p})])
def test_piles_that_the_engine_would_not_mask_are_refused(wrap):
    rules = SealedBids()
    state = Auction(rules=rules, cards=Piles([1]), points=wrap(Piles([1, 2])))
    with pytest.raises(bg.OptionError, match=r"Auction\.points would be shown to everyone"):
        rules.view(state, 0)
