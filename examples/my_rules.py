"""The house rules of the first tutorial."""

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import Gem, Indigo, IndigoRule, IndigoState


@attrs.frozen(kw_only=True)
class RoyalSapphire(IndigoRule):
    """The sapphire is worth more."""

    name = "royal-sapphire"
    points: int = 5

    def gem_value(self, value: int, gem: Gem) -> int:
        return self.points if gem is Gem.SAPPHIRE else value


@attrs.frozen(kw_only=True)
class Gift(IndigoRule):
    """Whoever draws may treat another player to a tile as well."""

    name = "gift"

    @bg.changes(Indigo.refill_hand)
    def offer(self, usual: IndigoState, state: IndigoState) -> IndigoState:
        return usual.then(self.draw_alone | self.treat)

    @bg.move("draw alone", says="")
    def draw_alone(self, state: IndigoState, seat: int) -> IndigoState:
        return state

    @bg.move(
        "treat {friend}",
        friend=lambda rules: range(rules.players),
        why_not=lambda seat, friend: friend == seat and "treat someone else",
        says="{seat} treats {friend:seat} to a tile.",
        you="You treat {friend:seat} to a tile.",
    )
    def treat(self, state: IndigoState, seat: int, friend: int) -> IndigoState:
        return state.with_draws([seat, friend])
