"""A user's program, which is run and type-checked against the installed package."""

from typing import TYPE_CHECKING, assert_type

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import Gem, Indigo, IndigoRule, IndigoState, IndigoView
from boardgames_core.games.zauberlehrling import NoBounce, Zauberlehrling


@attrs.frozen(kw_only=True)
class RoyalSapphire(IndigoRule):
    """The sapphire is worth more."""

    name = "royal-sapphire"
    points: int = 5

    def gem_value(self, value: int, gem: Gem) -> int:
        """Return the points for a gem."""
        return self.points if gem is Gem.SAPPHIRE else value

    def setup(self, state: IndigoState) -> IndigoState:
        """Read one of the game's options, and keep the state's type through a base method."""
        assert isinstance(state.rules, Indigo)
        assert_type(state.rules.hand_size, int)
        return state.with_seat(state.seat)


def finish(game: bg.Game[bg.State, bg.View]) -> None:
    """Play any game to its end, and open its record."""
    bot = bg.new_bot("greedy")
    while not game.is_over:
        game.play(bot(game.turn()))
    assert bg.loads(bg.dumps(game), using=[RoyalSapphire]).outcome == game.outcome
    print(game.outcome)


rules = Indigo(house_rules=[RoyalSapphire(points=6), bg.TurnLimit(turns=50), "lost-at-corners"])
game = bg.Game(rules, seed=7)
assert_type(game.state, IndigoState)
assert_type(game.view(0), IndigoView)
assert_type(bg.Game(bg.Rounds(rules, 2)).view(0).current, IndigoView)
finish(game)
finish(
    bg.Game(Zauberlehrling(players=3, colours=["red", "blue", "green"], house_rules=[NoBounce()]))
)
finish(bg.new_game("indigo", house_rules=["must-touch", RoyalSapphire()]))
print(bg.simulate(rules, games=2, measures={"left": lambda game: len(game.state.bag)})["left"])

if TYPE_CHECKING:
    # Under --strict an ignore that is not needed is an error, so mypy must refuse both of these.
    Indigo(house_rules=[NoBounce()])  # type: ignore[list-item]
    Zauberlehrling(house_rules=[RoyalSapphire()])  # type: ignore[list-item]
