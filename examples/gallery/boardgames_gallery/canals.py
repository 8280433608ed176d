"""Canals: collect materials, dig canals between towns, and link the two on your secret contract."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg, seat_colour

MATERIALS = ("clay", "oak", "stone")
TOWNS = {"Ash": (0, 0), "Bay": (230, 0), "Cove": (460, 0), "Dale": (115, 160), "Elm": (345, 160)}
TOWNS |= {"Fen": (0, 320), "Glen": (230, 320), "Holt": (460, 320)}
CANALS = [
    *(("Ash", "Bay", 2), ("Bay", "Cove", 3), ("Ash", "Dale", 1), ("Bay", "Dale", 2)),
    *(("Bay", "Elm", 1), ("Cove", "Elm", 2), ("Dale", "Elm", 3), ("Dale", "Elm", 3)),
    *(("Dale", "Fen", 2), ("Dale", "Glen", 1), ("Elm", "Glen", 2), ("Elm", "Holt", 1)),
    *(("Fen", "Glen", 2), ("Glen", "Holt", 2), ("Ash", "Fen", 3), ("Cove", "Holt", 2)),
]
MAP = bg.BoardGraph(CANALS, points=TOWNS)
COSTS = [bg.Bag({MATERIALS[n % 3]: canal[2]}) for n, canal in enumerate(CANALS)]
PRICES = [f"{len(cost)} {min(cost)}" for cost in COSTS]
CONTRACTS = ("Ash-Holt", "Bay-Fen", "Bay-Holt", "Cove-Dale", "Cove-Fen", "Cove-Glen")
DRAW, PASS = bg.Word("draw"), bg.Word("pass")


@bg.spelt("deal {card}", card=MATERIALS + CONTRACTS)
@attrs.frozen
class Deal(bg.Action):
    """The material or contract that comes off its deck."""

    card: str


@bg.spelt("take {card}", card=MATERIALS)
@attrs.frozen
class Take(bg.Action):
    """Take a card from the market."""

    card: str


@bg.spelt("dig {canal}", canal=range(len(CANALS)))
@attrs.frozen
class Dig(bg.Action):
    """Pay for the canal of this number."""

    canal: int


@attrs.frozen(kw_only=True)
class CanalsState(bg.State):
    """The two packs of cards, and who owns each canal."""

    cards: bg.Piles[str]
    contracts: bg.Piles[str]
    owners: tuple[int | None, ...] = (None,) * len(CANALS)
    is_drawing: bool = False


@attrs.frozen(kw_only=True)
class CanalsRule(bg.HouseRule[CanalsState]):
    """The base of the house rules of Canals."""

    def trail_bonus(self, points: int, length: int) -> int:
        """Return the points for the longest trail. It is asked whenever that is scored."""
        return points


@attrs.frozen(kw_only=True)
class GrandTour(CanalsRule):
    """The longest trail scores its length."""

    name = "grand-tour"

    def trail_bonus(self, points: int, length: int) -> int:
        return length


@attrs.frozen(kw_only=True)
class Canals(bg.Ruleset[CanalsState, bg.MaskedView[CanalsState]]):
    """Collect materials, dig canals, and link the towns on your secret contract."""

    name, rule_base, encoding_bounds = "canals", CanalsRule, (0, 1)
    notation = bg.Notation(Dig, Take, DRAW, PASS, chance=[Deal])

    def _player_counts(self) -> range:
        return range(2, 5)  # with nine of each material, one of four can always pay for a canal

    def _initial_state(self, first: int) -> CanalsState:
        cards = bg.Piles(MATERIALS * 9, hands=self.players, face_up=["market", "discards"])
        contracts = bg.Piles(CONTRACTS, hands=self.players)
        return CanalsState(rules=self, seat=first, cards=cards, contracts=contracts)

    def _to_move(self, state: CanalsState) -> int:
        dealt = len(CONTRACTS) - state.contracts.size("deck")
        return dealt if dealt < self.players else state.seat

    def _chance(self, state: CanalsState) -> bg.Distribution[Deal] | None:
        if not state.contracts.size(self.players - 1):
            return state.contracts.draw("deck", Deal)
        refills = state.cards.size("market") < 3 and state.cards.size("deck")
        return state.cards.draw("deck", Deal) if refills or state.is_drawing else None

    def _legal_actions(self, state: CanalsState) -> list[bg.Action]:
        hand, free = state.cards[state.seat], [n for n, o in enumerate(state.owners) if o is None]
        actions: list[bg.Action] = [Dig(canal) for canal in free if COSTS[canal] <= hand]
        actions += map(Take, state.cards["market"].counts)
        return [*actions, DRAW] if state.cards.size("deck") else actions or [PASS]

    def _apply(self, state: CanalsState, action: bg.Action, emit: bg.Emit) -> CanalsState:
        seat, cards, owners = self._to_move(state), state.cards, list(state.owners)
        match action:
            case Deal(card) if card in CONTRACTS:
                emit(bg.Note(f"is to link {card}.", seat=seat, secret=True))
                return state._replace(contracts=state.contracts.move(card, "deck", seat))
            case Deal(card) if not state.is_drawing:
                emit(bg.Note(f"The market gets {card}."))
                return state._replace(cards=restocked(cards.move(card, "deck", "market")))
            case Deal(card):
                emit(bg.Note(f"gets {card}.", seat=seat, secret=True))
                cards = cards.move(card, "deck", seat)
            case Take(card):
                emit(bg.Note(f"takes {card}.", seat=seat))
                cards = cards.move(card, "market", seat)
            case Dig(canal):
                emit(bg.Note(f"digs from {CANALS[canal][0]} to {CANALS[canal][1]}.", seat=seat))
                owners[canal] = seat
                for card in COSTS[canal]:
                    cards = cards.move(card, seat, "discards")
            case bg.Word("draw"):
                emit(bg.Note("draws a card.", seat=seat))
                return state._replace(is_drawing=True)
            case _:
                emit(bg.Note("passes.", seat=seat))
        state = state._replace(cards=restocked(cards), owners=tuple(owners), is_drawing=False)
        if None not in owners:
            for each in range(self.players):
                state = state._replace(contracts=state.contracts.show(each))
        return state.with_turn_ended()

    def _outcome(self, state: CanalsState) -> bg.Outcome | None:
        return None if None in state.owners else self.standings(state, "all-dug")

    def _scores(self, state: CanalsState, *, as_if_over: bool = False) -> list[int]:
        owned = list(zip(CANALS, state.owners, strict=True))
        dug = [[canal for canal, owner in owned if owner == seat] for seat in range(self.players)]
        points = [sum(length for _, _, length in canals) for canals in dug]
        if as_if_over or None not in state.owners:
            networks = [MAP.only(canals) for canals in dug]
            trails = [network.longest_trail(length="label").length for network in networks]
            for seat, network in enumerate(networks):
                for start, end in (contract.split("-") for contract in state.contracts[seat]):
                    if end in network.distances(start):
                        points[seat] += MAP.costs(start, cost="label")[end]
                if trails[seat] == max(trails) > 0:
                    points[seat] += self.ask(CanalsRule.trail_bonus, 4, trails[seat])
        return points

    def evaluate(self, state: CanalsState) -> list[float]:
        points = self._scores(state, as_if_over=True)
        return [own + state.cards.size(seat) / 2 for seat, own in enumerate(points)]

    def encode(self, view: bg.MaskedView[CanalsState]) -> list[float]:
        state, cards, seats = view.position, view.position.cards, view.seats
        piles: list[str | int] = ["market", "discards", *seats]
        numbers = [cards.known(pile).count(kind) / 9 for pile in piles for kind in MATERIALS]
        numbers += [cards.size(pile) / 27 for pile in piles]
        numbers += [owner == seat for seat in seats for owner in (*state.owners, view.to_move)]
        return numbers + [contract in state.contracts.known(seats[0]) for contract in CONTRACTS]

    def draw_text(self, view: bg.MaskedView[CanalsState], names: bg.Names) -> str:
        lines = []
        for n, owner in enumerate(view.position.owners):
            status = PRICES[n] if owner is None else f"dug by {names(owner)}"
            lines.append(f"{n:2} {CANALS[n][0]:>4}-{CANALS[n][1]:4}  {status}")
        return "\n".join([*lines, *holdings(view, names)])

    def draw_svg(self, view: bg.MaskedView[CanalsState], names: bg.Names) -> Svg:
        owners = list(enumerate(view.position.owners))
        return MAP.to_svg(
            edge_labels=[PRICES[n] if owner is None else names(owner) for n, owner in owners],
            edge_colours=[None if owner is None else seat_colour(owner) for _, owner in owners],
            edge_places=[str(n) for n, _ in owners],
            captions=holdings(view, names),
            title="Canals",
        )


def restocked(cards: bg.Piles[str]) -> bg.Piles[str]:
    """Shuffle the discards back once the deck is empty."""
    return cards if cards.size("deck") else cards.shuffle("discards", into="deck")


def holdings(view: bg.MaskedView[CanalsState], names: bg.Names) -> list[str]:
    """Return a line for the market, and one for each seat."""
    cards, contracts = view.position.cards, view.position.contracts
    lines = [f"Market: {cards.describe('market')}. Deck: {cards.size('deck')} cards."]
    for seat in range(view.rules.players):
        lines.append(f"{names(seat)}: {cards.describe(seat)}. Contract: {contracts.describe(seat)}")
    return lines
