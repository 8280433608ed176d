"""Each law of the kit can fail: here is a broken ruleset for each."""

import itertools
from fractions import Fraction

import attrs
import pytest
from hypothesis import find

import boardgames_core as bg
from boardgames_core.testing import check_ruleset, states
from tests.support.languages import compile_into
from tests.support.nim import Heap, Nim, Take

frozen = attrs.frozen(kw_only=True)
CALLS = itertools.count()


@frozen
class Impure(Nim):
    def _apply(self, state, action, emit):
        return attrs.evolve(super()._apply(state, action, emit), secret=next(CALLS))


@frozen
class Mutating(Nim):
    def _apply(self, state, action, emit):
        object.__setattr__(state, "secret", 1)
        return super()._apply(state, action, emit)


@frozen
class ShortOdds(Nim):
    def _chance(self, state):
        return {Take(1): Fraction(1, 2), Take(2): Fraction(1, 3)}


@frozen
class ChanceOfNumbers(Nim):
    def _chance(self, state):
        return bg.Die(2).odds


@frozen
class ReturnsNothing(Nim):
    def _apply(self, state, action, emit):
        pass


@frozen
class RefusesListed(Nim):
    def _why_not(self, state, action):
        return bg.Refusal("no", "no") if action == Take(2) else None


@frozen
class ListsTwice(Nim):
    def _legal_actions(self, state):
        return [Take(1), Take(1)]


@frozen
class AcceptsAnything(Nim):
    def _why_not(self, state, action):
        return None


@frozen
class Misreads(Nim):
    def _parse_action(self, text):
        return Take(1)


@frozen
class HoldsAClosure(Nim):
    def _initial_state(self, first):
        return Heap(rules=self, seat=first, secret=CLOSURE)

    def _view(self, state, seat):
        return bg.OpenView(position=attrs.evolve(state, secret=0))


CLOSURE = (lambda: lambda: 0)()


@frozen
class ForgetsAnOption(Nim):
    size: int = attrs.field(default=1, converter=lambda size: size + 1, eq=False)

    def _initial_state(self, first):
        return Heap(rules=self, seat=first, secret=self.size)


@frozen
class DeadEnd(Nim):
    def _legal_actions(self, state):
        return [Take(1)] if state.left > 7 else []


@frozen
class Endless(Nim):
    def _outcome(self, state):
        return None


@frozen
class SamplesWrongly(Nim):
    def _sample_state(self, view, rng):
        return Heap(rules=self, left=9)


@frozen
class LeakyView(bg.View):
    left: int
    secret: int = attrs.field(eq=False)

    def _json(self):
        return {"left": self.left}


@frozen
class Secretive(Nim):
    def _initial_state(self, first):
        return Heap(rules=self, seat=first, secret=7)

    def _view(self, state, seat):
        return LeakyView(left=state.left, secret=state.secret)

    def _sample_state(self, view, rng):
        return Heap(rules=self, left=view.left)


@frozen
class LeaksInText(Secretive):
    def draw_text(self, view, names):
        return str(view.secret)


@frozen
class LeaksInSvg(Secretive):
    def draw_svg(self, view, names):
        return bg.drawing.Svg(view.secret, 1)


@pytest.mark.parametrize("rules", [Nim(), Secretive(), bg.Rounds(Nim(), 2)])
def test_a_sound_ruleset_passes(rules):
    check_ruleset(rules)


@pytest.mark.parametrize(
    ("broken", "law"),
    [
        (Impure, "'pure'.*varying states"),
        (Mutating, "'pure'.*changed the state"),
        (ShortOdds, "'odds'.*5/6"),
        (RefusesListed, "'listed'.*take 2"),
        (ChanceOfNumbers, "'odds'.*_chance"),
        (ReturnsNothing, "'listed'.*_apply"),
        (ListsTwice, "'listed'.*twice"),
        (AcceptsAnything, "'refused'"),
        (Misreads, "'notation'.*'take 2'"),
        (HoldsAClosure, "'pickle'"),
        (ForgetsAnOption, "'record'"),
        (DeadEnd, r"'no dead end'.*\n.*after \['take 1', 'take 1'\]"),
        (Endless, "'ends'"),
        (SamplesWrongly, "'sampled view'.*another view"),
        (LeaksInText, "'sampled view'.*text has '7', and a sample's '0'"),
        (LeaksInSvg, "'sampled view'.*SVG"),
    ],
)
def test_a_broken_ruleset_fails_its_law(broken, law):
    with pytest.raises(AssertionError, match=f"the law {law}"):
        check_ruleset(broken(), max_actions=50)


@pytest.mark.parametrize(
    ("broken", "method"), [(ChanceOfNumbers, "_chance"), (ReturnsNothing, "_apply")]
)
def test_a_game_names_the_method_that_answers_wrongly(broken, method):
    with pytest.raises(bg.OptionError, match=f"{method} of nim"):
        bg.Game(broken()).play("take 1")


def test_the_strategy_reaches_the_start_the_middle_and_the_end():
    for left in (9, 5, 0):
        assert find(states(Nim()), lambda state, left=left: state.left == left).left == left


