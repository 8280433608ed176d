"""Bots for any ruleset. They see a seat's view, and name no game."""

from ._greedy import GreedyBot
from ._lookup import new_bot
from ._random import RandomBot
from ._search import SearchBot

__all__ = ["GreedyBot", "RandomBot", "SearchBot", "new_bot"]
