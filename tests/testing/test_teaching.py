"""The kit tries what only the table would otherwise ask of a game."""

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.engine import Motion
from boardgames_core.games.indigo import Indigo, Place
from boardgames_core.games.zauberlehrling import Zauberlehrling
from boardgames_core.testing import check_ruleset
from tests.support.nim import Nim, Take


def fail(*_):
    raise KeyError("oops")


@attrs.frozen
class Wandered(bg.Event):
    def describe(self, names):
        return "A pawn wanders."

    def animate(self, view):
        return [Motion("hop", ["0,1", "nowhere"], Svg(9, 9))]


@attrs.frozen(kw_only=True)
class Wanders(bg.HouseRule[bg.State]):
    name = "wanders"

    def after(self, state, before, action, emit):
        return state.say(Wandered())


@pytest.mark.parametrize(
    ("owner", "method", "body", "fault"),
    [
        (Nim, "how_to_play", fail, "oops"),
        (Nim, "how_to_play", lambda self: bg.Help(colours=["red"]), "a colour for each seat"),
        (Nim, "prompt_for", fail, "oops"),
        (Nim, "score_sources", lambda self, view: {"Sticks": [1]}, "points for each seat"),
        (Take, "words_for", fail, "oops"),
        (Take, "turnings", fail, "oops"),
    ],
)
def test_a_faulty_method_is_found(monkeypatch, owner, method, body, fault):
    monkeypatch.setattr(owner, method, body, raising=False)
    with pytest.raises(AssertionError, match=f"'teaching' is broken: .*{fault}"):
        check_ruleset(Nim(), games=1)


def test_an_upright_picture_needs_the_same_places(monkeypatch):
    monkeypatch.setattr(Zauberlehrling, "draw_upright_svg", lambda self, view, names: Svg(390, 400))
    with pytest.raises(AssertionError, match="only one of draw_svg and draw_upright_svg"):
        check_ruleset(Zauberlehrling(house_rules=[bg.TurnLimit(turns=2)]), games=1)


def test_a_motion_must_go_over_places_of_the_picture():
    with pytest.raises(AssertionError, match=r"'teaching' is broken: .*nowhere"):
        check_ruleset(Zauberlehrling(house_rules=[Wanders(), bg.TurnLimit(turns=2)]), games=1)


def test_a_refused_turning_is_sketched(monkeypatch):
    monkeypatch.setattr(Place, "turnings", lambda self: [Place("e5", self.tile)])
    monkeypatch.setattr(Place, "sketch", fail)
    with pytest.raises(AssertionError, match=r"'teaching' is broken: .*oops"):
        check_ruleset(Indigo(house_rules=[bg.TurnLimit(turns=2)]), games=1)
