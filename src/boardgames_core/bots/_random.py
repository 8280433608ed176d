"""The bot to beat first, and the randomness that any bot is given."""

from __future__ import annotations

from random import Random

import attrs

from ..engine import Action, Turn


@attrs.frozen(kw_only=True)
class RandomBot:
    """Plays any legal action."""

    name = "random"
    """What reports call it."""

    def __call__(self, turn: Turn) -> Action:
        """Return the action to play.

        :param turn: what the seat to move may know.
        """
        return turn.rng.choice(turn.legal_actions)


def bot_rng(seed: str, label: int | str) -> Random:
    """Return a generator for a bot, which a game's seed decides but which does not give it away.

    ``Random(seed)`` would: its state can be run backwards to the seed, and so to every deal.
    A seed that is easy to guess, such as ``"7"``, can still be found by trying.

    :param seed: the game's :attr:`~boardgames_core.engine.Game.seed`.
    :param label: what tells this generator from the game's others, such as the seat.

    >>> from boardgames_core import new_game
    >>> game = new_game("indigo", seed=7)
    >>> game.play(RandomBot()(game.turn(bot_rng(game.seed, game.to_move))))
    """
    from hashlib import blake2b

    text = f"{seed}/bot {label}".encode("utf-8", "surrogatepass")
    return Random(int.from_bytes(blake2b(text, person=b"a bot's rng").digest()))
