"""The law that a house rule that does nothing changes nothing."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from ..engine import Action, HouseRule, Rounds, Ruleset, State, estimates
from ..engine._door import one_round
from ..errors import BoardGameError, quoted
from ._outputs import difference, outputs
from ._playthrough import BrokenError, Playthrough

_NAME = "does-nothing"
_COMPARED_STATES = 24
# Hooks that the engine takes only together with others.
_PARTNERS = {
    "reveal": ("guess",),
    "extra_actions": ("play", "parse_action"),
    "interrupt": ("play", "parse_action"),
}
# The base hooks that do not hand on their first argument.
_NOT_PASSED_ON = (
    "forbid",
    "extra_actions",
    "interrupt",
    "parse_action",
    "instead",
    "all_actions",
    "encode",
)


def check_idle_rules(game: Playthrough, *, singly: bool) -> Iterator[None]:
    """Replay a game under a rule that has every hook, and perhaps under one for each hook."""
    hooks = _hooks(one_round(game.rules)[0].rule_base)
    try:
        bare = _with_idle_rule(game.rules, ())
    except (BoardGameError, TypeError):
        return  # the game takes no rules but those that it knows
    singles = [(hook, *_PARTNERS.get(hook, ())) for hook in hooks]
    try:
        yield from _replay(game, hooks, bare, _COMPARED_STATES)
    except AssertionError:
        for some in ((), *singles):  # name the one hook that is at fault, if there is one
            for _ in _replay(game, some, bare, game.end + 1):
                pass
        raise
    for some in game.some(singles, len(singles) * singly):
        yield from _replay(game, some, None, 4)


def _replay(
    game: Playthrough, hooks: tuple[str, ...], bare: Ruleset[Any, Any] | None, most: int
) -> Iterator[None]:
    """Compare the course of play with the game's, and pictures with those of the rules ``bare``.

    A picture may list the house rules, so it is compared under a rule of the same name.
    """
    having = f"the hook {hooks[0]}" if hooks else "no hook"
    rule = f"a rule that does nothing, with {'every hook' if len(hooks) > 3 else having},"
    compared = game.spread(most)
    drawn = compared[1:3]
    with game.law("idle rule", 0):
        rules = _with_idle_rule(game.rules, hooks)
        state = rules.initial_state(game.first)
    for at in range(game.end + 1):
        with game.law("idle rule", at):
            if at:
                if (refusal := rules.why_not(state, game.actions[at - 1])) is not None:
                    raise BrokenError(f"{rule} has the last action refused: {refusal}")
                state = rules.apply(state, game.actions[at - 1])
            if at in compared:
                coming = game.actions[at : at + 1]
                theirs = _facts(rules, state, coming)
                for fact, value in _facts(game.rules, game.states[at], coming).items():
                    if value != theirs[fact]:
                        change = f"from {quoted(value)} to {quoted(theirs[fact])}"
                        raise BrokenError(f"{rule} changes {fact} {change}")
            if bare is not None and at in drawn:
                seat = rules.to_move(state)
                plain = outputs(bare.view(_replayed(game, at, bare), seat))
                if found := difference(plain, outputs(rules.view(state, seat)), "under the rule"):
                    raise BrokenError(f"{rule} changes what seat {seat} sees: the {found}")
        yield


def _replayed(game: Playthrough, at: int, rules: Ruleset[Any, Any]) -> State:
    state: State = functools.reduce(rules.apply, game.actions[:at], rules.initial_state(game.first))
    return state


def _facts(rules: Ruleset[Any, Any], state: State, coming: list[Action]) -> dict[str, object]:
    """Return what a program can ask about a state. Its own fields may keep more for a hook."""
    legal = tuple(rules.legal_actions(state))
    return {
        "the outcome": rules.outcome(state),
        "the seat to move": rules.to_move(state),
        "state.turn": state.turn,
        "the scores": rules.scores(state),
        "the estimates": _estimates(state),
        "the odds": rules.chance(state),
        "the legal actions": legal,
        "the next events": [rules.events(state, action) for action in coming if action in legal],
    }


def _estimates(state: State) -> list[float] | None:
    try:
        return list(estimates(state))
    except Exception:  # a game that no bot plays may use the name `evaluate` for something else
        return None


def _with_idle_rule(rules: Ruleset[Any, Any], hooks: tuple[str, ...]) -> Ruleset[Any, Any]:
    if isinstance(rules, Rounds):
        return attrs.evolve(rules, rules=_with_idle_rule(rules.rules, hooks))
    idle = _idle_rule(rules.rule_base, hooks)()
    return attrs.evolve(rules, house_rules=(*rules.house_rules, idle))


def _hooks(base: type) -> tuple[str, ...]:
    members = {name: inspect.getattr_static(base, name) for name in dir(base)}
    return tuple(
        name
        for name, member in members.items()
        if inspect.isfunction(member)
        and not name.startswith("_")
        and not getattr(member, "__final__", False)
    )


@functools.lru_cache(maxsize=256)
def _idle_rule(base: type, hooks: tuple[str, ...]) -> type:
    members = {"name": _NAME, **{hook: _idle_hook(base, hook) for hook in hooks}}
    rule: type = attrs.frozen(kw_only=True)(type("DoesNothing", (base,), members))
    return rule


def _idle_hook(base: type, name: str) -> Callable[..., object]:
    declared = getattr(base, name)
    # A game's declaration is never run in play, so it may have no body.
    own = name not in _NOT_PASSED_ON and declared is not getattr(HouseRule, name, None)

    @functools.wraps(declared, updated=())
    def hook(self: object, *args: object) -> object:
        return args[0] if own else getattr(HouseRule, name)(self, *args)

    return hook
