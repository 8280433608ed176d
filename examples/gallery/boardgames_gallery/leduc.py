"""Leduc poker: one secret card each, one shared card, and two rounds of betting."""

from typing import Literal

import attrs

import boardgames_core as bg
from boardgames_core.errors import check_int

Bet = Literal["fold", "call", "raise"]
CARDS = tuple(map(bg.Card.parse, ("Jh", "Js", "Qh", "Qs", "Kh", "Ks")))


@attrs.frozen(kw_only=True)
class LeducState(bg.State):
    """The cards, each seat's chips in the pot, and the bets of each round that has begun."""

    opener: int = attrs.field(metadata={"seats": True, "shown": False})
    cards: bg.Piles[bg.Card]
    stakes: bg.PerSeat[int] = attrs.field(metadata={"label": "in the pot"})
    bets: tuple[tuple[Bet, ...], ...] = attrs.field(default=((),), metadata={"length": (3, 4)})

    def with_bet(self, bet: Bet, stake: int) -> "LeducState":
        """Return the state after a bet that brings the seat's chips in the pot to a stake."""
        bets = (*self.bets[:-1], (*self.bets[-1], bet))
        return self._replace(bets=bets, stakes=self.stakes.with_value(self.seat, stake))


@attrs.frozen(kw_only=True)
class Leduc(bg.RuleSheet[LeducState]):
    """Bet on one secret card and one shared card. A pair wins, or else the higher card.

    There is a round of bets before the shared card is turned up, and one after it. Call to match
    the other stake, raise to add to it, or fold to give up what you have in the pot.

    The deck has two each of jack, queen and king. A round has two raises at most, of 2 chips in the
    first round and 4 in the second. Your score is the chips that you win or lose.
    """

    name = "leduc"
    deal = bg.Deal[LeducState]("cards", CARDS)

    def _player_counts(self) -> tuple[int]:
        return (2,)

    def _initial_state(self, first: int) -> LeducState:
        cards, antes = bg.Piles(CARDS, hands=2, face_up=["board"]), bg.PerSeat([1, 1])
        state = LeducState(rules=self, seat=first, opener=first, cards=cards, stakes=antes)
        return state.then(self.deal.to(first, 1 - first))

    def _turn(self, state: LeducState) -> LeducState:
        state = state.then(self.fold | self.call | self.raise_)
        return state.then(self.deal.to("board")) if state.bets[1:] == ((),) else state

    @bg.move(
        "fold",
        why_not=lambda state: "raise" not in state.bets[-1] and "calling costs nothing",
        says="{seat} folds.",
        you="You fold.",
    )
    def fold(self, state: LeducState, seat: int) -> LeducState:
        return state.with_bet("fold", state.stakes[seat])

    @bg.move("call", says="{seat} calls.", you="You call.")
    def call(self, state: LeducState, seat: int) -> LeducState:
        state = state.with_bet("call", max(state.stakes))
        if len(state.bets[-1]) == 1:  # the other seat has yet to bet in this round
            return state
        cards = state.cards.show(0).show(1) if len(state.bets) == 2 else state.cards
        return state._replace(cards=cards, bets=(*state.bets, ())).with_next_seat(state.opener)

    @bg.move(
        "raise",
        why_not=lambda state: state.bets[-1].count("raise") == 2 and "two raises are the limit",
        says="{seat} raises.",
        you="You raise.",
    )
    def raise_(self, state: LeducState, seat: int) -> LeducState:
        chips = check_int("raise_size", self.raise_size(state), 1)
        return state.with_bet("raise", max(state.stakes) + chips)

    @bg.hook
    def raise_size(self, state: LeducState) -> int:
        """Return the chips that a raise adds."""
        return 2 * len(state.bets)

    def _ending(self, state: LeducState) -> str | None:
        return "showdown" if len(state.bets) == 3 else "fold" if "fold" in state.bets[-1] else None

    def _outcome(self, state: LeducState) -> bg.Outcome | None:
        return self.standings(state, reason) if (reason := self._ending(state)) else None

    def how_to_play(self) -> bg.Help:
        showdown = "The cards are shown. A pair wins, or else the higher card."
        return bg.Help(endings={"showdown": showdown, "fold": "Whoever folds gives up the pot."})

    def _scores(self, state: LeducState) -> tuple[int, int]:
        return self.evaluate(state) if self._ending(state) else (0, 0)

    def evaluate(self, state: LeducState) -> tuple[int, int]:
        """Return the chips that each seat would win or lose if the hand ended here."""
        board, *hands = ([card.rank for card in state.cards[n]] for n in ("board", 0, 1))
        one, other = ((hand == board, hand) for hand in hands)
        lead = (one > other) - (one < other)
        if "fold" in state.bets[-1]:
            lead = 1 if state.stakes[0] > state.stakes[1] else -1
        return lead * min(state.stakes), -lead * min(state.stakes)


@attrs.frozen(kw_only=True)
class BigBets(bg.HouseRule[LeducState]):
    """A raise is as large as the pot."""

    name = "big-bets"

    @bg.changes(Leduc.raise_size)
    def the_pot(self, usual: int, state: LeducState) -> int:
        return 2 * max(state.stakes)
