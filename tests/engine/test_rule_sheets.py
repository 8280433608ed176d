import pickle
from fractions import Fraction
from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.engine._door import actions_from
from tests.support.playing import after, legal, play_on, refusal
from tests.support.sheets import Dare, Market, Picks, Raid, Sheet, plus


def played(rules, *texts):
    game = bg.Game(rules, manual_chance=True)
    for text in texts:
        game.play(text)
    return game


def log(game, seat):
    return [str(event) for event in game.log(seat)]


def sheet(**members):
    return attrs.frozen(kw_only=True)(type("Mine", (Sheet,), {"name": "mine", **members}))


def rule(**members):
    return attrs.frozen(kw_only=True)(type("Mine", (bg.HouseRule,), {"name": "mine", **members}))()


def test_the_turn_ends_when_nothing_is_due():
    game = played(Dare(), "roll", "die 4")
    assert (legal(game.state), game.view(0).prompt) == (["roll", "keep"], "Roll or keep")
    game.play("keep")
    assert (game.to_move, game.state.turn, game.state.due) == (1, 1, ("roll",))
    assert log(game, 1) == ["Seat 0: roll.", "Seat 0 rolls a 4.", "Seat 0: keep."]


def test_the_lists_and_the_odds_come_from_the_steps():
    rules = Dare()
    assert [*map(str, rules.all_actions())] == ["roll", "keep"]
    odds = played(rules, "roll").chance
    assert {str(it): odds[it] for it in odds} == {f"die {n}": Fraction(1, 6) for n in range(1, 7)}
    assert [*odds] == [*rules.all_chance_results()]
    assert rules.parse_action(" DIE  3").pips == 3


def test_states_that_are_reached_in_two_ways_are_one():
    start = Dare().initial_state()
    a, b = (after(start, "roll", f"die {x}", "roll", f"die {y}") for x, y in ((2, 4), (3, 3)))
    assert (a, hash(a)) == (b, hash(b))
    assert legal(pickle.loads(pickle.dumps(a))) == ["roll", "keep"]


@pytest.mark.parametrize("game", [Dare, Picks, Raid, Market])
def test_a_rule_sheet_is_saved_and_sampled_at_every_point(game):
    whole = play_on(bg.Game(game(), seed=2), 5)
    again = bg.loads(bg.dumps(whole), using=[game])
    assert (again.state, again.log(1)) == (whole.state, whole.log(1))
    view = whole.view(1)
    assert whole.rules.view(whole.rules.sample_state(view, Random(1)), 1) == view


def test_a_step_names_the_next_seat():
    again = bg.changes(Dare.keep)(lambda self, usual, state, seat: usual.with_next_seat(seat))
    game = played(Dare(house_rules=[rule(again=again)]), "roll", "die 2", "keep")
    assert (game.to_move, game.state.turn) == (0, 1)


def test_a_rule_changes_a_hook_the_odds_and_a_refusal():
    mine = rule(
        lucky=bg.changes(Dare.is_bust)(lambda self, usual, state, pips: False),
        low=bg.changes(Dare.die.odds)(lambda self, usual, state: usual.map(lambda n: min(n, 2))),
        bold=bg.changes(Dare.keep.refusal)(
            lambda self, usual, state, seat: "be bold" if state.points[seat] < 2 else usual
        ),
    )
    state = after(Dare(house_rules=[mine]).initial_state(), "roll")
    assert [*state.rules.chance(state).weights.values()] == [1, 5]
    state = after(state, "die 1")
    assert (legal(state), refusal(state, "keep")) == (["roll"], bg.Refusal("mine", "be bold"))


def test_a_rule_takes_a_step_over_or_skips_it():
    double = bg.replaces(Dare.die)(lambda self, state, seat, pips: Dare.die(state, seat, 2 * pips))
    skip = bg.replaces(Dare.roll.start)(
        lambda self, state, seat: None if state.points[seat] else state.then(Dare.die)
    )
    game = played(Dare(house_rules=[rule(double=double, skip=skip)]), "die 1")
    assert (game.state.points, legal(game.state)) == ((2, 0), ["roll", "keep"])


def test_a_rules_move_stands_beside_the_games_and_is_named_in_refusals():
    cash = bg.move("cash", beside=Dare.keep)(lambda self, state, seat: plus(state, seat, 1))
    game = played(Dare(house_rules=[rule(cash=cash)]), "roll", "die 2")
    assert legal(game.state) == ["roll", "keep", "cash"]
    assert "cash" in game.why_not("die 3").message
    game.play("cash")
    assert (game.state.points, game.to_move) == ((3, 0), 1)


def test_a_subclass_overrides_a_steps_body_and_rules_still_change_it():
    @attrs.frozen(kw_only=True)
    class Taxed(Dare):
        def keep(self, state, seat):
            return plus(super().keep(state, seat), seat, -1)

    tip = bg.changes(Dare.keep)(lambda self, usual, state, seat: plus(usual, seat, 10))
    game = played(Taxed(house_rules=[rule(tip=tip)]), "roll", "die 2", "keep")
    assert game.state.points == (11, 0)


