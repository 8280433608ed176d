"""Backgammon: race fifteen checkers home and bear them off, and hit those that are left alone."""

import math
import re
from collections.abc import Collection, Iterator
from typing import TypeAlias

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg, TextCanvas, TextPicture, seat_colour
from boardgames_core.engine import Motion, cache_last


class Point(int):
    """A point in its player's own numbering. A checker goes from 25, the bar, down to 0, off."""

    def __str__(self) -> str:
        return {0: "off", 25: "bar"}.get(self, f"{self:d}")


Side: TypeAlias = tuple[int, ...]
"""How many checkers a player has on each point, from off to the bar."""

POINTS = tuple(map(Point, range(26)))
OFF, HOME, BAR, CHECKERS = POINTS[0], 6, POINTS[25], 15
SET_UP = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in POINTS)
DIE, HIGHEST_STAKE = bg.Die(6), 64
TYPED_MOVE = re.compile(r"(bar|b|\d+)(?: ?(?:[-\u2013/,>]|->|to) ?| )(off|o|\d+) ?\*?")
WINS = {1: "borne-off", 2: "gammon", 3: "backgammon"}


@attrs.frozen(kw_only=True)
class Board(bg.State):
    """Each seat's checkers, and the dice that are left to play."""

    checkers: bg.PerSeat[Side] = attrs.field(metadata={"bounds": (0, CHECKERS)})
    dice: tuple[int, ...] = attrs.field(default=(), metadata={"bounds": (1, 6), "length": 4})

    def sides(self, seat: int) -> tuple[Side, Side]:
        """Return a seat's checkers, and then its opponent's."""
        return self.checkers[seat], self.checkers[1 - seat]


def opposite(point: int) -> int:
    """Return the opponent's number for a point."""
    return 25 - point


def to_play(one: int, other: int) -> tuple[int, ...]:
    """Return the dice of a roll, the larger first. A double is played four times."""
    return (one,) * 4 if one == other else (max(one, other), min(one, other))


def landing(start: int, die: int) -> Point:
    """Return where a die takes a checker."""
    return POINTS[start - die] if start > die else OFF


def moved(side: Side, start: int, end: int) -> Side:
    """Return a side after one of its checkers has moved."""
    counts = list(side)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def pips(side: Side) -> int:
    """Return how far a side's checkers have to go in all."""
    return sum(point * count for point, count in enumerate(side))


def obstacle(own: Side, theirs: Side, start: int, die: int) -> str | None:
    """Return why a checker cannot be moved by a die, whatever the other die is."""
    if own[BAR] and start != BAR:
        return "you must enter from the bar first"
    if start > die:
        return "your opponent holds that point" if theirs[opposite(start - die)] > 1 else None
    if any(own[HOME + 1 :]):
        return "you cannot bear off until all your checkers are home"
    if start < die and any(own[start + 1 :]):
        return "a larger die bears off only from your highest point"
    return None


def starts(own: Side, theirs: Side, die: int) -> list[Point]:
    """Return the points from which a die can be played."""
    return [point for point in POINTS[1:] if own[point] and not obstacle(own, theirs, point, die)]


def plays(own: Side, theirs: Side, dice: Collection[int]) -> tuple[list[tuple[Point, int]], str]:
    """Return each start and die that may be played next, and the duty that rules out the rest."""
    low, high = min(dice), max(dice)
    if low == high:  # in whatever order a double is played, as much of it can be
        return [(start, low) for start in starts(own, theirs, low)], ""
    by_die = {die: starts(own, theirs, die) for die in (low, high)}

    def uses_both(start: Point, die: int, other: int) -> bool:
        if len(by_die[other]) > 1:  # one of those checkers is still there afterwards
            return True
        after = moved(own, start, landing(start, die))
        return after[OFF] == CHECKERS or bool(starts(after, theirs, other))

    orders = (low, high), (high, low)
    if both := [(at, a) for a, b in orders for at in by_die[a] if uses_both(at, a, b)]:
        return both, "you must play both dice if you can, and after that move you could not"
    die = high if by_die[high] else low
    return [(start, die) for start in by_die[die]], "you can play only one die, so play the larger"


