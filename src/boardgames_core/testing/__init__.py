"""For authors: the laws that every ruleset must keep, and strategies for Hypothesis."""

from ._check import check_ruleset
from ._strategies import games, states

__all__ = ["check_ruleset", "games", "states"]
