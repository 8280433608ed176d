"""A game in progress."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import count
from random import Random
from types import EllipsisType
from typing import Any, Concatenate, Generic, Never, ParamSpec, Protocol, Self, TypeVar, cast

import attrs

from ...drawing import SvgText
from ...errors import IllegalActionError, OptionError, Refusal, check_int, quoted
from ...primitives import Distribution
from .._model._actions import Action
from .._model._events import Event, with_names
from .._model._json import Json
from .._model._outcome import Outcome, named_outcome
from .._model._state import State, checked_seat
from .._model._view import View
from .._rules._drafts import Draft, drafts_in
from .._rules._judging import GAME_OVER, asker, not_their_turn
from .._rules._ruleset import Ruleset
from .._words._catalogues import folders_of, languages_in
from .._words._messages import Message, Reader, for_players, seat_name
from ._ledger import Ledger
from ._meaning import action_meant
from ._pictures import draw_view, view_text
from ._resignation import Resigned
from ._rounds import one_round, usual_cap, view_with_names
from ._seeds import seed_text
from ._taking_back import check_nothing_seen, check_own_resignation
from ._transcript import Transcript, checked_revisions, ending_at
from ._turn import Bot, Turn, bots_by_seat

S_co = TypeVar("S_co", bound=State, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)
V = TypeVar("V", bound=View)
G = TypeVar("G", bound="Game[Any, Any]")
P = ParamSpec("P")
T = TypeVar("T")

NOTHING_TO_UNDO = Refusal("nothing-to-undo", Message("nothing-to-undo", "there is nothing to undo"))

_LONGEST_TEXT = 1000


def _named_refusal(game: Game[Any, Any], refusal: Refusal) -> Refusal:
    if game._has_own_names and isinstance(refusal.message, Message):
        return attrs.evolve(refusal, message=refusal.message.describe(Reader(names=game.names)))
    return refusal


def _naming_refusals(method: Callable[Concatenate[G, P], T]) -> Callable[Concatenate[G, P], T]:
    """Make a method's refusals use the players' names, which the rules do not know."""

    @functools.wraps(method)
    def naming(game: G, /, *args: P.args, **named: P.kwargs) -> T:
        try:
            return method(game, *args, **named)
        except IllegalActionError as error:
            error.refusal = _named_refusal(game, error.refusal)
            error.args = (error.refusal,)
            raise

    return naming


class _AnyRuleset(Protocol[S_co, V_co]):
    """A ruleset, seen covariantly, so that ``Game(Indigo())`` can be passed as any game."""

    def initial_state(self) -> S_co: ...
    def view(self, state: Never, seat: None) -> V_co: ...


class Game(Generic[S_co, V_co]):
    """One game, with its history. It changes as it is played, and is not thread-safe.

    :param rules: any :class:`Ruleset`.
    :param seed: decides every result of chance. Without one, 128 random bits do.
    :param names: the players' names, by seat.
    :param manual_chance: stop at each chance step, to enter what happened on a real table.
    :raises OptionError: if one of them cannot be used.

    >>> from boardgames_core.games.indigo import Indigo
    >>> Game(Indigo(), seed=7, names=["Ada", "Zoé"])
    <Game of indigo: 2 actions, seat 0 to move>
    """

    meta: dict[str, Json]
    """The app's own JSON data, such as the place or the clocks. It is saved with the game."""

    def __init__(
        self,
        rules: _AnyRuleset[S_co, V_co],
        *,
        seed: int | str | None = None,
        names: Iterable[str] | None = None,
        manual_chance: bool = False,
    ) -> None:
        self._begin(cast("Ruleset[S_co, V_co]", rules), seed, names, manual_chance)
        self._ledger.run_chance(0)

    def _begin(
        self, rules: Ruleset[S_co, V_co], seed: object, names: object, manual_chance: object
    ) -> None:
        self._rules = checked_ruleset(rules)
        seed = seed_text(seed)
        self._names = _checked_names(names, rules.players)
        self._has_own_names = self._names != _checked_names(None, rules.players)
        if not isinstance(manual_chance, bool):
            raise OptionError(f"manual_chance must be true or false, not {quoted(manual_chance)}")
        self._revision = 0
        self._ledger = Ledger(rules, seed, manual_chance)
        self._given_up: Resigned | None = None
        self.meta = {}

    @property
    def rules(self) -> Ruleset[S_co, V_co]:
        """The ruleset."""
        return self._rules

    @property
    def state(self) -> S_co:
        """The referee's state, secrets included."""
        state: S_co = self._ledger.states[-1]
        return state

    @property
    def seed(self) -> str:
        """The seed, as text. Whoever has it can work out every draw."""
        return self._ledger.seed

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat: ``"Seat 0"`` and so on unless they were given."""
        return self._names

    @property
    def manual_chance(self) -> bool:
        """Whether the game stops at each chance step."""
        return self._ledger.manual

    @property
    def revision(self) -> int:
        """A number that rises with each :meth:`play`, :meth:`undo` and :meth:`resign`."""
        return self._revision

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, chance included. It holds the secrets, and is a fresh copy."""
        return tuple(self._ledger.actions)

    @property
    def action_count(self) -> int:
        """The length of :attr:`history`, without the cost of the copy."""
        return len(self._ledger.actions)

    @property
    def to_move(self) -> int:
        """The seat that acts next, or that the next roll or draw is for."""
        return self._rules.to_move(self.state)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move now. :attr:`to_move` is the first of them.

        There are several while they choose at once, and none once the game is over.
        """
        return () if self._given_up else self._rules.waiting(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` until the end."""
        if (end := self._given_up) is not None:
            outcome: Outcome | None
            outcome = self._rules._referee.resignation(self.state, end.seat, end.reason)
        else:
            outcome = self._rules.outcome(self.state)
        if outcome is not None and self._has_own_names:
            return named_outcome(outcome, self._names.__getitem__)
        return outcome

    @property
    def resignation(self) -> Resigned | None:
        """Who ended the game by :meth:`resign`, and why. It is ``None`` in any other game."""
        return self._given_up

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.outcome is not None

    @property
    def chance(self) -> Distribution[Action] | None:
        """The odds of the chance step that a ``manual_chance`` game waits at, or ``None``."""
        return None if self._given_up else self._rules.chance(self.state)

    def legal_actions(self, seat: int | None = None) -> Sequence[Action]:
        """Return what can be played, in a stable order. It is empty when the game is over.

        It can give a hand away, so show it to that seat alone.

        :param seat: whose they are. By default it is :attr:`to_move`. A seat that is not
            :attr:`waiting` has none.

        >>> from boardgames_core import new_game
        >>> print(*new_game("zauberlehrling").legal_actions())
        roll
        """
        state = self._state_for(seat)
        return () if state is None else tuple(self._rules.legal_actions(state))

    def drafts(self, seat: int | None = None) -> tuple[Draft, ...]:
        """Return a seat's moves, to be chosen field by field. See :class:`Draft`.

        :param seat: whose they are, as for :meth:`legal_actions`.

        >>> from boardgames_core import new_game
        >>> new_game("zauberlehrling").drafts()
        (<Draft of roll: roll>,)
        """
        state = self._state_for(seat)
        return () if state is None else drafts_in(self._rules, state)

    def _state_for(self, seat: int | None) -> Any:
        """Return the state in which a seat is the one to move, or ``None`` if it may not."""
        if seat is None:
            return None if self._given_up else self.state
        return self._rules.asking(self.state, seat) if seat in self.waiting else None

    def why_not(
        self,
        action: Action | str,
        *,
        seat: int | EllipsisType | None = ...,
        revision: int | None = None,
    ) -> Refusal | None:
        """Return the refusal that :meth:`play` would raise, or ``None``. It changes nothing.

        :param action: an action or its notation.
        :param seat: who asks, as for :meth:`play`.
        :param revision: the revision that they last saw, as for :meth:`play`.

        >>> from boardgames_core import new_game
        >>> new_game("indigo", seed=7).why_not("e5 02-14-35")
        Refusal(code='treasure-cell', message='e5 holds a treasure tile')
        """
        try:
            refusal = self._rules.why_not(self.state, self._admitted(action, seat, revision))
        except IllegalActionError as error:
            refusal = error.refusal
        return refusal and _named_refusal(self, refusal)

    @_naming_refusals
    def play(
        self,
        action: Action | str,
        *,
        seat: int | EllipsisType | None = ...,
        revision: int | None = None,
    ) -> None:
        """Play an action, and then any chance steps that follow.

        :param action: an action or its notation.
        :param seat: who asks. Given, it must be :attr:`waiting`, which ``None``, a spectator, never
            is. Left out, the move is played for :attr:`to_move`.
        :param revision: the :attr:`revision` that the asker last saw, so that a move which is sent
            twice is played once. While seats choose at once, the others' choices do not outdate it.
        :raises IllegalActionError: with the reason. The game is then as it was.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7)
        >>> game.play("e4 02-14-35", seat=0, revision=0)
        >>> game.to_move, game.revision
        (1, 1)
        """
        ledger = self._ledger
        length = len(ledger.actions)
        try:
            ledger.push(self._admitted(action, seat, revision), self._revision + 1)
            ledger.run_chance(self._revision + 1)
            ledger.check_for_an_end(length)
        except BaseException:
            ledger.cut(length)
            raise
        self._revision += 1

    def play_bots(
        self, bots: Mapping[int, Bot | None] | Sequence[Bot | None], rng: Random | None = None
    ) -> None:
        """Let bots move until only people are waited for, manual chance is next, or the game ends.

        Each move is a :meth:`play` of its own. Those before an error stand.

        :param bots: the bots by seat. A seat with ``None``, or not in the mapping, is a person's.
        :param rng: the bots' randomness. Pass a seeded one to get the same moves each time.
        :raises OptionError: if the bots do not fit the seats, or make 10,000 moves a round.
        :raises IllegalActionError: if a bot chooses an illegal action.

        >>> from boardgames_core import new_bot, new_game
        >>> game = new_game("indigo", players=3, seed=7)
        >>> game.play("e4 02-14-35")
        >>> game.play_bots({1: new_bot("random"), 2: new_bot("greedy")})
        >>> game.waiting, game.revision
        ((0,), 3)
        """
        if not isinstance(rng, Random | None):
            raise OptionError(f"rng is a random.Random, such as Random(1), not {quoted(rng)}")
        by_seat, rng = bots_by_seat(bots, self._rules.players), rng or Random()
        last = self._revision + usual_cap(self._rules)
        while (seats := [it for it in self.waiting if it in by_seat]) and self.chance is None:
            if self._revision == last:
                raise OptionError(
                    f"the bots have made {usual_cap(self._rules):,} moves with no end"
                )
            self.play(by_seat[seats[0]](self.turn(rng, seat=seats[0])), seat=seats[0])

    @_naming_refusals
    def undo(self, *, seat: int | EllipsisType | None = ..., revision: int | None = None) -> None:
        """Take back the last move with the chance that followed it, or a resignation.

        Playing it again meets the same chance. While seats choose at once, each can take back its
        own choice.

        :param seat: who asks. Left out, it is the referee, who may take back anything. Given, it
            must be the seat that made that move, which ``None``, a spectator, never is. It is
            refused as ``already-seen`` if chance has acted since, or if the move may have shown the
            seat a secret.
        :param revision: the :attr:`revision` that the asker last saw, so that a request which is
            sent twice counts once.
        :raises IllegalActionError: if nothing has been played, or a guard fails. The game is then
            as it was.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7)
        >>> game.play("e4 02-14-35")
        >>> game.undo(seat=0)  # it has drawn its next tile
        Traceback (most recent call last):
        boardgames_core.errors.IllegalActionError: Seat 0 may have seen something new since...
        >>> game.undo(revision=1)
        >>> game.to_move, game.revision
        (0, 2)
        """
        self._check_revision(revision, sealing=seat is not ...)
        ledger = self._ledger
        if (end := self._given_up) is not None:
            if seat is not ...:
                if (who := self._asker(seat)) != end.seat:
                    words = Message(
                        "not-your-resignation",
                        "it is {other:seat} that resigned, not {seat}",
                        other=end.seat,
                        seat=who,
                    )
                    raise IllegalActionError(Refusal("not-your-turn", words))
                check_own_resignation(ledger, end)
            self._given_up = None
        else:
            index = next(filter(ledger.was_played, reversed(range(len(ledger.actions)))), None)
            if index is None:
                raise IllegalActionError(NOTHING_TO_UNDO)
            if seat is not ...:
                index = next((n for n in ledger.sealings() if ledger.mover(n) == seat), index)
                mover = ledger.mover(index)
                if (who := self._asker(seat)) != mover:
                    words = Message(
                        "not-your-move",
                        "it is {other:seat} that made the last move, not {seat}",
                        other=mover,
                        seat=who,
                    )
                    raise IllegalActionError(Refusal("not-your-turn", words))
                if index not in ledger.sealings():
                    check_nothing_seen(ledger, index, mover)
            ledger.take_back(index)
        self._revision += 1

    @_naming_refusals
    def resign(self, seat: int, *, reason: str = "resigned", revision: int | None = None) -> None:
        """End the game for a seat and its team. The best placed of the other teams wins.

        It need not be that seat's turn. With no other team, nobody wins. A resignation is in the
        log and the record, and :meth:`undo` takes it back. It leaves :attr:`state` as it is.

        :param seat: who gives up.
        :param reason: the outcome's ``reason``, such as ``"timeout"`` from an app's clock.
        :param revision: the :attr:`revision` that the asker last saw, as for :meth:`play`.
        :raises IllegalActionError: if the game is over, there is no such seat, the seat is out,
            or the revision is not the game's.
        :raises OptionError: if ``reason`` is not text of 1 to 1,000 characters.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo")
        >>> game.resign(0)
        >>> print(game.outcome)
        Seat 1 wins (Seat 0 resigned). Scores: 0, 0.
        """
        if not isinstance(reason, str) or not reason.strip() or len(reason) > _LONGEST_TEXT:
            raise OptionError(
                f"a reason is text of 1 to {_LONGEST_TEXT:,} characters, not {quoted(reason)}"
            )
        if self.is_over:
            raise IllegalActionError(GAME_OVER)
        resignation = Resigned(self._seat_that_asks(seat), reason)
        if resignation.seat in self.state.seats_out and one_round(self._rules)[1] == 1:
            words = Message("seat-out", "{seat} is out of the game already", seat=resignation.seat)
            raise IllegalActionError(Refusal("seat-out", words))
        self._check_revision(revision, sealing=True)
        self._given_up = resignation
        self._revision += 1

    def at(self, n: int) -> Game[S_co, V_co]:
        """Return a new game as this one stood after ``history[:n]``.

        Unless chance is manual, that includes the recorded chance that follows. After the whole
        history, it includes a resignation.

        :param n: the number of actions, chance included.
        :raises OptionError: if ``n`` is negative or past the end.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7)
        >>> game.play("e4 02-14-35")
        >>> game.at(0)
        <Game of indigo: 2 actions, seat 0 to move>
        """
        length = len(self._ledger.actions)
        n = check_int("the number of actions", n, 0, length)
        while n < length and not self._ledger.was_played(n):
            n += 1
        game = self.__copy__()
        game._ledger.cut(n)
        game._ledger.date(count(1))
        game._given_up = self._given_up if n == length else None
        game._revision = len(game._ledger.plays()) + (game._given_up is not None)
        return game

    def view(self, seat: int | None) -> V_co:
        """Return what a seat may know.

        :param seat: who is looking, or ``None`` for a spectator.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_game
        >>> new_game("indigo", seed=7).view(0).hands
        ((PathTile.parse('02-14-35'),), None)
        """
        state = self.state
        if (end := self._given_up) is not None:
            state = self._rules._referee.resigned(state, end.seat, end.reason)
        return self._named(self._rules.view(state, seat))

    def log(self, seat: int | None, *, since: int | None = None) -> tuple[Event, ...]:
        """Return the events so far, as a seat saw them.

        :param seat: who is looking, or ``None`` for a spectator.
        :param since: give only what happened after this :attr:`revision`. The deal came before
            revision 0. A move that has been taken back is not there, and nor is the undo.
        :raises OptionError: if there is no such seat, or ``since`` is negative.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", seed=7, names=["Ada", "Zoé"])
        >>> game.play("c5 02-14-35")
        >>> print(*game.log(1, since=0))
        Ada lays 02-14-35 on c5. Ada draws a tile.
        """
        if seat is not None:
            seat = checked_seat(seat, self._rules.players)
        events = referee_events(self, -1 if since is None else check_int("since", since, 0))
        seen = (event for event in (each.seen_by(seat) for each in events) if event is not None)
        if self._has_own_names:
            return tuple(with_names(event, self._names.__getitem__) for event in seen)
        return tuple(seen)

    def reader(
        self, language: str | Iterable[str] = "en", *, seat: int | None = None, brief: bool = False
    ) -> Reader:
        """Return a :class:`Reader` with the players' names, and the catalogues of these rules.

        :param language: a tag such as ``"fr"``, or several in order of preference. If no catalogue
            has any of them, it is English.
        :param seat: the reader's own, to be called "you".
        :param brief: leave out notation, as beside a picture.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", names=["Ada", "Zoé"])
        >>> game.resign(0)
        >>> game.reader("fr").say(game.log(None)[-1])
        'Ada abandonne.'
        """
        seat = None if seat is None else checked_seat(seat, self._rules.players)
        parts = translated_parts(self._rules)
        return Reader(language, names=self._names, rules=parts, seat=seat, brief=brief)

    def text(
        self,
        seat: int | None = None,
        *,
        compact: bool = False,
        language: str | Iterable[str] = "en",
    ) -> str:
        """Return a seat's view, drawn for a terminal.

        :param seat: who is looking, or ``None`` for a spectator.
        :param compact: use the game's picture for a small window, if it has one.
        :param language: that of its words, as for :meth:`reader`.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_game
        >>> new_game("indigo", names=["Ada", "Zoé"]).text(0).splitlines()[-1]
        'Ada to move.'
        """
        return view_text(self.view(seat), self.reader(language), compact=compact)

    def svg(self, seat: int | None = None, *, language: str | Iterable[str] = "en") -> SvgText:
        """Return a seat's view, drawn as SVG. It is a ``str``, which a notebook shows as a picture.

        :param seat: who is looking, or ``None`` for a spectator.
        :param language: that of its words, as for :meth:`reader`.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_game
        >>> 'data-place="e4"' in new_game("indigo").svg(0)
        True
        """
        return draw_view(self.view(seat), names=self.reader(language))

    @_naming_refusals
    def turn(self, rng: Random | None = None, *, seat: int | None = None) -> Turn:
        """Return what a bot needs to choose for the seat to move.

        :param rng: the bot's randomness. Pass a seeded one to get the same move each time.
        :param seat: which of the :attr:`waiting` seats, if not the first.
        :raises IllegalActionError: if the game is over, or waits for chance or for other seats.

        >>> from boardgames_core import new_bot, new_game
        >>> game = new_game("zauberlehrling")
        >>> print(new_bot("greedy")(game.turn()))
        roll
        """
        if self.is_over:
            raise IllegalActionError(GAME_OVER)
        if self._ledger.manual and self.chance is not None:
            words = Message("chance-step", "chance acts next, not a player")
            raise IllegalActionError(Refusal("chance-step", words))
        seat = self.to_move if seat is None else self._seat_that_asks(seat)
        state = self._rules.asking(self.state, seat)
        return Turn(
            rules=cast("Ruleset[State, View]", self._rules),
            seat=seat,
            view=self._named(self._rules.view(state, seat)),
            legal_actions=tuple(self._rules.legal_actions(state)),
            rng=Random() if rng is None else rng,
        )

    def _named(self, view: V) -> V:
        return view_with_names(view, self._names.__getitem__) if self._has_own_names else view

    def _admitted(self, action: Action | str, seat: object, revision: object) -> Action:
        """Check who plays and when. That comes first, so that no refusal hints at a hand."""
        if self._given_up is not None or (seat is not ... and self.is_over):
            raise IllegalActionError(GAME_OVER)
        chooser = None
        if seat is not ...:
            chooser = None if seat is None else self._seat_that_asks(seat)
            if chooser not in self.waiting:
                raise IllegalActionError(not_their_turn(self.waiting, chooser))
        self._check_revision(revision, sealing=seat is not ...)
        return action_meant(self._rules, self.state, action, chooser)

    def _seat_that_asks(self, seat: object) -> int:
        try:
            return checked_seat(seat, self._rules.players)
        except OptionError:
            words = Message(
                "no-such-seat",
                "a seat must be a whole number from 0 to {last}, not {given}",
                last=self._rules.players - 1,
                given=quoted(seat),
            )
            raise IllegalActionError(Refusal("no-such-seat", words)) from None

    def _asker(self, seat: object) -> int | Message:
        return asker(None if seat is None else self._seat_that_asks(seat))

    def _check_revision(self, revision: object, *, sealing: bool) -> None:
        """Refuse an old revision. For a seat, choices that are still sealed do not count."""
        if revision is None:
            return
        oldest = self._revision
        for index in self._ledger.sealings() if sealing else ():
            oldest -= self._ledger.revisions[index] == oldest
        if isinstance(revision, bool) or revision not in range(oldest, self._revision + 1):
            message: str = Message(
                "stale-revision",
                "this is for revision {given}, and the game is at {revision}",
                given=quoted(revision),
                revision=self._revision,
            )
            if isinstance(revision, str):  # a programmer's slip
                message += "; give a revision as a number, not as text"
            raise IllegalActionError(Refusal("stale-revision", message))

    def __copy__(self) -> Self:
        game = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(game, name, value.copy() if isinstance(value, list) else value)
        game._ledger, game.meta = self._ledger.copy(), copy.deepcopy(self.meta)
        return game

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (self._rules, transcript(self))

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game of {self._rules.name}: {len(self._ledger.actions)} actions, {stage}>"

    def _repr_svg_(self) -> str:
        return self.svg(None)


