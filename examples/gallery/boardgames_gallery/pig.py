"""Pig: roll as often as you dare. Holding keeps the turn's points, and a one loses them."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg, seat_colour
from boardgames_core.errors import check_int


@bg.spelt("die {pips}", pips=range(1, 7))
@attrs.frozen
class Rolled(bg.Action):
    """What the die shows."""

    pips: int


ROLL, HOLD, ODDS = bg.Word("roll"), bg.Word("hold"), bg.Die(6).odds.map(Rolled)


@attrs.frozen(kw_only=True)
class PigState(bg.State):
    """Each seat's points, with those that the seat to move still has at risk."""

    points: tuple[int, ...]
    at_risk: int = 0
    is_rolling: bool = False


@attrs.frozen(kw_only=True)
class PigRule(bg.HouseRule[PigState]):
    """The base of Pig's house rules."""

    def is_bust(self, bust: bool, pips: int, state: PigState) -> bool:
        """Say whether a roll loses the turn's points. It is asked for each roll."""
        return bust


@attrs.frozen(kw_only=True)
class SafeStart(PigRule):
    """The first roll of a turn always counts, even a one."""

    name = "safe-start"

    def is_bust(self, bust: bool, pips: int, state: PigState) -> bool:
        return bust and state.at_risk > 0


@attrs.frozen(kw_only=True)
class Pig(bg.Ruleset[PigState, bg.OpenView[PigState]]):
    """Roll as often as you dare, and be the first to reach the target."""

    name, rule_base, encoding_bounds = "pig", PigRule, (0, 1)
    notation = bg.Notation(ROLL, HOLD, chance=[Rolled])
    target: int = attrs.field(default=100, metadata={"help": "the points that win"})

    def _prepare(self) -> None:
        check_int("target", self.target, 1)

    def _initial_state(self, first: int) -> PigState:
        return PigState(rules=self, seat=first, points=(0,) * self.players)

    def _chance(self, state: PigState) -> bg.Distribution[bg.Action] | None:
        return ODDS if state.is_rolling else None

    def _legal_actions(self, state: PigState) -> tuple[bg.Action, ...]:
        return (ROLL, HOLD) if state.at_risk else (ROLL,)

    def _apply(self, state: PigState, action: bg.Action, emit: bg.Emit) -> PigState:
        if not isinstance(action, Rolled):
            if action == ROLL:
                return state._replace(is_rolling=True)
            if emit:
                emit(bg.Note(f"holds, and keeps {state.at_risk}.", seat=state.seat))
            return state._replace(at_risk=0).with_turn_ended()
        bust = self.ask(PigRule.is_bust, action.pips == 1, action.pips, state)
        if emit:
            emit(bg.Note(f"rolls a {action.pips}{', and is bust' * bust}.", seat=state.seat))
        gain, points = -state.at_risk if bust else action.pips, list(state.points)
        points[state.seat] += gain
        state = state._replace(points=tuple(points), at_risk=state.at_risk + gain, is_rolling=False)
        return state.with_turn_ended() if bust else state

    def _scores(self, state: PigState) -> tuple[int, ...]:
        return state.points

    def _outcome(self, state: PigState) -> bg.Outcome | None:
        return self.standings(state, "target") if max(state.points) >= self.target else None

    def evaluate(self, state: PigState) -> list[float]:
        gain = (2 + 3 + 4 + 5 + 6 - state.at_risk) / 6 if state.is_rolling else 0
        return [points + gain * (seat == state.seat) for seat, points in enumerate(state.points)]

    def encode(self, view: bg.OpenView[PigState]) -> list[float]:
        state, mover = view.position, view.seats.index(view.to_move) / self.players
        numbers = [*(state.points[seat] for seat in view.seats), state.at_risk]
        return [*(min(n / self.target, 1) for n in numbers), mover, state.is_rolling]

    def draw_text(self, view: bg.OpenView[PigState], names: bg.Names) -> str:
        lines = [f"{names(seat)}: {points}" for seat, points in enumerate(view.position.points)]
        return "\n".join([*lines, f"{view.position.at_risk} at risk. {self.target} points win."])

    def draw_svg(self, view: bg.OpenView[PigState], names: bg.Names) -> Svg:
        svg = Svg(400, 30 * self.players + 10, title="Pig")
        for seat, points in enumerate(view.position.points):
            x, y = 20 + 360 * min(points / self.target, 1), 20 + 30 * seat
            svg.line([(20, y), (380, y)], stroke=seat_colour(seat), stroke_width=3)
            svg.token((x, y), str(points), seat_colour(seat), radius=13)
        for line in self.draw_text(view, names).splitlines():
            svg.caption(line)
        return svg
