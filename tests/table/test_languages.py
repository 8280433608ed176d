"""Each page is in the language of its own browser."""

import json
import re

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from tests.support import page_texts
from tests.support.languages import watch_for_english
from tests.support.table import call, links, until

FRENCH = {"languages": ["tlh", "fr-CA", "en"]}


def two_people(game="indigo", names=("Ada", "Zoé"), **options):
    return tables.app(bg.new_game(game, seed=7, names=names), seats="human", pace=0, **options)


def test_the_list_of_the_pages_texts_is_up_to_date():
    assert json.loads(page_texts.LIST.read_text("utf-8")) == page_texts.written()


def test_no_script_has_a_sentence_that_is_not_translated():
    for file in page_texts.FOLDER.glob("*.js"):
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", file.read_text("utf-8"), flags=re.DOTALL)
        rest = page_texts.CALL.sub("", code)
        keys = {"Enter", "Escape", "Seat ${seat}"}  # the last is the engine's name, not shown
        assert set(re.findall(r'["`]([A-Z][a-z]+(?:[ .…?][^"`\n]*)?)["`]', rest)) <= keys, file


def test_two_seats_read_one_game_in_two_languages():
    _, _, ada, zoe = links(two_people())
    ada.play()
    ada.now("undo")
    assert zoe.scene(**FRENCH)["undo"]["what"] == "le coup joué par Ada"
    zoe.now("decline", seat=1)
    assert zoe.scene(**FRENCH)["log"][-1] == "Zoé refuse d'annuler le coup joué par Ada."
    assert zoe.scene()["log"][-1] == "Zoé declines to have Ada's move taken back."
    assert ada.now("hint", **FRENCH).message == "c'est à Zoé de jouer"


def test_a_page_is_sent_its_texts_until_it_has_them():
    host, *_ = links(two_people())
    words = host.ask("scene", **FRENCH).data["words"]
    assert (words["language"], words["texts"]["I am {name}"]) == ("fr", "Je suis {name}")
    assert "words" not in host.ask("scene", worded_in="fr", **FRENCH).data
    assert "words" not in host.ask("scene", languages=["tlh"]).data


def test_no_points_are_singular_in_french_and_plural_in_english():
    host, *_ = links(two_people(names=["A", "B"]))
    assert host.scene(lifted=0)["points"][0] == "0 points"
    assert host.scene(lifted=0, **FRENCH)["points"][0] == "0 point"


def test_a_name_is_never_translated_or_filled_in():
    host, *_ = links(two_people(names=["hand", "{seat}"]))
    assert host.scene(**FRENCH)["names"] == ["hand", "{seat}"]


def test_a_table_with_a_language_passes_over_the_browsers():
    host, *_ = links(two_people(language="fr"))
    assert host.ask("scene", languages=["en"]).data["words"]["language"] == "fr"


def test_languages_that_are_no_list_of_text_are_refused():
    host, *_ = links(two_people())
    assert host.ask("scene", languages=[1]).refusal == (400, "bad-request")
    with pytest.raises(bg.OptionError, match="a language is a tag"):
        two_people(language=3)


def test_a_dead_link_is_explained_in_the_browsers_language():
    headers = {"HTTP_ACCEPT": "text/html", "HTTP_ACCEPT_LANGUAGE": "de, fr;q=0.8"}
    page = call(two_people(), "/", **headers).body.decode()
    assert '<html lang="fr">' in page
    assert "Ce lien ne mène à aucune table" in page


@pytest.mark.parametrize("game", ["indigo", "zauberlehrling"])
def test_nothing_in_a_scene_or_the_form_stays_english(game, monkeypatch):
    host, _, *seats = links(table := two_people(game))
    english = watch_for_english(monkeypatch)
    host.ask("form", **FRENCH)
    for _ in range(8):
        seats[table.game.to_move].scene(**FRENCH)
        seats[table.game.to_move].play()
    seats[0].now("resign", seat=0)
    assert seats[1].scene(**FRENCH)["over"]
    assert english - {"", "indigo", "zauberlehrling", "Indigo", "Zauberlehrling"} == set()


@pytest.mark.slow
@pytest.mark.browser
def test_a_french_browser_gets_a_french_page_and_form(sit):
    _, page = sit(bg.new_game("indigo", seed=7, names=["<b>{name}", "Zoé"]), reads="fr-FR")
    assert page.one("html").get_attribute("lang") == "fr"
    assert page.text("#status") == "À vous de jouer, <b>{name}"
    assert page.one("#controls").get_attribute("aria-label") == "Votre coup"
    page.click("#new")
    assert until(lambda: "Robot au hasard" in page.texts("#new-seats option"))
    assert "Contact obligatoire" in page.texts("#new-rules b")
    assert page.text("#start") == "Commencer"


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Lay the tile here"), ("fr", "Poser la tuile ici")]
)
def test_indigos_moves_and_hint_leave_the_cell_to_the_picture(language, words):
    host = links(two_people())[0]
    scene = host.scene(languages=[language], lifted=0)
    assert {action["words"] for action in scene["actions"]} == {words}
    assert host.now("hint", languages=[language]).data["words"] == words
