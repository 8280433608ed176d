"""The page's requests and their answers, the same over HTTP and in a notebook."""

from __future__ import annotations

import contextlib
import copy
import math
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus
from random import Random
from typing import cast

import attrs

from ..bots import hints
from ..engine import Draft, Game, Json, Message, Reader, dumps
from ..engine._door import GAME_OVER, check_revision, refused_svg
from ..errors import (
    BoardGameError,
    IllegalActionError,
    Refusal,
    UnknownNameError,
)
from ._asking import question, seats_out, without_sealed
from ._bodies import Body, RequestError, bad, forbidden, needed, optional, parsed, short, texts
from ._catalogue import Catalogue
from ._drafts import check_can_hint, with_words
from ._faults import FieldError
from ._guesses import preview
from ._hosting import Hosting
from ._languages import MOST_LANGUAGES, page_texts, reader_of
from ._looks import is_upright, look_in
from ._offers import described, next_field, on_offer, refusal_at, refusal_in, refused_turning
from ._receipts import Answer, Receipts
from ._room import NotSavedError, Room, in_words, log
from ._scene import scene
from ._seats import STAND_IN, AnyGame, Guest
from ._undo import Undo

_SILENCE_SECONDS = 8.0  # several times the longest pause between a page's requests
_LONGEST_TICKET = 64


