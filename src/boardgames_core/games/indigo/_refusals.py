"""Why an action cannot be played in Indigo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardgames_core.engine import Action
from boardgames_core.errors import Refusal, UnknownNameError

from ._actions import Draw, Place
from ._hooks import IndigoRule
from ._state import IndigoState

if TYPE_CHECKING:
    from ._ruleset import Indigo


def of_draw(state: IndigoState, action: Action) -> Refusal | None:
    """Judge an action when a tile is to be drawn."""
    if type(action) is not Draw:
        message = f"seat {state.draws[0]} draws a tile first; enter it like draw 02-14-35"
        return Refusal("chance-step", message)
    if action.tile not in state._bag:
        return Refusal("impossible-result", f"no tile {action.tile} is left in the bag")
    return None


def of_placement(rules: Indigo, state: IndigoState, action: Action) -> Refusal | None:
    """Judge an action when a tile is to be laid."""
    if type(action) is not Place:
        return Refusal("not-legal", f"{action} cannot be played now; seat {state.seat} lays a tile")
    board, cell, tile = rules._components.board, action.cell, action.tile
    if cell not in rules._allowed_cells(state):
        return _of_cell(rules, state, cell)
    if tile.shape not in state._hands[state.seat]:
        # The hand is not named: a refusal may be shown to others.
        return Refusal("not-in-hand", f"{tile} is not a rotation of a tile in the hand")
    if board.blocks_exits(cell, tile):
        message = f"{tile} would join the two exits of {cell}, which blocks the gate"
        return Refusal("blocked-exit", message)
    return None


def _of_cell(rules: Indigo, state: IndigoState, cell: str) -> Refusal:
    board = rules.board
    if not isinstance(cell, str) or cell not in board.grid:
        return Refusal("unknown-cell", str(UnknownNameError.among("cell", cell, board.grid)))
    if cell in state.layout:
        if cell == board.centre or cell in board.corners:
            return Refusal("treasure-cell", f"{cell} holds a treasure tile")
        return Refusal("occupied", f"{cell} is occupied by a tile")
    cells, culprit = state.layout.free, ""
    for rule in rules.house_rules:
        if isinstance(rule, IndigoRule) and callable(rule.allowed_cells):
            allowed_before, cells = cell in cells, rule.allowed_cells(cells, state)
            culprit = rule.name if allowed_before else culprit
    return Refusal(culprit, f"the house rule {culprit} allows no tile on {cell}")
