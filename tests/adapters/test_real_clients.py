"""The examples in which outside algorithms learn our games."""

import pyspiel
import pytest

pytestmark = pytest.mark.slow


def test_cfr_gets_as_hard_to_exploit_on_our_leduc_as_on_openspiels():
    from leduc_cfr import exploitabilities, our_leduc

    ours = list(exploitabilities(our_leduc(), [1, 4]))
    assert ours == pytest.approx(list(exploitabilities(pyspiel.load_game("leduc_poker"), [1, 4])))
    assert ours[1] < 0.75 * ours[0]


def test_an_agent_trained_with_masked_actions_beats_random():
    from train_agent import win_shares

    before, after = win_shares(training=500, trial=200)
    assert before == pytest.approx(0.5, abs=0.1)
    assert after > 0.65
