"""A game's questions, and how a house rule says what it changes."""

from __future__ import annotations

import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

import attrs

from ...errors import HouseRuleError, OptionError, quoted
from .._model._annotations import signature
from ._turn_step import Aspect, TurnStep

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

_MARK = "_changes"


class Hook(Generic[T, P]):
    """A method that :func:`hook` has made a question for house rules. Call it as any method."""

    def __init__(self, _function: Callable[..., T]) -> None:
        if not inspect.isfunction(_function):
            raise OptionError(f"hook is declared on a method, not on {quoted(_function)}")
        self._function: Callable[..., T] = _function
        self.__doc__ = _function.__doc__
        self._name = self._key = _function.__name__
        self._owner: type | None = None

    if TYPE_CHECKING:

        def __call__(self, *args: P.args, **named: P.kwargs) -> T:
            """Return the usual answer, as house rules change it."""

    else:

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            usual = MethodType(self._function, instance)
            chain = type(instance) is self._owner and instance._referee.questions.get(self._key)
            return functools.partial(_asked, usual, chain) if chain else usual

        @property
        def __closure__(self):
            return self._function.__closure__  # where attrs mends super()

    def _of(self, owner: type, name: str, rule: str, function: Callable[..., T]) -> Self:
        if rule:
            raise HouseRuleError(f"{owner.__name__}.{name}: hook is for a game's methods")
        hook = copy.copy(self)
        hook._owner, hook._name, hook._key, hook._function = owner, name, name, function
        return hook

    def __repr__(self) -> str:
        return f"<hook {self._name}>"


def _asked(usual: Callable[..., Any], chain: Any, *args: object, **named: object) -> object:
    if named or len(args) < usual.__code__.co_argcount - 1:  # a rule is given them all, in order
        bound = signature(usual).bind(*args, **named)
        bound.apply_defaults()
        args = bound.args
    return chain.ask(usual(*args), args)


def hook(method: Callable[Concatenate[R, P], T], /) -> Hook[T, P]:
    """Declare a ruleset's method as a question whose answer house rules may change.

    The method gives the usual answer. The game calls it like any other, and gets the answer as the
    rules with :func:`changes` leave it.

    :param method: any method of a :class:`Ruleset`.
    :returns: the hook.
    :raises OptionError: if it is no function.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> from boardgames_core.games.indigo import Indigo
    >>> @attrs.frozen(kw_only=True)
    ... class Variant(Indigo):
    ...     @bg.hook
    ...     def prize(self, place: int) -> int:
    ...         return 10 - place
    >>> @attrs.frozen(kw_only=True)
    ... class Generous(bg.HouseRule[bg.State]):
    ...     name = "generous"
    ...     @bg.changes(Variant.prize)
    ...     def double(self, usual: int, place: int) -> int:
    ...         return 2 * usual
    >>> Variant().prize(1), Variant(house_rules=[Generous()]).prize(1)
    (9, 18)
    """
    return Hook(method)


@attrs.frozen
class Change:
    """What a house rule's method changes or replaces."""

    target: TurnStep[Any, Any] | Hook[Any, Any]
    aspect: str
    replaces: bool


@overload
def changes(
    what: TurnStep[T, P] | Hook[T, P], /
) -> Callable[[Callable[Concatenate[R, T, P], T]], Callable[Concatenate[R, T, P], T]]: ...
@overload
def changes(what: Aspect, /) -> Callable[[F], F]: ...
def changes(what: object, /) -> Callable[..., object]:
    """Declare that a house rule's method changes a hook or a step of the game.

    The method is given the value so far, and then the arguments of what it changes. It returns the
    value, changed or not. Several rules are asked in the order of their list. A step's value is the
    state that it leads to, so every step can be changed, with no foresight by the game's author.

    :param what: a hook, a step, or a step's :attr:`~TurnStep.choices`, :attr:`~TurnStep.refusal` or
        :attr:`~TurnStep.odds`, as the game's class has it.
    :returns: the decorator.
    :raises HouseRuleError: if it is none of those, or the method has other parameters.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
    >>> Odds = bg.Distribution[bg.Action]
    >>> @attrs.frozen(kw_only=True)
    ... class Brisk(bg.HouseRule[bg.State]):
    ...     name = "brisk"
    ...     @bg.changes(Zauberlehrling.die.odds)
    ...     def no_ones(self, usual: Odds, state: bg.State) -> Odds:
    ...         return usual.condition(lambda result: str(result) != "die 1")
    >>> game = bg.new_game("zauberlehrling", manual_chance=True, house_rules=[Brisk()])
    >>> game.play("red 0")
    >>> game.play("roll")
    >>> print(*game.chance, sep=", ")
    die 2, die 3, die 4, die 5, die 6
    """
    return _marker(what, replaces=False)


