"""What house rules cost, in Indigo's random playouts.

Run with ``python -m tests.benchmarks.house_rules``.
"""

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import GemValues, Indigo, IndigoRule
from tests.benchmarks.playouts import placements, race, show


@attrs.frozen(kw_only=True)
class Doubled(IndigoRule):
    name = "doubled"

    def gem_value(self, value, gem):
        return 2 * value


@attrs.frozen(kw_only=True)
class HeadStart(IndigoRule):
    name = "head-start"

    def scores(self, scores, state):
        return (scores[0] + 1, *scores[1:])


@attrs.frozen(kw_only=True)
class TouchByForbid(IndigoRule):
    name = "touch-by-forbid"

    def forbid(self, state, action):
        touches = any(cell in state.layout for cell in state.board.grid.neighbours(action.cell))
        return None if touches else "a tile must touch another"


@attrs.frozen(kw_only=True)
class ForbidsNothing(IndigoRule):
    name = "forbids-nothing"

    def forbid(self, state, action):
        return None


if __name__ == "__main__":
    variants = {
        "no house rule": [],
        "three rules that change values": [GemValues(), Doubled(), HeadStart()],
        "a turn limit (outcome)": [bg.TurnLimit(turns=200)],
        "must-touch (allowed_cells)": ["must-touch"],
        "a forbid that forbids nothing": [ForbidsNothing()],
        "the rule of must-touch through forbid": [TouchByForbid()],
    }
    contestants = {name: placements(Indigo(house_rules=rules)) for name, rules in variants.items()}
    contestants["a match of three rounds"] = placements(bg.Rounds(Indigo(), 3))
    show(race(contestants), "no house rule")
