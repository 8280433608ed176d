"""The game in play, shared by every request and by the thread that moves the bots."""

from __future__ import annotations

import copy
import logging
import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import attrs

from ..engine import Action, Bot, Game, Message
from ..engine._door import usual_cap
from ..errors import BoardGameError, IllegalActionError, OptionError, Refusal, quoted
from ._asking import bots_move, next_bot
from ._seats import HOST, AnyGame, Guest, Players, Seats, remember, seated, usual_players
from ._undo import Undo, undo_for

Save: TypeAlias = Callable[[AnyGame], object]

log = logging.getLogger(__package__)

_MOST_NOTES = 20
_HURRIED = 1 / 3  # of the bots' pause


class NotSavedError(BoardGameError):
    """A change could not be saved, so it was not made."""

    def __init__(self, cause: object) -> None:
        self.message = Message(
            "not-saved", "nothing was changed, as saving failed: {cause}", cause=cause
        )
        super().__init__(self.message)


@attrs.frozen(kw_only=True)
class Sitting:
    """A game and its players. Only the game changes: for the rest, the room takes a new one."""

    game: AnyGame
    players: Players
    number: int = 1
    """Counts the games at this table, since each starts its revisions afresh."""
    away: frozenset[int] = frozenset()
    """The seats that play through their own links, and not on the host's device."""
    carried_over: frozenset[int] = frozenset()
    """Those of them that did so in the last game, and have yet to move in this one."""
    owner: int | None = attrs.field()
    """The seat that has had the host's device to itself all along, and so needs no curtain."""
    asked: Undo | None = None
    """The last undo that was asked for, which may have lapsed."""
    notes: tuple[tuple[int, str], ...] = ()
    """The table's own last lines for the log, each with the revision that it follows."""
    began: int = attrs.field()
    """The game's revision when it came to the table, or after its last undo."""
    moved_from: Mapping[int, int] = attrs.field(factory=dict)
    """The revision from which each person made their last move, unless an undo has come since."""
    bots_run: range = range(0)
    """The revisions from before the bots' last unbroken run of moves to its end."""
    trouble: str | None = None
    """Why the bots have stopped. It can quote a secret."""

    @owner.default
    def _only_person(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    @began.default
    def _revision(self) -> int:
        return self.game.revision

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot plays."""
        return tuple(seat for seat, bot in enumerate(self.players) if bot is None)

    def seats_of(self, guest: Guest) -> tuple[int, ...]:
        """Return the seats that a guest's page plays. A link to a bot's seat only looks on."""
        if guest.host:
            return tuple(seat for seat in self.people if seat not in self.away)
        return tuple(seat for seat in self.people if seat == guest.seat)

    @property
    def open_undo(self) -> Undo | None:
        """The undo that waits for answers."""
        return self.asked if self.asked and self.asked.revision == self.game.revision else None

    def only_bots_moved_since(self, revision: int) -> bool:
        """Say whether all that has happened since a revision is moves of bots."""
        return revision in self.bots_run and self.game.revision in self.bots_run

    def news_since(self, own: Sequence[int], seat: int | None) -> int | None:
        """Return the revision from which on the log is news at a page with the seats ``own``.

        :param seat: the one of them that has the device, if any has.
        """
        seats = own if seat is None else [seat]
        since = max((self.moved_from.get(each, self.began) for each in seats), default=None)
        return None if since == self.game.revision else since

    def noting(self, words: str) -> Sitting:
        """Return this sitting with a line for everyone's log."""
        return attrs.evolve(self, notes=(*self.notes, (self.game.revision, words))[-_MOST_NOTES:])

    def undo_for(self, guest: Guest) -> Undo | Refusal:
        """Return what the guest may ask to have taken back."""
        return undo_for(self.game, self.people, guest, self.seats_of(guest))


class Room:
    """Holds the sitting. Whoever reads or changes it holds :attr:`lock`; a thinking bot doesn't."""

    def __init__(self, game: AnyGame, seats: Seats | None, pace: float, save: Save | None) -> None:
        if not isinstance(game, Game):
            raise OptionError(f"a table needs a Game, such as new_game(name), not {quoted(game)}")
        if not isinstance(pace, int | float) or not 0 <= pace < math.inf:
            raise OptionError(f"pace is a number of seconds, 0 or more, not {quoted(pace)}")
        if save is not None and not callable(save):
            raise OptionError(f"save is a function that takes the game, not {quoted(save)}")
        self.lock = threading.Condition(threading.RLock())
        players = usual_players(game) if seats is None else seated(seats, game.rules.players)
        remember(game, players)
        self.sitting = Sitting(game=game, players=players)
        self.on_change: Callable[[], object] = lambda: None
        self._pace, self._save = pace, save
        self._changes = 0
        self._bots_awake = self._closed = self._is_hurried = False

    @property
    def stamp(self) -> str:
        """Text that differs after any change, one made directly to the game included."""
        return f"{self._changes}.{self.sitting.game.revision}"

    def change_game(self, change: Callable[[AnyGame], object]) -> None:
        """Make a change whole and saved, or not at all."""
        self._check_open()
        if self._save is not None:
            trial = copy.copy(self.sitting.game)
            change(trial)
            self._keep(trial)
        change(self.sitting.game)  # the caller's own object goes on being the game
        self.reseat(self.sitting)

    def start(self, game: AnyGame, players: Players, away: frozenset[int] | None = None) -> None:
        """Put another game on the table.

        :param away: the seats that play through their own links. By default, those that did.
        """
        self._check_open()
        remember(game, players)
        self._keep(game)
        last = self.sitting
        away = last.away if away is None else away
        sitting = Sitting(
            game=game,
            players=players,
            number=last.number + 1,
            away=away,
            carried_over=away & last.away,
        )
        if game.revision and sitting.owner != last.owner:  # the file may be someone else's
            sitting = attrs.evolve(sitting, owner=None)
        self.reseat(sitting)

    def seat(self, seat: int, player: Bot | None, *, away: bool) -> None:
        """Hand a seat to a bot or a person, who plays on the host's device unless ``away``."""
        sitting = self.sitting
        players = (*sitting.players[:seat], player, *sitting.players[seat + 1 :])
        if players != sitting.players:
            self.change_game(lambda game: remember(game, players))
            sitting = attrs.evolve(sitting, asked=None)  # other people would have to agree
        elsewhere = sitting.away | {seat} if away else sitting.away - {seat}
        before, carried_over = self.sitting, sitting.carried_over - {seat}
        sitting = attrs.evolve(sitting, players=players, away=elsewhere, carried_over=carried_over)
        words = _change_of_seat(before, sitting, seat)
        self.reseat(sitting if words is None else sitting.noting(words))

    def play(self, seat: int, action: str) -> None:
        """Make a person's move."""
        moved_from = {**self.sitting.moved_from, seat: self.sitting.game.revision}
        self.change_game(lambda game: game.play(action, seat=seat))
        carried_over = self.sitting.carried_over - {seat}
        self.sitting = attrs.evolve(self.sitting, moved_from=moved_from, carried_over=carried_over)

    def ask(self, undo: Undo) -> None:
        """Put an undo to the people that it waits for, or carry it out if there are none."""
        if undo.waiting:
            self.reseat(attrs.evolve(self.sitting, asked=undo))
        else:
            self.change_game(undo.carry_out)
            self.sitting = attrs.evolve(
                self.sitting, began=self.sitting.game.revision, moved_from={}
            )
            self.end_undo(undo.done)

    def end_undo(self, words: str) -> None:
        """Tell everyone what became of the undo that was asked for."""
        self.reseat(attrs.evolve(self.sitting.noting(words), asked=None))

    def reseat(self, sitting: Sitting, trouble: str | None = None) -> None:
        """Take a changed sitting. Bots that had stopped try again."""
        owner = sitting.owner if sitting.seats_of(HOST) == (sitting.owner,) else None
        self.sitting = attrs.evolve(sitting, owner=owner, trouble=trouble)
        self._changes += 1
        self.lock.notify_all()
        self.on_change()

    def wake_bots(self) -> None:
        """Start the bots' thread, if one is to move. It ends when none is."""
        if not self._bots_awake and self._next_bot() is not None:
            threading.Thread(target=self._move_bots, name="table bots", daemon=True).start()
            self._bots_awake = True

    def hurry(self, is_wanted: bool) -> None:
        """Shorten the bots' pause or not. It stays whole while anyone plays on another device."""
        if is_wanted != self._is_hurried:
            self._is_hurried = is_wanted
            self.lock.notify_all()

    def close(self) -> None:
        """Stop the bots, and refuse any further change to the game."""
        with self.lock:
            self._closed = True
            self.lock.notify_all()

    def _check_open(self) -> None:
        if self._closed:
            raise IllegalActionError(Refusal("closed", Message("closed", "the table has closed")))

    def _keep(self, game: AnyGame) -> None:
        if self._save is not None:
            try:
                self._save(game)
            except OSError as error:
                raise NotSavedError(error.strerror or str(error)) from error

    def _next_bot(self) -> int | None:
        # A move would make the request for an undo lapse before anyone could answer it.
        if self._closed or self.sitting.trouble is not None or self.sitting.open_undo:
            return None
        return next_bot(self.sitting.game, self.sitting.players)

    def _move_bots(self) -> None:
        moves = 0
        while True:
            with self.lock:
                if (seat := self._next_bot()) is None:
                    self._bots_awake = False
                    return
                stamp, game = self.stamp, copy.copy(self.sitting.game)
                bot = self.sitting.players[seat]
            assert bot is not None
            began, moves = time.monotonic(), moves + 1
            try:
                if moves > usual_cap(game.rules):
                    raise OptionError(f"the bots have made {moves - 1:,} moves with no end")
                action = bots_move(game, bot, seat)
                with self.lock:
                    while self._stands(stamp) and (left := self._pause_left(began)) > 0:
                        self.lock.wait(left)
                    if self._stands(stamp):
                        self._play_for_bot(seat, action)
            except Exception as error:
                log.exception("The bot of seat %d could not move", seat)
                with self.lock:
                    if self._stands(stamp):
                        self.reseat(self.sitting, trouble=in_words(error))

    def _pause_left(self, began: float) -> float:
        share = _HURRIED if self._is_hurried and not self.sitting.away else 1
        return began + self._pace * share - time.monotonic()

    def _play_for_bot(self, seat: int, action: Action | str) -> None:
        run, before = self.sitting.bots_run, self.sitting.game.revision
        self.change_game(lambda game: game.play(action, seat=seat))
        run = range(run.start if before in run else before, self.sitting.game.revision + 1)
        self.sitting = attrs.evolve(self.sitting, bots_run=run)

    def _stands(self, stamp: str) -> bool:
        return not self._closed and self.stamp == stamp


def _change_of_seat(before: Sitting, after: Sitting, seat: int) -> str | None:
    """Say how a seat has changed hands, if it has."""
    was_person = seat in before.people
    if seat not in after.people:
        taken = Message("seat.to-bot", "A bot now plays for {seat}.", seat=seat)
        return taken if was_person else None
    if was_person and (seat in before.away) == (seat in after.away):
        return None
    if seat in after.away:
        return Message("seat.away", "{seat} now plays on their own device.", seat=seat)
    return Message("seat.here", "{seat} now plays on the host's device.", seat=seat)


def in_words(error: Exception) -> str:
    """Say what went wrong, with the kind of an error that is not the library's own."""
    if isinstance(error, NotSavedError):
        return error.message
    kind = "" if isinstance(error, BoardGameError) else f"{type(error).__name__}: "
    return "".join([kind, str(error)])  # plain text, so that no reader leaves its notation out
