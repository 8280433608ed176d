"""Waterline: load crates face down on a barge, and bet that it still floats."""

import attrs

import boardgames_core as bg
from boardgames_core.errors import check_int

WEIGHTS, COPIES, HAND, CAPACITY, STAKES = range(6), 3, 3, 10, (1, 2)


@attrs.frozen(kw_only=True)
class Quay(bg.State):
    """The crates, each seat's coins, the stake on the last crate, and who has seen whose hand."""

    crates: bg.Piles[int] = attrs.field(
        metadata={"piles": {"barge": {"label": f"barge (carries {CAPACITY})", "shown": True}}}
    )
    coins: bg.PerSeat[int]
    stake: int = 0
    peeks: bg.PerSeat[frozenset[int]] = attrs.field(metadata={"label": "has seen", "seats": True})


@attrs.frozen(kw_only=True)
class Waterline(bg.RuleSheet[Quay]):
    """Load crates face down, bet that the barge still floats, and be the last with a coin.

    The barge carries a weight of 10, and there are three crates of each weight from 0 to 5. If all
    trust you, the next player loads. Whoever has no crate left has to doubt.
    """

    name = "waterline"
    deal = bg.Deal[Quay]("crates", WEIGHTS)
    coins: int = attrs.field(default=4, metadata={"help": "the coins that each seat starts with"})

    def _player_counts(self) -> range:
        return range(2, 6)

    def _prepare(self) -> None:
        check_int("coins", self.coins, 1)

    def _pack(self) -> bg.Piles[int]:
        return bg.Piles([*WEIGHTS] * COPIES, hands=self.players, face_down=["barge"])

    def _no_peeks(self) -> bg.PerSeat[frozenset[int]]:
        return bg.PerSeat([frozenset()] * self.players)

    def _initial_state(self, first: int) -> Quay:
        coins = bg.PerSeat([self.coins] * self.players)
        return Quay(
            rules=self, seat=first, crates=self._pack(), coins=coins, peeks=self._no_peeks()
        )

    def _turn(self, state: Quay) -> Quay:
        state = state.then(self.load | self.peek)
        return (
            state if state.stake and state.crates.size(state.seat) else state.then(self.new_barge)
        )

    @bg.automatic
    def new_barge(self, state: Quay) -> Quay:
        """All the crates are mixed, and each seat that is still in gets a hand."""
        state = state._replace(crates=self._pack(), stake=0, peeks=self._no_peeks())
        state = state.say("An empty barge ties up.")
        return state.then(self.deal.to(*range(self.players), cards=HAND))

    @bg.move(
        "load {crate} for {stake}",
        crate=WEIGHTS,
        stake=STAKES,
        choices={"crate": lambda state, seat: state.crates[seat]},
        why_not=lambda state, seat, stake: stake > state.coins[seat] and "you have too few coins",
        says="",
        places={"crate": "hand"},
    )
    def load(self, state: Quay, seat: int, crate: int, stake: int, face_up: bool = False) -> Quay:
        """Put a crate aboard, and stake coins that the barge floats. The others may doubt it."""
        crates = state.crates.move(crate, seat, "barge", seen_by="everyone" if face_up else ())
        state = state._replace(crates=crates, stake=stake).say(
            "{seat} loads a {crate}, and stakes {stake}.",
            you="You load a {crate}, and stake {stake}.",
            seen_by=None if face_up else seat,
            others="{seat} loads a crate, and stakes {stake}.",
            seat=seat,
            crate=crate,
            stake=stake,
        )
        return state.then(self.doubt.out_of_turn(self.trust))

    @bg.move(
        "peek at {other}",
        other=lambda rules: range(rules.players),
        why_not=[
            lambda seat, other: other == seat and "that is your own hand",
            lambda state, other: not state.crates.size(other) and "that hand is empty",
            lambda state, seat, other: other in state.peeks[seat] and "you have seen that hand",
        ],
        says="{seat} peeks at the hand of {other:seat}.",
        you="You peek at the hand of {other:seat}.",
        places={"other": "seat"},
    )
    def peek(self, state: Quay, seat: int, other: int) -> Quay:
        """Look at a hand. The price is that this turn's crate goes aboard face up."""
        state = state.say("It holds {hand}.", hand=state.crates[other], seen_by=seat)
        crates = state.crates.show(other, to=seat)
        peeks = state.peeks.with_value(seat, state.peeks[seat] | {other})
        return state._replace(crates=crates, peeks=peeks).then(self.load.given(face_up=True))

    @bg.move("doubt", says="{seat} doubts it.", you="You doubt it.")
    def doubt(self, state: Quay, seat: int) -> Quay:
        """Turn the cargo up. Whoever was wrong about it loses the stake."""
        cargo = state.crates["barge"]
        sinks = sum(cargo) > CAPACITY
        words = "The cargo is {cargo}. At {total}, the barge " + ("sinks." if sinks else "floats.")
        state = state.say(words, cargo=cargo, total=sum(cargo))
        state = state._replace(crates=state.crates.show("barge"))
        return state.then(self.pay.by(state.seat if sinks else seat))

    @bg.move(
        "trust",
        why_not=lambda state, seat: not state.crates.size(seat) and "with no crate left, you doubt",
        says="{seat} trusts it.",
        you="You trust it.",
    )
    def trust(self, state: Quay, seat: int) -> Quay:
        return state

    @bg.automatic
    def pay(self, state: Quay, seat: int) -> Quay:
        """The loser pays, and starts the next barge. With no coin left, it is out."""
        lost = min(state.stake, state.coins[seat])
        state = state._replace(coins=state.coins.plus(seat, -lost), stake=0).with_next_seat(seat)
        state = state.say("{seat} loses {lost}.", you="You lose {lost}.", seat=seat, lost=lost)
        if state.coins[seat]:
            return state
        return state.with_seat_out(seat).say(
            "{seat} has no coin left, and is out.",
            you="You have no coin left, and are out.",
            seat=seat,
        )

    def _scores(self, state: Quay) -> bg.PerSeat[int]:
        return state.coins

    def _outcome(self, state: Quay) -> None:
        """The engine ends the game by itself when one seat is left."""


@attrs.frozen(kw_only=True)
class Stowaway(bg.HouseRule[Quay]):
    """Once a game, a seat may peek into the barge instead of a hand."""

    name = "stowaway"

    def _visits(self, state: Quay) -> bg.PerSeat[str]:
        return self.memory(state, bg.PerSeat(["ready"] * state.rules.players))

    @bg.move(
        "sneak aboard",
        beside=Waterline.peek,
        why_not=[
            lambda self, state, seat: self._visits(state)[seat] == "used" and "once is the limit",
            lambda state: not state.crates.size("barge") and "the barge is empty",
        ],
        says="{seat} sneaks aboard.",
        you="You sneak aboard.",
    )
    def sneak_aboard(self, state: Quay, seat: int) -> Quay:
        state = self.remember(state, self._visits(state).with_value(seat, "used"))
        state = state.say("The cargo is {cargo}.", cargo=state.crates["barge"], seen_by=seat)
        state = state._replace(crates=state.crates.show("barge", to=seat))
        return state.then(Waterline.load.given(face_up=True))

    def memory_shape(self, rules: bg.Ruleset[Quay, bg.View]) -> object:
        return [("ready", "used")] * rules.players
