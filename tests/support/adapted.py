import pytest

import boardgames_core as bg
from boardgames_core.engine import installed_house_rules
from cookbook.indigo import FavouriteGem, SwapOnce
from cookbook.zauberlehrling import RerollTokens
from tests.support.playing import GAMES

PLAIN = [
    pytest.param(bg.new_ruleset(game, players=players), id=f"{game}-{players}")
    for game in GAMES
    for players in (2, 3, 4)
]
CHANGED = [
    *(
        pytest.param(
            bg.new_ruleset(game, house_rules=installed_house_rules(game), rounds=2), id=game
        )
        for game in GAMES
    ),
    pytest.param(
        bg.new_ruleset("indigo", hand_size=2, house_rules=["board-size", SwapOnce()]), id="swap"
    ),
    pytest.param(
        bg.new_ruleset("indigo", house_rules=["board-size", FavouriteGem()]), id="favourite"
    ),
    pytest.param(
        bg.new_ruleset("zauberlehrling", house_rules=[RerollTokens(), bg.TurnLimit(turns=9)]),
        id="tokens",
    ),
]
