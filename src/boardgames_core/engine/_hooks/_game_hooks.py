"""The hooks that a game declares for itself, and the checks of their answers."""

from __future__ import annotations

import functools
import inspect
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, TypeVarTuple

from ...errors import HouseRuleError, OptionError, quoted
from .._model._annotations import resolved, signature, unaliased
from ._chains import Chain, Methods, Rule, blame
from ._links import unchecked, wrong

F = TypeVar("F", bound=Callable[..., object])

Ts = TypeVarTuple("Ts")

_CHECK = "_returns"


def returns(wanted: str, fits: type | Callable[..., object]) -> Callable[[F], F]:
    """Declare what one of a game's own hooks must return, as a decorator in its rule base.

    An answer that does not fit then raises :class:`~boardgames_core.errors.HouseRuleError`, with
    the rule's name, the hook, the answer and ``wanted``. Only the last rule's answer has to fit,
    so one rule may overshoot if a later one corrects it.

    :param wanted: the words that follow "must return" in the error. If they are a :class:`Message`,
        the table's form tells them to a player whose options lead to such an answer.
    :param fits: a class that the answer must be an instance of, or a function that says whether
        it fits. The function is given the answer, the ruleset, and the hook's other arguments.
        If it trips over the answer, as with a ``TypeError``, the answer does not fit.
    :returns: the decorator. It leaves the hook as it is.
    :raises OptionError: if ``wanted`` is not text, or ``fits`` cannot be called so.

    >>> import attrs
    >>> from boardgames_core import HouseRule, State
    >>> @attrs.frozen(kw_only=True)
    ... class RaceRule(HouseRule[State]):
    ...     @returns("a seat", lambda seat, rules, state: seat in range(rules.players))
    ...     def leader(self, seat: int, state: State) -> int:
    ...         return seat
    """
    if not isinstance(wanted, str) or not (callable(fits) or isinstance(fits, _KINDS)):
        raise OptionError(
            "returns takes the words for what is wanted, and then a class or a function,"
            f" not {quoted(wanted)} and {quoted(fits)}"
        )
    origin = typing.get_origin(fits)  # of tuple[int, ...], only the tuple can be tested
    kind: Any = fits if origin in (None, typing.Union, types.UnionType) else origin
    test = (
        (lambda answer, *_: isinstance(answer, kind))
        if isinstance(kind, _KINDS) or origin
        else fits
    )

    def declare(hook: F) -> F:
        given = "answer", "rules", *list(signature(hook).parameters)[2:]
        try:
            signature(test).bind(*given)
        except (TypeError, ValueError):
            raise OptionError(
                f"the check of {hook.__name__} must take all that it is given:"
                f" write `lambda {', '.join(given)}: ...` or `lambda answer, *_: ...`"
            ) from None
        setattr(hook, _CHECK, (wanted, test))
        return hook

    return declare


_KINDS: Any = (type, tuple, types.UnionType)


class GameChain(Chain):
    """The chain of one of a game's own hooks, of which only the last answer has to fit."""

    def __init__(
        self,
        hook: str,
        methods: Methods,
        ticket: str,
        rules: object,
        declarations: Sequence[Callable[..., object]],
    ) -> None:
        super().__init__(hook, methods, ticket, unchecked)
        self._rules, self._declarations = rules, declarations
        checks = (getattr(each, _CHECK) for each in declarations if hasattr(each, _CHECK))
        check: tuple[str, Callable[..., object] | None] = next(checks, ("the value", None))
        self._wanted, self._test = check

    def fold(self, methods: Methods, value: Any, args: tuple[object, ...]) -> Any:
        given = value
        answers: list[tuple[Rule, object]] = []
        for rule, method in methods:
            try:
                value = method(value, *args)
            except Exception as error:
                tripped = value is not given and not self._fits(value, args)
                if tripped and not isinstance(error, HouseRuleError):
                    raise self._fault(answers, args) from error
                blame(error, rule, self.hook)
                raise
            if value is None and not self._allows_none:
                raise wrong(rule, self.hook, self._wanted, None)
            if self._test is not None and hasattr(value, "__next__"):  # the check would use it up
                value = tuple(value)
            answers.append((rule, value))
        if value is given or self._fits(value, args):
            return value
        raise self._fault(answers, args)

    def _fits(self, value: object, args: tuple[object, ...]) -> bool:
        try:
            return self._test is None or bool(self._test(value, self._rules, *args))
        except (TypeError, ValueError, LookupError, AttributeError):
            return False

    def _fault(self, answers: list[tuple[Rule, object]], args: tuple[object, ...]) -> Exception:
        """Name the rule after which the value never fitted."""
        rule, value = answers.pop()
        while answers and not self._fits(answers[-1][1], args):
            rule, value = answers.pop()
        return wrong(rule, self.hook, self._wanted, value)

    @functools.cached_property
    def _allows_none(self) -> bool:
        return any(map(_may_return_none, self._declarations))


class _Unseen(Generic[*Ts]):
    """Stands for a type that is imported only for a type checker."""


def _may_return_none(hook: Callable[..., object]) -> bool:
    """Say whether a hook's annotation allows ``None``. One that is missing or unreadable does."""
    hook = inspect.unwrap(hook)
    annotation, scope = signature(hook).return_annotation, dict(getattr(hook, "__globals__", ()))
    while annotation is not inspect.Signature.empty:
        try:
            return _includes_none(resolved(annotation, scope))
        except NameError as error:
            if error.name is None or error.name in scope:
                break
            scope[error.name] = getattr(typing, error.name, _Unseen)
        except TypeError:
            break
    return True


def _includes_none(kind: Any) -> bool:
    kind = unaliased(kind)
    if typing.get_origin(kind) in (typing.Union, types.UnionType, typing.Literal):
        return any(map(_includes_none, typing.get_args(kind)))
    try:
        return kind is None or kind is Any or isinstance(kind, TypeVar) or isinstance(None, kind)
    except TypeError:
        return False
