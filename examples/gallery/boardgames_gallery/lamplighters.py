"""Lamplighters: walk round the town wall together, and light its lamps against the wind."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.errors import check_int

WALL = bg.Loop(12)  # square 0 is the oil store, and every other has a lamp
DICE, FULL_CAN, TURNS = (bg.Die(6) * 3).unordered, 3, 20


@attrs.frozen(kw_only=True)
class WallState(bg.State):
    """Each seat's square and oil, who lit each burning lamp, the wind's square and the roll."""

    squares: bg.PerSeat[int]
    oil: bg.PerSeat[int]
    lamps: bg.FrozenMap[int, int] = attrs.Factory(bg.FrozenMap)
    wind: int = 0
    dice: bg.Bag[int] = attrs.Factory(bg.Bag)


@attrs.frozen(kw_only=True)
class Lamplighters(bg.RuleSheet[WallState]):
    """Light enough lamps together before the night is over. All win or all lose.

    Each turn three dice are rolled. The store fills a can up to 3 oil. You win when the goal's
    number of lamps burn at the end of a turn, and lose if 20 turns go by first.
    """

    name, encoding_bounds, encodes_steps = "lamplighters", (0, 1), True
    goal: int = attrs.field(default=8, metadata={"help": "how many lamps must burn at once"})

    def _player_counts(self) -> range:
        return range(1, 5)

    def _teams(self) -> list[range]:
        return [range(self.players)]

    def _prepare(self) -> None:
        check_int("goal", self.goal, 1, WALL.finish)

    def _initial_state(self, first: int) -> WallState:
        squares, oil = bg.PerSeat([0] * self.players), bg.PerSeat([FULL_CAN] * self.players)
        return WallState(rules=self, seat=first, squares=squares, oil=oil)

    def _turn(self, state: WallState) -> WallState:
        return state.then(self.roll, self.walk, self.light, self.blow)

    @bg.chance("dice {dice}", dice=DICE, says="{seat} rolls {dice}.", you="You roll {dice}.")
    def roll(self, state: WallState, dice: bg.Bag[int]) -> WallState:
        return state._replace(dice=dice)

    @bg.move(
        "walk to {square}",
        square=WALL,
        choices=lambda state, seat: [WALL.advance(state.squares[seat], n) for n in state.dice],
        places={"square": "cell"},
        says="{seat} walks to {square}.",
        you="You walk to {square}.",
    )
    def walk(self, state: WallState, seat: int, square: int) -> WallState:
        """Go forward by one of the dice. Reaching or passing the store fills the can."""
        pips = (square - state.squares[seat]) % len(WALL)
        if WALL.laps(state.squares[seat], pips):
            state = state._replace(oil=state.oil.with_value(seat, FULL_CAN))
            state = state.say(
                "{seat} fills the can at the store.",
                you="You fill the can at the store.",
                seat=seat,
            )
        squares = state.squares.with_value(seat, square)
        return state._replace(squares=squares, dice=state.dice.without(pips))

    @bg.automatic
    def light(self, state: WallState, seat: int) -> WallState:
        """A dark lamp at the end of the walk takes one oil."""
        square = state.squares[seat]
        if square == 0 or square in state.lamps or not state.oil[seat]:
            return state
        lamps, oil = state.lamps.with_item(square, seat), state.oil.plus(seat, -1)
        return state._replace(lamps=lamps, oil=oil).say(
            "{seat} lights its lamp.", you="You light its lamp.", seat=seat
        )

    @bg.automatic
    def blow(self, state: WallState) -> WallState:
        """The wind goes by the other two dice, and puts out the lamp that it stops on."""
        wind = WALL.advance(state.wind, sum(state.dice))
        state = state._replace(wind=wind, dice=bg.Bag()).say("The wind blows to {n}.", n=wind)
        return state.then(self.put_out) if wind in state.lamps else state

    @bg.automatic
    def put_out(self, state: WallState) -> WallState:
        return state._replace(lamps=state.lamps.without(state.wind)).say("The lamp there goes out.")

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
        dice = " ".join(map(str, state.dice)) or "none"
        lines.append(f"Turns left: {TURNS - state.turn}. Dice: {dice}.")
        return lines + [f"[{seat}] {names(seat)}: {oil} oil" for seat, oil in enumerate(state.oil)]

    def draw_text(self, view: bg.OpenView[WallState], names: bg.Names) -> str:
        return WALL.to_text(self._pieces(view.position), captions=self._key(view.position, names))

    def draw_svg(self, view: bg.OpenView[WallState], names: bg.Names) -> Svg:
        state, key = view.position, self._key(view.position, names)
        fills = {0: "#d9dcea"} | dict.fromkeys(state.lamps, "#ffe9a3")
        svg = WALL.to_svg(self._pieces(state), fills=fills, captions=key, title="Lamplighters")
        x, y = svg.point(11)
        svg.dice((x + 62, y - 16), state.dice, size=32)
        return svg


@attrs.frozen(kw_only=True)
class Shelter(bg.HouseRule[WallState]):
    """A lamp keeps burning while a lamplighter stands by it."""

    name = "shelter"

    @bg.changes(Lamplighters.put_out)
    def unless_sheltered(self, usual: WallState, state: WallState) -> WallState:
        return state if state.wind in state.squares else usual
