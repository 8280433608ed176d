"""The ``play`` command."""

from __future__ import annotations

import argparse

from ._sitting import keep, signals_as_interrupts, sit_down
from ._table import Table
from ._terminal import Terminal


def run_play(args: argparse.Namespace, terminal: Terminal) -> None:
    """Play until the end, or until it is broken off, in which case the game is saved."""
    sitting = sit_down(args)
    game = sitting.game
    table = Table(game, sitting.bots, terminal, sitting.file, args.svg)
    if sitting.assumed and game.rules.players > 1:
        table.notify(f"Bots play for {', '.join(game.names[1:])}. To change that, use --seats.")
    table.write_files()
    try:
        with signals_as_interrupts():
            table.play()
    except EOFError:
        pass
    finally:
        if not game.is_over:
            keep(game, sitting.file, sitting.seats, args, terminal)
