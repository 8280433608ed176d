"""Bots for any ruleset. They see a seat's view, and name no game."""

from ._greedy import GreedyBot
from ._hints import Adviser, Hint, hints
from ._lookup import new_bot
from ._random import RandomBot
from ._search import SearchBot

__all__ = ["Adviser", "GreedyBot", "Hint", "RandomBot", "SearchBot", "hints", "new_bot"]
