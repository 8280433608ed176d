"""Leduc poker: one secret card each, one shared card, and two rounds of betting."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg, seat_colour

CARDS = ("Jh", "Js", "Qh", "Qs", "Kh", "Ks")
FOLD, CALL, RAISE = bg.Word("fold"), bg.Word("call"), bg.Word("raise")


@bg.spelt("deal {card}", card=CARDS)
@attrs.frozen
class Deal(bg.Action):
    """The card that comes off the deck."""

    card: str


@attrs.frozen(kw_only=True)
class LeducState(bg.State):
    """The cards, each seat's chips in the pot, and the bets of each round that has begun."""

    opener: int
    cards: bg.Piles[str]
    stakes: tuple[int, ...] = (1, 1)
    bets: tuple[tuple[bg.Action, ...], ...] = ((),)


@attrs.frozen(kw_only=True)
class LeducRule(bg.HouseRule[LeducState]):
    """The base of Leduc's house rules."""

    @bg.returns("1 or more chips", lambda chips, *_: isinstance(chips, int) and chips > 0)
    def raise_size(self, chips: int, state: LeducState) -> int:
        """Return the chips that a raise adds. It is asked for each raise."""
        return chips


@attrs.frozen(kw_only=True)
class BigBets(LeducRule):
    """A raise is as large as the pot."""

    name = "big-bets"

    def raise_size(self, chips: int, state: LeducState) -> int:
        return 2 * max(state.stakes)


@attrs.frozen(kw_only=True)
class Leduc(bg.Ruleset[LeducState, bg.MaskedView[LeducState]]):
    """Bet on one secret card and one shared card. A pair wins, or else the higher card."""

    name, rule_base, encoding_bounds = "leduc", LeducRule, (0, 1)
    notation = bg.Notation(FOLD, CALL, RAISE, chance=[Deal])

    def _player_counts(self) -> tuple[int]:
        return (2,)

    def _initial_state(self, first: int) -> LeducState:
        cards = bg.Piles(CARDS, hands=2, face_up=["board"])
        return LeducState(rules=self, seat=first, opener=first, cards=cards)

    def _next_to_get(self, state: LeducState) -> int | str | None:
        piles = (state.opener, 1 - state.opener) if len(state.bets) == 1 else ("board",)
        return next((pile for pile in piles if not state.cards.size(pile)), None)

    def _to_move(self, state: LeducState) -> int:
        return pile if isinstance(pile := self._next_to_get(state), int) else state.seat

    def _chance(self, state: LeducState) -> bg.Distribution[Deal] | None:
        return None if self._next_to_get(state) is None else state.cards.draw("deck", Deal)

    def _legal_actions(self, state: LeducState) -> tuple[bg.Action, ...]:
        by_raises = (CALL, RAISE), (FOLD, CALL, RAISE), (FOLD, CALL)
        return by_raises[state.bets[-1].count(RAISE)]

    def _apply(self, state: LeducState, action: bg.Action, emit: bg.Emit) -> LeducState:
        if isinstance(action, Deal) and (pile := self._next_to_get(state)) is not None:
            seat = pile if isinstance(pile, int) else None
            words = "The board shows" if seat is None else "gets"
            emit(bg.Note(f"{words} {action.card}.", seat=seat, secret=seat is not None))
            return state._replace(cards=state.cards.move(action.card, "deck", pile))
        emit(bg.Note(f"{action}s.", seat=state.seat))
        stakes, bets = list(state.stakes), (*state.bets[:-1], (*state.bets[-1], action))
        if action != FOLD:
            stakes[state.seat] = max(stakes)
        if action == RAISE:
            stakes[state.seat] += self.ask(LeducRule.raise_size, 2 * len(bets), state)
        if action != CALL or len(bets[-1]) == 1:
            return state._replace(stakes=tuple(stakes), bets=bets).with_turn_ended()
        cards = state.cards.show(0).show(1) if len(bets) == 2 else state.cards
        state = state._replace(cards=cards, stakes=tuple(stakes), bets=(*bets, ()))
        return state.with_turn_ended(state.opener)

    def _ending(self, state: LeducState) -> str | None:
        return "showdown" if len(state.bets) == 3 else "fold" if FOLD in state.bets[-1] else None

    def _outcome(self, state: LeducState) -> bg.Outcome | None:
        return self.standings(state, reason) if (reason := self._ending(state)) else None

    def _scores(self, state: LeducState) -> tuple[int, int]:
        return self.evaluate(state) if self._ending(state) else (0, 0)

    def evaluate(self, state: LeducState) -> tuple[int, int]:
        """Return the chips that each seat would win or lose if the hand ended here."""
        board, *hands = (["JQK".index(card[0]) for card in state.cards[n]] for n in ("board", 0, 1))
        one, other = ((hand == board, hand) for hand in hands)
        lead = (one > other) - (one < other)
        if FOLD in state.bets[-1]:
            lead = 1 if state.stakes[0] > state.stakes[1] else -1
        return lead * min(state.stakes), -lead * min(state.stakes)

    def encode(self, view: bg.MaskedView[LeducState]) -> list[float]:
        state, (own, other) = view.position, view.seats
        seen = [card in state.cards.known(n) for n in (own, other, "board") for card in CARDS]
        rounds = (*state.bets, ())[:2]
        made = [bets[n : n + 1] == (b,) for bets in rounds for n in range(4) for b in (CALL, RAISE)]
        return [*seen, *made, state.opener == own, view.to_move == own]

    def draw_text(self, view: bg.MaskedView[LeducState], names: bg.Names) -> str:
        cards, stakes = view.position.cards, view.position.stakes
        lines = [f"{names(n)}: {cards.describe(n)}; {stakes[n]} in the pot" for n in (0, 1)]
        bets = " / ".join(", ".join(map(str, bets)) for bets in view.position.bets if bets)
        return "\n".join([*lines, f"Board: {cards.describe('board')}", f"Bets: {bets or 'none'}"])

    def draw_svg(self, view: bg.MaskedView[LeducState], names: bg.Names) -> Svg:
        svg, cards = Svg(380, 130, title="Leduc poker"), view.position.cards
        for x, pile in (70, 0), (190, "board"), (310, 1):
            colour = seat_colour(pile) if isinstance(pile, int) else "grey"
            face = "".join(cards.known(pile)) or "?" * cards.size(pile)
            svg.rect((x - 35, 15), 70, 100, rx=8, fill="white", stroke=colour, stroke_width=3)
            svg.text((x, 65), face.replace("h", "♥").replace("s", "♠"), size=28)
        for line in self.draw_text(view, names).splitlines():
            svg.caption(line)
        return svg