@overload
def replaces(
    step: TurnStep[T, P], /
) -> Callable[[Callable[Concatenate[R, P], T | None]], Callable[Concatenate[R, P], T | None]]: ...
@overload
def replaces(step: Aspect, /) -> Callable[[F], F]: ...
def replaces(step: object, /) -> Callable[..., object]:
    """Declare that a house rule's method takes a step over.

    The method is given the step's arguments. It returns the next state, and then neither the step
    nor any :func:`changes` of it happens. Or it returns ``None`` to leave the step alone. It may
    call the step itself, with other arguments. The first rule that takes a step is the last asked.

    :param step: a step, for its effect. Or a step's :attr:`~TurnStep.start`, so that nobody is
        asked or rolls.
    :returns: the decorator.
    :raises HouseRuleError: if it is neither, or the method has other parameters.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> from boardgames_core.games.zauberlehrling import Zauberlehrling, ZauberlehrlingState as Race
    >>> @attrs.frozen(kw_only=True)
    ... class OneIsSix(bg.HouseRule[Race]):
    ...     name = "one-is-six"
    ...     @bg.replaces(Zauberlehrling.move_apprentice)
    ...     def leap(self, state: Race, pips: int) -> Race | None:
    ...         return Zauberlehrling.move_apprentice(state, 6) if pips == 1 else None
    >>> game = bg.new_game("zauberlehrling", manual_chance=True, house_rules=[OneIsSix()])
    >>> for text in ("red 0", "roll", "die 1"):
    ...     game.play(text)
    >>> game.state.apprentices
    (6, 0)
    """
    return _marker(step, replaces=True)


def _marker(what: object, *, replaces: bool) -> Callable[[F], F]:
    word = "replaces" if replaces else "changes"
    if isinstance(what, Aspect) and (what._name == "start") == replaces:
        change, wanted = Change(what._step, what._name, replaces), [*what._parameters]
    elif isinstance(what, TurnStep) or (isinstance(what, Hook) and not replaces):
        change, wanted = Change(what, "", replaces), [*signature(what._function).parameters][1:]
    else:
        kinds = (
            "a step or its start" if replaces else "a hook, a step, or its choices, refusal or odds"
        )
        raise HouseRuleError(f"{word} takes {kinds}, such as Pig.hold, not {quoted(what)}")
    wanted = ["self", *["usual"] * (not replaces), *wanted]

    def mark(method: F) -> F:
        found = signature(method)
        places = zip(found.parameters, wanted, strict=False)
        try:
            found.bind(*wanted)
            fits = all(name == meant or name not in wanted for name, meant in places)
        except TypeError:
            fits = False
        if not fits:
            raise HouseRuleError(
                f"{method.__name__} {word} {change.target._name}, so write"
                f" `def {method.__name__}({', '.join(wanted)})`"
            )
        setattr(method, _MARK, (*getattr(method, _MARK, ()), change))
        return method

    return mark


def members(cls: type) -> dict[str, Any]:
    """Return a class's attributes in the order that they were written, those of its bases first."""
    return {name: member for each in cls.__mro__[::-1] for name, member in vars(each).items()}


def changes_in(cls: type) -> Iterator[tuple[str, Change]]:
    """Give the name of each method that changes something, with what. An override keeps that."""
    marked: dict[str, tuple[Change, ...]] = {}
    for each in cls.__mro__[::-1]:
        for name, member in vars(each).items():
            if inspect.isfunction(member) and hasattr(member, _MARK):
                marked[name] = getattr(member, _MARK)
    for name, found in marked.items():
        yield from ((name, change) for change in found if callable(getattr(cls, name)))


def adopt_steps(cls: type, rule: str) -> None:
    """Give a class its own copy of each step and hook. A plain method overrides one's body."""
    declared: dict[str, TurnStep[Any, Any] | Hook[Any, Any]] = {}
    for each in cls.__mro__[::-1]:
        declared |= {n: it for n, it in vars(each).items() if isinstance(it, TurnStep | Hook)}
    for name, step in declared.items():
        latest = inspect.getattr_static(cls, name)
        if latest is step or inspect.isfunction(latest):
            setattr(
                cls, name, step._of(cls, name, rule, step._function if latest is step else latest)
            )
