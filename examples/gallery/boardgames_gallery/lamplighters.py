"""Lamplighters: walk round the town wall together, and light its lamps against the wind."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.errors import check_int

WALL = bg.Loop(12)  # square 0 is the oil store, and every other has a lamp
DICE, FULL_CAN, TURNS = (bg.Die(6) * 3).unordered, 3, 20


@bg.spelt("dice {dice}", dice=DICE)
@attrs.frozen
class Rolled(bg.Action):
    """What the three dice show."""

    dice: bg.Bag[int]


@bg.spelt("walk to {square}", square=WALL)
@attrs.frozen
class Walk(bg.Action):
    """A lamplighter goes forward by one of the dice. The wind goes by the other two."""

    square: int


ODDS = DICE.map(Rolled)


@attrs.frozen(kw_only=True)
class WallState(bg.State):
    """Each seat's square and oil, who lit each burning lamp, the wind's square and the roll."""

    squares: tuple[int, ...]
    oil: tuple[int, ...]
    lamps: bg.FrozenMap[int, int] = attrs.Factory(bg.FrozenMap)
    wind: int = 0
    dice: bg.Bag[int] = attrs.Factory(bg.Bag)


@attrs.frozen(kw_only=True)
class LamplightersRule(bg.HouseRule[WallState]):
    """The base of Lamplighters' house rules."""

    def blows_out(self, out: bool, state: WallState) -> bool:
        """Say whether a lamp goes out. It is asked when the wind has stopped on a burning one."""
        return out


@attrs.frozen(kw_only=True)
class Shelter(LamplightersRule):
    """A lamp keeps burning while a lamplighter stands by it."""

    name = "shelter"

    def blows_out(self, out: bool, state: WallState) -> bool:
        return out and state.wind not in state.squares


@attrs.frozen(kw_only=True)
class Lamplighters(bg.Ruleset[WallState, bg.OpenView[WallState]]):
    """Light enough lamps together before the night is over. All win or all lose."""

    name, rule_base, encoding_bounds = "lamplighters", LamplightersRule, (0, 1)
    notation = bg.Notation(Walk, chance=[Rolled])
    goal: int = attrs.field(default=8, metadata={"help": "how many lamps must burn at once"})

    def _player_counts(self) -> range:
        return range(1, 5)

    def _teams(self) -> list[range]:
        return [range(self.players)]

    def _prepare(self) -> None:
        check_int("goal", self.goal, 1, WALL.finish)

    def _initial_state(self, first: int) -> WallState:
        squares, oil = (0,) * self.players, (FULL_CAN,) * self.players
        return WallState(rules=self, seat=first, squares=squares, oil=oil)

    def _chance(self, state: WallState) -> bg.Distribution[bg.Action] | None:
        return None if state.dice else ODDS

    def _legal_actions(self, state: WallState) -> list[Walk]:
        return [Walk(WALL.advance(state.squares[state.seat], pips)) for pips in state.dice.counts]

    def _apply(self, state: WallState, action: bg.Action, emit: bg.Emit) -> WallState:
        if isinstance(action, Rolled):
            emit(bg.Note(f"rolls {', '.join(map(str, action.dice))}.", seat=state.seat))
            return state._replace(dice=action.dice)
        assert isinstance(action, Walk)
        pips = (action.square - state.squares[state.seat]) % len(WALL)
        state = self._blow(self._walk(state, pips, emit), sum(state.dice) - pips, emit)
        return state._replace(dice=bg.Bag()).with_turn_ended()

    def _walk(self, state: WallState, pips: int, emit: bg.Emit) -> WallState:
        """Passing the store fills the can. A dark lamp at the end of the walk takes one oil."""
        seat, squares, oil = state.seat, list(state.squares), list(state.oil)
        if WALL.laps(squares[seat], pips):
            emit(bg.Note("fills the can at the store.", seat=seat))
            oil[seat] = FULL_CAN
        square = squares[seat] = WALL.advance(squares[seat], pips)
        lights = square != 0 and square not in state.lamps and oil[seat] > 0
        emit(bg.Note(f"walks to {square}{' and lights its lamp' * lights}.", seat=seat))
        oil[seat] -= lights
        lamps = state.lamps.with_item(square, seat) if lights else state.lamps
        return state._replace(squares=tuple(squares), oil=tuple(oil), lamps=lamps)

    def _blow(self, state: WallState, pips: int, emit: bg.Emit) -> WallState:
        """The wind puts out the lamp that it stops on."""
        state = state._replace(wind=WALL.advance(state.wind, pips))
        out = state.wind in state.lamps and self.ask(LamplightersRule.blows_out, True, state)
        emit(bg.Note(f"The wind blows to {state.wind}{' and puts out its lamp' * out}."))
        return state._replace(lamps=state.lamps.without(state.wind)) if out else state

    def _scores(self, state: WallState) -> list[int]:
        return [[*state.lamps.values()].count(seat) for seat in range(self.players)]

    def _standings(self, state: WallState, reason: str) -> bg.Outcome:
        scores = self.scores(state)
        winners = range(self.players) if sum(scores) >= self.goal else ()
        return bg.Outcome(winners=winners, scores=scores, reason=reason)

    def _outcome(self, state: WallState) -> bg.Outcome | None:
        if len(state.lamps) >= self.goal:
            return self.standings(state, "wall-lit")
        return self.standings(state, "night-over") if state.turn >= TURNS else None

    def encode(self, view: bg.OpenView[WallState]) -> list[float]:
        state = view.position
        numbers: list[float] = [n == at for at in (*state.squares, state.wind) for n in WALL]
        numbers += [state.lamps.get(n) == seat for seat in range(self.players) for n in WALL]
        numbers += [oil / FULL_CAN for oil in state.oil]
        numbers += [state.dice.count(pips) / 3 for pips in range(1, 7)]
        return [*numbers, view.to_move / self.players, min(view.turn / TURNS, 1)]

    def _pieces(self, state: WallState) -> dict[int, list[object]]:
        standing = [*(("*", n) for n in state.lamps), *enumerate(state.squares), ("W", state.wind)]
        return {square: [piece for piece, at in standing if at == square] for square in WALL}

    def _key(self, state: WallState, names: bg.Names) -> list[str]:
        lines = [f"* burning: {len(state.lamps)} of {self.goal}. W is the wind."]
        lines.append(f"Turns left: {TURNS - state.turn}. Dice: {list(state.dice) or 'none'}.")
        return lines + [f"[{seat}] {names(seat)}: {oil} oil" for seat, oil in enumerate(state.oil)]

    def draw_text(self, view: bg.OpenView[WallState], names: bg.Names) -> str:
        return WALL.to_text(self._pieces(view.position), captions=self._key(view.position, names))

    def draw_svg(self, view: bg.OpenView[WallState], names: bg.Names) -> Svg:
        state, key = view.position, self._key(view.position, names)
        fills = {0: "#d9dcea"} | dict.fromkeys(state.lamps, "#ffe9a3")
        return WALL.to_svg(self._pieces(state), fills=fills, captions=key, title="Lamplighters")
