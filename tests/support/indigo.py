"""Positions in Indigo."""

import boardgames_core as bg
from boardgames_core.games.indigo import Indigo, WaitingGem

tile = bg.PathTile.parse


def position(hand, tiles=None, gems=None, **options):
    """Seat 0 is to lay ``hand``. Gems are given like ``"amber a9 3"``."""
    state = Indigo(**options).initial_state().with_draws([]).with_hand(0, map(tile, hand.split()))
    state = state.with_hand(1, [tile("03-14-25")])
    for cell, routes in (tiles or {}).items():
        state = state.with_tile(cell, tile(routes))
    if gems is not None:
        state = state.with_gems(WaitingGem(a, b, int(c)) for a, b, c in map(str.split, gems))
    return state