def test_a_game_without_pictures_is_shown_by_its_keys():
    game = bg.Game(Nim())
    assert game.text(0) == "Left: 9    Secret: 0\n> Seat 0 (you)\n  Seat 1\nSeat 0 to move."
    assert ">left<" in game.svg(0)
    assert (
        game.why_not("take 3").message == "take 3 cannot be played now; choose from take 1, take 2"
    )


@frozen
class Offering(Nim):
    """Patched in place of Nim, since isinstance remembers a protocol that a class once met."""


def offering(monkeypatch, **methods):
    sound = {
        "all_actions": lambda self: [Take(1), Take(2), Take(3)],
        "all_chance_results": lambda self: [],
        "encode": lambda self, view: [0],
        "evaluate": lambda self, state: [0.5, 1],
        "draw_text": lambda self, view, names: "",
        "draw_compact_text": lambda self, view, names: "",
        "draw_svg": lambda self, view, names: bg.drawing.Svg(1, 1),
        "draw_action": lambda self, action: None,
        "action_places": lambda self, action: [action.count],
    }
    for name, method in (sound | methods).items():
        method.__qualname__ = name
        monkeypatch.setattr(Offering, name, method, raising=False)
    return Offering()


def test_sound_optional_methods_pass(monkeypatch):
    check_ruleset(bg.Rounds(offering(monkeypatch), 2), games=1)


@pytest.mark.parametrize(
    "name",
    [
        *("all_actions", "all_chance_results", "encode", "evaluate"),
        *("draw_text", "draw_compact_text", "draw_svg", "draw_action", "action_places"),
    ],
)
def test_an_optional_method_with_the_wrong_arguments_is_named(name, monkeypatch):
    rules = offering(monkeypatch, **{name: lambda self, one, two, three: None})
    for each in (rules, bg.Rounds(rules, 2)):
        with pytest.raises(AssertionError, match=rf"{name}\(\) missing"):
            check_ruleset(each, games=1)


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("action_places", lambda self, view: view.position),
        ("action_places", lambda self, action: "e4"),
        ("draw_action", lambda self, action: ["a line"]),
        ("evaluate", lambda self, state: 0.5),
        ("evaluate", lambda self, state: [0.5]),
    ],
)
def test_an_optional_method_that_answers_wrongly_is_named(name, method, monkeypatch):
    with pytest.raises(AssertionError, match=f"'optional methods'.*{name}"):
        check_ruleset(offering(monkeypatch, **{name: method}), games=1)


@frozen
class Interrupts(bg.HouseRule):
    name = "interrupts"
    notation = bg.Notation(bg.Word("wait"))
    turn: int

    def interrupt(self, state):
        return ["wait"] if state.turn == self.turn else None

    def play(self, state, action, emit):
        return state


@pytest.mark.parametrize("turn", [0, 2])
def test_a_hook_that_answers_wrongly_is_named_and_no_other_law(turn):
    report = "the law 'house rule' is broken: .*interrupt of house rule 'interrupts' must return"
    with pytest.raises(AssertionError, match=report):
        check_ruleset(Nim(house_rules=[Interrupts(turn=turn)]))


@bg.spelt("drink {card}", card=["milk", "water"])
@attrs.frozen
class Drink(bg.Action):
    card: str


@frozen
class Menu(bg.HouseRule[Heap]):
    def cards(self, cards):
        return cards


@frozen
class Cafe(bg.Ruleset[Heap, bg.OpenView[Heap]]):
    name = "cafe"
    notation = bg.Notation(Drink)
    rule_base = Menu
    menu: tuple[str, ...] = ("milk", "water")

    def _initial_state(self, first):
        return Heap(rules=self, seat=first)

    def _legal_actions(self, state):
        return [*map(Drink, self.ask(Menu.cards, self.menu))]

    def _apply(self, state, action, emit):
        return state.with_turn_ended()

    def _scores(self, state):
        return (0, 0)

    def _outcome(self, state):
        return self.standings(state, "closed") if state.turn == 6 else None


@frozen
class Tea(Menu):
    name = "tea"

    def cards(self, cards):
        return (*cards, "tea")


def test_a_rule_may_add_a_card_that_the_notation_does_not_list_but_the_game_may_not():
    check_ruleset(Cafe(house_rules=[Tea()]))
    with pytest.raises(AssertionError, match=r"'notation'.*tea"):
        check_ruleset(Cafe(menu=("milk", "tea")))


@frozen
class Worded(bg.HouseRule[bg.State]):
    name = "worded"


@pytest.mark.parametrize("owner", [Nim, Worded])
def test_a_catalogue_that_is_not_compiled_is_named_with_the_cure(owner, tmp_path, monkeypatch):
    (tmp_path / "fr.po").touch()
    monkeypatch.setattr(owner, "translations", tmp_path)
    rules = Nim(house_rules=[Worded()])
    with pytest.raises(AssertionError, match=r"'translations'.*fr\.po is not compiled.*msgfmt"):
        check_ruleset(rules, games=1)
    compile_into(tmp_path, "fr", {})
    check_ruleset(rules, games=1)