# Fields, parts and deals.

DEALT = [f"deal {card}" for card in range(1, 7)]


def test_a_deal_shows_each_card_to_its_seat_alone():
    game = played(Market(), *DEALT)
    assert log(game, 1)[:3] == ["Seat 0 gets a card.", "Seat 1 gets 2.", "Seat 2 gets a card."]
    assert sorted(game.state.cards[0]) == [1, 4]


def test_a_move_is_drafted_field_by_field():
    game = played(Market(), *DEALT)
    (draft,) = game.drafts()
    assert (draft.field, sorted(draft.values), draft.sizes) == ("goods", [1, 4], (1, 2))
    draft = draft.choose([4])
    assert draft.values == (1, 2)
    with pytest.raises(bg.IllegalActionError, match="cannot sell to yourself"):
        draft.choose(0)
    assert draft.choose(2).values == (1,)
    assert draft.choose(2).choose(1).action in game.legal_actions()
    assert len(game.legal_actions()) == 2 * (1 + 1 + 2)


def test_a_part_is_typed_in_any_order_and_a_line_is_secret_to_two():
    game = played(Market(), *DEALT, "Sell 4 1 to 2 for 2")
    assert str(game.history[-1]) == "sell 1 4 to 2 for 2"
    assert [log(game, seat)[-1] for seat in (0, 1, 2)] == [
        "Seat 0 sells 1 and 4 to Seat 2.",
        "Seat 0 sells something to Seat 2.",
        "Seat 0 sells 1 and 4 to Seat 2.",
    ]


def test_a_refusal_names_the_field():
    game = played(Market(), *DEALT)
    assert "choose 1 or 2 of 1 4" in game.why_not("sell 2 to 1 for 1").message
    assert "price can be 1" in game.why_not("sell 1 to 1 for 2").message


def test_a_huge_product_is_played_without_being_listed():
    def code(self, state, seat, a, b, c):
        return plus(state, seat, a + b + c)

    big = range(10_000)
    step = bg.move("code {a} {b} {c}", a=big, b=big, c=big)(code)
    game = bg.Game(sheet(code=step, _turn=lambda self, state: state.then(self.code))())
    game.play(game.drafts()[0].choose(9_999).choose(1).choose(5).action)
    game.play("code 1 2 3")
    assert game.state.points == (10_005, 6)
    assert str(game.drafts()[0].choose(7)) == "code 7 ? ?"
    assert str(next(actions_from(game.drafts()[0].choose(7)))) == "code 7 0 0"
    assert game.why_not("nonsense").code == game.why_not("code a b c").code == "unreadable"
    assert "code 0 0 7, ..." in game.why_not(bg.Word("wait")).message


def test_a_refusal_lists_the_choices_as_house_rules_leave_them():
    wait = bg.move("wait", anytime=True)(lambda self, state, seat: state)
    game = played(Dare(house_rules=[rule(wait=wait)]))
    assert game.why_not("keep").message.endswith("choose from roll, wait")


# Mistakes.


def going(step, due=lambda step: step):
    return sheet(go=step, _turn=lambda self, state: state.then(due(self.go)))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (going(bg.move("go")(lambda self, state, seat: None)), "go of 'mine' must return the next"),
        (going(bg.move("go", why_not=lambda: "no")(lambda self, state, seat: state)), "nothing to"),
        (going(bg.automatic(lambda self, state: state.then(self.go))), "no end.*such as go"),
        (going(bg.automatic(lambda self, state, n: state)), r"\.given\(n=\.\.\.\)"),
        (
            going(bg.automatic(lambda self, state, n: state), lambda go: go.given(n=bg.Piles("a"))),
            "they are secret",
        ),
        (going(bg.move("go")(lambda self, state, seat: state), lambda go: go.by(7)), "from 0 to 1"),
        (sheet(_turn=lambda self, state: state.then(self._scores)), "then takes steps"),
    ],
)
def test_a_mistake_in_a_step_is_named(game, words):
    with pytest.raises(bg.OptionError, match=words):
        play_on(bg.Game(game()), 1)


def test_a_change_with_other_parameters_is_refused_at_once():
    with pytest.raises(bg.HouseRuleError, match=r"\(self, usual, state, pips\)"):
        bg.changes(Dare.is_bust)(lambda self, state, pips: True)


def test_a_change_of_another_games_step_is_refused():
    tip = bg.changes(Dare.roll)(lambda self, usual, state, seat: usual)
    with pytest.raises(bg.HouseRuleError, match=r"Dare\.roll, which is not part of zauberlehrling"):
        bg.new_game("zauberlehrling", house_rules=[rule(tip=tip)])


# House rules with steps of their own.


def test_the_steps_of_set_up_come_in_the_order_of_the_rules():
    def greeting(name):
        say = bg.move(name)(lambda self, state, seat: state)
        return rule(name=name, say=say, setup=lambda self, state: state.then(self.say))

    state = Dare(house_rules=[greeting("hello"), greeting("ahoy")]).initial_state()
    assert state.due == ("hello:say", "ahoy:say")


