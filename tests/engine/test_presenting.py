"""What any game gives a table: help, prompts, movement and an ending."""

from random import Random
from xml.etree import ElementTree

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.engine import Motion, Reader, draw_view
from boardgames_core.engine._door import (
    about_json,
    action_label,
    beats,
    ending_json,
    help_json,
    prompt_words,
    refused_svg,
    round_ends,
    turnings,
    view_svg,
)
from boardgames_gallery.backgammon import Backgammon
from boardgames_gallery.hearts import Hearts
from boardgames_gallery.leduc import Leduc
from boardgames_gallery.pig import Pig, PigState, SafeStart

NAMES = ["Ada", "Zoé", "Bo", "Cy"]
ENGLISH = Reader(names=NAMES)


def by_hand(rules, *texts):
    game = bg.Game(rules, names=NAMES[: rules.players], manual_chance=True)
    for text in texts:
        game.play(text)
    return game


def played_out(rules, seed=1):
    game, rng = bg.Game(rules, seed=seed, names=NAMES[: rules.players]), Random(seed)
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
    return game


def last_motions(game, seat):
    found = beats(game, seat, ENGLISH, since=game.revision - 1)
    return [motion for beat in found for motion in beat["motions"]]


@attrs.frozen(kw_only=True)
class HeadStart(bg.HouseRule[bg.State]):
    """The first seat starts with some ``points``, as in :class:`Golf`.

    :param points: how many.
    """

    name = "head-start"
    points: int = 2

    def scores(self, scores, state):
        return (scores[0] + self.points, *scores[1:])


@attrs.frozen(kw_only=True)
class Double(bg.HouseRule[bg.State]):
    name = "double"

    def scores(self, scores, state):
        return [2 * points for points in scores]

    def how_to_play(self, rules):
        return bg.Help(title="Twice", goal="Get half way.", endings={"target": "Half way!"})


def test_a_message_has_its_other_forms_only_for_the_readers_that_they_are_for():
    words = bg.Message("lays", "{seat} lays 01.", seat=1).with_forms(brief="A tile.", you="You do.")
    nested = bg.Message("then", "Then: {words}", words=words)
    readers = [Reader(), Reader(seat=0), Reader(brief=True), Reader(seat=1, brief=True)]
    assert [*map(nested.describe, readers)] == [
        "Then: Seat 1 lays 01.",
        "Then: Seat 1 lays 01.",
        "Then: A tile.",
        "Then: You do.",
    ]


def test_a_reader_cannot_have_a_seat_that_the_game_lacks():
    with pytest.raises(bg.OptionError, match="seat"):
        bg.Game(Pig()).reader(seat=2)


def test_help_is_the_docstrings_and_the_options_by_default():
    told = help_json(bg.Rounds(Pig(target=30, house_rules=[SafeStart(), HeadStart()]), 3), ENGLISH)
    assert (told["title"], told["match"]) == ("Pig", "A match of 3 rounds.")
    assert told["goal"] == "Roll as often as you dare, and be the first to reach the target."
    assert told["text"][-1] == "Target: 30"
    assert [(rule["title"], rule["text"]) for rule in told["house_rules"]] == [
        ("Safe start", "The first roll of a turn always counts, even a one."),
        ("Head start (points: 2)", "The first seat starts with some points, as in Golf."),
    ]


def test_a_rule_sheets_steps_are_told_in_their_order():
    *_, passing, taking = help_json(Hearts(), ENGLISH)["text"]
    assert passing.startswith("All lay three cards")
    assert taking.startswith("The highest card")


def test_a_rule_without_a_docstring_does_not_get_the_librarys():
    assert about_json(Double, ["en"]) == {"title": "Double", "text": ""}


def test_a_house_rule_can_change_the_goal_and_the_words_for_the_end():
    game = by_hand(Pig(target=4, house_rules=[Double()]), "roll", "die 5")
    assert help_json(game.rules, ENGLISH)["goal"] == "Get half way."
    assert ending_json(game, 0, ENGLISH)["why"] == "Half way!"


def test_help_of_the_wrong_kind_names_its_rule():
    @attrs.frozen(kw_only=True)
    class Chatty(bg.HouseRule[bg.State]):
        name = "chatty"

        def how_to_play(self, rules):
            return "Just play."

    with pytest.raises(bg.HouseRuleError, match="how_to_play of house rule 'chatty'"):
        help_json(Pig(house_rules=[Chatty()]), ENGLISH)


def test_a_step_gives_its_own_prompt_and_labels():
    game = bg.Game(Hearts(), seed=3)
    view, action = game.view(0), game.legal_actions()[0]
    assert prompt_words(view, ENGLISH) == "Pass a card"
    assert action_label(view, action, ENGLISH) == f"Pass {action.card.label}"


def test_a_refusal_lists_no_notation_for_a_brief_reader():
    game = by_hand(Pig())
    assert game.reader(brief=True).say(game.why_not("hold")) == "that cannot be played now"


