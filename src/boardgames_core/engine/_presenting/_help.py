"""How to play: what a game and its house rules say of themselves, or else their docstrings."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

import attrs

from ...drawing import seat_colour
from ...errors import HouseRuleError, OptionError, quoted
from .._hooks._chains import Rule, call
from .._model._help import Help
from .._model._json import Json, to_json
from .._model._options import option_fields, option_text, write_options
from .._play._rounds import Rounds, one_round
from .._rules._ruleset import Ruleset
from .._steps._dealing import Deal
from .._steps._turn_step import TurnStep
from .._words._messages import Message, Names, Reader, as_message, said

_FOR_PROGRAMMERS = r"\s*(>>>|:\w[^:`]*:( |$))"


def help_json(rules: Ruleset[Any, Any], names: Names) -> dict[str, Json]:
    """Return how to play under these rules, in a reader's words."""
    game = one_round(rules)[0]
    whole = whole_help(game)
    colours = whole.colours or [*map(seat_colour, range(game.players))]
    described = {
        "title": as_message(whole.title) or _title(type(game), names),
        "goal": as_message(whole.goal),
        "text": _paragraphs(whole),
        "key": [
            {"svg": svg and str(svg._cut_out()), "name": as_message(name), "text": as_message(text)}
            for svg, name, text in whole.key
        ],
        "house_rules": [_rule_json(rule, game, names) for rule in game.house_rules],
        "match": _match_words(rules) if isinstance(rules, Rounds) else None,
        "colours": colours,
    }
    return {key: to_json(value, names=names) for key, value in described.items()}


def about_json(
    cls: type[Ruleset[Any, Any] | Rule], languages: Iterable[str], *, game: type | None = None
) -> dict[str, Json]:
    """Return the title and the gist of a game or a house rule whose options are not yet chosen.

    :param game: the class of a rule's game, whose catalogues may have the rule's words.
    """
    reader = Reader(languages, rules=[cls, game or cls])
    gist = "".join(_docstring(cls)[:1])
    return {"title": str(_title(cls, reader)), "text": str(said(gist, reader))}


def whole_help(game: Ruleset[Any, Any]) -> Help:
    """Return a game's help with the defaults filled in, as its house rules leave it."""
    ask = getattr(game, "how_to_play", Help)
    if not isinstance(own := ask(), Help):
        raise OptionError(f"how_to_play of {game.name} returned {quoted(own)}, not a Help")
    goal, *more = _docstring(type(game)) or [""]
    whole = attrs.evolve(
        own,
        goal=own.goal or goal,
        text=own.text or [*more, *_step_docstrings(type(game)), *_settings(game)],
    )
    for rule in game.house_rules:
        change = _help_of(rule, game)
        whole = attrs.evolve(
            whole,
            goal=change.goal or whole.goal,
            key=[*whole.key, *change.key],
            endings={**whole.endings, **change.endings},
            tiebreak=change.tiebreak or whole.tiebreak,
            colours=change.colours or whole.colours,
        )
    return whole


def rule_title(rule: Rule, game: Ruleset[Any, Any], names: Names) -> Message:
    """Return a house rule's name for players, with the values that it is played with."""
    if title := _help_of(rule, game).title:
        return as_message(title)
    name, options = _title(type(rule), names), [*_options(rule)]
    if not options:
        return name
    return Message("help.rule", "{title} ({options:, })", title=name, options=options)


def _rule_json(rule: Rule, game: Ruleset[Any, Any], names: Names) -> dict[str, str]:
    text = _paragraphs(_help_of(rule, game)) or _docstring(type(rule))
    words = " ".join(said(each, names) for each in text)
    return {"name": rule.name, "title": rule_title(rule, game, names), "text": words}


def _help_of(rule: Rule, game: Ruleset[Any, Any]) -> Help:
    if not isinstance(own := call(rule, "how_to_play", game), Help):
        raise HouseRuleError(
            f"how_to_play of house rule {rule.name!r} returned {quoted(own)}, not a Help"
        )
    return own


def _paragraphs(given: Help) -> list[Message]:
    return [*map(as_message, [given.text] if isinstance(given.text, str) else given.text)]


def _title(cls: type[Ruleset[Any, Any] | Rule], names: Names) -> Message:
    translated = said(cls.name, names)
    name = cls.name.replace("-", " ") if translated == cls.name else str(translated)
    return Message("label", "{words:capital}", words=name)


def _settings(game: Ruleset[Any, Any]) -> Iterator[Message]:
    """Give the game's own options, which a docstring can only call by name."""
    for option in _options(game, "players"):
        yield Message("label", "{words:capital}", words=option)


def _options(holder: object, *left_out: str) -> Iterator[Message]:
    """Give each option that is set, unless it is a whole object, such as a board."""
    fields = option_fields(type(holder))
    for name, data in write_options(holder).items():
        if not (data is None or isinstance(data, dict) or name in left_out):
            value = option_text(getattr(holder, fields[name][0].name)) or _option_words(data)
            label = Message(name.replace("_", " "))
            yield Message("labelled", "{label}: {value}", label=label, value=value)


def _option_words(data: Json) -> object:
    if isinstance(data, bool):
        return Message("help.yes", "yes") if data else Message("help.no", "no")
    if isinstance(data, dict):
        data = [*data.values()]
    return [*map(_option_words, data)] if isinstance(data, list) else data


def _docstring(cls: type) -> list[str]:
    """Return a class's paragraphs, or else those of the game or the rule that it is made from."""
    named = (each for each in cls.__mro__ if isinstance(getattr(each, "name", None), str))
    return _prose(next((each.__doc__ for each in named if each.__doc__), ""))


def _step_docstrings(cls: type) -> Iterator[str]:
    members = {name: it for base in reversed(cls.__mro__) for name, it in vars(base).items()}
    for step in members.values():
        if isinstance(step, TurnStep) and not isinstance(step, Deal):
            yield from _prose(step.__doc__ or "")


def _prose(docstring: str) -> list[str]:
    """Return the paragraphs before any example or list of arguments, without their markup."""
    lines = inspect.cleandoc(docstring).splitlines()
    prose = "\n".join(takewhile(lambda line: not re.match(_FOR_PROGRAMMERS, line), lines))
    plain = re.sub(r"(?::\w+:)?`+~?([^`]*)`+", r"\1", prose)
    return [" ".join(each.split()) for each in plain.split("\n\n") if each.strip()]


def _match_words(match: Rounds[Any, Any]) -> Message:
    parts = [Message("help.match", "A match of {rounds} rounds.", rounds=match.rounds)]
    if match.until_wins:
        parts.append(
            Message(
                "help.until-wins",
                "It ends early once someone has won {count} round.",
                "It ends early once someone has won {count} rounds.",
                count=match.until_wins,
            )
        )
    if match.until_points:
        parts.append(
            Message(
                "help.until-points",
                "It ends early once someone has {count} point in all.",
                "It ends early once someone has {count} points in all.",
                count=match.until_points,
            )
        )
    return Message("help.sentences", "{sentences: }", sentences=parts)
