"""Bots for any ruleset. They see a seat's view, and name no game."""

from ._greedy import GreedyBot
from ._hints import Adviser, Hint, hints
from ._lookup import new_bot
from ._random import RandomBot, bot_rng
from ._search import SearchBot

__all__ = ["Adviser", "GreedyBot", "Hint", "RandomBot", "SearchBot", "bot_rng", "hints", "new_bot"]