def test_after_is_asked_once_about_an_action_that_a_step_resumes():
    def instead(self, state, action, emit):
        return state.then(self.sure.given(action=action))

    def after(self, state, before, action, emit):
        return self.remember(state, (*self.memory(state, ()), str(action)))

    sure = bg.move("sure")(lambda self, state, seat, action: self.resume(state, action))
    game = played(Dare(house_rules=[rule(instead=instead, sure=sure, after=after)]), "roll", "sure")
    assert game.view(0).memory == {"mine": ("roll",)}


@attrs.frozen
class Card:
    kind: str
    worth: int


@pytest.mark.parametrize("shows_hands", [True, False])
def test_a_rule_can_show_its_hands_at_the_end(shows_hands):
    def setup(self, state):
        return self.remember(state, bg.Piles(cards, hands=2)).then(self.deal.to(0))

    cards = [Card("boost", 2), Card("brake", 1)]
    secret = rule(setup=setup, deal=bg.Deal(None, cards), shows_hands=shows_hands)
    game = bg.Game(Dare(house_rules=[secret]), manual_chance=True)
    game.play(next(iter(game.chance)))
    assert log(game, 0) == ["Seat 0 gets boost 2."]
    assert game.view(1).memory["mine"].describe(0) == "1 hidden"
    game.resign(0)
    assert game.view(1).memory["mine"].describe(0) == ("boost 2" if shows_hands else "1 hidden")


def test_a_game_can_tell_whether_its_hook_is_changed():
    never = bg.changes(Dare.is_bust)(lambda self, usual, state, pips: False)
    assert Dare(house_rules=[rule(never=never)]).is_hooked(Dare.is_bust)
    assert not Dare(house_rules=[rule()]).is_hooked(Dare.is_bust)


def test_a_part_is_written_in_the_order_of_its_items():
    take = bg.move("take {some}", some=bg.Part([3, 12], 2))(lambda self, state, seat, some: state)
    rules = sheet(take=take, _turn=lambda self, state: state.then(self.take))()
    assert legal(rules.initial_state()) == ["take 3 12"]


def test_a_move_that_is_not_among_the_choices_is_explained():
    asked = []

    def explain(n):
        asked.append(n)
        return n == 3 and "three is too many"

    take = bg.move("take {n}", n=range(1, 5), choices=lambda: [1, 2], explain=explain)
    turn = {"_turn": lambda self, state: state.then(self.take)}
    game = played(sheet(take=take(lambda self, state, seat, n: state), **turn)(), "take 1")
    assert (legal(game.state), asked) == (["take 1", "take 2"], [])
    assert game.why_not("take 3").message == "three is too many"
    assert game.why_not("take 4").message.endswith("n can be 1, 2")


def test_a_rule_reads_its_memory_from_the_position_of_a_view():
    def setup(self, state):
        return self.remember(state, bg.Piles("AB", hands=2).move("A", "deck", 0))

    mine = rule(setup=setup)
    game = bg.Game(Dare(house_rules=[mine]))
    known = [mine.memory(game.view(seat).position, None).describe(0) for seat in (0, 1)]
    assert known == ["A", "1 hidden"]


def test_the_log_gives_a_card_its_label():
    lead = bg.move("lead {card}", card=bg.Card.pack())(lambda self, state, seat, card: state)
    game = played(sheet(lead=lead, _turn=lambda self, state: state.then(self.lead))(), "lead 10h")
    assert log(game, 1) == ["Seat 0: lead 10♥."]


def test_slips_that_would_change_the_game_are_named():
    with pytest.raises(bg.OptionError, match=r"a \| b"):
        Dare().initial_state().then(Dare.roll or Dare.keep)
    with pytest.raises(bg.OptionError, match="lowest_win has no effect"):
        sheet(lowest_win=True, _turn=Dare._turn)()


def test_a_choice_outside_the_declared_values_is_named():
    take = bg.move("take {n}", n=range(3), choices=lambda: [1, 7])(
        lambda self, state, seat, n: state
    )
    rules = sheet(take=take, _turn=lambda self, state: state.then(self.take))()
    with pytest.raises(bg.OptionError, match="take of 'mine' offers n=7"):
        legal(rules.initial_state())


def test_dice_are_the_items_of_a_part():
    keep = bg.move("keep {dice}", dice=bg.Part(bg.Die(2) * 2, 2))(
        lambda self, state, seat, dice: state
    )
    rules = sheet(keep=keep, _turn=lambda self, state: state.then(self.keep))()
    assert legal(rules.initial_state()) == ["keep 1 1", "keep 1 2", "keep 2 2"]


def test_a_step_that_is_called_in_place_of_being_made_due_says_so():
    with pytest.raises(bg.OptionError, match=r"roll was called wrongly.*without calling it"):
        Dare.roll()
