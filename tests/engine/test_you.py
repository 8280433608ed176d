"""A step's line says "You" to its own seat, in words that someone has written."""

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.engine import Reader
from tests.support.gallery import GALLERY
from tests.support.languages import compile_into


@attrs.frozen(kw_only=True)
class Calls(bg.RuleSheet[bg.State]):
    name = "calls"

    def _initial_state(self, first):
        return bg.State(rules=self, seat=first)

    def _turn(self, state):
        return state.then(self.call | self.wait | self.nod | self.meet)

    @bg.move("call {to}", to=range(2), says="{seat} calls {to:seat}.", you="You call {to:seat}.")
    def call(self, state, seat, to):
        state = state.say("{seat} wakes.", you="You wake.", seat=to, seen_by=to, others="A noise.")
        return state.then(self.die)

    @bg.chance("die {pips}", pips=[6], says="{seat} rolls {pips}.", you="You roll {pips}.")
    def die(self, state, pips):
        return state

    @bg.move("wait")
    def wait(self, state, seat):
        return state

    @bg.move("nod", says="{seat} nods.")
    def nod(self, state, seat):
        return state

    @bg.move("meet", says="")
    def meet(self, state, seat):
        return state.then(self.wait.by(0, 1))

    def _scores(self, state):
        return 0, 0

    def _outcome(self, state):
        return None


def played(*actions):
    game = bg.Game(Calls(), names=["Ada", "Zoé"])
    for action in actions:
        game.play(action)
    return game


def read(game, seat, language="en"):
    return [*map(game.reader(language, seat=seat).say, game.log(seat))]


def test_a_move_a_roll_and_a_said_line_have_words_for_their_own_seat_alone():
    game = played("call 1")
    assert read(game, 0) == ["You call Zoé.", "A noise.", "You roll 6."]
    assert read(game, 1) == ["Ada calls Zoé.", "You wake.", "Ada rolls 6."]
    assert read(game, None) == ["Ada calls Zoé.", "A noise.", "Ada rolls 6."]


def test_a_line_with_no_such_words_keeps_the_name():
    assert read(played("nod"), 0) == ["Ada nods."]


def test_the_engines_own_lines_say_you():
    game = played("wait", "meet", "wait")
    assert read(game, 0) == ["You: wait.", "You choose wait."]
    assert read(game, 0, "fr") == ["Vous : wait.", "Vous choisissez wait."]
    assert read(game, 1) == ["Ada: wait.", "Ada has chosen."]


def test_a_dealt_card_is_yours():
    game = bg.Game(GALLERY["leduc"].game(), seed=1, names=["Ada", "Zoé"])
    own, other = read(game, 0)
    assert (own.startswith("You get "), other) == (True, "Zoé gets a card.")


def test_the_words_for_you_are_translated_as_plain_text(tmp_path, monkeypatch):
    compile_into(tmp_path, "fr", {"You call {to:seat}.": "Vous appelez {to}."})
    monkeypatch.setattr(Calls, "translations", tmp_path)
    assert read(played("call 1"), 0, "fr")[0] == "Vous appelez Zoé."


@pytest.mark.parametrize(
    ("says", "you", "advice"),
    [
        ("{seat} takes a card.", "You take {card}.", "use seen_by and others"),
        ("A card is taken.", "You take a card.", "needs a line with {seat}"),
        (None, "You take a card.", "needs a line with {seat}"),
        (bg.Message("taken"), "You take a card.", "with_forms"),
    ],
)
def test_words_for_you_that_do_not_match_their_line_are_refused(says, you, advice):
    declare = bg.move("take {card}", card="AB", says=says, you=you)
    with pytest.raises(bg.OptionError, match=advice):
        declare(lambda self, state, seat, card: state)


def test_a_form_in_plain_text_is_filled_in_with_its_messages_values():
    hops = bg.Message("hops", "{seat} hops {count} to {to:seat}.", seat=0, count=2, to=1)
    hops = hops.with_forms(you="You hop {count} to {to:seat}.", brief="{seat} hops.")
    assert Reader(names=["Ada", "Zoé"], seat=0).say(hops) == "You hop 2 to Zoé."
    assert Reader(names=["Ada", "Zoé"], brief=True).say(hops) == "Ada hops."
    with pytest.raises(bg.OptionError, match="needs a value for pips"):
        hops.with_forms(you="You roll {pips}.")


@pytest.mark.parametrize("argument", ["says", "others"])
def test_a_steps_line_cannot_be_a_message_about_one_seat(argument):
    words = bg.Message("rolls", "{seat} rolls.", seat=0)
    with pytest.raises(bg.OptionError, match="would always name one seat"):
        bg.move("roll", **{argument: words})(lambda self, state, seat: state)
