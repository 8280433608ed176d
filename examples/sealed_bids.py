"""Sealed Bids: a prize is turned up, all bid a card at once, and the one highest bid takes it."""

import attrs

import boardgames_core as bg
from boardgames_core.primitives import Piles

VALUES = range(1, 6)


@bg.spelt("prize {value}", value=VALUES)
@attrs.frozen
class TurnUp(bg.Action):
    """Chance turns up the next prize."""

    value: int


@bg.spelt("bid {value}", value=VALUES)
@attrs.frozen
class Bid(bg.Action):
    """A seat lays a card from its hand face down."""

    value: int


@attrs.frozen(kw_only=True)
class Auction(bg.State):
    """All the cards, and the points that each seat has won."""

    cards: Piles[int]
    points: tuple[int, ...]


@attrs.frozen(kw_only=True)
class SealedBids(bg.Ruleset[Auction, bg.MaskedView[Auction]]):
    """Bid for each prize at the same time. Each card can be bid once."""

    name = "sealed-bids"
    notation = bg.Notation(Bid, chance=[TurnUp])

    def _initial_state(self, first: int) -> Auction:
        cards = Piles(VALUES, hands=self.players, face_up=["prize"])
        for seat in range(self.players):
            cards = cards.with_pile(f"bid {seat}", seen_by=seat)
            for value in VALUES:
                cards = cards.put(value, seat, seen_by="everyone")
        return Auction(rules=self, seat=first, cards=cards, points=(0,) * self.players)

    def _chance(self, state: Auction) -> bg.Distribution[TurnUp] | None:
        return None if state.cards["prize"] else state.cards.draw("deck", TurnUp)

    def _legal_actions(self, state: Auction) -> list[Bid]:
        return [Bid(value) for value in state.cards[state.seat]]

    def _apply(self, state: Auction, action: bg.Action, emit: bg.Emit) -> Auction:
        if isinstance(action, TurnUp):
            emit(bg.Note(f"The prize is {action.value}."))
            return attrs.evolve(state, cards=state.cards.move(action.value, "deck", "prize"))
        assert isinstance(action, Bid)
        emit(bg.Note("seals a bid.", seat=state.seat))
        cards = state.cards.move(action.value, state.seat, f"bid {state.seat}")
        state = attrs.evolve(state, cards=cards).with_turn_ended()
        return self._open_the_bids(state, emit) if cards[f"bid {state.seat}"] else state

    def _open_the_bids(self, state: Auction, emit: bg.Emit) -> Auction:
        (prize,), points = state.cards["prize"], list(state.points)
        cards = state.cards.take(prize, "prize")
        bids = [max(cards[f"bid {seat}"]) for seat in range(self.players)]
        for seat, bid in enumerate(bids):
            emit(bg.Note(f"bid {bid}.", seat=seat))
            cards = cards.take(bid, f"bid {seat}", seen_by="everyone")
        if bids.count(max(bids)) == 1:
            points[bids.index(max(bids))] += prize
        return attrs.evolve(state, cards=cards, points=tuple(points))

    def _scores(self, state: Auction) -> tuple[int, ...]:
        return state.points

    def _outcome(self, state: Auction) -> bg.Outcome | None:
        over = not state.cards["deck"] and not state.cards["prize"]
        return self.standings(state, "sold-out") if over else None
