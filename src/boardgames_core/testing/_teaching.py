"""The law of what a game tells and shows newcomers, which only the table asks for."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine import Game, State, View, round_rules
from ..engine._door import (
    action_label,
    beats,
    ending_json,
    help_json,
    prompt_words,
    refused_svg,
    round_ends,
    turnings,
    view_svg,
)
from ..errors import quoted
from ._playthrough import Playthrough, require

_STATES = 24
_ACTIONS = 4


def check_teaching(game: Playthrough, played: Game[State, View]) -> Iterator[None]:
    """Work out what the table would, at some moments of a game.

    :param played: the same game, with its log.
    """
    reader = played.reader(seat=0, brief=True)
    with game.law("teaching", 0):
        colours = help_json(game.rules, reader)["colours"]
        enough = isinstance(colours, list) and len(colours) >= game.rules.players
        require(enough, f"the help needs a colour for each seat, not {quoted(colours)}")
    with game.law("teaching", game.end):
        ending_json(played, 0, reader)
        round_ends(played, 0, reader)
    for at in game.spread(_STATES):
        with game.law("teaching", at):
            _check_moment(game, played.at(at))
        with game.law("teaching", after := min(at + 1, game.end)):
            _check_motions(played.at(after))
        yield


def _check_moment(game: Playthrough, now: Game[State, View]) -> None:
    seat = now.to_move
    view, reader = now.view(seat), now.reader(seat=seat, brief=True)
    prompt_words(view, reader)
    if hasattr(round_rules(now.rules), "draw_upright_svg"):
        usual, upright = (view_svg(view, reader, upright=it).places for it in (False, True))
        odd = sorted({*usual} ^ {*upright})
        require(not odd, f"only one of draw_svg and draw_upright_svg has the places {quoted(odd)}")
    actions = game.some(now.legal_actions(), _ACTIONS)
    for action in actions:
        action_label(view, action, reader)
    for action, refusal in turnings(now, seat, actions, reader) if now.chance is None else ():
        if refusal is not None:
            refused_svg(view, action, reader)


def _check_motions(now: Game[State, View]) -> None:
    beats(now, now.to_move, now.reader(), since=now.revision - 1)
