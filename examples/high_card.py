"""High Card: each holds one card, and may trade it in blind. It shows a view written by hand."""

from random import Random

import attrs

import boardgames_core as bg

DECK = bg.Bag(range(1, 10))
KEEP, TRADE = bg.Word("keep"), bg.Word("trade")


@bg.spelt("deal {card}", card=DECK)
@attrs.frozen
class Deal(bg.Action):
    """Chance gives the seat to move a card."""

    card: int


@attrs.frozen(kw_only=True)
class Cards(bg.State):
    """Each seat's card, or 0 while it is to be dealt."""

    cards: tuple[int, ...]


@attrs.frozen(kw_only=True)
class OwnCard(bg.View):
    """The same, with ``None`` for a card that the seat cannot see."""

    cards: tuple[int | None, ...]


@attrs.frozen(kw_only=True)
class HighCard(bg.Ruleset[Cards, OwnCard]):
    """Keep or trade your card. The highest wins."""

    name = "high-card"
    notation = bg.Notation(KEEP, TRADE, chance=[Deal])

    def _initial_state(self, first: int) -> Cards:
        return Cards(rules=self, seat=first, cards=(0,) * self.players)

    def _to_move(self, state: Cards) -> int:
        return state.cards.index(0) if 0 in state.cards else state.seat

    def _chance(self, state: Cards) -> bg.Distribution[bg.Action] | None:
        return DECK.without(*filter(None, state.cards)).draw(Deal) if 0 in state.cards else None

    def _legal_actions(self, state: Cards) -> list[bg.Action]:
        return [KEEP, TRADE]

    def _apply(self, state: Cards, action: bg.Action, emit: bg.Emit) -> Cards:
        seat, cards = self._to_move(state), list(state.cards)
        if isinstance(action, Deal):
            emit(bg.Note(f"gets a {action.card}.", seat=seat, secret=True))
            cards[seat] = action.card
            return attrs.evolve(state, cards=tuple(cards))
        emit(bg.Note(f"{action}s.", seat=seat))
        cards[seat] = 0 if action == TRADE else cards[seat]
        return attrs.evolve(state, cards=tuple(cards)).with_turn_ended()

    def _scores(self, state: Cards) -> tuple[int, ...]:
        return state.cards

    def _outcome(self, state: Cards) -> bg.Outcome | None:
        over = state.turn == self.players and 0 not in state.cards
        return self.standings(state, "showdown") if over else None

    def _view(self, state: Cards, seat: int | None) -> OwnCard:
        over = self.outcome(state) is not None
        seen = (c if over or s == seat or not c else None for s, c in enumerate(state.cards))
        return OwnCard(cards=tuple(seen))

    def _sample_state(self, view: OwnCard, rng: Random) -> Cards:
        unseen = rng.sample(list(DECK.without(*filter(None, view.cards))), view.cards.count(None))
        return Cards(rules=self, cards=tuple(unseen.pop() if c is None else c for c in view.cards))