def why_not_move(state: Board, start: Point, end: Point) -> str | None:
    """Return what is wrong with a move, if anything."""
    own, theirs = state.sides(state.seat)
    if not own[start]:
        return f"you have no checker on {'the bar' if start == BAR else start}"
    if end >= start:
        return "your checkers move from higher points to lower ones"
    fitting = [die for die in state.dice if landing(start, die) == end]
    if reason := obstacle(own, theirs, start, min(fitting, default=start - end)):
        return reason
    if not fitting:
        return f"you have no {start - end} to play, and a move is one checker by one die"
    allowed, duty = plays(own, theirs, state.dice)
    return None if any((start, die) in allowed for die in fitting) else duty


def worth(own: Side, theirs: Side) -> int:
    """Return what a side has won: a game, a gammon for 2, a backgammon for 3, or nothing yet."""
    if own[OFF] < CHECKERS:
        return 0
    if theirs[OFF]:
        return 1
    return 3 if any(theirs[opposite(HOME) :]) else 2


@attrs.frozen
class CheckerMoved(bg.Event):
    """The line of a move. At the table, its checker slides."""

    seat: int
    start: Point
    end: Point

    def describe(self, names: bg.Names) -> str:
        way = f"{self.start}/{self.end}"
        words = bg.Message("backgammon.move", "{seat} plays {way}.", seat=self.seat, way=way)
        return words.with_forms(you="You play {way}.").describe(names)

    def animate(self, view: bg.View) -> Iterator[Motion]:
        way = [place(point, self.seat == near_seat(view)) for point in (self.start, self.end)]
        checker = Svg(WIDE, WIDE, origin=(-WIDE / 2, -WIDE / 2))
        draw_checker(checker, (0, 0), seat_colour(self.seat))
        yield Motion("slide", way, checker, lifts=way[0])


@attrs.frozen(kw_only=True)
class Backgammon(bg.RuleSheet[Board]):
    """Race fifteen checkers home and bear them off, and hit those that are left alone.

    A double is played four times. You must play both dice if you can, and else the larger. Two
    checkers hold a point. One that is hit must enter from the bar before another moves.

    A win scores 1. It scores 2 if the loser has borne none off, and 3 if the loser also has a
    checker on the bar or in the winner's home.
    """

    name = "backgammon"

    def _player_counts(self) -> tuple[int]:
        return (2,)

    def _initial_state(self, first: int) -> Board:
        state = Board(rules=self, seat=first, checkers=bg.PerSeat([SET_UP, SET_UP]))
        return state.then(self.opening_roll)

    @bg.chance("opening {first} {second}", first=DIE, second=DIE, says="")
    def opening_roll(self, state: Board, first: int, second: int) -> Board:
        """Each seat rolls a die. The higher one starts, and plays both."""
        state = state.say("{a:seat} rolls {x}, and {b:seat} {y}.", a=0, x=first, b=1, y=second)
        if first == second:
            return state.then(self.opening_roll)
        return state._replace(dice=to_play(first, second)).with_next_seat(int(second > first))

    def _turn(self, state: Board) -> Board:
        state = state.then(self.move.if_possible(), self.pick_up)
        return state if state.dice else state.then(self.roll)

    @bg.chance(
        "dice {dice}", dice=(DIE * 2).unordered, says="{seat} rolls {dice}.", you="You roll {dice}."
    )
    def roll(self, state: Board, dice: bg.Bag[int]) -> Board:
        return state._replace(dice=to_play(*dice))

    @cache_last
    def moves(self, state: Board) -> dict[Point, list[Point]]:
        """Return where the checkers may go now, by where they stand."""
        ends: dict[Point, list[Point]] = {}
        for start, die in sorted(plays(*state.sides(state.seat), state.dice)[0], reverse=True):
            ends.setdefault(start, []).append(landing(start, die))
        return ends

    @bg.move(
        "{start}/{end}",
        start=POINTS[1:],
        end=POINTS[:-1],
        choices={
            "start": lambda self, state: self.moves(state),
            "end": lambda self, state, start: self.moves(state).get(start, ()),
        },
        explain=why_not_move,
        places={
            "start": lambda view, start: place(start, view.to_move == near_seat(view)),
            "end": lambda view, end: place(end, view.to_move == near_seat(view)),
        },
        prompt="move a checker",
        says="",
    )
    def move(self, state: Board, seat: int, start: Point, end: Point) -> Board:
        """Move one checker by one die. A die that is too large bears off only if none fits."""
        own, theirs = state.sides(seat)
        dice = list(state.dice)
        dice.remove(start - end if start - end in dice else min(n for n in dice if n > start))
        checkers = state.checkers.with_value(seat, moved(own, start, end))
        state = state._replace(checkers=checkers, dice=tuple(dice))
        state = state.say(CheckerMoved, seat, start, end)
        if end != OFF and theirs[opposite(end)]:
            state = self.hit(state, seat, end)
        return state.then(self.move.if_possible()) if dice else state

    @bg.automatic
    def hit(self, state: Board, seat: int, point: Point) -> Board:
        """A checker that stood alone goes to the bar."""
        theirs = moved(state.checkers[1 - seat], opposite(point), BAR)
        state = state._replace(checkers=state.checkers.with_value(1 - seat, theirs))
        return state.say(
            "{seat} hits a blot on {point}.",
            you="You hit a blot on {point}.",
            seat=seat,
            point=point,
        )

    @bg.automatic
    def pick_up(self, state: Board, seat: int) -> Board:
        """Dice that cannot be played are lost."""
        if not state.dice:
            return state
        if not worth(*state.sides(seat)):
            state = state.say(
                "{seat} cannot play {dice}.",
                you="You cannot play {dice}.",
                seat=seat,
                dice=state.dice,
            )
        return state._replace(dice=())

    def _scores(self, state: Board) -> list[int]:
        return [worth(*state.sides(seat)) for seat in (0, 1)]

    def _outcome(self, state: Board) -> bg.Outcome | None:
        one, other = state.checkers
        won = worth(one, other) or worth(other, one)
        return self.standings(state, WINS[won]) if won else None

    def _parse_action(self, text: str) -> bg.Action | None:
        """Also read ``13-7``, ``13 to 7``, ``13/7*`` for a hit, ``b/20``, ``25/20`` and ``6/0``."""
        if typed := TYPED_MOVE.fullmatch(text):
            short = {"b": "bar", "25": "bar", "o": "off", "0": "off"}
            text = "/".join(short.get(word, word) for word in typed.groups())
        return super()._parse_action(text)

    def evaluate(self, state: Board) -> tuple[float, float]:
        """Return each seat's chance in a plain race. To have the next roll is worth 4 pips."""
        one, other = map(pips, state.checkers)
        head_start = sum(state.dice) - 4 if state.dice else 4
        lead = other - one + (head_start if state.seat == 0 else -head_start)
        chance = (1 + math.tanh(lead / math.sqrt(3 * (one + other)))) / 2
        return chance, 1 - chance

    def draw_text(self, view: bg.OpenView[Board], names: bg.Names) -> TextPicture:
        return board_as_text(view, names)

    def draw_svg(self, view: bg.OpenView[Board], names: bg.Names) -> Svg:
        return board_as_svg(view, names)


