"""Turning what a house rule raised into an error that names it, and carries the game."""

from __future__ import annotations

import contextlib
import pickle

from ..engine import Game, Ruleset, State, View
from ..engine._door import blamed_rule, capped_game, record_so_far
from ..errors import HouseRuleError, IllegalActionError


def is_a_rules_fault(error: Exception, rules: Ruleset[State, View]) -> bool:
    """Say whether an error comes from a house rule, whoever made the call that led to it."""
    blamed = blamed_rule(error, rules)
    if blamed and blamed[1] == "parse_action" and isinstance(error, IllegalActionError):
        return False  # that is how a rule refuses text
    return bool(blamed or (rules.house_rules and isinstance(error, HouseRuleError)))


def rule_error(
    error: Exception, rules: Ruleset[State, View], seed: str, game: Game[State, View] | None
) -> HouseRuleError:
    """Return the error to raise for a rule's fault. ``game`` is ``None`` if it failed to start."""
    fault, blamed = str(error), blamed_rule(error, rules)
    if blamed and not isinstance(error, HouseRuleError):
        fault = f"{blamed[1]} of house rule {blamed[0]!r} raised {type(error).__name__}: {error}"
    record = None
    with contextlib.suppress(Exception):  # a rule's `setup` can leave no game at all
        record = record_so_far(capped_game(rules, seed, 0) if game is None else game)
    return _failure(error, f"{fault} (in the game with the seed {seed!r})", record, seed)


class _RuleError(HouseRuleError):
    """Stands for another exception, with its arguments and attributes and, if it can, its class."""

    _original: Exception | None
    _message: str

    def __str__(self) -> str:
        return self._message

    def __reduce__(self) -> tuple[object, ...]:
        original = None
        with contextlib.suppress(Exception):  # not every exception can leave a worker
            original = pickle.loads(pickle.dumps(self._original))
        return _failure, (original, self._message, self.record, self.seed)


def _failure(original: Exception | None, message: str, record: str | None, seed: str) -> _RuleError:
    """Build an error that both ``except HouseRuleError`` and the original's handlers catch."""
    try:
        error = _blank(HouseRuleError if original is None else type(original))
    except TypeError:  # the two classes cannot be joined
        error = _blank(HouseRuleError)
    if original is not None:
        vars(error).update(vars(original))
    error.args = (message,) if original is None else original.args
    error._original, error._message, error.record, error.seed = original, message, record, seed
    return error


def _blank(kind: type[Exception]) -> _RuleError:
    both = type("HouseRuleError", (_RuleError, kind), {"__module__": HouseRuleError.__module__})
    maker = OSError if issubclass(kind, OSError) else Exception  # OSError insists on its own
    error: _RuleError = maker.__new__(both)
    return error
