import itertools
import statistics
from fractions import Fraction as F
from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.games.zauberlehrling import (
    Board,
    DieResult,
    Lane,
    Pearl,
    Phase,
    TwoDice,
    Zauberlehrling,
    ZauberlehrlingRule,
)
from tests.support.playing import after, legal, play_on, refusal, sentences
from tests.support.rules import rule
from tests.support.zauberlehrling import chase, odds, position

ALTERNATIVES = ["free-gnome", "catch-in-passing", "finished-sit-out", "no-bounce", "one-extra-roll"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_1_general_magic_opens_and_its_winner_starts_with_the_gnome_behind(players):
    state = Zauberlehrling(players=players).initial_state()
    assert odds(state) == {f"red {seat}": F(1, players) for seat in range(players)}
    assert (state.holder, state.gnome, state.rules.to_move(state)) == (None, None, 0)
    state = after(state, "red 1", "roll")
    assert (state.holder, state.seat, state.turn, state.gnome) == (1, 1, 0, None)
    state = after(state, "die 3")
    assert (state.apprentices[1], state.gnome, state.seat) == (3, (1, 0), 2 % players)


@pytest.mark.parametrize(("start", "pips", "end"), [(0, 4, 4), (22, 5, 21), (23, 1, 24)])
def test_2_the_apprentice_advances_and_counts_a_surplus_back(start, pips, end):
    state = position(start, 0, holder=1)
    assert legal(state) == ["roll"]
    assert after(state, "roll", f"die {pips}").apprentices == (end, 0)


def test_3_a_holder_on_the_finish_wins():
    end = after(position(20, 0, holder=0), "roll", "die 4")
    assert end.rules.outcome(end) == bg.Outcome(winners=[0], scores=[1, 0], reason="diamond-home")
    assert end.turn == 1


@pytest.mark.parametrize(("gnome", "pips"), [((3, 0), 3), ((0, 6), 2), ((0, 7), 3)])
def test_3_a_holder_on_magic_or_on_the_gnome_sets_off_one_general_magic(gnome, pips):
    state = after(position(4, 0, 0, holder=0, gnome=gnome), "roll", f"die {pips}")
    assert (state.phase, state.rules.to_move(state)) == (Phase.GENERAL_MAGIC, 0)
    state = after(state, "red 2")
    # The winner of a later general magic does not move at once.
    assert (state.holder, state.seat, state.phase, state.gnome) == (2, 1, Phase.ROLL, gnome)


def test_3_a_holder_never_rolls_for_the_gnome():
    assert after(position(0, 0, holder=0), "roll", "die 2").seat == 1


@pytest.mark.parametrize(("players", "red"), [(2, F(1, 2)), (3, F(2, 3)), (4, F(1, 2))])
def test_4_a_non_holder_on_magic_draws_two_pearls(players, red):
    state = after(position(*[4] * players, holder=1), "roll", "die 3")
    assert odds(state) == {"red 0": red, "red none": 1 - red}
    lucky, unlucky = after(state, "red 0"), after(state, "red none")
    assert (lucky.holder, lucky.seat) == (0, 1)
    assert (unlucky.holder, unlucky.seat, unlucky.phase) == (1, 0, Phase.GNOME_ROLL)


@pytest.mark.parametrize(
    ("gnome", "pips", "ends"),
    [
        ((1, 10), 1, "1,11 1,9"),
        ((1, 10), 2, "1,12 1,8 0,10 2,10"),
        ((0, 2), 6, "0,8 0,0 1,2"),
        ((3, 21), 6, "3,23 3,15 2,21"),
        ((3, 23), 1, "3,22"),
        ((0, 0), 1, "0,1"),
    ],
)
def test_5_the_gnome_runs_along_his_track_or_steps_across(gnome, pips, ends):
    assert legal(chase(gnome, 5, pips, rules=["free-gnome"])) == [
        f"gnome {e}" for e in ends.split()
    ]


@pytest.mark.parametrize(
    ("gnome", "holder_at", "pips", "ends"),
    [
        ((1, 10), 12, 6, "1,16"),  # he overshoots
        ((2, 10), 12, 3, "2,13 1,10"),
        ((2, 10), 10, 1, "2,11 2,9"),  # no move is nearer
        ((1, 10), 10, 2, "1,12 1,8 0,10 2,10"),  # he stands on the holder, and must leave
    ],
)
def test_6_his_first_step_is_toward_the_holder(gnome, holder_at, pips, ends):
    assert legal(chase(gnome, holder_at, pips)) == [f"gnome {end}" for end in ends.split()]


def test_6_a_move_that_ends_on_the_holder_is_allowed_even_if_a_short_cut_is_nearer():
    board = Board(tracks=[Lane(24)] * 2, beside=[], links=[((1, 2), (0, 5)), ((0, 5), (1, 8))])
    assert legal(chase((1, 2), 8, 6, board=board)) == ["gnome 1,8", "gnome 0,5"]


def test_6_a_wrong_move_of_the_gnome_is_refused_with_its_cause():
    state = chase((1, 10), 12, 3)
    assert refusal(state, "gnome 1,7").code == "not-chasing"
    assert refusal(state, "gnome 1,12").code == "out-of-reach"
    assert refusal(state, "pass").code == "not-legal"


def test_7_ending_on_the_holder_takes_the_diamond_even_on_a_magic_square():
    state = chase((1, 6), 9, 3)
    assert sentences(state, "Gnome 1, 9") == [
        "Seat 0 moves the gnome to square 9 of track 1.",
        "The gnome catches Seat 1, and Seat 0 takes the diamond.",
    ]
    state = after(state, "gnome 1,9")
    assert (state.holder, state.seat, state.phase) == (0, 1, Phase.ROLL)


def test_7_passing_the_holder_is_a_catch_only_by_the_house_rule():
    assert after(chase((1, 10), 12, 4), "gnome 1,14").holder == 1
    state = chase((1, 10), 12, 4, rules=["catch-in-passing"])
    assert legal(state) == ["gnome 1,12"]
    assert after(state, "gnome 1,12").holder == 0


@pytest.mark.parametrize(("rules", "seat"), [([], 0), (["one-extra-roll"], 1)])
def test_8_magic_squares_of_unused_tracks_too_give_extra_rolls(rules, seat):
    state = after(chase((2, 4), 20, 3, rules=rules), "gnome 2,7")
    assert legal(state) == ["roll", "pass"]
    assert after(state, "pass").seat == 1
    assert after(state, "roll", "die 6", "gnome 2,13").seat == seat


def test_9_a_finished_player_rolls_for_the_gnome_alone():
    state = after(position(22, 0, holder=1), "roll", "die 2")
    assert state.phase is Phase.GNOME_ROLL
    state = after(state, "roll", "die 1", "gnome 3,1", "roll", "die 1")
    assert (state.seat, state.phase) == (0, Phase.GNOME_ROLL)


def test_10_a_finished_player_wins_by_a_catch():
    state = position(24, 5, holder=1, gnome=(1, 3), phase=Phase.GNOME_ROLL)
    end = after(state, "roll", "die 2", "gnome 1,5")
    assert end.rules.outcome(end).winners == (0,)


def test_10_a_finished_player_wins_by_general_magic_unless_they_sit_out():
    state = after(position(4, 24, 0, 0, holder=0), "roll", "die 3")
    assert state.rules.outcome(after(state, "red 1")).winners == (1,)
    state = after(position(4, 24, 0, 0, holder=0, rules=["finished-sit-out"]), "roll", "die 3")
    assert odds(state) == dict.fromkeys(["red 0", "red 2", "red 3"], F(1, 3))
    assert "Seat 1 is not drawing" in refusal(state, "red 1").message


@pytest.mark.parametrize(
    ("rules", "phase"), [([], Phase.PEARLS), (["no-bounce"], Phase.GNOME_ROLL)]
)
def test_a_bounce_to_the_square_it_left_is_a_landing_and_staying_put_is_none(rules, phase):
    state = position(21, 0, holder=1, colours=["red", "blue"], rules=rules)
    state = after(state, "roll", "die 6")
    assert (state.apprentices[0], state.phase) == (21, phase)


def test_under_no_bounce_any_roll_finishes_once_the_smallest_overshoots():
    rules = ["no-bounce", "two-dice"]
    assert after(position(23, 0, holder=0, rules=rules), "roll", "die 9").apprentices[0] == 24
    assert after(position(22, 0, holder=0, rules=rules), "roll", "die 9").apprentices[0] == 22


def test_two_dice_roll_their_sum():
    state = position(0, 0, holder=1, rules=[TwoDice(for_gnome=False)])
    assert odds(after(state, "roll"))["die 7"] == F(1, 6)
    assert len(odds(after(state, "roll", "die 2", "roll"))) == 6


def test_a_six_plays_again_within_the_turn():
    state = after(position(0, 0, holder=0, rules=["six-again"]), "roll", "die 6")
    assert (state.seat, state.turn, state.phase) == (0, 0, Phase.ROLL)
    assert after(state, "roll", "die 2").seat == 1


def test_playing_again_does_not_use_up_the_one_extra_roll():
    state = position(0, 20, holder=1, gnome=(0, 0), rules=["six-again", "one-extra-roll"])
    state = after(state, "roll", "die 6", "roll", "die 2", "gnome 0,2")
    state = after(state, "roll", "die 2", "roll", "die 5", "gnome 0,7")
    assert legal(state) == ["roll", "pass"]


@pytest.mark.parametrize("number", [4.0, True, "4"])
def test_an_action_takes_whole_numbers_alone(number):
    with pytest.raises(bg.OptionError, match="whole number"):
        DieResult(number)


def test_the_five_alternatives_play_to_the_end_in_every_combination():
    for size in range(6):
        for rules in itertools.combinations(ALTERNATIVES, size):
            game = play_on(bg.new_game("zauberlehrling", players=3, house_rules=rules, seed=size))
            assert sorted(game.outcome.scores) == [0, 0, 1]


def test_a_real_table_is_refereed_die_by_die():
    game = bg.new_game("zauberlehrling", manual_chance=True)
    assert "someone must" in game.why_not("red none").message
    assert "there is no seat 2" in game.why_not("red 2").message
    game.play("red 0")
    assert game.why_not("die 3").code == "not-legal"
    game.play("roll")
    assert "cannot be 7" in game.why_not("die 7").message
    assert game.why_not("roll").code == "chance-step"
    for gnome in (1, 2, 3):
        other = ["roll", "die 1", "roll", "die 1", f"gnome 0,{gnome}"]
        for text in ["die 6", *other, "roll"]:
            game.play(text)
    game.play("die 6")
    assert game.outcome.winners == (0,)
    data = bg.to_json(game.view(None))
    assert (data["apprentices"], data["holder"]) == ([24, 3], 0)
    assert data["gnome"] == {"track": 0, "square": 3}


def test_tracks_can_be_offset_and_form_a_ring():
    board = Board(tracks=[Lane(6), Lane(9), Lane(6)], beside=[(0, 1, 2), (2, 0)])
    assert board.graph.neighbours((0, 3), "across") == ((1, 5), (2, 3))
    assert board.graph.neighbours((1, 8), "across") == ()  # square 6 of track 0 is a finish


def test_a_gnome_who_cannot_reach_the_holder_goes_anywhere_and_one_with_no_move_ends_the_turn():
    apart = Board(tracks=[Lane(9), Lane(9), Lane(1)], beside=[])
    assert legal(chase((0, 4), 5, 2, board=apart)) == ["gnome 0,6", "gnome 0,2"]
    assert chase((2, 0), 5, 2, board=apart).seat == 1


def test_a_bounce_stops_at_the_start():
    board = Board(tracks=[Lane(2)] * 2)
    state = position(1, 0, holder=1, gnome=(1, 0), board=board)
    assert after(state, "roll", "die 6").apprentices == (0, 0)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Lane(0), "finish"),
        (lambda: Lane(501), "finish"),
        (lambda: Lane(5, [5]), "before the finish"),
        (lambda: Lane(5, [-1]), "magic square"),
        (lambda: Board(tracks=[Lane(5)]), "number of tracks"),
        (lambda: Board(tracks=[5, 5]), "Lane"),
        (lambda: Board(beside=[(0, 4)]), "track's number"),
        (lambda: Board(beside=[(1, 1)]), "itself"),
        (lambda: Board(beside=[(0,)]), "beside"),
        (lambda: Board(beside=[(0, 1, 30)]), "share no squares"),
        (lambda: Board(links=[((0, 24), (1, 3))]), "finish"),
        (lambda: Board(links=[(0, 1)]), "linked square"),
        (lambda: Zauberlehrling(players=3, board=Board(tracks=[Lane(5)] * 2)), "too few"),
        (lambda: Zauberlehrling(board="board.json"), "Board"),
        (lambda: Zauberlehrling(colours=["red", "red"]), "different colours"),
        (lambda: Zauberlehrling(colours=["red"]), "different colours"),
        (lambda: Zauberlehrling(colours=["red", "gren"]), "did you mean 'green'"),
        (lambda: Zauberlehrling(colours={"red", "blue"}), "order of the seats"),
        (lambda: Zauberlehrling(players=5), "players"),
    ],
)
def test_what_cannot_be_played_is_refused_when_it_is_built(build, cause):
    with pytest.raises(bg.OptionError, match=cause):
        build()