class Desk:
    """Answers requests. Slow work is done on a copy of the game, so that others need not wait.

    :param links: gives the secret of a guest's link, or is ``None`` where there are no links.
    :param language: that of every page, or ``None`` for the languages that each request names.
    """

    def __init__(
        self,
        room: Room,
        using: Iterable[type],
        links: Callable[[Guest], str] | None,
        language: str | None = None,
    ) -> None:
        self._room, self._language = room, language
        self._reader({})  # a language that is no text is refused now
        self._catalogue = Catalogue(room.sitting, using)
        # Each link's last scene, so that a crowd of onlookers costs as much as one.
        self._drawn: dict[Guest, tuple[object, Json]] = {}
        self._advising = threading.Lock()
        self._receipts = Receipts()
        self._heard: dict[int, float] = {}  # when each seat's own link last asked for the scene
        # Tells this table from an earlier one with the same links, whose pages may still be open.
        self._run = secrets.token_hex(8)
        hosting = Hosting(room, self._catalogue, links, self._languages_of)
        self._for_the_host = {"again", *hosting.verbs}
        self._verbs: dict[str, Callable[[Guest, Body], Json]] = {
            "scene": self._scene,
            "play": self._play,
            "draft": self._draft,
            "unseal": self._unseal,
            "undo": self._undo,
            "agree": self._agree,
            "decline": self._decline,
            "withdraw": self._withdraw,
            "resign": self._resign,
            "leave": self._leave,
            "receipt": self._receipt,
            "preview": self._preview,
            "why": self._why,
            "hint": self._hint,
            "record": self._record,
            "again": self._again,
            **hosting.verbs,
        }

    def answer(self, guest: Guest, verb: str, body: str | bytes) -> Answer:
        """Carry out a request, whose body is a JSON object or empty."""
        try:
            data = parsed(body)
            reader = self._reader(data)
        except RequestError as error:
            return error.answer
        status, answer = self._admit(guest, verb, data)
        return status, _with_refusal_worded(answer, reader)

    def languages(self, wanted: list[str]) -> list[str]:
        """Return the languages to answer in, best first."""
        return wanted[:MOST_LANGUAGES] if self._language is None else [self._language]

    def _languages_of(self, body: Body) -> list[str]:
        return self.languages(texts(body, "languages"))

    def _reader(self, body: Body, you: int | None = None) -> Reader:
        languages, sitting = self._languages_of(body), self._room.sitting
        return reader_of(languages, sitting.game, sitting.players, you)

    def _admit(self, guest: Guest, verb: str, data: Body) -> Answer:
        try:
            if verb not in self._verbs:
                unknown = UnknownNameError.among("request", verb, self._verbs)
                raise RequestError(HTTPStatus.NOT_FOUND, "not-found", str(unknown))
            if verb in self._for_the_host and not guest.host:
                raise forbidden(Message("table.host-only", "only the host's link can do this"))
            ticket = short(data, "ticket", _LONGEST_TICKET)
        except RequestError as error:
            return error.answer
        if ticket is None:
            return self._carry_out(guest, verb, data)
        return self._receipts.once(guest, ticket, lambda: self._carry_out(guest, verb, data))

    def _carry_out(self, guest: Guest, verb: str, body: Body) -> Answer:
        try:
            if verb != "scene" and self._is_from_another_run(body):
                message: str = Message(
                    "table.restarted",
                    "The table has been started again. Look at the game before you go on.",
                )
                raise RequestError(HTTPStatus.CONFLICT, "restarted", message)
            answer = self._verbs[verb](guest, body)
            with self._room.lock:
                self._room.wake_bots()
            return HTTPStatus.OK, answer
        except RequestError as error:
            return error.answer
        except IllegalActionError as error:
            return RequestError(HTTPStatus.CONFLICT, error.code, error.refusal.message).answer
        except FieldError as error:
            return bad(error.message, field=error.field).answer
        except NotSavedError as error:
            return RequestError(HTTPStatus.INSUFFICIENT_STORAGE, "not-saved", error.message).answer
        except Exception as error:
            if verb in self._for_the_host and isinstance(error, BoardGameError):
                return bad(str(error)).answer
            log.exception("The request %r failed", verb)
            # A rule's own error can quote the state.
            failed = Message("table.failed", "the game failed; the host can see why")
            message = in_words(error) if guest.host else failed
            return RequestError(HTTPStatus.INTERNAL_SERVER_ERROR, "failed", message).answer

    def _is_from_another_run(self, body: Body) -> bool:
        return body.get("run") not in (None, self._run)

    # Looking.

    def _scene(self, guest: Guest, body: Body) -> Json:
        room, seen = self._room, optional(body, "seen", str)
        with room.lock:
            joins = body.get("join") is True or self._is_from_another_run(body)
            is_this_game = not joins and optional(body, "game", int) in (None, room.sitting.number)
            reader = self._reader(body)
            look = look_in(body, reader.language, is_this_game=is_this_game)
            if guest.host:
                room.hurry(body.get("hurries") is True)
            if guest.seat is not None:
                self._heard[guest.seat] = time.monotonic()
                if joins and guest.seat not in room.sitting.away:
                    room.reseat(attrs.evolve(room.sitting, away=room.sitting.away | {guest.seat}))
            silent = self._silent()
            stamp = ".".join(map(str, (room.stamp, *silent)))
            if seen == stamp and not joins:
                return {"stamp": stamp}
            if guest not in self._drawn or self._drawn[guest][0] != (stamp, look):
                self._drawn[guest] = (stamp, look), scene(room.sitting, guest, look, silent)
            news: dict[str, Json] = {"stamp": stamp, "scene": self._drawn[guest][1]}
            if reader.language != (optional(body, "worded_in", str) or "en"):
                news["words"] = {"language": reader.language, "texts": {**page_texts(reader)}}
            return {**news, "run": self._run} if joins else news

    def _silent(self) -> list[int]:
        """Return the seats on their own devices whose pages have stopped asking, or never did."""
        lately, away = time.monotonic() - _SILENCE_SECONDS, self._room.sitting.away
        return [seat for seat in sorted(away) if self._heard.get(seat, -math.inf) < lately]

    def _receipt(self, guest: Guest, body: Body) -> Json:
        if (ticket := short(body, "of", _LONGEST_TICKET)) is None:
            raise bad('"of" must be the ticket of a request, and is missing')
        return {"answer": self._receipts.answer_to(guest, ticket)}

    def _preview(self, guest: Guest, body: Body) -> Json:
        text, (game, seat) = needed(body, "action", str), self._own_turn(guest, body)
        view, reader, upright = game.view(seat), self._reader(body, seat), is_upright(body)
        if (refusal := game.why_not(text, seat=seat)) is not None:
            if body.get("refused") is True and (tile := refused_turning(game, seat, text, reader)):
                return {"svg": refused_svg(view, tile, reader, upright=upright), "words": None}
            raise IllegalActionError(refusal)
        if game.chance is not None or question(game).at_once:
            return {"svg": None, "words": None}
        action = game.rules.parse_action(text)
        return preview(view, action, reader, upright=upright)

    def _draft(self, guest: Guest, body: Body) -> Json:
        game, seat = self._own_turn(guest, body)
        return next_field(game, seat, _begun(game, seat, body)[-1], self._reader(body, seat))

    def _why(self, guest: Guest, body: Body) -> Json:
        place, chosen = needed(body, "place", str), texts(body, "chosen")
        game, seat = self._own_turn(guest, body)
        begun = _begun(game, seat, body) if "draft" in body else []
        reader = self._reader(body, seat)
        reason = refusal_in(game, seat, place, begun, reader)
        return {"reason": reader.say(reason or refusal_at(game, seat, place, chosen))}

    def _hint(self, guest: Guest, body: Body) -> Json:
        game, seat = self._own_turn(guest, body)
        with self._advising:
            check_can_hint(game, seat)
            best, *_ = hints(game.turn(Random(0), seat=seat), bot="search")
        return described(game.view(seat), [best.action], self._reader(body, seat))[0]

    def _record(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            game = self._room.sitting.game
            if not guest.host and not game.is_over:
                raise forbidden(
                    Message(
                        "table.secret-record",
                        "a record holds every secret, so only the host can save it now",
                    )
                )
            # Whoever is at the host's page may have yet to choose.
            is_cut = bool(question(game).chosen)
            text = dumps(without_sealed(game) if is_cut else game)
            return {"name": f"{game.rules.name}.json", "text": text, "is_cut": is_cut}

    # Playing.

    def _play(self, guest: Guest, body: Body) -> Json:
        text = needed(body, "action", str)
        with self._room.lock:
            self._room.play(self._asked(guest, body), text)
        return {}

    def _resign(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            seat = self._giving_up(guest, body)
            self._room.change_game(lambda game: game.resign(seat))
        return {}

    def _leave(self, guest: Guest, body: Body) -> Json:
        """Hand one's seat to a bot, so that the others can play on."""
        [bot] = self._catalogue.players([STAND_IN], 1)
        with self._room.lock:
            seat = self._giving_up(guest, body)
            if self._room.sitting.game.is_over:
                raise IllegalActionError(GAME_OVER)
            self._room.seat(seat, bot, away=seat in self._room.sitting.away)
        return {}

    def _again(self, guest: Guest, body: Body) -> Json:
        """Deal the same game afresh, for the same players."""
        with self._room.lock:
            last = self._current(guest, body)
            if not last.is_over:
                raise _refused(Message("not-over", "the game is not over yet"))
            game = Game(last.rules, names=last.names, manual_chance=last.manual_chance)
            self._room.start(game, self._room.sitting.players)
        return {}

    def _giving_up(self, guest: Guest, body: Body) -> int:
        """Return the seat that a guest gives up, which does not depend on the moves since."""
        return self._own_seat(guest, {**body, "revision": self._room.sitting.game.revision})

    def _own_seat(self, guest: Guest, body: Body, *, sealing: bool = False) -> int:
        seat = needed(body, "seat", int)
        self._current(guest, body, sealing=sealing)
        if seat not in self._room.sitting.seats_of(guest):
            raise forbidden(Message("table.not-own", "this link does not play seat {n}", n=seat))
        return seat

    def _current(self, guest: Guest, body: Body, *, sealing: bool = False) -> AnyGame:
        """Return the game, if a player asks and has seen it as it stands.

        :param sealing: they need not have seen the choices that are still sealed.
        """
        sitting, revision = self._room.sitting, needed(body, "revision", int)
        if not guest.host and not sitting.seats_of(guest):
            raise forbidden(Message("table.looking-on", "this link is for looking on"))
        if optional(body, "game", int) in (None, sitting.number):
            with contextlib.suppress(IllegalActionError):
                check_revision(sitting.game, revision)
                if sealing or revision == sitting.game.revision:
                    return sitting.game
        raise _refused(Message("stale-revision", "the game has moved on since then"))

    def _own_turn(self, guest: Guest, body: Body) -> tuple[AnyGame, int]:
        """Return a copy of the game, with the seat for which the guest acts."""
        with self._room.lock:
            seat = self._asked(guest, body)
            return copy.copy(self._room.sitting.game), seat

    def _asked(self, guest: Guest, body: Body) -> int:
        """Return the seat for which a guest acts now. No refusal here hints at a hand."""
        named = optional(body, "seat", int)
        # With no seat named, a choice that is sent twice would count for the next at that page.
        game = self._current(guest, body, sealing=named is not None)
        if game.is_over:
            raise IllegalActionError(GAME_OVER)
        if game.chance is not None:
            # What can be drawn tells what the others hold.
            if not guest.host:
                raise _refused(Message("chance-step", "the host enters this result"))
            return game.to_move
        for seat in game.waiting:
            if seat in self._room.sitting.seats_of(guest) and named in (None, seat):
                return seat
        raise _refused(Message("not-your-turn", "it is {seats:seat}'s turn", seats=game.waiting))

    # Taking back.

    def _unseal(self, guest: Guest, body: Body) -> Json:
        """Take back a choice that nobody has seen, which needs no one's leave."""
        with self._room.lock:
            seat = self._own_seat(guest, body, sealing=True)
            if seat not in question(self._room.sitting.game).chosen:
                raise _refused(Message("nothing-to-undo", "you have no sealed choice"))
            self._room.change_game(lambda game: game.undo(seat=seat))
        return {}

    def _undo(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            # Their replies go with the move, whether the asker has seen them or not.
            if self._room.sitting.only_bots_moved_since(needed(body, "revision", int)):
                body = {**body, "revision": self._room.sitting.game.revision}
            self._current(guest, body)
            if isinstance(undo := self._room.sitting.undo_for(guest), Refusal):
                raise IllegalActionError(undo)
            if self._room.sitting.open_undo is None:
                self._room.ask(undo)
        return {}

    def _agree(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            seat, undo = self._own_seat(guest, body), self._open_undo()
            others = tuple(each for each in undo.waiting if each != seat)
            self._room.ask(attrs.evolve(undo, waiting=others))
        return {}

    def _decline(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            seat, undo = self._own_seat(guest, body), self._open_undo()
            if seat in seats_out(self._room.sitting.game):
                raise _refused(Message("seat-out", "a seat that is out is not asked"))
            self._room.end_undo(undo.declined_by(seat))
        return {}

    def _withdraw(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            self._current(guest, body)
            undo = self._open_undo()
            if not undo.is_from(guest, self._room.sitting.seats_of(guest)):
                raise forbidden(
                    Message("undo.not-asker", "only whoever asked for an undo can withdraw it")
                )
            self._room.end_undo(undo.withdrawn)
        return {}

    def _open_undo(self) -> Undo:
        if (undo := self._room.sitting.open_undo) is None:
            raise _refused(Message("not-asked", "no undo is waiting for an answer"))
        return undo


def _refused(message: Message) -> IllegalActionError:
    return IllegalActionError(Refusal(message.key, message))


def _with_refusal_worded(answer: Json, reader: Reader) -> Json:
    """Word the refusal in an answer, or in the earlier answer that a receipt holds."""
    match answer:
        case {"error": dict(error)}:
            return {"error": {**error, "message": reader.say(cast("str", error["message"]))}}
        case {"answer": earlier}:
            return {"answer": _with_refusal_worded(earlier, reader)}
    return answer


def _begun(game: AnyGame, seat: int, body: Body) -> list[Draft]:
    """Return the move that a request names: as it opens, and after each of its fields."""
    number, fields = needed(body, "draft", int), needed(body, "fields", list)
    _, drafts = on_offer(game, seat)
    if number >= len(drafts):
        raise bad(f"there is no draft {number}")
    begun = [drafts[number]]
    for words in fields:
        begun.append(with_words(begun[-1], texts({"fields": words}, "fields")))
    return begun
