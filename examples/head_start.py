"""What head start makes a child's games even? Run this file to find out."""

import attrs

import boardgames_core as bg
from boardgames_core.bots import GreedyBot
from boardgames_core.games.indigo import Indigo


@attrs.frozen(kw_only=True)
class HeadStart(bg.HouseRule[bg.State]):
    """Seat 0 starts with some points."""

    name = "head-start"
    points: int = 3

    def scores(self, scores: tuple[int, ...], state: bg.State) -> tuple[int, ...]:
        return scores[0] + self.points, *scores[1:]


def child(turn: bg.Turn) -> bg.Action:
    """See the best move half of the time, and otherwise play anything."""
    return GreedyBot()(turn) if turn.rng.random() < 0.5 else turn.rng.choice(turn.legal_actions)


if __name__ == "__main__":
    rulesets = {n: Indigo(house_rules=[HeadStart(points=n)]) for n in (4, 6, 8, 10)}
    bots: dict[str, bg.Bot | str] = {"child": child, "parent": "greedy"}
    reports = bg.sweep(rulesets, bots, games=100, seed=1, rotate=False)
    print(reports)
    with open("head-start.svg", "w", encoding="utf-8") as file:
        file.write(reports.plot("bot 0 (child) wins"))