def languages_of(rules: Ruleset[Any, Any]) -> list[str]:
    """Return the languages that any catalogue of a game has."""
    return languages_in(folders_of(translated_parts(rules)))


def translated_parts(rules: Ruleset[Any, Any]) -> tuple[object, ...]:
    """Return what may bring catalogues. As in play, a later house rule has the last word."""
    return *reversed(rules.house_rules), one_round(rules)[0]


def checked_ruleset(rules: Ruleset[S_co, V_co]) -> Ruleset[S_co, V_co]:
    """Refuse a name or a class where a ruleset is meant."""
    if not isinstance(rules, Ruleset):
        raise OptionError(
            f"{quoted(rules)} is not a ruleset; call the game's class, or use new_ruleset(name)"
        )
    return rules


def capped_game(rules: Ruleset[S_co, V_co], seed: object, max_actions: int) -> Game[S_co, V_co]:
    """Start a game in which chance stops, and is left waiting, at so many actions."""
    game: Game[S_co, V_co] = object.__new__(Game)
    game._begin(rules, seed, None, False)
    game._ledger.cap = max_actions
    game._ledger.run_chance(0)
    return game


def check_revision(game: Game[State, View], revision: int) -> None:
    """Refuse a revision that is too old for a seat's request, as :meth:`Game.play` does."""
    game._check_revision(revision, sealing=True)