@attrs.frozen(kw_only=True)
class Other(ZauberlehrlingRule):
    name = "other"
    die: bg.Die[int] = bg.Die(6)  # noqa: RUF009
    bag: bg.Bag[Pearl] = bg.Bag({Pearl.RED: 1, Pearl.WHITE: 3})  # noqa: RUF009

    def dice(self, dice, state):
        return self.die * 1

    def pearls(self, pearls):
        return self.bag


def test_a_finish_that_the_dice_cannot_reach_is_refused():
    even, odd_board = Other(die=bg.Die([2, 4])), Board(tracks=[Lane(9)] * 2)
    with pytest.raises(bg.OptionError, match="finish of track 0 cannot be reached"):
        Zauberlehrling(board=odd_board, house_rules=[even])
    game = bg.Game(Zauberlehrling(board=odd_board, house_rules=[even, "no-bounce"]), seed=1)
    assert play_on(game, 1000).is_over


def test_dice_that_change_with_the_position_are_not_refused():
    @attrs.frozen(kw_only=True)
    class OpeningFive(ZauberlehrlingRule):
        name = "opening-five"

        def setup(self, state):
            return self.remember(state, (5,))

        def dice(self, dice, state):
            return dice if state.turn else bg.Die(self.memory(state, None)) * 1

    game = bg.Game(Zauberlehrling(house_rules=[OpeningFive()]), seed=1)
    assert str(play_on(game).history[2]) == "die 5"


