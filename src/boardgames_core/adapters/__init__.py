"""Any ruleset with an encoding, as a PettingZoo environment or an OpenSpiel game."""
