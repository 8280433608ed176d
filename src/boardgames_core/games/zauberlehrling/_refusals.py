"""Why an action cannot be played in Zauberlehrling."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from boardgames_core.engine import Action
from boardgames_core.errors import Refusal

from ._actions import DieResult, MoveGnome, RedPearl
from ._state import Phase, ZauberlehrlingState

if TYPE_CHECKING:
    from ._ruleset import Zauberlehrling

WAITING_FOR = {
    Phase.GENERAL_MAGIC: "everyone draws pearls in general magic",
    Phase.ROLL: "{} rolls for their apprentice",
    Phase.DIE: "{} enters the roll for their apprentice",
    Phase.PEARLS: "{} draws two pearls",
    Phase.GNOME_ROLL: "{} rolls for the gnome",
    Phase.GNOME_DIE: "{} enters the roll for the gnome",
    Phase.GNOME_MOVE: "{} moves the gnome",
    Phase.EXTRA_ROLL: "{} rolls for the gnome again, or passes",
}


def explained(
    rules: Zauberlehrling, state: ZauberlehrlingState, action: Action, choices: Iterable[Action]
) -> Refusal:
    """Return the reason why an action is not one of the choices."""
    code, cause = _cause(rules, state, action)
    return Refusal(code, f"{cause}; choose from {' | '.join(map(str, choices))}")


def _cause(rules: Zauberlehrling, state: ZauberlehrlingState, action: Action) -> tuple[str, str]:
    phase = state.phase
    if isinstance(action, DieResult) and phase in (Phase.DIE, Phase.GNOME_DIE):
        return "impossible-result", f"the roll cannot be {action.pips}"
    if isinstance(action, RedPearl) and phase in (Phase.GENERAL_MAGIC, Phase.PEARLS):
        if action.seat is None:
            return "impossible-result", "someone must draw the red pearl here"
        return "impossible-result", f"seat {action.seat} is not drawing pearls"
    if isinstance(action, MoveGnome) and phase is Phase.GNOME_MOVE:
        end = action.track, action.square
        if any(route[-1] == end for route in rules._gnome_routes(state)):
            return "not-chasing", "the gnome's first step must bring him nearer to the holder"
        roll = f"a roll of {state.gnome_pips} from {state.gnome}"
        return "out-of-reach", f"{roll} does not take the gnome to {end[0]},{end[1]}"
    code = "not-legal" if rules._chance(state) is None else "chance-step"
    waiting = WAITING_FOR[phase].format(f"seat {state.seat}")
    return code, f"{action} cannot be played now, as {waiting}"
