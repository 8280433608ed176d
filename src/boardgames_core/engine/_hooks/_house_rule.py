"""The base of every house rule."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, Generic, Never, TypeVar, cast, final

import attrs

from ...drawing import Svg, TextPicture
from ...errors import HouseRuleError, quoted
from ...primitives import Distribution
from .._model._actions import Action, Step
from .._model._events import Emit
from .._model._help import Help
from .._model._outcome import Outcome
from .._model._state import State, is_hashable
from .._model._whole import Whole
from .._steps._changes import adopt_steps
from .._words._messages import Names
from . import _links
from ._subclassing import guard_init

if TYPE_CHECKING:
    from .._model._view import View
    from .._rules._ruleset import Ruleset

S = TypeVar("S", bound=State)
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])


@attrs.frozen
class BaseHook:
    """Declares a method of :class:`HouseRule` as a hook of every game."""

    link: _links.Link = _links.unchecked
    """How a rule's answer is taken, where several rules form a chain."""
    needs: tuple[str, ...] = ()
    """The hooks that a rule with this one must have too."""

    def __call__(self, method: F) -> F:
        BASE_HOOKS[method.__name__] = self
        return method


BASE_HOOKS: dict[str, BaseHook] = {}


@attrs.frozen(kw_only=True)
class HouseRule(Whole, Generic[S]):
    """A change to a game's rules: a frozen class whose fields are options and methods are hooks.

    Subclass a game's own base, such as ``IndigoRule``, or ``HouseRule[State]`` for a rule that
    fits any game. Rules are asked in the order of their list. Most hooks are given the answer so
    far, and return it, changed or not. Every public method must be a hook, so a rule's own
    helpers start with ``_``.

    A hook may question ``state.rules``, which then answers as if no rule had that hook. Only
    :meth:`play` cannot ask what its own action would do. An answer of the wrong kind raises
    :class:`~boardgames_core.errors.HouseRuleError`, which names the rule and the hook.

    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class HeadStart(bg.HouseRule[bg.State]):
    ...     name = "head-start"
    ...     points: int = 2
    ...
    ...     def scores(self, scores: tuple[int, ...], state: bg.State) -> tuple[int, ...]:
    ...         return (scores[0] + self.points, *scores[1:])
    >>> rules = bg.new_ruleset("indigo", house_rules=[HeadStart(points=3)])
    >>> rules.scores(rules.initial_state())
    (3, 0)
    """

    name: ClassVar[str]
    """What the rule is saved as, and the code of its refusals. Set it without an annotation."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    """The names of rules that it cannot be played with."""
    requires: ClassVar[tuple[str, ...]] = ()
    """The names of rules that must be played with it, anywhere in the list."""
    follows: ClassVar[tuple[str, ...]] = ()
    """The names of rules that must come earlier in the list, if they are in it."""
    shows_hands: ClassVar[bool] = False
    """Whether everyone sees each seat's hand in the piles that it remembers, once the game ends."""
    translations: ClassVar[str | os.PathLike[str] | None] = None
    """The folder of its catalogues, such as ``fr.mo``. See :doc:`/languages`."""

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        adopt_steps(cls, str(getattr(cls, "name", cls.__name__)))
        guard_init(cls, HouseRuleError)

    @BaseHook(_links.player_counts)
    def player_counts(self, counts: tuple[int, ...]) -> Iterable[int]:
        """Change how many can play. It is asked once, first of all, when the ruleset is built.

        The game must still be able to seat them, which its own hooks or options may have to
        arrange. If it cannot, it says what is missing.

        :param counts: the numbers of players that are allowed so far, in rising order.
        :returns: those that are allowed with this rule.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Solo(bg.HouseRule[bg.State]):
        ...     name = "solo"
        ...     def player_counts(self, counts: tuple[int, ...]) -> tuple[int, ...]:
        ...         return (1, *counts)
        >>> bg.new_game("indigo", players=1, house_rules=[Solo()]).names
        ('Seat 0',)
        """
        return counts

    @BaseHook(_links.teams)
    def teams(self, teams: tuple[tuple[int, ...], ...]) -> Iterable[Iterable[int]]:
        """Change who plays together. It is asked once, when the ruleset is built.

        :param teams: the teams so far, each as its seats. At first each seat is usually alone.
        :returns: teams that hold each seat exactly once.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class AllAgainstOne(bg.HouseRule[bg.State]):
        ...     name = "all-against-one"
        ...     def teams(self, teams: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        ...         return (0,), tuple(range(1, sum(map(len, teams))))
        >>> game = bg.new_game("indigo", players=3, house_rules=[AllAgainstOne()])
        >>> game.rules.teams
        ((0,), (1, 2))
        """
        return teams

    @BaseHook(_links.setup)
    def setup(self, state: S) -> S:
        """Change the starting position. It is asked once a round, before anything is dealt.

        :param state: the position so far.
        :returns: the position to start from.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class LastFirst(bg.HouseRule[bg.State]):
        ...     name = "last-first"
        ...     def setup(self, state: bg.State) -> bg.State:
        ...         return state.with_seat(state.rules.players - 1)
        >>> game = bg.new_game("indigo", house_rules=[LastFirst()])
        >>> game.to_move
        1
        """
        return state

    @BaseHook(_links.allowed)
    def forbid(self, state: S, action: Action) -> str | None:
        """Refuse a player's action. It is asked about each one on offer, and never about chance.

        The first reason wins. If nothing would be left to play, every rule's ``forbid`` is waived
        for that step. It is the dearest hook, so prefer one of the game's own where one fits.

        :param state: the position before the action.
        :param action: the game's or any rule's.
        :returns: the reason, for the player to read, or ``None`` to allow it.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class NoRowA(bg.HouseRule[bg.State]):
        ...     name = "no-row-a"
        ...     def forbid(self, state: bg.State, action: bg.Action) -> str | None:
        ...         return "row a is closed" if str(action).startswith("a") else None
        >>> game = bg.new_game("indigo", seed=7, house_rules=[NoRowA()])
        >>> game.why_not("a6 02-14-35")
        Refusal(code='no-row-a', message='row a is closed')
        """
        return None

    @BaseHook(_links.chance)
    def chance(self, odds: Distribution[Action], state: S) -> Distribution[Action]:
        """Change the odds of a roll or a draw. It is asked at each of the game's chance steps.

        :param odds: the odds so far.
        :param state: the position before the step.
        :returns: the odds of actions. One that is the rule's own goes to its :meth:`play`.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class NoOnes(bg.HouseRule[bg.State]):
        ...     name = "no-ones"
        ...     def chance(
        ...         self, odds: bg.Distribution[bg.Action], state: bg.State
        ...     ) -> bg.Distribution[bg.Action]:
        ...         return odds.condition(lambda result: str(result) != "die 1")
        >>> game = bg.new_game("zauberlehrling", manual_chance=True, house_rules=[NoOnes()])
        >>> game.play("red 0")
        >>> game.play("roll")
        >>> print(*game.chance)
        die 2 die 3 die 4 die 5 die 6
        """
        return odds

    @BaseHook(_links.extra_actions, needs=("play", "parse_action"))
    def extra_actions(self, state: S) -> Iterable[Action]:
        """Offer actions of the rule's own. It is asked whenever the game gives a seat a choice.

        The rule then needs :meth:`play` and :meth:`parse_action` too.

        :param state: the position.
        :returns: the actions, which are listed after the game's. It may be empty, but not ``None``.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Skip(bg.HouseRule[bg.State]):
        ...     name = "skip"
        ...     notation = bg.Notation(bg.Word("skip"))
        ...     def extra_actions(self, state: bg.State) -> list[bg.Action]:
        ...         return [bg.Word("skip")]
        ...     def play(self, state: bg.State, action: bg.Action, emit: bg.Emit) -> bg.State:
        ...         emit(bg.Note("skips a turn.", seat=state.seat))
        ...         return state.with_turn_ended()
        >>> game = bg.new_game("indigo", house_rules=[Skip()])
        >>> game.play("skip")
        >>> print(game.log(None)[-1])
        Seat 0 skips a turn.
        """
        return ()

    @BaseHook(_links.interrupt, needs=("play", "parse_action"))
    def interrupt(self, state: S) -> Step | None:
        """Put a step of the rule's own first. It is asked before every step until the game ends.

        The first rule that has one goes first. The rule then needs :meth:`play` and
        :meth:`parse_action` too, and playing the step must stop it from being asked for again.

        :param state: the position.
        :returns: the step, or ``None`` to let play go on.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Ready(bg.HouseRule[bg.State]):
        ...     name = "ready"
        ...     notation = bg.Notation(bg.Word("ready"))
        ...     def interrupt(self, state: bg.State) -> bg.Step | None:
        ...         return None if self.memory(state, False) else bg.Step(1, [bg.Word("ready")])
        ...     def play(self, state: bg.State, action: bg.Action, emit: bg.Emit) -> bg.State:
        ...         return self.remember(state, True)
        >>> game = bg.new_game("indigo", house_rules=[Ready()])
        >>> print(game.to_move, *game.legal_actions())
        1 ready
        """
        return None

    @BaseHook()
    def parse_action(self, text: str) -> Action | None:
        """Read one of the rule's own actions. It is asked about any text, before the game is.

        A :class:`Notation` in the class's body writes this method for you.

        :param text: what was typed, in lower case and with single spaces.
        :returns: the action, or ``None`` if the text spells none of the rule's.

        >>> import boardgames_core as bg
        >>> from boardgames_core.games.zauberlehrling import Roll
        >>> @attrs.frozen(kw_only=True)
        ... class Shorthand(bg.HouseRule[bg.State]):
        ...     name = "shorthand"
        ...     def parse_action(self, text: str) -> bg.Action | None:
        ...         return Roll() if text == "r" else None
        >>> game = bg.new_game("zauberlehrling", house_rules=[Shorthand()])
        >>> print(game.rules.parse_action(" R "))
        roll
        """
        return None

    @BaseHook()
    def play(self, state: S, action: Action, emit: Emit) -> S:
        """Carry out one of the rule's own actions. It is asked in place of the game.

        :param state: the position before the action.
        :param action: one that the rule offered, and that is known to be legal.
        :param emit: ``emit(event)`` writes to the log.
        :returns: the position after it.

        >>> import boardgames_core as bg
        >>> def play(self, state: bg.State, action: bg.Action, emit: bg.Emit) -> bg.State:
        ...     emit(bg.Note("skips a turn.", seat=state.seat))
        ...     return state.with_turn_ended()
        """
        return state

    @BaseHook(_links.instead)
    def instead(self, state: S, action: Action, emit: Emit) -> S | None:
        """Play one of the game's actions in its place. It is asked once the action is found legal.

        The first rule that takes the action is the last to be asked. To play another of the
        game's actions, or this one later, use :meth:`resume`.

        :param state: the position before the action.
        :param action: a player's or chance's.
        :param emit: ``emit(event)`` writes to the log.
        :returns: the position after it, or ``None`` to leave the action to the game.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class OnesAgain(bg.HouseRule[bg.State]):
        ...     name = "ones-again"
        ...     def instead(
        ...         self, state: bg.State, action: bg.Action, emit: bg.Emit
        ...     ) -> bg.State | None:
        ...         return state if str(action) == "die 1" else None
        >>> game = bg.new_game("zauberlehrling", manual_chance=True, house_rules=[OnesAgain()])
        >>> for text in ("red 0", "roll", "die 1"):
        ...     game.play(text)
        >>> game.state.apprentices, len(game.chance)
        ((0, 0), 6)
        """
        return None

    @BaseHook(_links.after)
    def after(self, state: S, before: S, action: Action, emit: Emit) -> S:
        """Change what an action has led to. It is asked once after each, whoever's it is.

        An action that :meth:`instead` holds back has led to nothing yet. This hook is asked about
        it when :meth:`resume` plays it, in place of the step that resumed it.

        :param state: the position after the action, and after earlier rules' ``after``.
        :param before: the position before it.
        :param action: ``state.rules.events(before, action)`` tells what it did.
        :param emit: ``emit(event)`` writes to the log.
        :returns: the position to go on from.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Count(bg.HouseRule[bg.State]):
        ...     name = "count"
        ...     def after(
        ...         self, state: bg.State, before: bg.State, action: bg.Action, emit: bg.Emit
        ...     ) -> bg.State:
        ...         return self.remember(state, self.memory(state, 0) + 1)
        >>> game = bg.new_game("indigo", house_rules=[Count()])
        >>> game.view(0).memory  # two tiles have been dealt
        {'count': 2}
        """
        return state

    @BaseHook(_links.scores)
    def scores(self, scores: tuple[int, ...], state: S) -> tuple[int, ...]:
        """Change the points. It is asked whenever they are counted.

        For a bonus at the end, ask whether ``state.rules.outcome(state)`` is ``None``. Bots also
        pass their estimates through it, which may not be whole numbers.

        :param scores: the points so far, by seat.
        :param state: the position.
        :returns: one number for each seat.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Stake(bg.HouseRule[bg.State]):
        ...     name = "stake"
        ...     def scores(self, scores: tuple[int, ...], state: bg.State) -> tuple[int, ...]:
        ...         return tuple(points + 5 for points in scores)
        >>> game = bg.new_game("indigo", house_rules=[Stake()])
        >>> game.rules.scores(game.state)
        (5, 5)
        """
        return scores

    @BaseHook(_links.outcome)
    def outcome(self, outcome: Outcome | None, state: S) -> Outcome | None:
        """End the game, or change its result. It is asked in every position, after the game is.

        Matches add up scores, and bots steer by them. To change who wins, as when the fewest
        points do, change :meth:`scores` instead. In here ``state.rules.scores`` leaves out a bonus
        that this hook's own ending would bring, and ``state.rules.standings`` includes it.

        Returning ``None`` for a finished game puts its end off. If play then cannot go on, or goes
        on so for 2,500 actions in a row, the rule is reported as having forgotten to return.

        :param outcome: the result so far, or ``None`` if the game goes on.
        :param state: the position.
        :returns: the result. ``None`` lets play go on, even if ``outcome`` had ended it.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Bedtime(bg.HouseRule[bg.State]):
        ...     name = "bedtime"
        ...     def outcome(self, outcome: bg.Outcome | None, state: bg.State) -> bg.Outcome | None:
        ...         if outcome is None and state.turn >= 1:
        ...             return state.rules.standings(state, "bedtime")
        ...         return outcome
        >>> game = bg.new_game("indigo", house_rules=[Bedtime()])
        >>> game.play(game.legal_actions()[0])
        >>> game.outcome.reason
        'bedtime'
        """
        return outcome

    @BaseHook(_links.evaluate)
    def evaluate(self, estimates: tuple[float, ...], state: S) -> Sequence[float]:
        """Tell bots what the rule changes. It is asked about each position that a bot weighs.

        The estimates have been through every :meth:`scores` hook already. So write this for what
        is still to come, such as the worth of a token that has not been spent.

        :param estimates: each seat's likely final score, so far.
        :param state: the position, in which the game is not over.
        :returns: one number for each seat.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Initiative(bg.HouseRule[bg.State]):
        ...     name = "initiative"
        ...     def evaluate(self, estimates: tuple[float, ...], state: bg.State) -> list[float]:
        ...         return [n + (seat == state.seat) for seat, n in enumerate(estimates)]
        >>> game = bg.new_game("indigo", house_rules=[Initiative()])
        >>> [round(points, 1) for points in bg.engine.estimates(game.state)]
        [10.5, 9.5]
        """
        return estimates

    @BaseHook(_links.reveal, needs=("guess",))
    def reveal(self, memory: Never, seat: int | None, state: S) -> Hashable:
        """Hide some of the rule's memory. It is asked for each view, once the rule has a memory.

        A memory that is a :class:`~boardgames_core.primitives.Piles` is hidden without it.

        A rule with this hook needs :meth:`guess`. Here, and in :meth:`guess` and :meth:`encode`,
        annotate the first parameter with your own type: ``Never`` lets a type checker accept any.

        :param memory: all that the rule remembers.
        :param seat: who is looking, or ``None`` for a spectator.
        :param state: the position.
        :returns: what that seat sees, as an immutable value.

        >>> import boardgames_core as bg
        >>> Seen = tuple[int | None, ...]
        >>> @attrs.frozen(kw_only=True)
        ... class Bids(bg.HouseRule[bg.State]):
        ...     name = "bids"
        ...     def setup(self, state: bg.State) -> bg.State:
        ...         return self.remember(state, (1, 3))
        ...     def reveal(self, memory: Seen, seat: int | None, state: bg.State) -> Seen:
        ...         return tuple(bid if s == seat else None for s, bid in enumerate(memory))
        ...     def guess(self, revealed: Seen, rng: Random) -> tuple[int, ...]:
        ...         return tuple(bid or rng.randint(1, 3) for bid in revealed)
        >>> game = bg.new_game("indigo", house_rules=[Bids()])
        >>> Bids().memory(game.rules.sample_state(game.view(0), Random(1)), None)
        (1, 1)
        """
        return memory

    @BaseHook()
    def guess(self, revealed: Never, rng: Random) -> Hashable:
        """Make up what :meth:`reveal` hides. It is asked when a bot samples a state.

        A guess that would show in the view, such as a bonus that would have ended the game, is
        drawn again. One that makes a legal action illegal is an error, which names the rule.

        :param revealed: what the seat sees of the memory.
        :param rng: the only randomness that it may use.
        :returns: a whole memory, of which the seat would see the same.

        >>> def guess(self, revealed: tuple[int | None, ...], rng: Random) -> tuple[int, ...]:
        ...     return tuple(rng.randint(1, 3) if bid is None else bid for bid in revealed)
        """
        return revealed

    @BaseHook(_links.draw_text)
    def draw_text(self, text: TextPicture, view: Never, names: Names) -> str:
        """Add the rule's pieces to the text picture. It is asked after the game has drawn it.

        Here and in :meth:`draw_svg`, annotate ``view`` with the game's view class.

        :param text: the picture so far. It is a ``str``, and ``text.put(place, "X")`` returns it
            with a mark on a cell or a square.
        :param view: what the seat may know of the round, so no secret can be drawn. The rule's own
            memory is ``view.memory.get(self.name)``.
        :param names: gives the name to show for a seat.
        :returns: the picture.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Treasure(bg.HouseRule[bg.State]):
        ...     name = "treasure"
        ...     def draw_text(self, text: TextPicture, view: bg.View, names: bg.Names) -> str:
        ...         return text.put("c5", "$$$")
        >>> game = bg.new_game("indigo", house_rules=[Treasure()])
        >>> "$$$" in game.text()
        True
        """
        return text

    @BaseHook(_links.draw_svg)
    def draw_svg(self, svg: Svg, view: Never, names: Names) -> Svg:
        """Add the rule's pieces to the SVG picture. It is asked after the game has drawn it.

        :param svg: the picture so far. ``svg.point(place)`` is the middle of a cell or a square.
        :param view: what the seat may know of the round, as for :meth:`draw_text`.
        :param names: gives the name to show for a seat.
        :returns: the picture, which is usually the same one, drawn on.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Treasure(bg.HouseRule[bg.State]):
        ...     name = "treasure"
        ...     def draw_svg(self, svg: Svg, view: bg.View, names: bg.Names) -> Svg:
        ...         svg.token(svg.point("c5"), "$", "darkgreen")
        ...         return svg
        >>> game = bg.new_game("indigo", house_rules=[Treasure()])
        >>> "darkgreen" in game.svg()
        True
        """
        return svg

    @BaseHook()
    def how_to_play(self, rules: Ruleset[S, View]) -> Help:
        """Tell players about the rule. It is asked when the table shows its help or an ending.

        :param rules: the rules of one round.
        :returns: whatever its name, its options and its docstring do not say well enough.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Stake(bg.HouseRule[bg.State]):
        ...     name = "stake"
        ...     points: int = 5
        ...     def how_to_play(self, rules: bg.Ruleset[bg.State, bg.View]) -> bg.Help:
        ...         return bg.Help(title=f"A stake of {self.points}")
        >>> Stake().how_to_play(bg.new_ruleset("indigo")).title
        'A stake of 5'
        """
        return Help()

    @BaseHook()
    def all_actions(self, rules: Ruleset[S, View]) -> Iterable[Action]:
        """List all that the rule can add to the game. It is asked once, when an adapter is built.

        :param rules: the rules of one round, for the number of players and the options.
        :returns: every action and result of chance of the rule's own, in a stable order. Those
            of its steps need not be listed.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Words(bg.HouseRule[bg.State]):
        ...     name = "words"
        ...     def all_actions(self, rules: bg.Ruleset[bg.State, bg.View]) -> list[bg.Action]:
        ...         return [bg.Word("keep"), bg.Word("swap")]
        >>> game = bg.new_game("indigo", house_rules=[Words()])
        >>> print(*Words().all_actions(game.rules))
        keep swap
        """
        return ()

    @BaseHook()
    def memory_shape(self, rules: Ruleset[S, View]) -> object:
        """Describe what a seat sees of the memory. It is asked once, when an adapter is built.

        The :doc:`adapters </adapters>` then turn the memory into numbers. Write this or
        :meth:`encode`, not both. Neither is needed for a memory that begins in :meth:`setup`, is
        made of the parts that a rule sheet's state can have, and has no :meth:`reveal`.

        A type is encoded with the viewer first. Every other shape gives numbers from 0 to 1, alike
        for each viewer: one for each value, kind of item or field. A range of more than 64 values
        is a quantity, which gives a 1 and then its value, scaled. A list gives a 1 before each
        place that is filled. ``None`` gives zeros, as does a memory that has not begun.

        :param rules: the rules of one round, for the number of players and the options.
        :returns: a shape. An enum class, ``bool``, a range or a tuple stands for one of its
            values, and a set or a bag for any part of it. A list of shapes stands for a tuple of
            up to so many items, and a dict gives the shape of each field. ``None`` fits any shape.
            Piles stand for piles with those names and items. Or return the memory's type, such as
            ``PerSeat[int]`` or an attrs class, to have it encoded as a field of a state is.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Bids(bg.HouseRule[bg.State]):
        ...     name = "bids"
        ...     def memory_shape(self, rules: bg.Ruleset[bg.State, bg.View]) -> list[range]:
        ...         return [range(1, 4)] * rules.players  # a bid from 1 to 3 for each seat
        >>> game = bg.new_game("indigo", house_rules=[Bids()])
        >>> Bids().memory_shape(game.rules)
        [range(1, 4), range(1, 4)]
        """
        return None

    @BaseHook()
    def encode(self, revealed: Never) -> Sequence[float]:
        """Turn the memory into numbers by hand. It is asked for each observation of an adapter.

        The numbers are unbounded. The adapter learns how many there are from a few random games, so
        begin a rare memory in :meth:`setup`.

        :param revealed: what the seat sees of the memory.
        :returns: numbers, always as many.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Tokens(bg.HouseRule[bg.State]):
        ...     name = "tokens"
        ...     def setup(self, state: bg.State) -> bg.State:
        ...         return self.remember(state, 2)
        ...     def encode(self, revealed: int) -> list[float]:
        ...         return [revealed / 4]
        >>> game = bg.new_game("indigo", house_rules=[Tokens()])
        >>> Tokens().encode(game.view(0).memory["tokens"])
        [0.5]
        """
        return ()

    @final
    def remember(self, state: S, value: Hashable) -> S:
        """Return the state with ``value`` as this rule's memory.

        The memory is part of the state, so undo and records need nothing more.

        It is shown in every view, JSON and picture, with players' names if it is a
        ``PerSeat``. A class of your own is shown in pictures only if it has a ``__str__``.

        :param state: the position.
        :param value: anything immutable. It replaces what the rule remembered.
        :raises HouseRuleError: if the value is mutable.

        >>> from boardgames_core import TurnLimit, new_ruleset
        >>> rule, state = TurnLimit(), new_ruleset("indigo").initial_state()
        >>> rule.memory(rule.remember(state, (1, 2)), ())
        (1, 2)
        """
        if not is_hashable(value):
            raise HouseRuleError(
                f"{self.name} cannot remember {quoted(value)}, which can change:"
                " use a tuple, a frozenset or a frozen attrs class"
            )
        memory = {**dict(state._memory), self.name: value}
        return state._replace(_memory=tuple(sorted(memory.items())))

    @final
    def memory(self, state: S, default: T) -> T:
        """Return what this rule remembers.

        :param state: the position. That of a view has what its seat may know of the memory.
        :param default: what to return if it remembers nothing yet.

        >>> from boardgames_core import TurnLimit, new_ruleset
        >>> TurnLimit().memory(new_ruleset("indigo").initial_state(), 0)
        0
        """
        for name, value in state._memory:
            if name == self.name:
                return cast("T", value)
        return default

    @final
    def resume(self, state: S, action: Action, emit: Emit | None = None) -> S:
        """Play one of the game's actions from inside :meth:`instead`, :meth:`play` or a step.

        The rules after this one get their own ``instead`` first. The action is not checked. If
        the hook returns the result, changed or not, ``after`` is asked about this action.

        :param state: the position to play it in.
        :param action: one that was held back, or another that the game can play there.
        :param emit: the one that the hook was given. In a step, leave it out.
        :returns: the position after it.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class OneIsSix(bg.HouseRule[bg.State]):
        ...     name = "one-is-six"
        ...     def instead(
        ...         self, state: bg.State, action: bg.Action, emit: bg.Emit
        ...     ) -> bg.State | None:
        ...         six = state.rules.parse_action("die 6")
        ...         return self.resume(state, six, emit) if str(action) == "die 1" else None
        >>> game = bg.new_game("zauberlehrling", manual_chance=True, house_rules=[OneIsSix()])
        >>> for text in ("red 0", "roll", "die 1"):
        ...     game.play(text)
        >>> game.state.apprentices
        (6, 0)
        """
        return state.rules._referee.resume(self, state, action, emit)
