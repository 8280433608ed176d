"""Messages, their readers, and the catalogues of plug-ins."""

import copy
import json
import pickle

import attrs
import pytest

import boardgames_core as bg
from boardgames_core import Message
from boardgames_core.engine import Reader
from tests.support.gallery import GALLERY
from tests.support.languages import compile_into, watch_for_english
from tests.support.playing import play_on

NAMES = ["Ada", "Zoé", "Bo"]
PAID = "paid", "{seat} pays a coin.", "{seat} pays {count} coins."


def paid(count):
    return Message(*PAID, seat=1, count=count)


def reader_of(folder, language="fr"):
    return Reader(language, names=NAMES, rules=[type("Plugin", (), {"translations": folder})])


def pig(**more):
    return bg.Game(GALLERY["pig"].game(), seed=1, **more)


def test_a_message_is_its_english_and_keeps_its_key_and_values_for_any_reader():
    for message in (paid(2), paid(2).describe(Reader("fr", names=NAMES))):
        assert (message.key, message.values) == ("paid", {"seat": 1, "count": 2})
    assert (paid(1), paid(2)) == ("Seat 1 pays a coin.", "Seat 1 pays 2 coins.")
    assert paid(2).describe(NAMES.__getitem__) == "Zoé pays 2 coins."


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_message_and_a_reader_survive_a_copy(clone):
    error = clone(bg.IllegalActionError(pig().why_not("roll", seat=1)))
    reader = clone(Reader("fr", names=NAMES))
    assert reader.say(error.refusal) == "c'est à Ada de jouer, pas à Zoé"


@pytest.mark.parametrize(
    ("words", "value", "english", "french"),
    [
        ("{it:seat}", (0, 1, 2), "Ada, Zoé and Bo", "Ada, Zoé et Bo"),
        ("{it:seat; }", [(0, 1), (2,)], "Ada and Zoé; Bo", "Ada et Zoé; Bo"),
        ("{it:seat}", None, "nobody", "personne"),
        ("{it:capital}", (), "Nothing", "Rien"),
        ("{it:, }", {3, 1, 2}, "1, 2, 3", "1, 2, 3"),
        ("{it}", Message("timeout"), "timeout", "temps écoulé"),
        ("{it}", "timeout", "timeout", "timeout"),
        ("{it}", "{it.__class__}", "{it.__class__}", "{it.__class__}"),
    ],
)
def test_seats_lists_and_inner_messages_are_worded_and_text_is_left_alone(
    words, value, english, french
):
    message = Message("mine", words, it=value)
    assert [Reader(it, names=NAMES).say(message) for it in ("en", "fr")] == [english, french]


@pytest.mark.parametrize("text", ["", "a {brace", "{seat}"])
def test_plain_text_has_no_placeholders(text):
    assert Reader("fr").say(text) == Message(text).key == text


@pytest.mark.parametrize(
    ("args", "values", "fault"),
    [
        (("k", "{a}"), {}, "needs a value for a"),
        (("k", "{a.b}"), {"a": 1}, "unlike"),
        (("k", "{a!r}"), {"a": 1}, "unlike"),
        (("k", "{a"), {"a": 1}, "cannot read"),
        (("k", "one", "many"), {}, "count"),
        (("{a}",), {"a": 1}, "give a key"),
        ((3,), {}, "is text"),
    ],
)
def test_a_faulty_message_is_refused_where_it_is_written(args, values, fault):
    with pytest.raises(bg.OptionError, match=fault):
        Message(*args, **values)


def test_each_language_has_its_own_plurals(tmp_path):
    compile_into(tmp_path, "fr", {PAID: ("{count} pièce", "{count} pièces")})
    compile_into(tmp_path, "pl", {PAID: ("{count} moneta", "{count} monety", "{count} monet")})
    french, polish = reader_of(tmp_path), reader_of(tmp_path, "pl")
    assert [french.say(paid(n)) for n in (0, 1, 2)] == ["0 pièce", "1 pièce", "2 pièces"]
    assert [polish.say(paid(n)) for n in (1, 22, 5)] == ["1 moneta", "22 monety", "5 monet"]
    assert paid(0) == "Seat 1 pays 0 coins."


@pytest.mark.parametrize(
    "faulty",
    [
        "{seat.__class__}",
        "{seat[0]}",
        "{seat!r}",
        "{count:>999999999}",
        "{0}",
        "{}",
        "{other}",
        "{",
        "{count:{seat} }",
    ],
)
def test_a_translation_with_a_faulty_placeholder_gives_way_to_english(tmp_path, faulty):
    compile_into(tmp_path, "fr", {PAID: (faulty, faulty)})
    assert reader_of(tmp_path).say(paid(2)) == "Zoé pays 2 coins."


