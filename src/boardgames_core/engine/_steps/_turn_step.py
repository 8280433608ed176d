"""A step as a class declares it."""

from __future__ import annotations

import copy
import functools
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from types import MethodType
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, Self, TypeVar

import attrs

from ...errors import OptionError, UnknownNameError, quoted
from .._model._actions import Action
from .._model._annotations import signature
from .._model._due import Due, Entry
from .._model._lines import check_you, parts
from .._model._notation import Word
from .._model._spelling import word
from .._words._messages import Message
from ._moves import Move

P = ParamSpec("P")
T = TypeVar("T")

MOVE, CHANCE, AUTOMATIC = "move", "chance step", "automatic step"
SEAT = "seat"
# What a function beside a step may always ask for, by naming a parameter so.
AT_HAND = ("self", "rules", "state", "seat")
_MOST_KEPT = 50_000


class Asks:
    """A function beside a step, and how to pick its arguments from a scope."""

    def __init__(self, function: Callable[..., Any], known: Iterable[str], where: str) -> None:
        if not callable(function):
            raise OptionError(f"{where} takes a function, not {quoted(function)}")
        known = [*known]
        parameters = signature(function).parameters.values()
        self.names = [each.name for each in parameters if each.default is each.empty]
        for name in self.names:
            if name not in known:
                raise UnknownNameError.among(f"parameter for {where}:", name, known)
        self.function, self.arguments = function, tuple_getter(itemgetter, self.names)


def tuple_getter(
    getter: Callable[..., Callable[[Any], Any]], names: Sequence[str]
) -> Callable[[Any], tuple[Any, ...]]:
    """Return an ``itemgetter`` or ``attrgetter`` that gives a tuple, however few the names."""
    if len(names) > 1:
        return getter(*names)
    if not names:
        return lambda _: ()
    one = getter(*names)
    return lambda value: (one(value),)


@attrs.frozen
class Aspect:
    """A step's choices, refusals, odds or start, for :func:`changes` or :func:`replaces`."""

    _step: TurnStep[Any, Any]
    _name: str
    _parameters: tuple[str, ...]

    def __getitem__(self, field: str) -> Aspect:
        """Return the choices of one field of a move that has several.

        :param field: its name. The rule's method is then given the earlier fields too.
        :raises UnknownNameError: if the move has no such field.
        """
        fields = self._step._fields
        if self._name.split()[0] != "choices" or field not in fields or self._step._class:
            raise UnknownNameError.among(f"field of {self._step._name}", field, fields)
        earlier = fields[: fields.index(field)]
        return Aspect(self._step, f"choices {field}", ("state", "seat", *earlier))


