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
NAMES = [f"{start}-{end} for {PRICES[n]}" for n, (start, end, _) in enumerate(CANALS)]
CONTRACTS = ("Ash-Holt", "Bay-Fen", "Bay-Holt", "Cove-Dale", "Cove-Fen", "Cove-Glen")


@attrs.frozen(kw_only=True)
class CanalsState(bg.State):
    """The two packs of cards, and who owns each canal."""

    cards: bg.Piles[str]
    contracts: bg.Piles[str]
    owners: tuple[int | None, ...] = (None,) * len(CANALS)

    def affordable(self, seat: int) -> list[int]:
        """Return the free canals that a seat can pay for."""
        hand = self.cards[seat]
        return [n for n, owner in enumerate(self.owners) if owner is None and COSTS[n] <= hand]

    def can_act(self, seat: int) -> bool:
        """Say whether a seat can draw, take or dig."""
        return bool(self.cards.size("deck") or self.cards.size("market") or self.affordable(seat))


def cannot_dig(state: CanalsState, seat: int, canal: int) -> str | None:
    """Say why a seat cannot dig a canal."""
    (start, end, length), material = CANALS[canal], MATERIALS[canal % 3]
    if state.owners[canal] is not None:
        return f"that canal from {start} to {end} is dug already"
    lacking = length - state.cards[seat].count(material)
    if lacking > 0:
        return f"the canal from {start} to {end} costs {PRICES[canal]}, and you lack {lacking}"
    return None


@attrs.frozen(kw_only=True)
class Canals(bg.RuleSheet[CanalsState]):
    """Collect materials, dig canals, and link the towns on your secret contract.

    On your turn take a card from the market, draw one blind, or dig a canal with as many cards of
    its material as it is long. A canal scores its length. Once all are dug, a contract that your
    own canals fulfil scores the shortest way on the map, and the longest trail scores 4.
    """

    name, encoding_bounds, encodes_steps = "canals", (0, 1), True
    deal = bg.Deal[CanalsState]("cards", MATERIALS)
    deal_contract = bg.Deal[CanalsState]("contracts", CONTRACTS)

    def _player_counts(self) -> range:
        return range(2, 5)  # with nine of each material, one of four can always pay for a canal

    def _initial_state(self, first: int) -> CanalsState:
        cards = bg.Piles(MATERIALS * 9, hands=self.players, face_up=["market", "discards"])
        contracts = bg.Piles(CONTRACTS, hands=self.players)
        state = CanalsState(rules=self, seat=first, cards=cards, contracts=contracts)
        return state.then(self.deal_contract.to(*range(self.players)))

    def _turn(self, state: CanalsState) -> CanalsState:
        refill = self.deal.to("market", cards=3 - state.cards.size("market"))
        choice = self.dig | self.take | self.draw | self.pass_
        return state.then(refill, self.restock, choice, self.restock)

    @bg.move(
        "dig {canal}",
        canal=range(len(CANALS)),
        choices=lambda state, seat: state.affordable(seat),
        explain=cannot_dig,
        places={"canal": "cell"},
        labels={"canal": lambda canal: NAMES[canal]},
        says="",
    )
    def dig(self, state: CanalsState, seat: int, canal: int) -> CanalsState:
        cards, contracts, (start, end, _) = state.cards, state.contracts, CANALS[canal]
        for card in COSTS[canal]:
            cards = cards.move(card, seat, "discards")
        owners = (*state.owners[:canal], seat, *state.owners[canal + 1 :])
        if None not in owners:
            for each in range(self.players):
                contracts = contracts.show(each)
        state = state._replace(cards=cards, contracts=contracts, owners=owners)
        return state.say(
            "{seat} digs from {start} to {end}.",
            you="You dig from {start} to {end}.",
            seat=seat,
            start=start,
            end=end,
        )

    @bg.move(
        "take {card}",
        card=MATERIALS,
        choices=lambda state: state.cards["market"],
        places={"card": "market"},
        says="{seat} takes {card}.",
        you="You take {card}.",
    )
    def take(self, state: CanalsState, seat: int, card: str) -> CanalsState:
        return state._replace(cards=state.cards.move(card, "market", seat))

    @bg.move(
        "draw",
        why_not=lambda state: not state.cards.size("deck") and "no card is left",
        places="pile deck",
        says="",
    )
    def draw(self, state: CanalsState, seat: int) -> CanalsState:
        return state.then(self.deal.to(seat))

    @bg.move(
        "pass",
        why_not=lambda state, seat: state.can_act(seat) and "you have a move",
        says="{seat} passes.",
        you="You pass.",
    )
    def pass_(self, state: CanalsState, seat: int) -> CanalsState:
        return state

    @bg.automatic
    def restock(self, state: CanalsState) -> CanalsState:
        """Shuffle the discards back once the deck is empty."""
        if state.cards.size("deck"):
            return state
        return state._replace(cards=state.cards.shuffle("discards", into="deck"))

    @bg.hook
    def trail_bonus(self, length: int) -> int:
        """Return the points for the longest trail."""
        return 4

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
                    points[seat] += self.trail_bonus(trails[seat])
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
        owners, cards = list(enumerate(view.position.owners)), view.position.cards
        svg = MAP.to_svg(
            edge_labels=[PRICES[n] if owner is None else names(owner) for n, owner in owners],
            edge_colours=[None if owner is None else seat_colour(owner) for _, owner in owners],
            edge_places=[str(n) for n, _ in owners],
            title="Canals",
        )
        left, top, _, height = svg.box
        row = [*[None][: cards.size("deck")], *cards.known("market")]  # None is a card's back
        places = [f"market {card}" if card else "pile deck" for card in row]
        svg.grow(down=90)
        svg.cards((left + 160, top + height), row, height=84, places=places)
        for line in holdings(view, names):
            svg.caption(line)
        return svg


@attrs.frozen(kw_only=True)
class GrandTour(bg.HouseRule[CanalsState]):
    """The longest trail scores its length."""

    name = "grand-tour"

    @bg.changes(Canals.trail_bonus)
    def its_length(self, usual: int, length: int) -> int:
        return length


def holdings(view: bg.MaskedView[CanalsState], names: bg.Names) -> list[str]:
    """Return a line for the market, and one for each seat."""
    cards, contracts = view.position.cards, view.position.contracts
    lines = [f"Market: {cards.describe('market')}. Deck: {cards.size('deck')} cards."]
    for seat in range(view.rules.players):
        lines.append(f"{names(seat)}: {cards.describe(seat)}. Contract: {contracts.describe(seat)}")
    return lines
