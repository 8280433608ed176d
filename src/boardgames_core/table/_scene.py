"""What one guest's page is sent. Nothing here reads the state, but through a view or a log."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, TypeAlias, cast

import attrs

from ..bots._lookup import bot_label
from ..engine import (
    Json,
    Message,
    Reader,
    RoundsView,
    RuleSheet,
    View,
    draw_view,
    round_rules,
)
from ..engine._door import (
    action_label,
    beats,
    ending_json,
    help_json,
    match_terms,
    prompt_words,
    round_ends,
    round_view,
    sealed_in,
)
from ..errors import Refusal
from ._asking import Question, question, seats_out
from ._guesses import known_scores
from ._languages import reader_of, unnamed
from ._looks import Look
from ._offers import in_turning_order, next_field, on_offer
from ._room import Sitting, log
from ._seats import AnyGame, Guest
from ._story import last_events, story

Round: TypeAlias = dict[str, Any]


def scene(sitting: Sitting, guest: Guest, look: Look, silent: Sequence[int]) -> Json:
    """Describe the table as a guest may see it.

    :param silent: the seats whose own devices have not been heard from lately.
    """
    game, own, move = sitting.game, sitting.seats_of(guest), look.move
    moves = _moves(game) if game.is_over else None
    past = moves is not None and move is not None and move < moves
    shown = _before(game, (moves or 0) - (move or 0)) if past else game
    seat, curtain = _looking(sitting, guest, shown, look.lifted)
    you = own[0] if len(own) == 1 and curtain is None else None
    reader = reader_of([look.language], game, sitting.players, you)
    if ended := _ended_round(sitting, own, shown, you, reader, look):
        seat, curtain = you, None  # everyone at a shared device looks at it
    acts = not game.is_over and not ended and (guest.host if game.chance else seat in game.waiting)
    actions, drafts = on_offer(game, seat) if acts else ([], ())
    # Seats change hands, so the table's own lines call nobody a bot.
    plain = reader_of([look.language], game)
    notes = [] if past or ended else [(at, plain.say(words)) for at, words in sitting.notes]
    since = None if past else sitting.news_since(own, seat if curtain is None else curtain)
    told = Message("table.trouble", "the host can see why")
    trouble = sitting.trouble and reader.say(sitting.trouble if guest.host else told)
    undo = sitting.open_undo
    may_ask = (guest.host or bool(own)) and not past and undo is None
    described = {
        "game": sitting.number,
        "revision": game.revision,
        "help": help_json(game.rules, reader),
        "host": guest.host,
        "own": [*own],
        "link_seat": guest.seat,
        "away": [each for each in sitting.people if each in sitting.away],
        "awaited": _awaited(sitting, guest, silent),
        "seat": seat,
        "you": you,
        "unnamed": unnamed(game),
        "curtain": curtain,
        "over": game.is_over,
        "moves": moves,
        "move": move if past else moves,
        "chance": shown.chance is not None,
        "bots": [bot and bot_label(bot) for bot in sitting.players],
        **in_turning_order(game, seat, actions, reader),
        "drafts": [next_field(game, seat, draft, reader) for draft in drafts],
        "can_undo": may_ask and not isinstance(sitting.undo_for(guest), Refusal),
        "undo": undo
        and {
            "what": reader.say(undo.what),
            "asker": undo.asker,
            "waiting": [*undo.waiting],
            "is_own": undo.is_from(guest, own),
        },
        "trouble": trouble,
        **_position(shown, seat, reader, ended, upright=look.upright),
        **story(shown, seat, reader, notes, since, ended["round"] if ended else None),
        "beats": [] if past else _beats(game, seat, reader, look, ended),
    }
    return cast("Json", described)


def _ended_round(
    sitting: Sitting,
    own: Sequence[int],
    shown: AnyGame,
    seat: int | None,
    reader: Reader,
    look: Look,
) -> Round | None:
    """Return the round of a match whose end is on show: in a replay, or until a page goes on."""
    if shown.is_over:
        return None
    if sitting.game.is_over:
        since = shown.revision - 1
    elif look.went_on is None:
        return None
    else:  # whoever has moved since has gone on, though their page may have been reloaded
        since = max(look.went_on, sitting.began, *(sitting.moved_from.get(it, 0) for it in own))
    ended = round_ends(shown, seat, reader, upright=look.upright, since=since)
    return ended[0 if own else -1] if ended else None


def _beats(
    game: AnyGame, seat: int | None, reader: Reader, look: Look, ended: Round | None
) -> object:
    if look.since is None or look.since >= game.revision:
        return []
    last = ended["revision"] if ended else game.revision
    try:
        moved = beats(game, seat, reader, since=look.since, upright=look.upright)
    except Exception:  # the new position must reach the page all the same
        log.exception("A movement could not be shown")
        return []
    return [beat for beat in moved if cast("int", beat["revision"]) <= last]


def _awaited(sitting: Sitting, guest: Guest, silent: Sequence[int]) -> Json:
    """List the people on other devices who hold up the game, and may not be there."""
    game, undo = sitting.game, sitting.open_undo
    asked = undo.waiting if undo else () if game.chance else game.waiting
    in_doubt = {*silent, *(sitting.carried_over if guest.host else ())}
    return [
        {"seat": seat, "is_silent": seat in silent}
        for seat in asked
        if seat in sitting.people and seat in in_doubt
    ]


def _looking(
    sitting: Sitting, guest: Guest, shown: AnyGame, lifted: int | None
) -> tuple[int | None, int | None]:
    """Return the seat whose view a device shows, and the seat for which it is to be passed on."""
    own = sitting.seats_of(guest)
    asked = [seat for seat in shown.waiting if seat in own]
    if len(own) == 1:
        [seat] = own
        if not guest.host or seat == sitting.owner:
            return seat, None
    elif sitting.game.is_over or not asked:
        return None, None
    elif sitting.open_undo and set(sitting.open_undo.waiting) & set(own):
        return None, None  # the others at this device look at it to answer
    else:
        seat = asked[0]
    if seat != lifted:
        if seat in asked and question(shown).at_once:  # the clicks themselves are a secret
            return None, seat
        public = _on_show(shown, None)
        if any(_on_show(shown, each) != public for each in own):
            return None, seat
    return seat, None


def _on_show(game: AnyGame, seat: int | None) -> object:
    view = attrs.evolve(round_view(game.view(seat)), seat=None)
    # A rule sheet's secrets are in its view, and its picture may just put the viewer in front.
    # Another game may keep a hand from the others by its own drawing alone.
    may_hide = hasattr(view.rules, "draw_svg") and not isinstance(view.rules, RuleSheet)
    return view, game.svg(seat) if may_hide else None, last_events(game, seat)


def _position(
    game: AnyGame, seat: int | None, names: Reader, ended: Round | None, *, upright: bool
) -> dict[str, object]:
    view, outcome = game.view(seat), game.outcome
    asked, sealed = question(game), None if outcome else sealed_in(view)
    scores = outcome.scores if outcome else known_scores(view)
    if ended:
        scores, sealed = ended["ending"]["scores"], None
        asked = Question(waiting=(), chosen=(), prompt=None, in_turn_of=None)
    ending = ended["ending"] if ended else ending_json(game, seat, names)
    return {
        "svg": ended["svg"] if ended else str(draw_view(view, names=names, upright=upright)),
        "names": [*map(names, range(game.rules.players))],
        "teams": [[*team] for team in game.rules.teams],
        "to_move": None if outcome else game.to_move,
        "waiting": [*asked.waiting],
        "chosen": [*asked.chosen],
        "at_once": asked.at_once,
        "in_turn_of": asked.in_turn_of,
        "prompt": None if outcome or ended else prompt_words(view, names),
        "sealed": None if sealed is None else action_label(view, sealed, names),
        "out": [] if ended else sorted(seats_out(game)),
        "lowest_wins": (game.rules if outcome else round_rules(game.rules)).lowest_wins,
        "scores": [*scores],
        "points": [_points([score], names) for score in scores],
        "team_points": [_points([scores[at] for at in team], names) for team in game.rules.teams],
        "match": _match(view) if isinstance(view, RoundsView) and not ending else None,
        "ending": ending,
        "round": ended and {"number": ended["round"], "revision": ended["revision"]},
        "so_far": ended and _so_far(game, ended["totals"], names),
    }


def _so_far(game: AnyGame, totals: Sequence[int], reader: Reader) -> Json:
    """Say how a match stands after one of its rounds."""
    label = Message("match.so-far", "Match so far")
    if "until_wins" in match_terms(game.rules):
        label = Message("match.rounds-won", "Rounds won")
    return {"label": reader.say(label), "points": [*totals]}


def _points(scores: Sequence[int | None], reader: Reader) -> str | None:
    """Word a sum of scores, unless one is hidden. Only a catalogue knows its language's plurals."""
    if None in scores:
        return None
    count = sum(filter(None, scores))
    return reader.say(Message("points", "{count} point", "{count} points", count=count))


def _match(view: RoundsView[View]) -> Json:
    by_wins = "until_wins" in match_terms(view.rules)
    return {"round": view.round, "of": view.rounds, "totals": [*view.totals], "by_wins": by_wins}


def _moves(game: AnyGame) -> int:
    """Count the moves that stand. Unlike the revision, it falls with an undo."""
    return game.at(game.action_count).revision


def _before(game: AnyGame, moves: int) -> AnyGame:
    """Return the game as it stood so many moves ago."""
    game = copy.copy(game)
    for _ in range(moves):
        game.undo()
    return game.at(game.action_count)  # whose last revision is its last move, not an undo