class TurnStep(Due, Generic[T, P]):
    """A method that :func:`move`, :func:`chance` or :func:`automatic` has made a step.

    Pass it to :meth:`State.then` to make it due. Call it with its arguments, as in
    ``Pig.die(state, 3)``, to have its effect at once, as house rules have changed it.
    """

    def __init__(self, _kind: str, _function: Callable[..., T], _spelt: Any, **_given: Any) -> None:
        if not callable(_function) or isinstance(_function, TurnStep):
            raise OptionError(f"a {_kind} is declared on a method, not on {quoted(_function)}")
        self._kind, self._function = _kind, _function
        self._name: str = _function.__name__
        self.__doc__ = _function.__doc__
        self._class: type[Action] | None = _spelt if isinstance(_spelt, type) else None
        self._template = "" if self._class else " ".join(_spelt.split())
        self._fields = self._checked_fields()
        self._parameters = self._checked_parameters()
        self._values: dict[str, Any] = _given.get("values", {})
        for name in self._values:
            if name not in self._fields:
                raise UnknownNameError.among(f"field of {self._name}", name, self._fields)
        self._prompt: str = _given.get("prompt") or self._name.replace("_", " ").strip()
        self._beside: Sequence[str] = _given.get("beside", ())
        self._anytime: bool = _given.get("anytime", False)
        self._read_functions(_given)
        self._places = self._checked_places(_given.get("places") or {})
        self._labels = self._checked_labels(_given.get("labels") or {})
        self._actions: dict[tuple[object, ...], Action] = {}
        self._owner: type | None = None
        self._key = self._name
        super().__init__((Entry((self._key,)),))

    def _checked_fields(self) -> tuple[str, ...]:
        if self._class is not None:
            if not (issubclass(self._class, Action) and attrs.has(self._class)):
                raise OptionError(f"{self._name} needs a frozen attrs subclass of Action")
            return tuple(field.name for field in attrs.fields(self._class) if field.init)
        fields = tuple(re.findall(r"\{(\w+)\}", self._template))
        taken = {"self", "rules", "state", "step", "values"}
        taken |= {"seat", "places", "labels"} if self._kind == MOVE else set()
        if len(set(fields)) < len(fields) or taken & {*fields}:
            raise OptionError(
                f"the template of {self._name} must hold each field once, and none of"
                f" {', '.join(sorted(taken))}, unlike {quoted(self._template)}"
            )
        return fields

    def _checked_parameters(self) -> tuple[str, ...]:
        found = signature(self._function).parameters
        names = tuple(found)[2:]
        plain = all(each.kind == each.POSITIONAL_OR_KEYWORD for each in found.values())
        takes_seat = self._kind == MOVE or "seat" in {*names} - {*self._fields}
        first = ("seat",) * takes_seat
        fields = names[takes_seat : takes_seat + len(self._fields)]
        if (
            len(found) < 2
            or not plain
            or names[:takes_seat] != first
            or {*fields} != {*self._fields}
        ):
            wanted = ", ".join(["self", "state", *first, *self._fields])
            raise OptionError(
                f"the {self._kind} {self._name} has the wrong signature; write"
                f" `def {self._name}({wanted})`, and after those any values that it is given"
            )
        self._defaults = {n: p.default for n, p in found.items() if p.default is not p.empty}
        return names

    def _read_functions(self, given: Mapping[str, Any]) -> None:
        self._given = tuple(n for n in self._parameters if n not in ("seat", *self._fields))
        at_hand = (*AT_HAND, *self._given)

        def asks(name: str, function: Any, fields: Sequence[str]) -> Asks:
            return Asks(function, (*at_hand, *fields), f"{name} of {self._name}")

        choices, why_not = given.get("choices") or {}, given.get("why_not") or ()
        if callable(choices):
            if not self._class and len(self._fields) != 1:
                raise OptionError(
                    f"choices of {self._name} is a dict with a function for each field;"
                    " for a move with no fields, write why_not"
                )
            choices = {"" if self._class else self._fields[0]: choices}
        stages = ("",) if self._class else self._fields
        self._choices: dict[str, Asks] = {}
        for name, function in choices.items():
            if name not in stages:
                raise UnknownNameError.among(f"field of {self._name}", name, stages)
            self._choices[name] = asks("choices", function, stages[: stages.index(name)])
        reasons = [why_not] if callable(why_not) else why_not
        self._why_not = [asks("why_not", each, self._fields) for each in reasons]
        self._explain = given.get("explain") and asks("explain", given["explain"], self._fields)
        self._odds = given.get("odds") and asks("odds", given["odds"], ())
        self._seen_by = given.get("seen_by") and asks("seen_by", given["seen_by"], self._fields)
        self._says: str | None = given.get("says")
        self._others: str = given.get("others", "")
        self._you: str = given.get("you", "")
        for words in (self._says, self._others):
            if isinstance(words, Message) and words._source.seats:
                raise OptionError(
                    f"the line of {self._name} would always name one seat, as a Message has its"
                    ' values already: give a template such as "{seat} rolls.", or use state.say'
                )
        if self._you:
            check_you(self._says or "", self._you)
        for _, name, _ in (*parts(self._says or ""), *parts(self._others)):
            if name and name not in ("seat", *self._parameters):
                raise UnknownNameError.among(
                    f"value in the line of {self._name}:", name, self._parameters
                )

    def _checked_places(self, given: object) -> dict[str, str | Asks]:
        """Return each field's kind of place, or its function. With no fields, the key is empty."""
        where = f"places of {self._name}"
        if given and self._class is not None:
            raise OptionError(
                f"{where} needs a template. With a class, leave it out: the words of its notation"
                " that name a place are clicked, or else write action_places"
            )
        if isinstance(given, str) and not self._fields:
            return {"": given}
        return self._by_field(given, where, "a kind")

    def _checked_labels(self, given: object) -> dict[str, str | Asks]:
        """Return the function for each field that has a label, or ``SEAT``."""
        where = f"labels of {self._name}"
        if given and self._class is not None:
            raise OptionError(f"{where} needs a template; a class has its own text")
        found = self._by_field(given, where, "a label")
        for kind in found.values():
            if isinstance(kind, str) and kind != SEAT:
                raise OptionError(f'{where} takes a function or "{SEAT}", not {quoted(kind)}')
        said = (*parts(self._says or ""), *parts(self._others))
        seats = [name for _, name, is_seat in said if is_seat and name in self._fields]
        seats += [name for name, kind in self._places.items() if kind == SEAT]
        return {**dict.fromkeys(seats, SEAT), **found}

    def _by_field(self, given: object, where: str, each: str) -> dict[str, str | Asks]:
        """Read a dict that has text or a function of the view for some of the fields."""
        if not isinstance(given, Mapping):
            raise OptionError(f"{where} is a dict with {each} for each field, not {quoted(given)}")
        found: dict[str, str | Asks] = {}
        for name, kind in given.items():
            if name not in self._fields:
                raise UnknownNameError.among(f"field of {self._name}", name, self._fields)
            known = "self", "rules", "view", "seat", *self._fields[: self._fields.index(name) + 1]
            found[name] = kind if isinstance(kind, str) and kind else Asks(kind, known, where)
        return found

    @property
    def choices(self) -> Aspect:
        """A move's choices. A rule's method gets ``(usual, state, seat)``, and returns values.

        For a move with several fields, name one: ``Game.trade.choices["price"]``. For a step that
        is declared with a class, the values are whole actions.
        """
        if self._kind != MOVE or not self._fields:
            raise AttributeError(f"{self._name} has no choices; see its refusal or its odds")
        first = "" if self._class else self._fields[0]
        return Aspect(self, f"choices {first}", ("state", "seat"))

    @property
    def refusal(self) -> Aspect:
        """Why a move is refused. A rule's method gets the reason so far, and the move's arguments.

        It returns a reason, or ``None`` to allow the move.
        """
        if self._kind != MOVE:
            raise AttributeError(f"{self._name} is no move, and is never refused")
        return Aspect(self, "refusal", ("state", *self._parameters))

    @property
    def odds(self) -> Aspect:
        """A chance step's odds. A rule's method gets ``(usual, state)``, and returns odds.

        They are odds of the field's values, of tuples if there are several fields, and of whole
        actions for a step that is declared with a class.
        """
        if self._kind != CHANCE:
            raise AttributeError(f"{self._name} is no chance step, and has no odds")
        return Aspect(self, "odds", ("state",))

    @property
    def start(self) -> Aspect:
        """The moment at which the step comes up, before anyone is asked.

        With :func:`replaces`, a rule's method gets ``(state, seat)``, in which the step is due no
        more, and returns the state to go on from or ``None`` to have the step after all.
        """
        return Aspect(self, "start", ("state", "seat"))

    def __call__(self, *args: P.args, **named: P.kwargs) -> T:
        """Return the state after the step's effect, with no line in the log."""
        given: tuple[Any, ...] = args
        if named or len(args) <= len(self._parameters):  # a rule is given them all, in order
            try:
                bound = signature(self._function).bind(None, *args, **named)
            except TypeError as error:
                advice = "to make a step due, pass it to state.then without calling it"
                raise OptionError(f"{self._name} was called wrongly ({error}); {advice}") from None
            bound.apply_defaults()
            given = bound.args[1:]
        answer: T = given[0].rules._referee.agenda.steps[self._key].effect(*given)
        return answer

    if not TYPE_CHECKING:

        def __get__(self, instance, owner=None):
            if instance is None or type(instance) is self._owner:
                return self
            return MethodType(self._function, instance)  # through super()

        @property
        def __closure__(self):
            return getattr(self._function, "__closure__", None)  # where attrs mends super()

    def _of(self, owner: type, name: str, rule: str, function: Callable[..., T]) -> Self:
        """Return the step as one class has it, perhaps with another body."""
        step = copy.copy(self)
        step._owner, step._name, step._function = owner, name, function
        if step._checked_parameters() != self._parameters:
            raise OptionError(f"{owner.__name__}.{name} must keep the parameters of the step")
        step._key = f"{rule}:{name}" if rule else name
        Due.__init__(step, (Entry((step._key,), rule),))
        return step

    def _action(self, values: tuple[Hashable, ...]) -> Action:
        """Return the action with these values for its fields."""
        key = (*values, *map(type, values))
        action = self._actions.get(key)
        if action is None:
            action = self._new_action(dict(zip(self._fields, values, strict=True)))
            if len(self._actions) < _MOST_KEPT:
                self._actions[key] = action
        return action

    def _action_of(self, value: Hashable) -> Action:
        """Return the action of a step that has one field."""
        return self._action((value,))

    def _new_action(self, values: dict[str, Hashable]) -> Action:
        if self._class is not None:
            return self._class(*values.values())
        if not values:
            return Word(self._template)
        return Move(self._name, values, self._template, self._text(values))

    def _text(self, values: Mapping[str, object]) -> str:
        return self._lower_template.format_map({n: word(it) for n, it in values.items()})

    @functools.cached_property
    def _lower_template(self) -> str:
        return re.sub(r"(\{\w+\})|[^{]+", lambda it: it[1] or it[0].lower(), self._template)

    def __repr__(self) -> str:
        return f"<{self._kind} {self._key}>"
