"""Positions in Zauberlehrling."""

import boardgames_core as bg
from boardgames_core.games.zauberlehrling import Board, Lane, Phase, Zauberlehrling
from tests.support.playing import after


def position(*squares, holder, gnome=(3, 0), phase=Phase.ROLL, rules=(), **options):
    """Seat 0 is to play."""
    game = Zauberlehrling(players=len(squares), house_rules=rules, **options)
    state = game.initial_state().with_holder(holder).with_gnome(gnome).with_phase(phase)
    for seat, square in enumerate(squares):
        state = state.with_apprentice(seat, square)
    return state


def chase(gnome, holder_at, pips, **options):
    """Seat 0 has rolled for the gnome, and seat 1 holds the diamond."""
    state = position(1, holder_at, holder=1, gnome=gnome, phase=Phase.GNOME_ROLL, **options)
    return after(state, "roll", f"die {pips}")


def odds(state):
    return {str(result): share for result, share in state.rules.chance(state).items()}


def endless(actions):
    """On a board of nothing but magic squares, a free gnome can be rolled for without end."""
    board = Board(tracks=[Lane(24, range(24))] * 4)
    game = bg.Game(Zauberlehrling(board=board, house_rules=["free-gnome"]), manual_chance=True)
    opening = ["red 0", "roll", "die 1", "red 0", "roll", "die 2", "red none"]
    to_and_fro = ["roll", "die 2", "gnome 1,0", "roll", "die 2", "gnome 0,0"]
    for text in (opening + to_and_fro * (actions // 6))[:actions]:
        game.play(text)
    return game
