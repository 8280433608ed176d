"""The house rule of the first tutorial."""

import attrs

from boardgames_core.games.indigo import Gem, IndigoRule


@attrs.frozen(kw_only=True)
class RoyalSapphire(IndigoRule):
    """The sapphire is worth more."""

    name = "royal-sapphire"
    points: int = 5

    def gem_value(self, value: int, gem: Gem) -> int:
        return self.points if gem is Gem.SAPPHIRE else value
