"""Who is asked, and what. The table and the terminal go by the same answers."""

from __future__ import annotations

import copy
from collections.abc import Sequence

import attrs

from ..bots import bot_rng
from ..engine import Action, Bot
from ..engine._door import chosen_in, is_before_a_turn, out_in, prompt_in, round_view, turn_seat_in
from ._seats import AnyGame


@attrs.frozen(kw_only=True)
class Question:
    """What a game waits for. Anyone may know all of it."""

    waiting: tuple[int, ...]
    chosen: tuple[int, ...]
    """The seats whose choices are sealed."""
    prompt: str | None
    in_turn_of: int | None
    """The seat whose turn it is, if another is asked to answer in it."""

    @property
    def at_once(self) -> bool:
        """Whether the answers are sealed. The last seat to choose waits alone."""
        return len(self.waiting) + len(self.chosen) > 1


def question(game: AnyGame) -> Question:
    """Return what a game waits for."""
    view, waiting = round_view(game.view(None)), game.waiting
    chosen, prompt, seat = chosen_in(view), prompt_in(view), turn_seat_in(view)
    # Without steps, a game need not keep a seat whose turn it is.
    is_answer = prompt is not None and not chosen and len(waiting) == 1 and seat not in waiting
    in_turn_of = seat if is_answer and not is_before_a_turn(view) else None
    return Question(waiting=waiting, chosen=chosen, prompt=prompt, in_turn_of=in_turn_of)


def seats_out(game: AnyGame) -> frozenset[int]:
    """Return the seats that are out of the round in play."""
    return out_in(game.view(None))


def next_bot(game: AnyGame, players: Sequence[Bot | None]) -> int | None:
    """Return the seat of a bot that can move. A person enters manual chance, for bots too."""
    seat = next((seat for seat in game.waiting if players[seat] is not None), None)
    return seat if game.chance is None else None


def bots_move(game: AnyGame, bot: Bot, seat: int) -> Action | str:
    """Ask a bot, whose luck is the same after an undo or a resume, and whoever has chosen first."""
    asked, count = question(game), game.action_count
    label = f"{count - len(asked.chosen)} seat {seat}" if asked.at_once else count
    return bot(game.turn(bot_rng(game.seed, label), seat=seat))


def without_sealed(game: AnyGame) -> AnyGame:
    """Return a copy of a game as it stood before the choices that are still sealed."""
    game = copy.copy(game)
    while question(game).chosen:
        game.undo()
    return game
