"""The host's requests: another game on the table, and who plays it."""

from __future__ import annotations

import base64
from collections.abc import Callable

from ..engine import Json
from ..errors import BoardGameError, check_int
from ._bodies import Body, bad, needed, optional, short, texts
from ._catalogue import Catalogue
from ._languages import reader_of
from ._qr import qr_code
from ._reasons import file_reason
from ._room import Room
from ._seats import STAND_IN, Guest, recalled

_LONGEST_SITE = 1000


class Hosting:
    """Answers them. Whoever calls one of its :attr:`verbs` has checked that the host asks.

    :param links: gives the secret of a guest's link, or is ``None`` where there are no links.
    :param languages_of: gives the languages in which to answer a request.
    """

    def __init__(
        self,
        room: Room,
        catalogue: Catalogue,
        links: Callable[[Guest], str] | None,
        languages_of: Callable[[Body], list[str]],
    ) -> None:
        self._room, self._catalogue = room, catalogue
        self._links, self._languages_of = links, languages_of
        self.verbs: dict[str, Callable[[Guest, Body], Json]] = {
            "form": self._form,
            "new": self._new,
            "open": self._open,
            "players": self._players,
            "seat": self._seat,
            "replace": self._replace,
            "retry": self._retry,
        }

    def _form(self, guest: Guest, body: Body) -> Json:
        return self._catalogue.form(self._room.sitting, self._languages_of(body))

    def _new(self, guest: Guest, body: Body) -> Json:
        rules, match = needed(body, "rules", dict), optional(body, "match", dict) or {}
        game = self._catalogue.new_game(rules, match, body, self._languages_of(body))
        players = self._catalogue.players(texts(body, "seats"), game.rules.players)
        away = optional(body, "away", list)
        if away is not None:
            away = [check_int("a seat", seat, 0, len(players) - 1) for seat in away]
        with self._room.lock:
            self._room.start(game, players, None if away is None else frozenset(away))
        return {}

    def _open(self, guest: Guest, body: Body) -> Json:
        try:
            record = base64.b64decode(needed(body, "file", str), validate=True)
        except ValueError:
            raise bad('"file" must be the bytes of a record, in base64') from None
        try:
            game = self._catalogue.opened(record)
        except BoardGameError as error:
            raise bad(file_reason(error)) from None
        players, in_doubt = recalled(game)
        with self._room.lock:
            self._room.start(game, players)
        return {"reseated": in_doubt}

    def _players(self, guest: Guest, body: Body) -> Json:
        sitting, site = self._room.sitting, short(body, "site", _LONGEST_SITE)
        reader = reader_of(self._languages_of(body), sitting.game, sitting.players)

        def link(whose: Guest) -> dict[str, Json]:
            path = self._links(whose) if self._links else None
            return {"link": path, "qr": qr_code(f"{site}{path}/") if site and path else None}

        seats: list[Json] = [
            {
                "name": reader(seat),
                "player": label,
                "away": seat in sitting.away,
                **link(Guest(seat=seat)),
            }
            for seat, label in enumerate(self._catalogue.labels(sitting.players))
        ]
        return {"seats": seats, "bots": [*self._catalogue.bots()], "onlookers": link(Guest())}

    def _seat(self, guest: Guest, body: Body) -> Json:
        [player] = self._catalogue.players([needed(body, "player", str)], 1)
        with self._room.lock:
            seat = check_int("seat", body.get("seat"), 0, len(self._room.sitting.players) - 1)
            self._room.seat(seat, player, away=body.get("away") is True)
        return {}

    def _replace(self, guest: Guest, body: Body) -> Json:
        """Hand the seat of someone who has gone to a bot."""
        return self._seat(guest, {**body, "player": STAND_IN, "away": True})

    def _retry(self, guest: Guest, body: Body) -> Json:
        with self._room.lock:
            self._room.reseat(self._room.sitting)
        return {}
