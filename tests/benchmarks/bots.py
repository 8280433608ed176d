"""How strong the bots are, with two players and the seats rotating.

Run with ``python -m tests.benchmarks.bots``. It takes some minutes.
"""

from concurrent.futures import ProcessPoolExecutor

import boardgames_core as bg

MATCHES = [
    ("indigo", "greedy", "random", 1000),
    ("indigo", "search", "greedy", 200),
    ("zauberlehrling", "greedy", "random", 10_000),
    ("zauberlehrling", "search", "greedy", 1000),
]

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for game, bot, rival, games in MATCHES:
            rules = bg.new_ruleset(game)
            report = bg.simulate(rules, [bot, rival], games=games, seed=1, executor=pool)
            share = report[f"bot 0 ({bot}) wins"]
            print(
                f"{game}: {bot} takes {share.value:.1%} ({share.low:.1%} to {share.high:.1%})"
                f" against {rival} in {games:,} games",
                flush=True,
            )
