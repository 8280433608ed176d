"""House rules made in a line."""

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import Indigo, IndigoRule
from tests.support.playing import after

frozen = attrs.frozen(kw_only=True)


def rule(name="mine", base=IndigoRule, options=None, **members):
    cls = type("Mine", (base,), {"name": name, "__annotations__": options or {}, **members})
    return frozen(cls)


def dealt(*rules):
    return after(Indigo(house_rules=rules).initial_state(), "draw 03-14-25", "draw 03-14-25")


@attrs.frozen
class Word(bg.Action):
    text: str
    owner: str = "mine"

    def __str__(self):
        return self.text
