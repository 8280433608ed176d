"""The rules of Zauberlehrling. The numbers in the docstrings are those of the manual."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping, Sequence
from operator import itemgetter
from random import Random
from typing import Any

import attrs

from boardgames_core.drawing import Svg
from boardgames_core.engine import (
    Action,
    Due,
    Emit,
    Help,
    HouseRule,
    Message,
    Names,
    Outcome,
    RuleSheet,
    View,
    automatic,
    chance,
    hook,
    move,
)
from boardgames_core.errors import (
    NotationError,
    OptionError,
    Refusal,
    quoted,
)
from boardgames_core.primitives import Bag, Distribution

from . import _encoding, _evaluation, _help, _refusals
from ._actions import DieResult, MoveGnome, Pass, RedPearl, Roll, parse
from ._board import Board, default_board
from ._dice import ONE_DIE, ONE_DIE_ODDS, roll_odds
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
from ._seating import as_colours, seats_tracks
from ._squares import Colour, ExtraColour, Route, Square
from ._state import Phase, ZauberlehrlingState
from ._view import ZauberlehrlingView
from ._ways import Ways

State = ZauberlehrlingState
Odds = Distribution[Action]

_SHARED_FIELDS = (
    attrs.fields_dict(ZauberlehrlingView).keys() - attrs.fields_dict(View).keys() - {"phase"}
)
_MOST_KNOWN_MOVES = 100_000
_end_of = itemgetter(-1)
_gnome_move = functools.lru_cache(maxsize=None, typed=True)(MoveGnome)

# The copies that the steps make.
_advanced = State._replacer("_apprentices", "_apprentice_pips")
_with_gnome = State._replacer("_gnome")
_with_holder = State._replacer("_holder")
_with_rolls = State._replacer("_apprentice_pips", "_gnome_pips", "_extra_rolls")


@attrs.frozen(kw_only=True)
class Zauberlehrling(RuleSheet[ZauberlehrlingState, ZauberlehrlingView]):
    """Race to your finish with the diamond, while a gnome chases it. For 2 to 4 players.

    >>> Zauberlehrling(colours=["green", "red"]).tracks
    (3, 1)
    """

    name = "zauberlehrling"
    rule_base = Rule
    translations = os.path.join(os.path.dirname(__file__), "locale")
    encoding_bounds = (0, 1)
    """The least and the most of every number that :meth:`encode` gives."""
    encodes_steps = True
    """Those numbers tell apart all that can be due, so the adapters add none."""

    players: int = attrs.field(default=2, metadata={"help": "2 to 4"})
    """From 2 to 4, unless a house rule's ``player_counts`` allows others."""
    colours: tuple[Colour | ExtraColour, ...] | None = attrs.field(
        default=None,
        converter=as_colours,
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
    _steered: bool = attrs.field(init=False, eq=False, repr=False)  # by a rule for the gnome
    # Answers that have been worked out before. They are kept for each ruleset, since bags and
    # boards that are equal can still list their results in another order.
    _known_odds: dict[object, Odds] = attrs.field(init=False, eq=False, repr=False, factory=dict)
    _known_moves: dict[object, tuple[Action, ...]] = attrs.field(
        init=False, eq=False, repr=False, factory=dict
    )

    @property
    def tracks(self) -> tuple[int, ...]:
        """The track of each seat."""
        return self._tracks

    # Setting up.

    def _player_counts(self) -> range:
        return range(2, 5)

    def _prepare(self) -> None:
        tracks = seats_tracks(self.players, self.colours, self.board)
        object.__setattr__(self, "_tracks", tracks)
        object.__setattr__(self, "_finishes", tuple(self.board.tracks[t].finish for t in tracks))
        object.__setattr__(self, "_pearls", self.ask(Rule.pearls, usual_pearls(self.players)))
        object.__setattr__(self, "_steered", self.is_hooked(Rule.gnome_route, Rule.gnome_chases))
        start = self.initial_state()
        self._general_magic_odds(start)  # refuses a bag that cannot decide it
        moving = Rule.landing, Rule.instead, Rule.play, Rule.after, self.die, self.move_apprentice
        if self.is_hooked(Rule.dice, Rule.chance) and not self.is_hooked(*moving):
            for seat in range(self.players):
                check_finish(start._replace(seat=seat).with_phase(Phase.DIE))

    def _initial_state(self, first: int) -> State:
        """1. There is no gnome yet and no holder, until general magic picks one."""
        state = State(rules=self, seat=first, apprentices=(0,) * self.players)
        return state.then(self.general_magic)

    # A turn.

    def _turn(self, state: State) -> State:
        return state.then(self._first_roll(state), self.end_turn)

    def _first_roll(self, state: State) -> Due:
        """9. A player on the finish rolls for the gnome alone."""
        is_home = state._apprentices[state.seat] == self._finishes[state.seat]
        return self.roll_for_gnome if is_home else self.roll

    @chance(RedPearl, odds=lambda self, state: self._general_magic_odds(state), says="")
    def general_magic(self, state: State, seat: int | None) -> State:
        """Whoever has the red pearl takes the diamond. 1. At the opening they also start."""
        if seat is None:  # only a house rule's odds allow this: the pearls are drawn again
            return state.then(self.general_magic)
        state = state.say(GeneralMagic, seat)
        if state._holder is None or state._keeps_start:
            first = state.seat if state._keeps_start else seat
            return state._replace(_holder=seat, seat=first, _keeps_start=False)
        return _with_holder(state, seat).with_rest_of_turn(self.end_turn)

    @move(Roll, says="")
    def roll(self, state: State, seat: int) -> State:
        """2. The player picks up the die for their apprentice."""
        return state.then(self.die)

    @chance(DieResult, odds=lambda self, state: self._dice_odds(state), says="")
    def die(self, state: State, pips: int) -> State:
        """2. The die falls for the apprentice."""
        return self.move_apprentice(state.say(DieRolled, state.seat, pips, False), pips)

    @automatic
    def move_apprentice(self, state: State, pips: int) -> State:
        """2. The apprentice advances by the roll, and counts any surplus back from the finish."""
        seat, ways, squares = state.seat, self.board._ways, [*state._apprentices]
        track, start = self._tracks[seat], squares[seat]
        if state._gnome is None:  # 1. With the first move the gnome comes to that start square.
            state = _with_gnome(state, ways.squares[track][0])
            state = state.say(GnomeMoved, seat, None, state._gnome)
        square = ways.tracks[track].advance(start, pips)
        if self.house_rules and self.is_hooked(Rule.landing):
            square = self.ask(Rule.landing, square, pips, state.with_phase(Phase.DIE))
        landed = None if square is None else ways.squares[track][square]
        end = squares[seat] = start if landed is None else landed.square
        bounced = start + pips > self._finishes[seat] > end
        state = _advanced(state, tuple(squares), pips)
        return self._landed(state.say(ApprenticeMoved, seat, start, end, bounced), landed)

    def _landed(self, state: State, square: Square | None) -> State:
        """3. A holder on a magic square or the gnome sets off general magic, and is done anyway.

        4. Anyone else on a magic square draws two pearls. 5. Or they roll for the gnome at once.
        """
        is_magic = square is not None and self.is_magic(state, square)
        if state.seat != state._holder:
            return state.then(self.draw_pearls if is_magic else self.roll_for_gnome)
        return state.then(self.general_magic) if is_magic or square == state._gnome else state

    @hook
    def is_magic(self, state: State, square: Square) -> bool:
        """Say whether a square on which an apprentice or the gnome has landed is magic."""
        return square in self.board._ways.magic

    @chance(RedPearl, odds=lambda self, state: self._two_pearl_odds(state.seat), says="")
    def draw_pearls(self, state: State, seat: int | None) -> State:
        """4. With the red pearl the player takes the diamond, and their turn ends."""
        state = state.say(PearlsDrawn, state.seat, seat is not None)
        return state.then(self.roll_for_gnome) if seat is None else _with_holder(state, seat)

    @move(Roll, prompt="roll for the gnome", says="")
    def roll_for_gnome(self, state: State, seat: int) -> State:
        """5. The player picks up the die for the gnome."""
        return state.then(self.gnome_die)

    @chance(DieResult, odds=lambda self, state: self._dice_odds(state), says="")
    def gnome_die(self, state: State, pips: int) -> State:
        """5. The die falls for the gnome. A roll that gives him no move ends the turn."""
        state = _with_rolls(state, state._apprentice_pips, pips, state._extra_rolls)
        return state.say(DieRolled, state.seat, pips, True).then(self.move_gnome.if_possible())

    @move(
        MoveGnome,
        choices=lambda self, state: self._gnome_moves(state),
        prompt="move the gnome",
        says="",
    )
    def move_gnome(self, state: State, seat: int, track: int, square: int) -> State:
        """7. Ending on the holder is a catch. 8. On a magic square he may be rolled for again."""
        end, holder = self.board._ways.squares[track][square], state._holder
        state = _with_gnome(state.say(GnomeMoved, seat, state._gnome, end), end)
        if holder is not None and end == (self._tracks[holder], state._apprentices[holder]):
            return self.catch(state, holder)
        again = self.is_magic(state, end)
        if self.house_rules:
            again = self.ask(Rule.extra_gnome_roll, again, state)
        return state.then(self.roll_again | self.stop) if again else state

    @move(Roll, says="")
    def roll_again(self, state: State, seat: int) -> State:
        """8. The player takes an extra roll for the gnome."""
        rolls = state._apprentice_pips, state._gnome_pips, state._extra_rolls + 1
        return _with_rolls(state, *rolls).then(self.gnome_die)

    @move(Pass, prompt="pass", says="")
    def stop(self, state: State, seat: int) -> State:
        """8. The player does without the extra roll."""
        return state.say(Passed, seat)

    @automatic
    def catch(self, state: State, holder: int) -> State:
        """7. The player who moved the gnome takes the diamond, and the turn ends."""
        state, start = state.say(HolderCaught, state.seat, holder), state._apprentices[holder]
        end = self.ask(Rule.caught_square, start, state)
        if end != start:
            state = state.with_apprentice(holder, end).say(ApprenticeMoved, holder, start, end)
        return _with_holder(state, state.seat)

    @automatic
    def end_turn(self, state: State) -> State:
        """1. Turns go on in seat order."""
        goes_again = self.ask(Rule.plays_again, False, state) if self.house_rules else False
        if goes_again and self._outcome(state) is None:  # extra rolls count for the whole turn
            return self._turn(_with_rolls(state, None, None, state._extra_rolls))
        return _with_rolls(state, None, None, 0)

    def _settle(self, state: State, emit: Emit) -> State:
        """House rules may have put the apprentice on the finish."""
        if state.is_due(self.roll) and state.is_finished(state.seat):
            return state.skipping(self.roll).then(self.roll_for_gnome)
        return state

    def _from_phase(self, state: State, phase: Phase) -> State:
        steps: dict[Phase, Due] = {
            Phase.GENERAL_MAGIC: self.general_magic,
            Phase.ROLL: self.roll,
            Phase.DIE: self.die,
            Phase.PEARLS: self.draw_pearls,
            Phase.GNOME_ROLL: self.roll_for_gnome,
            Phase.GNOME_DIE: self.gnome_die,
            Phase.GNOME_MOVE: self.move_gnome.if_possible(),
            Phase.EXTRA_ROLL: self.roll_again | self.stop,
        }
        return state.with_rest_of_turn(steps[phase], self.end_turn)

    # The odds, and the gnome's moves.

    def _dice_odds(self, state: State) -> Odds:
        dice = self.ask(Rule.dice, ONE_DIE, state) if self.house_rules else ONE_DIE
        return ONE_DIE_ODDS if dice is ONE_DIE else roll_odds(dice)

    def _general_magic_odds(self, state: State) -> Odds:
        """Everyone draws one pearl, or two each with two players."""
        everyone = tuple(seat for seat in range(self.players) if seat not in state.seats_out)
        seats = self.ask(Rule.magic_seats, everyone, state)
        if seats is not everyone:
            seats = tuple(seat for seat in everyone if seat in seats) or everyone
        if seats not in self._known_odds:
            each = 2 if self.players == 2 else 1
            try:
                self._known_odds[seats] = general_magic_odds(self._pearls, seats, each)
            except OptionError as error:
                raise _refusals.of_pearls(self, error) from None
        return self._known_odds[seats]

    def _two_pearl_odds(self, seat: int) -> Odds:
        if seat not in self._known_odds:
            self._known_odds[seat] = two_pearl_odds(self._pearls, seat)
        return self._known_odds[seat]

    def _roll_odds(self, state: State) -> Distribution[int]:
        is_for_apprentice = state.phase in (Phase.ROLL, Phase.DIE)
        state = state.then(self.die if is_for_apprentice else self.gnome_die)
        odds = self.ask(HouseRule.chance, self._chance(state) or ONE_DIE_ODDS, state)
        return odds.map(lambda result: result.pips if isinstance(result, DieResult) else 0)

    def _gnome_moves(self, state: State) -> tuple[Action, ...]:
        """The moves that rules 5 and 6 leave, which are the same whenever this position comes."""
        holder = state._holder
        target = None if holder is None else state._apprentices[holder]
        position = state._gnome, state._gnome_pips, holder, target
        moves = self._known_moves.get(position)
        if moves is None:
            moves = _moves_to(*map(_end_of, self._chasing_routes(state)))
            if not self._steered and len(self._known_moves) < _MOST_KNOWN_MOVES:
                self._known_moves[position] = moves
        return moves

    def _gnome_routes(self, state: State) -> Sequence[Route]:
        """5. The moves that the roll gives the gnome, as the house rules leave them."""
        if state._gnome is None or state._gnome_pips is None:
            return ()
        routes = _usual_routes(self.board._ways, state._gnome, state._gnome_pips)
        if not (self._steered and self.is_hooked(Rule.gnome_route)):
            return routes
        changed = (self.ask(Rule.gnome_route, route, state) for route in routes)
        return [route for route in changed if route]

    def _chasing_routes(self, state: State) -> Sequence[Route]:
        """6. His first step must bring him nearer to the holder, if the roll offers such a move."""
        routes, holder = self._gnome_routes(state), state._holder
        if holder is None or (self._steered and not self.ask(Rule.gnome_chases, True, state)):
            return routes
        ways = self.board._ways
        target = ways.squares[self._tracks[holder]][state._apprentices[holder]]
        graph = ways.gnome_graph
        steps = graph.distances(target) if target in graph else {}  # he never enters a finish
        now = steps.get(state._gnome or target, 0)
        nearer = [route for route in routes if steps.get(route[0], now) < now]
        if not nearer:
            return routes
        return [route for route in routes if route in nearer or route[-1] == target]

    # Refusals and notation.

    def _why_not(self, state: State, action: Action) -> Refusal | None:
        refusal = super()._why_not(state, action)
        if refusal is None or refusal.code not in ("not-legal", "impossible-result"):
            return refusal
        choices = self._chance(state) or self._legal_actions(state)
        return _refusals.explained(state, action, choices, self._gnome_routes(state))

    def _parse_action(self, text: str) -> Action:
        action = parse(text)
        if action is None:
            raise NotationError(
                Message(
                    "zauberlehrling.unreadable",
                    "cannot read {text}; write roll, pass, gnome 1,7, die 4 or red 2",
                    text=quoted(text),
                )
            )
        return action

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
        return ZauberlehrlingView(phase=state.phase, **_shared_fields(state))

    _view_without_secrets = _view  # so that `solve` need not check the view of every position

    def _sample_state(self, view: ZauberlehrlingView, rng: Random) -> State:
        return State(rules=self, **_shared_fields(view))

    # For newcomers.

    def how_to_play(self) -> Help:
        """Return the goal, the rules in short, and a key to the pieces."""
        return _help.how_to_play(self._tracks)

    def prompt_for(self, view: ZauberlehrlingView) -> str | None:
        """Return what the seat to move is to do.

        :param view: what a seat may know.
        """
        return _help.prompt(view)

    def score_sources(self, view: ZauberlehrlingView) -> Mapping[str, Sequence[int]]:
        """Return the point for the diamond, by seat.

        :param view: what a seat may know.
        """
        return _help.points_for_the_diamond(view)

    # For pictures, bots and adapters.

    def draw_text(self, view: ZauberlehrlingView, names: Names) -> str:
        """Return a view drawn for a terminal, with each square marked as a place.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._text import view_text

        return view_text(view, names)

    def draw_compact_text(self, view: ZauberlehrlingView, names: Names) -> str:
        """Return a view drawn for a small terminal, with each square marked as a place.

        The standard game takes at most 78 columns and 13 rows.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._text import compact_text

        return compact_text(view, names)

    def draw_svg(self, view: ZauberlehrlingView, names: Names) -> Svg:
        """Return a view drawn as SVG, with each square marked by its name, such as ``"1,7"``.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._picture import view_svg

        return view_svg(view, names)

    def draw_upright_svg(self, view: ZauberlehrlingView, names: Names) -> Svg:
        """Return a view drawn for a phone, with the lanes upright and the same places.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._picture import upright_svg

        return upright_svg(view, names)

    def evaluate(self, state: ZauberlehrlingState) -> Sequence[float]:
        """Return each seat's likely final score: its points, and a guess at its chance to win.

        :param state: the position.
        """
        return _evaluation.evaluate(state, self._gnome_routes)

    def all_actions(self) -> Sequence[Action]:
        """Return ``roll``, ``pass`` and the gnome's move to each square."""
        squares = sorted(self.board._ways.gnome_graph)
        return Roll(), Pass(), *(_gnome_move(*square) for square in squares)

    def all_chance_results(self) -> Sequence[Action]:
        """Return every result of the pearls and of the dice."""
        return _encoding.all_chance_results(self.initial_state())

    def encode(self, view: ZauberlehrlingView) -> Sequence[float]:
        """Return a view as numbers from 0 to 1, in this order.

        .. list-table::
           :header-rows: 1

           * - For
             - Numbers
           * - each seat
             - whether it is looking, is to move and is the holder; then whether it stands on each
               square of its track
           * - the gnome
             - whether he stands on each square but the finishes, track by track
           * - the phase
             - whether it is each of the eight
           * - this turn
             - ``apprentice_pips``, ``gnome_pips`` and ``extra_rolls``, each divided by 36

        :param view: what the seat may know.
        """
        return _encoding.encode(view)


@functools.lru_cache(maxsize=20_000)
def _usual_routes(ways: Ways, start: Square, pips: int) -> tuple[Route, ...]:
    """5. He runs along his track as far as he can, or with 2 or more steps across."""
    along = (ways.gnome_graph.walk(start, way, pips) for way in ("forward", "back"))
    across = ways.gnome_graph.neighbours(start, "across") if pips >= 2 else ()
    return *filter(None, along), *((square,) for square in across)


@functools.lru_cache(maxsize=20_000)
def _moves_to(*ends: Square) -> tuple[Action, ...]:
    """Many positions offer the same moves, and share them. Two ways to one square are one move."""
    return tuple([_gnome_move(*map(int, end)) for end in dict.fromkeys(ends)])


def _shared_fields(source: State | ZauberlehrlingView) -> dict[str, Any]:
    """With no secrets, a state and a view hold the same."""
    return {name.lstrip("_"): getattr(source, name) for name in _SHARED_FIELDS}