def referee_events(game: Game[State, View], since: int = -1) -> list[Event]:
    """Return a game's events after a revision, with nothing hidden."""
    end = game._given_up if game._revision > since else None
    return [*game._ledger.events(since), *([end] if end else ())]


def transcript(game: Game[State, View]) -> Transcript:
    """Return what is needed to build a game again."""
    ledger = game._ledger
    revisions = [ledger.revisions[index] for index in ledger.plays()]
    last = game._revision - (game._given_up is not None)
    return Transcript(
        seed=ledger.seed,
        names=game._names,
        manual_chance=ledger.manual,
        actions=ledger.actions,
        revision=game._revision,
        revisions=None if revisions == list(ending_at(last, len(revisions))) else revisions,
        resignation=game._given_up,
        meta=game.meta,
        cap=ledger.cap,
    )


def replayed(rules: Ruleset[S_co, V_co], given: Transcript) -> Game[S_co, V_co]:
    """Build a game from its history. Recorded chance stands, and the seed decides what follows.

    An :class:`IllegalActionError` has the number and the text of the action in its message.
    """
    game: Game[S_co, V_co] = object.__new__(Game)
    game._begin(rules, given.seed, given.names, given.manual_chance)
    ledger = game._ledger
    for number, action in enumerate(given.actions, 1):
        try:
            ledger.push(game._admitted(action, ..., None), 0)
        except IllegalActionError as error:
            message = f"action {number}, {quoted(action)}, is illegal: {error}"
            raise IllegalActionError(Refusal(error.refusal.code, message)) from None
    ledger.cap = given.cap
    ledger.run_chance(0)
    if given.resignation is not None:
        try:
            game.resign(given.resignation.seat, reason=given.resignation.reason)
        except IllegalActionError as error:
            raise OptionError(f"the resignation is impossible: {error}") from None
    plays, resigned = len(ledger.plays()), given.resignation is not None
    game._revision = plays + resigned if given.revision is None else given.revision
    ledger.date(iter(checked_revisions(given.revisions, game._revision - resigned, plays)))
    game.meta = given.meta
    return game


def _checked_names(names: object, players: int) -> tuple[str, ...]:
    if names is None:
        return tuple(map(seat_name, range(players)))
    if isinstance(names, str | Mapping | Set) or not isinstance(names, Iterable):
        raise OptionError(f"names is a list with one name for each seat, not {quoted(names)}")
    found = tuple(names)
    if len(found) != players:
        raise OptionError(f"{players} players need {players} names, not {len(found)}")
    for name in found:
        if not isinstance(name, str) or len(name) > _LONGEST_TEXT:
            complaint = f"names are text of up to {_LONGEST_TEXT:,} characters, not {quoted(name)}"
            words = Message("name.long", "A name has at most {most} letters.", most=_LONGEST_TEXT)
            raise OptionError(for_players(complaint, words))
    return found
