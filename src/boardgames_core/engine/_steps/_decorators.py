"""The decorators that make methods steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from ...errors import OptionError, quoted
from .._model._actions import Action
from .._model._due import Due
from .._model._state import State
from ._turn_step import AUTOMATIC, CHANCE, MOVE, TurnStep

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound=State)


def move(
    template: str | type[Action],
    /,
    *,
    choices: Callable[..., Iterable[object]]
    | Mapping[str, Callable[..., Iterable[object]]]
    | None = None,
    why_not: Callable[..., object] | Iterable[Callable[..., object]] = (),
    explain: Callable[..., object] | None = None,
    places: Mapping[str, str | Callable[..., object]] | str | None = None,
    labels: Mapping[str, str | Callable[..., object]] | None = None,
    prompt: str = "",
    says: str | None = None,
    you: str = "",
    seen_by: Callable[..., int | Iterable[int]] | None = None,
    others: str = "",
    beside: Due | None = None,
    anytime: bool = False,
    **values: object,
) -> Callable[[Callable[Concatenate[R, P], S]], TurnStep[S, P]]:
    """Declare a method of a :class:`RuleSheet` or a :class:`HouseRule` as a player's move.

    The method takes ``(self, state, seat)``, then the template's fields, and then any values that
    it is :meth:`~Due.given`. It returns the next state.

    The functions beside it are given what their parameters name: any of ``self``, ``rules``,
    ``state``, ``seat``, the given values and the fields. So ``lambda state, seat: ...`` and
    ``lambda card: ...`` both work.

    :param template: the notation, with each field in braces, as for :func:`spelt`. Or else a class
        of actions, whose fields the method then takes.
    :param choices: the values that a field may have now. For several fields it is a dict of such
        functions, each of which may name the fields before its own. With a class, it returns whole
        actions. By default a field may have any of its ``values``.
    :param why_not: returns the reason why the move is refused, as text or a ``Refusal``, or else
        something false. There may be several, and each is asked once the fields that it names are
        chosen. The player reads the reason, so it must give no secret away.
    :param places: the fields that are chosen by clicking the picture, each with its kind of place.
        With ``{"card": "hand"}``, the card ``qs`` is the place ``hand qs``. The kind ``"cell"``
        stands for a board's own names. Each item of a :class:`Part` is a place, and ``None`` is
        none. In place of a kind, a function returns the name, a list of names, or ``None``. It may
        name ``view``, ``seat``, ``rules``, ``self``, that field and earlier ones. For a move with
        no fields, give the name of its one place, such as ``"pile deck"``.
        A class of actions takes none: the words of its notation that name a place are clicked.
    :param labels: what players are shown for a field's values, if not the values themselves. It is
        ``"seat"`` for a player's name, or a function like those of ``places``. That returns text,
        or something that draws itself, such as a turned tile. A field that ``says`` or ``places``
        calls a seat needs no label.
    :param explain: returns the reason why a move is not among the ``choices``, or something false
        to have those listed. It is asked only about a move that is refused, so it costs no time.
        The table shows a refused turning of a piece with this reason, if it names no later field.
    :param prompt: what the player is asked to do. By default it is the method's name in words.
    :param says: the line in the log, such as ``"{seat} gives {card} to {to:seat}."``, where
        ``:seat`` shows a player's name. Empty text gives none. By default it is the notation, with
        the fields hidden from the other seats in a game that has secrets.
    :param you: that line for the player who moves, such as ``"You give {card} to {to:seat}."``.
        It may have any of the values that ``says`` has. Without it, they read their own name.
    :param seen_by: returns the seats that see that line. By default everyone does.
    :param others: the line that the rest then see, if any.
    :param beside: a move that this one joins as an alternative, wherever that is due.
    :param anytime: offer a house rule's move whenever the game gives one seat a choice. That
        choice is still to be made afterwards.
    :param values: for each field, every value that it can ever have, as for :func:`spelt`, or a
        :class:`Part`.
    :returns: the decorator.
    :raises OptionError: if the template, the method and the functions do not fit together.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class Tip(bg.HouseRule[bg.State]):
    ...     name = "tip"
    ...     def setup(self, state: bg.State) -> bg.State:
    ...         return state.then(self.tip)
    ...     @bg.move("tip {to}", to=range(4), says="{seat} tips {to:seat}.",
    ...              you="You tip {to:seat}.",
    ...              why_not=lambda seat, to: to == seat and "not yourself")
    ...     def tip(self, state: bg.State, seat: int, to: int) -> bg.State:
    ...         return self.remember(state, to)
    >>> game = bg.new_game("indigo", players=4, house_rules=[Tip()])
    >>> print(*game.legal_actions(), game.why_not("tip 0"), sep=", ")
    tip 1, tip 2, tip 3, not yourself
    >>> game.play("tip 2")
    >>> print(game.log(None)[0])
    Seat 0 tips Seat 2.
    >>> game.reader(seat=0).say(game.log(0)[0])
    'You tip Seat 2.'
    """
    _check_template(template, "move")
    joins = () if beside is None else beside._one("beside").steps
    return lambda method: TurnStep(
        MOVE,
        method,
        template,
        values=values,
        choices=choices,
        why_not=why_not,
        explain=explain,
        places=places,
        labels=labels,
        prompt=prompt,
        says=says,
        you=you,
        seen_by=seen_by,
        others=others,
        beside=joins,
        anytime=anytime,
    )


def chance(
    template: str | type[Action],
    /,
    *,
    odds: Callable[..., object] | None = None,
    says: str | None = None,
    you: str = "",
    seen_by: Callable[..., int | Iterable[int]] | None = None,
    others: str = "",
    **values: object,
) -> Callable[[Callable[Concatenate[R, P], S]], TurnStep[S, P]]:
    """Declare a method of a :class:`RuleSheet` or a :class:`HouseRule` as a roll or a draw.

    The method takes ``(self, state)``, then ``seat`` if it wants to know for whom chance acts, the
    template's fields, and any values that it is given. It returns the next state.

    :param template: the notation, or a class of actions, as for :func:`move`.
    :param odds: returns the odds in this position: a ``Distribution``, or a ``Bag`` to draw from,
        of the field's values. With several fields they are tuples, and with a class whole actions.
        It is given what its parameters name, as for :func:`move`.
    :param says: the line in the log, as for :func:`move`. By default it is the notation, with the
        fields hidden from everyone in a game that has secrets.
    :param you: that line for the player for whom chance acts, as for :func:`move`.
    :param seen_by: returns the seats that see that line.
    :param others: the line that the rest then see.
    :param values: for each field, every value that it can ever have. Without ``odds`` they give
        the odds too: a ``Die``, the total of ``Dice``, a ``Bag``, a ``Distribution``, or a list of
        equally likely values. Each may be a function of the ruleset.
    :returns: the decorator.
    :raises OptionError: if the template, the method and the functions do not fit together.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class Toss(bg.HouseRule[bg.State]):
    ...     name = "toss"
    ...     def setup(self, state: bg.State) -> bg.State:
    ...         return state.then(self.toss)
    ...     @bg.chance("first {first}", first=lambda rules: range(rules.players))
    ...     def toss(self, state: bg.State, first: int) -> bg.State:
    ...         return state.with_seat(first)
    >>> game = bg.new_game("indigo", manual_chance=True, house_rules=[Toss()])
    >>> print(*game.chance, sep=", ")
    first 0, first 1
    """
    _check_template(template, "chance")
    return lambda method: TurnStep(
        CHANCE,
        method,
        template,
        values=values,
        odds=odds,
        says=says,
        you=you,
        seen_by=seen_by,
        others=others,
    )


def automatic(method: Callable[Concatenate[R, P], S], /) -> TurnStep[S, P]:
    """Declare a method as a step that happens by itself, such as scoring a round.

    It is no action, so it is not in the history. It writes to the log with :meth:`State.say`.

    :param method: takes ``(self, state)``, then ``seat`` if it wants it, and any values that it is
        given. It returns the next state.
    :returns: the step.
    :raises OptionError: for a method with other parameters.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class Second(bg.HouseRule[bg.State]):
    ...     name = "second"
    ...     def setup(self, state: bg.State) -> bg.State:
    ...         return state.then(self.hand_over)
    ...     @bg.automatic
    ...     def hand_over(self, state: bg.State) -> bg.State:
    ...         return state.with_seat(1)
    >>> bg.new_game("indigo", house_rules=[Second()]).to_move
    1
    """
    return TurnStep(AUTOMATIC, method, "", says="")


def _check_template(template: object, decorator: str) -> None:
    if not isinstance(template, type) and not (isinstance(template, str) and template.strip()):
        raise OptionError(
            f'{decorator} needs a template such as "take {{card}}", not {quoted(template)}'
        )