def test_a_game_that_says_nothing_has_no_turnings_and_one_picture():
    game = by_hand(Pig(), "roll", "die 5")
    roll, hold = game.legal_actions()
    assert turnings(game, 0, [roll, hold], ENGLISH) == [(roll, None), (hold, None)]
    assert refused_svg(game.view(0), roll, ENGLISH) is None
    assert draw_view(game.view(0), upright=True) == draw_view(game.view(0))


def test_each_house_rule_has_the_points_that_it_adds_in_its_turn():
    game = by_hand(Pig(target=4, house_rules=[HeadStart(), Double()]), "roll", "die 5")
    assert [tuple(row.values()) for row in ending_json(game, 0, ENGLISH)["sources"]] == [
        ("Points", [5, 0]),
        ("Head start (points: 2)", [2, 0]),
        ("Twice", [7, 0]),
    ]


def test_points_that_no_source_claims_are_still_counted():
    @attrs.frozen(kw_only=True)
    class Halves(Pig):
        def score_sources(self, view):
            return {"Half": [points // 2 for points in view.position.points]}

    sources = ending_json(by_hand(Halves(target=4), "roll", "die 5"), 0, ENGLISH)["sources"]
    assert [tuple(row.values()) for row in sources] == [("Half", [2, 0]), ("Other points", [3, 0])]


@pytest.mark.parametrize("terms", [{}, {"until_wins": 2}, {"until_points": 15}])
def test_a_matchs_rounds_add_up_to_its_scores_however_it_ends(terms):
    whole = played_out(bg.Rounds(Pig(target=10), 4, **terms))
    given_up = whole.at(whole.action_count - 2)
    given_up.resign(0)
    for game in (whole, given_up):
        rows = ending_json(game, 0, ENGLISH)["sources"]
        assert [row["label"] for row in rows] == [f"Round {n + 1}" for n in range(game.state.round)]
        totals = map(sum, zip(*(row["points"] for row in rows), strict=True))
        assert tuple(totals) == game.outcome.scores


def test_the_ending_says_you_to_the_winner_and_to_whoever_resigned():
    game = by_hand(Pig())
    assert ending_json(game, 0, ENGLISH) is None
    game.resign(0)
    ends = [ending_json(game, seat, game.reader(seat=seat)) for seat in (0, 1, None)]
    assert [(end["headline"], end["why"]) for end in ends] == [
        ("Zoé wins!", "You resigned."),
        ("You win!", "Ada resigned."),
        ("Zoé wins!", "Ada resigned."),
    ]


def test_a_partner_wins_with_you():
    game = by_hand(Pig(players=4, target=4, house_rules=[bg.Teams()]), "roll", "die 5")
    assert ending_json(game, 2, game.reader(seat=2))["headline"] == "You win with Ada!"


@pytest.mark.parametrize(
    ("bets", "is_shown"), [(("call", "call"), True), (("raise", "fold"), False)]
)
def test_a_rounds_last_position_shows_the_cards_that_were_shown_and_no_others(bets, is_shown):
    game = by_hand(bg.Rounds(Leduc(), 2), "deal jh", "deal ks", "call", "call", "deal qh", *bets)
    [end] = round_ends(game, 0, ENGLISH)
    assert (game.state.round, end["round"], end["revision"]) == (2, 1, game.revision)
    assert (">K<" in end["svg"]) == is_shown
    assert round_ends(game, 0, ENGLISH, since=game.revision) == []


def test_the_last_round_of_a_match_has_its_end_too():
    game = played_out(bg.Rounds(Leduc(), 3))
    assert [end["round"] for end in round_ends(game, None, ENGLISH)] == [1, 2, 3]


def test_a_declared_die_shows_its_face():
    [motion] = last_motions(by_hand(Pig(), "roll", "die 5"), 1)
    assert (motion["kind"], motion["piece"].count("<circle")) == ("show", 5)


def test_each_die_of_a_pool_shows_its_face_also_in_a_roll_with_no_line():
    game = by_hand(Backgammon(), "opening 3 1")
    throws = last_motions(game, 0)
    for text in ("8/5", "6/5", "dice 2 6"):
        game.play(text)
    throws += last_motions(game, 0)
    assert [(it["piece"].count("rx="), it["piece"].count("<circle")) for it in throws] == [
        (2, 3 + 1),
        (2, 2 + 6),
    ]


@pytest.mark.parametrize(
    ("declared", "dice"),
    [
        ({"faces": (bg.Die(2) * 2).odds}, [2]),
        ({"faces": lambda rules: (bg.Die(2) * 12).unordered}, [12]),
        ({"faces": bg.Part(bg.Die(2) * 5), "odds": lambda: (bg.Die(2) * 3).unordered}, [3]),
        ({"faces": bg.Bag([1, 2, 3]).draw_several(2)}, []),
    ],
    ids=["in order", "by the rules", "by the position", "counters from a bag"],
)
def test_only_odds_that_come_from_dice_are_shown_as_dice(declared, dice):
    @attrs.frozen(kw_only=True)
    class Cup(bg.HouseRule[PigState]):
        name = "cup"

        def setup(self, state):
            return state.then(self.shake)

        @bg.chance("cup {faces}", **declared)
        def shake(self, state, faces):
            return state

    game = by_hand(Pig(house_rules=[Cup()]))
    game.play(next(iter(game.chance)))
    pieces = [motion["piece"] for motion in last_motions(game, 0)]
    assert [piece.count("rx=") for piece in pieces] == dice
    assert all(float(ElementTree.fromstring(it).get("width")) < 420 for it in pieces)


def test_a_checker_slides_between_the_points_as_each_seat_sees_them():
    game = by_hand(Backgammon(), "opening 3 1", "8/5")
    for seat, points in enumerate([(8, 5), (17, 20)]):
        picture = view_svg(game.view(seat), ENGLISH)
        [motion] = last_motions(game, seat)
        assert motion["path"] == [[*picture.point(f"point {it}")] for it in points]


def test_a_die_that_a_seat_is_not_told_of_is_not_shown():
    @attrs.frozen(kw_only=True)
    class Cup(bg.HouseRule[PigState]):
        name = "cup"

        def setup(self, state):
            return state.then(self.shake)

        @bg.chance(
            "cup {pips}", pips=bg.Die(6), says="A {pips}.", seen_by=lambda: 0, others="A roll."
        )
        def shake(self, state, pips):
            return state

    game = by_hand(Pig(house_rules=[Cup()]), "cup 3")
    assert [len(last_motions(game, seat)) for seat in (0, 1, None)] == [1, 0, 0]


def hearts_after(moves):
    game = bg.Game(Hearts(), seed=3)
    for _ in range(moves):
        game.play(game.legal_actions()[0])
    return game


def test_a_card_slides_from_its_hand_and_a_full_trick_gets_a_pause_before_it_goes():
    kinds = [[it["kind"] for it in last_motions(hearts_after(n), 0)] for n in range(13, 17)]
    assert kinds == [["slide"], ["slide"], ["slide"], ["slide", "pause", "slide"]]


@pytest.mark.parametrize("moves", [16, 20, 24, 64])
def test_a_trick_is_lifted_whole_and_slides_to_the_seat_that_took_it(moves):
    game = hearts_after(moves)
    [winner] = (n for n in range(4) if str(game.log(0)[-1]) == f"Seat {n} takes the trick.")
    played, taken = beats(game, 0, game.reader(), since=moves - 1)
    [slide], card = taken["motions"], 'fill="white" stroke="#'
    assert slide["piece"].count(card) == 4
    assert played["svg"].count(card) - taken["svg"].count(card) == 3
    goal = view_svg(game.view(0), game.reader()).point(f"seat {winner}")
    assert slide["path"][-1] == pytest.approx(goal, abs=0.1)


def test_a_card_is_lifted_from_the_hand_that_it_leaves():
    game = hearts_after(12)
    seat, before = game.to_move, game.svg(game.to_move)
    game.play("play 2c")
    [beat] = beats(game, seat, game.reader(), since=12)
    assert beat["svg"].count(">2<") == before.count(">2<") - 1
    assert ">2<" in beat["motions"][0]["piece"]


def test_cards_that_others_pass_move_unseen():
    one, other = hearts_after(3), hearts_after(3)
    one.play(one.legal_actions()[0])
    other.play(other.legal_actions()[-1])
    for seat in (1, 2, None):
        assert beats(one, seat, ENGLISH, since=0) == beats(other, seat, ENGLISH, since=0)


def test_nothing_moves_after_an_undo():
    game = by_hand(Pig(), "roll", "die 5", "hold")
    game.undo()
    assert last_motions(game, 0) == []


def test_a_house_rules_event_moves_between_the_pictures_places():
    @attrs.frozen
    class CoinGiven(bg.Event):
        def animate(self, view):
            yield Motion("slide", ["seat 0", "seat 1"], Svg(10, 10))

    @attrs.frozen(kw_only=True)
    class Coins(bg.HouseRule[bg.State]):
        name = "coins"

        def after(self, state, before, action, emit):
            emit(CoinGiven())
            return state

    [motion] = last_motions(by_hand(Pig(house_rules=[Coins()]), "roll"), None)
    (left, top), (right, level) = motion["path"]
    assert (left < right, top) == (True, level)
    assert ElementTree.fromstring(motion["piece"])[1].get("fill") == "none"


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [(("fly",), "kind of motion"), (("show",), "a piece"), (("hop", "a1", Svg(1, 1)), "a path")],
)
def test_a_motion_that_cannot_be_played_is_refused(arguments, fault):
    with pytest.raises(bg.OptionError, match=fault):
        Motion(*arguments)
