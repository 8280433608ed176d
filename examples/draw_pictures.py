"""Draw the pictures of the README and the manual.

Usage: python examples/draw_pictures.py docs/pictures
"""

import sys
from pathlib import Path
from random import Random

import boardgames_core as bg
from boardgames_core.games.zauberlehrling import Board, Lane


def played(game: bg.Game[bg.State, bg.View], moves: int, bot: str) -> str:
    """Let a bot make some moves, and draw the game for the seat that is to move."""
    choose, rng = bg.new_bot(bot), Random(1)
    for _ in range(moves):
        game.play(choose(game.turn(rng)))
    return game.svg(game.to_move)


def pictures() -> dict[str, str]:
    """Return each picture by its file's name."""
    names = ["Ada", "Zoé", "Kenji"]
    indigo = bg.new_game("indigo", players=3, hand_size=2, seed=4, names=names)
    race = bg.new_game("zauberlehrling", players=3, seed=5, names=names)
    ring = Board(
        tracks=[Lane(12, magic=[4, 9]), Lane(14, magic=[6, 11]), Lane(12, magic=[3, 8])],
        beside=[(0, 1, 1), (1, 2, -1), (2, 0)],
    )
    layout = bg.Layout(bg.SquareGrid(3, 2), ports_per_side=2)
    for cell, routes in {"a1": "05-14-27-36", "a2": "02-16-35-47", "b2": "07-13-25-46"}.items():
        layout = layout.lay(cell, bg.PathTile.parse(routes, ports_per_side=2))
    return {
        "indigo.svg": played(indigo, 15, "greedy"),
        "zauberlehrling.svg": played(race, 24, "random"),
        "ring.svg": bg.new_game("zauberlehrling", board=ring, seed=1).svg(None),
        "layout.svg": str(layout.to_svg()),
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name, svg in pictures().items():
        Path(sys.argv[1], name).write_text(svg + "\n", encoding="utf-8")
