"""Games by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from ...errors import UnknownNameError
from .._model._state import State
from .._model._view import View
from .._play._game import Game
from .._play._rounds import in_rounds
from .._rules._options import build, option_fields
from .._rules._ruleset import Ruleset
from ._registry import find_game


class _AnyHouseRule(Protocol):
    """A house rule of any game: one that is chosen by name has no state type to check against."""

    @property
    def conflicts(self) -> tuple[str, ...]: ...


def new_ruleset(
    game: str,
    /,
    *,
    house_rules: Iterable[_AnyHouseRule | str] = (),
    rounds: int = 1,
    **options: object,
) -> Ruleset[State, View]:
    """Build the ruleset of a registered game, with the game's own options.

    :raises UnknownNameError: for a game, option or house rule that does not exist.
    :raises OptionError: for a value that cannot be used.
    :raises PluginError: if the package that offers the game is broken.
    """
    cls = find_game(game)
    known = [*option_fields(cls), "house_rules", "rounds"]
    for name in options:
        if name not in known:
            ours = {"seed", "names", "manual_chance"} - {name}  # new_game passes its slips on
            raise UnknownNameError.among(f"{cls.name} option", name, [*known, *sorted(ours)])
    return in_rounds(build(cls, {**options, "house_rules": house_rules}), rounds)


def new_game(
    game: str,
    /,
    *,
    seed: int | str | None = None,
    names: Iterable[str] | None = None,
    manual_chance: bool = False,
    house_rules: Iterable[_AnyHouseRule | str] = (),
    rounds: int = 1,
    **options: object,
) -> Game[State, View]:
    """Start a registered game. It takes what :class:`Game` and :func:`new_ruleset` take.

    >>> new_game("indigo", players=3, seed=7, house_rules=["lost-at-corners"])
    <Game of indigo: 3 actions, seat 0 to move>
    """
    rules = new_ruleset(game, house_rules=house_rules, rounds=rounds, **options)
    return Game(rules, seed=seed, names=names, manual_chance=manual_chance)
