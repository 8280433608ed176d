import attrs
import pytest
from hypothesis import Phase, find, given, settings

import boardgames_core as bg
from boardgames_core import testing
from tests.support.nim import Nim

QUICK = settings(phases=[Phase.generate])


@attrs.frozen(kw_only=True)
class Endless(Nim):
    def _legal_actions(self, state):
        return super()._legal_actions(self.initial_state())

    def _outcome(self, state):
        return None


@pytest.mark.parametrize(
    "rules", [Nim(), bg.new_ruleset("indigo", house_rules=["must-touch", bg.TurnLimit(turns=4)])]
)
@pytest.mark.parametrize("strategy", ["games", "states"])
def test_a_failing_example_prints_code_that_builds_it_again(rules, strategy):
    failed = []

    @QUICK
    @given(getattr(testing, strategy)(rules))
    def short(example):
        failed[:] = [example]
        assert getattr(example, "state", example).turn < 3

    with pytest.raises(AssertionError) as caught:
        short()
    [code] = [note for note in caught.value.__notes__ if note.startswith("# To replay")]
    exec(code, built := {})
    if strategy == "games":
        assert (built["game"].rules, built["game"].history) == (rules, failed[0].history)
    else:
        assert built["state"] == failed[0]


def test_five_rounds_are_played_to_their_end():
    rules = bg.new_ruleset("indigo", rounds=5)
    game = find(testing.games(rules), lambda game: game.is_over, settings=QUICK)
    assert (game.state.round, len(game.history) > 400) == (5, True)


def test_a_game_without_end_is_stopped():
    longest = find(testing.games(Endless()), lambda g: len(g.history) >= 500, settings=QUICK)
    assert len(longest.history) == 500
