"""The rules of Zauberlehrling. The numbers in the docstrings are those of the manual."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence, Set
from random import Random
from typing import Any

import attrs

from boardgames_core.drawing import Svg
from boardgames_core.engine import Action, Emit, HouseRule, Names, Outcome, Ruleset
from boardgames_core.errors import (
    HouseRuleError,
    NotationError,
    OptionError,
    Refusal,
    UnknownNameError,
    check_int,
    quoted,
)
from boardgames_core.primitives import Bag, Dice, Die, Distribution

from . import _numbers, _refusals
from ._actions import DieResult, MoveGnome, Pass, RedPearl, Roll, parse
from ._board import Board, Colour, Square, default_board, listed
from ._events import (
    ApprenticeMoved,
    DieRolled,
    GeneralMagic,
    GnomeMoved,
    HolderCaught,
    Passed,
    PearlsDrawn,
)
from ._finish import check_finish
from ._hooks import ZauberlehrlingRule as Rule
from ._pearls import Pearl, general_magic_odds, two_pearl_odds, usual_pearls
from ._state import (
    DIE,
    EXTRA_ROLL,
    GENERAL_MAGIC,
    GNOME_DIE,
    GNOME_MOVE,
    GNOME_ROLL,
    PEARLS,
    ROLL,
    ZauberlehrlingState,
)
from ._view import ZauberlehrlingView

State = ZauberlehrlingState

_ONE_DIE = Dice([Die(6)])
_ROLL = (Roll(),)
_ROLL_OR_PASS = (Roll(), Pass())
_gnome_move = functools.cache(MoveGnome)


@functools.lru_cache(maxsize=256)
def _die_odds(dice: Dice[int]) -> Distribution[Action]:
    if not isinstance(dice, Dice):
        raise HouseRuleError(f"the hook dice returns Dice, such as Die(8) * 1, not {quoted(dice)}")
    return dice.total.map(DieResult)


def _as_colours(colours: Iterable[Colour | str] | None) -> tuple[Colour, ...] | None:
    if colours is None:
        return None
    if isinstance(colours, Set):
        raise OptionError(f"colours is a list in the order of the seats, not {quoted(colours)}")
    names = [str(colour).strip().lower() for colour in listed("colours", colours)]
    for name in names:
        if name not in list(Colour):
            raise UnknownNameError.among("colour", name, Colour)
    return tuple(map(Colour, names))


@attrs.frozen(kw_only=True)
class Zauberlehrling(Ruleset[ZauberlehrlingState, ZauberlehrlingView]):
    """Race to your finish with the diamond, while a gnome chases it. For 2 to 4 players.

    >>> Zauberlehrling(colours=["green", "red"]).tracks
    (3, 1)
    """

    name = "zauberlehrling"
    rule_base = Rule

    players: int = attrs.field(default=2, metadata={"help": "2 to 4"})
    """From 2 to 4."""
    colours: tuple[Colour, ...] | None = attrs.field(
        default=None,
        converter=_as_colours,
        metadata={"help": "each seat's track: yellow, red, blue or green"},
    )
    """The colour of each seat's track. By default seat ``i`` takes track ``i``."""
    board: Board = attrs.field(
        factory=default_board, metadata={"help": "a board file; the default is our own design"}
    )
    """The board. The default is our own design, not the published one."""
    _tracks: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)
    _finishes: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)
    _pearls: Bag[Pearl] = attrs.field(init=False, eq=False, repr=False)

    @property
    def tracks(self) -> tuple[int, ...]:
        """The track of each seat."""
        return self._tracks

    # Setting up.

    def _prepare(self) -> None:
        check_int("players", self.players, 2, 4)
        colours = list(Colour)[: self.players] if self.colours is None else self.colours
        if len(colours) != self.players or len(set(colours)) < len(colours):
            given = ", ".join(colours) or "none"
            raise OptionError(f"{self.players} players need as many different colours, not {given}")
        tracks = tuple(list(Colour).index(colour) for colour in colours)
        if max(tracks) >= len(self.board.tracks):
            raise OptionError(
                f"the board has too few tracks for {', '.join(colours)}: it has only"
                f" {', '.join(list(Colour)[: len(self.board.tracks)])}"
            )
        object.__setattr__(self, "_tracks", tracks)
        object.__setattr__(self, "_finishes", tuple(self.board.tracks[t].finish for t in tracks))
        object.__setattr__(self, "_pearls", self.ask(Rule.pearls, usual_pearls(self.players)))
        start = self.initial_state()
        self._general_magic_odds(start)  # refuses a bag that cannot decide it
        other_dice = self.is_hooked(Rule.dice, Rule.chance)
        if other_dice and not self.is_hooked(Rule.landing, Rule.instead, Rule.play, Rule.after):
            for seat in range(self.players):
                check_finish(self, start._replace(seat=seat, _phase=DIE))

    def _initial_state(self, first: int) -> State:
        """1. There is no gnome yet and no holder, until general magic picks one."""
        return State(rules=self, seat=first, apprentices=(0,) * self.players)

    # What can be played.

    def _chance(self, state: State) -> Distribution[Action] | None:
        phase = state._phase
        if phase is DIE or phase is GNOME_DIE:
            return _die_odds(self.ask(Rule.dice, _ONE_DIE, state))
        if phase is GENERAL_MAGIC:
            return self._general_magic_odds(state)
        return two_pearl_odds(self._pearls, state.seat) if phase is PEARLS else None

    def _general_magic_odds(self, state: State) -> Distribution[Action]:
        """Everyone draws one pearl, or two each with two players."""
        everyone = tuple(range(self.players))
        seats = self.ask(Rule.magic_seats, everyone, state)
        if seats is not everyone:
            seats = tuple(seat for seat in everyone if seat in seats) or everyone
        return general_magic_odds(self._pearls, seats, 2 if self.players == 2 else 1)

    def _roll_odds(self, state: State) -> Distribution[int]:
        if state._phase not in (DIE, GNOME_DIE):
            state = state.with_phase(DIE if state._phase is ROLL else GNOME_DIE)
        odds = self.ask(HouseRule.chance, _die_odds(self.ask(Rule.dice, _ONE_DIE, state)), state)
        return odds.map(lambda result: result.pips if isinstance(result, DieResult) else 0)

    def _legal_actions(self, state: State) -> Sequence[Action]:
        if state._phase is GNOME_MOVE:
            ends = {route[-1]: None for route in self._chasing_routes(state)}
            return tuple([_gnome_move(*end) for end in ends])
        return _ROLL_OR_PASS if state._phase is EXTRA_ROLL else _ROLL

    def _gnome_routes(self, state: State) -> Sequence[tuple[Square, ...]]:
        """5. The moves that the roll gives the gnome, each as the squares that he enters."""
        if state._gnome is None or state._gnome_pips is None:
            return ()
        routes = self.board._ways.gnome_routes(state._gnome, state._gnome_pips)
        if not self.is_hooked(Rule.gnome_route):
            return routes
        changed = (self.ask(Rule.gnome_route, route, state) for route in routes)
        return [route for route in changed if route]

    def _chasing_routes(self, state: State) -> Sequence[tuple[Square, ...]]:
        """6. His first step must bring him nearer to the holder, if the roll offers such a move."""
        routes, holder = self._gnome_routes(state), state._holder
        if holder is None or not self.ask(Rule.gnome_chases, True, state):
            return routes
        target = Square(self._tracks[holder], state._apprentices[holder])
        graph = self.board._ways.gnome_graph
        steps = graph.distances(target) if target in graph else {}  # he never enters a finish
        now = steps.get(state._gnome or target, 0)
        nearer = [route for route in routes if steps.get(route[0], now) < now]
        if not nearer:
            return routes
        return [route for route in routes if route in nearer or route[-1] == target]

    def _why_not(self, state: State, action: Action) -> Refusal | None:
        choices = self._chance(state) or self._legal_actions(state)
        return None if action in choices else _refusals.explained(self, state, action, choices)

    def _parse_action(self, text: str) -> Action:
        action = parse(text)
        if action is None:
            raise NotationError(
                f"cannot read {quoted(text)}; write roll, pass, gnome 1,7, die 4 or red 2"
            )
        return action

    # A turn.

    def _apply(self, state: State, action: Action, emit: Emit) -> State:
        phase = state._phase
        if isinstance(action, Roll):
            extra = state._extra_rolls + (phase is EXTRA_ROLL)
            return state._replace(_phase=DIE if phase is ROLL else GNOME_DIE, _extra_rolls=extra)
        if isinstance(action, DieResult):
            emit(DieRolled(state.seat, action.pips, phase is GNOME_DIE))
            if phase is GNOME_DIE:
                return self._roll_for_gnome(state, action.pips)
            return self._advance(state, action.pips, emit)
        if isinstance(action, MoveGnome):
            return self._move_gnome(state, Square(action.track, action.square), emit)
        if isinstance(action, RedPearl):
            if phase is GENERAL_MAGIC:
                return self._general_magic(state, action.seat, emit)
            return self._draw_two_pearls(state, action.seat, emit)
        emit(Passed(state.seat))
        return self._end_turn(state)

    def _general_magic(self, state: State, lucky: int | None, emit: Emit) -> State:
        """Whoever has the red pearl takes the diamond. 1. At the opening they also start."""
        if lucky is None:  # only a house rule's odds allow this: the pearls are drawn again
            return state
        emit(GeneralMagic(lucky))
        if state._holder is None:
            return state._replace(_holder=lucky)._starting(lucky, state.turn)
        return self._end_turn(state._replace(_holder=lucky))

    def _advance(self, state: State, pips: int, emit: Emit) -> State:
        """2. The apprentice advances by the roll, and counts any surplus back from the finish."""
        seat = state.seat
        track, start = self._tracks[seat], state._apprentices[seat]
        if state._gnome is None:  # 1. With the first move the gnome comes to that start square.
            emit(GnomeMoved(seat, None, Square(track, 0)))
            state = state._replace(_gnome=Square(track, 0))
        square = self.ask(
            Rule.landing, self.board._ways.tracks[track].advance(start, pips), pips, state
        )
        end = start if square is None else square
        emit(ApprenticeMoved(seat, start, end, start + pips > self._finishes[seat] > end))
        state = state.with_apprentice(seat, end)._replace(_apprentice_pips=pips)
        landed = None if square is None else Square(track, square)
        if seat == state._holder:
            return self._holder_lands(state, landed)
        return self._other_lands(state, landed)

    def _holder_lands(self, state: State, square: Square | None) -> State:
        """3. A magic square or the gnome sets off general magic. Either way the turn ends."""
        if square is not None and (self.board.is_magic(square) or square == state._gnome):
            return state._replace(_phase=GENERAL_MAGIC)
        return self._end_turn(state)

    def _other_lands(self, state: State, square: Square | None) -> State:
        """4. On a magic square a non-holder draws two pearls. 5. Then they roll for the gnome."""
        on_magic = square is not None and self.board.is_magic(square)
        return state._replace(_phase=PEARLS if on_magic else GNOME_ROLL)

    def _draw_two_pearls(self, state: State, lucky: int | None, emit: Emit) -> State:
        """4. With the red pearl they take the diamond, and their turn ends."""
        emit(PearlsDrawn(state.seat, lucky is not None))
        if lucky is None:
            return state._replace(_phase=GNOME_ROLL)
        return self._end_turn(state._replace(_holder=lucky))

    def _roll_for_gnome(self, state: State, pips: int) -> State:
        """5. A roll that gives the gnome no move ends the turn."""
        state = state._replace(_phase=GNOME_MOVE, _gnome_pips=pips)
        return state if self._gnome_routes(state) else self._end_turn(state)

    def _move_gnome(self, state: State, end: Square, emit: Emit) -> State:
        """7. Ending on the holder is a catch. 8. On a magic square he may be rolled for again."""
        emit(GnomeMoved(state.seat, state._gnome, end))
        state, holder = state._replace(_gnome=end), state._holder
        if holder is not None and end == (self._tracks[holder], state._apprentices[holder]):
            return self._catch(state, holder, emit)
        if self.ask(Rule.extra_gnome_roll, self.board.is_magic(end), state):
            return state._replace(_phase=EXTRA_ROLL)
        return self._end_turn(state)

    def _catch(self, state: State, holder: int, emit: Emit) -> State:
        """7. The player who moved the gnome takes the diamond, and the turn ends."""
        emit(HolderCaught(state.seat, holder))
        start = state._apprentices[holder]
        end = self.ask(Rule.caught_square, start, state)
        if end != start:
            state = state.with_apprentice(holder, end)
            emit(ApprenticeMoved(holder, start, end))
        return self._end_turn(state._replace(_holder=state.seat))

    def _end_turn(self, state: State) -> State:
        if self.ask(Rule.plays_again, False, state) and self._outcome(state) is None:
            # The count of extra rolls is for the whole turn.
            return state._starting(state.seat, state.turn)._replace(_extra_rolls=state._extra_rolls)
        return state._starting((state.seat + 1) % self.players, state.turn + 1)

    def _settle(self, state: State, emit: Emit) -> State:
        """House rules may have put the apprentice on the finish, or left the gnome no move."""
        if state._phase is ROLL and state._apprentices[state.seat] == self._finishes[state.seat]:
            return state._replace(_phase=GNOME_ROLL)
        if state._phase is GNOME_MOVE and not self._gnome_routes(state):
            return self._end_turn(state)
        return state

    # The end.

    def _outcome(self, state: State) -> Outcome | None:
        """10. A holder who stands on the finish has won."""
        holder = state._holder
        if holder is not None and state._apprentices[holder] == self._finishes[holder]:
            return self.standings(state, "diamond-home")
        return None

    def _scores(self, state: State) -> Sequence[int]:
        seats = range(self.players)
        return [int(seat == state._holder and state.is_finished(seat)) for seat in seats]

    # Views.

    def _view(self, state: State, seat: int | None) -> ZauberlehrlingView:
        return ZauberlehrlingView(**_shared_fields(state))

    def _sample_state(self, view: ZauberlehrlingView, rng: Random) -> State:
        return State(rules=self, **_shared_fields(view))

    # For pictures, bots and adapters.

    def draw_text(self, view: ZauberlehrlingView, names: Names) -> str:
        """Draw a view for a terminal."""
        from ._text import view_text

        return view_text(view, names)

    def draw_compact_text(self, view: ZauberlehrlingView, names: Names) -> str:
        """Draw a view for a small terminal."""
        from ._text import compact_text

        return compact_text(view, names)

    def draw_svg(self, view: ZauberlehrlingView, names: Names) -> Svg:
        """Draw a view as SVG."""
        from ._picture import view_svg

        return view_svg(view, names)

    def evaluate(self, state: ZauberlehrlingState) -> Sequence[float]:
        """Estimate the final scores: the points so far, and a guess at the chance to win."""
        return _numbers.evaluate(self, state)

    def all_actions(self) -> Sequence[Action]:
        """Return ``roll``, ``pass`` and the gnome's move to each square."""
        squares = sorted(self.board._ways.gnome_graph)
        return *_ROLL_OR_PASS, *(_gnome_move(*square) for square in squares)

    def all_chance_results(self) -> Sequence[Action]:
        """Return every result of the pearls and of the dice."""
        return _numbers.all_chance_results(self)

    def encode(self, view: ZauberlehrlingView) -> Sequence[float]:
        """Return a view as numbers from 0 to 1. The manual gives their order."""
        return _numbers.encode(self, view)


def _shared_fields(source: State | ZauberlehrlingView) -> dict[str, Any]:
    """With no secrets, a state and a view hold the same."""
    own = attrs.fields(ZauberlehrlingView)
    return {field.name: getattr(source, field.name) for field in own if field.init}