# The pictures show the board from the viewer's side, in its numbering, with its home bottom right.

COLUMNS = (
    (*range(13, 19), BAR, *range(19, 25)),  # the far half
    (*range(12, 6, -1), BAR, *range(6, 0, -1)),  # the near half
)
MARKS, STACK = "XO", 5
WIDE, TALL, MIDDLE = 40, 230, 300  # a column's width and height, and where the two halves meet
WOOD, PALE_WOOD, FELT, INLAYS = "#4a3021", "#b08d63", "#f3e7cb", ("#c9ab7c", "#5f7f6e")


def near_seat(view: bg.View) -> int:
    """Return the seat at the bottom of the picture. A spectator sits by seat 0."""
    return view.seat or 0


def place(point: int, is_near: bool) -> str:
    """Return the picture's name for a point of the near seat, or for one of the far seat."""
    if point in (OFF, BAR):
        return f"{POINTS[point]}" if is_near else f"far {POINTS[point]}"
    return f"point {point if is_near else opposite(point)}"


def stacks(view: bg.OpenView[Board]) -> list[tuple[str, int, int]]:
    """Return each place that has checkers, with their seat and their number."""
    return [
        (place(point, seat == near_seat(view)), seat, count)
        for seat, side in enumerate(view.position.checkers)
        for point, count in enumerate(side)
        if count
    ]