@pytest.mark.parametrize("pearls", [{Pearl.WHITE: 4}, {Pearl.RED: 4}, {Pearl.RED: 1}])
def test_a_bag_that_cannot_decide_general_magic_is_refused(pearls):
    with pytest.raises(bg.OptionError, match="general magic"):
        Zauberlehrling(house_rules=[Other(bag=bg.Bag(pearls))])


@pytest.mark.slow
@pytest.mark.parametrize(("players", "actions", "turns"), [(2, 69, 19), (3, 109, 26), (4, 150, 34)])
def test_random_games_have_the_known_length(players, actions, turns):
    rules = Zauberlehrling(players=players)
    games = [play_on(bg.Game(rules, seed=seed), seed=seed) for seed in range(400)]
    assert statistics.mean(len(game.history) for game in games) == pytest.approx(actions, rel=0.06)
    assert statistics.mean(game.state.turn for game in games) == pytest.approx(turns, rel=0.06)


def test_a_rules_subclass_of_an_action_is_played_as_that_action():
    def own(action):
        cls = attrs.frozen(type("Own", (type(action),), {}))
        return cls(*attrs.astuple(action))

    @attrs.frozen(kw_only=True)
    class Subclassing(ZauberlehrlingRule):
        name = "subclassing"

        def instead(self, state, action, emit):
            return self.resume(state, own(action), emit)

    moves = ("red 1", "roll", "die 1", "roll", "die 2", "roll", "die 1", "gnome 1,1")
    for count in range(1, len(moves) + 1):
        plain, changed = (
            after(Zauberlehrling(house_rules=rules).initial_state(), *moves[:count])
            for rules in ([], [Subclassing()])
        )
        assert attrs.evolve(changed, rules=plain.rules) == plain


@pytest.mark.parametrize("lucky", [0, 1])
def test_a_seat_that_a_rule_lets_start_does_so_whoever_gets_the_diamond(lucky):
    second = rule(base=ZauberlehrlingRule, setup=lambda self, state: state.with_seat(1))()
    rules = Zauberlehrling(house_rules=[second])
    start = rules.initial_state()
    assert rules.sample_state(rules.view(start, 0), Random(1)) == start
    state = after(start, f"red {lucky}")
    assert (state.seat, state.holder, state.turn) == (1, lucky, 0)
