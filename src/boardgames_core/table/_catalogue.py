"""What a new game can be made of: the page's form, and the game that a filled form stands for."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

import attrs

from ..bots._lookup import bot_label
from ..engine import (
    Bot,
    Game,
    HouseRule,
    Json,
    Rounds,
    Ruleset,
    installed_bots,
    installed_games,
    loads,
    round_rules,
    to_json,
)
from ..engine._door import (
    about_json,
    checked_using,
    classes_of,
    find_game,
    find_house_rule,
    fits,
    in_rounds,
    option_fields,
    option_text,
    read_option,
    read_rules,
    rule_names,
    seed_text,
    write_options,
)
from ..errors import BoardGameError, OptionError, UnknownNameError, quoted
from ._controls import described, described_fields
from ._faults import (
    Data,
    FieldError,
    built,
    check_declared,
    check_names,
    check_sides,
    in_field,
    option_stages,
    rule_entries,
    rules_stages,
)
from ._languages import reader_with
from ._room import Sitting
from ._seats import HUMAN, STAND_IN, STRENGTHS, AnyGame, Players, seated

_MATCH = {name: each for name, each in option_fields(Rounds).items() if name != "rules"}


class Catalogue:
    """The installed games, rules and bots, and those that the table was given. It loads no file."""

    def __init__(self, sitting: Sitting, using: Iterable[type]) -> None:
        self._using = (*classes_of(sitting.game.rules), *checked_using(using))
        self._own_bots: dict[str, Bot] = {}
        for bot in sitting.players:
            if bot is not None and bot not in self._own_bots.values():
                label = bot_label(bot)
                while label == HUMAN or label in self._own_bots:
                    label += "'"
                self._own_bots[label] = bot

    def form(self, sitting: Sitting, languages: Sequence[str]) -> Json:
        """Describe the choices, and those that make the game in play."""
        own = (cls.name for cls in self._using if issubclass(cls, Ruleset))
        games = []
        for name in sorted({*installed_games(), *own}):
            with contextlib.suppress(BoardGameError):  # a broken plug-in hides nothing else
                game = find_game(name, self._using)
                entry = _entry(game, game, languages)
                games.append({**entry, "house_rules": [*self._rules_of(game, languages)]})
        reader = reader_with(languages)
        form = {
            "games": games,
            "bots": self.bots(),
            "stand_in": STAND_IN,
            "rules": _filled_in(sitting.game.rules),
            "match": [described(name, *each, reader) for name, each in _MATCH.items()],
            "match_values": _match_values(sitting.game.rules),
            "names": [*sitting.game.names],
            "seats": self.labels(sitting.players),
            "away": sorted(sitting.away),
            "manual_chance": sitting.game.manual_chance,
        }
        return cast("Json", form)

    def bots(self) -> list[str]:
        """Return the bots that can take a seat, the three strengths first."""
        names = {*installed_bots(), *self._own_bots}
        return [*STRENGTHS, *sorted(names - {*STRENGTHS})]

    def labels(self, players: Players) -> list[str]:
        """Return the word that the form has for each player."""
        own = self._own_bots.items()
        return [
            HUMAN if bot is None else next((k for k, each in own if each == bot), bot_label(bot))
            for bot in players
        ]

    def players(self, labels: Iterable[str], count: int) -> Players:
        """Return the players that the form's words stand for."""
        return seated([self._own_bots.get(label, label) for label in labels], count)

    def new_game(
        self, rules: Data, match: Data, form: Mapping[str, Any], languages: Sequence[str]
    ) -> AnyGame:
        """Start the game of a filled form. Its ``rules`` have the keys of a record.

        :raises FieldError: worded by the catalogues of that game, which is not yet in play.
        """
        if not isinstance(rules.get("game"), str):
            raise OptionError(f'the rules need a "game", not {quoted(rules.get("game"))}')
        cls = find_game(rules["game"], self._using)
        ticked = [
            (find_house_rule(cls, entry.get("name"), self._using), entry.get("options", {}))
            for entry in rule_entries(rules)
        ]
        try:
            check_declared("options", cls, rules.get("options", {}))
            for rule, options in ticked:
                check_declared(f"rules.{rule.name}", rule, options)
            check_declared("match", Rounds, {"rounds": 1, **match}, given=["rules"])
            return self._started({**rules, "rules_version": cls.rules_version}, match, form)
        except FieldError as error:
            reader = reader_with(languages, [*(rule for rule, _ in reversed(ticked)), cls])
            raise FieldError(error.field, str(reader.say(error.message))) from error

    def _started(self, rules: Data, match: Data, form: Mapping[str, Any]) -> AnyGame:
        one_round = built(self._set_up, rules, rules_stages(rules))
        check_sides(one_round)
        whole = built(lambda data: _in_match(one_round, data), match, option_stages("match", match))
        with in_field("chance.seed"):
            seed = seed_text(form.get("seed"))
        manual_chance = form.get("manual_chance", False)
        with in_field(None):
            game = Game(whole, seed=seed, names=form.get("names"), manual_chance=manual_chance)
        check_names(game.names)
        return game

    def _set_up(self, data: Data) -> Ruleset[Any, Any]:
        rules = read_rules(data, self._using)
        rules.initial_state()  # some options are found wanting only here
        return rules

    def opened(self, record: bytes) -> AnyGame:
        """Replay a saved game."""
        return loads(record, using=self._using)

    def _rules_of(
        self, game: type[Ruleset[Any, Any]], languages: Sequence[str]
    ) -> Iterator[dict[str, object]]:
        own = (cls.name for cls in self._using if issubclass(cls, HouseRule) and fits(game, cls))
        for name in sorted({*rule_names(game), *own}):
            with contextlib.suppress(BoardGameError):
                rule = find_house_rule(game, name, self._using)
                yield _entry(rule, game, languages)


def _filled_in(match: Ruleset[Any, Any]) -> dict[str, object]:
    rules = round_rules(match)
    house_rules = [{"name": rule.name, "options": _values(rule)} for rule in rules.house_rules]
    return {"game": rules.name, "options": _values(rules), "house_rules": house_rules}


def _values(holder: object) -> dict[str, Json]:
    """Return options as a record has them, but dice as people write them."""
    fields = option_fields(type(holder))
    return {
        name: option_text(getattr(holder, fields[name][0].name)) or data
        for name, data in write_options(holder).items()
    }


def _match_values(rules: Ruleset[Any, Any]) -> Json:
    if not isinstance(rules, Rounds):
        return {"rounds": 1}
    return to_json({name: getattr(rules, name) for name in _MATCH})


def _in_match(rules: Ruleset[Any, Any], match: dict[str, Json]) -> Ruleset[Any, Any]:
    """Wrap a ruleset in :class:`Rounds`, unless the form asks for one plain round."""
    for name in match:
        if name not in _MATCH:
            raise UnknownNameError.among("option of a match", name, _MATCH)
    terms = {name: read_option(value, _MATCH[name][1], name) for name, value in match.items()}
    return in_rounds(rules, terms.pop("rounds", 1), **terms)


def _entry(
    cls: type[Ruleset[Any, Any] | HouseRule[Any]],
    game: type[Ruleset[Any, Any]],
    languages: Sequence[str],
) -> dict[str, object]:
    reader = reader_with(languages, [cls, game])
    about = about_json(cls, reader.language, game=game)
    players = attrs.fields_dict(cls).get("players")
    count = players.default if players and isinstance(players.default, int) else 2
    return {
        "name": cls.name,
        "label": about["title"],
        "about": about["text"],
        "fields": described_fields(cls, reader),
        "players": count,
    }
