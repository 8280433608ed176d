"""Any ruleset with an encoding, as a PettingZoo environment or an OpenSpiel game."""

from ._rewards import ByScore

__all__ = ["ByScore"]