def board_as_text(view: bg.OpenView[Board], names: bg.Names) -> TextPicture:
    """Draw the board in characters. A stack that is too high ends in its number."""
    state, canvas = view.position, TextCanvas()
    rim, inside = f"+{'-' * 19}+---+{'-' * 19}+", f"|{' ' * 19}|   |{' ' * 19}|"
    canvas.put((0, 2), "\n".join([rim, *[inside] * 11, rim]))
    for points, edge, outward in zip(COLUMNS, (3, 13), (-1, 1), strict=True):
        for column, point in enumerate(points):
            x = 3 * column + 3 + (column > 5) + (column > 6)
            canvas.place(place(point, point != BAR or outward < 0), (x, edge))
            if point != BAR:
                canvas.put((x - 1, edge + 2 * outward), f"{point:2}")
                canvas.put((x, edge), ".")
    for seat, side in enumerate(state.checkers):
        line = f"{MARKS[seat]} {names(seat)}: {pips(side)} pips, {side[OFF]} off"
        if state.dice and seat == state.seat:
            line += ". To play: " + " ".join(map(str, state.dice))
        canvas.put((0, 16 if seat == near_seat(view) else 0), line)
    empty = canvas.picture()
    for name, seat, count in stacks(view):
        if not name.endswith("off"):
            x, y = empty.point(name)
            marks = [MARKS[seat]] * count if count <= STACK else [*MARKS[seat] * 4, str(count)]
            for n, mark in enumerate(marks):
                canvas.put((x + 1 - len(mark), y + n if y == 3 else y - n), mark)
    return canvas.picture()


def board_as_svg(view: bg.OpenView[Board], names: bg.Names) -> Svg:
    """Draw the board, each seat's name on its side, and the dice that are left to play."""
    state, svg = view.position, Svg(590, 2 * MIDDLE, title="Backgammon")
    svg.rect((0, MIDDLE - TALL - 30), 590, 2 * TALL + 60, rx=12, fill=WOOD)
    for left in (10, 10 + 7 * WIDE):
        svg.rect((left, MIDDLE - TALL), 6 * WIDE, 2 * TALL, fill=FELT)
    svg.rect((13 + 6 * WIDE, MIDDLE - TALL), WIDE - 6, 2 * TALL, fill=PALE_WOOD)
    for points, outward in zip(COLUMNS, (-1, 1), strict=True):
        draw_half(svg, points, outward)
    for name, seat, count in stacks(view):
        draw_stack(svg, name, seat_colour(seat), count)
    for seat, side in enumerate(state.checkers):
        y, colour = 2 * MIDDLE - 20 if seat == near_seat(view) else 20, seat_colour(seat)
        svg.text((10, y), names(seat), size=24, anchor="start", max_width=340, fill=colour)
        svg.text((580, y), f"{pips(side)} pips, {side[OFF]} off", size=22, anchor="end")
    centre = 10 + (10 if state.seat == near_seat(view) else 3) * WIDE  # on the mover's right
    svg.dice((centre - 25 * len(state.dice) + 3, MIDDLE - 22), state.dice, size=44)
    return svg


def draw_half(svg: Svg, points: tuple[int, ...], outward: int) -> None:
    """Draw twelve points, a bar and a tray. A seat's bar is in the half where it enters."""
    edge, tip = MIDDLE + outward * TALL, MIDDLE + outward * 32

    def mark(name: str, x: int) -> None:
        svg.place(name, [(x, edge), (x + WIDE, edge), (x + WIDE, tip), (x, tip)])

    for column, point in enumerate(points):
        x = 10 + column * WIDE
        mark(place(point, point != BAR or outward < 0), x)
        if point != BAR:
            corners = (x + 1, edge), (x + WIDE - 1, edge), (x + WIDE / 2, tip)
            svg.polygon(corners, fill=INLAYS[point % 2])
            svg.text((x + WIDE / 2, edge + outward * 15), str(point), size=19, fill=FELT)
    svg.rect((540, min(edge, tip)), WIDE, abs(edge - tip), rx=4, fill=PALE_WOOD)
    mark(place(OFF, outward > 0), 540)


def draw_stack(svg: Svg, name: str, colour: str, count: int) -> None:
    """Draw the checkers of a place. If they do not all fit, the last shows their number."""
    x, y = svg.point(name)
    outward = 1 if y > MIDDLE else -1
    edge = MIDDLE + outward * TALL
    if name.endswith("off"):
        for n in range(count):
            top = edge - outward * (7 + 12.9 * n) - 5.5
            svg.rect((x - 18, top), 36, 11, rx=3, fill=colour, stroke="white")
        return
    heights = [y] if name.endswith("bar") else [edge - outward * (20 + 38 * n) for n in range(5)]
    for height in heights[:count]:
        with svg.piece(name if count <= len(heights) else ""):  # the last is the one to be lifted
            draw_checker(svg, (x, height), colour)
    if count > len(heights):
        svg.text((x, heights[-1]), str(count), size=20, fill="white", font_weight="bold")


