"""Why an action, or a bag of pearls, cannot be played in Zauberlehrling."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardgames_core.engine import Action, Ruleset
from boardgames_core.errors import HouseRuleError, OptionError, Refusal
from boardgames_core.primitives import Distribution

from ._actions import DieResult, MoveGnome, RedPearl
from ._hooks import ZauberlehrlingRule
from ._squares import Route
from ._state import Phase, ZauberlehrlingState
from ._words import WAITING_FOR


def explained(
    state: ZauberlehrlingState, action: Action, choices: Iterable[Action], routes: Iterable[Route]
) -> Refusal:
    """Return the reason why an action is not one of the choices. ``routes`` are the gnome's."""
    code, cause = _cause(state, action, routes, isinstance(choices, Distribution))
    return Refusal(code, f"{cause}; choose from {' | '.join(map(str, choices))}")


def _cause(
    state: ZauberlehrlingState, action: Action, routes: Iterable[Route], by_chance: bool
) -> tuple[str, str]:
    phase = state.phase
    if isinstance(action, DieResult) and phase in (Phase.DIE, Phase.GNOME_DIE):
        return "impossible-result", f"the roll cannot be {action.pips}"
    if isinstance(action, RedPearl) and phase in (Phase.GENERAL_MAGIC, Phase.PEARLS):
        if action.seat is None:
            return "impossible-result", "someone must draw the red pearl here"
        return "impossible-result", f"seat {action.seat} is not drawing pearls"
    if isinstance(action, MoveGnome) and phase is Phase.GNOME_MOVE:
        end = action.track, action.square
        if any(route[-1] == end for route in routes):
            return "not-chasing", "the gnome's first step must bring him nearer to the holder"
        roll = f"a roll of {state.gnome_pips} from {state.gnome}"
        return "out-of-reach", f"{roll} does not take the gnome to {end[0]},{end[1]}"
    code = "chance-step" if by_chance else "not-legal"
    waiting = WAITING_FOR[phase].format(f"seat {state.seat}")
    return code, f"{action} cannot be played now, as {waiting}"


def of_pearls(rules: Ruleset[Any, Any], error: OptionError) -> HouseRuleError:
    """Name the rules that have left general magic with no way to come out."""
    hooks = (
        f"{hook} of house rule {rule.name!r}"
        for hook in ("pearls", "magic_seats")
        for rule in rules.house_rules
        if getattr(type(rule), hook, None) not in (None, getattr(ZauberlehrlingRule, hook))
    )
    return HouseRuleError(f"after {' and '.join(hooks)}, {error}")