def test_a_translation_cannot_make_a_number_a_seat(tmp_path):
    compile_into(tmp_path, "fr", {PAID: ("", "{seat} paie {count:seat}.")})
    assert reader_of(tmp_path).say(paid(2)) == "Zoé paie 2."


@pytest.mark.parametrize(
    ("wanted", "taken"),
    [
        ("FR_ca", "fr"),
        (["de", "fr"], "fr"),
        (["en-GB", "fr"], "en"),
        ("de", "en"),
        ([], "en"),
        ("../locale/fr", "en"),
    ],
)
def test_the_first_language_that_there_is_is_taken(wanted, taken):
    assert Reader(wanted).language == taken


def test_a_region_comes_before_its_language_and_falls_back_to_it(tmp_path):
    compile_into(tmp_path, "fr_CA", {"timeout": "temps échu"})
    reader = reader_of(tmp_path, "fr-CA")
    assert (reader.language, reader.say("timeout"), reader.say("deck")) == (
        "fr-ca",
        "temps échu",
        "pioche",
    )


@pytest.mark.parametrize("language", [None, 3, [3, "fr"]])
def test_a_language_is_text(language):
    with pytest.raises(bg.OptionError, match="a language is a tag"):
        Reader(language)


def test_a_broken_catalogue_is_named_and_english_goes_on(tmp_path):
    (tmp_path / "fr.mo").write_bytes(b"msgid")
    for folder, fault in ((tmp_path, r"fr\.mo"), (tmp_path / "gone", "gone")):
        with pytest.raises(bg.PluginError, match=fault):
            reader_of(folder)
        assert reader_of(folder, "en").say(paid(1)) == "Zoé pays a coin."


def test_a_house_rule_brings_its_catalogue_for_plain_text_and_messages_alike(tmp_path):
    @attrs.frozen(kw_only=True)
    class Toll(bg.HouseRule[bg.State]):
        name = "toll"
        translations = tmp_path

        def forbid(self, state, action):
            return "dare to go on" if str(action) == "hold" else None

        def after(self, state, before, action, emit):
            if str(action) != "roll":
                return state
            emit(bg.Note("sighs.", seat=0))
            emit(bg.Note("Nobody has translated this."))
            state = state.say("{seat} winks at {to:seat}.", seat=0, to=1)
            return state.say(paid(3), seen_by=1)

    compile_into(
        tmp_path,
        "fr",
        {
            "dare to go on": "osez continuer",
            "sighs.": "soupire.",
            "{seat} winks at {to:seat}.": "{to} reçoit un clin d'œil : {seat} !",
            PAID: ("{seat} paie une pièce.", "{seat} paie {count} pièces."),
        },
    )
    rules = attrs.evolve(GALLERY["pig"].game(), house_rules=[Toll()])
    game = bg.Game(bg.Rounds(rules, 2), names=NAMES[:2], manual_chance=True)
    game.play("roll")
    say = game.reader("fr").say
    assert sorted(map(say, game.log(1))) == [
        "Ada soupire.",
        "Nobody has translated this.",
        "Zoé paie 3 pièces.",
        "Zoé reçoit un clin d'œil : Ada !",
    ]
    assert "Zoé pays 3 coins." in {*map(str, game.log(1))} - {*map(str, game.log(0))}
    game.play("die 4")
    assert (say(game.why_not("hold")), game.why_not("hold").code) == ("osez continuer", "toll")
    assert pig().reader("fr").say("sighs.") == "sighs."


def test_an_option_named_translations_is_refused_with_advice():
    @attrs.frozen(kw_only=True)
    class Mine(bg.HouseRule[bg.State]):
        name = "mine"
        translations: str = "locale"

    with pytest.raises(bg.HouseRuleError, match="without one"):
        bg.new_game("indigo", house_rules=[Mine()])


def test_every_refusal_of_a_game_has_its_code_and_the_players_names():
    game = pig(names=NAMES[:2])
    assert game.why_not("roll", seat=1).message == "it is the turn of Ada, not of Zoé"
    game.play("roll")
    for call, code, words in (
        (lambda: game.play("roll", seat=None), "not-your-turn", "not of a spectator"),
        (lambda: game.undo(seat=1), "not-your-turn", "it is Ada that made the last move, not Zoé"),
        (lambda: game.undo(seat=0), "already-seen", "^Ada may have seen"),
        (lambda: game.turn(seat=1 - game.to_move), "not-your-turn", "of (Ada|Zoé)$"),
    ):
        with pytest.raises(bg.IllegalActionError, match=words) as caught:
            call()
        assert (caught.value.code, caught.value.refusal.message) == (code, str(caught.value))


