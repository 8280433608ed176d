"""Hearts: take no hearts and not the queen of spades, or else take them all."""

from collections.abc import Iterator

import attrs

import boardgames_core as bg
from boardgames_core import Card, Suit

PACK, SEATS = Card.pack(), range(4)
OPENER, QUEEN = Card.parse("2c"), Card.parse("qs")
SUITS = {suit: frozenset(Card.pack(suit)) for suit in Suit}
POINTS = dict.fromkeys(Card.pack(Suit.HEARTS), 1) | {QUEEN: 13}
NO_HEARTS, NO_POINTS = frozenset(PACK) - SUITS[Suit.HEARTS], frozenset(PACK).difference(POINTS)
MOON = sum(POINTS.values())
# How many seats on the cards go: to the left, to the right, across, and then not at all.
PASSES = 1, 3, 2, 0
FACE_DOWN = [f"{pile} {seat}" for pile in ("for", "won") for seat in SEATS]
UNDEALT = bg.Piles(PACK, hands=4, face_up=["trick"], face_down=FACE_DOWN)
LOOKS = {
    "trick": {"led_by": lambda state: (state.seat - state.cards.size("trick")) % 4},
    "for {seat}": {"label": "new cards"},
    "won {seat}": {"shown": False},
}


@attrs.frozen(kw_only=True)
class Table(bg.State):
    """The cards, the points that each seat has taken, and whether hearts may be led."""

    cards: bg.Piles[Card] = attrs.field(metadata={"piles": LOOKS})
    taken: bg.PerSeat[int] = attrs.field(metadata={"label": "points", "bounds": (0, MOON)})
    hearts_broken: bool = False


def hand(state: Table, seat: int) -> bg.Bag[Card]:
    """Return the cards that a seat holds."""
    return state.cards[seat]


def suit_led(state: Table) -> Suit | None:
    """Return the suit of the trick's first card, which lies at the bottom."""
    trick = state.cards.top("trick")
    return trick[-1].suit if trick and trick[-1] else None


def duties(state: Table) -> Iterator[tuple[frozenset[Card], str]]:
    """Give each set of cards that a seat must play from if it can, with the reason."""
    if state.turn == 0:
        yield frozenset([OPENER]), "the two of clubs opens"
    if led := suit_led(state):
        yield SUITS[led], f"you must follow {led}"
    elif not state.hearts_broken:
        yield NO_HEARTS, "hearts are not broken yet"
    if state.turn < 4:
        yield NO_POINTS, "no points in the first trick"


def playable(state: Table, seat: int) -> list[Card]:
    """Return the cards of a hand that keep every duty which can be kept."""
    held = [*hand(state, seat)]
    for cards, _ in duties(state):
        held = [card for card in held if card in cards] or held
    return held


def broken_duty(state: Table, seat: int, card: Card) -> str | None:
    """Return why a card is not one of those."""
    allowed = playable(state, seat)
    broken = (why for cards, why in duties(state) if card not in cards and allowed[0] in cards)
    return next(broken, None) if card in hand(state, seat) else f"you have no {card.label}"


