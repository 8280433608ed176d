"""Pig: roll as often as you dare. Holding keeps the turn's points, and a one loses them."""

import attrs

import boardgames_core as bg


@attrs.frozen(kw_only=True)
class PigState(bg.State):
    points: bg.PerSeat[int]  # with those that the seat to move still has at risk
    at_risk: int = 0


@attrs.frozen(kw_only=True)
class Pig(bg.RuleSheet[PigState]):
    """Roll as often as you dare, and be the first to reach the target."""

    name = "pig"
    target: int = attrs.field(default=100, validator=attrs.validators.ge(1))

    def _initial_state(self, first: int) -> PigState:
        return PigState(rules=self, seat=first, points=bg.PerSeat([0] * self.players))

    def _turn(self, state: PigState) -> PigState:
        return state.then(self.roll)

    @bg.move("roll", says="")
    def roll(self, state: PigState, seat: int) -> PigState:
        return state.then(self.die)

    @bg.chance("die {pips}", pips=bg.Die(6), says="{seat} rolls a {pips}.", you="You roll {pips}.")
    def die(self, state: PigState, seat: int, pips: int) -> PigState:
        gain = -state.at_risk if (bust := self.is_bust(state, pips)) else pips
        state = state._replace(points=state.points.plus(seat, gain), at_risk=state.at_risk + gain)
        return state.say("That is a bust.") if bust else state.then(self.roll | self.hold)

    @bg.move("hold", says="{seat} holds.", you="You hold.")
    def hold(self, state: PigState, seat: int) -> PigState:
        return state._replace(at_risk=0)

    @bg.hook
    def is_bust(self, state: PigState, pips: int) -> bool:
        return pips == 1

    def _scores(self, state: PigState) -> bg.PerSeat[int]:
        return state.points

    def _outcome(self, state: PigState) -> bg.Outcome | None:
        return self.standings(state, "target") if max(state.points) >= self.target else None


@attrs.frozen(kw_only=True)
class SafeStart(bg.HouseRule[PigState]):
    """The first roll of a turn always counts, even a one."""

    name = "safe-start"

    @bg.changes(Pig.is_bust)
    def first_roll_counts(self, usual: bool, state: PigState, pips: int) -> bool:
        return usual and state.at_risk > 0