@pytest.mark.parametrize("rounds", [1, 2])
def test_an_outcome_names_who_won_and_who_resigned_wherever_it_is_shown(rounds):
    game = bg.new_game("indigo", names=NAMES[:2], rounds=rounds)
    game.resign(0)
    words = "Zoé wins (Ada resigned). Scores: 0, 0."
    view = game.view(0)
    assert str(game.outcome) == str(view.outcome) == bg.to_json(view)["outcome"]["text"] == words
    assert game.text().endswith(words)
    assert game.reader("fr").say(game.outcome) == "Zoé gagne (Ada a abandonné). Scores : 0, 0."
    assert game.outcome == bg.Outcome(winners=[1], scores=[0, 0], reason="resigned")


def test_the_json_has_keys_and_values_that_no_language_changes():
    game = pig(names=NAMES[:2])
    things = [game.why_not("roll", seat=1), game.view(0)]
    game.resign(1)
    things += game.log(0)[-1], game.outcome
    english, french = (
        json.loads(json.dumps(bg.to_json(things, names=it))) for it in (None, game.reader("fr"))
    )
    for refusal, view, event, outcome in (english, french):
        assert refusal["wording"] == {"key": "not-your-turn", "values": {"waiting": [0], "seat": 1}}
        assert view["prompt_wording"] == {
            "key": "prompt",
            "values": {"moves": [{"key": "roll", "values": {}}]},
        }
        assert event["wording"] == {"key": "resigned", "values": {"seat": 1}}
        assert outcome["wording"]["values"]["reason"] == {
            "key": "outcome.resigned",
            "values": {"seat": 1},
        }
    assert (english[2]["text"], french[2]["text"]) == ("Zoé resigns.", "Zoé abandonne.")
    assert french[0]["message"] == "c'est à Ada de jouer, pas à Zoé"


def test_an_event_that_is_worded_by_hand_goes_by_its_type_and_keeps_its_fields():
    @attrs.frozen
    class BellRung(bg.Event):
        seat: int

        def describe(self, names):
            return f"{names(self.seat)} rings."

    @attrs.frozen
    class Signed(bg.Event):
        wording: str

    data = bg.to_json(BellRung(0), names=Reader("fr"))
    assert (data["text"], data["wording"]) == (
        "Joueur 0 rings.",
        {"key": "bell-rung", "values": {}},
    )
    assert bg.to_json(Signed("mine"))["wording"] == "mine"


def test_a_picture_made_of_parts_has_the_readers_words():
    game = play_on(bg.Game(GALLERY["hearts"].game(), seed=1), moves=6)
    text = game.text(0, language="fr")
    for words in ("Joueur 0 (vous)", "Main (vous) :", "faces cachées", "de jouer."):
        assert words in text
    assert "(vous)" in game.svg(0, language="fr")
    assert "Your hand:" in game.text(0)


def test_the_lines_that_the_engine_writes_for_a_game_have_french(monkeypatch):
    missing = watch_for_english(monkeypatch)

    @attrs.frozen(kw_only=True)
    class Cards(bg.HouseRule[bg.State]):
        name = "cards"
        deal = bg.Deal(None, "JQK")

        def setup(self, state):
            state = self.remember(state, bg.Piles("JQK", hands=2, face_down=["box"]))
            return state.then(self.deal.to(0), self.deal.to("box"), self.bet.by(0, 1), self.bet)

        @bg.move("bet {coins}", coins=range(2))
        def bet(self, state, seat, coins):
            return state

    rules = attrs.evolve(GALLERY["pig"].game(), house_rules=[Cards(), "turn-limit"])
    game = bg.Game(rules, seed=1)
    for _ in range(3):
        game.play("bet 1")
    lines = {game.reader("fr").say(event) for seat in (0, 1) for event in game.log(seat)}
    assert {"Joueur 0 reçoit une carte.", "Joueur 1 a choisi."} <= lines
    assert missing == set()


def test_playing_builds_no_message(monkeypatch):
    games = [bg.new_game(name, seed=1) for name in ("indigo", "zauberlehrling")]
    monkeypatch.setattr("boardgames_core.engine._words._messages._worded", None)
    assert all(play_on(game).is_over for game in games)


def test_a_message_whose_key_is_forgotten_is_refused():
    with pytest.raises(bg.OptionError, match="starts with its key"):
        bg.Message("{seat} waits a turn", "{seat} waits {count} turns", seat=1, count=1)