@attrs.frozen(kw_only=True)
class Hearts(bg.RuleSheet[Table, bg.MaskedView[Table]]):
    """Take no hearts and not the queen of spades, or else take them all.

    A heart costs 1 point and the queen 13, and the fewest points win. If you take all 26, the
    others get them instead. The two of clubs opens. Follow suit if you can, play no points in the
    first trick, and lead no heart until one has been played, unless you hold nothing else.
    """

    name, lowest_wins = "hearts", True
    players: int = 4
    deal = bg.Deal[Table]("cards", PACK)

    def _player_counts(self) -> tuple[int]:
        return (4,)

    def _initial_state(self, first: int) -> Table:
        state = Table(rules=self, seat=first, cards=UNDEALT, taken=bg.PerSeat([0] * 4))
        return state.then(self.deal.to(*SEATS, cards=13), self.begin_passing, self.find_opener)

    @bg.automatic
    def begin_passing(self, state: Table) -> Table:
        """All lay three cards face down, and only then pick up those that they get."""
        way = PASSES[(state.round_number - 1) % len(PASSES)]
        one_each = self.pass_a_card.given(way=way).by(*SEATS)
        return state.then(one_each, one_each, one_each, self.pick_up.by(*SEATS)) if way else state

    @bg.move("pass {card}", card=PACK, choices=hand, places={"card": "hand"})
    def pass_a_card(self, state: Table, seat: int, card: Card, way: int) -> Table:
        return state._replace(cards=state.cards.move(card, seat, f"for {(seat + way) % 4}"))

    @bg.automatic
    def pick_up(self, state: Table, seat: int) -> Table:
        three = state.cards[f"for {seat}"]
        state = state._replace(cards=state.cards.move_all(f"for {seat}", seat))
        words, you = "{seat} picks up {three}.", "You pick up {three}."
        return state.say(words, you=you, seat=seat, three=three, seen_by=seat)

    @bg.automatic
    def find_opener(self, state: Table) -> Table:
        opener = next(seat for seat in SEATS if OPENER in hand(state, seat))
        return state._replace(cards=state.cards.show(opener, items=[OPENER])).with_next_seat(opener)

    def _turn(self, state: Table) -> Table:
        return state.then(self.play_a_card)

    @bg.move(
        "play {card}",
        card=PACK,
        choices=playable,
        explain=broken_duty,
        places={"card": "hand"},
        says="{seat} plays {card}.",
        you="You play {card}.",
    )
    def play_a_card(self, state: Table, seat: int, card: Card) -> Table:
        cards, led = state.cards.move(card, seat, "trick", on_top=True), suit_led(state)
        if led and card.suit != led:
            cards = cards.show_void(seat, SUITS[led])
        broken = state.hearts_broken or card.suit == Suit.HEARTS
        state = state._replace(cards=cards, hearts_broken=broken)
        return state.then(self.take_trick) if cards.size("trick") == 4 else state

    @bg.automatic
    def take_trick(self, state: Table) -> Table:
        """The highest card of the suit that was led takes the trick, and leads to the next."""
        trick, led = state.cards["trick"], suit_led(state)
        best = max(card for card in trick if card.suit == led)
        winner = (state.seat - state.cards.top("trick").index(best)) % 4  # the last is on top
        taken = state.taken.plus(winner, sum(POINTS.get(card, 0) for card in trick))
        state = state._replace(cards=state.cards.move_all("trick", f"won {winner}"), taken=taken)
        state = state.say("{seat} takes the trick.", you="You take the trick.", seat=winner)
        return state.with_next_seat(winner)

    def _scores(self, state: Table) -> list[int]:
        """Whoever takes all 26 points shoots the moon: the others get them instead."""
        return [MOON - points if MOON in state.taken else points for points in state.taken]

    def _outcome(self, state: Table) -> bg.Outcome | None:
        return self.standings(state, "played-out") if state.turn == len(PACK) else None

    def how_to_play(self) -> bg.Help:
        return bg.Help(endings={"played-out": "All cards are played, and the fewest points win."})


def to_100() -> bg.Rounds[Table, bg.MaskedView[Table]]:
    """Return a match. A deal gives out 26 points or more, so it ends after 16 at the latest."""
    return bg.Rounds(Hearts(), 16, until_points=100)


@attrs.frozen(kw_only=True)
class QueenBreaks(bg.HouseRule[Table]):
    """Hearts may also be led once the queen of spades has been played."""

    name = "queen-breaks"

    @bg.changes(Hearts.play_a_card)
    def break_hearts(self, usual: Table, state: Table, seat: int, card: Card) -> Table:
        return usual._replace(hearts_broken=True) if card == QUEEN else usual
