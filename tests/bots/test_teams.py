from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.bots import GreedyBot, SearchBot, hints
from boardgames_core.games.indigo import Indigo
from tests.support.nim import Nim
from tests.support.playing import GAMES
from tests.support.rules import Word, frozen

each_bot = pytest.mark.parametrize(
    "bot", [GreedyBot(), SearchBot(budget=400)], ids=lambda b: b.name
)


def choices(bot, game):
    return {str(bot(game.turn(Random(seed)))) for seed in range(4)}


@frozen
class Purse(bg.State):
    points: tuple


@frozen
class Gifts(bg.Ruleset[Purse, bg.OpenView[Purse]]):
    """Seat 0 takes a point, or gives 3 to seat 1 or 2 to seat 2. Then the others only wait."""

    name = "gifts"
    players: int = 3

    def _initial_state(self, first):
        return Purse(rules=self, seat=first, points=(0, 0, 0))

    def _legal_actions(self, state):
        return [Word("wait")] if state.turn else [Word("0 1"), Word("1 3"), Word("2 2")]

    def _apply(self, state, action, emit):
        seat, gift = (0, 0) if state.turn else map(int, action.text.split())
        points = tuple(n + gift * (at == seat) for at, n in enumerate(state.points))
        return attrs.evolve(state, points=points).with_turn_ended()

    def _outcome(self, state):
        return self.standings(state, "end") if state.turn == 99 else None

    def _scores(self, state):
        return state.points

    def _parse_action(self, text):
        return Word(text)


@each_bot
@pytest.mark.parametrize(
    "rounds", [lambda rules: rules, lambda rules: bg.Rounds(rules, 3, until_wins=2)]
)
@pytest.mark.parametrize(
    ("rules", "best"),
    [([], "0 1"), ([bg.Teams()], "2 2"), ([bg.Cooperative(points=3)], "1 3")],
    ids=["alone", "partners", "cooperative"],
)
def test_a_bot_plays_for_its_team(bot, rules, best, rounds):
    assert choices(bot, bg.Game(rounds(Gifts(house_rules=rules)))) == {best}


@frozen
class Foresight(bg.HouseRule):
    name = "foresight"
    worth: float

    def evaluate(self, estimates, state):
        return estimates[0] + (self.worth if state.points[2] else 0), *estimates[1:]


@each_bot
@pytest.mark.parametrize("worth", [10, 1e300])
def test_a_bot_goes_by_a_rules_evaluation(bot, worth):
    assert choices(bot, bg.Game(Gifts(house_rules=[Foresight(worth=worth)]))) == {"2 2"}


@frozen
class Forfeit(bg.HouseRule):
    """Whoever forfeits loses, though with a fortune in points."""

    name = "forfeit"
    fortune: int

    def extra_actions(self, state):
        return [Word("forfeit")]

    def parse_action(self, text):
        return Word(text) if text == "forfeit" else None

    def play(self, state, action, emit):
        return self.remember(state, state.seat + 1)

    def outcome(self, outcome, state):
        if not (loser := self.memory(state, 0)):
            return outcome
        scores = (self.fortune, 0) if loser == 1 else (0, self.fortune)
        return bg.Outcome(winners=[2 - loser], scores=scores, reason="forfeit")


@each_bot
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("fortune", [0, 10**6])
def test_a_bot_never_takes_an_action_that_loses_at_once(bot, name, fortune):
    game = bg.new_game(name, seed=3, house_rules=[Forfeit(fortune=fortune)])
    rng = Random(1)
    for _ in range(12):
        assert hints(game.turn(rng), bot)[-1].action == Word("forfeit")
        game.play(rng.choice([each for each in game.legal_actions() if each != Word("forfeit")]))


@each_bot
def test_a_bot_that_is_sure_to_lose_later_still_does_not_forfeit(bot):
    game = bg.Game(Nim(house_rules=[Forfeit(fortune=5)]))
    for text in ("take 2", "take 1", "take 2", "take 1"):  # 3 are left
        game.play(text)
    assert "forfeit" not in choices(bot, game)


@each_bot
def test_a_bot_takes_a_win_at_once(bot):
    game = bg.Game(Nim())
    for text in ("take 2", "take 2", "take 3"):
        game.play(text)
    assert choices(bot, game) == {"take 2"}


def test_greedy_reaches_a_target_together_that_random_seldom_does():
    rules = Indigo(house_rules=[bg.Cooperative(points=19)])
    shares = [
        bg.simulate(rules, bot, games=12, seed=1).win_share[0] for bot in ("random", "greedy")
    ]
    assert shares[0] < 0.2 < 0.4 < shares[1]


@each_bot
def test_a_bot_plays_a_game_for_one(bot):
    @frozen
    class Solitaire(Gifts):
        name = "solitaire"
        players: int = 1

        def _legal_actions(self, state):
            return [Word("wait")] if state.turn else [Word("0 1"), Word("0 3"), Word("0 2")]

        def _scores(self, state):
            return state.points[:1]

    assert choices(bot, bg.Game(Solitaire())) == {"0 3"}
