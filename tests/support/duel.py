"""A small card game with every kind of secret, to plant leaks in.

Each seat is dealt three cards, and one card is burnt unseen. In each round every seat bids a card
face down. The bids are then turned up, and the highest takes a point.
"""

import attrs

import boardgames_core as bg

frozen = attrs.frozen(kw_only=True)
HAND = 3


@attrs.frozen
class Card(bg.Action):
    card: int

    def __str__(self):
        return f"{type(self).__name__.lower()} {self.card}"


class Deal(Card):
    pass


class Burn(Card):
    pass


class Bid(Card):
    pass


@frozen
class Cards(bg.State):
    hands: tuple
    points: tuple
    bids: tuple = ()
    shown: frozenset = frozenset()
    burnt: int = 0


@frozen
class Sight(bg.View):
    """A card that the seat cannot see is None."""

    hands: tuple
    points: tuple
    bids: tuple
    shown: frozenset
    has_burnt: bool


@frozen
class Duel(bg.Ruleset[Cards, Sight]):
    name = "duel"
    cards: int = 12

    def _initial_state(self, first):
        return Cards(rules=self, seat=first, hands=((),) * self.players, points=(0,) * self.players)

    def _short(self, state):
        dealing = not state.burnt
        return [seat for seat, hand in enumerate(state.hands) if dealing and len(hand) < HAND]

    def _to_move(self, state):
        return (*self._short(state), state.seat)[0]

    def _chance(self, state):
        if state.burnt:
            return None
        deck = bg.Bag(range(1, self.cards + 1)).without(*sum(state.hands, ()))
        return deck.draw(Deal if self._short(state) else Burn)

    def _legal_actions(self, state):
        return [Bid(card) for card in state.hands[state.seat]]

    def _parse_action(self, text):
        word, _, card = text.partition(" ")
        return {"deal": Deal, "burn": Burn, "bid": Bid}[word](int(card))

    def tell(self, state, action, emit):
        seat = None if isinstance(action, Burn) else self._to_move(state)
        emit(bg.Note(f"{action}.", seat=seat, secret=True))

    def turn_up(self, bids, emit):
        emit(bg.Note(f"The bids are {bids}."))

    def _apply(self, state, action, emit):
        self.tell(state, action, emit)
        if isinstance(action, Burn):
            return attrs.evolve(state, burnt=action.card)
        seat, hands = self._to_move(state), list(state.hands)
        hands[seat] = tuple(sorted(set(hands[seat]) ^ {action.card}))
        state = attrs.evolve(state, hands=tuple(hands))
        if isinstance(action, Deal):
            return state
        bids = (*state.bids, (seat, action.card))
        if len(bids) < self.players:
            return attrs.evolve(state, bids=bids).with_turn_ended()
        self.turn_up(bids, emit)
        winner = max(bids, key=lambda bid: bid[1])[0]
        points = tuple(n + (s == winner) for s, n in enumerate(state.points))
        shown = state.shown | {card for _, card in bids}
        return attrs.evolve(state, bids=(), points=points, shown=shown).with_turn_ended()

    def _scores(self, state):
        return state.points

    def _outcome(self, state):
        return self.standings(state, "no-cards") if sum(state.points) == HAND else None

    def sight(self, state, seat):
        return {
            "hands": tuple(h if s == seat else (None,) * len(h) for s, h in enumerate(state.hands)),
            "points": state.points,
            "bids": tuple((s, card if s == seat else None) for s, card in state.bids),
            "shown": state.shown,
            "has_burnt": bool(state.burnt),
        }

    def _view(self, state, seat):
        return Sight(**self.sight(state, seat))

    def _sample_state(self, view, rng):
        seen = {*sum(view.hands, ()), *dict(view.bids).values(), *view.shown}
        unseen = [card for card in range(1, self.cards + 1) if card not in seen]
        rng.shuffle(unseen)
        return Cards(
            rules=self,
            hands=tuple(tuple(sorted(c or unseen.pop() for c in hand)) for hand in view.hands),
            bids=tuple((seat, card or unseen.pop()) for seat, card in view.bids),
            burnt=unseen.pop() if view.has_burnt else 0,
            points=view.points,
            shown=view.shown,
        )

    def all_actions(self):
        return [Bid(card) for card in range(1, self.cards + 1)]

    def all_chance_results(self):
        return [kind(card) for kind in (Deal, Burn) for card in range(1, self.cards + 1)]

    def encode(self, view):
        return [card in view.hands[view.seat] for card in range(1, self.cards + 1)]
