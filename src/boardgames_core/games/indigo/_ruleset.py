"""The rules of Indigo. The numbers in the docstrings are those of the manual."""

from __future__ import annotations

import functools
import inspect
import os
from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from operator import index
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
    Names,
    Notation,
    Outcome,
    Ruleset,
    cache_last,
    hook,
    returns,
)
from boardgames_core.errors import Refusal, check_int
from boardgames_core.primitives import (
    CellSet,
    CellTable,
    Distribution,
    Layout,
    PathTile,
    Route,
    RouteEnd,
)

from . import _answers, _components, _help, _refusals, _secrets
from ._actions import Draw, Place, tidied
from ._board import Board, board_of
from ._components import Components, Owners
from ._encoding import Encoder
from ._evaluation import Evaluator
from ._events import (
    GemLost,
    GemMoved,
    GemReleased,
    GemsMet,
    GemWon,
    SeatSkipped,
    TileDrawn,
    TileLaid,
)
from ._gems import Gem, WaitingGem
from ._hooks import IndigoRule
from ._state import BAG, IndigoState
from ._view import IndigoView

_OPEN = RouteEnd.OPEN  # a member is slow to look up on its enum
_waiting = functools.cache(WaitingGem)
Steps = tuple[tuple[str, int], ...]


@attrs.frozen(kw_only=True)
class Indigo(Ruleset[IndigoState, IndigoView]):
    """Lay path tiles to lead gems to your gates. For 2 to 4 players.

    >>> rules = Indigo(players=3, hand_size=2, house_rules=["lost-at-corners"])
    >>> rules.owners
    ((0,), (0, 1), (2,), (0, 2), (1,), (1, 2))
    """

    name = "indigo"
    rule_base = IndigoRule
    translations = os.path.join(os.path.dirname(__file__), "locale")
    notation = Notation(Place, chance=[Draw], example="e4 02-14-35")
    """How placements and draws are written."""
    evaluates_scores_hook = True
    """:meth:`evaluate` asks the house rules what each gem is worth, so it needs no correcting."""
    encoding_bounds = (0, 1)
    """The least and the most of every number that :meth:`encode` gives."""

    players: int = attrs.field(default=2, metadata={"help": "2 to 4"})
    """From 2 to 4, unless a house rule's ``player_counts`` allows others."""
    hand_size: int = attrs.field(default=1, metadata={"help": "tiles in a hand; 2 is tactical"})
    """How many tiles a seat holds, up to 13. The tactical variant has 2."""
    shared_gates: bool = attrs.field(
        default=True, metadata={"help": "false gives three players two gates each"}
    )
    """``False`` gives three players two gates each. Two never share, and four always do."""
    _components: Components = attrs.field(init=False, eq=False, repr=False)
    _evaluators: Callable[[Owners], Evaluator] = attrs.field(init=False, eq=False, repr=False)
    _known_encoder: Encoder | None = attrs.field(init=False, eq=False, repr=False, default=None)

    @property
    def board(self) -> Board:
        """The cells, corners and gates."""
        return self._components.board

    @property
    def owners(self) -> tuple[tuple[int, ...], ...]:
        """The seats that own each gate at the start. A state has those of its own position."""
        return self._components.owners

    # Setting up.

    def _player_counts(self) -> range:
        return range(2, 5)

    def _prepare(self) -> None:
        check_int("hand_size", self.hand_size, 1, 13)
        _components.check_gates(self.players, self.shared_gates)
        board = board_of(index(self.ask(IndigoRule.board_radius, _components.RADIUS)))
        layout = Layout(board.grid, {board.centre: _components.CENTRE_TILE})
        for k, tile in enumerate(_components.CORNER_TILES):
            layout = layout.lay(board.corners[k], self.ask(IndigoRule.corner_tile, tile, k))
        tiles = _components.shapes_of(self.ask(IndigoRule.tile_mix, _components.ROUTE_TILES))
        bag = _components.grown(tiles, len(layout.free))
        owners = tuple(self._owners_of(gate) for gate in range(6))
        _components.check_seats(self.players, self.hand_size, owners, len(bag))
        values = {
            gem: index(self.ask(IndigoRule.gem_value, value, gem))
            for gem, value in _components.GEM_VALUES.items()
        }
        restricts_cells = self.is_hooked(IndigoRule.allowed_cells)
        is_changed = self.is_hooked(Indigo.owners_in, Indigo.refill_hand, Indigo.end_turn)
        moving = IndigoRule.setup, IndigoRule.play, IndigoRule.instead, IndigoRule.after
        moves = is_changed or self.is_hooked(*moving) or any(map(_has_steps, self.house_rules))
        asks = is_changed or type(self) is not Indigo
        components = Components(board, layout, bag, owners, values, restricts_cells, moves, asks)
        object.__setattr__(self, "_components", components)
        rescored = self.is_hooked(IndigoRule.scores)
        evaluators = functools.partial(Evaluator, components, self.players, rescored)
        object.__setattr__(self, "_evaluators", functools.lru_cache(maxsize=64)(evaluators))

    def _owners_of(self, gate: int) -> tuple[int, ...]:
        usual = _components.usual_owners(gate, self.players, self.shared_gates)
        return tuple(map(index, self.ask(IndigoRule.gate_owners, usual, gate)))

    def _initial_state(self, first: int) -> IndigoState:
        """1. Set out the gems, and deal round the table until the hands are full."""
        deal = range(first, first + self.players * self.hand_size)
        return IndigoState(
            rules=self,
            seat=first,
            layout=self._components.layout,
            gems=_ambers(self.board),
            centre=_components.CENTRE_PILE,
            hands=((),) * self.players,
            bag=self._components.bag,
            won=((),) * self.players,
            draws=tuple(seat % self.players for seat in deal)[: len(self._components.bag)],
        )

    # What can be played.

    def _to_move(self, state: IndigoState) -> int:
        drawer = state._draws[0] if state._draws else state.seat
        return state.seat if isinstance(drawer, str) else drawer

    def _chance(self, state: IndigoState) -> Distribution[Action] | None:
        return state._bag.draw(Draw) if state._draws else None

    def _legal_actions(self, state: IndigoState) -> Sequence[Action]:
        """2. A tile from the hand goes on any free cell, in any rotation that blocks no exits."""
        components, hand = self._components, state._hands[state.seat]
        cells = self._allowed_cells(state) if components.restricts_cells else state._layout
        actions: tuple[Action, ...] = ()
        for shape in hand if len(hand) < 2 else sorted(set(hand)):  # like tiles count once
            actions += tuple(_ways_to_lay(components.board, shape).within(cells))
        return actions

    @cache_last
    def _allowed_cells(self, state: IndigoState) -> CellSet:
        free = state._layout.free
        return free & self.ask(IndigoRule.allowed_cells, free, state)

    def _why_not(self, state: IndigoState, action: Action) -> Refusal | None:
        """2. The same rule for one action, with the reason if it is broken."""
        if state._draws:
            drawn = type(action) is Draw and state._bag.count(action.tile)
            return None if drawn else _refusals.of_draw(state, action)
        if type(action) is not Place:
            return _refusals.of_other(state, action)
        cell, tile, components = action.cell, action.tile, self._components
        if not state._layout.is_free(cell) or (
            components.restricts_cells and cell not in self._allowed_cells(state)
        ):
            return _refusals.of_cell(state, cell)
        for shape in state._hands[state.seat]:
            if tile in _rotations_that_fit(components.board, shape)[cell]:
                return None
        return _refusals.of_tile(state, cell, tile)

    def _parse_action(self, text: str) -> Action:
        return self.notation.parse(tidied(text))

    # A turn.

    def _apply(self, state: IndigoState, action: Action, emit: Emit) -> IndigoState:
        if isinstance(action, Place):
            state = self._lay(state, action.cell, action.tile, emit)
            if self._components.asks_hooks and (state._gems or state._centre):
                state = self.refill_hand(state)
        elif isinstance(action, Draw):
            state = self._draw(state, action.tile, emit)
        return self._draw_or_pass_on(state)

    def _lay(self, state: IndigoState, cell: str, tile: PathTile, emit: Emit) -> IndigoState:
        """2. The tile goes from the hand to the board, and sets off rules 3 and 4."""
        if emit:
            emit(TileLaid(state.seat, cell, tile))
        state, board = state._with_tile_laid(cell, tile), self._components.board
        if cell in board._centre_edges and state._centre:
            state = self._release_centre_gem(state, board._centre_edges[cell], emit)
        entrances = board._entrances[cell]
        if entrances.isdisjoint(state._gems):
            return state
        return self._run_gems(state, [gem for gem in state._gems if gem in entrances], emit)

    def _release_centre_gem(self, state: IndigoState, edge: int, emit: Emit) -> IndigoState:
        """3. The pile's top gem comes out toward a new neighbour of the centre."""
        released = WaitingGem(state._centre[0], self._components.board.centre, edge)
        if emit:
            emit(GemReleased(released.gem))
        return state._replace(_centre=state._centre[1:], _gems=(*state._gems, released))

    def _run_gems(self, state: IndigoState, running: list[WaitingGem], emit: Emit) -> IndigoState:
        """4. The gems waiting at the new tile travel as far as their routes go."""
        gems, layout = [*state._gems], state._layout
        while running:
            gem = running.pop()
            gems.remove(gem)
            route = layout.follow(gem.cell, gem.edge)
            if meeting := _gem_on(route, running, gems, layout):
                other, steps = meeting
                if other in running:
                    running.remove(other)
                gems.remove(other)
                state = self._meet(state, gem.gem, other, steps, emit)
            elif route.end is _OPEN:
                if emit:
                    emit(GemMoved(gem.gem, route.steps))
                insort(gems, _waiting(gem.gem, route.cell, route.port))
            else:
                state = self._leave_board(state, gem.gem, route, emit)
        return state._with_gems_at(tuple(gems))

    def _meet(
        self, state: IndigoState, gem: Gem, other: WaitingGem, steps: Steps, emit: Emit
    ) -> IndigoState:
        """5. Gems that share a route collide, and are out."""
        taker: int | None = self.ask(IndigoRule.collision_taker, None, state)
        if emit:
            cell = steps[-1][0] if steps else other.cell
            emit(GemsMet((gem, other.gem), taker, cell=cell, route=steps))
        return state if taker is None else state._with_gems_won([index(taker)], gem, other.gem)

    def _leave_board(self, state: IndigoState, gem: Gem, route: Route, emit: Emit) -> IndigoState:
        """6. A gem that reaches an exit goes to each owner of the gate."""
        gate = self._components.board.gate_at(route.cell) if route.end is RouteEnd.RIM else None
        if gate is None:
            emit(GemLost(gem, route=route.steps))
            return state
        owners = self._owners_now(state)[gate.number]
        if emit:
            emit(GemWon(gem, gate.number, owners, route.steps))
        return state._with_gems_won(owners, gem, gate=gate.number)

    @hook
    @returns("a tuple of this game's seats for each of the six gates", _answers.is_owners)
    def owners_in(self, state: IndigoState) -> tuple[tuple[int, ...], ...]:
        """6. Say which seats own each gate in a position. Every seat is shown the answer."""
        return self._components.owners

    def _owners_now(self, state: IndigoState) -> Owners:
        """A seat that is out of the game has given up its gates."""
        if not (self._components.asks_hooks or state._course):
            return self._components.owners
        out = state.seats_out
        return tuple(tuple(index(s) for s in it if s not in out) for it in self.owners_in(state))

    @hook
    @returns("a state", IndigoState)
    def refill_hand(self, state: IndigoState) -> IndigoState:
        """7. Give the state once a tile is laid and gems remain. The player has a draw to make."""
        return state

    @hook
    @returns("a state", IndigoState)
    def end_turn(self, state: IndigoState) -> IndigoState:
        """7. Give the state in which the turn is counted, and the next seat plays."""
        return state._with_next_seat()

    def _draw_or_pass_on(self, state: IndigoState) -> IndigoState:
        """7. If gems and tiles remain, the player draws. Then the next seat plays."""
        if state._draws and (state._gems or state._centre) and state._bag:
            return state
        if state._has_laid and not state._due:
            return self.end_turn(state) if self._components.asks_hooks else state._with_next_seat()
        return state._replace(_draws=()) if state._draws else state

    def _draw(self, state: IndigoState, shape: PathTile, emit: Emit) -> IndigoState:
        """7. The tile comes out of the bag, and only its holder sees it."""
        seat = state._draws[0]
        if isinstance(seat, str):
            return _draw_for_pile(state, seat, shape)
        if emit:
            emit(TileDrawn(seat, shape, self._watchers(state, seat)))
        return state._with_tile_drawn(seat, shape)

    # What house rules may leave undone.

    def _settle(self, state: IndigoState, emit: Emit) -> IndigoState:
        components = self._components
        if components.rules_move_pieces:
            state = self._run_on(state, emit) if self._hooks_version > 1 else state
            return self._skip_stuck_seats(self._draw_or_pass_on(state), emit)
        return self._skip_stuck_seats(state, emit) if components.restricts_cells else state

    def _run_on(self, state: IndigoState, emit: Emit) -> IndigoState:
        """4. A gem that a rule has left before a tile, or before an exit, does not wait there."""
        ahead, is_free = self._components.board._ahead, state._layout.is_free
        running = [gem for gem in state._gems if gem not in ahead or not is_free(ahead[gem])]
        return self._run_gems(state, running, emit) if running else state

    def _skip_stuck_seats(self, state: IndigoState, emit: Emit) -> IndigoState:
        """A seat with no placement is skipped. If all are, the game ends."""
        if state._draws or self._can_lay(state) or not (state._gems or state._centre):
            return state
        seats = [(state.seat + step) % self.players for step in range(self.players)]
        for place, seat in enumerate(seats):
            if self._can_lay(state._replace(seat=seat)):
                for skipped in seats[:place]:
                    if skipped not in state.seats_out:
                        emit(SeatSkipped(skipped))
                return state._replace(seat=seat)
        return state._replace(_stuck=True)

    def _can_lay(self, state: IndigoState) -> bool:
        # Every tile has a rotation that leaves a cell's exits apart, so any tile fits any cell.
        if not state._hands[state.seat] or state.seat in state.seats_out:
            return False
        restricted = self._components.restricts_cells
        return bool(self._allowed_cells(state) if restricted else state._layout.free)

    # The end.

    def _outcome(self, state: IndigoState) -> Outcome | None:
        """8. It is over once the last gem has left the routes and the pile."""
        if not (state._gems or state._centre):
            return self.standings(state, "no-gems-left")
        return self.standings(state, "no-placement") if state._stuck else None

    def _scores(self, state: IndigoState) -> Sequence[int]:
        value = self._components.values.__getitem__
        return [sum(map(value, gems)) for gems in state._won]

    def _standings(self, state: IndigoState, reason: str) -> Outcome:
        """8. Most points win, and then most gems."""
        return Outcome.ranked(self.scores(state), tiebreaks=map(len, state.won), reason=reason)

    # Secrets.

    def _watchers(self, state: IndigoState, holder: int) -> tuple[int | None, ...]:
        return _secrets.watchers(self, state, holder)

    def _view(self, state: IndigoState, seat: int | None) -> IndigoView:
        return _secrets.view_of(self, state, seat)

    def _sample_state(self, view: IndigoView, rng: Random) -> IndigoState:
        return _secrets.sampled(self, view, rng)

    def _known_state(self, view: IndigoView) -> IndigoState:
        return _secrets.known(self, view)

    # For newcomers.

    def how_to_play(self) -> Help:
        """Return the goal, the rules in short, and what each gem is worth."""
        return _help.how_to_play(self._components.values)

    def prompt_for(self, view: IndigoView) -> str | None:
        """Return what the seat to move is to do.

        :param view: what a seat may know.
        """
        return _help.prompt(view)

    def score_sources(self, view: IndigoView) -> Mapping[str, Sequence[int]]:
        """Return each seat's points for each kind of gem.

        :param view: what a seat may know.
        """
        return _help.points_by_gem(view, self._components.values)

    # For pictures, bots and adapters.

    def draw_text(self, view: IndigoView, names: Names) -> str:
        """Return a view drawn for a terminal, with each cell marked as a place.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._text import view_text

        return view_text(view, names)

    def draw_compact_text(self, view: IndigoView, names: Names) -> str:
        """Return a view drawn for a small terminal, with each cell marked as a place.

        The standard game takes at most 78 columns and 13 rows.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._compact import compact_text

        return compact_text(view, names)

    def draw_svg(self, view: IndigoView, names: Names) -> Svg:
        """Return a view drawn as SVG, with each cell marked by its name, such as ``"e4"``.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._picture import view_svg

        return view_svg(view, names)

    def draw_upright_svg(self, view: IndigoView, names: Names) -> Svg:
        """Return a view drawn for a phone, with the seats below the board and the same places.

        :param view: what the seat may know.
        :param names: gives the name to show for a seat.
        """
        from ._picture import upright_svg

        return upright_svg(view, names)

    def draw_action(self, action: Action) -> str | None:
        """Return a picture of an action's tile, or ``None`` for an action that has none.

        :param action: any action.
        """
        return action.tile.to_text() if isinstance(action, Place | Draw) else None

    def evaluate(self, state: IndigoState) -> Sequence[float]:
        """Return each seat's likely final score.

        That is its score, and a share of each gem in play by how near it is to the seat's gates.

        :param state: the position.
        """
        return self._evaluators(self._owners_now(state))(state)

    def all_shapes(self) -> Sequence[PathTile]:
        """Return the five usual shapes of tile and any other in the bag, for a step's values.

        >>> print(*Indigo().all_shapes())
        01-23-45 01-24-35 01-25-34 02-14-35 03-14-25
        """
        return sorted({*_components.ROUTE_TILES.counts, *self._components.bag.counts})

    def all_actions(self) -> Sequence[Action]:
        """Return every placement on the board, whatever the tiles in the bag."""
        tables = (_ways_to_lay(self.board, shape) for shape in self._encoder().shapes)
        return [place for table in tables for place in table.within(self._components.layout)]

    def all_chance_results(self) -> Sequence[Action]:
        """Return every draw."""
        return [Draw(shape) for shape in self._encoder().shapes]

    def encode(self, view: IndigoView) -> Sequence[float]:
        """Return a view as numbers from 0 to 1, in this order.

        Kinds of gem run amber, emerald, sapphire. Shapes and routes are sorted by their notation.

        .. list-table::
           :header-rows: 1

           * - For
             - Numbers
           * - each cell, row by row
             - 34: whether it has a tile, each of the 15 possible routes, and each kind of gem at
               each edge
           * - the centre's pile
             - the gems of each kind, divided by 6
           * - the unseen tiles
             - those of each shape, divided by the size of the full bag
           * - each seat
             - whether it is looking, is to move and has its hand in view; whether it owns each
               gate; its known tiles of each shape, divided by ``hand_size``; its counted gems of
               each kind, divided by 12
           * - each of a house rule's piles
             - its size and its known tiles of each shape, divided by the size of the full bag

        :param view: what the seat may know.
        """
        return self._encoder()(view)

    def _encoder(self) -> Encoder:
        """Build it on first use, since it needs a starting state, and so the finished ruleset."""
        encoder = self._known_encoder
        if encoder is None:
            encoder = Encoder(self._components, self.initial_state(), self.hand_size)
            object.__setattr__(self, "_known_encoder", encoder)
        return encoder


def _has_steps(rule: HouseRule[Any]) -> bool:
    return any(isinstance(member, Due) for _, member in inspect.getmembers(type(rule)))


def _draw_for_pile(state: IndigoState, pile: str, shape: PathTile) -> IndigoState:
    """A house rule's pile gets the tile, and only those who may look into it see which."""
    seen_by, words = state.piles._witnesses(pile, pile), "{tile} goes to the {pile}."
    others = "A tile goes to the {pile}."
    state = state.say(words, seen_by=seen_by, others=others, tile=shape, pile=pile)
    return state._replace(_draws=state._draws[1:]).with_tile_moved(shape, BAG, pile)