def draw_checker(svg: Svg, centre: tuple[float, float], colour: str) -> None:
    """Draw one checker from above."""
    svg.circle(centre, 18.5, fill=colour, stroke="white", stroke_width=1.5)
    svg.circle(centre, 13.5, fill="none", stroke="white", stroke_opacity=0.35)


@attrs.frozen
class Cube:
    """The stake, the seat that owns the cube, and the seat that has dropped a double."""

    value: int = attrs.field(default=1, metadata={"bounds": (1, HIGHEST_STAKE)})
    owner: int | None = attrs.field(default=None, metadata={"seats": True})
    dropped: int | None = attrs.field(default=None, metadata={"seats": True})


@attrs.frozen(kw_only=True)
class DoublingCube(bg.HouseRule[Board]):
    """Before it rolls, a seat may double the stake. The other takes the cube, or gives up."""

    name = "cube"

    def _cube(self, state: Board) -> Cube:
        return self.memory(state, Cube())

    def setup(self, state: Board) -> Board:
        return self.remember(state, Cube())

    def after(self, state: Board, before: Board, action: bg.Action, emit: bg.Emit) -> Board:
        cube, is_new_turn = self._cube(state), state.turn > before.turn
        may_double = cube.owner in (None, state.seat) and cube.value < HIGHEST_STAKE
        if is_new_turn and may_double and state.is_due(Backgammon.roll):
            return state.then(self.roll | self.double)
        return state

    @bg.move("roll", says="")
    def roll(self, state: Board, seat: int) -> Board:
        return state

    @bg.move("double", says="")
    def double(self, state: Board, seat: int) -> Board:
        state = state.say(
            "{seat} doubles to {n}.",
            you="You double to {n}.",
            seat=seat,
            n=2 * self._cube(state).value,
        )
        return state.then(self.drop.out_of_turn(self.take))

    @bg.move("take", says="{seat} takes.", you="You take.")
    def take(self, state: Board, seat: int) -> Board:
        """Play on for twice the stake. Only this seat may double next."""
        return self.remember(state, Cube(2 * self._cube(state).value, owner=seat))

    @bg.move("drop", says="{seat} drops.", you="You drop.")
    def drop(self, state: Board, seat: int) -> Board:
        """Lose the game at the stake that it had before the double."""
        return self.remember(state, attrs.evolve(self._cube(state), dropped=seat))

    def scores(self, scores: tuple[int, ...], state: Board) -> tuple[int, ...]:
        cube = self._cube(state)
        if cube.dropped is not None:
            return tuple(0 if seat == cube.dropped else cube.value for seat in (0, 1))
        return tuple(cube.value * points for points in scores)

    def outcome(self, outcome: bg.Outcome | None, state: Board) -> bg.Outcome | None:
        if self._cube(state).dropped is None:
            return outcome
        return state.rules.standings(state, "dropped")

    def evaluate(self, estimates: tuple[float, ...], state: Board) -> list[float]:
        """The cube is worth a fifth of the stake, so a bot doubles only when it is well ahead."""
        cube = self._cube(state)
        return [n + cube.value / 5 * (seat == cube.owner) for seat, n in enumerate(estimates)]

    def draw_text(self, text: TextPicture, view: bg.OpenView[Board], names: bg.Names) -> str:
        cube = self._cube(view.position)
        owner = "nobody" if cube.owner is None else names(cube.owner)
        return text + f"\nThe cube shows {cube.value}, and {owner} owns it."

    def draw_svg(self, svg: Svg, view: bg.OpenView[Board], names: bg.Names) -> Svg:
        """The cube lies on the bar: in the middle, or at its owner's end."""
        cube, x = self._cube(view.position), svg.point("bar")[0]
        towards = 0 if cube.owner is None else 1 if cube.owner == near_seat(view) else -1
        y = MIDDLE + towards * (TALL - 18)
        svg.rect((x - 17, y - 17), 34, 34, rx=6, fill="white", stroke=WOOD)
        svg.text((x, y), str(cube.value), size=22, font_weight="bold")
        return svg
