"""The base of every game's rules."""

from __future__ import annotations

import abc
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import (
    TYPE_CHECKING,
    ClassVar,
    Generic,
    Never,
    Self,
    TypeVar,
    TypeVarTuple,
    cast,
    final,
)

import attrs

from ...errors import OptionError, Refusal, check_int, quoted
from ...primitives import Distribution
from .._hooks._chains import INSIDE
from .._hooks._house_rule import HouseRule
from .._hooks._links import MOST_PLAYERS
from .._hooks._subclassing import check_own_names, guard_init
from .._model._actions import Action
from .._model._derived_views import NO_GUESSING, derived_state, derived_view
from .._model._due import Entries
from .._model._events import UNHEARD, Emit, Event
from .._model._outcome import Outcome
from .._model._state import State, checked_seat
from .._model._teams import shares
from .._model._view import View
from .._steps._changes import adopt_steps
from . import _reading, _viewing
from ._composing import composed
from ._judging import GAME_OVER, choices_under_rules, outcome_under_rules, unless_listed
from ._referee import Referee
from ._remembering import remember_methods
from ._scoring import ENDED

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@attrs.frozen(kw_only=True)
class Ruleset(abc.ABC, Generic[S, V]):
    """The rules of a game: pure functions of an immutable state of type ``S``, with views ``V``.

    Search code calls the public methods, which are final and apply the house rules. A game's
    author writes the plain game in the methods with a leading underscore, in an
    ``@attrs.frozen(kw_only=True)`` subclass whose fields are the game's options.

    :param players: how many seats there are.
    :param house_rules: instances or registered names, in the order that they apply.
    :raises OptionError: for an option that is unknown, of the wrong type or out of range.
    :raises HouseRuleError: for a house rule that is written wrongly or does not fit.

    >>> from boardgames_core import new_ruleset
    >>> rules, rng = new_ruleset("zauberlehrling"), Random(1)
    >>> state = rules.initial_state()
    >>> while rules.outcome(state) is None:
    ...     odds = rules.chance(state)
    ...     action = odds.sample(rng) if odds else rng.choice(rules.legal_actions(state))
    ...     state = rules.apply(state, action)
    >>> rules.outcome(state).reason
    'diamond-home'
    """

    name: ClassVar[str]
    """What the game is registered and saved as. Set it without an annotation."""
    rules_version: ClassVar[int] = 1
    """Raised when a fix changes how a record replays. See :meth:`_earlier_version`."""
    rule_base: ClassVar[type] = HouseRule
    """The class that declares this game's hooks, which its house rules subclass."""
    lowest_wins: ClassVar[bool] = False
    """Whether the fewest points win. Standings, teams, matches, bots and reports follow it."""
    translations: ClassVar[str | os.PathLike[str] | None] = None
    """The folder of its catalogues, such as ``fr.mo``. See :doc:`/languages`."""
    _set_up_ends_with: ClassVar[Entries] = ()

    players: int = 2
    """How many seats there are."""
    # The argument is a field of its own: it may hold names, and mypy does not carry the state's
    # type through a converter.
    _given: Iterable[HouseRule[S] | HouseRule[State] | str] = attrs.field(
        default=(), alias="house_rules", eq=False, repr=False
    )
    house_rules: tuple[HouseRule[S] | HouseRule[State], ...] = attrs.field(init=False, alias="_")
    """The house rules, in the order that they apply. The argument takes registered names too."""
    _referee: Referee = attrs.field(init=False, eq=False, repr=False)
    # It is 1 in a game from a record of format 1 or 2, whose house rules go on as they were played.
    _hooks_version: int = attrs.field(default=2, alias="_hooks_version", eq=False, repr=False)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        check_own_names(cls, Ruleset)
        adopt_steps(cls, "")
        remember_methods(cls)
        guard_init(cls, OptionError, lambda rules: rules._compose())

    def _compose(self) -> None:
        referee = composed(self, self._given)
        object.__setattr__(self, "_given", referee.house_rules)
        object.__setattr__(self, "house_rules", referee.house_rules)
        object.__setattr__(self, "_referee", referee)
        referee.form_teams()
        self._prepare()

    def __reduce__(self) -> tuple[object, ...]:
        fields = attrs.fields(type(self))
        return _rebuilt, (type(self), {f.alias: getattr(self, f.name) for f in fields if f.init})

    def __deepcopy__(self, memo: object) -> Self:
        return self

    # What callers use.

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The teams, each as its seats. Every seat is in one, and by default each is alone.

        >>> from boardgames_core import Teams, new_ruleset
        >>> new_ruleset("indigo", players=4, house_rules=[Teams()]).teams
        ((0, 2), (1, 3))
        """
        return self._referee.teams

    @final
    def initial_state(self, first: int = 0) -> S:
        """Return the state before anything is dealt.

        :param first: the seat that starts, unless the game draws lots for that.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_ruleset
        >>> new_ruleset("indigo").initial_state(first=1).seat
        1
        """
        first = check_int("the first seat", first, 0, self.players - 1)
        state: S = self._referee.set_up(first)
        return state

    @final
    def outcome(self, state: S) -> Outcome | None:
        """Return the result, or ``None`` while the game goes on.

        :param state: the position.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> print(game.rules.outcome(game.state))
        None
        """
        referee = self._referee
        if ENDED in state._answers and (end := referee.given_end(state)) is not None:
            return end
        if referee.outcome is None and state._course is None:
            end = self._outcome(state)
        else:
            end = outcome_under_rules(self, state)
        return None if end is None else referee.decided(end)

    @final
    def win_shares(self, outcome: Outcome) -> tuple[Fraction, ...]:
        """Return what a result is worth to each seat. This is what every seat plays for.

        Each seat of a winning team gets 1 over the number of winning teams, and the others get 0.
        Bots, matches, reports, the adapters and the solver all go by it.

        :param outcome: the result of a game under these rules.
        :raises OptionError: if it is no outcome for this number of players.

        >>> from boardgames_core import Teams, new_ruleset
        >>> rules = new_ruleset("indigo", players=4, house_rules=[Teams()])
        >>> print(*rules.win_shares(Outcome(winners=[1, 3], scores=[4, 5, 4, 5], reason="end")))
        0 1 0 1
        """
        if not isinstance(outcome, Outcome) or len(outcome.scores) != self.players:
            raise OptionError(
                f"win_shares takes an Outcome for {self.players} seats, not {quoted(outcome)}"
            )
        return shares(outcome, self._referee.teams)

    @final
    def to_move(self, state: S) -> int:
        """Return the seat that acts next. At a chance step it is the seat that rolls or draws.

        :param state: the position.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> game.rules.to_move(game.state)
        0
        """
        return self._referee.to_move(state)

    @final
    def waiting(self, state: S) -> tuple[int, ...]:
        """Return the seats that may move, which are several while they choose at once.

        It is empty once the game is over. Search can ignore it, and take them one at a time as
        :meth:`to_move` gives them.

        :param state: the position.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> game.rules.waiting(game.state)
        (0,)
        """
        return () if self.outcome(state) is not None else self._referee.waiting(state)

    @final
    def asking(self, state: S, seat: int) -> S:
        """Return the same position, with one of the :meth:`waiting` seats as the one to move.

        :param state: the position.
        :param seat: who chooses next.
        :raises IllegalActionError: if that seat may not move.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> game.rules.asking(game.state, 0) == game.state
        True
        """
        asked: S = self._referee.asking(state, seat)
        return asked

    @final
    def chance(self, state: S) -> Distribution[Action] | None:
        """Return the odds of the next step, or ``None`` if a player chooses or the game is over.

        :param state: the position.

        >>> from boardgames_core import new_ruleset
        >>> rules = new_ruleset("zauberlehrling")
        >>> {str(result): str(p) for result, p in rules.chance(rules.initial_state()).items()}
        {'red 0': '1/2', 'red 1': '1/2'}
        """
        odds = self._referee.due(state)
        return None if odds is GAME_OVER else odds

    @final
    def legal_actions(self, state: S) -> Sequence[Action]:
        """Return what can be played, in a stable order.

        At a chance step that is the possible results, and once the game is over it is nothing.

        :param state: the position.

        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling")
        >>> [str(action) for action in game.rules.legal_actions(game.state)]
        ['roll']
        """
        if (odds := self._referee.due(state)) is not None:
            return () if odds is GAME_OVER else tuple(odds)
        if self._referee.house_rules:
            return choices_under_rules(self, state)
        return tuple(self._legal_actions(state))

    @final
    def why_not(self, state: S, action: Action) -> Refusal | None:
        """Return the refusal that :meth:`apply` would raise, or ``None`` if the action is legal.

        :param state: the position.
        :param action: an action, not its text. :meth:`parse_action` reads text.

        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling")
        >>> game.rules.why_not(game.state, game.rules.parse_action("pass")).code
        'not-legal'
        """
        return self._referee.refusal(state, action)

    @final
    def apply(self, state: S, action: Action) -> S:
        """Return the state after an action, whether a player's or a result of chance.

        :param state: the position before it, which does not change.
        :param action: an action, not its text. :meth:`parse_action` reads text.
        :raises IllegalActionError: with the reason, if it is not legal.

        >>> from boardgames_core import new_ruleset
        >>> rules = new_ruleset("zauberlehrling")
        >>> rules.apply(rules.initial_state(), rules.parse_action("red 1")).holder
        1
        """
        if INSIDE.get():
            return self._referee.step_in_hook(state, action)
        return self._referee.step(state, action, UNHEARD)

    @final
    def events(self, state: S, action: Action) -> tuple[Event, ...]:
        """Return what happens when an action is played, as the referee sees it.

        :param state: the position before it.
        :param action: the action.
        :raises IllegalActionError: if it is not legal.
        :raises OptionError: if the game emits something that is no event.

        >>> from boardgames_core import new_ruleset
        >>> rules = new_ruleset("zauberlehrling")
        >>> print(*rules.events(rules.initial_state(), rules.parse_action("red 1")))
        General magic: Seat 1 draws the red pearl and has the diamond.
        """
        events: list[Event] = []
        self._referee.told(state, action, events.append)
        for event in events:
            if not isinstance(event, Event):
                raise OptionError(f"emit takes an Event, such as a Note, not {quoted(event)}")
        return tuple(events)

    @final
    def scores(self, state: S) -> tuple[int, ...]:
        """Return the points so far, by seat.

        :param state: the position.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", players=3)
        >>> game.rules.scores(game.state)
        (0, 0, 0)
        """
        return self._referee.points(state)

    @final
    def standings(self, state: S, reason: str) -> Outcome:
        """Return the outcome if play stopped here, with teams and any bonus for the end.

        :param state: the position.
        :param reason: the outcome's ``reason``.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> print(game.rules.standings(game.state, "bedtime"))
        Seat 0 and Seat 1 share the win (bedtime). Scores: 0, 0.
        """
        return self._referee.standings(state, reason)

    @final
    def view(self, state: S, seat: int | None) -> V:
        """Return what a seat may know.

        :param state: the position.
        :param seat: who is looking, or ``None`` for a spectator.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7)
        >>> game.rules.view(game.state, 0).hands
        ((PathTile.parse('02-14-35'),), None)
        """
        seat = None if seat is None else checked_seat(seat, self.players)
        return _viewing.view_of(self, state, seat)

    @final
    def sample_state(self, view: V, rng: Random) -> S:
        """Return a state that has this view, with whatever the seat cannot know made up.

        This is how a bot looks ahead without cheating.

        :param view: what a seat knows.
        :param rng: decides what is made up.
        :raises HouseRuleError: if a rule's ``guess`` never fits what its ``reveal`` showed.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> state = game.rules.sample_state(game.view(0), Random(1))
        >>> game.rules.view(state, 0) == game.view(0)
        True
        """
        return _viewing.sampled(self, view, rng)

    @final
    def parse_action(self, text: str) -> Action:
        """Return the action that some text spells. It need not be legal.

        :param text: the notation, in any letter case and spacing, of up to 1,000 characters.
        :raises IllegalActionError: if the text spells no action of this game.

        >>> from boardgames_core import new_ruleset
        >>> print(new_ruleset("indigo").parse_action(" E4  53-20-41"))
        e4 02-14-35
        """
        return _reading.parsed(self, text)

    # What a game's own code uses to consult its house rules.

    @final
    def ask(self, hook: Callable[[Never, T, *Ts], T], value: T, *args: *Ts) -> T:
        """Pass a value through every house rule that has one of the game's own hooks.

        :param hook: the hook, as the game's ``rule_base`` declares it.
        :param value: the plain game's answer.
        :param args: the hook's other arguments.
        :returns: the last rule's answer, or ``value`` if no rule has the hook.
        :raises HouseRuleError: if the answer does not fit. See :func:`returns`.

        >>> from boardgames_core.games.indigo import Gem, Indigo, IndigoRule
        >>> Indigo(house_rules=["gem-values"]).ask(IndigoRule.gem_value, 3, Gem.SAPPHIRE)
        5
        """
        try:
            chain = self._referee.by_function[hook]
        except KeyError:
            chain = self._referee.chain_of(hook)
        return value if chain is None else chain.ask(value, args)

    @final
    def is_hooked(self, *hooks: Callable[..., object]) -> bool:
        """Return whether a house rule has any of these hooks, so that a game can skip work.

        :param hooks: the hooks, as the game's ``rule_base`` declares them, or the game's steps.

        >>> from boardgames_core.games.indigo import Indigo, IndigoRule
        >>> Indigo(house_rules=["gem-values"]).is_hooked(IndigoRule.gem_value)
        True
        """
        return bool(self._referee.house_rules) and any(map(self._referee.is_hooked, hooks))

    # What a game's author writes.

    @abc.abstractmethod
    def _initial_state(self, first: int) -> S:
        """Return the starting state, built with ``rules=self`` and ``seat=first``.

        :param first: the seat that starts.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _initial_state(self, first):
        ...         return super()._initial_state(first).with_apprentice(first, 3)
        >>> Variant().initial_state().apprentices
        (3, 0)
        """

    @abc.abstractmethod
    def _legal_actions(self, state: S) -> Sequence[Action]:
        """Return a player's choices, in a stable order. The answer is kept for each state.

        :param state: a position that is neither at a chance step nor after the end.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _legal_actions(self, state):
        ...         return sorted(super()._legal_actions(state), key=str, reverse=True)
        >>> Game(Variant()).legal_actions()[0].cell
        'i4'
        """

    @abc.abstractmethod
    def _apply(self, state: S, action: Action, emit: Emit) -> S:
        """Return the state after an action.

        :param state: the position before it.
        :param action: a player's or chance's, known to be legal.
        :param emit: ``emit(event)`` writes to the log.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _apply(self, state, action, emit):
        ...         emit(Note(f"Now: {action}."))
        ...         return super()._apply(state, action, emit)
        >>> from boardgames_core import Note
        >>> print(Game(Variant()).log(None)[0])
        Now: red ...
        """

    @abc.abstractmethod
    def _outcome(self, state: S) -> Outcome | None:
        """Return the result if the game is over, usually from :meth:`standings`, or else ``None``.

        :param state: any position.

        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _outcome(self, state):
        ...         return None if state.centre else self.standings(state, "centre-empty")
        >>> rules = Variant()
        >>> rules.outcome(rules.initial_state().with_centre([])).reason
        'centre-empty'
        """

    @abc.abstractmethod
    def _scores(self, state: S) -> Sequence[int]:
        """Return the points so far, by seat.

        :param state: any position.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _scores(self, state):
        ...         return state.apprentices
        >>> rules = Variant()
        >>> rules.scores(rules.initial_state().with_apprentice(1, 7))
        (0, 7)
        """

    def _parse_action(self, text: str) -> Action | None:
        """Return the action that some text spells, or ``None``.

        To give the player a reason instead, raise a ``ValueError``. A :class:`Notation` in the
        class's body writes this method for you.

        :param text: what was typed, in lower case and with single spaces.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling, Roll
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _parse_action(self, text):
        ...         return Roll() if text == "r" else super()._parse_action(text)
        >>> print(Variant().parse_action("R"))
        roll
        """
        return None

    if not TYPE_CHECKING:  # a type checker cannot see that a Notation supplies it
        _parse_action = abc.abstractmethod(_parse_action)

    def _player_counts(self) -> Collection[int]:
        """Return the numbers of players that the plain game allows. By default it is 1 to 1,000.

        Any other is refused, unless a house rule's ``player_counts`` adds it. :meth:`_prepare`
        must then refuse a count that the game cannot seat.

        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _player_counts(self):
        ...         return (2, 4)
        >>> Variant(players=3)
        Traceback (most recent call last):
        boardgames_core.errors.OptionError: players must be 2 or 4, not 3 (a house rule can ...)
        """
        return range(1, MOST_PLAYERS + 1)

    def _teams(self) -> Iterable[Iterable[int]]:
        """Return the teams of the plain game, each as its seats. By default each seat is alone.

        It is asked once, before :meth:`_prepare`. In a co-operative game all seats are one team.
        That team is always the best placed, so such a game also writes :meth:`_standings`, with
        no winners unless the team has reached its goal.

        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _teams(self):
        ...         return [(0, 1), (2, 3)]
        >>> Variant(players=4).teams
        ((0, 1), (2, 3))
        """
        return [(seat,) for seat in range(self.players)]

    def _prepare(self) -> None:
        """Check the options and work out tables. It runs once, when house rules can be asked.

        Keep a table in a field with ``init=False, eq=False, repr=False``.

        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _prepare(self):
        ...         check_int("hand_size", self.hand_size, 1, 2)
        ...         super()._prepare()
        >>> Variant(hand_size=3)
        Traceback (most recent call last):
        boardgames_core.errors.OptionError: hand_size must be a whole number from 1 to 2, not 3
        """

    def _to_move(self, state: S) -> int:
        """Return the seat that acts next. By default it is ``state.seat``.

        :param state: any position.

        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _to_move(self, state):  # whoever is owed a tile draws it first
        ...         return state.draws[0] if state.draws else state.seat
        >>> rules = Variant()
        >>> rules.to_move(rules.initial_state().with_draws([1]))
        1
        """
        return state.seat

    def _chance(self, state: S) -> Distribution[Action] | None:
        """Return the odds if chance acts next, or else ``None``. By default it never does.

        :param state: a position in which the game goes on.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.indigo import Indigo, Draw
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _chance(self, state):
        ...         return state.bag.draw(Draw) if state.draws else None
        >>> len(Game(Variant(), manual_chance=True).chance)
        5
        """
        return None

    def _why_not(self, state: S, action: Action) -> Refusal | None:
        """Return why an action is illegal, or ``None``. By default it is looked for in the list.

        Override it to give better reasons, or to judge without listing every action. At a chance
        step it is asked only for the reason, about a result that the odds do not have.

        :param state: a position in which the game goes on.
        :param action: any action, which may be a house rule's.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _why_not(self, state, action):
        ...         refusal = super()._why_not(state, action)
        ...         return refusal and Refusal(refusal.code, f"{action}? Not now")
        >>> print(Game(Variant()).why_not("pass"))
        pass? Not now
        """
        return unless_listed(self, state, action)

    def _standings(self, state: S, reason: str) -> Outcome:
        """Return the ranking of the seats. By default most points win, and equals share the win.

        :param state: any position, since a rule or a resignation may end the game early.
        :param reason: the outcome's ``reason``.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _standings(self, state, reason):  # the furthest ahead wins a tie
        ...         squares = state.apprentices
        ...         return Outcome.ranked(self.scores(state), tiebreaks=squares, reason=reason)
        >>> rules = Variant()
        >>> rules.standings(rules.initial_state().with_apprentice(1, 7), "stopped").winners
        (1,)
        """
        return Outcome.ranked(self.scores(state), reason=reason)

    def _view(self, state: S, seat: int | None) -> V:
        """Return a view, built from what the seat may know.

        By default it is an :class:`OpenView`, or a :class:`MaskedView` if the state has
        :class:`~boardgames_core.primitives.Piles` among its fields.

        :param state: any position.
        :param seat: who is looking, or ``None`` for a spectator.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _view(self, state, seat):  # nobody is shown which tile was laid last
        ...         return attrs.evolve(super()._view(state, seat), last=None)
        >>> game = Game(Variant(), seed=7)
        >>> game.play("e4 02-14-35")
        >>> game.state.last, game.view(0).last
        ('e4', None)
        """
        return cast("V", derived_view(state, seat))

    def _sample_state(self, view: V, rng: Random) -> S:
        """Return a state that fits a view. The engine then sets its seat, turn and memory.

        :param view: one that :meth:`_view` built.
        :param rng: the only randomness that it may use.
        :raises OptionError: by default, if the game has a view of its own.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     def _sample_state(self, view, rng):  # here the game's own does the work
        ...         return super()._sample_state(view, rng)
        >>> game = Game(Variant())
        >>> game.rules.sample_state(game.view(0), Random(1)).hands[0] == game.view(0).hand
        True
        """
        if (state := derived_state(view, rng)) is None:
            raise OptionError(f"{self.name} has a _view of its own, so it needs a _sample_state")
        return cast("S", state)

    def _known_state(self, view: V) -> S:
        """Return the state as far as a view holds it, so that reading anything hidden raises.

        The table previews a move and counts the scores on it, and it tells whether a move has
        shown its player something new. By default it is what :meth:`_sample_state` gives with no
        randomness, in which piles stay as the seat knows them. That serves any game whose secrets
        are all in piles. One with other secrets has no previews unless it writes this method.

        To write it, copy what the view shows. For each hidden value put an object of your own that
        raises an error whenever it is read, compared or counted. ``None`` will not do, since a move
        that only compares it would seem to tell nothing. ``_apply`` and ``_view`` are run on the
        result, so they must be able to carry such an object along unread.

        :param view: one that :meth:`_view` built.
        :raises OptionError: by default, if something would have to be made up.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7)
        >>> known = game.rules._known_state(game.view(0))
        >>> known.hands[0], len(known.hands[1])
        ((PathTile.parse('02-14-35'),), 1)
        >>> known.hands[1][0]
        Traceback (most recent call last):
        boardgames_core.errors.OptionError: these tiles are hidden from the seat
        """
        return self._sample_state(view, NO_GUESSING)

    def _settle(self, state: S, emit: Emit) -> S:
        """Return the state made playable after house rules have acted, as by skipping a seat.

        With any house rule it is asked at the start and after each action, unless the game is
        over or a rule's own step comes next. It must leave alone a state that the plain game made.

        :param state: the position as the rules left it.
        :param emit: ``emit(event)`` writes to the log.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _settle(self, state, emit):  # no rule may start anyone past square 9
        ...         for seat, square in enumerate(state.apprentices if not state.gnome else ()):
        ...             state = state.with_apprentice(seat, min(square, 9))
        ...         return super()._settle(state, emit)
        >>> Variant(house_rules=["turn-limit"]).initial_state().apprentices
        (0, 0)
        """
        return state

    @classmethod
    def _earlier_version(cls, version: int) -> type[Ruleset[S, V]] | None:
        """Return the class that plays an earlier ``rules_version``, so that its records open.

        :param version: the number in the record. ``None`` says that it is no longer played.

        >>> from boardgames_core import Game
        >>> from boardgames_core.games.indigo import Indigo
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Indigo):
        ...     rules_version = 2
        ...     @classmethod
        ...     def _earlier_version(cls, version):
        ...         return Indigo if version == 1 else None
        >>> from boardgames_core import dumps, loads
        >>> loads(dumps(Game(Indigo())), using=[Variant]).rules.rules_version
        1
        """
        return None


def _rebuilt(cls: Callable[..., T], options: dict[str, object]) -> T:
    return cls(**options)