@functools.cache
def _ambers(board: Board) -> tuple[WaitingGem, ...]:
    """1. An amber waits on each corner, at the edge that faces the centre."""
    corners = enumerate(board.corners)
    return tuple(sorted(WaitingGem(Gem.AMBER, cell, (k + 3) % 6) for k, cell in corners))


@functools.cache
def _rotations_that_fit(board: Board, shape: PathTile) -> dict[str, tuple[PathTile, ...]]:
    """2. For each cell, the rotations of a shape that do not join its two exits."""
    return {
        cell: tuple(tile for tile in shape.rotations if not board.blocks_exits(cell, tile))
        for cell in board.grid
    }


@functools.cache
def _ways_to_lay(board: Board, shape: PathTile) -> CellTable[Place]:
    fitting = _rotations_that_fit(board, shape)
    return CellTable(board.grid, lambda cell: [Place(cell, tile) for tile in fitting[cell]])


def _gem_on(
    route: Route, running: list[WaitingGem], gems: list[WaitingGem], layout: Layout
) -> tuple[WaitingGem, Steps] | None:
    """Return a gem that comes the other way or waits at the route's end, and the way to it."""
    for other in running:
        if (step := layout.facing(other.cell, other.edge)) in route.steps:
            return other, route.steps[: route.steps.index(step) + 1]
    if route.end is _OPEN:
        cell = route.cell
        for other in gems:
            if other.cell == cell and other.edge == route.port:
                return other, route.steps
    return None
