"""Sealed Bids: a prize is turned up, all bid a card at once, and the one highest bid takes it."""

import attrs

import boardgames_core as bg
from boardgames_core.errors import check_int


@attrs.frozen(kw_only=True)
class Auction(bg.State):
    """The prizes to come and the one on offer, and each seat's cards, last bid and points."""

    prizes: bg.Bag[int]
    prize: int = 0
    hands: bg.PerSeat[bg.Bag[int]]
    bids: bg.PerSeat[int]
    points: bg.PerSeat[int]


@attrs.frozen(kw_only=True)
class SealedBids(bg.RuleSheet[Auction]):
    """Bid for each prize at the same time. Each card can be bid once."""

    name = "sealed-bids"
    cards: int = attrs.field(default=5, metadata={"help": "how many prizes and bids there are"})

    def _prepare(self) -> None:
        check_int("cards", self.cards, 1, 100)

    def _suit(self) -> bg.Bag[int]:
        return bg.Bag(range(1, self.cards + 1))

    def _initial_state(self, first: int) -> Auction:
        suit, zeros = self._suit(), bg.PerSeat([0] * self.players)
        hands = bg.PerSeat([suit] * self.players)
        return Auction(rules=self, seat=first, prizes=suit, hands=hands, bids=zeros, points=zeros)

    def _turn(self, state: Auction) -> Auction:
        everyone = ((state.seat + n) % self.players for n in range(self.players))
        state = state.then(self.turn_up, self.bid.by(*everyone), self.award)
        return state.with_next_seat(state.seat)  # at one keyboard, the order stays the same

    @bg.chance(
        "prize {card}", card=_suit, odds=lambda state: state.prizes, says="The prize is {card}."
    )
    def turn_up(self, state: Auction, card: int) -> Auction:
        """Turn up the next prize."""
        zeros = bg.PerSeat([0] * self.players)
        return attrs.evolve(state, prizes=state.prizes.without(card), prize=card, bids=zeros)

    @bg.move(
        "bid {card}",
        card=_suit,
        choices=lambda state, seat: state.hands[seat],
        places={"card": "hands"},
        says="{seat} bid {card}.",
        you="You bid {card}.",
    )
    def bid(self, state: Auction, seat: int, card: int) -> Auction:
        """Spend a card. This is carried out for each seat once all have chosen."""
        hands = state.hands.with_value(seat, state.hands[seat].without(card))
        return attrs.evolve(state, hands=hands, bids=state.bids.with_value(seat, card))

    @bg.automatic
    def award(self, state: Auction) -> Auction:
        """Give the prize to the highest bid. After a tie, nobody gets it."""
        prize, best = state.prize, max(state.bids)
        state = attrs.evolve(state, prize=0)
        if state.bids.count(best) > 1:
            return state.say("It is a tie, and the prize is lost.")
        winner = state.bids.index(best)
        state = attrs.evolve(state, points=state.points.plus(winner, prize))
        return state.say(
            "{seat} takes the {prize}.", you="You take the {prize}.", seat=winner, prize=prize
        )

    def _scores(self, state: Auction) -> bg.PerSeat[int]:
        return state.points

    def _outcome(self, state: Auction) -> bg.Outcome | None:
        return None if state.prizes or state.prize else self.standings(state, "sold-out")
